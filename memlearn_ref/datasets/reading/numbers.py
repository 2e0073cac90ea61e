"""The numbers in one column: their unit, and which mark is the decimal one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from .cells import CURRENCY, SIGNS, read_number


class Numbers:
    """Those of a column's cells that are numbers in the column's commonest unit."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        by_unit: dict[str, dict[str, float]] = {}
        rows: Counter[str] = Counter()
        self.needs: dict[str, str] = {}  # each decimal mark that some cell needs, and that cell
        self.doubtful: dict[str, float] = {}  # cells such as 1.250, read with a decimal comma
        for cell, count in counts.items():
            if number := read_number(cell):
                (mark, value), *others = number.values.items()
                by_unit.setdefault(number.unit.lower(), {})[cell] = value
                rows[number.unit.lower()] += count
                if not others:
                    self.needs.setdefault(mark, cell)
                elif others[0][1] != value:
                    self.doubtful[cell] = others[0][1]
        self.unit = max(sorted(rows), key=rows.__getitem__, default="")
        self.has_letters = self.unit[-1:] not in SIGNS  # as in 5 kg or 5G, but not $5 or 5
        self.rows = rows[self.unit]
        self.values = by_unit.get(self.unit, {})  # a doubtful cell is read with a decimal point

    def read_with(self, mark: str) -> dict[str, float]:
        """The value of each cell, if this is the decimal mark."""
        return self.values | self.doubtful if mark == "," else self.values

    def decimal_mark(self, elsewhere: set[str], separator: str) -> str | None:
        """The mark that settles whether 1.250 is 1.25 or 1250. None, if nothing settles it.

        The column's other cells count first, then the marks that other columns need. Without
        either, a file with commas or spaces between its cells is taken to have decimal points.
        """
        if self.needs or not self.doubtful:
            return min(self.needs, default=".")
        cell = next(iter(self.doubtful))
        is_money = re.fullmatch(CURRENCY, self.unit, re.IGNORECASE)
        if not elsewhere and "," not in cell and separator in ", " and not is_money:
            elsewhere = {"."}
        if len(elsewhere) != 1:
            return None
        [mark] = elsewhere
        # Next to 950, a cell such as 1.120 is hardly 1.12, whatever the other columns say.
        hundreds = any(abs(v) >= 100 for c, v in self.values.items() if c not in self.doubtful)
        return None if hundreds and mark in cell else mark
