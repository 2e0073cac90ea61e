"""Would every right answer to an own task agree with the solution's? We ask the solution.

Change what should not matter: the order of the rows or of the candidates, the labels' names, or the
numbers' last digits. If a change leaves the answer alone on most cases, then a case on which it
does not has a tie, or an answer that rounding decides.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any

from ..calling.evaluation import kind_of
from ..tasks.answers import mapped, numbers_in, shaped, values_in
from ..tasks.case import Case

Change = Callable[[Case], Case]


def reversed_rows(c: Case) -> Case:
    return c.but(xs=c.xs[::-1], ys=c.ys[::-1], predictions=c.predictions[::-1])


def reversed_candidates(c: Case) -> Case:
    return c.but(ks=c.ks[::-1], sigmas=c.sigmas[::-1])


def other_name(label: float) -> float:
    """0 and 1 change places, as do 2 and 3, and so on."""
    return label + 1 - 2 * (label % 2)


def swapped_labels(c: Case) -> Case:
    columns = {name: getattr(c, name) for name in ("ys", "query_ys", "predictions")}
    is_possible = c.has_labels and c.classes % 2 == 0
    return c.but(**mapped(other_name, columns)) if is_possible else c


def nudged(seed: int, size: float, c: Case) -> Case:
    """Opposite sizes with one seed move each number both ways, so one of them upsets any tie."""
    rng = Random(seed)
    names = ["xs", "queries", "a", "b", *([] if c.has_labels else ["ys"])]
    columns = {name: getattr(c, name) for name in names}
    return c.but(**mapped(lambda value: value + size * (rng.random() - 0.5), columns))


CHANGES: Sequence[Change] = (
    reversed_candidates,
    swapped_labels,
    reversed_rows,
    *(partial(nudged, seed, size) for seed in range(3) for size in (1e-6, -1e-6)),
)


class Agreement:
    """The changes that this solution's answers do not usually depend on."""

    def __init__(self, answer: Callable[[Case], Any], samples: Sequence[Case]) -> None:
        self.answer = answer
        samples = [case for case in samples if is_finite(answer(case))]
        # Ties for the best candidate can be common. But its place in the list never matters.
        chooses = all(len({*c.ks, *c.sigmas} & {*numbers_in(answer(c))}) == 1 for c in samples)
        self.changes = [
            change
            for change in CHANGES
            if 2 * sum(self.survives(change, case) for case in samples) > len(samples)
            or (change is reversed_candidates and chooses)
        ]

    def survives(self, change: Change, case: Case) -> bool:
        before, after = self.answer(case), self.answer(change(case))
        is_same = shaped(before).accepts
        return is_same(after) or (change is swapped_labels and is_same(mapped(other_name, after)))

    def is_settled(self, case: Case) -> bool:
        """Whether the case has one finite answer."""
        return is_finite(self.answer(case)) and all(self.survives(c, case) for c in self.changes)


def is_finite(answer: Any) -> bool:
    numbers = [value for value in values_in(answer) if isinstance(value, float)]
    return not kind_of(answer) and all(map(math.isfinite, numbers))
