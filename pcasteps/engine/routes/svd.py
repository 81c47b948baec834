"""The singular value decomposition X = UDVᵀ, from the eigenpairs of XᵀX.

XᵀX is the divisor times the matrix that the ordinary stages solve, so they find its eigenpairs.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.routes.data_matrix import (
    LEFT_VECTOR,
    Array,
    DataMatrix,
    by_columns,
    data_matrix,
    transposed,
)
from pcasteps.engine.routes.last_resort import unless_hopeless
from pcasteps.engine.stages.opening import point_table
from pcasteps.engine.stages.projector import Projector
from pcasteps.engine.symbols import UNIT_VECTOR, Symbols, labels_for
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.algebra import total
from pcasteps.working.expressions import NOUGHT, Expr, Kind, Matrix, Root, Symbol, number
from pcasteps.working.lines import Line, TooCoarse, WorkedTable, line, settle, stated
from pcasteps.working.rational import Rational, rounded, square_root

SINGULAR_VALUE = Symbol("σ")


class Svd(NamedTuple):
    """There is a column of `left` (U), `diagonal` (D) and `right` (V) for each σ that is not 0.

    Where `values` are not worked, they are quoted. So is U, if it has no `first` entry worked.
    """

    data: Symbol
    values: Sequence[Line]
    values_are_worked: bool
    restated: Sequence[Line]
    first: Line | None
    left: Array
    diagonal: Array
    right: Array
    check: Line
    id: str = "svd"


def svd_data(
    matrix: Matrix, sds: Sequence[Expr], truth: Truth, symbols: Symbols, precision: Precision
) -> DataMatrix:
    """X, and XᵀX where that is small and is not the matrix itself."""
    step = data_matrix(sds, truth, symbols, precision, precision.exact)
    divisor, x = truth.problem.divisor, step.array.symbol
    if divisor == 1 or truth.problem.size > BY_HAND:
        return step
    product = line(transposed(x) * x, number(divisor) * matrix)
    if matrix.is_exact:
        return step._replace(product=product.settled(None))
    true = [truth.answer(divisor * c, precision.matrix_digits) for row in truth.matrix for c in row]
    return step._replace(product=unless_hopeless(lambda: product.answered(*true), precision))


def svd(
    data: DataMatrix,
    eigenvalues: Sequence[Expr],
    onto: Projector,
    truth: Truth,
    precision: Precision,
) -> Svd:
    """`onto` has the eigenvector of each eigenvalue that is not 0."""
    problem, numbers = truth.problem, range(1, truth.rank + 1)
    answers = [truth.answer(sigma, precision.score_digits) for sigma in singular_values(truth)]
    names = [SINGULAR_VALUE.sub(k) for k in numbers]
    places = None if precision.exact else precision.carried + precision.scale // 2 + 1

    def roots() -> tuple[list[Line], list[Expr]]:
        squares = [x if problem.divisor == 1 else number(problem.divisor) * x for x in eigenvalues]
        lines = [line(s, Root(x)).settled(places) for s, x in zip(names, squares, strict=False)]
        answered = [worked.answered(a) for worked, a in zip(lines, answers, strict=True)]
        return answered, [worked.result for worked in lines]

    values = [stated(name, answer.number()) for name, answer in zip(names, answers, strict=True)]
    true_left = left_vectors(truth, precision.digits)
    first, left = None, true_left
    if found := unless_hopeless(roots, precision):
        values, carried = found
        if problem.size <= BY_HAND:
            first, left = unless_hopeless(
                lambda: _left(data.array, onto, carried, true_left, precision), precision
            ) or (None, true_left)
    sigmas = [answer.number(is_answer=False) for answer in answers]
    diagonal = [[s if j == k else NOUGHT for j in range(truth.rank)] for k, s in enumerate(sigmas)]
    right = [[truth.quoted(x, precision.digits) for x in v] for v in truth.eigenvectors]
    del right[truth.rank :]
    header = [UNIT_VECTOR.sub(k) for k in numbers]
    parts = zip(left.rows[0].cells, sigmas, right, strict=True)
    check = line(total(u * sigma * v[0] for u, sigma, v in parts)).settled(precision.score_digits)
    return Svd(
        data.array.symbol, values, bool(found), onto.restated if first else (), first,
        Array(Symbol("left"), left),
        Array(Symbol("diagonal"), by_columns(names, list(map(str, numbers)), diagonal)),
        Array(Symbol("right"), by_columns(header, labels_for(problem), right)),
        check,
    )  # fmt: skip


def singular_values(truth: Truth) -> list[Rational]:
    """Those that are not 0."""
    squares = (truth.problem.divisor * value for value in truth.eigenvalues if value)
    return [square_root(square, 2 * truth.sure_places) for square in squares]


def left_vectors(truth: Truth, places: int) -> WorkedTable:
    """The true U, rounded: each point's scores, over the singular values."""
    points, sigmas = truth.problem.points, singular_values(truth)
    assert points

    def cells(index: int) -> list[Expr]:
        scores = truth.scores(points.row(index), truth.rank)
        return [truth.quoted(z / sigma, places) for z, sigma in zip(scores, sigmas, strict=True)]

    return point_table(points, [LEFT_VECTOR.sub(k + 1) for k in range(truth.rank)], cells)


def _left(
    data: Array, onto: Projector, sigmas: Sequence[Expr], true: WorkedTable, precision: Precision
) -> tuple[Line, WorkedTable]:
    """uₖ = Xvₖ/σₖ: the line for the first entry, and all of U. Each entry must round to `true`."""
    pairs = list(zip(onto.axes, sigmas, strict=True))
    entries = [
        [axis.scaled(formulas.dot(row, axis.entries)) / sigma for axis, sigma in pairs]
        for row in data.rows
    ]
    rows = list(zip(true.rows, entries, strict=True))
    for row, worked in rows:
        if [rounded(x.value, precision.digits) for x in worked] != [x.value for x in row.cells]:
            raise TooCoarse
    first = line(entries[0][0])
    inputs = [*(x for row in data.rows for x in row), *(x for a in onto.axes for x in a.entries)]
    if precision.exact and all(x.kind is Kind.RATIONAL for x in inputs):  # so no root in a root
        exact = [row._replace(cells=[settle(x, None) for x in worked]) for row, worked in rows]
        return first.then(exact[0].cells[0]), true._replace(rows=exact)
    return first.rewritten(true.rows[0].cells[0]), true
