from collections import namedtuple
from math import inf, nan

from memlearn_ref import (
    KNNClassifier,
    KNNRegressor,
    knn_classify,
    knn_regress,
    linear,
    local_fits,
    nearest,
    vectors,
)
from memlearn_ref._support.inputs import as_point
from memlearn_ref._support.text import show, some, table
from memlearn_ref.metrics import euclidean, hamming, jaccard, levenshtein

from .support import each, refuses


def test_any_type_with_a_metric_is_an_input():
    ys = ["first", "second"]
    assert knn_classify(["cat", "horse"], ys, "house", 1, metric=levenshtein) == "second"
    assert knn_classify([["red", 1], ["blue", 2]], ys, ["red", 3], 1, metric=hamming) == "first"
    path, star = {(1, 2), (2, 3), (3, 4)}, {(1, 2), (1, 3), (1, 4)}
    assert knn_classify([path, star], ys, {(1, 3), (1, 4)}, 1, metric=jaccard) == "second"
    assert knn_classify([10, 20], ys, 19, 1, metric=lambda a, b: abs(a - b)) == "second"


def test_inputs_may_come_from_generators():
    assert knn_regress(([x] for x in range(3)), range(3), (1.9,), 1) == 2


def test_a_model_keeps_its_own_copy_of_the_data():
    xs, ys = [[0], [10]], [[1, 1], [2, 2]]
    model = KNNRegressor(1).fit(xs, ys)
    xs[0][0], ys[0][0] = 99, 99
    model.predict_one([1])[0] = 99
    assert model.predict_one([1]) == [1, 1]

    bags = [{"n": [0]}, {"n": [10]}]
    model = KNNClassifier(1, metric=lambda a, b: abs(a["n"][0] - b["n"][0])).fit(bags, ["a", "b"])
    bags[0]["n"][0] = 99
    assert model.predict_one({"n": [1]}) == "a"


def test_objects_keep_their_identity_and_their_fields():
    place, thing = namedtuple("Place", "lat lon")(1, 2), object()
    assert as_point(place).lat == 1
    assert knn_classify([[0]], [thing], [0], 1) is thing
    assert as_point([10**400, ["a", {1}]]) == (10**400, ("a", frozenset({1})))


@each([nan, inf, -inf])
def test_values_that_are_not_finite_are_refused_where_they_stand(bad):
    with refuses(r"xs\[1\]: .* is not a finite number"):
        knn_regress([[0, 0], [0, bad]], [1, 2], [0, 0], 1)
    with refuses(r"ys\[1\]: .* is not a finite number"):
        knn_classify([[0], [9]], [1, bad], [0], 1)
    with refuses("is not a finite number"):
        nearest([["a", 0]], ["a", bad], 1, metric=hamming)


@each(
    [
        ([], [], [0], "no examples: xs is empty"),
        ([], [1], [0], "no examples: xs is empty"),
        ([[0], [1]], [1], [0], "xs and ys have different lengths: 2 and 1"),
        ([[0], [1, 2]], [1, 2], [0], r"xs\[0\] and xs\[1\] have different lengths: 1 and 2"),
        ([0, 1], [1, 2], 0, r"0 is not a vector: write \[7\]"),
        ([["1"]], [1], [0], r"\('1',\) is not a vector of finite numbers"),
        ([[None]], [1], [0], "not a vector of finite numbers"),
        ([[10**400]], [1], [0], "not a vector of finite numbers"),
        ([[]], [1], [], "not a vector of finite numbers"),
        ([{1, 2}], [1], {1, 3}, r"\{1, 2\}\) is not a vector"),
        ({(0,), (1,)}, [1, 2], [0], r"xs must be a list or an array, but it is \{"),
        ([[0]], "a", [0], "ys must be a list or an array, but it is 'a'"),
        ([[0]], 5, [0], "ys must be a list or an array, but it is 5"),
        ([[0], [1]], [1, "two"], [0], r"ys\[1\] is 'two', but regression needs numbers"),
        ([[0], [1]], [[1], [1, 2]], [0], r"ys\[0\] and ys\[1\] have different lengths"),
        ([[1e308]], [1], [-1e308], "a distance is too large for a float"),
        ([[0]], [1], [1, 2], "the query and the examples have different lengths: 2 and 1"),
        ([[0]], [1], ["a"], r"the query: \('a',\) is not a vector"),
    ]
)
def test_bad_examples_are_refused_with_the_cause(case):
    xs, ys, query, cause = case
    with refuses(cause):
        knn_regress(xs, ys, query, 1)


