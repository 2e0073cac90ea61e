"""Make a failing case as small and as round as it can be while it still fails."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from operator import mul
from typing import Any

from ..tasks.answers import flatten, mapped
from ..tasks.case import Case

MAX_TRIES = 400
ROWS = ("xs", "ys", "predictions")  # lists that go together, row by row
NUMBERS = ("xs", "queries", "a", "b", "scales", "ys", "query_ys", "predictions")
Step = Callable[[Case], Iterator[Case]]


def shrink(case: Case, fails: Callable[[Case], bool], steps: Sequence[Step] = ()) -> Case:
    """Take each step that keeps the failure, until none does."""
    tries = 0
    while True:
        before = case
        for step in steps or (*SMALLER, rounder):
            candidates = step(case)
            while (smaller := next(candidates, None)) and tries < MAX_TRIES:
                tries += 1
                if smaller != case and has_every_class(smaller) and fails(smaller):
                    case, candidates = smaller, step(smaller)
        if case is before:
            return case


def has_every_class(case: Case) -> bool:
    return not (case.ys and case.has_labels) or len(set(case.ys)) >= case.classes


def gaps(length: int) -> Iterator[Callable[[Any], Any]]:
    """Ways to cut a piece out of a sequence: halves first, and single items last."""
    size = length // 2
    while size:
        for start in range(0, length, size):
            yield partial(without, start, start + size)
        size //= 2


def without(start: int, end: int, items: Any) -> Any:
    return items[:start] + items[end:]


def fewer_queries(case: Case) -> Iterator[Case]:
    for cut in gaps(len(case.queries)):
        yield case.but(queries=cut(case.queries), query_ys=cut(case.query_ys))


def fewer_rows(case: Case) -> Iterator[Case]:
    columns = {name: getattr(case, name) for name in ROWS if getattr(case, name)}
    length = max(map(len, columns.values()), default=0)
    for cut in () if case.rows else gaps(length):
        smaller = renumbered(case.but(**{name: cut(rows) for name, rows in columns.items()}))
        n = len(smaller.xs)
        ks = (min(case.k, n), max(1, case.k - (length - n))) if case.k else [0]
        yield from (smaller.but(k=k) for k in dict.fromkeys(ks))


def renumbered(case: Case) -> Case:
    """Keep the labels 0, 1, 2, ..., since a gap among them could expose some other weakness."""
    if not case.ys or case.predictions or not isinstance(case.ys[0], int):
        return case
    order = sorted(set(case.ys))
    return case.but(ys=list(map(order.index, case.ys))) if order[0] >= 0 else case


def smaller_counts(case: Case) -> Iterator[Case]:
    for name in ("k", "n", "folds"):
        yield from (case.but(**{name: value}) for value in range(1, getattr(case, name)))
    for name in ("ks", "sigmas"):
        values = getattr(case, name)
        yield from (case.but(**{name: cut(values)}) for cut in gaps(len(values)))
    if case.sigma not in (0, 1, 2, 10):
        yield from (case.but(sigma=sigma) for sigma in (1.0, 2.0, 10.0))


def fewer_features(case: Case) -> Iterator[Case]:
    if isinstance(case.a, set):
        yield from (case.but(a=case.a - {x}, b=case.b - {x}) for x in sorted(case.a | case.b))
    elif not case.features:
        for cut in gaps(max(map(len, [case.a, case.b, *case.xs, *case.queries]))):
            rows = {name: list(map(cut, getattr(case, name))) for name in ("xs", "queries")}
            vectors = {name: cut(getattr(case, name)) for name in ("a", "b", "scales")}
            yield case.but(**rows, **vectors, matrix=cut(list(map(cut, case.matrix))))


SMALLER = (fewer_queries, fewer_rows, smaller_counts, fewer_features)


def rounder(case: Case) -> Iterator[Case]:
    """Bring the numbers to pencil-and-paper size: all at once if possible, or else one by one."""
    tables = {name: getattr(case, name) for name in NUMBERS if getattr(case, name)}
    tables = {name: t for name, t in tables.items() if isinstance(flatten(t)[0], float)}

    def changed(names: Collection[str], change: Callable[[float], float]) -> Case:
        return case.but(
            **{n: mapped(lambda x: round(change(x), 9) + 0.0, tables[n]) for n in names}
        )

    points = [name for name in tables if name in ("xs", "queries", "a", "b")]
    for names in (points, [name for name in tables if name not in points]):
        values = flatten([tables[name] for name in names])
        largest = max(map(abs, values), default=1)
        if largest > 20 or 0 < largest < 1:
            factor = 0.1 if largest > 20 else 10
            moved = changed(names, partial(mul, factor))
            yield moved.but(sigma=round(case.sigma * factor, 9)) if names is points else moved
        yield changed(names, round)
        yield changed(names, partial(round, ndigits=1))
        for old in sorted(set(values), key=abs, reverse=True):
            for new in dict.fromkeys((0, 1, round(old), round(old, 1))):
                if clumsiness(new) < clumsiness(old):
                    yield changed(names, lambda v: new if v == old else v)  # noqa: B023


def clumsiness(value: float) -> tuple[bool, bool, float]:
    return value != round(value, 1), value != round(value), abs(value)
