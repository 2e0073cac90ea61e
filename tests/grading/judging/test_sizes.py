"""`rows`, `features` and `classes` hold in every case of every task that has them."""

import pytest

from memlearn_ref.grading.judging.exam import Exam
from memlearn_ref.grading.judging.section import make_section
from memlearn_ref.grading.tasks import TASKS

from ..helpers import grade

SIZES = {"rows": 30, "features": 2, "classes": 3}
OWN = ["f(xs, ys, query, k)", "f(xs, ys, ks, folds)", "f(ys, predictions)", "f(a, b)"]
SECTIONS = [*((name, None) for name in TASKS), *(("own", call) for call in OWN)]


@pytest.mark.parametrize("name, call", SECTIONS)
def test_every_case_has_the_sizes_that_the_assignment_gives(name, call):
    task = make_section(name, {}, call).task
    given = {key: str(size) for key, size in SIZES.items() if key in task.conventions}
    assert given or name in ("levenshtein", "jaccard", "k_fold")
    for problem in Exam(make_section(name, given, call), task.inputs).problems:
        c = problem.case
        if "rows" in given:
            assert {len(column) for column in (c.xs, c.ys, c.predictions) if column} <= {30}
        if "features" in given:
            assert {len(x) for x in (*c.xs, *c.queries, c.a, c.b) if x} <= {2}
        if "classes" in given and c.ys and problem.skill.name != "no positives":
            assert len(set(c.ys)) == 3 >= len({*c.ys, *c.predictions, *c.query_ys})


def test_a_counterexample_keeps_the_sizes():
    text = "[knn_classify]\npoints = 1\nrows = 9\nclasses = 3\ncall = f(xs, ys, query, k)"
    [verdict] = grade(text, "def f(xs, ys, query, k): return ys[0]").verdicts
    [ys] = [
        eval(line[5:]) for line in verdict.diagnosis.counterexample.split("\n") if line[:2] == "ys"
    ]
    assert len(ys) == 9 and set(ys) == {0, 1, 2}


def test_sizes_that_allow_no_case_are_refused_before_anyone_is_graded():
    with pytest.raises(ValueError, match=r"no fair case .* change rows, features or classes"):
        grade("[angular]\npoints = 1\nfeatures = 1", "")
