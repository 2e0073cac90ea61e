"""A class of your own, with `fit(xs, ys)` and `predict(xs)`, in the form of one of our models."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import deepcopy
from inspect import getattr_static, signature
from typing import Any, Literal, Protocol

from .estimator import Estimator
from .inputs import Points, as_array, as_point, plain
from .types import Input

Task = Literal["classification", "regression"]


class Learner(Protocol):
    def fit(self, xs: Any, ys: Any, /) -> object: ...
    def predict(self, xs: Any, /) -> Any: ...


class OwnModel(Estimator[Any]):
    """It hands your class the rows as you gave them: in lists, in arrays or in DataFrames."""

    def __init__(self, own: Learner, task: Task, given: tuple[Any, Any]) -> None:
        self.own, self.task, self.given = _fresh_copy(own), task, given
        self.classifies = task == "classification"

    def learn(self, xs: Points, ys: Sequence[Any]) -> None:
        self.own.fit(_like(self.given[0], xs), _like(self.given[1], ys))

    def predict_one(self, x: Input) -> Any:
        found = as_point(self.own.predict(_like(self.given[0], [x])))
        if not isinstance(found, tuple) or len(found) != 1:
            raise ValueError("predict must take a list of inputs, and return a prediction for each")
        return found[0][0] if isinstance(found[0], tuple) and len(found[0]) == 1 else found[0]

    def with_params(self, **changes: object) -> OwnModel:
        """The constructor is called again, since it may compute other things from a setting."""
        names, kind = signature(type(self.own)).parameters if changes else {}, type(self.own)
        if missing := (changes.keys() - names) | (set(names) - {*changes, *dir(self.own)}):
            name = min(missing)
            raise ValueError(f"{kind.__name__} must take the argument {name}, and set self.{name}")
        settings = {name: getattr(self.own, name, None) for name in names} | changes
        return OwnModel(kind(**settings) if changes else self.own, self.task, self.given)


def as_model(model: Learner, xs: object, ys: Iterable[Any], task: Task | None) -> Estimator:
    """Our models know their task. For yours, the targets tell it, unless they are whole numbers."""
    if isinstance(model, Estimator):
        return model
    if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
        raise ValueError(f"model must be a learner such as KNNRegressor(), but it is {model!r}")
    if task is None and any(isinstance(y, (str, bool)) for y in plain(ys)):
        task = "classification"
    elif task is None and any(isinstance(y, float) and y % 1 for y in plain(ys)):
        task = "regression"
    if task not in ("classification", "regression"):
        raise ValueError(
            'ys could be labels or amounts: pass task="classification" or "regression"'
        )
    return OwnModel(model, task, (xs, ys))


def _fresh_copy(own: Learner) -> Learner:
    """A copy that remembers no rows, even if `fit` only appends to a list and has been called.

    A list that a new object starts without is emptied. One that the class shares is copied.
    """
    copy, kind, new = deepcopy(own), type(own), {}
    with suppress(AttributeError, TypeError):  # the class need not store its arguments
        settings = {name: getattr(copy, name) for name in signature(kind).parameters}
        new = vars(kind(**settings))
    for name in dir(own):
        value = getattr_static(own, name)
        if isinstance(value, (list, dict, set)) and not name.startswith("__"):
            starts_empty = isinstance(new.get(name), type(value)) and not new[name]
            if starts_empty or name not in vars(copy):
                vars(copy)[name] = new[name] if starts_empty else deepcopy(value)
    return copy


def _like(given: Any, rows: Sequence[Any]) -> Any:
    rows = [list(row) if isinstance(row, tuple) else row for row in rows]
    if hasattr(given, "columns"):
        return type(given)(rows, columns=given.columns)
    if hasattr(given, "iloc"):
        return type(given)(rows)
    return as_array(rows) if hasattr(given, "shape") else rows
