"""A call is written or read from the names, and reading one never makes wrong code right."""

import pytest

from memlearn_ref.grading.reports.feedback import feedback

from ..helpers import grade
from ..samples import PLAIN, edited, ini

pytestmark = pytest.mark.slow
KNN = ini("knn_classify", calls=False)
ONE = """
import math
def {name}({parameters}):
    near = [y for _, y in sorted(zip([math.dist(x, query) for x in xs], ys))[{taken}]]
    return max(near, key=near.count)
"""


def knn(name="knn", parameters="xs, ys, query, k", taken=":k"):
    return ONE.format(name=name, parameters=parameters, taken=taken)


def test_missing_names_give_a_review_with_the_call_that_was_read():
    [mark] = grade(ini("knn_classify"), knn("vecinos", "k, query, *, ys, xs")).verdicts
    assert (mark.score, mark.earned) == (None, 10)
    assert mark.candidates == ["vecinos(k, query, ys=ys, xs=xs)"]


def test_names_that_settle_nothing_give_a_review_that_lists_the_definitions():
    [mark] = grade(KNN, "def knn_classify(m, n, o, p): pass").verdicts
    assert mark.score is None and "the names do not say" in mark.doubt
    assert mark.evidence == ["Defined: knn_classify(m, n, o, p), in work.py"]


BUGGY = [
    (knn("knn_classify", taken="1 : k + 1"), "skip the nearest"),
    (knn("my_knn_classifier", taken="-k:"), "farthest"),
    (knn("knn_classify", "xs, ys, query, k, fast=True", "fast : k + fast"), "skip the nearest"),
]


@pytest.mark.parametrize(("source", "words"), BUGGY, ids=range(len(BUGGY)))
def test_buggy_code_is_found_and_diagnosed(source, words):
    result = grade(KNN, source)
    assert result.status == "graded"
    assert result.score < 10
    assert words in result.diagnosis


BATCH = "def predict(xs, ys, queries, k):\n    return [one(xs, ys, q, {}) for q in queries]"
SWITCH = knn(parameters="xs, ys, query, k, fast=True", taken="fast : k + fast")
NOT_RIGHT = {
    "right helper, wrong wrapper": knn("one") + BATCH.format("k + 1"),
    "right helper, crashing wrapper": knn("one") + BATCH.format("k.value"),
    "wrong by name, right by accident": knn("classify", taken="1 : k + 1") + knn("other"),
    "two unnamed versions": knn("f", taken="1 : k + 1") + knn("g"),
    "right only with a switch": SWITCH,
    "right only on integers": knn("_one") + "def knn(train, test, k):\n"
    "  xs, ys = [[int(v) for v in row[:-1]] for row in train], [row[-1] for row in train]\n"
    "  return [_one(xs, ys, row[:-1], k) for row in test]",
    "right only against its names": "import math\ndef knn(X_train, y_train, x_test, k):\n"
    "  k, gaps = min(k, len(x_test)), numpy_like_gaps(X_train, x_test)\n"
    "  near = [y for _, y in sorted(zip(gaps, y_train))[:k]]\n"
    "  return max(near, key=near.count)\n"
    "def numpy_like_gaps(a, b):\n"
    "  rows, point = (a, b) if isinstance(a[0], list) else (b, a)\n"
    "  return [math.dist(row, point) for row in rows]",
    "earlier version was right": knn() + knn(taken=":1"),
    "named for another task": knn("weighted_knn"),
}


@pytest.mark.parametrize("kind", NOT_RIGHT)
def test_reading_a_call_does_not_make_wrong_code_right(kind):
    assert grade(KNN, NOT_RIGHT[kind]).score != 10


