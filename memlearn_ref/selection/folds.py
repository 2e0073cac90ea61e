"""Dealing the rows into folds, or into one part to train on and one to test on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from .._support.arguments import check_held_out, check_split
from .._support.checks import check_count, check_same_length, check_stratify
from .._support.estimator import Estimator
from .._support.inputs import Points, as_points, shuffled, take
from .._support.targets import as_labels
from .._support.types import Input, Label

Xs = TypeVar("Xs", bound=Iterable[Any])
Ys = TypeVar("Ys", bound=Iterable[Any])
Examples = tuple[Iterable[Input], Iterable[object]]  # xs and ys


@dataclass(frozen=True)
class Folds:
    """The examples, and the rows that each fold hides from the model.

    The other rows are trained on in the given order. That matters, because k-NN takes the earlier
    of two equally near rows. If a table is sorted by class, its own order favors the first class.
    """

    xs: Points
    ys: Sequence[Any]
    hidden: list[list[int]]
    order: Sequence[int]

    def without(self, hidden: list[int]) -> tuple[Points, list[Any]]:
        """The xs and ys that are left to train on."""
        left_out = set(hidden)
        rows = [row for row in self.order if row not in left_out]
        return self.xs.like([self.xs[row] for row in rows]), [self.ys[row] for row in rows]


def make_folds(
    model: Estimator,
    xs: Points,
    ys: Sequence[Any],
    folds: int | None = None,
    seed: int = 0,
    stratify: bool = False,
    validation: Examples | None = None,
) -> Folds:
    """Hide a validation set, or each of some number of folds, or else each row in turn."""
    n = len(xs)
    if stratify is not False:
        check_stratify(stratify, model.classifies)
    if validation is not None:  # one fold, whose rows come after the others
        if folds or stratify or len(validation) != 2:
            raise ValueError("give validation=(xs, ys), and then neither folds nor stratify")
        new_xs, new_ys = check_held_out(model, xs, ys, *validation)
        new_rows = list(range(n, n + len(new_xs)))
        return Folds(as_points([*xs, *new_xs]), [*ys, *new_ys], [new_rows], range(n))
    if folds is not None:
        order = shuffled(n, seed)
        return Folds(xs, ys, deal(order, folds, ys if stratify else None), order)
    return Folds(xs, ys, [[row] for row in range(n)], range(n))


def k_fold(
    n: int, folds: int, *, seed: int = 0, stratify: Iterable[object] | None = None
) -> list[tuple[list[int], list[int]]]:
    """Shuffle the rows into (train, test) pairs. Every row is tested exactly once.

    >>> k_fold(5, 2)
    [([2, 1], [0, 3, 4]), ([3, 4, 0], [1, 2])]

    With `stratify=ys`, each class is spread over the folds as evenly as it can be:

    >>> ys = ["a", "b", "b", "a", "a", "a"]
    >>> [[ys[row] for row in test] for train, test in k_fold(6, 2, stratify=ys)]
    [['b', 'a', 'a'], ['a', 'b', 'a']]
    """
    order = shuffled(n, seed)
    tests = deal(order, folds, stratify)
    trains = [[row for row in order if row not in left_out] for left_out in map(set, tests)]
    return list(zip(trains, tests))


def deal(rows: list[int], folds: int, stratify: Iterable[object] | None) -> list[list[int]]:
    """Deal the rows into folds like cards: to stratify, one class at a time."""
    check_count("folds", folds, least=2)
    if folds > len(rows):
        raise ValueError(
            f"{folds} folds need {folds} rows, but there are only {len(rows)}: use fewer folds"
        )
    if stratify is not None:
        rows = by_class(rows, as_labels(stratify, "stratify"))
    return [sorted(rows[fold::folds]) for fold in range(folds)]


def by_class(rows: Sequence[int], labels: Sequence[Label]) -> list[int]:
    """The same rows, with those of each class next to each other."""
    check_same_length(rows, labels, "the rows and stratify", "give one label for each row")
    classes: dict[Label, list[int]] = {}
    for row in rows:
        classes.setdefault(labels[row], []).append(row)
    return [row for members in classes.values() for row in members]


def train_test_split(
    xs: Xs, ys: Ys, *, test: float = 0.2, seed: int = 0, stratify: bool = False
) -> tuple[Xs, Xs, Ys, Ys]:
    """Shuffle the examples, and set the share `test` of them aside, rounded up to whole rows.

    A list is split into lists, an array into arrays, and a DataFrame into DataFrames.

    >>> xs, ys = [[1], [2], [3], [4]], ["a", "a", "b", "b"]
    >>> train_xs, test_xs, train_ys, test_ys = train_test_split(xs, ys, test=0.5, stratify=True)
    >>> test_xs, test_ys
    ([[3], [1]], ['b', 'a'])
    """
    xs, ys, labels, count = check_split(xs, ys, test)
    check_stratify(stratify)
    rows = shuffled(len(labels), seed)
    lined_up = by_class(rows, labels) if stratify else rows
    # If the rows are grouped by class, evenly spaced picks take the same share of each.
    held_out = {lined_up[int((i + 0.5) * len(rows) / count)] for i in range(count)}
    train_rows = [row for row in rows if row not in held_out]
    test_rows = [row for row in rows if row in held_out]
    return take(xs, train_rows), take(xs, test_rows), take(ys, train_rows), take(ys, test_rows)
