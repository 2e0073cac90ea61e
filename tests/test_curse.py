from math import log

from memlearn_ref.curse import (
    distance_concentration,
    edge_length,
    irrelevant_features,
    median_nearest_distance,
)

from .strategies import (
    given,
    st,
)
from .support import close, refuses


@given(percent=st.integers(0, 100), dimensions=st.integers(1, 50))
def test_a_cube_with_that_edge_has_that_volume(percent, dimensions):
    fraction = percent / 100
    assert close(edge_length(fraction, dimensions) ** dimensions, fraction)
    assert (edge_length(0, dimensions), edge_length(1, dimensions)) == (0, 1)


@given(n=st.integers(1, 500), dimensions=st.integers(1, 20))
def test_the_ball_of_median_radius_is_empty_half_the_time(n, dimensions):
    assert close((1 - median_nearest_distance(n, dimensions) ** dimensions) ** n, 0.5)
    assert close(median_nearest_distance(10**20, 1), log(2) / 1e20)


def test_distances_concentrate_as_dimensions_grow():
    ratios = [distance_concentration(d, n=30, queries=5) for d in (1, 10, 100)]
    assert 0 < ratios[0] < ratios[1] < ratios[2] < 1
    assert distance_concentration(3, n=1) == 1
    assert distance_concentration(2) == distance_concentration(2, n=200, queries=20, seed=0)
    assert distance_concentration(2) != distance_concentration(2, seed=1)


def test_irrelevant_features_swamp_the_useful_one_whatever_its_unit():
    xs, ys = [[1000 * x] for x in range(30)], [x // 10 for x in range(30)]
    clean, noisy = (irrelevant_features(xs, ys, extra) for extra in (0, 40))
    assert clean > 0.85 > 0.6 > noisy == irrelevant_features(xs, ys, 40, k=5, seed=0)
    assert noisy != irrelevant_features(xs, ys, 40, seed=2)
    assert irrelevant_features(xs, ys, 0, k=24) < 0.5


def test_impossible_settings_are_refused():
    for attempt, cause in (
        (lambda: edge_length(1.1, 2), "fraction must be from 0 to 1, but it is 1.1"),
        (lambda: edge_length(-0.1, 2), "fraction must be from 0 to 1"),
        (lambda: edge_length(0.5, 0), "dimensions must be a whole number"),
        (lambda: median_nearest_distance(0, 2), "n must be a whole number"),
        (lambda: distance_concentration(2, queries=0), "queries must be a whole number"),
        (lambda: irrelevant_features([[0]], [0], -1), "extra must be a whole number, at least 0"),
    ):
        with refuses(cause):
            attempt()
