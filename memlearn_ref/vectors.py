"""Vectors, and the little arithmetic that the learners need.

A vector is a list or a tuple of numbers. `map(mul, a, b)` yields a₁b₁, a₂b₂, and so on.
`math.fsum` is a `sum` that rounds only once, so the order of the terms cannot change its result.
The decorators check that the two arguments are vectors of the same length, and convert them to
tuples of floats.
"""

from __future__ import annotations

import math
from operator import mul, sub

from ._support.formulas import on_vectors, similarity_on_vectors
from ._support.refusal import Refusal
from ._support.types import Vector


@similarity_on_vectors
def dot(a: Vector, b: Vector) -> float:
    """Σ aⱼ bⱼ

    >>> dot([1, 2], [3, 4])
    11.0
    """
    return math.fsum(map(mul, a, b))


@on_vectors
def subtract(a: Vector, b: Vector) -> tuple[float, ...]:
    """Δ = a − b

    >>> subtract([4, 6], [1, 2])
    (3.0, 4.0)
    """
    return tuple(map(sub, a, b))


def norm(a: Vector) -> float:
    """The length, √Σ aⱼ². `math.hypot` is that formula, but its squares cannot overflow.

    >>> norm([3, 4]), math.sqrt(3**2 + 4**2)
    (5.0, 5.0)
    """
    return math.hypot(*a)


def unit(a: Vector) -> tuple[float, ...]:
    """a / |a|: the vector of length 1 that points the same way.

    >>> unit([3, 4])
    (0.6, 0.8)
    """
    length = math.hypot(*a)
    if length == 0:
        raise Refusal("a zero vector has no direction: drop it, or use a metric such as euclidean")
    if not 1e-300 < length < 1e300:  # too extreme for a float to divide by exactly
        largest = max(map(abs, a))
        return unit([value / largest for value in a])
    return tuple([value / length for value in a])


@similarity_on_vectors
def cosine(a: Vector, b: Vector) -> float:
    """The cosine of the angle between a and b.

    >>> cosine([1, 0], [3, 4])
    0.6
    """
    return _cosine(a, b)


def _cosine(a: Vector, b: Vector) -> float:
    """a · b / |a||b|, for vectors that have been checked. The metrics call this for every row."""
    lengths = math.hypot(*a) * math.hypot(*b)
    if not 1e-200 < lengths < 1e200:  # the products would not fit in a float
        return _cosine(unit(a), unit(b))
    return math.fsum(map(mul, a, b)) / lengths


def mean(values: Vector) -> float:
    """Σ v / n

    >>> mean([10, 20, 60])
    30.0
    """
    try:
        return math.fsum(values) / len(values)
    except OverflowError:  # the sum is too large for a float, but the mean is not
        return math.fsum(value / len(values) for value in values)
