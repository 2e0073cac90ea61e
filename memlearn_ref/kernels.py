"""How much each neighbor counts (slides 22-23).

A weighting is any function from the neighbors' distances to their weights. A kernel is a weighting
with a width, σ. To make your own kernel, subclass `Kernel` and write its `weight`.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import exp

from ._support.checks import as_positive, forget_old_shortcuts, least_distance
from ._support.refusal import Refusal
from .neighbors import TIE

# A million weights of this size, beside one weight of 1, add up to a rounding error.
NEGLIGIBLE = 1e-22


def uniform(distances: Sequence[float]) -> list[float]:
    """Every neighbor counts the same."""
    return [1.0] * len(distances)


@dataclass(frozen=True)
class Kernel(ABC):
    """A weighting with a width, σ."""

    sigma: float

    def __post_init__(self) -> None:
        vars(self).update(sigma=as_positive("sigma", self.sigma))  # `=` fails on a frozen object

    @abstractmethod
    def weight(self, d: float) -> float:
        """The formula for one distance."""

    def __call__(self, distances: Sequence[float]) -> list[float]:
        nearest = least_distance(distances)
        weights = [self.weight(d) for d in distances]
        if 0 <= sum(weights) < 1e-300:
            raise Refusal(
                f"the window is empty: sigma is {self.sigma:g}, but the nearest example is "
                f"{nearest:g} away; use a larger sigma"
            )
        return weights

    def reach(self, nearest: float) -> float:
        """Beyond this distance, a weight is negligible beside that of the nearest example."""
        return math.inf

    def __init_subclass__(cls) -> None:
        """A subclass that changes the formula must not inherit the old `ratio` or `reach`."""
        forget_old_shortcuts(cls, Kernel)


class Fading(Kernel):
    """A kernel that is never exactly 0, but can round to 0: in floats, exp(−28²) is 0.

    Only the ratios of the weights matter, so each is divided by the nearest example's weight.
    Where that weight is tiny, `ratio` simplifies the division before it computes anything.
    """

    def __call__(self, distances: Sequence[float]) -> list[float]:
        nearest = least_distance(distances)
        largest = self.weight(nearest)
        if largest > NEGLIGIBLE:
            return [self.weight(d) / largest for d in distances]
        return [1.0 if d == nearest else self.ratio(d, nearest) for d in distances]

    @abstractmethod
    def ratio(self, d: float, nearest: float) -> float:
        """weight(d) / weight(nearest)"""


class Gaussian(Fading):
    """w = exp(−d²/σ²), with no factor 2 (slide 22).

    >>> kernel = Gaussian(sigma=2)
    >>> [round(kernel.weight(d), 3) for d in [2, 4]]
    [0.368, 0.018]
    >>> [round(w, 3) for w in kernel([2, 4])], round(kernel.ratio(4, 2), 3)  # divided by 0.368
    ([1.0, 0.05], 0.05)
    """

    def weight(self, d: float) -> float:
        z = d / self.sigma
        return exp(-z * z)

    def ratio(self, d: float, nearest: float) -> float:
        """exp((nearest² − d²) / σ²), in factors, since a square could overflow."""
        return exp((nearest - d) / self.sigma * ((nearest + d) / self.sigma))

    def reach(self, nearest: float) -> float:
        return math.hypot(nearest, self.sigma * math.sqrt(-math.log(NEGLIGIBLE)))


class Exponential(Fading):
    """w = exp(−d/σ)"""

    def weight(self, d: float) -> float:
        return exp(-(d / self.sigma))

    def ratio(self, d: float, nearest: float) -> float:
        return exp((nearest - d) / self.sigma)

    def reach(self, nearest: float) -> float:
        return nearest - self.sigma * math.log(NEGLIGIBLE)


class Window(Kernel):
    """A kernel that is 0 beyond d = σ. A distance that ties with σ is on the edge."""

    def reach(self, nearest: float) -> float:
        return max(nearest, self.sigma)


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

    Only the ratios of the weights matter, so each is divided by the nearest example's weight.
    As d → 0, an exact match takes all the weight, and several exact matches share it.

    >>> InverseDistance()([2, 4, 8]), InverseDistance()([0, 0, 8])
    ([1.0, 0.5, 0.25], [1.0, 1.0, 0.0])
    """

    power: float = 1

    def __post_init__(self) -> None:
        as_positive("power", self.power)

    def weight(self, d: float) -> float:
        return 1 / math.pow(d, self.power)

    def __call__(self, distances: Sequence[float]) -> list[float]:
        nearest = least_distance(distances)
        with suppress(ZeroDivisionError, OverflowError):
            largest = self.weight(nearest)
            if largest < math.inf:
                return [self.weight(d) / largest for d in distances]
        # 1/0, or a power that does not fit in a float: use the simplified ratio instead.
        return [1.0 if d == nearest else math.pow(nearest / d, self.power) for d in distances]
