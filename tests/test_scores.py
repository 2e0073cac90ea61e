from memlearn_ref import KNNClassifier, scores

from .strategies import (
    exactly,
    given,
    letters,
    st,
    tenths,
)
from .support import close, each, refuses


@given(ys=exactly(8, letters), predictions=exactly(8, letters))
def test_the_confusion_matrix_holds_the_other_scores(ys, predictions):
    ys, predictions = ["a", *ys], [*predictions, "a"]
    matrix = scores.confusion_matrix(ys, predictions)
    hits, claims = matrix["a"]["a"], sum(row["a"] for row in matrix.values())
    assert scores.accuracy(ys, predictions) == sum(matrix[y][y] for y in matrix) / 9
    assert scores.precision(ys, predictions, "a") == hits / claims
    assert scores.recall(ys, predictions, "a") == hits / sum(matrix["a"].values())
    assert list(matrix) == sorted(matrix)


@given(ys=st.lists(tenths, min_size=1, max_size=9))
def test_r_squared_runs_from_the_mean_to_perfection(ys):
    ys = [99, *ys]
    assert scores.r_squared(ys, ys) == 1
    assert close(scores.r_squared(ys, [sum(ys) / len(ys)] * len(ys)), 0, absolute=1e-12)


def test_vector_targets_average_over_the_coordinates():
    ys, predictions = [[0, 0], [4, 2]], [[1, 0], [3, 2]]
    assert scores.mean_absolute_error(ys, predictions) == 0.5
    assert scores.mean_squared_error(ys, [[2, 0], [2, 2]]) == 2
    assert close(scores.r_squared(ys, predictions), (0.75 + 1) / 2)


def test_labels_need_no_order_and_claims_may_be_none():
    assert list(scores.confusion_matrix(["b", 1], [1, 1])) == ["b", 1]
    assert scores.precision([1, 0], [0, 0]) == 0


@each([scores.accuracy, scores.recall, scores.mean_squared_error, scores.r_squared])
def test_a_score_compares_like_with_like(score):
    with refuses("the targets and the predictions have different lengths"):
        score([1, 0], [1, 0, 1])
    with refuses(r"labels like .* cannot match|a target and its prediction have different"):
        score([[1, 1], [0, 0]], [1, 0])


def test_a_macro_average_counts_each_class_once_even_if_it_is_only_predicted():
    ys, predictions = list("aaab"), list("aacb")
    assert close(scores.precision(ys, predictions, average="macro"), (1 + 1 + 0) / 3)
    assert close(scores.recall(ys, predictions, average="macro"), (2 / 3 + 1 + 0) / 3)


def test_undefined_scores_are_refused():
    with refuses('average must be "binary" or "macro", but it is .micro.'):
        scores.recall([1], [1], average="micro")
    with refuses("the positive label is 1, but no row has it"):
        scores.precision(["yes"], ["no"])
    with refuses("all the targets are the same"):
        scores.r_squared([3, 3], [1, 2])


@each([(["1"], [1]), ([0, 1], ["no", "yes"]), (["1", 2], [1, 2]), ([b"a"], ["a"]), ([1.0], ["1"])])
def test_labels_that_could_never_match_are_refused(case):
    for score in (scores.accuracy, scores.precision, scores.confusion_matrix):
        with refuses("labels like .* cannot match predictions like .*: convert both"):
            score(*case)


def test_numbers_of_any_type_match():
    assert scores.accuracy([1, 0, 2], [1.0, False, 3]) == 2 / 3


def test_the_confusion_matrix_prints_as_a_labelled_table_and_is_still_a_dict():
    matrix = scores.confusion_matrix(["<b>"] * 11 + ["cat"], ["cat"] * 12)
    assert matrix == {"<b>": {"<b>": 0, "cat": 11}, "cat": {"<b>": 0, "cat": 1}}
    assert str(matrix).splitlines() == [
        "true \\ predicted  <b>  cat",
        "             <b>    0   11",
        "             cat    0    1",
    ]
    assert "<tr><td>&lt;b&gt;</td><td>0</td><td>11</td></tr>" in matrix._repr_html_()


def test_a_regressors_output_is_not_scored_as_labels():
    scorers = [scores.accuracy, scores.error_rate, scores.precision, scores.recall]
    for score in [*scorers, scores.confusion_matrix]:
        for ys, predictions in (([0, 1, 1], [0.2, 1.0, 0.6]), ([1.25, 3.5], [1.3, 3.1])):
            with refuses("are amounts, and not labels"):
                score(ys, predictions)
    assert scores.accuracy([0, 1], [0.0, 0.0]) == scores.accuracy([1.5, 2], [1.5, 1.5]) == 0.5
    assert KNNClassifier(1).fit([[0], [1]], [1.5, 2]).score([[0], [1]], [2, 2]) == 0.5
