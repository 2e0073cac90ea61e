"""A person's marks reach every report, and nothing that they typed is ever changed."""

import re
import shutil
import subprocess

import pytest

from ..samples import PLAIN
from .conftest import TASKS, UNFINISHED

HEADER = "student,task,score,comment\n"
REPORT = TASKS + "[by_hand report]\npoints = 5"
MOODLE = """\
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 1,s01,,,100.00,Yes,
Participant 3,s03,,,100.00,Yes,
"""


def typed(term, text):
    term.write({"out/by-hand.csv": text})


def test_a_mark_and_its_comment_reach_every_report(term):
    term.write({"export.csv": MOODLE})
    term.grade()
    assert term.text("by-hand.csv").splitlines() == [HEADER.strip(), "s03,manhattan,,"]
    typed(term, term.text("by-hand.csv").replace(",,", ",6,Güzel <b>"))
    assert term.confirm("class", "--gradebook", "export.csv") == []
    assert (term.column("score")["s03"], term.column("status")["s03"]) == ("16", "graded")
    assert "Güzel <b>" in term.column("diagnosis")["s03"]
    assert "s03: 16 of 20" in term.text("feedback/s03.txt")
    assert "Güzel <b>" in term.text("feedback/s03.txt")
    assert "Güzel &lt;b&gt;" in term.text("class.html") and "Nobody." in term.text("class.html")
    assert ",80,100.00,Yes,manhattan: Güzel &lt;b&gt;" in term.text("gradebook.csv")


def test_any_mark_can_be_overridden_and_the_override_withdrawn(term):
    typed(term, HEADER + "s02,euclidean,9,On appeal\ns01,euclidean,,Neat")
    term.grade()
    assert term.column("score") == {"s01": "20", "s02": "19", "s03": ""}
    assert "Neat" in term.text("feedback/s01.txt")
    assert "The grader gives this work 7.5" in term.text("feedback/s02.txt")
    typed(term, HEADER + "s02,euclidean,Grader,")
    term.grade()
    assert term.column("score")["s02"] == "17.5"
    assert "s02, euclidean was 9" in term.said and "s01, euclidean was" in term.said


def test_a_mark_by_hand_hides_no_error_and_lowers_no_count(term):
    def counts():
        page = term.text("class.html")
        return re.findall(r'<td data-heading="(?:Mistake|Error|Students|Hardest skill)">.*?<', page)

    term.write({"class/s04.py": PLAIN.replace("math.sqrt(squared", "maths.sqrt(squared")})
    term.grade()
    before = counts()
    assert all(words in "".join(before) for words in ("square root", "maths", "1 failed"))
    typed(term, HEADER + "s02,euclidean,9,\ns04,euclidean,8,")
    term.grade()
    said = term.text("feedback/s04.txt")
    assert "euclidean: 8 of 10" in said and "NameError" in said and "Expected:" in said
    assert counts() == before


@pytest.mark.parametrize("older", [HEADER, HEADER + "s02,euclidean,,", ""])
def test_a_mark_that_the_file_has_lost_is_put_back(older, term):
    typed(term, HEADER + 's02,euclidean,9,"On appeal,\nwith thanks"')
    term.grade()
    before = term.files("feedback/*")
    typed(term, older)
    term.grade(status=2)
    assert "9 for s02 in euclidean" in term.said
    term.grade()
    assert term.files("feedback/*") == before and "Changed" not in term.said
    assert term.column("diagnosis")["s02"].endswith("On appeal, with thanks")


def test_an_earlier_mark_comes_back_only_when_it_is_confirmed(term):
    for score in (0, 9):
        typed(term, HEADER + f"s02,euclidean,{score},")
        term.grade()
    typed(term, HEADER + "s02,euclidean,0,")
    term.grade(status=2)
    assert "line 2" in term.said and "It was last 9" in term.said
    assert term.column("score")["s02"] == "19"
    typed(term, HEADER + "s02,euclidean,0,The appeal was withdrawn")
    term.grade()
    assert term.column("score")["s02"] == "10"


SAVED = {
    "semicolons": "student;task;score;comment\r\ns02;euclidean;8,5;Good, mostly\r\n",
    "quoted decimal comma": '\ufeffstudent,task,score,comment\ns02,euclidean,"8,5","Good,\nmostly"',
    "tabs": "student\ttask\tscore\tcomment\ns02\teuclidean\t8.50\tGood\n",
    "title and empty rows": "Week 3,,,\n,,,\n" + HEADER + ",,,\n\ns02,euclidean,8.5\n,,,\n",
    "other order and case": "Score, Marker, Comment, Task, Student\n8.5, me, , Euclidean , S02",
    "a row twice": HEADER + "s02,euclidean,,Good\ns02,euclidean,8.5,\nleft,gone,,\n",
}


