"""Lock this process down, load the submission, then evaluate calls until the grader hangs up."""

from __future__ import annotations

import math
import os
import pickle
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...calling.definitions import Inventory
from ...calling.evaluation import Evaluator, Failure, Kind, Request, kind_of
from ..messages import Answers, Running, Setup, Stopwatch, encode
from .bans import Banned, ban
from .inventory import inventory
from .lending import borrow, stand_in
from .loader import Loader
from .sandbox import Allowance, contain


class SubmissionEvaluator(Evaluator):
    """It knows that an error may come from a ban, or from a line that loading skipped."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        super().__init__(loader.space(), list(map(vars, loader.modules.values())))

    def failure(self, error: BaseException) -> Failure:
        failure, cause = super().failure(error), self.loader.cause_of(error)
        if isinstance(error, Banned):
            return Failure(Kind.BANNED, str(error))
        if cause:  # even if that line was banned: the course's starter may load its data so
            text = f"{failure.text}, because {cause.place} was skipped ({cause.reason})"
            return replace(failure, kind=Kind.UNAVAILABLE, text=text)
        return failure


def serve() -> None:
    allowance = Allowance()
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:

        def reply(message: Running | Inventory | Answers) -> None:
            allowance.grant(message.seconds if isinstance(message, Running) else math.inf)
            replies.write(encode(message))
            replies.flush()

        setup = Setup(**pickle.load(requests))
        isolate(setup, allowance)
        course = borrow(setup, reply) if setup.helpers else {}
        loader = Loader(Path.cwd(), setup, reply, partial(stand_in, course, setup.helpers))
        allowance.grant(math.inf)
        reply(inventory(loader))
        evaluator = SubmissionEvaluator(loader)
        while requests.peek(1):
            request, stopwatch = Request(**pickle.load(requests)), Stopwatch()
            allowance.grant(request.seconds)
            answers = evaluator.answers(request)
            failures = {str(i): answer for i, answer in enumerate(answers) if kind_of(answer)}
            values = tuple(None if kind_of(answer) else answer for answer in answers)
            reply(Answers(values, failures, stopwatch.seconds()))
        os._exit(0)  # without waiting for threads that the submission has left running


def isolate(setup: Setup, allowance: Allowance) -> None:
    """The submission gets no input, prints to nowhere, and cannot import the grader's modules."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.chdir(setup.folder)
    del sys.path[0]
    sys.dont_write_bytecode = True
    sys.argv[:] = ["submission"]
    for name in [name for name in sys.modules if name.partition(".")[0] == "grading"]:
        del sys.modules[name]
    contain(Path.cwd(), setup.megabytes, setup.banned, allowance)
    ban(setup.banned, setup.reference)


if __name__ == "__main__":
    serve()
