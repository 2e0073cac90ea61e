"""The models take arrays and DataFrames, and work inside scikit-learn's tools."""

import pytest
from pytest import approx

import memlearn_ref as m
from memlearn_ref.curse import distance_concentration, irrelevant_features
from memlearn_ref.datasets import load
from memlearn_ref.figures import decision_regions, fitted_curves
from memlearn_ref.kernels import Exponential
from memlearn_ref.local_fits import weighted_mean, weighted_vote
from memlearn_ref.metrics import (
    Mahalanobis,
    ScaledEuclidean,
    euclidean,
    hamming,
    levenshtein,
    manhattan,
)
from memlearn_ref.scaling import z_score
from memlearn_ref.search import KDTree, NeighborGraph
from memlearn_ref.selection import choose_k, cross_validate, k_fold

np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
selection = pytest.importorskip("sklearn.model_selection")
pipeline, preprocessing = (
    pytest.importorskip(f"sklearn.{n}") for n in ("pipeline", "preprocessing")
)

CLASSIFIERS = [m.KNNClassifier, m.KernelClassifier]
REGRESSORS = [m.KNNRegressor, m.KernelRegressor, m.LocalLinearRegressor, m.LinearRegressor]


def example(preset):
    return load("iris") if preset in CLASSIFIERS else load("iris", target=1, ignore=[5])


@pytest.mark.parametrize("preset", CLASSIFIERS + REGRESSORS)
def test_arrays_and_frames_give_what_lists_do(preset):
    data = example(preset)
    expected = preset().fit(data.xs, data.ys).predict(data.xs[::20])
    index = range(150, 0, -1)  # so that looking up by label would go wrong
    frame, series = pd.DataFrame(data.xs, index, data.features), pd.Series(data.ys, index)
    for xs, ys in ((frame, series), (np.array(data.xs), np.array(data.ys))):
        found = preset().fit(xs, ys).predict(xs[::20])
        assert type(found) is np.ndarray and found.tolist() == expected and type(expected) is list
    model = preset().fit(frame, series)
    assert model.predict_one(frame.iloc[0]) == expected[0]
    for attempt in (
        lambda: model.predict(frame.iloc[:, ::-1]),
        lambda: model.predict_one(frame.iloc[0, ::-1]),
        lambda: m.nearest(frame, frame.iloc[0, ::-1], 1),
    ):
        with pytest.raises(ValueError, match="select the same columns, in the same order"):
            attempt()


@pytest.mark.parametrize("columns", [["a", "b"], [0, 1], [2019, 2020]])
def test_columns_in_another_order_are_refused_wherever_their_names_are_known(columns):
    frame, ys = pd.DataFrame([[1, 10], [2, 30], [4, 20]], columns=columns), [1, 2, 3]
    swapped = frame[columns[::-1]]
    row, other = frame.iloc[0], swapped.iloc[0]
    for attempt in (
        lambda: m.KNNRegressor(1).fit(frame, ys).predict(swapped),
        lambda: m.LinearRegressor().fit(frame, ys).predict_one(other),
        lambda: m.KNNRegressor(1, scaling=z_score).fit(frame, ys).explain(other),
        lambda: m.KNNRegressor(1, metric=Mahalanobis.from_data(frame)).fit(swapped, ys),
        lambda: m.KNNRegressor(1).fit([row, other], [1, 2]),
        lambda: m.kernel_regress([row], [1], other, 1),
        lambda: KDTree(frame).nearest(other, 1),
        lambda: z_score(frame)(other),
        lambda: euclidean(row, other),
        lambda: Mahalanobis.from_data(frame)(other, other),
        lambda: ScaledEuclidean(row)([0, 0], other),
    ):
        with pytest.raises(ValueError, match="select the same columns, in the same order"):
            attempt()
    assert z_score(frame)(row) == z_score(frame)([1, 10])


def test_columns_without_names_go_by_position_but_other_numbers_are_names():
    model = m.KNNRegressor(1).fit(pd.DataFrame([[0, 0], [5, 5]], columns=[2019, 2020]), [1, 2])
    assert model.predict(pd.DataFrame([[4, 4]])) == [2]
    with pytest.raises(ValueError, match=r"the columns are \[2020, 2021\], but \[2019, 2020\]"):
        model.predict(pd.DataFrame([[4, 4]], columns=[2020, 2021]))


