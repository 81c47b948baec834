"""The eigenvalues: the roots of the characteristic polynomial, by whichever moves suit it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages import roots
from pcasteps.engine.stages.blocks import Block, blocks, whole
from pcasteps.engine.stages.polynomial import Polynomial, characteristic_polynomial, written_out
from pcasteps.engine.symbols import EIGENVALUE, symbols_for
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import negated, polynomial
from pcasteps.working.expressions import NOUGHT, Expr, Kind, Matrix, Number, Symbol, number
from pcasteps.working.lines import Line, TooCoarse, is_longer, line, settle, stated
from pcasteps.working.rational import Rational


class OneBlock(NamedTuple):
    """The start of a block's own working. A lone variable has no determinant to write."""

    variables: Sequence[Symbol]
    written: Line | None = None
    polynomial: Polynomial | None = None
    kind: str = "block"


Move = (
    OneBlock
    | roots.Factored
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

    `carried` are always the true matrix's eigenvalues, as later steps use them. `polynomial` is
    the whole matrix's, if that was needed.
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

    @property
    def longer(self) -> list[Line]:
        """The carried values, if any has more places than its answer."""
        if not any(map(is_longer, self.carried, (answer.result for answer in self.ordered))):
            return []
        return [stated(EIGENVALUE.sub(k), value) for k, value in enumerate(self.carried, 1)]


def eigenvalues(symbol: Symbol, matrix: Matrix, truth: Truth, precision: Precision) -> Eigenvalues:
    unknown, rescaled, factor = EIGENVALUE, None, number(10) ** -precision.scale
    if precision.scale:
        places = None if matrix.is_exact else precision.carried
        matrix = matrix.refilled(settle(entry / factor, places) for entry in matrix.entries)
        rescaled = stated(symbol, factor * matrix)
        symbol, unknown = symbol.marked("prime"), unknown.marked("prime")
    search = _Search(truth, precision, unknown)
    characteristic, parts = None, [whole(truth)] if precision.expands else blocks(truth)
    if truth.is_diagonal:
        diagonal = [row[j] for j, row in enumerate(matrix.rows)]
        found = [search.note(None, sorted(diagonal, key=lambda entry: -entry.value))]
    elif len(parts) == 1:
        characteristic, found = search.solve(parts[0], matrix)
    else:
        found = [move for block in parts for move in search.solve_apart(block, matrix)]
    values = carried = [search.values[k] for k in range(truth.problem.size)]
    scaled_back = []
    if precision.scale:
        for k, value in enumerate(values):
            places = None if value.is_exact else precision.carried + precision.scale
            scaled_back.append(line(EIGENVALUE.sub(k + 1), factor * value).settled(places))
        carried = [worked.result for worked in scaled_back]
        scaled_back = [
            worked.concluded(search.answers[k], precision.exact)
            for k, worked in enumerate(scaled_back)
        ]
    ordered = [stated(EIGENVALUE.sub(k), a.number()) for k, a in enumerate(search.answers, 1)]
    return Eigenvalues(
        symbol, unknown, matrix, values, carried, characteristic,
        found, rescaled, scaled_back, ordered, [block.variables for block in parts],
    )  # fmt: skip


class _Search:
    """Goes from move to move, and gives each root the number that it has in the true order."""

    def __init__(self, truth: Truth, precision: Precision, unknown: Symbol):
        self.truth, self.precision, self.unknown = truth, precision, unknown
        self.unit = QQ(10**precision.scale)
        self.unfound = self._roots_of(whole(truth))
        self.values: dict[int, Expr] = {}
        self.answers = [truth.answer(value, precision.matrix_digits) for value in truth.eigenvalues]

    def solve(self, block: Block, matrix: Matrix) -> tuple[Polynomial | None, list[Found]]:
        self.unfound, part = self._roots_of(block), block.of(matrix)
        if block.is_equal_pair(self.truth) and not self.precision.expands:
            return None, [self.note(*roots.equal_pair(part, self.unknown))]
        rank, places = sum(map(bool, self.unfound.values())), self.precision.matrix_places()
        characteristic = characteristic_polynomial(part, self.unknown, rank, places)
        return characteristic, list(self.moves(block, characteristic.coefficients))

    def solve_apart(self, block: Block, matrix: Matrix) -> list[Found]:
        part, variables = block.of(matrix), block.named(symbols_for(self.truth.problem))
        if len(block.variables) == 1:
            self.unfound = self._roots_of(block)
            return [self.note(OneBlock(variables), part.entries)]
        characteristic, found = self.solve(block, matrix)
        start = OneBlock(variables, written_out(part, self.unknown), characteristic)
        return [Found(start, ()), *found]

    def moves(self, block: Block, coefficients: Sequence[Expr]) -> Iterator[Found]:
        unknown, places = self.unknown, self.precision.carried
        if any(coefficient.kind is Kind.SURD for coefficient in coefficients):
            raise TooCoarse  # sympy left a root that it couldn't see through
        if zeros := [NOUGHT for value in self.unfound.values() if not value]:
            coefficients = coefficients[: -len(zeros)]
            power = unknown ** len(zeros) if len(zeros) > 1 else unknown
            move = roots.Factored(line(power * polynomial(coefficients, unknown), NOUGHT), "zero")
            if len(coefficients) == 2:
                yield self.note(move, [negated(coefficients[1]), *zeros])
                return
            yield self.note(move, zeros)
        factors = [
            [Number(c * self.unit**k) for k, c in enumerate(factor.coefficients)]
            for factor in (block.factors(self.truth) if self.precision.fractions else ())
            for _ in range(factor.multiplicity)
            if factor.coefficients[-1]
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
            if self.precision.scale:
                lines.append(worked)
            elif isinstance(move, roots.Newton | roots.Refined):
                if move.kind == "refined":  # the unrounded root may be just below a rounding tie
                    self.answers[k].reached_by(root - Number(QQ(1, 2 * 10**self.precision.carried)))
                lines.append(stated(name, self.answers[k].reached_by(root)))
            else:
                lines.append(worked.concluded(self.answers[k], self.precision.exact))
        return Found(move, lines)

    def _roots_of(self, block: Block) -> dict[int, Rational]:
        return {k: self.truth.eigenvalues[k] * self.unit for k in block.components}

    def _bracket(self, coefficients: Sequence[Expr], k: int) -> roots.Bracket:
        others = [value for j, value in self.unfound.items() if j != k]
        return roots.bracket(coefficients, self.unfound[k], others, self.precision.carried)
