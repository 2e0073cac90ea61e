"""A task of the course's own, whose right answer is whatever its solution gives.

We cannot know which other answers a tie would allow, so a case must have none. `judging.agreement`
finds ties by asking the solution.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from math import dist
from typing import Any

from .answers import matching
from .case import Case
from .draws import Span, features_vary, rows_vary, vector
from .forms import FLAT_FORMS, FORMS, ONES_FORMS, Form
from .mistake import ROUNDING
from .scores import has_hits
from .task import Sampler, Skill, Task

INPUTS = ("xs", "ys", "query", "query_ys", "predictions", "a", "b")
SETTINGS = ("k", "ks", "sigma", "sigmas", "folds")
EDGES = "equal distances and k = n"
OWN_FORMS = {
    **ONES_FORMS,
    **FLAT_FORMS,
    "query_ys": Form(("query_ys",), lambda c: c.query_ys, is_batch=True),
    "a_table": FORMS["queries"],
    "b_table": Form(("xs",), lambda c: c.xs),
    "distance_table": Form(
        ("query", "xs"), lambda c: [[dist(q, x) for x in c.xs] for q in c.queries], is_batch=True
    ),
}


def examples(rng: Sampler, rows: Span, features: Span = (2, 3), low: float = 0) -> Case:
    """The classes overlap in pairs that lie far apart, so that a vote is between two of them."""
    d, classes, n = rng.features(*features), rng.fixed.classes or 2, rng.fixed.rows
    folds = rng.choice([count for count in range(2, 6) if n % count == 0] or [n])
    n = n or folds * ((rng.randint(*rows) + 2 * d + 8 * (classes - 2)) // folds)
    favorite = rng.randrange(classes)  # so that the commonest label varies
    labels = rng.sample([row % classes if row < 0.85 * n else favorite for row in range(n)], n)
    labels += rng.sample([*range(classes)] * 6, 6 * classes)[rng.randint(1, 3) :]  # the queries'

    def point(label: int) -> list[float]:
        first, *rest = (round(rng.uniform(low, low + 4), 5) for _ in range(d))
        return [round(first + label % 2 + label // 2 * 10, 5), *rest]

    points = list(map(point, labels))
    ys: list[Any] = labels if rng.fixed.has_labels else vector(rng, len(labels), 25 * low)
    widths = [width * (1 + d // 4) for width in (0.8, 1.5, 2.0, 3.0)]
    return Case(
        xs=points[:n],
        ys=ys[:n],
        queries=points[n:],
        query_ys=ys[n:],
        predictions=[y if rng.random() < 0.4 else rng.choice(ys) for y in ys[:n]],
        a=point(0),
        b=point(0),
        k=rng.choice((1, 3, 3, 5, 5)),
        ks=sorted(rng.sample((1, 3, 5, 7), 3)),
        sigma=rng.choice(widths),
        sigmas=sorted(rng.sample(widths, 3)),
        folds=folds,
    )


def repeated_row(rng: Sampler) -> Case:
    """The row that is nearest to a query comes twice. So it outvotes the next two."""
    case = examples(rng, rows=(14, 18))
    first, *others = sorted(range(len(case.xs)), key=lambda i: dist(case.xs[i], case.queries[0]))
    rows = [first if row == others[-1] else row for row in range(len(case.xs))]
    xs, ys = [list(case.xs[row]) for row in rows], [case.ys[row] for row in rows]
    if rng.fixed.has_labels:
        ys[others[0]] = ys[others[1]] = ys[first] - 1 if ys[first] else 1
    return case.but(xs=xs, ys=ys, queries=case.queries[:1], query_ys=case.query_ys[:1], k=3)


def every_row(rng: Sampler) -> Case:
    case = examples(rng, rows=(3, 7))
    return case.but(k=len(case.xs))


def splits(c: Case) -> Iterator[list[tuple[Sequence[float], Any, list[int]]]]:
    """The usual ways to test k-NN. Each lists points, with their labels and their training rows."""
    rows = range(len(c.xs))
    if c.queries:
        yield [(q, y, list(rows)) for q, y in zip(c.queries, c.query_ys or [0] * len(c.queries))]
    if c.folds or not c.queries:
        size = len(rows) // c.folds if c.folds else 1  # or else leave one out
        trains = ([other for other in rows if other // size != row // size] for row in rows)
        yield list(zip(c.xs, c.ys, trains))


def has_clear_winners(c: Case) -> bool:
    """Of plain k-NN's votes, and among its ks. No change of the inputs upsets a rule such as "the
    nearest label wins" or "the smallest k wins", so asking the solution cannot show these ties."""
    for split in splits(c):
        hits = dict.fromkeys(filter(None, (c.k, *c.ks)), 0)
        for point, label, train in split if hits else ():
            train.sort(key=lambda row: dist(point, c.xs[row]))
            for k in hits:
                (winner, most), *others = Counter(c.ys[row] for row in train[:k]).most_common(2)
                if others and others[0][1] == most:
                    return False
                hits[k] += winner == label
        scores = [hits[k] for k in c.ks]
        if scores and scores.count(max(scores)) > 1:
            return False
    return True


