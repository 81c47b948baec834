"""How near an answer must be, and the scales against which its error is judged."""

from collections.abc import Sequence
from math import floor, log10, nan, sqrt
from typing import Any, NamedTuple, Protocol

DEGREES_PER_PERCENT = 1.5
LENGTH = 0.012  # how far a unit vector's length may be from 1
FEWEST_PLACES, FEWEST_FIGURES = 2, 3
MOST_SHIFT = 0.05  # the share of its scale by which a rounded mean may move the shift formula
NOISE = 1e-9  # the share of a scale that is a calculator's own rounding
# A small eigenvalue is a difference of larger numbers, and is known no better than they are.
LEAST_EIGENVALUE_SCALE = 2
# A determinant is in proportion to the smallest one, so that gets only what three places need.
LEAST_FACTOR_SCALE = 0.2


class Tolerance(NamedTuple):
    """
    >>> round(Tolerance().allowance(scale=30.385, value=30.4, places=1), 3)
    0.354
    """

    percent: float = 1.0

    def __str__(self) -> str:
        return f"{self.percent:g}%"

    @property
    def degrees(self) -> float:
        return DEGREES_PER_PERCENT * self.percent

    def of(self, scale: float) -> float:
        return (self.percent / 100 + NOISE) * scale

    def allowance(self, scale: float, value: float, places: int | None) -> float:
        """For a value that was written to these places. A 0 has no figures, so its last place
        counts as no more than half the scale, or it would pass for all of some small data."""
        place = last_place(value, places)
        return self.of(scale) + (place if value else min(place, scale / 2)) / 2


def last_place(value: float, places: int | None) -> float:
    """What a number's last place counts as. A fraction or a root has none.

    >>> last_place(30.385, 3), last_place(30, 0), last_place(0.6, 1), last_place(0.6, None)
    (0.001, 0.1, 0.01, 0.0)
    """
    if places is None:
        return 0.0
    if places < FEWEST_PLACES:
        third_figure = FEWEST_FIGURES - 1 - floor(log10(abs(value))) if value else FEWEST_PLACES
        places = max(places, min(FEWEST_PLACES, third_figure))
    return 10.0**-places


class Sizes(Protocol):
    """The sizes in one way of working a problem, from which the scales are taken.

    One that the question doesn't settle is nan. The answer's largest entry then stands in for it.
    """

    @property
    def divisor(self) -> float: ...
    @property
    def means(self) -> Sequence[float]: ...
    @property
    def sds(self) -> Sequence[float]: ...
    @property
    def eigenvalues(self) -> Sequence[float]: ...


def by_its_variable(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """That variable's standard deviation. A mean for each point has the largest."""
    return sizes.sds[at[0]] if len(value) == len(sizes.sds) else max(sizes.sds)


def by_the_diagonal(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    i, j = at
    return sqrt(abs(value[i][i])) * sqrt(abs(value[j][j]))


def by_itself(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """An eigenvalue, but at least 2, or half the largest if that is less."""
    return float(max(abs(value[at[0]]), _least(value)))


def _least(eigenvalues: Sequence[float]) -> float:
    return min(LEAST_EIGENVALUE_SCALE, max(eigenvalues) / 2)


def by_its_component(sizes: Sizes, k: int) -> float:
    values = sizes.eigenvalues
    return sqrt(max(abs(values[k]), NOISE * abs(values[0])))  # floats never quite reach 0


def by_the_roots(sizes: Sizes, k: int) -> float:
    """Coefficient k adds up products of k eigenvalues. This does the same with their scales."""
    values, sums = sizes.eigenvalues, [1.0]
    for j in range(len(values)):
        scale = by_itself(values, sizes, (j,))
        if k in (-1, len(values)) and j == len(values) - 1:  # the determinant's smallest factor
            scale = min(scale, max(abs(values[j]), LEAST_FACTOR_SCALE))
        sums = [a + scale * b for a, b in zip([*sums, 0], [0, *sums], strict=True)]
    return sums[k]


def one(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    return 1


def nothing(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """A count must be exact."""
    return 0


def by_its_column(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    return sizes.sds[at[1]]


def by_its_size(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    return float(abs(value))


def at_least_one(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    return float(max(abs(value), 1))


def as_an_eigenvalue(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    return float(max(abs(value), _least(sizes.eigenvalues)))


def as_a_sum_of_squares(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """It is the divisor times the smallest eigenvalues, and is known no better than they are."""
    return float(max(abs(value), sizes.divisor * _least(sizes.eigenvalues)))


def by_both_eigenvalues(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    one, other = (by_itself(sizes.eigenvalues, sizes, (k,)) for k in at)
    return sqrt(one * other)


def by_its_component_unless_zero(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """A new point, unlike the data, may lie far along a component that has no variance."""
    values = sizes.eigenvalues
    return by_its_component(sizes, at[0]) if values[at[0]] > NOISE * values[0] else nan


def as_a_distance(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """Its square is a part of the variance that is dropped."""
    return float(max(abs(value), sqrt(_least(sizes.eigenvalues))))


def in_degrees(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """As near as a unit vector must be."""
    return 100 * DEGREES_PER_PERCENT


def by_the_height(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    """An intercept is the mean of y less the slope times the mean of x, so that product's size."""
    return float(max(abs(sizes.means[1] - value), sizes.sds[1]))
