"""A quantity's entries for all the points at once, since there may be many thousands.

Its definition is run once, on whole columns in the place of one point's numbers.
"""

import operator
from collections.abc import Callable
from decimal import Decimal, localcontext
from functools import cached_property
from itertools import repeat
from typing import Any

from pcasteps.engine.problem import Index
from pcasteps.engine.truth.entries import Entries

_BY_POINT = ("points", "centred", "standardized", "scores", "reconstruction")  # as operands


def _entrywise(operation: Callable[[Any, Any], Any]) -> Callable[["_Column", Any], "_Column"]:
    def apply(column: "_Column", other: Any) -> "_Column":
        others = other.cells if isinstance(other, _Column) else repeat(other)
        return _Column(list(map(operation, column.cells, others)))

    return apply


class _Column:
    def __init__(self, cells: list[Decimal]):
        self.cells = cells

    __add__ = __radd__ = _entrywise(operator.add)
    __mul__ = __rmul__ = _entrywise(operator.mul)
    __sub__ = _entrywise(operator.sub)
    __truediv__ = _entrywise(operator.truediv)

    def __pow__(self, exponent: int) -> "_Column":
        assert exponent == 2
        return self._square

    @cached_property
    def _square(self) -> "_Column":
        """A point's squared distance is needed again for each component."""
        return self * self


class EveryPoint:
    def __init__(self, entries: Entries):
        self.entries, self._columns = entries, dict[tuple[str, int], _Column]()

    def column(self, name: str, k: int, places: int) -> list[int | None]:
        """In units of the last of these places, with None where the definition divides by 0."""
        with localcontext(self.entries.context) as context:
            context.clear_traps()
            cells = self._entry(name, (0, k)).cells
            return [round(x.scaleb(places)) if x.is_finite() else None for x in cells]

    def _entry(self, name: str, at: Index) -> Any:
        entries, points = self.entries, self.entries.problem.points
        assert points
        key = name, at[-1]
        if key not in self._columns:
            if name == "points":
                column = _Column(list(map(Decimal, points.columns[at[1]]))) / points.denominator
            else:
                way = entries.way(name, at)
                assert way
                column = way(entries.known.in_other(self._operand, entries.numbers), *at)
            self._columns[key] = column
        return self._columns[key]

    def _operand(self, name: str, at: Index) -> Any:
        return self._entry(name, at) if name in _BY_POINT else self.entries.known(name, *at)
