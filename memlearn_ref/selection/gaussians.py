"""Gaussian kernel regression at many widths, for one query.

Beside the nearest example, at the distance m, a weight is exp((m² − d²) / σ²). Only the division
depends on σ. So m² − d² is worked out once, and the loop that is left for each σ runs in C.
The answers are the models' own, up to rounding. None leaves an answer to the model itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from math import exp, isfinite
from operator import mul

from .._support.types import Label


def gaussian_means(
    distances: Sequence[float], ys: Sequence[float], sigmas: Iterable[float]
) -> Iterator[float | None]:
    """The weighted mean at each σ.

    >>> [round(mean, 3) for mean in gaussian_means([0, 2, 4], [10, 20, 60], sigmas=[2, 1e9])]
    [13.315, 30.0]
    """
    gaps = squared_gaps(distances)
    for sigma in sigmas:
        weights = list(weigh(gaps, sigma))
        mean = sum(map(mul, weights, ys)) / sum(weights)
        yield mean if isfinite(mean) else None


def gaussian_votes(
    distances: Sequence[float], labels: Sequence[Label], sigmas: Iterable[float]
) -> Iterator[Label | None]:
    """The winning label at each σ, unless the vote is so close that it may be a tie.

    >>> list(gaussian_votes([0, 2, 4], ["cat", "dog", "dog"], sigmas=[2, 9]))
    ['cat', 'dog']
    """
    gaps_of = defaultdict(list)
    for label, gap in zip(labels, squared_gaps(distances)):
        gaps_of[label].append(gap)
    for sigma in sigmas:
        votes = {label: sum(weigh(gaps, sigma)) for label, gaps in gaps_of.items()}
        close = max(votes.values()) * (1 - 1e-8)
        leaders = [label for label, vote in votes.items() if vote >= close]
        yield leaders[0] if len(leaders) == 1 else None


def squared_gaps(distances: Sequence[float]) -> list[float]:
    nearest = min(distances)
    return [(nearest - d) * (nearest + d) for d in distances]


def weigh(gaps: Sequence[float], sigma: float) -> Iterator[float]:
    return map(exp, map(mul, gaps, repeat(sigma**-2)))
