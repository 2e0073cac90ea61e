"""A setting's stops, and what the two kinds of plot share."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .._support.text import printable, show
from ..datasets.dataset import Dataset, Feature
from ..datasets.reading.dates import show_date
from ..explanation import Explanation
from ..figures.axes import Axis, around
from ..figures.svg import cut
from ..learner import MemoryLearner
from ..selection.choosing import simplest_best

Json = dict[str, Any]  # a part of the page's JSON
Progress = Callable[[Iterable[Any], int], Iterable[Any]]  # wraps a loop of a known length


class Stop(NamedTuple):
    """One place on a slider: its value, its model, and how well that model does."""

    value: float
    model: MemoryLearner
    score: str
    loss: float


class Slider(NamedTuple):
    """A setting ("k" or "σ"), its stops in rising order, and its models' formulas."""

    setting: str
    stops: Sequence[Stop]
    formulas: Sequence[str]

    def describe(self, results: Sequence[Json]) -> Json:
        """The results with their labels. The slider starts at the stop with the least loss."""
        stops = [
            {"label": f"{self.setting} = {show(stop.value)}".replace("inf", "∞"), **result}
            | {"score": stop.score}
            for stop, result in zip(self.stops, results)
        ]
        start = simplest_best({place: stop.loss for place, stop in enumerate(self.stops)})
        return {"setting": self.setting, "start": start, "stops": stops, "formulas": self.formulas}


def feature_axes(data: Dataset) -> list[Axis]:
    """For dates, the axis also says what its numbers count."""
    names = [f"{c.name} (days since 1970)" if c.date_order else c.name for c in data.columns]
    return list(map(around, names, zip(*data.xs)))


def feature_names(data: Dataset) -> list[str]:
    """As the tables, the formulas and the queries all write them."""
    return [printable(cut(name, 60)) for name in data.features]


def labeled(value: float, feature: Feature) -> str:
    """A query's value, and for a column of dates also its date."""
    date = f" ({show_date(value)})" if feature.date_order else ""
    return f"{value:.15g}{date}"


def rounded(value: float, span: float, digits: int) -> float:
    """Keep the digits that matter along a span. Five digits of a timestamp would tell nothing.

    >>> rounded(1700000012.3456, span=500, digits=4)
    1700000012.3
    """
    return round(value, digits - 1 - math.floor(math.log10(span))) + 0.0  # + 0.0 turns −0 into 0


def row_cells(data: Dataset) -> Json:
    """The start of each row's line in a worked table: its number, any name, and its features."""
    axes, has_names = feature_axes(data), any(data.names)
    heading = ["row", *(["name"] if has_names else []), *feature_names(data)]
    cells = {
        line: [
            *([printable(cut(name, 20))] if has_names else []),
            *(f"{rounded(v, axis.high - axis.low, 8):.15g}" for v, axis in zip(x, axes)),
        ]
        for line, name, x in zip(data.lines, data.names, data.xs)
    }
    return {"heading": heading, "cells": cells}


def by_line(worked: Explanation, data: Dataset) -> Explanation:
    """The explanation, with the rows numbered as the lines of the file."""
    return replace(worked, row_name=lambda row: str(data.lines[row]))


def notes(worked: Explanation) -> str:
    return "\n".join(cut(note, 500) for note in worked.notes())
