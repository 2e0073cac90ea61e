"""Definitions are recovered from real scripts, and what cannot be judged goes to review."""

import json

import pytest

from memlearn_ref.grading.judging.findings import skipped_lines

from ..helpers import bare_python, grade
from ..samples import PLAIN, edited, ini, right
from ..samples.right import notebook

pytestmark = pytest.mark.slow
DISTANCE = ini("euclidean")
DEFINITION = "import math\ndef distance(a, b):\n    return math.dist(a, b)\n"
SCALED = DEFINITION.replace("(a, b)\n", "(a, b) * SCALE\n")
HANG = "while True:\n    print('working')\n"


def old_notebook(lines):
    sheet = {"cells": [{"cell_type": "code", "input": lines}]}
    return {"a.ipynb": json.dumps({"worksheets": [sheet]})}


RECOVERED = {
    "missing file": "data = open('iris.csv').read()\n" + DEFINITION,
    "input in a loop": "while True:\n  try: k = int(input()); break\n  except: pass\n" + DEFINITION,
    "exit": "import sys\nsys.exit(1)\n" + DEFINITION,
    "hard exit": "import os\nos._exit(1)\n" + DEFINITION,
    "endless experiments": HANG * 20 + DEFINITION,
    "global after an experiment": HANG + "UNIT = abs(-1)\nSCALE = abs(UNIT)\n" + SCALED,
    "global in the main block": SCALED + "if __name__ == '__main__':\n  SCALE = 1\n  exit()",
    "one bad import of two": DEFINITION.replace("math", "not_installed, math", 1),
    "import with a fallback": "try:\n  from absent import SCALE\nexcept ImportError:\n  SCALE = 1\n"
    + SCALED,
    "annotation from a missing package": "import absent\n"
    + DEFINITION.replace("a, b):", "a: absent.Array, b: list[float] | None):"),
    "syntax error elsewhere": "def broken(:\n    pass\n" + DEFINITION + "print('a'\n",
    "unclosed bracket above": "%time print('a'\n" + DEFINITION[12:] + "import math",
    "unclosed string below": DEFINITION.replace("    ret", "    !ls\n    ret") + "'never",
    "huge file beside": {"a.py": DEFINITION, "data.py": "x = [" + "1, " * 10**6 + "]"},
    "empty definition above": "def later():\n" + DEFINITION,
    "function replaced by its result": DEFINITION + "distance = distance([0], [1])",
    "magic in a string": "SCALE = len('''\n%''') - 1\n%matplotlib inline\n" + SCALED,
    "mixed tabs": "def distance(a, b):\n\timport math\n        return math.dist(a, b)",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass Unit:\n  size: int = 1\n"
    "SCALE = Unit().size\n" + SCALED,
    "byte order mark": {"a.py": DEFINITION.replace("\n", "\r\n").encode("utf-8-sig")},
    "old encoding": {"a.py": f"# ödev, İzmir\n{DEFINITION}".encode("cp1254")},
    "source as one string": {
        "a.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": DEFINITION}]})
    },
    "run magic": {"a.ipynb": notebook("%run units.py", SCALED), "units.py": "SCALE = 1"},
    "modules in a cycle": {"a.py": "from b import SCALE\n" + SCALED, "b.py": "import a\nSCALE = 1"},
    "relative import": {"p/a.py": "from .b import SCALE\n" + SCALED, "p/b.py": "SCALE = 1"},
    "module found by sys.path": {"a.py": "from b import SCALE\n" + SCALED, "p/b.py": "SCALE = 1"},
    "file named math": {"math.py": "", "json.py": "raise SystemExit", "a.py": DEFINITION},
    "broken notebook beside": {"a.py": DEFINITION, "b.ipynb": "{"},
    "timed assignment": {"a.ipynb": notebook("SCALE = %time 1", SCALED)},
    "pylab": {"a.ipynb": notebook("%pylab inline", DEFINITION)},
    "pasted prompts": {
        "a.ipynb": notebook("In [1]: SCALE = 1", ">>> " + SCALED.replace("\n ", "\n...  "))
    },
    "written file": {
        "a.ipynb": notebook(
            "%%writefile /content/b.py\nSCALE = 0",
            "%%writefile -a b.py\nSCALE += 1",
            "from b import *\n" + SCALED,
        )
    },
    "answer in a written file": {"a.ipynb": notebook("%%file src/answer.py\n" + DEFINITION)},
    "notebook format 3": old_notebook(DEFINITION.splitlines(keepends=True)),
    "notebook format 2": old_notebook(DEFINITION.splitlines()),
    "declared encoding": {
        "a.py": f"# coding: cp1254\nağ = 1\nSCALE = ağ\n{SCALED}".encode("cp1254")
    },
    "unfinished starter beside": {"a.py": DEFINITION, "starter.py": "def distance(a, b): pass"},
    "same code twice": {"a.py": DEFINITION, "b.ipynb": notebook(DEFINITION)},
}


