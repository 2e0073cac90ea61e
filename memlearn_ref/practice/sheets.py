"""Problems and solutions as HTML: whole sheets to print, and pieces for the book's site."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256
from html import escape
from itertools import repeat
from pathlib import Path
from string import Template

from .._support.text import html_table
from ..figures import Figure
from .problem import Block, Problem


def problem_sheet(problems: Sequence[Problem], seed: int, is_private: bool = False) -> str:
    blanks = repeat('<span class="blank"></span>')
    sections = [_titled(n, p, posed(p, blanks)) for n, p in enumerate(problems, 1)]
    advice = "You need a pencil and a calculator. Allow about five minutes for each problem."
    title = f"Quiz {quiz_name(seed)}" if is_private else f"Practice problems, sheet {seed}"
    return _sheet(title, advice, sections)


def solution_sheet(problems: Sequence[Problem], seed: int, is_private: bool = False) -> str:
    sections = [
        _titled(n, p, posed(p, answers(p))) + solution_steps(p) for n, p in enumerate(problems, 1)
    ]
    advice = "Each problem is repeated with its answers, and the steps follow it."
    if is_private:
        again = f"To make this quiz again, use this secret number:<br>--private --seed {seed}"
        return _sheet(f"Solutions, quiz {quiz_name(seed)}", f"{advice} {again}", sections)
    return _sheet(f"Solutions, sheet {seed}", advice, sections)


def quiz_name(seed: int) -> str:
    """It pairs a quiz with its solutions, and does not give the number away."""
    return sha256(str(seed).encode()).hexdigest()[:6].upper()


def posed(problem: Problem, blanks: Iterable[str]) -> str:
    """The statement, and then its table, figure and questions side by side."""
    data = "".join(_block(block) for block in (problem.table, problem.figure) if block)
    beside = f'<div class="posed">{data}{asked(problem, blanks)}</div>'
    return _blocks(problem.statement.splitlines()) + beside


def asked(problem: Problem, blanks: Iterable[str]) -> str:
    """The questions. Each is followed by its blank, which is HTML."""
    words = [_typeset(escape(question.words)) for question in problem.questions]
    items = "".join(f"<li>{question} {blank}</li>" for question, blank in zip(words, blanks))
    return f'<ol type="a">{items}</ol>'


def answers(problem: Problem) -> list[str]:
    return [f"<b>{_typeset(str(question.answer))}</b>" for question in problem.questions]


def solution_steps(problem: Problem) -> str:
    steps = _blocks([*problem.steps, f"What this shows: {problem.lesson}"])
    return f'<div class="worked">{steps}</div>'


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, Figure):
        return block.svg()
    if isinstance(block, str):
        return _typeset(f"<p>{escape(block)}</p>")
    return _typeset(html_table([list(map(str, row)) for row in block], []))


def _typeset(html: str) -> str:
    """Real minus signs, raised powers, and few line breaks inside a formula.

    >>> _typeset("-2 + 0.1^(1/10) or e^D for 1-NN")
    '−2&nbsp;+&nbsp;0.1<sup>1/10</sup> or e<sup>D</sup> for 1-NN'
    """
    html = re.sub(r"-(?=\d)", "−", html)
    for spaced in (" + ", " − ", " × ", " / ", " = ", " ≈ ", "Σ w y", "Σ "):
        html = html.replace(spaced, spaced.replace(" ", "&nbsp;"))
    return re.sub(r"\^(?:\((.*?)\)|(\w+))", r"<sup>\1\2</sup>", html)


def _titled(number: int, problem: Problem, body: str) -> str:
    return f"<section><h2>{number}. {escape(problem.title)}</h2>{body}</section>"


def _sheet(title: str, advice: str, sections: Sequence[str]) -> str:
    template = Template(Path(__file__).with_name("sheet.html").read_text(encoding="utf-8"))
    return template.substitute(title=title, advice=advice, sections="\n".join(sections))
