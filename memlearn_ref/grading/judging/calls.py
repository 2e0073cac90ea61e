"""A call is a line or two of Python, and a subject is the code that it is put to."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from ..calling import names
from ..calling.evaluation import Arrays, Request
from ..tasks.answers import split
from ..tasks.case import Case
from ..tasks.forms import Form
from ..tasks.task import Task

BUILT_IN = {*vars(builtins), "submitted", "set_globals"}  # every call can use these


@dataclass(frozen=True)
class Call:
    text: str
    task: Task

    @cached_property
    def code(self) -> ast.Module:
        return ast.parse(self.text)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The inputs that the call reads. In `for query in queries`, `query` is its own."""
        read = names.read(self.code)
        used = {name: form for name, form in self.task.forms.items() if name in read}
        if any(form.is_batch for form in used.values()) and "query" in names.bound(self.code):
            used.pop("query", None)
        return used

    @cached_property
    def inputs(self) -> frozenset[str]:
        return frozenset(name for form in self.forms.values() for name in form.holds)

    @cached_property
    def is_batch(self) -> bool:
        """Whether its result holds an answer for each query. An own task's is one answer."""
        return not self.task.is_own and any(form.is_batch for form in self.forms.values())

    @cached_property
    def needs(self) -> set[str]:
        """The names that the submission must define."""
        provided = {*self.forms, *names.bound(self.code), *BUILT_IN}
        lambdas = {node.arg for node in ast.walk(self.code) if isinstance(node, ast.arg)}
        return names.read(self.code) - provided - lambdas

    def function_among(self, defined: Collection[str]) -> str:
        """The function or method that gives the answer: the last and outermost of these names."""
        nodes = (node for statement in reversed(self.code.body) for node in ast.walk(statement))
        used = (getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes)
        return next((name for name in used if name in defined and name not in self.forms), "")

    def values(self, case: Case) -> list[dict[str, Any]]:
        """The inputs, once for each time that the call is to be evaluated."""
        questions = [case] if self.is_batch else case.questions()
        return [{name: form.make(q) for name, form in self.forms.items()} for q in questions]

    def checked(self) -> Call:
        """Refuse a call that could not work for anyone."""
        try:
            compile(self.text, "call", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise ValueError(f"the call is not Python: {getattr(error, 'msg', error)}") from None
        if not self.code.body or not isinstance(self.code.body[-1], ast.Expr):
            raise ValueError("the call must end with an expression, which is the answer")
        if len({form.is_batch for form in self.forms.values() if form.holds == ("query",)}) > 1:
            raise ValueError("the call must use query (one point) or queries (a batch), not both")
        task = self.task
        if unused := [n for n in task.inputs if n not in self.inputs and n not in task.optional]:
            inputs = ", ".join(task.inputs).replace("query", "query or queries")
            raise ValueError(f"the call does not use {unused[0]}; the inputs are {inputs}")
        if not self.inputs:
            raise ValueError(
                f"the call uses none of the inputs, which are {', '.join(task.inputs)}"
            )
        if strays := self.needs & {"xs", "ys", "query", "queries", "k", "sigma"}:
            raise ValueError(f"the call uses {min(strays)}, which is not an input of this task")
        return self


class Subject(Protocol):
    """A student's code, wherever it runs."""

    def run(self, request: Request) -> tuple[list[Any], float]:
        """An answer or a Failure for each of the request's inputs, and the seconds taken."""


@dataclass
class Examiner:
    """Puts calls to a subject, until its time is used up."""

    subject: Subject
    seconds_left: float

    def evaluate(self, call: Call, arrays: Arrays, case: Case, seconds: float) -> list[Any]:
        """What the call gave, each time that it was evaluated."""
        seconds = min(seconds, self.seconds_left)
        request = Request(call.text, arrays, call.values(case), case.watches_inputs, seconds)
        results, taken = self.subject.run(request)
        self.seconds_left -= taken
        return results

    def ask(self, call: Call, arrays: Arrays, case: Case, seconds: float) -> list[Any]:
        """An answer or a Failure for each of the case's questions."""
        results = self.evaluate(call, arrays, case, seconds)
        return split(results[0], len(case.queries)) if call.is_batch else results
