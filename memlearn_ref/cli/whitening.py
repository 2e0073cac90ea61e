"""`--metric mahalanobis`, as a scaling before the Euclidean distance, learned in each fold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ..linear import redundant_columns
from ..metrics import Mahalanobis
from ..scaling import Scaler
from ..vectors import subtract


def whiten(xs: Sequence[Any]) -> Callable[[Any], Sequence[float]]:
    """The scaling that applies the metric's `stretch`.

    Constant and one-hot columns make a covariance singular, so redundant columns are skipped.
    """
    needed = sorted(set(range(len(xs[0]))) - set(redundant_columns(xs)))
    if not needed:
        raise ValueError("the Mahalanobis distance needs a feature that varies")
    metric = Mahalanobis.from_data([[x[j] for j in needed] for x in xs])
    if len(xs[0]) == 1:  # with one feature, it only changes the unit
        return Scaler(tuple(xs[0]), tuple(1 / factor for factor in metric.stretch([1])))

    def scale(x: Any) -> Sequence[float]:
        delta = subtract(x, xs[0])
        return tuple(metric.stretch([delta[j] for j in needed]))

    return scale
