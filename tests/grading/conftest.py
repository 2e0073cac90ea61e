"""What holds in every test of the grader."""

import pytest

from memlearn_ref.grading.grader import Grader


@pytest.fixture(autouse=True)
def same_secret_seed(monkeypatch):
    monkeypatch.setattr("memlearn_ref.grading.results.owner.secret_seed", lambda: 314159)


@pytest.fixture(autouse=True)
def internal_errors(monkeypatch):
    """The grader turns its own crash into a review, and no test may pass because of that.

    A test that wants such a traceback takes it out of this list.
    """
    errors, grade = [], Grader.grade

    def watched(grader, submission):
        result = grade(grader, submission)
        errors.extend(filter(None, [result.internal_error]))
        return result

    monkeypatch.setattr(Grader, "grade", watched)
    yield errors
    assert not errors, errors[0]
