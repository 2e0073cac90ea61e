"""Problems on which rows are nearest, and which label wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from random import Random

from ..figures.axes import Axis
from ..grading.tasks import TASKS
from ..grading.tasks.answers import Expected, labels
from ..grading.tasks.case import Case
from ..grading.tasks.catalog import WEIGHTS
from ..grading.tasks.mistake import Mistake
from ..grading.tasks.ties import neighborhoods
from ..local_fits import nearest_label
from ..metrics import chebyshev, euclidean, manhattan, squared_euclidean
from ..models import KNNClassifier
from ..neighbors import nearest
from ..scaling import z_score
from ..selection import leave_one_out
from .parts import NAMES, ONE_FEATURE, ask, by_row, fixed, pick, plane, require, several
from .problem import Problem, Question, Table

LABELS = ["cat", "dog"]  # the grader's cases number them 0 and 1
# Steps from the query that are about equally long, so that the metrics can disagree.
RING = [(a, b) for a, b in product(range(-8, 9), repeat=2) if 5**2 <= a * a + b * b <= 8**2]
DELTAS = "Δ₁ and Δ₂ are a row's differences from the query, without their signs."
SQUARES = f"{DELTAS} Squared distances have the same order as distances, so we need no roots."


def vote(rng: Random) -> Problem:
    """The prediction changes with k."""
    *xs, query = several(rng, product(range(1, 10), repeat=2), 8)
    case = Case(xs=xs, ys=several(rng, [0, 1] * 4, 7), query=query)
    require(len({squared_euclidean(x, query) for x in xs}) == len(xs))
    votes = [which_label(case, k) for k in (1, 3, 5)]
    require(len({question.answer for question in votes}) > 1)
    x1, x2 = zip(*xs)
    return Problem(
        "A k-NN vote",
        f"The query is {query}. Use the Euclidean distance. Each neighbor has one vote.",
        table=by_row({"x₁": x1, "x₂": x2, "label": labels_of(case)}),
        figure=plane(Axis("x₁", 0, 10), Axis("x₂", 0, 10), xs, query, labels_of(case)),
        questions=[which_rows("Which three rows are nearest?", case.but(k=3)), *votes],
        steps=[SQUARES, squared_distances(case), *(counted(case, k) for k in (1, 3, 5))],
        lesson="The rows and the query stay the same, but the prediction changes with k.",
    )


def ties(rng: Random) -> Problem:
    """A distance tie decides at k = 3, and a vote tie at k = 4."""
    query, gaps = pick(rng, range(10, 40)), sorted(several(rng, range(1, 10), 5))
    values = [query + gap * pick(rng, [-1, 1]) for gap in gaps]
    values = several(rng, [*values, 2 * query - values[2]], 6)  # as near as the third nearest
    case = Case(xs=[[x] for x in values], ys=several(rng, [0, 1] * 3, 6), query=[query])
    case = case.but(earlier_rows=True, ties=nearest_label)
    first, second, third, fourth = (case.ys[row] for _, row in nearest(case.xs, case.query, 4))
    require(first != second and third != fourth)  # so the third decides, and the fourth ties
    return Problem(
        "Two kinds of tie",
        f"The query is x = {query}. {ONE_FEATURE} Each neighbor has one vote. "
        "Of two rows that are equally far, the one that is first in the table counts as nearer. "
        "A tied vote goes to the label of the nearest row.",
        table=by_row({"x": values, "label": labels_of(case)}),
        questions=[
            which_rows("Which rows are the neighbors when k = 3?", case.but(k=3)),
            *(which_label(case, k) for k in (3, 4)),
        ],
        steps=[
            by_row({"distance": [fixed(d, 0) for d in case.distances]}),
            *(counted(case, k) for k in (3, 4)),
        ],
        lesson="Tie rules decide both predictions. A program with other rules can disagree.",
    )


def three_metrics(rng: Random) -> Problem:
    """Each metric has another nearest row."""
    query = (pick(rng, range(9, 12)), pick(rng, range(9, 12)))
    xs = [(query[0] + a, query[1] + b) for a, b in (pick(rng, RING) for _ in range(4))]
    metrics = {"Manhattan": manhattan, "Euclidean": euclidean, "Chebyshev": chebyshev}
    require(len({nearest(xs, query, 1, metric=m)[0].row for m in metrics.values()}) == 3)
    cases = {name: Case(xs=xs, query=query, k=1, metric=m) for name, m in metrics.items()}
    x1, x2 = zip(*xs)
    steps: dict[str, Sequence[object]] = {
        "Δ₁": [abs(x - query[0]) for x in x1],
        "Δ₂": [abs(x - query[1]) for x in x2],
    }
    for name, case in cases.items():
        steps[name] = [fixed(d, 2 if case.metric is euclidean else 0) for d in case.distances]
    return Problem(
        "One query, three metrics",
        f"The query is {query}. {DELTAS} The Manhattan distance is Δ₁ + Δ₂. The Euclidean "
        "distance is √(Δ₁² + Δ₂²). The Chebyshev distance is the larger of Δ₁ and Δ₂.",
        table=by_row({"x₁": x1, "x₂": x2}),
        figure=plane(Axis("x₁", 0, 20), Axis("x₂", 0, 20), xs, query),
        questions=[
            which_rows(f"Which row is nearest by {n} distance?", c) for n, c in cases.items()
        ],
        steps=[by_row(steps), "Take the smallest number in each metric's column."],
        lesson="Each metric has a different nearest row. Manhattan favors a row that differs in "
        "only one feature, and Chebyshev favors a row that differs equally in both.",
    )


def z_scores(rng: Random) -> Problem:
    """Scaling changes the nearest row."""
    *minutes, query_minutes = column(rng, pick(rng, range(17, 24)), pick(rng, [1, 2]))
    *rents, query_rent = column(rng, pick(rng, range(450, 651, 10)), pick(rng, [10, 20]))
    raw = Case(xs=list(zip(minutes, rents)), query=(query_minutes, query_rent), k=1)
    scale = z_score(raw.xs)
    scaled = raw.but(xs=list(map(scale, raw.xs)), query=scale(raw.query))
    unscaled = Mistake("you use the features without scaling them", lambda c: raw.but(ys=c.ys))
    before = which_rows("Which row is nearest in the original units?", raw)
    after = which_rows("Which row is nearest when both features are z-scores?", scaled, unscaled)
    require(before.answer != after.answer)
    [(_, row)] = nearest(raw.xs, raw.query, 1)
    require(abs(rents[row] - query_rent) > abs(minutes[row] - query_minutes))
    one = Case(xs=[[x] for x in minutes], queries=[[query_minutes]], query=[query_minutes])
    z = ask("What is the query's z-score for minutes?", TASKS["z_score"], one, lambda z: fixed(*z))
    mean, spread = fixed(scale.centers[0], 0), fixed(scale.spreads[0], 0)
    squares = " + ".join(f"{abs(x - mean)}²" for x in minutes)
    z1, z2 = ([fixed(v, 1) for v in vs] for vs in zip(*scaled.xs, scaled.query))
    return Problem(
        "Units and z-scores",
        f"Each row is an apartment. The query is an apartment {query_minutes} minutes from the "
        f"university, with a rent of {query_rent}. Use the Euclidean distance.\n"
        "A z-score is (value − mean) / standard deviation. The mean and the standard deviation "
        "come from the four rows, without the query, and the variance divides by 4, not by 3. "
        f"The rents' z-scores are given, and the query's is {z2[-1]}. The figure's two axes have "
        "different scales, so do not measure in it.",
        table=by_row({"minutes": minutes, "rent": rents, "z of rent": z2[:-1]}),
        figure=plane(Axis("minutes", 0, 40), Axis("rent", 280, 850), raw.xs, raw.query),
        questions=[before, z, after],
        steps=[
            f"{SQUARES} In the original units:",
            squared_distances(raw),
            f"The minutes have the mean {sum(minutes)} / 4 = {mean} and the variance "
            f"({squares}) / 4 = {spread**2}, so their standard deviation is {spread}. "
            f"The query's z-score for minutes is ({query_minutes} − {mean}) / {spread} = {z1[-1]}. "
            "The rows' z-scores are:",
            by_row({"z of minutes": z1[:-1], "z of rent": z2[:-1]}),
            "The squared distances between the z-scores are:",
            squared_distances(scaled, places=1),
        ],
        lesson="In the original units the rent counts far more, only because its numbers are "
        "larger. With z-scores both features count, and the nearest row changes.",
    )


def choosing_k(rng: Random) -> Problem:
    """One k makes fewer leave-one-out errors than the other."""
    values, ys = sorted(several(rng, range(1, 30), 6)), several(rng, LABELS * 3, 6)
    xs = [[x] for x in values]
    others = [nearest(xs, x, 5)[1:] for x in xs]  # the nearest of all is the row itself
    require(all(len({distance for distance, _ in near}) == 4 for near in others))
    predictions = {
        k: leave_one_out(KNNClassifier(k), xs, ys, seed=None).predictions for k in (1, 3)
    }
    wrong = {k: wrong_rows(ys, predicted) for k, predicted in predictions.items()}
    require(len(wrong[1]) != len(wrong[3]) and all(0 < len(rows) < 5 for rows in wrong.values()))
    best = min(wrong, key=lambda k: len(wrong[k]))
    itself, counts = "you let each row be its own neighbor", []
    for k, rows in wrong.items():
        mistakes = {
            itself: [fixed(len(wrong_rows(ys, KNNClassifier(k).fit(xs, ys).predict(xs))))],
            "you count the right predictions": [fixed(len(xs) - len(rows))],
        }
        words = f"How many predictions are wrong when k = {k}?"
        counts.append(Question(words, fixed(len(rows), 0), mistakes))
    choice = Question("Which k is better, 1 or 3?", fixed(best, 0), {itself: [fixed(1)]})
    three = [", ".join(NAMES[row] for _, row in near[:3]) for near in others]
    return Problem(
        "Choosing k by leave-one-out",
        f"Leave out each row in turn, and predict its label by k-NN on the other five rows. "
        f"{ONE_FEATURE} Each neighbor has one vote.",
        table=by_row({"x": values, "label": ys}),
        questions=[*counts, choice],
        steps=[
            "Each line leaves out one row. It lists the three nearest of the other rows, nearest "
            "first, and then the two predictions.",
            by_row(
                {"label": ys, "nearest": three, "k = 1": predictions[1], "k = 3": predictions[3]}
            ),
            *(f"Wrong when k = {k}: {', '.join(rows)}." for k, rows in wrong.items()),
        ],
        lesson=f"Leave-one-out chooses k = {best}. If a row could be its own neighbor, k = 1 "
        "would never make an error, so the test would tell us nothing.",
    )


def column(rng: Random, mean: int, step: int) -> list[int]:
    """Four values, and a query's among them. Their variance is (49 + 1 + 1 + 49) / 4 = 5² steps."""
    gaps = [*several(rng, [-7, -1, 1, 7], 4), pick(rng, [-6, -5, -4, -3, -2, 2, 3, 4, 5, 6])]
    return [mean + gap * step for gap in gaps]


