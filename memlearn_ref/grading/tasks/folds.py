"""The task of splitting rows into folds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from ...selection import k_fold
from .answers import Expected, flatten, matching
from .case import Case
from .draws import Span
from .forms import FOLD_FORMS
from .mistake import MISUNDERSTANDING, SLIP, Fault, Mistake, changing
from .task import Sampler, Skill, Task


def folds(rng: Sampler, count: Span = (2, 6), size: Span = (2, 6), divides: bool = False) -> Case:
    number = rng.randint(*count)
    n = number * rng.randint(*size) + (0 if divides else rng.randint(1, number - 1))
    return Case(n=n, folds=number, seed=rng.randrange(100))


def partition(case: Case) -> Expected:
    """Any split, shuffled or not, that tests each row once in folds of about the same size."""
    least, most = case.n // case.folds, -(-case.n // case.folds)

    def is_right(tests: list[list[int]]) -> bool:
        sizes = list(map(len, tests))
        is_even = (min(sizes) >= least, 0 < min(sizes) <= max(sizes) <= most)
        is_whole = sorted(flatten(tests)) == list(range(case.n))
        return is_whole and (all(is_even) if case.needs_even_folds else any(is_even))

    return Expected(
        [[test for _, test in k_fold(case.n, case.folds)]],
        accepts=lambda answer: any(map(is_right, as_folds(case, answer))),
        resembles=lambda answer: any(as_folds(case, answer, complete=False)),
    )


def as_folds(case: Case, answer: Any, complete: bool = True) -> Iterator[list[list[int]]]:
    """Each way to read an answer as test folds: as they are, or from (train, test) and the like.

    With `complete`, the rest of each tuple must be the test rows again, or else all the others,
    and the tuple must start with the part that the convention puts first.
    """
    everyone = range(case.n)
    if not isinstance(answer, list) or len(answer) != case.folds:
        return
    if not all(row in everyone for row in flatten(answer)):
        return
    yield list(map(flatten, answer))
    if all(isinstance(fold, list) and len(fold) in (2, 4) for fold in answer):
        for tests in zip(*answer):
            sound = True
            for fold, test in zip(answer, map(flatten, tests)):
                train = [row for row in everyone if row not in test]
                parts = sorted(sorted(flatten(part)) for part in fold)
                sound &= parts == sorted([train, sorted(test)] * (len(fold) // 2))
                sound &= sorted(flatten(fold[0])) == (sorted(test) if case.test_first else train)
            if sound or not complete:
                yield list(map(flatten, tests))


def testing(text: str, test: Callable[[list[int], Case], bool], fault: Fault = SLIP) -> Mistake:
    """A mistake that shows in the list of all the tested rows."""

    def vary(c: Case) -> Expected:
        if c.folds == 2:
            raise ValueError("with two folds, we cannot tell the test rows from the training rows")

        return matching(lambda answer: any(test(flatten(f), c) for f in as_folds(c, answer)))

    return Mistake(text, vary, fault)


def drawn_with_replacement(rows: list[int], c: Case) -> bool:
    """Among many random rows some repeat, but not most. A few can come out in any way."""
    is_likely = c.n < 25 or c.n / 2.5 < len(set(rows)) < len(rows)
    return len(rows) in (c.n, c.n - c.n % c.folds) and is_likely


def trains_on_every_row(c: Case) -> Expected:
    def has_every_row(fold: Any) -> bool:
        return isinstance(fold, list) and any(flatten(part) == [*range(c.n)] for part in fold)

    return matching(lambda answer: isinstance(answer, list) and any(map(has_every_row, answer)))


TASK = Task(
    "k_fold",
    ("n", "folds", "seed"),
    "Split the rows 0 to n − 1 into folds of about the same size, shuffled or not. Return a pair "
    "of the training and the test row numbers for each fold, or just the test folds.",
    partition,
    [
        Skill("n is a multiple of the folds", [partial(folds, divides=True)]),
        Skill("n leaves a remainder", [partial(folds, size=(6, 12))]),
        Skill(
            "folds of one or two rows", [partial(folds, size=(n, n), divides=True) for n in (1, 2)]
        ),
        Skill(
            "even folds",
            [lambda rng: folds(rng, count=(4, 5), size=(1, 2)).but(needs_even_folds=True)],
            "Spread the remaining rows over the folds, so that their sizes differ by at most one.",
        ),
    ],
    [
        changing("your pairs are (test, train), not (train, test)", test_first=True),
        changing("your pairs are (train, test), not (test, train)", test_first=False),
        Mistake(
            "you leave the test rows in the training set", trains_on_every_row, MISUNDERSTANDING
        ),
        testing(
            "you drop the rows that remain after dividing n by the folds",
            lambda rows, c: len(set(rows)) == len(rows) == c.n - c.n % c.folds,
        ),
        testing(
            "your folds overlap",
            lambda rows, c: len(set(rows)) == c.n < len(rows) <= c.n + 2 * c.folds,
        ),
        testing(
            "you draw each fold from all the rows, so some are tested twice and some never",
            drawn_with_replacement,
            MISUNDERSTANDING,
        ),
    ],
    look="Look at where each fold starts and ends, and at the order of each pair.",
    conventions=["pairs"],
    extra_forms=FOLD_FORMS,
    optional=["seed"],
)
