"""Fill in a copy of the teacher's Canvas gradebook export or Moodle grading worksheet."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..._support.text import printable
from ..intake.submissions import Submission

MAX_MEGABYTES = 50
BOM = "\ufeff"
OPTION = "--column"
ASSIGNMENT = re.compile(r"(?P<title>.*)\((?P<id>[0-9]+)\)\s*", re.DOTALL)  # "Homework 1 (4711)"
PARTICIPANT = re.compile(r"\D+([0-9]+)\s*")  # "Participant 17", in any language


@dataclass(frozen=True)
class _Sheet:
    """A CSV file from its header down, and what it takes to write it back in the same form."""

    site: str
    rows: list[list[str]]
    skipped: int  # lines of text above the header
    bom: str
    separator: str
    newline: str

    @property
    def header(self) -> list[str]:
        return self.rows[0]


@dataclass(frozen=True)
class _Student:
    row: int
    site_id: str
    name: str
    aliases: frozenset[str]  # login, student number or Moodle group


@dataclass(frozen=True)
class Gradebook:
    """A sheet from a course site, and the column in it that takes the grades."""

    path: Path
    sheet: _Sheet
    column: int
    maximum: str  # as the sheet spells it; empty if it gives none
    students: list[_Student]

    @classmethod
    def read(cls, path: Path, title: str, column: str | None = None) -> Gradebook:
        """Read and check a sheet. Canvas's column is the one named `column`, or else `title`."""
        try:
            sheet = _read_sheet(path)
            if sheet.site == "Canvas":
                book = cls(path, sheet, *_canvas_layout(sheet.rows, title, column))
            else:
                book = cls(path, sheet, *_moodle_layout(sheet.rows, column))
            _check_students(book.students, sheet.rows)
        except (ValueError, csv.Error) as error:
            raise ValueError(printable(f"{path.name}: {error}")) from error
        return book

    def fill(
        self, scores: Mapping[Submission, float | None], max_score: float, out: Path
    ) -> list[str]:
        """Write a copy with the scores in its empty cells, and return lines for the teacher."""
        if out.exists() and self.path.exists() and out.samefile(self.path):
            raise ValueError(f"{out} is the exported gradebook itself; choose another output")
        rows = [list(row) for row in self.sheet.rows]
        maximum = _number(self.maximum) or max_score
        claims, lines = self._match(list(scores))
        filled = 0
        for student, submission in claims.items():
            old, score = rows[student.row][self.column].strip(), scores[submission]
            if score is None:
                left = f"keeps the grade {old}" if old else "was left empty"
                lines.append(f"{student.name} needs review, and {left}.")
                continue
            new = self._spell(min(round(score * maximum / max_score, 2), maximum))
            if not old:
                rows[student.row][self.column] = new
                filled += 1
                if submission.late:
                    lines.append(f"{student.name} was late; nothing was taken off.")
            elif _number(old) != _number(new):
                lines.append(
                    f"{student.name} already has {old}, which was kept. "
                    f"To give {new} instead, empty that cell in {self.path.name}."
                )
        _write_sheet(self.sheet, rows, out)
        heading = self.sheet.header[self.column].strip()
        summary = f'Filled {filled} of {len(self.students)} rows under "{heading}" in {out}.'
        return [printable(line) for line in (summary, *self._remarks(max_score), *lines)]

    def _match(
        self, submissions: Sequence[Submission]
    ) -> tuple[dict[_Student, Submission], list[str]]:
        """The rows that belong to exactly one submission, and lines about everyone else."""
        by_id = {student.site_id: [student] for student in self.students}
        by_alias: dict[str, list[_Student]] = defaultdict(list)
        for student in self.students:
            for alias in student.aliases:
                by_alias[alias].append(student)
        claims: dict[_Student, list[Submission]] = {student: [] for student in self.students}
        lines = []
        for submission in submissions:
            # A Moodle group's download has the group's id, which may also be some participant's.
            by_name = self.sheet.site == "Moodle" or not submission.site_id
            found = by_alias.get(_words(submission.student)) if by_name else None
            found = found or by_id.get(submission.site_id, [])
            for student in found:
                claims[student].append(submission)
            if not found:
                lines.append(f"Not matched: {submission.student} {_why_unmatched(submission)}.")
        for student, rivals in claims.items():
            if len(rivals) > 1:
                names = " and ".join(rival.student for rival in rivals)
                lines.append(f"Not matched: {names} share the row of {student.name}.")
        if absent := [student.name for student, rivals in claims.items() if not rivals]:
            lines.append(f"No submission, so left unchanged: {'; '.join(absent)}.")
        return {student: found[0] for student, found in claims.items() if len(found) == 1}, lines

    def _spell(self, grade: float) -> str:
        """A grade with the sheet's own decimal mark."""
        text = f"{grade:f}".rstrip("0").rstrip(".")
        return text.replace(".", ",") if re.search(r",[0-9]*$", self.maximum) else text

    def _remarks(self, max_score: float) -> list[str]:
        lines = []
        if not _number(self.maximum):
            lines.append(f"The column has no maximum, so scores are out of {max_score:g}.")
        elif _number(self.maximum) != max_score:
            lines.append(f"Scores out of {max_score:g} were scaled to the column's {self.maximum}.")
        if self.sheet.site == "Canvas" and not ASSIGNMENT.fullmatch(self.sheet.header[self.column]):
            lines.append("The column has no assignment id, so Canvas may create a new assignment.")
        if self.sheet.skipped:
            lines.append(f"The text above the header was left out, as {self.sheet.site} needs.")
        return lines


