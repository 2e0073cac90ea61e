"""The table that you would write by hand for one prediction."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol

from ._support.inputs import Points
from ._support.needs import Needs
from ._support.text import html_table, show, some, table
from ._support.types import Input, Weighting, Y
from .kernels import InverseDistance, Kernel
from .local_fits import vote_shares, weighted_mean
from .neighbors import Neighborhood, k_smallest, tie_limit
from .scaling import Scaler
from .search import Index

MOST_SHOWN = 15


class Step(NamedTuple):
    """One neighbor's line of the table. Its share is its weight over the sum of the weights."""

    row: int
    distance: float
    weight: float
    share: float
    target: Any  # a Y, but before Python 3.11 a NamedTuple cannot be generic


@dataclass(frozen=True, repr=False)
class Explanation(Generic[Y]):
    """A prediction and its arithmetic. Print it, or let a notebook show it."""

    prediction: Y
    steps: Sequence[Step]  # all the neighbors, nearest first
    averaged: bool  # whether the prediction is Σ share × target
    votes: dict[Y, float]  # for a vote, each label's share
    tied_out: Sequence[int]  # rows as near as the last neighbor, which the tie rule left out
    remarks: Sequence[str]
    row_name: Callable[[int], str] = str

    def cells(self) -> list[list[str]]:
        """The header, a line for each of the nearest neighbors, one for the rest, and the sum."""
        shown = len(self.steps) if len(self.steps) <= MOST_SHOWN else 10
        lines = [["row", "distance", "weight", "share", "target", "share * target"]]
        for step in self.steps[:shown]:
            name = self.row_name(step.row)
            lines.append(self._line(name, [step], show(step.distance), show(step.target)))
        if rest := self.steps[shown:]:
            lines.append(self._line(f"{len(rest)} more", rest, f">= {show(rest[0].distance)}"))
        lines.append(self._line("sum", self.steps))
        return lines if self.averaged else [line[:-1] for line in lines]

    def _line(
        self, name: str, steps: Sequence[Step], distance: str = "", target: str = ""
    ) -> list[str]:
        _, _, weights, shares, targets = zip(*steps)
        share, product = math.fsum(shares), "0"
        if self.averaged and share > 0:
            mean = weighted_mean(targets, shares)
            product = show([share * y for y in mean] if isinstance(mean, list) else share * mean)
        return [name, distance, show(math.fsum(weights)), show(share), target, product]

    def notes(self) -> list[str]:
        """What follows the table: any ties, the vote, and last of all the prediction."""
        notes = list(self.remarks)
        if self.tied_out:
            notes.append(self._distance_tie())
        if self.votes:
            ranked = sorted(self.votes.items(), key=lambda vote: -round(vote[1], 12))
            shares = [f"{share:.1%} for label {show(y)}" for y, share in ranked]
            notes.append(f"Votes: {some(shares)}")
            tied = [y for y, share in self.votes.items() if tie_limit(share) >= ranked[0][1]]
            if len(tied) > 1:
                names = listed([show(label) for label in tied])
                notes.append(f"Labels {names} tie in the vote. {self._why_it_wins(tied)}")
        return [*notes, f"Prediction: {show(self.prediction)}"]

    def _distance_tie(self) -> str:
        last = self.steps[-1].distance
        used = [self.row_name(s.row) for s in self.steps if last <= tie_limit(s.distance)]
        left_out = [self.row_name(row) for row in self.tied_out]
        tie = f"Rows {listed(used + left_out)} are equally far from the query."
        if len(used) == 1:
            return f"{tie} Row {used[0]} is used because it comes first."
        return f"{tie} Rows {listed(used)} are used because they come first."

    def _why_it_wins(self, tied: Sequence[Y]) -> str:
        winner = show(self.prediction)
        if self.prediction != tied[0]:
            return f"The tie rule chooses label {winner}."
        first, second = (min(s.distance for s in self.steps if s.target == y) for y in tied[:2])
        if second <= tie_limit(first):
            return f"Label {winner} wins because its example comes first among the equally near."
        return f"Label {winner} wins because it has the nearer example."

    def __repr__(self) -> str:
        return "\n".join([table(self.cells()), *self.notes()])

    def _repr_html_(self) -> str:
        return html_table(self.cells(), self.notes())


