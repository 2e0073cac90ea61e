"""The default search: look at every example."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from .._support.checks import check_k
from .._support.formulas import Stretched
from .._support.types import Input, Vector
from ..neighbors import Neighbor, k_smallest, tie_limit
from .index import Index


class Scan(Index):
    """n distances for every query.

    >>> scan = Scan([[0], [5], [2]])
    >>> scan.nearest([3], k=1), scan.calls
    ([Neighbor(distance=1.0, row=2)], 3)
    """

    def nearest(self, query: Input, k: int) -> list[Neighbor]:
        check_k(k, len(self.xs))
        distances, _ = self.within(query, math.inf)
        # Most rows are too far away. Dropping them first saves putting them on a heap.
        radius = tie_limit(heapq.nsmallest(k, distances)[-1])
        rows = [row for row, d in enumerate(distances) if d <= radius]
        return k_smallest([distances[row] for row in rows], k, rows)

    def within(self, query: Input, radius: float) -> tuple[Sequence[float], Sequence[int]]:
        """A scan skips nothing, so it gives every row, whatever the radius."""
        query, rows = self.xs.as_query(query), range(len(self.xs))
        if isinstance(self.metric, Stretched) and not self.metric.has_own_formula():
            return self.measure_stretched(query), rows
        return self.measure(self.xs, query), rows

    def measure_stretched(self, query: Vector) -> list[float]:
        """The scaled and Mahalanobis distances are Euclidean ones between stretched points.

        So we stretch each example once, and not once for every query.
        """
        self.calls += len(self.xs)
        point = self.stretch(query)
        distances = [math.dist(x, point) for x in self.stretched]
        # Between two points that are close to each other, but far from 0, that loses digits.
        close = 1e-4 * math.hypot(*point)
        return [d if d > close else self.formula(x, query) for d, x in zip(distances, self.xs)]

    @cached_property  # computed when it is first used, and then kept
    def stretched(self) -> list[Vector]:
        return [self.stretch(x) for x in self.xs]

    def stretch(self, x: Vector) -> Vector:
        return tuple(cast(Stretched, self.metric).stretch(x))
