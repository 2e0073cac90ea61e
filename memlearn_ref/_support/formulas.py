"""A metric's formula, with and without the checks on its two points.

The body of a metric is its formula alone. A decorator such as `@on_vectors` checks and converts the
two points when someone calls the metric directly, and records the formula in FORMULAS. A search
checks all its points once, and then runs the formula from there.
"""

from __future__ import annotations

import inspect
import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial, wraps
from math import inf
from operator import sub
from reprlib import repr as brief
from types import FunctionType
from typing import Any, TypeVar, cast

from .checks import check_same_length
from .inputs import (
    ANYTHING,
    ROWS,
    SAME_FEATURES,
    SEQUENCES,
    SETS,
    VECTORS,
    Columns,
    Kind,
    Points,
    as_points,
    check_columns,
    columns_of,
)
from .types import Input, Metric, Vector

F = TypeVar("F", bound=Callable[..., Any])
FORMULAS: dict[object, tuple[Metric, Takes]] = {}  # from a decorated function to what is inside
WRONG_ROLE = {
    "metric": "a similarity is largest for the nearest example, so it is not a distance: "
    "use cosine_distance as the metric",
    "similarity": "a distance is smallest for the nearest example, so it is not a similarity: "
    "pass it as metric= to knn_classify or knn_regress",
}


@dataclass(frozen=True)
class Takes:
    """The kind of input that a formula takes. As a decorator, it adds the checks for that."""

    kind: Kind
    role: str = "metric"

    def __call__(self, formula: F) -> F:
        signature = inspect.signature(formula)

        @wraps(formula)
        def checked(*arguments: Any, **named: Any) -> Any:
            if named or len(arguments) != len(signature.parameters):
                arguments = signature.bind(*arguments, **named).args
            *owner, a, b = arguments  # the owner is `self`, if the formula is a method
            columns = columns_of(a), columns_of(b)
            check_columns(*columns)
            a, b = self.kind.convert(a), self.kind.convert(b)
            if self.kind.same_length and len(a) != len(b):
                check_same_length(a, b, f"{brief(a)} and {brief(b)}", SAME_FEATURES)
            if owner and isinstance(owner[0], Stretched):
                owner[0].check_features(a, columns[0] or columns[1])
            return formula(*owner, a, b)

        formula.__qualname__ += ".__wrapped__"  # where pickle can find it
        FORMULAS[checked] = (formula, self)
        return cast(F, checked)


on_vectors, similarity_on_vectors = Takes(VECTORS), Takes(VECTORS, role="similarity")
on_rows, on_sequences, on_sets = Takes(ROWS), Takes(SEQUENCES), Takes(SETS)


class Stretched(ABC):
    """A metric that is the Euclidean length of `stretch(Δ)`.

    Its first attribute, the scales or the matrix, has one item for each feature, and their names.
    """

    @abstractmethod
    def stretch(self, delta: Iterable[float]) -> Iterable[float]:
        """A matrix times Δ. Since that is linear, a scan may stretch each row once instead."""

    @on_vectors
    def __call__(self, a: Vector, b: Vector) -> float:
        return math.hypot(*self.stretch(map(sub, a, b)))

    def has_own_formula(self) -> bool:
        """Whether a subclass has replaced `__call__`, so that `stretch` is not the whole of it."""
        return type(self).__call__ is not Stretched.__call__

    def check_features(self, x: Input, columns: Columns) -> None:
        features = next(iter(vars(self).values()))
        check_columns(columns, features.columns)
        names = f"the {type(self).__name__} metric and the points"
        check_same_length(features, x, names, "it needs numbers for each feature")


def unwrap(
    metric: Metric, xs: Iterable[Input], role: str = "metric", keep: bool = True
) -> tuple[Metric, Points]:
    """A metric's bare formula, and the examples in the form that it takes.

    A user's own function has no checks to take off. It gets one added instead, on its result.
    """
    is_function = isinstance(metric, FunctionType)
    if found := FORMULAS.get(metric if is_function else type(metric).__call__):
        formula, takes = found
        if takes.role != role:
            raise ValueError(WRONG_ROLE[role])
        formula = formula if is_function else partial(formula, metric)
    else:
        least = 0.0 if role == "metric" else -sys.float_info.max
        formula, takes = Guard(metric, role, least).run, Takes(ANYTHING)
    points = as_points(xs, takes.kind, keep=keep or not found)
    if isinstance(metric, Stretched):
        metric.check_features(points[0], points.columns)
    return formula, points


@dataclass
class Guard:
    """A user's metric or similarity, with a check on each result."""

    function: Metric
    role: str
    least: float

    def run(self, a: Input, b: Input) -> float:
        value = self.function(a, b)
        if type(value) is float and self.least <= value < inf:
            return value
        if hasattr(value, "__float__") and self.least <= value < inf:
            return float(value)
        wanted = "a finite number" + (" that is not negative" if self.role == "metric" else "")
        raise ValueError(
            f"the {self.role} gave {value!r} for {brief(a)} and {brief(b)}: make it return {wanted}"
        )
