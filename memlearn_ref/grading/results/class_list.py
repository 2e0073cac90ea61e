"""Who is in the class, and whose work counts. Each change is listed, for the teacher to confirm."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ..intake.submissions import Submission
from .record import Record, Stamp
from .stamps import files_of

ADDED = "none"  # the older work of a student who joined the class after its first run
OTHER_ID = ", under ANOTHER ID (if these are two students, give one download with both)"


class ClassList:
    """The class as it would be with the given work. Nothing is saved here."""

    def __init__(self, records: Iterable[Record], submissions: Sequence[Submission]) -> None:
        self.before = {record.student.casefold(): record for record in records}
        self.changes: dict[str, list[str]] = defaultdict(list)  # with the students of each
        self.undone: set[str] = set()  # the sources whose work gives way to what it had replaced
        ids: dict[tuple[str, str], set[str]] = defaultdict(set)
        for work in filter(lambda work: work.site_id, submissions):
            ids[work.source, work.student.casefold()].add(work.site_id)
        works: dict[str, list[Submission]] = defaultdict(list)
        for work in submissions:
            name = self.name_of(work, len(ids[work.source, work.student.casefold()]) > 1)
            works[name.casefold()].append(replace(work, student=name))
        self.given = [self.with_work(each) for each in works.values()]
        absent = [record for key, record in self.before.items() if key not in works]
        self.removed = self.left_over(absent, submissions)
        self.changes["Take out those who came with the work that this run corrects"] = self.removed
        self.records = [r for r in absent if r.student not in self.removed] + self.given

    def name_of(self, work: Submission, has_namesake: bool) -> str:
        """The student's name in this folder. Namesakes in one download get their ids added.

        In separate downloads they are one student, since a group may upload under any member's id.
        """
        long_name = f"{work.student} ({work.site_id or Path(work.source).name})"
        known = self.before.get(long_name.casefold()) or self.before.get(work.student.casefold())
        if has_namesake and not (known and known.submission.site_id == work.site_id):
            return long_name
        return known.student if known else work.student

    def with_work(self, works: Sequence[Submission]) -> Record:
        """A student's record, with their latest upload, or else their last work in the command."""
        if all(work.upload for work in works):
            works = sorted(works, key=lambda work: work.upload)
        *others, new = works
        record, files = self.before.get(new.student.casefold(), Record(new, [])), files_of(new)
        old, older, source = record.submission, set(record.older_work), shown(new.source)
        is_other_id = len({old.site_id, new.site_id} - {""}) > 1
        if self.before and not record.marks:
            self.changes[f"Add, from {source}"].append(new.student)
            older.add(ADDED)
        if record.marks and (files != record.stamp.files or is_other_id):
            age = "EARLIER" if files in older or 0 < new.upload < old.upload else "other"
            place = f" from {shown(old.source)}" if old.source else ""
            ids = OTHER_ID if is_other_id else ""
            change = f"Replace the work{place} with {age} work from {source}{ids}"
            self.changes[change].append(new.student)
            if files in older:
                self.undone.add(old.source)
            older.add(record.stamp.files)
        for work in others:
            if (left_out := files_of(work)) not in {files, *older}:
                change = f"Use the work in {source}, and not that in {shown(work.source)}"
                self.changes[change].append(work.student)
                older.add(left_out)
        stamp = record.stamp if files == record.stamp.files else Stamp(files)
        return replace(record, submission=new, stamp=stamp, older_work=sorted(older - {files}))

    def left_over(self, absent: Sequence[Record], given: Sequence[Submission]) -> list[str]:
        """Those who came only with work that is now undone, or whose files are now another's."""
        classes = {Path(work.source) for work in given}
        folders = {Path(work.source, work.student) for work in given}
        students = []
        for record in absent:
            source = record.submission.source
            is_misread = Path(source, record.student) in classes or Path(source) in folders
            if is_misread or (source in self.undone and record.older_work == [ADDED]):
                students.append(record.student)
        return students


def shown(source: str) -> str:
    """A source as the teacher can type it."""
    path, here = Path(source), Path.cwd()
    return str(path.relative_to(here) if here in path.parents else path)
