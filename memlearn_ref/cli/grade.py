"""`memlearn grade`"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..grading.assignment import Assignment, read_assignment
from ..grading.grader import Grader, Result, aliases
from ..grading.intake.submissions import Submission, collect
from ..grading.reports import results
from ..grading.reports.feedback import feedback, number, safe
from ..grading.reports.gradebook import Gradebook
from .progress import progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, metavar="ASSIGNMENT", help="the INI file")
    add("paths", type=Path, nargs="+", metavar="PATH", help="a file, a class's folder, or a zip")
    add("--out", type=Path, metavar="DIR", help="write the results here (default: print them)")
    add("--python", default=sys.executable, help="the interpreter that has the course's packages")
    add("--seed", type=int, help="draw other cases than the assignment's")
    add("--gradebook", type=Path, metavar="FILE", help="a Canvas or Moodle sheet to fill in")
    add("--column", metavar="NAME", help="the sheet's column (default: found from the title)")


def run(arguments: argparse.Namespace) -> None:
    assignment, out = read_assignment(arguments.assignment, arguments.seed), arguments.out
    check_options(arguments)
    book = arguments.gradebook and Gradebook.read(
        arguments.gradebook, assignment.title, arguments.column
    )
    grader = Grader(assignment, arguments.python)
    with TemporaryDirectory() as workspace:
        submissions = collect(arguments.paths, Path(workspace))
        if out:
            names = [results.GRADES, results.PAGE, *results.feedback_names(submissions)]
            results.check_unedited(out, names + [results.GRADEBOOK] * bool(book))
            out.mkdir(parents=True, exist_ok=True)
        done = progress(grader.grade_all(submissions), len(submissions), "Grading")
        by_student = {result.submission: result for result in done}
        graded = [by_student[submission] for submission in submissions]
        if not out:
            print("\n\n".join(feedback(assignment, result) for result in graded), end="")
            return
        files, lines = results.reports(assignment, graded), summary(graded, out)
        if book:
            scores, name = {r.submission: r.score for r in graded}, results.GRADEBOOK
            files[name], said = book.fill(scores, assignment.points, out / name)
            lines += said
    results.write(out, files)
    print(safe(*lines, *unused_overrides(assignment, submissions)))


def check_options(arguments: argparse.Namespace) -> None:
    if arguments.gradebook and not arguments.out:
        raise ValueError("--gradebook needs --out, the folder for the filled copy")
    if arguments.column and not arguments.gradebook:
        raise ValueError("--column needs --gradebook")


def summary(graded: Sequence[Result], out: Path) -> list[str]:
    scores = [result.score for result in graded if result.score is not None]
    mean = f", with a mean of {number(sum(scores) / len(scores))}" if scores else ""
    reviews = [result for result in graded if result.score is None]
    return [
        f"Graded {len(scores)} of {len(graded)}{mean}.",
        *(f"Review {r.submission.student}: {r.diagnosis[:200]}" for r in reviews[:10]),
        *([f"{len(reviews) - 10} more need review."] if reviews[10:] else []),
        f"See {out / results.PAGE}, {out / results.GRADES} and {out / 'feedback'}.",
    ]


def unused_overrides(assignment: Assignment, submissions: Sequence[Submission]) -> list[str]:
    present = {name for submission in submissions for name in aliases(submission)}
    return [
        f"[{section.name}] has a call for {name}, who is not among these students."
        for section in assignment.sections
        for name in section.overrides
        if name not in present
    ]
