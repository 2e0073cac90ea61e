"""What a first assignment asks for, each beside scikit-learn's own."""

from collections import Counter

import pytest
from pytest import approx

import memlearn_ref as m
from memlearn_ref import scores
from memlearn_ref.kernels import InverseDistance, uniform
from memlearn_ref.local_fits import smallest_label
from memlearn_ref.scaling import z_score
from memlearn_ref.selection import choose_k, choose_sigma, cross_validate, k_fold, train_test_split

np, pd = pytest.importorskip("numpy"), pytest.importorskip("pandas")
inspection = pytest.importorskip("sklearn.inspection")
metrics = pytest.importorskip("sklearn.metrics")
selection = pytest.importorskip("sklearn.model_selection")
neighbors = pytest.importorskip("sklearn.neighbors")
pipeline = pytest.importorskip("sklearn.pipeline")
preprocessing = pytest.importorskip("sklearn.preprocessing")

RANDOM = np.random.default_rng(0)
SPECIES = RANDOM.permutation(["cat"] * 31 + ["ant"] * 17 + ["bee"] * 12)
XS = RANDOM.normal(size=(60, 2)) + np.c_[SPECIES == "cat", SPECIES == "ant"]
NUMBERS = XS @ [1, 2] + RANDOM.normal(size=60)
LABELS = {"three names": SPECIES, "two names": np.where(SPECIES == "cat", "y", "n")}
LABELS["0 and 1"] = (SPECIES == "ant") * 1
each_labeling = pytest.mark.parametrize("ys", LABELS.values(), ids=LABELS)


def gaussian(sigma):
    return lambda distances: np.exp(-((distances / sigma) ** 2))


def test_fold_scores_are_those_of_cross_val_score():
    for ours, theirs, ys, stratify in [
        (m.KNNClassifier(ties=smallest_label), neighbors.KNeighborsClassifier(), SPECIES, True),
        (m.KNNRegressor(), neighbors.KNeighborsRegressor(), NUMBERS, False),
    ]:
        steps = pipeline.make_pipeline(preprocessing.StandardScaler(), theirs)
        folds = k_fold(60, 7, seed=3, stratify=ys if stratify else None)
        ours.set_params(scaling=z_score)
        found = cross_validate(ours, XS, ys, folds=7, seed=3, stratify=stratify)
        assert found.fold_scores == approx(selection.cross_val_score(steps, XS, ys, cv=folds))


@each_labeling
@pytest.mark.parametrize("count", [2, 5, 7, 12])
def test_stratified_folds_divide_each_class_as_stratified_k_fold_does(ys, count):
    ours, theirs = k_fold(60, count, stratify=ys), [*selection.StratifiedKFold(count).split(XS, ys)]
    for counted in [np.full(60, True), *(ys == label for label in set(ys))]:
        sizes = [sorted(counted[test].sum() for _, test in folds) for folds in (ours, theirs)]
        assert sizes[0] == sizes[1]


@each_labeling
@pytest.mark.parametrize("test", [0.1, 0.2, 0.25, 1 / 3, 0.55, 0.9])
def test_a_split_has_scikit_learns_order_sizes_and_class_shares(ys, test):
    frame, series = pd.DataFrame(XS, range(60, 0, -1)), pd.Series(ys, range(60, 0, -1))
    ours = train_test_split(frame, series, test=test, stratify=True)
    theirs = selection.train_test_split(XS, ys, test_size=test, stratify=ys, random_state=0)
    assert [np.shape(part) for part in ours] == [part.shape for part in theirs]
    ours = tuple(part.to_numpy().tolist() for part in ours)
    assert ours == train_test_split(XS.tolist(), ys.tolist(), test=test, stratify=True)
    for label, count in Counter(theirs[3]).items():
        assert abs(ours[3].count(label) - count) <= 1  # a share may be rounded either way


@pytest.mark.parametrize("table", [np.array, pd.DataFrame])
@pytest.mark.parametrize("column", [np.array, pd.Series, pd.Categorical, pd.Index])
def test_a_split_gives_back_the_kind_of_container_that_it_was_given(table, column):
    xs, ys = table(XS), column(SPECIES)
    train_xs, test_xs, train_ys, test_ys = parts = train_test_split(xs, ys)
    assert list(map(type, parts)) == [type(xs), type(xs), type(ys), type(ys)]
    model = m.KNNClassifier().fit(train_xs, train_ys)
    assert np.mean(model.predict(test_xs) == test_ys) == model.score(test_xs, test_ys) > 0


@pytest.mark.parametrize("guesses", [SPECIES[::-1], ["cat"] * 60, ["cat", "elk", "ant"] * 20])
def test_macro_averages_agree_even_where_a_class_is_missing_on_one_side(guesses):
    theirs = metrics.precision_recall_fscore_support(
        SPECIES, guesses, average="macro", zero_division=0
    )
    assert scores.precision(SPECIES, guesses, average="macro") == approx(theirs[0])
    assert scores.recall(SPECIES, guesses, average="macro") == approx(theirs[1])


