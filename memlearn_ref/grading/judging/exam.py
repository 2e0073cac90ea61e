"""One task's seeded cases with their right answers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..tasks.answers import Expected
from ..tasks.case import Case
from ..tasks.forms import TABLE_FORMS
from ..tasks.mistake import Mistake
from ..tasks.task import Draw, Sampler, Skill
from .calls import Call
from .section import Section

MAX_DRAWS = 20_000  # for one fair case
MAX_UNSETTLED = 30  # fair cases in a row to which the solution has no one answer


@dataclass(eq=False)
class Problem:
    skill: Skill
    case: Case
    expected: list[list[Expected]]  # for each reading, and in it for each question
    turn: int = 0  # its place among its skill's problems
    mistaken: dict[tuple[Mistake, int], list[Expected | None]] = field(default_factory=dict)


class Attempt(NamedTuple):
    """A submission's answers to one problem."""

    problem: Problem
    answers: Sequence[Any]

    def marks(self, reading: int) -> list[bool]:
        """Whether each answer is right."""
        return [e.accepts(a) for e, a in zip(self.problem.expected[reading], self.answers)]


class Exam:
    """The same for everyone whose call uses the same `inputs`."""

    def __init__(self, section: Section, inputs: Collection[str]) -> None:
        self.task, self.readings, self.inputs = section.task, section.readings, inputs
        self.name = section.name
        self.problems: list[Problem] = []
        for skill in section.skills:
            rng = Sampler(f"{section.seed} {self.task.name} {skill.name}")
            rng.fixed = section.conventions
            cases = self.task.cases_per_skill * skill.effort if section.counts(skill) else 3
            for turn in range(cases):
                case = self.draw(skill, skill.draws[turn % len(skill.draws)], rng)
                self.problems.append(self.problem(skill, case, turn))

    def draw(self, skill: Skill, draw: Draw, rng: Sampler) -> Case:
        """A fair case that the solution settles. If none is, the solution's check reports that."""
        for _ in range(MAX_UNSETTLED):
            if self.task.is_settled(case := self.fair_case(skill, draw, rng)):
                return case
        return self.draw(skill, skill.spare, rng) if skill.spare and skill.spare != draw else case

    def fair_case(self, skill: Skill, draw: Draw, rng: Sampler) -> Case:
        """Draw until a case is fair, or has enough fair queries."""
        for _ in range(MAX_DRAWS):
            case = self.task.adapt(draw(rng).but(**self.readings[0]), self.inputs)
            fair = [question for question in case.questions() if self.is_fair(skill, question)]
            if fair and (case.is_whole or not case.queries):
                return case
            if len(fair) >= 2:
                kept = len(fair) if case.may_tie else rng.randint(3, 5)
                return case.but(queries=[question.query for question in fair[:kept]])
        raise ValueError(
            f"[{self.name}] has no fair case of {skill.name!r} in these sizes: change rows, "
            "features or classes, or waive that skill"
        )

    def is_fair(self, skill: Skill, question: Case) -> bool:
        """Robustness and ties have skills of their own, and must cost nothing in the others."""
        try:
            if not skill.is_extreme and not self.task.is_fair(question):
                return False
            for reading in self.readings:
                unpinned = question.but(**{**reading, "ties": None, "earlier_rows": False})
                if len(self.task.expect(unpinned).values) > 1 and not question.may_tie:
                    return False
        except (ValueError, ArithmeticError):  # the reference refuses it
            return False
        return True

    def problem(self, skill: Skill, case: Case, turn: int = 0) -> Problem:
        questions = [case.but(**reading).questions() for reading in self.readings]
        return Problem(skill, case, [list(map(self.task.expect, each)) for each in questions], turn)

    def best_reading(self, attempts: Sequence[Attempt]) -> int:
        """The convention that the answers follow, or come closest to."""

        def merit(reading: int) -> tuple[int, int]:
            marks = [attempt.marks(reading) for attempt in attempts]
            failed = {a.problem.skill.name for a, v in zip(attempts, marks) if not all(v)}
            return -len(failed), sum(map(sum, marks))

        return max(range(len(self.readings)), key=merit) if self.readings[1:] else 0


def exam_for(section: Section, call: Call) -> Exam:
    """Drawing an exam takes a while, so the section keeps it for the rest of the class."""
    inputs = call.inputs | (set(section.task.inputs) - set(section.task.optional))
    inputs |= call.forms.keys() & TABLE_FORMS.keys()
    exam: Exam = section.exams.get(inputs) or Exam(section, inputs)
    section.exams[inputs] = exam
    return exam