@pytest.mark.parametrize("kind", SAVED)
def test_the_file_is_read_as_it_is_saved_and_is_only_added_to(kind, term):
    typed(term, SAVED[kind])
    term.grade()
    assert term.column("score")["s02"] == "18.5"
    after = term.files()["by-hand.csv"]
    assert after.startswith(SAVED[kind].encode()) and b"manhattan" in after
    term.grade()
    assert term.files()["by-hand.csv"] == after


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("s09,euclidean,1,", "no student 's09'"),
        ("2.01912E+11,euclidean,1,", "a spreadsheet has made"),
        ("s01,euclid,,Neat", "no task 'euclid'; choose from euclidean, manhattan"),
        ("s01,euclidean,10.5,", "not from 0 to 10"),
        ("s01,euclidean,-1,", "not from 0 to 10"),
        ("s01,euclidean,nan,", "not a number"),
        ("s01,euclidean,7,5", "if the score is 7.5"),
        ("s01,euclidean,7,5,Good", "more cells than headings"),
        ("s02,euclidean,2,", "line 2 gives another score"),
        ('s01,euclidean,1,"Good\ns03,manhattan,1,', "quotation mark"),
    ],
)
def test_a_bad_row_is_an_error_with_its_line_before_any_grading(row, words, term):
    typed(term, HEADER + "s02,euclidean,1,\n\n" + row)
    assert term.grade(status=2) == []
    assert "line 4" in term.said and words in term.said


def test_another_encoding_is_refused_and_left_alone(term):
    content = (HEADER + "s02,euclidean,1,Güzel").encode("cp1254")
    typed(term, content)
    term.grade(status=2)
    assert "CSV UTF-8" in term.said and term.files()["by-hand.csv"] == content


def test_a_name_that_a_spreadsheet_has_changed_is_still_found(term):
    term.write({"class/007.py": UNFINISHED, "class/=a.py": UNFINISHED})
    term.grade()
    typed(term, term.text("by-hand.csv").replace("'007", "7").replace(",,", ",1,"))
    term.grade()
    assert (term.column("score")["007"], term.column("score")["'=a"]) == ("11", "11")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_the_file_survives_libreoffice(term):
    names = ["201912345678", "201912345679", "12345678901234567890", "007", "7", "1e5", "Çağrı"]
    term.write({f"class/{name}.py": UNFINISHED for name in names})
    term.grade()
    typed(term, term.text("by-hand.csv").replace(",,", ',7.5,"Two,\nlines"'))
    office = ["soffice", f"-env:UserInstallation={(term.folder / 'office').as_uri()}", "--headless"]
    utf8 = "Text - txt - csv (StarCalc):44,34,76"
    subprocess.run([*office, f"--infilter={utf8}", "--convert-to", "ods", "out/by-hand.csv"])
    (term.out / "by-hand.csv").unlink()
    subprocess.run([*office, "--convert-to", f"csv:{utf8}", "--outdir", "out", "by-hand.ods"])
    term.grade()
    assert [term.column("score")[name] for name in names] == ["17.5"] * len(names)


def test_new_files_under_a_mark_by_hand_are_flagged_until_it_is_looked_at_again(term):
    term.grade()
    typed(term, HEADER + "s03,manhattan,2,")
    term.write({"class/s03.py": PLAIN, "export.csv": MOODLE})
    for _ in range(2):
        term.grade("class", "--gradebook", "export.csv", "--yes")
        assert (term.column("score")["s03"], term.column("status")["s03"]) == ("12", "flagged")
        assert term.column("Grade", "gradebook.csv", "Full name") == {"s01": "100", "s03": ""}
        card = term.text("class.html").partition("<article>")[2].partition("</article>")[0]
        assert "def manhattan(a, b):</mark>" in card and "the grader gives this work 10" in card
        for text in (term.said, term.text("grades.csv"), card):
            assert "files have changed since" in text
    typed(term, HEADER + "s03,manhattan,2,Checked")
    term.grade()
    assert "have changed" not in term.said + term.text("class.html")


def test_a_task_that_is_removed_takes_its_marks_by_hand_only_in_plain_sight(term):
    typed(term, HEADER + "s03,manhattan,2,")
    term.grade()
    term.write({"a.ini": TASKS.partition("[manhattan]")[0]})
    term.grade(status=2)
    assert "no task 'manhattan'" in term.said
    typed(term, HEADER)
    term.grade()
    assert term.column("score")["s03"] == "10"


def test_there_is_no_total_until_a_persons_part_is_marked(term):
    term.write({"a.ini": REPORT})
    term.grade()
    assert set(term.column("score").values()) == {""}
    assert "2 to mark by hand, 1 to review." in term.text("class.html")
    assert term.text("by-hand.csv").count("by_hand report") == 3
    typed(term, term.text("by-hand.csv") + "s01,Report,4.5,")
    term.grade()
    assert (term.column("score")["s01"], term.column("max_score")["s01"]) == ("24.5", "25")
    assert "by_hand report: 2 still to mark" in term.text("class.html")
    term.write({"a.ini": REPORT.replace("points = 5", "points = 50")})
    term.grade()
    assert "marked by hand out of 5, but is now out of 50" in term.said
