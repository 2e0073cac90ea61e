"""Moodle: the names in its download, and its offline grading worksheet, which it translates."""

from __future__ import annotations

import re
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..intake.submissions import Label, Submission
from .gradebook import NAME_ONE, Gradebook, Student, Unmatched
from .sheet import NOT_UTF8, Sheet, quoted, read_number, words

UPLOAD = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
PARTICIPANT = re.compile(r"\D+([0-9]+)\s*")  # "Participant 17", in any language
DATE = re.compile(r"-|(?=.*\d{4}).{,60}\d[:.]\d\d.{,10}")  # a dash stands for none
DRAFT = re.compile(r"[^-]+[(（]")  # "Draft (not submitted)": no other status starts with a bracket
# What Moodle takes out of a folder's name. A group's "&" is "&amp;" by then, and leaves "amp;".
DROPPED = re.compile(r"""(?:amp|lt|gt);|[&<>"'`|:\\/]""")

# The only words that we must know, where the shape of a column does not tell what it means.
GROUP = re.compile("groupe?|groep|grup[aop]?|grupp[eo]|групп[аы]|グループ|小组")
STATUS = re.compile("status|statut|stato|estado|durum|статус|ステータス|状态")
NO = re.compile("no|non|não|nee|nein|nej|nie|hayır|нет|いいえ|否")


def labels(names: Iterable[str]) -> dict[str, Label]:
    found = {}
    for match in filter(None, map(UPLOAD.fullmatch, names)):
        name, site_id = match["name"], match["id"] or ""
        name += f" ({site_id})" if name == "Participant" else ""  # under anonymous grading
        found[match[0]] = Label(name, match["file"] or "", site_id, is_certain=True)
    return found