@pytest.mark.parametrize("kind", RECOVERED)
def test_definitions_are_recovered(kind):
    assert grade(DISTANCE, RECOVERED[kind]).score == 10


def test_feedback_lists_what_was_skipped():
    listed = grade(DISTANCE, {"a.py": right.SCRIPT, "b.ipynb": notebook("!ls")}).record.details
    for words in ("a.py, line 2", "seaborn_not_installed", "EOFError", "exit()", "cell 2", "!ls"):
        assert words in listed


UNJUDGED = {
    "import absent\ndef distance(a, b): return absent.f(a, b)": "No module named 'absent'",
    "def distance(a, b):\n  import absent": "No module named 'absent'",
    "from absent import *\ndef distance(a, b): return f(a, b)": "No module named 'absent'",
    "import absent\n@absent.jit\n" + DEFINITION[12:]: "No module named 'absent'",
    "data = open('a.csv')\nSCALE = len(data)\n" + SCALED: "line 1 was skipped (FileNotFound",
    "def distance(a, b)\n  return 0": "SyntaxError",
    "def distance(a, b):\n  print 'go'\n  return reduce(max, a)": "NameError: name 'reduce'",
    "SCALE = !cat unit.txt\n" + SCALED: "name 'SCALE' is not defined",
    "SCALE = 0x\n" + SCALED: "name 'SCALE' is not defined",
    "%load helpers.py\n" + SCALED: "name 'SCALE' is not defined",
    "SCALE = 0\nSCALE = len(open('a.csv'))\n" + SCALED: "line 2 would have set SCALE",
    "": "defines no function",
}


@pytest.mark.parametrize("source", UNJUDGED)
def test_what_cannot_be_judged_is_a_review_with_its_cause(source):
    result = grade(DISTANCE, source)
    assert (result.status, result.score) == ("review", None)
    assert UNJUDGED[source] in result.diagnosis


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}', "[" * 100_000, "\0"], ids=len)
def test_unreadable_notebook_is_a_review(text):
    assert "cannot be read" in grade(DISTANCE, {"a.ipynb": text}).diagnosis


@pytest.mark.parametrize("body", ["pass", "raise NotImplementedError", "raise Exception('to do')"])
def test_an_untouched_stub_gets_0_even_if_the_call_then_raises(body):
    text = ini("euclidean\ncall = distance(a, b)[0]")
    assert grade(text, f"def distance(a, b):\n    {body}").score == 0


def test_equal_errors_have_one_text_and_the_student_sees_the_line():
    source = "def distance(a, b):\n    return np.linalg.norm(a - b)"
    script, cell = (grade(DISTANCE, files) for files in (source, {"a.ipynb": notebook(source)}))
    errors = {result.verdicts[0].diagnosis.error for result in (script, cell)}
    assert errors == {"NameError: name 'np' is not defined"}
    assert "Look at this line: return np.linalg" in " ".join(cell.record.marks[0].feedback.split())


def test_review_of_one_task_keeps_the_marks_of_the_others():
    result = grade(ini("euclidean", "k_fold"), DEFINITION)
    assert (result.score, [mark.score for mark in result.verdicts]) == (None, [10, None])


def test_files_that_disagree_are_left_to_a_person():
    result = grade(DISTANCE, {"new.py": DEFINITION, "old.py": "def distance(a, b): return a[0]"})
    assert result.status == "review"
    assert "submitted('old.py')" in result.verdicts[0].candidates[1]


def test_package_that_the_chosen_interpreter_lacks_means_review(tmp_path):
    python = bare_python(tmp_path)
    by_method = "import numpy\ndef distance(a, b): return ((a - b) ** 2).sum() ** 0.5"
    assert grade(ini("knn_classify"), right.NUMPY, python=python).status == "review"
    assert grade(DISTANCE, by_method, python=python).status == "review"
    assert grade(DISTANCE, "import numpy\n" + DEFINITION, python=python).score == 10
    with pytest.raises(ValueError, match="with numpy"):
        grade(ini("euclidean", settings="arrays = numpy"), DEFINITION, python=python)


def test_supplied_modules_and_data_replace_the_students_copies():
    text = ini("euclidean", settings="files = course.py, data")
    beside = {"course.py": "SCALE = int(open('data/unit.txt').read())", "data/unit.txt": "1"}
    files = {"a.py": "from course import SCALE\n" + SCALED, "course.py": "SCALE = 2"}
    result = grade(text, files, beside)
    assert result.score == 10
    assert "course.py:  (the course's file" in skipped_lines(result.skipped)


def test_too_many_files_is_a_review():
    assert "over 200" in grade(DISTANCE, {f"{n}.py": "" for n in range(201)}).diagnosis


def test_call_may_have_indented_lines():
    call = """
    answers = []
    for query in queries:
        # one at a time
        answers.append(classify(xs, ys, query, k))
    answers"""
    text = ini(f"knn_classify\ncall ={call}")
    assert grade(text, PLAIN).score == 10
    assert grade(text, edited("order[:k]", "order[:1]")).score < 10
