"""The tasks on scoring predictions."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from statistics import median
from typing import Any

from ..._support.text import show, table
from ...scores import accuracy, mean_absolute_error, mean_squared_error, precision, recall
from ...vectors import mean, subtract
from .answers import TOLERANCE, Expected, numbers
from .case import Case
from .draws import SCALES, Span, classes_vary, rows_vary, some_labels, vector
from .mistake import MISUNDERSTANDING, ROUNDING, Mistake, instead
from .task import Sampler, Skill, Task


def guesses(rng: Sampler, classes: Span = (2, 2), rows: Span = (6, 14), right: float = 0.4) -> Case:
    """True labels and predictions, of which a share is copied and the rest is random."""
    n, count = rng.rows(*rows), rng.classes(*classes)
    n = max(n, count)
    ys = some_labels(rng, n, count)
    predictions = [y if rng.random() < right else rng.randrange(count) for y in ys]
    return Case(ys=ys, predictions=predictions, positive=rng.randrange(count))


def named_guesses(rng: Sampler) -> Case:
    case, names = guesses(rng, rows=(4, 5)), ["ham", "spam", *map(str, range(rng.fixed.classes))]
    ys, predictions = ([names[y] for y in column] for column in (case.ys, case.predictions))
    return Case(ys=ys, predictions=predictions, positive=names[case.positive])


def all_wrong(rng: Sampler) -> Case:
    case = guesses(rng)
    return case.but(predictions=[(y + 1) % len(set(case.ys)) for y in case.ys])


def no_claims(rng: Sampler) -> Case:
    """Nothing is positive among the predictions, or else among the true labels."""
    ys, predictions = rng.sample([[0] * (n := rng.rows(3)), some_labels(rng, n, 2)], 2)
    return Case(ys=ys, predictions=predictions, positive=1)


def estimates(rng: Sampler, rows: Span = (3, 9), low: float = 0, scale: float = 1) -> Case:
    """True numbers and predictions. With `low` = 100, every prediction is too low."""
    n = rng.rows(*rows)
    ys = vector(rng, n, low, scale / 10)
    return Case(ys=ys, predictions=vector(rng, n, min(low, 0), scale / 10))


def adapt(case: Case, inputs: Collection[str]) -> Case:
    """A call that is not told which label is positive gets 0 and 1, unless it is to average."""
    if case.classes > 2 and "positive" not in inputs:
        return case.but(positive=1)
    if "positive" in inputs or case.macro:
        return case
    ys, predictions = ([int(y == case.positive) for y in c] for c in (case.ys, case.predictions))
    return case.but(ys=ys, predictions=predictions, positive=1)


def for_positive(score: Callable[..., float], c: Case) -> float:
    positives = sorted({*c.ys, *c.predictions}) if c.macro else [c.positive]
    return mean([score(c.ys, c.predictions, positive) for positive in positives])


def has_hits(c: Case) -> bool:
    """Whether every label is predicted rightly at least once, so that no formula divides by 0."""
    return {y for y, guess in zip(c.ys, c.predictions) if y == guess} == {*c.ys, *c.predictions}


def row_by_row(heading: str, compare: Callable[[Any, Any], object], c: Case) -> str:
    rows = [[show(y), show(p), show(compare(y, p))] for y, p in zip(c.ys, c.predictions)]
    return table([["true", "predicted", heading], *rows])


def share(
    name: str, statement: str, reference: Callable[[Case], float], *mistakes: Mistake, **more: Any
) -> Task:
    """A score between 0 and 1."""

    def expect(c: Case) -> Expected:
        return numbers(reference(c) * c.whole, within=TOLERANCE * c.whole)

    def scaled(mistake: Mistake) -> Mistake:
        return replace(mistake, vary=lambda c: mistake.vary(c) * c.whole)

    units = [
        Mistake("you return a percentage, not a fraction", lambda c: c.but(whole=100)),
        Mistake("you return a fraction, not a percentage", lambda c: c.but(whole=1)),
    ]
    return Task(
        name,
        statement=statement,
        expect=expect,
        # Rounding a share to a whole number cannot be told from always answering 1.
        mistakes=(*units, *map(scaled, mistakes), *ROUNDING[2:]),
        working=partial(row_by_row, "right", lambda y, guess: "yes" if y == guess else "no"),
        **more,
    )


def of_positives(score: Any, other: Any, statement: str) -> Task:
    """Precision or recall: each is the other with the two lists swapped."""
    right, swapped = partial(for_positive, score), partial(for_positive, other)

    def always_positive(label: int) -> Mistake:
        text = f"you always take {label} as the positive label"
        return Mistake(text, lambda c: right(c.but(positive=label)), MISUNDERSTANDING)

    return share(
        score.__name__,
        statement,
        right,
        instead(f"you compute {other.__name__}: the two are swapped", swapped),
        instead("you compute accuracy", plain_accuracy),
        Mistake(
            "you average over the labels", lambda c: right(c.but(macro=True)), MISUNDERSTANDING
        ),
        *map(always_positive, (1, 0)),
        Mistake(
            "you divide by the number of all the rows",
            lambda c: mean([y == guess == c.positive for y, guess in zip(c.ys, c.predictions)]),
            MISUNDERSTANDING,
        ),
        inputs=("ys", "predictions", "positive"),
        skills=[
            *(TWO, ALL),
            replace(SEVERAL, name="a label among several"),
            MANY,
            STRINGS,
            Skill(
                "no positives", [no_claims], "If the score would be 0/0, return 0.", is_extreme=True
            ),
        ],
        conventions=("unit", "average", "classes", "rows"),
        optional=["positive"],
        adapt=adapt,
        is_fair=has_hits,
    )


def plain_accuracy(c: Case) -> float:
    return accuracy(c.ys, c.predictions)


def errors(c: Case) -> Sequence[float]:
    return subtract(c.ys, c.predictions)


def mean_error(
    score: Any, formula: str, size: Callable[[float], float], *mistakes: Mistake
) -> Task:
    """The mean of the errors' sizes."""
    return Task(
        score.__name__,
        ("ys", "predictions"),
        f"The mean of {formula}.",
        lambda c: numbers(score(c.ys, c.predictions)),
        [
            Skill("predictions that are all too low", [partial(estimates, low=100)]),
            Skill("errors of both signs", [estimates]),
            Skill(
                "one row to many",
                [partial(estimates, rows=r) for r in ((1, 2), (40, 120))],
                applies=rows_vary,
            ),
            Skill("scales and signs", [partial(estimates, low=-50, scale=s) for s in SCALES]),
        ],
        [
            Mistake(
                "you add up the errors, but do not divide",
                lambda c: sum(map(size, errors(c))),
                MISUNDERSTANDING,
            ),
            Mistake(
                "you take the median", lambda c: median(map(size, errors(c))), MISUNDERSTANDING
            ),
            Mistake("you divide by n - 1", lambda c: sum(map(size, errors(c))) / (len(c.ys) - 1)),
            *mistakes,
            *ROUNDING,
        ],
        conventions=["rows"],
        working=partial(row_by_row, formula, lambda y, guess: size(y - guess)),
    )


