from math import inf, sin, sqrt

import memlearn_ref as m
from memlearn_ref._support.inputs import as_points
from memlearn_ref.kernels import (
    Box,
    Exponential,
    Gaussian,
    InverseDistance,
    Kernel,
    Tricube,
    uniform,
)
from memlearn_ref.local_fits import smallest_label, weighted_line, weighted_vote
from memlearn_ref.metrics import euclidean, levenshtein, manhattan, squared_euclidean
from memlearn_ref.scaling import min_max, z_score
from memlearn_ref.search import KDTree
from memlearn_ref.selection import (
    Choice,
    choose_k,
    choose_sigma,
    cross_validate,
    k_fold,
    leave_one_out,
)
from memlearn_ref.selection.choosing import predict_hidden
from memlearn_ref.selection.folds import make_folds
from memlearn_ref.selection.widths import near_the_bottom, sigma_grid

from .strategies import (
    assume,
    given,
    problems,
    st,
    wild_points,
)
from .support import close, refuses, seeded

WAVE = [[x] for x in range(20)], [sin(x / 3) + x * 7 % 5 / 4 for x in range(20)]


@given(n=st.integers(2, 20), count=st.integers(2, 20), seed=st.integers(0, 9))
def test_every_row_is_tested_once_and_never_on_itself(n, count, seed):
    folds = k_fold(n, min(count, n), seed=seed)
    assert sorted(row for _, test in folds for row in test) == list(range(n))
    assert all(sorted(train + test) == list(range(n)) for train, test in folds)
    sizes = [len(test) for _, test in folds]
    assert max(sizes) - min(sizes) <= 1


def test_the_seed_decides_the_folds():
    assert k_fold(20, 5) == k_fold(20, 5, seed=0) != k_fold(20, 5, seed=1)
    model = m.KNNRegressor(1)
    found = [cross_validate(model, *WAVE, **o) for o in ({}, {"folds": 5, "seed": 0}, {"seed": 1})]
    assert found[0] == found[1] != found[2]


def test_a_table_that_is_sorted_by_class_does_not_favor_its_first_class():
    xs, ys = [[0]] * 100, ["no"] * 20 + ["yes"] * 80  # every row ties with every other
    model = m.KNNClassifier(15)
    assert cross_validate(model, xs, ys).score == 0.8
    assert cross_validate(model.with_params(scaling=z_score), xs, ys, folds=100).score == 0.8
    assert choose_k(model, xs, ys, [15], folds=5, stratify=True).losses == {15: 0.2}
    assert leave_one_out(model, xs, ys).score == 1 - choose_k(model, xs, ys, [15]).losses[15] == 0.8
    assert leave_one_out(model, xs, ys, seed=None).score == 0.2
    assert all(train != sorted(train) for train, _ in k_fold(100, 5))


@seeded(3)
def test_choosing_among_many_voters_finds_each_models_winner(rng):
    xs = [[rng.random(), rng.random()] for _ in range(90)]
    ys = [int(3 * x[0] + rng.random()) for x in xs]
    model = m.KernelClassifier(kernel=rng.choice([Gaussian, Exponential, Tricube]))
    for sigma, loss in choose_sigma(model, xs, ys, [0.3, 0.6, 1, 9], folds=9).losses.items():
        assert loss == cross_validate(model.with_params(sigma=sigma), xs, ys, folds=9).loss


def test_scaling_is_learned_inside_each_fold():
    seen = []
    model = m.KNNRegressor(1, scaling=lambda xs: seen.append([x for (x,) in xs]) or z_score(xs))
    cross_validate(model, *WAVE, folds=3)
    assert seen == [train for train, _ in k_fold(20, 3)]
    seen.clear()
    choose_k(model, *WAVE, seed=None)
    assert seen == [[x for x in range(20) if x != row] for row in range(20)]
    assert not model.xs  # and the model that was passed is untouched


