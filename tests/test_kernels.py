import pickle
from math import e, inf, nan

from memlearn_ref import catalog
from memlearn_ref.kernels import (
    Box,
    Exponential,
    Gaussian,
    InverseDistance,
    Kernel,
    Window,
    uniform,
)
from memlearn_ref.weights import negligible_beyond, relative_weights

from .strategies import (
    exactly,
    given,
    st,
)
from .support import close, each, refuses

KERNELS = [entry.part for entry in catalog.KERNELS.values()]
WINDOWS = [kernel for kernel in KERNELS if issubclass(kernel, Window)]


def test_the_formulas_are_the_lectures():
    assert close([Gaussian(2).weight(6), Exponential(2).weight(6)], [e**-9, e**-3])
    assert [InverseDistance(power).weight(4) for power in (1, 2)] == [1 / 4, 1 / 16]
    assert uniform([3, 0]) == [1, 1]


@given(counts=exactly(3, st.integers(1, 19)))
def test_the_weights_are_the_formulas_and_the_relative_ones_have_the_same_shares(counts):
    distances = [count / 10 for count in counts] + [2.5]
    for weighting in [InverseDistance(), InverseDistance(2), *(kernel(2) for kernel in KERNELS)]:
        formula = [weighting.weight(d) for d in distances]
        weights = relative_weights(weighting, distances)
        assert weighting(distances) == formula
        assert close([w / sum(weights) for w in weights], [w / sum(formula) for w in formula])


@given(powers=exactly(4, st.integers(-300, 300)))
def test_weights_survive_any_scale_and_fall_with_distance(powers):
    sigma, *distances = (10.0**power for power in powers)
    for weighting in (Gaussian(sigma), Exponential(sigma), InverseDistance(2)):
        first, second, third = relative_weights(weighting, sorted(distances))
        assert 1 == first >= second >= third >= 0
    assert relative_weights(Gaussian(1e-300), [1e300, 2e300]) == [1, 0]


@given(sigma=st.sampled_from([2, 1.1, 4]), nearest=st.sampled_from([0, 0.3, 1]))
def test_a_tree_skips_only_negligible_weights_and_few_others_are_kept(sigma, nearest):
    for kernel in KERNELS:
        radius = negligible_beyond(kernel(sigma), nearest)
        first, inside, outside = kernel(sigma)([nearest, (radius - nearest) / 1.3, radius])
        assert inside / first > 1e-22 > outside / first


@each(KERNELS)
def test_a_kernel_takes_any_positive_width(kernel):
    assert kernel(inf)([0, 1e300]) == [1, 1]
    assert pickle.loads(pickle.dumps(kernel(2))) == kernel(2)
    assert repr(kernel(2)) == f"{kernel.__name__}(sigma=2.0)"
    for sigma in (0, -1, nan, "1", None):
        with refuses("sigma must be a positive number"):
            kernel(sigma)
    for bad in (-0.5, inf, nan):
        with refuses(f"a distance must be finite and not negative, but one is {bad}"):
            kernel(1)([bad])


@each(WINDOWS)
def test_an_empty_window_is_refused(kernel):
    with refuses("window is empty: sigma is 1, but the nearest example is 1.5 away"):
        kernel(1)([2, 1.5])


def test_the_edge_of_a_window_is_where_it_is_on_paper():
    assert Box(0.3)([0.4 - 0.1, 0.3001]) == [1, 0]
    for kernel in set(WINDOWS) - {Box}:
        assert kernel(0.1)([0, 0.3 - 0.2]) == [1, 0]


def test_the_power_must_be_positive():
    with refuses("power must be a positive number"):
        InverseDistance(-1)


@given(counts=exactly(3, st.integers(0, 150)))
def test_the_ratio_on_paper_is_the_ratio_of_the_formulas(counts):
    for kernel, step in ((Gaussian(0.7), 0.1), (Exponential(0.7), 3)):
        distances = [count * step for count in counts]
        near = min(distances)
        literal = [kernel.weight(d) / kernel.weight(near) for d in distances]
        assert close(relative_weights(kernel, distances), literal, 1e-11)


def test_inverse_distances_too_extreme_for_a_float_keep_their_ratios():
    for scale in (2.0**-600, 2.0**-520, 2.0**600):
        assert relative_weights(InverseDistance(2), [scale, 2 * scale]) == [1, 0.25]
    with refuses("the weight at distance 1e-200 is too large for a float"):
        InverseDistance(2)([1e-200, 1])


def test_a_kernel_of_your_own_that_writes_its_logarithm_works_far_from_the_data():
    class WithTwo(Kernel):
        def log_weight(self, d):
            return -0.5 * (d / self.sigma) ** 2

    assert close(WithTwo(1).weight(2), e**-2)
    assert close(relative_weights(WithTwo(1), [101, 100]), [e**-100.5, 1])
