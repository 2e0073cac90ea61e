"""Least squares: the line, or with more features the plane, that fits best (slide 27)."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ._support.arguments import check_line
from ._support.checks import ONE_EACH, check_same_length
from ._support.matrices import check_independent, solve_line
from ._support.sparse import is_sparse, solve_sparse
from ._support.types import Vector
from .vectors import dot, subtract


def normal_equations(xs: Sequence[Vector], ys: Vector, weights: Vector) -> list[float]:
    """Least squares as on paper: the β that minimizes Σ wᵢ (yᵢ − β₀ − β₁xᵢ₁ − β₂xᵢ₂ − …)².

    At the minimum, the derivative by each βⱼ is 0. That gives the equations XᵀWX β = XᵀWy, in which
    X is the table xs with a first column of ones, and W holds the weights.

    >>> normal_equations([[0], [1], [2]], [10, 20, 60], weights=[1, 1, 1])
    [5.0, 25.0]
    """
    xs, ys, weights = check_line(xs, ys, weights)
    columns = [[1.0] * len(xs), *zip(*xs)]
    weighted = [[w * x for w, x in zip(weights, column)] for column in columns]
    left = [[dot(row, column) for column in columns] for row in weighted]
    right = [dot(row, ys) for row in weighted]
    return solve(left, right)


def solve(left: Sequence[Sequence[float]], right: Vector) -> list[float]:
    """Use equation j to remove unknown j from all the others (Gauss-Jordan elimination).

    This never swaps rows, so use it only for normal equations. Here 2a + b = 5 and a + 3b = 5:

    >>> solve([[2, 1], [1, 3]], [5, 5])
    [2.0, 1.0]
    """
    for sides in (left, *left):
        check_same_length(sides, right, "the two sides", "give n equations with n unknowns")
    rows = [[*row, value] for row, value in zip(left, right)]
    for j in range(len(rows)):
        if abs(rows[j][j]) <= 1e-12 * abs(left[j][j]):
            raise ValueError("the equations have no single solution in floats: use least_squares")
        pivot = [value / rows[j][j] for value in rows[j]]
        rows = [[value - row[j] * p for value, p in zip(row, pivot)] for row in rows]
        rows[j] = pivot
    return [row[-1] for row in rows]


def least_squares(xs: Iterable[Vector], ys: Vector, weights: Vector | None = None) -> list[float]:
    """The same β as `normal_equations` gives, with the intercept β₀ first.

    Multiplying X by itself loses half of a float's digits. So this function and the models use a
    QR factorization instead, and a law checks that the two methods agree.

    >>> [round(beta, 9) for beta in least_squares([[0], [1], [2]], [10, 20, 60])]
    [5.0, 25.0]
    """
    line = fit_line(*check_line(xs, ys, weights))
    check_independent(line.redundant, "design")
    return line.coefficients()


class Line(NamedTuple):
    """y = height + slopes · (x − origin)

    The origin is one of the rows. For data far from x = 0, such as timestamps, an intercept would
    be huge, and would lose precision.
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
    for values in (ys, weights or ys):
        check_same_length(xs, values, "xs and their targets or weights", ONE_EACH)
    if is_sparse(xs) and len(set(weights)) <= 1:
        return Line(*solve_sparse(xs, ys))
    return Line(*solve_line(xs, ys, weights or [1.0] * len(xs)))


def redundant_columns(xs: Sequence[Vector]) -> Sequence[int]:
    """The columns that are constant, or combinations of the others.

    >>> redundant_columns([[1, 3, 5], [2, 6, 5], [4, 12, 5]])
    [1, 2]
    """
    return fit_line(xs, [0.0] * len(xs)).redundant
