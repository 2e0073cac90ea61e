"""`memlearn assignment`"""

from __future__ import annotations

import argparse
import io
import shutil
import sys
from pathlib import Path

from ..grading.assignment import read_assignment
from ..grading.grader import Grader
from ..grading.judging.findings import safe
from ..grading.proposing import proposed
from ..grading.reports.handout import handout
from ..grading.sites.gradescope import VISIBILITIES, pack

EXAMPLE = """\
# Each section after the first is a task. If you change one, `memlearn assignment handout`
# prints the handout again. Grade with a seed that the students do not have.

[assignment]
title = Neighbors and kernels
seed = 0

[euclidean]
points = 10
call = distance(a, b)

[knn_classify]
points = 40
call = classify(xs, ys, query, k)

[knn_classify weighted]
points = 20
call = classify_weighted(xs, ys, query, k)

[kernel_regress]
points = 30
call = smooth(xs, ys, queries, sigma)
"""

STUB = '''def {section.call.text}:
    """{section.task.statement} See {section.name} in handout.md."""
    raise NotImplementedError
'''


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    new = actions.add_parser("new", help="write an assignment and its handout")
    new.add_argument("path", type=Path, metavar="DIR")
    new.add_argument(
        "--from",
        dest="solution",
        type=Path,
        metavar="SOLUTION",
        help="your solution: a script, notebook or folder (default: write an example)",
    )
    new.add_argument(
        "--files",
        nargs="+",
        type=Path,
        default=[],
        metavar="PATH",
        help="modules and data that the solution needs, and that every student gets too",
    )
    notes = actions.add_parser("handout", help="print the handout, which states the grading rules")
    notes.add_argument("path", type=Path, metavar="ASSIGNMENT")
    zipped = actions.add_parser("gradescope", help="write the zip file to upload to Gradescope")
    zipped.add_argument("path", type=Path, metavar="ASSIGNMENT")
    zipped.add_argument(
        "--out", type=Path, default="autograder.zip", metavar="ZIP", help="default: %(default)s"
    )
    zipped.add_argument(
        "--seed", type=int, help="default: the assignment's; if that is 0, a secret"
    )
    zipped.add_argument(
        "--visibility",
        choices=VISIBILITIES,
        default="visible",
        help="when students see their results (default: at once)",
    )
    for action in (new, zipped):
        action.add_argument(
            "--python", default=sys.executable, help="the Python that runs the solution"
        )


def run(arguments: argparse.Namespace) -> None:
    path = arguments.path
    if arguments.action == "new":
        start(path, arguments.solution, arguments.files, arguments.python)
    elif arguments.action == "handout":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # it is meant for a file, whatever the locale
        print(safe(*handout(read_assignment(path), path.name).splitlines()))
    else:
        if (assignment := read_assignment(path, arguments.seed)).solution:
            Grader(assignment, arguments.python)  # which grades the solution
        print(safe(*pack(path, arguments.out, arguments.seed, arguments.visibility)))


def start(folder: Path, solution: Path | None, files: list[Path], python: str) -> None:
    """Write a new assignment. A course that has a solution has its own starter file too."""
    ini, notes, stubs = (folder / name for name in ("assignment.ini", "handout.md", "starter.py"))
    paths = [ini, notes] if solution else [ini, notes, stubs]
    if files and not solution:
        raise ValueError("--files needs --from")
    files = [file.resolve(strict=True) for file in files]
    if solution and any(solution.resolve().is_relative_to(file) for file in files):
        raise ValueError("--files would give students the solution")
    copies = {folder / file.name: file for file in files if file.parent != folder.resolve()}
    for path in filter(Path.exists, [*paths, *copies]):
        raise ValueError(f"{path} exists already; choose another folder")
    text = proposed(solution, folder, python, files) if solution else EXAMPLE
    folder.mkdir(parents=True, exist_ok=True)
    for copy, file in copies.items():
        (shutil.copytree if file.is_dir() else shutil.copyfile)(file, copy)
    ini.write_text(text, encoding="utf-8")
    assignment = read_assignment(ini, is_draft=True)
    blanks = text.count("call =\n\n") + text.endswith("call =\n")
    if blanks:
        paths.remove(notes)
    else:
        notes.write_text(handout(assignment, ini.name), encoding="utf-8")
    if not solution:
        starter = "\n\n".join(STUB.format(section=section) for section in assignment.sections)
        stubs.write_text(starter, encoding="utf-8")
    print(safe(*(f"Wrote {path}" for path in (*paths, *copies))), flush=True)
    if solution:
        Grader(assignment, python)
        todo = f"fill in its {blanks} blank call(s), and confirm" if blanks else "and confirm"
        print(
            safe(f"The solution passes every task with a call. Now read {ini}, {todo} the calls.")
        )
