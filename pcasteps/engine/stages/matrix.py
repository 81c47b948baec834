"""The scatter or covariance matrix, by the shift formula or from the deviations."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.means import Means, carried_means
from pcasteps.engine.stages.opening import Data, point_table, worked_pairs
from pcasteps.engine.symbols import MEAN, Symbols
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.algebra import total
from pcasteps.working.expressions import Expr, Kind, Matrix, Number, Symbol, given, number
from pcasteps.working.lines import Line, Places, WorkedTable, is_longer, line, settle, stated
from pcasteps.working.rational import magnitude, rounded
from pcasteps.working.surds import is_short


class MatrixStep(NamedTuple):
    """`method` is "shift", "deviations", "uncentred" or "given"."""

    method: str
    entries: Sequence[Line]
    symbol: Symbol
    matrix: Matrix
    rounded: Line | None = None
    deviations: WorkedTable | None = None
    carried_means: Sequence[Line] = ()
    has_offsets: bool = False
    has_fractional_means: bool = False
    has_zero_means: bool = False
    id: str = "matrix"

    @property
    def statement(self) -> Line:
        return stated(self.symbol, self.matrix)

    @property
    def is_longer(self) -> bool:
        return has_more_places(self.matrix, self.entries)


def matrix(
    data: Data, means: Means | None, truth: Truth, symbols: Symbols, precision: Precision, by: str
) -> MatrixStep:
    problem, symbol = truth.problem, symbols.covariance
    places = precision.matrix_places(_leading_zeros(truth, precision))
    if data.sums is None:
        return _given(truth, symbol if truth.sds else symbols.matrix, precision)
    pairs, divisor, products = worked_pairs(problem.size), problem.divisor, data.sums.products
    names = [symbol.sub(symbols.pair(i, j)) for i, j in pairs]
    step = MatrixStep(by if means else "uncentred", (), symbol, Matrix([[symbol]]))
    if means and by == "shift":
        step = step._replace(
            has_offsets=any(data.offsets),
            has_fractional_means=means.any_rounded,
            has_zero_means=any(mean.is_exactly(0) for mean in means.unrounded),
        )
        lines = [
            _shifted(name, Number(products[i][j]), means, (i, j), truth, places)
            for name, (i, j) in zip(names, pairs, strict=True)
        ]
    else:
        scatter: Sequence[Expr] = [Number(products[i][j]) for i, j in pairs]
        if means:
            step, scatter = _deviations(step, truth, symbols, precision, places)
        lines = [
            line(name, formulas.averaged(entry, divisor))
            for name, entry in zip(names, scatter, strict=True)
        ]
    if problem.size <= BY_HAND:
        lines = [worked.settled(places) for worked in lines]
        whole = symmetric(problem.size, {p: w.result for p, w in zip(pairs, lines, strict=True)})
    elif truth.sds:
        places = precision.carried + _leading_zeros(truth, precision)
        whole = Matrix([settle(Number(c), places) for c in row] for row in truth.covariance)
        entry = truth.answer(truth.covariance[0][1], places)
        lines = [lines[0].rewritten(entry.reached_by(lines[0].result, is_answer=False))]
    else:
        whole = quoted_matrix(truth, precision)
    if not truth.sds:
        lines = answered_entries(dict(zip(pairs, lines, strict=True)), truth, precision)
    return step._replace(entries=lines, matrix=whole)


def symmetric(size: int, upper: dict[tuple[int, int], Expr]) -> Matrix:
    """The matrix whose entries on and above the diagonal are given."""
    return Matrix([upper[min(i, j), max(i, j)] for j in range(size)] for i in range(size))


def answered_entries(
    lines: Mapping[tuple[int, int], Line], truth: Truth, precision: Precision
) -> list[Line]:
    """End the line for each worked entry on its answer."""
    return [
        worked.concluded(truth.answer(truth.matrix[i][j], precision.matrix_digits), precision.exact)
        for (i, j), worked in lines.items()
    ]


def has_more_places(matrix: Matrix, lines: Sequence[Line]) -> bool:
    """Whether a matrix is carried forward with more places than its entries' lines end on."""
    pairs = worked_pairs(len(matrix.rows))[-len(lines) :]
    ends = zip(pairs, lines, strict=False)
    return any(is_longer(matrix.rows[i][j], worked.result) for (i, j), worked in ends)


