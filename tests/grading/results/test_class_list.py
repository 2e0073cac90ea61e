"""Nothing about who is in the class changes unseen, and the right work undoes a wrong yes."""

import os
import sys

import pytest

from ..intake.test_archives import zipped
from ..samples import PLAIN
from .conftest import NO_ROOT

pytestmark = pytest.mark.slow
FOLDER = "Student 01_11_assignsubmission_file/knn.py"
SHEET = "Student,ID,Section,a (7)\nPoints Possible,,,20\ns01,11,A,\ns02,12,A,\ns03,13,A,\n"
BOOK = ["--gradebook", "export.csv"]


def entered(term):
    return list(term.column("a (7)", "gradebook.csv", "ID").values())[1:]


@pytest.mark.parametrize(
    ("typed", "score"), [("y\n", "20"), (" YES\n", "20"), ("\n", "17.5"), ("\x04", "17.5")]
)
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_and_only_yes_changes_anything(typed, score, term, monkeypatch):
    term.grade()
    term.write({"class/s02.py": PLAIN})
    keyboard, terminal = os.openpty()
    with open(keyboard, "wb", buffering=0) as keys, open(terminal) as stdin:
        keys.write(typed.encode())
        monkeypatch.setattr(sys, "stdin", stdin)
        term.grade(status=0 if score == "20" else 2)
    assert "other work from class: s02.\nGo on? [y/N]" in term.said
    assert term.column("score")["s02"] == score


def test_the_next_homework_is_undone_by_the_right_download(term):
    term.write({"hw1/s01_11_901_a.py": PLAIN, "export.csv": SHEET})
    term.write({"hw2/s01_11_991_a.py": NO_ROOT, "hw2/s02_12_992_a.py": NO_ROOT})
    term.write({"out/by-hand.csv": "student,task,score,comment\ns01,manhattan,9,"})
    term.grade("hw1", *BOOK)
    before = term.files("*.*") | term.files("feedback/*")
    term.confirm("hw2")
    assert "from hw1 with other work from hw2: s01." in term.said
    assert "Add, from hw2: s02." in term.said
    term.confirm("hw1", *BOOK)
    assert "EARLIER work from hw1: s01." in term.said and "corrects: s02." in term.said
    after = term.files("*.*") | term.files("feedback/*")
    assert {**after, ".written.json": ""} == {**before, ".written.json": ""}
    assert "return squared(a, b)" in term.text("replaced/s02.1.json")


def test_going_back_for_one_student_takes_out_nobody_who_was_there_first_or_is_given(term):
    term.grade()
    term.write({"class/s02.py": PLAIN, "class/s04.py": PLAIN, "old/s02.py": NO_ROOT})
    term.confirm()
    term.confirm("class/s04.py", "old")
    assert term.column("score") == {"s01": "20", "s02": "17.5", "s03": "", "s04": "20"}


@pytest.mark.parametrize("path", ["late/s07", "late/s07/hw.py"])
def test_a_students_folder_that_was_taken_for_a_class_is_undone_by_its_class(path, term):
    term.write({"late/s07/hw.py": PLAIN})
    term.grade()
    term.confirm(path)
    assert ": hw." in term.said
    assert term.confirm("late") == ["s07"]
    assert list(term.column("score")) == ["s01", "s02", "s03", "s07"]


def test_a_folder_of_late_work_that_was_taken_for_a_student_stops_the_gradebook(term):
    term.write({"class/late/s02.py": PLAIN, "export.csv": SHEET})
    term.grade()
    term.grade("class", *BOOK, status=2)
    assert "Not matched: late" in term.said and "gradebook.csv" not in term.files()
    term.confirm("class/late", *BOOK)
    assert entered(term) == ["20", "20", ""] and "late" not in term.column("score")


def test_a_team_that_uploads_under_another_id_is_entered_once(term):
    term.write({"a/team_11_901_a.py": NO_ROOT, "b/team_12_950_a.py": PLAIN, "export.csv": SHEET})
    term.grade("a")
    term.confirm("b", *BOOK)
    assert "ANOTHER ID" in term.said and entered(term) == ["", "20", ""]


def test_namesakes_stay_apart_once_one_download_has_both(term):
    term.write({"a/student_11_901_a.py": PLAIN, "b/student_12_902_a.py": NO_ROOT})
    term.write({"both/student_11_901_a.py": PLAIN, "both/student_12_902_a.py": NO_ROOT})
    term.grade("a")
    assert term.confirm("both") == ["student (12)"]
    assert term.grade("a") == term.grade("b") == term.grade("b", "a") == []
    assert term.column("score") == {"student": "20", "student (12)": "17.5"}


def test_an_older_zip_under_the_same_name_replaces_nothing_unasked(term):
    term.write({"all.zip": zipped({FOLDER: NO_ROOT})})
    term.grade("all.zip")
    for code, age, score in (PLAIN, "other", "20"), (NO_ROOT, "EARLIER", "17.5"):
        term.write({"all.zip": zipped({FOLDER: code})})
        term.confirm("all.zip")
        assert f"with {age} work" in term.said and term.column("score") == {"Student 01": score}


@pytest.mark.parametrize("order", [["late", "first"], ["first", "late"]])
def test_of_two_canvas_uploads_in_one_command_the_later_counts(order, term):
    term.write({"first/s_11_901_a.py": NO_ROOT, "late/s_LATE_11_950_a-1.py": PLAIN})
    term.confirm(*order)
    assert term.column("score") == {"s": "20"} and "late" in term.text("feedback/s.txt")


@pytest.mark.parametrize(
    ("old", "new"),
    [("a/li.py", "b/Li.py"), (f"a/{FOLDER}", f"b/{FOLDER}"), ("a/li_11_901_x.py", "b/li.py")],
    ids=["by name", "Moodle", "by e-mail"],
)
def test_otherwise_the_last_path_counts_and_the_choice_is_confirmed_once(old, new, term):
    term.write({old: NO_ROOT, new: PLAIN})
    term.grade("a")
    for paths, score in ([new.removesuffix("/knn.py"), "a"], "17.5"), (["a", "b"], "20"):
        term.confirm(*paths)
        assert term.grade(*paths) == [] and list(term.column("score").values()) == [score]


def test_work_that_is_replaced_is_kept(term):
    term.grade()
    feedback = term.files()["feedback/s02.txt"]
    term.write({"class/s02.py": PLAIN})
    term.confirm()
    assert term.files()["replaced/s02.1.txt"] == feedback
    assert "return squared(a, b)" in term.text("replaced/s02.1.json")


def test_part_of_a_canvas_attempt_does_not_replace_the_whole_unasked(term):
    term.write({"all/s_11_901_a.py": PLAIN, "all/s_11_902_b.py": ""})
    term.grade("all")
    term.grade("all/s_11_902_b.py", status=2)
    assert "Replace" in term.said and term.column("score") == {"s": "20"}


def test_what_was_taken_for_the_teachers_is_listed(term):
    term.write({"class/s04.md": "my answer", "class/iris.csv": ""})
    term.grade()
    assert "not graded: iris.csv." in term.said and "Review s04" in term.said
    assert "my answer" in term.text("class.html")  # the reason names the file
    assert "call for s04" not in term.text("class.html")  # no call can settle it
