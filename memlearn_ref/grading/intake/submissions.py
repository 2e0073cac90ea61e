"""Sort files, folders and course sites' downloads into a clean folder for each piece of work."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp

from ..._support.text import printable, some
from . import archives
from .archives import CODE, Copy, Entry, Refused

# Limits for a whole class. Those for one student are in `archives`.
MAX_STUDENTS = 10_000
MAX_GIGABYTES = 20

TEACHERS_FILE = re.compile(r"(?i)readme.*|handout\.md|.*\.(ini|csv|tsv|xlsx|npy|npz|log)")
GRADESCOPE_LIST = "submission_metadata.yml"  # it lies beside the students in an export
EXTENSIONS = re.compile(r"(?i)(\.(tar|py|ipynb))?\.[^.]*$")


@dataclass(frozen=True)
class Submission:
    """One student's work. With a `problem`, it goes to a person instead of being graded."""

    student: str
    folder: Path
    site_id: str = ""
    late: bool = False
    problem: str = ""
    notes: Sequence[str] = ()
    download_name: str = ""  # what the site called their latest file or folder
    upload: int = 0  # the site's number for that file, if it gives one: greater is later
    source: str = ""  # the folder or download that held the work


@dataclass(frozen=True)
class Label:
    """Whose a file or folder is, and what the student called it."""

    student: str
    file: str  # empty for the folder that holds their files
    site_id: str = ""
    late: bool = False
    upload: int = 0
    is_certain: bool = False  # no file gets such a name by chance
    note: str = ""  # for the student


Labeller = Callable[[Collection[str]], Mapping[str, Label]]


@dataclass
class _Pile:
    """One student's files in one folder or download, before they are copied."""

    label: Label  # of the latest upload
    source: Path
    download_name: str = ""
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Intake:
    """`labeller` reads the names that course sites give. `own` are known to be the teacher's."""

    def __init__(self, labeller: Labeller = lambda _: {}, own: Collection[Path] = ()) -> None:
        self.labeller, self.own = labeller, set(map(source_of, own))
        self.left_out: list[str] = []  # all that was taken for the teacher's
        self.open_zips = ExitStack()

    def collect(self, paths: Sequence[Path], workspace: Path) -> list[Submission]:
        """All the work in the paths, by student, each copied under the workspace.

        A folder is a class. A zip is a class if it is a site's download, and otherwise one student.
        """
        paths = [Path(os.path.abspath(match)) for path in paths for match in _expanded(path)]
        if len(paths) == 1:  # a teacher may grade the solution by itself
            self.own.discard(source_of(paths[0]))
        with self.open_zips:
            piles = sorted(self._find(paths), key=lambda pile: pile.label.student.casefold())
            _check_class(piles)
            workspace.mkdir(parents=True, exist_ok=True)
            root = Path(mkdtemp(dir=workspace))
            return [_copy(pile, root / str(n)) for n, pile in enumerate(piles, start=1)]

    def _find(self, paths: Sequence[Path]) -> Iterator[_Pile]:
        """The piles in the order of the paths, which decides between two works of one student."""
        # A whole folder, or some of what is in one, as `class/*` gives it.
        sources: dict[tuple[Path, bool], list[Entry]] = defaultdict(list)
        for path in dict.fromkeys(paths):
            if not (path.is_file() or path.is_dir()):
                raise ValueError(f"there is no file or folder {path}")
            if path.is_file() and len(paths) == 1:
                _check_lone_file(archives.file_entry(path))
            name = archives.from_disk(path.name)
            if source_of(path) in self.own:
                self.left_out.append(name)
            elif path.is_file():
                sources[path.parent, False].append(archives.file_entry(path))
            elif any(not label.file for label in self.labeller([name]).values()):  # one student's
                inside = [entry.at(name, *entry.parts) for entry in archives.folder_entries(path)]
                sources[path.parent, False] += [Entry((name,), is_folder=True), *inside]
            else:
                sources[path, True] = archives.folder_entries(path)
        for (folder, is_whole), entries in sources.items():
            piles = list(self._split(entries, folder, alone=len(paths) == 1 and not is_whole))
            if is_whole and not piles:
                raise ValueError(f"there are no submissions in {folder}")
            yield from piles

    def _split(
        self, entries: Sequence[Entry], source: Path, alone: bool = False
    ) -> Iterator[_Pile]:
        """Share out a class's entries among its students, by the first part of each path."""
        items: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            items[entry.parts[0]].append(entry)
        if GRADESCOPE_LIST in items:
            raise ValueError(
                f"{source.name} is an export from Gradescope, which does not name its folders "
                f"after the students. Unpack it, rename the folders, and delete {GRADESCOPE_LIST}"
            )
        labels = self._trusted_labels(entries)
        piles: dict[tuple[str, str], _Pile] = {}
        for name in sorted(items, key=lambda name: labels[name].upload if name in labels else 0):
            item, label, path = items[name], labels.get(name), source / archives.on_disk(name)
            if archives.points_outside(item[0].at(name)):
                raise ValueError(f"the entry {item[0].name} points outside {source.name}")
            may_be_class = not label or len(items) == 1  # cs_409_2026_hw.zip only looks labeled
            expected = not label and (alone or "submissions" in name)  # Canvas's name for its zip
            holds_own = any(Path(own).is_relative_to(source_of(path)) for own in self.own)
            if holds_own or (not label and _is_teachers(item)):
                self.left_out.append(name)
            elif may_be_class and (download := self._download_in(item, expected)):
                yield from self._split(download, path)
            else:
                label = label or _own_label(item)
                pile = piles.setdefault((label.student, label.site_id), _Pile(label, source))
                pile.label, pile.download_name = label, name if name in labels else ""
                pile.notes += [label.note] if label.note else []
                if not label.file:
                    pile.entries += _inside(item)
                elif not archives.is_litter(label.file):  # the site's prefix hid it until now
                    pile.entries += [entry.at(label.file, *entry.parts[1:]) for entry in item]
        yield from piles.values()

    def _trusted_labels(self, entries: Sequence[Entry]) -> Mapping[str, Label]:
        """The top-level names' labels. A form that can arise by chance counts if most have it."""
        names = {entry.parts[0] for entry in entries}
        labels = self.labeller(names)
        others = [name for name in names - set(labels) if not TEACHERS_FILE.fullmatch(name)]
        is_download = len(labels) >= len(others)
        return {name: label for name, label in labels.items() if is_download or label.is_certain}

    def _download_in(self, item: Sequence[Entry], expected: bool) -> list[Entry]:
        """The content of a zip or subfolder if it is a site's download, and otherwise nothing."""
        if len(item[0].parts) > 1 or item[0].suffix != ".zip":
            return self._as_download(_inside(item), expected)
        with suppress(Refused), ExitStack() as stack:  # a broken zip is reported when it is copied
            entries = stack.enter_context(archives.zip_entries(item[0]))
            if download := self._as_download(entries, expected):
                self.open_zips.push(stack.pop_all())
                return download
        return []

    def _as_download(self, entries: list[Entry], expected: bool) -> list[Entry]:
        """A download's entries, out of any folders that wrap it."""
        for _ in range(archives.MAX_FOLDER_DEPTH):
            labels = self._trusted_labels(entries).values()
            # Where no download is expected, one id is more likely a student's `hw_1_2_knn.py`.
            students = min(len({x.site_id for x in labels}), len({x.upload for x in labels}))
            if students >= (1 if expected else 2) or any(x.is_certain for x in labels):
                return entries
            if GRADESCOPE_LIST in (names := {entry.parts[0] for entry in entries}):
                return entries
            if len(names) != 1:
                break
            entries = _inside(entries)
        return []


