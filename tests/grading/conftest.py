"""The grader turns its own crash into a review. No test may pass because of that."""

import pytest

from memlearn_ref.grading.grader import Grader


@pytest.fixture(autouse=True)
def internal_errors(monkeypatch):
    """The tracebacks of the grader's crashes. A test that wants one takes it out of this list."""
    errors, grade = [], Grader.grade

    def watched(grader, submission):
        result = grade(grader, submission)
        errors.extend(filter(None, [result.internal_error]))
        return result

    monkeypatch.setattr(Grader, "grade", watched)
    yield errors
    assert not errors, errors[0]
