"""gradebook.csv: a copy of the site's grade sheet, with each mark that is current and complete."""

import html
import re
from collections.abc import Sequence

from ..results.record import Record, Status
from ..sites.gradebook import Gradebook
from ..sites.sheet import BOM, cell, csv_text, read_number


def filled(book: Gradebook, records: Sequence[Record], points: float) -> tuple[bytes, list[str]]:
    """The copy, with marks out of `points` in its empty cells, and lines for the teacher."""
    sheet, column = book.sheet, book.column
    rows = [list(row) for row in sheet.rows]
    by_student = {record.student: record for record in records}
    matches, lines = book.match(record.submission for record in records)
    if others := "; ".join(str(student) for student in book.students if student not in matches):
        lines.append(f"No work was matched to these, so they were left unchanged: {others}.")
    for student, submission in matches.items():
        if remark := _enter(book, by_student[submission.student], rows[student.row]):
            lines.append(f"{student} {remark}.")
    if not read_number(book.maximum):
        lines.append(f"The column has no maximum, so scores are out of {points:g}.")
    elif read_number(book.maximum) != points:
        lines.append(f"Scores out of {points:g} were scaled to the column's {book.maximum}.")
    if sheet.had_title:
        lines.append("The text above the header was left out, as the site needs.")
    if book.comments is None and any(mark.comment for record in records for mark in record.marks):
        lines.append("The sheet has no column for comments; they are in the feedback.")
    count = sum(row[column] != exported[column] for row, exported in zip(rows, sheet.rows))
    summary = f'Filled {count} of {len(book.students)} rows under "{rows[0][column].strip()}".'
    text = csv_text(rows, ";" if sheet.separator == ";" else ",", sheet.newline)  # never tabs
    bom = BOM if sheet.text.startswith(BOM) else ""
    return (bom + text).encode(errors="surrogateescape"), [summary, *lines]


def _enter(book: Gradebook, record: Record, row: list[str]) -> str:
    """Fill in one student's row, and return what the teacher should know about it."""
    old = row[book.column].strip()
    if record.score is None or record.status is not Status.GRADED:
        state = "needs review" if record.status is Status.REVIEW else f"is {record.status.value}"
        return f"{state}, and {f'keeps the grade {old}' if old else 'was left empty'}"
    maximum = read_number(book.maximum) or record.points
    new = f"{min(round(record.score * maximum / record.points, 2), maximum):f}".rstrip("0")
    new = new.rstrip(".").replace(".", "," if re.search(r",[0-9]*$", book.maximum) else ".")
    is_there = read_number(old) == read_number(new)
    if not is_there and (obstacle := book.obstacle(row)):
        return f"earned {new}, which was not entered: {obstacle}"
    if old and not is_there:
        advice = f"To give {new} instead, empty that cell in {book.sheet.path.name}"
        return f"already has {old}, which was kept. {advice}"
    if book.comments is not None and not row[book.comments].strip():
        comments = record.by_task([mark.comment for mark in record.marks])
        row[book.comments] = cell(html.escape(comments, quote=False))  # Moodle shows it as HTML
    if is_there:
        return ""
    book.enter(row, new)
    late = ["was late; nothing was taken off"] if record.submission.late else []
    return ", and ".join([*late, *book.remarks(row)])
