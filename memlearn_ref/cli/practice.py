"""`memlearn practice`: a sheet of problems for pencil and paper, and its solutions."""

from __future__ import annotations

import argparse
import random
import re
from pathlib import Path

from ..practice import KINDS, draw
from ..practice.sheets import problem_sheet, quiz_name, solution_sheet
from .pages import check_free

PRIVATE_DIGITS = 30  # too many for anyone to try every number
CHAPTERS = ", ".join(map(str, sorted({n for chapters in KINDS.values() for n in chapters})))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=int,
        metavar="N",
        help="the sheet's number; the same number gives the same sheet (default: a random one)",
    )
    parser.add_argument(
        "--chapters",
        nargs="+",
        metavar="LIST",
        help=f"only these chapters of the book, such as 2,5-7; there are problems for {CHAPTERS}",
    )
    parser.add_argument(
        "--private",
        action="store_true",
        help="a quiz: its number is long and random, and only the solutions show it",
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="the folder to write (default: practice-N)"
    )


def run(arguments: argparse.Namespace) -> None:
    is_private, listed = arguments.private, ",".join(arguments.chapters or [CHAPTERS])
    seed = sheet_number(arguments.seed, is_private)
    name = f"Quiz {quiz_name(seed)}" if is_private else f"Sheet {seed}"
    wanted = ranges(listed)
    kinds = [kind for kind in KINDS if any(n in span for n in KINDS[kind] for span in wanted)]
    if not kinds:
        raise ValueError(f"there is no problem for --chapters {listed}: choose from {CHAPTERS}")
    problems = [draw(kind, seed) for kind in kinds]
    out = arguments.out or Path(f"quiz-{quiz_name(seed)}" if is_private else f"practice-{seed}")
    if out.is_file():
        raise ValueError(f"{out} is a file, but --out names a folder for the two pages")
    out.mkdir(parents=True, exist_ok=True)
    sheets = {out / "problems.html": problem_sheet, out / "solutions.html": solution_sheet}
    for path in sheets:
        check_free(path, "practice")
    check_no_other_quiz(out / "solutions.html", seed)
    for path, sheet in sheets.items():
        path.write_bytes(sheet(problems, seed, is_private).encode("utf-8"))
    print(f"{name}:")
    for number, problem in enumerate(problems, 1):
        print(f"{number}. {problem.title}")
    print(f"Wrote {' and '.join(map(str, sheets))}. Open them in a browser, to read or to print.")


def sheet_number(given: int | None, is_private: bool) -> int:
    if not is_private:
        return random.randrange(1, 1_000_000) if given is None else given
    least = 10 ** (PRIVATE_DIGITS - 1)
    if given is not None and given < least:
        raise ValueError(
            f"a student could guess the number {given}: with --private, leave out --seed, or give "
            f"the {PRIVATE_DIGITS} digits from a quiz's solutions"
        )
    return given or random.SystemRandom().randrange(least, 10 * least)


def check_no_other_quiz(solutions: Path, seed: int) -> None:
    """A quiz's solutions hold the only copy of its number."""
    page = solutions.read_bytes() if solutions.exists() else b""
    if (found := re.search(rb"--private --seed (\d+)", page)) and int(found[1]) != seed:
        raise ValueError(f"{solutions} is the only key to another quiz: choose another --out")


def ranges(listed: str) -> list[range]:
    """The chapters that the option names.

    >>> ranges("2,5-7")
    [range(2, 3), range(5, 8)]
    """
    spans = []
    for part in listed.replace(",", " ").split():
        found = re.fullmatch(r"(\d+)(?:[-–](\d+))?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
        if not span:
            raise ValueError(f"--chapters has {part!r}: give numbers or rising ranges, as in 2,5-7")
        spans.append(span)
    return spans
