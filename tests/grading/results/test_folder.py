"""A results folder loses nothing, and runs nobody twice without a reason."""

import errno
import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

import memlearn_ref
from memlearn_ref.grading.results import stamps
from memlearn_ref.grading.results.files import locked
from memlearn_ref.grading.results.folder import Folder

from ..helpers import bare_python
from ..samples import PLAIN
from .conftest import NO_ROOT, TASKS

pytestmark = pytest.mark.slow
EVERYONE = ["s01", "s02", "s03"]
SCORES = {"s01": "20", "s02": "17.5", "s03": ""}
SHEET = "Student,ID,Section,a (7)\nPoints Possible,,,20\ns01,1,A,\ns02,2,A,\n"


def test_a_late_student_joins_the_others(term):
    term.grade()
    before = term.files("feedback/*")
    term.write({"late/Çağrı.py": PLAIN})
    assert term.confirm("late") == ["Çağrı"]
    assert term.column("score") == {**SCORES, "Çağrı": "20"}
    assert before.items() < term.files("feedback/*").items()
    assert all(name in term.text("class.html") for name in [*SCORES, "Çağrı"])
    assert term.files()["grades.csv"].startswith(b"\xef\xbb\xbfstudent,")  # for Excel


def test_a_repeat_runs_nobody_and_changes_nothing(term):
    assert term.grade() == EVERYONE
    before = term.files()
    assert term.grade() == []
    assert term.files() == before


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"class/s02.py": PLAIN}, ["s02"]),
        ({"a.ini": TASKS + "call for S03 = none"}, ["s03"]),
        ({"a.ini": TASKS.replace("points = 10", "points = 5")}, EVERYONE),
        ({"a.ini": TASKS.replace("]", "]\nslip = 5%", 1)}, EVERYONE),
        ({"a.ini": TASKS.replace("]", "]\nseed = 1", 1)}, EVERYONE),
        ({"a.ini": TASKS.replace("]", "]\n# a remark", 1)}, []),
        ({"a.ini": TASKS + "[by_hand report]\npoints = 5"}, []),
    ],
    ids=["files", "call for", "points", "cost", "seed", "remark", "part by hand"],
)
def test_only_those_whom_a_change_concerns_are_run_again(change, expected, term):
    term.grade()
    term.write(change)
    assert term.grade("class", "--yes") == expected
    assert "Out of date" not in term.said


def test_the_courses_files_the_python_and_the_grader_decide_marks_too(term, monkeypatch):
    term.write({"a.ini": TASKS.replace("]", "]\nfiles = data", 1), "data/a.txt": "1"})
    term.grade()
    term.write({"data/a.txt": "2", "newer/grader.py": ""})
    assert term.grade() == EVERYONE
    monkeypatch.setattr(stamps, "PACKAGE", term.folder / "newer")
    assert term.grade() == EVERYONE
    assert term.grade("class", "--python", bare_python(term.folder / "venv")) == EVERYONE


def test_the_solution_is_no_student_and_decides_marks(term):
    text = TASKS.replace("]", "]\nsolution = class/key.py", 1)
    term.write({"a.ini": text, "class/key.py": PLAIN})
    assert set(term.grade()) >= set(EVERYONE) and "not graded: key.py" in term.said
    assert term.column("score") == SCORES
    term.write({"class/key.py": PLAIN + "# changed"})
    assert set(term.grade()) >= set(EVERYONE)


def test_a_new_package_settles_a_review(term):
    python = ["class", "--python", bare_python(term.folder / "venv")]
    term.write({"class/s03.py": PLAIN.replace("import math", "import course_math as math")})
    term.grade(*python)
    assert term.grade(*python) == [] and term.column("status")["s03"] == "review"
    next(term.folder.rglob("site-packages")).joinpath("course_math.py").write_text(
        "from math import *"
    )
    assert term.grade(*python) == ["s03"]
    assert term.column("score")["s03"] == "20"


def test_results_under_other_rules_are_kept_and_listed(term):
    term.grade()
    term.write({"a.ini": TASKS.partition("[manhattan]")[0], "export.csv": SHEET})
    term.confirm("class/s01.py", "--gradebook", "export.csv")
    assert term.column("score") == {**SCORES, "s01": "10"}
    assert term.column("manhattan") == {"s01": "", "s02": "10", "s03": ""}
    assert term.column("diagnosis")["s02"].startswith("out of date")
    assert "rules: s02, s03. Their work was in class." in term.said and "Out of date" in term.text(
        "class.html"
    )
    assert term.column("a (7)", "gradebook.csv", "ID") == {"": "20", "1": "20", "2": ""}


@pytest.mark.parametrize(
    ("ini", "text"), [("b.ini", TASKS), ("a.ini", TASKS.replace("]", "]\ntitle = Two", 1))]
)
def test_a_folder_belongs_to_one_assignment(ini, text, term):
    term.grade()
    before = term.files()
    term.write({ini: text})
    term.grade(ini=ini, status=2)
    assert 'results of "a"' in term.said and term.files() == before
    assert term.grade("class", "--same-assignment", ini=ini) == term.grade(ini=ini) == []


