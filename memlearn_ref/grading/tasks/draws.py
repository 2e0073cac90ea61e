"""Random cases for the learners.

Each skill varies one thing and keeps the rest mild, so that a bug costs only its own skill.
Numbers have few digits, so that they tie as often as real measurements do.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import median_low
from typing import Any

from ...kernels import Box, Gaussian
from .case import Case, Conventions
from .task import Draw, Sampler, Skill
from .ties import is_tied

Span = tuple[int, int]
SCALES = (0.01, 0.1, 1, 10, 1000)
QUERIES = 6  # for each case, before the unfair ones are dropped


def vector(rng: Random, length: int, low: float = 0, step: float = 0.1) -> list[float]:
    """Numbers from a hundred steps, starting `low` steps from zero."""
    return [round((low + rng.randint(1, 100)) * step, 6) + 0.0 for _ in range(length)]


def some_labels(rng: Random, n: int, classes: int) -> list[int]:
    """The labels 0, 1, ..., each at least once, in random order."""
    return rng.sample([*range(classes), *(rng.randrange(classes) for _ in range(n - classes))], n)


def examples(
    rng: Sampler,
    classes: Span | None,  # None for regression
    rows: Span = (10, 16),
    features: Span = (2, 3),
    k: Span = (3, 7),  # 0 or less counts back from the number of rows
    width: Sequence[float] = (2, 3, 4.5),
) -> Case:
    """Features that the assignment adds to the usual ones vary little, so that rows stay near."""
    n, usual, count = rng.rows(*rows), rng.randint(*features), rng.randint(*k)
    n = rng.fixed.rows or max(n, rng.fixed.classes + 1)
    d = rng.fixed.features or usual

    def point() -> list[float]:
        return vector(rng, min(d, usual)) + vector(rng, d - usual, step=round(0.05 / d**0.5, 3))

    return Case(
        xs=[point() for _ in range(n)],
        ys=some_labels(rng, n, rng.classes(*classes)) if classes else vector(rng, n),
        queries=[point() for _ in range(QUERIES)],
        k=min(count, n) if count > 0 else n + count,
        sigma=rng.choice(width) * (2.0 if d > usual else 1.0),
    )


def every_class(rng: Sampler) -> Case:
    n = rng.fixed.classes
    return examples(rng, (n, n), rows=(3 * n, 5 * n))


def groups(rng: Sampler, classes: Span | None) -> Case:
    """Groups so far apart that any sensible method gives a query its own group's target."""
    d, count = rng.features(2, 3), rng.fixed.classes or 2
    targets = rng.sample(range(count) if classes else [1.5, 4.0, 7.25], count)
    n = rng.rows(5 * count)
    members = rng.sample([row % count for row in range(n)], n)

    def point(group: int) -> list[float]:
        return vector(rng, d, low=5000 * group, step=0.02)

    xs, queries = list(map(point, members)), [point(i % count) for i in range(QUERIES)]
    return Case(
        xs=xs, ys=[targets[g] for g in members], queries=queries, k=3, sigma=max(2.0, d / 2)
    )


def rescaled(rng: Sampler, classes: Span | None) -> Case:
    """Both signs, at a tiny or a huge scale, with one feature in larger units than the rest."""
    case, scale, stretch = examples(rng, classes), rng.choice(SCALES), rng.choice((1, 1, 4))

    def moved(x: Sequence[float]) -> list[float]:
        return [round((v - 5) * scale * (1 if j else stretch), 6) for j, v in enumerate(x)]

    ys = case.ys if classes else vector(rng, len(case.ys), -50, rng.choice(SCALES) / 10)
    xs, queries = list(map(moved, case.xs)), list(map(moved, case.queries))
    return case.but(xs=xs, ys=ys, queries=queries, sigma=round(case.sigma * scale * stretch, 6))


