"""What the page holds is what the learners say; and the command is careful with files."""

import argparse
import json
import random
import re
from dataclasses import replace

import pytest

from memlearn_ref import KernelRegressor, KNNClassifier, knn_regress
from memlearn_ref._support.text import show
from memlearn_ref.cli import main
from memlearn_ref.cli.explore import add_arguments, drawable
from memlearn_ref.datasets import load
from memlearn_ref.figures.axes import around
from memlearn_ref.figures.plots import class_styles, tint
from memlearn_ref.figures.svg import Panel
from memlearn_ref.metrics import manhattan
from memlearn_ref.scaling import z_score
from memlearn_ref.vectors import mean

from ..support import ROOT
from .test_map import queries as map_queries

CURVE = load("curve")
PEOPLE = ROOT / "tests/cli/tables/people.csv"
PEOPLE_HOURS = [PEOPLE, "--features", "hours", "--target", "grade"]
QUICK = ["explore", "films", "--k", "1", "--out"]


def queries(results):
    return [float(query["label"].split()[-1]) for query in results["queries"]]


def test_both_sliders_run_from_one_neighbor_to_the_global_mean(curve):
    _, results = curve
    assert [slider["setting"] for slider in results["sliders"].values()] == ["k", "σ"]
    for slider in results["sliders"].values():
        first, last = slider["stops"][0], slider["stops"][-1]
        for x, answer in list(zip(queries(results), first["answers"]))[::2]:  # the others tie
            one = knn_regress(CURVE.xs, CURVE.ys, [x], 1)
            assert answer["notes"].split("\n")[-1] == f"Prediction: {show(one)}"
        flat = {answer["notes"] for answer in last["answers"]}
        assert flat == {f"Prediction: {show(mean(CURVE.ys))}"}
        assert len(set(last["curve"].split()[1::2])) == 1


def test_table_is_the_learners_explanation(explore):
    _, results = explore("curve", "--sigma", "0.2")
    [slider] = results["sliders"].values()
    model = KernelRegressor(0.2, scaling=z_score).fit(CURVE.xs, CURVE.ys)
    for x, answer in zip(queries(results), slider["stops"][0]["answers"]):
        worked = replace(model.explain([x]), row_name=lambda row: str(CURVE.lines[row]))
        assert [line.split("\t") for line in answer["table"].split("\n")] == worked.cells()


def test_disks_lie_on_the_neighbors_of_unsorted_rows(explore):
    _, results = explore("films", "--k", "1")
    [slider] = results["sliders"].values()
    for query, answer in zip(results["queries"], slider["stops"][0]["answers"]):
        radii = [radius for radius, count in answer["radii"] for _ in range(count)]
        gaps = [abs(left - query["left"]) for left, _ in results["points"]]
        [chosen] = [gap for gap, radius in zip(gaps, radii) if radius]
        assert chosen <= min(gaps) + 0.2


def test_scores_are_those_of_evaluate(explore, capsys):
    words = ["nile", "--k", "3,9", "--weighting", "inverse", "--folds", "4", "--seed", "7"]
    assert main(["evaluate", *words, "--json"]) == 0
    errors = [result["mse"] for result in json.loads(capsys.readouterr().out)["results"]]
    [slider] = explore(*words)[1]["sliders"].values()
    assert [stop["score"].split()[-1] for stop in slider["stops"]] == list(map(show, errors))
    assert slider["start"] == errors.index(min(errors))


def test_map_is_that_of_a_model_with_that_k_and_metric(wines):
    data = load("wine", features=["alcohol", "proline"])
    panel = Panel("", *(around("", column) for column in zip(*data.xs)), 380, 380)
    model = KNNClassifier(1, metric=manhattan, scaling=z_score).fit(data.xs, data.ys)
    places = data.xs + [query for *_, query in map_queries(wines[1]["grid"])]
    expected = tint(panel, model.predict_one, places, class_styles(data.ys))
    assert wines[1]["sliders"]["manhattan"]["stops"][0]["map"] == expected


@pytest.mark.parametrize("options", ["", "--scale minmax", "--scale none", "--metric mahalanobis"])
def test_a_local_lines_slope_is_in_the_datas_units(options, explore, tmp_path):
    data = tmp_path / "line.csv"
    data.write_text("x,y\n" + "".join(f"{x}.5,{3 * x}.25\n" for x in (100, 170, 210, 340, 400)))
    _, results = explore(data, "--model", "local-linear", "--sigma", "900", *options.split())
    [slider] = results["sliders"].values()
    assert all("+ (3) * (x - query)\nPred" in a["notes"] for a in slider["stops"][0]["answers"])


def test_empty_window_is_a_gap_with_its_reason(explore):
    words = [
        "--task",
        "classification",
        "--target",
        "4",
        "--features",
        "minutes",
        "--weighting",
        "box",
    ]
    [slider] = explore("films", *words, "--sigma", "0.1")[1]["sliders"].values()
    [stop] = slider["stops"]
    assert stop["curve"].count("M") > 1
    assert any("the window is empty" in answer["notes"] for answer in stop["answers"])


