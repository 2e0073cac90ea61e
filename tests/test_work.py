"""The shortcuts for speed are really taken. Calls are counted, since no test may be timed."""

import sys
from functools import partial
from math import sin

import memlearn_ref as m
from memlearn_ref import metrics
from memlearn_ref.kernels import Box
from memlearn_ref.linear import least_squares
from memlearn_ref.scaling import z_score
from memlearn_ref.search import Scan, VPTree
from memlearn_ref.selection import choose_k, choose_sigma, leave_one_out

from .support import each


def calls(job, file="", name=""):
    """How often a job calls the package's functions whose file and name hold these words."""
    count = 0

    def watch(frame, event, _):
        nonlocal count
        code = frame.f_code
        is_named = name in code.co_name and not code.co_name.startswith("<")
        count += (
            event == "call" and is_named and file in code.co_filename.rpartition("memlearn_ref")[2]
        )

    sys.setprofile(watch)
    try:
        job()
    finally:
        sys.setprofile(None)
    return count


def table(n, d=2):
    xs = [[2 + sin(row * (j + 1.7)) for j in range(d)] for row in range(n)]
    return xs, [sin(3 * x[0]) for x in xs]


INPUTS = {
    "floats": (metrics.euclidean, lambda row: [row / 2, 1.0]),
    "one whole number": (metrics.manhattan, lambda row: (row,)),
    "lists and tuples": (metrics.Minkowski(3), lambda row: [[row], (row,)][row % 2]),
    "rows of words": (metrics.hamming, lambda row: [str(row), row, True]),
    "strings": (metrics.levenshtein, str),
    "sets": (metrics.jaccard, lambda row: [{row}, frozenset({row})][row % 2]),
}
TARGETS = [str, float, lambda row: [str(row), row, row > 3][row % 3]]


@each(INPUTS)
def test_ordinary_examples_are_checked_together_and_not_one_by_one(kind):
    metric, make = INPUTS[kind]

    def checks(n, label):
        xs, ys = list(map(make, range(n))), list(map(label, range(n)))
        jobs = [partial(m.knn_classify, xs, ys, xs[0], 1, metric=metric)]
        jobs.append(partial(m.kernel_regress, xs, [0.5] * n, xs[0], 1, metric=metric))
        jobs.append(partial(m.KNNRegressor(1, metric=metric).fit, xs, [1] * n))
        return [calls(job, "_support") for job in jobs]

    for label in TARGETS:
        assert checks(8, label) == checks(16, label)


def test_a_query_is_checked_once_however_many_features_it_has():
    def checks(d):
        xs, ys = table(9, d)
        model = m.KNNRegressor().fit(xs, ys)
        assert (
            calls(partial(model.predict_one, xs[0]), name="as_vector")
            == calls(partial(metrics.euclidean, xs[0], xs[1]), name="as_vector") / 2
        )
        return calls(partial(model.predict_one, xs[0]), "_support")

    assert checks(2) == checks(9)


@each(
    [
        metrics.squared_euclidean,
        metrics.cosine_distance,
        metrics.angular,
        metrics.ScaledEuclidean([1, 2]),
        metrics.Mahalanobis([[2, 1], [1, 2]]),
    ]
)
def test_a_kernel_model_measures_by_chords(metric):
    def formulas(n):
        xs, ys = table(n)
        model = m.KernelRegressor(metric=metric).fit([[x + 1e9, y] for x, y in xs], ys)
        return calls(partial(model.predict_one, [1e9, 9]), "metrics.py")

    assert formulas(10) == formulas(20)


def test_the_minkowski_shortcut_is_used_only_where_it_rules_rows_out():
    for metric, most in (
        (metrics.manhattan, 16),
        (metrics.chebyshev, 16),
        (metrics.Minkowski(4), 256),
    ):
        assert Scan([[0] * most], metric).shortcut.slack == 4
        assert Scan([[0] * (most + 1)], metric).shortcut is None


def test_a_sweep_does_not_ask_each_model_separately():
    xs, ys = table(12)
    labels = [y > 0 for y in ys]
    for job in (
        partial(choose_sigma, m.KernelRegressor(), xs, ys, [0.01, 1]),
        partial(choose_sigma, m.KernelClassifier(), xs, labels, [0.5, 1]),
        partial(choose_k, m.KNNRegressor(), xs, ys),
        partial(choose_k, m.KNNClassifier(), xs, labels),
    ):
        assert calls(job, "local_fits.py", "weighted") == 0


def test_a_narrow_window_weighs_only_the_rows_within_its_reach():
    weighed = []

    class Counted(Box):
        def weight(self, d):
            weighed.append(d)
            return super().weight(d)

        def reach(self, nearest):
            return super().reach(nearest)

    choose_sigma(m.KernelRegressor(kernel=Counted), [[x] for x in range(20)], range(20), [1])
    assert weighed == [1] * 38


def test_leaving_one_out_scales_only_the_rows_that_may_be_neighbors():
    xs, ys = table(60)
    job = partial(leave_one_out, m.KNNRegressor(2, scaling=z_score), xs, ys)
    one_row = calls(partial(z_score(xs), xs[0]), name="as_row")
    assert calls(job, name="as_row") < 60 * 5 * one_row


def test_rows_of_about_equal_weight_are_reflected_together():
    def reflections(n):
        weights = [1 + row / n for row in range(n)]
        return calls(partial(least_squares, *table(n), weights), name="reflect")

    assert reflections(10) == reflections(40)


def test_euclidean_leaves_are_large_and_others_hold_one_row():
    xs, _ = table(65)
    assert (
        not VPTree(xs[:64], metrics.euclidean).root.shells
        and VPTree(xs, metrics.euclidean).root.shells
    )
    assert VPTree(xs[:2], metrics.manhattan).root.shells
