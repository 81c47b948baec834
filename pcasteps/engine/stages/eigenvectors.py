"""The eigenvectors: put each eigenvalue back in, solve, and normalise."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.blocks import Block, blocks
from pcasteps.engine.stages.directions import (
    CrossProduct,
    Direction,
    Elimination,
    OneRow,
    cross_product,
    elimination,
    one_row,
)
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.stages.polynomial import less
from pcasteps.engine.stages.unit_vectors import UnitVector, unit_vectors
from pcasteps.engine.symbols import DIRECTION, IDENTITY, UNIT_VECTOR, Symbols
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import NOUGHT, Expr, Kind, Number, Symbol, number, vector
from pcasteps.working.lines import Line, Places, is_decimal, line, settle, stated

LONGEST_WHOLE_ENTRY = 200  # beyond this, a direction in whole numbers is harder than in decimals


class Known(NamedTuple):
    """Directions that need no solving: a lone variable's "axis", or an equal pair's "diagonals"."""

    directions: Sequence[Expr]
    kind: str


class Eigenspace(NamedTuple):
    """The working for one eigenvalue in one block, which has several vectors if it is repeated.

    An equal pair's two eigenvalues are worked together, and `eigenvalue` is the larger.
    """

    eigenvalue: Line
    system: Line | None
    solving: Known | OneRow | CrossProduct | Elimination
    vectors: Sequence[UnitVector]
    block: Sequence[Symbol]


class Eigenvectors(NamedTuple):
    """A diagonal matrix has nothing to solve, and gives its `axes` in place of `spaces`."""

    symbol: Symbol
    unknown: Symbol
    spaces: Sequence[Eigenspace]
    axes: Sequence[Line] = ()
    id: str = "eigenvectors"

    @property
    def vectors(self) -> list[UnitVector]:
        units = (unit for space in self.spaces for unit in space.vectors)
        return sorted(units, key=lambda unit: unit.number)


def eigenvectors(
    values: Eigenvalues,
    truth: Truth,
    symbols: Symbols,
    precision: Precision,
    leading: int | None = None,
) -> Eigenvectors:
    """Work the first `leading` components, or all of them."""
    wanted = range(truth.problem.size)[:leading]
    if truth.is_diagonal:
        axes = [
            line(UNIT_VECTOR.sub(k), vector(Number(truth.clean(x), is_answer=True) for x in axis))
            for k, axis in enumerate(truth.eigenvectors[:leading], 1)
        ]
        return Eigenvectors(values.symbol, values.unknown, (), axes)
    spaces = []
    for block in blocks(truth):
        is_known = len(block.variables) == 1 or block.is_equal_pair(truth)
        for group in [wanted] if is_known else truth.groups:
            if components := [k for k in block.components if k in group and k in wanted]:
                part = _Part(
                    values, block._replace(components=components), truth, symbols, precision
                )
                spaces.append(part.known() if is_known else part.solved(group))
    spaces.sort(key=lambda space: space.vectors[0].number)
    return Eigenvectors(values.symbol, values.unknown, spaces)


class _Part:
    """Some of a block's components, which are worked together."""

    def __init__(
        self,
        values: Eigenvalues,
        block: Block,
        truth: Truth,
        symbols: Symbols,
        precision: Precision,
    ):
        self.values, self.block, self.truth, self.precision = values, block, truth, precision
        self.variables, first = block.named(symbols), block.components[0]
        self.name, self.value = values.unknown.sub(first + 1), values.values[first]
        self.true = [truth.eigenvectors[first][j] for j in block.variables]

    def known(self) -> Eigenspace:
        one = number(1)
        if len(self.true) == 1:
            known, directions = Known((), "axis"), [[one]]
        else:
            directions = [[one, one], [one, number(-1)]]
            known = Known([vector(self._padded(d)) for d in directions], "diagonals")
            if self.true[0] * self.true[1] < 0:
                directions.reverse()
        return self._space(None, known, directions, None)

    def solved(self, group: range) -> Eigenspace:
        """Exactly, where that leads to small whole numbers, and otherwise in decimals."""
        free = [
            i for i, j in enumerate(self.block.variables) if j in self.truth.free.get(group, ())
        ]
        kind = max(self.block.of(self.values.matrix).kind, self.value.kind)
        is_even = kind is Kind.SURD and len({abs(self.truth.clean(x)) for x in self.true if x}) == 1
        if self.precision.exact or kind is Kind.RATIONAL or is_even:
            space = self._solved(free, None)
            if self.precision.exact or len(free) > 1 or _is_small(space):
                return space
        return self._solved(free, self.precision.carried)

    def _solved(self, free: list[int], places: Places) -> Eigenspace:
        true, variables, written = self.true, self.variables, self.block.of(self.values.matrix)
        if not self.value.is_exactly(0):
            written = less(written, self.value)
        shifted = written.refilled(_written_down(entry, places) for entry in written.entries)
        finer = None if places is None else places + 1
        system = None
        solving: OneRow | CrossProduct | Elimination
        if len(variables) == 2:
            system = line(written * vector(variables), vector([NOUGHT, NOUGHT]))
            solving, directions = one_row(shifted, true, variables, finer)
        elif len(variables) == 3 and len(free) < 2:
            name = DIRECTION.sub(self.block.components[0] + 1)
            solving, directions, finer = cross_product(name, shifted, true, variables, places)
        else:
            system = stated(self.values.symbol - self.name * IDENTITY, shifted)
            if len(variables) < self.truth.problem.size:
                system = line(shifted * vector(variables), vector([NOUGHT] * len(variables)))
            # Exactly, the last variable that can be free is; in decimals, the largest is safest.
            weight = (lambda j: bool(true[j])) if places is None else (lambda j: abs(true[j]))
            free = free or [max(reversed(range(len(true))), key=weight)]
            solving, directions = elimination(shifted, true, free, variables, finer)
        return self._space(system, solving, directions, finer)

    def _space(
        self,
        system: Line | None,
        solving: Known | OneRow | CrossProduct | Elimination,
        directions: Sequence[Direction],
        places: Places,
    ) -> Eigenspace:
        padded = list(map(self._padded, directions))
        vectors = unit_vectors(padded, self.block.components, self.truth, self.precision, places)
        return Eigenspace(stated(self.name, self.value), system, solving, vectors, self.variables)

    def _padded(self, direction: Direction) -> Direction:
        """With 0 for each variable outside the block."""
        entries = dict(zip(self.block.variables, direction, strict=True))
        return [entries.get(j, number(0)) for j in range(self.truth.problem.size)]


def _written_down(entry: Expr, places: Places) -> Expr:
    """A decimal is copied as it stands, and so is anything else that rounding would wipe out."""
    if is_decimal(entry):
        return entry
    settled = settle(entry, places)
    return settle(entry, None) if entry.is_exact and not settled.value else settled


def _is_small(space: Eigenspace) -> bool:
    return all(
        entry.kind is Kind.RATIONAL and abs(entry.value) <= LONGEST_WHOLE_ENTRY
        for entry in space.vectors[0].direction
    )
