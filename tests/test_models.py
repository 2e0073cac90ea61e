import pickle
from math import exp
from statistics import median

import memlearn_ref as m
from memlearn_ref.kernels import Exponential, Gaussian, InverseDistance, uniform
from memlearn_ref.local_fits import (
    nearest_label,
    smallest_label,
    weighted_line,
    weighted_mean,
    weighted_vote,
)
from memlearn_ref.metrics import Minkowski, chebyshev, cosine_similarity, euclidean, manhattan
from memlearn_ref.scaling import min_max, z_score
from memlearn_ref.search import KDTree, NeighborGraph, VPTree

from .strategies import (
    given,
    ks,
    problems,
    st,
)
from .support import close, each, refuses

XS, YS = [[0], [1], [2], [4], [7], [8]], [1, 1, 2, 2, 3, 3]
MEMORY_BASED = [
    m.KNNClassifier,
    m.KNNRegressor,
    m.KernelRegressor,
    m.KernelClassifier,
    m.LocalLinearRegressor,
]


@given(
    problem=problems(targets=st.integers(0, 2)),
    k=ks,
    metric=st.sampled_from([euclidean, manhattan, chebyshev]),
    weighting=st.sampled_from([uniform, InverseDistance()]),
    ties=st.sampled_from([nearest_label, smallest_label]),
    shape=st.sampled_from([Gaussian, Exponential]),
)
def test_each_preset_equals_its_function(problem, k, metric, weighting, ties, shape):
    xs, ys, query = problem
    k, knn = min(k, len(xs)), {"metric": metric, "weighting": weighting}
    vote, kernel = knn | {"ties": ties}, {"metric": metric, "kernel": shape}
    for preset, function, setting, options in (
        (m.KNNClassifier, m.knn_classify, k, vote),
        (m.KNNRegressor, m.knn_regress, k, knn),
        (m.KernelClassifier, m.kernel_classify, k / 2, kernel),
        (m.KernelRegressor, m.kernel_regress, k / 2, kernel),
        (m.LocalLinearRegressor, m.local_linear_regress, k, kernel),
    ):
        x = xs[0] if preset is m.LocalLinearRegressor else query  # where a line is always settled
        found = preset(setting, **options).fit(xs, ys).predict_one(x)
        assert close(found, function(xs, ys, x, setting, **options), absolute=1e-14)


def test_without_an_index_even_the_lightest_row_counts():
    assert close(
        m.KernelRegressor(1).fit([[0], [10]], [0, 1e50]).predict_one([0]), 1e50 * exp(-100)
    )


def test_a_tie_rule_is_asked_only_about_ties():
    model = m.KNNClassifier(2, ties=lambda tied: "undecided").fit(XS, YS)
    assert model.predict([[0], [1.5]]) == [1, "undecided"]


def test_the_four_choices_make_any_learner():
    def predict(k, weighting, local_fit, ys=YS):
        return m.MemoryLearner(euclidean, k, weighting, local_fit).fit(XS, ys).predict_one([6])

    assert predict(None, Gaussian(2), weighted_mean) == m.kernel_regress(XS, YS, [6], 2)
    assert predict(3, uniform, weighted_vote) == 3
    assert close(predict(2, uniform, weighted_line), 2 + 2 / 3)
    assert predict(3, uniform, lambda ys, weights: median(ys)) == 3
    assert predict(None, uniform, lambda ys, weights: "".join(ys), list("abcdef")) == "edfcba"
    assert predict(1, uniform, lambda ys, weights: ys[0], [{"y": y} for y in YS]) == {"y": 3}


def test_the_defaults_are_the_designs():
    assert [repr(preset()) for preset in [*MEMORY_BASED, m.LinearRegressor]] == [
        "KNNClassifier(k=5)",
        "KNNRegressor(k=5)",
        "KernelRegressor(sigma=1.0)",
        "KernelClassifier(sigma=1.0)",
        "LocalLinearRegressor(sigma=1.0)",
        "LinearRegressor()",
    ]
    model = m.KNNRegressor(3, metric=Minkowski(3), scaling=z_score)
    assert repr(model) == "KNNRegressor(k=3, metric=Minkowski(p=3), scaling=z_score)"


@each([*MEMORY_BASED, m.LinearRegressor])
def test_every_model_keeps_the_same_contract(preset):
    model = preset()
    with refuses(r"call fit\(xs, ys\) first"):
        model.predict_one([0])
    assert not model.__sklearn_is_fitted__() and not hasattr(model, "classes_")
    assert model.fit(XS, [9 - y for y in YS]).fit(XS, YS) is model
    assert model.predict(XS) == [preset().fit(XS, YS).predict_one(x) for x in XS]
    assert pickle.loads(pickle.dumps(model)).predict(XS) == model.predict(XS)
    assert model.predict([]) == [] and model.__sklearn_is_fitted__()
    assert getattr(model, "classes_", None) == ([1, 2, 3] if "Class" in repr(model) else None)
    with refuses("different lengths"):
        model.predict_one([1, 2])
    with refuses("xs and ys have different lengths"):
        model.fit(XS, YS[1:])
    with refuses("different lengths: . and ."):
        model.fit([*XS[1:], [1, 2]], YS)
    with refuses(r"ys\[5\] is None"):
        model.fit(XS, [*YS[1:], None])
    with refuses(f"{preset.__name__} has no setting 'width'"):
        model.set_params(width=1)
    assert model.predict(XS) == preset().fit(XS, YS).predict(XS)  # a refusal lost nothing


