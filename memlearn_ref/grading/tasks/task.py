"""What a task is made of: cases, the skills that they test, and the mistakes that they expose."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from random import Random
from typing import Any

from .answers import Expected, matching, numbers
from .case import Case
from .forms import FLAT_FORMS, FORMS, Form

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
    remedy: str = ""  # what is wanted and where to look; {metric} stands for that convention

    def answers(self, question: Case, expect: Callable[[Case], Expected]) -> Expected | None:
        """What the student would answer, or None if we cannot say."""
        try:
            varied = self.vary(question)
            cases = varied if isinstance(varied, list) else [varied]
            if isinstance(cases[0], Case):
                choices = list(map(expect, cases))
                return matching(lambda answer: any(each.accepts(answer) for each in choices))
            return varied if isinstance(varied, Expected) else numbers(varied)
        except (ValueError, ArithmeticError, IndexError):
            return None


@dataclass(frozen=True, eq=False)
class Task:
    """Something to implement. It is named after the library's function, and so are its inputs."""

    name: str
    inputs: Sequence[str]
    statement: str  # for the handout
    expect: Callable[[Case], Expected]
    skills: Sequence[Skill]  # the easiest first
    mistakes: Sequence[Mistake] = ()  # the narrowest first
    look: str = "Compare your formula with that one, step by step."  # unless a mistake knows better
    conventions: Sequence[str] = ()
    optional: Collection[str] = ()  # inputs that a call may leave out
    adapt: Callable[[Case, Collection[str]], Case] = lambda case, inputs_used: case
    is_fair: Callable[[Case], bool] = lambda question: True  # may it cost marks?
    working: Callable[[Case], str] = lambda question: ""  # the solution, step by step
    cases_per_skill: int = 9

    # For the search for a call. The first four are patterns for names; (?!) matches none.
    words: str = "(?!)"  # of a function that does this task
    rivals: str = "(?!)"  # of a function that does another
    switch: str = "(?!)"  # of an option that turns this task on
    one_column: str = "(?!)"  # of a first parameter that takes a column where we pass a table
    is_asymmetric: bool = False  # whether swapping two inputs would give another task's answer
    parts: Sequence[str] = ()  # slices of a long result that may be the answer
    extra_forms: Mapping[str, Form] = field(default_factory=dict)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The names that a call for this task can use."""
        forms = {name: Form((name,), attrgetter(name)) for name in self.inputs}
        if "xs" in self.inputs:
            forms |= {name: form for name, form in FORMS.items() if {*form.holds} <= {*self.inputs}}
        return {
            **forms,
            **(FLAT_FORMS if "features" in self.conventions else {}),
            **self.extra_forms,
        }


def remedied(remedy: str, *mistakes: Mistake) -> list[Mistake]:
    return [replace(mistake, remedy=remedy) for mistake in mistakes]


def changing(text: str, elsewhere: bool = False, **conventions: Any) -> Mistake:
    return Mistake(text, lambda c: c.but(**conventions), elsewhere)


def rounding(expect: Callable[[Case], Expected]) -> list[Mistake]:
    """Right answers, rounded. One that lies halfway may go either way."""

    def rounded(digits: int) -> Callable[[Case], Expected]:
        return lambda c: numbers(
            *(round(value + nudge, digits) for value in expect(c).values for nudge in (-1e-9, 1e-9))
        )

    places = ["whole numbers", "1 decimal", "2 decimals", "3 decimals", "4 decimals"]
    remedy = "The answer must be right to about four digits. Look at any call of round or int."
    return [Mistake(f"you round to {p}", rounded(n), remedy=remedy) for n, p in enumerate(places)]
