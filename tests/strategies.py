"""The data that the laws are tried on: small, with exact ties, and at extreme scales."""

from typing import NamedTuple

from . import no_hypothesis

try:
    from hypothesis import HealthCheck, assume, given, settings
    from hypothesis import strategies as st
except ImportError:
    st, assume, given = no_hypothesis, no_hypothesis.assume, no_hypothesis.given
else:
    settings.register_profile(
        "seeded",
        max_examples=no_hypothesis.EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")

tenths = st.integers(-500, 500).map(lambda count: count / 10)
letters = st.sampled_from("abc")


def exactly(n, items):
    return st.lists(items, min_size=n, max_size=n)


def grid_points(n, d):
    """Halves of small integers: distances tie exactly, or clearly do not, and rows repeat."""
    return exactly(n, exactly(d, st.integers(-6, 6).map(lambda count: count / 2)))


@st.composite
def wild_points(draw, n, d):
    """Points at one of several extreme scales, some far from the origin, some with ties."""
    scale = draw(st.sampled_from([1, 1e-150, 1e-9, 1e9, 1e150]))
    offset = draw(st.sampled_from([0, 1.7e9]))
    steps = draw(st.sampled_from([3, 1000]))
    counts = draw(exactly(n, exactly(d, st.integers(-steps, steps))))
    return [[(offset + count / 10) * scale for count in row] for row in counts]


class Problem(NamedTuple):
    xs: list
    ys: list
    query: list


@st.composite
def problems(draw, points=grid_points, targets=tenths, least=1, most=9, d=None):
    """Examples with their targets, and a query."""
    n = draw(st.integers(least, most))
    query, *xs = draw(points(n + 1, d or draw(st.integers(1, 3))))
    return Problem(xs, draw(exactly(n, targets)), query)


# Any k. A law takes min(k, n) of it.
ks = st.integers(1, 9)
