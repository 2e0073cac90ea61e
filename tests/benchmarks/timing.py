"""How the benchmarks measure, and how they report."""

import math
import random
import time
from importlib import import_module
from itertools import repeat
from unittest import SkipTest

N, K = 10_000, 5


def race(*jobs, rounds=7, clock=time.process_time):
    """Each job's best time. They take turns, so that a busy machine slows them all alike."""
    best = [math.inf] * len(jobs)
    for _ in range(rounds):
        for place, job in enumerate(jobs):
            start = clock()
            job()
            best[place] = min(best[place], clock() - start)
    return best


def peer(name):
    """Another library. The benchmark is not tried without it."""
    try:
        return import_module(name)
    except ImportError:
        raise SkipTest(f"{name.partition('.')[0]} is not installed") from None


def uniform(n, d, seed=0):
    rng = random.Random(seed)
    return [tuple(rng.random() for _ in range(d)) for _ in range(n)]


def noisy_wave(xs):
    rng = random.Random(1)
    return [2 + math.sin(6 * x[0]) + rng.random() - 0.5 for x in xs]


def problem(d, n=N, queries=20):
    xs = uniform(n, d)
    return xs, noisy_wave(xs), uniform(queries, d, seed=2)


def asking(model, xs, ys, queries):
    model.fit(xs, ys)
    return lambda: [model.predict_one(query) for query in queries]


def floor(xs, queries):
    def job():
        for query in queries:
            list(map(math.dist, xs, repeat(query)))

    return job


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def line(*cells, header=False):
    """A line of a Markdown table. A header starts a new table."""
    text = "".join(f"| {c if isinstance(c, str) else figure(c)} " for c in cells) + "|"
    return f"\n{text}\n{'|---' * len(cells)}|" if header else text


def row(work, value, unit):
    return line(work, f"{figure(value)} {unit}")
