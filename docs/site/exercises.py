"""The checks of the book's code exercises. `<!-- check: my_knn -->` names one of them.

A check's parameters are the names that it takes from the reader's code. It raises `NotRight` if
the exercise is not solved. This file is also copied into each notebook, so it must stand alone.
"""

from __future__ import annotations

import inspect
import math
import re
import sys
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from itertools import chain, combinations_with_replacement, permutations
from numbers import Real
from statistics import fmean, pvariance
from typing import Any

from memlearn_ref import KNNClassifier, KNNRegressor, kernel_regress
from memlearn_ref.datasets import load
from memlearn_ref.density import kernel_density
from memlearn_ref.grading import check
from memlearn_ref.grading.judging.findings import headline
from memlearn_ref.grading.judging.verdict import Verdict
from memlearn_ref.scaling import z_score
from memlearn_ref.selection import k_fold

Function = Callable[..., Any]


class NotRight(Exception):
    """Its arguments are what to tell the reader: advice, and then any listings."""


def objections(exercise: str, names: dict[str, Any]) -> Sequence[str]:
    """What is wrong with the reader's answer: advice, and then any listings. Empty if nothing."""
    judge = globals()[exercise]
    wanted = inspect.signature(judge).parameters
    for name, parameter in wanted.items():
        if name not in names and parameter.default is parameter.empty:
            return [f"The check needs the name {name}, but your code does not define it."]
    try:
        judge(**{name: names[name] for name in wanted if name in names})
    except NotRight as objection:
        return objection.args
    return []


def check_answer(exercise: str, names: dict[str, Any]) -> None:
    """Check an exercise outside the site, as in `check_answer("my_knn", globals())`."""
    found = objections(exercise, names)
    print("\n\n".join(["Not right yet.", *found]) if found else "Right.")


def need(is_so: object, *objection: str) -> None:
    if not is_so:
        raise NotRight(*objection)


def plain(value: Any) -> Any:
    """The value with lists for tuples, and with Python's own types for numpy's."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return [plain(item) for item in value] if isinstance(value, (list, tuple, range)) else value


def same(found: Any, expected: Any) -> bool:
    found = plain(found)
    if isinstance(expected, list):
        is_as_long = isinstance(found, list) and len(found) == len(expected)
        return is_as_long and all(map(same, found, expected))
    if isinstance(expected, Real):
        return isinstance(found, Real) and math.isclose(found, expected, abs_tol=1e-6)
    return bool(found == expected)


@dataclass
class Case:
    """Arguments like the chapter's, their right answer, and advice for any other answer."""

    arguments: dict[str, Any]
    expected: Any
    advice: str

    def answer(self, function: Function) -> Any:
        try:
            return function(*deepcopy(self.arguments).values())
        except Exception as error:
            return error

    def listing(self, answer: Any) -> str:
        lines = [f"{name} = {value!r}" for name, value in self.arguments.items()]
        lines += [] if self.expected is None else [f"Expected:    {self.expected!r}"]
        is_error = isinstance(answer, Exception)
        shown = f"{type(answer).__name__}: {answer}" if is_error else repr(answer)
        return "\n".join([*lines, f"Your answer: {shown}"])

    def demand(self, function: Function) -> None:
        answer = self.answer(function)
        need(same(answer, self.expected), self.advice, self.listing(answer))

    def forbid(self, function: Function, *shortcuts: str) -> None:
        for name in self.names_called(function).intersection(shortcuts):
            raise NotRight(f"Write the steps yourself, without calling {name}.")

    def names_called(self, function: Function) -> set[str]:
        """The built-in or imported functions and classes that the answer is calculated with."""
        names, before = set(), sys.getprofile()

        def note(frame: Any, event: str, builtin: Any) -> None:
            if event == "c_call":
                names.add(builtin.__name__)
            elif event == "call" and frame.f_globals.get("__name__") != "__main__":
                names.update([frame.f_code.co_name, type(frame.f_locals.get("self")).__name__])

        sys.setprofile(note)
        try:
            self.answer(function)
        finally:
            sys.setprofile(before)
        return names


def graded(function: Function, task: str, usual: Case, *special: Case, **conventions: Any) -> None:
    """Judge a function on the exercise's own cases, and on the many cases of the grader's task."""
    need(callable(function), "Your answer must be a function.")
    usual.forbid(function, task, "fit")
    answer = usual.answer(function)
    need(answer is not None, "Your function returns nothing. Give its answer with return.")
    yours = partial(function)  # it has no name of its own, so the grader calls it "yours"
    call = f"yours({', '.join(usual.arguments)})"
    verdict = check(yours, task, call=call, arrays="lists", **conventions).verdict
    # The special cases wait until nothing else is to be fixed.
    if same(answer, usual.expected) and not verdict.diagnosis.mistake:
        for case in special:
            case.demand(function)
    need(verdict.passed, *report(verdict, usual.advice))
    usual.demand(function)


