"""The tasks on the distance between two points, a and b.

A call may take tables in their place. The case then has those as its `queries` and its `xs`.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ... import metrics
from ..._support.text import show, table
from ...vectors import dot, norm, subtract
from .answers import Expected, numbers, shaped
from .case import Case
from .draws import SCALES, Span, features_vary, vector
from .forms import TABLE_FORMS
from .mistake import MISUNDERSTANDING, NOT_THE_TASK, ROUNDING, SLIP, Expect, Fault, Mistake, instead
from .task import Sampler, Skill, Task


def pair(rng: Sampler, features: Span = (2, 4), low: float = 0, scale: float = 1) -> Case:
    d = rng.features(*features)
    root = [[rng.randint(-2, 2) for _ in range(d)] for _ in range(d)]  # RRᵀ + I is definite
    matrix = [[sum(x * y for x, y in zip(r, s)) + float(r is s) for s in root] for r in root]
    return Case(
        a=vector(rng, d, low, scale / 10),
        b=vector(rng, d, low, scale / 10),
        p=rng.choice((1, 2, 3, 4, 1.5)),
        scales=[rng.choice((0.5, 1.0, 2.0, 3.0)) for _ in range(d)],
        matrix=matrix,
        queries=[vector(rng, d, low, scale / 10) for _ in range(rng.randint(1, 3))],
        xs=[vector(rng, d, low, scale / 10) for _ in range(rng.randint(2, 5))],
    )


def ordered_pair(rng: Sampler) -> Case:
    case = pair(rng)
    a, *queries = ([round(value + 10, 6) for value in x] for x in (case.a, *case.queries))
    return case.but(a=a, queries=queries)


def close_pair(rng: Sampler) -> Case:
    """Two points that share all their coordinates but one, or all of them."""
    case = pair(rng, features=(2, 5))
    a, j = list(case.b), rng.randrange(len(case.b))
    a[j] = case.a[j] if rng.random() < 0.7 else a[j]
    return case.but(a=a)


def symbols(rng: Sampler, kind: Any, same_length: bool, length: Span = (3, 7)) -> Case:
    """Two words, lists or sets, drawn from so few symbols that they overlap."""
    n = rng.features(*length)
    alphabet = "abc" if kind is str else range(8 if kind is set else 3)
    a, b = ([rng.choice(alphabet) for _ in range(m)] for m in (n, n if same_length else 8 - n))
    make: Any = "".join if kind is str else kind
    return Case(a=make(a), b=make(b))


SKILLS = (
    Skill("a beyond b in every coordinate", [ordered_pair]),
    Skill(
        "one to twelve features",
        [partial(pair, features=s) for s in ((1, 1), (2, 4), (5, 12))],
        applies=features_vary,
    ),
    Skill("scales and signs", [partial(pair, low=-50.5, scale=scale) for scale in SCALES]),
    Skill("shared coordinates", [close_pair]),
)


def symbol_skills(kind: Any, same_length: bool) -> list[Skill]:
    draw = partial(symbols, kind=kind, same_length=True)
    skills = [Skill("short inputs", [partial(draw, length=(2, 5))])]
    skills += [Skill("long inputs", [partial(draw, length=(6, 12))])]
    if not same_length:
        skills += [Skill("inputs of different sizes", [partial(draw, same_length=False)])]
    return skills


def adapt(case: Case, inputs: Collection[str]) -> Case:
    """Keep the further rows only for a call that takes them."""
    if "a_table" not in inputs and "b_table" not in inputs:
        return case.but(queries=(), xs=())
    queries = [case.a, *(case.queries if "a_table" in inputs else ())]
    xs = [case.b, *(case.xs if "b_table" in inputs else ())]
    return case.but(queries=queries, xs=xs, a=(), b=(), is_whole=True)


def pairs(c: Case) -> list[list[Case]]:
    """A case for each cell of the table of distances."""
    return [[c.but(a=a, b=b, xs=()) for b in c.xs] for a in c.queries] if c.xs else [[c]]


def in_each_cell(expect: Expect, c: Case) -> Expected:
    if not c.xs:
        return expect(c)
    return shaped([[expect(cell).values[0] for cell in row] for row in pairs(c)])


def gaps(c: Case) -> tuple[float, ...]:
    return subtract(c.a, c.b)


def differences(c: Case) -> str:
    if c.xs or not isinstance(c.a, list):
        return ""
    return table([["a", "b", "a - b"], *([*map(show, row)] for row in zip(c.a, c.b, gaps(c)))])


def of_pair(metric: Callable[[Any, Any], float]) -> Callable[[Case], float]:
    return lambda c: metric(c.a, c.b)


def computing(what: str, metric: Callable[[Any, Any], float]) -> Mistake:
    return instead(f"you compute {what}", of_pair(metric))


def is_wide_angle(c: Case) -> bool:
    """Between parallel vectors, rounding can take the cosine past 1, where acos fails."""
    return all(abs(metrics.cosine_similarity(p.a, p.b)) < 0.9999 for row in pairs(c) for p in row)


def cosine_mistakes(finish: Callable[[float], float]) -> list[Mistake]:
    def divided(by: str, divisor: Callable[[Case], float], fault: Fault = SLIP) -> Mistake:
        return Mistake(
            f"you divide a·b by {by}", lambda c: finish(dot(c.a, c.b) / divisor(c)), fault
        )

    return [
        divided("nothing", lambda c: 1, MISUNDERSTANDING),
        divided("the squared lengths", lambda c: dot(c.a, c.a) * dot(c.b, c.b)),
        divided("the sum of the lengths", lambda c: norm(c.a) + norm(c.b)),
        divided("the length of a twice", lambda c: dot(c.a, c.a)),
        divided("the length of b twice", lambda c: dot(c.b, c.b)),
        divided("|a|, and multiply by |b|", lambda c: norm(c.a) / norm(c.b)),
        divided("the L1 norms", lambda c: sum(map(abs, c.a)) * sum(map(abs, c.b))),
    ]


def mahalanobis(c: Case) -> float:
    return metrics.Mahalanobis(c.matrix)(c.a, c.b)


def stretched(c: Case, power: float) -> float:
    return metrics.ScaledEuclidean([s**power for s in c.scales])(c.a, c.b)


STATEMENTS = {
    "euclidean": "The straight-line distance √Σ (a − b)²",
    "squared_euclidean": "Σ (a − b)²",
    "manhattan": "Σ |a − b|",
    "chebyshev": "The largest of the differences |a − b|",
    "minkowski": "(Σ |a − b|^p)^(1/p), where p is at least 1 and need not be whole",
    "scaled_euclidean": "√Σ (s (a − b))², with each coordinate's s in `scales`",
    "mahalanobis": "√(ΔᵀAΔ), where Δ = a − b, and A is `matrix` itself, not its inverse",
    "cosine_similarity": "a·b / (|a| |b|)",
    "cosine_distance": "1 − a·b / (|a| |b|)",
    "angular": "The angle between a and b, in radians",
    "hamming": "The number of positions at which two lists differ",
    "levenshtein": "The fewest insertions, deletions and replacements that turn string a into b",
    "jaccard": "1 − |a ∩ b| / |a ∪ b|, for two sets",
}
OTHERS = (
    computing("the Euclidean distance", metrics.euclidean),
    computing("the Manhattan distance", metrics.manhattan),
    computing("the Chebyshev distance", metrics.chebyshev),
    Mistake(
        "you add up the differences with their signs", lambda c: sum(gaps(c)), MISUNDERSTANDING
    ),
    Mistake(
        "you add up the differences before dropping the sign",
        lambda c: abs(sum(gaps(c))),
        MISUNDERSTANDING,
    ),
)
SHORTENED = Mistake("you leave out the last coordinate", lambda c: c.but(a=c.a[:-1], b=c.b[:-1]))
ANGLES = (
    SKILLS[0],
    Skill("two to twelve features", SKILLS[1].draws[1:], applies=features_vary),
    SKILLS[2],
)
NO_ROOT = "you leave out the square root"
BRACKETS = "you write ** 1/{0}, which divides by {0}, where ** (1/{0}) is needed"
LATE_ABS = "you take the absolute value at the end, and not of each difference"


def distance(
    name: str,
    *mistakes: Mistake,
    skills: Sequence[Skill] = SKILLS,
    parameter: str = "",
    reference: Callable[[Case], float] | None = None,
    is_fair: Callable[[Case], bool] = lambda question: True,
) -> Task:
    """Unless it is given, the reference is the library's metric of this name."""
    right = reference or of_pair(getattr(metrics, name))

    def expect(c: Case) -> Expected:
        return numbers(right(c))

    mistakes += (*OTHERS, SHORTENED) if skills is SKILLS else ()
    by_cell = [replace(m, vary=partial(in_each_cell, partial(m.answers, expect))) for m in mistakes]
    return Task(
        name,
        ("a", "b", parameter) if parameter else ("a", "b"),
        f"{STATEMENTS[name]}.",
        partial(in_each_cell, expect),
        skills,
        (*by_cell, *ROUNDING),
        conventions=[] if name in ("levenshtein", "jaccard") else ["features"],
        adapt=adapt,
        # A matrix product is the usual way to a table, and it may give NaN for two equal rows.
        is_fair=lambda c: is_fair(c) and not any(row in c.xs for row in c.queries),
        working=differences,
        extra_forms=TABLE_FORMS if skills in (SKILLS, ANGLES) else {},
        cases_per_skill=12,
    )


