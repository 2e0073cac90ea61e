"""The filled gradebook differs from the export only in the grades that were empty."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from memlearn_ref.grading.intake.submissions import Submission
from memlearn_ref.grading.reports.gradebook import filled
from memlearn_ref.grading.sites import read_gradebook

from ..helpers import records_of

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70),Homework 1: k-NN (71),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"01, Student",101,0021,s01,A,7.50,<1>,75.00
"02, Öğrenci",102,0022,s02,A,,<2>,
"""
MOODLE = """\
Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback
Participant 101,Student 01,Team A,<1>,100.00,Yes,-,"two
lines"
Participant 102,Öğrenci 02,Team A,<2>,100.00,Yes,-,
"""
GERMAN = """\
ID,Vollständiger Name,Matrikelnummer,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert
Teilnehmer/in101,Student 01,21,Abgegeben,<1>,"100,00",Ja,-
Teilnehmer/in102,Öğrenci 02,22,Abgegeben,<2>,"100,00",Ja,-
"""
TITLE = "Homework 1: k-NN"
both_sites = pytest.mark.parametrize("sheet", [CANVAS, MOODLE], ids=["Canvas", "Moodle"])


def student(site_id, name=None, late=False):
    name = name or {"101": "Student 01", "102": "Öğrenci 02"}[site_id]
    return Submission(name, Path(), site_id, late)


def from_site(submission, is_canvas):
    """The submission as the site would have named it."""
    name, site_id = submission.student, submission.site_id
    canvas = f"{name.replace(' ', '')}_{site_id}_9001_a.py"
    download_name = canvas if is_canvas else f"{name}_{site_id}_assignsubmission_file"
    return replace(submission, download_name=download_name if site_id else "")


SCORES = {student("102"): 40.0, student("101"): 87.5}


def graded(sheet, first="", second=""):
    return sheet.replace("<1>", first).replace("<2>", second)


@pytest.fixture
def fill(tmp_path):
    """The text of a sheet once filled, and the lines for the teacher."""

    def fill(sheet, scores=SCORES, max_score=100.0, title=TITLE, column=None, encoding="utf-8"):
        export = tmp_path / "export.csv"
        export.write_bytes(graded(sheet).encode(encoding))
        os.utime(export, (0, 1_800_000_000))
        scores = {from_site(each, "Section" in sheet): scores[each] for each in scores}
        book = read_gradebook(export, title, column)
        content, lines = filled(book, records_of(scores, max_score), max_score)
        assert export.read_bytes() == graded(sheet).encode(encoding)
        return content.decode(encoding), "\n".join(lines)

    return fill


@both_sites
def test_grades_go_by_id_and_nothing_else_changes(fill, sheet):
    assert fill(sheet)[0] == graded(sheet, "87.5", "40")


def test_a_translated_worksheet_is_filled_with_its_own_decimal_mark(fill):
    assert fill(GERMAN)[0] == graded(GERMAN, '"87,5"', "40")


@both_sites
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1254"])
def test_the_copy_keeps_the_encoding_and_the_line_ends(fill, sheet, encoding):
    sheet = sheet.replace("\n", "\r\n")
    assert fill(sheet, encoding=encoding)[0] == graded(sheet, "87.5", "40")


def test_the_copy_keeps_semicolons(fill):
    sheet = CANVAS.replace(",", ";").replace(".", ",")
    assert fill(sheet)[0] == graded(sheet, "87,5", "40")


@both_sites
def test_a_title_and_empty_rows_are_left_out_as_the_sites_need(fill, sheet):
    text, lines = fill(f"Fall term, section A\n\n{sheet},,,\n\n")
    assert text == graded(sheet, "87.5", "40")
    assert "above the header" in lines


def test_canvas_may_split_the_names(fill):
    sheet = "LastName,FirstName,ID,Section,HW (1)\nPoints Possible,,,,100\n01,Student,101,A,<1>\n"
    assert fill(sheet, title="hw")[0] == graded(sheet, "87.5")


@both_sites
def test_review_is_empty_and_zero_is_zero(fill, sheet):
    text, lines = fill(sheet, {student("101"): None, student("102"): 0.0})
    assert text == graded(sheet, "", "0")
    assert "needs review" in lines
    assert ("do not import: type it in" in lines) == (sheet == MOODLE)


