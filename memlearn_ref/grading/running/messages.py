"""What the grader and its child process say to each other.

The grader sends a `Setup` and then `Request`s, as pickled fields. The child sends a `Running` for
each statement that it loads, then an `Inventory`, and then `Answers`. It is not trusted, so it
sends lines of JSON, and every field is checked against its type.
"""

from __future__ import annotations

import json
import time
from collections.abc import Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from ..calling.definitions import Inventory
from ..calling.evaluation import Failure

MAX_TEXT = 600
MEMORY_STATUS = 77  # the exit status of a child that has passed its limit on memory
TIME_STATUS = 78  # likewise, on time
CLOCK_FACTOR = 10  # code that sleeps or waits may take this many times its limit, on the clock


class Stopwatch:
    """This process's own processor time, so that a busy machine changes no mark."""

    def __init__(self) -> None:
        self.processor, self.clock = time.process_time(), time.monotonic()

    def seconds(self) -> float:
        waited = (time.monotonic() - self.clock) / CLOCK_FACTOR
        return max(time.process_time() - self.processor, waited)


@dataclass(frozen=True)
class Setup:
    folder: str
    supplied: list[str]  # the course's files
    wanted: list[str]  # the names that the assignment's calls use
    stopped: dict[str, str]  # the places where an earlier process hung or crashed, and how
    banned: tuple[str, ...]
    megabytes: int
    seconds: float  # for a statement that the definitions need
    reference: str  # a zip of this package, which only the course's solution gets
    helpers: Sequence[str]  # in a second try, the student's functions that are to be replaced
    lent: dict[str, str]  # and by file, the solution's code for them


@dataclass(frozen=True)
class Running:
    """The statement that is about to run, so that the grader knows where a process hangs."""

    place: str
    seconds: float


@dataclass(frozen=True)
class Answers:
    values: tuple[Any, ...]
    failures: dict[str, Failure]  # by place among the values; JSON's keys are text
    seconds: float


REPLIES = {kind.__name__: kind for kind in (Running, Inventory, Answers)}
fields_of = cache(get_type_hints)


def encode(reply: Running | Inventory | Answers) -> bytes:
    message = [type(reply).__name__, reply]
    text = json.dumps(message, default=lambda part: vars(part) if is_dataclass(part) else [*part])
    return text.encode() + b"\n"


def decode(data: Any) -> object:
    """The reply in a parsed line, or None if it holds none."""
    try:
        return _convert(data[1], REPLIES[data[0]])
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        return None


def _convert(data: Any, kind: Any) -> Any:
    if kind is Any:
        return data
    container, parts = get_origin(kind), get_args(kind)
    if container is dict:
        return {key: _convert(item, parts[1]) for key, item in data.items()}
    if container:
        return container(_convert(item, parts[0]) for item in data)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _convert(data[name], part) for name, part in fields_of(kind).items()})
    return str(data)[:MAX_TEXT] if kind is str else kind(data)
