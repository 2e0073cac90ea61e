from math import inf, nan

from memlearn_ref import nearest
from memlearn_ref.metrics import euclidean, manhattan

from .strategies import (
    exactly,
    given,
    problems,
    st,
)
from .support import each, refuses


def whole_points(n, d):
    return exactly(n, exactly(d, st.integers(48, 52) | st.integers(41, 59)))


@given(problem=problems(whole_points, most=35), k=st.integers(1, 35))
def test_nearest_equals_sorting_by_exact_distance_and_row(problem, k):
    tenths, _, goal = problem
    query, *xs = [[value / 10 for value in point] for point in [goal, *tenths]]
    k = min(k, len(xs))
    for metric, power in ((euclidean, 2), (manhattan, 1)):
        exact = [sum(abs(a - b) ** power for a, b in zip(point, goal)) for point in tenths]
        rows = sorted(range(len(xs)), key=lambda row: (exact[row], row))[:k]
        assert nearest(xs, query, k, metric=metric) == [(metric(xs[r], query), r) for r in rows]


def test_only_distances_within_the_tolerance_tie():
    assert nearest([[1e6 * (1 + 0.9e-10)], [1e6]], [0], 1)[0].row == 0
    assert nearest([[1e6 * (1 + 1.1e-10)], [1e6]], [0], 1)[0].row == 1


def test_ties_do_not_chain_so_a_smaller_k_is_a_prefix():
    xs = [[1 + 1.6e-10], [1 + 0.8e-10], [1]]
    found = [[row for _, row in nearest(xs, [0], k)] for k in (1, 2, 3)]
    assert found == [[1], [1, 2], [1, 2, 0]]


@each([0, -1, 1.0, True, "1", None])
def test_k_must_be_a_count(k):
    with refuses(f"k must be a whole number, at least 1, but it is {k!r}"):
        nearest([[0], [1]], [0], k)


@each([-0.5, nan, inf, None])
def test_a_metric_must_return_a_distance(value):
    with refuses(f"the metric gave {value} for 'a' and 'b': make it return a .* not negative"):
        nearest(["a"], "b", 1, metric=lambda a, b: value)
