"""An own task as students get it: its public cases and their answers, with no solution.

Each case is a line of JSON with its skill, its inputs and its answer.
"""

import json
from dataclasses import fields, replace
from typing import Any

from .answers import Expected, mapped, matching, shaped
from .case import Case, Inputs
from .task import Draw, Skill, Task


def inputs_of(case: Case) -> dict[str, Any]:
    names = [field.name for field in fields(Inputs) if field.name != "query"]
    return {n: getattr(case, n) for n in names if getattr(case, n) != getattr(Inputs, n)}


def record(skill: str, case: Case, answer: Any) -> str:
    answer = mapped(lambda x: float(f"{x:.8g}") if isinstance(x, float) else x, answer)
    return json.dumps([skill, inputs_of(case), answer], separators=(",", ":"))


def replaying(task: Task, records: str) -> Task:
    """The task, with these cases and no others."""
    draws: dict[str, list[Draw]] = {}
    answers: dict[str, Expected] = {}
    try:
        for skill, inputs, answer in map(json.loads, records.split("\n")):
            case = Case(**inputs)
            draws.setdefault(skill, []).append(lambda rng, case=case: case)  # type: ignore[misc]
            answers[repr(inputs_of(case))] = shaped(answer)
    except (ValueError, TypeError, RecursionError):
        raise ValueError("the recorded answers are damaged; get this file again") from None
    return replace(
        task,
        skills=[Skill(name, each) for name, each in draws.items()],
        expect=lambda case: answers.get(repr(inputs_of(case)), matching(lambda answer: False)),
        is_recorded=True,
    )
