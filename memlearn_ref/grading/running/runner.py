"""The grader's end of a child process: start it, ask it, and stop it when it takes too long."""

from __future__ import annotations

import json
import math
import os
import pickle
import shutil
import signal
import site
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from ..assignment import Assignment
from ..calling.definitions import Inventory
from ..calling.evaluation import OUT_OF_MEMORY, OUT_OF_TIME, Failure, Kind, Request, is_fatal
from ..intake.archives import CODE, is_litter
from ..judging.section import SECONDS
from .messages import CLOCK_FACTOR, MEMORY_STATUS, TIME_STATUS, Answers, Running, Setup, decode

MAX_REPLY_BYTES = 8_000_000
MAX_CODE_FILES = 200
LOAD_SECONDS = 120  # on the clock
MAX_RESTARTS = 8  # while loading
GRACE_SECONDS = 5  # on the clock, for a child on a busy machine to answer or to end
STOPPED_FOR = {MEMORY_STATUS: OUT_OF_MEMORY, TIME_STATUS: OUT_OF_TIME}
CRASHES = Failure(Kind.CRASH, "it crashes Python")
INTERFERES = Failure(Kind.CRASH, "it interferes with the grader")

# Runs the child with `grading` as an empty top package, so that the reference is never imported.
START = """import os, runpy, sys, types
sys.modules["grading"] = package = types.ModuleType("grading")
package.__path__ = [os.path.abspath(os.pardir)]
runpy.run_module("grading.running.child", run_name="__main__")"""


@dataclass
class Broken(Exception):
    """The child hung or died."""

    failure: Failure


@dataclass
class Runner:
    """One submission, running. Its process is replaced whenever it breaks."""

    assignment: Assignment
    folder: Path
    python: str = sys.executable
    stop: threading.Event = field(default_factory=threading.Event)  # set when the user interrupts
    reference: bytes = b""  # a zip of this package, if the code may import it
    stopped: dict[str, str] = field(default_factory=dict)  # statements to skip, and why
    helpers: Sequence[str] = ()  # see `Setup` for these two
    lent: dict[str, str] = field(default_factory=dict)
    child: Child | None = None

    def load(self) -> Inventory:
        """Start a process and load the submission, again and again without the lines that hang."""
        if sum(path.suffix in CODE for path in self.folder.rglob("*")) > MAX_CODE_FILES:
            raise Broken(Failure(Kind.ERROR, f"it has over {MAX_CODE_FILES} scripts and notebooks"))
        deadline = time.monotonic() + LOAD_SECONDS
        while True:
            self.close()
            child = self.child = Child(self.python, self.stop, self.folder.parent)
            place = ""
            try:
                reply = child.exchange(self.prepare(child.scratch), LOAD_SECONDS)
                while isinstance(reply, Running):
                    if time.monotonic() > deadline:
                        raise Broken(OUT_OF_TIME)
                    place, seconds = reply.place, CLOCK_FACTOR * reply.seconds
                    reply = child.exchange(None, min(deadline - time.monotonic(), seconds))
                if isinstance(reply, Inventory):
                    return reply
                raise Broken(INTERFERES)
            except Broken as error:
                if not place or place in self.stopped or len(self.stopped) >= MAX_RESTARTS:
                    raise
                self.stopped[place] = error.failure.text

    def prepare(self, scratch: Path) -> Setup:
        """Copy the student's files and the course's, and say what the child needs to know."""
        assignment, supplied = self.assignment, []
        shutil.copytree(self.folder, scratch, dirs_exist_ok=True)
        for path in assignment.files:
            for file in filter(Path.is_file, [path, *path.rglob("*")]):
                name = file.relative_to(path.parent)
                if any(map(is_litter, name.parts[1:])):  # such as Jupyter's copy of a solution
                    continue
                (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, scratch / name)
                supplied.append(name.as_posix())
        wanted = [name for s in assignment.sections if s.call for name in s.call.needs]
        seconds = max((section.seconds for section in assignment.sections), default=SECONDS)
        limits, reference = (assignment.banned, assignment.megabytes, seconds), ""
        if self.reference:
            reference = str(scratch / "memlearn_ref.zip")
            Path(reference).write_bytes(self.reference)
        loan = self.helpers, self.lent
        return Setup(str(scratch), supplied, wanted, self.stopped, *limits, reference, *loan)

    def run(self, request: Request) -> tuple[list[Any], float]:
        """The answers, and the time that they took. Loading again is not the call's time."""
        start, taken = None, 0.0
        try:
            if not self.child:
                self.load()
            assert self.child
            start = time.monotonic()
            reply = self.child.exchange(request, CLOCK_FACTOR * request.seconds)
            if not isinstance(reply, Answers) or len(reply.values) != len(request.inputs):
                raise Broken(INTERFERES)
            answers = [reply.failures.get(str(i), value) for i, value in enumerate(reply.values)]
            taken = reply.seconds
        except Broken as error:
            answers = [error.failure] * len(request.inputs)
            taken = request.seconds if start and error.failure is OUT_OF_TIME else 0
        waited = (time.monotonic() - start) / CLOCK_FACTOR if start else 0
        if any(map(is_fatal, answers)):
            self.close()
        return answers, max(waited, taken)  # the child's word alone is not enough

    def close(self) -> None:
        if self.child:
            self.child.close()
            self.child = None


class Child:
    """A process with a scratch folder and a clean environment."""

    def __init__(self, python: str, stop: threading.Event, workspace: Path) -> None:
        self.stop, self.deadline, self.is_over = stop, math.inf, threading.Event()
        self.scratch = Path(mkdtemp(prefix="memlearn-", dir=workspace)).resolve()
        options = ["-B"] if sys.dont_write_bytecode else []
        self.process = subprocess.Popen(
            [python, *options, "-c", START],
            cwd=Path(__file__).parent,
            env=environment(self.scratch, python),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=hasattr(os, "setsid"),
        )
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self) -> None:
        """A pipe has no timeout that works on every system, so a late child is killed instead."""
        while not self.is_over.wait(0.1):
            if time.monotonic() > self.deadline or self.stop.is_set():
                self.kill()

    def exchange(self, request: Setup | Request | None, seconds: float) -> object:
        """Send a request, unless it is None, and wait for the next reply."""
        assert self.process.stdin and self.process.stdout
        self.deadline = time.monotonic() + seconds + GRACE_SECONDS
        try:
            if request is not None:
                self.process.stdin.write(pickle.dumps(vars(request), protocol=4))
                self.process.stdin.flush()
            return decode(json.loads(self.process.stdout.readline(MAX_REPLY_BYTES)))
        except (ValueError, OSError, RecursionError):
            if self.stop.is_set():
                raise KeyboardInterrupt from None
            if self.is_over.is_set():
                raise Broken(OUT_OF_TIME) from None
        finally:
            self.deadline = math.inf
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(GRACE_SECONDS)
        raise Broken(STOPPED_FOR.get(self.process.returncode, CRASHES))

    def kill(self) -> None:
        self.is_over.set()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self.process:  # which closes the pipes, and waits
            pass
        self.process.wait()
        with suppress(RecursionError):
            shutil.rmtree(self.scratch, ignore_errors=True)


def environment(scratch: Path, python: str) -> dict[str, str]:
    """Nothing of the teacher's, except what Python needs to start."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(scratch)),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "PATH": str(Path(python).parent / "Library" / "bin"),  # conda's libraries, on Windows
        "PYTHONUSERBASE": site.getuserbase(),  # where `pip install --user` puts numpy
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
    }
