"""Density estimation: how crowded the examples are around a query.

Both estimates are (examples near the query) / (n × the volume that they are in). A kernel fixes the
volume and counts the examples. k-NN fixes the count and measures the volume. In many dimensions a
volume is too large or too small for a float, so we work with its logarithm.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import exp, inf, lgamma, log, pi, sqrt

from ._support.arguments import check_search
from ._support.types import Vector
from .kernels import Gaussian
from .metrics import euclidean
from .neighbors import k_smallest
from .vectors import mean


def kernel_density(xs: Iterable[Vector], query: Vector, sigma: float) -> float:
    """The mean of exp(−d²/σ²), divided by the volume under that bell, (σ√π)^D.

    >>> round(kernel_density([[1], [3], [5]], [1], sigma=2), 3)
    0.13
    """
    xs, query, metric = check_search(xs, query, euclidean)
    kernel = Gaussian(sigma)
    log_volume = len(query) * log(sigma * sqrt(pi))
    return mean([_from_log(kernel.log_weight(metric(x, query)) - log_volume) for x in xs])


def knn_density(xs: Iterable[Vector], query: Vector, k: int) -> float:
    """k / (nV), where V is the volume of the ball that reaches the k-th nearest example.

    >>> round(knn_density([[1], [3], [5]], [2], k=2), 3)  # the ball is the interval from 1 to 3
    0.333
    """
    xs, query, metric = check_search(xs, query, euclidean, k)
    radius = k_smallest([metric(x, query) for x in xs], k)[-1].distance
    if radius == 0:
        return inf  # k examples lie exactly on the query
    half = len(query) / 2
    log_volume = half * log(pi) - lgamma(half + 1) + len(query) * log(radius)
    return _from_log(log(k / len(xs)) - log_volume)


def _from_log(log_density: float) -> float:
    try:
        return exp(log_density)
    except OverflowError:
        raise ValueError("the density is too large for a float: scale the features up") from None
