from functools import partial

from memlearn_ref import KernelClassifier, KernelRegressor, LocalLinearRegressor, metrics, nearest
from memlearn_ref.kernels import Box, Exponential, Gaussian, Tricube
from memlearn_ref.metrics import Mahalanobis, Minkowski, ScaledEuclidean, euclidean, levenshtein
from memlearn_ref.search import KDTree, NeighborGraph, Scan, VPTree

from .strategies import (
    assume,
    given,
    grid_points,
    ks,
    problems,
    st,
    wild_points,
)
from .support import close, each, refuses, seeded

BOTH = [euclidean, metrics.manhattan, metrics.chebyshev, Minkowski(3), ScaledEuclidean([0.1, 7])]
SLANTED = Mahalanobis([[1, 0.99], [0.99, 1]])
AWKWARD = {
    "copies": lambda n: [[row % 2] for row in range(n)],
    "sorted": lambda n: [[row] for row in range(n)],
    "uneven": lambda n: [[1.5**row] for row in range(n)],
}


def cloud(rng, n, d):
    return [[rng.random() for _ in range(d)] for _ in range(n)]


def agrees_with_nearest(index, metric, xs, query, k):
    built, k = index(xs, metric), min(k, len(xs))
    for x in (query, xs[-1]):
        expected = nearest(xs, x, k, metric=metric)
        found = built.nearest(x, k)
        assert [row for _, row in found] == [row for _, row in expected]
        assert close([d for d, _ in found], [d for d, _ in expected], 1e-11)
        distances, rows = built.within(x, max(expected)[0])
        assert list(rows) == sorted(rows) and {row for _, row in expected} <= set(rows)
        assert close(distances, [metric(xs[row], x) for row in rows], 1e-11, 1e-300)


def planes(points):
    """Few rows, or enough to fill several leaves."""
    return problems(points, d=2) | problems(points, least=66, most=70, d=2)


anywhere, any_k = planes(grid_points) | planes(wild_points), st.integers(1, 5) | st.integers(1, 70)


@given(problem=anywhere, k=any_k, metric=st.sampled_from([*BOTH, metrics.squared_euclidean]))
def test_the_kd_tree_returns_what_nearest_does(problem, k, metric):
    assume(metric in BOTH or abs(problem.query[0]) < 1e150)  # or the squares would overflow
    agrees_with_nearest(KDTree, metric, problem.xs, problem.query, k)


@given(problem=anywhere, k=any_k, metric=st.sampled_from([*BOTH, SLANTED]))
def test_the_vp_tree_returns_what_nearest_does(problem, k, metric):
    agrees_with_nearest(VPTree, metric, problem.xs, problem.query, k)


@given(words=st.lists(st.text("abc", min_size=4, max_size=4), min_size=2, max_size=20), k=ks)
def test_the_vp_tree_needs_no_coordinates(words, k):
    for metric in (levenshtein, metrics.hamming, metrics.jaccard):
        agrees_with_nearest(VPTree, metric, words[1:], words[0], k)


@given(problem=problems(most=20) | problems(wild_points), k=ks, outlier=st.sampled_from([0, 1e12]))
def test_the_scan_returns_what_nearest_does(problem, k, outlier):
    xs, _, query = problem
    d = len(query)
    assume(abs(query[0]) < 1e150)  # beyond that, a squared distance is too large for a float
    xs = [[outlier] * d, *xs]  # it must not cost the other rows their digits
    tilted = Mahalanobis([[0.99 + 0.01 * (i == j) for i in range(d)] for j in range(d)])
    stretched = [ScaledEuclidean([0.1, 7, 0][:d]), tilted, metrics.squared_euclidean]
    for metric in [*BOTH[:-1], Minkowski(1.5), *stretched]:
        agrees_with_nearest(Scan, metric, xs, query, k)


@given(problem=problems(most=20), k=ks, size=st.sampled_from([0.5, 1e-6]))
def test_directions_are_searched_as_nearest_does(problem, k, size):
    query, *xs = [[size, *x] for x in [problem.query, *problem.xs]]
    xs.append([-value for value in query])
    for metric in (metrics.angular, metrics.cosine_distance):
        agrees_with_nearest(Scan, metric, xs, query, k)
    agrees_with_nearest(VPTree, metrics.angular, xs, query, k)


@seeded(5)
def test_the_vp_tree_allows_for_rounding_in_the_triangle_inequality(rng):
    query, *xs = [[rng.choice([0.1, 1e7]) + rng.randint(0, 9) * 1e-9] for _ in range(200)]
    agrees_with_nearest(VPTree, euclidean, xs, query, rng.choice([1, 5, 120]))


@each(AWKWARD)
def test_awkward_data_neither_overflows_the_stack_nor_makes_a_build_quadratic(kind):
    xs = AWKWARD[kind](1200)
    expected = nearest(xs, xs[700], 3)
    assert KDTree(xs).nearest(xs[700], 3) == expected
    calls = 0

    def gap(a, b):
        nonlocal calls
        calls += 1
        return abs(a[0] - b[0])

    assert VPTree(xs, gap).nearest(xs[700], 3) == expected
    assert calls < 12 * len(xs)
    calls = 0
    assert len(NeighborGraph(xs[:600], gap).nearest(xs[0], 3)) == 3
    assert calls < 170 * 600  # all the pairs would be 300 for each row


