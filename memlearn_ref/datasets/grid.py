"""Finding the table in a text file: its separator, its title, its header and its rows."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from .cells import GAPS, is_word, mostly_numbers
from .errors import NeedsArgument

MOST_CHARACTERS = 50_000_000
SAMPLE = 200  # rows that are enough to see the layout


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    """Rows of equal length. The header is empty if the file has none."""

    header: list[str]
    rows: list[Row]
    notes: list[str]


def read_grid(path: str, encoding: str) -> Grid:
    """The table in a file."""
    text = _read_text(path, encoding)
    rows = list(_split(text, _separator(text)))
    if not rows:
        raise ValueError(f"{path} is empty")
    usual, _ = _usual_length(rows[:SAMPLE])
    width = max(_filled_length(cells) for _, cells in rows if len(cells) == usual)
    if width < 2:
        raise ValueError(f"{path} has only one column, but a feature and a target need two")
    body = [cells for _, cells in rows[:SAMPLE] if len(cells) == usual]
    numeric = [j for j in range(width) if mostly_numbers(cells[j] for cells in body[1:] or body)]

    start = _skip_title(rows, width, numeric)
    notes = [f"Skipped: {start} line(s) above the table, as a title"] if start else []
    rows = rows[start:]
    if len(rows[0].cells) == width - 1 and all(map(is_word, rows[0].cells)):
        rows[0].cells.insert(0, "")  # R writes no heading above its row names
    for line, cells in rows:
        if len(cells) < width or _filled_length(cells) > width:
            raise ValueError(f"line {line} has {len(cells)} cell(s), but the table has {width}")
        del cells[width:]
    header = rows.pop(0).cells if _has_header(rows, numeric) else []
    if not rows:
        raise ValueError(f"{path} has a header but no rows")
    last = rows[-1].cells[0].lower().rstrip(":")
    if last in ("total", "totals", "grand total", "sum") and all(
        r.cells[0].lower() != last for r in rows[:-1]
    ):
        raise ValueError(f"line {rows[-1].line} is a total, not an example: delete it")
    return Grid(header, rows, notes)


def _read_text(path: str, encoding: str) -> str:
    advice = f"{path} is not {encoding} text: save it as CSV UTF-8, or name its encoding"
    try:
        with open(path, encoding=encoding) as file:
            text = file.read(MOST_CHARACTERS + 1)
    except UnicodeError:
        raise NeedsArgument(f"{advice} (such as cp1252 or utf-16)", "encoding=") from None
    except LookupError:
        raise ValueError(f"there is no text encoding called {encoding!r}") from None
    if "\0" in text:
        raise NeedsArgument(advice, "encoding=")
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"{path} is over the limit of {MOST_CHARACTERS:,} characters")
    return text.removeprefix("\ufeff")


def _split(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not blank, each with the line on which it starts."""
    lines = (line.expandtabs().strip() if separator == " " else line for line in io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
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

    def regularity(separator: str) -> float:
        rows: list[Row] = []
        try:
            rows.extend(islice(_split(text, separator), SAMPLE))
        except ValueError:
            if len(rows) < 2:
                return 0
        length, count = _usual_length(rows)
        return count if length > 1 else 0

    best = max("\t;|,", key=regularity)
    return best if regularity(best) else max(", ", key=regularity)


def _usual_length(rows: Sequence[Row]) -> tuple[int, int]:
    """The commonest length (of equally common ones, the longest), and how many rows have it."""
    lengths = Counter(len(cells) for _, cells in rows)
    return max(lengths.items(), key=lambda item: item[::-1], default=(0, 0))


def _filled_length(cells: Sequence[str]) -> int:
    return next(length for length in range(len(cells), 0, -1) if cells[length - 1])


def _skip_title(rows: Sequence[Row], width: int, numeric: Sequence[int]) -> int:
    """How many rows stand above the table."""

    def is_heading(cells: Sequence[str]) -> bool:
        full = len(cells) >= width == _filled_length(cells) == len(set(cells[:width]))
        return full and bool(numeric) and all(is_word(cells[j]) for j in numeric)

    for place, ((line, cells), (next_line, below)) in enumerate(zip(rows, rows[1:])):
        filled = [cell for cell in cells if cell]
        if 2 * sum(map(is_word, filled)) < len(filled):
            return place  # mostly numbers
        if is_heading(below) and (len(numeric) > 1 or next_line > line + 1):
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


def _has_header(rows: Sequence[Row], numeric: Sequence[int]) -> bool:
    """A header has words above the numbers, or words that the rows below do not repeat."""
    first = rows[0].cells
    words = [j for j, cell in enumerate(first) if is_word(cell)]
    new = all(cells[j] != first[j] for j in words for _, cells in rows[1:])
    numbers = [first[j] for j in numeric if j not in words and first[j] not in GAPS]
    if not numbers:
        return bool(set(words) & set(numeric)) or (bool(words) and new)
    if 2 * len(numbers) < len(numeric) and new:
        return True
    return new and _numbered_header(rows, numeric, words)


def _numbered_header(rows: Sequence[Row], numeric: Sequence[int], words: Sequence[int]) -> bool:
    """Headings can be rising whole numbers: years, wavelengths, or pandas' 0, 1, 2."""

    def rising(cells: Sequence[str]) -> list[int]:
        texts = [cells[j] for j in numeric if j not in words and cells[j]]
        numbers = list(map(int, texts)) if all(map(str.isdecimal, texts)) else []
        return numbers if numbers == sorted(set(numbers)) else []

    def years(numbers: Sequence[int]) -> bool:
        return len(numbers) > 1 and numbers[0] >= 1900 and numbers[-1] <= 2100

    (line, first), below = rows[0], [cells for _, cells in rows[1:]]
    numbers = rising(first)
    if years(numbers) and not any(years(rising(cells)) for cells in below):
        return True
    from_zero = bool(numbers) and numbers == list(range(len(numbers)))
    above_labels = any(2 * len({cells[j] for cells in below}) <= len(below) for j in words)
    if from_zero and (not first[0] or (above_labels and len(below) > 10)):
        return True
    signs = [from_zero, above_labels, len(numbers) > 2]
    if sum(signs) > 1:
        raise ValueError(f"line {line} may be a header or an example: give the columns names")
    return False
