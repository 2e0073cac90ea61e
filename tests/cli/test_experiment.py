"""Scores: the file's order does not matter, a large table is sampled, and the details add up."""

import math
import random
from pathlib import Path
from statistics import fmean, pstdev, stdev

import pytest

from memlearn_ref import KNNClassifier, KNNRegressor
from memlearn_ref.cli import experiment, predict
from memlearn_ref.datasets import load
from memlearn_ref.scaling import z_score
from memlearn_ref.selection import choose_k, cross_validate

SORTED = Path(__file__).with_name("tables") / "sorted_by_class.csv"


@pytest.fixture
def small_limits(monkeypatch):
    """Tables of over 90 rows count as large, and 25 of their rows are scored."""
    monkeypatch.setattr(predict, "FEW_ROWS", 90)
    monkeypatch.setattr(experiment, "LARGE", 90)
    monkeypatch.setattr(experiment, "SAMPLE", 25)
    monkeypatch.setattr(experiment, "PAIRS", 0)


@pytest.mark.parametrize(
    "words", ["evaluate", "evaluate --folds loo", "predict --query no", "predict --query no --k 3"]
)
def test_the_order_of_the_rows_changes_nothing(words, run, write):
    command, *options = words.split()
    header, *rows = SORTED.read_text().splitlines()
    answers = []
    for order in (rows, rows[::-1], random.Random(0).sample(rows, len(rows))):
        report = run(command, write("\n".join([header, *order])), *options, "--json")
        answers.append([report.get(key) for key in ("results", "baseline", "k", "prediction")])
    assert answers[0] == answers[1] == answers[2]


def test_ties_do_not_go_to_the_class_that_comes_first(run):
    [result] = run("evaluate", str(SORTED), "--k", "5", "--json")["results"]
    assert result["accuracy"] == 0.8


def test_predict_says_which_order_settles_its_ties(run):
    words = ("predict", str(SORTED), "--query", "yes")
    assert "The rows were shuffled" in run(*words)
    words = ("predict", str(SORTED.with_name("sorted_with_repeats.csv")), "--query", "upper")
    assert run(*words, "--k", "5", "--json")["prediction"] == "yes"


@pytest.mark.parametrize("folds, count", [("5", 5), ("loo", 100)])
def test_a_sample_takes_as_many_rows_from_each_fold(folds, count, small_limits, run):
    nile = load("nile").shuffled(3)
    whole = cross_validate(KNNRegressor(4, scaling=z_score), nile.xs, nile.ys, folds=count, seed=3)
    rows = [row for test in whole.tests for row in test[:5]][:25]
    losses = [(nile.ys[row] - whole.predictions[row]) ** 2 for row in rows]
    words = ("evaluate", "nile", "--k", "4", "--seed", "3", "--folds", folds)
    report = run(*words, "--json")
    [result] = report["results"]
    assert (report["rows"], report["scored_rows"]) == (100, 25)
    assert result["mse"] == pytest.approx(fmean(losses))
    squares = [(y - fmean(nile.ys)) ** 2 for y in nile.ys]
    unseen = max(1, pstdev(squares) / pstdev(squares[row] for row in rows))
    assert result["standard_error"] == pytest.approx(unseen * stdev(losses) / 5)
    assert "Sample: 25 of the 100 rows" in run(*words) and "standard error" in run(*words)

    [result] = run(*words, "--json", "--all-rows")["results"]
    assert result["mse"] == pytest.approx(whole.loss) and "standard_error" not in result


def test_every_model_is_scored_on_the_same_sample(small_limits, run):
    report = run("evaluate", "nile", "--sigma", "inf", "--json")
    assert report["results"][0]["mse"] == pytest.approx(report["baseline"]["mse"])
    report = run("evaluate", "nile", "--model", "linear", "--details", "--json")
    assert report["results"][0]["mse"] == pytest.approx(fmean(report["details"]["fold_mse"]))


