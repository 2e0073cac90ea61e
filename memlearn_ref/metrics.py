"""How far apart two things are (slides 16-21).

A metric is any function (a, b) -> distance that is never negative, is zero only from a point to
itself, is symmetric, and obeys the triangle inequality. `laws.check_metric` tests your own.

Below, Δ is a − b, and `map(sub, a, b)` yields Δ₁, Δ₂, and so on.

A decorator such as `@on_vectors` checks the two arguments, and converts them to plain values. You
can read past it, and your own metric needs none. A `Stretched` metric writes only how to stretch Δ,
and its distance is the Euclidean length of the result.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Set
from dataclasses import dataclass, field
from operator import add, mul, ne, sub

from ._support.arguments import as_scales, as_symmetric
from ._support.checks import as_positive
from ._support.formulas import (
    Stretched,
    on_rows,
    on_sequences,
    on_sets,
    on_vectors,
    similarity_on_vectors,
)
from ._support.inputs import as_vectors
from ._support.matrices import Matrix, cholesky, inverse_covariance
from ._support.types import Vector
from .vectors import _cosine, unit


@on_vectors
def euclidean(a: Vector, b: Vector) -> float:
    """The straight line, or L2: √Σ Δⱼ². `math.dist` is that formula, written in C.

    >>> euclidean([1, 1], [4, 5]), math.sqrt((1 - 4) ** 2 + (1 - 5) ** 2)
    (5.0, 5.0)
    """
    return math.dist(a, b)


@on_vectors
def manhattan(a: Vector, b: Vector) -> float:
    """The walk along a grid of streets, or L1: Σ |Δⱼ| (slide 21).

    >>> manhattan([0, 0], [3, 4])
    7.0
    """
    total = 0.0
    for x, y in zip(a, b):
        total += abs(x - y)
    return total


@on_vectors
def chebyshev(a: Vector, b: Vector) -> float:
    """The largest difference, or L∞: max |Δⱼ| (slide 21).

    >>> chebyshev([0, 0], [3, 4])
    4.0
    """
    largest = 0.0
    for x, y in zip(a, b):
        if abs(x - y) > largest:
            largest = abs(x - y)
    return largest


@dataclass(frozen=True)
class Minkowski:
    """(Σ |Δⱼ|ᵖ)^(1/p): Manhattan at p = 1, Euclidean at 2, and Chebyshev at ∞ (slide 20).

    >>> Minkowski(1)([0, 0], [3, 4]), Minkowski(math.inf)([0, 0], [3, 4])
    (7.0, 4.0)
    """

    p: float

    def __post_init__(self) -> None:
        if as_positive("p", self.p) < 1:
            raise ValueError(
                f"p is {self.p}, but below 1 the triangle inequality fails: use p >= 1"
            )

    @on_vectors
    def __call__(self, a: Vector, b: Vector) -> float:
        p, total = float(self.p), 0.0
        try:
            for x, y in zip(a, b):
                total += abs(x - y) ** p
        except OverflowError:
            total = math.inf
        if 1e-30 < total < 1e30:
            return math.pow(total, 1 / p)
        # A power such as 4¹⁰⁰⁰ does not fit in a float, so take the largest |Δⱼ| out of the sum.
        gaps = [abs(x - y) for x, y in zip(a, b)]
        largest = max(gaps)
        if largest in (0, math.inf):
            return largest
        return largest * math.pow(sum((gap / largest) ** p for gap in gaps), 1 / p)


@dataclass(frozen=True)
class ScaledEuclidean(Stretched):
    """√Σ (sⱼΔⱼ)²: feature j counts sⱼ times (slide 18).

    >>> ScaledEuclidean([1, 3])([0, 0], [4, 1]), math.sqrt((1 * 4) ** 2 + (3 * 1) ** 2)
    (5.0, 5.0)
    """

    scales: Vector

    def __post_init__(self) -> None:
        scales = as_scales(self.scales)
        vars(self).update(scales=scales)  # this is `self.scales = …` for a frozen object

    def stretch(self, delta: Iterable[float]) -> Iterable[float]:
        """s₁Δ₁, s₂Δ₂, and so on. `Stretched` returns the length of this vector."""
        return map(mul, self.scales, delta)


@dataclass(frozen=True)
class Mahalanobis(Stretched):
    """√(ΔᵀAΔ), for a positive definite matrix A: the *inverse* of a covariance (slides 18-19).

    A has a square root L, with A = LLᵀ, so the distance is the length of LᵀΔ. Unlike ΔᵀAΔ, that
    cannot round to a negative number. Here Δ = (2, 1), and the rows of Lᵀ are (2, 0.5) and
    (0, √4.75):

    >>> Mahalanobis([[4, 1], [1, 5]])([2, 1], [0, 0])
    5.0
    >>> math.sqrt(2 * 4 * 2 + 2 * 1 * 1 + 1 * 1 * 2 + 1 * 5 * 1)
    5.0
    """

    matrix: Collection[Vector]
    is_from_data: bool = field(
        default=False, repr=False, compare=False
    )  # then a scaling is refused
    root: Matrix = field(init=False, repr=False, compare=False)  # Lᵀ, each row from the diagonal on

    def __post_init__(self) -> None:
        matrix = as_symmetric(self.matrix)
        vars(self).update(matrix=matrix, root=cholesky(matrix))  # Cholesky's method finds Lᵀ

    @classmethod
    def from_data(cls, xs: Iterable[Vector]) -> Mahalanobis:
        """Distance in standard deviations of xs, allowing for their correlations."""
        xs = as_vectors(xs)
        matrix = xs.like(inverse_covariance(xs))  # `like` keeps the names of the columns
        return cls(matrix, is_from_data=True)

    def stretch(self, delta: Iterable[float]) -> Iterable[float]:
        """LᵀΔ. `Stretched` returns the length of this vector. Row j of Lᵀ is 0 before column j."""
        delta = list(delta)
        return [math.fsum(map(mul, row, delta[j:])) for j, row in enumerate(self.root)]


@on_vectors
def squared_euclidean(a: Vector, b: Vector) -> float:
    """Σ Δⱼ² (slide 16). Not a metric: from 0 to 2 is 4, but by way of 1 it is only 1 + 1.

    >>> squared_euclidean([0, 0], [3, 4])
    25.0
    """
    total = 0.0
    for gap in map(sub, a, b):
        total += gap * gap
    return total


@similarity_on_vectors
def cosine_similarity(a: Vector, b: Vector) -> float:
    """a · b / |a||b|, which is 1 for the same direction. A similarity, not a distance.

    >>> cosine_similarity([1, 0], [3, 4])
    0.6
    """
    return max(-1.0, min(1.0, _cosine(a, b)))  # rounding can take it just past 1


@on_vectors
def cosine_distance(a: Vector, b: Vector) -> float:
    """1 − cosine similarity. Not a metric, but it ranks neighbors as `angular` does.

    >>> cosine_distance([1, 0], [3, 4])
    0.4
    """
    distance = 1 - _cosine(a, b)
    if distance > 1e-4:
        return distance
    # The subtraction rounds a small angle to 0. For unit vectors, |u − v|² / 2 is the same number.
    return math.dist(unit(a), unit(b)) ** 2 / 2


@on_vectors
def angular(a: Vector, b: Vector) -> float:
    """The angle between a and b, in radians. It is a metric on directions, not on vectors.

    >>> math.degrees(angular([1, 0], [0, 5]))
    90.0
    """
    similarity = _cosine(a, b)
    if abs(similarity) < 0.99:
        return math.acos(similarity)
    # acos loses digits near 0° and 180°. For unit vectors, tan(angle / 2) is |u − v| / |u + v|.
    u, v = unit(a), unit(b)
    return 2 * math.atan2(math.dist(u, v), math.hypot(*map(add, u, v)))


@on_rows
def hamming(a: Collection[object], b: Collection[object]) -> int:
    """The number of places that differ, for strings or rows of discrete values (slide 4).

    >>> hamming(["red", "small", "round"], ["red", "large", "round"])
    1
    """
    return sum(map(ne, a, b))


@on_sequences
def levenshtein(a: Collection[object], b: Collection[object]) -> int:
    """Edit distance: the fewest insertions, deletions and replacements that turn a into b.

    >>> levenshtein("kitten", "sitting")
    3
    """
    costs = list(range(len(b) + 1))  # costs[j] turns what we have read of a into b[:j]
    for i, x in enumerate(a, 1):
        before, costs = costs, [i]
        for j, y in enumerate(b):
            if x == y:
                costs.append(before[j])
            else:  # replace x by y, or delete x, or insert y
                costs.append(1 + min(before[j], before[j + 1], costs[j]))
    return costs[-1]


@on_sets
def jaccard(a: Set[object], b: Set[object]) -> float:
    """The share of the members that are in only one of two sets. A graph is its set of edges.

    >>> jaccard({"ab", "bc", "cd"}, {"ab", "bc", "bd"})
    0.5
    """
    in_both = len(a & b)
    in_either = len(a) + len(b) - in_both
    return (in_either - in_both) / in_either if in_either else 0.0
