"""What exact algebra says about a rational matrix: its polynomial, factors and rank."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import QQ
from sympy.polys.factortools import dup_factor_list
from sympy.polys.matrices import DomainMatrix

from pcasteps.engine.problem import Grid
from pcasteps.working.rational import ONE, Rational, exact_root


class Factor(NamedTuple):
    """An irreducible factor with leading coefficient 1, and how often it occurs."""

    coefficients: tuple[Rational, ...]
    multiplicity: int

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1


def characteristic_polynomial(matrix: Grid) -> Sequence[Rational]:
    """The coefficients of det(λI − matrix), highest power first."""
    if len(matrix) == 2:
        (a, b), (c, d) = matrix
        return ONE, -(a + d), a * d - b * c
    return tuple(_domain_matrix(matrix).charpoly())


def factors(matrix: Grid) -> tuple[Factor, ...]:
    """The characteristic polynomial, factored over the rationals."""
    coefficients = characteristic_polynomial(matrix)
    if len(matrix) == 2:  # the usual case, where the discriminant is far quicker than factoring
        _, b, c = coefficients
        if (gap := exact_root(b * b - 4 * c)) is None:
            return (Factor(tuple(coefficients), 1),)
        return tuple(Factor((ONE, (b + root) / 2), 1 if gap else 2) for root in sorted({gap, -gap}))
    _, found = dup_factor_list(list(coefficients), QQ)
    return tuple(Factor(tuple(c / factor[0] for c in factor), times) for factor, times in found)


def rank(matrix: Grid) -> int:
    _, whole = _domain_matrix(matrix).clear_denoms_rowwise(convert=True)
    return int(whole.rank())


def blocks(matrix: Grid) -> list[list[int]]:
    """The groups of variables that have no covariance with any variable outside the group."""
    return sorted(sorted(block) for block in _domain_matrix(matrix).scc())


def _domain_matrix(matrix: Grid) -> DomainMatrix:
    return DomainMatrix([list(row) for row in matrix], (len(matrix), len(matrix)), QQ)