def test_a_wide_bundled_table_shows_its_first_numbers_that_vary_and_says_so():
    parser = argparse.ArgumentParser()
    add_arguments(parser)
    data = drawable(parser.parse_args(["digits"]))
    assert data.features == load("digits").features[1:3] and data.notes[-1].startswith("Showing")


def test_a_file_that_is_sorted_by_class_does_not_favor_its_first_class(explore, tmp_path):
    data = tmp_path / "sorted.csv"
    data.write_text("x,y\n" + "1,no\n2,no\n" * 5 + "1,yes\n2,yes\n" * 45)
    [slider] = explore(data, "--k", "5")[1]["sliders"].values()
    assert all(a["notes"].endswith("Prediction: yes") for a in slider["stops"][0]["answers"])


def test_long_table_is_sampled_and_the_page_says_so(explore, tmp_path):
    rng, data = random.Random(0), tmp_path / "long.csv"
    data.write_text("x,y\n" + "".join(f"{rng.random()},{line / 2}\n" for line in range(2, 2500)))
    page, results = explore(data, "--k", "1", "--search", "kdtree")
    assert len(results["points"]) == 2000 and "Sample: " in page.read_text("utf-8")
    assert str(tmp_path) not in page.read_text("utf-8")
    for answer in results["sliders"]["k nearest neighbors"]["stops"][0]["answers"]:
        line, *_, target, _ = answer["table"].split("\n")[1].split("\t")
        assert float(target) == int(line) / 2  # each row kept its own target and line number


@pytest.mark.parametrize("options", ["", "--ignore name", "--ignore email"])
def test_page_holds_only_the_columns_in_use(options, explore):
    text = explore(*PEOPLE_HOURS, "--k", "3", *options.split())[0].read_text("utf-8")
    assert "hours" in text and not any(word in text for word in ("example.edu", "email", "Person"))


def test_page_holds_the_names_that_were_asked_for(explore):
    path, results = explore(*PEOPLE_HOURS, "--k", "3", "--names", "name")
    assert results["rows"]["heading"][:2] == ["row", "name"]
    assert results["rows"]["cells"]["9"][0] == "Person 7"
    assert "example.edu" not in path.read_text("utf-8")


def test_a_query_on_dates_is_labeled_with_its_date(explore):
    _, results = explore(PEOPLE.with_name("dates.csv"), "--k", "1")
    assert "day (days since 1970)" in results["svg"]
    assert any(
        re.fullmatch(r"Query: 19020(\.0)? \(2022-01-28\)", q["label"]) for q in results["queries"]
    )


def test_no_page_passes_the_size_limit(curve, wines, tmp_path, monkeypatch, capsys):
    assert all(page.stat().st_size < 3_000_000 for page, _ in (curve, wines))
    monkeypatch.setattr("memlearn_ref.explore.page.MOST_BYTES", 1000)
    assert main([*QUICK, str(tmp_path / "page.html")]) == 2
    assert "3 MB" in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_only_its_own_page_is_replaced(tmp_path, capsys):
    page = tmp_path / "page.html"
    assert main([*QUICK, str(page)]) == main([*QUICK, str(page)]) == 0
    page.write_text("<h1>My notes</h1>")
    for out in (page, tmp_path, tmp_path / "absent" / "page.html"):
        assert main([*QUICK, str(out)]) == 2
    assert page.read_text() == "<h1>My notes</h1>"
    assert "explore did not write it" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("films --features minutes,action", "one numeric feature"),
        ("iris --features 1,2,3", "one numeric feature"),
        ("iris --sigma 1", "a kernel needs one feature"),
        ("curve --model linear", "a k or a sigma"),
        ("curve --metric levenshtein", "a metric on numbers"),
        ("curve --k 52", "only 51 examples"),
        ("curve --k 0", "at least 1"),
        ("curve --sigma 0", "positive"),
        ("curve --k " + ",".join(map(str, range(1, 22))), "at most 20"),
    ],
)
def test_bad_request_gets_one_line_and_no_page(words, cause, tmp_path, capsys):
    assert main(["explore", *words.split(), "--out", str(tmp_path / "page.html")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "features, cause",
    [
        ("a,b", "y is a quantity: give one feature, or add --task classification"),
        ("a,b,c", "--features names 3: give fewer"),
        ("kind", "kind holds words"),
        ("text", "this table has only text"),
    ],
)
def test_a_refusal_asks_only_for_what_would_help(features, cause, tmp_path, capsys):
    rows = [f"{i * i},{i % 7},{i % 3},{'uv'[i % 2]},word {'x' * i},{i / 3}" for i in range(20)]
    (tmp_path / "t.csv").write_text("\n".join(["a,b,c,kind,text,y", *rows]))
    words = [
        tmp_path / "t.csv",
        "--features",
        features,
        "--target",
        "y",
        "--out",
        tmp_path / "p.html",
    ]
    assert main(["explore", *map(str, words)]) == 2 and cause in capsys.readouterr().err
