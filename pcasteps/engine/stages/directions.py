"""Solve (S − λI)v = 0 for directions, which are not yet of length 1.

With a rounded λ the matrix is invertible, and honest row reduction would leave only v = 0. So the
free variables come from the truth, and the rows that are left over are set aside.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.working.algebra import combination, negated
from pcasteps.working.expressions import NOUGHT, UNITY, Expr, Matrix, Symbol
from pcasteps.working.lines import Line, Places, TooCoarse, line, settle
from pcasteps.working.rational import Rational, rounded

STEEP = 10  # a slope beyond this, or below its inverse, is nearly along an axis

Direction = Sequence[Expr]


class OneRow(NamedTuple):
    """Two variables: one row is solved for one variable. `lean` is the axis it is close to."""

    equation: Line
    solved: Line
    lean: str | None
    kind: str = "row"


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
    """`spare` rows hold no pivot; `are_zero` is false if rounding has left something in them."""

    sweeps: Sequence[Sweep]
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
    slope = settle(top / bottom, _showing(top / bottom, places))
    solved = line(variables[other], combination([(slope, variables[fixed])]))
    if places is not None:
        solved = line(variables[other], top / bottom * variables[fixed])
        relation = "=" if slope.value == (top / bottom).value else "≈"
        solved = solved.then(combination([(slope, variables[fixed])]), relation)
    equation = line(combination(zip(row, variables, strict=True)), NOUGHT)
    direction = (slope, UNITY) if fixed else (UNITY, slope)
    return OneRow(equation, solved, lean), [direction]


def elimination(
    shifted: Matrix,
    true: Sequence[Rational],
    free: Sequence[int],
    variables: Sequence[Symbol],
    places: Places,
) -> tuple[Elimination, list[Direction]]:
    """Clear one column after another, then work back from each free variable."""
    rows = [list(row) for row in shifted.rows]
    spare = list(range(len(rows)))
    columns = [j for j in spare if j not in free]
    sweeps, pivots = [], []
    while columns:
        r, c = _pivot(rows, spare, columns, places)
        spare.remove(r)
        columns.remove(c)
        pivots.append((r, c))
        operations = [_clear(rows, i, r, c, places) for i in spare if rows[i][c].value]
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
    named = [variables[j] for j in free]
    return Elimination(sweeps, named, [i + 1 for i in spare], are_zero, solutions), directions


def _vanishes(entry: Expr, places: Places) -> bool:
    return places is not None and not rounded(entry.value, places)


def _showing(entry: Expr, places: Places) -> Places:
    """Enough places for a direction's entry not to vanish, since its sign may set the vector's."""
    while places is not None and entry.value and _vanishes(entry, places):
        places += 1
    return places


def _pivot(
    rows: list[list[Expr]], spare: list[int], columns: list[int], places: Places
) -> tuple[int, int]:
    """In decimals the largest entry, to keep rounding small; exactly, the simplest."""
    candidates = [(r, c) for c in columns for r in spare if rows[r][c].value]
    if not candidates:
        raise TooCoarse
    if places is not None:
        return max(candidates, key=lambda at: abs(rows[at[0]][at[1]].value))
    return min(candidates, key=lambda at: (at[1], abs(rows[at[0]][at[1]].value) != 1))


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
