"""For one feature: a curve for each stop, and its worked table for each of many queries."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any

from .._support.refusal import Refusal
from .._support.text import show
from ..datasets.dataset import Dataset
from ..figures.axes import Axis, around
from ..figures.plots import class_styles, disk_radii, value_at
from ..figures.svg import Figure, Panel, cut
from ..learner import MemoryLearner
from .sliders import Json, Progress, Slider, Stop, by_line, feature_axes, labeled, notes, row_cells


def curves(data: Dataset, sliders: Mapping[str, Slider], progress: Progress) -> Json:
    height: Callable[[Any], float] = float
    if data.task == "regression":
        up = around(data.target, data.ys)
    else:  # each class gets a level of its own
        styles = class_styles(data.ys)
        up = Axis(data.target, -0.5, len(styles) - 0.5, words=list(map(show, styles)))
        height = {**styles, math.nan: math.nan}.__getitem__  # NaN stands for a refusal
    [across] = feature_axes(data)
    panel = Panel("", across, up, 380, 250)
    points = [(x, height(y)) for (x,), y in zip(data.xs, data.ys)]
    panel.marks.append('<g class="weights"></g>')
    panel.dots(points)
    panel.marks.append('<path class="curve"/><path class="query"/><circle class="answer" r="5"/>')
    queries, grid = across.ticks(50), [across.at(i / 300) for i in range(301)]
    order = sorted(range(len(points)), key=points.__getitem__)

    def answer(model: MemoryLearner, x: float) -> Json:
        try:
            worked = by_line(model.explain([x]), data)
        except Refusal as refusal:
            return {"radii": [], "table": "", "notes": f"No prediction: {refusal}."}
        radii, y = disk_radii(worked.steps, len(points)), height(worked.prediction)
        # Neighboring points often have the same radius, so store it once, with a count.
        runs = groupby(round(radii[row]) for row in order)
        return {
            "radii": [[radius, len(list(run))] for radius, run in runs],
            "table": "\n".join("\t".join(cut(c, 30) for c in line) for line in worked.cells()),
            "notes": notes(worked),
            "top": panel.place((x, y))[1] if up.low <= y <= up.high else None,
        }

    def result(stop: Stop) -> Json:
        model = stop.model.fit(data.xs, data.ys)
        curve = panel.trace((x, height(value_at(model, x))) for x in grid)
        return {"curve": curve, "answers": [answer(model, x) for x in queries]}

    alt = f"{data.target} against {across.name}, with the fitted curve and the query's weights."
    return {
        "svg": Figure([panel], alt).svg(),
        "rows": row_cells(data),
        "points": [panel.place(points[row]) for row in order],
        "queries": [
            {"label": f"Query: {labeled(x, data.columns[0])}", "left": panel.place((x, up.low))[0]}
            for x in queries
        ],
        "sliders": {
            title: slider.describe([*map(result, progress(slider.stops, len(slider.stops)))])
            for title, slider in sliders.items()
        },
    }
