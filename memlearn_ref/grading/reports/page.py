"""The class at a glance, as one HTML file with no scripts and no links to the outside."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import mean

from ..._support.text import printable
from ..assignment import Assignment
from ..judging.findings import number, paragraphs
from ..results.holding import notices
from ..results.record import Mark, Record
from .feedback import feedback
from .grades import final_scores, state, tally, tasks_of

OUT_OF_DATE = (
    "These were graded under another assignment, seed, Python or version of the grader. "
    "Their marks enter no gradebook until you grade them again."
)
MAX_LINES, MAX_WIDTH = 2000, 300  # of the code on one card


def page(assignment: Assignment, records: Sequence[Record]) -> str:
    scores = final_scores(records)
    old = ", ".join(link(record) for record in records if record.is_out_of_date)
    sections = {
        "Held tasks": "".join(f"<p>{text(notice)}</p>" for notice in notices(records)),
        "Errors on every case": grouped("Error", records, lambda mark: filter(None, [mark.error])),
        "Who needs a look": needing_a_look(assignment, records),
        "Out of date": old and f"<p>{OUT_OF_DATE}</p><p>{old}</p>",
        "The spread of marks": spread(scores, assignment.points) if scores else "",
        "Tasks": table(
            ["Task", "Mean", "Full marks", "No mark yet", "Hardest skill"], by_task(records)
        ),
        "The commonest mistakes": grouped("Mistake", records, lambda mark: mark.mistakes),
        "Second tries": grouped("Marked with the solution's", records, lambda mark: mark.lent),
        "Students": students(records),
        "Feedback": "".join(folded(assignment.title, record) for record in records),
    }
    links = body = ""
    for heading in filter(sections.get, sections):
        name = heading.lower().replace(" ", "-")
        links += f'<a href="#{name}">{heading}</a>'
        body += f'<h2 id="{name}">{heading}</h2><section>{sections[heading]}</section>\n'
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{text(assignment.title)}</title>
<style>{Path(__file__).with_suffix(".css").read_text(encoding="utf-8")}</style>
<h1>{text(assignment.title)}</h1>
<p>{tally(records, assignment.points)} Seed {assignment.sections[0].seed}.</p>
<nav>{links}</nav>
{body}</html>
"""


def needing_a_look(assignment: Assignment, records: Sequence[Record]) -> str:
    """The parts that wait for a person, the reviews, and then the marks that deserve a check."""
    marks = [mark for record in records for mark in record.marks]
    waiting = Counter(m.task for m in marks if m.task in assignment.by_hand and m.score is None)
    parts = [
        f"<p>{text(task)}: {n} still to mark in by-hand.csv.</p>" for task, n in waiting.items()
    ]
    concerned = [record for record in records if any(mark.concern for mark in record.marks)]
    concerned.sort(key=lambda record: not record.doubts)
    calls = {section.name: section.call.text for section in assignment.sections if section.call}
    cards = [card(record, calls) for record in concerned]
    return "".join([*parts, *cards]) or "<p>Nobody.</p>"


def card(record: Record, calls: Mapping[str, str]) -> str:
    """One student's reasons, beside their code."""
    marks = [mark for mark in record.marks if mark.concern]
    tasks: dict[str, list[str]] = defaultdict(list)
    for mark in marks:
        score = "review" if mark.score is None else f"{number(mark.score)} of {number(mark.points)}"
        tasks[mark.concern].append(f"{mark.task} ({score}{' by hand' if mark.is_by_hand else ''})")
    reasons = "".join(f"<li><b>{text(', '.join(t))}:</b> {text(why)}" for why, t in tasks.items())
    more = html.escape(paragraphs(*(mark.details for mark in marks), record.details))
    more = more and f"<details><summary>Details</summary><pre>{more}</pre></details>"
    called = " ".join(mark.own_call or calls.get(mark.task, "") for mark in marks)
    code = listing(record.code, called, " ".join(tasks))
    return f"<article><div><h3>{link(record)}</h3><ul>{reasons}</ul>{more}</div>{code}</article>\n"


