"""A verdict in words, for the student."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from ..._support.text import printable
from ..calling.definitions import Skip
from ..tasks.mistake import NOT_THE_TASK, SLIP, Fault
from .verdict import Verdict

UNEXPLAINED = "some answers are wrong, and no known mistake explains them"
SECOND_TRY = (
    "One mistake costs only once. So this task was tried again with the course's {} in place of "
    "yours, and that result counts."
)
fill = textwrap.TextWrapper(100, break_on_hyphens=False).fill


def headline(verdict: Verdict) -> str:
    """What the code does, in one sentence."""
    found = verdict.diagnosis
    if verdict.doubt and not (verdict.tallies or found.error):
        return f"This could not be judged automatically: {reason(verdict)}."
    text = (found.text or UNEXPLAINED).removesuffix(".")
    if found.failure and found.failure.exception and text in found.failure.text:
        return f"Your code raises {text}."
    return f"{text[0].upper()}{text[1:]}."


def reason(verdict: Verdict) -> str:
    """Why there is no score, with the mark that the call would have earned."""
    found = verdict.diagnosis
    if found.error:
        return f"{verdict.doubt}: {found.text}"
    if not verdict.tallies:
        return ": ".join(filter(None, [found.text, verdict.doubt])).removesuffix(".")
    seen = f" ({found.text})" if found.text else ""
    mark = f"{number(verdict.earned)} of {number(verdict.section.points)}"
    return f"{verdict.doubt}{seen}; the mark would have been {mark}"


def arithmetic(verdict: Verdict, fault: Fault) -> str:
    """How a mark with a known mistake comes about."""
    if fault is NOT_THE_TASK:
        return "Your code does not do this task, so it gets no points."
    points, cost = verdict.section.points, verdict.section.costs[fault]
    credit = (
        f"Follow-through credit: apart from {fault.value} ({cost:g}%), every answer is right. "
        f"Subtracting that cost from {number(points)} points leaves "
        f"{number(points * (1 - cost / 100))}."
    )
    skills = f"The skills that passed earn {number(points * verdict.share)}."
    return f"{credit} {skills} You get the larger of the two." if fault is SLIP else credit


def findings(verdict: Verdict) -> list[tuple[str, str]]:
    """Each paragraph about one task, with the lines of code or the table that go under it."""
    found = verdict.diagnosis
    counts = "" if verdict.lent else " ({0.right} of {0.asked} right)"
    failed = [tally.skill + counts.format(tally) for tally in verdict.tallies if not tally.passed]
    passed = [tally.skill for tally in verdict.tallies if tally.passed]
    share = f"{len(passed)} of {len(verdict.tallies)}, all worth the same"
    how = "The call, as read from your names" if verdict.is_read else "The call"
    candidates = [
        (verdict.lent, SECOND_TRY.format(" and ".join(verdict.lent)), ""),
        (not verdict.passed, f"{headline(verdict)} {found.remedy}", ""),
        (found.counterexample, "The smallest case that fails:", found.counterexample),
        (found.working, "How the expected answer is calculated:", found.working),
        (failed, f"Skills that failed: {'; '.join(failed)}.", ""),
        (passed, f"Skills that passed ({share}): {'; '.join(passed)}.", ""),
        (verdict.call, f"{how}, with the data as {verdict.arrays}:", verdict.call),
        (verdict.advice, "Advice, which costs no marks:", "\n".join(verdict.advice)),
    ]
    return [(safe(words), safe(*lines.split("\n"))) for shown, words, lines in candidates if shown]


def explained(verdict: Verdict) -> str:
    """The findings as plain text."""
    return paragraphs(*(block(words, lines) or fill(words) for words, lines in findings(verdict)))


def task_feedback(verdict: Verdict) -> str:
    """The findings, and how they lead to the mark."""
    found = verdict.diagnosis
    if verdict.doubt and (verdict.tallies or found.error):
        why = verdict.doubt if found.error else reason(verdict)
        waiting = fill(safe(f"A person will mark this, because {why}."))
        return paragraphs(waiting, explained(verdict))
    mark = fill(arithmetic(verdict, found.fault)) if found.fault else ""
    return paragraphs(explained(verdict), mark)


def skipped_lines(skipped: Sequence[Skip], most: int = 5) -> str:
    lines = [f"{s.place}: {s.text[:60]} ({s.reason[:200]})" for s in skipped[:most]]
    lines += [f"and {len(skipped) - most} more"] if skipped[most:] else []
    return block("Skipped while loading (this costs nothing by itself):", safe(*lines))


def number(value: float | None) -> str:
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def safe(*lines: str) -> str:
    """Lines in which nothing that a student wrote can steer a terminal."""
    return "\n".join(map(printable, lines))


def block(title: str, text: str) -> str:
    """Indented text under a title, or nothing if there is no text."""
    return "\n    ".join([title, *text.split("\n")]) if text else ""


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
