"""The tasks on scaling a table. A call with a query asks for it scaled, and any other for xs."""

from collections.abc import Callable, Collection
from functools import partial
from operator import attrgetter

from ..._support import text
from ...scaling import Scaler, min_max, z_score
from .answers import TOLERANCE, Expected, flatten, numbers
from .case import Case
from .draws import QUERIES, SCALES, Span, features_vary, vector
from .mistake import MISUNDERSTANDING, SLIP, Fault, Mistake, in_code, instead
from .task import Sampler, Skill, Task

measures = attrgetter("centers", "spreads")


def adapt(case: Case, inputs: Collection[str]) -> Case:
    return case if "query" in inputs else case.but(queries=())


def table(rng: Sampler, features: Span = (2, 3), low: float = 0, mixed: bool = False) -> Case:
    n, d = rng.rows(4, 9), rng.features(*features)
    steps = [rng.choice(SCALES[1:]) / 10 if mixed else 0.1 for _ in range(d)]
    rows = [[vector(rng, 1, low, step)[0] for step in steps] for _ in range(n + QUERIES)]
    return Case(xs=rows[:n], queries=rows[n:])


def repeated_rows(rng: Sampler) -> Case:
    case = table(rng)
    return case.but(xs=[*(case.xs[:-2] if rng.fixed.rows else case.xs), *[list(case.xs[0])] * 2])


def constant_column(rng: Sampler) -> Case:
    case, others = table(rng, features=(1, 1)), (rng.fixed.features or 2) - 1
    xs, queries = ([[*x[:others], 4.0] for x in rows] for rows in (case.xs, case.queries))
    return Case(xs=xs, queries=queries)


def standardizer(c: Case) -> Scaler:
    scaler, n = z_score(c.xs), len(c.xs)
    spreads = [spread * (n / (n - c.lost_degrees)) ** 0.5 for spread in scaler.spreads]
    return Scaler(scaler.centers, tuple(spreads))


def scaled(scaler: Scaler, c: Case) -> Expected:
    values = scaler(c.query) if c.queries else list(map(scaler, c.xs))
    return numbers(values, within=TOLERANCE)


def scaling(name: str, formula: str, learn: Callable[[Case], Scaler]) -> Task:
    def varied(
        text: str, vary: Callable[[float, float], tuple[float, float]], fault: Fault = SLIP
    ) -> Mistake:
        """A mistake in each column's center or spread."""
        return Mistake(
            text, lambda c: scaled(Scaler(*zip(*map(vary, *measures(learn(c))))), c), fault
        )

    def all_together(c: Case) -> Expected:
        return scaled(learn(c.but(xs=[[value] * len(c.xs[0]) for value in flatten(c.xs)])), c)

    def by_row(c: Case) -> list[float]:
        rows = [c.query] if c.queries else c.xs
        return flatten([learn(c.but(xs=[[v] for v in x]))([v]) for x in rows for v in x])

    def centers_and_spreads(c: Case) -> str:
        lines = [[str(j), *map(text.show, pair)] for j, pair in enumerate(zip(*measures(learn(c))))]
        return text.table([["column", "subtract", "divide by"], *lines])

    mistakes = [
        Mistake("your deviation divides by n - 1, not by n", lambda c: c.but(lost_degrees=1)),
        Mistake("your deviation divides by n, not by n - 1", lambda c: c.but(lost_degrees=0)),
        instead("you standardize instead", lambda c: scaled(z_score(c.xs), c)),
        instead("you scale from 0 to 1 instead", lambda c: scaled(min_max(c.xs), c)),
        in_code(
            Mistake(
                "you scale the queries by their own values",
                lambda c: c.but(xs=c.queries),
                MISUNDERSTANDING,
            )
        ),
        in_code(
            Mistake(
                "you learn from the queries too",
                lambda c: c.but(xs=[*c.xs, *c.queries]),
                MISUNDERSTANDING,
            )
        ),
        Mistake(
            "you learn from the query too", lambda c: c.but(xs=[*c.xs, c.query]), MISUNDERSTANDING
        ),
        Mistake(
            "you scale all the columns together, not each by itself",
            all_together,
            MISUNDERSTANDING,
        ),
        Mistake("you scale each row, not each column", by_row, MISUNDERSTANDING),
        varied(
            "you divide, but subtract nothing", lambda center, spread: (0, spread), MISUNDERSTANDING
        ),
        varied(
            "you subtract, but do not divide", lambda center, spread: (center, 1), MISUNDERSTANDING
        ),
        varied("you divide by the square of the spread", lambda at, spread: (at, spread**2)),
        in_code(
            varied(
                "you divide by the maximum, not the range", lambda low, spread: (low, low + spread)
            )
        ),
    ]
    return Task(
        name,
        ("xs", "query"),
        f"Scale each column by {formula}, measured on xs alone.",
        lambda c: scaled(learn(c), c),
        [
            Skill("positive numbers", [table]),
            Skill(
                "one to eight features",
                [partial(table, features=d) for d in ((1, 1), (4, 8))],
                applies=features_vary,
            ),
            Skill("scales and signs", [partial(table, low=low, mixed=True) for low in (-50, -101)]),
            Skill("repeated rows", [repeated_rows]),
            Skill(
                "constant columns",
                [constant_column],
                "A constant column has a spread of 0. Do not divide by that 0.",
                is_extreme=True,
            ),
        ],
        mistakes,
        look="Look at what you subtract and what you divide by, and at "
        "which rows those numbers come from.",
        conventions=[*(["deviation"] if learn is standardizer else []), "features", "rows"],
        optional=["query"],
        adapt=adapt,
        is_fair=lambda c: all(max(column) - min(column) > 1 / 3 for column in zip(*c.xs)),
        working=centers_and_spreads,
    )


TASKS = (
    scaling("z_score", "(x − mean) / deviation", standardizer),
    scaling("min_max", "(x − min) / (max − min)", lambda c: min_max(c.xs)),
)
