"""For two features: the decision regions, and the neighbors and the vote at a grid of queries."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import product
from typing import Any

from .._support.refusal import Refusal
from .._support.text import show
from ..datasets.dataset import Dataset
from ..explanation import MOST_SHOWN, Explanation, worked_out
from ..figures.axes import Axis
from ..figures.plots import class_dots, class_styles, tint, unit_circle
from ..figures.svg import Figure, Panel, Point, cut
from ..learner import MemoryLearner
from ..neighbors import tie_limit
from .formulas import stretch
from .page import MOST_BYTES, as_json
from .sliders import (
    Json,
    Progress,
    Slider,
    by_line,
    feature_axes,
    feature_names,
    labeled,
    notes,
    rounded,
    row_cells,
)

MOST_ALONG = 25  # queries along each axis
FIRST_CHARACTER = 35  # stands for row 0; page.js has the same number
MOST_VOTERS = 300_000  # in all the votes on the page, so that a very large k does not take long


def regions(data: Dataset, sliders: Mapping[str, Slider], progress: Progress) -> Json:
    across, up = feature_axes(data)
    panel = Panel("", across, up, 380, 380)
    panel.marks.append('<g class="regions"></g><g class="neighborhood"></g>')
    class_dots(panel, data.xs, data.ys, tinted=True)
    panel.marks.append('<path class="cross"/><text class="verdict" x="190" y="-10"/>')
    # The nearest 3 are the first 3 of the nearest 45, so one search serves every k.
    models = {name: s.stops[-1].model.fit(data.xs, data.ys) for name, s in sliders.items()}
    ks = [int(stop.value) for stop in next(iter(sliders.values())).stops]
    along = max(1, min(MOST_ALONG, math.isqrt(MOST_VOTERS // (len(models) * sum(ks)))))
    # The tint is looked up at the queries too, so that it misses no region that a click can find.
    places = [*data.xs, *product(evenly(across, along), evenly(up, along))]
    maps = {
        name: sliders[name].describe(tints(panel, model, ks, places)) | ball(panel, model, data)
        for name, model in progress(models.items(), len(models))
    }
    alt = f"The {data.target} predicted at each {across.name} and {up.name}, with the examples."
    results = {
        "svg": Figure([panel], alt).svg(),
        "rows": row_cells(data),
        "points": [
            [*panel.place(x), line, cut(show(y), 60)]
            for x, line, y in zip(data.xs, data.lines, data.ys)
        ],
        "sliders": maps,
    }
    while True:  # long labels or weighted votes can need more room than the page has
        results["grid"] = query_grid(panel, along, models, ks, data)
        if along == 1 or len(as_json(results).encode()) < 0.99 * MOST_BYTES:
            return results
        along = along * 2 // 3


def tints(
    panel: Panel, model: MemoryLearner, ks: Sequence[int], places: Sequence[Point]
) -> list[Json]:
    """The map for each k. The model has the largest k, so that its searches serve all the maps."""
    styles, neighborhood = class_styles(model.ys), cache(model.neighborhood)
    cells = 128 if len(model.ys) <= 500 else 64  # many rows can make a maze of the borders

    def predict(k: int, x: Point) -> Any:
        return model.predict_from(neighborhood(x).first(k))

    maps = {k: tint(panel, partial(predict, k), places, styles, cells) for k in ks}
    return [{"k": k, "map": maps[k]} for k in ks]


def ball(panel: Panel, model: MemoryLearner, data: Dataset) -> Json:
    """The outline of the points at distance 1 from a query, in pixels.

    It is the metric's unit circle with the scaling undone. An angle has no such outline, and
    neither has a scaling that drops a feature.
    """
    matrix = stretch(model, data)
    if len(matrix) < 2:
        return {"ball": []}
    try:
        circle = unit_circle(model.metric)
    except ValueError:
        return {"ball": []}
    (a, b), (_, d) = matrix
    width, height = panel.x.high - panel.x.low, panel.y.high - panel.y.low
    outline = []
    for u, v in circle[::3]:  # a scaling's matrix is triangular, so the second gap follows from v
        dy = v / d
        dx = (u - b * dy) / a
        outline.append((dx / width * panel.width, -dy / height * panel.height))
    return {"ball": [[float(show(x)), float(show(y))] for x, y in outline]}


def query_grid(
    panel: Panel, along: int, models: Mapping[str, MemoryLearner], ks: Sequence[int], data: Dataset
) -> Json:
    """The queries that a click can pick, and each metric's answer for each, column by column.

    An answer is: the neighbors' rows, as one character each; their distances, at the `ranks` that
    the page shows; their weights; and the vote at each k. Many queries share their weights, votes
    and lines of text, so each of those is stored once, in `shared`, and is given by its number.
    """
    xs, ys = evenly(panel.x, along), evenly(panel.y, along)
    ranks = [rank for rank in range(1, ks[-1] + 1) if rank <= MOST_SHOWN or rank in ks]
    shared: dict[object, int] = {}

    def stored(value: object) -> int:
        return shared.setdefault(value, len(shared))

    def vote(verdict: str, more: str, note: str) -> int:
        texts = [cut(verdict, 45), more, *note.split("\n")]
        return stored(tuple(map(stored, texts)))

    def answer(model: MemoryLearner, query: Point) -> list[object]:
        try:
            near = model.neighborhood(query)
        except Refusal as refusal:
            refused = vote("No prediction", "", f"No prediction: {refusal}.")
            return ["", "", stored(""), [refused] * len(ks)]
        each_k = []
        for k in ks:
            may_tie = k == ks[-1] or near.distances[k] <= tie_limit(near.distances[k - 1])
            each_k.append(by_line(worked_out(model, query, near.first(k), may_tie), data))
        return [
            "".join(chr(FIRST_CHARACTER + row) for row in near.rows),
            " ".join(show(near.distances[rank - 1]) for rank in ranks),
            stored(" ".join(show(step.weight) for step in each_k[-1].steps[:MOST_SHOWN])),
            [vote(f"Prediction: {show(w.prediction)}", rest(w), notes(w)) for w in each_k],
        ]

    def caption(j: int, value: float) -> str:
        return f"{feature_names(data)[j]} = {labeled(value, data.columns[j])}"

    answers = {name: [[answer(m, (x, y)) for y in ys] for x in xs] for name, m in models.items()}
    return {
        "across": [[panel.place((x, ys[0]))[0], caption(0, x)] for x in xs],
        "up": [[panel.place((xs[0], y))[1], caption(1, y)] for y in ys],
        "answers": answers,
        "ranks": ranks,
        "shared": list(shared),
    }


def rest(worked: Explanation) -> str:
    """The table's last lines: for each label, the neighbors that have no line of their own."""
    weights: dict[str, list[float]] = {}
    for step in worked.steps[MOST_SHOWN:]:
        weights.setdefault(show(step.target), []).append(step.weight)
    lines = [f"{len(ws)} more\t\t{show(math.fsum(ws))}\t{cut(y, 60)}" for y, ws in weights.items()]
    return "\n".join(sorted(lines))


def evenly(axis: Axis, count: int) -> list[float]:
    """Values with few digits, at about equal steps.

    >>> evenly(Axis("x", 10, 11), 3)
    [10.17, 10.5, 10.83]
    """
    step = (axis.high - axis.low) / count
    return [rounded(axis.at((i + 0.5) / count), step, 2) for i in range(count)]
