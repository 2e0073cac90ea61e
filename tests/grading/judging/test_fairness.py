"""Right submissions get full marks, and wrong ones lose some, whatever the seed."""

import gc
import os
from contextlib import closing
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

import pytest

from memlearn_ref.grading.finding.choosing import CallChooser
from memlearn_ref.grading.grader import Grader
from memlearn_ref.grading.judging.diagnosis import diagnose
from memlearn_ref.grading.judging.exam import Exam
from memlearn_ref.grading.judging.judge import AnswerSheet
from memlearn_ref.grading.judging.section import make_section
from memlearn_ref.grading.running.runner import Runner
from memlearn_ref.grading.tasks import TASKS

from ..helpers import assignment_of, grade, needs_packages, submission_of
from ..samples import CALLS, PLAIN, edited, ini, right, wrong

pytestmark = pytest.mark.slow
SEEDS = range(20 if os.environ.get("ALL_SEEDS") else 1)


def short(text):
    return " ".join(text.split())[:30]


@cache
def grader_for(section, seed, calls=True):
    """Exams take a while to draw, so the tests share them."""
    return Grader(assignment_of(ini(section, settings=f"seed = {seed}", calls=calls)))


@pytest.fixture(scope="module", autouse=True)
def forget_exams():
    """They are millions of objects, which would slow every later garbage collection."""
    yield
    grader_for.cache_clear()
    gc.collect()


def loaded(files, folder, section, calls=True):
    """The submission's chooser under each seed. One process serves them all."""
    submission = submission_of(files, folder)
    with closing(Runner(grader_for(section, 0, calls).assignment, submission.folder)) as runner:
        inventory = runner.load()
        for seed in SEEDS:
            grader = grader_for(section, seed, calls)
            yield (
                CallChooser(runner, inventory, inventory.array_styles()),
                grader.assignment.sections[0],
            )


def sheets(source, folder, section):
    for chooser, task in loaded(source, folder, section):
        yield AnswerSheet(chooser.subject, task, task.call, "lists")


def test_a_skill_with_no_fair_case_is_an_error_and_not_a_hang():
    section = make_section("euclidean", {})
    section = replace(section, task=replace(section.task, is_fair=lambda question: False))
    with pytest.raises(ValueError, match="no fair case of 'a beyond b"):
        Exam(section, ["a", "b"])


def test_the_plain_solution_covers_every_task():
    assert {section.split()[0] for section in CALLS} == set(TASKS)


@pytest.mark.parametrize("style", right.NAMED)
def test_right_submission_gets_full_marks_on_every_seed(style, tmp_path):
    files, sections = right.NAMED[style]
    needs_packages(files)
    for section in sections:
        assert {
            chooser.verdict(task).score for chooser, task in loaded(files, tmp_path, section)
        } == {10}


@pytest.mark.parametrize("style", right.FOUND)
def test_right_submission_with_no_call_gets_full_marks_or_a_review(style, tmp_path):
    files, sections = right.FOUND[style]
    needs_packages(files)
    for section in sections:
        choosers = loaded(files, tmp_path, section, calls=False)
        assert {chooser.verdict(task).score for chooser, task in choosers} in ({10}, {None})


@pytest.mark.parametrize(("section", "old", "new", "words"), wrong.WRONG, ids=short)
def test_known_mistake_loses_marks_and_is_named(section, old, new, words, tmp_path):
    for sheet in sheets(edited(old, new), tmp_path, section):
        assert sheet.share < 1
        assert words in diagnose(sheet.exam, sheet.attempts).text


@pytest.mark.parametrize(("section", "old", "new"), wrong.UNKNOWN, ids=short)
def test_unknown_bug_loses_marks_and_is_not_guessed_at(section, old, new, tmp_path):
    for sheet in sheets(edited(old, new), tmp_path, section):
        assert sheet.share < 1
        assert diagnose(sheet.exam, sheet.attempts) is None


def test_catalog_names_at_least_thirty_mistakes():
    assert len({words for *_, words in wrong.WRONG}) >= 30


BLIND = {
    "knn_classify": ["0", "1", "ys[0]", "max(ys)", "max(ys, key=ys.count)", "random.choice(ys)"],
    "knn_regress": ["0", "sum(ys) / len(ys)", "random.choice(ys)"],
    "kernel_regress": ["[0] * len(queries)", "[sum(ys) / len(ys)] * len(queries)"],
    "local_linear_regress": ["0", "sum(ys) / len(ys)"],
    "least_squares": ["[0] * (len(xs[0]) + 1)"],
    "k_fold": ["[range(n)] * folds", "[range(n // folds)] * folds", "[[0]] * folds"],
    "kernel_classify": ["0", "max(ys, key=ys.count)", "random.choice(ys)"],
    "nearest": ["range(k)", "random.sample(range(len(xs)), k)"],
    "hamming": ["0", "2", "random.randrange(4)"],
    "accuracy": ["0", "0.5", "1"],
    "euclidean": ["0", "None", "float('nan')", "'1'", "[]"],
}


@pytest.mark.parametrize(("section", "answer"), [(s, a) for s in BLIND for a in BLIND[s]])
def test_constant_or_random_answer_earns_nothing(section, answer, tmp_path):
    source = f"import random\ndef {CALLS[section]}:\n    return {answer}"
    assert {s.verdict(()).score for s in sheets(source, tmp_path, section)} == {0}


def test_one_bug_costs_only_its_own_skill():
    source = edited("return order[:k]", "return order[: order.index(order[k])]")
    [mark] = grade(ini("knn_classify"), source).verdicts
    assert [t.skill for t in mark.tallies if t.right < t.asked] == ["k from 2 to n"]
    assert mark.score == 8.89


