"""Small forms of real submissions, each with the result that a person would give it."""

from pathlib import Path

import pytest

from memlearn_ref.grading.assignment import read_assignment
from memlearn_ref.grading.grader import Grader
from memlearn_ref.grading.intake.submissions import Intake
from memlearn_ref.grading.results.record import Stamp
from memlearn_ref.grading.results.recording import record_of

from .helpers import needs_packages

pytestmark = pytest.mark.slow
CASES = Path(__file__).with_name("cases")


def records(case, workspace):
    work = CASES / case / "class"
    work = work if work.exists() else work.with_name("student.py")
    needs_packages({path: path.read_text("utf-8") for path in work.parent.rglob("*.py")})
    grader = Grader(read_assignment(CASES / case / "assignment.ini"))
    results = grader.grade_all(Intake().collect([work], workspace))
    return {result.submission.student: record_of(result, Stamp()) for result in results}


@pytest.mark.parametrize(
    "case",
    [
        *("beside_starter", "names", "skipped_line", "complex_answer", "expanded_square"),
        *("fixed_width", "kernel_ranked_knn"),
    ],
)
def test_right_code_gets_full_marks(case, tmp_path):
    assert {r.score == r.points for r in records(case, tmp_path).values()} == {True}


@pytest.mark.parametrize(
    "case",
    [
        *("gd_start_vector", "kernel_by_name", "second_least_squares", "silly_suggestion"),
        *("two_smoothers", "tau_guess", "fixed_label_names"),
    ],
)
def test_right_code_whose_names_give_no_call_is_never_docked(case, tmp_path):
    [marks] = [record.marks for record in records(case, tmp_path).values()]
    assert None in [m.score for m in marks] and all(m.score in (None, m.points) for m in marks)


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [
        ("local_linear", "review", ["local linear regression, which is a different task"]),
        ("reads_global", "review", ["uses the global prices, and ignores its parameter y_train"]),
    ],
)
def test_the_real_cause_is_named(case, status, words, tmp_path):
    record = records(case, tmp_path)["student"]
    assert record.status == status
    assert all(each in record.diagnosis for each in words), record.diagnosis


def test_marks_follow_the_gravity_of_the_mistake(tmp_path):
    worst = {
        n: min(m.score for m in r.marks) for n, r in records("partial_credit", tmp_path).items()
    }
    slips = ["rounds_to_2", "factor_two", "count_not_label", "missing_minus"]
    others = {"right": 50, "ignores_k": 20, "mean_of_ys": 0, "no_attempt": 0}
    assert worst == {**dict.fromkeys(slips, 37.5), **others}


@pytest.mark.parametrize(
    ("case", "results"),
    [
        ("extra_root", {"swapped": (15, "a square root too many")}),
        (
            "helper_charged_again",
            {"plus_for_minus": (20, "euclidean: "), "root_inside_sum": (20, "Manhattan")},
        ),
        ("lazy_code", {"plain_vote": (0, "the same weight")}),
        ("library_version", {"scipy_attribute": (None, "scipy")}),
        (
            "matrix_one_cell",
            {"no_axis": (0, ""), "one_number": (0, ""), "transposed": (7.5, "transposed")},
        ),
        (
            "neighbor_distances",
            {"right": (10, ""), "squared_gaps": (7.5, "squared"), "unsorted_gaps": (0, "")},
        ),
        ("python2", {"missing_import": (None, "'np' is not defined (missing_import.py, line 4)")}),
        ("stub", {"untouched": (0, "the same answer in every case")}),
    ],
)
def test_wrong_code_gets_a_true_verdict(case, results, tmp_path):
    found = records(case, tmp_path)
    assert {name: r.score for name, r in found.items()} == {n: r[0] for n, r in results.items()}
    assert all(words in found[name].diagnosis for name, (_, words) in results.items())


def test_no_other_method_is_offered_for_the_one_that_the_call_names(tmp_path):
    slow, fast = records("sibling_method", tmp_path)["fast_is_broken"].marks
    assert (slow.score, fast.score) == (10, None)
    assert "distances_slow" not in fast.details + fast.feedback
    assert "Look at this line: return [np.linalg" in " ".join(fast.feedback.split())