def test_a_choice_by_folds_is_that_of_grid_search():
    """The folds are equally large here, so the mean of their losses is the loss of all the rows."""
    ks, folds = [1, 2, 5, 9, 20], k_fold(60, 5, seed=2, stratify=SPECIES)
    search = selection.GridSearchCV(neighbors.KNeighborsClassifier(), {"n_neighbors": ks}, cv=folds)
    accuracies = search.fit(XS, SPECIES).cv_results_["mean_test_score"]
    model = m.KNNClassifier(ties=smallest_label)
    choice = choose_k(model, XS, SPECIES, ks, folds=5, seed=2, stratify=True)
    assert list(choice.losses.values()) == approx(1 - accuracies)
    assert choice.best == ks[search.best_index_]

    sigmas, everyone = [0.3, 0.6, 1, 3], neighbors.KNeighborsRegressor(45)
    grid, scoring = {"weights": list(map(gaussian, sigmas))}, "neg_mean_squared_error"
    search = selection.GridSearchCV(everyone, grid, scoring=scoring, cv=k_fold(60, 4))
    errors = -search.fit(XS, NUMBERS).cv_results_["mean_test_score"]
    choice = choose_sigma(m.KernelRegressor(), XS, NUMBERS, sigmas, folds=4)
    assert list(choice.losses.values()) == approx(errors)
    assert choice.best == sigmas[search.best_index_]


@each_labeling
def test_the_shares_are_scikit_learns_probabilities(ys):
    queries = np.r_[XS[:3], XS[:9] + 0.3]  # the first are exact matches
    for ours, k, weights in [
        (m.KNNClassifier(4, weighting=uniform), 4, "uniform"),
        (m.KNNClassifier(7, weighting=InverseDistance()), 7, "distance"),
        (m.KernelClassifier(0.8), 60, gaussian(0.8)),
    ]:
        theirs = neighbors.KNeighborsClassifier(k, weights=weights, algorithm="kd_tree").fit(XS, ys)
        assert ours.fit(XS, ys).classes_.tolist() == theirs.classes_.tolist()
        assert np.array(ours.predict_proba(queries)) == approx(theirs.predict_proba(queries))
        assert type(ours.predict(queries)) is np.ndarray


@each_labeling
@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, pd.DataFrame])
def test_tools_that_need_probabilities_give_what_they_do_for_scikit_learns_own(ys, form):
    if form is np.ndarray.tolist and not hasattr(
        neighbors.KNeighborsClassifier, "__sklearn_clone__"
    ):
        pytest.skip("scikit-learn 1.2 cannot ask a model for arrays, so it must be given arrays")
    area = "roc_auc" if len(set(ys)) == 2 else "roc_auc_ovr"
    for tool in (
        lambda model: selection.cross_val_score(model, form(XS), ys, scoring=area),
        lambda model: selection.cross_val_score(model, form(XS), ys, scoring="neg_log_loss"),
        lambda model: selection.cross_val_predict(model, form(XS), ys, method="predict_proba"),
    ):
        assert tool(m.KNNClassifier()) == approx(tool(neighbors.KNeighborsClassifier()))


@each_labeling
@pytest.mark.parametrize("form", [np.array, lambda xs: pd.DataFrame(xs, columns=["a", "b"])])
def test_decision_boundary_display_draws_the_same_regions(ys, form):
    axes = pytest.importorskip("matplotlib.figure").Figure().subplots()
    for options in ({}, {"response_method": "predict"}, {"class_of_interest": ys[0]}):
        ours, theirs = (
            inspection.DecisionBoundaryDisplay.from_estimator(
                model.fit(form(XS), ys), form(XS), grid_resolution=12, ax=axes, **options
            )
            for model in (m.KNNClassifier(ties=smallest_label), neighbors.KNeighborsClassifier())
        )
        assert ours.response == approx(theirs.response)


def test_arrays_give_arrays_and_lists_give_lists():
    model = m.KNNClassifier(1).fit([[0], [1]], ["b", "a"])
    assert {*map(type, [model.classes_, model.predict([[0]]), model.predict_proba([[0]])])} == {
        list
    }
    assert np.sum(model.predict(np.array([[0], [0.1], [2]])) == "b") == 2
    assert m.KNNClassifier(1).fit([[0], [1]], [1, "a"]).predict(np.eye(1) * 0).tolist() == [1]
    model.fit(np.array([[0], [1]]), ["b", "a"])
    shares, classes = model.predict_proba(pd.DataFrame([[0], [1], [2]])), model.classes_
    assert shares.shape == (3, 2) and shares[:, 1].tolist() == [1, 0, 0]
    assert classes[shares.argmax(axis=1)].tolist() == ["b", "a", "a"]
    assert classes[np.int64(1)] == "b"
    assert (classes == "a").tolist() == (classes != "b").tolist() == [True, False]
    assert pd.DataFrame(shares, columns=classes).to_dict("list") == {"a": [0, 1, 1], "b": [1, 0, 0]}
