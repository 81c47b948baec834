"""A given matrix that has square roots among its entries."""

import sympy
from sympy import QQ

from pcasteps.engine.problem import GivenMatrix, Grid
from pcasteps.messages import Words
from pcasteps.working.expressions import Kind, Matrix
from pcasteps.working.surds import to_sympy

FIGURES = 1000  # more than the truth is ever worked to


def given_matrix(source: Words, names: tuple[str, ...], typed: Matrix) -> GivenMatrix:
    if typed.kind is Kind.RATIONAL:
        entries = tuple(tuple(x.value for x in row) for row in typed.rows)
        return GivenMatrix(source, names, entries, typed)
    exact = [[to_sympy(x).expand() for x in row] for row in typed.rows]
    near = tuple(
        tuple(QQ.from_sympy(x if x.is_Rational else sympy.Rational(x.n(FIGURES))) for x in row)
        for row in exact
    )
    return GivenMatrix(source, names, near, typed, rational_twin(exact))


def rational_twin(rows: list[list[sympy.Expr]]) -> Grid:
    """DSD⁻¹ for a diagonal D, if that can be rational. It has the same polynomial as S.

    >>> twin = rational_twin([[sympy.S(2), sympy.sqrt(8)], [sympy.sqrt(8), sympy.S(9)]])
    >>> [list(map(int, row)) for row in twin]
    [[2, 1], [8, 9]]
    """
    size, scales = range(len(rows)), dict[int, sympy.Expr]()
    while rest := [j for j in size if j not in scales]:
        linked = ((j, scales[i] * rows[i][j]) for i in scales for j in rest if rows[i][j] != 0)
        j, scale = next(linked, (rest[0], sympy.S.One))
        scales[j] = scale
    twin = [[scales[i] * rows[i][j] / scales[j] for j in size] for i in size]
    if not all(x.is_Rational for row in twin for x in row):
        return ()
    return tuple(tuple(map(QQ.from_sympy, row)) for row in twin)
