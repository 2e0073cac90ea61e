"""However a class arrives, each student comes out once, with their own files."""

import os

import pytest

from memlearn_ref.grading import sites
from memlearn_ref.grading.intake import submissions
from memlearn_ref.grading.intake.submissions import Intake

from .test_archives import tree, with_header_field, zipped


def write(folder, files):
    for name, content in files.items():
        path = folder / os.fsdecode(name.encode())
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


@pytest.fixture
def take(tmp_path):
    """Write files, and collect those paths among them, or else the whole folder."""

    def take(files, *paths):
        folder = write(tmp_path / "class", files)
        paths = [folder / path for path in paths] or [folder]
        return Intake(sites.labels).collect(paths, tmp_path / "work")

    return take


@pytest.fixture(params=["zip", "folder", "wrapped zip", "zip in a folder"])
def download(request, take):
    """Collect a site's download, in each of the forms in which a teacher may hold it."""
    return {
        "zip": lambda files: take({"all.zip": zipped(files)}, "all.zip"),
        "folder": take,
        "wrapped zip": lambda files: take(
            {"all.zip": zipped({f"all/{name}": files[name] for name in files})}, "all.zip"
        ),
        "zip in a folder": lambda files: take({"all.zip": zipped(files)}),
    }[request.param]


def work(found):
    assert len({submission.student for submission in found}) == len(found)
    return {submission.student: tree(submission.folder) for submission in found}


def test_a_class_folder_has_a_file_zip_or_subfolder_for_each_student(take):
    found = take(
        {
            "s3/code/knn.py": "3",
            "s1.py": "1",
            "s1.pdf": "report",
            "S2.zip": zipped({"knn.py": "2"}),
            "s4.ipynb": "4",
        }
    )
    assert [submission.student for submission in found] == ["s1", "S2", "s3", "s4"]
    assert work(found) == {
        "s1": {"s1.py": "1", "s1.pdf": "report"},
        "S2": {"knn.py": "2"},
        "s3": {"code/knn.py": "3"},
        "s4": {"s4.ipynb": "4"},
    }
    assert not any(submission.problem or submission.site_id for submission in found)


def test_every_file_is_a_students_or_is_listed_as_the_teachers(tmp_path):
    own = ["README", "assignment.ini", "iris.csv", "key.py", "results/grades.csv", "z/key.py"]
    odd = ["s2.md", "s3.ipynb.json", "s4.py.txt", "s5"]
    folder = write(tmp_path / "class", dict.fromkeys(["s1.py", ".DS_Store", *own, *odd], ""))
    intake = Intake(own=[folder / "key.py", folder / "z/key.py"])
    found = intake.collect([folder], tmp_path / "work")
    assert [(s.student, s.problem.partition("only ")[2]) for s in found] == [
        ("s1", ""),
        *((name[:2], name) for name in odd),
    ]
    assert intake.left_out == [name.partition("/")[0] for name in own]


def test_the_teachers_file_is_graded_when_it_is_the_only_path(tmp_path):
    key = write(tmp_path, {"key.py": ""}) / "key.py"
    assert [s.student for s in Intake(own=[key]).collect([key], tmp_path / "work")] == ["key"]


def test_a_zip_that_is_no_download_is_one_student(take):
    files = {"report.ipynb": "r", "code/knn.py": "k", "code/folds.py": "f"}
    assert work(take({"b2200.zip": zipped(files)}, "b2200.zip")) == {"b2200": files}


def test_a_path_given_twice_counts_once(take):
    assert list(work(take({"s1.py": ""}, "s1.py", "s1.py"))) == ["s1"]


