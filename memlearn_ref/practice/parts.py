"""What the kinds of problem share: random numbers, questions, tables and figures."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import combinations
from random import Random
from typing import Any, TypeVar

from ..figures.axes import Axis
from ..figures.plots import class_dots
from ..figures.svg import Figure, Panel, text
from ..grading.tasks.case import Case
from ..grading.tasks.mistake import predict
from ..grading.tasks.task import Task
from .problem import Answer, Question, Table

T = TypeVar("T")
NAMES = "ABCDEFG"  # of the rows
ONE_FEATURE = "The distance is the difference in x, without its sign."


class Unsuitable(Exception):
    """These numbers are awkward, or do not make the problem's point. Others will be drawn."""


def require(condition: bool) -> None:
    if not condition:
        raise Unsuitable


# Of all of Random's methods, only random() is promised to be the same on every Python.


def pick(rng: Random, options: Sequence[T]) -> T:
    return options[int(rng.random() * len(options))]


def several(rng: Random, options: Iterable[T], count: int) -> list[T]:
    """Different options, in a random order."""
    return sorted(options, key=lambda _: rng.random())[:count]


def fixed(number: float | Decimal, places: int = 2) -> Decimal:
    """Rounded as at school, to a number that adds and multiplies exactly as it does on paper.

    >>> fixed(0.125), fixed(0.1) + fixed(0.2), fixed(-1e-15)
    (Decimal('0.13'), Decimal('0.30'), Decimal('0.00'))
    """
    cleaned = Decimal(f"{number:.9f}")  # a float's last digits differ between Pythons
    return cleaned.quantize(Decimal(10) ** -places, ROUND_HALF_UP) + 0  # + 0 turns −0 into 0


def ask(
    words: str,
    task: Task,
    case: Case,
    written: Callable[[Any], Answer] = fixed,
    choices: Sequence[str] = (),
) -> Question:
    """One of the grader's tasks as a question, with the mistakes that the grader knows for it."""
    right, mistakes = set(map(written, task.expect(case).values)), {}
    require(len(right) == 1)  # there is no tie that the stated rules leave open
    for mistake in task.mistakes:
        if mistake.on_paper and (wrong := predict(mistake, task.expect, case)) and wrong.values:
            mistakes[mistake.text] = set(map(written, wrong.values))
    return Question(words, right.pop(), mistakes, choices)


def by_row(columns: Mapping[str, Sequence[object]]) -> Table:
    """The columns side by side, with a letter for each row."""
    return [["row", *columns], *zip(NAMES, *columns.values())]


def plane(
    across: Axis,
    up: Axis,
    points: Sequence[Any],
    query: Any = None,
    labels: Sequence[str] = (),
) -> Figure:
    """The points with their letters, and the query."""
    panel = Panel("", across, up, 200, 200)
    places = list(map(panel.place, [*points, query] if query else points))
    gaps = [round(math.dist(a, b)) for a, b in combinations(places, 2)]
    require(min(gaps) >= 20)  # pixels, so that there is room for the letters
    if labels:
        class_dots(panel, points, labels)
    else:
        panel.dots(points)
    if query:
        panel.disks([query], [6], "query")
    panel.marks += [text(x + 9, y - 4, name) for name, (x, y) in zip(NAMES[: len(points)], places)]
    return Figure([panel], f"The rows of the table, by {across.name} and {up.name}.")
