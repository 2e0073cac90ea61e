"""What a student's code defines, described so that the grader can choose a call."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from types import CodeType
from typing import Any

from .evaluation import Arrays


@dataclass(frozen=True)
class Parameter:
    name: str
    has_default: bool
    keyword_only: bool


@dataclass(frozen=True)
class Definition:
    """A function, a method, or a class, whose parameters are those of its constructor."""

    name: str
    parameters: tuple[Parameter, ...]
    uses: frozenset[str]  # the globals and attributes that its code mentions
    reads: frozenset[str]  # the globals alone
    ignores: tuple[str, ...]  # the parameters that it never uses
    file: str = ""
    is_class: bool = False
    methods: tuple[Definition, ...] = ()

    def __str__(self) -> str:
        signature = f"{self.name}({', '.join(parameter.name for parameter in self.parameters)})"
        methods = f" with {', '.join(map(str, self.methods))}" if self.methods else ""
        return f"class {signature}{methods}" if self.is_class else signature


@dataclass(frozen=True)
class Skip:
    """A statement, or a whole file, that was left out while loading."""

    place: str
    text: str  # its first line; empty for a file
    reason: str
    defines: str = ""  # the name of the function or class, if it is one


@dataclass(frozen=True)
class Inventory:
    definitions: tuple[Definition, ...]
    imports: frozenset[str]
    names: frozenset[str] = frozenset()  # all that a call can use
    own_names: frozenset[str] = frozenset()  # leaving out modules, and what the course supplied
    variables: frozenset[str] = frozenset()  # that a script assigns, or would have
    skipped: tuple[Skip, ...] = ()
    causes: dict[str, Skip] = field(default_factory=dict)  # the skipped line that would set a name
    changes: dict[str, str] = field(default_factory=dict)  # where later code alters a name

    def array_styles(self) -> list[Arrays]:
        """The kinds of data that the code may expect, likeliest first.

        Imports say little by themselves: many import pandas only to read a file.
        """
        uses = {name for d in self.definitions for f in (d, *d.methods) for name in f.uses}
        has_frames = "pandas" in self.imports or uses & {"iloc", "iterrows", "to_numpy"}
        has_arrays = self.imports & {"numpy", "scipy"} or uses & {"shape", "reshape", "argsort"}
        if "torch" in self.imports:
            return ["numpy", "torch", "lists"] if "numpy" in self.imports else ["torch", "lists"]
        if not has_frames:
            return ["numpy", "lists"] if has_arrays else ["lists"]
        if not has_arrays:
            return ["pandas", "numpy", "lists"]
        mixed: list[Arrays] = ["numpy, with pandas labels", "pandas, with numpy queries"]
        is_mixed = uses & {"iloc", "to_numpy", "value_counts"}
        return ["numpy", "pandas", "lists", *(mixed if is_mixed else [])]


def describe(name: str, value: Any, file: str = "") -> Definition:
    """A function, or a class with its methods. An object that can be called is a function."""
    methods = []
    for method in dir(value) if isinstance(value, type) else ():
        is_special = method.startswith("__") and method != "__call__"
        member = None if is_special else getattr(value, method, None)
        if inspect.isfunction(member) or inspect.ismethod(member):
            takes_self = inspect.isfunction(inspect.getattr_static(value, method))
            methods.append(_function(method, member, takes_self))
    function = _function(name, value, takes_self=False)
    return replace(function, file=file, is_class=isinstance(value, type), methods=tuple(methods))


def _function(name: str, value: Any, takes_self: bool) -> Definition:
    try:
        parameters = list(inspect.signature(value).parameters.values())[takes_self:]
    except (ValueError, TypeError):
        parameters = []
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    body = value.__init__ if isinstance(value, type) else inspect.unwrap(value)  # type: ignore[misc]
    codes = list(_nested(getattr(body, "__code__", None)))
    uses = frozenset(used for code in codes for used in code.co_names)
    steps = [step for code in codes for step in dis.get_instructions(code)]
    reads = frozenset(step.argval for step in steps if step.opname == "LOAD_GLOBAL")
    used = {word for step in steps if "LOAD" in step.opname for word in step.argrepr.split(", ")}
    ignores = tuple(p.name for p in named if codes and p.name not in used)
    described = [
        Parameter(p.name, p.default is not p.empty, p.kind == p.KEYWORD_ONLY) for p in named
    ]
    return Definition(name, tuple(described), uses, reads, ignores)


def _nested(code: object) -> Iterator[CodeType]:
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            yield from _nested(constant)