def report(verdict: Verdict, advice: str) -> list[str]:
    """What the grader found, without the parts that are about marking."""
    wrong = verdict.diagnosis
    found = headline(verdict) if wrong.mistake or wrong.failure else "Some answers are wrong."
    found = re.sub(r"\(cell-\d+, line", "(line", found)
    remedy = wrong.remedy if wrong.mistake and wrong.mistake.remedy else advice
    listings = {
        "A small case that fails": wrong.counterexample,
        "How the expected answer is calculated": wrong.working,
    }
    shown = [f"{title}:\n{lines}" for title, lines in listings.items() if lines]
    return [f"{found} {remedy}", *(re.sub(r" \(cell-\d+, line \d+\)", "", part) for part in shown)]


POINTS = {"a": [1, 5, 2], "b": [4, 1, 2]}
LABELS = {"ys": ["cat", "cat", "cat", "dog"], "predictions": ["cat", "dog", "dog", "dog"]}


def my_distance(my_distance: Function) -> None:
    usual = Case(POINTS, 5, "Add up the squared differences, and return the square root.")
    usual.forbid(my_distance, "dist", "Minkowski")
    graded(my_distance, "euclidean", usual)


def iris_right(right: Any, one_nn: Function) -> None:
    iris = load("iris")
    predictions = [one_nn(iris.xs[::2], iris.ys[::2], x) for x in iris.xs[1::2]]
    need(
        same(right, sum(p == y for p, y in zip(predictions, iris.ys[1::2]))),
        "Predict each of new_xs from known_xs and known_ys. Count the predictions that equal "
        "new_ys. Give their number, not a fraction.",
    )


def my_knn(my_knn: Function) -> None:
    animals = {"xs": [[9], [1], [2], [3]], "ys": ["cat", "cat", "dog", "dog"], "query": [0], "k": 3}
    usual = Case(animals, "dog", "Return the most common label of the k nearest rows, by itself.")
    tied = Case(
        {"xs": [[3], [1], [2]], "ys": ["cat", "dog", "cat"], "query": [0], "k": 2},
        "dog",
        "If the vote is tied, the tied label with the nearest neighbor wins.",
    )
    graded(my_knn, "knn_classify", usual, tied, ties="nearest_label", distance_ties="earlier_row")


def my_weighted_knn(my_weighted_knn: Function) -> None:
    usual = Case(
        {"xs": [[9], [1], [6]], "ys": [90, 10, 20], "query": [2], "k": 2},
        12,
        "Give each of the k nearest rows the weight 1/d. Return the sum of weight × target, "
        "divided by the sum of the weights.",
    )
    at_zero = Case(
        {"xs": [[1], [1], [4]], "ys": [10, 20, 90], "query": [1], "k": 3},
        15,
        "If some neighbors are at distance 0, return the mean of all their targets.",
    )
    graded(my_weighted_knn, "knn_regress", usual, at_zero, weighting="1/d")


def explains_the_film(worked: Any, model: KNNRegressor, advice: str) -> None:
    def summary(explanation: Any) -> list[Any]:  # relative distances allow dividing by n − 1
        farthest = explanation.steps[-1].distance or 1
        steps = [[step.row, step.distance / farthest] for step in explanation.steps]
        return [explanation.prediction, steps]

    need(hasattr(worked, "steps"), "Set worked to the result of the model's explain method.")
    films = load("films")
    need(same(summary(worked), summary(model.fit(films.xs, films.ys).explain([110, 3]))), advice)


def film_neighbors(worked: Any) -> None:
    advice = "Use k=3 and the query [110, 3], with no weighting and no scaling."
    explains_the_film(worked, KNNRegressor(k=3), advice)


def my_minkowski(my_minkowski: Function) -> None:
    advice = "Raise each absolute difference to the power p. Raise their sum to the power 1/p."
    usual = Case({**POINTS, "p": 3}, 91 ** (1 / 3), advice)
    usual.forbid(my_minkowski, "Minkowski")
    graded(my_minkowski, "minkowski", usual)


def my_z_scores(my_z_scores: Function) -> None:
    usual = Case(
        {"xs": [[10, 9, 0], [30, 5, 8]]},
        [[-1, 1, -1], [1, -1, 1]],
        "From each value, subtract its column's mean, and divide by its column's deviation. "
        "Return a list of rows, in the shape of xs.",
    )
    constant = Case(
        {"xs": [[10, 7], [30, 7]]},
        [[-1, 0], [1, 0]],
        "A constant column has the standard deviation 0. Divide it by 1 instead.",
    )
    graded(my_z_scores, "z_score", usual, constant, deviation="population")


