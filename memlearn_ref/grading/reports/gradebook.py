"""Fill in a copy of the teacher's Canvas gradebook export or Moodle grading worksheet."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ..._support.text import printable
from ..intake.sites import Site
from ..intake.submissions import Submission

MAX_MEGABYTES = 50
BOM = "\ufeff"
NAME_ONE = "name one of these with --column"
ASSIGNMENT = re.compile(r"(?P<title>.*)\([0-9]+\)\s*", re.DOTALL)  # "Homework 1 (4711)"
PARTICIPANT = re.compile(r"\D+([0-9]+)\s*")  # "Participant 17", in any language


@dataclass(frozen=True)
class _Sheet:
    """A CSV file from its header down, and what it takes to write it back in the same form."""

    path: Path
    site: Site
    rows: list[list[str]]
    had_title: bool
    bom: str
    separator: str
    newline: str

    def encode(self, rows: Sequence[Sequence[str]]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.newline).writerows(rows)
        return (self.bom + text.getvalue()).encode(errors="surrogateescape")


@dataclass(frozen=True)
class _Student:
    row: int
    site_id: str
    name: str
    aliases: tuple[str, ...]  # login, student number or Moodle group


@dataclass(frozen=True)
class Gradebook:
    """A sheet from a course site, and the column in it that takes the grades."""

    sheet: _Sheet
    column: int
    maximum: str  # as the sheet spells it; empty if it gives none
    students: list[_Student]

    @classmethod
    def read(cls, path: Path, title: str, column: str | None = None) -> Gradebook:
        """Read and check a sheet. Canvas's column is the one named `column`, or else `title`."""
        try:
            sheet = _read_sheet(path)
            if sheet.site is Site.CANVAS:
                book = _canvas_gradebook(sheet, column or title)
            else:
                book = _moodle_gradebook(sheet, column)
            _check_students(book.students, sheet.rows)
        except (ValueError, csv.Error) as error:
            raise ValueError(printable(f"{path.name}: {error}")) from error
        return book

    def fill(
        self, scores: Mapping[Submission, float | None], max_score: float, out: Path
    ) -> tuple[bytes, list[str]]:
        """A copy with the scores in its empty cells, to save as `out`, and lines to print."""
        export = self.sheet.path
        if out.exists() and export.exists() and out.samefile(export):
            raise ValueError(f"{out} is the exported gradebook itself; choose another output")
        rows = [list(row) for row in self.sheet.rows]
        maximum = _number(self.maximum) or max_score
        matches, lines = self._match(list(scores))
        for student, submission in matches.items():
            old, score = rows[student.row][self.column].strip(), scores[submission]
            if score is None:
                left = f"keeps the grade {old}" if old else "was left empty"
                lines.append(f"{student.name} needs review, and {left}.")
                continue
            new = self._spell(min(round(score * maximum / max_score, 2), maximum))
            if not old:
                rows[student.row][self.column] = new
                if submission.late:
                    lines.append(f"{student.name} was late; nothing was taken off.")
            elif _number(old) != _number(new):
                lines.append(
                    f"{student.name} already has {old}, which was kept. "
                    f"To give {new} instead, empty that cell in {export.name}."
                )
        filled = sum(row != exported for row, exported in zip(rows, self.sheet.rows))
        heading = rows[0][self.column].strip()
        summary = f'Filled {filled} of {len(self.students)} rows under "{heading}" in {out}.'
        lines = [summary, *self._remarks(max_score), *lines]
        return self.sheet.encode(rows), [printable(line) for line in lines]

    def _match(
        self, submissions: Sequence[Submission]
    ) -> tuple[dict[_Student, Submission], list[str]]:
        """The rows that belong to exactly one submission, and lines about everyone else."""
        by_id = {student.site_id: [student] for student in self.students}
        by_alias: dict[str, list[_Student]] = defaultdict(list)
        for student in self.students:
            for alias in set(map(_words, student.aliases)) - {""}:
                by_alias[alias].append(student)
        claims: dict[_Student, list[Submission]] = {student: [] for student in self.students}
        lines = []
        for submission in submissions:
            # A Moodle group's download has the group's id, which may also be some participant's.
            by_name = self.sheet.site is Site.MOODLE or not submission.site_id
            found = by_alias.get(_words(submission.student)) if by_name else None
            found = found or by_id.get(submission.site_id, [])
            for student in found:
                claims[student].append(submission)
            if not found:
                key = f"the id {submission.site_id}" if submission.site_id else "that login"
                lines.append(f"Not matched: {submission.student}, because no row has {key}.")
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

    def _remarks(self, max_score: float) -> Iterator[str]:
        if not _number(self.maximum):
            yield f"The column has no maximum, so scores are out of {max_score:g}."
        elif _number(self.maximum) != max_score:
            yield f"Scores out of {max_score:g} were scaled to the column's {self.maximum}."
        if self.sheet.had_title:
            yield f"The text above the header was left out, as {self.sheet.site.value} needs."


# The file


def _read_sheet(path: Path) -> _Sheet:
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise ValueError(f"it is larger than {MAX_MEGABYTES} MB")
    text = path.read_bytes().decode(errors="surrogateescape")  # any byte is written back as it was
    if "\0" in text:
        raise ValueError('it is a workbook or UTF-16 text; save it as "CSV UTF-8"')
    bom = BOM if text.startswith(BOM) else ""
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    lines = io.StringIO(text.lstrip(BOM), newline="").readlines()
    for separator in ",;\t":
        top = list(islice(filter(_has_text, csv.reader(lines, delimiter=separator)), 20))
        for start, (header, below) in enumerate(zip(top, [*top[1:], [""]])):
            if site := _site_of(header, below):
                rows = list(filter(_has_text, csv.reader(lines, delimiter=separator, strict=True)))
                rows = [row + [""] * (len(header) - len(row)) for row in rows[start:]]
                separator = ";" if separator == ";" else ","  # tabs become commas
                return _Sheet(path, site, rows, start > 0, bom, separator, newline)
    raise ValueError(
        "it is neither a Canvas gradebook export (with the columns Student, ID and Section) "
        'nor a Moodle grading worksheet (with rows that start like "Participant 17")'
    )


