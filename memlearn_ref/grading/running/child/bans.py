"""A banned library is replaced by a stand-in: importing it is harmless, and calling it fails."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, NoReturn, cast


class Banned(ImportError):
    """The submission reached for something that it may not use."""


class StandIn(ModuleType):
    """Any module, class or function of a banned library."""

    __all__ = ()

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn(f"{self.__name__}.{name}")

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise Banned(f"you call {self.__name__}, which this assignment bans")

    def __mro_entries__(self, _: object) -> tuple[type, ...]:
        """A class may inherit from a banned one, as from BaseEstimator, but gets no methods."""
        methods = dict.fromkeys(("fit", "predict", "transform", "fit_transform"), self)
        return (type("BannedBase", (), {**methods, "__init__": lambda *_, **__: None}),)


class Gate:
    """The first finder that `import` asks."""

    def __init__(self, banned: Sequence[str], reference: str) -> None:
        self.prefixes, self.reference = tuple(f"{name}." for name in banned), reference

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name == "memlearn_ref" and os.path.exists(self.reference):
            return PathFinder.find_spec(name, [self.reference])
        if name == "memlearn_ref":
            raise Banned("you import memlearn_ref, which is the reference")
        is_banned = f"{name}.".startswith(self.prefixes)
        return ModuleSpec(name, cast(Any, self), is_package=True) if is_banned else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """A stand-in has no code to run."""


def ban(names: Sequence[str], reference: str) -> None:
    """Ban packages (`sklearn`), modules (`scipy.spatial`) and functions (`math.dist`)."""
    sys.meta_path.insert(0, Gate(names, reference))
    for name in names:
        sys.modules.pop(name, None)
        owner, _, member = name.rpartition(".")
        if owner:
            with suppress(ImportError):
                setattr(import_module(owner), member, StandIn(name))
