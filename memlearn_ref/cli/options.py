"""The options that `evaluate`, `predict` and `explore` share, and the data and models they name."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from typing import Any

from .. import metrics, models
from .._support.text import printable
from .._support.types import Metric
from ..catalog import KERNELS, METRICS, WEIGHTINGS, find_metric
from ..datasets import BUNDLED, Dataset, load
from ..datasets.reading.columns import FEW
from ..datasets.reading.errors import NeedsArgument
from ..datasets.reading.roles import seldom_recur
from ..learner import MemoryLearner
from ..scaling import min_max, z_score
from ..search import KDTree, NeighborGraph, VPTree
from .whitening import whiten


def shared_words(a: str, b: str) -> float:
    """The Jaccard distance between two texts' sets of words."""
    return metrics.jaccard(set(a.lower().split()), set(b.lower().split()))


TEXT_METRICS: dict[str, Metric] = {"levenshtein": metrics.levenshtein, "jaccard": shared_words}
METRIC_NAMES = ", ".join([*METRICS, "mahalanobis", *TEXT_METRICS])
SCALINGS: dict[str, Any] = {"zscore": z_score, "minmax": min_max, "none": None}
SEARCHES: dict[str, Any] = {
    "scan": None,
    "kdtree": KDTree,
    "vptree": VPTree,
    "graph": NeighborGraph,
}
OPTION_FOR = {
    "target=": "--target",
    "features=": "--features",
    "ignore=": "--ignore",
    "encoding=": "--encoding",
    "as_text=True": "--metric levenshtein or jaccard",
}
SKIPPED = "Least squares skips {}: constant, or a combination of the other features."
SEVERAL: dict[str, Any] = {"action": "extend", "default": []}  # a,b or the option twice


