"""Feedback for the student, as plain text. It holds nothing that is meant for the teacher."""

from __future__ import annotations

import textwrap

from ..._support.text import printable
from ..assignment import Assignment
from ..grader import Result
from ..judging.verdict import Verdict

UNEXPLAINED = "some answers are wrong, and no known mistake explains them"


def feedback(assignment: Assignment, result: Result) -> str:
    """The mark, what to fix, and then each task."""
    submission = result.submission
    late = " (handed in late; nothing was taken off)" if submission.late else ""
    mark = f"{submission.student}{late}: {out_of(result.score, assignment.points)}"
    scored = [verdict for verdict in result.verdicts if verdict.score is not None]
    to_fix = [f"{v.section.name}: {headline(v)}" for v in scored if v.share < 1]
    parts = [safe(assignment.title, mark, *submission.notes), block("What to fix:", safe(*to_fix))]
    for verdict in result.verdicts:
        heading = safe(f"{verdict.section.name}: {out_of(verdict.score, verdict.section.points)}")
        parts.append(f"{heading}\n{'-' * len(heading)}\n{task_feedback(verdict)}")
    return paragraphs(*parts, skipped_lines(result)) + "\n"


def skipped_lines(result: Result, most: int = 5) -> str:
    skipped = result.skipped
    lines = [f"{s.place}: {s.text[:60]} ({s.reason[:200]})" for s in skipped[:most]]
    lines += [f"and {len(skipped) - most} more"] if skipped[most:] else []
    return block("Skipped while loading (this costs nothing by itself):", safe(*lines))


def headline(verdict: Verdict) -> str:
    """What the code does, in one sentence."""
    text = (verdict.diagnosis or UNEXPLAINED).removesuffix(".")
    if verdict.score is None:
        return f"This could not be judged automatically: {text}."
    if verdict.failure and verdict.failure.exception and not verdict.is_known_mistake:
        return f"Your code raises {text}."
    return f"{text[0].upper()}{text[1:]}."


def findings(verdict: Verdict) -> list[tuple[str, str]]:
    """Each paragraph about one task, with the lines of code or the table that go under it."""
    failed = [f"{t.skill} ({t.right} of {t.asked} right)" for t in verdict.tallies if not t.passed]
    passed = [tally.skill for tally in verdict.tallies if tally.passed]
    share = f"{len(passed)} of {len(verdict.tallies)}, all worth the same"
    how = "The grader worked out this call" if verdict.is_found else "The call"
    candidates = [
        (verdict.share < 1, f"{headline(verdict)} {verdict.remedy}", ""),
        (verdict.counterexample, "The smallest case that fails:", verdict.counterexample),
        (verdict.working, "How the expected answer is calculated:", verdict.working),
        (failed, f"Skills that failed: {'; '.join(failed)}.", ""),
        (passed, f"Skills that passed ({share}): {'; '.join(passed)}.", ""),
        (verdict.call, f"{how}, with the data as {verdict.arrays}:", verdict.call),
        (verdict.advice, "Advice, which costs no marks:", "\n".join(verdict.advice)),
    ]
    return [(safe(words), safe(*lines.split("\n"))) for shown, words, lines in candidates if shown]


def task_feedback(verdict: Verdict) -> str:
    fill = textwrap.TextWrapper(100, break_on_hyphens=False).fill
    return paragraphs(*(block(words, lines) or fill(words) for words, lines in findings(verdict)))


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


def block(title: str, text: str) -> str:
    """Indented text under a title, or nothing if there is no text."""
    return "\n    ".join([title, *text.split("\n")]) if text else ""


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
