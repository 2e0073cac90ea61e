"""The folders that released versions wrote open whole. `recorded/` has one from each commit.

Each graded `class` with the seed 2718. The later two then got marks by hand, one of which was
withdrawn, and graded `late`.
"""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
RECORDED = Path(__file__).with_name("recorded")
BOOK = ["--gradebook", "export.csv"]
every_version = pytest.mark.parametrize("commit", ["5d94b13", "7d93d0f", "bdc23e2"])
with_records = pytest.mark.parametrize("commit", ["7d93d0f", "bdc23e2"])


@pytest.fixture
def old(term, commit):
    shutil.rmtree(term.folder / "class")
    shutil.copytree(RECORDED, term.folder, dirs_exist_ok=True)
    (term.folder / commit).rename(term.out)
    return term


def entered(term):
    return {k: v for k, v in term.column("Distances (7)", "gradebook.csv", "ID").items() if k and v}


@every_version
def test_it_opens_whole_and_survives_a_regrade_of_one(old):
    scores, feedback, book = old.column("score"), old.files("feedback/*"), old.files("grade*k.csv")
    assert old.grade("class/s07.py", "--yes") == ["s07"] and "seed 2718" in old.said
    assert old.column("score") == scores and old.column("status")["student01"] == "out of date"
    for name in ("student01", "teamblue"):
        assert old.files()[f"feedback/{name}.txt"] == feedback[f"feedback/{name}.txt"]
    assert old.files()["replaced/gradebook.1.csv"] == book["gradebook.csv"]
    assert "student04</a> (late)" in old.text("class.html")
    assert old.grade("class/s07.py", *BOOK, "--yes") == [] and entered(old) == {"17": "20"}


@every_version
def test_it_knows_its_assignment(old):
    before = old.files()
    old.write({"a.ini": (old.folder / "a.ini").read_text().replace("Distances", "Two")})
    old.grade(status=2)
    assert 'results of "Distances"' in old.said and old.files() == before


@pytest.mark.parametrize("commit", ["5d94b13", "7d93d0f"])
def test_without_its_page_and_grades_it_asks_and_still_opens(old):
    scores = old.column("score")
    for name in ("class.html", "grades.csv"):
        (old.out / name).unlink()
    old.grade("class/s07.py", "--same-assignment", status=2)
    old.grade("class/s07.py", "--same-assignment", "--seed", "2718", "--yes")
    assert old.column("score") == scores


@pytest.mark.parametrize("commit", ["5d94b13"])
def test_a_folder_with_no_records_takes_marks_by_hand_and_a_regrade(old):
    old.write({"out/by-hand.csv": "student,task,score,comment\nstudent03,manhattan,4,Half"})
    old.grade("class/s07.py", "--yes")
    said = old.text("feedback/student03.txt")
    assert "student03: 14 of 20" in said and "Half" in said and "pass  scales and signs" in said
    old.confirm("class", *BOOK)
    assert entered(old).items() >= {"11": "20", "12": "17.5", "16": "20", "17": "20"}.items()


@with_records
def test_marks_by_hand_keep_their_flags_and_late_work_stays(old):
    sheet = old.files()["by-hand.csv"]
    old.grade("class", status=2)
    assert " work from class: student04." in old.said
    old.grade("class", "late", *BOOK, "--yes")
    assert "Replace" not in old.said
    assert entered(old) == {"11": "20", "12": "19", "13": "14", "16": "20", "17": "20"}
    assert (old.column("score")["student04"], old.column("status")["student04"]) == (
        "15",
        "flagged",
    )
    assert old.files()["by-hand.csv"] == sheet


@with_records
def test_its_marks_by_hand_cannot_be_lost_in_the_upgrade(old):
    (old.out / "by-hand.csv").unlink()
    old.grade("late", status=2)
    assert "had lost marks" in old.said
    old.grade("late")
    assert [old.column("score")[f"student0{n}"] for n in range(1, 5)] == ["20", "19", "14", "15"]
