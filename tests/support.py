"""What lets one test serve both pytest and a bare interpreter."""

import math
import random
import re
from contextlib import contextmanager
from pathlib import Path
from unittest import SkipTest

ROOT = Path(__file__).resolve().parent.parent


def seeded(count):
    """For an experiment on many random points: run it on `count` seeds."""

    def decorate(check):
        def test():
            for seed in range(count):
                try:
                    check(random.Random(seed))
                except Exception as error:
                    raise AssertionError(f"{check.__name__} fails with seed {seed}") from error

        return test

    return decorate


def each(cases):
    """Run a test of one argument once for each case."""

    def decorate(test):
        test.cases = list(cases)
        return test

    return decorate


@contextmanager
def refuses(cause):
    """The block must raise a ValueError whose message matches the pattern."""
    try:
        yield
    except ValueError as error:
        assert re.search(cause, str(error)), f"{cause!r} is not in {str(error)!r}"
    else:
        raise AssertionError(f"nothing was refused, but {cause!r} was expected")


def close(a, b, rel=1e-12, absolute=0.0):
    """Whether two numbers, or two lists of them, agree."""
    if isinstance(a, (list, tuple)):
        return len(a) == len(b) and all(close(x, y, rel, absolute) for x, y in zip(a, b))
    return math.isclose(a, b, rel_tol=rel, abs_tol=absolute)


def outside_file(*parts):
    """A public data file that may not be part of the project. The test skips without it."""
    path = ROOT.parent.joinpath("shared", *parts)
    if not path.exists():
        raise SkipTest(f"../shared/{parts[0]} is absent (see docs/testing.md)")
    return path
