"""Edit one formula in a copy of the source, as a student would. Everything must follow the edit.

The expected answers come from calling the edited formula directly, in plain loops.
"""

import ast
import json
import math
import random
import shutil
import sys
from importlib import import_module
from statistics import fmean

import pytest
from pytest import approx

from memlearn_ref import catalog, metrics

from ..support import ROOT

rng = random.Random(3)
XS = [[rng.uniform(-3, 3), rng.uniform(-3, 3)] for _ in range(70)]  # several leaves of each tree
YS = [x * y + rng.random() for x, y in XS]
LABELS = ["abc"[int(y) % 3] for y in YS]
QUERIES = [[rng.uniform(-3, 3), rng.uniform(-3, 3)] for _ in range(8)]


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """A function that puts each `return` of one formula into a template, and imports the copy."""

    def edit(module, name, template):
        skipped = shutil.ignore_patterns("__pycache__")
        copy = shutil.copytree(ROOT / "memlearn_ref", tmp_path / "edited", ignore=skipped)
        formula = tree = ast.parse((copy / f"{module}.py").read_bytes())
        for part in name.split("."):
            [formula] = [node for node in formula.body if getattr(node, "name", "") == part]
        for node in ast.walk(formula):
            if isinstance(node, ast.Return):
                node.value = ast.parse(template.format(ast.unparse(node.value))).body[0].value
        (copy / f"{module}.py").write_text(ast.unparse(tree), "utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        for part in ("catalog", "cli", "curse", "density"):
            import_module(f"edited.{part}")
        return sys.modules["edited"]

    yield edit
    for name in [name for name in sys.modules if name.split(".")[0] == "edited"]:
        del sys.modules[name]


@pytest.fixture
def command(tmp_path, capsys):
    """A function that runs a command of the copy on the examples, and gives its JSON."""
    path = tmp_path / "table.csv"
    path.write_text("a,b,y\n" + "".join(f"{a},{b},{y}\n" for (a, b), y in zip(XS, YS)))

    def run(m, name, *words):
        assert m.cli.main([name, str(path), *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def without(row, values):
    return values[:row] + values[row + 1 :]


def loo_loss(predict, ys=YS):
    """Leave-one-out, for a function (xs, ys, query) -> prediction."""
    found = [predict(without(row, XS), without(row, ys), x) for row, x in enumerate(XS)]
    return fmean((p - y) ** 2 if ys is YS else p != y for p, y in zip(found, ys))


def weighted(weights, ys):
    if isinstance(ys[0], str):
        return max("abc", key=lambda c: sum(w for w, y in zip(weights, ys) if y == c))
    return sum(w * y for w, y in zip(weights, ys)) / sum(weights)


# Metrics

ARGUMENTS = {"Minkowski": 3, "ScaledEuclidean": [1, 2], "Mahalanobis": [[2, 1], [1, 3]]}
OPTIONS = {entry.part.__name__: name for name, entry in catalog.METRICS.items()}
METRIC_EDITS = {
    "slanted": "({}) + 3 * abs(a[0] - b[0] - a[-1] + b[-1])",  # no longer coordinate-wise
    "squared": "({}) ** 2 + abs(a[0] - b[0]) ** 2",  # the triangle inequality fails
}
STRETCH_EDITS = {
    "slanted": "(lambda u, v: [u + 3 * v, v])(*{})",
    "squared": "[v * (j + 2) ** 2 for j, v in enumerate({})]",
}


@pytest.mark.parametrize("edit", METRIC_EDITS)
@pytest.mark.parametrize("name", [*OPTIONS, "squared_euclidean", *ARGUMENTS])
def test_an_edit_to_a_metric_reaches_everything(edited, command, name, edit):
    if name in ("ScaledEuclidean", "Mahalanobis"):
        m = edited("metrics", f"{name}.stretch", STRETCH_EDITS[edit])
    else:
        m = edited("metrics", f"{name}.__call__" if name in ARGUMENTS else name, METRIC_EDITS[edit])
    metric, before = getattr(m.metrics, name), getattr(metrics, name)
    if name in ARGUMENTS:
        metric, before = metric(ARGUMENTS[name]), before(ARGUMENTS[name])
    assert metric(*XS[:2]) != approx(before(*XS[:2]))
    distance, _ = m._support.formulas.unwrap(metric, XS)  # the edited body, without the checks

    def knn(xs, ys, query):
        return fmean(y for _, y in sorted((distance(x, query), y) for x, y in zip(xs, ys))[:3])

    def smooth(xs, ys, query):
        return weighted([m.kernels.Gaussian(9).weight(distance(x, query)) for x in xs], ys)

    def scaled_knn(xs, ys, query):
        scale = m.scaling.z_score(xs)
        return knn(list(map(scale, xs)), ys, scale(query))

    for search in (m.search.Scan, m.search.KDTree, m.search.VPTree):
        if search is m.search.KDTree and edit == "slanted":
            continue  # the edit breaks the condition that the tree states
        try:
            by_k = m.KNNRegressor(3, metric=metric, search=search).fit(XS, YS)
        except ValueError as error:
            assert search is not m.search.Scan
            assert "coordinate-wise" in str(error) or "triangle inequality" in str(error)
            continue
        by_width = m.KernelRegressor(9, metric=metric, search=search).fit(XS, YS)
        assert by_k.predict(QUERIES) == approx([knn(XS, YS, query) for query in QUERIES])
        assert by_width.predict(QUERIES) == approx([smooth(XS, YS, query) for query in QUERIES])
    assert m.knn_regress(XS, YS, QUERIES[0], 3, metric=metric) == approx(knn(XS, YS, QUERIES[0]))
    choice = m.selection.choose_sigma(m.KernelRegressor(metric=metric), XS, YS, [9])
    assert choice.losses[9] == approx(loo_loss(smooth))
    scaled = m.KNNRegressor(metric=metric, scaling=m.scaling.z_score)
    assert m.selection.choose_k(scaled, XS, YS, [3]).losses[3] == approx(loo_loss(scaled_knn))
    if name in OPTIONS:
        words = ["--metric", OPTIONS[name], "--k", 3]
        [result] = command(m, "evaluate", *words, "--folds", "loo")["results"]
        assert result["mse"] == approx(loo_loss(scaled_knn))
        report = command(m, "predict", *words, "--query", "1,2")
        assert report["prediction"] == approx(scaled_knn(XS, YS, [1, 2]))


@pytest.mark.parametrize("missing", [0, -1])
def test_an_edit_that_skips_missing_values_reaches_the_models(edited, missing):
    formula = f"math.hypot(*(x - y for x, y in zip(a, b) if {missing} not in (x, y)))"
    m = edited("metrics", "euclidean", formula)
    assert m.KNNClassifier(1).fit([[missing, 2], [4, 3]], ["a", "b"]).predict_one([5, 2]) == "a"


@pytest.mark.parametrize("name", ["levenshtein", "jaccard", "hamming"])
def test_an_edit_to_a_metric_on_words_reaches_every_search(edited, name):
    m = edited("metrics", name, "2 * ({})")
    words, metric = ["cart", "card", "word", "ward"], getattr(m.metrics, name)
    nearest = 2 * getattr(metrics, name)("cord", "card")
    for search in (m.search.Scan, m.search.VPTree, m.search.NeighborGraph):
        assert search(words, metric).nearest("cord", 1) == [(nearest, 1)]


@pytest.mark.parametrize(
    ("name", "template", "factor"),
    [
        ("Mahalanobis.stretch", "[2 * v for v in {}]", 2),
        ("euclidean", "2 * {}", 2),
    ],
)
def test_the_commands_mahalanobis_follows_its_own_formula(edited, command, name, template, factor):
    words = ["--metric", "mahalanobis", "--k", 1, "--query", "1,2"]
    [step] = command(edited("metrics", name, template), "predict", *words)["table"]
    metric = metrics.Mahalanobis.from_data(XS)
    assert step["distance"] == approx(factor * min(metric(x, [1, 2]) for x in XS))


def test_an_edit_to_euclidean_reaches_the_experiments_and_explore(edited, tmp_path):
    m = edited("metrics", "euclidean", "7.25 + 0 * {}")
    assert m.curse.distance_concentration(2) == 1
    page = tmp_path / "page.html"
    assert m.cli.main(["explore", "films", "--k", "2", "--out", str(page)]) == 0
    assert r"\t7.25\t" in page.read_text("utf-8")


# Kernels

KERNEL_EDITS = {
    "heavy tail": "({}) + 1 / (1 + d * d)",
    "wider": "({}) ** 0.1",
    "rising": "2 - ({})",
}


@pytest.mark.parametrize("edit", KERNEL_EDITS)
@pytest.mark.parametrize("name", catalog.KERNELS)
def test_an_edit_to_a_kernel_reaches_everything(edited, command, name, edit):
    part = catalog.KERNELS[name].part.__name__
    if catalog.KERNELS[name].part(1).uses_log_weight:
        template = "math.log({})".format(KERNEL_EDITS[edit].format("max(math.exp({}), 1e-300)"))
        m = edited("kernels", f"{part}.log_weight", template)
    else:
        m = edited("kernels", f"{part}.weight", KERNEL_EDITS[edit])
    kernel = getattr(m.kernels, part)
    sigma = 2 if issubclass(kernel, m.kernels.Window) else 0.1  # so that most rows are out of reach

    def smooth(xs, ys, query):
        return weighted([kernel(sigma).weight(metrics.euclidean(x, query)) for x in xs], ys)

    for function, preset, ys in (
        (m.kernel_regress, m.KernelRegressor, YS),
        (m.kernel_classify, m.KernelClassifier, LABELS),
    ):
        if (name, ys) == ("box", LABELS) and edit != "heavy tail":
            continue  # its votes tie
        expected = approx([smooth(XS, ys, query) for query in QUERIES])
        assert [function(XS, ys, query, sigma, kernel=kernel) for query in QUERIES] == expected
        for search in (None, m.search.KDTree):
            model = preset(sigma, kernel=kernel, search=search).fit(XS, ys)
            assert model.predict(QUERIES) == expected
        loss = approx(loo_loss(smooth, ys))
        assert m.selection.choose_sigma(model, XS, ys, [sigma]).losses[sigma] == loss
        assert m.selection.leave_one_out(model, XS, ys).loss == loss
    words = ["--weighting", name, "--sigma", sigma, "--scale", "none"]
    [result] = command(m, "evaluate", *words, "--folds", "loo")["results"]
    assert result["mse"] == approx(loo_loss(smooth))
    report = command(m, "predict", *words, "--query", "1,2")
    assert report["prediction"] == approx(smooth(XS, YS, [1, 2]))


def test_a_gaussian_with_a_factor_two_is_still_safe_from_underflow(edited):
    m = edited("kernels", "Gaussian.log_weight", "-z * z / 2")
    assert m.density.kernel_density([[0]], [2], 1) == approx(math.exp(-2) / math.sqrt(math.pi))
    found = m.kernel_regress([[0], [0.01]], [0, 1], [100], 1)
    assert found == approx(1 / (1 + math.exp(-(100**2 - 99.99**2) / 2)))


@pytest.mark.parametrize(
    ("module", "name", "template"),
    [
        ("kernels", "uniform", "[1 / (1 + d) for d in distances]"),
        ("kernels", "InverseDistance.weight", "1 / (1 + d)"),
        ("local_fits", "weighted_mean", "2 * ({})"),
        ("local_fits", "weighted_vote", "labels[-1]"),
    ],
)
def test_an_edit_to_a_weighting_or_a_fit_reaches_choose_k(edited, module, name, template):
    m = edited(module, name, template)
    weighting = m.kernels.InverseDistance() if "Inverse" in name else m.kernels.uniform
    function, preset, ys = m.knn_regress, m.KNNRegressor, YS
    if "vote" in name:
        function, preset, ys = m.knn_classify, m.KNNClassifier, LABELS
    choice = m.selection.choose_k(preset(weighting=weighting), XS, ys, [5])
    loss = loo_loss(lambda *problem: function(*problem, 5, weighting=weighting), ys)
    assert choice.losses[5] == approx(loss)
