"""The `memlearn` command. Each subcommand is a module here, with `add_arguments` and `run`."""

from __future__ import annotations

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .._support.text import printable

COMMANDS = {
    "evaluate": "Compare the learners on a table, by cross-validation.",
    "predict": "Predict the answer for one query, and show the calculation.",
    "explore": "Write a web page with sliders for k and sigma.",
    "practice": "Write problems for pencil and paper, and their worked solutions.",
    "grade": "Grade students' code by comparing its answers with the library's.",
    "assignment": "Start an assignment, and pack it for students or for Gradescope.",
}


class Parser(argparse.ArgumentParser):
    """Reports a bad option in one line, like any other bad input."""

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    words = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    if "--query" in words:  # argparse would take the query -1,2 for an option, but not " -1,2"
        start = words.index("--query")
        words[start:] = [re.sub(r"^-(?!-|h$)", " -", word) for word in words[start:]]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a label's letters
    parser = Parser(prog="memlearn", description="Memory-based learning, step by step.")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if name == words[0]:  # importing only the command in use keeps the start quick
            command = import_module(f".{name}", __name__)
            command.add_arguments(subparser)
    try:
        arguments = parser.parse_args(words, argparse.Namespace(words=words))
        command.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough, as in `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError, OverflowError) as error:
        lines = getattr(error, "lines", [error])  # a failing solution's report has several
        print("memlearn:", "\n".join(map(printable, lines)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("memlearn: stopped", file=sys.stderr)
        return 130
    return 0