def test_canvas_names_give_the_student_the_id_and_the_late_mark(download):
    found = download(
        {
            "student01_101_9001_knn.py": "k",
            "student01_101_9002_2_my_tools.py": "t",
            "öğrenci\u030702_LATE_102_9003_hw.zip": zipped({"knn.py": "z"}),
            "LATE_anon_a8Xk2_9004_knn.py": "a",
            "__MACOSX/._student01_101_9001_knn.py": "",
        }
    )
    assert [(s.site_id, s.late) for s in found] == [
        ("anon_a8Xk2", True),
        ("101", False),
        ("102", True),
    ]
    assert work(found) == {
        "anon_a8Xk2": {"knn.py": "a"},
        "student01": {"knn.py": "k", "2_my_tools.py": "t"},
        "öğrenci\u030702": {"knn.py": "z"},
    }


@pytest.mark.parametrize(
    ("names", "student", "site_id", "files"),
    [
        (["team_1_101_9001_knn.py"], "team_1", "101", ["knn.py"]),
        (["team_1_LATE_101_9001_knn.py"], "team_1", "101", ["knn.py"]),
        (["team_01_101_9001_knn.py"], "team_01", "101", ["knn.py"]),
        (["team_1_101_9001_2_knn.py"], "team_1", "101", ["2_knn.py"]),
        (["team_1_101_text.html"], "team_1", "101", ["text.html"]),
        (["team1_101_9001_knn.py"], "team1", "101", ["knn.py"]),
        (["7_101_9001_knn.py"], "7", "101", ["knn.py"]),
        (["team_409_101_9001_a.py", "team_409_101_9002_b.py"], "team_409", "101", ["a.py", "b.py"]),
        (["s_101_9001_2200356_knn.py"], "s", "101", ["2200356_knn.py"]),
        (["s_42_9001_1_knn.py"], "s", "42", ["1_knn.py"]),
        (["s_42_9001_22003_a.py", "s_42_9002_b.py"], "s", "42", ["22003_a.py", "b.py"]),
        (["s_42_901_2200_a.py", "s_42_902_2200_b.py"], "s", "42", ["2200_a.py", "2200_b.py"]),
        (["anon_12345_9001_9002_knn.py"], "anon_12345", "anon_12345", ["9002_knn.py"]),
        (["2200356_101_9001_knn.py"], "2200356", "101", ["knn.py"]),
    ],
)
def test_a_number_in_a_groups_or_a_files_name_is_not_an_id(take, names, student, site_id, files):
    (found,) = take(dict.fromkeys(names, ""))
    assert (found.student, found.site_id, sorted(tree(found.folder))) == (student, site_id, files)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("s1_LATE_101_9001_knn.py", "s2_102_9002_knn.py"),
        ("team_1_LATE_101_9001_knn.py", "team_2_102_9002_knn.py"),
        ("O\u0308 1_11_assignsubmission_file/code/knn.py", "S 2_12_assignsubmission_file/a.py"),
        ("Participant_11_assignsubmission_file/a.py", "Participant_12_assignsubmission_file/a.py"),
    ],
)
def test_a_student_is_the_same_alone_as_in_the_class(take, name, other):
    def seen(*paths):
        found = take(files, *paths)
        return [(s.student, s.site_id, tree(s.folder)) for s in found if s.site_id.endswith("1")]

    files = {name: "1", "all.zip": zipped({name: "1", other: "2"}), "one.zip": zipped({name: "1"})}
    files["s3.py"] = ""
    assert len(seen("all.zip")) == 1
    for paths in (["one.zip"], ["one.zip", "s3.py"], [name.split("/")[0]]):
        assert seen(*paths) == seen("all.zip")


def test_moodle_names_give_the_student_and_the_id(download):
    found = download(
        {
            "Student 01_11_assignsubmission_file/code/knn.py": "1",
            "Student 01_11_assignsubmission_onlinetext/onlinetext.html": "hello",
            "Öğrenci 02_12_assignsubmission_file_/hw.zip": zipped({"knn.py": "2"}),
            "Student 03_13_assignsubmission_file_my_knn.py": "3",
        }
    )
    assert [submission.site_id for submission in found] == ["11", "13", "12"]
    assert work(found) == {
        "Student 01": {"code/knn.py": "1", "onlinetext.html": "hello"},
        "Student 03": {"my_knn.py": "3"},
        "Öğrenci 02": {"knn.py": "2"},
    }


