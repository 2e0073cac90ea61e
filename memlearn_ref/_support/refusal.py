"""The error for a query that has no prediction."""

from collections.abc import Callable
from typing import Any


class Refusal(ValueError):
    """The input is valid, but the model has no answer at this query: its window is empty, say.

    Code that tries many settings or many queries skips these, and lets every other error through.
    """

    __module__ = "memlearn_ref"  # where users import it from, and what a traceback shows


def attempt(function: Callable[[Any], Any], argument: object) -> Any:
    """The function's result, or else its Refusal."""
    try:
        return function(argument)
    except Refusal as refusal:
        return refusal.with_traceback(None)  # a traceback would keep every row's distances alive
