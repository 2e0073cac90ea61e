"""The names of the types that the package passes around."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, Union

# An input is whatever the metric can compare: a vector, a string, a set, an object of your own.
# Only the metric knows, so this is the one type that the textbook modules leave open.
Input = Any

Vector = Collection[float]  # a list, a tuple or an array of numbers
Label = TypeVar("Label")  # what classification predicts
Target = TypeVar("Target", float, Sequence[float])  # what regression predicts (slide 5)
Targets = Iterable[Union[float, Vector]]

Metric = Callable[[Input, Input], float]
Similarity = Callable[[Input, Input], float]
Scaling = Callable[[Sequence[Input]], Callable[[Input], Input]]
Weighting = Callable[[Sequence[float]], Sequence[float]]  # from distances to weights
KernelType = Callable[[float], Weighting]  # from σ to a weighting, such as the class Gaussian
TieRule = Callable[[Sequence[Any]], Any]  # one rule serves every type of label

# What a model predicts. Until `fit` has seen the targets, a type checker takes it to be anything.
if TYPE_CHECKING:
    import typing_extensions  # type checkers bring their own copy

    Y = typing_extensions.TypeVar("Y", default=Any)
else:
    Y = TypeVar("Y")
