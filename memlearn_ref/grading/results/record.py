"""All that is known about one student, as plain data. It can be read under any later assignment."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from ..intake.submissions import Submission


class Status(str, Enum):
    """Only a mark that is `GRADED` may enter a gradebook."""

    GRADED = "graded"
    REVIEW = "review"
    FLAGGED = "flagged"
    OUT_OF_DATE = "out of date"


@dataclass(frozen=True)
class Mark:
    task: str
    points: float
    score: float | None = None  # None until a person gives it
    diagnosis: str = ""  # with no score, the reason
    feedback: str = ""
    mistakes: Sequence[str] = ()
    failed_skills: Sequence[str] = ()
    is_attempted: bool = False  # the grader could call the code, and it is no stub
    own_call: str = ""  # if it is not the assignment's

    # For the teacher.
    concern: str = ""  # why a person should look
    details: str = ""
    error: str = ""  # what the code raised on every case, without its place
    lent: Sequence[str] = ()  # the solution's functions with which the mark was earned
    is_held: bool = False  # because most of the class fails the task

    # From by-hand.csv.
    is_by_hand: bool = False
    comment: str = ""


class HandMark(NamedTuple):
    """What a person typed for one task, and what they were marking."""

    score: float | None
    comment: str
    points: float
    files: str  # their fingerprint


History = Mapping[str, Sequence[HandMark]]  # by task; the last mark is the one that counts


@dataclass(frozen=True)
class Stamp:
    """Fingerprints of all that decides a mark. An empty one is not known."""

    files: str = ""
    rules: str = ""
    packages: str = ""


@dataclass(frozen=True)
class Record:
    submission: Submission
    marks: Sequence[Mark]
    stamp: Stamp = field(default_factory=Stamp)
    skipped: str = ""  # the first few lines that loading left out, for the student
    details: str = ""  # all of them, for the teacher
    code: Mapping[str, str] = field(default_factory=dict)  # by file, or by cell of a notebook
    original: str = ""  # the feedback as it was written, in a folder that had no records
    is_out_of_date: bool = False

    # These outlast the work.
    by_hand: History = field(default_factory=dict)
    older_work: Sequence[str] = ()  # the fingerprints of work that was replaced or left out

    @property
    def student(self) -> str:
        return self.submission.student

    @property
    def points(self) -> float:
        return round(math.fsum(mark.points for mark in self.marks), 2)

    @property
    def score(self) -> float | None:
        scores = [mark.score for mark in self.marks if mark.score is not None]
        return round(math.fsum(scores), 2) if len(scores) == len(self.marks) else None

    @property
    def status(self) -> Status:
        if self.score is None:
            return Status.REVIEW
        if any(mark.is_by_hand and mark.concern for mark in self.marks):
            return Status.FLAGGED
        return Status.OUT_OF_DATE if self.is_out_of_date else Status.GRADED

    @property
    def doubts(self) -> str:
        """Why a person must decide: the reviews, and the marks by hand that are flagged."""
        return self.by_task(
            [m.concern if m.score is None or m.is_by_hand else "" for m in self.marks]
        )

    @property
    def diagnosis(self) -> str:
        notes = [(mark.diagnosis or mark.concern, mark.comment) for mark in self.marks]
        return self.by_task(["; ".join(filter(None, note)) for note in notes])

    def by_task(self, texts: Sequence[str]) -> str:
        """A text for each mark, as one line. Each stands once, with the tasks that it concerns."""
        tasks: dict[str, list[str]] = {}
        for mark, text in zip(self.marks, texts):
            tasks.setdefault(" ".join(text.split()), []).append(mark.task)
        tasks.pop("", None)
        return "; ".join(
            text if len(names) == len(self.marks) else f"{', '.join(names)}: {text}"
            for text, names in tasks.items()
        )
