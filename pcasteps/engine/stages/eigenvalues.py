"""The eigenvalues: the roots of the characteristic polynomial, by whichever moves suit it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages import roots
from pcasteps.engine.stages.polynomial import Polynomial, characteristic_polynomial
from pcasteps.engine.symbols import EIGENVALUE
from pcasteps.engine.truth import structure
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import polynomial
from pcasteps.working.expressions import NOUGHT, Expr, Kind, Matrix, Number, Symbol, number
from pcasteps.working.lines import Line, TooCoarse, line, settle, stated

Move = (
    roots.Factored
    | roots.RationalRoot
    | roots.Quadratic
    | roots.Newton
    | roots.Remainder
    | roots.Refined
)


class Found(NamedTuple):
    """A move (None where the root is there to read), and a line for each eigenvalue it gives."""

    move: Move | None
    lines: Sequence[Line]


class Eigenvalues(NamedTuple):
    """Where a power of ten was taken out, `matrix` and `values` are the smaller problem's.

    `carried` are always the true matrix's eigenvalues, as later steps use them.
    """

    symbol: Symbol
    unknown: Symbol
    matrix: Matrix
    values: Sequence[Expr]
    carried: Sequence[Expr]
    polynomial: Polynomial | None = None
    found: Sequence[Found] = ()
    rescaled: Line | None = None
    scaled_back: Sequence[Line] = ()
    ordered: Sequence[Line] = ()
    blocks: Sequence[Sequence[int]] = ()
    id: str = "eigenvalues"

    def lone_variable(self, root: Expr) -> int | None:
        """The variable that is a block on its own and has this root on the diagonal, if any."""
        lone = (block[0] for block in self.blocks if len(block) == 1)
        return next((j for j in lone if self.matrix.rows[j][j].value == root.value), None)


def eigenvalues(symbol: Symbol, matrix: Matrix, truth: Truth, precision: Precision) -> Eigenvalues:
    unknown, rescaled, factor = EIGENVALUE, None, number(10) ** -precision.scale
    if precision.scale:
        places = None if matrix.is_exact else precision.carried
        matrix = matrix.refilled(settle(entry / factor, places) for entry in matrix.entries)
        rescaled = stated(symbol, factor * matrix)
        symbol, unknown = symbol.marked("prime"), unknown.marked("prime")
    search = _Search(truth, precision, unknown)
    characteristic = None
    if truth.is_diagonal:
        diagonal = [row[j] for j, row in enumerate(matrix.rows)]
        found = [search.note(None, sorted(diagonal, key=lambda entry: -entry.value))]
    else:
        places = precision.matrix_places()
        characteristic = characteristic_polynomial(matrix, unknown, truth.rank, places)
        found = list(search.moves(characteristic.coefficients))
    values = carried = [search.values[k] for k in range(truth.problem.size)]
    scaled_back = []
    if precision.scale:
        for k, value in enumerate(values):
            places = None if value.is_exact else precision.carried + precision.scale
            scaled_back.append(line(EIGENVALUE.sub(k + 1), factor * value).settled(places))
        carried = [worked.result for worked in scaled_back]
        scaled_back = [worked.answered(search.answers[k]) for k, worked in enumerate(scaled_back)]
    ordered = [stated(EIGENVALUE.sub(k), a.number()) for k, a in enumerate(search.answers, 1)]
    blocks = structure.blocks(truth.covariance) if truth.problem.size > 2 else ()
    return Eigenvalues(
        symbol, unknown, matrix, values, carried, characteristic,
        found, rescaled, scaled_back, ordered, blocks,
    )  # fmt: skip


class _Search:
    """Goes from move to move, and gives each root the number that it has in the true order."""

    def __init__(self, truth: Truth, precision: Precision, unknown: Symbol):
        self.truth, self.precision, self.unknown = truth, precision, unknown
        self.unit = QQ(10**precision.scale)
        self.unfound = {k: value * self.unit for k, value in enumerate(truth.eigenvalues)}
        self.values: dict[int, Expr] = {}
        self.answers = [truth.answer(value, precision.matrix_digits) for value in truth.eigenvalues]

    def moves(self, coefficients: Sequence[Expr]) -> Iterator[Found]:
        unknown, places = self.unknown, self.precision.carried
        if any(coefficient.kind is Kind.SURD for coefficient in coefficients):
            raise TooCoarse  # sympy left a root that it couldn't see through
        if zeros := self.truth.problem.size - self.truth.rank:
            coefficients = coefficients[:-zeros]
            product = (unknown**zeros if zeros > 1 else unknown) * polynomial(coefficients, unknown)
            yield self.note(roots.Factored(line(product, NOUGHT), "zero"), [NOUGHT] * zeros)
        factors = [
            [Number(c * self.unit**k) for k, c in enumerate(factor.coefficients)]
            for factor in self.truth.factors
            for _ in range(factor.multiplicity)
            if factor.coefficients[-1] and self.precision.fractions
        ]
        for root in sorted(-factor[1].value for factor in factors if len(factor) == 2):
            if len(coefficients) > 3:
                division, coefficients = roots.divide_out(coefficients, Number(root), unknown)
                yield self.note(division, [division.root])
        remaining = [coefficients]
        if len(coefficients) == 5 and len(factors) == 2:
            first, second = (polynomial(factor, unknown) for factor in factors)
            yield self.note(roots.Factored(line(first * second, NOUGHT), "quadratics"), [])
            remaining = [*factors]
        elif len(coefficients) == 5:
            brackets = [self._bracket(coefficients, k) for k in self.unfound]
            refined = [roots.refine(coefficients, around, places) for around in brackets]
            yield self.note(roots.Refined(brackets), refined)
            return
        elif len(coefficients) == 4:
            start = self._bracket(coefficients, min(self.unfound))
            method, largest = roots.newton(coefficients, start, unknown, places)
            yield self.note(method, [largest])
            others, rest = roots.remainder(coefficients, largest, places)
            yield self.note(others, [])
            remaining = [rest]
        for factor in remaining:
            if len(factor) == 2:
                yield self.note(None, [Number(-factor[1].value)])
            else:
                yield self.note(*roots.quadratic(factor, unknown, self.precision.places()))

    def note(self, move: Move | None, found: Sequence[Expr]) -> Found:
        """Record roots, which come largest first."""
        numbers = []
        for root in found:
            numbers.append(min(self.unfound, key=lambda k: abs(self.unfound[k] - root.value)))
            del self.unfound[numbers[-1]]
        lines = []
        for k, root in zip(sorted(numbers), found, strict=True):
            name = self.unknown.sub(k + 1)
            worked = stated(name, root) if isinstance(root, Number) else line(name, root)
            if root.is_exact:
                worked = worked.settled(None)
            if root.kind is not Kind.RATIONAL and not self.precision.exact:
                worked = worked.settled(self.precision.carried)
            if worked.result.value < 0:
                raise TooCoarse
            self.values[k] = worked.result
            lines.append(worked if self.precision.scale else worked.answered(self.answers[k]))
        return Found(move, lines)

    def _bracket(self, coefficients: Sequence[Expr], k: int) -> roots.Bracket:
        others = [value for j, value in self.unfound.items() if j != k]
        return roots.bracket(coefficients, self.unfound[k], others, self.precision.carried)
