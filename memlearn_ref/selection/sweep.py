"""Trying many values of k or σ for the price of one.

The 3 nearest neighbors are the first 3 of the 30 nearest, and every σ weighs the same distances.
So each test row's neighbors are found once, used by all the models, and then forgotten.
A prediction is `Any` here: a label, a number, a vector, or a Refusal.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._support.inputs import Points
from .._support.refusal import Refusal
from .._support.types import Label, TieRule
from ..kernels import Gaussian, uniform
from ..learner import MemoryLearner
from ..local_fits import weighted_mean, weighted_vote
from ..neighbors import Neighborhood, k_smallest, tie_limit
from ..vectors import mean
from .gaussians import gaussian_means, gaussian_votes
from .training import train_without

Models = Sequence[MemoryLearner]


def sweep(
    models: Models, xs: Points, ys: Sequence[Any], tests: Sequence[Sequence[int]]
) -> Iterator[tuple[int, list[Any]]]:
    """Yield each test row with every model's prediction, made without that row's fold.

    The models must differ only in k and the weighting, and those with a k must come first. Where
    one has no answer (its window is empty, say), its Refusal stands in for the prediction.
    """
    if type(models[0]).predict_one is not MemoryLearner.predict_one:  # a subclass has its own way
        for test, *trained in zip(tests, *(train_without(tests, m, xs, ys) for m in models)):
            yield from ((row, [attempt(m.predict_one, xs[row]) for m in trained]) for row in test)
        return
    with_k, with_all = [m for m in models if m.k], [m for m in models if not m.k]
    widest = max(with_all or with_k, key=lambda model: model.k or getattr(model, "sigma", 0))
    # An index for every single row would cost more than it saves. And one that searches for a
    # kernel may stop short of the k-th neighbor.
    if len(tests) == len(xs) or (with_k and with_all):
        widest = widest.with_params(search=None)
    for test, finder in zip(tests, train_without(tests, widest, xs, ys)):
        for row in test:
            near = finder.neighborhood(xs[row])
            answers = from_nearest(with_k, finder, near) if with_k else []
            yield row, answers + (from_all(with_all, finder, near) if with_all else [])


def from_nearest(models: Models, finder: MemoryLearner, near: Neighborhood) -> list[Any]:
    """The predictions of models with a k."""
    ks = [model.k for model in models if model.k]
    distances, rows, targets = near.distances, near.rows, near.targets
    if not finder.k:
        distances, rows = zip(*k_smallest(distances, max(ks), rows))
        targets = [finder.ys[row] for row in rows]
    if all(model.weighting is uniform for model in models):
        if finder.local_fit is weighted_vote:
            winners = running_winners(targets, finder.ties)
            return [winners[k - 1] for k in ks]
        if finder.local_fit is weighted_mean and isinstance(targets[0], float):
            return [mean(targets[:k]) for k in ks]
    parts = (Neighborhood(near.query, distances[:k], rows[:k], targets[:k]) for k in ks)
    return [predict(model, finder, part) for model, part in zip(models, parts)]


def from_all(models: Models, finder: MemoryLearner, near: Neighborhood) -> list[Any]:
    """The predictions of models that weigh all the rows."""
    answers: list[Any] = [None] * len(models)
    sigmas = [m.weighting.sigma for m in models if type(m.weighting) is Gaussian]
    # Between these bounds, neither d² nor 1/σ² can overflow. σ = ∞ is safe too.
    if len(sigmas) == len(models) and min(sigmas) > 1e-100 and sum(near.distances) < 1e100:
        if finder.local_fit is weighted_vote:
            answers = list(gaussian_votes(near.distances, near.targets, sigmas))
        elif finder.local_fit is weighted_mean and isinstance(near.targets[0], float):
            answers = list(gaussian_means(near.distances, near.targets, sigmas))
    return [
        predict(model, finder, within_reach(model, near)) if answer is None else answer
        for model, answer in zip(models, answers)
    ]


def within_reach(model: MemoryLearner, near: Neighborhood) -> Neighborhood:
    """Most of a narrow kernel's time would go to weights that are negligible."""
    reach = tie_limit(model.reach(min(near.distances)))
    keep = [place for place, distance in enumerate(near.distances) if distance <= reach]
    if len(keep) == len(near.distances):
        return near
    return Neighborhood(
        near.query,
        [near.distances[place] for place in keep],
        [near.rows[place] for place in keep],
        [near.targets[place] for place in keep],
    )


def predict(model: MemoryLearner, finder: MemoryLearner, near: Neighborhood) -> Any:
    """One model's prediction from these neighbors."""
    extras = finder.extras(near)
    return attempt(
        lambda ds: model.local_fit(near.targets, model.weighting(ds), **extras), near.distances
    )


def attempt(function: Callable[[Any], Any], argument: object) -> Any:
    """The function's result, or its Refusal."""
    try:
        return function(argument)
    except Refusal as refusal:
        return refusal.with_traceback(None)  # a traceback would keep every row's distances alive


def running_winners(labels: Sequence[Label], ties: TieRule) -> list[Label]:
    """Who wins a plain vote after each ballot: k-NN's answers for k = 1, 2, 3 and so on.

    >>> running_winners(["a", "b", "b", "a"], ties=min)
    ['a', 'a', 'b', 'a']
    """
    votes = dict.fromkeys(labels, 0)
    winners, most = [], 0
    for label in labels:
        votes[label] += 1
        if votes[label] > most:
            most, winner = votes[label], label
        elif votes[label] == most:
            winner = ties([label for label in votes if votes[label] == most])
        winners.append(winner)
    return winners