def is_fair(c: Case) -> bool:
    """Whether every vote has a clear winner. It also keeps a shrinking case like a drawn one."""
    n = len(c.xs or c.ys)
    if c.folds == 1 or (c.folds and n % c.folds) or (c.k % 2 == 0 and c.k not in (0, n)):
        return False
    trained_on = n if c.queries and not c.folds else n - (n // c.folds if c.folds else 1)
    if n and max(c.k, *c.ks, 2) > (trained_on if c.xs else n):
        return False
    if c.has_labels and c.ys:
        counts = sorted(Counter(c.ys).values(), reverse=True)
        if len(counts) < (c.classes or 2) or counts[0] == counts[1]:
            return False
        if c.xs and not has_clear_winners(c):
            return False
        if c.predictions and not has_hits(c):
            return False
    return all(map(any, filter(None, [c.a, c.b, *c.xs, *c.queries])))


def own_task(inputs: Collection[str] = (*INPUTS, *SETTINGS)) -> Task:
    """The task for a call that takes these inputs. The solution supplies `expect` later."""
    inputs = [name for name in (*INPUTS, *SETTINGS) if name in inputs]
    unused = {name: getattr(Case, name) for name in (*INPUTS, *SETTINGS) if name not in inputs}
    unused |= {} if "query" in inputs or "query_ys" in inputs else {"queries": ()}
    few = partial(examples, rows=(14, 18))
    signed, long = partial(few, low=-3), partial(examples, rows=(30, 45))
    wide = partial(few, features=(4, 8))
    has_points, has_rows = bool({"xs", "query", "a"} & {*inputs}), bool({"xs", "ys"} & {*inputs})
    has_neighbors = {"xs", "query", "k"} <= {*inputs} and not {"ks", "folds"} & {*inputs}
    skills = [
        Skill("ordinary inputs", [few]),
        Skill("negative numbers", [signed], applies=lambda c: has_points or not c.has_labels),
        Skill("many rows", [long], applies=lambda c: has_rows and rows_vary(c)),
        Skill("up to eight features", [wide], applies=lambda c: has_points and features_vary(c)),
        Skill(EDGES, [repeated_row, every_row], applies=lambda c: has_neighbors, spare=few),
    ]
    return Task(
        "own",
        inputs,
        "Do what the assignment describes.",
        lambda c: matching(lambda answer: True),
        skills,
        ROUNDING,
        look="Compare your code with that description, step by step.",
        conventions=("targets", "rows", "features", "classes"),
        optional=inputs,
        adapt=lambda case, used: case.but(**unused, is_whole=True),
        is_fair=is_fair,
        is_own=True,
        extra_forms=OWN_FORMS,
    )
