"""`check`: judge one function or class in the caller's own interpreter."""

import io
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from .calling.definitions import Definition, Inventory, describe
from .calling.evaluation import Evaluator, Failure, Request
from .finding.choosing import CallChooser
from .judging.calls import Call
from .judging.section import Section, make_section
from .judging.verdict import Verdict
from .reports.feedback import task_feedback


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. Print it, or let a notebook show it."""

    verdict: Verdict

    @property
    def passed(self) -> bool:
        return self.verdict.share == 1

    def __bool__(self) -> bool:  # so that `assert check(...)` can fail
        return self.passed

    def __repr__(self) -> str:
        title = f"{self.verdict.section.name}: {'passed' if self.passed else 'not passed'}"
        return f"{title}\n\n{task_feedback(self.verdict)}"

    def _repr_html_(self) -> str:
        title = escape(f"{self.verdict.section.name}: {'passed' if self else 'not passed'}")
        parts = [f"<p><strong>{title}</strong></p>"]
        for paragraph in task_feedback(self.verdict).split("\n\n"):
            words, _, block = escape(paragraph).partition("\n    ")
            parts.append(f"<p>{words}</p><pre>    {block}</pre>" if block else f"<p>{words}</p>")
        body, color = "".join(parts), "#2e9e5b" if self.passed else "#d1495b"
        return f'<div style="border-left: 4px solid {color}; padding-left: 1em">{body}</div>'


def check(code: Callable[..., object], task: str, **conventions: object) -> Report:
    """Judge your own function or class on a task. It runs here, as if you had called it yourself.

    >>> check(lambda a, b: sum(abs(x - y) for x, y in zip(a, b)), "manhattan").passed
    True
    """
    if not callable(code):
        raise ValueError(f"check takes a function or a class, not {code!r:.60}: leave out the ( )")
    section = make_section(str(task), {key: str(value) for key, value in conventions.items()})
    name = getattr(code, "__name__", "")
    name = name if name.isidentifier() and name not in {*section.task.forms, "model"} else "yours"
    definition = replace(describe(name, code), is_chosen=True)
    inventory = Inventory((definition,), frozenset({"numpy", "pandas"} & sys.modules.keys()))
    styles = sorted(inventory.array_styles(), key=lambda style: style != "lists")
    subject = InProcess({name: code}, [getattr(getattr(code, "func", code), "__module__", None)])
    chooser = CallChooser(subject, inventory, styles)
    with undisturbed():
        return Report(best_verdict(chooser, section, definition))


def best_verdict(chooser: CallChooser, section: Section, code: Definition) -> Verdict:
    """Try the documented arguments, for one query or a batch. Failing that, search for a call."""
    task, required = section.task, sum(not parameter.default for parameter in code.parameters)
    inputs = task.inputs[: max(len(task.inputs) - len(task.optional), required)]
    arguments, verdicts = ", ".join(inputs), []
    fits = not code.is_class and required <= len(inputs) <= (len(code.parameters) or len(inputs))
    for each in dict.fromkeys([arguments, arguments.replace("query", "queries")] if fits else []):
        verdicts.append(chooser.settle(section, [Call(f"{code.name}({each})", task)]))
        if verdicts[-1].share > 0:
            return verdicts[-1]
    found = chooser.find(section)
    if not (found.tallies or verdicts):
        documented = f"The documented call is {code.name}({arguments})."
        return replace(found, remedy=" ".join([*found.evidence[1:], documented]))
    verdicts = [found, *verdicts] if found.tallies else verdicts
    return max(verdicts, key=lambda v: (v.share, v.is_known_mistake, not v.never_answers))


class InProcess(Evaluator):
    """The caller's own code. Only Ctrl-C can stop it."""

    def run(self, request: Request, seconds: float) -> tuple[list[Any], float]:
        start = time.monotonic()
        return self.answers(request), time.monotonic() - start

    def failure(self, error: BaseException) -> Failure:
        if isinstance(error, KeyboardInterrupt):
            raise error
        return super().failure(error)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Drop what the code prints, and put back the random generators that judging seeds."""
    numpy: Any = sys.modules.get("numpy")
    states = random.getstate(), numpy and numpy.random.get_state()
    try:
        with redirect_stdout(Silence()), redirect_stderr(Silence()), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        random.setstate(states[0])
        if numpy:
            numpy.random.set_state(states[1])


class Silence(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)