@pytest.mark.parametrize("wrapper", ["", "assignment_7_export/"])
def test_an_export_from_gradescope_is_refused_by_name(download, wrapper):
    names = ["submission_metadata.yml", "submission_101/knn.py", "submission_102/knn.py"]
    with pytest.raises(ValueError, match="is an export from Gradescope"):
        download({wrapper + name: "" for name in names})


def test_a_class_whose_names_are_all_digits_is_a_class(download):
    found = download({"2200356_101_1_a.py": "1", "2200357_102_2_a.py": "2"})
    assert work(found) == {"2200356": {"a.py": "1"}, "2200357": {"a.py": "2"}}


def test_a_download_given_piece_by_piece_is_the_same_class(take):
    files = {"s1_101_1_a.py": "a", "s1_101_2_b.py": "b", "S 2_7_assignsubmission_file/c.py": "c"}
    found = take(files, "s1_101_1_a.py", "s1_101_2_b.py", "S 2_7_assignsubmission_file")
    assert work(found) == {"s1": {"a.py": "a", "b.py": "b"}, "S 2": {"c.py": "c"}}


def test_a_download_may_itself_be_named_like_an_upload(take):
    data = zipped({"s1_101_1_a.py": "", "s2_102_2_a.py": ""})
    assert list(work(take({"cs_409_2026_hw.zip": data}, "cs_409_2026_hw.zip"))) == ["s1", "s2"]


def test_a_name_that_resembles_canvass_by_chance_is_left_alone(take):
    files = {"s1.py": "", "s2_2026_1_knn.py": "", "s3/hw_1_1_a.py": "", "s3/hw_1_2_b.py": ""}
    found = work(take(files))
    assert list(found) == ["s1", "s2_2026_1_knn", "s3"]
    assert sorted(found["s3"]) == ["hw_1_1_a.py", "hw_1_2_b.py"]


def test_a_courses_own_naming_scheme_does_not_merge_the_class(take):
    assert len(take({f"hw_1_220{n}_knn.py": "" for n in range(3)})) == 3


def test_work_added_to_a_download_by_hand_is_a_student_too(take):
    assert list(work(take({"s1_101_1_a.py": "", "s2_102_2_a.py": "", "s3.py": ""}))) == [
        "s1",
        "s2",
        "s3",
    ]


@pytest.mark.parametrize(
    "name", ["knn-1.py", "knn (1)-1.py", "knn-0b9c1d2e-1111-2222-3333-444455556666.py"]
)
def test_a_resubmitted_module_can_be_imported_by_its_first_name(take, name):
    (found,) = take({"s1_101_1_main.py": "m", f"s1_101_2_{name}": "k"})
    assert tree(found.folder) == {"main.py": "m", "knn.py": "k"}
    assert found.notes == (f"{name} was taken as knn.py.",)


@pytest.mark.parametrize("names", [("hw.py", "hw-2.py"), ("q-1.py", "q-2.py")])
def test_files_that_were_handed_in_together_are_all_kept(take, names):
    found = take({f"s1_101_{n}_{name}": "def f(): 1" for n, name in enumerate(names)})
    assert work(found) == {"s1": dict.fromkeys(names, "def f(): 1")}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("102_2_hw.zip", b"PK half a zip", "hw.zip is damaged"),
        ("102_2_hw.zip", zipped({"../knn.py": ""}), "points outside"),
        ("102_2_hw.zip", zipped({}), "no files"),
        ("102_2_hw.rar", b"Rar!", "only hw.rar"),
        ("102_2_report.pdf", b"%PDF", "only report.pdf"),
        ("102_link.html", b"<a>", "only link.html"),
        ("102_text.html", b"<p>", "only text.html"),
    ],
    ids=["broken", "outside", "empty", "rar", "pdf", "link", "text"],
)
def test_a_problem_costs_only_its_student(download, name, content, cause):
    good, bad = download({"s1_101_1_knn.py": "k", f"s2_{name}": content})
    assert (good.problem, tree(good.folder)) == ("", {"knn.py": "k"})
    assert bad.site_id == "102"
    assert cause in bad.problem


