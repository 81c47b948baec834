"""Eigenvalues and eigenvectors to many places, with every coincidence confirmed exactly."""

from collections.abc import Sequence
from math import pi
from operator import mul
from typing import NamedTuple

import mpmath
from sympy import QQ

from pcasteps.engine.problem import Grid
from pcasteps.engine.truth import structure
from pcasteps.working.rational import ONE, ZERO, Rational, rounded, square_root

Vector = tuple[Rational, ...]


class Spectrum(NamedTuple):
    """Eigenpairs, largest first. `groups` are the runs of equal eigenvalues, and `free` has for
    each repeated one the variables whose choice fixes its basis."""

    values: tuple[Rational, ...]
    vectors: tuple[Vector, ...]
    groups: tuple[range, ...]
    free: dict[range, tuple[int, ...]]


def spectrum(matrix: Grid, similar: Grid, figures: int, margin: int) -> Spectrum | None:
    """Solve to `figures + margin` figures, or give None if that can't tell the eigenvalues apart.

    `similar` is an exact matrix with the same eigenvalues, since `matrix` may hold square roots.
    If it is empty, nothing is confirmed.
    """
    pairs = _two_by_two if len(matrix) == 2 else _numerical
    values, vectors = pairs(matrix, figures + margin)
    blur = values[0] / 10**margin
    starts = [k for k in range(len(values)) if k == 0 or values[k - 1] - values[k] > blur]
    groups = tuple(map(range, starts, [*starts[1:], len(values)]))
    zeros = len(groups[-1]) if values[-1] <= blur else 0
    if zeros:
        if similar and structure.rank(similar) != len(values) - zeros:
            return None
        values[-zeros:] = [ZERO] * zeros
    has_repeats = similar and any(len(group) > 1 and values[group[0]] for group in groups)
    if has_repeats and sum(factor.degree for factor in structure.factors(similar)) != len(groups):
        return None
    free = {}
    for group in groups:
        if len(group) > 1:
            span = slice(group.start, group.stop)
            free[group], vectors[span] = _standard_basis(vectors[span], figures + margin)
    return Spectrum(tuple(values), tuple(vectors), groups, free)


def inner(left: Sequence[Rational], right: Sequence[Rational]) -> Rational:
    return sum(map(mul, left, right), ZERO)


def _unit(direction: Sequence[Rational], figures: int) -> Vector:
    length = square_root(inner(direction, direction), figures)
    return tuple(rounded(entry / length, figures) for entry in direction)


def _two_by_two(matrix: Grid, figures: int) -> tuple[list[Rational], list[Vector]]:
    (a, b), (_, c) = matrix
    gap = square_root((a - c) ** 2 + 4 * b * b, figures)
    # Of the two rows of (S − λI)v = 0, use the one in which nothing cancels.
    direction = ((a - c + gap) / 2, b) if a >= c else (b, (c - a + gap) / 2)
    x, y = _unit(direction, figures) if gap else (ONE, ZERO)
    return [(a + c + gap) / 2, (a + c - gap) / 2], [(x, y), (-y, x)]


def _numerical(matrix: Grid, figures: int) -> tuple[list[Rational], list[Vector]]:
    context = mpmath.mp.clone()  # a context of our own, since the shared one isn't thread-safe
    context.dps = figures
    scale = max(row[i] for i, row in enumerate(matrix))
    entries = [[context.fdiv(*_parts(entry / scale)) for entry in row] for row in matrix]
    values, vectors = context.eigsy(context.matrix(entries))
    unit = 10**figures
    order = range(len(matrix) - 1, -1, -1)
    return (
        [QQ(int(values[k] * unit), unit) * scale for k in order],
        [tuple(QQ(int(entry * unit), unit) for entry in vectors.column(k)) for k in order],
    )


def _parts(value: Rational) -> tuple[int, int]:
    return int(value.numerator), int(value.denominator)


def _standard_basis(basis: list[Vector], figures: int) -> tuple[tuple[int, ...], list[Vector]]:
    """The basis of a repeated eigenvalue's space that elimination and Gram–Schmidt arrive at.

    Each free variable in turn is 1 while the others are 0. They are the last variables that
    have a fair weight in the space; the bar has π in it so that no weight can tie with it.
    """

    def without(vector: Vector, times: Rational, other: Vector) -> Vector:
        return tuple(rounded(a - times * b, figures) for a, b in zip(vector, other, strict=True))

    reduced: dict[int, Vector] = {}
    while basis:
        weights = [float(inner(column, column)) for column in zip(*basis, strict=True)]
        bar = max(weights) / (30 * pi)
        free = max(j for j, weight in enumerate(weights) if weight > bar)
        pivot = basis.pop(max(range(len(basis)), key=lambda k: abs(basis[k][free])))
        pivot = tuple(rounded(entry / pivot[free], figures) for entry in pivot)
        basis = [without(other, other[free], pivot) for other in basis]
        reduced = {j: without(other, other[free], pivot) for j, other in reduced.items()}
        reduced[free] = pivot
    for _, direction in sorted(reduced.items()):
        for earlier in basis:
            direction = without(direction, inner(direction, earlier), earlier)
        basis.append(_unit(direction, figures))
    return tuple(sorted(reduced)), basis
