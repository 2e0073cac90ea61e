"""What Canvas and Moodle say in the names of downloaded files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from .archives import CODE, Entry, Refused, read, zip_entries

CANVAS = re.compile(
    r"(?:(?P<name>[^\s.]+?)_)??(?P<late>(?:LATE|late)_)?(?P<id>[0-9]+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<upload>[0-9]+)_(?P<file>.+)|(?P<page>text\.html|link\.html))"
)
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")

# Canvas numbers a name that the student has used before, and in the end adds a UUID instead.
REPEAT = re.compile(r"(?: ?\([0-9]+\))?(?:-[0-9]{1,2}|-[0-9a-f]{8}-[0-9a-f-]{27})?(?=\.\w+$)")


class Site(Enum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"


@dataclass(frozen=True)
class Label:
    """Whose a file or folder is, and what the student called it."""

    student: str
    file: str  # empty for a folder that the site made
    site: Site | None = None
    site_id: str = ""
    late: bool = False
    upload: int = 0  # Canvas counts uploads, so the greater number is the later file


def site_label(name: str) -> Label | None:
    """Read a name from a download, if it has the form of one.

    >>> label = site_label("student01_LATE_101_9001_knn.py")
    >>> label.student, label.site_id, label.late, label.file
    ('student01', '101', True, 'knn.py')
    """
    if match := MOODLE.fullmatch(name):
        return Label(match["name"], match["file"] or "", Site.MOODLE, match["id"] or "")
    match = CANVAS.fullmatch(name)
    if not match or not (match["name"] or match["id"].startswith("anon")):
        return None
    student, file = match["name"] or match["id"], match["file"] or match["page"]
    late, upload = bool(match["late"]), int(match["upload"] or 0)
    return Label(student, file, Site.CANVAS, match["id"], late, upload)


def latest_versions(uploads: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """The last version of each Canvas upload under its first name, and notes on what changed.

    The uploads come oldest first. `knn-1.py` replaces `knn.py`, but `part-1.py` and `part-2.py`
    may be two pieces of work: both stay, unless the later has all that the earlier has.
    """
    versions: dict[str, list[Entry]] = defaultdict(list)
    for upload in uploads:
        is_file = len(upload.parts) == 1 and upload.open
        versions[REPEAT.sub("", upload.name) if is_file else upload.name].append(upload)
    kept, notes = [], []
    for name, (*earlier, last) in versions.items():
        has_original = any(version.name == name for version in (*earlier, last))
        if not has_original and not all(_contents(old) <= _contents(last) for old in earlier):
            kept += [*earlier, last]
            notes += [f"{old.name} was kept beside the later {last.name}." for old in earlier]
            continue
        kept.append(last.at(*name.split("/")))
        notes += [f"{old.name} was replaced by the later upload {last.name}." for old in earlier]
        if last.name != name:
            notes.append(f"{last.name} was taken as {name}.")
    return kept, notes


def _contents(upload: Entry) -> set[str]:
    """The names that a program defines or a zip holds. Any other file is one of a kind."""
    try:
        if upload.suffix in CODE:
            return set(re.findall(r"\b(?:def|class) +(\w+) *[(:]", read(upload).decode("latin-1")))
        if upload.suffix == ".zip":
            with zip_entries(upload) as entries:
                return {entry.parts[-1] for entry in entries if entry.suffix in CODE}
    except Refused:
        return set()
    return {upload.name}