def labels_of(case: Case) -> list[str]:
    return [LABELS[y] for y in case.ys]


def wrong_rows(ys: Sequence[str], predictions: Sequence[str]) -> list[str]:
    return [name for name, y, predicted in zip(NAMES, ys, predictions) if y != predicted]


def which_label(case: Case, k: int) -> Question:
    words = f"Which label wins when k = {k}?"
    task = TASKS["knn_classify"]
    task = replace(task, mistakes=[m for m in task.mistakes if m not in WEIGHTS])
    return ask(words, task, case.but(k=k), LABELS.__getitem__, LABELS)


def which_rows(words: str, case: Case, *own_mistakes: Mistake) -> Question:
    """Each row carries its letter as its target, since a mistake may drop some of the rows."""

    def letters(c: Case) -> Expected:
        found = (sorted(c.ys[row] for row in rows) for rows in neighborhoods(c, c.k))
        return labels(map(", ".join, found), known=())

    task, names = TASKS["nearest"], NAMES[: len(case.xs)]
    task = replace(task, expect=letters, mistakes=[*own_mistakes, *task.mistakes])
    return ask(words, task, case.but(ys=names), str, names)


def squared_distances(case: Case, places: int = 0) -> Table:
    """The rows from nearest to farthest. The coordinates have so many decimal `places`."""
    lines: list[Sequence[object]] = [["row", "Δ₁", "Δ₂", "Δ₁² + Δ₂²"]]
    for square, row in nearest(case.xs, case.query, len(case.xs), metric=squared_euclidean):
        a, b = (fixed(abs(x - q), places) for x, q in zip(case.xs[row], case.query))
        lines.append([NAMES[row], a, b, fixed(square, 2 * places)])
    return lines


def counted(case: Case, k: int) -> str:
    """One vote, in the words of the library's explanation."""
    worked = KNNClassifier(k).fit(case.xs, labels_of(case)).explain(case.query)
    voters = ", ".join(f"{NAMES[step.row]} ({step.target})" for step in worked.steps)
    notes = [note.removesuffix(".") for note in replace(worked, row_name=NAMES.__getitem__).notes()]
    return ". ".join([f"Neighbors when k = {k}: {voters}", *notes]) + "."
