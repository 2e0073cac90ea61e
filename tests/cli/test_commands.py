import itertools
import math
import os
import subprocess
import sys

import pytest

import memlearn_ref as m
from memlearn_ref.cli import experiment, main, progress
from memlearn_ref.datasets import load
from memlearn_ref.kernels import InverseDistance, Tricube
from memlearn_ref.metrics import Mahalanobis, Minkowski
from memlearn_ref.scaling import min_max, z_score
from memlearn_ref.selection import choose_k, choose_sigma, cross_validate

from ..support import ROOT, outside_file

FILM = ("predict", "films", "--query", "110,2.7")
ONE_HOT = "color,x,y\nred,1,3\nblue,2,14\nred,3,7\nblue,5,20\nred,6,13\nblue,8,26\n"


def test_evaluate_shows_each_kind_of_model_beside_a_baseline(run):
    report = run("evaluate", "nile", "--json")
    models = [result["model"] for result in report["results"]]
    assert (report["rows"], models) == (100, ["knn"] * 6 + ["kernel"] * 8 + ["linear"])
    assert all(result["mse"] >= result["mae"] ** 2 for result in report["results"])
    assert report["baseline"]["mse"] > report["results"][-1]["mse"]
    assert run("evaluate", "wine", "--json")["baseline"] == {
        "model": "majority",
        "accuracy": 71 / 178,
    }


@pytest.mark.parametrize(
    "options, model, validation",
    [
        ("--k 3", m.KNNRegressor(3, scaling=z_score), {}),
        ("--k 3 --folds 7 --seed 4 --scale none", m.KNNRegressor(3), {"folds": 7, "seed": 4}),
        (
            "--k 4 --metric minkowski:3 --weighting inverse-square --scale minmax --folds loo",
            m.KNNRegressor(4, metric=Minkowski(3), weighting=InverseDistance(2), scaling=min_max),
            {"folds": 12},
        ),
        (
            "--sigma 4 --weighting tricube",
            m.KernelRegressor(4, kernel=Tricube, scaling=z_score),
            {},
        ),
        ("--sigma 2 --model local-linear", m.LocalLinearRegressor(2, scaling=z_score), {}),
        ("--model linear", m.LinearRegressor(), {}),
    ],
)
def test_evaluate_reports_the_librarys_cross_validation(options, model, validation, run):
    films = load("films").shuffled(validation.get("seed", 0))
    [result] = run("evaluate", "films", "--json", *options.split())["results"]
    assert result["mse"] == pytest.approx(
        cross_validate(model, films.xs, films.ys, **validation).loss
    )


@pytest.mark.parametrize("search", ["kdtree", "vptree"])
def test_an_exact_index_changes_no_score(search, run):
    assert run("evaluate", "iris", "--search", search) == run("evaluate", "iris")


@pytest.mark.parametrize("scale, right", [("none", 137), ("zscore", 170)])
def test_scaling_rescues_the_wines(scale, right, run):
    report = run("evaluate", "wine", "--k", "1", "--folds", "loo", "--scale", scale, "--json")
    assert report["results"] == [{"model": "knn", "k": 1, "accuracy": right / 178}]


def test_an_unmarked_id_ruins_the_scores_until_it_is_ignored(run):
    path = str(outside_file("tables", "breast-cancer-wisconsin.data"))
    words = ("evaluate", path, "--k", "1", "--folds", "loo", "--scale", "none", "--json")
    right = [run(*words, *more)["results"][0]["accuracy"] * 683 for more in ([], ["--ignore", "1"])]
    assert right == pytest.approx([429, 655], abs=2)


def test_an_empty_window_costs_only_its_own_score(run):
    report = run("evaluate", "films", "--weighting", "box", "--sigma", "0.01,inf", "--json")
    assert [result["sigma"] for result in report["results"]] == ["Infinity"]
    assert report["results"][0]["mse"] == pytest.approx(report["baseline"]["mse"])
    assert "at line 2, the window is empty" in report["refused"][0]["refused"]


def test_predict_chooses_what_is_not_given_by_leave_one_out(run):
    films = load("films").shuffled()
    for key, model, choose, more in (
        ("k", m.KNNRegressor(scaling=z_score), choose_k, ()),
        ("sigma", m.KernelRegressor(scaling=z_score), choose_sigma, ("--model", "kernel")),
    ):
        report = run(*FILM, "--json", *more)
        losses = choose(model, films.xs, films.ys).losses
        chosen = choose(model, films.xs, films.ys, [report[key]]).losses[report[key]]
        assert chosen <= min(losses.values()) * (1 if key == "k" else 1.02)
        model.set_params(**{key: report[key]}).fit(films.xs, films.ys)
        assert report["prediction"] == model.predict_one([110, 2.7])
        products = [step["share"] * step["target"] for step in report["table"]]
        assert math.fsum(products) == pytest.approx(report["prediction"])
        assert report["table"][0]["row"] == 3  # the file's line


def test_the_mahalanobis_distance_is_learned_from_the_data(run):
    films = load("films")
    [step] = run(*FILM, "--k", "1", "--metric", "mahalanobis", "--json")["table"]
    [expected] = m.nearest(films.xs, [110, 2.7], 1, metric=Mahalanobis.from_data(films.xs))
    assert step["distance"] == pytest.approx(expected.distance)


@pytest.mark.parametrize("options", ["--model linear", "--model local-linear --sigma 3"])
def test_lines_cope_with_one_hot_columns(options, run, write):
    words = (write(ONE_HOT), "--json", *options.split())
    assert run("predict", "--query", "blue,-4", *words)["prediction"] == pytest.approx(2)
    assert run("evaluate", "--folds", "loo", *words)["results"][0]["mse"] < 1e-20


