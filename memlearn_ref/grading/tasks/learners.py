"""The tasks on neighbors and kernels."""

from collections.abc import Collection, Sequence
from functools import partial
from random import Random
from typing import Any

from ..._support.text import show, table
from ...kernels import Gaussian
from ...learner import MemoryLearner
from ...local_fits import nearest_label, weighted_mean, weighted_vote
from . import draws, ties
from .case import Case
from .forms import WHOLE_FORMS
from .mistakes import DISTANCES, KERNELS, MEANS, NEIGHBORS, VOTES, VOTING, WEIGHTS
from .task import Mistake, Skill, Task

TWO_CLASSES = (2, 2)
NOT_A_LEARNER = r"accura|evaluat|score|error|cross|valid|proba|best|tune|mae\b|mse\b"


def adapt(case: Case, inputs: Collection[str]) -> Case:
    """The draws give every case both k and σ, and a task takes one of them."""
    unused = "sigma" if "k" in inputs else "k"
    ys = case.ys if "ys" in inputs else list(range(len(case.xs)))
    ys = [y % 2 if y in (2, 3, 4) else y for y in ys] if case.two_classes else ys
    return draws.narrowed(case).but(ys=ys, **{unused: 0})


def is_fair(question: Case) -> bool:
    """Whether the formula works as written, with or without an ε in its denominator."""
    nearest = min(question.distances)
    if question.sigma:
        return Gaussian(question.sigma).weight(nearest) > 0.03
    return nearest > 1 / 3 or not question.power


def worked(votes: bool, c: Case) -> str:
    fit: Any = partial(weighted_vote, ties=c.ties or nearest_label) if votes else weighted_mean
    learner = MemoryLearner(
        c.metric, c.k or None, c.kernel(c.sigma) if c.sigma else c.weighting, fit
    )
    return str(learner.fit(c.xs, c.ys).explain(c.query))


def ranked(c: Case) -> str:
    rows = sorted(enumerate(c.distances), key=lambda pair: round(pair[1], 9))[: c.k + 5]
    return table([["row", "distance"], *([str(row), show(d)] for row, d in rows)])


def in_order(rng: Random) -> Case:
    return draws.examples(rng, None, rows=(10, 30), k=(4, 9)).but(needs_order=True)


def learner(
    name: str, statement: str, mistakes: Sequence[Mistake], words: str, rivals: str
) -> Task:
    """A task's name says whether it has k neighbors or a kernel, and whether it votes."""
    has_k, votes = name.startswith("knn"), name.endswith("classify")
    weighing = ("weighting", "distance_ties") if has_k else ("gaussian",)
    return Task(
        name,
        ("xs", "ys", "query", "k" if has_k else "sigma"),
        statement,
        ties.vote_of_neighbors if votes else ties.mean_of_neighbors,
        draws.memory_skills(TWO_CLASSES if votes else None, has_k),
        mistakes,
        look="Look at how you turn the neighbors into an answer.",
        conventions=("metric", *weighing, *(("ties", "classes") if votes else ("features",))),
        adapt=adapt,
        is_fair=is_fair,
        working=partial(worked, votes),
        words=words,
        rivals=f"{NOT_A_LEARNER}|{rivals}",
        switch="(?!)" if votes else "regres",
        extra_forms=WHOLE_FORMS if has_k and votes else {},
    )


TASKS = (
    Task(
        "nearest",
        ("xs", "query", "k"),
        "The row numbers, from 0, of the k rows of xs nearest to the query, nearest first.",
        ties.nearest_rows,
        [*draws.memory_skills(None, has_k=True), Skill("nearest first", [in_order])],
        NEIGHBORS,
        conventions=("metric", "distance_ties"),
        adapt=adapt,
        working=ranked,
        words="neighbo|nearest|komsu|vecin|voisin|nachbar|findknn",
        rivals=NOT_A_LEARNER + "|classif|predict|regress",
    ),
    learner(
        "knn_classify",
        "The label that wins the vote of the k rows of xs nearest to the query.",
        (*VOTES[:1], *NEIGHBORS, *WEIGHTS, *VOTES[1:]),
        words="knn|k_nn|classif|clasific|siniflan|klassif|predict|k_?nearest",
        rivals="regres|kernel",
    ),
    learner(
        "knn_regress",
        "The mean of the targets of the k rows of xs nearest to the query.",
        (*NEIGHBORS, *WEIGHTS, *MEANS, VOTING),
        words="regres",
        rivals="classif|kernel|linear",
    ),
    learner(
        "kernel_regress",
        "The mean of all the targets, each weighted by its row's closeness: Σ w y / Σ w.",
        (*KERNELS, *DISTANCES, *MEANS),
        words="kernel_?reg|nadaraya|watson|smooth|\\bnw",
        rivals="classif|knn|linear",
    ),
    learner(
        "kernel_classify",
        "The label with the most weight, when every row votes with the weight w.",
        (*VOTES[:1], *KERNELS, *DISTANCES, *VOTES[1:]),
        words="kernel_?cla|parzen",
        rivals="regres|knn|smooth",
    ),
)