def listed(names: Sequence[str], most: int = 5) -> str:
    """Two or more names, as in a sentence.

    >>> listed("abc"), listed("abc", most=2)
    ('a, b and c', 'a, b and 1 more')
    """
    return some(names, most) if len(names) > most else f"{some(names[:-1], most)} and {names[-1]}"


class Learner(Protocol):
    """What an explanation needs from a fitted `MemoryLearner`, which a later module defines."""

    k: int | None
    weighting: Weighting
    local_fit: Callable[..., Any]
    needs: Needs
    xs: Points
    scale: Callable[[Input], Input] | None
    index: Index

    def weigh(self, distances: Sequence[float]) -> Sequence[float]: ...
    def extras(self, near: Neighborhood) -> dict[str, object]: ...


def worked_out(
    model: Learner, x: Input, near: Neighborhood, may_tie: bool = True
) -> Explanation[Any]:
    """The table for these neighbors of x. `may_tie` looks for other rows as near as the last."""
    weights, extras, needs = model.weigh(near.distances), model.extras(near), model.needs
    prediction = model.local_fit(near.targets, weights, **extras)
    shown, remarks = shown_weights(model, near.distances, weights)
    total = math.fsum(weights) or math.nan  # your own fit may accept weights that add up to 0
    details = dict(zip(near.rows, zip(shown, [w / total for w in weights], near.targets)))
    ranked = k_smallest(near.distances, len(near.rows), near.rows)
    steps = [Step(row, distance, *details[row]) for distance, row in ranked]
    if needs.remark:
        extras, units = in_data_units(model, extras, x, near.rows)
        remarks += needs.remark(near.targets, weights, **extras) + units
    _, _, shown, _, targets = zip(*steps)
    return Explanation(
        prediction,
        steps,
        averaged=needs.targets == "numbers" and needs.only_ratios and needs.only_sums,
        votes=vote_shares(targets, shown) if needs.targets == "labels" and any(shown) else {},
        tied_out=tied_out(near, model.index) if model.k and may_tie else [],
        remarks=remarks,
    )


def shown_weights(
    model: Learner, distances: Sequence[float], weights: Sequence[float]
) -> tuple[Sequence[float], list[str]]:
    """The table's weights, and any remark on them.

    They are those that the fit was given. But if only their ratios matter, the table has the
    formula's own weights, which you can check by hand, unless they do not fit in a float.
    """
    weighting = model.weighting
    if not isinstance(weighting, (Kernel, InverseDistance)):
        return weights, []
    try:
        literal = [weighting.weight(d) for d in distances]
        size = math.fsum(literal)
    except ArithmeticError:
        literal, size = [], math.inf
    if size == math.inf and min(distances) == 0:
        return weights, ["1/0 is infinite, so the examples at distance 0 share all the weight."]
    if 1e-150 < size < math.inf or literal == weights:
        return literal, []
    return weights, [
        "The formula's weights are too small or too large to show, so each is divided "
        "by the nearest example's weight. The shares stay the same."
    ]


def in_data_units(
    model: Learner, extras: dict[str, object], x: Input, rows: Sequence[int]
) -> tuple[dict[str, object], list[str]]:
    """A remark's arguments in the data's own units, or else a line that says they are scaled."""
    if isinstance(model.scale, Scaler):  # a line stays a line when only the units change
        unscaled = {"query": x, "xs": [model.xs[row] for row in rows]}
        return {name: unscaled.get(name, value) for name, value in extras.items()}, []
    is_scaled = model.scale and "xs" in extras
    return extras, ["Here x and the query are the scaled values."] if is_scaled else []


def tied_out(near: Neighborhood, index: Index) -> list[int]:
    """The rows that are as near as the last neighbor, but that the tie rule left out."""
    last, chosen = near.distances[-1], set(near.rows)
    return [
        row
        for distance, row in zip(*index.within(near.query, last))
        if row not in chosen and distance <= tie_limit(last) and last <= tie_limit(distance)
    ]
