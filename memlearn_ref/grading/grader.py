"""Grade submissions: load each one, choose a call for each task, and mark it."""

import filecmp
import os
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from .assignment import Assignment
from .calling.definitions import Skip
from .finding.choosing import CallChooser
from .intake.archives import is_disk_full
from .intake.submissions import Submission
from .judging.calls import Call
from .judging.exam import exam_for
from .judging.verdict import Verdict
from .running.interpreter import interpreter
from .running.runner import Broken, Runner
from .second_try import SecondTry
from .solution import Solution
from .tasks.conventions import SIZES


@dataclass(frozen=True)
class Result:
    """One student's marks."""

    submission: Submission
    verdicts: Sequence[Verdict]
    skipped: Sequence[Skip] = ()
    internal_error: str = ""  # the traceback of a fault in the grader itself


class Grader:
    def __init__(self, assignment: Assignment, python: str = sys.executable) -> None:
        self.assignment, self.python = assignment, interpreter(python, assignment.arrays)
        self.stop = threading.Event()
        path = assignment.solution
        self.solution = Solution(assignment, path, self.python.path) if path else None
        if self.solution:
            with closing(self.solution):
                self.assignment = self.solution.checked()
        for section in self.assignment.sections:  # sizes that allow no case are refused here
            if any(section.choices.get(size, "any") != "any" for size in SIZES):
                exam_for(section, section.call or Call("", section.task))

    def grade_all(self, submissions: Sequence[Submission]) -> Iterator[Result]:
        """The results as they are ready, with one submission running on each core."""
        affinity = getattr(os, "sched_getaffinity", None)
        cores = len(affinity(0)) if affinity else os.cpu_count() or 1
        pool = ThreadPoolExecutor(min(cores, 8))
        try:
            for done in as_completed([pool.submit(self.grade, each) for each in submissions]):
                yield done.result()
        finally:
            self.stop.set()
            pool.shutdown(cancel_futures=True)
            self.stop.clear()

    def grade(self, submission: Submission) -> Result:
        """Whatever goes wrong is this one student's review, and the class goes on."""
        problem, internal_error = submission.problem, ""
        try:
            if not problem:
                runner = Runner(self.assignment, submission.folder, self.python.path, self.stop)
                with closing(runner):
                    return self.judge(submission, runner)
        except Broken as error:
            problem = f"the submission cannot be loaded: {error.failure.text}"
        except Exception as error:
            if is_disk_full(error):
                raise  # it is nobody's fault, and must not replace an earlier mark
            problem = f"the grader had an internal error: {error!r:.200}"
            internal_error = traceback.format_exc()
        finally:
            if self.solution:  # it may have been started again, to make a failing case smaller
                self.solution.close()
        verdicts = [Verdict(section, problem) for section in self.assignment.sections]
        return Result(submission, verdicts, internal_error=internal_error)

    def judge(self, submission: Submission, runner: Runner) -> Result:
        inventory, assignment = runner.load(), self.assignment
        inventory = replace(inventory, skipped=(*self.replaced(submission), *inventory.skipped))
        chooser = CallChooser(runner, inventory, assignment.styles(inventory), aliases(submission))
        verdicts = chooser.verdicts(assignment.sections)
        runner.close()
        if self.solution:
            verdicts = SecondTry(self.solution, runner, inventory).improved(verdicts)
        return Result(submission, verdicts, inventory.skipped)

    def replaced(self, submission: Submission) -> Iterator[Skip]:
        """The student's own versions of files that the course supplies."""
        for path in filter(Path.is_file, self.assignment.files):
            own = submission.folder / path.name
            if own.is_file() and not filecmp.cmp(own, path, shallow=False):
                yield Skip(path.name, "", "the course's file of that name is used instead")


def aliases(submission: Submission) -> tuple[str, str]:
    """What an assignment may call a student: their name, or the site's id."""
    return " ".join(submission.student.lower().split()), submission.site_id
