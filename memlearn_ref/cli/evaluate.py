"""`memlearn evaluate`: cross-validated scores for several k and σ, beside a baseline."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Sequence
from typing import Any

from .._support.inputs import Points, as_points
from .._support.refusal import Refusal
from .._support.text import show, some, table
from ..datasets import Dataset
from ..learner import MemoryLearner
from ..linear import fit_line, redundant_columns
from ..scores import accuracy, mean_absolute_error, mean_squared_error
from ..selection.choosing import sigma_grid
from ..selection.folds import deal, without
from ..selection.sweep import sweep
from ..vectors import mean
from . import options
from .progress import progress

KS = [1, 3, 5, 9, 15, 25]
Result = dict[str, Any]
Folds = Sequence[Sequence[int]]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_data_arguments(parser)
    options.add_model_arguments(parser)
    options.add_report_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    data = options.read_data(arguments)
    xs, n = as_points(data.xs), len(data.xs)
    distinct = len(set(data.ys))
    if distinct == 1 or (distinct == n and data.task == "classification"):
        raise ValueError(
            f"the target, {data.target}, is {'the same' if distinct == 1 else 'different'} in "
            "every row, so there is nothing to learn: name another with --target"
        )
    names = options.model_names(arguments, data)
    count = options.fold_count(arguments, n)
    folds = deal(n, count, arguments.seed)
    trials = [
        trial
        for name in names
        if name != "linear"
        for trial in candidates(name, arguments, data, xs, n - len(folds[0]))
    ]
    method = "Leave-one-out" if count == n else f"{count}-fold cross-validation"
    options.say(arguments, f"{method}: {options.describe(arguments)}" if trials else method)

    outcomes = []
    # An index finds just the rows that one kind of model needs, so then the kinds cannot share.
    apart = [[trial for trial in trials if trial[0]["model"] == name] for name in names]
    for group in filter(None, [trials] if arguments.search == "scan" else apart):
        answers = dict(progress(sweep([m for _, m in group], xs, data.ys, folds), n, "Testing"))
        for place, (label, _) in enumerate(group):
            outcomes.append(label | scores(data, [answers[row][place] for row in range(n)]))
    if "linear" in names:
        outcomes.append({"model": "linear"} | scores(data, linear_predictions(data, xs, folds)))
    results = [outcome for outcome in outcomes if "refused" not in outcome]
    refused = [outcome for outcome in outcomes if "refused" in outcome]
    if not results:
        raise ValueError(refused[-1]["refused"])

    base = baseline(data, xs, folds)
    if arguments.json:
        about: Result = {"rows": n, "task": data.task, "reading": data.notes, "folds": count}
        options.print_json(about | {"baseline": base, "results": results, "refused": refused})
        return
    print(score_table(base, results))
    for outcome in refused:
        options.say(arguments, f"No score for {setting(outcome)}: {outcome['refused']}")
    if "linear" in names and (skipped := redundant_columns(xs)):
        listed = some([data.features[j] for j in skipped])
        options.say(arguments, options.SKIPPED.format(listed))


def candidates(
    name: str, arguments: argparse.Namespace, data: Dataset, xs: Points, train_size: int
) -> list[tuple[Result, MemoryLearner]]:
    """One kind of model at each k or σ to try, with its label."""
    model = options.make_model(name, arguments, data)
    if name != "knn":
        sigmas = arguments.sigma or sigma_grid(model, xs, 8)
        return [({"model": name, "sigma": s}, model.with_params(sigma=s)) for s in sigmas]
    ks = arguments.k or [k for k in KS if k <= train_size]
    if max(ks) > train_size:
        raise ValueError(f"k is {max(ks)}, but a fold has only {train_size} examples to train on")
    return [({"model": name, "k": k}, model.with_params(k=k)) for k in ks]


def linear_predictions(data: Dataset, xs: Points, folds: Folds) -> list[float]:
    """Least squares. A fold may leave a column redundant, and then its slope is 0."""
    predictions = {}
    for test in progress(folds, len(folds), "Least squares"):
        line = fit_line(*without(test, xs, data.ys))
        predictions.update({row: line.at(xs[row]) for row in test})
    return [predictions[row] for row in range(len(xs))]


def baseline(data: Dataset, xs: Points, folds: Folds) -> Result:
    """Ignoring the features. The majority is the whole table's: with balanced classes, that of
    the training rows is the class rarest among the test rows, and would be too easy to beat."""
    if data.task == "classification":
        [(majority, _)] = Counter(data.ys).most_common(1)
        return {"model": "majority"} | scores(data, [majority] * len(xs))
    predictions = {}
    for test in folds:
        predictions.update(dict.fromkeys(test, mean(without(test, xs, data.ys)[1])))
    return {"model": "mean"} | scores(data, [predictions[row] for row in range(len(xs))])


def scores(data: Dataset, predictions: Sequence[Any]) -> Result:
    """The scores over all the rows, or why some row has no prediction."""
    for line, prediction in zip(data.lines, predictions):
        if isinstance(prediction, Refusal):
            return {"refused": f"at line {line}, {prediction}"}
    if data.task == "classification":
        return {"accuracy": accuracy(data.ys, predictions)}
    return {
        "mse": mean_squared_error(data.ys, predictions),
        "mae": mean_absolute_error(data.ys, predictions),
    }


def setting(result: Result) -> str:
    return "".join(f"{key} = {show(result[key])}" for key in ("k", "sigma") if key in result)


def score_table(base: Result, results: Sequence[Result]) -> str:
    keys = [key for key in ("accuracy", "mse", "mae") if key in base]
    losses = [result["mse"] if "mse" in result else -result["accuracy"] for result in results]
    lines = [["model", "setting", *keys, ""]]
    for result, loss in zip([base, *results], [None, *losses]):
        cells = [f"{result[key]:.1%}" if key == "accuracy" else show(result[key]) for key in keys]
        best = loss == min(losses) and len(results) > 1
        remark = "baseline" if result is base else "best" if best else ""
        lines.append([result["model"], setting(result), *cells, remark.ljust(8)])
    return table(lines)
