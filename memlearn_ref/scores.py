"""How good predictions are. Each score takes the true targets first, then the predictions."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from ._support.targets import column_pairs, in_order, label_pairs
from ._support.text import html_table, show, table
from ._support.types import Label, Targets
from .vectors import mean

Average = Literal["binary", "macro"]


def accuracy(ys: Iterable[Label], predictions: Iterable[Label]) -> float:
    """The share of the predictions that are right.

    >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.75
    """
    return mean([y == predicted for y, predicted in label_pairs(ys, predictions)])


def error_rate(ys: Iterable[Label], predictions: Iterable[Label]) -> float:
    """The share of the predictions that are wrong."""
    return mean([y != predicted for y, predicted in label_pairs(ys, predictions)])


def precision(
    ys: Iterable[Label],
    predictions: Iterable[Label],
    positive: object = 1,
    *,
    average: Average = "binary",
) -> float:
    """Of the rows predicted to be positive, the share that are; 0 if none is predicted to be.

    >>> precision([1, 1, 1, 0], [1, 0, 0, 1])
    0.5

    With average="macro", each class is the positive one in turn, and the result is the mean:

    >>> precision(["a", "a", "b"], ["a", "b", "b"], average="macro")  # (1/1 + 1/2) / 2
    0.75
    """
    return share_right(label_pairs(ys, predictions), positive, average)


def recall(
    ys: Iterable[Label],
    predictions: Iterable[Label],
    positive: object = 1,
    *,
    average: Average = "binary",
) -> float:
    """Of the rows that are positive, the share predicted to be: precision with the roles swapped.

    >>> recall([1, 1, 1, 1], [1, 0, 0, 0])
    0.25
    """
    swapped = [(predicted, y) for y, predicted in label_pairs(ys, predictions)]
    return share_right(swapped, positive, average)


def share_right(pairs: list[tuple[Label, Label]], positive: object, average: Average) -> float:
    """Of the pairs whose second label is the positive one, the share whose two labels agree."""
    claims = Counter(predicted for _, predicted in pairs)
    hits = Counter(predicted for y, predicted in pairs if y == predicted)
    shares: dict[object, float] = {
        label: hits[label] / claims[label] if claims[label] else 0.0
        for label in in_order(label for pair in pairs for label in pair)
    }
    if average == "macro":
        return mean(list(shares.values()))
    if average != "binary":
        raise ValueError(f'average must be "binary" or "macro", but it is {average!r}')
    if positive not in list(shares):
        raise ValueError(
            f"the positive label is {positive!r}, but no row has it: "
            'pass positive=, or average="macro" for the mean over the classes'
        )
    return shares[positive]


class ConfusionMatrix(dict[Label, dict[Label, int]]):
    """matrix[y][predicted] is the number of rows with that label and that prediction."""

    def _cells(self) -> list[list[str]]:
        rows = [[show(y), *map(str, counts.values())] for y, counts in self.items()]
        return [["true \\ predicted", *map(show, self)], *rows]

    def __repr__(self) -> str:
        return table(self._cells())

    def _repr_html_(self) -> str:
        return html_table(self._cells(), [])


def confusion_matrix(ys: Iterable[Label], predictions: Iterable[Label]) -> ConfusionMatrix[Label]:
    r"""A table with a line for each true label, and a column for each predicted one.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"])
    true \ predicted  a  b
                   a  1  1
                   b  0  1
    """
    counts = Counter(label_pairs(ys, predictions))
    labels = in_order(label for pair in counts for label in pair)
    return ConfusionMatrix({y: {guess: counts[y, guess] for guess in labels} for y in labels})


def mean_absolute_error(ys: Targets, predictions: Targets) -> float:
    """Σ |y − ŷ| / n. For vector targets, this and the next two average over the coordinates.

    >>> mean_absolute_error([10, 20], [11, 17])
    2.0
    """
    pairs = column_pairs(ys, predictions)
    return mean([abs(y - guess) for columns in pairs for y, guess in zip(*columns)])


def mean_squared_error(ys: Targets, predictions: Targets) -> float:
    """Σ (y − ŷ)² / n

    >>> mean_squared_error([10, 20], [11, 17])
    5.0
    """
    pairs = column_pairs(ys, predictions)
    return mean([(y - guess) * (y - guess) for columns in pairs for y, guess in zip(*columns)])


def r_squared(ys: Targets, predictions: Targets) -> float:
    """1 − Σ (y − ŷ)² / Σ (y − ȳ)²: 1 is perfect, and 0 is no better than always guessing ȳ.

    >>> r_squared([0, 0, 4, 4], [1, 1, 3, 3])
    0.75
    """
    scores = []
    for column, guesses in column_pairs(ys, predictions):
        if min(column) == max(column):
            raise ValueError(
                "R squared is undefined when all the targets are the same: use an error score"
            )
        ratio = math.dist(column, guesses) / math.dist(column, [mean(column)] * len(column))
        scores.append(1 - ratio * ratio)
    return mean(scores)
