"""A student who follows one call meets the formulas, and little else."""

import sys
from math import sin
from pathlib import Path

import memlearn_ref as m
from memlearn_ref.selection import choose_sigma

from .support import each

XS, ANIMALS, KILOS = [[3], [4], [7], [10], [12]], ["cat", "cat", "dog", "dog", "dog"], range(5)
PACKAGE = Path(m.__file__).parent


def entered(function, *arguments):
    """The names of our functions that a call enters: those outside `_support`, and all of them."""
    seen = set()
    sys.setprofile(lambda frame, event, _: seen.add(frame.f_code) if event == "call" else None)
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    named = [code for code in seen if not code.co_name.startswith("<")]
    ours = [code for code in named if code.co_filename.startswith(str(PACKAGE))]
    textbook = [code for code in ours if not code.co_filename.startswith(str(PACKAGE / "_support"))]
    return [code.co_name for code in textbook], [code.co_name for code in ours]


def test_knn_classify_enters_8_functions_and_20_with_the_checks():
    textbook, everything = entered(m.knn_classify, XS, ANIMALS, [6], 3)
    assert {"euclidean", "k_smallest", "uniform", "weighted_vote"} <= set(textbook)
    assert len(textbook) <= 8 and len(everything) <= 20, everything
    in_a_tie, _ = entered(m.knn_classify, XS, ANIMALS, [6], 2)
    assert set(in_a_tie) - set(textbook) == {"nearest_label"}


def test_choose_sigma_enters_28_functions_and_55_with_the_checks():
    xs, ys = [[x] for x in range(20)], [sin(x / 3) + x * 7 % 5 / 4 for x in range(20)]
    textbook, everything = entered(choose_sigma, m.KernelRegressor(), xs, ys)
    assert {"euclidean", "log_weight", "weighted_mean", "mean_squared_error"} <= set(textbook)
    assert len(textbook) <= 28 and len(everything) <= 55, everything


@each([m.KNNClassifier, m.KNNRegressor, m.KernelClassifier, m.KernelRegressor, m.LinearRegressor])
def test_predict_one_enters_17_functions_outside_the_checks(preset):
    textbook, _ = entered(preset().fit(XS, KILOS).predict_one, [6])
    assert 4 <= len(textbook) <= 17, textbook
