"""Whatever an assistant does in a term, the gradebook gets each student's current mark or nothing.

The machine keeps its own account of the truth, and answers the command's questions from it.
"""

import os
import re
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from memlearn_ref.cli import grade as command
from memlearn_ref.grading.grader import Grader, Result
from memlearn_ref.grading.judging.verdict import Tally, Verdict
from memlearn_ref.grading.results.files import locked
from memlearn_ref.grading.running.interpreter import interpreter

from ..intake.test_archives import zipped
from .conftest import Term

INI = "[assignment]\ntitle = {}\n[euclidean]\npoints = 100\nhold = no\nseconds = {}\n"
HEADER = "student,task,score,comment\n"
IDS = {"s1": 101, "s2": 102, "s3": 103}
SHEET = "Student,ID,Section,One (7)\nPoints Possible,,,100\n"
SHEET += "".join(f"{name},{IDS[name]},A,\n" for name in IDS) + "teammate,104,A,\n"
BOOK = ["--gradebook", "export.csv"]
students = st.sampled_from(sorted(IDS))
ways = st.sampled_from(["Canvas", "e-mail", "in place"])


def quick_grade(grader, submission):
    """Each file holds its own number, and earns that number plus the seed. No process is run."""
    [section], [path] = grader.assignment.sections, submission.folder.iterdir()
    if submission.problem:
        return Result(submission, [Verdict(section, submission.problem)])
    mark = int(path.read_text()) + section.seed
    return Result(
        submission, [Verdict(section, tallies=[Tally("", n < mark, 1) for n in range(100)])]
    )


@dataclass(frozen=True)
class Work:
    number: int  # in the order of handing in
    student: str
    path: str
    is_code: bool
    has_row: bool = True  # work from Moodle has none in this sheet from Canvas


