"""`memlearn assignment` and `memlearn grade`, as a teaching assistant uses them."""

import csv
import zipfile
from pathlib import Path

import pytest

from memlearn_ref.cli import main
from memlearn_ref.grading.finding.choosing import CallChooser
from memlearn_ref.grading.packing.handout import handout

from .helpers import assignment_of, write
from .samples import CALLS, PLAIN, edited, ini
from .samples.right import notebook

pytestmark = pytest.mark.slow
WRONG = edited("math.sqrt(squared(a, b))", "squared(a, b)")
NO_ROOT = "you leave out the square root"
NOTHING = "no function fits this task: the code defines no function or class"
CLASS = {
    "class/student_01.py": PLAIN,
    "class/student_02/report.ipynb": notebook(WRONG),
    "class/student_03.py": "x = 1",
}
GRADE = ["grade", "a.ini", "class", "--out", "out"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.ini": ini("euclidean", "manhattan"), **CLASS}))
    return tmp_path


def rows(name="out/grades.csv"):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def text(name):
    return Path(name).read_text(encoding="utf-8")


def test_new_assignment_works_and_its_starter_earns_nothing(capsys):
    assert main(["assignment", "new", "hw"]) == 0
    assert main(["grade", "hw/assignment.ini", "class/student_01.py", "hw/starter.py"]) == 0
    printed = capsys.readouterr().out
    assert "student_01: 40 of 40" in printed
    assert "starter: 0 of 40" in printed
    for convention in ("exp(−d²/σ²)", "1/d", "any rule", "any order", "`sklearn`", "10 s"):
        assert convention in text("hw/handout.md")
    assert main(["assignment", "new", "hw"]) == 2


def test_printed_feedback_tells_namesakes_apart(here, capsys):
    write(here, {"late/student_01.py": WRONG})
    assert main(["grade", "a.ini", "class/student_01.py", "late"]) == 0
    printed = capsys.readouterr().out
    assert "a (class)\nstudent_01: 20 of" in printed and "a (late)\nstudent_01: 17.5 of" in printed


def test_handout_describes_every_task():
    assert handout(assignment_of(ini(*CALLS))).count("# A right answer: ") == len(CALLS)


def test_class_gets_a_table_feedback_and_a_page():
    assert main(GRADE) == 0
    assert rows() == [
        ["student", "score", "max_score", "status", "diagnosis", "euclidean", "manhattan"],
        ["student_01", "20", "20", "graded", "", "10", "10"],
        ["student_02", "17.5", "20", "graded", f"euclidean: {NO_ROOT}", "7.5", "10"],
        ["student_03", "", "20", "review", NOTHING, "", ""],
    ]
    assert "Expected:" in text("out/feedback/student_02.txt")
    look, rest = text("out/class.html").split("The spread of marks</h2>")
    assert "student_03" in look
    assert "student_01" not in look
    assert "square root" in rest
    assert not any(word in look + rest for word in ("<script", "http://", "https://", "src="))


@pytest.mark.parametrize("name", ["grades.csv", "class.html", "feedback/student_01.txt"])
def test_edited_results_are_never_overwritten(name, capsys):
    assert main(GRADE) == main(GRADE) == 0
    Path("out", name).write_bytes(b"edited")
    Path("class/student_01.py").unlink()
    before = {path: path.read_bytes() for path in Path("out").rglob("*.*")}
    assert main(GRADE) == 2
    assert "has been edited" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path("out").rglob("*.*")} == before


def test_someone_elses_files_are_left_alone(here):
    write(here, {"out/notes.txt": "mine", "other/grades.csv": "mine"})
    assert (main(GRADE), main([*GRADE[:-1], "other"])) == (0, 2)
    assert text("out/notes.txt") == text("other/grades.csv") == "mine"


def test_a_crash_in_the_grader_is_recorded_as_one(monkeypatch, internal_errors):
    by_names = CallChooser.by_names
    monkeypatch.setattr(CallChooser, "by_names", lambda chooser, section: 1 / 0)
    assert main(GRADE) == 0
    assert [row[3] for row in rows()[1:]] == ["graded", "graded", "review"]
    assert "the grader had an internal error: ZeroDivisionError" in rows()[3][4]
    assert "Traceback" in internal_errors.pop() and "Traceback" in text("out/class.html")
    assert "Traceback" not in text("out/feedback/student_03.txt")
    monkeypatch.setattr(CallChooser, "by_names", by_names)
    assert main(GRADE) == 0
    assert rows()[3][4] == NOTHING


def test_feedback_opens_with_the_mark_and_what_to_fix(here):
    noise = "".join(f"open('missing_{n}.csv')\n" for n in range(50))
    write(here, {"class/student_04.py": noise + WRONG})
    main(GRADE)
    lines = text("out/feedback/student_04.txt").splitlines()
    assert lines[1:5] == [
        "student_04: 17.5 of 20",
        "",
        "What to fix:",
        "    euclidean: You leave out the square root.",
    ]
    assert len(lines) < 50 and lines[-1] == "    and 45 more"
    assert "call for" not in text("out/feedback/student_03.txt")
    assert "call for student_03 = none" in text("out/class.html")


def test_students_text_stays_text(here, capsys):
    nasty = "<script>alert(1)</script>\x1b[2J\u202e\ud800"
    source = (
        f"def distance(a, b):\n    a = b\n    raise type('=cmd', (Exception,), {{}})({nasty!r})"
    )
    write(
        here, {"a.ini": ini("euclidean"), "class/=1+1&.py": f"{source}\nraise Exception({nasty!r})"}
    )
    assert main(GRADE) == main(GRADE[:3]) == 0
    assert rows()[1][0] == "'=1+1&"
    assert "=cmd" in rows()[1][4] and not rows()[1][4].startswith("=")
    assert "<script" not in text("out/class.html")
    for output in (capsys.readouterr().out, *map(text, Path("out").rglob("*.*"))):
        assert not {"\x1b", "\u202e"} & set(output)


def test_canvas_download_fills_in_the_gradebook(here, capsys):
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.writestr("öğrenci01_11_901_code.py", PLAIN.replace("def distance", "def uzaklık"))
        archive.writestr("öğrenci01_11_902_main.py", "from code import uzaklık")
        archive.writestr("student02_LATE_12_903_knn.py", WRONG)
        archive.writestr("student03_13_904_work.zip", "not a zip")
    sheet = "Student,ID,Section,a (7)\nPoints Possible,,,20\nA,11,S,\nB,12,S,\nC,13,S,\n"
    assignment = ini("euclidean\ncall for 11 = uzaklık(a, b)", "manhattan")
    write(here, {"export.csv": sheet, "a.ini": assignment})
    assert main(["grade", "a.ini", "submissions.zip", *GRADE[3:], "--gradebook", "export.csv"]) == 0
    assert [row[3] for row in rows("out/gradebook.csv")[2:]] == ["20", "17.5", ""]
    assert str(Path("out", "gradebook.csv")) in capsys.readouterr().out
    assert "<code>uzaklık(a, b)</code>" in text("out/class.html")


@pytest.mark.parametrize(
    "extra", [["--python", "absent"], ["--gradebook", "absent.csv"], ["--column", "x"]]
)
def test_bad_option_is_one_line_before_any_grading(extra, capsys):
    assert main(GRADE + extra) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not Path("out").exists()
