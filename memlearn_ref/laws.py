"""What always holds for a metric, and a check of your own distance against it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import combinations, permutations, product
from typing import NamedTuple

from ._support.inputs import as_points
from ._support.types import Input, Metric

# The axioms hold only up to rounding: in floats, d(0, 0.9) > d(0, 0.2) + d(0.2, 0.9).
ROUNDING = 1e-13


class Violation(NamedTuple):
    """An axiom, the points on which it fails, and the arithmetic."""

    axiom: str
    points: tuple[Input, ...]
    reason: str

    def __str__(self) -> str:
        named = ", ".join(f"{name} = {point!r}" for name, point in zip("abc", self.points))
        return f"{self.axiom} fails at {named}: {self.reason}"


def check_metric(metric: Metric, points: Iterable[Input]) -> Violation | None:
    """The first axiom that fails on these points, or None. It tries all n³ triangles.

    >>> print(check_metric(lambda a, b: (a - b) ** 2, [0, 1, 2]))
    the triangle inequality fails at a = 0, b = 1, c = 2: d(a, c) = 4 > d(a, b) + d(b, c) = 1 + 1
    """
    xs = as_points(points, name="points")
    rows = range(len(xs))
    d = [[metric(a, b) for b in xs] for a in xs]
    for a, b in product(rows, rows):
        if not 0 <= d[a][b] < math.inf:
            return Violation("non-negativity", (xs[a], xs[b]), f"d(a, b) = {d[a][b]}")
    for a in rows:
        if d[a][a] != 0:
            return Violation("identity", (xs[a],), f"d(a, a) = {d[a][a]}, not 0")
    for a, b in combinations(rows, 2):
        if not math.isclose(d[a][b], d[b][a], rel_tol=ROUNDING):
            reason = f"d(a, b) = {d[a][b]}, but d(b, a) = {d[b][a]}"
            return Violation("symmetry", (xs[a], xs[b]), reason)
    for a, b, c in permutations(rows, 3):
        if d[a][c] > (d[a][b] + d[b][c]) * (1 + ROUNDING):
            reason = f"d(a, c) = {d[a][c]} > d(a, b) + d(b, c) = {d[a][b]} + {d[b][c]}"
            return Violation("the triangle inequality", (xs[a], xs[b], xs[c]), reason)
    for a, b in combinations(rows, 2):
        if d[a][b] == 0 and xs[a] != xs[b]:
            return Violation("separation", (xs[a], xs[b]), "they differ, but d(a, b) = 0")
    return None