def test_a_numpy_integer_is_a_seed():
    xs, ys = [[x] for x in range(10)], [0, 1] * 5
    for seeded in (
        lambda seed: k_fold(10, 2, seed=seed),
        lambda seed: NeighborGraph(xs, seed=seed).links,
        lambda seed: distance_concentration(2, seed=seed),
        lambda seed: irrelevant_features(xs, ys, 2, seed=seed),
    ):
        assert seeded(np.int64(3)) == seeded(3)


def test_numpy_numbers_neither_wrap_nor_lose_digits():
    a, b = np.array([[10, 200, 0], [250, 3, 255]], dtype=np.uint8)
    assert manhattan(a, b) == manhattan(list(a), list(b)) == 692
    assert Exponential(2)(a) == approx(Exponential(2)([10, 200, 0]))
    assert weighted_vote(pd.DataFrame({"label": list("xyz")}), [1, 1, 1], distances=a) == "z"
    assert weighted_mean(a, b) == approx(3100 / 508)
    assert m.knn_regress([a, b], [a[1], b[0]], a, np.int64(2)) == 225
    found = m.kernel_regress([[0], [1]], [0, 1], np.float32([0.25]), np.float32(2))
    assert found == m.kernel_regress([[0], [1]], [0, 1], [0.25], 2)


def test_a_series_of_strings_is_a_list_of_inputs_and_its_gaps_are_refused():
    words = pd.Series(["cat", "horse"], index=["x", "y"])
    assert m.knn_classify(words, words.index, "house", 1, metric=levenshtein) == "y"
    assert m.knn_classify([[0], [1]], words.to_frame(), [0], 1) == "cat"
    with pytest.raises(ValueError, match=r"ys\[1\] is <NA>"):
        m.knn_classify([[0], [1]], pd.Series(["a", pd.NA], dtype="string"), [0], 1)
    assert list(choose_k(m.KNNRegressor(), np.eye(3), range(3), np.arange(1, 3)).losses) == [1, 2]


@pytest.mark.parametrize("gap", [pd.NA, pd.NaT, np.nan, None])
@pytest.mark.parametrize("metric", [hamming, levenshtein])
def test_a_gap_among_words_is_refused(gap, metric):
    whole, broken = ["red", "big"], ["red", gap]
    for attempt in (
        lambda: metric(whole, broken),
        lambda: m.knn_classify([whole], [1], broken, 1, metric=metric),
        lambda: m.KNNClassifier(1, metric=metric).fit(pd.DataFrame([whole, broken]), [1, 2]),
    ):
        with pytest.raises(ValueError, match="fill the gap, or drop the row"):
            attempt()


@pytest.mark.parametrize("table", [np.array, pd.DataFrame, list])
def test_a_classifier_refuses_several_columns_of_labels_and_takes_one(table):
    xs, ys = [[0], [1]], table([[0, 1], [1, 1]])
    for attempt in (
        lambda: m.knn_classify(xs, ys, [0], 1),
        lambda: m.kernel_classify(xs, ys, [0], 1),
        lambda: m.KNNClassifier(1).fit(xs, ys),
        lambda: cross_validate(m.KernelClassifier(), xs, ys, folds=2),
    ):
        with pytest.raises(ValueError, match="use a classifier for each column"):
            attempt()
    assert m.knn_classify(xs, table([["a"], ["b"]]), [0], 1) == "a"


@pytest.mark.parametrize("preset", CLASSIFIERS + REGRESSORS)
def test_scikit_learn_knows_a_classifier_from_a_regressor(preset):
    base = pytest.importorskip("sklearn.base")
    assert base.is_classifier(preset()) == (preset in CLASSIFIERS) != base.is_regressor(preset())
    if preset in CLASSIFIERS:  # iris is sorted by class, so only stratified folds can score
        iris = load("iris")
        assert min(selection.cross_val_score(preset(), iris.xs, iris.ys, cv=3)) > 0.8


