"""The eigenpairs from the Gram matrix G, which has a row for each point and not for each variable.

G is XXᵀ over the divisor. If Gu = λu then Xᵀu is an eigenvector of XᵀX over the divisor, for λ.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from sympy import QQ

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision, precision_for
from pcasteps.engine.problem import Convention, GivenMatrix, Grid, Problem
from pcasteps.engine.routes.data_matrix import (
    FEW_POINTS,
    LEFT_VECTOR,
    Array,
    by_columns,
    data_matrix,
    transposed,
)
from pcasteps.engine.routes.last_resort import unless_hopeless
from pcasteps.engine.routes.svd import left_vectors
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.stages.eigenvectors import Eigenvectors
from pcasteps.engine.stages.matrix import MatrixStep, quoted_matrix
from pcasteps.engine.symbols import EIGENVALUE, UNIT_VECTOR, Symbols, labels_for
from pcasteps.engine.trace import Step, Trace
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import BY_HAND, Truth, truth_of
from pcasteps.working.algebra import negated
from pcasteps.working.expressions import Expr, Kind, Matrix, Number, Root, Symbol, number, vector
from pcasteps.working.lines import Line, Places, TooCoarse, WorkedTable, line, settle, stated
from pcasteps.working.rational import ONE, ZERO, places_of
from pcasteps.working.surds import is_short

GRAM = Symbol("gram")
MULTIPLE = Symbol("trial")

# Runs the ordinary stages on from a trace's matrix, for so many components.
Ordinary = Callable[[Trace, int], Trace]


class Gram(NamedTuple):
    """G, if there are few points. Its eigenpairs are worked in `own`, or else quoted."""

    data: Symbol
    first: Sequence[Line]
    array: Array | None
    own: Trace | None
    values: Sequence[Line]
    longer: Sequence[Line]
    left: Array | None
    id: str = "gram"


class Lifted(NamedTuple):
    """Xᵀw and v for each component, with the lengths beneath. Each w is a multiple of its u."""

    multiples: Sequence[Line]
    entry: Line
    squares: Line
    length: Line
    unit: Line
    table: WorkedTable


class FromGram(NamedTuple):
    """The components. Those that are not `lifted` from G's eigenvectors are `quoted`.

    Only so many are `needed`.
    Later steps use `carried`, `sds` and the diagonal of `matrix`, which `variances` states.
    """

    data: Symbol
    needed: int
    lifted: Lifted | None
    quoted: WorkedTable | None
    quotes_a_tie: bool
    zeros: Sequence[Line]
    variances: Sequence[Line]
    carried: Sequence[Expr]
    sds: Sequence[Expr]
    matrix: Matrix
    id: str = "components"


def by_gram_matrix(
    count: int, ordinary: Ordinary, truth: Truth, symbols: Symbols, precision: Precision
) -> Iterator[Step]:
    """Every eigenvalue, and the first `count` unit eigenvectors."""
    if precision.exact:
        raise TooCoarse  # a tie can't be settled exactly on this route
    problem, rank = truth.problem, truth.rank
    own = _posed(_exact_gram(truth), precision.digits) if problem.n <= BY_HAND else None
    is_exact = bool(own and _stays_exact(own, precision))
    yield (data := data_matrix((), truth, symbols, precision, is_exact))
    x, places = data.array, precision.carried + precision.scale
    wanted = [group.start for group in truth.groups if len(group) == 1]
    wanted = [k for k in wanted if k < min(count, rank)]
    gram = _gram(x, problem, None if is_exact else places)

    def by_hand() -> tuple[Gram, Sequence[Expr], Lifted | None]:
        assert own and gram.array
        chosen = precision._replace(fractions=is_exact, quoted=False, all_quoted=False)
        trace = ordinary(_opened(gram.array, own, symbols, chosen), min(count, rank))
        roots, vectors = trace.step(Eigenvalues), trace.step(Eigenvectors)
        assert roots
        # A diagonal matrix has no directions to solve for, only its axes.
        found: dict[int, list[Expr]]
        found = {k: [own.quoted(a, 0) for a in own.eigenvectors[k]] for k in wanted}
        found |= (
            {unit.number - 1: list(unit.direction) for unit in vectors.vectors} if vectors else {}
        )
        lifted = _lifted(x, {k: found[k] for k in wanted}, MULTIPLE, truth, precision)
        trace = trace._replace(steps=_with_u_for_v(trace.steps))
        return gram._replace(own=trace), roots.carried[:rank], lifted

    if own and (worked := unless_hopeless(by_hand, precision)):
        step, values, lifted = worked
    else:
        step, values, lifted = _by_quoting(gram, x, wanted, truth, precision)
    yield step
    # Of many variables, the directions with no spread would fill a table as large as S.
    shown = range(count if problem.size <= BY_HAND else min(count, max(rank, 2)))
    rest = [k for k in shown if not (lifted and k in wanted)]
    columns = [[truth.quoted(a, precision.digits) for a in truth.eigenvectors[k]] for k in rest]
    quoted = by_columns([UNIT_VECTOR.sub(k + 1) for k in rest], labels_for(problem), columns)
    zeros = [stated(EIGENVALUE.sub(k + 1), number(0)) for k in range(rank, problem.size)]
    matrix = quoted_matrix(truth, precision._replace(digits=precision.carried))
    variances = [
        stated(symbols.matrix.sub(symbols.pair(j, j)), row[j]) for j, row in enumerate(matrix.rows)
    ]
    yield FromGram(
        x.symbol, count, lifted, quoted if rest else None, len(wanted) < min(count, rank),
        zeros, variances, [*values, *(zero.result for zero in zeros)], data.sds, matrix,
    )  # fmt: skip


def _stays_exact(own: Truth, precision: Precision) -> bool:
    """Rounding G would hide the factors of its polynomial, or turn thirds into long decimals."""
    entries = [entry for row in own.matrix for entry in row]
    is_in_thirds = all(map(is_short, entries)) and None in map(places_of, entries)
    return is_in_thirds or precision_for(own, precision.digits).fractions


def _exact_gram(truth: Truth) -> Grid:
    """It is rational even for standardised data, since each product has a variance beneath it."""
    problem, points = truth.problem, truth.problem.points
    assert points
    means, ratio = truth.means or (ZERO,) * problem.size, QQ(problem.divisor, problem.sd_divisor)
    units = [row[j] * ratio if truth.sds else ONE for j, row in enumerate(truth.covariance)]
    rows = [
        [a - mean for a, mean in zip(points.row(i), means, strict=True)] for i in range(points.n)
    ]
    scaled = [[a / unit for a, unit in zip(row, units, strict=True)] for row in rows]
    return tuple(tuple(inner(row, other) / problem.divisor for other in scaled) for row in rows)


@lru_cache(maxsize=1)  # each precision that is tried asks again
def _posed(matrix: Grid, digits: int) -> Truth:
    names = tuple(str(i + 1) for i in range(len(matrix)))
    return truth_of(Problem(GivenMatrix("", names, matrix), None, Convention(None)), digits)


def _gram(x: Array, problem: Problem, places: Places) -> Gram:
    step = Gram(x.symbol, (), None, None, (), (), None)
    if problem.n > FEW_POINTS:
        return step
    entries = [
        [formulas.averaged(formulas.dot(a, b), problem.divisor) for b in x.rows] for a in x.rows
    ]
    product = _added_up(formulas.dot(x.rows[0], x.rows[1]))
    entry = line(GRAM.sub("12"), formulas.averaged(product.result, problem.divisor))
    first = product, entry.settled(places)
    columns = [[settle(entry, places) for entry in row] for row in entries]
    numbers = [str(i + 1) for i in range(problem.n)]
    table = by_columns(list(map(Symbol, numbers)), numbers, columns)
    return step._replace(first=first, array=Array(GRAM, table))


def _added_up(terms: Expr) -> Line:
    """A long sum gets a line of its own, since the page can't break it under a root or over a bar.
    Nothing is rounded off."""
    if terms.is_exact:
        return line(terms).settled(None)
    return line(terms, Number(terms.value, places_of(terms.value)))


def _opened(gram: Array, own: Truth, symbols: Symbols, precision: Precision) -> Trace:
    """G as a problem of its own, whose unknowns are a₁, a₂, …"""
    tags = own.problem.names
    unknowns = [Symbol("a", tag) for tag in tags]
    symbols = symbols._replace(variables=unknowns, tags=tags, covariance=GRAM, matrix=GRAM)
    start = MatrixStep("given", (), GRAM, Matrix(gram.rows))
    return Trace(own, symbols, precision, (start,), None, False)


def _by_quoting(
    gram: Gram, x: Array, wanted: Sequence[int], truth: Truth, precision: Precision
) -> tuple[Gram, Sequence[Expr], Lifted | None]:
    names, true = [EIGENVALUE.sub(k + 1) for k in range(truth.rank)], truth.eigenvalues
    places = max(precision.matrix_digits, precision.digits + precision.scale) + precision.guard
    answers = [truth.answer(true[k], precision.matrix_digits).number() for k in range(len(names))]
    carried = [truth.quoted(value, places) for value in true[: truth.rank]]
    is_longer = places > precision.matrix_digits and not all(a.is_exact for a in answers)
    longer = list(map(stated, names, carried)) if is_longer else []
    gram = gram._replace(values=list(map(stated, names, answers)), longer=longer)
    if not (gram.array and wanted):
        return gram, carried, None
    left = Array(Symbol("left"), left_vectors(truth, precision.carried + 1))
    found = {k: [row[k] for row in left.rows] for k in wanted}
    lifted = unless_hopeless(lambda: _lifted(x, found, LEFT_VECTOR, truth, precision), precision)
    return gram._replace(left=left), carried, lifted


def _lifted(
    x: Array, found: dict[int, list[Expr]], letter: Symbol, truth: Truth, precision: Precision
) -> Lifted | None:
    """v = Xᵀw/‖Xᵀw‖, with the sign of each w chosen so that v keeps the sign rule."""
    multiples, firsts, header, columns = [], [], [], []
    lengths: list[Expr | None] = []
    variables = list(zip(*x.rows, strict=True))
    finer = precision.carried + 1 + (0 if truth.sds else precision.scale // 2)
    for k, w in found.items():
        name, true = letter.sub(k + 1), truth.eigenvectors[k]
        if inner([formulas.dot(column, w).value for column in variables], true) < 0:
            w = list(map(negated, w))
        products = [line(formulas.dot(column, w)) for column in variables]
        places = None if all(p.result.kind is Kind.RATIONAL for p in products) else finer
        products = [product.settled(places) for product in products]
        image = [product.result for product in products]
        squares = _added_up(formulas.squared_length(image))
        length = line(Root(squares.result)).settled(places)
        units = [line(entry / length.result) for entry in image]
        answers = [truth.answer(entry, precision.digits) for entry in true]
        units = [unit.answered(answer) for unit, answer in zip(units, answers, strict=True)]
        multiples += [stated(name, vector(w))] * (letter is MULTIPLE)
        firsts.append((products[0], squares, length, units[0]))
        header += [transposed(x.symbol) * name, UNIT_VECTOR.sub(k + 1)]
        columns += [image, [unit.result for unit in units]]
        lengths += [length.result, None]
    if not found:
        return None
    table = by_columns(header, labels_for(truth.problem), columns)._replace(totals=lengths)
    return Lifted(multiples, *firsts[0], table)


def _with_u_for_v(part: Any) -> Any:
    """Steps, or any part of them. The ordinary stages call every unit eigenvector v."""
    match part:
        case Symbol():
            return LEFT_VECTOR.sub(part.index) if part.name == UNIT_VECTOR.name else part
        case Expr() if part.kind is Kind.SYMBOLIC:
            twin = copy(part)
            for slot in type(part).__slots__:
                setattr(twin, slot, _with_u_for_v(getattr(part, slot)))
            return twin
        case list() | tuple():
            items = map(_with_u_for_v, part)
            return part._make(items) if hasattr(part, "_make") else type(part)(items)
    return part
