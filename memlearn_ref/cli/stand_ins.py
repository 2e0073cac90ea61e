"""What the commands hand to the library's cross-validation, in place of its own parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .._support.inputs import Points
from ..learner import Model
from ..linear import fit_line
from ..neighbors import Neighborhood
from ..selection.folds import Folds
from ..vectors import mean
from ..weights import negligible_beyond


@dataclass(frozen=True)
class SomeRows(Folds):
    """`hidden` lists only the rows to predict. The rest of their fold is hidden too."""

    fold_of: dict[int, list[int]]

    def without(self, hidden: list[int]) -> tuple[Points, list[Any]]:
        return super().without(self.fold_of[hidden[0]])


class Mean(Model[float]):
    """The baseline for regression, which ignores the features."""

    def learn(self, xs: Points, ys: Sequence[float]) -> None:
        self.mean = mean(ys)

    def predict_one(self, x: Any) -> float:
        return self.mean


class LeastSquares(Model[float]):
    """Like `LinearRegressor`, but it skips a redundant column, such as the last one-hot one."""

    def learn(self, xs: Points, ys: Sequence[float]) -> None:
        self.line = fit_line(xs, ys)

    def predict_one(self, x: Any) -> float:
        return self.line.at(x)


class Narrow:
    """A kernel model that does not weigh the rows whose weight is negligible, as with a tree."""

    def __init__(self, model: Any) -> None:
        self.model, self.k, self.sigma = model, None, model.sigma

    def predict_from(self, near: Neighborhood) -> Any:
        radius = negligible_beyond(self.model.weighting, min(near.distances))
        inside = [place for place, d in enumerate(near.distances) if d <= radius]
        query, *columns, all_xs = near
        distances, rows, targets = ([column[place] for place in inside] for column in columns)
        return self.model.predict_from(Neighborhood(query, distances, rows, targets, all_xs))


def skipping_far_rows(models: Sequence[Any]) -> Sequence[Any]:
    """Dropping rows takes time too, so it pays only for kernels far narrower than the widest."""
    if not hasattr(models[0], "sigma") or not models[0].needs.only_sums:
        return models
    widest = max(model.sigma for model in models)
    return [Narrow(model) if model.sigma < widest / 50 else model for model in models]