def grid(rng: Sampler, classes: Span | None, features: int) -> Case:
    """Small whole numbers, where rows repeat and distances tie."""
    case = examples(rng, classes and (3, 3), rows=(7, 10), k=(2, 5), width=(1, 2))
    points = [
        [float(rng.randint(0, 6 // features)) for _ in range(features)]
        for _ in range(max(20, len(case.xs) + QUERIES))
    ]
    d = rng.fixed.features or (2 if classes else features)  # one is only advice for a classifier
    points = [[*point, *[1.0] * d][:d] for point in points]
    xs = points[: len(case.xs) - 1]
    return case.but(xs=[*xs, list(xs[0])], queries=points[-QUERIES:], may_tie=True)


def even_vote(rng: Sampler, classes: Span | None) -> Case:
    return examples(rng, classes and (3, 4)).but(k=rng.choice((2, 4, 4)), may_tie=True)


def on_the_rows(rng: Sampler, classes: Span | None, **sizes: Any) -> Case:
    """Queries that are rows of xs."""
    case = examples(rng, classes, **{"features": (4, 9), "rows": (6, 9), **sizes})
    return case.but(queries=[list(x) for x in rng.sample(case.xs, QUERIES)])


def far_away(rng: Sampler, classes: Span | None) -> Case:
    case = examples(rng, classes, rows=(3, 3), features=(1, 1), width=(1,))
    return case.but(queries=[[*vector(rng, 1, low=600), *query[1:]] for query in case.queries])


def relabeled(rng: Sampler, classes: Span, names: Sequence[Any]) -> Case:
    case = examples(rng, classes, rows=(5, 5), features=(2, 2), k=(3, 3))
    return case.but(ys=[names[0] if y == 0 else names[1] * y for y in case.ys])


def around_the_origin(case: Case) -> Case:
    """The points, moved so that they point in all directions. None is 0, which has no direction."""
    center = list(map(median_low, zip(*case.xs)))
    points = [[round(v - c, 6) for v, c in zip(x, center)] for x in (*case.xs, *case.queries)]
    if not (all(map(any, points)) or case.features):
        points = [[*x, 1.0] for x in points]
    n = len(case.xs)
    return case.but(xs=points[:n], queries=points[n:], sigma=round(case.sigma / 10, 9))


def with_its_width(case: Case) -> Case:
    """The case with `sigma` as its kernel takes it.

    Courses differ on whether a box includes its edge, and on a grid some row is often there.
    """
    sigma = case.sigma * 1.25 if isinstance(case.shape(1), Box) else case.sigma
    return case.but(sigma=round(sigma**2 if case.squared_width else sigma, 9))


def has_sound_weights(question: Case) -> bool:
    """Whether some row has a weight that an ε cannot drown, and none is on the edge of a box."""
    ds, kernel = question.distances, question.shape(question.sigma)
    is_on_edge = isinstance(kernel, Box) and any(is_tied(d, kernel.sigma) for d in ds)
    return kernel.weight(min(ds)) > 0.03 and not is_on_edge


def rows_vary(conventions: Conventions) -> bool:
    return not conventions.rows


def features_vary(conventions: Conventions) -> bool:
    return not conventions.features


def classes_vary(conventions: Conventions) -> bool:
    return not conventions.classes


def can_underflow(conventions: Conventions) -> bool:
    return isinstance(conventions.shape(1), Gaussian) and not conventions.by_angle


def memory_skills(classes: Span | None, has_k: bool) -> list[Skill]:
    """The skills of k-NN if `has_k`, and otherwise of a kernel method."""

    def of(draw: Callable[..., Case], **sizes: Any) -> Draw:
        return partial(draw, **{"classes": classes, **sizes})

    skills = [Skill("well-separated groups", [of(groups)])]
    if has_k:
        every_k = [of(examples, k=(2, 3)), of(examples, k=(0, 0), rows=(3, 7))]
        every_k.append(of(examples, k=(-4, -1)))
        own = [of(on_the_rows, k=(k, k)) for k in (1, 1, 3)]
        skills += [
            Skill("k = 1", [of(examples, k=(1, 1))]),
            Skill("k from 2 to n", every_k),
            Skill("queries among the rows", own, applies=lambda c: not c.power, effort=4),
            Skill("exact matches", own[-1:], EXACT, lambda c: c.power > 0, is_extreme=True),
        ]
    else:
        extremes = [of(on_the_rows, width=[0.001]), of(examples, width=[1e7])]
        widths = [of(examples, width=(0.8, 1.5)), of(examples, width=(6, 12))]
        skills += [
            Skill("very narrow and very wide kernels", extremes),
            Skill("widths from small to large", widths),
            Skill("underflow", [of(far_away)], UNDERFLOW, can_underflow, is_extreme=True),
        ]
    single, many = of(examples, features=(1, 1)), of(examples, features=(4, 8), width=(5, 7))
    ties = [of(grid, features=1), of(grid, features=2), of(even_vote)]
    skills += [
        Skill("up to eight features", [many] if classes else [single, many], applies=features_vary),
        Skill("many rows", [of(examples, rows=(40, 130), k=(5, 25))], applies=rows_vary),
        Skill("scales and signs", [of(rescaled)]),
        Skill("repeated rows and ties", ties, effort=2),
    ]
    if classes:
        several = of(examples, classes=(3, 5), rows=(14, 20))
        skills += [
            Skill("three to five classes", [several], applies=classes_vary),
            Skill("all the classes", [every_class], applies=lambda c: c.classes > 2),
            Skill(
                "one feature", [single], SINGLE, applies=lambda c: not (c.by_angle or c.features)
            ),
            Skill("string labels", [of(relabeled, names=("pear", "fig"))], STRINGS),
            Skill("negative labels", [of(relabeled, names=(-1, 1))], NEGATIVE),
        ]
    return skills


EXACT = "1/d is undefined when a query equals a row. Give such rows all the weight."
UNDERFLOW = (
    "Far from the data, every weight rounds to 0. "
    "Subtract the smallest squared distance from each before calling exp."
)
SINGLE = "Points may have a single feature, and your code fails on some such cases."
STRINGS = "If you count the votes in a dict, the labels do not have to be numbers."
NEGATIVE = (
    "Some data are labeled -1 and 1, so a label is not always a safe index into a list of counts."
)