TWO = Skill("two classes", [guesses], applies=lambda c: c.classes <= 2)
ALL = Skill("all the classes", [partial(guesses, rows=(12, 20))], applies=lambda c: c.classes > 2)
SEVERAL = Skill(
    "three to five classes", [partial(guesses, classes=(3, 5), rows=(12, 20))], applies=classes_vary
)
MANY = Skill("many rows", [partial(guesses, rows=(50, 120))], applies=rows_vary)
STRINGS = Skill("string labels", [named_guesses], "Labels can be strings: compare them with ==.")
TASKS = (
    share(
        "accuracy",
        "The fraction of the predictions that equal the true labels, ys.",
        plain_accuracy,
        Mistake(
            "you return the share of errors",
            lambda c: 1 - plain_accuracy(c),
            MISUNDERSTANDING,
        ),
        Mistake(
            "you count, but do not divide",
            lambda c: plain_accuracy(c) * len(c.ys),
            MISUNDERSTANDING,
        ),
        Mistake("you divide with //, which rounds down", lambda c: plain_accuracy(c) // 1),
        Mistake("you divide by n - 1", lambda c: plain_accuracy(c) * len(c.ys) / (len(c.ys) - 1)),
        inputs=("ys", "predictions"),
        skills=[
            *(TWO, ALL, SEVERAL, MANY, STRINGS),
            Skill("all right and all wrong", [all_wrong, partial(guesses, right=1), guesses]),
        ],
        conventions=["unit", "classes", "rows"],
    ),
    of_positives(
        precision,
        recall,
        "The fraction of the rows predicted as positive that really are positive.",
    ),
    of_positives(
        recall,
        precision,
        "The fraction of the really positive rows that are predicted as positive.",
    ),
    mean_error(
        mean_absolute_error,
        "|y − prediction|",
        abs,
        Mistake("you keep the errors' signs", lambda c: mean(errors(c))),
        Mistake("you keep the errors' signs (prediction − y)", lambda c: -mean(errors(c))),
        Mistake("you drop the sign after averaging", lambda c: abs(mean(errors(c)))),
        instead("you square the errors", lambda c: mean_squared_error(c.ys, c.predictions)),
    ),
    mean_error(
        mean_squared_error,
        "(y − prediction)²",
        lambda error: error**2,
        Mistake("you divide by 2n", lambda c: mean_squared_error(c.ys, c.predictions) / 2),
        Mistake("you square after averaging", lambda c: mean(errors(c)) ** 2, MISUNDERSTANDING),
        instead("you do not square the errors", lambda c: mean_absolute_error(c.ys, c.predictions)),
    ),
)
