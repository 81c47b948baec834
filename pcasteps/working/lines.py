"""A line of working: expressions joined by = or ≈, each relation chosen from the values."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.working.algebra import entrywise
from pcasteps.working.expressions import Expr, Kind, Matrix, Number, Product, Quotient, Root, Sum
from pcasteps.working.rational import Rational, places_of, rounded
from pcasteps.working.surds import exact_form, is_short

# How far to take a result: a number of decimal places, or None to keep it exact.
Places = int | None


class TooCoarse(ArithmeticError):
    """The printed numbers don't lead to the true answer, so the working needs more places."""


class OnATie(TooCoarse):
    """The missed answer lies halfway between two roundings, where no number of places is enough."""


class TrueValue(NamedTuple):
    """A true value, correctly rounded. `is_exact` says that the rounding lost nothing."""

    value: Rational
    places: int
    is_exact: bool
    is_tie: bool = False

    def number(self, is_answer: bool = True) -> Number:
        return Number(self.value, None if self.is_exact else self.places, is_answer)

    def reached_by(self, expr: Expr, is_answer: bool = True) -> Number:
        """This answer, provided that the expression rounds to it."""
        if rounded(expr.value, self.places) != self.value:
            raise OnATie if self.is_tie else TooCoarse
        return self.number(is_answer)


def settle(expr: Expr, places: Places) -> Expr:
    """The number that a person writes down for an expression, and then carries forward."""
    if places is None:
        return exact_form(expr)
    near = rounded(expr.value, places)
    return Number(near, None if expr.kind is Kind.RATIONAL and near == expr.value else places)


class Line(NamedTuple):
    """Sides, and the relation before each side after the first.

    >>> from pcasteps.working.expressions import Symbol, number
    >>> line(Symbol("m"), number(25) / 12).settled(3).relations
    ('=', '≈')
    """

    sides: tuple[Expr, ...]
    relations: tuple[str, ...]

    @property
    def result(self) -> Expr:
        return self.sides[-1]

    @property
    def entries(self) -> tuple[Expr, ...]:
        """The entries of a result that is a vector or a matrix."""
        return _parts(self.result)

    def then(self, side: Expr, relation: str = "=") -> "Line":
        return Line((*self.sides, side), (*self.relations, relation))

    def named(self, name: Expr) -> "Line":
        """The same line, with `name =` in front."""
        return Line((name, *self.sides), ("=", *self.relations))

    def implying(self, other: "Line") -> "Line":
        return Line(self.sides + other.sides, (*self.relations, "⟹", *other.relations))

    def rewritten(self, side: Expr) -> "Line":
        """Go on with the same quantity, with = if the value is unchanged and ≈ if it is not."""
        pairs = zip(_parts(self.result), _parts(side), strict=True)
        return self.then(side, "=" if all(a.value == b.value for a, b in pairs) else "≈")

    def settled(self, places: Places) -> "Line":
        """Work out the result. A short fraction is shown before its decimal."""
        before = self.result
        if matrix := entrywise(before):
            after: Expr = matrix.refilled(settle(entry, places) for entry in matrix.entries)
        else:
            after = settle(before, places)
            if before.kind is Kind.RATIONAL and not after.is_exact and is_short(before.value):
                return self.settled(None).rewritten(after)
        if _reads_the_same(before, after):
            return self if isinstance(after, Quotient) else self._ending(after)
        return self.then(after) if places is None else self.rewritten(after)

    def answered(self, *answers: TrueValue) -> "Line":
        """End on the true answer, one for each entry, or raise TooCoarse if the line misses it."""
        before, matrix = self.result, entrywise(self.result)
        numbers = [a.reached_by(part) for a, part in zip(answers, _parts(before), strict=True)]
        after = matrix.refilled(numbers) if matrix else numbers[0]
        if before.kind is Kind.RATIONAL and not matrix and is_short(before.value):
            return self.settled(None)._answering(after)
        return self._answering(after)

    def concluded(self, answer: TrueValue, keeps_exact: bool = False) -> "Line":
        """End on the answer in place of a longer decimal, so that the line has only one."""
        if len(self.sides) > 2 and is_decimal(self.result) and not keeps_exact:
            return Line(self.sides[:-1], self.relations[:-1]).answered(answer)
        return self.answered(answer)

    def _answering(self, answer: Expr) -> "Line":
        pairs = zip(_parts(self.result), _parts(answer), strict=True)
        is_written = isinstance(self.result, Number | Matrix)
        if is_written and all(isinstance(a, Number) and a.value == b.value for a, b in pairs):
            return self._ending(answer)
        return self.rewritten(answer)

    def _ending(self, side: Expr) -> "Line":
        return Line((*self.sides[:-1], side), self.relations)


def line(first: Expr, second: Expr | None = None) -> Line:
    """Start a line: `first = second`, or just `first`."""
    return Line((first,), ()) if second is None else Line((first, second), ("=",))


def stated(name: Expr, value: Expr) -> Line:
    """Give a value a name, with ≈ if the value is a rounded one."""
    return Line((name, value), ("=" if value.is_exact else "≈",))


def is_decimal(expr: Expr) -> bool:
    return isinstance(expr, Number) and places_of(expr.value) is not None


def is_longer(carried: Expr, answer: Expr) -> bool:
    """Whether a value is carried forward as a decimal that its answer has rounded."""
    return is_decimal(carried) and bool(carried.value != answer.value)


def _parts(expr: Expr) -> tuple[Expr, ...]:
    matrix = entrywise(expr)
    return matrix.entries if matrix else (expr,)


def _reads_the_same(before: Expr, after: Expr) -> bool:
    """Whether writing `after` next would only repeat `before`, as in 2/3 = 2/3."""
    match before, after:
        case Number(), Number():
            return bool(before.value == after.value)
        case Matrix(), Matrix():
            return all(map(_reads_the_same, before.entries, after.entries))
        case Quotient(), Number():
            written = (after.value.numerator, after.value.denominator)
            parts = (before.top, before.bottom)
            return (
                after.is_exact
                and places_of(after.value) is None
                and all(isinstance(part, Number) for part in parts)
                and tuple(part.value for part in parts) == written
            )
        case Root(), Root():
            return _reads_the_same(before.radicand, after.radicand)
        case Quotient(), Quotient():
            return all(map(_reads_the_same, (before.top, before.bottom), (after.top, after.bottom)))
        case Sum(terms=[(-1, Number() as size)]), Number():
            return bool(-size.value == after.value)
        case Sum(), Sum() if len(before.terms) == len(after.terms):
            pairs = zip(before.terms, after.terms, strict=True)
            return all(a[0] == b[0] and _reads_the_same(a[1], b[1]) for a, b in pairs)
        case Product(), Product() if len(before.factors) == len(after.factors):
            return all(map(_reads_the_same, before.factors, after.factors))
    return before is after


class WorkedRow(NamedTuple):
    label: str | Expr
    cells: Sequence[Expr]


class WorkedTable(NamedTuple):
    """Rows under symbolic headings. `skipped` rows are left out after the first `head` rows."""

    header: Sequence[Expr]
    rows: Sequence[WorkedRow]
    totals: Sequence[Expr | None] = ()
    skipped: int = 0
    head: int = 0
