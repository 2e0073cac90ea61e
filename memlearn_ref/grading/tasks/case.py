"""A case: the inputs of a question, and the conventions under which it is asked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..._support.formulas import unwrap
from ..._support.types import KernelType, Metric, TieRule, Weighting
from ...kernels import Gaussian, Kernel, uniform
from ...local_fits import weighted_mean
from ...metrics import euclidean

Rows = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Inputs:
    """What a call can be given. A task uses a few of these, and the others are empty or 0."""

    xs: Rows = ()
    ys: Sequence[Any] = ()  # labels or numbers, as are the predictions
    predictions: Sequence[Any] = ()
    positive: Any = 1  # a label
    queries: Rows = ()
    query: Sequence[float] = ()  # one of the queries, in each of the `questions`
    query_ys: Sequence[Any] = ()
    k: int = 0
    ks: Sequence[int] = ()
    sigma: float = 0
    sigmas: Sequence[float] = ()
    a: Any = ()  # a vector, a string or a set, as is b
    b: Any = ()
    p: float = 0
    scales: Sequence[float] = ()
    matrix: Rows = ()
    n: int = 0
    folds: int = 0
    seed: int = 0


@dataclass(frozen=True)
class Conventions:
    """The choices on which courses differ. A known mistake may change any of them."""

    metric: Metric = euclidean
    weighting: Weighting = uniform
    power: int = 0  # of the distance in the weighting
    kernel: KernelType = Gaussian
    shape: Callable[[float], Kernel] = Gaussian  # the kernel asked for, whatever its constant
    by_angle: bool = False  # whether the cosine distance was asked for
    mean: Callable[[Sequence[float], Sequence[float]], float] = weighted_mean
    ties: TieRule | None = None  # None allows any rule
    earlier_rows: bool = False
    squared_width: bool = False  # whether `sigma` holds σ², which some courses call τ
    rows: int = 0  # 0 allows any number, as it does of features and classes
    features: int = 0
    classes: int = 0
    has_labels: bool = True
    shown_power: int = 1  # of the distances that come with the nearest rows
    test_first: bool = False
    lost_degrees: int = 0
    intercept_last: bool = False
    whole: int = 1
    macro: bool = False


@dataclass(frozen=True)
class Case(Inputs, Conventions):
    """Inputs under some conventions, and what they are meant to test."""

    is_whole: bool = False  # it has one answer, such as a table, and not one for each query
    may_tie: bool = False
    needs_order: bool = False
    needs_even_folds: bool = False
    watches_inputs: bool = False

    def but(self, **changes: Any) -> Case:
        """`dataclasses.replace`, but several times faster. An exam makes thousands of these."""
        changed = object.__new__(Case)
        vars(changed).update(vars(self), **changes)
        if not changes.keys().isdisjoint(("xs", "query", "metric")):
            vars(changed).pop("distances", None)
        return changed

    @cached_property
    def distances(self) -> list[float]:
        """Each row's distance from the query."""
        distance, _ = unwrap(self.metric, self.xs)
        return [distance(x, self.query) for x in self.xs]

    def questions(self) -> list[Case]:
        """The case once for each of its queries, or else just the case."""
        queries = self.queries[:1] if self.is_whole else self.queries
        return [self.but(query=query) for query in queries] or [self]
