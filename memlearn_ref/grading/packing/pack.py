"""Write the students' pack, from a list of what may enter it."""

from __future__ import annotations

import shutil
import textwrap
from contextlib import closing
from pathlib import Path

from ..assignment import FAULTS, Assignment, read_assignment
from ..grader import Grader
from ..judging.exam import exam_for
from ..judging.section import Section
from ..solution import LITTER
from ..tasks.recorded import record
from .examples import example
from .handout import handout
from .starter import Starter

HEADER = "# To check your work: memlearn grade assignment.ini my_work.py\n"


def contents(path: Path, python: str) -> tuple[dict[str, str], list[str]]:
    """The text of each file that the pack adds to the course's, and what the teacher must know."""
    grader = Grader(read_assignment(path, seed=0), python)
    assignment, solution = grader.assignment, grader.solution
    assignment.check_is_teachers()
    if not solution:
        texts = {"handout.md": handout(assignment), "assignment.ini": public_file(assignment)}
        return texts, ["The assignment names no solution, so there is no starter."]
    with closing(solution):
        starter = Starter(solution.code, assignment, solution.chooser.inventory.causes)
        texts = {
            "handout.md": handout(assignment, starter),
            "assignment.ini": public_file(assignment),
            "starter.py": starter.script(),
            "starter.ipynb": starter.notebook(),
        }
    return texts, list(starter.gaps())


def pack(path: Path, out: Path, python: str) -> list[str]:
    """Write all that students get. Return a report."""
    assignment = read_assignment(path)
    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise ValueError(f"{out} exists already; remove it, or choose another --out")
    for own in filter(None, [assignment.solution, *assignment.files]):
        if out.resolve().is_relative_to(own.resolve()):
            raise ValueError(f"{out} is inside {own}; choose a folder outside it")
    texts, notes = contents(path, python)
    if taken := texts.keys() & {file.name for file in assignment.files}:
        raise ValueError(f"the pack has its own {min(taken)}, so give yours another name")
    out.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (out / name).write_text(text, encoding="utf-8")
    for file in assignment.files:
        if file.is_dir():
            shutil.copytree(file, out / file.name, ignore=LITTER)
        else:
            shutil.copyfile(file, out / file.name)
    return [*(f"Wrote {each}" for each in sorted(out.iterdir())), *notes]


def public_file(assignment: Assignment) -> str:
    """The rules, with no solution, seed, comment or student's name."""
    settings = {
        "title": assignment.title,
        "arrays": assignment.arrays or "auto",
        "memory": f"{assignment.megabytes} MB",
        "banned": ", ".join(assignment.banned),
        "files": ", ".join(file.name for file in assignment.files),
        **{name: f"{assignment.sections[0].costs[FAULTS[name]]:g}%" for name in FAULTS},
    }
    tasks = {section.name: rules(section) for section in assignment.sections}
    text = HEADER
    for name, keys in {"assignment": settings, **tasks}.items():
        text += f"\n[{name}]\n"
        for key, value in keys.items():
            shown = f"\n{textwrap.indent(value, '    ')}" if "\n" in value else f" {value}"
            text += f"{key} ={shown}".rstrip() + "\n"
    return text


def rules(section: Section) -> dict[str, str]:
    keys = {
        "points": f"{section.points:g}",
        "seconds": f"{section.seconds:g}",
        **section.choices,
        "require": ", ".join(section.required),
        "waive": ", ".join(section.waived),
        "call": section.call.text if section.call else "",
    }
    if section.call and section.task.is_own:
        # The solution is not there to make a failing case smaller, so a small one comes first.
        first, *others = exam_for(section, section.call).problems
        small = example(section, section.call)
        cases = [(first.skill, small), *((p.skill, p) for p in others if not p.skill.advice)]
        lines = (record(skill.name, p.case, p.expected[0][0].values[0]) for skill, p in cases)
        keys |= {"waive": "", "recorded": "\n".join(lines)}  # a waived skill has no case here
    return {key: value for key, value in keys.items() if value}