def scaled_films(worked: Any) -> None:
    advice = "Give the model scaling=z_score. Keep k and the query."
    explains_the_film(worked, KNNRegressor(k=3, scaling=z_score), advice)


def kernel_case(xs: Any, ys: Any, query: Any, sigma: float, advice: str) -> Case:
    expected = round(kernel_regress(xs, ys, query, sigma=sigma), 7)
    return Case({"xs": xs, "ys": ys, "query": query, "sigma": sigma}, expected, advice)


GAUSSIAN = kernel_case(
    [[0], [2], [5]],
    [10, 20, 60],
    [1],
    2,
    "Give each row the weight exp(−d²/σ²). Return the sum of weight × target, divided by the sum "
    "of the weights.",
)


def my_kernel_regress(my_kernel_regress: Function) -> None:
    graded(my_kernel_regress, "kernel_regress", GAUSSIAN)


def robust(robust: Any) -> None:
    need(hasattr(robust, "predict_one"), "Set robust to a MemoryLearner.")
    advice = (
        "The local fit must take the targets and the weights of the three nearest rows, and return "
        "the median target. Note that the targets come in the order of distance, not of size."
    )
    table = {"xs": [[1], [3], [5], [8], [99]], "ys": [20, 6000, 10, 30, 7000]}
    for query, median in ([1], 20), ([4.75], 30), ([7], 30), ([90], 30), ([2.5], 20):
        case = Case({**table, "query": query}, median, advice)
        case.demand(lambda xs, ys, query: robust.fit(xs, ys).predict_one(query))


def safe_kernel_regress(safe_kernel_regress: Function) -> None:
    advice = (
        "Far from the examples, the answer must still be the weighted mean that the formula "
        "gives. Subtract the smallest squared distance before you call exp."
    )
    far = [
        kernel_case([[0], [2], [1]], [10, 60, 20], [100], 1, advice),
        kernel_case([[2], [0], [1]], [60, 10, 20], [-100], 1, advice),
        kernel_case([[0, 1], [0, -1], [-5, 0]], [10, 20, 60], [100, 0], 1, advice),
        kernel_case([[0], [0.01], [-1]], [10, 20, 60], [100], 2, advice),
        kernel_case([[0], [0.01], [-1]], [10, 20, 60], [100000], 50, advice),
    ]
    graded(safe_kernel_regress, "kernel_regress", GAUSSIAN, *far)


def my_folds(my_folds: Function) -> None:
    Case({"n": 5, "folds": 2}, None, "").forbid(my_folds, "k_fold")
    for folds, n in combinations_with_replacement(range(2, 24), 2):
        case = Case({"n": n, "folds": folds}, None, "")
        answer = case.answer(my_folds)
        if fault := fault_in_folds(plain(answer), list(range(n)), folds):
            raise NotRight(fault, case.listing(answer))


def fault_in_folds(pairs: Any, rows: list[int], folds: int) -> str:
    try:
        trains, tests = zip(*[(sorted(train), sorted(test)) for train, test in pairs])
        tested, trained = sorted(chain(*tests)), sorted(chain(*trains))
    except (TypeError, ValueError):
        return "Return a list of pairs (train, test), in which both are lists of row numbers."
    if len(pairs) != folds:
        return f"There must be {folds} pairs, one for each fold, but you return {len(pairs)}."
    if tested != rows and trained == rows:
        return "Your pairs are (test, train). Put the training rows first."
    if tested != rows:
        return f"Each row number from 0 to {rows[-1]} must be in exactly one test list."
    if any(row in train for train, test in zip(trains, tests) for row in test):
        return "You leave test rows in the training list. The model must not see those rows."
    if any(sorted(train + test) != rows for train, test in zip(trains, tests)):
        return "Each train list must hold all the rows that are not in its test list, once each."
    sizes = [len(test) for test in tests]
    if max(sizes) - min(sizes) > 1:
        return f"Your folds have the sizes {sizes}, but the sizes may differ by at most 1."
    return ""


def no_leak(
    right: Any, noise: Any, labels: Any, best_features: Any, keep: Any, features: Any = None
) -> None:
    expected = 0
    for train, test in k_fold(40, 5):
        xs, ys = [noise[row] for row in train], [labels[row] for row in train]
        chosen = best_features(xs, ys)
        model = KNNClassifier(k=1).fit(keep(chosen, xs), ys)
        guesses = model.predict(keep(chosen, [noise[row] for row in test]))
        expected += sum(guess == labels[row] for guess, row in zip(guesses, test))
    advice = "best_features must see only the training rows of the fold, and their labels."
    need(features is None or same(features, plain(chosen)), advice)  # a count can agree by luck
    need(same(right, expected), f"{advice} Keep the folds, the model and the count in right.")


