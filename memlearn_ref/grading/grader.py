"""Grade submissions: load each one, choose a call for each task, and mark it."""

from __future__ import annotations

import filecmp
import math
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from .assignment import Assignment, Section
from .calls import Call
from .child.source import Skip
from .choosing import Work
from .exam import Exam
from .intake.submissions import Submission
from .marking import Mark
from .runner import Broken, Runner, interpreter


@dataclass(frozen=True)
class Result:
    """One student's marks."""

    submission: Submission
    marks: Sequence[Mark]
    skipped: Sequence[Skip] = ()

    @property
    def score(self) -> float | None:
        scores = [mark.score for mark in self.marks if mark.score is not None]
        return round(math.fsum(scores), 2) if len(scores) == len(self.marks) else None

    @property
    def status(self) -> str:
        return "review" if self.score is None else "graded"

    @property
    def diagnosis(self) -> str:
        """Each diagnosis once, with the tasks that it concerns."""
        tasks: dict[str, list[str]] = {}
        for mark in self.marks:
            tasks.setdefault(mark.diagnosis, []).append(mark.section.name)
        tasks.pop("", None)
        return "; ".join(
            text if len(names) == len(self.marks) else f"{', '.join(names)}: {text}"
            for text, names in tasks.items()
        )


class Grader:
    def __init__(self, assignment: Assignment, python: str = sys.executable) -> None:
        self.assignment, self.python = assignment, interpreter(python, assignment.arrays)
        self.exams: dict[tuple[Section, frozenset[str]], Exam] = {}
        self.lock, self.stop = threading.Lock(), threading.Event()

    def grade_all(self, submissions: Sequence[Submission]) -> Iterator[Result]:
        """The results as they are ready, with one submission running on each core."""
        affinity = getattr(os, "sched_getaffinity", None)
        cores = len(affinity(0)) if affinity else os.cpu_count() or 1
        self.stop.clear()
        pool = ThreadPoolExecutor(min(cores, 8))
        try:
            for done in as_completed([pool.submit(self.grade, each) for each in submissions]):
                yield done.result()
        finally:
            self.stop.set()
            pool.shutdown(cancel_futures=True)
            self.stop.clear()

    def grade(self, submission: Submission) -> Result:
        """Never fails: whatever goes wrong is this one student's review."""
        problem = submission.problem
        if not problem:
            try:
                runner = Runner(self.assignment, submission.folder, self.python, self.stop)
                with closing(runner):
                    inventory = runner.load()
                    inventory = replace(
                        inventory, skipped=[*self.replaced(submission), *inventory.skipped]
                    )
                    work = Work(submission, runner, inventory, self.exam)
                    return Result(submission, work.marks(), inventory.skipped)
            except Broken as error:
                problem = f"the submission cannot be loaded: {error}"
            except Exception as error:
                problem = f"the grader could not handle this submission: {error!r:.200}"
        return Result(submission, [Mark(s, None, problem) for s in self.assignment.sections])

    def replaced(self, submission: Submission) -> Iterator[Skip]:
        """The student's own versions of files that the course supplies."""
        for path in filter(Path.is_file, self.assignment.files):
            own = submission.folder / path.name
            if own.is_file() and not filecmp.cmp(own, path, shallow=False):
                yield Skip(path.name, "", "the course's file of that name is used instead")

    def exam(self, section: Section, call: Call) -> Exam:
        task = section.task
        inputs = call.inputs | {name for name in task.inputs if name not in task.optional}
        with self.lock:
            if (section, inputs) not in self.exams:
                self.exams[section, inputs] = Exam(section, self.assignment.seed, inputs)
            return self.exams[section, inputs]
