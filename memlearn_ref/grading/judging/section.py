"""A task as an assignment sets it: with its points, its call and its conventions."""

from __future__ import annotations

import difflib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..tasks import TASKS
from ..tasks.case import Conventions
from ..tasks.conventions import (
    ANY_OF,
    CONVENTIONS,
    MAX_SIZE,
    OPEN_WITHOUT_A_CALL,
    Reading,
    readings,
    sentence,
)
from ..tasks.forms import FLAT_FORMS
from ..tasks.mistake import MISUNDERSTANDING, NOT_THE_TASK, SLIP, Fault
from ..tasks.own import own_task
from ..tasks.task import Skill, Task
from .calls import Call

SECONDS = 10  # for all of a task's cases, unless the assignment says otherwise
COSTS = {SLIP: 25.0, MISUNDERSTANDING: 60.0, NOT_THE_TASK: 100.0}  # in percent of a task's points
WEIGHTED = re.compile(r"(?<!no[nt].)(?<![a-z])weighted", re.IGNORECASE)
UNCHANGED = "unchanged inputs"


@dataclass(frozen=True, eq=False)
class Section:
    name: str  # the task's name, and the label if there is one
    task: Task
    choices: Mapping[str, str]  # by convention
    points: float = 100
    seconds: float = SECONDS
    seed: int = 0
    call: Call | None = None
    overrides: Mapping[str, Call | None] = field(default_factory=dict)  # None: not attempted
    required: Collection[str] = ()  # robustness that counts
    waived: Collection[str] = ()  # skills that are not tested
    may_hold: bool = True  # whether marks wait for the teacher if most of the class fails
    costs: Mapping[Fault, float] = field(default_factory=COSTS.copy)
    exams: dict[frozenset[str], Any] = field(default_factory=dict, init=False)  # see `exam_for`

    @property
    def is_weighted(self) -> bool:
        return self.choices.get("weighting", "uniform") != "uniform"

    @property
    def rules(self) -> dict[str, str]:
        """Each convention's sentence. That of a Gaussian says which kernel it is, too."""
        rules = {name: sentence(name, choice) for name, choice in self.choices.items()}
        if self.task.is_own:  # its cases are not varied unless the assignment says so
            return {name: rule for name, rule in rules.items() if self.choices[name].isdigit()}
        if "gaussian" in rules:
            rules["kernel"] = rules.pop("gaussian")
        return {name: rule for name, rule in rules.items() if rule}

    @cached_property
    def readings(self) -> list[Reading]:
        return readings(self.choices)

    @cached_property
    def conventions(self) -> Conventions:
        """The first reading. All of them agree on the sizes, and on which skills apply."""
        return Conventions(**self.readings[0])

    @cached_property
    def skills(self) -> list[Skill]:
        """The task's skills under these conventions, and the one that every task has."""
        skills = [skill for skill in self.task.skills if skill.applies(self.conventions)]
        skills = [skill for skill in skills if skill.name not in self.waived]
        draw = skills[0].draws[0]
        advice = "Your function changes the caller's data. Work on a copy."
        return [*skills, Skill(UNCHANGED, [lambda rng: draw(rng).but(watches_inputs=True)], advice)]

    def requiring(self, names: str) -> Section:
        """With these robustness skills counting toward the mark."""
        extras = [UNCHANGED, *(skill.name for skill in self.task.skills if skill.advice)]
        return replace(self, required=[one_of(x, extras, "requirement") for x in items(names)])

    def counts(self, skill: Skill) -> bool:
        return not skill.advice or skill.name in self.required


def make_section(name: str, conventions: Mapping[str, str], call: str | None = None) -> Section:
    """The section with this name, such as "knn_classify weighted", and these conventions.

    With no call, the answer may have any of the usual forms, such as a fraction or a percentage.
    """
    first, _, label = name.partition(" ")
    task = task_named(first)
    made = None if call is None else Call(call, task).checked()
    if made and task.is_own:
        task = own_task(made.inputs)
    if made and made.forms.keys() & FLAT_FORMS.keys():
        conventions = {"features": "1", **conventions}
    given = {one_of(key, task.conventions, "convention"): v for key, v in conventions.items()}
    choices = {}
    for key in task.conventions:
        names = [*CONVENTIONS[key], "any"] if key in ANY_OF else list(CONVENTIONS[key])
        is_any = call is None and key in OPEN_WITHOUT_A_CALL
        is_any |= key == "weighting" and bool(WEIGHTED.search(label))
        choices[key] = one_of(given.get(key, "any" if is_any else names[0]), names, key)
    if choices.get("kernel", "gaussian") != "gaussian":
        del choices["gaussian"]
        if "gaussian" in given:
            raise ValueError(f"gaussian does not apply to the {choices['kernel']} kernel")
    if choices.get("metric") == "cosine" and choices.get("features") == "1":
        raise ValueError("the cosine distance needs more than one feature")
    return Section(name, task, choices, call=made and Call(made.text, task))


def task_named(name: str) -> Task:
    return TASKS.get(one_of(name, [*TASKS, "own"], "task")) or own_task()


def items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,\n]", text) if item.strip()]


def one_of(text: str, names: Collection[str], kind: str) -> str:
    """The name that was meant, however it is spaced, bracketed or capitalized.

    >>> one_of("1 / d**2", ["1/d", "1/d^2"], "weighting")
    '1/d^2'
    """

    def bare(name: str) -> str:
        name = name.lower().replace("²", "2").replace("σ", "sigma").replace("τ", "tau")
        return re.sub(r"[\s_()*^\"'−-]", "", name)

    for name in names:
        if bare(name) == bare(text):
            return name
    close = difflib.get_close_matches(text, names, n=1)
    hint = f"did you mean {close[0]}? If not, " if close else ""
    shown = [*names] if str(MAX_SIZE) not in names else [*[*names][:3], "...", str(MAX_SIZE)]
    choices = f"choose from {', '.join(shown)}" if names else "this task has none"
    raise ValueError(f"there is no {kind} {text[:60]!r}; {hint}{choices}")
