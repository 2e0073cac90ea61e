"""One task's seeded cases with their right answers, and the diagnosis of wrong ones."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from ..calling.evaluation import kind_of
from ..tasks.answers import Expected
from ..tasks.case import Case
from ..tasks.task import Draw, Mistake, Skill
from .calls import Call
from .section import Section

MIN_EVIDENCE = 2  # wrong answers that a mistake must predict before it is named
MAX_DRAWS = 20_000  # for one fair case


@dataclass(eq=False)
class Problem:
    skill: Skill
    case: Case
    expected: list[list[Expected]]  # for each reading, and in it for each question
    turn: int = 0  # its place among its skill's problems
    mistaken: dict[tuple[str, int], list[Expected | None]] = field(default_factory=dict)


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
        self.problems: list[Problem] = []
        for skill in section.skills:
            rng = Random(f"{section.seed} {self.task.name} {skill.name}")
            cases = self.task.cases_per_skill * skill.effort if section.counts(skill) else 3
            for turn in range(cases):
                case = self.draw(skill, skill.draws[turn % len(skill.draws)], rng)
                self.problems.append(self.problem(skill, case, turn))

    def draw(self, skill: Skill, draw: Draw, rng: Random) -> Case:
        """Draw until a case is fair, or has enough fair queries."""
        for _ in range(MAX_DRAWS):
            case = self.task.adapt(draw(rng).but(**self.readings[0]), self.inputs)
            fair = [question for question in case.questions() if self.is_fair(skill, question)]
            if fair and not case.queries:
                return case
            if len(fair) >= 2:
                kept = len(fair) if case.may_tie else rng.randint(3, 5)
                return case.but(queries=[question.query for question in fair[:kept]])
        raise RuntimeError(f"no fair case of {skill.name!r} came up in {MAX_DRAWS} draws")

    def is_fair(self, skill: Skill, question: Case) -> bool:
        """Robustness and ties have skills of their own, and must cost nothing in the others."""
        try:
            if not skill.advice and not self.task.is_fair(question):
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

    def diagnose(self, attempts: Sequence[Attempt]) -> Mistake | None:
        """The known mistake that accounts for every answer, right and wrong, if there is one."""
        attempts = [attempt for attempt in attempts if not attempt.problem.skill.advice]
        best = self.best_reading(attempts)
        for reading in sorted(range(len(self.readings)), key=lambda other: other != best):
            wrong_first = sorted(attempts, key=lambda attempt: all(attempt.marks(reading)))
            for mistake in self.task.mistakes:
                if self.explains(mistake, wrong_first, reading):
                    return mistake
        return None

    def explains(self, mistake: Mistake, attempts: Sequence[Attempt], reading: int) -> bool:
        evidence = 0
        for problem, answers in attempts:
            key = (mistake.text, reading)
            if key not in problem.mistaken:
                questions = problem.case.but(**self.readings[reading]).questions()
                problem.mistaken[key] = [mistake.answers(q, self.task.expect) for q in questions]
            predictions = problem.mistaken[key]
            if None in predictions and all(map(kind_of, answers)):
                continue  # one query's exception fails its whole batch
            for predicted, right, answer in zip(predictions, problem.expected[reading], answers):
                if predicted and not predicted.accepts(answer):
                    return False
                evidence += bool(predicted) and not right.accepts(answer)
        return evidence >= MIN_EVIDENCE


def exam_for(section: Section, call: Call) -> Exam:
    """Drawing an exam takes a while, so the section keeps it for the rest of the class."""
    inputs = call.inputs | (set(section.task.inputs) - set(section.task.optional))
    exam: Exam = section.exams.get(inputs) or Exam(section, inputs)
    section.exams[inputs] = exam
    return exam
