"""Dealing the rows into folds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress

from .._support.checks import check_count
from .._support.inputs import Points, shuffled
from .._support.types import Label


def k_fold(n: int, folds: int, *, seed: int = 0) -> list[tuple[list[int], list[int]]]:
    """Shuffle the rows into (train, test) pairs. Every row is tested exactly once.

    >>> k_fold(5, 2)
    [([1, 2], [0, 3, 4]), ([0, 3, 4], [1, 2])]
    """
    return [(sorted(set(range(n)) - set(test)), test) for test in deal(n, folds, seed)]


def deal(n: int, folds: int, seed: int = 0) -> list[list[int]]:
    """The test rows of each fold, dealt like shuffled cards."""
    check_count("folds", folds, least=2)
    if folds > n:
        raise ValueError(f"{folds} folds need {folds} rows, but there are only {n}: use fewer")
    rows = shuffled(n, seed)
    return [sorted(rows[fold::folds]) for fold in range(folds)]


def without(test: Iterable[int], xs: Points, ys: Sequence[Label]) -> tuple[Points, list[Label]]:
    """The examples that are left to train on."""
    keep = [True] * len(xs)
    for row in test:
        keep[row] = False
    return xs.like(compress(xs, keep)), list(compress(ys, keep))
