"""This code beside commit bdc23e2, which kept faster copies of its formulas."""

import io
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from unittest import SkipTest

from ..support import ROOT, outside_file
from . import naive
from .learners import calling
from .timing import K, asking, line, problem, race

COMMIT = "bdc23e2"


@contextmanager
def earlier_code():
    """A folder that holds the package as it was, under the name `earlier`."""
    command = ["git", "archive", "--format=zip", "--prefix=earlier/", f"{COMMIT}:memlearn_ref"]
    packed = subprocess.run(command, cwd=ROOT, capture_output=True)
    if packed.returncode:
        raise SkipTest(f"this is not a clone with the commit {COMMIT}")
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
        yield folder


def models_beside():
    """How many times faster than a first attempt a k-NN model is, on 5,000 rows."""
    yield line("Metric", "d", COMMIT, "Now", header=True)
    with earlier_code() as folder:
        sys.path.insert(0, folder)
        packages = [import_module(name) for name in ("earlier", "memlearn_ref")]
    for name in ("Euclidean", "Scaled", "Mahalanobis"):
        for d in (2, 8, 64):
            xs, ys, queries = problem(d, 5000, queries=20 if d < 64 else 1)
            jobs, scales = [], [float(j + 1) for j in range(d)]
            for m in packages:
                slanted = m.metrics.Mahalanobis.from_data(xs[:300])
                ours, theirs = {
                    "Euclidean": (m.metrics.euclidean, naive.euclidean),
                    "Scaled": (m.metrics.ScaledEuclidean(scales), naive.scaled(scales)),
                    "Mahalanobis": (slanted, naive.mahalanobis(slanted.matrix)),
                }[name]
                jobs.append(asking(m.KNNRegressor(K, metric=ours), xs, ys, queries))
            slow, *times = race(calling(naive.knn_regress, xs, ys, queries, K, theirs), *jobs)
            yield line(name, d, *(slow / taken for taken in times))


def commands_beside():
    """Seconds by the clock, on all the cores."""
    run = partial(subprocess.run, check=True, capture_output=True)
    yield line("Command", COMMIT, "Now", "Ratio", header=True)
    with earlier_code() as folder:
        for table in ("wine", "digits", "winequality-red.csv", "abalone.csv"):
            words = ["evaluate", outside_file("tables", table) if Path(table).suffix else table]
            jobs = [
                partial(run, [sys.executable, "-m", package, *words], cwd=place)
                for package, place in (("earlier", folder), ("memlearn_ref", ROOT))
            ]
            before, now = race(*jobs, rounds=3, clock=time.perf_counter)
            yield line(f"`evaluate {table}`", before, now, now / before)


ALL = [models_beside, commands_beside]
