"""What the grader writes: feedback, the class page, grades and gradebooks."""
