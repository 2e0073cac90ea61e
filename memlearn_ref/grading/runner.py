"""The grader's end of a child process: start it, ask it, and stop it when it takes too long."""

from __future__ import annotations

import ast
import json
import os
import pickle
import shutil
import signal
import site
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from .answers import Failure, kind_of, split
from .assignment import Assignment
from .calls import Call
from .child.loader import EXPERIMENT_SECONDS
from .child.sandbox import OUT_OF_MEMORY
from .definitions import Inventory
from .intake.archives import CODE
from .tasks import Case

MAX_REPLY_BYTES = 8_000_000
MAX_CODE_FILES = 200
IMPORT_SECONDS = 60  # a large library can be slow the first time
LOAD_SECONDS = 120
MAX_RESTARTS = 8  # while loading


class Broken(Exception):
    """The child hung or died."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(text)
        self.failure = Failure(kind, text)


@dataclass
class Clock:
    """The seconds that a task has left."""

    limit: float
    used: float = 0

    @property
    def left(self) -> float:
        return self.limit - self.used


@dataclass
class Runner:
    """One submission, running. Its process is replaced whenever it breaks."""

    assignment: Assignment
    folder: Path
    python: str = sys.executable
    stop: threading.Event = field(default_factory=threading.Event)  # set when the user interrupts
    stopped: dict[str, str] = field(default_factory=dict)  # statements to skip, and why
    child: Child | None = None

    def load(self) -> Inventory:
        """Start a process and load the submission, again and again without the lines that hang."""
        if sum(path.suffix in CODE for path in self.folder.rglob("*")) > MAX_CODE_FILES:
            raise Broken("error", f"it has over {MAX_CODE_FILES} scripts and notebooks")
        deadline = time.monotonic() + LOAD_SECONDS
        seconds = max(section.seconds for section in self.assignment.sections)
        limits = {"import": IMPORT_SECONDS, "needed": seconds, "script": EXPERIMENT_SECONDS}
        while True:
            self.close()
            child = self.child = Child(self.python, self.stop)
            place = ""
            try:
                child.exchange(self.prepare(child.scratch), IMPORT_SECONDS)
                reply = child.exchange(None, IMPORT_SECONDS)
                while "running" in reply:
                    place, limit = str(reply["running"]), limits[reply["kind"]]
                    reply = child.exchange(None, min(limit, deadline - time.monotonic()))
                return Inventory.from_json(reply["loaded"])
            except Broken as error:
                if not place or place in self.stopped or len(self.stopped) >= MAX_RESTARTS:
                    raise
                self.stopped[place] = str(error)

    def prepare(self, scratch: Path) -> dict[str, Any]:
        """Copy the student's files and the course's, and say what the child needs to know."""
        shutil.copytree(self.folder, scratch, dirs_exist_ok=True)
        supplied = []
        for path in self.assignment.files:
            for file in path.rglob("*") if path.is_dir() else [path]:
                name = file.relative_to(path.parent)
                if file.is_file():
                    (scratch / name).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, scratch / name)
                    supplied.append(name.as_posix())
        calls = [section.call for section in self.assignment.sections if section.call]
        return {
            "folder": str(scratch),
            "supplied": supplied,
            "wanted": [name for call in calls for name in call.needs],
            "stopped": self.stopped,
            "banned": self.assignment.banned,
            "megabytes": self.assignment.megabytes,
        }

    def ask(self, call: Call, arrays: str, case: Case, clock: Clock, limit: float) -> list[Any]:
        """An answer or a Failure for each of the case's questions."""
        count = len(case.questions())
        answers = self.evaluate(call, arrays, case, clock, limit)
        return split(answers[0], count) if call.is_batch else answers

    def evaluate(
        self, call: Call, arrays: str, case: Case, clock: Clock, limit: float
    ) -> list[Any]:
        """What the call gave, each time that it was evaluated."""
        inputs = call.values(case)
        request = {
            "call": call.text,
            "arrays": arrays,
            "inputs": inputs,
            "watch": case.has("watch"),
        }
        try:
            if not self.child:
                self.load()
            results = self.timed(request, clock, min(limit, clock.left))
            answers = [_answer(results[i]) for i in range(len(inputs))]
        except Broken as error:
            answers = [error.failure] * len(inputs)
        except (LookupError, TypeError, AttributeError):
            answers = [Failure("crash", "it interferes with the grader")] * len(inputs)
        if any(map(is_fatal, answers)):
            self.close()
        return answers

    def timed(self, request: Mapping[str, Any], clock: Clock, limit: float) -> Any:
        assert self.child
        start = time.monotonic()
        try:
            return self.child.exchange(request, limit)["results"]
        finally:
            clock.used += time.monotonic() - start

    def close(self) -> None:
        if self.child:
            self.child.close()
            self.child = None


