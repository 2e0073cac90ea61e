"""The k-d tree: cut space into boxes, and skip the boxes that are too far away."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._support.types import Metric, Vector
from ..metrics import Minkowski, ScaledEuclidean, chebyshev, euclidean, manhattan, squared_euclidean
from .index import Ball, Index

LEAF_SIZE = 24


class Leaf(NamedTuple):
    rows: list[int]
    points: list[Sequence[float]]


class Split(NamedTuple):
    """Along one axis, `low` holds points up to the cut, and `high` points from the cut on."""

    axis: int
    cut: float
    low: Leaf | Split
    high: Leaf | Split


class KDTree(Index):
    """Exact search for vectors of few dimensions.

    The metric must grow with each coordinate's gap separately. Then no point of a box is nearer
    than the one that you reach by moving each coordinate of the query just into the box.

    >>> tree = KDTree([[x, y] for x in range(100) for y in range(100)])
    >>> tree.nearest([3, 4.5], k=2)
    [Neighbor(distance=0.5, row=304), Neighbor(distance=0.5, row=305)]
    >>> tree.calls < 100
    True
    """

    def __init__(self, xs: Iterable[Vector], metric: Metric = euclidean) -> None:
        if not is_coordinatewise(metric):
            raise ValueError(
                "a k-d tree needs a coordinate-wise metric (Euclidean, scaled or squared, "
                "Manhattan, Chebyshev or Minkowski); use VPTree for any other true metric"
            )
        super().__init__(xs, metric)
        self.root = build(self.xs, list(range(len(self.xs))))

    def visit(self, query: Sequence[float], found: Ball) -> None:
        self.descend(self.root, query, list(query), found)

    def descend(
        self, node: Leaf | Split, query: Sequence[float], corner: list[float], found: Ball
    ) -> None:
        """Search one box. `corner` is the point of the box that is nearest to the query."""
        if isinstance(node, Leaf):
            found.offer(self.measure(node.points, query), node.rows)
            return
        axis, cut, low, high = node
        near, far = (low, high) if query[axis] < cut else (high, low)
        self.descend(near, query, corner, found)
        before, corner[axis] = corner[axis], cut
        self.calls += 1
        gap = self.formula(corner, query)
        if gap <= found.radius:  # on a tie too: the far box may hold an earlier row
            self.descend(far, query, corner, found)
        corner[axis] = before


def is_coordinatewise(metric: Metric) -> bool:
    """Whether the distance grows with each coordinate's gap separately."""
    functions = (euclidean, squared_euclidean, manhattan, chebyshev)
    return metric in functions or type(metric) in (Minkowski, ScaledEuclidean)


def build(xs: Sequence[Sequence[float]], rows: list[int]) -> Leaf | Split:
    """Halve the rows along their widest axis. Halving by count keeps the depth at log n."""
    points = [xs[row] for row in rows]
    if len(rows) <= LEAF_SIZE:
        return Leaf(rows, points)
    widths = [max(column) - min(column) for column in zip(*points)]
    axis = widths.index(max(widths))
    rows = sorted(rows, key=lambda row: xs[row][axis])
    half = len(rows) // 2
    return Split(axis, xs[rows[half]][axis], build(xs, rows[:half]), build(xs, rows[half:]))