def test_the_course_can_be_moved_as_a_whole(term, tmp_path_factory, monkeypatch):
    term.grade()
    monkeypatch.chdir(shutil.copytree(term.folder, tmp_path_factory.mktemp("new") / "course"))
    assert term.grade() == []


def test_the_seed_is_remembered_and_never_falls_back_to_the_public_one(term):
    term.grade("class", "--seed", "2718")
    assert term.grade() == [] and "seed 2718" in term.said
    term.write({"a.ini": TASKS.replace("]", "]\nseed = 5", 1)})
    assert term.grade() == EVERYONE and "seed 5" in term.said
    term.write({"a.ini": TASKS})
    assert term.grade() == [] and "seed 5" in term.said


def test_a_gradebook_that_is_out_of_date_is_moved_away(term):
    term.write({"export.csv": SHEET})
    term.confirm("class", "--gradebook", "export.csv")
    term.grade("class", "--gradebook", "out/gradebook.csv", status=2)
    term.grade()
    book = term.files()["gradebook.csv"]
    term.write({"class/s02.py": PLAIN})
    term.confirm()
    assert "gradebook.csv" not in term.files() and term.files()["replaced/gradebook.1.csv"] == book


def command(*words, **environment):
    root = str(Path(memlearn_ref.__file__).parents[1])
    words = [sys.executable, "-m", "memlearn_ref", "grade", "a.ini", *words, "--out", "out"]
    environment = {**os.environ, "PYTHONPATH": root, **environment}
    return subprocess.run(words, env=environment, input="y", capture_output=True, text=True)


def test_there_is_one_run_at_a_time(term):
    with locked(term.out):
        second = command("class")
    assert second.returncode == 2 and "another run is using out" in second.stderr
    assert not term.files()
    assert command("class").returncode == 0


def test_an_answer_from_a_pipe_confirms_nothing(term):
    term.grade()
    term.write({"class/s02.py": PLAIN})
    assert "add --yes" in command("class").stderr and term.column("score") == SCORES


def test_names_outside_ascii_are_graded_alike_under_an_ascii_locale(term):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for source in (NO_ROOT, PLAIN):
        term.write({"sınıf/Çağrı/ödev.py": source})
        done = command("sınıf", "--yes", **ascii_only)
        assert done.returncode == 0, done.stderr
    assert "Çağrı: 20 of 20" in term.text("feedback/Çağrı.txt")
    assert term.grade("sınıf") == []


def test_deleting_a_record_removes_a_student(term):
    term.grade()
    (term.out / "records/s02.json").unlink()
    term.grade("class/s01.py")
    assert list(term.column("score")) == ["s01", "s03"]


def test_a_damaged_record_is_named(term):
    term.grade()
    term.write({"out/records/s02.json": "{"})
    term.grade(status=2)
    assert "s02.json cannot be read" in term.said


def test_an_interrupted_run_resumes(term, monkeypatch):
    def save_one(folder, *records, save=Folder.save):
        save(folder, *records)
        if records:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Folder, "save", save_one)
        term.grade(status=130)
    assert len(term.confirm()) == 2
    assert term.column("score") == SCORES


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace")], ids=["full", "cut"])
def test_a_failure_at_any_write_leaves_whole_files_and_the_retry_works(
    owner, step, term, monkeypatch
):
    term.grade()
    old = term.files()
    shutil.copytree(term.out, term.folder / "saved")
    term.write({"class/s02.py": PLAIN})
    calls, real = count(), getattr(owner, step)

    def failing(*arguments):
        if next(calls) == fatal:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, step, failing)
    fatal = None
    term.grade("class", "--yes")
    new, writes = term.files(), next(calls)
    assert writes >= 5
    for fatal in range(writes):  # noqa: B007
        shutil.rmtree(term.out)
        shutil.copytree(term.folder / "saved", term.out)
        calls = count()
        term.grade("class", "--yes", status=2)
        assert "No space left" in term.said
        reports = {n: content for n, content in term.files().items() if "s02.json" not in n}
        assert all(content in (old.get(name), new[name]) for name, content in reports.items())
        term.grade("class", "--yes")
        assert term.column("score") == {**SCORES, "s02": "20"}


def test_a_full_scratch_disk_replaces_no_mark(term, monkeypatch):
    def full(source, target, **_):
        raise shutil.Error([(source, target, str(OSError(errno.ENOSPC, "No space left")))])

    term.grade()
    term.write({"class/s02.py": PLAIN})
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copytree", full)
        term.confirm(status=2)
    term.grade("class/s01.py")
    assert term.column("score") == SCORES and term.column("status")["s02"] == "out of date"


def test_an_unwritable_folder_is_refused_before_any_grading(term):
    term.write({"out/feedback": "a file, where a folder must go"})
    assert term.grade(status=2) == []
    assert "cannot be written to" in term.said