def _site_of(header: Sequence[str], below: Sequence[str]) -> Site | None:
    """The site whose header this is, if any. Moodle translates its own, so the shape decides."""
    names = [_words(cell) for cell in header if cell.strip()]
    if "id" in names and ("student" in names or "lastname" in names) and "section" in names:
        return Site.CANVAS
    if len(names) >= 5 and PARTICIPANT.fullmatch(below[0]) and not PARTICIPANT.fullmatch(header[0]):
        return Site.MOODLE
    return None


def _check_students(students: Sequence[_Student], rows: Sequence[Sequence[str]]) -> None:
    if not students:
        raise ValueError("it lists no students")
    rows_with_id = Counter(student.site_id for student in students)
    for student in students:
        if not re.fullmatch("[0-9]+", student.site_id):
            raise ValueError(f'the id of {student.name} reads "{student.site_id}"; export it again')
        if rows_with_id[student.site_id] > 1:
            raise ValueError(f"the id {student.site_id} is in two rows")
        if _has_text(rows[student.row][len(rows[0]) :]):
            raise ValueError(f"the row of {student.name} has more cells than the header")


# The sites' layouts: the column to fill, its maximum and the students


def _canvas_gradebook(sheet: _Sheet, title: str) -> Gradebook:
    header = sheet.rows[0]
    names = [_words(cell) for cell in header]
    id_at, section = names.index("id"), names.index("section")
    if names[0] not in ("student", "lastname") or not id_at < section:
        raise ValueError("Canvas needs its columns in the exported order; export it again")
    at = _canvas_column(header, title)
    points = next((row for row in sheet.rows if "points possible" in map(_words, row[:id_at])), [])
    if not points:
        raise ValueError('the row "Points Possible" is missing; export it again')
    maximum = points[at].strip()
    if at <= section or (maximum and _number(maximum) is None):
        raise ValueError(f'the column "{header[at]}" does not take grades')
    if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", maximum):
        raise ValueError(f'the points possible, "{maximum}", can be read two ways; export it again')
    students = [
        _Student(n, row[id_at].strip(), ", ".join(row[:id_at]), tuple(row[id_at + 1 : section]))
        for n, row in enumerate(sheet.rows)
        if n > 0 and row[id_at].strip()
    ]
    return Gradebook(sheet, at, maximum, students)


def _canvas_column(header: Sequence[str], title: str) -> int:
    """The one assignment with that title or heading. Canvas would add any other column anew."""
    titles = {n: m["title"] for n, cell in enumerate(header) if (m := ASSIGNMENT.fullmatch(cell))}
    if not titles:
        raise ValueError("it has no assignments; publish yours in Canvas and export it again")
    by_heading = [n for n in titles if header[n].strip() == title]
    found = by_heading or [n for n in titles if _words(titles[n]) == _words(title)]
    if len(found) != 1:
        fault = f'{len(found)} columns are called "{title}"' if found else f'no column is "{title}"'
        raise ValueError(f"{fault}; {NAME_ONE}: {_quoted(header[n] for n in found or titles)}")
    return found[0]


def _moodle_gradebook(sheet: _Sheet, column: str | None) -> Gradebook:
    header, rows = sheet.rows[0], sheet.rows
    ids = {n: m[1] for n, row in enumerate(rows) if n > 0 and (m := PARTICIPANT.fullmatch(row[0]))}
    at = _moodle_column(header, [rows[n] for n in ids], column)
    maximums = sorted({rows[n][at + 1].strip() for n in ids})
    if len(set(map(_number, maximums))) > 1 or not _number(maximums[0]):
        raise ValueError(
            f'the column after "{header[at]}" holds {_quoted(maximums[:2])} instead of one '
            "maximum grade; export it again, from an assignment graded in points and not on a scale"
        )
    students = []
    for n, site_id in ids.items():
        # Under anonymous grading the status follows the identifier, with no name between them.
        name = f"{rows[n][1].strip()} ({rows[n][0].strip()})" if at > 2 else rows[n][0].strip()
        students.append(_Student(n, site_id, name, tuple(rows[n][2:at])))
    return Gradebook(sheet, at, maximums[0], students)


def _moodle_column(header: Sequence[str], people: Sequence[list[str]], column: str | None) -> int:
    """In any language, the grade is followed by the maximum and by whether it can be changed."""
    found = [n for n, cell in enumerate(header[:-1]) if _words(cell) == _words(column or "Grade")]
    if not found and not column:
        found = [
            n
            for n in range(2, len(header) - 3)
            if all(not row[n].strip() or _number(row[n]) is not None for row in people)
            and all(_number(row[n + 1]) and row[n + 1] == people[0][n + 1] for row in people)
            and all(row[n + 2].strip() and _number(row[n + 2]) is None for row in people)
        ]
    if len(found) != 1:
        raise ValueError(f"the grade column is not clear; {NAME_ONE}: {_quoted(header)}")
    return found[0]


# Cells


def _quoted(cells: Iterable[str]) -> str:
    return ", ".join(f'"{cell.strip()}"' for cell in cells)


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