SMALLEST = edited("max(votes, key", "max(sorted(votes), key")
HALF = edited("/ sigma**2", "/ (2 * sigma**2)")
SQUARED = edited("1 / distance(xs[i], query)", "1 / squared(xs[i], query)")
BINARY = edited("return vote(labels, [1] * len(labels))", "return int(sum(labels) > k / 2)")
SAMPLE = edited("for v in c) / len(c)", "for v in c) / (len(c) - 1)")
COSINE = edited("[distance(x, q", "[cosine_distance(x, q")
WINDOWS = {
    "exponential": "math.exp(-u)",
    "box": "u < 1",
    "half_box": "u <= 0.5",
    "triangular": "max(0, 1 - u)",
    "epanechnikov": "0.75 * max(0, 1 - u * u)",
    "tricube": "max(0, 1 - u**3) ** 3",
}


def with_kernel(name):
    formula = f"(lambda u: {WINDOWS[name]})(distance(x, query) / sigma)"
    return edited("math.exp(-squared(x, query) / sigma**2)", formula)


CONVENTIONS = [
    *(
        (f"{task}\nkernel = {name}", with_kernel(name), with_kernel(other))
        for task in ("kernel_regress", "kernel_classify", "local_linear_regress")
        for name, other in zip(WINDOWS, ["tricube", *WINDOWS])
    ),
    ("nearest\nmetric = cosine", COSINE, PLAIN),
    ("knn_classify\nmetric = cosine", COSINE, PLAIN),
    (
        "knn_regress weighted\nmetric = cosine",
        edited("1 / distance(", "1 / cosine_distance(", COSINE),
        COSINE,
    ),
    ("knn_classify\nties = smallest_label", SMALLEST, PLAIN),
    ("knn_classify\nties = nearest_label\ndistance_ties = earlier_row", PLAIN, SMALLEST),
    ("knn_classify\nmetric = manhattan", edited("[distance(x, q", "[manhattan(x, q"), PLAIN),
    ("knn_classify\nclasses = 2", BINARY, edited("order[:k]", "order[:1]")),
    ("knn_classify weighted\nweighting = 1/d", PLAIN, SQUARED),
    ("knn_regress weighted\nweighting = 1/d²", SQUARED, PLAIN),
    ("kernel_regress\ngaussian = exp(−d²/2σ²)", HALF, PLAIN),
    ("kernel_regress\ngaussian = any", HALF, edited("/ sigma**2", "/ (3 * sigma**2)")),
    (
        "kernel_regress\nfeatures = 1",
        edited("squared(x, query) /", "(x[0] - query[0]) ** 2 /"),
        HALF,
    ),
    ("z_score\ndeviation = sample", SAMPLE, PLAIN),
]


@pytest.mark.parametrize(("section", "obeys", "disobeys"), CONVENTIONS, ids=short)
def test_assignment_decides_the_convention(section, obeys, disobeys, tmp_path):
    assert {sheet.share for sheet in sheets(obeys, tmp_path, section)} == {1}
    assert max(sheet.share for sheet in sheets(disobeys, tmp_path, section)) < 1


IN_PLACE = edited("    return vote(labels, [1]", "    ys.clear()\n    return vote(labels, [1]")
ROBUSTNESS = [
    ("kernel_regress", PLAIN, "underflow"),
    ("knn_regress weighted", PLAIN, "exact matches"),
    (
        "knn_classify",
        edited("return vote(labels,", "return vote(map(int, labels),"),
        "string labels",
    ),
    ("min_max", PLAIN, "constant columns"),
    ("knn_classify", IN_PLACE, "unchanged inputs"),
]


@pytest.mark.parametrize(("section", "source", "skill"), ROBUSTNESS, ids=short)
def test_robustness_earns_advice_and_costs_only_if_required(section, source, skill):
    [mark] = grade(ini(section), source).verdicts
    assert mark.score == 10
    assert [advice.split(":")[0].lower() for advice in mark.advice] == [skill]
    [mark] = grade(ini(f"{section}\nrequire = {skill}"), source).verdicts
    assert [t.skill for t in mark.tallies if t.right < t.asked] == [skill]


def test_robust_code_meets_the_requirements():
    source = edited(
        "-squared(x, query)", "(min(squared(z, query) for z in xs) - squared(x, query))"
    )
    source = edited("1 / distance(xs[i], query)", "1 / (distance(xs[i], query) + 1e-3)", source)
    sections = (
        "kernel_regress\nrequire = underflow, unchanged inputs",
        "knn_regress weighted\nrequire = exact matches",
        "knn_classify\nrequire = string labels, negative labels",
        "k_fold\nrequire = even folds",
    )
    assert grade(ini(*sections), source).score == 40


def test_counterexample_is_small_and_worked():
    [mark] = grade(ini("knn_regress"), edited("order[:k]", "order[1 : k + 1]")).verdicts
    inputs = {}
    exec(mark.diagnosis.counterexample.partition("Expected")[0], inputs)
    assert (len(inputs["xs"]), len(inputs["query"]), inputs["k"]) == (2, 1, 1)
    assert all(value == int(value) for [value] in inputs["xs"])
    assert "row  distance  weight" in mark.diagnosis.working


@pytest.mark.skipif(not find_spec("pandas"), reason="needs pandas")
@pytest.mark.parametrize("arrays", ["lists", "numpy", "pandas"])
def test_pinned_arrays_are_what_the_code_receives(arrays):
    source = "def classify(xs, ys, query, k):\n    raise TypeError(type(xs).__name__)"
    kind = {"lists": "list", "numpy": "ndarray", "pandas": "DataFrame"}[arrays]
    assert kind in grade(ini("knn_classify", settings=f"arrays = {arrays}"), source).diagnosis
