"""Putting features on one scale, so that their units do not choose the neighbors (slide 17).

A scaling is learned from the training rows alone, and then applied to them and to every query.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from operator import sub, truediv

from ._support.inputs import Columns, Points, as_vectors
from ._support.matrices import varies
from ._support.types import Vector
from .vectors import mean


def z_score(xs: Iterable[Vector]) -> Scaler:
    """(x − mean) / standard deviation, for each column. The deviation divides by n.

    >>> scale = z_score([[10, 7], [30, 7]])
    >>> scale([30, 7]), scale([50, 8])
    ((1.0, 0.0), (3.0, 1.0))
    """
    return learn_scaler(as_vectors(xs), mean_and_deviation)


def min_max(xs: Iterable[Vector]) -> Scaler:
    """(x − min) / (max − min), for each column. A query may fall outside 0 to 1.

    >>> min_max([[10], [30]])([15])
    (0.25,)
    """
    return learn_scaler(as_vectors(xs), lambda column: (min(column), max(column) - min(column)))


@dataclass(frozen=True)
class Scaler:
    """x ↦ (x − center) / spread, column by column."""

    centers: tuple[float, ...]
    spreads: tuple[float, ...]
    columns: Columns = field(default=(), repr=False, compare=False)  # a DataFrame's names

    def __call__(self, x: Vector) -> tuple[float, ...]:
        x = self._example.as_query(x, "the point")
        return tuple(map(truediv, map(sub, x, self.centers), self.spreads))

    @cached_property
    def _example(self) -> Points:
        """A row with the right features, to check each point against."""
        example = as_vectors([self.spreads])
        example.columns = self.columns
        return example


def mean_and_deviation(column: Vector) -> tuple[float, float]:
    """The mean m, and √(Σ (v − m)² / n). The root of that sum is a Euclidean distance."""
    center, n = mean(column), len(column)
    return center, math.dist(column, (center,) * n) / math.sqrt(n)


def learn_scaler(xs: Points, measure: Callable[[Vector], tuple[float, float]]) -> Scaler:
    """Measure each column's center and spread.

    A constant column gets the spread 1. So does a column that differs only by rounding errors,
    since stretching those would turn them into a feature.
    """
    measures = [measure(column) if varies(column) else (column[0], 1) for column in zip(*xs)]
    centers, spreads = (tuple(map(float, values)) for values in zip(*measures))
    if math.inf in spreads:
        column = spreads.index(math.inf) + 1
        raise ValueError(
            f"the range of column {column} is too large for a float: "
            "divide the column by a power of ten"
        )
    return Scaler(centers, spreads, xs.columns)