@both_sites
@pytest.mark.parametrize("old", ["55.00", "0", "EX"])
def test_a_grade_that_is_there_is_kept_and_reported(fill, sheet, old):
    text, lines = fill(graded(sheet, old, old), {student("101"): 87.5, student("102"): None})
    assert text == graded(sheet, old, old)
    assert f"already has {old}, which was kept. To give 87.5" in lines
    assert f"keeps the grade {old}" in lines


def test_a_grade_that_agrees_needs_no_remark(fill):
    assert "already" not in fill(graded(CANVAS, "87.50"))[1]


@both_sites
def test_scores_are_scaled_to_the_columns_maximum(fill, sheet):
    text, lines = fill(sheet, {student("101"): 30.0, student("102"): 20.0}, max_score=30.0)
    assert text == graded(sheet, "100", "66.67")
    assert "out of 30 were scaled" in lines


def test_a_thousands_separator_is_not_a_decimal_mark(fill):
    sheet = CANVAS.replace("100.00", '"1,000.00"')
    assert fill(sheet)[0] == graded(sheet, "875", "400")


def test_a_column_worth_no_points_takes_the_scores_as_they_are(fill):
    sheet = CANVAS.replace("100.00", "0.00")
    text, lines = fill(sheet)
    assert text == graded(sheet, "87.5", "40")
    assert "no maximum" in lines


@both_sites
def test_whoever_is_on_one_side_only_is_listed(fill, sheet):
    text, lines = fill(sheet, {student("101"): 1.0, student("999", "Student 09"): 2.0})
    assert text == graded(sheet, "1")
    assert "Not matched: Student 09, because no row has the id 999" in lines
    assert "Öğrenci" in lines.partition("left unchanged")[2]


@both_sites
def test_two_submissions_for_one_row_fill_nothing(fill, sheet):
    text, lines = fill(sheet, {student("101"): 1.0, student("101", "STUDENT 01"): 2.0})
    assert text == graded(sheet)
    assert "Student 01 and STUDENT 01 share the row" in lines


def test_a_file_named_after_a_login_or_student_number_finds_its_row(fill):
    scores = {student("", "S01"): 1.0, student("", "0022"): 2.0, student("", "101"): 3.0}
    assert fill(CANVAS, scores)[0] == graded(CANVAS, "1", "2")


def test_late_work_is_listed_and_loses_nothing(fill):
    text, lines = fill(CANVAS, {student("101", late=True): 90.0})
    assert text == graded(CANVAS, "90")
    assert "01, Student was late" in lines


@pytest.mark.parametrize("column", ["homework 1 - K-NN", "Homework 1: k-NN (71)"])
def test_the_column_can_be_named_outright(fill, column):
    assert fill(CANVAS, title="Quiz", column=column)[0] == graded(CANVAS, "87.5", "40")


def test_a_whole_heading_wins_over_a_title_with_the_same_words(fill):
    sheet = CANVAS.replace("Quiz", "HW 71").replace(TITLE, "HW")
    assert fill(sheet, column="HW (71)")[0] == graded(sheet, "87.5", "40")


