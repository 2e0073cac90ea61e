"""From a table to examples: the target, the features, and a note of every decision."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .._support.text import some
from .cells import GAPS, read_number
from .columns import Column, fold, listing
from .errors import NeedsArgument
from .grid import Grid
from .roles import A_NAME, choose_features, choose_target, choose_task

MOST_CATEGORIES = 500


class Feature(NamedTuple):
    """A column in use. One with categories becomes a 0 or 1 for each of them (one-hot)."""

    name: str
    categories: Sequence[str] = ()

    def encode(self, value: Any) -> list[float]:
        return [float(value == category) for category in self.categories] or [value]

    def read(self, text: str, mark: str) -> Any:
        """The value that someone typed for this feature. The decimal mark settles a doubt."""
        if not self.categories:
            if number := read_number(text):
                return number.values.get(mark, min(number.values.values()))
            raise ValueError(f"the query's {self.name} is {text!r}, which is not a number")
        alike = [category for category in self.categories if fold(category) == fold(text)]
        if text not in alike and len(alike) != 1:
            raise ValueError(
                f"the query's {self.name} is {text!r}, not one of {some(self.categories)}"
            )
        return text if text in alike else alike[0]


@dataclass(frozen=True, repr=False)
class Dataset:
    """Examples, ready for `fit(data.xs, data.ys)`. Printing it tells how they were read."""

    xs: list[Any]
    ys: list[Any]
    task: str  # "classification" or "regression"
    target: str
    columns: list[Feature]
    lines: list[int]  # each example's line in the file
    names: list[str]  # each example's name, or "" if no column names the rows
    notes: list[str]
    mark: str  # the file's decimal mark

    @property
    def features(self) -> list[str]:
        """A name for each coordinate of an x."""
        return [
            name
            for column in self.columns
            for name in [f"{column.name}={c}" for c in column.categories] or [column.name]
        ]

    def read_query(self, text: str) -> Any:
        """An x from a value for each column, between commas (semicolons, for decimal commas)."""
        if isinstance(self.xs[0], str):
            return text
        semicolons = ";" in text or (self.mark == "," and len(self.columns) == 1)
        separator, mark = (";", self.mark) if semicolons else (",", ".")
        typed = next(
            csv.reader([" ".join(text.split())], delimiter=separator, skipinitialspace=True)
        )
        cells = [cell.strip() for cell in typed]
        if len(cells) != len(self.columns):
            raise ValueError(
                f"the query has {len(cells)} value(s), but it needs {len(self.columns)}: "
                + some([column.name for column in self.columns], 24)
            )
        return [
            v
            for column, cell in zip(self.columns, cells)
            for v in column.encode(column.read(cell, mark))
        ]

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def make_dataset(
    source: str,
    grid: Grid,
    target_key: str | int | None,
    feature_keys: Sequence[str | int],
    ignore_keys: Sequence[str | int],
    task: str | None,
    as_text: bool,
) -> Dataset:
    """Choose the columns, read them, and keep the rows that have no gap in them."""
    lines = [row.line for row in grid.rows]
    table = []
    for j, cells in enumerate(zip(*(row.cells for row in grid.rows))):
        heading = grid.header[j] if grid.header else None
        table.append(Column(heading or f"#{j + 1}", heading, cells, lines))
    target = choose_target(table, target_key)
    inputs, left_out = choose_features(table, target, feature_keys, ignore_keys, as_text)
    if task == "classification" and len(target.numbers) < len(target.counts):
        target.is_numeric = False  # classes such as 1, 2 and 3+
    if as_text:
        inputs[0].is_numeric = False

    used = [*inputs, target]
    marks = {m for column in used if column.is_numeric for m in column.decimal_marks()}
    mark = "," if "," in marks else "."
    meanings: list[dict[str, Any]] = [
        column.values(marks) if column.is_numeric else column.spellings() for column in used
    ]
    if as_text:
        meanings[0] = {cell: cell for cell in inputs[0].counts}
    kept = [i for i in range(len(lines)) if all(column.cells[i] not in GAPS for column in used)]
    gaps = some([f"{len(lines) - c.filled} in {c.name}" for c in used if c.filled < len(lines)])
    if not kept:
        raise NeedsArgument(f"every row has a gap ({gaps}): leave a column out", "ignore=")
    *values, ys = ([meaning[c.cells[i]] for i in kept] for c, meaning in zip(used, meanings))

    features = [_feature(c, column, as_text) for c, column in zip(inputs, values)]
    xs: list[Any] = values[0]
    if not as_text:
        xs = [[v for f, x in zip(features, row) for v in f.encode(x)] for row in zip(*values)]
    task, reason = choose_task(task, target, ys)
    if task == "classification" and target.is_numeric:
        ys = [int(y) if y.is_integer() else y for y in ys]

    notes = [f"Data: {source}, {len(kept)} rows" + ("" if grid.header else ", no header")]
    notes += grid.notes
    notes += [f"Task: {task}, {reason}", f"Target: {target.name}"]
    notes += [f"Features ({len(inputs)}): {listing(inputs)}"]
    notes += [f"One-hot: {f.name} ({some(f.categories)})" for f in features if f.categories]
    notes += ["Numbers: with decimal commas"] if mark == "," else []
    notes += [
        f"Same word: {some(same)} in {column.name}"
        for column, meaning in zip(used, meanings)
        if not column.is_numeric
        and (same := [f"{cell!r} is {word!r}" for cell, word in meaning.items() if cell != word])
    ]
    notes += [f"Left out: {listing(columns)} ({why})" for why, columns in left_out.items()]
    notes += [f"Dropped: {len(lines) - len(kept)} row(s) with a gap ({gaps})"] if gaps else []
    if repeats := len(kept) - len(set(zip(*values, ys))):
        notes += [f"Repeats: {repeats} row(s) equal an earlier one, which can flatter a small k"]
    naming = left_out.get(A_NAME)
    names = [naming[0].cells[i] if naming else "" for i in kept]
    return Dataset(
        xs, ys, task, target.name, features, [lines[i] for i in kept], names, notes, mark
    )


def _feature(column: Column, values: Sequence[Any], as_text: bool) -> Feature:
    categories = [] if column.is_numeric or as_text else sorted(set(values))
    if len(categories) > MOST_CATEGORIES:
        raise NeedsArgument(
            f"column {column.name} has {len(categories)} different words, and one-hot encoding "
            f"stops at {MOST_CATEGORIES}: leave it out",
            "ignore=",
        )
    return Feature(column.name, categories)
