"""A class of three, and a term's `grade` commands on it."""

import csv
import io
from contextlib import redirect_stderr, redirect_stdout

import pytest

from memlearn_ref.cli import main
from memlearn_ref.grading.grader import Grader

from ..helpers import write
from ..samples import PLAIN, edited, ini

TASKS = ini("euclidean", "manhattan")
NO_ROOT = edited("math.sqrt(squared(a, b))", "squared(a, b)")
UNFINISHED = "import math\ndef distance(a, b):\n    return math.dist(a, b)"
CLASS = {"class/s01.py": PLAIN, "class/s02.py": NO_ROOT, "class/s03.py": UNFINISHED}


class Term:
    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"
        self.ran, self.said = [], ""

    def write(self, files):
        write(self.folder, files)

    def confirm(self, *words, status=0):
        """Run a command that must first stop with nothing changed, and then with --yes."""
        words, before = words or ["class"], self.files()
        self.grade(*words, status=2)
        assert "add --yes" in self.said and self.files() == before and not self.ran, self.said
        return self.grade(*words, "--yes", status=status)

    def grade(self, *words, status=0, ini="a.ini"):
        """Run the command, and return the students whose code was run."""
        self.ran.clear()
        said = io.StringIO()
        with redirect_stdout(said), redirect_stderr(said):
            self.status = main(["grade", ini, *(words or ["class"]), "--out", "out"])
        self.said = said.getvalue()
        assert status in (None, self.status), self.said
        return sorted(self.ran)

    def text(self, name):
        return (self.out / name).read_bytes().decode("utf-8-sig")

    def column(self, name, file="grades.csv", key="student"):
        return {row[key]: row[name] for row in csv.DictReader(self.text(file).splitlines())}

    def files(self, pattern="**/*"):
        paths = [p for p in self.out.glob(pattern) if p.is_file() and p.name != ".lock"]
        return {path.relative_to(self.out).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.ini": TASKS, **CLASS}))
    term, grade = Term(tmp_path), Grader.grade

    def counted(grader, submission):
        term.ran.append(submission.student)
        return grade(grader, submission)

    monkeypatch.setattr(Grader, "grade", counted)
    return term
