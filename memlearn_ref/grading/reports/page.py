"""The class at a glance, as one HTML file with no scripts and no links to the outside."""

import html
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import mean, median

from ..._support.text import printable
from ..assignment import Assignment
from ..grader import Result
from ..judging.judge import ALARMS
from .feedback import feedback, number, paragraphs, safe, skipped_lines

STYLE = """
:root { color-scheme: light dark; --accent: #3b7dd8; --line: #8884 }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h2 { margin: 2rem 0 .5rem; font-size: 1.2rem }
section { overflow-x: auto }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .3rem 1rem .3rem 0 }
td { border-top: 1px solid var(--line); overflow-wrap: break-word }
code, pre { font-size: 13px; white-space: pre-wrap }
pre { padding: 1rem; background: #8881 }
a { color: var(--accent) }
summary { cursor: pointer }
.spread { display: flex; gap: 4px; align-items: end; max-width: 44rem; font-size: 13px }
.spread div { flex: 1; text-align: center }
.spread i { display: block; background: var(--accent); border-bottom: 1px solid var(--line) }
"""


def page(assignment: Assignment, results: Sequence[Result]) -> str:
    scores = [result.score for result in results if result.score is not None]
    summary = f"{len(scores)} graded, {len(results) - len(scores)} to review."
    if scores:
        summary += f" Mean {number(mean(scores))} and median {number(median(scores))}"
        summary += f" of {number(assignment.points)}."
    sections = {
        "Who needs a look": needing_a_look(results),
        "The spread of marks": spread(scores, assignment.points),
        "Tasks": by_task(results),
        "The commonest mistakes": commonest(results),
        "Students": students(assignment, results),
        "Feedback": "".join(folded(assignment, n, result) for n, result in enumerate(results)),
    }
    body = "".join(f"<h2>{name}</h2><section>{part}</section>\n" for name, part in sections.items())
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text(assignment.title)}</title>
<style>{STYLE}</style>
<h1>{text(assignment.title)}</h1>
<p>{summary} Seed {assignment.sections[0].seed}.</p>
{body}</html>
"""


def needing_a_look(results: Sequence[Result]) -> str:
    """Reviews, and then marks that were lost to a hang, a crash, a ban or no known cause."""
    rows = []
    for n, result in sorted(enumerate(results), key=lambda pair: pair[1].score is not None):
        unexplained = [v for v in result.verdicts if v.tallies and not v.is_known_mistake]
        is_odd = any(v.score == 0 or (v.failure and v.failure.kind in ALARMS) for v in unexplained)
        if result.score is None or is_odd:
            why = result.diagnosis or "a task earned nothing, and no known mistake explains it"
            more = for_teacher(result)
            more = more and f"<details><summary>Details</summary><pre>{more}</pre></details>"
            rows.append([link(n, result), number(result.score) or "review", text(why) + more])
    return table(["Student", "Score", "Why"], rows) if rows else "<p>Nobody.</p>"


def for_teacher(result: Result) -> str:
    """The lines that would settle each review, and what else is needed to choose among them."""
    parts = []
    for verdict in (verdict for verdict in result.verdicts if verdict.score is None):
        calls = [call.replace("\n", "\n    ") for call in verdict.candidates] or ["...", "none"]
        lines = [f"To decide, add one of these lines under [{verdict.section.name}]:"]
        lines += [f"call for {result.submission.student} = {call}" for call in calls]
        parts.append(safe(*"\n".join([*lines, *verdict.evidence]).split("\n")))
    error = safe(*result.internal_error.splitlines())
    return html.escape(error or paragraphs(*parts, skipped_lines(result, most=40)))


def spread(scores: Sequence[float], points: float) -> str:
    """A histogram by tenths of the points, with full marks apart."""
    counts = Counter(int(round(10 * score / points, 9)) for score in scores)
    tallest = max(counts.values(), default=1)
    bars = (
        f'<div>{counts[tenth] or ""}<i style="height: {120 * counts[tenth] / tallest:.0f}px"></i>'
        f"{10 * tenth}%{'+' if tenth < 10 else ''}</div>"
        for tenth in range(11)
    )
    return f'<div class="spread">{"".join(bars)}</div>'


def by_task(results: Sequence[Result]) -> str:
    rows = []
    for marks in zip(*(result.verdicts for result in results)):
        section, scores = marks[0].section, [m.score for m in marks if m.score is not None]
        failed = Counter(t.skill for verdict in marks for t in verdict.tallies if not t.passed)
        hardest = "".join(f"{skill} ({count} failed)" for skill, count in failed.most_common(1))
        average = f"{number(mean(scores))} of {number(section.points)}" if scores else ""
        full = sum(score == round(section.points, 2) for score in scores)
        rows.append([text(section.name), average, full, len(marks) - len(scores), hardest])
    return table(["Task", "Mean", "Full marks", "To review", "Hardest skill"], rows)


def commonest(results: Sequence[Result]) -> str:
    makers = defaultdict(list)
    for n, result in enumerate(results):
        for verdict in result.verdicts:
            if verdict.is_known_mistake:
                makers[verdict.section.name, verdict.diagnosis].append(link(n, result))
    rows = [
        [len(links), text(task), text(mistake), ", ".join(links)]
        for (task, mistake), links in sorted(makers.items(), key=lambda item: -len(item[1]))
    ]
    return table(["Students", "Task", "Mistake", "Who"], rows) if rows else "<p>None known.</p>"


def students(assignment: Assignment, results: Sequence[Result]) -> str:
    rows = []
    for n, result in enumerate(results):
        notes = [text(result.diagnosis)] if result.diagnosis else []
        for verdict in result.verdicts:
            given = verdict.section.call
            if verdict.call and not (given and given.text == verdict.call):
                notes.append(f"{text(verdict.section.name)}: <code>{text(verdict.call)}</code>")
        scores = [number(part.score) or "review" for part in result.verdicts]
        total, late = number(result.score) or "review", " (late)" if result.submission.late else ""
        rows.append([link(n, result) + late, total, *scores, "<br>".join(notes)])
    tasks = [text(section.name) for section in assignment.sections]
    return table(["Student", "Score", *tasks, "Diagnosis, and calls of their own"], rows)


def folded(assignment: Assignment, n: int, result: Result) -> str:
    name, words = text(result.submission.student), html.escape(feedback(assignment, result))
    return f'<details><summary>{name}</summary><pre id="student-{n}">{words}</pre></details>\n'


def link(n: int, result: Result) -> str:
    return f'<a href="#student-{n}">{text(result.submission.student)}</a>'


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{cell}</th>" for cell in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in rows)
    return f"<table><tr>{head}</tr>\n{body}</table>"


def text(value: str) -> str:
    return html.escape(printable(value))