def source_of(path: Path) -> str:
    """A path as text that stays the same from one command to the next."""
    return archives.from_disk(os.path.abspath(path))


def _expanded(path: Path) -> list[Path]:
    """Windows shells leave * and ? to the program. A bracket is only part of a name."""
    matches = [] if os.path.exists(path) else glob.glob(str(path).replace("[", "[[]"))
    return [Path(match) for match in sorted(matches)] or [path]


def _check_lone_file(entry: Entry) -> None:
    """A file that would be one `review` in a class is a mistake in the command when it is alone."""
    if entry.suffix == ".zip":
        with archives.zip_entries(entry) as entries:
            if not entries:
                raise ValueError(f"there are no submissions in {entry.name}")
    elif entry.suffix not in CODE:
        raise ValueError(f"{entry.name} is not a .py file, a notebook, a zip or a folder")


def _own_label(item: Sequence[Entry]) -> Label:
    """A file or folder that no site has named is named after its student."""
    name = item[0].parts[0]
    is_folder = item[0].is_folder or len(item[-1].parts) > 1
    return Label(name, "") if is_folder else Label(EXTENSIONS.sub("", name) or name, name)


def _inside(folder: Sequence[Entry]) -> list[Entry]:
    """The entries of one folder, with the folder's name taken off their paths."""
    return [entry.at(*entry.parts[1:]) for entry in folder if entry.parts[1:]]


def _is_teachers(item: Sequence[Entry]) -> bool:
    """Whether a file or subfolder in a class is data, instructions or earlier results."""
    if any(entry.suffix in (*CODE, ".zip") for entry in item):
        return False
    if len(item) == 1 and len(item[0].parts) == 1 and item[0].open:
        return bool(TEACHERS_FILE.fullmatch(item[0].name))
    return any(entry.parts[1:2] in [("grades.csv",), ("records",)] for entry in item)


def _check_class(piles: Sequence[_Pile]) -> None:
    if not piles:
        raise ValueError("there are no submissions among the given files")
    if len(piles) > MAX_STUDENTS:
        raise ValueError(f"there are {len(piles):,} students, and the limit is {MAX_STUDENTS:,}")
    sizes = [sum(entry.size for entry in pile.entries) for pile in piles]
    # A student who is past their own limit is never copied, and must not stop the class.
    if sum(size for size in sizes if size <= archives.MAX_BYTES) > MAX_GIGABYTES * 10**9:
        raise ValueError(f"the class's files are over {MAX_GIGABYTES} GB; grade them in parts")


def _copy(pile: _Pile, folder: Path) -> Submission:
    copy, label, problem = Copy(folder), pile.label, ""
    try:
        copy.add(pile.entries)
        if not copy.files:
            raise Refused("the submission has no files")
        if not any(name.endswith(CODE) for name in copy.files):
            raise Refused(f"there is no .py file or notebook, only {some(copy.files)}")
    except Refused as error:
        problem = printable(error)
    return Submission(
        printable(label.student),
        folder,
        label.site_id,
        label.late,
        problem,
        tuple(map(printable, pile.notes + copy.notes)),
        printable(pile.download_name),
        label.upload,
        source_of(pile.source),
    )
