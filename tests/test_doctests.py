"""Every >>> example, in the code and in the docs, gives the output that it shows."""

import doctest
import os
import re
import tempfile
from importlib import import_module

from .support import ROOT, each


def with_examples(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [p.relative_to(ROOT).as_posix() for p in paths if ">>> " in p.read_text("utf-8")]


def check(tests):
    runner, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), []
    for test in tests:
        runner.run(test, out=report.append)
    assert runner.tries > 0
    assert runner.failures == 0, "".join(report)


@each(with_examples("memlearn_ref/**/*.py"))
def test_module_examples_are_true(path):
    name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    tests = doctest.DocTestFinder().find(import_module(name))
    check(test for test in tests if "mutmut" not in test.name)  # mutation testing makes copies


@each(with_examples("README.md", "docs/**/*.md"))
def test_page_examples_are_true(path):
    text = (ROOT / path).read_text("utf-8")
    text = re.sub(
        r"(?s)```pycon.*?```", lambda code: code[0].replace("\n\n", "\n<BLANKLINE>\n"), text
    )
    text = re.sub(r"(?m)^ *```.*$", "", text)
    page = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, path, path, 0)
    before = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:  # a page may save a figure
        os.chdir(folder)
        try:
            check([page])
        finally:
            os.chdir(before)
