"""Open the results folders of earlier versions: one had no records, and one had format 1."""

from __future__ import annotations

import csv
import html
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..intake.submissions import Submission
from ..judging.findings import UNEXPLAINED
from ..sites.sheet import text_of
from .files import FEEDBACK, GRADES, PAGE, read_files, written_in
from .record import Mark, Record

HEADING = re.compile(
    r"\n\n(.+): (?:(\S+) of|needs review \(no score yet, out of) ([\d.]+)\)?\n-+\n"
)
COLUMNS = ("student", "score", "max_score", "status", "diagnosis")
LATE = " (handed in late"
BY_PERSON = "A person gave this mark."
SKIPPED = "\n\nSkipped while loading"


def title_and_seed(out: Path) -> tuple[str, int | None]:
    """Both versions kept these only on the class page."""
    page = read_files(out, [PAGE]).get(PAGE, b"").decode(errors="replace")
    top = re.search(r"<h1>(.*)</h1>\s*<p>.* Seed (-?[0-9]+)\.</p>", page)
    return (html.unescape(top[1]), int(top[2])) if top else ("", None)


def upgraded(data: dict[str, Any], path: Path) -> dict[str, Any]:
    """A record of format 1, in today's. Its marks by hand were in a file for the whole class."""
    who, for_class = data["submission"], path.with_name(".by-hand.json")
    ledger = json.loads(for_class.read_bytes()) if for_class.exists() else []
    report = path.parents[1] / FEEDBACK / f"{path.stem}.txt"
    feedback = report.read_text("utf-8") if report.exists() else ""
    # That file also kept the marks that had been withdrawn. The feedback shows which these are.
    by_grader = {task for task, (_, text) in _tasks_in(feedback).items() if BY_PERSON not in text}
    by_hand = {
        task: [mark]
        for student, task, *mark in ledger
        if student == who["student"] and task not in by_grader
    }
    code = {"an extract, with lines that are not the file's": data["code"]} if data["code"] else {}
    return {**data, "code": code, "by_hand": by_hand}


def from_reports(
    out: Path, feedback_name: Callable[[str], str], points: Mapping[str, float]
) -> Iterator[Record]:
    """The records of a folder that has none, from its grades and its feedback."""
    reports = read_files(out, written_in(out))
    texts = {name: content.decode("utf-8-sig", "replace") for name, content in reports.items()}
    table = csv.DictReader(io.StringIO(texts.get(GRADES, ""), newline=""))
    for row in list(table) or filter(None, map(_row_from, texts.values())):
        yield _recovered(row, texts.get(feedback_name(text_of(row["student"])), ""), points)


def _tasks_in(feedback: str) -> dict[str, tuple[float, str]]:
    """Each task's points, and what was said about it."""
    _, *parts = HEADING.split(feedback.rstrip("\n"))
    return {task: (float(worth), text) for task, _, worth, text in zip(*[iter(parts)] * 4)}


def _row_from(feedback: str) -> dict[str, str]:
    """A student's row of grades.csv, if that file is gone. Empty if the text is not feedback."""
    scores = {task: score for task, score, _ in HEADING.findall(feedback)}
    if not scores or feedback.startswith("<!doctype"):
        return {}
    student = feedback.split("\n")[1].partition(LATE)[0]
    return {**dict.fromkeys(COLUMNS, ""), "student": student, **scores}


def _recovered(row: Mapping[str, str], feedback: str, points: Mapping[str, float]) -> Record:
    """One student's record. If their feedback is gone, the tasks are worth these `points`."""
    body, marker, skipped = feedback.partition(SKIPPED)
    top, written, marks = HEADING.split(body)[0], _tasks_in(body), []
    for task in list(row)[len(COLUMNS) :]:
        score = float(row[task]) if row[task] else None
        worth, text = written.get(task, (points.get(task, score or 0), ""))
        marks.append(_mark(task, worth, score, text, text_of(row["diagnosis"])))
    notes = tuple(top.split("\n")[3:])
    submission = Submission(text_of(row["student"]), Path(), late=LATE in top, notes=notes)
    return Record(submission, marks, skipped=(marker + skipped).strip("\n"), original=feedback)


def _mark(task: str, points: float, score: float | None, text: str, summary: str) -> Mark:
    said = re.match(r"(?:Diagnosis|Reason): (.*)", text)
    diagnosis = said[1] if said else "" if text or score == points else summary
    concern = (diagnosis or UNEXPLAINED) if score is None else ""
    return Mark(task, points, score, diagnosis, text, concern=concern)
