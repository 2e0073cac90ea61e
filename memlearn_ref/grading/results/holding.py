"""If most of a class fails a task for no known reason, the solution or the call may be at fault."""

from collections.abc import Sequence
from dataclasses import replace

from ..assignment import Assignment
from ..judging.findings import UNEXPLAINED, paragraphs
from .record import Mark, Record

HELD = "held until the teacher has checked this task"


def with_holds(records: Sequence[Record], assignment: Assignment) -> list[Record]:
    """The records, with no score for those who lost points in a task that is in doubt."""
    # After a change of rules, neither the first to be graded again nor the rest decide alone.
    classes = records, [record for record in records if not record.is_out_of_date]
    names = [section.name for section in assignment.sections if section.may_hold]
    tasks = {task for task in names if any(most_fail(task, each) for each in classes)}
    return [replace(r, marks=[held(m) if m.task in tasks else m for m in r.marks]) for r in records]


def most_fail(task: str, records: Sequence[Record]) -> bool:
    """One student's failure says nothing about the task, so it takes at least two."""
    tried = [m for record in records for m in record.marks if m.task == task and m.is_attempted]
    failures = sum(bool(m.failed_skills or m.error) and not m.mistakes for m in tried)
    return failures >= 2 and failures > len(tried) / 2


def held(mark: Mark) -> Mark:
    if mark.score is None or not (mark.is_attempted and mark.failed_skills):
        return mark
    feedback = paragraphs(f"The mark is {HELD}. What follows may change.", mark.feedback)
    why = f"{HELD}: {mark.diagnosis or UNEXPLAINED}"
    mark = replace(mark, diagnosis=why, concern=why, details=mark.feedback)
    return replace(mark, score=None, feedback=feedback, is_held=True)


def notices(records: Sequence[Record]) -> list[str]:
    """What the teacher must do about each task that still holds a mark."""
    tasks = [m.task for record in records for m in record.marks if m.is_held and m.score is None]
    return [
        f"[{task}] is held, because most of those who attempted it fail with no known mistake. "
        "Check your solution and the call against a failing case in the feedback. If both are "
        f'right, put "hold = no" under [{task}], and run the command again.'
        for task in dict.fromkeys(tasks)
    ]