class Assistant(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        os.chdir(mkdtemp(dir=self.home))
        self.term = Term(Path.cwd())
        self.term.write({"a.ini": INI.format("One", 1), "export.csv": SHEET})
        self.count = self.seed = self.rules = 0
        self.on_disk = {}  # the work, by path
        self.current = {}  # by student: the newest work that was given to the grader
        self.graded_under = {}  # by student
        self.by_hand = {}  # by student: the score, and the work that it was given for
        self.copies = []  # of by-hand.csv

    @initialize()
    def grade_the_class(self):
        self.first_download = [self.hand_in(student, "Canvas", is_code=True) for student in IDS]
        self.grade(self.first_download, "--seed", "7", seed=7)

    @rule(student=students, how=ways, is_code=st.booleans())
    def hand_in_for_later(self, student, how, is_code):
        self.hand_in(student, how, is_code)

    def hand_in(self, student, how, is_code):
        self.count += 1
        prefix = f"{student}_{IDS[student]}_{9000 + self.count}_knn"
        folder = f"class_of_{student}" if how == "in place" else f"box{self.count}"
        shutil.rmtree(folder, ignore_errors=True)
        name = (prefix if how == "Canvas" else student) + (".py" if is_code else ".md")
        self.term.write({f"{folder}/{name}": str(self.count)})
        self.on_disk[folder] = Work(self.count, student, folder, is_code)
        return folder

    @rule(data=st.data())
    def grade_some(self, data):
        paths = st.lists(st.sampled_from(sorted(self.on_disk)), min_size=1, max_size=3, unique=True)
        for path in data.draw(paths):
            self.grade([path])

    @rule(student=students, older=ways, newer=ways, is_code=st.booleans())
    def grade_two_resubmissions_in_the_wrong_order(self, student, older, newer, is_code):
        first = self.hand_in(student, older, is_code=True)
        self.grade([self.hand_in(student, newer, is_code)])
        self.grade([first])

    @rule(student=students)
    def grade_a_late_upload_and_then_the_first_download(self, student):
        self.grade([self.hand_in(student, "Canvas", is_code=True)])
        for path in self.first_download:
            self.grade([path])

    @rule(seed=st.integers(1, 9))
    def choose_another_seed(self, seed):
        self.grade([self.current["s1"].path], "--seed", str(seed), seed=seed)

    @rule()
    def change_the_rules(self):
        self.rules += 1
        self.term.write({"a.ini": INI.format("One", 1 + self.rules)})

    @rule(student=students, score=st.none() | st.integers(0, 100))
    def mark_by_hand(self, student, score):
        self.count += 1
        self.by_hand[student] = score, self.current[student], f"note {self.count}"
        self.save_the_sheet()
        self.grade([self.current[student].path])

    def save_the_sheet(self):
        rows = [
            f"{student},euclidean,{'grader' if score is None else score},{comment}\n"
            for student, (score, _, comment) in self.by_hand.items()
        ]
        self.copies.append(self.term.files()["by-hand.csv"])
        self.term.write({"out/by-hand.csv": HEADER + "".join(rows)})

    @rule(student=students, age=st.integers(1, 3))
    def save_an_older_sheet_after_an_appeal(self, student, age):
        for score in (0, 90):
            self.mark_by_hand(student, score)
        self.term.write({"out/by-hand.csv": [HEADER, *self.copies][-age]})
        self.term.write({"other/s9.py": "0"})
        self.term.grade("other", *BOOK, "--yes", status=None)
        if self.term.status == 0:
            self.check_the_gradebook()
        self.save_the_sheet()
        self.term.grade("other", "--yes")

    @rule(where=st.sampled_from([("b.ini", "One"), ("a.ini", "Two")]))
    def grade_another_assignment(self, where):
        ini, title = where
        own = Path("a.ini").read_text()
        self.term.write({ini: own.replace("One", title)})
        self.is_refused("--out of its own", ini=ini)
        self.term.write({"a.ini": own})

    @rule(says_yes=st.booleans())
    def grade_the_next_homework(self, says_yes):
        self.slip({f"hw2/s{n}_10{n}_9999{n}_knn.py": "0" for n in (1, 2, 3, 5)}, "hw2", says_yes)

    @rule(says_yes=st.booleans())
    def give_one_students_folder_as_a_class(self, says_yes):
        self.slip_on_new_work("s1/hw.py", wrong="s1", right="", says_yes=says_yes)

    @rule(says_yes=st.booleans())
    def leave_late_work_in_a_subfolder(self, says_yes):
        self.slip_on_new_work("late/s1.py", wrong="", right="late", says_yes=says_yes)

    @rule(says_yes=st.booleans())
    def grade_an_upload_under_a_teammates_id(self, says_yes):
        self.slip({"team/s1_104_99999_knn.py": "0"}, "team", says_yes)

    @rule(says_yes=st.booleans())
    def save_an_older_moodle_zip_over_the_newer(self, says_yes):
        name, path = "s1_101_assignsubmission_file/knn.py", f"moodle{self.count}.zip"
        self.count += 2
        newer = {path: zipped({name: str(self.count)})}
        self.term.write(newer)
        self.on_disk[path] = Work(self.count, "s1", path, is_code=True, has_row=False)
        self.grade([path])
        self.slip({path: zipped({name: str(self.count - 1)})}, path, says_yes, restored=newer)

    def slip(self, files, path, says_yes, restored=None):
        """Give the wrong work. Only a yes lets it in, and then the right work undoes it."""
        self.grade([work.path for work in self.current.values()])
        self.term.write(files)
        self.term.grade(path, *BOOK, status=None)
        self.check_the_gradebook()
        if says_yes:
            self.term.grade(path, *BOOK, "--yes")
            grades = self.term.column("One (7)", "gradebook.csv", "Student")
            assert not (grades["s1"] and grades["teammate"])
        self.term.write(restored or {})
        self.grade([work.path for work in self.current.values()])

    def slip_on_new_work(self, name, wrong, right, says_yes):
        """New work of s1 is given by the wrong folder, and then by the right one."""
        self.count += 1
        box, number = f"box{self.count}", self.count
        self.grade([work.path for work in self.current.values()])
        self.term.write({f"{box}/{name}": str(number)})
        self.term.grade(f"{box}/{wrong}", *BOOK, status=None)
        self.check_the_gradebook()
        if says_yes:
            self.term.grade(f"{box}/{wrong}", "--yes")
        self.on_disk[f"{box}/{right}"] = Work(number, "s1", f"{box}/{right}", is_code=True)
        self.grade([f"{box}/{right}"])

    @rule()
    def start_a_second_run(self):
        with locked(self.term.out):
            self.is_refused("another run")

    def is_refused(self, words, **options):
        before = self.term.files()
        self.term.grade(*self.on_disk, status=2, **options)
        assert words in self.term.said and self.term.files() == before

    def grade(self, paths, *options, seed=None):
        """Say yes to the command's question if all the work is the newest, and otherwise no."""
        words, given = [*paths, *options, *BOOK], [self.on_disk[path] for path in paths]
        earlier, before = dict(self.current), self.term.files()
        self.term.grade(*words, status=None)
        if self.term.status:
            assert "add --yes" in self.term.said and self.term.files() == before
            if any(work.number < earlier[work.student].number for work in given):
                return
            self.term.grade(*words, "--yes")
        self.seed = seed or self.seed
        for work in given:
            if work.number >= earlier.get(work.student, work).number:
                self.current[work.student] = work
                self.graded_under[work.student] = self.seed, self.rules
        self.check_the_gradebook()
        kept = b"".join(self.term.files("replaced/*.json").values()).decode()
        for student, work in earlier.items():
            if work.is_code and work != self.current[student]:
                assert re.search(f'py": "{work.number}"', kept)

    def check_the_gradebook(self):
        marks = {student: self.mark_of(student) for student in IDS}
        rows = {s: marks[s] if self.current[s].has_row else "" for s in IDS} | {"teammate": ""}
        assert self.term.column("One (7)", "gradebook.csv", "Student").items() >= rows.items()
        scores = self.term.column("score")
        assert scores.keys() - {"s9"} == IDS.keys()
        assert all(scores[student] == mark for student, mark in marks.items() if mark)

    def mark_of(self, student):
        work = self.current[student]
        score, marked, _ = self.by_hand.get(student, (None, None, ""))
        if self.graded_under[student] != (self.seed, self.rules):
            return ""
        if score is not None:
            return str(score) if marked == work else ""
        return str(work.number + self.seed) if work.is_code else ""


@pytest.fixture
def quick(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Assistant, "home", tmp_path, raising=False)
    monkeypatch.setattr(Grader, "grade", quick_grade)
    monkeypatch.setattr(os, "fsync", int)  # these two only make it quicker
    for module in ("memlearn_ref.cli.grade", "memlearn_ref.grading.grader"):
        monkeypatch.setattr(f"{module}.interpreter", cache(interpreter))


@pytest.mark.slow
def test_the_gradebook_gets_the_right_students_current_mark_or_nothing(quick):
    terms = int(os.environ.get("TERMS", 20))
    chosen = settings(max_examples=terms, stateful_step_count=15, deadline=None, derandomize=True)
    run_state_machine_as_test(Assistant, settings=chosen)


@pytest.mark.slow
@pytest.mark.parametrize(
    "slip",
    [
        "grade_the_next_homework",
        "give_one_students_folder_as_a_class",
        "leave_late_work_in_a_subfolder",
        "grade_an_upload_under_a_teammates_id",
        "save_an_older_moodle_zip_over_the_newer",
    ],
)
def test_each_slip_spoils_the_results_only_if_the_command_does_not_ask(slip, quick, monkeypatch):
    assistant = Assistant()
    assistant.grade_the_class()
    for says_yes in (False, True):
        getattr(assistant, slip)(says_yes=says_yes)
    monkeypatch.setattr(command, "confirm", lambda *_: None)
    with pytest.raises(AssertionError) as failure:
        getattr(assistant, slip)(says_yes=False)
    assert failure.traceback[-1].name == "check_the_gradebook"
