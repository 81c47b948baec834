"""The opening of a solution: the points with their column sums, the sums, or the matrix."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine.formulas import times
from pcasteps.engine.problem import Points, Sums
from pcasteps.engine.symbols import (
    DIRECTION,
    EIGENVALUE,
    MEAN,
    OTHER_CORRELATION,
    SD,
    UNIT_VECTOR,
    Symbols,
)
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.algebra import combination
from pcasteps.working.expressions import UNITY, Call, Expr, Number, Symbol, given, vector
from pcasteps.working.lines import Line, WorkedRow, WorkedTable, line
from pcasteps.working.rational import ZERO, Rational, magnitude, rounded

LONGEST_TABLE, HEAD, TAIL = 25, 6, 2
CANCELLATION = 10**7  # Σx² this many times the scatter leaves a calculator three good figures


class Data(NamedTuple):
    """`offsets` are round numbers taken off data that is far from 0, and `sums` are what remain."""

    table: WorkedTable | None
    given_sums: Sequence[Line]
    offset_lines: Sequence[Line]
    offsets: Sequence[Rational]
    sums: Sums | None
    cancels: bool
    stated: Sequence[Sequence[Line]] = ()
    stated_scores: WorkedTable | None = None
    id: str = "data"


def data(truth: Truth, symbols: Symbols, with_products: bool) -> Data:
    step, values = _from_the_data(truth, symbols, with_products), truth.problem.stated.values
    if not (values or truth.problem.stated.n or truth.problem.stated.own_eigenvalues):
        return step
    rows, columns = map(range, truth.problem.stated.score_shape)
    scores = WorkedTable(
        [symbols.score.sub(k + 1) for k in columns],
        [WorkedRow(str(i + 1), [values["scores"][i, k] for k in columns]) for i in rows],
    )
    return step._replace(
        stated=[*filter(None, _stated(truth, symbols))], stated_scores=scores if rows else None
    )


def _stated(truth: Truth, symbols: Symbols) -> Iterator[list[Line]]:
    """What the question gives, apart from a whole matrix and the scores."""
    problem, values = truth.problem, defaultdict(dict, truth.problem.stated.values)
    yield [line(EIGENVALUE.sub(k), x) for k, x in enumerate(problem.stated.own_eigenvalues, 1)]
    for name, letter in (("means", MEAN), ("sds", SD), ("other_correlations", OTHER_CORRELATION)):
        yield [line(letter.sub(symbols.tags[j]), x) for (j,), x in values[name].items()]
    if not problem.stated.is_correlation:
        yield [line(symbols.matrix.sub(symbols.pair(*at)), x) for at, x in values["matrix"].items()]
    counts = [line(Symbol("n"), given(QQ(problem.stated.n)))] if problem.stated.n else []
    yield [*counts, *(line(Symbol("T"), x) for x in values["total"].values())]
    for name, letter in (("singular_values", Symbol("σ")), ("eigenvalues", EIGENVALUE)):
        yield [line(letter.sub(k + 1), x) for (k,), x in values[name].items()]
    yield [
        line(letter.sub(k + 1), vector(values[name][k, j] for j in range(problem.size)))
        for k in range(problem.size)
        for name, letter in (("vectors", UNIT_VECTOR), ("directions", DIRECTION))
        if (k, 0) in values[name]
    ]


def _from_the_data(truth: Truth, symbols: Symbols, with_products: bool) -> Data:
    problem = truth.problem
    points, sums = problem.points, problem.sums
    variables: Sequence[Expr] = symbols.variables
    offsets = [ZERO] * problem.size
    if sums is None:
        return Data(None, (), (), offsets, None, cancels=False)
    pairs = worked_pairs(problem.size) if with_products else []
    far = _offsets(truth, sums) if with_products else offsets
    if points is None:
        terms = [*variables, *(times(variables[i], variables[j]) for i, j in pairs)]
        values = [*sums.totals, *(sums.products[i][j] for i, j in pairs)]
        lines = [line(Call(Symbol("sum"), t), given(v)) for t, v in zip(terms, values, strict=True)]
        return Data(None, lines, (), offsets, sums, any(far))

    moved = [j for j, offset in enumerate(far) if offset]
    if moved:
        sums = _moved(sums, far)
    names: list[Expr] = [
        v.marked("prime") if offset else v for v, offset in zip(symbols.variables, far, strict=True)
    ]

    def cells(index: int) -> list[Expr]:
        point = points.row(index)
        near = [x - offset for x, offset in zip(point, far, strict=True)] if moved else point
        values = [*(near[j] for j in moved), *(near[i] * near[j] for i, j in pairs)]
        return [*map(given, point), *map(Number, values)]

    header = [
        *variables,
        *(names[j] for j in moved),
        *(times(names[i], names[j]) for i, j in pairs),
    ]
    totals = [
        *(None if offset else Number(t) for t, offset in zip(sums.totals, far, strict=True)),
        *(Number(sums.totals[j]) for j in moved),
        *(Number(sums.products[i][j]) for i, j in pairs),
    ]
    lines = [
        line(names[j], combination([(UNITY, variables[j]), (Number(-far[j]), UNITY)]))
        for j in moved
    ]
    table = point_table(points, header, cells)._replace(totals=totals)
    return Data(table, (), lines, far, sums, bool(moved))


def worked_pairs(size: int) -> list[tuple[int, int]]:
    """The matrix entries that are worked in full: each different one, or one of a large matrix."""
    if size > BY_HAND:
        return [(0, 1)]
    return [*((j, j) for j in range(size)), *combinations(range(size), 2)]


def point_table(
    points: Points, header: Sequence[Expr], cells: Callable[[int], Sequence[Expr]]
) -> WorkedTable:
    """A row for each point, or for the first and last few of many."""
    n = points.n
    rows = [WorkedRow(label(points, index), cells(index)) for index in shown_rows(n)]
    return WorkedTable(header, rows, (), n - len(rows), HEAD)


def shown_rows(n: int) -> Sequence[int]:
    return range(n) if n <= LONGEST_TABLE else [*range(HEAD), *range(n - TAIL, n)]


def label(points: Points, index: int) -> str:
    return points.labels[index] if points.labels else str(index + 1)


def _offsets(truth: Truth, sums: Sums) -> list[Rational]:
    """For each column in which the shift formula would cancel badly, a round number close by."""
    offsets = [ZERO] * len(sums.totals)
    for j, mean in enumerate(truth.means or ()):
        scatter = truth.covariance[j][j] * truth.problem.divisor
        if scatter and sums.products[j][j] > CANCELLATION * scatter:
            offsets[j] = rounded(mean, -(magnitude(scatter / sums.n) // 2) - 2)
    return offsets


def _moved(sums: Sums, offsets: Sequence[Rational]) -> Sums:
    n, columns = QQ(sums.n), list(zip(sums.totals, offsets, strict=True))
    products = tuple(
        tuple(
            product - a * total_b - b * total_a + n * a * b
            for product, (total_b, b) in zip(row, columns, strict=True)
        )
        for row, (total_a, a) in zip(sums.products, columns, strict=True)
    )
    return sums._replace(totals=tuple(total - n * a for total, a in columns), products=products)
