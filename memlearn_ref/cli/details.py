"""`evaluate --details`: one setting's folds, confusion matrix, precision and recall."""

from __future__ import annotations

from .._support.text import show, table
from ..scores import confusion_matrix, precision, recall
from .experiment import Experiment, Predictions, Result, show_score

MOST_FOLDS, MOST_CLASSES = 30, 30  # more would not fit on a screen


def details(experiment: Experiment, predictions: Predictions) -> Result:
    """What lies behind a score."""
    key = "accuracy" if experiment.data.task == "classification" else "mse"
    folds = [
        experiment.scores({row: predictions[row] for row in test})[key] for test in experiment.tests
    ]
    if key == "mse":
        return {"fold_mse": folds}
    ys, guesses = [experiment.ys[row] for row in predictions], list(predictions.values())
    matrix = confusion_matrix(ys, guesses)
    return {
        "fold_accuracy": folds,
        "labels": list(matrix),
        "confusion_matrix": [list(counts.values()) for counts in matrix.values()],
        "precision": [precision(ys, guesses, label) for label in matrix],
        "recall": [recall(ys, guesses, label) for label in matrix],
        "macro_precision": precision(ys, guesses, average="macro"),
        "macro_recall": recall(ys, guesses, average="macro"),
    }


def details_text(found: Result) -> str:
    """The same, for people."""
    key = "accuracy" if "labels" in found else "mse"
    folds = [show_score(key, score) for score in found[f"fold_{key}"]]
    listed = ", ".join(folds) if len(folds) <= MOST_FOLDS else f"--json lists all {len(folds):,}"
    parts = [f"Each fold's {key}: {listed}"]
    if key == "accuracy":
        labels = list(map(show, found["labels"]))
        counts = [[label, *map(str, row)] for label, row in zip(labels, found["confusion_matrix"])]
        parts.append(
            "Confusion matrix: a row for each true class, a column for each predicted class\n"
            + (table([["", *labels], *counts]) if len(labels) <= MOST_CLASSES else "(see --json)")
        )
        shares = [*zip(labels, found["precision"], found["recall"])]
        shares.append(("mean (macro)", found["macro_precision"], found["macro_recall"]))
        cells = [
            [label, f"{precise:.1%}", f"{recalled:.1%}"] for label, precise, recalled in shares
        ]
        parts.append(table([["class", "precision", "recall"], *cells]))
    return "\n\n".join(parts)
