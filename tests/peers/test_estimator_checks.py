"""scikit-learn's `check_estimator`. A check may fail only if it is listed here, with the reason."""

import re

import pytest

import memlearn_ref as m
from memlearn_ref.local_fits import smallest_label

pytest.importorskip("sklearn", minversion="1.6")
checks = pytest.importorskip("sklearn.utils.estimator_checks")
pytestmark = pytest.mark.filterwarnings("ignore")  # of skipped checks, and of our own base class

CLASSIFIERS = [m.KNNClassifier, m.KernelClassifier]
REGRESSORS = [m.KNNRegressor, m.KernelRegressor, m.LocalLinearRegressor, m.LinearRegressor]

# Each check has a pattern that its failure must match, so that it cannot hide another fault.
KNOWN = {
    # The input is refused with a ValueError, as it should be. The check wants scikit-learn's exact
    # words or class of error, and ours are written for a student.
    "check_complex_data": "not a vector of finite numbers|regression needs numbers",
    "check_dtype_object": "not a vector of finite numbers",
    "check_estimators_empty_data_messages": "not a vector of finite numbers",
    "check_estimators_nan_inf": "is not a finite number",
    "check_fit2d_1sample": "there are only 1 examples|singular design",
    "check_fit2d_predict1d": "is not a vector",
    "check_n_features_in_after_fitting": "have different lengths",
    "check_requires_y_none": "ys must be a list or an array",
    # NotFittedError is scikit-learn's own kind of ValueError, and the package does not import it.
    "check_estimators_unfitted": r"call fit\(xs, ys\) first",
    # A bad setting is refused on the line that sets it, and not later, by `fit`.
    "check_do_not_raise_errors_in_init_or_set_params": "must be",
    # The names are the textbook's: `fit(xs, ys)`, `model.xs`. scikit-learn's tools pass X and y by
    # position, and ask `__sklearn_is_fitted__` instead of looking for names that end in "_".
    "check_fit_score_takes_y": r"Got arguments: \['xs', 'ys'\]",
    "check_dont_overwrite_parameters": "adds public attribute",
    "check_no_attributes_set_in_init": "should not set any attribute apart from parameters",
    # The check expects a tied vote to go to the first class. The last test runs it with that rule.
    "check_classifiers_train": "Arrays are not equal",
    # Targets in a table of one column are accepted with no warning: as labels, or as vectors.
    "check_supervised_y_2d": "expected 1 DataConversionWarning",
}


def with_causes(error):
    return f"{error} {with_causes(error.__cause__ or error.__context__)}" if error else ""


@pytest.mark.parametrize("preset", CLASSIFIERS + REGRESSORS)
def test_only_the_listed_checks_fail_and_only_for_their_reasons(preset):
    results = checks.check_estimator(preset(), on_fail=None)
    assert sum(result["status"] == "passed" for result in results) > 30
    for result in results:
        if result["status"] == "failed":
            name, said = result["check_name"], with_causes(result["exception"])
            assert name in KNOWN and re.search(KNOWN[name], said), f"{name}: {said}"


def test_the_training_check_passes_with_scikit_learns_tie_rule():
    checks.check_classifiers_train("KNNClassifier", m.KNNClassifier(ties=smallest_label))
