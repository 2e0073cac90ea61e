"""The curse of dimensionality (slides 25-26): two formulas, and two seeded experiments."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable

from ._support.checks import check_count
from ._support.inputs import as_vectors
from ._support.types import Vector
from .models import KNNClassifier
from .scaling import z_score
from .search import Scan
from .selection import cross_validate
from .vectors import mean


def edge_length(fraction: float, dimensions: int) -> float:
    """e_D(f) = f^(1/D): the edge of a cube that holds a fraction f of uniform data (slide 26).

    In ten dimensions, a tenth of the data spans most of every axis:

    >>> round(edge_length(0.1, 10), 3)
    0.794
    """
    check_count("dimensions", dimensions)
    if not 0 <= fraction <= 1:
        raise ValueError(f"the fraction must be from 0 to 1, but it is {fraction}")
    return math.pow(fraction, 1 / dimensions)


def median_nearest_distance(n: int, dimensions: int) -> float:
    """(1 − ½^(1/n))^(1/D): from the center of the unit ball to the nearest of n uniform points.

    This is equation 2.24 of *The Elements of Statistical Learning*. `expm1` keeps the digits
    that the subtraction would lose for a large n.

    >>> round(median_nearest_distance(500, 10), 2)
    0.52
    """
    check_count("n", n)
    return edge_length(-math.expm1(math.log(0.5) / n), dimensions)


def distance_concentration(
    dimensions: int, *, n: int = 200, queries: int = 20, seed: int = 0
) -> float:
    """Nearest distance / farthest distance among n uniform points, averaged over random queries.

    Near 1, the nearest neighbor is hardly nearer than any other point:

    >>> [round(distance_concentration(d), 2) for d in (2, 10, 1000)]
    [0.03, 0.34, 0.91]
    """
    for name, value in (("dimensions", dimensions), ("n", n), ("queries", queries)):
        check_count(name, value)
    rng = random.Random(int(seed))
    points = [tuple(rng.random() for _ in range(dimensions)) for _ in range(n + queries)]
    scan = Scan(points[:n])
    measured = (scan.measure(scan.xs, query) for query in points[n:])
    return mean([min(found) / max(found) for found in measured])


def irrelevant_features(
    xs: Iterable[Vector], ys: Iterable[object], extra: int, *, k: int = 5, seed: int = 0
) -> float:
    """The 5-fold accuracy of z-scored k-NN, after adding `extra` columns of pure noise.

    >>> xs, ys = [[x] for x in range(60)], ["low"] * 30 + ["high"] * 30
    >>> [round(irrelevant_features(xs, ys, extra), 2) for extra in (0, 100)]
    [0.97, 0.57]
    """
    check_count("extra", extra, least=0)
    rng = random.Random(int(seed))
    noisy = [(*x, *(rng.random() for _ in range(extra))) for x in as_vectors(xs)]
    return cross_validate(KNNClassifier(k, scaling=z_score), noisy, ys, seed=seed).score
