"""Evaluate a call among a student's definitions, and reduce each answer to plain data."""

from __future__ import annotations

import ast
import itertools
import linecache
import numbers
import os
import re
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache
from importlib import import_module
from types import CodeType
from typing import Any, Literal

Arrays = Literal[
    "lists", "numpy", "pandas", "torch", "numpy, with pandas labels", "pandas, with numpy queries"
]
MAX_VALUES = 20_000  # in one answer
SEEDERS = [("random", "seed"), ("random", "Random"), ("torch", "manual_seed")]
SEEDERS += [("numpy.random", name) for name in ("seed", "default_rng", "RandomState")]


class Kind(IntEnum):
    ERROR = auto()
    BANNED = auto()
    TIME = auto()
    MEMORY = auto()
    CRASH = auto()
    ALTERED = auto()  # it changed its inputs
    UNAVAILABLE = auto()  # it needs a package, a file or a permission that it does not have here


@dataclass(frozen=True)
class Failure:
    """What a call gives in place of an answer."""

    kind: Kind
    text: str
    exception: str = ""  # its class and message
    line: str = ""  # the student's own line that raised it


OUT_OF_TIME = Failure(Kind.TIME, "it runs out of time")
OUT_OF_MEMORY = Failure(Kind.MEMORY, "it runs out of memory")


def kind_of(answer: object) -> Kind | None:
    """The kind of failure, or None for a proper answer."""
    return answer.kind if isinstance(answer, Failure) else None


def is_fatal(answer: object) -> bool:
    """Whether the code must be loaded again before it can be asked anything else."""
    return kind_of(answer) in (Kind.TIME, Kind.MEMORY, Kind.CRASH)


@dataclass(frozen=True)
class Request:
    call: str
    arrays: Arrays
    inputs: list[dict[str, Any]]  # the call is evaluated once with each
    watch: bool  # whether it is a failure to alter them
    seconds: float  # the most that they may take together


class Evaluator:
    """The names that a call can use, and the globals of each module that the student wrote."""

    def __init__(self, space: dict[str, Any], modules: Sequence[dict[str, Any]]) -> None:
        self.space = {**space, "set_globals": self.set_globals, "ignore_seeds": self.ignore_seeds}
        self.modules, self.requests, self.undo = modules, itertools.count(), ExitStack()

    def set_globals(self, **values: Any) -> None:
        """For code that reads its data from globals. They are put back after the call."""
        for module, name in itertools.product(self.modules, values):
            if name in module:
                self.undo.callback(module.__setitem__, name, module[name])
            else:
                self.undo.callback(module.pop, name, None)
            module[name] = values[name]

    def ignore_seeds(self) -> None:
        """Until the call ends, every random generator gets another seed than the code asks for."""
        seed = next(self.requests) + 1000
        for library, name in (pair for pair in SEEDERS if pair[0] in sys.modules):
            original = getattr(sys.modules[library], name)
            for space in (vars(sys.modules[library]), *self.modules):
                for key in [key for key, value in space.items() if value is original]:
                    self.undo.callback(space.__setitem__, key, original)
                    space[key] = with_seed(original, seed)

    def answers(self, request: Request) -> list[Any]:
        """An answer or a Failure for each set of inputs."""
        seed = next(self.requests)  # code that breaks ties by coin gets the same marks every time
        for name in ["random", "numpy.random"] if "numpy" in sys.modules else ["random"]:
            import_module(name).seed(seed)
        return [self.answer(request, values) for values in request.inputs]

    def answer(self, request: Request, values: Mapping[str, Any]) -> Any:
        try:
            given = {name: convert(v, style_of(name, request.arrays)) for name, v in values.items()}
            before = plain(given) if request.watch else None
            (steps, last), space = compiled(request.call), {**self.space, **given}
            exec(steps, space)
            answer = plain(eval(last, space))
            is_altered = request.watch and plain(given) != before
            return Failure(Kind.ALTERED, "it changes its inputs") if is_altered else answer
        except BaseException as error:  # even exit()
            return self.failure(error)
        finally:
            self.undo.close()

    def failure(self, error: BaseException) -> Failure:
        """What went wrong, and at which of the student's lines. It may not be their fault."""
        if isinstance(error, MemoryError):
            return OUT_OF_MEMORY
        place = line = ""
        for frame, number in traceback.walk_tb(error.__traceback__):
            file = frame.f_code.co_filename
            if any(frame.f_globals is module for module in self.modules):
                where = f"in {frame.f_code.co_name}" if os.path.isabs(file) else file
                place = f" ({where}, line {number})"
                line = linecache.getline(file, number).strip()[:200]
        is_outside = isinstance(error, (ImportError, PermissionError, FileNotFoundError))
        kind, exception = Kind.UNAVAILABLE if is_outside else Kind.ERROR, in_one_line(error)
        return Failure(kind, exception + place, exception, line)


