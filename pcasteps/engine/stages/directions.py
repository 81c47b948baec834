"""Solve (S − λI)v = 0 for directions, which are not yet of length 1.

With a rounded λ the matrix is invertible, and honest row reduction would leave only v = 0. So the
free variables come from the truth, and the rows that are left over are set aside.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine.truth.spectrum import inner
from pcasteps.working.algebra import combination, negated
from pcasteps.working.expressions import NOUGHT, UNITY, Cross, Expr, Matrix, Number, Symbol, vector
from pcasteps.working.lines import Line, Places, TooCoarse, line, settle
from pcasteps.working.rational import Rational, magnitude, rounded

STEEP = 10  # a slope beyond this, or below its inverse, is nearly along an axis

Direction = Sequence[Expr]


class OneRow(NamedTuple):
    """Two variables: one row is solved for one variable. `lean` is the axis it is close to."""

    equation: Line
    solved: Line
    lean: str | None
    kind: str = "row"


class CrossProduct(NamedTuple):
    """Three variables: the direction is perpendicular to two of the `rows` of the `equations`.

    `short` is the line `product` without its middle.
    """

    equations: Sequence[Line]
    rows: Sequence[int]
    product: Line
    short: Line
    kind: str = "cross_product"


class Sweep(NamedTuple):
    """One pivot: the row operations that clear its column, and the matrix after them."""

    row: int
    variable: Symbol
    operations: Sequence[Line]
    matrix: Matrix


class BackSubstitution(NamedTuple):
    choice: Sequence[Line]
    lines: Sequence[Line]


class Elimination(NamedTuple):
    """`equations` are the rows that hold a pivot, and the others are `spare`. `are_zero` is false
    if rounding has left something in those."""

    sweeps: Sequence[Sweep]
    equations: Sequence[Line]
    free: Sequence[Symbol]
    spare: Sequence[int]
    are_zero: bool
    solutions: Sequence[BackSubstitution]
    kind: str = "elimination"


def one_row(
    shifted: Matrix, true: Sequence[Rational], variables: Sequence[Symbol], places: Places
) -> tuple[OneRow, list[Direction]]:
    """Set x = 1 and use the first row, unless that means dividing by a small number."""
    across, up = map(abs, true)
    lean = None
    if places is not None and max(across, up) > STEEP * min(across, up):
        lean = "vertical" if up > across else "horizontal"
    first, second = shifted.rows
    row = second if lean == "horizontal" else first
    fixed, other = (1, 0) if lean == "vertical" else (0, 1)
    top, bottom = (negated(row[fixed]), row[other])
    if bottom.value < 0:
        top, bottom = row[fixed], negated(bottom)
    slope = top if bottom.is_exactly(1) else settle(top / bottom, _showing(top / bottom, places))
    solved = line(variables[other], combination([(slope, variables[fixed])]))
    if places is not None and not bottom.is_exactly(1):
        solved = line(variables[other], top / bottom * variables[fixed])
        relation = "=" if slope.value == (top / bottom).value else "≈"
        solved = solved.then(combination([(slope, variables[fixed])]), relation)
    direction = (slope, UNITY) if fixed else (UNITY, slope)
    return OneRow(_equation(row, variables), solved, lean), [direction]


def cross_product(
    name: Symbol,
    shifted: Matrix,
    true: Sequence[Rational],
    variables: Sequence[Symbol],
    places: Places,
) -> tuple[CrossProduct, list[Direction], Places]:
    """The direction may be of any size, so it is kept to a number of figures and not of places."""
    spare = _spare_row([abs(entry) for entry in true], places)
    used = [i for i in range(3) if i != spare]
    cross = Cross(*(vector(shifted.rows[i]) for i in used))
    entries = cross.expanded.entries
    largest = max(abs(entry.value) for entry in entries)
    if not largest:
        raise TooCoarse
    if places is not None:
        places = max(0, places - magnitude(largest) - (largest < 1))
    way = inner([entry.value for entry in entries], true)
    direction = vector(
        # What has not the true entry's sign is only the trace of rounding.
        settle(entry, _showing(entry, places) if entry.value * x * way > 0 else places)
        for entry, x in zip(entries, true, strict=True)
    )
    start = line(name, cross)
    product, short = (
        worked.then(direction) if places is None else worked.rewritten(direction)
        for worked in (start.then(cross.expanded), start)
    )
    equations = [_equation(row, variables) for row in shifted.rows]
    solving = CrossProduct(equations, [i + 1 for i in used], product, short)
    return solving, [direction.entries], places


def elimination(
    shifted: Matrix,
    true: Sequence[Rational],
    free: Sequence[int],
    variables: Sequence[Symbol],
    places: Places,
) -> tuple[Elimination, list[Direction]]:
    """Clear one column after another, then work back from each free variable. With one pivot
    there is nothing to clear, since every row is a multiple of that one."""
    rows = [list(row) for row in shifted.rows]
    spare = list(range(len(rows)))
    columns = [j for j in spare if j not in free]
    sweeps, pivots = [], []
    for c in columns:
        r = _pivot({i: abs(rows[i][c].value) for i in spare}, places)
        spare.remove(r)
        pivots.append((r, c))
        targets = [i for i in spare if rows[i][c].value and len(columns) > 1]
        operations = [_clear(rows, i, r, c, places) for i in targets]
        if operations:
            sweeps.append(Sweep(r + 1, variables[c], operations, Matrix(rows)))
    solutions, directions = [], list[Direction]()
    for one in free:
        known: dict[int, Expr] = {j: UNITY if j == one else NOUGHT for j in free}
        choice, lines = [line(variables[j], value) for j, value in known.items()], []
        for r, c in reversed(pivots):
            is_negative = rows[r][c].value < 0
            pivot = negated(rows[r][c]) if is_negative else rows[r][c]
            rest = combination(
                (rows[r][j] if is_negative else negated(rows[r][j]), value)
                for j, value in sorted(known.items())
                if not value.is_exactly(0)
            )
            solved = rest if rest.is_exactly(0) or pivot.is_exactly(1) else rest / pivot
            # What has not the true entry's sign is only the trace of rounding.
            is_real = len(free) == 1 and solved.value * true[c] * true[one] > 0
            enough = _showing(solved, places) if is_real else places
            lines.append(line(variables[c], solved).settled(enough))
            known[c] = lines[-1].result
        solutions.append(BackSubstitution(choice, lines))
        directions.append([value for _, value in sorted(known.items())])
    are_zero = not any(entry.value for i in spare for entry in rows[i])
    named, numbers = [variables[j] for j in free], [i + 1 for i in spare]
    equations = [_equation(rows[r], variables) for r, _ in pivots]
    return Elimination(sweeps, equations, named, numbers, are_zero, solutions), directions


def _equation(row: Sequence[Expr], variables: Sequence[Symbol]) -> Line:
    return line(combination(zip(row, variables, strict=True)), NOUGHT)


def _spare_row(sizes: Sequence[Rational], places: Places) -> int:
    """Two rows' cross product is in proportion to the true vector's entry for the third.

    Exactly, any entry but 0 will do. In decimals the largest loses least to rounding, unless the
    other two are equal in size: their own two rows are rounded alike, which keeps them equal.
    """
    if places is None:
        return max(i for i, size in enumerate(sizes) if size)
    for i, size in enumerate(sizes):
        if STEEP * size > max(sizes) and _vanishes(Number(sizes[i - 1] - sizes[i - 2]), places):
            return i
    return max(range(3), key=sizes.__getitem__)


def _vanishes(entry: Expr, places: Places) -> bool:
    return places is not None and not rounded(entry.value, places)


def _showing(entry: Expr, places: Places) -> Places:
    """Enough places for a direction's entry not to vanish, since its sign may set the vector's."""
    while places is not None and entry.value and _vanishes(entry, places):
        places += 1
    return places


def _pivot(sizes: dict[int, Rational], places: Places) -> int:
    """The first row that will do. In decimals a small pivot won't, as it magnifies rounding."""
    largest = max(sizes.values())
    if not largest:
        raise TooCoarse
    return next(i for i, size in sizes.items() if size and (places is None or 2 * size > largest))


def _clear(rows: list[list[Expr]], i: int, r: int, c: int, places: Places) -> Line:
    """Take a multiple of the pivot row r from row i, to leave 0 in column c."""
    above, below = (negated(x) if x.value < 0 else x for x in (rows[i][c], rows[r][c]))
    size = settle(above / below, None) if places is None else above / below
    adds = rows[i][c].value * rows[r][c].value < 0

    def combined(target: Expr, pivot: Expr) -> Expr:
        multiple = pivot if size.is_exactly(1) else size * pivot
        return target + multiple if adds else target - multiple

    def written(target: Expr, pivot: Expr) -> Expr:
        """What is left when larger numbers cancel may vanish, but not what was small all along."""
        entry = combined(target, pivot)
        return settle(entry, _showing(entry, places) if _vanishes(target, places) else places)

    rows[i] = [
        NOUGHT if j == c else written(target, pivot) if pivot.value else target
        for j, (target, pivot) in enumerate(zip(rows[i], rows[r], strict=True))
    ]
    name = Symbol("row", i + 1)
    return line(name).then(combined(name, Symbol("row", r + 1)), "←")
