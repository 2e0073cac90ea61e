"""One student's feedback, as plain text."""

from __future__ import annotations

import textwrap

from .._support.text import printable
from .assignment import Assignment
from .grader import Result
from .marking import Mark

MAX_SKIPS = 40


def feedback(assignment: Assignment, result: Result) -> str:
    submission = result.submission
    late = " (handed in late; nothing was taken off)" if submission.late else ""
    heading = [
        assignment.title,
        f"{submission.student}{late}",
        out_of(result.score, assignment.points),
    ]
    parts = [safe(*heading, *submission.notes)]
    for mark in result.marks:
        title = f"{mark.section.name}: {out_of(mark.score, mark.section.points)}"
        parts.append(f"{safe(title)}\n{'-' * len(title)}\n{task_feedback(mark)}")
    return "\n\n".join(filter(None, [*parts, skipped_lines(result)])) + "\n"


def task_feedback(mark: Mark) -> str:
    blocks = []
    if mark.diagnosis:
        blocks.append(safe(f"{'Reason' if mark.score is None else 'Diagnosis'}: {mark.diagnosis}"))
    if mark.call:
        how = "The grader worked out this call" if mark.is_found else "The call"
        blocks.append(f"{how}, with the data as {mark.arrays}:\n{indented(mark.call)}")
    if mark.tallies:
        each = mark.section.points / len(mark.tallies)
        lines = [
            f"{'pass' if right == asked else 'FAIL'}  {skill} ({right} of {asked} right)"
            for skill, right, asked in mark.tallies
        ]
        intro = f"Each skill earns {number(each)} if all its answers are right:"
        blocks.append("\n".join([intro, *map(indented, lines)]))
    if mark.details:
        intro = "" if mark.score is None else "A case that fails:\n"
        blocks.append(intro + indented(mark.details))
    if mark.advice:
        blocks.append("\n".join(["Advice, which cost no marks:", *map(indented, mark.advice)]))
    return "\n\n".join(blocks)


def skipped_lines(result: Result) -> str:
    if not result.skipped:
        return ""
    lines = ["Skipped while loading (this costs nothing by itself):"]
    for place, text, reason in result.skipped[:MAX_SKIPS]:
        lines += [f"    {place}: {text[:100]}".rstrip(": "), f"        {reason[:300]}"]
    if len(result.skipped) > MAX_SKIPS:
        lines.append(f"    and {len(result.skipped) - MAX_SKIPS} more")
    return safe(*lines)


def out_of(score: float | None, points: float) -> str:
    """
    >>> out_of(7.5, 10), out_of(None, 10)
    ('7.5 of 10', 'needs review (no score yet, out of 10)')
    """
    if score is None:
        return f"needs review (no score yet, out of {number(points)})"
    return f"{number(score)} of {number(points)}"


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def safe(*lines: str) -> str:
    """Lines in which nothing that a student wrote can steer a terminal."""
    return "\n".join(map(printable, lines))


def indented(text: str) -> str:
    return textwrap.indent(safe(*text.split("\n")), "    ")
