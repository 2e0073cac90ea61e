"""Least squares: the line, or with more features the plane, that fits best (slide 27)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ._support.doors import check_line
from ._support.matrices import check_independent, solve_line
from ._support.types import Vector
from .vectors import dot, subtract


def least_squares(xs: Iterable[Vector], ys: Vector, weights: Vector | None = None) -> list[float]:
    """The β that minimizes Σ wᵢ (yᵢ − β₀ − β₁xᵢ₁ − β₂xᵢ₂ − …)², with the intercept β₀ first.

    For one feature, β₁ = Σ (x − x̄)(y − ȳ) / Σ (x − x̄)² and β₀ = ȳ − β₁x̄. For several, β solves the
    normal equations XᵀWX β = XᵀWy. Those lose half of a float's digits, so `solve_line` finds the
    same β by a QR factorization. In this example, x̄ = 1 and ȳ = 30:

    >>> [round(beta, 9) for beta in least_squares([[0], [1], [2]], [10, 20, 60])]
    [5.0, 25.0]
    >>> slope = (-1 * -20 + 0 * -10 + 1 * 30) / (1 + 0 + 1)
    >>> [30 - slope * 1, slope]
    [5.0, 25.0]
    """
    line = fit_line(*check_line(xs, ys, weights, vector_targets=False))
    check_independent(line.redundant, "design")
    return line.coefficients()


class Line(NamedTuple):
    """y = height + slopes · (x − origin)

    The origin is one of the rows. An intercept at x = 0 may lie so far from the data (think of
    timestamps) that it has no digits left for them.
    """

    origin: Vector
    height: float
    slopes: Sequence[float]
    redundant: Sequence[int]  # columns that add nothing to the others; their slopes are 0

    def at(self, x: Vector) -> float:
        """The line's value at x."""
        return self.height + dot(self.slopes, subtract(x, self.origin))

    def coefficients(self) -> list[float]:
        """The intercept, then the slopes."""
        return [self.at([0.0] * len(self.slopes)), *self.slopes]

    def missing_slopes(self, xs: Iterable[Vector], query: Vector) -> set[int]:
        """The columns whose slopes the query needs, but the fitted rows xs do not give.

        A redundant column is harmless if it is still redundant when the query joins the rows.
        """
        if not self.redundant:
            return set()
        still_redundant = redundant_columns([*xs, query])
        if len(still_redundant) >= len(self.redundant):
            return set()
        return set(self.redundant) - set(still_redundant)


def fit_line(xs: Sequence[Vector], ys: Sequence[float], weights: Sequence[float] = ()) -> Line:
    """The weighted least-squares line. With no weights, every row counts the same."""
    return Line(*solve_line(xs, ys, weights or [1.0] * len(xs)))


def redundant_columns(xs: Sequence[Vector]) -> Sequence[int]:
    """The columns that are constant, or combinations of the others.

    >>> redundant_columns([[1, 3, 5], [2, 6, 5], [4, 12, 5]])
    [1, 2]
    """
    return fit_line(xs, [0.0] * len(xs)).redundant