def test_a_validation_scores_all_the_rows_together():
    found = leave_one_out(m.KNNClassifier(1), [[0], [1], [5], [9]], list("aabb"), seed=None)
    assert (found.score, found.loss, repr(found)) == (0.75, 0.25, "Validation(rows=4, loss=0.25)")
    found = leave_one_out(m.LinearRegressor(), [[0], [1], [2]], [0, 3, 0])
    assert close([found.loss, found.score], [27, 1 - 27 / 2])


def plain_loss(model, xs, ys):
    """Leave-one-out with no shortcut."""
    errors = []
    for row, (x, y) in enumerate(zip(xs, ys)):
        others = xs[:row] + xs[row + 1 :], ys[:row] + ys[row + 1 :]
        try:
            found = model.with_params().fit(*others).predict_one(x)
        except m.Refusal:
            return inf
        errors.append(found != y if model.classifies else (found - y) ** 2)
    return sum(errors) / len(errors)


small_tables = problems(targets=st.integers(0, 2), least=7, most=8, d=2)
settings = {
    "scaling": st.sampled_from([None, z_score, min_max]),
    "metric": st.sampled_from([euclidean, manhattan, squared_euclidean]),
}
knn_models = [
    m.KNNClassifier(),
    m.KNNClassifier(ties=smallest_label),
    m.KNNClassifier(weighting=InverseDistance()),
    m.KNNRegressor(),
    m.KNNRegressor(weighting=InverseDistance()),
]
kernel_models = [
    m.KernelClassifier(),
    m.KernelRegressor(),
    m.KernelClassifier(kernel=Box),
    m.KernelRegressor(kernel=Exponential),
    m.LocalLinearRegressor(),
]


@given(problem=small_tables, model=st.sampled_from(knn_models), most=st.integers(1, 6), **settings)
def test_choosing_k_equals_leaving_one_out_for_each_k(problem, model, most, scaling, metric):
    (xs, ys, _), model = problem, model.with_params(scaling=scaling, metric=metric)
    for k, loss in choose_k(model, xs, ys, [most, 1], seed=None).losses.items():
        assert close(loss, plain_loss(model.with_params(k=k), xs, ys))
    assert close(leave_one_out(model.with_params(k=1), xs, ys, seed=None).loss, loss)


@given(problem=small_tables, model=st.sampled_from(kernel_models), **settings)
def test_choosing_sigma_equals_leaving_one_out_for_each_sigma(problem, model, scaling, metric):
    (xs, ys, _), model = problem, model.with_params(scaling=scaling, metric=metric)
    expected = {sigma: plain_loss(model.with_params(sigma=sigma), xs, ys) for sigma in (0.7, inf)}
    assume(min(expected.values()) < inf)
    for sigma, loss in choose_sigma(model, xs, ys, list(expected), seed=None).losses.items():
        assert close(loss, expected[sigma], 1e-9, 1e-20)


@seeded(4)
def test_a_row_that_holds_most_of_a_columns_spread_is_left_out_exactly(rng):
    xs = [[rng.random(), rng.random() ** 30, row == 7] for row in range(30)]
    ys, scaling = [rng.random() for _ in xs], rng.choice([z_score, min_max])
    for metric in (euclidean, squared_euclidean):
        model = m.KNNRegressor(2, metric=metric, scaling=scaling)
        assert close(leave_one_out(model, xs, ys).loss, plain_loss(model, xs, ys))


@given(
    problem=problems(wild_points, st.integers(0, 2), least=6) | small_tables,
    presets=st.sampled_from(
        [(m.KNNRegressor, m.KernelRegressor), (m.KNNClassifier, m.KernelClassifier)]
    ),
    search=st.sampled_from([None, KDTree]),
    sigma=st.sampled_from([0.01, 1e-9, 1e-160, 1e150]),
    part=st.sampled_from([slice(2), slice(2, 4)]),
)
def test_sharing_the_neighbors_equals_cross_validating_each_model(
    problem, presets, search, sigma, part
):
    (xs, ys, _), (knn, kernel) = problem, presets
    models = [x.with_params(search=search) for x in (knn(3), knn(1), kernel(2), kernel(sigma))][
        part
    ]
    found = dict(predict_hidden(models, make_folds(models[0], *models[0].as_examples(xs, ys), 5)))
    for place, model in enumerate(models):
        expected = cross_validate(model, xs, ys).predictions
        assert close([found[row][place] for row in range(len(xs))], expected, absolute=1e-15)


