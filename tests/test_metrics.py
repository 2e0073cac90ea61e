import pickle
from functools import cache
from math import cos, inf, nan, pi, sqrt

from memlearn_ref.laws import check_metric
from memlearn_ref.metrics import (
    Mahalanobis,
    Minkowski,
    ScaledEuclidean,
    angular,
    chebyshev,
    cosine_distance,
    cosine_similarity,
    euclidean,
    hamming,
    jaccard,
    levenshtein,
    manhattan,
    squared_euclidean,
)

from .strategies import (
    exactly,
    given,
    grid_points,
    st,
    tenths,
    wild_points,
)
from .support import close, each, refuses
from .test_laws import ON_VECTORS, directions

NOT_METRICS = [squared_euclidean, cosine_distance, cosine_similarity]


@given(points=wild_points(4, 2))
def test_check_metric_finds_no_fault_in_a_metric(points):
    for metric in ON_VECTORS:
        assert check_metric(metric, points) is None


@given(a=exactly(3, tenths), b=exactly(3, tenths))
def test_the_distances_are_the_formulas_on_the_slides(a, b):
    delta = [x - y for x, y in zip(a, b)]
    assert close(euclidean(a, b), sqrt(sum(gap**2 for gap in delta)))
    assert close(squared_euclidean(a, b), sum(gap**2 for gap in delta))
    assert close(manhattan(a, b), sum(abs(gap) for gap in delta))
    assert chebyshev(a, b) == max(abs(gap) for gap in delta)
    scaled = sqrt(sum((s * gap) ** 2 for s, gap in zip([0, 0.5, 3], delta)))
    assert close(ScaledEuclidean([0, 0.5, 3])(a, b), scaled)
    for p in (1.5, 3, 60):  # at 60, the sum leaves the range in which the plain formula is used
        assert close(Minkowski(p)(a, b), sum(abs(gap) ** p for gap in delta) ** (1 / p))


@given(
    a=directions,
    step=directions,
    size=st.sampled_from([1, 0.01, 1e-3]),
    sign=st.sampled_from([1, -1]),
)
def test_small_and_large_angles_agree_with_the_cosine(a, step, size, sign):
    b = [sign * (x + size * gap) + 0.0001 for x, gap in zip(a, step)]
    cosine = sum(x * y for x, y in zip(a, b)) / sqrt(sum(x * x for x in a) * sum(y * y for y in b))
    for scale in (1, 1e250, 1e-250):
        scaled = [scale * x for x in a]
        assert close(cosine_similarity(scaled, b), cosine, absolute=1e-15)
        assert close(cosine_distance(scaled, b), 1 - cosine, absolute=2e-15)
        assert close(cos(angular(scaled, b)), cosine, absolute=2e-15)


def test_the_non_metrics_fail():
    for distance in (squared_euclidean, cosine_distance):
        violation = check_metric(distance, [[1, 0], [1, 1], [1, 2]])
        assert violation.axiom == "the triangle inequality"
        assert violation.points == ((1, 0), (1, 1), (1, 2))
    assert check_metric(cosine_similarity, [[1, 0]]).axiom == "identity"


@each(
    [
        (lambda a, b: a - b, "non-negativity fails at a = 0, b = 1: d(a, b) = -1"),
        (lambda a, b: inf, "non-negativity fails at a = 0, b = 0: d(a, b) = inf"),
        (lambda a, b: nan, "non-negativity fails at a = 0, b = 0: d(a, b) = nan"),
        (lambda a, b: a + b, "identity fails at a = 1: d(a, a) = 2, not 0"),
        (
            lambda a, b: abs(a - b) * (1 + 1e-12 * (a < b)),
            "symmetry fails at a = 0, b = 1: d(a, b) = 1.000000000001, but d(b, a) = 1.0",
        ),
        (lambda a, b: 0, "separation fails at a = 0, b = 1: they differ, but d(a, b) = 0"),
    ]
)
def test_check_metric_shows_the_axiom_and_its_points(case):
    assert str(check_metric(case[0], [0, 1, 2])) == case[1]


def test_check_metric_allows_for_rounding_and_no_more():
    assert euclidean([0], [0.9]) > euclidean([0], [0.2]) + euclidean([0.2], [0.9])
    assert check_metric(euclidean, [[0], [0.2], [0.9]]) is None
    assert check_metric(lambda a, b: abs(a - b) ** (1 + 1e-12), [0, 1, 2]) is not None


@given(points=wild_points(2, 3))
def test_minkowski_runs_from_manhattan_to_chebyshev(points):
    a, b = points
    found = [Minkowski(p)(a, b) for p in (1, 2, inf)]
    assert close(found, [manhattan(a, b), euclidean(a, b), chebyshev(a, b)])


