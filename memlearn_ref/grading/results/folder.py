"""The records in a results folder: a file for each student, saved as soon as they are graded."""

import json
import shutil
from collections.abc import Generator
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path

from ..._support.text import some
from ..grader import Grader
from ..intake.archives import from_disk, on_disk, portable
from ..intake.submissions import Submission
from . import files, migration
from .by_hand import BY_HAND, WITHDRAWN, HandSheet
from .class_list import ClassList
from .files import FEEDBACK, GRADEBOOK, GRADES, PAGE, RECORDS
from .final import Comparison, final, with_parts
from .holding import with_holds
from .record import HandMark, Mark, Record, Stamp
from .recording import record_of
from .stamps import Stamper, still_holds

FORMAT = 3  # of a record's file


class Folder:
    """Open it, `admit` the work, `grade` it, and take the `final_records`, all under the lock."""

    def __init__(self, out: Path, grader: Grader) -> None:
        self.out, self.grader, self.stamper = out, grader, Stamper(grader)
        self.assignment = grader.assignment
        self.records: dict[str, Record] = {}  # by student
        self.stems: dict[str, str] = {}  # of each student's files
        self.pending: dict[str, Record] = {}  # with the work that is still to be run
        self.seen: dict[str, Record] = {}  # what a person who marks by hand is looking at
        self.changes: list[str] = []  # to the marks by hand
        files.check_unedited(out, [GRADES, PAGE])
        files.check_writable(out / FEEDBACK)
        if not (out / RECORDS).exists():
            self.recover()
        files.check_writable(out / RECORDS)
        for path in sorted((out / RECORDS).glob("[!.]*.json")):
            record = read_record(path)
            self.records[record.student], self.stems[record.student] = record, from_disk(path.stem)

    def recover(self) -> None:
        """Make the records from the reports, if there are any: all of them, or none."""
        draft = self.out / f".{RECORDS}.draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        points = {section.name: section.points for section in self.assignment.sections}
        for record in migration.from_reports(self.out, self.feedback_name, points):
            files.replace_files({draft / self.path_of(record.student).name: encoded(record)})
        for name in files.read_files(self.out, [GRADES, PAGE, GRADEBOOK]):
            files.keep_copy(self.out, name)
        draft.rename(self.out / RECORDS)

    def stem(self, student: str) -> str:
        """A name for a student's files, distinct even where the file system ignores case."""
        if student not in self.stems:
            taken = {stem.casefold() for stem in self.stems.values()}
            names = (f"{student[:40]} ({n})" if n > 1 else student for n in count(1))
            stems = (portable(f"{name}.txt").removesuffix(".txt") for name in names)
            self.stems[student] = next(stem for stem in stems if stem.casefold() not in taken)
        return self.stems[student]

    def feedback_name(self, student: str) -> str:
        return f"{FEEDBACK}/{self.stem(student)}.txt"

    def path_of(self, student: str) -> Path:
        return self.out / RECORDS / on_disk(f"{self.stem(student)}.json")

    def save(self, *records: Record) -> None:
        files.replace_files({self.path_of(record.student): encoded(record) for record in records})
        self.records |= {record.student: record for record in records}

    def keep_copies(self, student: str) -> list[str]:
        """Copy the student's record and feedback to `replaced`, and return their names."""
        names = f"{RECORDS}/{self.stem(student)}.json", self.feedback_name(student)
        found = list(files.read_files(self.out, names))
        for name in found:
            files.keep_copy(self.out, name)
        return found

    def admit(self, class_list: ClassList) -> None:
        """Find who must be run. Everything that can be checked before any grading is checked."""
        files.check_unedited(self.out, (self.feedback_name(r.student) for r in class_list.records))
        self.seen = {record.student: record for record in class_list.records}
        unmarked = [Mark(section.name, section.points) for section in self.assignment.sections]
        for now in class_list.given:
            saved, stamp = self.records.get(now.student), self.stamper.stamp(now)
            if saved and still_holds(saved, stamp):
                self.records[now.student] = now
                continue
            self.pending[now.student] = replace(now, marks=unmarked, stamp=stamp)
            # A new mark by hand is about the work that was graded last, under the points it had.
            graded = {mark.task: mark for mark in now.marks}
            marks = [graded.get(mark.task, mark) for mark in unmarked]
            self.seen[now.student] = replace(saved or now, marks=marks)
            if saved and saved.stamp.files != stamp.files:  # out of date, in case we stop halfway
                self.records[now.student] = replace(saved, stamp=Stamp(saved.stamp.files))
        self.note_hand_marks()
        for student in class_list.removed:
            for name in self.keep_copies(student):
                (self.out / on_disk(name)).unlink()
            del self.records[student]

    def note_hand_marks(self) -> HandSheet:
        """Read by-hand.csv into the records. If it has lost any mark, put that back, and stop."""
        path, parts = self.out / BY_HAND, self.assignment.by_hand
        sheet = HandSheet(path, (with_parts(r, parts) for r in (self.seen | self.pending).values()))
        comparison, noted = Comparison(sheet.entries), []
        try:
            for record in self.seen.values():
                if saved := self.records.get(record.student):
                    past = comparison.noted(with_parts(record, parts), saved.by_hand)
                    noted.append(replace(saved, by_hand=past))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None
        if comparison.missing:
            files.replace_files({path: sheet.with_rows(comparison.missing)})
            lost = [
                f"{e.says} for {who} in {task}" for (who, task), e in comparison.missing.items()
            ]
            raise ValueError(
                f"{path} had lost marks, as an older copy would: {some(lost, 50)}. They were added "
                f"again at its end. To withdraw one, write {WITHDRAWN} as its score. Then run this "
                "command again"
            )
        self.changes += comparison.changes
        self.save(*noted)
        return sheet

    def grade(self) -> Generator[Record]:
        """Each pending student's record, once it is safely saved."""
        for result in self.grader.grade_all([now.submission for now in self.pending.values()]):
            student = result.submission.student
            now, saved = self.pending[student], self.records.get(student)
            stamp = replace(now.stamp, packages="") if result.internal_error else now.stamp  # retry
            if saved and saved.stamp.files != stamp.files:
                self.keep_copies(student)
            record = replace(record_of(result, stamp), older_work=now.older_work)
            self.save(record := replace(record, by_hand=(saved or now).by_hand))
            yield record

    def final_records(self) -> list[Record]:
        """Everyone's marks as the reports show them, by name."""
        records = []
        for student in sorted(self.records, key=str.casefold):
            record = with_parts(self.records[student], self.assignment.by_hand)
            is_out_of_date = record.stamp.rules != self.stamper.stamp(record).rules
            records.append(replace(record, is_out_of_date=is_out_of_date))
        return list(map(final, with_holds(records, self.assignment)))


def encoded(record: Record) -> bytes:
    data = asdict(record)
    del data["submission"]["folder"]
    return json.dumps({"format": FORMAT, **data}, indent=1).encode()


def read_record(path: Path) -> Record:
    try:
        data = json.loads(path.read_bytes())
        if (version := data.pop("format")) > FORMAT:
            raise ValueError("a later version of the grader wrote it")
        data = migration.upgraded(data, path) if version == 1 else data
        if version == 2:  # it kept a list for each source
            data["older_work"] = [x for known in data["older_work"].values() for x in known]
        submission = Submission(**data.pop("submission"), folder=Path())
        marks = [Mark(**mark) for mark in data.pop("marks")]
        by_hand = {task: [HandMark(*x) for x in past] for task, past in data.pop("by_hand").items()}
        return Record(submission, marks, Stamp(**data.pop("stamp")), by_hand=by_hand, **data)
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        advice = "delete it, and grade that student again"
        raise ValueError(f"{path} cannot be read ({error}); {advice}") from None
