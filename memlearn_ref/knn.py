"""k nearest neighbors: find them, weigh them, and let them vote or average them (slides 12-15).

Each classifier and regressor starts with one call that checks the arguments, and converts arrays to
plain Python values. That call returns the metric without its own checks, so that they do not run
again for every row. The rest is the algorithm.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ._support.arguments import check_arguments
from ._support.refusal import Refusal
from ._support.types import Input, Label, Metric, Similarity, Target, TieRule, Weighting
from .kernels import uniform
from .local_fits import nearest_label, weighted_mean, weighted_vote
from .metrics import euclidean
from .neighbors import k_smallest
from .weights import relative_weights


def knn_classify(
    xs: Iterable[Input],
    ys: Iterable[Label],
    query: Input,
    k: int,
    *,
    metric: Metric = euclidean,
    weighting: Weighting = uniform,
    ties: TieRule = nearest_label,
) -> Label:
    """The label that wins the vote of the k nearest examples (slide 3).

    The nearest is a cat, but two dogs outvote it:

    >>> xs, ys = [[1], [2], [3], [9]], ["cat", "dog", "dog", "cat"]
    >>> knn_classify(xs, ys, [0], k=1), knn_classify(xs, ys, [0], k=3)
    ('cat', 'dog')
    """
    xs, ys, query, metric = check_arguments(
        xs, ys, query, metric, "classification", k=k, weighting=weighting, ties=ties
    )
    distances = [metric(x, query) for x in xs]
    neighbors = k_smallest(distances, k)
    labels = [ys[neighbor.row] for neighbor in neighbors]
    weights = relative_weights(weighting, [neighbor.distance for neighbor in neighbors])
    return weighted_vote(labels, weights, ties)


def knn_regress(
    xs: Iterable[Input],
    ys: Iterable[Target],
    query: Input,
    k: int,
    *,
    metric: Metric = euclidean,
    weighting: Weighting = uniform,
) -> Target:
    """The mean of the k nearest examples' targets (slides 12-14).

    >>> knn_regress([[1], [2], [9]], [10, 20, 90], [0], k=2)
    15.0
    """
    xs, ys, query, metric = check_arguments(
        xs, ys, query, metric, "regression", k=k, weighting=weighting
    )
    distances = [metric(x, query) for x in xs]
    neighbors = k_smallest(distances, k)
    targets = [ys[neighbor.row] for neighbor in neighbors]
    weights = relative_weights(weighting, [neighbor.distance for neighbor in neighbors])
    return weighted_mean(targets, weights)


def similarity_classify(
    xs: Iterable[Input], ys: Iterable[Label], query: Input, k: int, similarity: Similarity
) -> Label:
    """The k examples with the largest similarity K vote, each with the weight K (slide 15).

    >>> shared_words = lambda a, b: len(set(a.split()) & set(b.split()))
    >>> xs, ys = ["late goal wins cup", "vote wins seat"], ["sport", "politics"]
    >>> similarity_classify(xs, ys, "who wins the cup", 2, shared_words)
    'sport'
    """
    xs, ys, query, similarity = check_arguments(
        xs, ys, query, similarity, "classification", k=k, role="similarity"
    )
    similarities = [similarity(x, query) for x in xs]
    rows = k_largest(similarities, k)
    return weighted_vote([ys[row] for row in rows], [similarities[row] for row in rows])


def similarity_regress(
    xs: Iterable[Input], ys: Iterable[Target], query: Input, k: int, similarity: Similarity
) -> Target:
    """Σ K y / Σ K, over the k examples with the largest similarity K (slide 15).

    >>> shared_letters = lambda a, b: len(set(a) & set(b))
    >>> similarity_regress(["ab", "c", "z"], [10, 40, 99], "abc", 2, shared_letters)
    20.0
    """
    xs, ys, query, similarity = check_arguments(
        xs, ys, query, similarity, "regression", k=k, role="similarity"
    )
    similarities = [similarity(x, query) for x in xs]
    rows = k_largest(similarities, k)
    return weighted_mean([ys[row] for row in rows], [similarities[row] for row in rows])


def k_largest(similarities: Sequence[float], k: int) -> list[int]:
    """The rows with the k largest similarities. These will be weights, so none may be negative."""
    rows = [row for _, row in k_smallest([-value for value in similarities], k)]
    if similarities[rows[-1]] < 0:
        raise Refusal(
            f"the similarity to xs[{rows[-1]}] is negative, and a negative weight can put an "
            "average outside the targets' range; use a smaller k, or shift the similarity"
        )
    return rows