def _why_unmatched(submission: Submission) -> str:
    if submission.site_id.startswith("anon"):
        return "is anonymous, and Canvas does not import anonymous grades"
    if submission.site_id:
        return f"has the id {submission.site_id}, which is not in the gradebook"
    return "has no id from the site, and is not a login or student number in the gradebook"


# The file


def _read_sheet(path: Path) -> _Sheet:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"it is larger than {MAX_MEGABYTES} MB")
    text = path.read_bytes().decode(errors="surrogateescape")  # any byte is written back as it was
    if "\0" in text:
        raise ValueError('it is a workbook or UTF-16 text; save it as "CSV UTF-8"')
    bom, text = BOM if text.startswith(BOM) else "", text.lstrip(BOM)
    for separator in ",;\t":
        lines = io.StringIO(text, newline="")
        top = list(islice(filter(_has_text, csv.reader(lines, delimiter=separator)), 20))
        for start, (row, below) in enumerate(zip(top, [*top[1:], [""]])):
            if site := _site_of(row, below):
                lines.seek(0)
                rows = list(filter(_has_text, csv.reader(lines, delimiter=separator, strict=True)))
                rows = [cells + [""] * (len(row) - len(cells)) for cells in rows[start:]]
                newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
                return _Sheet(site, rows, start, bom, ";" if separator == ";" else ",", newline)
    raise ValueError(
        "it is neither a Canvas gradebook export (with the columns Student, ID and Section) "
        'nor a Moodle grading worksheet (with rows that start like "Participant 17")'
    )


def _site_of(header: Sequence[str], below: Sequence[str]) -> str:
    """The site whose header this is, if any. Moodle translates its own, so the shape decides."""
    names = [_words(cell) for cell in header if cell.strip()]
    if "id" in names and ("student" in names or "lastname" in names) and "section" in names:
        return "Canvas"
    if len(names) >= 5 and PARTICIPANT.fullmatch(below[0]) and not PARTICIPANT.fullmatch(header[0]):
        return "Moodle"
    return ""


def _write_sheet(sheet: _Sheet, rows: Sequence[Sequence[str]], out: Path) -> None:
    out.parent.mkdir(parents=True, exist_ok=True)
    with out.open("w", encoding="utf-8", errors="surrogateescape", newline="") as file:
        file.write(sheet.bom)
        csv.writer(file, delimiter=sheet.separator, lineterminator=sheet.newline).writerows(rows)


def _check_students(students: Sequence[_Student], rows: Sequence[Sequence[str]]) -> None:
    if not students:
        raise ValueError("it lists no students")
    seen = set()
    for student in students:
        if not re.fullmatch("[0-9]+", student.site_id):
            raise ValueError(f'the id of {student.name} reads "{student.site_id}"; export it again')
        if student.site_id in seen:
            raise ValueError(f"the id {student.site_id} is in two rows")
        if _has_text(rows[student.row][len(rows[0]) :]):
            raise ValueError(f"the row of {student.name} has more cells than the header")
        seen.add(student.site_id)


# The sites' layouts: the column to fill, its maximum and the students


