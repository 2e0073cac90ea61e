"""Every learner with every metric, as a function, as a model and from the command line."""

import math
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest import SkipTest

import memlearn_ref as m
from memlearn_ref import metrics
from memlearn_ref.kernels import Box, Epanechnikov, Exponential, Gaussian, Triangular, Tricube
from memlearn_ref.scaling import z_score
from memlearn_ref.selection import choose_k

from ..support import outside_file
from . import naive
from .timing import K, asking, floor, line, noisy_wave, problem, race, uniform

SIZES = [(d, n) for d in (2, 8, 64) for n in (200, 5000)]
KERNELS = [Gaussian, Exponential, Box, Triangular, Epanechnikov, Tricube]


def metrics_for(d):
    """Each metric's name, our version, the naive one, and how to make its input from a vector."""
    scales, slanted = range(1, d + 1), metrics.Mahalanobis.from_data(uniform(300, d))

    def symbols(x):
        return [int(3 * v) for v in x]

    return {
        "Euclidean": (metrics.euclidean, naive.euclidean, list),
        "Squared": (metrics.squared_euclidean, naive.squared, list),
        "Scaled": (metrics.ScaledEuclidean(scales), naive.scaled(list(map(float, scales))), list),
        "Mahalanobis": (slanted, naive.mahalanobis(slanted.matrix), list),
        "Cosine": (metrics.cosine_distance, naive.cosine, list),
        "Angular": (metrics.angular, naive.angular, list),
        "Manhattan": (metrics.manhattan, naive.manhattan, list),
        "Chebyshev": (metrics.chebyshev, naive.chebyshev, list),
        "Minkowski, p = 3": (metrics.Minkowski(3), naive.minkowski, list),
        "Hamming": (metrics.hamming, naive.hamming, symbols),
        "Jaccard": (metrics.jaccard, naive.jaccard, lambda x: set(enumerate(symbols(x)))),
        "Levenshtein": (metrics.levenshtein, naive.levenshtein, lambda x: symbols(x[:12])),
        "Your own": (naive.manhattan, naive.manhattan, list),
    }


def against_naive(title, contest):
    """A table of how many times faster we are. `contest` gives pairs of a naive job and ours."""
    yield line(title, *(f"d = {d}, n = {n:,}" for d, n in SIZES), header=True)
    for name in metrics_for(2):
        cells = []
        for d, n in SIZES:
            ours, theirs, make = metrics_for(d)[name]
            xs, queries = (list(map(make, uniform(c, d, c))) for c in (n, 10 if n < 1000 else 3))
            ys = noisy_wave(uniform(n, d, n))
            pairs = contest(xs, ys, [round(y) for y in ys], queries, ours, theirs)
            times = [race(*pair, rounds=7 if n * d < 100_000 else 3) for pair in pairs]
            cells.append(f"{min(slow / fast for slow, fast in times):.1f}")
        yield line(name, *cells)


def calling(function, xs, ys, queries, setting, metric):
    return lambda: [function(xs, ys, query, setting, metric=metric) for query in queries]


def models():
    def contest(xs, ys, labels, queries, ours, theirs):
        for preset, first_attempt, targets in (
            (m.KNNClassifier, naive.knn_classify, labels),
            (m.KNNRegressor, naive.knn_regress, ys),
        ):
            slow = calling(first_attempt, xs, targets, queries, K, theirs)
            yield slow, asking(preset(K, metric=ours), xs, targets, queries)

    return against_naive("k-NN models", contest)


def functions():
    def contest(xs, ys, labels, queries, ours, theirs):
        sigma = max(theirs(x, queries[0]) for x in xs[:9]) / 2
        for name, targets, setting in (
            ("knn_classify", labels, K),
            ("knn_regress", ys, K),
            ("kernel_classify", labels, sigma),
            ("kernel_regress", ys, sigma),
        ):
            slow = calling(getattr(naive, name), xs, targets, queries, setting, theirs)
            yield slow, calling(getattr(m, name), xs, targets, queries, setting, ours)

    return against_naive("Plain functions", contest)


