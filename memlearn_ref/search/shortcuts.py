"""Borrowing the speed of `math.dist`, the only distance that Python computes in C.

Several metrics are the Euclidean one after a change of coordinates: move the examples once, and
each query is then as quick as a Euclidean one. The Minkowski metrics are not, but they stay within
a known factor of it, so it can rule out most of the rows.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import mul, sub
from typing import NamedTuple

from .._support.types import Metric, Vector
from ..metrics import (
    Mahalanobis,
    Minkowski,
    ScaledEuclidean,
    angular,
    chebyshev,
    cosine_distance,
    euclidean,
    manhattan,
    squared_euclidean,
)
from ..vectors import unit


class Shortcut(NamedTuple):
    """How one metric's distances follow from chords: Euclidean distances between moved points."""

    move: Callable[[Vector], Vector]
    from_chords: Callable[[list[float]], list[float]] | None  # None if chords only bound them
    slack: float = 1.0  # a neighbor's chord is at most this many times the k-th shortest chord
    rounds: bool = False  # whether moving adds rounding errors that the metric itself has not
    longest: float = math.inf  # longer chords are too rough to convert


def find_shortcut(metric: Metric, xs: Sequence[Vector]) -> Shortcut | None:
    """The shortcut for one of our own metrics. A subclass may have changed the formula."""
    if metric is squared_euclidean:
        return Shortcut(tuple, squares)
    if metric is cosine_distance:
        return Shortcut(unit, half_squares)
    if metric is angular:
        return Shortcut(unit, angles, longest=1.99)
    if type(metric) is ScaledEuclidean or type(metric) is Mahalanobis:
        return Shortcut(partial(stretched, metric, xs[0]), list, rounds=True)
    if metric in (manhattan, chebyshev) or type(metric) is Minkowski:
        p = getattr(metric, "p", 1 if metric is manhattan else math.inf)
        slack = len(xs[0]) ** abs(1 / 2 - 1 / p)
        return Shortcut(tuple, None, slack) if slack <= 4 else None  # more rules out too few rows
    return None


def is_coordinatewise(metric: Metric) -> bool:
    """Whether the distance grows with each coordinate's gap separately."""
    functions = (euclidean, squared_euclidean, manhattan, chebyshev)
    return metric in functions or type(metric) in (Minkowski, ScaledEuclidean)


def stretched(metric: ScaledEuclidean | Mahalanobis, origin: Vector, x: Vector) -> Vector:
    """Measured from one of the examples, since data far from 0 would lose its last digits."""
    return tuple(metric.stretch(map(sub, x, origin)))


def squares(chords: list[float]) -> list[float]:
    return list(map(mul, chords, chords))


def half_squares(chords: list[float]) -> list[float]:
    return [0.5 * chord * chord for chord in chords]


def angles(chords: list[float]) -> list[float]:
    """The angle that each chord spans in the unit circle."""
    return [2.0 * math.asin(0.5 * chord) if chord < 2.0 else math.pi for chord in chords]
