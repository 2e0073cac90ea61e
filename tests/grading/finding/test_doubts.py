"""Where a failure may be the grader's own, it gets the mark right or asks a person."""

import pytest

from ..helpers import grade, needs_packages
from ..samples import ini
from ..samples.right import notebook

pytestmark = pytest.mark.slow
KNN = ini("knn_classify")
HELPER = """P, OPTIONS = 2, {"scale": 1}
def gap(a, b):
    return sum(abs(u - v) ** P for u, v in zip(a[:: OPTIONS["scale"]], b))
"""
CLASSIFY = """def classify(xs, ys, query, k):
    near = [ys[i] for i in sorted(range(len(xs)), key=lambda i: gap(xs[i], query))[:k]]
    return max(near, key=near.count)
"""
IGNORES_K = CLASSIFY.replace("[:k]", "[:1]")
EXPERIMENTS = [
    "P = 1",
    "for P in (2, 3, 1): pass",
    "del P",
    "OPTIONS['scale'] = -1",
    "gap = lambda a, b: abs(a[0] - b[0])",
    "from operator import eq as gap",
    "def sweep():\n    global P\n    P = 1\nsweep()",
    "from operator import eq as max",
]


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_a_later_experiment_that_spoils_the_answers_is_left_to_a_person(experiment):
    assert grade(KNN, {"a.ipynb": notebook(HELPER, CLASSIFY, experiment)}).score is None


def test_an_experiment_in_the_main_block_is_not_run():
    main = "if __name__ == '__main__':\n    P = 1"
    assert [grade(KNN, HELPER + f + main).score for f in (CLASSIFY, IGNORES_K)] == [10, 4]


@pytest.mark.parametrize(
    ("setup", "power", "experiment"),
    [
        ("class Config: p = 2", "Config.p", "for p in (2, 1): Config.p = p"),
        ("class Box: pass\nbox = Box()\nbox.p = 2", "box.p", "box.p = 1"),
        ("S = {'knn': {'p': 2}}", "S['knn']['p']", "def f(): S['knn'].update(p=1)\nf()"),
        ("import numpy\nW = numpy.array([2.0])", "W[0]", "W[0] = 1"),
    ],
)
def test_so_is_one_that_changes_a_value_in_place(setup, power, experiment):
    needs_packages(setup)
    cells = setup, HELPER.replace("** P", f"** {power}"), CLASSIFY, experiment
    assert grade(KNN, {"a.ipynb": notebook(*cells)}).score is None


def test_a_script_that_ends_with_a_wrong_helper_is_left_to_a_person():
    result = grade(KNN, HELPER + CLASSIFY + "def gap(a, b): return sum(a) + sum(b)")
    assert result.status == "review" and "changes gap" in result.diagnosis


def test_a_later_correction_counts():
    assert grade(KNN, HELPER.replace("= 2,", "= 1,") + CLASSIFY + "P = 2").score == 10


def test_a_person_chooses_between_two_versions_of_the_answer_itself():
    result = grade(KNN, HELPER + CLASSIFY + IGNORES_K)
    assert result.status == "review"
    assert "changes classify" in result.diagnosis and "would have been 4 of 10" in result.diagnosis


def test_a_change_in_another_file_is_left_to_a_person():
    files = {"a.py": "from b import gap\n" + CLASSIFY, "b.py": HELPER + "P = 1"}
    assert "b.py, line 4 changes P" in grade(KNN, files).diagnosis
    files = {"a.py": "import b\nb.P = 1", "b.py": HELPER + CLASSIFY}
    assert "a.py, line 2 changes P" in grade(KNN, files).diagnosis


@pytest.mark.parametrize(
    "script",
    [
        "rows = open('absent.csv')\nlabel = classify(rows, rows, [0], 3)",
        "import absent\nnear = 1 / 0",
        "for k in (1, 2): gap = classify(None, None, None, k)",
    ],
)
def test_a_script_that_stops_does_not_excuse_a_bug(script):
    assert grade(KNN, HELPER + IGNORES_K + script).score == 4


def test_a_script_that_stops_at_the_functions_own_bug_does_not_hide_it():
    typo = CLASSIFY.replace("return max(near", "return max(label")
    result = grade(KNN, HELPER + typo + "label = classify([[0]], [0], [0], 1)")
    assert result.score is None and "NameError" in result.diagnosis


def test_a_call_read_from_a_function_not_named_for_the_task_takes_no_marks_away():
    source = "def classify(xs, ys, query, k):\n    return ys[int(sum(query)) % len(ys)]"
    assert grade(KNN, source).score == 0
    result = grade(ini("knn_classify", calls=False), source)
    assert result.status == "review" and "would have been 0 of 10" in result.diagnosis


def test_a_classifier_gets_no_mark_for_regression():
    text = ini("knn_regress", "kernel_regress", calls=False)
    assert [
        mark.score for mark in grade(text, HELPER + CLASSIFY.replace("classify", "knn")).verdicts
    ] == [None, None]
