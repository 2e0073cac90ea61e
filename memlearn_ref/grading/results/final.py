"""A student's final marks: the grader's, with a person's over them. None disappears unseen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..judging.findings import number, paragraphs
from .by_hand import Entry, Key
from .record import HandMark, History, Mark, Record

NOTHING = HandMark(None, "", 0, "")
BEFORE_THE_MARK = "Before that mark was given, the grader reported the following."


def with_parts(record: Record, parts: Mapping[str, float]) -> Record:
    """With an empty mark for each part that only a person marks."""
    own = {mark.task for mark in record.marks}
    empty = [Mark(task, parts[task]) for task in parts if task not in own]
    return replace(record, marks=[*record.marks, *empty], original="" if empty else record.original)


@dataclass
class Comparison:
    """How by-hand.csv differs from what the records remember of it."""

    entries: Mapping[Key, Entry]
    missing: dict[Key, Entry] = field(default_factory=dict)  # the marks that it has lost
    changes: list[str] = field(default_factory=list)

    def noted(self, record: Record, known: History) -> History:
        """Each task's marks by hand, with any new one. That is about the work in this record."""
        past = {task: list(marks) for task, marks in known.items()}
        for mark in record.marks:
            key, name = (record.student, mark.task), f"{record.student}, {mark.task}"
            entry, (*earlier, last) = self.entries.get(key, Entry()), past.get(mark.task, [NOTHING])
            new = HandMark(entry.score, entry.comment, mark.points, record.stamp.files)
            if is_same(new, last):
                continue
            if last.score is not None and not entry.says:
                self.missing[key] = Entry(0, last.score, last.comment)
                continue
            if {new.score, last.score} != {None} and any(is_same(new, old) for old in earlier):
                raise ValueError(
                    f"line {entry.line} ({name}) has gone back to an earlier state, as in an older "
                    f"copy of the file. It was last {describe(last)}. Type that again or, to "
                    "confirm the row as it is, change its comment"
                )
            if last.comment or last.score is not None:
                self.changes.append(f"{name} was {describe(last)}, and is now {describe(new)}.")
            past.setdefault(mark.task, []).append(new)
        return past


def is_same(first: HandMark, second: HandMark) -> bool:
    """A spreadsheet may change a comment's spaces and line ends."""
    return (first.score, first.comment.split()) == (second.score, second.comment.split())


def describe(mark: HandMark) -> str:
    comment = f' with the comment "{" ".join(mark.comment.split())}"' if mark.comment else ""
    return (number(mark.score) or "the grader's mark") + comment


def final(record: Record) -> Record:
    marks = [overruled(m, record.by_hand.get(m.task, [NOTHING])[-1], record) for m in record.marks]
    return record if marks == list(record.marks) else replace(record, marks=marks, original="")


def overruled(mark: Mark, hand: HandMark, record: Record) -> Mark:
    """The grader's findings stay, for the student and for the counts of mistakes."""
    if hand.score is None:
        return replace(mark, comment=hand.comment)
    flag, graders = "", f"grader gives this work {number(mark.score)}"
    if hand.files != record.stamp.files:
        flag = "the files have changed since this was marked by hand"
    elif hand.points != mark.points:
        flag = f"it was marked by hand out of {hand.points:g}, but is now out of {mark.points:g}"
    view, lead = f"; the {graders}", f"The {graders}, for these reasons."
    if mark.score is None:
        view, lead = mark.concern and f"; the grader says: {mark.concern}", BEFORE_THE_MARK
    return replace(
        mark,
        score=hand.score,
        diagnosis=flag or ("marked by hand" if mark.feedback else ""),
        feedback=mark.feedback and paragraphs(lead, mark.feedback),
        concern=flag and flag + view,
        is_by_hand=True,
        comment=hand.comment,
    )
