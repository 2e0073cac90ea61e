"""Finding the table in a text: its separator, its header, and what stands above and below it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, islice
from typing import NamedTuple

from ..._support.text import some
from .cells import is_number, is_word, mostly_numbers
from .columns import Kind, fold
from .header import has_header, is_second_header
from .limits import check_size

SAMPLE = 200  # rows that are enough to see the layout
IN_SINGLE_QUOTES = re.compile(r"(?<![^\s,;|])'[^'\n]*'(?![^\s,;|])")
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", " ": "white space"}


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    """Rows of equal length. The header is empty if the file has none."""

    header: list[str]
    rows: list[Row]
    notes: list[str]
    separator: str
    kinds: Sequence[Kind] = ()  # if the file declares them


def read_grid(text: str) -> Grid:
    """The table in a text with a separator between its cells."""
    separator = _separator(text)
    rows = []
    for row in _split(text, separator):
        rows.append(row)
        check_size(len(rows) - 1, "rows")
        check_size(len(row.cells), "columns")
    if not rows:
        raise ValueError("the file is empty")
    if separator == "\t":
        _join_doubled_tabs(rows)
    usual, _ = _usual_length(rows[:SAMPLE])
    width = max(_filled_length(cells) for _, cells in rows if len(cells) == usual)
    if width < 2:
        raise ValueError("the file has only one column, but a feature and a target need two")
    body = [cells for _, cells in rows[:SAMPLE] if len(cells) == usual]
    numeric = [j for j in range(width) if mostly_numbers(cells[j] for cells in body[1:] or body)]

    notes = [f"Separator: {SEPARATORS[separator]}"] if separator != "," else []
    start, end = _skip_title(rows, width, numeric, text), len(rows)
    while end > start + 2 and _is_footnote(rows[end - 1].cells, width, numeric):
        end -= 1
    notes += skipped(rows[:start], "a title above the table")
    notes += skipped(rows[end:], "a note below the table")
    rows = rows[start:end]
    if len(rows[0].cells) == width - 1 and all(map(is_word, rows[0].cells)):
        rows[0].cells.insert(0, "")  # R writes no heading above its row names
    for row in rows:
        if separator == "\t" and any(row.cells[width:]):  # a tab was doubled
            row.cells[:] = filter(None, row.cells)
        check_width(row, width)

    # Tables that were joined repeat their header. Words that recur soon or often are an example.
    first, *below = rows
    copies = {row.line: row for row in below if _is_copy(row.cells, first.cells)}
    if numeric or (5 * len(copies) <= len(below) and first.line + 1 not in copies):
        below = [row for row in below if row.line not in copies]
    if not has_header(first.line, first.cells, [cells for _, cells in below], numeric):
        return Grid([], rows, notes, separator)
    if below and is_second_header(first.cells, *below[0], [c for _, c in below[1:]], numeric):
        raise ValueError(
            f"line {below[0].line} may be a second row of headings: keep only one such row or, "
            "if it is an example, move it down"
        )
    notes += skipped(list(copies.values()), "the header again")
    return Grid(first.cells, below, notes, separator)


def skipped(rows: Sequence[Row], why: str) -> list[str]:
    """The note that these rows are skipped, if there are any."""
    return [f"Skipped: line {some([str(row.line) for row in rows])} ({why})"] if rows else []


def check_width(row: Row, width: int) -> None:
    """Refuse a row of another length. Empty cells beyond the table's edge are cut off."""
    if len(row.cells) < width or any(row.cells[width:]):
        raise ValueError(f"line {row.line} has {len(row.cells)} cell(s), but the table has {width}")
    del row.cells[width:]


