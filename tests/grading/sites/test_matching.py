"""A grade reaches the rows of those whose work it is, and never a stranger's."""

import csv
import io
from pathlib import Path

import pytest

from memlearn_ref.grading import sites
from memlearn_ref.grading.intake.submissions import Intake, Submission
from memlearn_ref.grading.reports.gradebook import filled

from ..helpers import records_of
from ..intake.test_archives import zipped


def moodle(columns, *people):
    """A worksheet. Each person is an id, and then their cells under those columns."""
    header = f"Identifier,{columns},Grade,Maximum grade,Grade can be changed,Last modified (grade)"
    return "\n".join([header, *(f"Participant {person},,100.00,Yes,-" for person in people)])


def canvas(**names):
    rows = [f'"{name}",{key[1:]},S,' for key, name in names.items()]
    return "\n".join(["Student,ID,Section,Grade (7)", "Points Possible,,,100", *rows])


def folder(name):
    return f"{name}_assignsubmission_file/knn.py"


@pytest.fixture
def fill(tmp_path):
    """The ids of the rows that a download or a bare name fills, and the lines for the teacher."""

    def fill(sheet, *files, name=None, encoding="utf-8"):
        export, download = tmp_path / "export.csv", tmp_path / "submissions.zip"
        export.write_bytes(sheet.encode(encoding))
        download.write_bytes(zipped(dict.fromkeys(files, "")))
        found = [Submission(name, Path())]
        found = found if name else Intake(sites.labels).collect([download], tmp_path / "work")
        book = sites.read_gradebook(export, "Grade")
        content, lines = filled(book, records_of(dict.fromkeys(found, 87.5)), 100)
        rows = [row for row in csv.reader(io.StringIO(content.decode(encoding))) if "87.5" in row]
        ids = [row[1] if "Section" in sheet else row[0].split()[-1] for row in rows]
        return list(map(int, ids)), "\n".join(lines)

    return fill


@pytest.mark.parametrize(
    ("group", "in_download"),
    [
        ("Team A", "Team A_14"),
        ("Mon/Wed 1", "MonWed 1_14"),
        ("R&D", "Ramp;D_14"),
        ("R&D", "RD_14"),
        ("k_NN: it's `a|b\\c`", "k NN its abc_14"),
        ("Why?", "Why__14"),
        ("🙂", "🙂_14"),
        ("Student 14", "Student 14_14"),
        ("Default group", "Default group"),
    ],
)
def test_a_moodle_groups_grade_goes_to_its_members_whatever_its_id(fill, group, in_download):
    people = f"12,Student 12,-,{group}", f"13,Student 13,-,{group}", "14,Student 14,-,Team C"
    ids, lines = fill(moodle("Full name,Status,Group", *people), folder(in_download))
    assert ids == [12, 13]
    assert lines.endswith("left unchanged: Student 14 (Participant 14).")


@pytest.mark.parametrize("heading", ["GROUP", "Gruppe", "Grup", "Группы", "小组"])
def test_the_group_is_found_among_other_columns_that_hold_its_name(fill, heading):
    people = "13,Student 13,Art,-,Art,M", "14,Student 14,Art,-,Law,Art"
    sheet = moodle(f"Full name,Department,Status,{heading},Marker", *people)
    assert fill(sheet, folder("Art_14"))[0] == [13]


@pytest.mark.parametrize(("heading", "name"), [("Group", "Student Team 14"), ("Ryhmä", "Team A")])
def test_a_moodle_id_alone_matches_no_one(fill, heading, name):
    sheet = moodle(f"Full name,Status,{heading}", "13,Student 13,-,Team A", "14,Student 14,-,C")
    ids, lines = fill(sheet, folder(f"{name}_14"))
    assert ids == []
    assert 'under the heading "Group"' in lines


def test_groups_that_differ_only_in_signs_are_never_confused(fill):
    sheet = moodle("Full name,Status,Group", "1,S,-,A/B", "2,T,-,AB", "3,U,-,C++", "4,V,-,C#")
    ids, lines = fill(sheet, folder("AB_1"), folder("C#_3"))
    assert ids == [4]
    assert "several groups" in lines