def _canvas_layout(
    rows: Sequence[list[str]], title: str, column: str | None
) -> tuple[int, str, list[_Student]]:
    names = [_words(cell) for cell in rows[0]]
    id_at, section = names.index("id"), names.index("section")
    if names[0] not in ("student", "lastname") or not id_at < section:
        raise ValueError("Canvas needs its columns in the exported order; export it again")
    at = _canvas_column(rows[0], title, column)
    points = next((row for row in rows if "points possible" in map(_words, row[:id_at])), None)
    if points is None:
        raise ValueError('the row "Points Possible" is missing; export it again')
    maximum = points[at].strip()
    if at <= section or (maximum and _number(maximum) is None):
        raise ValueError(f'the column "{rows[0][at]}" does not take grades')
    if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", maximum):
        raise ValueError(f'the points possible, "{maximum}", can be read two ways; export it again')
    students = [
        _Student(n, row[id_at].strip(), ", ".join(row[:id_at]), _aliases(row[id_at + 1 : section]))
        for n, row in enumerate(rows)
        if n > 0 and row[id_at].strip()
    ]
    return at, maximum, students


def _canvas_column(header: Sequence[str], title: str, column: str | None) -> int:
    """The one column with that title. Only when named outright may it lack an assignment's id."""
    assignments = {
        n: match for n, cell in enumerate(header) if (match := ASSIGNMENT.fullmatch(cell))
    }
    wanted = title if column is None else column
    found = [n for n, match in assignments.items() if _words(wanted) == _words(match["title"])]
    if column is not None:
        found = _named(header, column) or found
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f'"{header[n].strip()}"' for n in found or assignments)
    fault = f'{len(found)} columns are called "{wanted}"' if found else f'no column is "{wanted}"'
    if not choices:
        raise ValueError(
            f"{fault}; publish the assignment in Canvas and export the gradebook again"
        )
    raise ValueError(f"{fault}; name one of these with {OPTION}: {choices}")


def _moodle_layout(
    rows: Sequence[list[str]], column: str | None
) -> tuple[int, str, list[_Student]]:
    people = {
        n: match for n, row in enumerate(rows) if n and (match := PARTICIPANT.fullmatch(row[0]))
    }
    at = _moodle_column(rows[0], [rows[n] for n in people], column)
    maximums = {rows[n][at + 1].strip() if at + 1 < len(rows[0]) else "" for n in people}
    if len({_number(cell) for cell in maximums}) > 1 or not _number(min(maximums)):
        shown = " and ".join(f'"{cell}"' for cell in sorted(maximums)[:2])
        raise ValueError(
            f'the column after "{rows[0][at]}" holds {shown} instead of one maximum grade; '
            "export it again, from an assignment that is graded in points and not on a scale"
        )
    students = [
        _Student(n, match[1], _moodle_name(rows[n], at), _aliases(rows[n][2:at]))
        for n, match in people.items()
    ]
    return at, min(maximums), students


def _moodle_column(header: Sequence[str], people: Sequence[list[str]], column: str | None) -> int:
    """In any language, the grade is followed by the maximum and by whether it can be changed."""
    found = _named(header, "Grade" if column is None else column)
    if not found and column is None:
        found = [
            n
            for n in range(2, len(header) - 3)
            if all(not row[n].strip() or _number(row[n]) is not None for row in people)
            and all(_number(row[n + 1]) and row[n + 1] == people[0][n + 1] for row in people)
            and all(row[n + 2].strip() and _number(row[n + 2]) is None for row in people)
        ]
    if len(found) != 1:
        choices = ", ".join(f'"{cell.strip()}"' for cell in header)
        raise ValueError(
            f"the grade column is not clear; name one of these with {OPTION}: {choices}"
        )
    return found[0]


def _moodle_name(row: Sequence[str], grade_at: int) -> str:
    """Under anonymous grading the status follows the identifier, with no name between them."""
    return f"{row[1].strip()} ({row[0].strip()})" if grade_at > 2 else row[0].strip()


# Cells


def _named(header: Sequence[str], name: str) -> list[int]:
    return [n for n, cell in enumerate(header) if _words(cell) == _words(name)]


def _aliases(cells: Sequence[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_words, cells)))


def _has_text(cells: Sequence[str]) -> bool:
    return any(cell.strip() for cell in cells)


def _words(text: str) -> str:
    """Text without its letter case, punctuation and spacing.

    >>> _words("  Homework 1:  k-NN")
    'homework 1 k nn'
    """
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def _number(cell: str) -> float | None:
    """A number as both sites read it: the last comma or period is the decimal mark.

    >>> _number("87,5"), _number("1,000.00"), _number("EX")
    (87.5, 1000.0, None)
    """
    match = re.fullmatch(r"(-?[0-9][0-9.,]*?)(?:[.,]([0-9]+))?", "".join(cell.split()))
    return float(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}") if match else None