def quoted_matrix(truth: Truth, precision: Precision) -> Matrix:
    """The answers, or where those would be all zeros for tiny data, more places."""
    places = max(precision.matrix_digits, precision.digits + precision.scale)
    return Matrix([truth.quoted(entry, places) for entry in row] for row in truth.matrix)


def _leading_zeros(truth: Truth, precision: Precision) -> int:
    """The extra places that small entries need. Standardising divides by the smallest variance."""
    if truth.sds:
        return max(0, -magnitude(min(row[i] for i, row in enumerate(truth.covariance))))
    return precision.scale


def _given(truth: Truth, symbol: Symbol, precision: Precision) -> MatrixStep:
    """A given matrix is never rounded, but its entries are also answers, so those are shown."""
    size, entries = truth.problem.size, truth.covariance
    whole = truth.problem.with_roots or symmetric(
        size, {(i, j): given(entries[i][j]) for j in range(size) for i in range(j + 1)}
    )
    step = MatrixStep("given", (), symbol, whole)
    if whole.kind is Kind.SURD and not precision.fractions:  # roots must be rounded to go on
        places = precision.carried + _leading_zeros(truth, precision)
        near = Matrix([truth.quoted(entry, places) for entry in row] for row in entries)
        return step._replace(matrix=near, rounded=step.statement.rewritten(near))
    if truth.sds or truth.problem.size > BY_HAND:
        return step
    answers = quoted_matrix(truth, precision)
    return step if answers.is_exact else step._replace(rounded=step.statement.rewritten(answers))


def _shifted(
    name: Symbol, products: Expr, means: Means, pair: tuple[int, int], truth: Truth, places: Places
) -> Line:
    """Σxy − n μx μy, with the correction worked out on the way if that doesn't spoil the result."""
    problem, (i, j) = truth.problem, pair
    correction = formulas.correction(problem.n, means.unrounded[i], means.unrounded[j])
    if correction.is_exactly(0):
        return line(name, formulas.averaged(products, problem.divisor))
    worked = line(name, formulas.averaged(products - correction, problem.divisor))
    entry = worked.result.value

    def going_on_from(taken_off: Expr) -> Expr:  # the divisor is now the student's to carry
        difference = products - taken_off
        return difference if problem.divisor == 1 else difference / number(problem.divisor)

    if places is not None and not is_short(entry):
        for extra in range(3):
            middle = going_on_from(settle(correction, places + extra))
            if rounded(middle.value, places) == rounded(entry, places):
                return worked.rewritten(middle)
    return worked.then(going_on_from(Number(correction.value)))


def _deviations(
    step: MatrixStep, truth: Truth, symbols: Symbols, precision: Precision, places: Places
) -> tuple[MatrixStep, list[Expr]]:
    """The table of deviations and their products, and the sum of each column of products."""
    problem, points = truth.problem, truth.problem.points
    assert points
    pairs = worked_pairs(problem.size)
    used = range(problem.size if problem.size <= BY_HAND else 2)
    mean_places = None
    if places is not None:
        mean_places = max(precision.data_digits, (places + precision.carried + 1) // 2)
    means = carried_means(truth, mean_places)

    def cells(index: int) -> list[Expr]:
        point = points.row(index)
        centred = [centre(Number(point[j]), means[j], mean_places) for j in used]
        products = (formulas.times(centred[i], centred[j]) for i, j in pairs)
        return [*centred, *(settle(p, None if p.is_exact else places) for p in products)]

    names = [symbols.variables[j] - MEAN.sub(symbols.tags[j]) for j in used]
    header = [*names, *(formulas.times(names[i], names[j]) for i, j in pairs)]
    table = point_table(points, header, cells)
    if table.skipped:
        sums: list[Expr] = [Number(truth.covariance[i][j] * problem.divisor) for i, j in pairs]
        sums = [settle(column, places) for column in sums]
    else:
        sums = [total(row.cells[k] for row in table.rows) for k in range(len(used), len(header))]
        sums = [settle(column, None if column.is_exact else places) for column in sums]
    restated = [
        stated(MEAN.sub(symbols.tags[j]), means[j])
        for j in used
        if truth.means and means[j].value != rounded(truth.means[j], precision.data_digits)
    ]
    table = table._replace(totals=[*(None for _ in used), *sums])
    return step._replace(deviations=table, carried_means=restated), sums


def centre(value: Expr, mean: Expr, places: Places) -> Expr:
    """A value less its mean, which stays exact if the mean is."""
    return settle(value - mean, None if mean.is_exact else places)
