"""Kernel regression: every example counts, and the near ones count most (slides 22-24).

After checking their arguments, the three functions differ only in the last line, the local fit.
A fit depends only on the ratios of the weights. So they can use `relative_weights`, which works
even where every weight rounds to 0.
"""

from __future__ import annotations

from collections.abc import Iterable

from ._support.arguments import check_arguments
from ._support.types import Input, KernelType, Label, Metric, Target, Vector
from .kernels import Gaussian
from .local_fits import weighted_line, weighted_mean, weighted_vote
from .metrics import euclidean
from .weights import relative_weights


def kernel_regress(
    xs: Iterable[Input],
    ys: Iterable[Target],
    query: Input,
    sigma: float,
    *,
    metric: Metric = euclidean,
    kernel: KernelType = Gaussian,
) -> Target:
    """Average all the targets, weighting each by its closeness: Σ wᵢ yᵢ / Σ wᵢ (slide 22).

    The Gaussian weights are exp(−d²/σ²). Halfway between two points, both count the same:

    >>> kernel_regress([[0], [2]], [10, 20], [1], sigma=1)
    15.0
    """
    xs, ys, query, metric = check_arguments(
        xs, ys, query, metric, "regression", sigma=sigma, kernel=kernel
    )
    distances = [metric(x, query) for x in xs]
    weights = relative_weights(kernel(sigma), distances)
    return weighted_mean(ys, weights)


def kernel_classify(
    xs: Iterable[Input],
    ys: Iterable[Label],
    query: Input,
    sigma: float,
    *,
    metric: Metric = euclidean,
    kernel: KernelType = Gaussian,
) -> Label:
    """Let all the examples vote, and weigh each vote by its closeness (slide 22).

    With a narrow kernel the nearest example wins, and with a wide one the majority:

    >>> xs, ys = [[1], [2], [3]], ["cat", "dog", "dog"]
    >>> kernel_classify(xs, ys, [0], sigma=1), kernel_classify(xs, ys, [0], sigma=10)
    ('cat', 'dog')
    """
    xs, ys, query, metric = check_arguments(
        xs, ys, query, metric, "classification", sigma=sigma, kernel=kernel
    )
    distances = [metric(x, query) for x in xs]
    weights = relative_weights(kernel(sigma), distances)
    return weighted_vote(ys, weights, distances=distances)


def local_linear_regress(
    xs: Iterable[Vector],
    ys: Iterable[Target],
    query: Vector,
    sigma: float,
    *,
    metric: Metric = euclidean,
    kernel: KernelType = Gaussian,
) -> Target:
    """With the same weights, fit a line where kernel regression fits a constant.

    Unlike a mean, it can follow a trend past the last example:

    >>> round(local_linear_regress([[0], [1], [2]], [10, 20, 30], [3], sigma=1), 9)
    40.0
    """
    xs, ys, query, metric = check_arguments(
        xs, ys, query, metric, "regression", sigma=sigma, kernel=kernel
    )
    distances = [metric(x, query) for x in xs]
    weights = relative_weights(kernel(sigma), distances)
    return weighted_line(ys, weights, xs, query)
