"""The task of local linear regression."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ..._support.matrices import cholesky
from ...learner import MemoryLearner
from ...local_fits import weighted_line
from ...vectors import dot, subtract
from ...weights import relative_weights
from . import draws
from .answers import Expected, numbers
from .case import Case
from .catalog import KERNELS
from .draws import Span
from .forms import FLAT_FORMS, ONES_FORMS
from .mistake import MISUNDERSTANDING, ROUNDING, Mistake, in_code, instead
from .task import Sampler, Skill, Task
from .ties import mean_of_neighbors

TOLERANCE = 1e-3  # of the largest target; it leaves room for a small ridge term


def curve(rng: Sampler, rows: Span = (12, 18), features: Span = (1, 1), **sizes: Any) -> Case:
    """Each feature that the assignment adds needs more rows to settle its slope."""
    more = 20 * max(rng.fixed.features - 1, 0)
    return draws.examples(rng, None, (rows[0] + more, rows[1] + more), features, **sizes)


def on_a_line(rng: Sampler) -> Case:
    case, intercept, slope = curve(rng), rng.randint(1, 5), rng.choice((-2, -1, 1, 2))
    return case.but(ys=[round(intercept + slope * sum(x), 6) for x in case.xs])


def beyond_the_rows(rng: Sampler) -> Case:
    case = curve(rng)
    last = max(x[0] for x in case.xs)
    return case.but(queries=[[round(last + x / 10, 6), *rest] for x, *rest in case.queries])


def both_signs(rng: Sampler) -> Case:
    case, scale = curve(rng), rng.choice((1, 10))

    def moved(points: Sequence[Sequence[float]]) -> list[list[float]]:
        return [[round((value - 5) * scale, 6) for value in x] for x in points]

    ys = draws.vector(rng, len(case.ys), -50, rng.choice((0.1, 10)))
    return Case(xs=moved(case.xs), ys=ys, queries=moved(case.queries), sigma=case.sigma * scale)


def check_conditioned(c: Case, weights: Sequence[float]) -> None:
    """Refuse a fit in which XᵀWX is so nearly singular that the way of solving it would matter."""
    columns = list(zip(*([1, *subtract(x, c.query)] for x in c.xs)))
    weighted = [[w * v for w, v in zip(weights, column)] for column in columns]
    least = 0.2 * max(weights)  # for its eigenvalues
    cholesky(
        [
            [dot(a, b) - least * (i == j) for j, b in enumerate(columns)]
            for i, a in enumerate(weighted)
        ]
    )


def height(c: Case) -> Expected:
    weights = relative_weights(c.kernel(c.sigma), c.distances)
    check_conditioned(c, weights)
    value = weighted_line(c.ys, weights, c.xs, c.query)
    return numbers(value, within=TOLERANCE * max(map(abs, c.ys)))


def through_origin(c: Case) -> Expected:
    """Mirrored in the origin, the points have no intercept."""
    xs, ys = [*c.xs, *([-v for v in x] for x in c.xs)], [*c.ys, *(-y for y in c.ys)]
    value = weighted_line(ys, [*relative_weights(c.kernel(c.sigma), c.distances)] * 2, xs, c.query)
    return numbers(value, within=TOLERANCE * max(map(abs, c.ys)))


def line_table(c: Case) -> str:
    learner = MemoryLearner(c.metric, None, c.kernel(c.sigma), weighted_line)
    return str(learner.fit(c.xs, c.ys).explain(c.query))


LOCAL_LINE = in_code(instead("you do local linear regression, which is a different task", height))
TASK = Task(
    "local_linear_regress",
    ("xs", "ys", "query", "sigma"),
    "Fit the line or plane, with an intercept, that has the least Σ w (y − line(x))², where w is "
    "each row's weight. Return its value at the query.",
    height,
    [
        Skill("points on a line", [on_a_line]),
        Skill("noisy points", [curve]),
        Skill("widths from small to large", [partial(curve, width=w) for w in ((1, 1.5), (6, 12))]),
        Skill("queries beyond the rows", [beyond_the_rows]),
        Skill(
            "several features",
            [partial(curve, rows=(25, 35), features=(2, 3), width=(5, 7))],
            applies=draws.features_vary,
        ),
        Skill("scales and signs", [both_signs]),
    ],
    (
        *KERNELS,
        instead("you return the weighted mean, and fit no line", mean_of_neighbors),
        Mistake("your line has no intercept", through_origin, MISUNDERSTANDING),
        *ROUNDING[:4],
    ),
    look="Look at how you use the weights in the normal equations.",
    conventions=("kernel", "gaussian", "features", "rows"),
    adapt=lambda case, inputs: draws.with_its_width(case).but(k=0),
    is_fair=draws.has_sound_weights,
    working=line_table,
    cases_per_skill=6,
    extra_forms=ONES_FORMS | FLAT_FORMS,
)
