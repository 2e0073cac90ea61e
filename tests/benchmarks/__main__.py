"""`python -m tests.benchmarks [NAME ...]` prints the figures behind docs/performance.md."""

import os
import platform
import sys
from unittest import SkipTest

from . import beside, learners, speed
from .timing import line

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"  # one thread for everyone

known = {benchmark.__name__: benchmark for benchmark in learners.ALL + beside.ALL + speed.ALL}
if not known.keys() >= set(sys.argv[1:]):
    sys.exit(f"the benchmarks are: {' '.join(known)}")
print(platform.python_implementation(), platform.python_version(), "on", platform.machine())
chosen = [known[name] for name in known if name in (sys.argv[1:] or known)]
for benchmark in chosen:
    if benchmark is next((other for other in chosen if other in speed.ALL), None):
        print(line("Work", "Measured", header=True))
    try:
        for text in benchmark():
            print(text, flush=True)
    except SkipTest as reason:
        print(line(benchmark.__name__, f"not tried: {reason}"))
