"""An assignment reads the same however it is typed, and a mistake in it is named."""

import pytest

from memlearn_ref.grading.assignment import read_assignment

from .helpers import assignment_of, write

CLEAN = """\
[assignment]
title = Homework #1: 100% neighbors
memory = 1 GB

[knn_classify weighted]
points = 2.5
call = model = KNN(k)
    model.fit(xs, ys).predict(queries)
"""


def meaning(assignment):
    [section] = assignment.sections
    read = (section.name, section.points, section.call.text, section.choices["weighting"])
    return assignment.title, assignment.megabytes, *read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "  \n"),
        "".join(f"  {line}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("points = 2.5", "Points: 2.50  ; of 10\n# a comment"),
        CLEAN.replace("[knn_classify weighted]", "[ KNN_classify   weighted ]"),
        CLEAN.replace("1 GB", '"1024mb"'),
        CLEAN.replace("call = model", "call =\n    model"),
    ],
    ids=range(8),
)
def test_typing_habits_do_not_change_the_meaning(content, tmp_path):
    call = "model = KNN(k)\nmodel.fit(xs, ys).predict(queries)"
    expected = ("Homework #1: 100% neighbors", 1024, "knn_classify weighted", 2.5, call, "any")
    assert meaning(read_assignment(write(tmp_path, {"a.ini": content}) / "a.ini")) == expected


@pytest.mark.parametrize("label", ["", "unweighted", "non-weighted", "not weighted", "part 2"])
def test_only_the_word_weighted_turns_weights_on(label):
    assert not assignment_of(f"[knn_regress {label}]\npoints = 1").sections[0].is_weighted


KNN = "[knn_classify]\npoints = 1\n"
MISTAKES = {
    "": "no task",
    "points = 1": "line 1 comes before",
    "[knn_clasify]\npoints = 1": "did you mean knn_classify",
    "[DEFAULT]\npoints = 1\n" + KNN: "no task 'default'",
    "[knn_classify]": "points is missing",
    "[knn_classify]\npoints = -1": "positive number",
    "[knn_classify]\npoints = nan": "positive number",
    "[knn_classify]\npoints = 2,5": "such as 10 or 2.5",
    KNN + KNN: "appears twice",
    KNN + "points = 2": "line 3 sets points a second time",
    KNN + "f(xs)": "line 3 is not",
    KNN + "cal = f(xs)": "did you mean call",
    KNN + "gaussian = any": "no key 'gaussian'",
    KNN + "ties = largest": "choose from any, nearest_label",
    KNN + "require = speed": "no requirement 'speed'",
    KNN + "call = f(xs, ys, query, k": "not Python",
    KNN + "call = y = f(xs, ys, query, k)": "must end with an expression",
    KNN + "call =": "the call is blank",
    KNN + "call = f(X, ys, query, k)": "does not use xs",
    KNN + "call = f(xs, ys, query, k, sigma)": "sigma, which is not an input",
    KNN + "call = f(xs, ys, query, queries, k)": "not both",
    KNN + "call for student_01 = f(xs)": "does not use ys",
    KNN + "[assignment]\narrays = sets": "choose from auto",
    KNN + "[assignment]\nmemory = 2": "like 500 MB",
    KNN + "[assignment]\nseed = x": "whole number",
    KNN + "[assignment]\nbanned = scikit-image": "as they are imported",
    KNN + "[assignment]\nfiles = absent.py": "not beside the assignment",
    KNN + "[assignment]\nfiles = .": "would give students",
    KNN.encode("utf-16"): "not UTF-8",
    KNN + "#" * 20_000_000: "too long for an assignment",
}


@pytest.mark.parametrize("content", MISTAKES, ids=lambda content: MISTAKES[content])
def test_mistake_is_named(content, tmp_path):
    with pytest.raises(ValueError, match=f"^a.ini: .*{MISTAKES[content]}"):
        read_assignment(write(tmp_path, {"a.ini": content}) / "a.ini")