@each([None, {"a": 1}])
def test_a_label_must_be_able_to_receive_votes(label):
    with refuses(r"ys\[1\] is (None|\{'a': 1\}), which cannot be a label"):
        knn_classify([[0], [1]], ["a", label], [0], 1)


def test_large_distances_are_fine_even_if_their_sum_is_not():
    assert nearest([[1.5e308], [1e308]], [0], 1) == [(1e308, 1)]
    assert euclidean([1e308], [0]) == 1e308


def test_numbers_are_shown_to_five_digits_but_whole_parts_in_full():
    shown = [show(x) for x in (9999.94, 12345.6, 2.5, -123456.7, 1e15, 1.5e-7, [0.5, 2.0], 7)]
    assert shown == ["9999.9", "12346", "2.5", "-123457", "1e+15", "1.5e-07", "(0.5, 2)", "7"]
    assert (some("abcde"), some("abcdef")) == ("a, b, c, d, e", "a, b, c, d, e and 1 more")
    assert show("pêche\\\t") == r"pêche\\t"
    assert table([["a", "bb"], ["ccc", ""]]) == "  a  bb\nccc"


def test_a_generator_is_read_once_and_then_kept():
    xs, ys = [{"a"}, {"b", "c"}], ["first", "second"]
    assert knn_classify(xs, ys, (c for c in "bc"), 1, metric=jaccard) == "second"
    assert (
        knn_classify(map(iter, xs), ys, iter("bc"), 1, metric=lambda a, b: jaccard(a, b))
        == "second"
    )
    model = KNNClassifier(1, metric=jaccard).fit(map(iter, xs), ys)
    assert model.predict([iter("bc"), {"b": 1}.keys(), iter("a")]) == ["second", "second", "first"]
    assert model.explain(iter("bc")).steps[0].distance == 0


def test_a_model_copies_sets_and_rows_of_words():
    for xs, query, metric in (([{1}, {2}], {2}, jaccard), ([["a"], ["b"]], ["b"], hamming)):
        model = KNNClassifier(1, metric=metric).fit(xs, ["first", "second"])
        xs[1].clear()
        assert model.predict_one(query) == "second"


def test_your_own_metric_gets_tuples_that_it_cannot_spoil():
    assert nearest([[1], [2]], [2], 1, metric=lambda a, b: float(hash(a) != hash(b))) == [(0, 1)]


def test_hamming_needs_rows_of_one_length():
    with refuses(r"xs\[0\] and xs\[1\] have different lengths"):
        nearest(["ab", "abc"], "ab", 1, metric=hamming)
    with refuses("the query and the examples have different lengths"):
        nearest([["a", 1.5]], ["a"], 1, metric=hamming)


def test_a_dictionary_is_an_input_whatever_the_order_of_its_keys():
    bags = [{"a": 0, "b": 0}, {"b": 5, "a": 5}]
    assert nearest(bags, {"a": 4}, 1, metric=lambda x, y: abs(x["a"] - y["a"])) == [(1, 1)]


def test_rows_that_hold_lists_are_copied_all_the_way_down():
    xs = [["a", [1]], ["a", [2]]]
    model = KNNClassifier(1, metric=hamming).fit(xs, ["first", "second"])
    xs[1][1][0] = 9
    assert model.predict_one(["a", [2]]) == "second"


@each(
    [
        lambda: vectors.cosine([1, 0], [3, 4, 12]),
        lambda: vectors.dot([1, 0], [3, 4, 12]),
        lambda: vectors.subtract([1, 0], [3, 4, 12]),
        lambda: local_fits.vote_shares(["a", "b"], [1]),
        lambda: local_fits.weighted_vote(["a", "b"], [1, 1], distances=[1]),
        lambda: local_fits.weighted_line([1, 2], [1, 1], [[0]], [0]),
        lambda: linear.solve([[2, 1], [1, 3]], [5]),
        lambda: linear.solve([[2, 1, 7], [1, 3, 7]], [5, 5]),
        lambda: linear.fit_line([[0], [1]], [1, 2, 3]),
        lambda: linear.fit_line([[0], [1]], [1, 2], [1, 1, 1]),
    ]
)
def test_no_function_cuts_the_longer_of_two_lists_short(attempt):
    with refuses("different lengths"):
        attempt()


@each([vectors.cosine, vectors.dot])
def test_a_similarity_from_vectors_is_refused_as_a_metric(similarity):
    with refuses("it is not a distance"):
        nearest([[1, 0], [0, 1]], [1, 0], 1, metric=similarity)
