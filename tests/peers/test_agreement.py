"""On random inputs, which have no ties, the answers are those of the established libraries."""

import math

import pytest
from pytest import approx

import memlearn_ref as m
from memlearn_ref import metrics, scores
from memlearn_ref.kernels import Box, InverseDistance, uniform
from memlearn_ref.linear import least_squares
from memlearn_ref.local_fits import smallest_label
from memlearn_ref.scaling import min_max, z_score

np = pytest.importorskip("numpy")


@pytest.fixture(params=range(5))
def data(request):
    """Inputs, numeric targets, labels and queries."""
    rng = np.random.default_rng(request.param)
    points = rng.normal(size=(48, request.param + 2)) * rng.uniform(0.5, 2, request.param + 2)
    return points[8:], rng.normal(size=40), rng.integers(0, 3, 40), points[:8]


def test_distances_agree_with_scipy(data):
    scipy = pytest.importorskip("scipy.spatial.distance")
    xs, *_ = data
    a, b, scales = xs[0], xs[1], abs(xs[2])
    for ours, theirs in [
        (metrics.euclidean, scipy.euclidean(a, b)),
        (metrics.squared_euclidean, scipy.sqeuclidean(a, b)),
        (metrics.manhattan, scipy.cityblock(a, b)),
        (metrics.chebyshev, scipy.chebyshev(a, b)),
        (metrics.Minkowski(3.5), scipy.minkowski(a, b, 3.5)),
        (metrics.cosine_distance, scipy.cosine(a, b)),
        (metrics.angular, math.acos(1 - scipy.cosine(a, b))),
        (metrics.ScaledEuclidean(scales), scipy.euclidean(a, b, w=scales**2)),
        (metrics.Mahalanobis.from_data(xs), scipy.mahalanobis(a, b, np.linalg.inv(np.cov(xs.T)))),
    ]:
        assert ours(a, b) == approx(theirs, rel=1e-11)
    a, b = xs[:, 0] > 0, xs[:, 1] > 0
    assert metrics.hamming(a, b) == approx(scipy.hamming(a, b) * len(a))
    assert metrics.jaccard({*np.flatnonzero(a)}, {*np.flatnonzero(b)}) == approx(
        scipy.jaccard(a, b)
    )


@pytest.mark.parametrize("weighting, name", [(uniform, "uniform"), (InverseDistance(), "distance")])
def test_knn_agrees_with_scikit_learn(data, weighting, name):
    sk = pytest.importorskip("sklearn.neighbors")
    xs, ys, labels, queries = data
    for k, p in [(1, 2), (4, 1), (9, 3), (40, 2)]:
        options = {"metric": metrics.Minkowski(p), "weighting": weighting}
        theirs = sk.KNeighborsClassifier(k, p=p, weights=name).fit(xs, labels).predict(queries)
        ours = m.KNNClassifier(k, **options, ties=smallest_label).fit(xs, labels).predict(queries)
        assert ours.tolist() == theirs.tolist()
        targets = np.c_[ys, labels]
        theirs = sk.KNeighborsRegressor(k, p=p, weights=name).fit(xs, targets).predict(queries)
        assert m.KNNRegressor(k, **options).fit(xs, targets).predict(queries) == approx(theirs)
    theirs = sk.RadiusNeighborsRegressor(radius=6).fit(xs, ys).predict(queries)
    assert m.KernelRegressor(6, kernel=Box).fit(xs, ys).predict(queries) == approx(theirs)


def test_scaling_and_scores_agree_with_scikit_learn(data):
    sk, scalers = (pytest.importorskip(f"sklearn.{name}") for name in ("metrics", "preprocessing"))
    xs, ys, labels, queries = data
    for ours, theirs in ((z_score, scalers.StandardScaler), (min_max, scalers.MinMaxScaler)):
        assert list(map(ours(xs), queries)) == approx(theirs().fit(xs).transform(queries))
    for pair in ((ys, xs[:, 0]), (xs, xs[::-1])):
        assert scores.r_squared(*pair) == approx(sk.r2_score(*pair))
        assert scores.mean_squared_error(*pair) == approx(sk.mean_squared_error(*pair))
        assert scores.mean_absolute_error(*pair) == approx(sk.mean_absolute_error(*pair))
    pair = labels > 0, ys > 0
    assert scores.precision(*pair) == approx(sk.precision_score(*pair))
    assert scores.recall(*pair) == approx(sk.recall_score(*pair))
    matrix = [list(row.values()) for row in scores.confusion_matrix(*pair).values()]
    assert matrix == sk.confusion_matrix(*pair).tolist()


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_regression_agrees_with_statsmodels(data):
    sm = pytest.importorskip("statsmodels.api")
    xs, ys, labels, queries = data
    d, sigma = xs.shape[1], 3.0
    for preset, kind in ((m.KernelRegressor, "lc"), (m.LocalLinearRegressor, "ll")):
        theirs = sm.nonparametric.KernelReg(ys, xs, "c" * d, kind, [sigma / math.sqrt(2)] * d)
        assert preset(sigma).fit(xs, ys).predict(queries) == approx(theirs.fit(queries)[0])
    theirs = sm.WLS(ys, sm.add_constant(xs), weights=labels + 0.5).fit().params
    assert least_squares(xs, ys, labels + 0.5) == approx(theirs)