@pytest.mark.parametrize("preset", CLASSIFIERS + REGRESSORS)
def test_a_pipeline_cross_validates_as_the_library_does(preset):
    data = example(preset)
    steps = pipeline.make_pipeline(preprocessing.StandardScaler(), preset())
    xs, ys, folds = np.array(data.xs), np.array(data.ys), k_fold(150, 5)
    ours = preset() if preset is m.LinearRegressor else preset(scaling=z_score)
    found = selection.cross_val_predict(steps, xs, ys, cv=folds).tolist()
    assert found == approx(cross_validate(ours, xs, ys).predictions)
    assert min(selection.cross_val_score(steps, xs, ys, cv=folds)) > 0.5


@pytest.mark.parametrize("scoring", [None, "accuracy", "f1", "f1_macro"])
def test_scikit_learns_scorers_treat_a_classifier_as_one(scoring):
    iris = load("iris")
    ys = [int(y == "virginica") for y in iris.ys]
    assert min(selection.cross_val_score(m.KNNClassifier(), iris.xs, ys, scoring=scoring)) > 0.8


@pytest.mark.parametrize("preset", CLASSIFIERS + REGRESSORS)
def test_a_model_has_the_tags_of_scikit_learns_own_of_its_kind(preset):
    pytest.importorskip("sklearn", minversion="1.6")
    base = pytest.importorskip("sklearn.base")
    mixin = base.ClassifierMixin if preset in CLASSIFIERS else base.RegressorMixin
    theirs = type("Theirs", (mixin, base.BaseEstimator), {})()
    assert preset().__sklearn_tags__() == theirs.__sklearn_tags__()


def test_grid_search_really_changes_the_setting():
    nile = load("nile")
    grid, scoring = {"sigma": [0.5, 2.3, 30]}, "neg_mean_squared_error"
    search = selection.GridSearchCV(m.KernelRegressor(), grid, scoring=scoring, cv=k_fold(100, 100))
    assert search.fit(nile.xs, nile.ys).best_params_ == {"sigma": 2.3}
    assert search.predict([[1900]]) == [m.kernel_regress(nile.xs, nile.ys, [1900], 2.3)]
    iris = load("iris")
    search = selection.GridSearchCV(m.KNNClassifier(), {"k": [5, 120]}).fit(iris.xs, iris.ys)
    assert search.best_params_ == {"k": 5} and list(search.classes_) == sorted(set(iris.ys))


@pytest.mark.parametrize("preset", REGRESSORS)
def test_scikit_learns_wrappers_take_a_regressor(preset):
    ensemble, compose = (pytest.importorskip(f"sklearn.{name}") for name in ("ensemble", "compose"))
    data = example(preset)
    for wrapper in (
        ensemble.BaggingRegressor(preset(), n_estimators=2, random_state=0),
        ensemble.StackingRegressor([("ours", preset())], cv=k_fold(150, 2)),
        compose.TransformedTargetRegressor(preset(), transformer=preprocessing.StandardScaler()),
    ):
        xs, ys = np.array(data.xs), np.array(data.ys)
        assert wrapper.fit(xs, ys).score(xs, ys) > 0.7


def test_a_pipeline_is_searched_with_metadata_routing():
    sklearn, iris = pytest.importorskip("sklearn", minversion="1.4"), load("iris")
    steps = pipeline.make_pipeline(preprocessing.StandardScaler(), m.KNNClassifier())
    with sklearn.config_context(enable_metadata_routing=True):
        search = selection.GridSearchCV(steps, {"knnclassifier__k": [120, 5]})
        assert search.fit(iris.xs, iris.ys).best_score_ > 0.9


def test_a_frames_names_label_the_axes():
    frame = pd.DataFrame({"age": [1, 2, 3], "pay": [5, 7, 6]})
    curve = fitted_curves(m.KNNRegressor(1), frame[["age"]], frame["pay"]).panels[0]
    regions = decision_regions(m.KNNClassifier(1), frame, list("aba")).panels[0]
    assert (curve.x.name, curve.y.name) == (regions.x.name, regions.y.name) == ("age", "pay")
