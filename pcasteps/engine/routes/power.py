"""Power iteration: multiply and rescale until the vector settles, deflate, and go again."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.routes.data_matrix import transposed
from pcasteps.engine.routes.last_resort import unless_hopeless
from pcasteps.engine.symbols import EIGENVALUE, UNIT_VECTOR
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import negated
from pcasteps.working.expressions import NOUGHT, UNITY, Expr, Matrix, Root, Symbol, vector
from pcasteps.working.lines import Line, TooCoarse, WorkedRow, WorkedTable, line, settle, stated
from pcasteps.working.rational import Rational, magnitude

W = Symbol("trial")
SLOWEST = QQ(9, 10)  # of the next eigenvalue to this one; it takes 22 rounds for each place
MOST_ROUNDS = 1000
LEAST_OVERLAP = QQ(1, 100)  # a start with less of the wanted vector may lose it all to rounding
LONGEST_TABLE, HEAD, TAIL = 10, 4, 2


class Iteration(NamedTuple):
    """It starts from an `axis`, counted from 0, or else from (1, …, 1)."""

    start: Line
    axis: int | None
    first_round: Sequence[Line]
    rounds: WorkedTable
    quotient: Sequence[Line]
    is_negated: bool


class Pair(NamedTuple):
    """A component, found from the matrix `symbol`. One with no `iteration` is quoted, for a
    `reason`: "zero", "tie", "slow" or "rounding". `longer` then gives it to more places."""

    number: int
    symbol: Symbol
    value: Line
    unit: Line
    carried_value: Expr
    carried_vector: Sequence[Expr]
    iteration: Iteration | None = None
    reason: str = ""
    longer: Sequence[Line] = ()
    entry: Line | None = None  # of the deflated matrix
    deflated: Line | None = None


class Power(NamedTuple):
    """`others` quotes the eigenvalues of the components that are not needed."""

    vector_places: int
    matrix_places: int
    pairs: Sequence[Pair]
    others: Sequence[Line]
    carried: Sequence[Expr]
    id: str = "power"


def power_iteration(
    count: int, symbol: Symbol, matrix: Matrix, truth: Truth, precision: Precision
) -> Power:
    """The first `count` eigenpairs."""
    if precision.exact:
        raise TooCoarse  # iteration only ever comes close
    size, pairs = truth.problem.size, []
    # Deflating multiplies a vector's error by its eigenvalue.
    vector_places = precision.carried + 1 + max(0, magnitude(truth.eigenvalues[0]))
    method = _Method(truth, precision, vector_places, precision.carried + 1 + precision.scale)
    for k in range(count):
        pair = method.pair(k, symbol, matrix)
        if k < min(size - 1, truth.rank):
            symbol = Symbol("deflated", k + 1)
            entry, matrix = method.deflate(pair, matrix)
            pair = pair._replace(entry=entry, deflated=stated(symbol, matrix))
        pairs.append(pair)
    others = [
        stated(EIGENVALUE.sub(k + 1), truth.quoted(truth.eigenvalues[k], method.matrix_places))
        for k in range(count, size)
    ]
    carried = [*(pair.carried_value for pair in pairs), *(other.result for other in others)]
    return Power(vector_places, method.matrix_places, pairs, others, carried)


class _Method(NamedTuple):
    truth: Truth
    precision: Precision
    vector_places: int
    matrix_places: int

    def pair(self, k: int, symbol: Symbol, matrix: Matrix) -> Pair:
        values = (*self.truth.eigenvalues, 0)
        if not values[k]:
            return self._quoted(k, symbol, "zero")
        if any(k in group and len(group) > 1 for group in self.truth.groups):
            return self._quoted(k, symbol, "tie")
        if self.truth.clean(values[k + 1] / values[k]) > SLOWEST:
            return self._quoted(k, symbol, "slow")
        found = unless_hopeless(lambda: self._iterated(k, symbol, matrix), self.precision)
        return found or self._quoted(k, symbol, "rounding")

    def deflate(self, pair: Pair, matrix: Matrix) -> tuple[Line, Matrix]:
        """The matrix less λvvᵀ, and the line for its first entry."""
        value, v = pair.carried_value, pair.carried_vector
        entries = [
            entry - (value * a**2 if i == j else value * a * b)
            for i, (row, a) in enumerate(zip(matrix.rows, v, strict=True))
            for j, (entry, b) in enumerate(zip(row, v, strict=True))
        ]
        deflated = matrix.refilled(settle(entry, self.matrix_places) for entry in entries)
        unless_hopeless(lambda: self._check(deflated, pair.number), self.precision)
        return line(entries[0]).rewritten(deflated.entries[0]), deflated

    def _check(self, deflated: Matrix, removed: int) -> None:
        """A question may ask for it, so it must be as accurate as an answer."""
        truth, places = self.truth, self.precision.matrix_digits
        values, columns = truth.eigenvalues[removed:], zip(*truth.eigenvectors, strict=True)
        rows = [row[removed:] for row in columns]
        for printed, a in zip(deflated.rows, rows, strict=True):
            for entry, b in zip(printed, rows, strict=True):
                true = truth.answer(
                    inner(values, [x * y for x, y in zip(a, b, strict=True)]), places
                )
                if not true.is_tie:
                    true.reached_by(entry)

    def _iterated(self, k: int, symbol: Symbol, matrix: Matrix) -> Pair:
        truth, precision, true = self.truth, self.precision, self.truth.eigenvectors[k]
        sizes = [abs(truth.clean(entry)) for entry in true]
        axis = None if abs(sum(true)) >= LEAST_OVERLAP else sizes.index(max(sizes))
        start: list[Expr] = [UNITY if axis in (None, j) else NOUGHT for j in range(len(true))]
        w, rounds, seen = start, [self._round(symbol, matrix, start)], {_values(start)}
        # Rounding can keep a last digit going round in a circle, so any repeat ends the rounds.
        while _values(after := rounds[-1][2].entries) not in seen:
            if len(rounds) == MOST_ROUNDS:
                raise TooCoarse
            seen.add(_values(w := list(after)))
            rounds.append(self._round(symbol, matrix, w))
        image = rounds[-1][0].entries
        top = line(transposed(W) * symbol * W, formulas.dot(w, image)).settled(self.matrix_places)
        bottom = line(transposed(W) * W, formulas.squared_length(w)).settled(self.vector_places)
        value = line(EIGENVALUE.sub(k + 1), top.result / bottom.result).settled(self.matrix_places)
        if value.result.value <= 0:
            raise TooCoarse
        is_negated = inner(_values(w), true) < 0
        v = list(map(negated, w)) if is_negated else w
        iteration = Iteration(
            line(W, vector(start)),
            axis,
            rounds[0],
            _table(symbol, rounds),
            (top, bottom),
            is_negated,
        )
        unit = stated(UNIT_VECTOR.sub(k + 1), vector(v))
        return Pair(
            k + 1, symbol,
            value.answered(truth.answer(truth.eigenvalues[k], precision.matrix_digits)),
            unit.answered(*(truth.answer(entry, precision.digits) for entry in true)),
            value.result, v, iteration,
        )  # fmt: skip

    def _round(self, symbol: Symbol, matrix: Matrix, w: Sequence[Expr]) -> tuple[Line, Line, Line]:
        """The product, its length, and the next vector."""
        product = line(symbol * W, vector(formulas.dot(row, w) for row in matrix.rows))
        product = product.settled(self.matrix_places)
        length = line(Root(formulas.squared_length(product.entries))).settled(self.matrix_places)
        after = line(UNITY / length.result * product.result).settled(self.vector_places)
        return product, length, after

    def _quoted(self, k: int, symbol: Symbol, reason: str) -> Pair:
        truth, precision = self.truth, self.precision
        value, true = truth.eigenvalues[k], truth.eigenvectors[k]
        names = EIGENVALUE.sub(k + 1), UNIT_VECTOR.sub(k + 1)
        answers = (
            truth.answer(value, precision.matrix_digits).number(),
            vector(truth.answer(entry, precision.digits).number() for entry in true),
        )
        carried = truth.quoted(value, self.matrix_places)
        v = vector(truth.quoted(entry, self.vector_places) for entry in true)
        is_used = (True, k < min(len(true) - 1, truth.rank))  # a vector is used only to deflate
        longer = [
            stated(name, more)
            for name, answer, more, used in zip(names, answers, (carried, v), is_used, strict=True)
            if used and not answer.is_exact
        ]
        first, second = map(stated, names, answers)
        return Pair(k + 1, symbol, first, second, carried, v.entries, None, reason, longer)


def _table(symbol: Symbol, rounds: Sequence[Sequence[Line]]) -> WorkedTable:
    rows = [WorkedRow(str(k), [part.result for part in one]) for k, one in enumerate(rounds, 1)]
    shown = rows if len(rows) <= LONGEST_TABLE else [*rows[:HEAD], *rows[-TAIL:]]
    return WorkedTable([symbol * W], shown, (), len(rows) - len(shown), HEAD)


def _values(entries: Sequence[Expr]) -> tuple[Rational, ...]:
    return tuple(entry.value for entry in entries)
