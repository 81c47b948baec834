"""The eigenvectors: put each eigenvalue back in, solve, and normalise."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.directions import Elimination, OneRow, elimination, one_row
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.stages.unit_vectors import UnitVector, unit_vectors
from pcasteps.engine.symbols import IDENTITY, UNIT_VECTOR, Symbols
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import NOUGHT, Expr, Kind, Matrix, Number, Symbol, vector
from pcasteps.working.lines import Line, Places, line, settle, stated
from pcasteps.working.rational import places_of

LONGEST_WHOLE_ENTRY = 200  # beyond this, a direction in whole numbers is harder than in decimals


class Eigenspace(NamedTuple):
    """The working for one eigenvalue, which has several vectors if it is repeated."""

    eigenvalue: Line
    system: Line
    solving: OneRow | Elimination
    vectors: Sequence[UnitVector]


class Eigenvectors(NamedTuple):
    """A diagonal matrix has nothing to solve, and gives its `axes` in place of `spaces`."""

    symbol: Symbol
    unknown: Symbol
    spaces: Sequence[Eigenspace]
    axes: Sequence[Line] = ()
    id: str = "eigenvectors"

    @property
    def vectors(self) -> list[UnitVector]:
        return [unit for space in self.spaces for unit in space.vectors]


def eigenvectors(
    values: Eigenvalues, truth: Truth, symbols: Symbols, precision: Precision
) -> Eigenvectors:
    if truth.is_diagonal:
        axes = [
            line(UNIT_VECTOR.sub(k), vector(Number(truth.clean(x), is_answer=True) for x in axis))
            for k, axis in enumerate(truth.eigenvectors, 1)
        ]
        return Eigenvectors(values.symbol, values.unknown, (), axes)
    spaces = []
    for group in truth.groups:
        value = values.values[group[0]]
        space = None
        if precision.exact or values.matrix.kind is value.kind is Kind.RATIONAL:
            space = _eigenspace(values, group, truth, symbols, precision, None)
        if space is None or not (precision.exact or len(group) > 1 or _is_small(space)):
            space = _eigenspace(values, group, truth, symbols, precision, precision.carried)
        spaces.append(space)
    return Eigenvectors(values.symbol, values.unknown, spaces)


def _eigenspace(
    values: Eigenvalues,
    group: range,
    truth: Truth,
    symbols: Symbols,
    precision: Precision,
    places: Places,
) -> Eigenspace:
    first, variables = group[0], symbols.variables
    name, value, true = (
        values.unknown.sub(first + 1),
        values.values[first],
        truth.eigenvectors[first],
    )
    written = Matrix(
        [
            entry - value if i == j and not value.is_exactly(0) else entry
            for j, entry in enumerate(row)
        ]
        for i, row in enumerate(values.matrix.rows)
    )
    shifted = written.refilled(_written_down(entry, places) for entry in written.entries)
    finer = None if places is None else places + 1
    solving: OneRow | Elimination
    if len(variables) == 2:
        system = line(written * vector(variables), vector([NOUGHT, NOUGHT]))
        solving, directions = one_row(shifted, true, variables, finer)
    else:
        system = stated(values.symbol - name * IDENTITY, shifted)
        # Exactly, the last variable that can be free is; in decimals, the largest is the safest.
        weight = (lambda j: bool(true[j])) if places is None else (lambda j: abs(true[j]))
        free = truth.free.get(group) or [max(reversed(range(len(true))), key=weight)]
        solving, directions = elimination(shifted, true, free, variables, finer)
    vectors = unit_vectors(directions, group, truth, precision, finer)
    return Eigenspace(stated(name, value), system, solving, vectors)


def _written_down(entry: Expr, places: Places) -> Expr:
    """A decimal is copied as it stands, and so is anything else that rounding would wipe out."""
    if isinstance(entry, Number) and places_of(entry.value) is not None:
        return entry
    settled = settle(entry, places)
    return settle(entry, None) if entry.is_exact and not settled.value else settled


def _is_small(space: Eigenspace) -> bool:
    return all(abs(entry.value) <= LONGEST_WHOLE_ENTRY for entry in space.vectors[0].direction)
