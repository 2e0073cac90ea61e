"""Known mistakes in k-NN and kernel regression. `c` is the question that was asked."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from statistics import median
from typing import Any, cast

from ... import metrics
from ..._support.checks import check_k
from ..._support.types import Scaling
from ...kernels import InverseDistance, Kernel, uniform
from ...scaling import min_max, z_score
from ...vectors import dot, mean, subtract
from ..calling.evaluation import Failure
from .answers import Expected, labels, matching
from .case import Case
from .task import Mistake, changing, remedied, rounding
from .ties import is_tied, mean_of_neighbors, neighborhoods, voters

# Choosing the neighbors


def only(c: Case, rows: Iterable[int]) -> Case:
    """The case with only some of its rows."""
    rows = list(rows)
    xs, ys = [c.xs[row] for row in rows], [c.ys[row] for row in rows]
    return c.but(xs=xs, ys=ys, k=c.k and min(c.k, len(rows)))


def without(c: Case, dropped: Sequence[int]) -> Case:
    return only(c, (row for row in range(len(c.xs)) if row not in dropped))


def columns(c: Case, kept: slice) -> Case:
    return c.but(metric=lambda a, b: c.metric(a[kept], b[kept]))


def scaled(c: Case, scaling: Scaling) -> Case:
    scale = scaling(c.xs)
    return c.but(metric=lambda a, b: c.metric(scale(a), scale(b)))


def skip_nearest(c: Case) -> list[Case]:
    return [without(c, rows) for rows in neighborhoods(c, 1)]


def one_fewer(c: Case) -> Case:
    check_k(c.k - 1, len(c.xs))
    return c.but(k=c.k - 1)


def farthest(c: Case) -> list[Case]:
    reverse = c.but(metric=lambda a, b: 1 / (1 + c.metric(a, b)))
    return [only(c, rows) for rows in neighborhoods(reverse, c.k)]


def only_the_kth(c: Case) -> list[Case]:
    ds = c.distances
    return [only(c, [row]) for row, d in enumerate(ds) if is_tied(d, sorted(ds)[c.k - 1])]


def one_row_per_distance(c: Case, pick: Callable[[list[int]], int], repeat: bool) -> Case:
    """Of the rows at the same distance, one is kept, and with `repeat` it stands in for all."""
    ds = c.distances
    rows = [pick([i for i, other in enumerate(ds) if is_tied(d, other)]) for d in ds]
    is_whole = all(float(v).is_integer() for x in (*c.xs, c.query) for v in x)
    if len(set(rows)) < len(rows) and not is_whole:
        near = sorted(ds)[: c.k + 1]
        if any(map(is_tied, near, near[1:])):
            raise ValueError("whether decimals tie depends on the student's formula")
    if len(set(rows)) < c.k and not repeat:
        raise ValueError("too few rows are left")
    return only(c, rows if repeat else sorted(set(rows)))


def lose_exact_match(c: Case) -> list[Case]:
    return [c, without(c, [row for row, d in enumerate(c.distances) if d == 0])]


def crash_at_n(c: Case) -> Case | Expected:
    return matching(lambda answer: isinstance(answer, Failure)) if c.k == len(c.xs) else c


DISTANCES = remedied(
    "In this task, {metric}, and it uses every feature as it is given. "
    "Look at where you compute the distance from a row to the query.",
    changing("your distance is Euclidean", True, metric=metrics.euclidean),
    changing("your distance is Manhattan", metric=metrics.manhattan),
    changing("your distance is Chebyshev's", metric=metrics.chebyshev),
    changing(
        "you add up the differences before squaring, so that they cancel",
        metric=lambda a, b: round(abs(math.fsum(subtract(a, b))), 9),
    ),
    Mistake("your distance ignores the last feature", lambda c: columns(c, slice(-1))),
    Mistake("your distance ignores the first feature", lambda c: columns(c, slice(1, None))),
    Mistake("your distance uses only the first feature", lambda c: columns(c, slice(1))),
    Mistake("your distance uses only the first two features", lambda c: columns(c, slice(2))),
    Mistake("you standardize the features first", lambda c: scaled(c, z_score)),
    Mistake("you rescale the features from 0 to 1 first", lambda c: scaled(c, min_max)),
)
DISTANCES += remedied(
    "Every row of xs can be a neighbor. Look at the range of your loop over the rows.",
    Mistake("you leave out the last row", lambda c: without(c, [len(c.xs) - 1])),
    Mistake("you leave out the first row", lambda c: without(c, [0])),
)
NEIGHBORS = remedied(
    "In this task, {distance_ties}. Look at how you sort the distances.",
    changing("among equal distances you do not take the earlier row", earlier_rows=False),
)
NEIGHBORS += remedied(
    "The neighbors are the k rows with the smallest distances, for any k from 1 to the number of "
    "rows. Look at where you sort the distances and keep k of them.",
    Mistake("your code fails when k equals the number of rows", crash_at_n),
    Mistake("you skip the nearest neighbor", skip_nearest),
    Mistake("you take the farthest rows, not the nearest", farthest),
    Mistake("you take k + 1 neighbors", lambda c: c.but(k=min(c.k + 1, len(c.xs)))),
    Mistake("you take k - 1 neighbors", one_fewer),
    changing("you use only the nearest neighbor, whatever k is", k=1),
    Mistake("you use only the k-th neighbor", only_the_kth),
    Mistake("you always take 3 neighbors, whatever k is", lambda c: c.but(k=min(3, len(c.xs)))),
    Mistake("you always take 5 neighbors, whatever k is", lambda c: c.but(k=min(5, len(c.xs)))),
    Mistake("you use all the rows, whatever k is", lambda c: c.but(k=len(c.xs))),
    Mistake("you take the first k rows, not the nearest", lambda c: only(c, range(c.k))),
    Mistake(
        "you keep one row for each distance (a dict keyed by distance?), and lose the others",
        lambda c: [one_row_per_distance(c, pick, repeat=False) for pick in (min, max)],
    ),
    Mistake(
        "at equal distances you take the same row again (looking it up with index?)",
        lambda c: one_row_per_distance(c, min, repeat=True),
    ),
    Mistake(
        "you lose rows that equal the query (the square root of a slightly negative number?)",
        lose_exact_match,
    ),
)
NEIGHBORS += DISTANCES


# Weighing them


def weights(text: str, formula: Callable[[float], float]) -> Mistake:
    return changing(text, weighting=lambda ds: list(map(formula, ds)), power=1)


def kernel(formula: str, exponent: Callable[[float, float], float]) -> Mistake:
    def weigh(sigma: float, ds: Sequence[float]) -> list[float]:
        ws = [math.exp(exponent(d, sigma)) for d in ds]
        if not 1e-3 < max(ws) < 1e100:
            raise ValueError("an ε, an underflow or an overflow decides the answer")
        return ws

    return changing(f"your weights are {formula}", kernel=lambda sigma: partial(weigh, sigma))


def inverse(c: Case, power: int) -> Case:
    if min(c.distances) == 0:
        raise ValueError("students treat 1/0 in many ways")
    return c.but(weighting=InverseDistance(power), power=power)


WEIGHTS = remedied(
    "In this task, {weighting}. Look at the line that turns a distance into a weight.",
    changing("you give every neighbor the same weight", True, weighting=uniform, power=0),
    Mistake("your weights are 1/d", lambda c: inverse(c, 1), elsewhere=True),
    Mistake("your weights are 1/d²", lambda c: inverse(c, 2), elsewhere=True),
    weights("your weights are d, so the farthest neighbor counts most", lambda d: d),
    weights("your weights are d², so the farthest neighbor counts most", lambda d: d * d),
    weights("your weights are 1/(1 + d)", lambda d: 1 / (1 + d)),
    weights("your weights are 1/√d", lambda d: d**-0.5),
    weights("your weights are exp(−d)", lambda d: math.exp(-d)),
)
KERNELS = remedied(
    "In this task, {gaussian}. Look at the line that calls exp.",
    kernel("exp(−d²/σ²)", lambda d, s: -((d / s) ** 2)),
    kernel("exp(−d²/2σ²)", lambda d, s: -((d / s) ** 2) / 2),
    kernel("exp(−2d²/σ²)", lambda d, s: -2 * (d / s) ** 2),
    kernel("exp(−d²/σ): σ is not squared", lambda d, s: -d * d / s),
    kernel("exp(−d²/2σ): σ is not squared", lambda d, s: -d * d / (2 * s)),
    kernel("exp(−d/σ²): d is not squared", lambda d, s: -d / s**2),
    kernel("exp(−d/2σ²): d is not squared", lambda d, s: -d / (2 * s**2)),
    kernel("exp(−d/σ): neither is squared", lambda d, s: -d / s),
    kernel("exp(−d⁴/σ²): d is squared twice", lambda d, s: -(d**4) / s**2),
    kernel("exp(+d²/σ²): the minus sign is lost", lambda d, s: (d / s) ** 2),
    kernel("exp(−d²σ²): you multiply by σ²", lambda d, s: -((d * s) ** 2)),
    kernel("exp(−d²), whatever σ is", lambda d, s: -d * d),
    kernel("all the same", lambda d, s: 0),
)


# Making an answer of them


def summary(text: str, choose: Callable[[list[Any]], Any], elsewhere: bool = False) -> Mistake:
    """A mistake that ignores the weights, and picks among values made from the targets."""

    def vary(c: Case) -> Expected:
        targets = ([c.ys[row] for row in rows] for rows in voters(c, c.k))
        return labels((value for ys in targets for value in choose(ys)), c.ys)

    return Mistake(text, vary, elsewhere)


def by_count(ys: list[Any], pick: Callable[[Iterable[int]], int]) -> list[Any]:
    return [y for y in ys if ys.count(y) == pick(map(ys.count, ys))]


def averaged(text: str, formula: Callable[[Sequence[float], Sequence[float]], float]) -> Mistake:
    """A mistake that depends on the weights' own size, so that it needs the literal formula."""

    def vary(c: Case) -> Case:
        if c.sigma:
            weight = cast(Kernel, c.kernel(c.sigma)).weight
            return c.but(mean=formula, kernel=lambda _: lambda ds: list(map(weight, ds)))
        return c.but(mean=formula, weighting=lambda ds: [d**-c.power for d in ds])

    return Mistake(text, vary)