def test_damage_to_one_file_of_a_download_costs_only_its_student(take):
    data = with_header_field(zipped({"s1_101_1_a.py": "1", "s2_102_2_a.py": "2"}), 16, b"?")
    assert [bool(s.problem) for s in take({"all.zip": data}, "all.zip")] == [False, True]


def test_a_broken_zip_among_several_paths_costs_only_its_student(take):
    found = take({"s1.py": "", "s2.zip": b"PK"}, "s1.py", "s2.zip")
    assert [bool(submission.problem) for submission in found] == [False, True]


@pytest.mark.parametrize("joint", ["/", "_"], ids=["in a folder", "flat"])
def test_a_student_with_only_litter_still_has_a_row(download, joint):
    (found,) = download({f"Student 01_11_assignsubmission_file{joint}.DS_Store": ""})
    assert (found.student, found.problem) == ("Student 01", "the submission has no files")


def test_links_are_never_followed(tmp_path, take):
    write(tmp_path, {"teacher/answers.py": "secret", "class/s1/knn.py": "k"})
    try:
        (tmp_path / "class/s1/stolen.py").symlink_to(tmp_path / "teacher/answers.py")
        (tmp_path / "class/s1/stolen").symlink_to(tmp_path / "teacher")
        (tmp_path / "class/s2").symlink_to(tmp_path / "teacher")
    except OSError:
        pytest.skip("this account cannot make links")
    found = take({})
    assert work(found) == {"s1": {"knn.py": "k"}, "s2": {}}
    assert found[1].problem


def test_wildcards_are_expanded_but_brackets_are_part_of_a_name(take):
    files = {"hw[1]/s[1].py": "a", "hw[1]/s1.py": "b", "hw[1]/t.ipynb": "{}", "hw1/u.py": "c"}
    assert list(work(take(files, "hw[1]/*.py"))) == ["s1", "s[1]"]
    assert list(work(take(files, "hw[1]/s?.py"))) == ["s1"]
    assert list(work(take(files, "hw[1]/s[1].py"))) == ["s[1]"]
    with pytest.raises(ValueError, match=r"no file or folder .*\*\.zip"):
        take(files, "*.zip")


def test_names_cannot_steer_a_terminal(take):
    (found,) = take({"a.zip": zipped({"S\x1b[2J_1_assignsubmission_file/\x07.pdf": ""})}, "a.zip")
    assert "".join([found.student, found.problem, *found.notes]).isprintable()


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("missing", "no file or folder"),
        ("notes", "no submissions in"),
        ("notes/marks.csv", "not a .py file"),
        ("cut.zip", "cut.zip is damaged"),
        ("empty.zip", "no submissions in"),
        ("outside.zip", "points outside"),
    ],
)
def test_a_bad_path_is_one_error_that_names_the_cause(take, path, cause):
    files = {
        "notes/marks.csv": "",
        "cut.zip": zipped({"s1_101_1_a.py": ""})[:-30],
        "empty.zip": zipped({}),
        "outside.zip": zipped({"s1_101_1_a.py": "", "../s2_102_2_a.py": ""}),
    }
    with pytest.raises(ValueError, match=cause):
        take(files, path)


@pytest.mark.parametrize(("limit", "cause"), [("MAX_STUDENTS", "limit"), ("MAX_GIGABYTES", "GB")])
def test_a_class_past_a_limit_is_refused_before_copying(tmp_path, take, monkeypatch, limit, cause):
    monkeypatch.setattr(submissions, limit, 0)
    with pytest.raises(ValueError, match=cause):
        take({"s1.py": "1"})
    assert not (tmp_path / "work").exists()
