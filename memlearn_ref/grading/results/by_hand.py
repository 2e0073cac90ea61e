"""by-hand.csv: the marks and comments that a person gives. The grader only ever adds rows to it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ..judging.findings import number
from ..sites.sheet import BOM, NOT_UTF8, Row, Sheet, cell, csv_text, find_sheet, read_text, text_of
from .record import Record

BY_HAND = "by-hand.csv"
COLUMNS = ("student", "task", "score", "comment")
WITHDRAWN = "grader"  # as a score, it gives the task back to the grader

Key = tuple[str, str]  # a student and a task, as the grader spells them


class Entry(NamedTuple):
    line: int = 0
    score: float | None = None
    comment: str = ""
    is_withdrawn: bool = False

    @property
    def says(self) -> str:
        return WITHDRAWN if self.is_withdrawn else number(self.score)


class HandSheet:
    """The file as it was saved, and its entries. It may only name these records' tasks."""

    def __init__(self, path: Path, records: Iterable[Record]) -> None:
        line, names, entries = 0, Names(records), dict[Key, Entry]()
        try:
            self.sheet, self.entries = _read(path), entries
            self.header = [name.strip().lower() for name in self.sheet.rows[0]]
            if twice := [name for name in COLUMNS if self.header.count(name) > 1]:
                raise ValueError(f"two columns are called {twice[0]}")
            for line, row in zip(self.sheet.lines, self.sheet.rows):
                if found := _entry(line, [text.strip() for text in row], self.header, names):
                    key, entry = found
                    entries[key] = _merged(entries[key], entry) if key in entries else entry
        except ValueError as error:
            raise ValueError(f"{path}{f', line {line}' if line else ''}: {error}") from None

    def with_rows(self, entries: Mapping[Key, Entry]) -> bytes:
        """The file, and after it a row for each of these."""
        rows, text, newline = [], self.sheet.text, self.sheet.newline
        for (student, task), entry in entries.items():
            # A spreadsheet would round a long number, drop its zeros, or take 1-2 for a date.
            name = f"'{student}" if student[:1].isdigit() else student
            row = dict(zip(COLUMNS, (name, task, entry.says, entry.comment)))
            rows.append([cell(row.get(column, "")) for column in self.header])
        gap = newline if rows and not text.endswith(("\n", "\r")) else ""
        return (text + gap + csv_text(rows, self.sheet.separator, newline)).encode()


def _read(path: Path) -> Sheet:
    def is_header(row: Row, below: Row) -> bool:
        return set(COLUMNS) <= {name.strip().lower() for name in row}

    text = read_text(path) if path.exists() else ""
    if NOT_UTF8.search(text):
        raise ValueError('it is not UTF-8 text; save it as "CSV UTF-8"')
    text = text if text.strip(f"{BOM} \r\n") else BOM + csv_text([COLUMNS])
    if sheet := find_sheet(path, text, is_header, skipinitialspace=True):
        return sheet
    raise ValueError(f"no row has the headings {', '.join(COLUMNS)}; put them back")


def _entry(
    line: int, cells: list[str], header: list[str], names: Names
) -> tuple[Key, Entry] | None:
    row = dict(zip(header, cells))
    student, task, score, comment = (row.get(column, "") for column in COLUMNS)
    if any(cells[len(header) :]):
        raise ValueError("it has more cells than headings; put quotes around a cell with a comma")
    if score.isdigit() and comment.isdigit():
        raise ValueError(f"the comment is {comment}; if the score is {score}.{comment}, write that")
    try:
        key, points = names.find(student, task)
    except ValueError:
        if (score or comment) and score.lower() != "score":
            raise
        return None  # an empty row for a task that has gone, or the headings
    is_withdrawn = score.lower() == WITHDRAWN
    value = _score(score, points) if score and not is_withdrawn else None
    return key, Entry(line, value, text_of(comment), is_withdrawn)


def _score(text: str, points: float) -> float:
    """
    >>> _score("7,5", 10), _score("7.5", 10), _score("7.5E+00", 10)
    (7.5, 7.5, 7.5)
    """
    if not re.fullmatch(r"[-+]?([0-9]+[.,]?|[0-9]*[.,][0-9]+)([eE][-+]?[0-9]+)?", text):
        raise ValueError(f"the score {text[:60]!r} is not a number such as 7 or 7.5")
    if re.fullmatch(r"[1-9][0-9]*[.,][0-9]{3}", text) and int(re.sub("[.,]", "", text)) <= points:
        raise ValueError(f"the score {text} can be read two ways; leave out the last separator")
    score = float(text.replace(",", "."))
    if not 0 <= score <= points:
        raise ValueError(f"the score {text} is not from 0 to {number(points)}")
    return round(abs(score), 2)


def _merged(first: Entry, second: Entry) -> Entry:
    """Two rows for one task. The grader may have added one, and the teacher the other."""
    if first.says and second.says and first.says != second.says:
        raise ValueError(f"line {first.line} gives another score for this task; keep one of them")
    comments = (
        [second.comment] if first.comment in second.comment else [first.comment, second.comment]
    )
    return (first if first.says else second)._replace(comment=" ".join(comments).strip())


class Names:
    """Students and tasks, by the names under which a person or a spreadsheet may write them."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.exact = {record.student: record for record in records}
        self.loose: dict[str, list[Record]] = {}
        for record in self.exact.values():
            for name in {_plain(record.student), _plain(record.submission.site_id)} - {""}:
                self.loose.setdefault(name, []).append(record)

    def find(self, student: str, task: str) -> tuple[Key, float]:
        name = student if student in self.exact else student.removeprefix("'")
        found = [self.exact[name]] if name in self.exact else self.loose.get(_plain(name), [])
        if not found and re.fullmatch(r"[0-9.,]+E\+[0-9]+", name):
            raise ValueError(f"a spreadsheet has made a student's number {name}; type it after a '")
        if len(found) != 1:
            fault = "several students are called" if found else "there is no student"
            raise ValueError(f"{fault} {student[:60]!r}; write the name as it is in grades.csv")
        tasks = {mark.task: mark.points for mark in found[0].marks}
        names = [t for t in tasks if t == task] or [t for t in tasks if _plain(t) == _plain(task)]
        names = names or [t for t in tasks if _plain(t) == _plain(f"by hand {task}")]
        if len(names) != 1:
            raise ValueError(f"there is no task {task[:60]!r}; choose from {', '.join(tasks)}")
        return (found[0].student, names[0]), tasks[names[0]]


def _plain(name: str) -> str:
    """A name without its case and spacing. A spreadsheet also drops a number's leading zeros.

    >>> _plain(" KNN_classify "), _plain("007")
    ('knn classify', '7')
    """
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())
    return re.sub(r"^0+(?=[0-9]+$)", "", name)
