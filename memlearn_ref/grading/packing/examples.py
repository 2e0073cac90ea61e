"""A small example of a task, for the handout. It is one of the public cases, made smaller."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ..judging import shrinking
from ..judging.calls import Call
from ..judging.exam import Problem, exam_for
from ..judging.section import Section
from ..tasks.answers import mapped, numbers_in
from ..tasks.case import Case
from ..tasks.recorded import inputs_of

# A smaller case than this shows too little.
LEAST = {"xs": 5, "ys": 5, "a": 3, "queries": 2, "ks": 2, "sigmas": 2, "k": 3, "n": 5, "folds": 2}
TRIES = 4  # of the cases, which are made smaller


def example(section: Section, call: Call) -> Problem:
    exam = exam_for(section, call)
    usual = [p for p in exam.problems if section.counts(p.skill) and not p.case.may_tie]
    most = {name: max(size(p.case, name) for p in usual) for name in LEAST}

    def is_telling(case: Case) -> bool:
        """Whether it is large enough, and has two features and numbers of an everyday size."""
        is_large = all(size(case, name) >= min(LEAST[name], most[name]) for name in LEAST)
        values = [*map(abs, numbers_in([*case.xs, *case.queries])), case.sigma]
        is_plain = max(values) < 20 and not 0 < case.sigma < 0.5
        return is_large and is_plain and all(len(x) == (case.features or 2) for x in case.xs)

    def made_small(problem: Problem) -> Problem:
        def is_good(case: Case) -> bool:
            is_fair = all(exam.is_fair(problem.skill, each) for each in case.questions())
            varies = len(set(case.ys)) != 1 and len({*map(tuple, case.xs)}) == len(case.xs)
            varies = varies and not (case.ys and case.ys == case.predictions)
            return is_telling(case) and varies and is_fair and exam.task.is_settled(case)

        steps = (*shrinking.SMALLER, rounded)
        return exam.problem(problem.skill, shrinking.shrink(problem.case, is_good, steps))

    chosen = sorted(usual, key=lambda problem: not is_telling(problem.case))[:TRIES]
    return min(map(made_small, chosen), key=lambda p: (not is_telling(p.case), length(p.case)))


def size(case: Case, name: str) -> int:
    value = getattr(case, name)
    return value if isinstance(value, int) else len(value)


def length(case: Case) -> int:
    return len(repr(inputs_of(case)))


def rounded(case: Case) -> Iterator[Case]:
    tables = {name: getattr(case, name) for name in shrinking.NUMBERS if name != "scales"}
    for digits in range(3):
        yield case.but(**mapped(partial(round, ndigits=digits), tables))