@each(MEMORY_BASED)
def test_a_scaling_is_learned_from_the_examples_and_applied_to_queries(preset):
    scale = min_max(XS)
    expected = preset().fit(map(scale, XS), YS).predict_one(scale([5]))
    for search in (None, KDTree, VPTree, NeighborGraph):
        model = pickle.loads(pickle.dumps(preset(scaling=min_max, search=search).fit(XS, YS)))
        assert close(model.predict_one([5]), expected)
        assert search is None or isinstance(model.index, search)


def test_a_changed_setting_takes_effect_or_asks_for_a_new_fit():
    model = m.KernelRegressor(1).fit(XS, YS)
    assert model.set_params(sigma=3).fit(XS, YS).predict_one([0]) == m.kernel_regress(
        XS, YS, [0], 3
    )
    model.sigma = 5
    with refuses("again after changing a setting"):
        model.predict([[0]])
    assert model.fit(XS, YS).predict_one([0]) == m.kernel_regress(XS, YS, [0], 5)


def test_the_score_is_accuracy_or_r_squared():
    assert m.KNNClassifier(1).fit(XS, YS).score([[0], [8]], [1, 2]) == 0.5
    assert close(m.KNNRegressor(1).fit(XS, YS).score([[0], [8]], [0, 4]), 0.75)


def test_a_line_can_predict_vectors():
    assert close(m.LinearRegressor().fit([[0], [1]], [[1, 0], [3, -1]]).predict_one([2]), [5, -2])


@each(["metric", "weighting", "ties", "scaling", "search"])
def test_a_name_is_refused_where_a_function_belongs(setting):
    with refuses(f"{setting} is 'a name', but it must be a function"):
        m.KNNClassifier(**{setting: "a name"})


def test_the_functions_refuse_the_same_slips():
    for function, options, cause in (
        (m.knn_regress, {"metric": "manhattan"}, "metric is 'manhattan', but"),
        (m.knn_regress, {"metric": Minkowski}, "metric is the class Minkowski, but"),
        (m.knn_regress, {"metric": cosine_similarity}, "use cosine_distance as the metric"),
        (m.knn_regress, {"weighting": Gaussian}, "weighting is the class Gaussian"),
        (m.knn_classify, {"weighting": "distance"}, "weighting is 'distance'"),
        (m.knn_classify, {"ties": "random"}, "ties is 'random'"),
        (m.similarity_regress, {"similarity": "cosine"}, "similarity is 'cosine'"),
        (m.similarity_regress, {"similarity": euclidean}, "so it is not a similarity"),
        (m.kernel_regress, {"kernel": Gaussian(2)}, "write kernel=Gaussian, and give its sigma"),
    ):
        with refuses(cause):
            function(XS, YS, [1], 1, **options)


def test_bad_settings_are_refused_early():
    with refuses("k must be a whole number"):
        m.KNNRegressor(0)
    with refuses("kernel is 'box'"):
        m.KernelRegressor(kernel="box")
    with refuses("local_fit is 'mean'"):
        m.MemoryLearner(euclidean, 1, uniform, "mean")
    with refuses("k is 7, but there are only 6 examples"):
        m.KNNRegressor(7).fit(XS, YS)
    with refuses(r"ys\[0\]: inf"):
        m.MemoryLearner(euclidean, 1, uniform, max).fit([[0]], [float("inf")])
    with refuses("regression needs numbers"):
        m.KernelRegressor().fit([[0]], ["a"])


@each([m.KNNClassifier(3, scaling=z_score), m.KernelClassifier(2), m.KernelClassifier(1e-3)])
def test_predict_proba_gives_the_explanations_votes_in_the_order_of_the_classes(model):
    model = model.with_params().fit([[0], [1], [3], [7], [9]], ["c", "b", "c", "a", "b"])
    queries = [[0.2], [5.5], [900]]
    shares = model.predict_proba(queries)
    assert model.classes_ == ["a", "b", "c"] and model.classes_ != ["c", "b", "a"]
    assert type(shares) is list and shares == model.predict_proba(queries) and len(shares) == 3
    for query, row in zip(queries, shares):
        votes = model.explain(query).votes
        assert close(row, [votes.get(label, 0) for label in "abc"])
        assert close(row["abc".index(model.predict_one(query))], max(row))


def test_predict_proba_needs_a_fitted_classifier_and_a_vote():
    assert not hasattr(m.KNNRegressor(), "predict_proba")
    with refuses(r"call fit\(xs, ys\) first"):
        m.KNNClassifier().predict_proba([[0]])
    with refuses("all the weights are 0"):
        m.KNNClassifier(1, weighting=lambda ds: [0]).fit([[0]], ["a"]).predict_proba([[0]])


def test_a_classifier_refuses_measurements_but_not_ratings_or_names():
    xs = [[row] for row in range(50)]
    with refuses("50 different numbers in 50 rows, so it is continuous: use a regressor"):
        m.KNNClassifier().fit(xs, [row / 4 for row in range(50)])
    for ys in ([row % 25 / 2 for row in range(50)], [float(row) for row in range(50)]):
        assert m.KNNClassifier(1).fit(xs, ys).predict(xs) == ys


@each([m.KNNRegressor, m.KernelRegressor, m.KernelClassifier, m.LocalLinearRegressor])
def test_an_unknown_setting_is_blamed_on_the_class_that_was_called(preset):
    try:
        preset(bandwidth=2)
    except TypeError as error:
        assert str(error).startswith((preset.__name__, "__init__"))  # Python 3.9 names no class
    else:
        raise AssertionError("nothing was refused")
