"""The choices on which courses differ, which an assignment can pin or leave open."""

from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

from ... import kernels
from ...kernels import Gaussian, InverseDistance, Kernel
from ...local_fits import nearest_label, smallest_label
from ...metrics import chebyshev, cosine_distance, manhattan

Reading = dict[str, Any]  # one way to take a task: the fields of `Case` that it changes
Choice = tuple[str, Reading]  # with a sentence for the handout and the feedback

MAX_SIZE = 100  # rows, features or classes
SIZES = ("rows", "features", "classes")


def says(sentence: str, **reading: Any) -> Choice:
    return sentence, reading


def gaussian(formula: str, stretch: float) -> Choice:
    return says(f"the weight is w = {formula}", kernel=lambda sigma: Gaussian(sigma * stretch))


def by_tau(tau: float) -> Kernel:
    return Gaussian(tau**0.5)


def shaped(formula: str, shape: Callable[[float], Kernel], edge: str = "σ") -> Choice:
    window = f" up to d = {edge}, and 0 beyond" if edge else ""
    return says(f"the weight is w = {formula}{window}", kernel=shape, shape=shape)


def inverse(formula: str, power: int) -> Choice:
    return says(f"the weights are {formula}", weighting=InverseDistance(power), power=power)


# The first choice is the default.
CONVENTIONS = {
    "metric": {
        "euclidean": says("distance is Euclidean"),
        "manhattan": says("distance is Manhattan", metric=manhattan),
        "chebyshev": says("distance is Chebyshev's", metric=chebyshev),
        "cosine": says("distance is 1 − a·b / (|a| |b|)", metric=cosine_distance, by_angle=True),
    },
    "weighting": {
        "uniform": says("every neighbor counts the same"),
        "1/d": inverse("1/d", 1),
        "1/d^2": inverse("1/d²", 2),
    },
    "kernel": {
        "gaussian": says("the kernel is Gaussian"),
        "exponential": shaped("exp(−d/σ)", kernels.Exponential, edge=""),
        "box": shaped("1", kernels.Box),
        "half_box": shaped("1", lambda sigma: kernels.Box(sigma / 2), edge="σ/2"),
        "triangular": shaped("1 − d/σ", kernels.Triangular),
        "epanechnikov": shaped("1 − (d/σ)²", kernels.Epanechnikov),
        "tricube": shaped("(1 − (d/σ)³)³", kernels.Tricube),
    },
    "gaussian": {
        "exp(-d^2/sigma^2)": gaussian("exp(−d²/σ²)", 1),
        "exp(-d^2/2sigma^2)": gaussian("exp(−d²/2σ²)", 2**0.5),
        "exp(-2d^2/sigma^2)": gaussian("exp(−2d²/σ²)", 0.5**0.5),
        "exp(-d^2/tau)": says(
            "the weight is w = exp(−d²/τ), and the input sigma is τ",
            kernel=by_tau,
            shape=by_tau,
            squared_width=True,
        ),
    },
    "ties": {
        "any": says("a tied vote may be decided by any rule"),
        "nearest_label": says(
            "a tied vote is won by the tied label with the nearest row", ties=nearest_label
        ),
        "smallest_label": says(
            "a tied vote is won by the smallest tied label", ties=smallest_label
        ),
    },
    "distance_ties": {
        "any": says("rows at equal distances may be taken in any order"),
        "earlier_row": says("at equal distances, the earlier row comes first", earlier_rows=True),
    },
    "rows": {
        "any": says(""),
        **{str(n): says(f"there are {n} rows", rows=n) for n in range(8, MAX_SIZE + 1)},
    },
    "features": {
        "any": says("there may be one feature or many"),
        "1": says("there is one feature", features=1),
        **{str(n): says(f"there are {n} features", features=n) for n in range(2, MAX_SIZE + 1)},
    },
    "classes": {
        "any": says("there may be two classes or more"),
        **{str(n): says(f"there are {n} classes", classes=n) for n in range(2, MAX_SIZE + 1)},
    },
    "targets": {
        "labels": says("ys holds labels"),
        "numbers": says("ys holds numbers", has_labels=False),
    },
    "pairs": {
        "train_first": says("a pair is (train, test)", test_first=False),
        "test_first": says("a pair is (test, train)", test_first=True),
    },
    "deviation": {
        "population": says("the standard deviation divides by n", lost_degrees=0),
        "sample": says("the standard deviation divides by n − 1", lost_degrees=1),
    },
    "intercept": {
        "first": says("coefficients are listed intercept first", intercept_last=False),
        "last": says("coefficients are listed intercept last", intercept_last=True),
    },
    "unit": {
        "fraction": says("the score is a fraction, from 0 to 1", whole=1),
        "percent": says("the score is a percentage", whole=100),
    },
    "average": {
        "binary": says("the score is for the positive label, which is 1 by default", macro=False),
        "macro": says("the score is the mean of all the labels' scores", macro=True),
    },
}

# An assignment that fixes no call has hardly fixed the form of the answer either.
OPEN_WITHOUT_A_CALL = ("deviation", "intercept", "unit", "average", "pairs")

# For these conventions, `any` accepts any one of these choices, used throughout.
ANY_OF = {name: list(CONVENTIONS[name]) for name in OPEN_WITHOUT_A_CALL}
ANY_OF["gaussian"] = list(CONVENTIONS["gaussian"])[:3]  # τ is another input, not another constant
ANY_OF["weighting"] = ["1/d", "1/d^2"]


def allowed(convention: str, choice: str) -> list[Choice]:
    names = [choice] if choice in CONVENTIONS[convention] else ANY_OF[convention]
    return [CONVENTIONS[convention][name] for name in names]


def readings(choices: Mapping[str, str]) -> list[Reading]:
    """Every way to take a task that these choices allow.

    >>> [reading["power"] for reading in readings({"weighting": "any"})]
    [1, 2]
    """
    ways = product(*(allowed(name, choices[name]) for name in CONVENTIONS if name in choices))
    return [{key: value for _, reading in way for key, value in reading.items()} for way in ways]


def sentence(convention: str, choice: str) -> str:
    said = [sentence for sentence, _ in allowed(convention, choice)]
    return said[0] if len(said) == 1 else f"{' or '.join(said)} (choose one, and use it everywhere)"
