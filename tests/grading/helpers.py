"""Write an assignment and a submission to a folder, and grade it."""

import os
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from unittest import SkipTest

from memlearn_ref.grading.assignment import read_assignment
from memlearn_ref.grading.grader import Grader, Result
from memlearn_ref.grading.intake.submissions import Submission
from memlearn_ref.grading.results.record import Mark, Record, Stamp
from memlearn_ref.grading.results.recording import record_of


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def assignment_of(text):
    with TemporaryDirectory() as folder:
        return read_assignment(write(Path(folder), {"a.ini": text}) / "a.ini")


def submission_of(files, parent):
    """`files` is one script's text, or a dict of names and texts."""
    files = {"work.py": files} if isinstance(files, str) else files
    return Submission("student_01", write(Path(mkdtemp(dir=parent)), files))


@dataclass(frozen=True)
class Graded(Result):
    record: Record = None

    def __getattr__(self, name):
        """The score, the status and the diagnosis are the record's."""
        return getattr(self.record, name)


def records_of(scores, points=100):
    """Records of one task, from each submission's score."""
    return [Record(each, [Mark("task", points, scores[each])], Stamp("files")) for each in scores]


def grade(text, files, beside=None, **options):
    """One submission's result. `beside` are files in the assignment's folder."""
    with TemporaryDirectory() as folder:
        path = write(Path(folder), {"a.ini": text, **(beside or {})}) / "a.ini"
        result = Grader(read_assignment(path), **options).grade(submission_of(files, folder))
        assert not result.internal_error, result.internal_error
        return Graded(**vars(result), record=record_of(result, Stamp()))


def needs_packages(files):
    """Skip the test if the files import numpy or pandas, and that is not installed."""
    text = files if isinstance(files, str) else "".join(files.values())
    for package in ("numpy", "pandas"):
        if f"import {package}" in text and not find_spec(package):
            raise SkipTest(f"needs {package}")


def bare_python(folder, startup=""):
    """An interpreter with no packages, which runs one line of code whenever it starts."""
    import venv  # which Python in a browser lacks

    venv.create(folder, symlinks=os.name != "nt")
    [packages] = {path.resolve() for path in folder.rglob("site-packages")}
    (packages / "startup.pth").write_text(f"import os, sys; {startup}", encoding="utf-8")
    return str(folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
