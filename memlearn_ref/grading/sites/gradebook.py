"""What every site's grade sheet does: find whose rows a submission belongs in. In doubt, none."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..intake.submissions import Submission
from .sheet import NOT_UTF8, Sheet, has_text, words

NAME_ONE = "name one of these with --column"


class Unmatched(Exception):
    """A submission has no row. The message says why."""


@dataclass(frozen=True)
class Student:
    """Who a row of the sheet is for."""

    row: int
    site_id: str
    name: str  # empty under Moodle's anonymous grading
    logins: tuple[str, ...]  # with the e-mail address and the student number
    group: str = ""  # only Moodle gives it
    identifier: str = ""  # Moodle's "Participant 17"

    def __str__(self) -> str:
        both = self.name and self.identifier
        return f"{self.name} ({self.identifier})" if both else self.name or self.identifier


class Gradebook(ABC):
    """A sheet, its students, the column for their grades, and its maximum as written there."""

    comments: int | None = None  # the column for them, if there is one

    def __init__(self, sheet: Sheet, column: int, maximum: str, students: list[Student]) -> None:
        self.sheet, self.column, self.maximum, self.students = sheet, column, maximum, students
        _check_students(students, sheet.rows)
        self.by_id = {student.site_id: student for student in students}
        self.by_login: dict[str, list[Student]] = defaultdict(list)
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            for login in set(map(words, student.logins)) - {""}:
                self.by_login[login].append(student)
            last, _, first = student.name.partition(",")
            for spelling in {letters(last + first), letters(first + last)} - {""}:
                self.by_name[spelling].append(student)

    @abstractmethod
    def owners(self, submission: Submission) -> list[Student]:
        """The students whose work it is. It raises `Unmatched` if that is not clear."""

    @abstractmethod
    def obstacle(self, row: Sequence[str]) -> str:
        """Why this row must get no grade, if there is a reason."""

    def remarks(self, row: Sequence[str]) -> Iterable[str]:
        """What the teacher should know about a row that has been filled."""
        return []

    def enter(self, row: list[str], grade: str) -> None:
        row[self.column] = grade

    def match(self, work: Iterable[Submission]) -> tuple[dict[Student, Submission], list[str]]:
        """The rows that belong to exactly one submission, and why other work has none."""
        claims: dict[Student, list[Submission]] = {student: [] for student in self.students}
        unmatched: dict[str, list[str]] = defaultdict(list)
        for submission in work:
            try:
                for student in self.owners(submission):
                    claims[student].append(submission)
            except Unmatched as reason:
                unmatched[str(reason)].append(submission.student)
        lines = [f"Not matched: {'; '.join(who)}, because {why}." for why, who in unmatched.items()]
        if unmatched and any(NOT_UTF8.search(s.name + s.group) for s in self.students):
            lines.append('Some names in the sheet cannot be read; save it as "CSV UTF-8".')
        for student, rivals in claims.items():
            if len(rivals) > 1:
                names = " and ".join(rival.student for rival in rivals)
                lines.append(f"Not matched: {names} share the row of {student}.")
        matches = {student: found[0] for student, found in claims.items() if len(found) == 1}
        return matches, lines

    def by_name_alone(self, submission: Submission) -> Student:
        """The owner of work that this site has not named."""
        if submission.download_name:
            raise Unmatched("the work and the sheet are from different sites")
        name = submission.student
        found = self.by_login.get(words(name)) or self.by_name.get(letters(name), [])
        if len(found) != 1:
            raise Unmatched(f"{'more than one' if found else 'no'} row has that login or name")
        return found[0]


def _check_students(students: Sequence[Student], rows: Sequence[Sequence[str]]) -> None:
    if not students:
        raise ValueError("it lists no students")
    rows_with_id = Counter(student.site_id for student in students)
    for student in students:
        if not re.fullmatch("[0-9]+", student.site_id):
            raise ValueError(f'the id of {student} reads "{student.site_id}"; export it again')
        if rows_with_id[student.site_id] > 1:
            raise ValueError(f"the id {student.site_id} is in two rows")
        if has_text(rows[student.row][len(rows[0]) :]):
            raise ValueError(f"the row of {student} has more cells than the header")


def letters(name: str) -> str:
    return words(name).replace(" ", "")
