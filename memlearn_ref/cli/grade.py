"""`memlearn grade`"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from .._support.text import some
from ..grading import sites
from ..grading.assignment import Assignment, read_assignment
from ..grading.grader import Grader, aliases
from ..grading.intake.submissions import Intake, Submission
from ..grading.judging.findings import block, paragraphs, safe
from ..grading.reports.feedback import feedback
from ..grading.reports.grades import tally, to_mark
from ..grading.reports.writing import write_reports
from ..grading.results.by_hand import BY_HAND
from ..grading.results.class_list import ClassList, shown
from ..grading.results.files import FEEDBACK, GRADEBOOK, GRADES, PAGE, check_unedited, locked
from ..grading.results.final import with_parts
from ..grading.results.folder import Folder
from ..grading.results.holding import notices, with_holds
from ..grading.results.owner import claim
from ..grading.results.record import Record, Stamp
from ..grading.results.recording import record_of
from ..grading.running.interpreter import interpreter
from ..grading.running.workspace import workspace
from ..grading.sites.gradebook import Gradebook
from .progress import progress

MAX_NAMES = 10  # in a list that is printed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, metavar="ASSIGNMENT", help="the assignment's INI file")
    add(
        "paths",
        type=Path,
        nargs="+",
        metavar="PATH",
        help="one student's file, a folder with the whole class's work, or a zip",
    )
    add(
        "--out",
        type=Path,
        metavar="DIR",
        help="add the results to this folder (default: print them)",
    )
    add(
        "--python",
        default=sys.executable,
        help="the Python that runs the students' code; it needs the course's packages",
    )
    add("--seed", type=int, help="for the test cases; by default, a new --out draws a secret one")
    add(
        "--yes",
        action="store_true",
        help="add students, replace work and leave work out of the gradebook without asking",
    )
    add(
        "--same-assignment",
        action="store_true",
        help="--out holds this assignment's results, though its title or its file's place changed",
    )
    add(
        "--gradebook",
        type=Path,
        metavar="FILE",
        help="a Canvas or Moodle grade sheet; a copy of it is filled in",
    )
    add(
        "--column",
        metavar="NAME",
        help="the grade sheet's column to fill in (default: found from the assignment's title)",
    )


def run(arguments: argparse.Namespace) -> None:
    assignment, sheet = read_assignment(arguments.assignment), arguments.gradebook
    check_options(arguments)
    book = sheet and sites.read_gradebook(sheet, assignment.title, arguments.column)
    own = [arguments.assignment, arguments.out, sheet, assignment.solution, *assignment.files]
    intake = Intake(sites.labels, list(filter(None, own)))
    with workspace() as copies:
        submissions = intake.collect(arguments.paths, copies)
        lines = [f"Taken for your own files, and not graded: {', '.join(intake.left_out)}."]
        lines = lines if intake.left_out else []
        if arguments.out:
            with locked(arguments.out):
                records, report = update(arguments, assignment, submissions, book)
            print(safe(*notices(records), *lines, *report))
        else:
            grader = Grader(read_assignment(arguments.assignment, arguments.seed), arguments.python)
            records = graded_once(grader, submissions)
            texts = feedback_for(assignment.title, records)
            print(paragraphs(safe(*notices(records), *lines), *texts), end="")


def check_options(arguments: argparse.Namespace) -> None:
    sheet, out = arguments.gradebook, arguments.out
    if sheet and not out:
        raise ValueError("--gradebook needs --out, the folder for the filled copy")
    if sheet and sheet.resolve() == (out / GRADEBOOK).resolve():
        raise ValueError(f"{sheet} is the filled copy; give --gradebook the site's own export")
    if arguments.column and not sheet:
        raise ValueError("--column needs --gradebook")
    interpreter(arguments.python, None)


def graded_once(grader: Grader, submissions: Sequence[Submission]) -> list[Record]:
    """The records of a run that has no results folder."""
    done = progress(grader.grade_all(submissions), len(submissions), "Grading")
    results = {result.submission: record_of(result, Stamp()) for result in done}
    records = [with_parts(results[each], grader.assignment.by_hand) for each in submissions]
    return with_holds(records, grader.assignment)


def feedback_for(title: str, records: Sequence[Record]) -> Iterator[str]:
    namesakes = Counter(record.student for record in records)
    for record in records:
        place = record.submission.site_id or shown(record.submission.source)
        yield feedback(f"{title} ({place})" if namesakes[record.student] > 1 else title, record)


def update(
    arguments: argparse.Namespace,
    assignment: Assignment,
    submissions: Sequence[Submission],
    book: Gradebook | None,
) -> tuple[list[Record], list[str]]:
    """Bring the results folder up to date. Return its records, and what happened."""
    out, path = arguments.out, arguments.assignment
    assignment.check_is_teachers()
    owner = claim(out, path, assignment, arguments.seed, arguments.same_assignment)
    check_unedited(out, [GRADEBOOK] if book else [])
    folder = Folder(out, Grader(read_assignment(path, owner.seed), arguments.python))
    class_list = ClassList(folder.records.values(), submissions)
    changes = [f"{what}: {', '.join(who)}." for what, who in class_list.changes.items() if who]
    if book:
        _, unmatched = book.match(record.submission for record in class_list.records)
        changes += [f"Leave work out of the gradebook. {line}" for line in unmatched]
    if changes:
        confirm(changes, arguments.yes)
    folder.admit(class_list)
    owner.save(out)
    with closing(folder.grade()) as grading:  # on Ctrl-C, its processes end before the copies go
        ran = list(progress(grading, len(folder.pending), "Grading"))
    records, about_gradebook = write_reports(folder, book)
    return records, [
        f"Ran the code of {len(ran)} of {len(records)} students, with the seed {owner.seed}.",
        *(f"Changed by hand: {change}" for change in folder.changes),
        tally(records, assignment.points),
        *to_do(out, records),
        *about_gradebook,
        *unused_overrides(assignment, records),
    ]


def confirm(changes: Sequence[str], is_confirmed: bool) -> None:
    """Show the changes, and stop unless the teacher agrees. The output may be going to a file."""
    print(block("This run would:", safe(*changes)), file=sys.stderr)
    if not is_confirmed and sys.stdin and sys.stdin.isatty():
        print("Go on? [y/N] ", end="", file=sys.stderr, flush=True)
        is_confirmed = sys.stdin.readline().strip().lower() in ("y", "yes")
    if not is_confirmed:
        advice = "To keep a student's present work, add its path after the others"
        raise ValueError(f"nothing was changed. If the list is right, add --yes. {advice}")


def to_do(out: Path, records: Sequence[Record]) -> Iterator[str]:
    if old := [record.submission for record in records if record.is_out_of_date]:
        names = some([each.student for each in old], MAX_NAMES)
        sources = sorted({shown(each.source) for each in old if each.source})
        where = f" Their work was in {some(sources)}." if sources else ""
        yield f"Out of date, until you grade them again under today's rules: {names}.{where}"
    reviews = [f"Review {r.student}: {r.doubts[:200]}" for r in records if r.doubts]
    yield from reviews[:MAX_NAMES]
    if reviews[MAX_NAMES:]:
        yield f"{len(reviews) - MAX_NAMES} more need review."
    if waiting := len(to_mark(records)):
        yield f"Scores to fill in: {waiting}, in {out / BY_HAND}. Then run this command again."
    yield f"See {out / PAGE}, {out / GRADES} and {out / FEEDBACK}."


def unused_overrides(assignment: Assignment, records: Sequence[Record]) -> list[str]:
    present = {name for record in records for name in aliases(record.submission)}
    return [
        f"[{section.name}] has a call for {name}, who is not among these students."
        for section in assignment.sections
        for name in section.overrides
        if name not in present
    ]
