"""The four choices are independent: a user's own part works wherever one of ours does."""

from functools import partial, wraps
from math import exp
from statistics import median

import memlearn_ref as m
from memlearn_ref.kernels import Box, Exponential, Gaussian, InverseDistance, Kernel, uniform
from memlearn_ref.local_fits import (
    declare,
    smallest_label,
    weighted_line,
    weighted_mean,
    weighted_vote,
)
from memlearn_ref.metrics import Minkowski, ScaledEuclidean, euclidean, manhattan
from memlearn_ref.scaling import z_score
from memlearn_ref.search import Index, KDTree, VPTree
from memlearn_ref.selection import choose_k, choose_sigma, leave_one_out

from .support import close, each, refuses

XS, YS = [[0], [1], [2], [4], [7], [8]], [1, 1, 2, 2, 3, 3]


def test_a_partial_vote_is_still_a_vote_and_keeps_its_own_tie_rule():
    plain = m.MemoryLearner(euclidean, 2, uniform, partial(weighted_vote)).fit(XS, YS)
    assert plain.classifies and plain.explain([1.9]).votes == {2: 0.5, 1: 0.5}
    assert plain.score([[1.9], [0]], [2, 3]) == 0.5
    smallest = plain.with_params(local_fit=partial(weighted_vote, ties=smallest_label))
    assert smallest.fit(XS, YS).predict_one([1.9]) == 1


def test_your_own_vote_makes_a_classifier():
    @declare(targets="labels")
    def unanimous(labels, weights):
        return labels[0] if len(set(labels)) == 1 else "unsure"

    model, ys = m.MemoryLearner(euclidean, 2, uniform, unanimous), list("aabbcc")
    assert model.fit(XS, ys).predict([[0], [1.5]]) == ["a", "unsure"]
    assert list(model.classes_) == ["a", "b", "c"] and model.explain([0]).votes == {"a": 1}
    assert close(choose_k(model, XS, ys, [1, 2]).losses[2], leave_one_out(model, XS, ys).loss)
    assert leave_one_out(model.with_params(k=4), XS, YS).score == 0  # it is never sure


def test_a_fit_gets_the_further_arguments_that_it_names():
    def report(ys, weights, xs, query, distances, ties):
        return list(ys), list(xs), query, list(distances), ties

    model = m.MemoryLearner(euclidean, 2, uniform, report, ties=max).fit(XS, YS)
    assert model.predict_one([3.5]) == ([2, 2], [(4,), (2,)], (3.5,), [0.5, 1.5], max)
    line = m.MemoryLearner(euclidean, 2, uniform, partial(weighted_line)).fit(XS, YS)
    assert line.explain([6]).notes()[0].startswith("Weighted line: 2.6667")


def test_a_fit_that_declares_numbers_is_given_only_numbers():
    robust = declare(targets="numbers")(lambda ys, weights: median(ys))
    model = m.MemoryLearner(euclidean, 3, uniform, robust)
    assert "share * target" not in str(model.fit(XS, YS).explain([0]))
    with refuses("regression needs numbers"):
        model.fit(XS, list("abcdef"))
    with refuses("targets is 'classes', but it must be 'labels' or 'numbers'"):
        declare(targets="classes")


class Cauchy(Kernel):
    def weight(self, d):
        return 1 / (1 + (d / self.sigma) ** 2)


class Heavy:
    def weight(self, d):
        return 1 / (1 + d * d)


def overriding(parent):
    return type("Changed", (parent,), {"weight": Heavy.weight})


@each(
    [Cauchy, *map(overriding, [Gaussian, Exponential, Box]), type("Mixed", (Heavy, Gaussian), {})]
)
def test_the_weight_that_you_write_is_the_one_that_predicts_and_explains(kernel):
    xs, ys = [[x] for x in range(100)], range(100)
    for query in (3, 1e12):
        weights = [1 / (1 + (x - query) ** 2) for x in range(100)]
        expected = sum(w * y for w, y in zip(weights, ys)) / sum(weights)
        assert close(m.kernel_regress(xs, ys, [query], 1, kernel=kernel), expected, 1e-9)
        for search in (None, KDTree):
            table = m.KernelRegressor(1, kernel=kernel, search=search).fit(xs, ys).explain([query])
            assert close([table.prediction, table.steps[0].weight], [expected, max(weights)], 1e-9)
    model = m.KernelRegressor(1, kernel=kernel)
    assert close(choose_sigma(model, XS, YS, [1]).losses[1], leave_one_out(model, XS, YS).loss)


