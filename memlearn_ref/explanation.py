"""The table that you would write by hand for one prediction."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple

from ._support.text import html_table, show, some, table
from ._support.types import Weighting, Y
from .local_fits import weighted_mean
from .neighbors import Neighborhood, k_smallest, tie_limit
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
            names = some([self.row_name(row) for row in self.tied_out])
            last = self.row_name(self.steps[-1].row)
            notes.append(f"Tied distances: row {last} is earlier, so it keeps out {names}.")
        if self.votes:
            ranked = sorted(self.votes.items(), key=lambda vote: -round(vote[1], 12))
            notes.append("Votes: " + some([f"{show(y)} {share:.1%}" for y, share in ranked]))
            tied = [y for y, share in self.votes.items() if tie_limit(share) >= ranked[0][1]]
            if len(tied) > 1:
                names = some([show(label) for label in tied])
                why = self._why(tied[0], tied[1]) if self.prediction == tied[0] else ""
                notes.append(f"Tied vote: of {names}, the rule takes {show(self.prediction)}{why}.")
        return [*notes, f"Prediction: {show(self.prediction)}"]

    def _why(self, winner: Y, rival: Y) -> str:
        first, second = (
            min(s.distance for s in self.steps if s.target == y) for y in (winner, rival)
        )
        if second <= tie_limit(first):
            return ", whose nearest member is as near and in an earlier row"
        return ", which has the nearest member"

    def __repr__(self) -> str:
        return "\n".join([table(self.cells()), *self.notes()])

    def _repr_html_(self) -> str:
        return html_table(self.cells(), self.notes())


def worked_steps(
    near: Neighborhood[Y], weights: Sequence[float], weighting: Weighting
) -> tuple[list[Step], list[str]]:
    """A step for each neighbor, nearest first, and any remark on the weights.

    A kernel may have divided its weights by the largest. The table shows the formula's own weights
    instead, if they are neither too large nor too small for a float, and give the same shares.
    """
    total = math.fsum(weights)
    shares = [weight / total for weight in weights]
    shown, remarks = weights, []
    if formula := getattr(weighting, "weight", None):
        try:
            literal = [formula(d) for d in near.distances]
            size = math.fsum(literal)
        except ArithmeticError:
            literal, size = [], math.inf
        if size == math.inf and min(near.distances) == 0:
            remarks = ["1/0 is infinite, so the exact matches share all the weight."]
        elif not 1e-150 < size < math.inf:
            remarks = ["The weights are extreme, so they are relative to the nearest's."]
        elif math.dist([weight / size for weight in literal], shares) < 1e-9:
            shown = literal
    details = dict(zip(near.rows, zip(shown, shares, near.targets)))
    ranked = k_smallest(near.distances, len(near.rows), near.rows)
    return [Step(row, distance, *details[row]) for distance, row in ranked], remarks


def tied_out(near: Neighborhood[Y], index: Index) -> list[int]:
    """The rows that are as near as the last neighbor, but that the tie rule left out."""
    last, chosen = near.distances[-1], set(near.rows)
    return [
        row
        for distance, row in zip(*index.within(near.query, last))
        if row not in chosen and distance <= tie_limit(last) and last <= tie_limit(distance)
    ]
