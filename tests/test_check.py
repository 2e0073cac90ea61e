"""`check` judges a function in this interpreter, so these tests run in a browser too."""

import io
import math
import random
import sys
from contextlib import redirect_stdout
from functools import partial

from memlearn_ref.grading import check

from .support import each, refuses


def knn(xs, ys, query, k, first=0):
    near = [y for _, y in sorted(zip([math.dist(x, query) for x in xs], ys))[first : first + k]]
    return max(near, key=near.count)


def smooth(xs, ys, query, sigma):
    weights = [math.exp(-(math.dist(x, query) ** 2) / (2 * sigma**2)) for x in xs]
    return sum(w * y for w, y in zip(weights, ys)) / sum(weights)


def words(report):
    return " ".join(str(report).split())


def test_right_code_passes_with_the_documented_call():
    report = check(knn, "knn_classify")
    assert report.passed and report and report.verdict.is_read
    assert str(report).startswith("knn_classify: passed") and "knn(xs, ys, query, k)" in str(report)


def test_a_mistake_is_named_with_what_was_wanted_and_where_to_look():
    report = check(smooth, "kernel_regress")
    assert not report.passed and not report
    assert words(report).startswith(
        "kernel_regress: not passed Your weights are exp(−d²/2σ²). In this task, the weight is "
        "w = exp(−d²/σ²). Look at the line that turns a distance into a weight. "
        "The smallest case that fails: xs = [[0], [1]]"
    )
    assert "share * target" in str(report)
    assert check(smooth, "kernel_regress", gaussian="exp(-d^2/2sigma^2)").passed


def test_a_class_is_called_by_its_methods():
    class Mine:
        def __init__(self, k):
            self.k = k

        def fit(self, xs, ys):
            self.examples = xs, ys

        def predict(self, queries):
            return [knn(*self.examples, query, self.k) for query in queries]

    report = check(Mine, "knn_classify")
    assert report.passed and "model = Mine(k); model.fit(xs, ys);" in str(report)


def test_other_arguments_are_worked_out_whatever_the_function_is_called():
    def test_weighted(k, test, train, labels):
        return [knn(train, labels, query, k) for query in test]

    report = check(test_weighted, "knn_classify")
    assert report.passed and "as read from your names" in str(report)
    assert report.verdict.call == "test_weighted(k, queries, xs, ys)"


def test_a_default_is_kept_even_if_another_value_would_pass():
    report = check(partial(knn, first=1), "knn_classify")
    assert report.verdict.diagnosis.text == "you skip the nearest neighbor"


def test_names_count_for_more_than_the_documented_order():
    def precision(y_pred, y_true):
        return sum(t == p == 1 for t, p in zip(y_true, y_pred)) / sum(y_true)

    assert "You compute recall" in str(check(precision, "precision"))
    assert check(precision, "recall").passed


def test_a_switch_is_set_only_by_a_call():
    def vote(xs, ys, query, k, weighted=False):
        near = sorted(zip([math.dist(x, query) for x in xs], ys))[:k]
        return max(ys, key=lambda y: sum(d**-weighted for d, label in near if label == y))

    assert check(vote, "knn_classify").passed
    assert not check(vote, "knn_classify weighted").passed
    assert check(vote, "knn_classify weighted", call="vote(xs, ys, query, k, True)").passed


def test_an_unwritten_function_is_shown_with_the_documented_call():
    def todo(xs, ys, query, k):
        raise NotImplementedError

    assert check(todo, "knn_regress").verdict.call == "todo(xs, ys, query, k)"


def test_an_exception_comes_with_its_line():
    def broken(a, b):
        return a[len(a)]

    said = words(check(broken, "euclidean"))
    line = broken.__code__.co_firstlineno + 1
    assert f"Your code raises IndexError: list index out of range (in broken, line {line})" in said
    assert "Look at this line: return a[len(a)]" in said


def test_code_that_cannot_be_called_is_told_the_documented_call():
    report = check(lambda a: 0, "knn_regress")
    assert not report.passed and 'call="yours(xs, ys, query, k)"' in words(report)


def test_an_answer_is_not_repaired_and_the_student_can_say_which_part_counts():
    def with_count(xs, ys, query, k):
        return knn(xs, ys, query, k), k

    class Mine:
        def predict(self, xs, ys, query, k):
            return with_count(xs, ys, query, k)

    assert 'call="Mine().method(xs, ys, query, k)"' in words(check(Mine, "knn_classify"))
    for code, call in ((with_count, None), (Mine, "Mine().predict(xs, ys, query, k)")):
        report = check(code, "knn_classify", call=call)
        assert not report.passed and "It returns the wrong kind of answer: [" in words(report)
    assert 'call="with_count(xs, ys, query, k)[0]"' in words(check(with_count, "knn_classify"))
    assert check(with_count, "knn_classify", call="with_count(xs, ys, query, k)[0]").passed


def test_folds_come_as_train_and_test_unless_the_course_says_otherwise():
    def folds(n, count):
        parts = [set(range(first, n, count)) for first in range(count)]
        return [(sorted(test), sorted(set(range(n)) - test)) for test in parts]

    assert "Your pairs are (test, train)" in words(check(folds, "k_fold"))
    assert check(folds, "k_fold", pairs="test_first").passed


def test_robustness_can_be_required_and_the_arrays_chosen():
    half = {"gaussian": "exp(-d^2/2sigma^2)"}
    assert "failed: underflow" in words(
        check(smooth, "kernel_regress", require="underflow", **half)
    )
    assert check(smooth, "kernel_regress", require=["unchanged inputs"], arrays="lists", **half)


def test_the_caller_is_left_undisturbed():
    def noisy(a, b):
        print("working", random.random())
        return math.dist(a, b)

    state, printed, stream = random.getstate(), io.StringIO(), sys.stderr
    with redirect_stdout(printed):
        assert check(noisy, "euclidean").passed
    assert (printed.getvalue(), random.getstate(), sys.stderr) == ("", state, stream)


def test_ctrl_c_stops_the_check():
    def interrupted(a, b):
        raise KeyboardInterrupt

    stream = sys.stdout
    try:
        check(interrupted, "euclidean")
    except KeyboardInterrupt:
        assert sys.stdout is stream
    else:
        raise AssertionError("the interrupt was swallowed")


def test_the_students_text_stays_text_in_a_notebook():
    def nasty(a, b):
        raise ValueError("<script>\x1b")

    report = check(nasty, "euclidean")
    html = report._repr_html_()
    assert "&lt;script&gt;" in html and "<script" not in html and "\x1b" not in html + str(report)
    assert "<strong>euclidean: not passed</strong>" in html and '2em">a = [' in html


@each(
    [
        ("own", {}, "there is no task 'own'"),
        ("euclidean", {"arrays": "sets"}, "choose from lists"),
        ("knn", {}, "there is no task 'knn'; .*choose from euclidean, .* mean_absolute_error"),
        ("knn_classify", {"tie": "any"}, "did you mean ties.* choose from metric, weighting"),
        ("kernel_regress", {"gaussian": "normal"}, r"choose from exp\(-d\^2/sigma\^2\), .* any"),
        ("knn_classify wieghted", {}, 'only "weighted" may follow'),
        ("jaccard", {"metric": "manhattan"}, "this task has none"),
    ]
)
def test_an_unknown_name_gets_the_list_of_choices(case):
    task, conventions, cause = case
    with refuses(cause):
        check(knn, task, **conventions)


def test_a_result_is_refused_where_the_function_belongs():
    with refuses("check got 3: pass your function"):
        check(3, "euclidean")
