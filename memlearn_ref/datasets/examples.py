"""From a file to examples: the steps of `reading` in order, with a note of every decision."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._support.matrices import varies
from .._support.text import some
from .dataset import Dataset, Feature, encode
from .reading.arff import is_arff, read_arff
from .reading.columns import FEW, RECURS, Column, Kind, decimal_marks, find_column, listing
from .reading.dates import show_date
from .reading.errors import NeedsArgument
from .reading.grid import Grid, read_grid, skipped
from .reading.limits import MOST_CATEGORIES, check_size
from .reading.roles import A_NAME, are_few, choose_features, choose_target, choose_task
from .reading.rows import find_non_examples


class Request(NamedTuple):
    """The arguments of `load` that say how to use the columns."""

    target: str | int | None
    features: Sequence[str | int]
    ignore: Sequence[str | int]
    names: str | int | None
    task: str | None
    as_text: bool


class Reading(NamedTuple):
    """What each different cell of a column means, and what to tell the user about that."""

    meanings: dict[str, Any]
    notes: list[str]
    unit: str = ""
    date_order: str = ""


def read_examples(source: str, text: str, request: Request) -> Dataset:
    """Choose the columns, read them, and keep the rows that have no gap in them."""
    grid = read_arff(text) if is_arff(text) else read_grid(text)
    table = make_columns(grid)
    if found := find_non_examples(table):
        for why in dict.fromkeys(found.values()):
            grid.notes.extend(
                skipped([grid.rows[i] for i in sorted(found) if found[i] == why], why)
            )
        grid.rows[:] = [row for i, row in enumerate(grid.rows) if i not in found]
        del table  # two tables at once would need twice the memory
        table = make_columns(grid)

    target = choose_target(table, request.target)
    asked = list(dict.fromkeys(find_column(table, key) for key in request.features))
    ignored = {find_column(table, key): "ignored" for key in request.ignore}
    naming = [] if request.names is None else [find_column(table, request.names)]
    ignored |= {column: A_NAME for column in naming if column not in [*asked, target]}
    inputs, left_out = choose_features(table, target, asked, ignored, request.as_text)
    naming += left_out.get(A_NAME, [])
    if request.task == "classification" and len(target.numbers.values) < len(target.counts):
        target.kind = target.declared or Kind.TEXT  # classes such as 1, 2 and 3+
    if target.numbers.has_letters and are_few(len(target.counts), target.filled):
        target.kind = target.declared or Kind.TEXT  # classes such as 4G and 5G
    if request.task == "regression" and target.numbers.rows:
        target.kind = Kind.NUMBERS
    if request.as_text:
        inputs[0].kind = Kind.LABELS  # which keeps every spelling

    used, lines = [*inputs, target], target.lines
    marks = decimal_marks(used) or decimal_marks(table)
    readings = [read_column(column, marks, grid.separator) for column in used]
    kept = [i for i in range(len(lines)) if all(c.cells[i] in c.counts for c in used)]
    gaps = some([f"{len(lines) - c.filled} in {c.name}" for c in used if c.filled < len(lines)])
    if not kept:
        raise NeedsArgument(f"every row has a gap ({gaps}): leave a column out", "ignore=")
    *values, ys = ([r.meanings[c.cells[i]] for i in kept] for c, r in zip(used, readings))

    features, xs = [Feature(inputs[0].name)], values[0]
    if not request.as_text:
        features = list(map(make_feature, inputs, readings, values))
        width = sum(len(feature.categories) or 1 for feature in features)
        advice = f"it has {len(kept):,} rows of {width:,}, counting one for each word in a column"
        check_size(len(kept) * width, "feature values", f"{advice}; use fewer rows or columns")
        xs = [encode(features, row) for row in zip(*values)]
    task, reason = choose_task(request.task, target, ys)
    if task == "classification" and not target.is_text:
        ys = [int(y) if y.is_integer() else y for y in ys]

    mark = "," if "," in marks else "."
    unused = [f"Left out: {listing(columns)} ({why})" for why, columns in left_out.items()]
    notes = [f"Data: {source}, {len(kept)} rows" + ("" if grid.header else ", no header")]
    notes += [*grid.notes, f"Task: {task}, {reason}", f"Target: {target.name}"]
    notes += [f"Features ({len(inputs)}): {listing(inputs)}"]
    notes += [f"One-hot: {f.name} ({some(f.categories)})" for f in features if f.categories]
    flat = [c for c, column in zip(inputs, values) if not c.is_text and not varies(column)]
    notes += [f"Constant: {listing(flat)} (the same in every row, up to rounding)"] if flat else []
    twins = [c for c, column in zip(inputs, values) if is_renaming(column, ys)]
    notes += (
        [f"Warning: {listing(twins)} may be the target under other names, or in another unit"]
        if twins
        else []
    )
    notes += ["Numbers: with decimal commas"] if mark == "," else []
    notes += [*(note for reading in readings for note in reading.notes), *unused]
    notes += [f"Dropped: {len(lines) - len(kept)} row(s) with a gap ({gaps})"] if gaps else []
    if repeats := len(kept) - len(set(zip(*values, ys))):
        notes += [
            f"Repeats: {repeats} row(s) equal an earlier one, which can "
            "make a small k look better than it is"
        ]
    names = [naming[0].cells[i] if naming else "" for i in kept]
    lines = [lines[i] for i in kept]
    return Dataset(xs, ys, task, target.name, features, lines, names, notes, unused, mark)


def is_renaming(column: Sequence[Any], ys: Sequence[Any]) -> bool:
    """Whether values and targets match one to one, and either recur, or come in the same order."""
    pairs = set(zip(column, ys))
    if not 1 < len(pairs) == len(set(column)) == len(set(ys)):
        return False
    targets = [y for _, y in sorted(pairs)]
    is_in_order = len(pairs) > FEW and sorted(targets) in (targets, targets[::-1])
    return is_in_order or len(pairs) <= len(ys) / RECURS


def make_columns(grid: Grid) -> list[Column]:
    """The grid, column by column."""
    if not grid.rows:
        raise ValueError("the file has a header but no rows")
    lines, table = [row.line for row in grid.rows], []
    for j, cells in enumerate(zip(*(row.cells for row in grid.rows))):
        heading = grid.header[j] if grid.header else None
        declared = grid.kinds[j] if grid.kinds else None
        table.append(Column(heading or f"#{j + 1}", heading, cells, lines, declared))
    return table


def read_column(column: Column, marks: set[str], separator: str) -> Reading:
    """The value of each different cell: a word, a number of days, or a number."""
    if column.is_text:
        words = column.spellings()
        same = [f"{cell!r} is {word!r}" for cell, word in words.items() if cell != word]
        notes = [f"Same word: {some(same)} in {column.name}"] if same else []
        if "NA" in words and column.kind is Kind.TEXT:
            notes.append(f"Not a gap: NA in {column.name}, where every cell is such a code")
        return Reading(words, notes)
    if column.kind is Kind.DATES:
        days, order = column.as_dates()
        span = f"{show_date(min(days.values()))} to {show_date(max(days.values()))}"
        note = f"Dates: {column.name} ({order}, {span}), as days since 1970-01-01"
        return Reading(days, [note], date_order=order)
    numbers, unit = column.as_numbers(marks, separator), column.numbers.unit
    # One cell shows how a unit was dropped, or how a doubt about 1.250 was settled.
    doubts = [] if column.numbers.needs or column.declared else column.numbers.doubtful
    shown = next(iter(doubts or (numbers if unit else [])), None)
    notes = [f"Numbers: {shown!r} is {numbers[shown]:.15g} in {column.name}"] if shown else []
    return Reading(numbers, notes, unit)


def make_feature(column: Column, reading: Reading, values: Sequence[Any]) -> Feature:
    """A column as a feature, with the categories that are left among its values."""
    categories = sorted(set(values)) if column.is_text else []
    if len(categories) > MOST_CATEGORIES:
        raise NeedsArgument(
            f"column {column.name} has {len(categories)} different words, and one-hot encoding "
            f"allows at most {MOST_CATEGORIES}: leave it out",
            "ignore=",
        )
    return Feature(column.name, categories, reading.unit, reading.date_order)
