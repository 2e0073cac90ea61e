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
from ..grading.packing import example_solution
from ..grading.packing.pack import contents, pack
from ..grading.proposing import proposed
from ..grading.sites import gradescope


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    new = actions.add_parser("new", help="write an assignment from your solution")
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
    students = actions.add_parser("pack", help="write all that students get")
    students.add_argument("path", type=Path, metavar="ASSIGNMENT")
    students.add_argument(
        "--out", type=Path, default="students", metavar="DIR", help="default: %(default)s"
    )
    notes = actions.add_parser("handout", help="print the pack's handout")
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
        choices=gradescope.VISIBILITIES,
        default="visible",
        help="when students see their results (default: at once)",
    )
    for action in (new, students, notes, zipped):
        action.add_argument(
            "--python", default=sys.executable, help="the Python that runs the solution"
        )


def run(arguments: argparse.Namespace) -> None:
    path = arguments.path
    if arguments.action == "new":
        start(path, arguments.solution, arguments.files, arguments.python)
    elif arguments.action == "pack":
        print(safe(*pack(path, arguments.out, arguments.python)))
    elif arguments.action == "handout":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # it is meant for a file, whatever the locale
        texts, _ = contents(path, arguments.python)
        print(safe(*texts["handout.md"].splitlines()))
    else:
        if (assignment := read_assignment(path, arguments.seed)).solution:
            Grader(assignment, arguments.python)  # which grades the solution
        print(safe(*gradescope.pack(path, arguments.out, arguments.seed, arguments.visibility)))


def start(folder: Path, solution: Path | None, files: list[Path], python: str) -> None:
    """Write a new assignment. With no solution, it is that of the example."""
    if files and not solution:
        raise ValueError("--files needs --from")
    ini, files = folder / "assignment.ini", [file.resolve(strict=True) for file in files]
    if solution and any(solution.resolve().is_relative_to(file) for file in files):
        raise ValueError("--files would give students the solution")
    copies = {folder / file.name: file for file in files if file.parent != folder.resolve()}
    previews = [] if solution else [folder / "handout.md", folder / "starter.py"]
    example = [] if solution else [folder / "solution.py"]
    for path in filter(Path.exists, [ini, *copies, *example, *previews]):
        raise ValueError(f"{path} exists already; choose another folder")
    if not solution:
        folder.mkdir(parents=True, exist_ok=True)
        solution = shutil.copyfile(example_solution.__file__, example[0])
    text = proposed(solution, folder, python, files)
    folder.mkdir(parents=True, exist_ok=True)
    for copy, file in copies.items():
        (shutil.copytree if file.is_dir() else shutil.copyfile)(file, copy)
    ini.write_text(text, encoding="utf-8")
    texts = contents(ini, python)[0] if previews else {}
    for path in previews:
        path.write_text(texts[path.name], encoding="utf-8")
    print(safe(*(f"Wrote {path}" for path in (ini, *copies, *example, *previews))), flush=True)
    Grader(read_assignment(ini, is_draft=True), python)
    blanks = text.count("call =\n\n") + text.endswith("call =\n")
    todo = f"fill in its {blanks} blank call(s), and confirm" if blanks else "and confirm"
    print(safe(f"The solution passes every task with a call. Now read {ini}, {todo} the calls."))
    print(safe(f"Then write what students get: memlearn assignment pack {ini}"))
