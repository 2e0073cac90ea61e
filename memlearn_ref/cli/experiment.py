"""How `evaluate`, `predict` and `explore` score their models, with the library's own loop."""

from __future__ import annotations

import argparse
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any

from .._support.inputs import as_points, shuffled
from .._support.refusal import Refusal
from .._support.text import show
from ..datasets import Dataset
from ..learner import MemoryLearner, Model
from ..scaling import mean_and_deviation
from ..scores import mean_absolute_error, mean_squared_error
from ..selection import Validation
from ..selection.choosing import predict_hidden, predict_separately, simplest_best
from ..selection.folds import deal
from ..vectors import mean
from .cores import count_cores, run_shares
from .progress import progress
from .stand_ins import Mean, SomeRows, skipping_far_rows

LARGE = 5000  # in a table with more rows than this, only a sample is scored
SAMPLE = 500  # at least this many rows
PAIRS = 10_000_000  # or more, as long as the sample's rows × the table's rows stay under this
PAIRS_FOR_A_CORE = 100_000  # with fewer pairs of rows to compare, a process is not worth starting
MEMORY = 1_200_000_000  # bytes, for all the processes together
Result = dict[str, Any]
Predictions = dict[int, Any]  # by row: a label, a number or a Refusal


class Experiment:
    """The shuffled examples, their folds, and the rows to score.

    A large table's sample takes as many rows from each fold. One fold would not do: where many rows
    are equal, those in one fold all get the same neighbors, and are right or wrong together.
    """

    def __init__(self, data: Dataset, arguments: argparse.Namespace, usual_folds: int = 5) -> None:
        n, folds = len(data.xs), arguments.folds
        self.data = data.shuffled(arguments.seed)
        self.xs, self.ys = as_points(self.data.xs), self.data.ys
        count = n if folds == "loo" else min(usual_folds, n) if folds is None else folds
        self.order = shuffled(n, arguments.seed)
        self.folds = deal(self.order, count, None)
        self.train_size = n - len(self.folds[0])
        self.method = "leave-one-out" if count == n else f"{count}-fold cross-validation"
        self.is_sample = n > LARGE and not arguments.all_rows
        self.size = max(SAMPLE, PAIRS // n) if self.is_sample else n
        sizes = [len(range(fold, self.size, count)) for fold in range(min(count, self.size))]
        self.tests = [fold[:size] for fold, size in zip(self.folds, sizes)]  # the rows to score

    def sample_note(self) -> str:
        """What a sample's scores rest on."""
        return (
            f"Sample: {self.size:,} of the {len(self.xs):,} rows are scored, each against all "
            f"{self.train_size:,} training rows of its fold; --all-rows scores every row"
        )

    def predictions(self, models: Sequence[Model], label: str) -> list[Predictions]:
        """Each model's predictions. The models must differ only in k, or only in σ."""
        is_memory = isinstance(models[0], MemoryLearner)
        if is_memory and len(self.folds) == len(self.xs):  # leave-one-out always scans
            models = [model.with_params(search=None) for model in models]
        predict = predict_hidden if is_memory else predict_separately
        shares = self.shares(self.count_processes() if is_memory else 1)

        def watch(answers: Iterable[Any]) -> Iterable[Any]:
            rest = iter(answers)
            first = next(rest)  # its time is mostly fitting, which would spoil the estimate
            return progress(chain([first], rest), sum(map(len, shares[0].hidden)), label)

        table = dict(sorted(run_shares(partial(predict, skipping_far_rows(models)), shares, watch)))
        return [dict(zip(table, column)) for column in zip(*table.values())]

    def count_processes(self) -> int:
        """One for each core, if there is enough work for each, and enough memory for all."""
        n, features = len(self.xs), len(self.data.features)
        bytes_each = 30_000_000 + n * (500 + 70 * features)  # the table, and a scaled copy
        pairs = self.size * n * (1 + features // 100)  # a pair of wide rows counts as several
        return max(
            1, min(count_cores(), self.size, pairs // PAIRS_FOR_A_CORE, MEMORY // bytes_each)
        )

    def shares(self, count: int) -> list[SomeRows]:
        """The rows to score, cut into equal runs. So a share has few folds to fit."""
        fold_of = {row: fold for fold, test in zip(self.folds, self.tests) for row in test}
        rows, shares = list(fold_of), []
        for i in range(count):
            run = set(rows[i * self.size // count : (i + 1) * self.size // count])
            tests = [[row for row in test if row in run] for test in self.tests]
            shares.append(SomeRows(self.xs, self.ys, [*filter(None, tests)], self.order, fold_of))
        return shares

    def baseline(self) -> Result:
        """Ignoring the features. The majority is the whole table's: with balanced classes, that of
        the training rows is the class rarest among the test rows, and would be too easy to beat."""
        if self.data.task == "classification":
            [(majority, _)] = Counter(self.ys).most_common(1)
            return {"model": "majority"} | self.scores(dict.fromkeys(chain(*self.tests), majority))
        return {"model": "mean"} | self.scores(*self.predictions([Mean()], "The baseline"))

    def scores(self, predictions: Predictions) -> Result:
        """The scores over these rows together, or why some row has no prediction."""
        refused = [row for row, guess in predictions.items() if isinstance(guess, Refusal)]
        if refused:
            row = min(refused, key=self.data.lines.__getitem__)
            return {"refused": f"at line {self.data.lines[row]}, {predictions[row]}"}
        ys, guesses = [self.ys[row] for row in predictions], list(predictions.values())
        if self.data.task == "classification":
            result = {"accuracy": Validation(ys, guesses, classifies=True).score}
            losses = [float(y != guess) for y, guess in zip(ys, guesses)]
        else:
            result = {"mse": mean_squared_error(ys, guesses)}
            result["mae"] = mean_absolute_error(ys, guesses)
            losses = [(y - guess) * (y - guess) for y, guess in zip(ys, guesses)]
        if self.is_sample and len(losses) > 1:  # of the accuracy or the mean squared error
            result["standard_error"] = mean_and_deviation(losses)[1] / math.sqrt(len(losses) - 1)
            if "mse" in result:
                result["standard_error"] *= self.unseen_spread(ys)
        return result

    def unseen_spread(self, sampled: Sequence[float]) -> float:
        """How many times more the baseline's squared errors vary in the table than in the sample.

        A few extreme targets can cause most of the error. A sample that lacks them has too small an
        error and too small a spread, and cannot tell. But all the targets are known.
        """
        center, whole = self.target_spread
        seen = spread_of_squares(sampled, center)
        return max(1.0, whole / seen) if seen else 1.0

    @cached_property
    def target_spread(self) -> tuple[float, float]:
        """The mean of all the targets, and how much their squared errors from it vary."""
        center = mean(self.ys)
        return center, spread_of_squares(self.ys, center)


def spread_of_squares(ys: Sequence[float], center: float) -> float:
    return mean_and_deviation([(y - center) * (y - center) for y in ys])[1]


def loss(result: Result) -> float:
    """A number by which to rank results: lower is better."""
    if "refused" in result:
        return math.inf
    return float(result["mse"] if "mse" in result else -result["accuracy"])


def simplest(results: Sequence[Result]) -> Result:
    """The result with the least loss. Among a model's equally good settings, the smoothest."""
    model = min(results, key=loss)["model"]
    same_model = [result for result in results if result["model"] == model]
    by_value: dict[float, Result] = {r.get("k") or r.get("sigma", 0): r for r in same_model}
    return by_value[simplest_best({value: loss(result) for value, result in by_value.items()})]


def show_score(key: str, value: float) -> str:
    """An accuracy as a percentage, and an error as a number."""
    return f"{value:.1%}" if key == "accuracy" else show(value)
