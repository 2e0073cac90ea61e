"""How much each neighbor counts (slides 22-23).

A weighting is any function from the neighbors' distances to their weights. A kernel is a weighting
with a width, σ. To make your own kernel, subclass `Kernel`, and write its formula as `weight`.

A kernel that fades without ever reaching 0 writes `log_weight` instead. Far away its weights are
too small for a float, but their logarithms are not. The module `weights` makes use of that.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ._support.checks import as_positive, least_distance
from ._support.refusal import Refusal
from .neighbors import TIE


def uniform(distances: Sequence[float]) -> list[float]:
    """Every neighbor counts the same."""
    return [1.0] * len(distances)


@dataclass(frozen=True)
class Kernel:
    """A weighting with a width, σ. A subclass writes either `weight` or `log_weight`."""

    sigma: float

    def __post_init__(self) -> None:
        # This is `self.sigma = …`, written so that it works on a frozen object.
        object.__setattr__(self, "sigma", as_positive("sigma", self.sigma))

    def weight(self, d: float) -> float:
        """The weight at one distance."""
        return math.exp(self.log_weight(d))

    def log_weight(self, d: float) -> float:
        """The natural logarithm of the weight. It must fall as d grows."""
        raise NotImplementedError(f"{type(self).__name__} has no log_weight")

    @property
    def uses_log_weight(self) -> bool:
        """True unless this kernel's class has replaced the method `weight` above with its own."""
        return type(self).weight is Kernel.weight

    def __call__(self, distances: Sequence[float]) -> list[float]:
        nearest = least_distance(distances)
        weights = [self.weight(d) for d in distances]
        if 0 <= sum(weights) < 1e-300:
            cause = "the window is empty" if isinstance(self, Window) else "every weight is about 0"
            raise Refusal(
                f"{cause}: sigma is {self.sigma:g}, but the nearest example is "
                f"{nearest:g} away; use a larger sigma"
            )
        return weights

    def __init_subclass__(cls) -> None:
        if cls.__call__ is not Kernel.__call__:  # the models would not use it
            raise ValueError("a kernel writes weight or log_weight, and not __call__")


class Gaussian(Kernel):
    """w = exp(−d²/σ²), with no factor 2 (slide 22).

    >>> [round(w, 3) for w in Gaussian(sigma=2)([0, 2, 4])]
    [1.0, 0.368, 0.018]
    """

    def log_weight(self, d: float) -> float:
        z = d / self.sigma
        return -z * z


class Exponential(Kernel):
    """w = exp(−d/σ)"""

    def log_weight(self, d: float) -> float:
        return -(d / self.sigma)


class Window(Kernel):
    """A kernel that is 0 beyond d = σ. A distance within rounding of σ counts as σ."""


class Box(Window):
    """w = 1 up to σ, the edge included

    >>> Box(2)([0, 1, 2, 3])
    [1.0, 1.0, 1.0, 0.0]
    """

    def weight(self, d: float) -> float:
        return 1.0 if d / self.sigma <= 1.0 + TIE else 0.0


class Triangular(Window):
    """w = 1 − d/σ

    >>> Triangular(2)([0, 1, 2, 3])
    [1.0, 0.5, 0.0, 0.0]
    """

    def weight(self, d: float) -> float:
        z = d / self.sigma
        return 1.0 - z if z < 1.0 - TIE else 0.0


class Epanechnikov(Window):
    """w = 1 − (d/σ)²

    >>> Epanechnikov(2)([0, 1, 2, 3])
    [1.0, 0.75, 0.0, 0.0]
    """

    def weight(self, d: float) -> float:
        z = d / self.sigma
        return 1.0 - z * z if z < 1.0 - TIE else 0.0


class Tricube(Window):
    """w = (1 − (d/σ)³)³

    >>> Tricube(2)([0, 1, 2, 3])
    [1.0, 0.669921875, 0.0, 0.0]
    """

    def weight(self, d: float) -> float:
        z = d / self.sigma
        base = 1.0 - z * z * z
        return base * base * base if z < 1.0 - TIE else 0.0


@dataclass(frozen=True)
class InverseDistance:
    """w = 1/d, or with power=2, 1/d².

    As d → 0, an exact match takes all the weight. So if there are exact matches, each of them gets
    the weight 1, and the other rows get 0.

    >>> InverseDistance()([2, 4, 8]), InverseDistance()([0, 0, 8])
    ([0.5, 0.25, 0.125], [1.0, 1.0, 0.0])
    """

    power: float = 1
    has_width = False  # models refuse it as `kernel=`, because they would pass σ as `power`

    def __post_init__(self) -> None:
        as_positive("power", self.power)

    def weight(self, d: float) -> float:
        return math.pow(1 / d, self.power)

    def __call__(self, distances: Sequence[float]) -> list[float]:
        nearest = least_distance(distances)
        try:
            return [self.weight(float(d)) for d in distances]
        except ZeroDivisionError:
            return [1.0 if d == nearest else 0.0 for d in distances]
        except OverflowError:
            raise Refusal(
                f"the weight at distance {nearest:g} is too large for a float: scale the features"
            ) from None