def test_a_changed_gaussian_does_not_fall_back_on_the_old_formula():
    class WithTwo(Gaussian):
        def weight(self, d):
            return exp(-0.5 * (d / self.sigma) ** 2)

    assert close(
        m.kernel_regress(XS, YS, [20], 1, kernel=WithTwo), m.kernel_regress(XS, YS, [20], 2**0.5)
    )

    class Truncated(Gaussian):
        def weight(self, d):
            return super().weight(d) if d < 20 * self.sigma else 0

    for kernel in (WithTwo, Truncated):
        with refuses("use a larger sigma"):
            m.kernel_regress(XS, YS, [99], 1, kernel=kernel)


def test_a_changed_inverse_distance_predicts_as_it_explains():
    table = m.KNNRegressor(2, weighting=overriding(InverseDistance)()).fit(XS, YS).explain([2])
    assert [step.weight for step in table.steps] == [1, 0.5] and close(table.prediction, 2.5 / 1.5)


def test_a_kernel_that_would_bypass_its_formula_is_refused():
    with refuses("a kernel writes weight or log_weight, and not __call__"):
        type("Flat", (Gaussian,), {"__call__": lambda self, distances: uniform(distances)})


def test_a_metric_built_on_one_of_ours_is_not_replaced_by_it():
    class Doubled(ScaledEuclidean):
        def __call__(self, a, b):
            return 2 * super().__call__(a, b)

    @wraps(manhattan)
    def doubled(a, b):
        return 2 * manhattan(a, b)

    for metric in (Doubled([1]), doubled):
        assert m.nearest(XS, [6], 1, metric=metric) == [(2, 4)]
        for search in (None, VPTree):
            model = m.KernelRegressor(metric=metric, search=search).fit(XS, YS)
            assert model.explain([6]).steps[0].distance == 2


def test_your_own_index_is_asked():
    class FirstRows(Index):
        def nearest(self, query, k):
            return m.nearest(self.xs[:3], query, k, metric=self.metric)

    assert m.KNNRegressor(1, search=FirstRows).fit(XS, YS).predict_one([8]) == 2
    assert m.KNNRegressor(1, search=Index, metric=Minkowski(3)).fit(XS, YS).predict_one([8]) == 3


def test_a_choice_that_a_preset_makes_for_you_cannot_be_set_behind_its_back():
    model = m.KernelRegressor(2).fit(XS, YS)
    for name, value in (("weighting", Gaussian(9)), ("k", 3), ("local_fit", weighted_vote)):
        with refuses(f"has no setting '{name}': its settings are sigma, metric, kernel"):
            setattr(model, name, value)
    assert model.predict_one([3]) == m.kernel_regress(XS, YS, [3], 2)


@each([InverseDistance, InverseDistance(), uniform])
def test_a_weighting_without_a_width_is_no_kernel(weighting):
    with refuses("(InverseDistance|uniform) has no width, .* pass it as weighting="):
        m.KernelRegressor(2, kernel=weighting)
    with refuses("has no width"):
        m.kernel_regress(XS, YS, [0], 2, kernel=weighting)


def test_a_subclass_of_a_model_is_validated_as_it_predicts():
    class Rounded(m.KNNRegressor):
        def __init__(self, k=5, scaling=None):
            super().__init__(k, scaling=scaling)
            self.k = k  # as scikit-learn's own models do

        def fit(self, xs, ys):
            return super().fit(xs, [y * len(xs) for y in ys])

        def predict_one(self, x):
            return round(super().predict_one(x), -1)

    model = Rounded(1, scaling=z_score)
    assert leave_one_out(model, XS, YS, seed=None).predictions == [0, 0, 0, 10, 20, 20]
    assert choose_k(model, XS, YS, [1, 2]).losses[1] == leave_one_out(model, XS, YS).loss