TASKS = (
    distance(
        "euclidean",
        Mistake(NO_ROOT, of_pair(metrics.squared_euclidean)),
        Mistake(BRACKETS.format(2), lambda c: dot(gaps(c), gaps(c)) / 2),
        Mistake("you average the squares", lambda c: norm(gaps(c)) / len(c.a) ** 0.5),
    ),
    distance(
        "squared_euclidean",
        Mistake("you take a square root too many", of_pair(metrics.euclidean)),
    ),
    distance(
        "manhattan", Mistake("you add up the differences with their signs", lambda c: sum(gaps(c)))
    ),
    distance(
        "chebyshev",
        Mistake("you take the largest difference with its sign", lambda c: max(gaps(c))),
        Mistake(LATE_ABS, lambda c: abs(max(gaps(c)))),
    ),
    distance(
        "minkowski",
        Mistake("you leave out the root", lambda c: sum(abs(g) ** c.p for g in gaps(c))),
        Mistake(BRACKETS.format("p"), lambda c: sum(abs(g) ** c.p for g in gaps(c)) / c.p),
        Mistake(LATE_ABS, lambda c: abs(sum(g**c.p for g in gaps(c))) ** (1 / c.p)),
        Mistake(
            "you raise the differences to p with their signs",
            lambda c: math.pow(sum(math.pow(g, c.p) for g in gaps(c)), 1 / c.p),
        ),
        parameter="p",
        reference=lambda c: metrics.Minkowski(c.p)(c.a, c.b),
    ),
    distance(
        "scaled_euclidean",
        Mistake("you do not square the scales", lambda c: stretched(c, 0.5)),
        Mistake("you divide by the scales", lambda c: stretched(c, -1)),
        Mistake(NO_ROOT, lambda c: stretched(c, 1) ** 2),
        parameter="scales",
        reference=lambda c: stretched(c, 1),
    ),
    distance(
        "mahalanobis",
        Mistake(NO_ROOT, lambda c: mahalanobis(c) ** 2),
        parameter="matrix",
        reference=mahalanobis,
    ),
    distance(
        "cosine_similarity",
        computing("the cosine distance", metrics.cosine_distance),
        *cosine_mistakes(float),
        skills=ANGLES,
    ),
    distance(
        "cosine_distance",
        computing("the similarity", metrics.cosine_similarity),
        *cosine_mistakes(lambda x: 1 - x),
        skills=ANGLES,
        is_fair=is_wide_angle,
    ),
    distance(
        "angular",
        Mistake("your angle is in degrees", lambda c: math.degrees(metrics.angular(c.a, c.b))),
        skills=ANGLES,
        is_fair=is_wide_angle,
    ),
    distance(
        "hamming",
        Mistake("you return a fraction", lambda c: metrics.hamming(c.a, c.b) / len(c.a)),
        Mistake("you count the matches", lambda c: len(c.a) - metrics.hamming(c.a, c.b)),
        *OTHERS,
        skills=symbol_skills(list, same_length=True),
    ),
    distance(
        "levenshtein",
        Mistake(
            "you compare the strings place by place, and never shift them",
            lambda c: sum(map(str.__ne__, c.a, c.b)) + abs(len(c.a) - len(c.b)),
            NOT_THE_TASK,
        ),
        skills=symbol_skills(str, same_length=False),
    ),
    distance(
        "jaccard",
        Mistake(
            "you compute the similarity", lambda c: 1 - metrics.jaccard(c.a, c.b), MISUNDERSTANDING
        ),
        skills=symbol_skills(set, same_length=False),
    ),
)