def with_seed(original: Any, seed: int) -> Any:
    """A function or a class that takes a seed, made to use this one."""
    if not isinstance(original, type):
        return lambda *_, **__: original(seed)

    def start(self: Any, *_: object, **__: object) -> None:
        super(type(self), self).__init__(seed)

    return type(original.__name__, (original,), {"__init__": start})


def in_one_line(error: BaseException) -> str:
    text = re.sub(r"[^\s'\"]*memlearn-\w{8}[/\\]+", "", str(error)[:1000])  # the scratch folder
    text = " ".join(text.split())[:200]
    return f"{type(error).__name__}: {text}" if text else type(error).__name__


@cache
def compiled(call: str) -> tuple[CodeType, CodeType]:
    """The call's statements, and its last expression."""
    *steps, last = ast.parse(call).body
    assert isinstance(last, ast.Expr)
    answer = compile(ast.Expression(last.value), "call", "eval")
    return compile(ast.Module(steps, []), "call", "exec"), answer


def style_of(name: str, arrays: Arrays) -> Arrays:
    """Code that mixes the two libraries has pandas for the labels, or for all but the queries."""
    if name == "ks":  # which often become the keys of a dict
        return "lists"
    if arrays == "numpy, with pandas labels":
        return "pandas" if name in ("ys", "blank_labels") else "numpy"
    if arrays == "pandas, with numpy queries":
        return "numpy" if "quer" in name else "pandas"
    return arrays


def convert(value: Any, arrays: Arrays) -> Any:
    """A fresh copy, in which lists of values or of rows are of the given kind."""
    if isinstance(value, dict):
        return {key: convert(item, arrays) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(convert(item, arrays) for item in value)
    if not isinstance(value, list):
        return set(value) if isinstance(value, set) else value
    if any(isinstance(item, tuple) for item in value[:1]):
        return [convert(item, arrays) for item in value]
    is_table = any(isinstance(item, list) for item in value[:1])
    if arrays == "numpy":
        return import_module("numpy").array(value)
    if arrays == "torch":
        return import_module(arrays).as_tensor(convert(value, "numpy"))
    if arrays == "pandas":
        return getattr(import_module("pandas"), "DataFrame" if is_table else "Series")(value)
    return [list(row) for row in value] if is_table else list(value)


def plain(value: Any, budget: Iterator[int] | None = None) -> Any:
    """The same data as numbers, text, lists and dicts. It is cut off after MAX_VALUES."""
    budget = budget or iter(range(MAX_VALUES))
    if value is None or type(value) in (float, bool):
        return value
    if isinstance(value, str):
        return value[:100]
    if hasattr(value, "to_numpy"):
        return plain(value.to_numpy(), budget)
    if hasattr(value, "tolist"):
        return plain(value.tolist(), budget)
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    if isinstance(value, complex) and abs(value.imag) <= 1e-9 * abs(value.real):
        return value.real
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, Mapping):
        return {str(k)[:100]: plain(item, budget) for (k, item), _ in zip(value.items(), budget)}
    if isinstance(value, Iterable):
        return [plain(item, budget) for item, _ in zip(value, budget)]
    return f"<{type(value).__name__}>"
