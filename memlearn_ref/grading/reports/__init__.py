"""What the grader writes: feedback, the class page, grades, gradebooks and handouts."""
