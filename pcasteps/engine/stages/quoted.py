"""Eigenpairs that are computed numerically and quoted, and the check that stands in for working."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.symbols import EIGENVALUE, UNIT_VECTOR, labels_for
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Expr, Matrix, Number, Symbol, vector
from pcasteps.working.lines import Line, WorkedRow, WorkedTable, line, settle, stated


class Eigenpairs(NamedTuple):
    """`gaps` has for each pair the largest entry of Sv − λv over λ₁, from the printed numbers.

    `carried` are the eigenvalues as later steps use them, which may be longer than the answers.
    """

    values: Sequence[Line]
    vectors: Sequence[Line]
    components: WorkedTable
    gaps: Sequence[Expr]
    carried: Sequence[Expr]
    are_longer: bool
    id: str = "eigenpairs"

    @property
    def longer(self) -> list[Line]:
        return [stated(EIGENVALUE.sub(k), value) for k, value in enumerate(self.carried, 1)]


class Verification(NamedTuple):
    """The first pair put back in: Sv / λ should be v again."""

    first_entry: Line
    eigenvalue: Line
    table: WorkedTable
    agrees: bool
    id: str = "verification"


def eigenpairs(matrix: Matrix, truth: Truth, precision: Precision) -> Eigenpairs:
    values = [truth.answer(value, precision.matrix_digits) for value in truth.eigenvalues]
    vectors = [[truth.answer(x, precision.digits) for x in v] for v in truth.eigenvectors]
    places = max(precision.matrix_digits, precision.digits + precision.scale) + precision.guard
    carried = [truth.quoted(value, places) for value in truth.eigenvalues]
    rows = [[entry.value for entry in row] for row in matrix.rows]
    gaps = []
    for value, answers in zip(carried, vectors, strict=True):
        v = [entry.value for entry in answers]
        gap = max(abs(inner(row, v) - value.value * x) for row, x in zip(rows, v, strict=True))
        gaps.append(settle(Number(gap / carried[0].value), precision.digits + 1))
    is_longer = any(a.value != b.value or b.places for a, b in zip(values, carried, strict=True))
    return Eigenpairs(
        [stated(EIGENVALUE.sub(k), value.number()) for k, value in enumerate(values, 1)],
        [
            stated(UNIT_VECTOR.sub(k), vector(entry.number() for entry in answers))
            for k, answers in enumerate(vectors, 1)
        ],
        component_table(truth, precision),
        gaps,
        carried,
        is_longer and places > precision.matrix_digits,
    )


def component_table(truth: Truth, precision: Precision, count: int | None = None) -> WorkedTable:
    """A column for each component and a row for each variable, with the eigenvalues beneath."""
    rows = [
        WorkedRow(name, [truth.quoted(x, precision.digits) for x in entries])
        for name, *entries in zip(
            labels_for(truth.problem), *truth.eigenvectors[:count], strict=True
        )
    ]
    values = [truth.quoted(x, precision.matrix_digits) for x in truth.eigenvalues[:count]]
    return WorkedTable([UNIT_VECTOR.sub(k + 1) for k in range(len(values))], rows, values)


def verification(
    symbol: Symbol, matrix: Matrix, value: Expr, truth: Truth, precision: Precision
) -> Verification:
    v: list[Expr] = [truth.quoted(x, precision.digits) for x in truth.eigenvectors[0]]
    places = precision.carried + precision.scale + 1
    products = [line(formulas.dot(row, v)).settled(places) for row in matrix.rows]
    back = [settle(product.result / value, precision.digits) for product in products]
    name, first = EIGENVALUE.sub(1), UNIT_VECTOR.sub(1)
    rows = [
        WorkedRow(variable, (entry, product.result, again))
        for variable, entry, product, again in zip(
            labels_for(truth.problem), v, products, back, strict=True
        )
    ]
    table = WorkedTable([first, symbol * first, symbol * first / name], rows)
    agrees = all(a.value == b.value for a, b in zip(v, back, strict=True))
    return Verification(products[0], stated(name, value), table, agrees)