def my_nearest(my_nearest: Function) -> None:
    usual = Case(
        {"xs": [[0], [5], [9], [2]], "query": [3], "k": 2},
        [3, 1],
        "Return only the row numbers of the k nearest examples, with the nearest first.",
    )
    graded(my_nearest, "nearest", usual)
    need("nsmallest" in usual.names_called(my_nearest), "The rows are right. Now use nsmallest.")


def fraction_inside(fraction_inside: Function) -> None:
    for edge, dimensions in (0.794, 10), (0.53, 3):
        exact = edge**dimensions
        case = Case({"edge": edge, "dimensions": dimensions}, round(exact, 2), "")
        found = case.answer(fraction_inside)
        shown = case.listing(found)
        is_fraction = isinstance(found, Real) and found <= 1
        need(is_fraction, "Return the number of points inside, divided by 5000.", shown)
        need(not same(found, exact), "That is the formula. Test it, by counting random points.")
        advice = "A point is inside only if all its features are smaller than the edge."
        need(abs(found - exact) < 0.03, advice, shown)


def my_line(my_line: Function) -> None:
    three = {"xs": [[0], [1], [2]], "ys": [10, 20, 60]}
    usual = Case(three, [5, 25], "Return the intercept a = ȳ − b x̄, and then the slope b.")
    graded(my_line, "least_squares", usual, features="1", intercept="first")


def cubic_inputs(inputs: Any) -> None:
    xs, orders = load("curve").xs, permutations([1, 2, 3])
    tables = [[[x**power for power in powers] for [x] in xs] for powers in orders]
    advice = "Each input should have the three features x, x**2 and x**3."
    need(any(same(inputs, table) for table in tables), advice)


def bias_and_variance(bias_and_variance: Function) -> None:
    advice = (
        "Return the pair (bias, variance). The bias is the mean of the predictions minus the "
        "truth, with its sign. The variance is the mean squared distance of the predictions from "
        "their own mean, so it divides by n."
    )
    for predictions, truth in ([1, 5], 1), ([2, 3, 10], 7), ([0.5, -1.5, 2.5, 4.5], 0.25), ([4], 4):
        expected = [fmean(predictions) - truth, pvariance(predictions)]
        case = Case({"predictions": predictions, "truth": truth}, expected, advice)
        case.demand(bias_and_variance)


def bayes_error(bayes_error: Function) -> None:
    advice = (
        "At each input, the best classifier is wrong with the smaller of the probabilities p and "
        "1 − p. Return the mean of these."
    )
    for ps, expected in ([0.8, 0.4], 0.3), ([0.1, 0.5, 1, 0.9, 0.05], 0.15), ([0, 1, 0], 0):
        Case({"ps": ps}, expected, advice).demand(bayes_error)


def my_mae(my_mae: Function) -> None:
    targets = {"ys": [10, 20], "predictions": [13, 19]}
    usual = Case(targets, 2, "Take the absolute value of each error, and return their mean.")
    graded(my_mae, "mean_absolute_error", usual)


def my_precision(my_precision: Function) -> None:
    advice = "Of the rows that are predicted as positive, return the fraction that really are."
    usual = Case({**LABELS, "positive": "dog"}, 1 / 3, advice)
    never = Case(
        {"ys": ["cat", "dog"], "predictions": ["cat", "cat"], "positive": "dog"},
        0,
        "If the model never predicts the class, return 0.",
    )
    graded(my_precision, "precision", usual, never, unit="fraction")


def my_recall(my_recall: Function) -> None:
    advice = "Of the rows that really are positive, return the fraction that are predicted so."
    usual = Case({**LABELS, "positive": "cat"}, 1 / 3, advice)
    absent = Case(
        {"ys": ["cat", "cat"], "predictions": ["cat", "dog"], "positive": "dog"},
        0,
        "If no row belongs to the class, return 0.",
    )
    graded(my_recall, "recall", usual, absent, unit="fraction")


def my_density(my_density: Function) -> None:
    advice = "Take the mean of exp(−d²/σ²) over all the examples, and divide it by σ√π."
    for xs, query, sigma in ([[1], [3]], [2], 1), ([[0], [4], [1]], [0.5], 2), ([[2]], [2.2], 0.3):
        expected = round(kernel_density(xs, query, sigma), 7)
        case = Case({"xs": xs, "query": query, "sigma": sigma}, expected, advice)
        case.forbid(my_density, "kernel_density")
        case.demand(my_density)