def is_fatal(answer: Any) -> bool:
    """Whether the process is past use."""
    return kind_of(answer) in ("time", "memory", "crash")


def _answer(result: Mapping[str, Any]) -> Any:
    if "error" in result:
        return Failure(str(result["kind"]), str(result["error"])[:600])
    return Failure("altered", "it changes its inputs") if result["altered"] else result["value"]


class Child:
    """A process with a scratch folder and a clean environment."""

    def __init__(self, python: str, stop: threading.Event) -> None:
        self.stop = stop
        self.scratch = Path(mkdtemp(prefix="memlearn-")).resolve()
        self.courier = ThreadPoolExecutor(1)  # a pipe has no timeout that works on every system
        self.process = subprocess.Popen(
            [python, *["-B"] * sys.dont_write_bytecode, "-m", "child"],
            cwd=Path(__file__).parent,
            env=environment(self.scratch, python),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=hasattr(os, "setsid"),
        )

    def exchange(self, request: object, seconds: float) -> dict[str, Any]:
        """Send a request, unless it is None, and wait for the next reply."""
        deadline = time.monotonic() + seconds
        line = self.courier.submit(self._send_and_read, request)
        while not wait([line], min(0.1, max(0, deadline - time.monotonic()))).done:
            if time.monotonic() > deadline or self.stop.is_set():
                break
        if self.stop.is_set():
            raise KeyboardInterrupt
        if not line.done():
            raise Broken("time", "it runs out of time")
        with suppress(ValueError, OSError, RecursionError):
            if isinstance(reply := json.loads(line.result()), dict):
                return reply
        with suppress(subprocess.TimeoutExpired):
            if self.process.wait(0.2) == OUT_OF_MEMORY:
                raise Broken("memory", "it runs out of memory")
        raise Broken("crash", "it crashes Python")

    def _send_and_read(self, request: object) -> bytes:
        assert self.process.stdin and self.process.stdout
        if request is not None:
            self.process.stdin.write(pickle.dumps(request, protocol=4))
            self.process.stdin.flush()
        return self.process.stdout.readline(MAX_REPLY_BYTES)

    def close(self) -> None:
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.courier.shutdown()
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


def interpreter(python: str, arrays: str) -> str:
    """The full path of a Python that can run the submissions, or else an error."""
    package = f"import {arrays}; " if arrays in ("numpy", "pandas") else ""
    if python == sys.executable and not package:
        return python
    check = f"import sys; assert sys.version_info >= (3, 9); {package}print(ascii(sys.executable))"
    try:
        command = [python, "-E", "-c", f"import sys; del sys.path[0]; {check}"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
        return str(ast.literal_eval(done.stdout.decode().splitlines()[-1]))
    except (OSError, ValueError, IndexError, SyntaxError, subprocess.SubprocessError):
        wanted = f"Python 3.9 or later{f' with {arrays}' if package else ''}"
        raise ValueError(f"{python} is not {wanted}; name one with --python") from None
