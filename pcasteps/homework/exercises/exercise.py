"""What one exercise gives, as text: the form in which it is stored, printed and compared."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import lcm
from typing import Any, NamedTuple

from sympy import QQ

from pcasteps.data.typed import read_sums
from pcasteps.engine.problem import Given, GivenMatrix, Points, Sums
from pcasteps.messages import Words
from pcasteps.working.expressions import Number
from pcasteps.working.rational import Rational, decimal, places_of

Cells = tuple[str, ...]
Rows = tuple[Cells, ...]

MOST_PADDED = 6  # one cell with a float's noise in it must not lengthen its whole column
_CELL = re.compile(r"-?[0-9]{1,300}(\.[0-9]{1,300}|/[1-9][0-9]{0,300})?")


class Exercise(NamedTuple):
    """It has points in `rows`, or a `matrix` or `sums`, or none of them. A cell is a decimal or a
    fraction. The other fields are the options of `solve` with those names."""

    rows: Rows = ()
    labels: Cells = ()
    matrix: Rows = ()
    sums: str = ""
    given: Cells = ()
    decimal: str = ""
    project: Cells = ()
    along: Cells = ()

    def data(self, names: Cells, source: Words) -> Given | None:
        if self.rows:
            columns = [numbers(column) for column in zip(*self.rows, strict=True)]
            unit = lcm(*(int(x.denominator) for column in columns for x in column))
            whole = [[int(x * unit) for x in column] for column in columns]
            return Points(source, names, whole, unit, self.rows, self.labels or None)
        if self.matrix:
            return GivenMatrix(source, names, tuple(map(numbers, self.matrix)))
        return read_sums(self.sums, {"names": names, "decimal": "point"}) if self.sums else None

    def as_dict(self) -> dict[str, Any]:
        """For JSON, with only the fields that it has."""
        return {name: _nested(value, list) for name, value in self._asdict().items() if value}


def exercise_from(stored: dict[str, Any]) -> Exercise:
    """The reverse of `as_dict`. Damage raises a ValueError or a TypeError."""
    found = Exercise(**{k: _nested(stored[k], tuple) for k in Exercise._fields if k in stored})
    lists = (*found.rows, *found.matrix, found.project, found.along)
    is_sound = (
        all(type(value) is type(usual) for value, usual in zip(found, Exercise(), strict=True))
        and all(isinstance(row, tuple) and all(map(_CELL.fullmatch, row)) for row in lists)
        and all(isinstance(text, str) for text in (*found.labels, *found.given))
        and len(found.labels) in (0, len(found.rows))
        and all(len(row) == len(found.matrix) for row in found.matrix)
    )
    if not is_sound:
        raise ValueError(stored)
    return found


def exercise_with(data: Given) -> Exercise:
    if isinstance(data, Points):
        columns = (written(QQ(x, data.denominator) for x in column) for column in data.columns)
        return Exercise(tuple(zip(*columns, strict=True)), tuple(data.labels or ()))
    if isinstance(data, GivenMatrix):
        return Exercise(matrix=tuple(map(written, data.entries)))
    if isinstance(data, Sums):
        letters = list(enumerate("xyz"[: len(data.names)]))
        sums = {"n": QQ(data.n)} | {letter: data.totals[j] for j, letter in letters}
        for (i, one), (j, other) in combinations_with_replacement(letters, 2):
            sums[one + other] = data.products[i][j]
        return Exercise(sums=" ".join(f"{name}={value}" for name, value in sums.items()))
    return Exercise()


def written(values: Iterable[Rational]) -> Cells:
    """Exactly, and with short decimals brought to the same number of places.

    >>> written([QQ(3), QQ(1, 4), QQ(1, 3), QQ(1, 10**7)])
    ('3.00', '0.25', '1/3', '0.0000001')
    """
    pairs = [(value, places_of(value)) for value in values]
    usual = max((own for _, own in pairs if own is not None and own <= MOST_PADDED), default=0)
    return tuple(str(x) if own is None else decimal(x, max(own, usual)) for x, own in pairs)


def numbers(cells: Sequence[str]) -> tuple[Rational, ...]:
    return tuple(QQ(*Fraction(cell).as_integer_ratio()) for cell in cells)


def printable(cells: Iterable[str]) -> list[Number]:
    """Each keeps its trailing zeros."""
    return [Number(numbers([cell])[0], len(cell.partition(".")[2]) or None) for cell in cells]


def _nested(value: Any, kind: type) -> Any:
    return kind(_nested(one, kind) for one in value) if isinstance(value, list | tuple) else value