@pytest.mark.parametrize("metric", ["levenshtein", "jaccard"])
def test_text_can_be_the_input(metric, run, write):
    path = write("text,topic\nlate goal wins,sport\nvote wins seat,politics\n")
    words = ("--query", "goal, late goal", "--metric", metric, "--json")
    assert run("predict", path, *words)["prediction"] == "sport"


def test_an_option_given_twice_adds_up(run):
    report = run(
        "evaluate", "iris", "--ignore", "1", "--ignore", "2", "--k", "1", "--k", "5", "--json"
    )
    assert [result["k"] for result in report["results"]] == [1, 5]
    assert "Features (2): petal_length, petal_width" in report["reading"]


@pytest.mark.parametrize(
    "words",
    [
        ["films", "--query", "-1,2"],
        ["films", "--query=-1,2"],
        ["films", "--query", "-1, 2"],
        ["films", "--query", "-1 2"],
        ["films", "--query", "-1", "2", "--k", "3"],
        ["films", "--query", "-1,", "2"],
        ["--query", "-1,2", "films"],
        ["--query", "-1e0", "2", "films"],
        ["--query", "-1", "2", "--k", "3", "films"],
    ],
    ids=" ".join,
)
def test_a_query_may_have_spaces_and_start_with_a_minus(words, run):
    assert "Query: (-1, 2)" in run("predict", *words)


def test_a_value_in_a_query_may_have_a_space_of_its_own(run, write):
    path = write("city;x;y\nNew York;1,5;a\nRome;2;b\nRome;3;b\n")
    for query in (["New York", "1,5"], ["new york,1.5"], ['"New York" 1,5']):
        assert "Query: (1, 0, 1.5)" in run("predict", path, "--query", *query)


def test_a_files_text_cannot_steer_the_terminal(run, write):
    path = write("who,x\x1b[2J,y\na\x1b[2J,1,b\x1b[2J\nc,2,d\n")
    assert "\x1b" not in run("predict", path, "--query", "1")


@pytest.mark.parametrize(
    "words, cause",
    [
        ("evaluate missing.csv", "missing.csv is not a file, nor one of: iris"),
        ("evaluate iris --target colour", "no column 'colour'; the 5 columns are sepal_length"),
        ("evaluate iris --features species", "species is the target"),
        ("evaluate iris --task regression", "regression needs numbers"),
        ("evaluate iris --model linear", "a regression task"),
        ("evaluate iris --k 0", "k must be a whole number"),
        ("evaluate iris --k 121", "only 120 examples to train on"),
        ("evaluate iris --k many", "argument --k: invalid"),
        ("evaluate iris --sigma nan", "sigma must be a positive number"),
        ("evaluate iris --folds 1", "folds must be a whole number, at least 2"),
        ("evaluate iris --metric taxicab", "--metric is 'taxicab'; choose euclidean"),
        ("evaluate iris --metric levenshtein", "needs one feature"),
        ("evaluate iris --metric angular --search kdtree", "coordinate-wise"),
        ("evaluate iris --model kernel --k 3", "--k does not apply to the kernel model"),
        ("evaluate iris --k 3 --weighting box", "--weighting box does not apply to the knn"),
        ("evaluate iris --sigma 0.01 --weighting box", "the window is empty"),
        ("evaluate restaurants", "is different in every row"),
        ("evaluate README.md --encoding klingon", "no text encoding called 'klingon'"),
        ("predict films", "required: --query"),
        ("predict films --query 1", "1 value(s), but it needs 2: minutes, action"),
        ("predict --query 1,2", "needs both DATA and a --query"),
        ("predict films --query 1 2 3", "3 value(s), but it needs 2"),
        ("predict films --query 1,2x", "action is '2x', which is not a number"),
        ("predict films --query 1,,2", "3 value(s), but it needs 2"),
        ("predict films --query 1,long", "action is 'long', which is not a number"),
        ("predict films --query 1,2 --k 1 --sigma 1", "one --k or one --sigma"),
        ("predict iris --target 1 --query 1,2,3,rose", "'rose', not one of setosa"),
        ("frobnicate", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(words, cause, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert main(words.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("memlearn: ") and cause in line


def test_ctrl_c_ends_a_run_cleanly(capsys, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(experiment, "predict_hidden", interrupted)
    assert main(["evaluate", "iris"]) == 130
    assert capsys.readouterr().err == "memlearn: stopped\n"


@pytest.mark.parametrize(
    "terminal, first",
    [(True, "Work: 1 of 50, about 49 s left"), (False, "Work will take about 47 s more.")],
)
def test_a_long_run_says_early_how_long_it_will_take(terminal, first, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(progress.time, "monotonic", itertools.count().__next__)
        patch.setattr(sys.stderr, "isatty", lambda: terminal)
        assert list(progress.progress(range(50), 50, "Work")) == list(range(50))
    lines = capsys.readouterr().err.splitlines()
    assert lines[0] == first and len(lines) == (51 if terminal else 1)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_console_that_lacks_a_labels_letters_still_gets_the_answer(encoding, write):
    words = ["-m", "memlearn_ref", "predict", write("x,y\n1,ağaç\n9,su\n"), "--query", "2"]
    env = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([sys.executable, *words], cwd=ROOT, env=env, capture_output=True)
    assert done.returncode == 0 and rb"Prediction: a\u011fa" in done.stdout


def test_the_readme_shows_what_its_commands_print():
    blocks = (ROOT / "README.md").read_text("utf-8").split("$ python ")[1:]
    assert blocks
    for block in blocks:
        command, *shown = block.split("```")[0].splitlines()
        done = subprocess.run([sys.executable, *command.split()], cwd=ROOT, capture_output=True)
        printed = done.stdout.decode().splitlines()
        assert [line for line in shown if line not in [*printed, "..."]] == []