def listing(code: Mapping[str, str], calls: str, reasons: str) -> str:
    """The code with its line numbers. It opens at a line that a reason gives, or a function."""
    names, lines = set(re.findall(r"\w+", f"{calls} {reasons}")), list[str]()
    cited, defined = list[int](), list[int]()
    for place, source in code.items():
        numbers = re.findall(rf"(?<![\w/]){re.escape(place)}, line (\d+)", reasons)
        lines.append(f"<b>{text(place)}</b>")
        for n, line in enumerate(source.rstrip().split("\n"), start=1):
            defines = re.match(r"\s*(?:def|class) +(\w+)", line)
            if str(n) in numbers or (defines and defines[1] in names):
                (cited if str(n) in numbers else defined).append(len(lines))
            shown = text(line.expandtabs(4)[:MAX_WIDTH]) + ("…" if line[MAX_WIDTH:] else "")
            lines.append(f"<i>{n:4}</i>  {shown}")
    opening = [*cited, *defined, 0][0]
    for at in cited + defined:
        tag = '<mark class="opening">' if at == opening else "<mark>"
        lines[at] = f"{tag}{lines[at]}</mark>"
    kept = lines[max(0, opening - MAX_LINES // 2) :][:MAX_LINES]
    more = [f"<b>{len(lines) - len(kept)} lines are not shown.</b>"] if kept != lines else []
    body = "\n".join([*kept, *more])
    return body and f'<pre class="code" tabindex="0">{body}</pre>'


def spread(scores: Sequence[float], points: float) -> str:
    """A histogram by tenths of the points, with full marks apart."""
    counts = Counter(int(round(10 * score / points, 9)) for score in scores)
    tallest = max(counts.values())
    bars = (
        f'<div>{counts[tenth] or ""}<i style="height: {120 * counts[tenth] / tallest:.0f}px"></i>'
        f"{10 * tenth}</div>"
        for tenth in range(11)
    )
    caption = (
        "The number of students by percentage of the points, rounded down to a multiple of 10."
    )
    return f'<div class="spread">{"".join(bars)}</div><p>{caption}</p>'


def by_task(records: Sequence[Record]) -> Iterable[list[object]]:
    marks = defaultdict(list)
    for record in sorted(records, key=lambda record: record.is_out_of_date):
        for mark in record.marks:
            marks[mark.task, mark.points].append(mark)
    for (task, points), group in marks.items():
        scores = [mark.score for mark in group if mark.score is not None]
        failed = Counter(skill for mark in group for skill in mark.failed_skills)
        hardest = "".join(f"{skill} ({count} failed)" for skill, count in failed.most_common(1))
        average = f"{number(mean(scores))} of {number(points)}" if scores else ""
        full = scores.count(round(points, 2))
        yield [text(task), average, full, len(group) - len(scores), text(hardest)]


def grouped(what: str, records: Sequence[Record], found: Callable[[Mark], Iterable[str]]) -> str:
    """Who shares each mistake or error. A student counts once, in however many tasks it shows."""
    makers: dict[str, dict[str, None]] = defaultdict(dict)
    tasks: dict[str, dict[str, None]] = defaultdict(dict)
    for record in records:
        for mark in record.marks:
            for mistake in found(mark):
                makers[mistake][link(record)] = tasks[mistake][mark.task] = None
    rows = [
        [text(mistake), len(links), text(", ".join(tasks[mistake])), ", ".join(links)]
        for mistake, links in sorted(makers.items(), key=lambda item: -len(item[1]))
    ]
    return table([what, "Students", "Tasks", "Who"], rows) if rows else ""


def students(records: Sequence[Record]) -> str:
    rows, tasks = [], tasks_of(records)
    for record in records:
        notes = [text(record.diagnosis)] if record.diagnosis else []
        notes += [
            f"{text(m.task)}: <code>{text(m.own_call)}</code>" for m in record.marks if m.own_call
        ]
        scores = {m.task: number(m.score) or ("review" if m.concern else "") for m in record.marks}
        name = link(record) + (" (late)" if record.submission.late else "")
        total = f"{number(record.score)} {state(record)}".removesuffix(" graded")
        rows.append([name, total, *(scores.get(task, "") for task in tasks), "<br>".join(notes)])
    return table(["Student", "Score", *tasks, "Notes"], rows)


def folded(title: str, record: Record) -> str:
    words = f'<pre id="{anchor(record)}">{html.escape(feedback(title, record))}</pre>'
    return f"<details><summary>{text(record.student)}</summary>{words}</details>\n"


def link(record: Record) -> str:
    return f'<a href="#{anchor(record)}">{text(record.student)}</a>'


def anchor(record: Record) -> str:
    return f"student-{record.student.encode().hex()}"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The cells are HTML already. Each carries its heading, for the layout on a phone."""
    headings = list(map(text, header))
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = ""
    for row in rows:
        cells = "".join(f'<td data-heading="{h}">{cell}</td>' for h, cell in zip(headings, row))
        body += f"<tr>{cells}</tr>\n"
    return f"<table><thead><tr>{head}</tr></thead>\n<tbody>{body}</tbody></table>"


def text(value: str) -> str:
    return html.escape(printable(value))
