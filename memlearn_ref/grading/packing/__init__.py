"""What students get: a starter, a handout, and an assignment with which to check their work."""