def _split(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank, each with the line on which it starts."""
    lines = (" ".join(line.split()) if separator == " " else line for line in io.StringIO(text))
    quote = "'" if '"' not in text and IN_SINGLE_QUOTES.search(text[:100_000]) else '"'
    reader = csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {line} has a stray quotation mark or a huge cell ({error})"
        ) from None


def _separator(text: str) -> str:
    """The one that gives the most rows of equal length. Commas come last: they may be decimals."""
    samples = {separator: _sample(text, separator) for separator in "\t;|, "}

    def regularity(separator: str) -> int:
        length, count = _usual_length(samples[separator])
        return count if length > 1 else 0

    best = max("\t;|,", key=regularity)
    lead = regularity(" ") - regularity(best)
    # Columns that were lined up by eye have doubled tabs, or several numbers between two tabs.
    crowded = any(
        is_word(cell) and sum(map(is_number, cell.split(maxsplit=9))) > 1
        for _, cells in samples[best][-5:]
        for cell in cells
    )
    if lead > 0 and not regularity(best):
        return " "
    if (best in "\t," and crowded and lead >= 0) or (best == "\t" and lead > 1):
        return " "
    return best if regularity(best) else ","


def _sample(text: str, separator: str) -> list[Row]:
    """The first rows, as far as this separator can split them."""
    rows: list[Row] = []
    try:
        for row in islice(_split(text[:1_000_000], separator), SAMPLE):
            rows.append(row)
    except ValueError:
        return rows if len(rows) > 1 else []
    return rows


def _usual_length(rows: Sequence[Row]) -> tuple[int, int]:
    """The commonest length (of equally common ones, the longest), and how many rows have it."""
    lengths = Counter(len(cells) for _, cells in rows)
    return max(lengths.items(), key=lambda item: item[::-1], default=(0, 0))


def _join_doubled_tabs(rows: Sequence[Row]) -> None:
    """A tab that is doubled in every row, but not in the header, only lines the columns up."""
    usual, _ = _usual_length(rows)
    body = [cells for _, cells in rows if len(cells) == usual]
    in_use = list(map(any, zip(*body)))
    if any(len(cells) == sum(in_use) < usual for _, cells in rows):
        for cells in body:
            cells[:] = compress(cells, in_use)


def _filled_length(cells: Sequence[str]) -> int:
    return next(length for length in range(len(cells), 0, -1) if cells[length - 1])


def _skip_title(rows: Sequence[Row], width: int, numeric: Sequence[int], text: str) -> int:
    """How many rows stand above the table."""
    # A title may happen to be as wide as the table. Unlike a header, it has spaces after commas.
    spaced = [", " in line for line in text[:100_000].split("\n")]

    def is_heading(cells: Sequence[str]) -> bool:
        full = len(cells) >= width == _filled_length(cells) == len(set(cells[:width]))
        return full and bool(numeric) and all(is_word(cells[j]) for j in numeric)

    for place, ((line, cells), (next_line, below)) in enumerate(zip(rows, rows[1:])):
        filled = [cell for cell in cells if cell]
        if 2 * sum(map(is_word, filled)) < len(filled):
            return place  # mostly numbers
        is_prose = spaced[line - 1 : next_line] == [True, False]
        heads_groups = len(numeric) > 1 and not is_heading(cells)  # with empty or equal cells
        if is_heading(below) and (is_prose or heads_groups or next_line > line + 1):
            continue
        short = len(cells) < width and not _heads_row_names(cells, rows[place + 1 :], width)
        sparse = cells[0] and 2 * len(filled) <= width
        if not (short or sparse or _filled_length(cells) > width):
            return place
    return len(rows) - 1


def _heads_row_names(cells: Sequence[str], below: Sequence[Row], width: int) -> bool:
    """Whether this is a header that lacks only the first column, which names the rows."""
    if len(cells) != width - 1 or width < 3 or all(map(is_word, below[0].cells)):
        return False
    return len({row.cells[0] for row in below}) == len(below)


def _is_footnote(cells: Sequence[str], width: int, numeric: Sequence[int]) -> bool:
    """Whether a last row is a lone remark, or words that do not line up with the table."""
    first, *others = filter(None, cells)
    if not others:
        return is_word(first)
    has_value = any(is_number(cells[j]) for j in numeric if j < len(cells))
    return bool(numeric) and not has_value and is_word(first) and _filled_length(cells) != width


def _is_copy(cells: Sequence[str], header: Sequence[str]) -> bool:
    return all(fold(cell) == fold(heading) for cell, heading in zip(cells, header))
