"""One column of a table: what kind it is, and its values."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from reprlib import repr as brief

from .cells import NO_NUMBER, is_gap, is_number, read_number
from .dates import ORDERS, is_date, read_date
from .errors import NeedsArgument
from .numbers import Numbers

FEW = 12  # a column of up to this many different values may hold categories
RECURS = 3  # a category fills at least this many rows


class Kind(Enum):
    NUMBERS = auto()
    DATES = auto()
    TEXT = auto()
    LABELS = auto()  # text whose values the file declares, so that even NA is one of them


def fold(name: str) -> str:
    """A name without the differences that nobody means: case, spacing, a final period."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removesuffix(".")


class Column:
    """A column's cells, with the line of the file that each came from."""

    def __init__(
        self,
        name: str,
        heading: str | None,
        cells: Sequence[str],
        lines: Sequence[int],
        declared: Kind | None,
    ) -> None:
        self.name, self.heading, self.cells, self.lines = name, heading, cells, lines
        self.declared = declared
        self.counts = Counter(filter(None, cells))  # of the cells that are not gaps
        for cell in self.gaps():
            del self.counts[cell]
        self.numbers = Numbers(self.counts)
        self.kind = declared or self.guess_kind()
        if not self.is_text:
            for cell in NO_NUMBER:
                del self.counts[cell]
        self.filled = sum(self.counts.values())

    @property
    def is_text(self) -> bool:
        return self.kind in (Kind.TEXT, Kind.LABELS)

    def gaps(self) -> list[str]:
        """The cells that stand for a missing value. Among EU, AF and AS, NA is North America."""
        if self.declared is Kind.LABELS:
            return []
        are_codes = len(self.counts) > 2 and all(re.fullmatch("[A-Z]{2}", c) for c in self.counts)
        return [] if are_codes else list(filter(is_gap, self.counts))

    def guess_kind(self) -> Kind:
        """Numbers or dates, if half of the cells are. Any other cell is then a typing error."""
        numbers = self.numbers
        others = {
            cell: count
            for cell, count in self.counts.items()
            if cell not in numbers.values and cell not in NO_NUMBER
        }
        filled = numbers.rows + sum(others.values())
        if not numbers.rows or 2 * numbers.rows < filled:
            dates = sum(count for cell, count in others.items() if is_date(cell))
            return Kind.DATES if dates and 2 * dates >= filled else Kind.TEXT
        # Letters are no unit if only one number has them (3rd), or if many rows have other ones.
        are_styles = 10 * sum(others.values()) > filled >= RECURS * len(self.counts)
        if numbers.has_letters and (len(numbers.values) == 1 or are_styles):
            return Kind.TEXT
        if not others or numbers.needs or any(map(is_number, others)):
            return Kind.NUMBERS
        # Whole numbers may be categories (2, 4, more) or codes (70213, KX 4410).
        categories = len(self.counts) <= FEW and min(others.values()) >= RECURS
        codes = [cell for cell in others if re.match(r"[^\W\d].*\d", cell)]
        many_codes = len(codes) > 1 and 10 * sum(others[code] for code in codes) > filled
        return Kind.TEXT if categories or many_codes else Kind.NUMBERS

    def as_numbers(self, elsewhere: set[str], separator: str) -> dict[str, float]:
        """The number in each different cell. `elsewhere` has the other columns' decimal marks."""
        numbers = self.numbers
        for cell in self.counts:
            if cell not in numbers.values:
                is_amount = is_number(cell) or (numbers.unit and read_number(cell))
                fault = "in the same unit as" if is_amount else "a number, unlike"
                problem = f"{self.locate(cell)} is not {fault} most of the column"
                raise NeedsArgument(f"{problem}: correct it, or leave the column out", "ignore=")
        if len(numbers.needs) == 2:
            comma, point = self.locate(numbers.needs[","]), self.locate(numbers.needs["."])
            raise ValueError(f"{comma} has a decimal comma, but {point} has a point")
        mark = "." if self.declared else numbers.decimal_mark(elsewhere, separator)
        if mark is None:
            raise ValueError(
                f"{self.locate(next(iter(numbers.doubtful)))} may have a decimal mark or a "
                "thousands mark: save the file without thousands marks, or with one more decimal"
            )
        return numbers.read_with(mark)

    def as_dates(self) -> tuple[dict[str, float], str]:
        """The day in each different cell, in the one order of year, month and day that fits all."""
        readings, orders = {cell: read_date(cell) for cell in self.counts}, list(ORDERS)
        advice = "write the dates like 2022-01-28, or leave the column out"
        for cell, days in readings.items():
            if not (orders := [order for order in orders if order in days]):
                has_no_century = is_date(cell) and not days
                fault = "has no century" if has_no_century else "is not a date like the others"
                raise NeedsArgument(f"{self.locate(cell)} {fault}: {advice}", "ignore=")
        for cell, days in readings.items():
            if len({days[order] for order in orders}) > 1:
                fault = f"may be {' or '.join(orders)}"
                raise NeedsArgument(f"{self.locate(cell)} {fault}: {advice}", "ignore=")
        return {cell: days[orders[0]] for cell, days in readings.items()}, orders[0]

    def spellings(self) -> dict[str, str]:
        """The commonest spelling of each word. Codes such as a and A, or Aa and aa, stay apart."""
        if self.kind is Kind.LABELS or all(len(cell) <= 2 for cell in self.counts):
            return {cell: cell for cell in self.counts}
        usual: dict[str, str] = {}
        ranked = sorted(self.counts, key=lambda cell: (self.counts[cell], cell), reverse=True)
        return {cell: usual.setdefault(fold(cell), cell) for cell in ranked}

    def locate(self, cell: str) -> str:
        """Where a cell first appears, for an error message."""
        return f"line {self.lines[self.cells.index(cell)]}, column {self.name}: {brief(cell)}"


def decimal_marks(columns: Sequence[Column]) -> set[str]:
    """The decimal marks that some cell in a column of numbers needs."""
    return {mark for c in columns if c.kind is Kind.NUMBERS for mark in c.numbers.needs}


def find_column(columns: Sequence[Column], key: str | int) -> Column:
    """The column with this name or, failing that, this number."""
    key = str(key).strip()
    found = [column for column in columns if column.name == key] or [
        column for column in columns if fold(column.name) == fold(key)
    ]
    if len(found) > 1:
        raise ValueError(f"{len(found)} columns are called {key!r}: give its number instead")
    if found:
        return found[0]
    if key.isdecimal() and 1 <= int(key) <= len(columns):
        return columns[int(key) - 1]
    raise ValueError(
        f"there is no column {key!r}; the {len(columns)} columns are {listing(columns)}"
    )


def listing(columns: Sequence[Column]) -> str:
    """The names, or the first few and the last."""
    names = [column.name for column in columns]
    return ", ".join(names if len(names) <= 24 else [*names[:8], "...", names[-1]])