@given(points=grid_points(2, 3))
def test_mahalanobis_is_the_quadratic_form(points):
    a, b = points
    matrix, delta = [[4, 1, -1], [1, 3, 2], [-1, 2, 5]], [x - y for x, y in zip(a, b)]
    form = sum(delta[i] * matrix[i][j] * delta[j] for i in range(3) for j in range(3))
    assert close(Mahalanobis(matrix)(a, b) ** 2, form)
    diagonal = Mahalanobis([[1, 0, 0], [0, 4, 0], [0, 0, 9]])
    assert close(diagonal(a, b), ScaledEuclidean([1, 2, 3])(a, b))


@given(points=grid_points(3, 2))
def test_mahalanobis_from_data_ignores_any_change_of_axes(points):
    xs = [[0, 0], [1, 0], [0, 1], *points]
    mixed = [[1000 * x + y + 1.7e9, x - 2 * y] for x, y in xs]
    before, after = Mahalanobis.from_data(xs), Mahalanobis.from_data(mixed)
    assert close(before(*xs[-2:]), after(*mixed[-2:]), 1e-9)


@given(a=st.text("abc", max_size=6), b=st.text("abc", max_size=6))
def test_levenshtein_equals_its_recursive_definition(a, b):
    @cache
    def edits(a, b):
        if not a or not b:
            return len(a + b)
        return min(edits(a[1:], b) + 1, edits(a, b[1:]) + 1, edits(a[1:], b[1:]) + (a[0] != b[0]))

    assert levenshtein(a, b) == levenshtein(list(a), list(b)) == edits(a, b)


def test_the_extremes_are_exact():
    assert (jaccard([], []), jaccard([], {1}), jaccard({1}, [])) == (0, 1, 1)
    assert cosine_similarity([1, 1, 1], [1, 1, 1]) == 1 == -cosine_similarity([1, 1, 1], [-1] * 3)
    assert (angular([1, 0], [-1, 0]), angular([1, 1e-9], [1, 0])) == (pi, 1e-9)
    assert ScaledEuclidean([0, 0.5])([0, 0], [9, 4]) == 2
    assert ScaledEuclidean([0.1])([1.7e9], [1.7e9 + 1]) == 0.1
    assert close(cosine_similarity([1.7e308, 1.7e308], [5e-324, 5e-324]), 1)
    assert manhattan([1e308] * 2, [0, 0]) == squared_euclidean([1e154] * 2, [0, 0]) == inf
    assert Minkowski(3)([1e308], [-1e308]) == inf


@each([*ON_VECTORS, *NOT_METRICS, angular, hamming])
def test_vector_distances_refuse_bad_points_and_pickle(metric):
    with refuses("finite"):
        metric([1, 2], [1, nan])
    with refuses("different lengths"):
        metric([1, 2], [1])
    assert pickle.loads(pickle.dumps(metric)) == metric


@each(
    [
        (lambda: Minkowski(0.99), "p is 0.99, but below 1"),
        (lambda: Minkowski(nan), "p must be a positive number, but it is nan"),
        (lambda: ScaledEuclidean([1, -0.5]), r"not be negative or all zero, but are \(1.0, -0.5\)"),
        (lambda: ScaledEuclidean([0, 0]), "not be negative or all zero"),
        (
            lambda: ScaledEuclidean([1])([1, 2], [3, 4]),
            "ScaledEuclidean metric and the points have",
        ),
        (lambda: Mahalanobis([[1]])([1, 2], [3, 4]), "Mahalanobis metric and the points have"),
        (lambda: Mahalanobis([[1, 2], [2, 1]]), "not positive definite"),
        (lambda: Mahalanobis([[nan]]), r"matrix\[0\]: nan"),
        (lambda: Mahalanobis.from_data([[1, 0], [2, 0], [4, 0]]), "singular covariance: column 2"),
        (lambda: check_metric(euclidean, []), "no examples: points is empty"),
        (lambda: angular([0, 0], [1, 1]), "zero vector"),
        (lambda: jaccard(1, {2}), "jaccard compares sets, not 1"),
        (lambda: jaccard({0, 1}, [0, 1]), r"\[0, 1\] is a row of numbers: pass the set of its"),
        (lambda: jaccard([2, 1, 0, 0], [0, 0, 1, 2]), "is a row of numbers"),
        (lambda: jaccard([2, 1, 0], [0, 1, 2]), "is a row of numbers"),
        (lambda: levenshtein({1}, "a"), r"compares strings or lists of values, not \{1\}"),
    ]
)
def test_what_is_no_distance_is_refused(case):
    with refuses(case[1]):
        case[0]()


def test_a_metric_keeps_its_own_parameters():
    scales = [1, 3]
    metric = ScaledEuclidean(scales)
    scales[1] = 0
    assert metric([0, 0], [4, 1]) == 5
    assert len({Mahalanobis([[2]]), Mahalanobis(((2.0,),))}) == 1


def test_a_metric_takes_its_points_by_name_too():
    assert euclidean(b=[3, 4], a=[0, 0]) == Minkowski(2)([0, 0], b=[3, 4]) == 5


def test_mahalanobis_keeps_its_matrix():
    assert Mahalanobis([[2, 1], [1, 3]]).matrix == ((2, 1), (1, 3))
