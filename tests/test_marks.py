"""These marks and diagnoses are pinned, so every Python that passes this test agrees on them."""

import sys
from unittest import SkipTest

from .grading.helpers import grade
from .grading.samples import PLAIN, edited, ini

ASSIGNMENT = ini("knn_classify", "kernel_regress", "k_fold", settings="seed = 7\nseconds = 60")


def marks(text, source):
    if sys.platform in ("emscripten", "wasi"):
        raise SkipTest("the grader needs child processes")
    result = grade(text, source)
    return [(m.score, sum(t.right for t in m.tallies), m.diagnosis.text) for m in result.verdicts]


def test_right_submission_gets_the_same_marks_on_every_python():
    files = {"code.py": "SCALE = 1", "a.py": "from code import SCALE\nopen('absent.csv')\n" + PLAIN}
    files["a.py"] = edited("sum(weights)", "sum(weights) * SCALE", files["a.py"])
    assert marks(ASSIGNMENT, files) == [
        (10.0, 490, ""),
        (10.0, 317, ""),
        (10.0, 27, ""),
    ]


def test_wrong_submission_gets_the_same_marks_on_every_python():
    source = edited("order[:k]", "order[1 : k + 1]")
    source = edited("/ sigma**2", "/ (2 * sigma**2)", source)
    source = edited("range(fold, n, folds)", "range(fold, n - n % folds, folds)", source)
    assert marks(ASSIGNMENT, source) == [
        (7.5, 388, "you skip the nearest neighbor"),
        (7.5, 74, "your weights are exp(−d²/2σ²)"),
        (7.5, 18, "you drop the rows that remain after dividing n by the folds"),
    ]
