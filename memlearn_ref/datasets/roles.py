"""Which column is the target, which are features, and what the task is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .columns import Column, find_column, listing
from .errors import NeedsArgument

MOST_CLASSES = 12  # a target of whole numbers with more values than this is taken as a quantity
A_NAME = "text that names the rows"


def choose_target(table: Sequence[Column], key: str | int | None) -> Column:
    """The column asked for, or else the last."""
    target = table[-1] if key is None else find_column(table, key)
    if not target.filled:
        raise NeedsArgument(f"the target, {target.name}, is empty: name another", "target=")
    if key is None and target.is_id():
        raise NeedsArgument(f"the last column, {target.name}, is an id: name the target", "target=")
    return target


def choose_features(
    table: Sequence[Column],
    target: Column,
    wanted: Sequence[str | int],
    unwanted: Sequence[str | int],
    as_text: bool,
) -> tuple[list[Column], dict[str, list[Column]]]:
    """The features, in the order asked for, and the other columns by why they were left out."""
    asked = list(dict.fromkeys(find_column(table, key) for key in wanted))
    ignored = [find_column(table, key) for key in unwanted]
    if target in asked + ignored:
        raise ValueError(f"{target.name} is the target, so it cannot be a feature or be ignored")
    distinct_rows = len(set(zip(*(column.cells for column in table))))

    def objection(column: Column) -> str:
        if column in ignored:
            return "ignored"
        if not column.filled:
            return "empty"
        if column.is_id() and column not in asked:
            return "an id or a row number"
        # A few namesakes do not turn a column of names into categories.
        varied = len(column.counts) > max(1, 0.9 * min(column.filled, distinct_rows))
        vouched = column in asked and len(column.counts) <= MOST_CLASSES  # as in a tiny table
        if varied and not (column.is_numeric or as_text or vouched):
            return A_NAME
        return "not asked for" if asked and column not in asked else ""

    left_out: dict[str, list[Column]] = {}
    for column in table:
        if column is not target:
            left_out.setdefault(objection(column), []).append(column)
    features = left_out.pop("", [])
    if not features:
        reasons = "; ".join(f"{listing(columns)}: {why}" for why, columns in left_out.items())
        problem = f"no feature is left ({reasons})"
        if A_NAME in left_out:
            raise NeedsArgument(f"{problem}; you can compare the texts themselves", "as_text=True")
        raise ValueError(problem)
    if as_text and len(features) > 1:
        raise ValueError(f"a metric on text needs one feature: choose from {listing(features)}")
    return [column for column in asked if column in features] or features, left_out


def choose_task(task: str | None, target: Column, ys: Sequence[Any]) -> tuple[str, str]:
    """The task, and the reason for it."""
    count = len(set(ys))
    if task not in (None, "classification", "regression"):
        raise ValueError(f"the task is {task!r}, but it must be classification or regression")
    if task == "regression" and not target.is_numeric:
        raise ValueError(f"regression needs numbers, but the target, {target.name}, holds words")
    if task:
        return task, "as asked"
    if not target.is_numeric:
        return "classification", f"as the target has {count} labels"
    few = count <= 2 < len(ys) or count <= min(MOST_CLASSES, len(ys) / 3)
    if few and all(y.is_integer() for y in ys):
        reason = f"as the target is {count} whole numbers (for amounts, set the task to regression)"
        return "classification", reason
    return "regression", "as the target is a quantity"