def test_choosing_handles_vector_targets_and_huge_ones():
    xs, ys = WAVE
    for choose, model in ((choose_k, m.KNNRegressor()), (choose_sigma, m.KernelRegressor())):
        twice = choose(model, xs, [[y, y] for y in ys], [3]).losses[3]
        assert close(twice, choose(model, xs, ys, [3]).losses[3])
        assert choose(model, xs[:3], [2.0**1023] * 3, [2 if choose is choose_k else inf]).best


def test_a_bug_in_a_kernel_is_not_taken_for_a_refused_width():
    class Buggy(Kernel):
        def weight(self, d):
            return sqrt(self.sigma - 3)

    with refuses("math domain error|expected a nonnegative input"):
        choose_sigma(m.KernelRegressor(kernel=Buggy), *WAVE, [1, 9])
    negative = m.KernelRegressor(kernel=lambda sigma: lambda ds: [sigma - 3 for _ in ds])
    with refuses("a weight is -2"):
        choose_sigma(negative, *WAVE, [1, 9])


def test_a_choice_knows_its_setting():
    assert choose_sigma(m.KernelRegressor(), *WAVE, [1, 2]).setting == "sigma"
    assert choose_k(m.KNNRegressor(), *WAVE, [1, 2]).setting == "k"


def test_choosing_works_for_any_learner_with_a_k():
    xs, ys = WAVE[0], [round(y) for y in WAVE[1]]
    for local_fit in (weighted_vote, weighted_line):
        model = m.MemoryLearner(euclidean, 4, uniform, local_fit)
        assert close(choose_k(model, xs, ys, [4, 6]).losses[4], leave_one_out(model, xs, ys).loss)


def test_all_the_values_share_the_distances():
    calls = []
    model = m.KNNRegressor(metric=lambda a, b: calls.append(a) or abs(a[0] - b[0]))
    assert list(choose_k(model, *WAVE).losses) == list(range(1, 20))
    assert len(calls) <= 20 * 20


def test_k_runs_to_30_and_the_largest_of_equals_wins():
    choice = choose_k(m.KNNClassifier(), [[x] for x in range(40)], ["a"] * 40)
    assert choice.losses == dict.fromkeys(range(1, 31), 0) and choice.best == 30
    assert Choice({3: 0.3, 9: 0.1 + 0.2, 20: 0.4}, "k").best == 9
    assert choose_sigma(m.KernelClassifier(), [[0], [1]], ["a", "a"], [1, 5, 2]).best == 5


def test_sigma_comes_from_the_datas_own_scale_and_closes_in():
    xs, ys = WAVE
    choice = choose_sigma(m.KernelRegressor(), xs, ys)
    around = [choice.best * factor for factor in (0.9999, 1, 1.0001)]
    assert choose_sigma(m.KernelRegressor(), xs, ys, around).best == choice.best
    assert list(choice.losses) == sorted(choice.losses) and len(choice.losses) > 16
    assert sum(abs(sigma / choice.best - 1) < 0.01 for sigma in choice.losses) >= 4
    in_microns = choose_sigma(m.KernelRegressor(), [[x * 1e6] for (x,) in xs], ys)
    assert close(in_microns.best, choice.best * 1e6, 1e-6)


