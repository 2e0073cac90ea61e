"""The grader. `check` judges one function here and now; `memlearn grade` judges a whole class.

Each part imports only from those before it:

    calling      run a call among a student's definitions; it never imports the reference
    tasks        what to ask, the right answers, and the known mistakes
    judging      from something to call and a task to a verdict, with no process and no file
    finding      which call to make: the one that is written, or the one that the names give
    assignment   the INI file
    intake       whose work it is: folders and archives
    running      the child process and its containment
    excerpts     the solution's source, from which parts are taken by name
    solution     the course's own solution: it answers the own tasks, and is graded first
    second_try   a failing task again, with the solution's helper in place of the student's
    proposing    from a solution to an assignment
    grader       all of these together, for a class
    sites        Canvas, Moodle and Gradescope, in and out
    results      the folder that lasts for a term: a record for each student, and marks by hand
    reports      what is written from the records: feedback, the class page, grades
    packing      what students get: the starter, the handout, and their own assignment file
    checking     `check` and `check_assignment`
"""

from .checking import Report, check, check_assignment

__all__ = ["Report", "check", "check_assignment"]
