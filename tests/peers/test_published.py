"""Figures from books, standards and other programs, reproduced (see docs/published.md)."""

import csv
import math
from statistics import fmean, stdev

from pytest import approx

import memlearn_ref as m
from memlearn_ref import metrics
from memlearn_ref._support.inputs import as_points
from memlearn_ref.curse import edge_length, median_nearest_distance
from memlearn_ref.datasets import load
from memlearn_ref.linear import least_squares
from memlearn_ref.local_fits import smallest_label, weighted_vote
from memlearn_ref.scaling import z_score
from memlearn_ref.scores import mean_squared_error, r_squared
from memlearn_ref.search import Scan
from memlearn_ref.selection import choose_sigma

from ..support import outside_file


def table(name, target):
    data = load(outside_file("published", "data", f"{name}.csv"), target=target)
    return data.xs, data.ys


def records(name):
    text = outside_file("published", "data", f"{name}.csv").read_text("utf-8")
    return [{key: float(v) for key, v in row.items()} for row in csv.DictReader(text.splitlines())]


def test_optdigits_accuracies_for_k_from_1_to_11():
    (xs, ys), (queries, truth) = table("optdigits_train", "digit"), table("optdigits_test", "digit")
    index = Scan(xs)
    ballots = [[ys[row] for _, row in index.nearest(query, 11)] for query in queries]
    found = [
        100
        * fmean(weighted_vote(b[:k], [1] * k, smallest_label) == y for b, y in zip(ballots, truth))
        for k in range(1, 12)
    ]
    published = [98.0, 97.38, 97.83, 97.61, 97.89, 97.77, 97.66, 97.66, 97.72, 97.55, 97.89]
    assert found == approx(published, abs=0.005)


def test_islr_exercise_2_7():
    xs, ys = table("islr_ex2_7", "Y")
    assert [metrics.squared_euclidean(x, [0, 0, 0]) for x in xs] == [9, 4, 10, 5, 2, 3]
    assert [m.knn_classify(xs, ys, [0, 0, 0], k) for k in (1, 3)] == ["Green", "Red"]
    assert [row + 1 for _, row in m.nearest(xs, [0, 0, 0], 3)] == [5, 6, 2]


def test_vowel_nearest_neighbor():
    score = m.KNNClassifier(1).fit(*table("vowel_train", "y")).score(*table("vowel_test", "y"))
    assert score == 260 / 462 and 1 - score == approx(0.44, abs=0.005)


def test_ionosphere_nearest_neighbor():
    xs, ys = table("ionosphere", "class")

    def score(**options):
        return m.KNNClassifier(1, **options).fit(xs[:200], ys[:200]).score(xs[200:], ys[200:])

    assert 100 * score() == approx(92.1, abs=0.05)
    assert score(metric=metrics.manhattan) == 145 / 151
    assert score(scaling=z_score) > 0.85  # though one column is all zero


def test_esl_mixture_training_errors():
    xs, ys = table("esl_mixture", "y")
    assert 1 - m.KNNClassifier(15).fit(xs, ys).score(xs, ys) == approx(0.155, abs=1e-12)
    fits = m.LinearRegressor().fit(xs, ys).predict(xs)
    assert fmean((fit > 0.5) != y for fit, y in zip(fits, ys)) == approx(0.27, abs=1e-12)


def test_the_curse_in_closed_form():
    assert edge_length(0.1, 10) == approx(0.8, abs=0.05)
    found = [edge_length(0.01, 10), edge_length(0.1, 2), edge_length(0.1, 3)]
    assert found == approx([0.63, 0.32, 0.46], abs=0.005)
    assert median_nearest_distance(500, 10) == approx(0.52, abs=0.005)


def test_scipy_iris_distances():
    xs = as_points(list(row.values()) for row in records("iris_scipy"))
    ours = {
        "euclidean": metrics.euclidean,
        "cityblock": metrics.manhattan,
        "chebyshev": metrics.chebyshev,
        "minkowski-3.2": metrics.Minkowski(3.2),
        "minkowski-5.8": metrics.Minkowski(5.8),
        "seuclidean": metrics.ScaledEuclidean([1 / stdev(column) for column in zip(*xs)]),
        "cosine": metrics.cosine_distance,
    }
    pairs = records("iris_scipy_pdist")
    assert len(pairs) > 1000
    for pair in pairs:
        a, b = xs[int(pair.pop("i"))], xs[int(pair.pop("j"))]
        assert {name: metric(a, b) for name, metric in ours.items()} == approx(pair, abs=1e-6)


def test_r_smooths_the_nile_alike():
    nile = load("nile")
    years = [[1871], [1890], [1898.5], [1913], [1940], [1970]]
    fitted = m.KernelRegressor(5.241791).fit(nile.xs, nile.ys).predict(years)
    from_r = [1112.471108, 1080.262213, 984.202229, 831.352178, 819.833134, 805.605861]
    assert fitted == approx(from_r, abs=0.02)
    choice = choose_sigma(m.KernelRegressor(), nile.xs, nile.ys)
    assert choice.best == approx(2.3413309876224067, abs=1e-4)
    assert choice.losses[choice.best] == approx(17189.55986061063, abs=1e-4)


def test_np_vignette_on_wages():
    xs, ys = table("cps71", "logwage")
    squares = [[age, age * age] for (age,) in xs]
    assert least_squares(squares, ys) == approx([10.04198, 0.17313, -0.00198], abs=5e-6)
    score = m.LinearRegressor().fit(squares, ys).score(squares, ys)
    assert score == approx(0.230769034360047, abs=1e-10)
    fits = m.LocalLinearRegressor(2.81 * math.sqrt(2)).fit(xs, ys).predict(xs)
    assert math.sqrt(mean_squared_error(ys, fits)) == approx(0.522, abs=0.001)
    centered = ([v - fmean(ys) for v in values] for values in (ys, fits))
    assert metrics.cosine_similarity(*centered) ** 2 == approx(0.325, abs=0.001)  # np's own R²


def certified(xs, ys):
    """The coefficients, the residual deviation and R², as NIST lists them."""
    fits, freedom = m.LinearRegressor().fit(xs, ys).predict(xs), len(xs) - len(xs[0]) - 1
    return [*least_squares(xs, ys), math.dist(ys, fits) / math.sqrt(freedom), r_squared(ys, fits)]


def test_nist_norris():
    nist = [-0.262323073774029, 1.00211681802045, 0.884796396144373, 0.999993745883712]
    assert certified(*table("nist_norris", "y")) == approx(nist, rel=1e-10)


def test_nist_longley():
    nist = [-3482258.63459582, 15.0618722713733, -0.035819179292591, -2.02022980381683]
    nist += [-1.03322686717359, -0.0511041056535807, 1829.15146461355]
    nist += [304.854073561965, 0.995479004577296]
    assert certified(*table("nist_longley", "TOTEMP")) == approx(nist, rel=1e-9)