def add_data_arguments(parser: argparse.ArgumentParser) -> argparse.Action:
    """How to read DATA. The result is the argument DATA itself."""
    add = parser.add_argument_group("the data").add_argument
    data = add("data", metavar="DATA", help=f"a file, or one of: {', '.join(BUNDLED)}")
    add(
        "--target",
        metavar="COLUMN",
        help="the column to predict: its name, or its number counting from 1 (default: the last)",
    )
    add(
        "--features",
        metavar="COLUMNS",
        type=names,
        **SEVERAL,
        help="use only these columns as features, such as a,b,3",
    )
    add(
        "--ignore",
        metavar="COLUMNS",
        type=names,
        **SEVERAL,
        help="do not use these columns as features",
    )
    add("--names", metavar="COLUMN", help="the column that names the rows in a worked table")
    add(
        "--task",
        choices=["classification", "regression"],
        help="default: decided from the target's values",
    )
    add("--encoding", default="utf-8", help="the file's text encoding (default: utf-8)")
    return data


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    """Slide 22's four choices, the scaling and the search."""
    add = parser.add_argument_group("the model").add_argument
    add("--model", choices=["knn", "kernel", "local-linear", "linear"])
    add("--k", type=whole_numbers, **SEVERAL, help="the number of neighbors")
    add("--sigma", type=numbers, **SEVERAL, help="the kernel's width, in scaled units")
    add("--metric", type=str.lower, default="euclidean", help=f"{METRIC_NAMES}, minkowski:P")
    add(
        "--weighting",
        type=str.lower,
        choices=[*WEIGHTINGS, *KERNELS],
        metavar="NAME",
        help=f"for knn: {', '.join(WEIGHTINGS)}; for the kernel models: {', '.join(KERNELS)}",
    )
    add(
        "--scale",
        choices=SCALINGS,
        default="zscore",
        help="how to scale the features (default: zscore)",
    )
    add(
        "--search",
        type=str.lower,
        choices=SEARCHES,
        default="scan",
        help="how to find the neighbors (default: scan); graph may miss some",
    )


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    """How to validate, and how to print."""
    parser.add_argument(
        "--folds", type=folds, metavar="N|loo", help="the number of folds, or loo for leave-one-out"
    )
    parser.add_argument(
        "--seed", type=int, default=0, help="the seed for shuffling the rows (default: 0)"
    )
    parser.add_argument(
        "--all-rows",
        action="store_true",
        help="score every row of a large table, not only a sample",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def names(text: str) -> list[str]:
    return [name for name in text.split(",") if name.strip()]


def numbers(text: str) -> list[float]:
    return list(dict.fromkeys(map(float, text.split(","))))


def whole_numbers(text: str) -> list[int]:
    return list(dict.fromkeys(map(int, text.split(","))))


def folds(text: str) -> int | str:
    return "loo" if text.lower() == "loo" else int(text)


def load_data(arguments: argparse.Namespace, features: Sequence[str], task: str | None) -> Dataset:
    """Load DATA. An error names the option to change, where `load` names its own argument."""
    try:
        data = load(
            arguments.data,
            target=arguments.target,
            features=features,
            ignore=arguments.ignore,
            names=arguments.names,
            task=task,
            encoding=arguments.encoding,
            as_text=arguments.metric in TEXT_METRICS,
        )
    except NeedsArgument as error:
        advice, *needed = error.args
        raise NeedsArgument(advice, *(OPTION_FOR[argument] for argument in needed)) from None
    check_target(data, is_named=arguments.target is not None)
    return data


def check_target(data: Dataset, is_named: bool) -> None:
    """Refuse labels that only name the rows. If they seldom recur, --target must name them."""
    count, rows = len(set(data.ys)), len(data.ys)
    # In a tiny table, such as slide 17's four restaurants, the nearest row's name is a fair answer.
    only_names = count > max(FEW if is_named else 4, 0.9 * rows)
    is_doubtful = seldom_recur(count, rows) and not is_named
    if data.task == "classification" and (only_names or is_doubtful):
        raise ValueError(
            f"the target, {data.target}, has {count} labels in {rows} rows, so it seems only to "
            "name the rows: choose the column to predict with --target"
        )


def read_data(arguments: argparse.Namespace) -> Dataset:
    """Load DATA, and say how it was read."""
    data = load_data(arguments, arguments.features, arguments.task)
    say(arguments, *data.notes, "")
    return data


def say(arguments: argparse.Namespace, *lines: str) -> None:
    """Print lines for people. With --json, standard output is for the object alone."""
    stream = sys.stderr if getattr(arguments, "json", False) else sys.stdout
    print(*map(printable, lines), sep="\n", file=stream, flush=True)


def print_json(report: dict[str, Any]) -> None:
    """JSON has no infinity, so that becomes a string."""
    json.dump(json.loads(json.dumps(report), parse_constant=str), sys.stdout, indent=2)
    print()


def model_names(arguments: argparse.Namespace, data: Dataset) -> list[str]:
    """The models that the options leave open."""
    named, has_lines = arguments.model, data.task == "regression"
    has_lines &= arguments.metric not in TEXT_METRICS
    if named in ("linear", "local-linear") and not has_lines:
        raise ValueError(f"--model {named} needs numeric features and a regression task")
    implied = ["knn"] * bool(arguments.k) + ["kernel"] * bool(arguments.sigma)
    chosen = [named] if named else implied or ["knn", "kernel"] + ["linear"] * has_lines
    has_kernel = "kernel" in chosen or "local-linear" in chosen
    for option, given, fits in (
        ("--k", arguments.k, "knn" in chosen),
        ("--sigma", arguments.sigma, has_kernel),
        (f"--weighting {arguments.weighting}", arguments.weighting in WEIGHTINGS, "knn" in chosen),
        (f"--weighting {arguments.weighting}", arguments.weighting in KERNELS, has_kernel),
    ):
        if given and not fits:
            raise ValueError(f"{option} does not apply to the {chosen[0]} model")
    return chosen


def make_model(name: str, arguments: argparse.Namespace, data: Dataset) -> MemoryLearner:
    """A memory-based model with everything set but its k or σ."""
    shared: dict[str, Any] = {
        "metric": _metric(arguments.metric),
        "scaling": SCALINGS[arguments.scale],
        "search": SEARCHES[arguments.search],
    }
    if arguments.metric in (*TEXT_METRICS, "mahalanobis"):
        shared["scaling"] = whiten if arguments.metric == "mahalanobis" else None
    classifies = data.task == "classification"
    if name == "knn":
        weighting = WEIGHTINGS[weighting_name(name, arguments)].part
        preset = models.KNNClassifier if classifies else models.KNNRegressor
        return preset(weighting=weighting, **shared)
    kernel = KERNELS[weighting_name(name, arguments)].part
    if name == "local-linear":
        return models.LocalLinearRegressor(kernel=kernel, **shared)
    kind = models.KernelClassifier if classifies else models.KernelRegressor
    return kind(kernel=kernel, **shared)


def weighting_name(name: str, arguments: argparse.Namespace) -> str:
    """--weighting if it suits this model, and otherwise the model's default."""
    suitable, default = (WEIGHTINGS, "uniform") if name == "knn" else (KERNELS, "gaussian")
    return arguments.weighting if arguments.weighting in suitable else default


def describe(arguments: argparse.Namespace) -> str:
    """How distances are measured and weighted, in a few words."""
    parts = [f"{arguments.metric} distance"]
    if arguments.metric not in (*TEXT_METRICS, "mahalanobis"):
        parts += ["unscaled" if arguments.scale == "none" else f"{arguments.scale} scaling"]
    parts += [f"{arguments.weighting} weights"] if arguments.weighting else []
    scans = getattr(arguments, "folds", None) == "loo" and not hasattr(arguments, "query")
    parts += ["approximate search"] if arguments.search == "graph" and not scans else []
    return ", ".join(parts)


def _metric(name: str) -> Metric:
    if name == "mahalanobis":
        return metrics.euclidean
    try:
        return TEXT_METRICS.get(name) or find_metric(name).part
    except KeyError:
        raise ValueError(
            f"--metric is {name!r}; choose {METRIC_NAMES} or minkowski:P, such as minkowski:3"
        ) from None