@pytest.mark.parametrize("kind", ["categories", "skewed"])
def test_the_whole_score_is_usually_within_two_standard_errors(kind, monkeypatch, run, write):
    for name, value in (("LARGE", 100), ("SAMPLE", 100), ("PAIRS", 0)):
        monkeypatch.setattr(experiment, name, value)
    rng = random.Random(1)
    rows = [f"{rng.choice('ab')},{'yes' if rng.random() < 0.7 else 'no'}" for _ in range(400)]
    if kind == "skewed":
        rows = [f"{rng.random()},{math.exp(4 * rng.random() ** 20)}" for _ in range(400)]
    words, misses = ("evaluate", write("\n".join(["x,y", *rows])), "--k", "1", "--json"), 0
    key = "mse" if kind == "skewed" else "accuracy"
    for seed in map(str, range(20)):
        [sample] = run(*words, "--seed", seed)["results"]
        [whole] = run(*words, "--seed", seed, "--all-rows")["results"]
        misses += abs(sample[key] - whole[key]) > 2 * sample["standard_error"]
    assert misses <= 2


def test_predict_chooses_k_on_the_sample_and_then_uses_every_row(small_limits, run):
    ks = ",".join(map(str, range(1, 31)))
    results = run("evaluate", "iris", "--k", ks, "--json")["results"]
    best = max(results, key=lambda result: (result["accuracy"], result["k"]))
    words = ("predict", "iris", "--query", "6,3,4.8,1.8")
    report = run(*words, "--json")
    share = report["sample"]["accuracy"]
    assert (report["k"], share) == (best["k"], best["accuracy"])
    assert report["sample"]["standard_error"] == pytest.approx(math.sqrt(share * (1 - share) / 24))
    assert "standard error" in run(*words) and "Sample" not in run(*words, "--all-rows")
    assert len(run(*words, "--model", "kernel", "--json")["table"]) == 150


def test_predict_uses_folds_where_leave_one_out_would_be_slow(run, monkeypatch):
    words = ("predict", "films", "--query", "110,2.7")
    monkeypatch.setattr(predict, "FEW_ROWS", 11)
    films = load("films").shuffled()
    k = choose_k(KNNRegressor(scaling=z_score), films.xs, films.ys, folds=5).best
    assert f"k = {k} (chosen by 5-fold cross-validation)" in run(*words)
    assert "(chosen by leave-one-out)" in run(*words, "--folds", "loo")


def test_details_are_those_of_the_librarys_cross_validation(run):
    wine = load("wine").shuffled()
    found = cross_validate(KNNClassifier(5), wine.xs, wine.ys)
    words = ("evaluate", "wine", "--k", "5", "--scale", "none", "--details")
    details, text = run(*words, "--json")["details"], run(*words)
    pairs, labels = list(zip(wine.ys, found.predictions)), sorted(set(wine.ys))
    matrix = [[pairs.count((y, predicted)) for predicted in labels] for y in labels]
    precision = [matrix[i][i] / sum(row[i] for row in matrix) for i in range(3)]
    recall = [matrix[i][i] / sum(matrix[i]) for i in range(3)]
    assert details == {
        "model": "knn",
        "k": 5,
        "fold_accuracy": found.fold_scores,
        "labels": labels,
        "confusion_matrix": matrix,
        "precision": precision,
        "recall": recall,
        "macro_precision": pytest.approx(fmean(precision)),
        "macro_recall": pytest.approx(fmean(recall)),
    }
    lines = [line.split() for line in text.splitlines()]
    assert ["class_1", *map(str, matrix[1])] in lines
    assert ["class_1", f"{precision[1]:.1%}", f"{recall[1]:.1%}"] in lines
    assert ", ".join(f"{score:.1%}" for score in found.fold_scores) in text


def test_of_several_settings_the_best_gets_the_details(run):
    report = run("evaluate", "nile", "--k", "1,9,60", "--details", "--json")
    best = min(report["results"], key=lambda result: result["mse"])
    assert report["details"]["k"] == best["k"] == 9
    assert fmean(report["details"]["fold_mse"]) == pytest.approx(best["mse"])
