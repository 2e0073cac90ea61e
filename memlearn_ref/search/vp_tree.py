"""The vantage-point tree: search with nothing but the triangle inequality."""

from __future__ import annotations

import heapq
import math
import random
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from .._support.inputs import VECTORS
from .._support.types import Input, Metric
from ..metrics import euclidean
from ..neighbors import TIE
from .index import Ball, Index

SHELLS = 6


class Node(NamedTuple):
    """A vantage point and the shells around it; or, with no shells, a leaf's few points."""

    rows: list[int]
    points: list[Input]
    shells: list[tuple[float, float, Node]]  # each with its inner and its outer radius


class VPTree(Index):
    """Exact search under any true metric.

    If the query is d from a vantage point, and an example is r from it, then the two are at least
    |d − r| apart. So one distance can rule out a whole shell of examples.

    >>> from memlearn_ref.metrics import levenshtein
    >>> VPTree(["kernel", "metric", "vector", "neighbor"], levenshtein).nearest("colonel", k=1)
    [Neighbor(distance=4.0, row=0)]
    """

    def __init__(self, xs: Iterable[Input], metric: Metric) -> None:
        super().__init__(xs, metric)
        self.check_triangles()
        self.root = self.build(list(range(len(self.xs))), random.Random(0))
        self.calls = 0

    def check_triangles(self) -> None:
        """Refuse a distance that breaks the triangle inequality on a small sample of points."""
        points = list(self.xs[:: len(self.xs) // 8 + 1])
        if self.xs.kind is VECTORS:  # three points in a line are the hardest test
            points += [[1 + step * (j + 1) for j in range(len(points[0]))] for step in (0, 1, 2)]
        d = [self.measure(points, point) for point in points]
        for i, j, k in permutations(range(len(points)), 3):
            if d[i][k] > (d[i][j] + d[j][k]) * (1 + 1e-6):
                name = getattr(self.metric, "__name__", self.metric)
                raise ValueError(
                    f"{name} is not a metric: it breaks the triangle inequality, which a "
                    "vantage-point tree needs; use the scan, or a metric such as euclidean"
                )

    def build(self, rows: list[int], rng: random.Random) -> Node:
        """Pick a vantage point, and sort the other rows into shells by their distance from it."""
        # Euclidean distances are so cheap that computing a few costs less than ruling them out.
        if len(rows) <= (64 if self.metric is euclidean else 1):
            return Node(rows, [self.xs[row] for row in rows], [])
        vantage = rows.pop(int(rng.random() * len(rows)))
        radii = self.measure([self.xs[row] for row in rows], self.xs[vantage])
        shells = [
            (shell[0][0], shell[-1][0], self.build([row for _, row in shell], rng))
            for shell in cut(sorted(zip(radii, rows)))
        ]
        return Node([vantage], [self.xs[vantage]], shells)

    def visit(self, query: Input, found: Ball) -> None:
        """Open the nodes in the order of their gaps: how near their examples could possibly be."""
        waiting = [(0.0, self.root)]
        while waiting and waiting[0][0] <= found.radius:
            gap, (rows, points, shells) = heapq.heappop(waiting)
            measured = self.measure(points, query)
            found.offer(measured, rows)
            # Floats obey the triangle inequality only up to rounding, so d gets some play.
            low, high = measured[0] * (1 - TIE), measured[0] * (1 + TIE)
            for inner, outer, shell in shells:
                if inner - high <= found.radius >= low - outer:
                    heapq.heappush(waiting, (max(gap, inner - high, low - outer), shell))


def cut(ranked: list[tuple[float, int]]) -> Iterator[list[tuple[float, int]]]:
    """Shells of about equal count. Equal radii stay together, up to half of all the rows."""
    start = 0
    while start < len(ranked):
        radius, _ = ranked[min(start + len(ranked) // SHELLS, len(ranked) - 1)]
        end = min(bisect(ranked, (radius, math.inf)), start + len(ranked) // 2 + 1)
        yield ranked[start:end]
        start = end