def test_a_declared_sum_is_explained_as_a_mean_with_its_remark():
    def count(ys, weights):
        return [f"Of {len(ys)} rows."]

    @declare(targets="numbers", only_ratios=True, only_sums=True, remark=count)
    def mean(ys, weights):
        return sum(w * y for w, y in zip(weights, ys)) / sum(weights)

    table = m.MemoryLearner(euclidean, 2, InverseDistance(), mean).fit(XS, YS).explain([0])
    assert "share * target" in str(table)
    assert table.notes()[0].startswith("1/0 is infinite") and table.notes()[1] == "Of 2 rows."


def test_a_partial_can_be_declared_by_itself():
    commonest = declare(targets="labels")(partial(lambda ys, weights, pick: pick(ys), pick=min))
    assert m.MemoryLearner(euclidean, 2, uniform, commonest).classifies


def test_a_fit_gets_the_right_rows_from_a_search_that_reorders_them():
    class Backwards(Index):
        def within(self, query, radius):
            return [part[::-1] for part in super().within(query, radius)]

    model = m.MemoryLearner(euclidean, None, uniform, lambda ys, weights: ys[0], search=Backwards)
    assert model.fit(XS, YS).predict_one([0]) == 1


def test_a_fit_gets_the_formulas_weights_unless_it_declares_that_ratios_suffice():
    def total(ys, weights):
        return sum(w * y for w, y in zip(weights, ys))

    for weighting, weight in ((Gaussian(1), exp(-9)), (InverseDistance(2), 1 / 9)):
        for k in (1, None):
            model = m.MemoryLearner(euclidean, k, weighting, total).fit([[3]], [0.5])
            assert close([model.predict_one([0]), model.explain([0]).prediction], [weight / 2] * 2)
            assert close(model.explain([0]).steps[0].weight, weight)
        choice = choose_k(model, [[0], [3]], [1, 1], [1])
        assert close(choice.losses[1], (1 - weight) ** 2)
    tiny = m.MemoryLearner(euclidean, None, Gaussian(1), total).fit([[20]], [1]).explain([0])
    assert tiny.steps[0].weight == tiny.prediction == exp(-400) and len(tiny.notes()) == 1
    opposite = m.MemoryLearner(euclidean, 2, lambda distances: [1, -1], total).fit(XS, YS)
    assert str(opposite.explain([1.9])).endswith("Prediction: 1")
    by_ratios = declare(targets="numbers", only_ratios=True)(partial(total))
    model = m.MemoryLearner(euclidean, None, Gaussian(1), by_ratios).fit([[99]], [0.5])
    assert model.predict_one([0]) == 0.5


def test_your_own_weighting_always_gets_the_distances_nearest_first():
    def by_rank(distances):
        assert list(distances) == sorted(distances)
        return [3, 1] + [0] * (len(distances) - 2)

    class Ranked:
        def __init__(self, sigma):
            pass

        def __call__(self, distances):
            return by_rank(distances)

    xs, ys, labels = [[9], [2], [5], [1]], [90, 20, 50, 10], list("abcd")
    for search in (None, KDTree):
        model = m.MemoryLearner(euclidean, None, by_rank, weighted_mean, search=search).fit(xs, ys)
        assert close([model.predict_one([0]), model.explain([0]).prediction], [12.5, 12.5])
    for kernel in (Ranked, lambda sigma: by_rank):
        assert close(m.kernel_regress(xs, ys, [0], 1, kernel=kernel), 12.5)
        assert m.kernel_classify(xs, labels, [0], 1, kernel=kernel) == "d"
        voter = m.KernelClassifier(kernel=kernel).fit(xs, labels)
        assert close(voter.predict_proba([[0]])[0], [0, 0.25, 0, 0.75])
        model = m.KernelRegressor(kernel=kernel)
        assert choose_sigma(model, xs, ys, [1]).losses[1] == leave_one_out(model, xs, ys).loss
    with refuses("the distances and the weights have different lengths: 4 and 1"):
        m.kernel_regress(xs, ys, [0], 1, kernel=lambda sigma: lambda distances: [1])


def test_a_kernel_may_be_any_function_from_a_width_to_a_weighting():
    class Wider:
        def __init__(self, h):
            self.kernel = Gaussian(2 * h)

        def __call__(self, distances):
            return self.kernel(distances)

    for kernel in (Wider, lambda h: Gaussian(2 * h)):
        found = m.kernel_regress(XS, YS, [3], 1, kernel=kernel)
        assert close(found, m.kernel_regress(XS, YS, [3], 2))