@pytest.mark.parametrize("marker", ["Student 11", "学生"])
def test_a_marker_is_neither_a_group_nor_a_login(fill, marker):
    columns, other = "Full name,Status,Marker", f"13,Student 13,-,{marker}"
    for sheet, ids in (
        (moodle(columns, f"11,{marker},-,", other), [11]),
        (moodle(columns, other), []),
    ):
        assert fill(sheet, folder(f"{marker}_11"))[0] == fill(sheet, name=marker)[0] == ids


@pytest.mark.parametrize("name", ["Ö DOne", "DOne Ö", "s11 Ö DOne", "A-Ö DOne", "Participant"])
def test_a_moodle_name_agrees_in_each_form_that_a_download_gives_it(fill, name):
    sheet = moodle("Full name,Status", "11,Ö D'One,-", "12,Ö D'One,-")
    assert fill(sheet, folder(f"{name}_11"))[0] == [11]


def test_a_name_that_the_sheets_encoding_hides_agrees_with_nothing(fill):
    sheet = moodle("Full name,Status,Group", "13,Анна 1,-,Группа 1", "14,Иван 1,-,Группа 2")
    assert fill(sheet, folder("Группа 1_14"))[0] == [13]
    ids, lines = fill(sheet, folder("Группа 1_14"), encoding="cp1251")
    assert ids == []
    assert "CSV UTF-8" in lines


def test_anonymous_moodle_sheets_have_no_names(fill):
    assert fill(moodle("Status", "11,-", "12,-"), folder("Participant_12"))[0] == [12]
    ids, lines = fill(moodle("Status,Group", "11,-,A", "12,-,B"), folder("A_12"))
    assert ids == [11]
    assert lines.endswith("unchanged: Participant 12.")


CLASS = canvas(u1="One, S", u2="Two, S", u101="A, S", u102="B, S", u103="C, S")


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["team_1_101_9001_knn.py", "team_2_103_9002_knn.py"], [101, 103]),
        (["team1_101_9001_knn.py"], [101]),
        (["1_101_9001_knn.py"], [101]),
        (["2200356_101_9001_knn.py"], [101]),
        (["team_409_101_9001_knn.py"], [101]),
    ],
)
def test_a_canvas_groups_grade_goes_to_the_member_that_it_names(fill, files, ids):
    filled, lines = fill(CLASS, *files)
    assert filled == ids
    assert "B, S" in lines.partition("left unchanged")[2]


@pytest.mark.parametrize(
    ("file", "ids"),
    [
        ("ones_1_101_9001_knn.py", [1]),  # the name shows that 101 is the upload's number
        ("team_1_999_9001_knn.py", []),
        ("team_102_101_9001_knn.py", []),
        (folder("Team A_101"), []),
    ],
)
def test_a_number_that_may_be_no_canvas_id_never_finds_a_stranger(fill, file, ids):
    assert fill(CLASS, file)[0] == ids


def test_an_anonymous_download_fills_no_row(fill):
    ids, lines = fill(CLASS, "anon_a8Xk2_9001_knn.py", "anon_00101_9002_knn.py")
    assert ids == []
    assert "anonymous download" in lines


@pytest.mark.parametrize(
    "sheet",
    [
        canvas(u1="A, Student", u2="B, Student", u3="B, Student"),
        moodle("Full name,Status", "1,A Student,-", "2,B Student,-", "3,B Student,-"),
    ],
    ids=["Canvas", "Moodle"],
)
@pytest.mark.parametrize(
    ("name", "ids"),
    [("astudent", [1]), ("A Student", [1]), ("B Student", [])],
)
def test_a_files_name_is_enough_if_it_fits_one_row(fill, sheet, name, ids):
    assert fill(sheet, name=name)[0] == ids
    assert fill(sheet, name="team (1)")[0] == []


def test_a_cell_that_several_rows_share_is_no_login(fill):
    sheet = moodle("Full name,Department,Status", "1,A,Art,-", "2,B,Art,-")
    assert fill(sheet, name="art")[0] == []