class MoodleWorksheet(Gradebook):
    def __init__(self, sheet: Sheet, column: int, maximum: str, students: list[Student]) -> None:
        super().__init__(sheet, column, maximum, students)
        self.by_group: dict[str, list[Student]] = defaultdict(list)
        for student in filter(lambda student: student.group, students):
            self.by_group[_as_folder(student.group)].append(student)
        self.header = header = list(map(words, sheet.rows[0]))
        self.statuses = [n for n in range(column) if STATUS.fullmatch(header[n])]
        self.comments = header.index("feedback comments") if "feedback comments" in header else None
        self.dates = [  # of the submission, and then of the grade
            n
            for n in range(column + 2, len(header))
            if all(DATE.fullmatch(sheet.rows[student.row][n].strip()) for student in students)
        ]

    @staticmethod
    def is_header(row: Sequence[str], below: Sequence[str]) -> bool:
        is_wide = sum(bool(cell.strip()) for cell in row) >= 5
        return (
            is_wide and not PARTICIPANT.fullmatch(row[0]) and bool(PARTICIPANT.fullmatch(below[0]))
        )

    @classmethod
    def read(cls, sheet: Sheet, title: str, column: str | None) -> Gradebook:
        header, rows = sheet.rows[0], sheet.rows
        ids = {n: m[1] for n, row in enumerate(rows) if (m := PARTICIPANT.fullmatch(row[0]))}
        at = _column(header, [rows[n] for n in ids], column)
        maximums = sorted({rows[n][at + 1].strip() for n in ids})
        if len(set(map(read_number, maximums))) > 1 or not read_number(maximums[0]):
            raise ValueError(
                f'the column after "{header[at]}" holds {quoted(maximums[:2])} instead of one '
                "maximum grade; export it again, from an assignment in points and not on a scale"
            )
        groups = [n for n in range(2, at) if GROUP.fullmatch(words(header[n]))]
        has_names = at > 2 and not STATUS.fullmatch(words(header[1]))  # or grading is anonymous
        students = []
        for n, site_id in ids.items():
            identifier, name = rows[n][0].strip(), rows[n][1].strip() if has_names else ""
            group = rows[n][groups[-1]].strip() if groups else ""
            # Logins come before the status. After it come dates, the group and markers' full names.
            logins = tuple(cell for cell in rows[n][2 : at - 1] if len(cell.split()) == 1)
            students.append(Student(n, site_id, name, logins, group, identifier))
        return cls(sheet, at, maximums[0], students)

    def owners(self, submission: Submission) -> list[Student]:
        """A group's members, or else the one row where the id and the name both agree."""
        upload = UPLOAD.fullmatch(submission.download_name)
        name = upload["name"] if upload else submission.student
        # A group's folder has the group's id, which may also be some participant's.
        if members := self.by_group.get(_as_folder(name)):
            if len({member.group for member in members}) > 1:
                raise Unmatched("several groups have that name in a download")
            return members
        if not upload:
            return [self.by_name_alone(submission)]
        if student := self.by_id.get(submission.site_id):
            own_names = student.name, student.identifier.removesuffix(student.site_id)
            if any(_ends_with(name, own) for own in own_names):
                return [student]
        raise Unmatched(
            f"no row has the id {submission.site_id} with that name, "
            'or that name under the heading "Group"'
        )

    def obstacle(self, row: Sequence[str]) -> str:
        # "Grade can be changed" follows the maximum, or the state of the marking workflow.
        if any(NO.fullmatch(words(cell)) for cell in row[self.column + 2 : self.column + 4]):
            return "Moodle does not let that grade be changed"
        if any(DRAFT.match(row[n]) for n in self.statuses):
            return "the work is a draft, and was not submitted"
        return ""

    def remarks(self, row: Sequence[str]) -> Iterator[str]:
        if read_number(row[self.column]) == 0:
            yield "earned 0, which recent versions of Moodle do not import: type it in there"
        for status in (row[n] for n in self.statuses):
            # As in "Submitted - 2 days late". Any other part with a number is a date, with a year.
            if any(re.search(r"\d", x) and not re.search(r"\d{4}", x) for x in status.split(" - ")):
                yield f'was late ("{status}"); nothing was taken off'

    def enter(self, row: list[str], grade: str) -> None:
        """Moodle skips a row whose date is before the grade's last change, or is unreadable.

        It reads only English dates, so we replace any other with the time when the sheet was saved.
        """
        super().enter(row, grade)
        is_english = "last modified grade" in self.header
        if self.dates and not is_english and row[self.dates[-1]].strip() != "-":
            saved = time.gmtime(self.sheet.path.stat().st_mtime)
            row[self.dates[-1]] = time.strftime("%Y-%m-%d %H:%M:%S UTC", saved)


def _column(header: Sequence[str], people: Sequence[list[str]], column: str | None) -> int:
    """In any language, the grade is followed by the maximum and by whether it can be changed."""
    found = [n for n, cell in enumerate(header[:-1]) if words(cell) == words(column or "Grade")]
    if not found and not column:
        found = [
            n
            for n in range(2, len(header) - 3)
            if all(not row[n].strip() or read_number(row[n]) is not None for row in people)
            and all(read_number(row[n + 1]) and row[n + 1] == people[0][n + 1] for row in people)
            and all(row[n + 2].strip() and read_number(row[n + 2]) is None for row in people)
        ]
    if len(found) != 1:
        raise ValueError(f"the grade column is not clear; {NAME_ONE}: {quoted(header)}")
    return found[0]


def _as_folder(name: str) -> str:
    """A name as it can be compared with that of a folder from Moodle.

    >>> _as_folder("Mon/Wed R&D_1"), _as_folder("MonWed Ramp;D 1")
    ('monwed rd 1', 'monwed rd 1')
    """
    name = DROPPED.sub("", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(re.sub(r"[_*?]", " ", name).split())


def _ends_with(folder: str, name: str) -> bool:
    """Whether a folder's name ends with a student's, in any order. A login may come before it."""
    if NOT_UTF8.search(name):  # only its ASCII letters are known
        folder, name = (text.encode("ascii", "ignore").decode() for text in (folder, name))
    given, own = (words(_as_folder(text)).split() for text in (folder, name))
    return any(map(str.isalpha, "".join(own))) and sorted(own) == sorted(given[-len(own) :])
