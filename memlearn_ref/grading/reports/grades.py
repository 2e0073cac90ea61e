"""grades.csv: a row for each student."""

from collections import Counter
from collections.abc import Sequence
from statistics import mean, median

from ..judging.findings import number
from ..results.record import Record, Status
from ..sites.sheet import BOM, cell, csv_text


def grades(records: Sequence[Record]) -> str:
    tasks = tasks_of(records)
    rows = [["student", "score", "max_score", "status", "diagnosis", *tasks]]
    for record in records:
        scores = {mark.task: number(mark.score) for mark in record.marks}
        total = [number(record.score), number(record.points), record.status.value]
        remarks = ["out of date" if record.is_out_of_date else "", record.diagnosis]
        diagnosis = "; ".join(filter(None, remarks))
        rows.append([record.student, *total, diagnosis, *(scores.get(task, "") for task in tasks)])
    return BOM + csv_text(map(cell, row) for row in rows)


def state(record: Record) -> str:
    """The status, except that a part which only a person marks is no reason for a review."""
    if record.doubts or record.is_out_of_date:
        return "to review" if record.doubts else "out of date"
    return "to mark by hand" if record.score is None else "graded"


def final_scores(records: Sequence[Record]) -> list[float]:
    return [record.score or 0 for record in records if record.status is Status.GRADED]


def tally(records: Sequence[Record], points: float) -> str:
    """How many students are in each state, such as "12 graded, 1 to review", and the averages."""
    states = ", ".join(f"{n} {words}" for words, n in Counter(map(state, records)).most_common())
    if scores := final_scores(records):
        averages = f"Mean {number(mean(scores))} and median {number(median(scores))}"
        return f"{states}. {averages} of {number(points)}."
    return f"{states}."


def to_mark(records: Sequence[Record]) -> list[tuple[str, str]]:
    """The students and tasks that need a mark by hand. A held task needs only to be released."""
    return [
        (r.student, m.task) for r in records for m in r.marks if m.score is None and not m.is_held
    ]


def tasks_of(records: Sequence[Record]) -> list[str]:
    """Today's tasks, and then any that only results made under other rules have."""
    newest_first = sorted(records, key=lambda record: record.is_out_of_date)
    return list(dict.fromkeys(mark.task for record in newest_first for mark in record.marks))
