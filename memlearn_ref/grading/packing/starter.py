"""The starter: the solution's imports, and the signatures and docstrings of what is graded.

Each part is built anew from a list of what may enter it, so nothing else of the solution can.
"""

from __future__ import annotations

import ast
import builtins
import json
from collections.abc import Iterator, Sequence

from ..assignment import Assignment
from ..calling import names
from ..excerpts import SolutionCode, mentioned, parts
from ..judging.section import Section

UNWRITTEN = ast.Raise(ast.Name("NotImplementedError"))
HIDDEN = ast.Constant(...)
CELL = """\
from memlearn_ref.grading import check_assignment

check_assignment("assignment.ini", globals())"""


class Starter:
    def __init__(self, code: SolutionCode, assignment: Assignment) -> None:
        used = (mentioned(section.call.code) for section in assignment.sections if section.call)
        self.graded = {name.lstrip(".") for each in used for name in each} | {"__init__"}
        private = {part for file in code.files for part in file.with_suffix("").parts}
        private |= {"memlearn_ref", *assignment.banned}
        self.imports = [node for node in code.imports if not private & {*modules(node)}]
        self.imports.sort(key=lambda node: "__future__" not in modules(node))
        latest = {part.name: part for node in code.nodes for part in parts(node)[:1]}
        definitions = [part for name, part in latest.items() if name in self.graded]
        self.known = {*vars(builtins), *(part.name for part in definitions)}
        self.known.update(*map(names.bound, self.imports))
        self.solution, self.definitions = code, list(map(self.stub, definitions))
        self.stubs = {part.name: part for node in self.definitions for part in parts(node)}

    def function_for(self, section: Section) -> tuple[str, str]:
        """The name and the docstring of the function or method that a task grades."""
        name = section.call.function_among(self.stubs) if section.call else ""
        return name, (name and ast.get_docstring(self.stubs[name])) or ""

    def gaps(self, sections: Sequence[Section]) -> Iterator[str]:
        """What the teacher must add by hand."""
        own = dict(self.function_for(section) for section in sections if section.task.is_own)
        for name in (name for name, docstring in own.items() if name and not docstring):
            yield f"The handout cannot describe {name} until it has a docstring."
        needed = (self.solution.defined - {"__init__"}) & self.graded
        needed.update(*(section.call.needs for section in sections if section.call))
        for name in sorted(needed - self.known - self.stubs.keys()):
            yield f"Add {name} to the starter: the solution does not define it in a plain def."
        for name, stub in self.stubs.items():
            if isinstance(stub, ast.FunctionDef) and HIDDEN in ast.walk(stub):
                yield f"In the starter, {name} has ... for a default that is private. Fill it in."

    def is_public(self, expression: ast.expr | None) -> bool:
        """Whether it can stand in a signature: it has no code of its own and no private name."""
        nodes = [*ast.walk(expression)] if expression else []
        has_code = any(isinstance(node, (ast.Lambda, ast.comprehension)) for node in nodes)
        return bool(expression and names.read(expression) <= self.known) and not has_code

    def stub(self, node: ast.FunctionDef | ast.ClassDef) -> ast.FunctionDef | ast.ClassDef:
        kind = "class" if isinstance(node, ast.ClassDef) else "def"
        [stub] = parts(ast.parse(f"{kind} {node.name}(): pass").body[0])
        stub.decorator_list = list(filter(self.is_public, node.decorator_list))
        stub.body = node.body[:1] if ast.get_docstring(node) else []
        if isinstance(node, ast.ClassDef) and isinstance(stub, ast.ClassDef):
            stub.bases = list(filter(self.is_public, node.bases))
            stub.body += [
                ast.AnnAssign(each.target, self.shown(each.annotation), self.default(each.value), 1)
                for each in node.body
                if isinstance(each, ast.AnnAssign)  # a dataclass's parameter
            ]
            methods = [m for m in parts(node)[1:] if m.name in {*self.graded, "__call__"}]
            stub.body = [*stub.body, *map(self.stub, methods)] or [ast.Pass()]
        elif isinstance(node, ast.FunctionDef) and isinstance(stub, ast.FunctionDef):
            stub.args, stub.body = self.parameters(node.args), [*stub.body, UNWRITTEN]
            stub.returns = node.returns if self.is_public(node.returns) else None
        return stub

    def parameters(self, given: ast.arguments) -> ast.arguments:
        def bare(each: ast.arg) -> ast.arg:
            return ast.arg(each.arg, each.annotation if self.is_public(each.annotation) else None)

        return ast.arguments(
            posonlyargs=list(map(bare, given.posonlyargs)),
            args=list(map(bare, given.args)),
            vararg=given.vararg and bare(given.vararg),
            kwonlyargs=list(map(bare, given.kwonlyargs)),
            kw_defaults=list(map(self.default, given.kw_defaults)),
            kwarg=given.kwarg and bare(given.kwarg),
            defaults=list(map(self.shown, given.defaults)),
        )

    def shown(self, expression: ast.expr) -> ast.expr:
        return expression if self.is_public(expression) else HIDDEN

    def default(self, value: ast.expr | None) -> ast.expr | None:
        return value and self.shown(value)

    def cells(self) -> list[str]:
        imports = "\n".join(dict.fromkeys(map(ast.unparse, self.imports)))
        return list(filter(None, [imports, *map(ast.unparse, self.definitions)]))

    def script(self) -> str:
        return "\n\n\n".join(self.cells()) + "\n"

    def notebook(self) -> str:
        unrun: dict[str, object] = {"cell_type": "code", "metadata": {}, "execution_count": None}
        cells = [{**unrun, "source": source, "outputs": []} for source in (*self.cells(), CELL)]
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        version = {"nbformat": 4, "nbformat_minor": 4}
        return json.dumps({"cells": cells, "metadata": {"kernelspec": kernel}, **version}, indent=1)


def modules(node: ast.Import | ast.ImportFrom) -> Iterator[str]:
    """All that an import reaches: `from a.b import c` reaches a, a.b and a.b.c."""
    path = [*(getattr(node, "module", None) or "").split("."), *node.names[0].name.split(".")]
    path = list(filter(None, path))
    return (".".join(path[:end]) for end in range(1, len(path) + 1))