def test_the_widths_run_from_a_quarter_gap_to_twice_the_span():
    xs = as_points([[0], [0], [4], [8], [12], [13], [32]])
    assert sigma_grid(m.KernelRegressor(), xs, 7) == [1, 2, 4, 8, 16, 32, 64]
    assert sigma_grid(m.KernelRegressor(scaling=z_score), as_points([[0], [90]]), 2) == [0.5, 4]
    assert sigma_grid(m.KernelRegressor(), as_points([[x / 2500] for x in range(51)]), 2) == [
        1e-4,
        0.04,
    ]
    assert sigma_grid(m.KernelRegressor(), as_points([[0], [4], [12], [28]]), 2) == [2, 56]
    assert choose_sigma(m.KernelRegressor(), [[5]] * 3, [1, 2, 3]).best == 1
    words = choose_sigma(m.KernelClassifier(metric=levenshtein), ["a", "b", "xyz"], [0, 0, 1])
    assert (min(words.losses), max(words.losses), len(words.losses)) == (0.25, 6, 16)


@seeded(3)
def test_the_widths_cover_a_tight_cluster_but_not_rounding_errors(rng):
    xs = [[rng.random() * (1e-4 if row % 3 == 1 else 100)] for row in range(120)]
    ys = [10 * sin(x * 1e5) if x < 1e-4 else rng.random() for (x,) in xs]
    choice = choose_sigma(m.KernelRegressor(), xs, ys)
    assert choice.best < 1e-5 and choice.losses[choice.best] < choice.losses[max(choice.losses)] / 9
    twins = as_points([[0.1 + 0.2], [0.3], [1.3], [2.3]])
    assert min(sigma_grid(m.KernelRegressor(), twins, 8)) == 0.25


def test_a_best_sigma_at_either_end_is_left_there():
    xs = [[x] for x in range(8)]
    wide = choose_sigma(m.KernelRegressor(), xs, [0, 1] * 4)
    narrow = choose_sigma(m.KernelRegressor(), xs, range(8))
    assert wide.best == 14 and narrow.best < 0.5


def test_a_width_that_leaves_a_window_empty_cannot_win():
    model = m.KernelRegressor(kernel=Box)
    assert choose_sigma(model, [[0], [2]], [0, 3], [1, 5]).losses == {1: inf, 5: 9}
    assert choose_sigma(model, *WAVE).best >= 1
    assert 1 <= choose_sigma(model, WAVE[0], range(20)).best < 2  # next to one that cannot
    with refuses("no sigma works for every row: the window is empty"):
        choose_sigma(model, [[0], [2]], [0, 3], [1])


def test_one_lonely_row_rules_out_a_width():
    model, xs = m.KernelRegressor(kernel=Box), [[0], [1], [5]]
    assert choose_sigma(model, xs, [0, 0, 3], [2, 9]).losses == {2: inf, 9: 4.5}


def test_the_search_closes_in_only_between_two_worse_losses():
    assert close(near_the_bottom({1: 2.25, 2: 0.25, 4: 0.25 + 1e-9, 8: 2.25}, 2, 0), [2**1.5], 1e-6)
    for left, right in ((inf, 2), (2, inf), (2, 1)):
        assert near_the_bottom({1: left, 2: 1, 4: right}, 2, 0) == []


def test_impossible_validations_are_refused():
    for attempt, cause in (
        (lambda: k_fold(5, 1), "folds must be a whole number, at least 2"),
        (lambda: k_fold(5, 6), "6 folds need 6 rows, but there are only 5"),
        (lambda: leave_one_out(m.KNNRegressor(1), [[0]], [0]), "needs at least 2 rows"),
        (lambda: cross_validate(m.KNNRegressor, *WAVE), r"learner such as KNNRegressor\(\), but"),
        (lambda: choose_sigma(m.LinearRegressor(), *WAVE, [1]), "has no setting 'sigma'"),
        (lambda: choose_k(m.KNNRegressor(), *WAVE, []), "no k to try"),
        (lambda: choose_k(m.KNNRegressor(), *WAVE, [20]), "k is 20, but there are only 19"),
        (lambda: choose_k(m.KernelRegressor(), *WAVE), "KernelRegressor has no setting 'k'"),
        (lambda: choose_k(m.KNNRegressor(), [[0], [1]], [0, 1e200]), "too large for a float"),
    ):
        with refuses(cause):
            attempt()
