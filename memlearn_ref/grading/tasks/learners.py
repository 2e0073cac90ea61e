"""The tasks on neighbors and kernels."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import Any

from ..._support.text import show, table
from ...kernels import Gaussian
from ...learner import MemoryLearner
from ...local_fits import nearest_label, weighted_mean, weighted_vote
from . import draws, ties
from .mistakes import DISTANCES, KERNELS, MEANS, NEIGHBORS, VOTES, VOTING, WEIGHTS
from .task import Case, Skill, Task

TWO_CLASSES = (2, 2)
NOT_A_LEARNER = r"accura|evaluat|score|error|cross|valid|proba|best|tune|mae\b|mse\b"


def adapt(case: Case, inputs: Collection[str]) -> Case:
    """The draws give every case both k and σ, and a task takes one of them."""
    unused = "sigma" if "k" in inputs else "k"
    ys = case.ys if "ys" in inputs else list(range(len(case.xs)))
    ys = [y % 2 if y in (2, 3, 4) else y for y in ys] if case.two_classes else ys
    return draws.narrowed(case).but(ys=ys, mean=weighted_mean, **{unused: None})


def is_fair(question: Case) -> bool:
    """Whether the formula works as written, with or without an ε in its denominator."""
    nearest = min(question.distances)
    if question.has("sigma"):
        return Gaussian(question.sigma).weight(nearest) > 0.03
    return nearest > 1 / 3 or not question.has("power")


def worked(local_fit: Callable[..., Any], c: Case) -> str:
    if local_fit is weighted_vote:
        local_fit = partial(weighted_vote, ties=c.ties or nearest_label)
    weighting = c.kernel(c.sigma) if c.has("sigma") else c.weighting
    return str(MemoryLearner(c.metric, c.k, weighting, local_fit).fit(c.xs, c.ys).explain(c.query))


def ranked(c: Case) -> str:
    rows = sorted(enumerate(c.distances), key=lambda pair: round(pair[1], 9))
    return table([["row", "distance"], *([str(row), show(d)] for row, d in rows)])


def in_order(rng: Random) -> Case:
    return draws.examples(rng, None, rows=(10, 30), k=(4, 9)).but(ordered=True)


learner = partial(Task, adapt=adapt, is_fair=is_fair)
TASKS = (
    learner(
        "nearest",
        ("xs", "query", "k"),
        "The row numbers, from 0, of the k rows of xs nearest to the query, nearest first.",
        ties.nearest_rows,
        [*draws.memory_skills(None, has_k=True), Skill("nearest first", [in_order])],
        NEIGHBORS,
        words="neighbo|nearest|komsu|vecin|voisin|nachbar|findknn",
        rivals=NOT_A_LEARNER + "|classif|predict|regress",
        conventions=("metric", "distance_ties"),
        working=ranked,
    ),
    learner(
        "knn_classify",
        ("xs", "ys", "query", "k"),
        "The label that wins the vote of the k rows of xs nearest to the query.",
        ties.vote_of_neighbors,
        draws.memory_skills(TWO_CLASSES, has_k=True),
        (*VOTES[:1], *NEIGHBORS, *WEIGHTS, *VOTES[1:]),
        words="knn|k_nn|classif|clasific|siniflan|klassif|predict|k_?nearest",
        rivals=NOT_A_LEARNER + "|regres|kernel",
        conventions=("metric", "weighting", "ties", "distance_ties", "classes"),
        working=partial(worked, weighted_vote),
    ),
    learner(
        "knn_regress",
        ("xs", "ys", "query", "k"),
        "The mean of the targets of the k rows of xs nearest to the query.",
        ties.mean_of_neighbors,
        draws.memory_skills(None, has_k=True),
        (*NEIGHBORS, *WEIGHTS, *MEANS, VOTING),
        words="regres",
        rivals=NOT_A_LEARNER + "|classif|kernel|linear",
        conventions=("metric", "weighting", "distance_ties", "features"),
        working=partial(worked, weighted_mean),
    ),
    learner(
        "kernel_regress",
        ("xs", "ys", "query", "sigma"),
        "The mean of all the targets, each weighted by its row's closeness: Σ w y / Σ w.",
        ties.mean_of_neighbors,
        draws.memory_skills(None, has_k=False),
        (*KERNELS, *DISTANCES, *MEANS),
        words="kernel_?reg|nadaraya|watson|smooth|\\bnw",
        rivals=NOT_A_LEARNER + "|classif|knn|linear",
        conventions=("metric", "gaussian", "features"),
        working=partial(worked, weighted_mean),
    ),
    learner(
        "kernel_classify",
        ("xs", "ys", "query", "sigma"),
        "The label with the most weight, when every row votes with the weight w.",
        ties.vote_of_neighbors,
        draws.memory_skills(TWO_CLASSES, has_k=False),
        (*VOTES[:1], *KERNELS, *DISTANCES, *VOTES[1:]),
        words="kernel_?cla|parzen",
        rivals=NOT_A_LEARNER + "|regres|knn|smooth",
        conventions=("metric", "gaussian", "ties", "classes"),
        working=partial(worked, weighted_vote),
    ),
)
