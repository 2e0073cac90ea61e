"""Run a submission's files one statement at a time, so that a failure loses only that statement."""

from __future__ import annotations
import __future__

import ast
import builtins
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from ...calling import names
from ...calling.definitions import Skip
from ...calling.evaluation import in_one_line
from ..messages import Running, Setup, Stopwatch
from .bans import Banned
from .importer import PREFIX, Importer
from .notebooks import write_files
from .source import Source, Statement

IMPORT_SECONDS = 60  # a large library can be slow the first time
EXPERIMENT_SECONDS = 1  # after this long, code that no definition needs is left out
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag  # they may name a missing package


class Loader:
    """A submission's `modules`, with what was `skipped` in loading them."""

    def __init__(
        self,
        root: Path,
        setup: Setup,
        announce: Callable[[Running], None],
        in_place_of: Callable[[str, Any], Any] = lambda name, definition: definition,
    ) -> None:
        self.root, self.setup, self.announce, self.in_place_of = root, setup, announce, in_place_of
        write_files(root, setup.supplied)
        files = [path for path in root.rglob("*") if path.suffix in (".py", ".ipynb")]
        self.files = sorted(filter(Path.is_file, files), key=Path.as_posix)
        self.supplied = [p for p in self.files if {p.name, self.name(p)} & set(setup.supplied)]
        self.sources = {path: Source(path, self.name(path)) for path in self.files}
        self.skipped = [skip for source in self.sources.values() for skip in source.skipped]
        self.causes = {skip.defines: skip for skip in self.skipped if skip.defines}
        self.modules: dict[Path, ModuleType] = {}
        self.changes: dict[str, str] = {}  # where a name changed, below the code that uses it
        self.importer = Importer(root, self.files, self.load)
        self.time_left: float = 0 if setup.stopped else EXPERIMENT_SECONDS
        vars(builtins).update(__import__=self.importer, xrange=range, display=print)
        for path in self.files:
            self.load(path)

    def name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def space(self) -> dict[str, Any]:
        """The names that a call can use. A student's function outranks a variable of its name."""
        space: dict[str, Any] = {}
        for path in sorted(self.files, key=lambda path: path not in self.supplied):
            for name, value in vars(self.modules[path]).items():
                if callable(value) or not callable(space.get(name)):
                    space[name] = value
        return space | {"submitted": self.submitted, "__file__": str(self.root / "call")}

    def submitted(self, file: str) -> ModuleType:
        """Lets a call choose among files: `submitted("part 2.ipynb").classify(...)`."""
        return self.modules[self.root / file]

    def load(self, path: Path) -> ModuleType:
        """The module for a file or folder, which is run on first use."""
        if path not in self.modules:
            module = self.modules[path] = ModuleType(f"{PREFIX}{len(self.modules)}")
            sys.modules[module.__name__] = module  # dataclasses look for it there
            module.__file__ = str(path)
            vars(module)["__getattr__"] = lambda name: self.importer.member(path, name)
            if path in self.sources:
                self.run_file(self.sources[path].statements, vars(module))
        return self.modules[path]

    def run_file(self, statements: Sequence[Statement], space: dict[str, Any]) -> None:
        needed = names.needed([statement.node for statement in statements], self.setup.wanted)
        functions: dict[str, Any] = {}
        in_use: set[str] = set()  # the definitions so far, and all that they read
        for statement in statements:
            node, is_needed = statement.node, statement.node in needed
            changed = names.changed(node) & in_use & settings(space, node)
            if statement.guarded and (changed or not is_needed):
                continue  # an experiment, which importing the file would not run either
            if statement.place in self.setup.stopped:
                self.skip(statement, self.setup.stopped[statement.place])
            elif is_needed or self.time_left > 0:
                self.run(statement, space, is_needed)
                self.changes |= dict.fromkeys(changed | set_elsewhere(space, node), statement.place)
            else:
                self.skip(statement, "the script was slow, and no definition needs this line")
            if names.is_definition(node):
                in_use |= names.bound(node) | names.read(node)
                for name in names.bound(node) & space.keys():
                    space[name] = self.in_place_of(name, space[name])
            if isinstance(node, names.DEFINITIONS) and node.name in space:
                functions[node.name] = space[node.name]
        # Scripts often end with `accuracy = accuracy(truth, predictions)`, or with `sum = 0`.
        calls = (node for s in needed for node in ast.walk(s) if isinstance(node, ast.Call))
        called = {call.func.id for call in calls if isinstance(call.func, ast.Name)}
        for name in called & vars(builtins).keys() & space.keys():
            functions.setdefault(name, vars(builtins)[name])
        space.update({name: f for name, f in functions.items() if not callable(space.get(name))})

    def run(self, statement: Statement, space: dict[str, Any], is_needed: bool) -> None:
        seconds = self.setup.seconds if is_needed else EXPERIMENT_SECONDS
        is_import = isinstance(statement.node, names.IMPORTS)
        self.announce(Running(statement.place, IMPORT_SECONDS if is_import else seconds))
        stopwatch = Stopwatch()
        try:
            code = ast.Module([statement.node], [])
            exec(compile(code, statement.cell, "exec", LAZY_ANNOTATIONS), space)
        except Banned as error:
            self.skip(statement, str(error))
        except BaseException as error:  # even exit()
            self.skip(statement, in_one_line(error), self.cause_of(error))
        if not is_needed:
            self.time_left -= stopwatch.seconds()

    def skip(self, statement: Statement, reason: str, cause: Skip | None = None) -> None:
        defines = getattr(statement.node, "name", "")
        skip = Skip(statement.place, statement.text, reason, defines)
        if skip not in self.skipped[-1:]:
            self.skipped.append(skip)
        self.causes |= dict.fromkeys(names.bound(statement.node), cause or skip)

    def cause_of(self, error: BaseException) -> Skip | None:
        """The skipped statement that would have set the name which this error misses."""
        is_lookup = type(error) in (NameError, ImportError, AttributeError)
        name = re.search(r"name '(\w+)'", in_one_line(error)) if is_lookup else None
        return self.causes.get(name[1], self.causes.get("*")) if name else None


def settings(space: dict[str, Any], statement: ast.stmt) -> set[str]:
    """The names whose values a statement could spoil.

    A module is none. Nor is a function in `accuracy = accuracy(...)`, since it is put back.
    """
    replaces_code = names.is_definition(statement) or isinstance(statement, names.IMPORTS)
    spared = (ModuleType,) if replaces_code else (ModuleType, FunctionType, BuiltinFunctionType)
    visible = vars(builtins) | space
    return {name for name, value in visible.items() if not isinstance(value, spared)}


def set_elsewhere(space: dict[str, Any], statement: ast.stmt) -> set[str]:
    """The globals of another file that a statement sets, as `knn.P = 1` does."""
    nodes = [node for node in ast.walk(statement) if isinstance(node, ast.Attribute)]
    owners = {n.attr: ast.unparse(n.value) for n in nodes if isinstance(n.ctx, ast.Store)}
    return {name for name, owner in owners.items() if isinstance(space.get(owner), ModuleType)}
