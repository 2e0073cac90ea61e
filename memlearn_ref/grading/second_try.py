"""One mistake costs once: a task that calls a failing function is tried with the solution's.

The second try has a process of its own, with only that part of the solution. All that comes back is
whether each skill passed, so no error or answer can carry the solution's code into the feedback.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from .calling.definitions import Definition, Inventory
from .calling.evaluation import Kind
from .finding.used_code import UsedCode
from .judging.calls import Call
from .judging.judge import AnswerSheet
from .judging.verdict import Diagnosis, Tally, Verdict
from .running.runner import Runner
from .solution import Solution, zipped_package


@dataclass
class SecondTry:
    """One student's work, after its first try."""

    solution: Solution
    first: Runner
    inventory: Inventory

    @property
    def parts(self) -> list[Definition]:
        return [part for d in self.inventory.definitions for part in (d, *d.methods)]

    def improved(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Helpers go first, so that one which passes its own second try is not replaced."""
        failing = [verdict for verdict in verdicts if verdict.call and not verdict.passed]
        now = {verdict.section: verdict for verdict in verdicts}
        for verdict in sorted(failing, key=lambda v: len(self.used_by(self.function_of(v)))):
            if helpers := self.failing_helpers(verdict, now.values()):
                now[verdict.section] = self.better(verdict, helpers)
        return list(now.values())

    def better(self, verdict: Verdict, helpers: list[str]) -> Verdict:
        """The verdict of the try that earns more."""
        second = replace(verdict, tallies=self.tallies(verdict, helpers), lent=helpers, advice=())
        if second.passed:
            return replace(second, doubt="", diagnosis=Diagnosis())
        theirs = f"the course's {' and '.join(helpers)} in place of yours"
        remedy = f"Correct {' and '.join(helpers)} first, and then check your work again."
        second = replace(second, diagnosis=Diagnosis(f"it fails even with {theirs}", remedy))
        if second.earned > verdict.earned and not verdict.doubt:
            return second
        return verdict.diagnosed(remedy=f"{verdict.diagnosis.remedy} It also fails with {theirs}.")

    def failing_helpers(self, verdict: Verdict, others: Iterable[Verdict]) -> list[str]:
        """The graded functions that fail and that this task uses. None of them may use the task."""
        is_open = verdict.is_read and verdict.doubt  # a person must choose the call
        if is_open or UsedCode(self.inventory, verdict.call).stub():
            return []
        defined = {part.name for part in self.parts}
        own = Call(verdict.call, verdict.section.task).function_among(defined)
        task = {own, self.function_of(verdict)}
        failing = {self.function_of(v) for v in others if is_called_as_usual(v) and not v.passed}
        used = failing & self.used_by(verdict.call)
        return sorted(name for name in used if task.isdisjoint(self.used_by(name)))

    def function_of(self, verdict: Verdict) -> str:
        """The solution's function or method for a task."""
        call = verdict.section.call
        return call.function_among(self.solution.code.defined) if call else ""

    def used_by(self, code: str) -> set[str]:
        """The names that some code leads to, in the student's work or in the solution."""
        used = set(re.findall(r"\w+", code))
        in_solution = {name.lstrip(".") for name in self.solution.code.needed_by(used)}
        while more := {name for p in self.parts if p.name in used for name in p.uses} - used:
            used |= more
        return used | in_solution

    def tallies(self, verdict: Verdict, helpers: list[str]) -> list[Tally]:
        """The solution's function may need another kind of array than the student's did."""
        section, lent = verdict.section, self.solution.code.excerpt(helpers)
        reference = zipped_package() if "memlearn_ref" in "".join(lent.values()) else b""
        runner = replace(self.first, child=None, reference=reference, lent=lent, helpers=helpers)
        call = Call(verdict.call, section.task)
        with closing(runner):
            for arrays in dict.fromkeys([verdict.arrays, *self.solution.chooser.styles]):
                sheet = AnswerSheet(runner, section, call, arrays)
                if sheet.share or not sheet.failure(Kind.ERROR):
                    break
        return [Tally(tally.skill, int(tally.passed), 1) for tally in sheet.tallies]


def is_called_as_usual(verdict: Verdict) -> bool:
    """Only then does the solution's function fit in the student's place."""
    return bool(verdict.section.call and verdict.call.endswith(verdict.section.call.text))