VOTES = (
    *remedied(
        "In this task, {ties}. Look at what your vote does when two labels have the same count.",
        changing("you break a tied vote by another rule than the assignment's", ties=None),
    ),
    summary("you return the least common label", lambda ys: by_count(ys, min)),
    summary("you return the neighbors' largest label, not their commonest", lambda ys: [max(ys)]),
    summary("you return the neighbors' smallest label, not their commonest", lambda ys: [min(ys)]),
    summary("you return the number of votes, not the label", lambda ys: [max(map(ys.count, ys))]),
    summary("you round the labels' average, and do not vote", lambda ys: [round(mean(ys))]),
    Mistake("you average the labels, and do not vote", mean_of_neighbors, elsewhere=True),
)
MEANS = (
    averaged("you add up the targets, but do not divide", dot),
    averaged("you divide by the number of rows, not by Σw", lambda ys, ws: dot(ys, ws) / len(ys)),
    changing("you take the median, not the mean", mean=lambda ys, ws: median(ys)),
    changing("you divide with //, which rounds down", mean=lambda ys, w: dot(ys, w) // sum(w)),
    Mistake(
        "you divide by the number of all the rows, not by k",
        lambda c: c.but(mean=lambda ys, ws: dot(ys, ws) / len(c.xs)),
    ),
    *rounding(mean_of_neighbors),
)
VOTING = summary("you vote, and do not average", lambda ys: by_count(ys, max), elsewhere=True)
