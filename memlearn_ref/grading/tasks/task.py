"""What a task is made of: cases, the skills that they test, and the mistakes that they expose."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import SimpleNamespace
from typing import Any

from ..answers import Expected, either, numbers


class Case(SimpleNamespace):
    """The inputs by name (`case.xs`, `case.k`), with the conventions in force (`case.metric`)."""

    def but(self, **changes: Any) -> Case:
        changed = Case(**{**vars(self), **changes})
        vars(changed).pop("distances", None)
        return changed

    @cached_property
    def distances(self) -> list[float]:
        """Each row's distance from the query."""
        return [self.metric(x, self.query) for x in self.xs]

    def has(self, name: str) -> bool:
        return bool(getattr(self, name, None))

    def questions(self) -> list[Case]:
        """The case once for each of its queries, or else just the case."""
        return [self.but(query=query) for query in self.queries] if self.has("queries") else [self]


Draw = Callable[[Random], Case]


@dataclass(frozen=True)
class Skill:
    """An equal share of a task's points, which is earned by getting all its cases right.

    A skill with `advice` is robustness: it costs nothing, unless the assignment requires it.
    """

    name: str
    draws: Sequence[Draw]  # these take turns
    advice: str = ""
    applies: Callable[[Case], bool] = lambda conventions: True
    effort: int = 1  # times the usual number of cases, where a bug shows only now and then


@dataclass(frozen=True)
class Mistake:
    """A small variation on the reference.

    Given a question, `vary` says what a student who made the mistake would answer. It returns the
    answer itself, or another case (or several) to which that is the right answer. Where the
    student's code could do anything, it raises an error.
    """

    text: str
    vary: Callable[[Case], Any]
    elsewhere: bool = False  # whether this is the right answer to some other task

    def answers(self, question: Case, expect: Callable[[Case], Expected]) -> Expected | None:
        """What the student would answer, or None if we cannot say."""
        try:
            varied = self.vary(question)
            if isinstance(varied, Case):
                return expect(varied)
            if isinstance(varied, list) and isinstance(varied[0], Case):
                return either(list(map(expect, varied)))
            return varied if isinstance(varied, Expected) else numbers(varied)
        except (ValueError, ArithmeticError, IndexError):
            return None


@dataclass(frozen=True)
class Task:
    """Something to implement. It is named after the library's function, and so are its inputs."""

    name: str
    inputs: Sequence[str]
    statement: str  # for the handout
    expect: Callable[[Case], Expected]
    skills: Sequence[Skill]  # the easiest first
    mistakes: Sequence[Mistake] = ()  # the narrowest first
    words: str = "^$"  # a pattern for the names that students give such a function
    rivals: str = "^$"  # and one for names that belong to another task
    conventions: Sequence[str] = ()
    optional: Collection[str] = ()  # inputs that a call may leave out
    adapt: Callable[[Case, Collection[str]], Case] = lambda case, inputs_used: case
    is_fair: Callable[[Case], bool] = lambda question: True  # may it cost marks?
    working: Callable[[Case], str] = lambda question: ""  # the solution, step by step
    cases_per_skill: int = 9


def changing(text: str, elsewhere: bool = False, **conventions: Any) -> Mistake:
    return Mistake(text, lambda c: c.but(**conventions), elsewhere)


def rounding(expect: Callable[[Case], Expected]) -> list[Mistake]:
    """Right answers, rounded. One that lies halfway may go either way."""

    def rounded(digits: int) -> Callable[[Case], Expected]:
        return lambda c: numbers(
            *(round(value + nudge, digits) for value in expect(c).values for nudge in (-1e-9, 1e-9))
        )

    places = ["whole numbers", "1 decimal", "2 decimals", "3 decimals", "4 decimals"]
    return [Mistake(f"you round to {name}", rounded(n)) for n, name in enumerate(places)]
