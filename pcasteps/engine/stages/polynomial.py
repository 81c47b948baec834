"""The characteristic polynomial."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.working.algebra import combination, negated, polynomial, total
from pcasteps.working.expressions import NOUGHT, UNITY, Determinant, Expr, Matrix, Sum, Symbol
from pcasteps.working.lines import Line, Places, line, settle


class Polynomial(NamedTuple):
    """`invariants[k - 1]` works out cₖ, the sum of the principal minors of k rows.

    Past the rank each cₖ is 0. Rounded entries would miss that, so those in `vanishing` are
    taken as 0 and not worked. `written` sets the determinant itself to 0.
    """

    written: Line
    equations: Sequence[Line]
    coefficients: Sequence[Expr]
    invariants: Sequence[Sequence[Line]] = ()
    vanishing: Sequence[Symbol] = ()

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1


def characteristic_polynomial(
    matrix: Matrix, unknown: Symbol, rank: int, places: Places
) -> Polynomial:
    size = len(matrix.rows)
    if size == 2:
        return _expanded(matrix, unknown, places)
    if rank < size and matrix.is_exact:
        places = None
    worked = range(1, (size if places is None else rank) + 1)
    minors: dict[tuple[int, ...], Expr] = {(j,): matrix.rows[j][j] for j in range(size)}
    invariants = []
    for k in worked:
        subsets = list(combinations(range(size), k))
        if k == size:
            lines = _cofactor_expansion(matrix, minors[tuple(range(1, size))], places)
        else:
            lines = [_minor(_name(s), matrix, s, s, places) for s in subsets if k > 1]
            minors |= {s: minor.result for s, minor in zip(subsets, lines, strict=False)}
            lines.append(line(Symbol("c", k), total(minors[s] for s in subsets)).settled(places))
        invariants.append(lines)
    sums = [lines[-1].result for lines in invariants]
    coefficients = [UNITY, *(negated(c) if k % 2 else c for k, c in enumerate(sums, 1))]
    vanishing = [Symbol("c", k) for k in range(worked.stop, size + 1)]
    coefficients += [NOUGHT] * len(vanishing)
    equations = [equation(coefficients, unknown)]
    return Polynomial(written_out(matrix, unknown), equations, coefficients, invariants, vanishing)


def less(matrix: Matrix, value: Expr) -> Matrix:
    """The matrix with a value taken off each diagonal entry."""
    return Matrix(
        [entry - value if i == j else entry for j, entry in enumerate(row)]
        for i, row in enumerate(matrix.rows)
    )


def written_out(matrix: Matrix, unknown: Symbol) -> Line:
    return line(Determinant(less(matrix, unknown)), NOUGHT)


def equation(coefficients: Sequence[Expr], unknown: Symbol) -> Line:
    return line(polynomial(coefficients, unknown), NOUGHT)


def _expanded(matrix: Matrix, unknown: Symbol, places: Places) -> Polynomial:
    """(a − λ)(d − λ) − b² multiplied out."""
    (a, b), (_, d) = matrix.rows
    trace, diagonal, cross = (settle(part, places) for part in (a + d, a * d, b**2))
    coefficients = [UNITY, negated(trace), settle(diagonal - cross, places)]
    powers = combination([(UNITY, unknown**2), (coefficients[1], unknown)])
    equations = [
        line(formulas.determinant(a - unknown, b, b, d - unknown), NOUGHT),
        line(powers + (diagonal - cross), NOUGHT),
        equation(coefficients, unknown),
    ]
    return Polynomial(written_out(matrix, unknown), equations, coefficients)


def _name(subset: Sequence[int]) -> Symbol:
    return Symbol("M", "".join(str(j + 1) for j in subset))


def _minor(
    name: Symbol, matrix: Matrix, rows: Sequence[int], columns: Sequence[int], places: Places
) -> Line:
    part = Matrix([matrix.rows[i][j] for j in columns] for i in rows)
    if len(rows) == 2:
        return line(name, formulas.determinant(*part.entries)).settled(places)
    top, *rest = part.rows
    terms = [
        (
            (-1) ** j,
            entry * formulas.determinant(*(x for row in rest for x in row[:j] + row[j + 1 :])),
        )
        for j, entry in enumerate(top)
        if not entry.is_exactly(0)
    ]
    worked = line(name, Determinant(part))
    return (worked.then(Sum(terms)) if terms else worked).settled(places)


def _cofactor_expansion(matrix: Matrix, first_minor: Expr, places: Places) -> list[Line]:
    """The determinant along the first row, whose first minor is a principal one, already worked."""
    size, top = len(matrix.rows), matrix.rows[0]
    lines, terms = [], [(1, top[0] * first_minor)]
    for j in range(1, size):
        if not top[j].is_exactly(0):
            others = [column for column in range(size) if column != j]
            lines.append(_minor(Symbol("D", j + 1), matrix, range(1, size), others, places))
            terms.append(((-1) ** j, top[j] * lines[-1].result))
    return [*lines, line(Symbol("c", size), Sum(terms)).settled(places)]
