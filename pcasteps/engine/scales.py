"""The scales of the marking rule: the size against which an entry's error is judged."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, Protocol

from pcasteps.engine.tolerance import NOISE

# A small eigenvalue is a difference of larger numbers, and is known no better than they are.
LEAST_EIGENVALUE_SCALE = 2


class Sizes(Protocol):
    """The sizes in one way of working a problem, from which the scales are taken."""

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
    return float(max(abs(value[at[0]]), min(LEAST_EIGENVALUE_SCALE, max(value) / 2)))


def by_its_component(value: Any, sizes: Sizes, at: Sequence[int]) -> float:
    values = sizes.eigenvalues
    return sqrt(max(abs(values[at[1]]), NOISE * abs(values[0])))  # floats never quite reach 0


def by_the_roots(sizes: Sizes, k: int) -> float:
    """Coefficient k adds up products of k eigenvalues. This does the same with their scales."""
    values, sums = sizes.eigenvalues, [1.0]
    for j in range(len(values)):
        scale = by_itself(values, sizes, (j,))
        sums = [a + scale * b for a, b in zip([*sums, 0], [0, *sums], strict=True)]
    return sums[k]
