"""What the indexes share: a search offers rows to a shortlist, and skips what cannot get on it."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterable, Sequence
from itertools import repeat

from .._support.checks import check_choices, check_k
from .._support.formulas import unwrap
from .._support.types import Input, Metric
from ..metrics import euclidean
from ..neighbors import Neighbor, k_smallest, tie_limit


class Ball:
    """Keeps every row that it is offered. A search may skip those beyond the radius."""

    def __init__(self, radius: float) -> None:
        self.radius = radius
        self.distances: list[float] = []
        self.rows: list[int] = []

    def offer(self, distances: Sequence[float], rows: Sequence[int]) -> None:
        self.distances += distances
        self.rows += rows


class Shortlist(Ball):
    """A ball that shrinks to the k-th smallest distance so far, and whatever ties with that."""

    def __init__(self, k: int) -> None:
        super().__init__(math.inf)
        self.best = [-math.inf] * k  # a heap of −distance, so that the k-th smallest is on top

    def offer(self, distances: Sequence[float], rows: Sequence[int]) -> None:
        if min(distances) <= self.radius:
            self.distances += distances
            self.rows += rows
            for distance in sorted(distances):
                if distance >= -self.best[0]:
                    break
                heapq.heapreplace(self.best, -distance)
            self.radius = tie_limit(-self.best[0])


class Index:
    """The examples, arranged for searching. A subclass says in `visit` which rows to look at."""

    def __init__(self, xs: Iterable[Input], metric: Metric = euclidean) -> None:
        check_choices(metric=metric)
        self.metric = metric
        # The points are checked once, here. `formula` is the metric without its own checks.
        self.formula, self.xs = unwrap(metric, xs)
        self.calls = 0

    def nearest(self, query: Input, k: int) -> list[Neighbor]:
        """The k examples nearest to the query, nearest first."""
        check_k(k, len(self.xs))
        found = Shortlist(k)
        self.visit(self.xs.as_query(query), found)
        inside = {row: d for row, d in zip(found.rows, found.distances) if d <= found.radius}
        return k_smallest(list(inside.values()), k, inside)

    def within(self, query: Input, radius: float) -> tuple[Sequence[float], Sequence[int]]:
        """The distances and rows, in row order, of at least the examples within the radius."""
        found = Ball(tie_limit(radius))
        self.visit(self.xs.as_query(query), found)
        distance_of = dict(zip(found.rows, found.distances))
        rows = sorted(distance_of)
        return [distance_of[row] for row in rows], rows

    def visit(self, query: Input, found: Ball) -> None:
        """Offer to `found` every row that may lie within its radius."""
        found.offer(self.measure(self.xs, query), range(len(self.xs)))

    def measure(self, points: Sequence[Input], query: Input) -> list[float]:
        """The query's distances to the points, counted."""
        self.calls += len(points)
        return list(map(self.formula, points, repeat(query)))
