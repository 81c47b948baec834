"""From directions to unit vectors: Gram–Schmidt where there are several, then normalising."""

from collections.abc import Sequence
from math import gcd, lcm
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.directions import Direction
from pcasteps.engine.symbols import DIRECTION, UNIT_VECTOR
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import combination, entrywise
from pcasteps.working.expressions import UNITY, Expr, Kind, Matrix, Number, Root, Symbol, vector
from pcasteps.working.lines import Line, Places, line, settle
from pcasteps.working.rational import Rational
from pcasteps.working.surds import as_fraction

LARGEST_SQUARED_LENGTH = 100  # beyond this, a unit vector reads better with its length in front


class UnitVector(NamedTuple):
    """Component `number` is `direction`, negated or not, over `length`.

    `found` is the direction as it was solved for. `perpendicular` (Gram–Schmidt) and `whole`
    (clearing fractions) are what was done to it since.
    """

    number: int
    found: Expr
    perpendicular: Sequence[Line]
    whole: Line | None
    direction: Direction
    length: Line
    is_negated: bool
    unit: Line
    hides_its_sign: bool

    @property
    def direction_vector(self) -> Expr:
        return vector(self.direction)

    @property
    def unrounded(self) -> Expr:
        return self.unit.sides[1]


def unit_vectors(
    directions: Sequence[Direction],
    group: Sequence[int],
    truth: Truth,
    precision: Precision,
    places: Places,
) -> list[UnitVector]:
    vectors: list[UnitVector] = []
    for k, found in zip(group, directions, strict=False):
        name = DIRECTION.sub(k + 1)
        perpendicular = _gram_schmidt(name, found, vectors, places)
        direction = perpendicular[-1].entries if perpendicular else found
        true = truth.eigenvectors[k]
        whole = _in_whole_numbers(direction, true) if places is None else None
        direction = whole.entries if whole else direction
        length = _length(direction, places)
        is_negated = inner([entry.value for entry in direction], true) < 0
        scaled: Expr = vector(direction)
        if not length.result.is_exactly(1):
            scaled = UNITY / length.result * scaled
        unit = line(UNIT_VECTOR.sub(k + 1), -scaled if is_negated else scaled)
        if places is None and any(entry.kind is Kind.SURD for entry in direction):
            unit = _simplified(unit)
        unit = unit.answered(*(truth.answer(entry, precision.digits) for entry in true))
        vectors.append(
            UnitVector(
                k + 1, vector(found), perpendicular, whole, direction, length, is_negated, unit,
                truth.hides_sign(k + 1, precision.digits),
            )
        )  # fmt: skip
    return vectors


def whole_number_factor(values: Sequence[Rational]) -> Rational:
    """The multiplier that turns fractions into the smallest whole numbers in the same ratio."""
    common = lcm(*(value.denominator for value in values))
    return QQ(common, gcd(*(int(value * common) for value in values)))


def _in_whole_numbers(direction: Direction, true: Sequence[Rational]) -> Line | None:
    """The multiple in the smallest whole numbers, if there is one and this isn't it already."""
    factor: Expr = UNITY
    entries = direction
    if any(entry.kind is Kind.SURD for entry in direction):
        factor = UNITY / next(entry for entry in direction if entry.value)
        entries = [settle(factor * entry, None) for entry in direction]
        if any(entry.kind is Kind.SURD for entry in entries):
            return None
    values = [entry.value for entry in entries]
    times = whole_number_factor(values)
    if times == 1 and factor is UNITY:
        return None
    factor = settle(Number(times if inner(values, true) > 0 else -times) * factor, None)
    return line(factor * vector(direction)).settled(None)


def _simplified(unit: Line) -> Line:
    """With the length divided in, if each entry is then as short as √3/2."""
    exact = entrywise(unit.result)
    assert exact
    squares = [settle(entry**2, None) for entry in exact.entries]
    if isinstance(unit.result, Matrix) or not all(
        x.kind is Kind.RATIONAL and x.value.denominator <= LARGEST_SQUARED_LENGTH for x in squares
    ):
        return unit
    sizes = (as_fraction(settle(Root(square), None)) for square in squares)
    signed = zip(sizes, exact.entries, strict=True)
    return unit.then(vector(-size if entry.value < 0 else size for size, entry in signed))


def _length(direction: Direction, places: Places) -> Line:
    squares = formulas.squared_length([entry for entry in direction if not entry.is_exactly(0)])
    worked = line(Root(squares))
    if places is not None:
        return worked.settled(places)
    root = Root(settle(squares, None))
    return worked.then(Number(root.value) if root.kind is Kind.RATIONAL else root)


def _gram_schmidt(
    name: Symbol, found: Direction, earlier: Sequence[UnitVector], places: Places
) -> list[Line]:
    """Take off the part of a direction that lies along each earlier one."""
    lines = [
        line(
            Symbol("m", other.number),
            formulas.dot(found, other.direction) / formulas.squared_length(other.direction),
        ).settled(places)
        for other in earlier
    ]
    if not any(worked.result.value for worked in lines):
        return []
    parts = [
        (settle(-worked.result, places), vector(other.direction))
        for worked, other in zip(lines, earlier, strict=True)
    ]
    return [*lines, line(name, combination([(UNITY, vector(found)), *parts])).settled(places)]
