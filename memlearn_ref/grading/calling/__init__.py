"""Calling a student's code. The child process imports this part, so it imports no other."""
