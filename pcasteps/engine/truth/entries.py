"""The true value of any entry of any quantity, by its definition.

They are long decimals, since fractions of this length would be too slow for a large table.
"""

from contextlib import suppress
from decimal import Context, Decimal, localcontext
from functools import reduce
from operator import getitem
from typing import Any

from sympy import QQ

from pcasteps.engine import definitions  # noqa: F401 (it fills WAYS)
from pcasteps.engine.known import WAYS, Known, Lacking, Numbers, Way
from pcasteps.engine.problem import Index, Problem
from pcasteps.working.expressions import Expr, given
from pcasteps.working.rational import Rational, arctangent

Entry = tuple[str, Index]
# What a question can supply. If there is no way to one of these, it is what the question lacks.
_SUPPLIED = ("eigenvalues", "vectors", "matrix", "total", "sds")


class Entries:
    """`solved` has what the data or the matrix give, as nested tuples under their names."""

    def __init__(self, problem: Problem, sure_places: int, figures: int):
        self.problem, self.context = problem, Context(prec=figures)
        self.solved: dict[str, Any] = {}
        self.numbers = Numbers(Decimal, Decimal.sqrt, self._angle, Decimal(f"1e-{sure_places}"))
        self.known = Known(problem, self.has, self._entry, self.numbers)
        self._found: dict[Entry, Decimal] = {}
        self._ways: dict[Entry, Way] = {}
        self._uses: dict[Entry, list[Entry]] = {}

    def value(self, name: str, at: Index = ()) -> Rational:
        """None if the definition divides by 0. It raises `Lacking` if too little is given."""
        if (fact := self._fact(name, at)) is not None:
            return fact
        try:
            return QQ(*self._entry(name, at).as_integer_ratio())
        except ArithmeticError:
            return None

    def is_settled(self, name: str, at: Index = ()) -> bool:
        try:
            self.value(name, at)
        except Lacking:
            return False
        return True

    def has(self, name: str, *at: int) -> bool:
        return self._fact(name, at) is not None

    def as_given(self, name: str, at: Index) -> Expr | None:
        """An entry of the question itself."""
        problem, stated = self.problem, self.problem.stated
        if (expr := stated.values.get(name, {}).get(at)) is not None:
            return expr
        value: Any = None
        if name == "points" and (points := problem.points):
            value = QQ(points.columns[at[1]][at[0]], points.denominator)
        elif name in ("new_point", "along") and (point := getattr(problem, name)):
            value = point[at[0]]
        elif name == "wanted":
            value = problem.keep
        elif name == "divisor":
            value = stated.divisor if stated.n else problem.divisor
        return None if value is None else given(QQ(value))

    def way(self, name: str, at: Index) -> Way | None:
        """The definition that gives a settled entry, if it needs one."""
        self.value(name, at)
        return self._ways.get((name, at))

    def uses(self, name: str, at: Index) -> list[Entry]:
        """The entries that a settled one is worked from."""
        if (name, at) in self._uses:
            return self._uses[name, at]
        used: list[Entry] = []

        def noted(*entry: Any) -> Decimal:
            used.append(entry)
            return self._entry(*entry)

        if way := self.way(name, at):
            with localcontext(self.context), suppress(ArithmeticError):
                way(self.known.in_other(noted, self.numbers), *at)
        self._uses[name, at] = used
        return used

    def _fact(self, name: str, at: Index) -> Rational | None:
        if (expr := self.as_given(name, at)) is not None:
            return expr.value
        try:
            return reduce(getitem, at, self.solved[name])
        except LookupError:
            return None

    def _entry(self, name: str, at: Index) -> Decimal:
        if (name, at) not in self._found:
            with localcontext(self.context):
                fact = self._fact(name, at)
                self._found[name, at] = self._defined(name, at) if fact is None else _decimal(fact)
        return self._found[name, at]

    def _defined(self, name: str, at: Index) -> Decimal:
        lacking = ""
        for way in WAYS.get(name, ()):
            self._ways[name, at] = way
            try:
                found: Decimal = way(self.known, *at)
                return found if abs(found) > self.numbers.noise else Decimal(0)
            except Lacking as error:
                lacking = error.name or lacking
                if lacking == "divisor":  # to go on would be to guess it
                    raise
        raise Lacking(name if name in _SUPPLIED or not lacking else lacking)

    def _angle(self, slope: Decimal) -> Decimal:
        return _decimal(arctangent(QQ(*slope.as_integer_ratio()), self.context.prec))


def _decimal(value: Rational) -> Decimal:
    return Decimal(int(value.numerator)) / int(value.denominator)