@pytest.mark.parametrize("calls", [True, False])
@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from course import *"},
        {"a.py": "import course\nclassify = course.classify"},
        {"a.py": knn("classify")},
        {"a.py": knn("renamed")},
        {"a.py": "", "src/course.py": knn("classify", taken="0:k")},
    ],
    ids=["imported", "aliased", "pasted", "pasted and renamed", "edited copy"],
)
def test_course_function_is_not_the_students(files, calls):
    text = ini("knn_classify", settings="files = course.py", calls=calls)
    assert grade(text, files, beside={"course.py": knn("classify")}).status == "review"


def test_renaming_does_not_excuse_a_missing_intercept():
    source = edited("[1, *x]", "x").replace("def fit_line", "def linear_fit")
    assert grade(ini("least_squares"), source).score != 10


def test_python_2_is_not_blamed_for_an_ordinary_bug():
    source = knn(taken=":k if k < len(xs) else int('all')") + "def main():\n    print 'hi'"
    assert 0 < grade(ini("knn_classify\ncall = knn(xs, ys, query, k)"), source).score < 10


def test_a_classifier_that_needs_two_features_loses_nothing():
    source = knn().replace("    near =", "    query[1]\n    near =")
    [mark] = grade(KNN, source).verdicts
    assert mark.score == 10 and mark.advice[0].startswith("One feature")


def test_an_answer_of_the_wrong_kind_is_called_that():
    source = knn("classify").replace("key=near.count)", "key=near.count), near")
    assert "wrong kind of answer" in grade(ini("knn_classify"), source).diagnosis


def test_swapped_precision_and_recall_stay_swapped():
    source = PLAIN.replace("def precision", "def _").replace("def recall", "def precision")
    result = grade(ini("precision", "recall", calls=False), source.replace("def _", "def recall"))
    assert result.score == 0
    assert "swapped" in result.diagnosis


def test_unnamed_lists_are_not_swapped_to_fit():
    source = "def precision(u, v):\n    return sum(a * b for a, b in zip(u, v)) / sum(u)"
    assert grade(ini("precision", calls=False), source).status == "review"


@pytest.mark.parametrize("taken", [":k", "1 : k + 1"])
def test_task_that_was_not_attempted_is_a_review(taken):
    text = ini("knn_classify", "knn_classify weighted", "knn_regress", calls=False)
    plain, weighted, regress = grade(text, knn(taken=taken)).verdicts
    assert (plain.is_read, weighted.score, regress.score) == (True, None, None)


def test_function_named_for_one_task_is_not_borrowed_for_another():
    text = ini("knn_classify", "knn_classify weighted")
    assert grade(text, knn("classify", taken="1 : k + 1")).verdicts[1].score is None


def test_suggested_line_settles_a_review():
    source = {"a.py": knn("classify"), "b.py": knn("classify", taken=":1")}
    result = grade(ini("knn_classify"), source)
    assert result.score is None
    line = result.record.marks[0].details.splitlines()[1]
    assert line.startswith("call for student_01 = classify = submitted('a.py').classify; ")
    assert "call for" not in feedback("", result.record)
    assert grade(ini("knn_classify") + line, source).score == 10
    assert grade(ini("knn_classify") + line.replace("_01", "_02"), source).score is None
    assert grade(ini("knn_classify") + "call for Student_01 = none", source).score == 0


def test_label_chooses_between_two_methods():
    descent = PLAIN[PLAIN.index("def fit_line") : PLAIN.index("def k_fold")]
    source = PLAIN.replace("fit_line", "least_squares_normal")
    source += descent.replace("fit_line", "least_squares_descent").replace("200", "12")
    text = ini("least_squares normal", "least_squares gradient descent", calls=False)
    assert [mark.score for mark in grade(text, source).verdicts] == [10, 4]
    only_descent = PLAIN.replace("fit_line", "least_squares_descent")
    assert [mark.score for mark in grade(text, only_descent).verdicts] == [None, 10]


def test_a_released_assignment_with_no_call_still_grades_the_usual_forms():
    source = "def accuracy(y, p): return 100 * sum(a == b for a, b in zip(y, p)) / len(y)"
    assert grade(ini("accuracy", calls=False), source).score == 10
