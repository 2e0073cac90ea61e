"""The lecture's learners, as presets of `MemoryLearner`; and linear regression, to compare.

Each `if TYPE_CHECKING:` block never runs. It tells a type checker that a model predicts the type
of target that it was fitted on.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from ._support.checks import as_weighting
from ._support.inputs import Points, as_vectors
from ._support.matrices import check_independent
from ._support.types import Input, KernelType, Label, Metric, Scaling, Target, TieRule, Weighting, Y
from .kernels import Gaussian, uniform
from .learner import MemoryLearner, Model, Search
from .linear import fit_line
from .local_fits import nearest_label, weighted_line, weighted_mean, weighted_vote
from .metrics import euclidean

Inputs = Iterable[Input]


class KNNClassifier(MemoryLearner[Y]):
    """`knn_classify` as a model: the k nearest vote.

    >>> KNNClassifier(k=1).fit([[0], [10]], ["low", "high"]).predict([[2], [7]])
    ['low', 'high']
    """

    def __init__(
        self,
        k: int = 5,
        *,
        metric: Metric = euclidean,
        weighting: Weighting = uniform,
        ties: TieRule = nearest_label,
        scaling: Scaling | None = None,
        search: Search | None = None,
    ) -> None:
        super().__init__(
            metric, k, weighting, weighted_vote, ties=ties, scaling=scaling, search=search
        )

    if TYPE_CHECKING:

        def fit(self, xs: Inputs, ys: Iterable[Label]) -> KNNClassifier[Label]: ...


class KNNRegressor(MemoryLearner[Y]):
    """`knn_regress` as a model: the mean of the k nearest."""

    def __init__(
        self,
        k: int = 5,
        *,
        metric: Metric = euclidean,
        weighting: Weighting = uniform,
        scaling: Scaling | None = None,
        search: Search | None = None,
    ) -> None:
        super().__init__(metric, k, weighting, weighted_mean, scaling=scaling, search=search)

    if TYPE_CHECKING:

        def fit(self, xs: Inputs, ys: Iterable[Target]) -> KNNRegressor[Target]: ...  # type: ignore[override]


class KernelRegressor(MemoryLearner[Y]):
    """`kernel_regress` as a model: all the examples, weighted by a kernel of width σ."""

    def __init__(
        self,
        sigma: float = 1.0,
        *,
        metric: Metric = euclidean,
        kernel: KernelType = Gaussian,
        scaling: Scaling | None = None,
        search: Search | None = None,
    ) -> None:
        weighting = as_weighting(kernel, sigma)  # kernel(sigma), once it has been checked
        super().__init__(metric, None, weighting, weighted_mean, scaling=scaling, search=search)
        self.sigma, self.kernel = sigma, kernel

    if TYPE_CHECKING:

        def fit(self, xs: Inputs, ys: Iterable[Target]) -> KernelRegressor[Target]: ...  # type: ignore[override]


class KernelClassifier(MemoryLearner[Y]):
    """`kernel_classify` as a model."""

    def __init__(
        self,
        sigma: float = 1.0,
        *,
        metric: Metric = euclidean,
        kernel: KernelType = Gaussian,
        scaling: Scaling | None = None,
        search: Search | None = None,
    ) -> None:
        weighting = as_weighting(kernel, sigma)
        super().__init__(metric, None, weighting, weighted_vote, scaling=scaling, search=search)
        self.sigma, self.kernel = sigma, kernel

    if TYPE_CHECKING:

        def fit(self, xs: Inputs, ys: Iterable[Label]) -> KernelClassifier[Label]: ...


class LocalLinearRegressor(MemoryLearner[Y]):
    """`local_linear_regress` as a model."""

    def __init__(
        self,
        sigma: float = 1.0,
        *,
        metric: Metric = euclidean,
        kernel: KernelType = Gaussian,
        scaling: Scaling | None = None,
        search: Search | None = None,
    ) -> None:
        weighting = as_weighting(kernel, sigma)
        super().__init__(metric, None, weighting, weighted_line, scaling=scaling, search=search)
        self.sigma, self.kernel = sigma, kernel

    if TYPE_CHECKING:

        def fit(self, xs: Inputs, ys: Iterable[Target]) -> LocalLinearRegressor[Target]: ...  # type: ignore[override]


class LinearRegressor(Model[Y]):
    """One least-squares line for all queries. It is parametric: a query never sees the examples.

    >>> round(LinearRegressor().fit([[0], [1], [2]], [1, 3, 5]).predict_one([10]), 9)
    21.0
    """

    def learn(self, xs: Points, ys: Sequence[Any]) -> None:
        """Fit a line to the targets or, if they are vectors, to each of their coordinates."""
        vectors = as_vectors(xs)
        columns = zip(*ys) if isinstance(ys[0], tuple) else [ys]
        lines = [fit_line(vectors, column) for column in columns]
        check_independent(lines[0].redundant, "design")
        self.xs, self.ys, self.lines = xs, ys, lines

    def predict_one(self, x: Input) -> Y:
        x = self.xs.as_query(x)
        values = [line.at(x) for line in self.lines]
        return cast(Y, values if isinstance(self.ys[0], tuple) else values[0])

    if TYPE_CHECKING:

        def fit(self, xs: Inputs, ys: Iterable[Target]) -> LinearRegressor[Target]: ...  # type: ignore[override]


MEMORY_LEARNERS = (
    MemoryLearner,
    KNNClassifier,
    KNNRegressor,
    KernelRegressor,
    KernelClassifier,
    LocalLinearRegressor,
)