def kernel_models():
    """Regressor / classifier, in floors. σ is the median distance; a narrow σ is 1/20 of that."""
    xs, ys, queries = problem(8, queries=3)
    labels, chosen = [round(y) for y in ys], list(metrics_for(8).items())[:6]
    yield line(
        "Kernel models", *(kernel.__name__ for kernel in KERNELS), "Narrow Gaussian", header=True
    )
    for name, (metric, _, _) in chosen:
        median = sorted(metric(x, queries[0]) for x in xs[:101])[50]
        cells = []
        for kernel, sigma in [*((k, median) for k in KERNELS), (Gaussian, median / 20)]:
            jobs = [
                asking(preset(sigma, metric=metric, kernel=kernel), xs, targets, queries)
                for preset, targets in ((m.KernelRegressor, ys), (m.KernelClassifier, labels))
            ]
            bare, *times = race(floor(xs, queries), *jobs)
            cells.append(" / ".join(f"{taken / bare:.1f}" for taken in times))
        yield line(name, *cells)


def whole_jobs():
    yield line("Job", "Seconds", header=True)
    for d, n in ((1, 200), (2, 5000), (8, 200), (8, 5000)):
        job = asking(m.LocalLinearRegressor(math.sqrt(d) / 4), *problem(d, n, queries=5))
        yield line(f"Local linear regression, one query, d = {d}, n = {n:,}", race(job)[0] / 5)
    for d, n in ((2, 200), (8, 1000)):
        job = partial(choose_k, m.KNNRegressor(scaling=z_score), *problem(d, n)[:2])
        yield line(f"`choose_k` with `z_score`, d = {d}, n = {n:,}", race(job, rounds=2)[0])


def commands():
    def seconds(*words):
        command = [sys.executable, "-m", "memlearn_ref", *map(str, words)]
        job = partial(subprocess.run, command, check=True, capture_output=True)
        return race(job, rounds=1, clock=time.perf_counter)[0]

    yield line("Command", "Seconds", header=True)
    yield line("`evaluate wine` (178 rows)", seconds("evaluate", "wine"))
    yield line("`evaluate digits` (1,797 rows)", seconds("evaluate", "digits"))
    query = ",".join("0" * 64)
    yield line("`predict digits`, choosing k", seconds("predict", "digits", "--query", query))
    for name, rows in (("winequality-red.csv", "1,599"), ("abalone.csv", "4,177")):
        taken = seconds("evaluate", outside_file("tables", name))
        yield line(f"`evaluate {name}` ({rows} rows)", taken)


def time_and_memory(command):
    """Seconds by the clock, and the most megabytes that the command and its workers held."""

    def held(pid):
        with suppress(OSError, TypeError):  # it has just ended
            own = re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1]
            children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
            return int(own) * 1024 / 1e6 + sum(map(held, children))
        return 0

    start, most = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            most = max(most, held(child.pid))
            time.sleep(0.2)
    assert child.returncode == 0
    return time.perf_counter() - start, most


def large_tables():
    """A made-up table in the shape of UCI's Adult, and one just under the limits of size."""
    if sys.platform != "linux":
        raise SkipTest("the memory is measured in Linux's way")
    rng = random.Random(0)

    def mixed():
        words = [f"w{rng.randrange(count)}" for count in (7, 16, 7, 14, 6, 5, 2, 41)]
        return [*(rng.randrange(10**digits) for digits in (2, 6, 1, 4, 3, 2)), *words]

    def numbers():
        return [rng.randrange(10, 100) for _ in range(24)]

    yield line("Command", "Seconds", "Peak MB, in all", header=True)
    for shape, rows, make in (
        ("14 mixed columns", 48_842, mixed),
        ("24 numbers", 249_000, numbers),
    ):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            table = [",".join(map(str, make())) for _ in range(rows)]
            path.write_text("".join(f"{row},{rng.choice('ab')}\n" for row in table))
            for command, *more in (["evaluate"], ["predict", "--query", table[0]]):
                words = [sys.executable, "-m", "memlearn_ref", command, path, *more]
                seconds, megabytes = time_and_memory(words)
                yield line(f"`{command}`, {rows:,} rows of {shape}", seconds, megabytes)


ALL = [models, functions, kernel_models, whole_jobs, commands, large_tables]