@seeded(1)
def test_an_index_counts_its_distances_and_needs_few(rng):
    xs, queries = cloud(rng, 1000, 2), cloud(rng, 10, 2)
    for index, least, most in ((Scan, 1000, 1000), (KDTree, 20, 60), (VPTree, 20, 100)):
        built = index(xs, euclidean)
        for query in queries:
            built.nearest(query, 5)
        assert least <= built.calls / 10 <= most
    stretched = Scan(xs, SLANTED)
    stretched.nearest(queries[0], 5)
    stretched.nearest(queries[1], 5)
    assert stretched.calls == 2 * 1000
    line = KDTree([[x] for x in range(96)])
    line.nearest([10], 1)
    assert line.calls == 24 + 2  # one leaf, and the two boxes that it ruled out
    dear = [VPTree(xs, metrics.manhattan) for _ in range(2)]
    assert [len(tree.nearest(query, 1)) for tree in dear for query in queries] == [1] * 20
    assert dear[0].calls == dear[1].calls < 18 * len(queries)


@each([Scan, VPTree, NeighborGraph])
def test_the_count_is_what_the_metric_saw(index):
    seen = []
    built = index(range(50), lambda a, b: seen.append(a) or abs(a - b))
    seen.clear()
    built.nearest(7.2, 2)
    built.nearest(30, 2)
    assert built.calls == len(seen) > 0


@seeded(1)
def test_a_wider_beam_trades_distances_for_recall(rng):
    xs, queries = cloud(rng, 400, 16), cloud(rng, 30, 16)
    truth = [set(Scan(xs).nearest(query, 3)) for query in queries]
    graph, recalls, calls = NeighborGraph(xs, beam=1), [], []
    for graph.beam in (1, 30, 400):
        graph.calls = 0
        recalls.append(sum(len(t & set(graph.nearest(q, 3))) for t, q in zip(truth, queries)) / 90)
        calls.append(graph.calls / 30)
    assert 0.6 < recalls[0] < recalls[1] and recalls[1] > 0.95 and recalls[2] == 1
    assert calls[0] < 120 < calls[1] < calls[2] == 400


@seeded(2)
def test_the_graph_is_seeded_and_reaches_every_row(rng):
    xs = rng.choice([[[0]] * 120, [[rng.randint(-6, 6)] for _ in range(120)]])
    assert NeighborGraph(xs).nearest([1], 120) == nearest(xs, [1], 120)
    first, again, other = (
        NeighborGraph(xs[:20], **s).links for s in ({}, {"seed": 0}, {"seed": 1})
    )
    assert first == again != other


@seeded(15)
def test_an_index_leaves_a_kernel_model_unchanged(rng):
    xs, ys = cloud(rng, 100, 1), [rng.uniform(1, 2) for _ in range(100)]
    kernel = rng.choice([Gaussian, Exponential, Box, Tricube])
    query = [rng.choice([0.5, 1.03]) if kernel in (Box, Tricube) else rng.choice([0.5, 3])]
    sigma = 0.15 if kernel in (Box, Tricube) else rng.choice([0.002, 0.05, 9])
    search = rng.choice([KDTree, VPTree])
    for preset, targets in ((KernelRegressor, ys), (KernelClassifier, list(map(round, ys)))):
        plain, indexed = (preset(sigma, kernel=kernel, search=s) for s in (None, search))
        found = indexed.fit(xs, targets).predict_one(query)
        assert close(found, plain.fit(xs, targets).predict_one(query), 1e-15)


def test_a_narrow_kernel_skips_far_rows_but_a_local_line_keeps_them():
    xs, ys = [[x] for x in range(300)], range(0, 600, 2)
    for preset in (KernelRegressor, KernelClassifier):
        model = preset(1, search=KDTree).fit(xs, ys)
        assert close(model.predict_one([150]), 300) and model.index.calls < 100
    line = LocalLinearRegressor(0.05, search=partial(VPTree)).fit(xs, ys)
    assert close(line.predict([[x + 0.1] for x in range(9)]), [2 * x + 0.2 for x in range(9)])


def test_a_tree_refuses_the_metrics_that_it_would_get_wrong():
    for metric in (SLANTED, metrics.angular, levenshtein, lambda a, b: 0):
        with refuses("needs a coordinate-wise metric"):
            KDTree([[0, 1]], metric)
    for metric in (metrics.squared_euclidean, metrics.cosine_distance):
        for d in (2, 3, 10, 300):
            with refuses(f"{metric.__name__} is not a metric"):
                VPTree([[1] * d], metric)
    with refuses("breaks the triangle inequality"):
        VPTree(range(50), lambda a, b: (a - b) ** 2)
    with refuses("beam must be a whole number"):
        NeighborGraph([[0]], beam=0)


@each([Scan, KDTree, VPTree, NeighborGraph])
def test_an_index_checks_its_input(index):
    built = index([[0, y] for y in range(40)], euclidean)
    for query, k, cause in (
        ([1], 1, "different lengths"),
        ([1, float("nan")], 1, "finite"),
        ([1, "a"], 1, "finite"),
        ([1, 1], 41, "only 40"),
    ):
        with refuses(cause):
            built.nearest(query, k)
    with refuses("no examples"):
        index([], euclidean)


def test_a_single_example_is_enough_for_any_search():
    for metric in (ScaledEuclidean([2]), metrics.squared_euclidean):
        assert Scan([[1]], metric).nearest([3], 1) == [(4, 0)]
    assert KernelRegressor(search=KDTree).fit([[1]], [7]).predict_one([3]) == 7
