"""What a known mistake is, how grave it is, and what a student who made it would answer."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, partial
from typing import Any

from ..calling.evaluation import plain
from .answers import Expected, any_of, mapped, numbers, shaped
from .case import Case

Expect = Callable[[Case], Expected]


class Fault(Enum):
    """A mistake's class, which decides what it costs."""

    SLIP = "a slip"  # a wrong constant, sign, rounding or distance
    MISUNDERSTANDING = "a misunderstanding"  # ignoring k, or taking the farthest rows
    NOT_THE_TASK = "not the task"  # a constant answer, or the answer to another task


SLIP, MISUNDERSTANDING, NOT_THE_TASK = Fault


@dataclass(frozen=True, eq=False)
class Mistake:
    """A small variation on the reference.

    Given a question, `vary` says what a student who made the mistake would answer. It returns the
    answer itself, or another case (or several) to which that is the right answer. Where the
    student's code could do anything, it raises an error.
    """

    text: str
    vary: Callable[[Case], Any]
    fault: Fault = SLIP
    if_weighted: Fault | None = None  # its class in weighted k-NN, if that is another
    on_paper: bool = True  # whether it can also happen with a pencil and the formula on the page
    remedy: str = ""  # what is wanted and where to look; {metric} stands for that convention
    finish: Callable[[Expected], Expected] = lambda answer: answer  # a last step, such as rounding

    def answers(self, expect: Expect, question: Case) -> Expected:
        varied = self.vary(question)
        cases = varied if isinstance(varied, list) else [varied]
        if isinstance(cases[0], Case):
            return self.finish(any_of(list(map(expect, cases))))
        return varied if isinstance(varied, Expected) else numbers(varied)


def predict(mistake: Mistake, expect: Expect, question: Case) -> Expected | None:
    """What a student who made this mistake would answer, or None if we cannot say."""
    try:
        return mistake.answers(expect, question)
    except (ValueError, ArithmeticError, IndexError):
        return None


def remedied(remedy: str, *mistakes: Mistake) -> list[Mistake]:
    return [replace(mistake, remedy=remedy) for mistake in mistakes]


def in_code(mistake: Mistake) -> Mistake:
    """A mistake that only a program makes, so that a practice sheet does not offer it."""
    return replace(mistake, on_paper=False)


def changing(text: str, fault: Fault = SLIP, **conventions: Any) -> Mistake:
    return Mistake(text, lambda c: c.but(**conventions), fault)


def instead(text: str, vary: Callable[[Case], Any]) -> Mistake:
    """The right answer to another task."""
    return Mistake(text, vary, NOT_THE_TASK)


def finishing(text: str, *changes: Callable[[Any], Any]) -> Mistake:
    """A slip that gives the right answer after a last change, or after any one of several."""

    def finish(right: Expected) -> Expected:
        return any_of([shaped(change(x)) for x in plain(right.values) for change in changes])

    return Mistake(text, lambda c: c, finish=finish)


def rounding(text: str, to: Callable[[float], float]) -> Mistake:
    """A number that lies halfway may be rounded either way."""
    down, up = partial(mapped, lambda x: to(x - 1e-9)), partial(mapped, lambda x: to(x + 1e-9))
    return finishing(text, down, up)


@cache
def multiplying(factor: float) -> Mistake:
    size = "have the wrong sign" if factor == -1 else f"are {factor:.4g} times the right ones"
    return finishing(f"your numbers {size}", partial(mapped, lambda x: factor * x))


def each_list(change: Callable[[Any], Any], depth: int, answer: Any) -> Any:
    """The answer with a change to each of its rows (of depth 1), or of its tables (of depth 2)."""
    if isinstance(answer, dict):
        return {key: each_list(change, depth, part) for key, part in answer.items()}
    if depth_of(answer) > depth:
        return [each_list(change, depth, part) for part in answer]
    return change(answer) if depth_of(answer) == depth else answer


def depth_of(answer: Any) -> int:
    return 1 + min(map(depth_of, answer), default=0) if isinstance(answer, list) else 0


transposed = partial(each_list, lambda table: [*map(list, zip(*table))], 2)
PLACES = ("whole numbers", "1 decimal", "2 decimals", "3 decimals", "4 decimals")
ROUNDING = remedied(
    "The answer must be right to about four digits. Look at any call of round or int.",
    in_code(rounding("you cut off the decimals", int)),
    *(
        replace(rounding(f"you round to {to}", partial(round, ndigits=n)), on_paper=n < 3)
        for n, to in enumerate(PLACES)
    ),
)
GENERAL = (  # these fit any task, and so does a constant factor
    finishing("your table is transposed: its rows should be its columns", transposed),
    finishing("your values are in the reverse order", partial(each_list, lambda r: r[::-1], 1)),
    finishing("your numbers are the squares of the right ones", partial(mapped, lambda x: x * x)),
    finishing("you take a square root too many", partial(mapped, math.sqrt)),
    finishing("your numbers are too large by 1", partial(mapped, lambda x: x + 1)),
    finishing("your numbers are too small by 1", partial(mapped, lambda x: x - 1)),
)
