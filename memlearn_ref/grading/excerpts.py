"""The solution's source, from which parts are taken by name. Nothing else comes with them.

A name with a dot in front, such as ".fit", was used as an attribute. It can only mean a function or
a method, so that `self.k` does not bring along a script's variable `k`.
"""

from __future__ import annotations

import ast
import warnings
from collections.abc import Collection, Iterable
from copy import copy
from pathlib import Path
from typing import Union

from .calling import names
from .intake.archives import CODE
from .judging.calls import Call
from .running.child.notebooks import write_files
from .running.child.source import Source

Definition = Union[ast.FunctionDef, ast.ClassDef]
DEFINED = (ast.FunctionDef, ast.ClassDef)


class SolutionCode:
    """The statements in a copy of the solution, apart from the files that the course supplies."""

    def __init__(self, folder: Path, supplied: Collection[str]) -> None:
        write_files(folder, supplied)
        self.files: dict[Path, list[ast.stmt]] = {}
        for path in sorted(path for path in folder.rglob("*") if path.suffix in CODE):
            file = path.relative_to(folder)
            if not {file.parts[0], file.name} & {*supplied}:
                with warnings.catch_warnings():  # such as one about "\s" in a docstring
                    warnings.simplefilter("ignore")
                    self.files[file] = [each.node for each in Source(path, file.name).statements]
        self.nodes = [node for nodes in self.files.values() for node in nodes]
        self.imports = [node for node in self.nodes if isinstance(node, names.IMPORTS)]
        self.imported = set[str]().union(*map(names.bound, self.imports))
        set_names = (name for node in self.nodes for name in self.sets(node))
        self.defined = {name[1:] for name in set_names if name[0] == "."}  # methods too
        self.definitions = {node.name: node for node in self.nodes if isinstance(node, DEFINED)}

    def methods(self, name: str, leaving_out: Collection[str] = ()) -> dict[str, Definition]:
        """A class's methods, with those that it inherits from the solution's other classes."""
        node = self.definitions.get(name)
        if not isinstance(node, ast.ClassDef) or name in leaving_out:
            return {}
        inherited = (self.methods(ast.unparse(base), [*leaving_out, name]) for base in node.bases)
        own = {part.name: part for part in parts(node) if part is not node}
        return {key: method for each in inherited for key, method in each.items()} | own

    def function_for(self, call: Call | None) -> str:
        """What a call grades, such as "distance" or "Classifier.predict"."""
        name = call.function_among(self.defined) if call else ""
        classes = sorted(call.needs) if call and name not in call.needs else []
        return next((f"{each}.{name}" for each in classes if name in self.methods(each)), name)

    def needed_by(self, definitions: Collection[str]) -> set[str]:
        """All the names that these functions or methods lead to."""
        wanted = {f".{name.rpartition('.')[2]}" for name in definitions}
        wanted |= {name.partition(".")[0] for name in definitions if "." in name}
        wanted.add("*")  # `from math import *` may set any name
        while more := set[str]().union(*map(mentioned, self.kept(self.nodes, wanted))) - wanted:
            wanted |= more
        return wanted

    def excerpt(self, definitions: Collection[str]) -> dict[str, str]:
        """By file, the code that these functions or methods need in order to run."""
        wanted = self.needed_by(definitions)
        return {
            file.with_suffix(".py").as_posix(): "\n".join(map(ast.unparse, kept))
            for file, nodes in self.files.items()
            if (kept := self.kept(nodes, wanted))
        }

    def kept(self, nodes: Iterable[ast.stmt], wanted: set[str]) -> list[ast.stmt]:
        """The statements that set a wanted name. A class keeps only the methods that are wanted."""
        kept = [copy(node) for node in nodes if self.sets(node) & wanted]
        for node in kept:
            if isinstance(node, ast.ClassDef):
                unwanted = [m for m in parts(node) if f".{m.name}" not in wanted]
                unwanted = [m for m in unwanted if not m.name.startswith("__")]
                node.body = [each for each in node.body if each not in unwanted] or [ast.Pass()]
        return kept

    def sets(self, node: ast.stmt) -> set[str]:
        """The names whose use makes this statement necessary."""
        if isinstance(node, names.IMPORTS):
            return names.bound(node)
        if names.is_definition(node):
            attributes = {*names.bound(node), *(part.name for part in parts(node))}
            return names.bound(node) | {f".{name}" for name in attributes}
        return names.changed(node) - self.imported


def parts(node: ast.stmt) -> list[Definition]:
    """A function, or a class and its methods. Any other statement has none."""
    body = node.body if isinstance(node, ast.ClassDef) else []
    return [part for part in (node, *body) if isinstance(part, DEFINED)]


def mentioned(code: ast.AST) -> set[str]:
    """The names that some code takes from outside, and the attributes that it uses."""
    attributes = {node.attr for node in ast.walk(code) if isinstance(node, ast.Attribute)}
    attributes |= {node.name for node in ast.walk(code) if isinstance(node, ast.alias)}
    return names.read(code) | {f".{name}" for name in attributes}
