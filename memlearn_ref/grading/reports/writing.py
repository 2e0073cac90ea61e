"""Write every report of a results folder, from its records."""

from __future__ import annotations

from ..results import files
from ..results.by_hand import BY_HAND, Entry
from ..results.files import GRADEBOOK, GRADES, PAGE
from ..results.folder import Folder
from ..results.record import Record
from ..sites.gradebook import Gradebook
from .feedback import feedback
from .gradebook import filled
from .grades import grades, to_mark
from .page import page


def write_reports(folder: Folder, book: Gradebook | None) -> tuple[list[Record], list[str]]:
    """Return the final records, and lines about the gradebook."""
    sheet = folder.note_hand_marks()  # it may have been saved during the grading
    out, assignment, records = folder.out, folder.assignment, folder.final_records()
    texts = {folder.feedback_name(r.student): feedback(assignment.title, r) for r in records}
    texts |= {GRADES: grades(records), PAGE: page(assignment, records)}
    reports, lines = {name: text.encode() for name, text in texts.items()}, list[str]()
    before = files.read_files(out, [GRADES, GRADEBOOK])
    if book:
        reports[GRADEBOOK], lines = filled(book, records, assignment.points)
        lines.append(f"Import {out / GRADEBOOK}.")
    elif GRADEBOOK in before and before.get(GRADES) != reports[GRADES]:
        copy = files.keep_copy(out, GRADEBOOK)
        (out / GRADEBOOK).unlink()
        lines = [f"{GRADEBOOK} was out of date, and is now {copy}. For a new one, add --gradebook."]
    rows = {key: Entry() for key in to_mark(records) if key not in sheet.entries}
    files.replace_reports(out, reports, {out / BY_HAND: sheet.with_rows(rows)})
    return records, lines
