"""The formulas of a PCA, each written once.

They ask only for arithmetic, so they run on expression trees to give the working, and on any
other kind of number to follow a student's values or a mistake through.
"""

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any, Protocol, Self, TypeVar


class Arithmetic(Protocol):
    def __add__(self, other: Any, /) -> Self: ...
    def __sub__(self, other: Any, /) -> Self: ...
    def __mul__(self, other: Any, /) -> Self: ...
    def __rmul__(self, other: Any, /) -> Self: ...
    def __truediv__(self, other: Any, /) -> Self: ...
    def __pow__(self, exponent: int, /) -> Self: ...


N = TypeVar("N", bound=Arithmetic)


def times(a: N, b: N) -> N:
    """A product, written as a square where it is one."""
    return a**2 if a is b else a * b


def mean(total: N, n: int) -> N:
    return total / n


def correction(n: int, mean_a: N, mean_b: N) -> N:
    """What the shift formula takes off a sum of products: Σ(x − μx)(y − μy) = Σxy − n μx μy."""
    return n * mean_a**2 if mean_a is mean_b else n * mean_a * mean_b


def averaged(scatter: N, divisor: int) -> N:
    return scatter if divisor == 1 else scatter / divisor


def correlation(covariance: N, sd_a: N, sd_b: N) -> N:
    return covariance / times(sd_a, sd_b)


def determinant(a: N, b: N, c: N, d: N) -> N:
    """Of the matrix with rows (a, b) and (c, d)."""
    return a * d - times(b, c)


def discriminant(trace: N, product: N) -> N:
    """Of λ² − trace·λ + product."""
    return trace**2 - 4 * product


def roots(trace: N, root_of_discriminant: N) -> tuple[N, N]:
    """The quadratic formula, larger root first."""
    return (trace + root_of_discriminant) / 2, (trace - root_of_discriminant) / 2


def squared_length(direction: Sequence[N]) -> N:
    squares: list[N] = [entry**2 for entry in direction]
    return reduce(add, squares)


def share(eigenvalue: N, total: N) -> N:
    return eigenvalue / total


def dot(left: Sequence[N], right: Sequence[N]) -> N:
    """A score is the dot product of a centred point and a unit eigenvector."""
    products: list[N] = [a * b for a, b in zip(left, right, strict=True)]
    return reduce(add, products)