@pytest.mark.parametrize(
    ("sheet", "options", "cause"),
    [
        (CANVAS, {"title": "Homework 1"}, r'--column: "Quiz \(70\)", "Homework'),
        (CANVAS.replace("Quiz", TITLE), {}, "2 columns are called"),
        (CANVAS.replace(" (71)", ""), {"column": TITLE}, "no column is"),
        (CANVAS.replace(" (71)", "").replace(" (70)", ""), {}, "publish yours"),
        (CANVAS, {"column": "Current Score"}, "no column is"),
        (CANVAS.replace("100.00", "(read only)"), {}, "does not take grades"),
        (CANVAS.replace("SIS User ID", "Year (2)"), {"column": "Year"}, "does not take grades"),
        (CANVAS.replace("102", "101"), {}, "id 101 is in two rows"),
        (CANVAS.replace("102", "1.02E+14"), {}, "export it again"),
        (CANVAS.replace("100.00", '"1,000"'), {}, "read two ways"),
        (CANVAS.replace("75.00", "75,00"), {}, "more cells than the header"),
        (CANVAS.replace("Points Possible", ""), {}, '"Points Possible" is missing'),
        (CANVAS.replace("Student,ID", "ID,Student"), {}, "exported order"),
        (CANVAS + '"03, Stu', {}, "unexpected end"),
        (CANVAS.partition('"')[0], {}, "no students"),
        (CANVAS, {"encoding": "utf-16"}, "CSV UTF-8"),
        (MOODLE.replace("100.00", '"Fail\nPass"'), {}, "not on a scale"),
        (GERMAN.replace('"100,00"', '"Nein\nJa"'), {}, "grade column is not clear"),
        (GERMAN, {"column": "Matrikelnummer"}, "one maximum grade"),
        ("student,score,max_score,status,diagnosis,knn\ns01,5,9,ok,,5\n", {}, "not clear"),
        ("", {}, "neither a Canvas"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_doubtful_sheet_is_refused_with_the_cause(fill, sheet, options, cause):
    with pytest.raises(ValueError, match=f"^export.csv: .*{cause}"):
        fill(sheet, **options)


def test_a_cell_that_canvas_ignores_is_not_to_be_emptied(fill):
    text, lines = fill(graded(CANVAS, "N/A"))
    assert text == graded(CANVAS, "N/A", "40")
    assert "earned 87.5, which was not entered" in lines and "empty that cell" not in lines


WORKSHEET = """\
ID,Name,Status,Bewertung,Bestwertung,Änderbar,Geändert (Abgabe),Text,Geändert (Bewertung),Feedback
Teilnehmer/in101,Student 01,Abgegeben,<1>,100,Ja,"{date}",{essay},"{date}",
Teilnehmer/in102,Öğrenci 02,{status},<2>,100,{open},"{date}",,-,
"""


def worksheet(date="Mittwoch, 4. März 2026, 09:05", essay="", status="Abgegeben", open="Ja"):
    return WORKSHEET.format(date=date, essay=essay, status=status, open=open)


@pytest.mark.parametrize(
    "date",
    [
        "Mittwoch, 4. März 2026, 09:05",
        "miércoles, 4 de marzo de 2026, 09:05",
        "2026年 03月 4日(水曜日) 09:05",
    ],
)
def test_a_regrade_gets_a_date_that_moodle_can_read(fill, date):
    expected = worksheet(date).replace(f'"{date}",\n', "2027-01-15 08:00:00 UTC,\n")
    assert fill(worksheet(date))[0].replace('"', "") == graded(expected, "87.5", "40").replace(
        '"', ""
    )


def test_an_english_date_is_left_as_it_is(fill):
    sheet = MOODLE.replace("-", '"Wednesday, 4 March 2026, 9:05 AM"')
    assert fill(sheet)[0] == graded(sheet, "87.5", "40")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"open": "Nein"}, "does not let that grade be changed"),
        ({"status": "Entwurf (nicht abgegeben)"}, "is a draft"),
        ({"status": "草稿（未提交）"}, "is a draft"),
    ],
)
def test_a_row_that_moodle_would_skip_and_a_draft_are_not_filled(fill, change, why):
    text, lines = fill(worksheet(**change))
    assert f"{change.get('status', 'Abgegeben')},,100" in text
    assert "Filled 1 of 2" in lines and why in lines.partition("earned 40")[2]


def test_a_bracket_later_in_the_status_is_no_draft(fill):
    assert "Filled 2 of 2" in fill(worksheet(status="Abgegeben - bis 4日(水曜日)"))[1]


@pytest.mark.parametrize(
    ("status", "is_late"),
    [
        ("Submitted for grading - 2 days 3 hours late - Graded", True),
        ("已提交请评分 - 5 分钟之后", True),
        ("Submitted for grading - 1 hour late - Extension granted until: 4 March 2026 9:05", True),
        ("Submitted for grading - Extension granted until: 4 March 2026 9:05", False),
        ("Submitted for grading - Graded", False),
    ],
)
def test_work_that_moodles_status_calls_late_is_listed_and_loses_nothing(fill, status, is_late):
    text, lines = fill(worksheet(status=status))
    assert f"{status},40," in text and ("in102) was late" in lines) == is_late


def test_a_long_essay_does_not_stop_the_sheet(fill):
    text, lines = fill(worksheet(essay="x" * 200_000))
    assert "Filled 2 of 2" in lines and "x" * 200_000 in text
