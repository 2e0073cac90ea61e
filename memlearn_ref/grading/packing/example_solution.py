"""The solution of the example assignment. Students get only its signatures and docstrings."""

from collections.abc import Sequence

from memlearn_ref.kernel_regression import kernel_regress
from memlearn_ref.kernels import InverseDistance
from memlearn_ref.knn import knn_classify
from memlearn_ref.metrics import euclidean


def distance(a: Sequence[float], b: Sequence[float]) -> float:
    """Return the Euclidean distance between two points."""
    return euclidean(a, b)


def classify(xs: list[list[float]], ys: list[int], query: list[float], k: int) -> int:
    """Predict the query's label with k-NN."""
    return knn_classify(xs, ys, query, k)


def classify_weighted(xs: list[list[float]], ys: list[int], query: list[float], k: int) -> int:
    """Predict the query's label with k-NN, giving nearer neighbors more weight."""
    return knn_classify(xs, ys, query, k, weighting=InverseDistance())


def smooth(
    xs: list[list[float]], ys: list[float], queries: list[list[float]], sigma: float
) -> list[float]:
    """Predict each query's target with kernel regression."""
    return [kernel_regress(xs, ys, query, sigma) for query in queries]
