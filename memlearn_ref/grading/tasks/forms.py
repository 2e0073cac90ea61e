"""The forms in which a call can take a task's inputs."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import NamedTuple

from .case import Case, Rows


class Form(NamedTuple):
    """One way to pass some of a task's inputs."""

    holds: tuple[str, ...]
    make: Callable[[Case], object]
    is_batch: bool = False


def _by_label(c: Case) -> dict[object, Rows]:
    return {label: [x for x, y in zip(c.xs, c.ys) if y == label] for label in c.ys}


def _whole(xs: Rows, ys: Iterable[int]) -> list[list[int]]:
    return [[*(round(1000 * value) for value in x), y] for x, y in zip(xs, ys)]


FORMS = {
    "queries": Form(("query",), lambda c: c.queries, is_batch=True),
    "labeled_rows": Form(("xs", "ys"), lambda c: [[*x, y] for x, y in zip(c.xs, c.ys)]),
    "labeled_queries": Form(("query",), lambda c: [[*q, 0] for q in c.queries], is_batch=True),
    "labeled_query": Form(("query",), lambda c: [*c.query, 0]),
    "labeled_pairs": Form(("xs", "ys"), lambda c: list(zip(c.xs, c.ys))),
    "xs_by_label": Form(("xs", "ys"), _by_label),
    "xs_by_column": Form(("xs",), lambda c: [*map(list, zip(*c.xs))]),
    "queries_by_column": Form(("query",), lambda c: [*map(list, zip(*c.queries))], is_batch=True),
    "ys_column": Form(("ys",), lambda c: [[y] for y in c.ys]),
    "blank_labels": Form((), lambda c: [0] * len(c.queries), is_batch=True),
}
ONES_FORMS = {
    "xs_with_ones": Form(("xs",), lambda c: [[1.0, *x] for x in c.xs]),
    "queries_with_ones": Form(("query",), lambda c: [[1.0, *q] for q in c.queries], is_batch=True),
    "query_with_one": Form(("query",), lambda c: [1.0, *c.query]),
}
LINEAR_FORMS = {
    **ONES_FORMS,
    "zero_coefficients": Form((), lambda c: [0.0] * (len(c.xs[0]) + 1)),
}
WHOLE_FORMS = {  # for code that counts labels in an array of integers; units do not change a vote
    "whole_rows": Form(("xs", "ys"), lambda c: _whole(c.xs, c.ys)),
    "whole_queries": Form(("query",), lambda c: _whole(c.queries, repeat(0)), is_batch=True),
}
FLAT_FORMS = {  # for code that takes a single feature
    "xs_flat": Form(("xs",), lambda c: [x[0] for x in c.xs]),
    "queries_flat": Form(("query",), lambda c: [q[0] for q in c.queries], is_batch=True),
    "query_flat": Form(("query",), lambda c: c.query[0]),
}
TABLE_FORMS = {  # for code that gives all the distances between two tables' rows
    "a_table": Form(("a",), lambda c: c.queries),
    "b_table": Form(("b",), lambda c: c.xs),
}
FOLD_FORMS = {
    "xs": Form(("n",), lambda c: [[row] for row in range(c.n)]),
    "ys": Form((), lambda c: list(range(c.n))),
}
