"""The data matrix X, from which the SVD and the Gram matrix both start."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.matrix import centre
from pcasteps.engine.stages.means import carried_means
from pcasteps.engine.stages.opening import point_table
from pcasteps.engine.symbols import MEAN, SD, Symbols
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Call, Expr, Matrix, Number, Root, Symbol, given
from pcasteps.working.lines import Line, Places, WorkedRow, WorkedTable, line, stated
from pcasteps.working.rational import magnitude, rounded
from pcasteps.working.surds import is_short

LEFT_VECTOR = Symbol("left vector")
FEW_POINTS = 10  # a sum over more, or a matrix with a row and a column for each, is too long
WIDEST_ARRAY = 6  # columns between brackets


class Array(NamedTuple):
    """A named matrix. One that is too large for brackets is set as its `table`."""

    symbol: Symbol
    table: WorkedTable

    @property
    def rows(self) -> list[Sequence[Expr]]:
        return [row.cells for row in self.table.rows]

    @property
    def statement(self) -> Line | None:
        is_small = len(self.table.header) <= WIDEST_ARRAY and len(self.rows) <= FEW_POINTS
        return (
            stated(self.symbol, Matrix(self.rows)) if is_small and not self.table.skipped else None
        )


class DataMatrix(NamedTuple):
    """`means` and `sd_lines` give those of its inputs that were not printed before."""

    array: Array
    means: Sequence[Line]
    sds: Sequence[Expr]
    sd_lines: Sequence[Line]
    first: Line | None
    product: Line | None = None  # XᵀX
    id: str = "data_matrix"


def transposed(symbol: Expr) -> Expr:
    return Call(Symbol("transpose"), symbol)


def by_columns(
    header: Sequence[Expr], labels: Sequence[str | Symbol], columns: Sequence[Sequence[Expr]]
) -> WorkedTable:
    rows = zip(labels, *columns, strict=True)
    return WorkedTable(header, [WorkedRow(label, cells) for label, *cells in rows])


def data_matrix(
    sds: Sequence[Expr], truth: Truth, symbols: Symbols, precision: Precision, is_exact: bool
) -> DataMatrix:
    """Standard deviations that are needed and are not among `sds` are worked here."""
    points = truth.problem.points
    assert points
    finer = precision.carried + 1
    places: Places = max(precision.data_digits - precision.digits, precision.scale // 2) + finer
    if truth.sds:
        places = finer + max(0, -magnitude(min(truth.sds)))
    are_simple = all(
        is_short(m) or m == rounded(m, precision.data_digits) for m in truth.means or ()
    )
    means = carried_means(truth, None if is_exact or are_simple else places)
    sd_lines = []
    if truth.sds and not sds:
        sd_lines = _sd_lines(means, truth, symbols, None if is_exact else places)
        sds = [worked.result for worked in sd_lines]

    def entry(index: int, j: int) -> Line:
        x = given(points.row(index)[j])
        if sds:
            return line((x - means[j]) / sds[j]).settled(None if is_exact else finer)
        return line(x - means[j]).rewritten(centre(x, means[j], places)) if means else line(x)

    symbol = Symbol("other data" if "X" in symbols.tags else "data")
    columns = range(truth.problem.size)
    table = point_table(points, symbols.variables, lambda i: [entry(i, j).result for j in columns])
    restated = [
        stated(MEAN.sub(tag), mean)
        for tag, mean, true in zip(symbols.tags, means, truth.means or (), strict=False)
        if mean.value != rounded(true, precision.data_digits)
    ]
    first = entry(0, 0) if means else None
    return DataMatrix(Array(symbol, table), restated, sds, sd_lines, first)


def _sd_lines(means: Sequence[Expr], truth: Truth, symbols: Symbols, places: Places) -> list[Line]:
    """The first in full and the others' results; or, for many points, all of them quoted."""
    problem, points = truth.problem, truth.problem.points
    assert points and truth.sds
    names = [SD.sub(tag) for tag in symbols.tags]
    if places is not None and points.n > FEW_POINTS:
        return [stated(s, truth.quoted(sd, places)) for s, sd in zip(names, truth.sds, strict=True)]
    lines = []
    for j, (name, mean) in enumerate(zip(names, means, strict=True)):
        column = [Number(points.row(i)[j]) for i in range(points.n)]
        squares = formulas.squared_length([x - mean for x in column])
        worked = line(name, Root(formulas.averaged(squares, problem.sd_divisor)))
        lines.append(worked.settled(places))
    return [lines[0], *(stated(worked.sides[0], worked.result) for worked in lines[1:])]
