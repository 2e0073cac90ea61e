"""The folder of results. It remembers what the grader wrote, so that no one's edits are lost."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from ..._support.text import printable
from ..assignment import Assignment
from ..grader import Result
from ..intake.archives import portable
from ..intake.submissions import Submission
from .feedback import feedback, number
from .page import page

GRADES, PAGE, GRADEBOOK = "grades.csv", "class.html", "gradebook.csv"
RECORD = ".written.json"  # each file's name and hash


def reports(assignment: Assignment, results: Sequence[Result]) -> dict[str, bytes]:
    """Each file's name and content."""
    names = feedback_names([result.submission for result in results])
    texts = {name: feedback(assignment, result) for name, result in zip(names, results)}
    texts |= {GRADES: grades(assignment, results), PAGE: page(assignment, results)}
    return {name: text.encode() for name, text in texts.items()}


def feedback_names(submissions: Iterable[Submission]) -> list[str]:
    """A file for each student, distinct even where the file system ignores case."""
    names: dict[str, str] = {}
    for submission in submissions:
        stem = submission.student
        name, copy = portable(f"{stem}.txt"), 1
        while name.casefold() in names:
            copy += 1
            name = portable(f"{stem[:40]} ({copy}).txt")
        names[name.casefold()] = name
    return [f"feedback/{name}" for name in names.values()]


def grades(assignment: Assignment, results: Sequence[Result]) -> str:
    tasks = [section.name for section in assignment.sections]
    rows = [["student", "score", "max_score", "status", "diagnosis", *tasks]]
    for result in results:
        total = [number(result.score), number(assignment.points), result.status]
        scores = [number(verdict.score) for verdict in result.verdicts]
        rows.append([result.submission.student, *total, result.diagnosis, *scores])
    text = io.StringIO()
    csv.writer(text).writerows(map(cell, row) for row in rows)
    return text.getvalue()


def cell(text: str) -> str:
    """Text that a spreadsheet will not take for a formula.

    >>> cell("=1+1"), cell("12.5")
    ("'=1+1", '12.5')
    """
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def check_unedited(out: Path, names: Iterable[str]) -> list[Path]:
    """Refuse a folder with edited results, or with someone else's files under these names.

    Return the results that it holds, which are safe to replace.
    """
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file, and --out needs a folder")
    try:
        record = dict(json.loads((out / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        record = {}
    held = {p.relative_to(out).as_posix() for p in (*out.glob("*"), *out.glob("feedback/*"))}
    present = [name for name in sorted({*names, *(held & record.keys())}) if (out / name).exists()]
    for name in present:
        if sha256((out / name).read_bytes()).hexdigest() != record.get(name):
            raise ValueError(
                f"{out / name} has been edited, or is not the grader's; "
                "choose another --out, or move that file away"
            )
    return [out / name for name in present]


def write(out: Path, files: Mapping[str, bytes]) -> None:
    """Replace the folder's earlier results with these."""
    for earlier in check_unedited(out, files):
        earlier.unlink()
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    record = {name: sha256(content).hexdigest() for name, content in files.items()}
    (out / RECORD).write_bytes(json.dumps(record, indent=0).encode())
    for name, content in files.items():
        (out / name).write_bytes(content)
