"""Arithmetic on written numbers and arrays, which tracks how far their rounding could move it."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import inf, sqrt
from typing import NamedTuple

from sympy import QQ

from pcasteps import limits
from pcasteps.data.numerals import ratio
from pcasteps.engine.tolerance import last_place
from pcasteps.errors import InputError
from pcasteps.working.rational import ONE, ZERO, Rational, magnitude, rounded, square_root

_FIGURES = 45
_MOST_BITS = 900  # of a value's size, so that it fits a float, and of its numerator's length


class Amount(NamedTuple):
    """A value ± `slack`. It has `places` as long as it is a plain numeral."""

    value: Rational
    slack: float = 0.0
    places: int | None = None
    is_percentage: bool = False

    @property
    def size(self) -> float:
        return abs(int(self.value.numerator) / int(self.value.denominator))


class Array(NamedTuple):
    """A list, whether it was a row or a column, or a matrix with its entries row by row.

    `form` is how it was written. A list is "bare", or in "square" or "round" brackets. A
    matrix is "rows" as in [1 2; 3 4], "tuples" as in (1, 2), (3, 4), or "nested" as in
    [[1, 2], [3, 4]], which is "lists" until its outer brackets.
    """

    entries: Sequence[Amount]
    shape: tuple[int, ...]
    form: str

    @property
    def rows(self) -> list[Sequence[Amount]]:
        width = self.shape[-1]
        return [self.entries[k : k + width] for k in range(0, len(self.entries), width)]


NOTHING, UNIT = Amount(ZERO, places=0), Amount(ONE, places=0)


@lru_cache(maxsize=5000)
def numeral(text: str) -> Amount:
    """A decimal may have been rounded, but no more coarsely than the marking rule allows.

    >>> numeral("2.50")[1:3], numeral("2.5")[1:3], numeral("14")[1:3], numeral("1.5e-3").places
    ((0.005, 2), (0.005, 1), (0.0, 0), 4)
    """
    value = QQ(*ratio(text))
    digits, _, exponent = text.lower().partition("e")
    decimals = len(digits.partition(".")[2])
    places = decimals - int(float(exponent or 0))
    slack = last_place(float(value), places) / 2 if decimals else 0.0
    return Amount(value, slack, places if places >= 0 else None)


def shifted(a: Amount, power: int) -> Amount:
    """a × 10^power, which is still a plain numeral."""
    scaled = times(a, raised(Amount(QQ(10)), Amount(QQ(power))))
    return scaled._replace(
        places=None if a.places is None or a.places < power else a.places - power
    )


def percentage(a: Amount) -> Amount:
    return shifted(a, -2)._replace(is_percentage=True)


def negated(a: Amount) -> Amount:
    return a._replace(value=-a.value)


def plus(a: Amount, b: Amount) -> Amount:
    if a is NOTHING or b is NOTHING:
        return b if a is NOTHING else a
    return _bounded(a.value + b.value, a.slack + b.slack)


def times(a: Amount, b: Amount) -> Amount:
    if a is NOTHING or b is NOTHING:
        return NOTHING
    if a is UNIT or b is UNIT:
        return b if a is UNIT else a
    slack = a.size * b.slack + b.size * a.slack + a.slack * b.slack
    return _bounded(a.value * b.value, slack)._replace(
        is_percentage=a.is_percentage or b.is_percentage
    )


def reciprocal(a: Amount) -> Amount:
    if not a.value:
        raise InputError("answers.divides_by_zero")
    return _bounded(1 / a.value, a.slack / a.size / (a.size - a.slack) if a.size > a.slack else inf)


def root(a: Amount) -> Amount:
    if a.value < 0:
        raise InputError("answers.negative_root")
    least = a.size - a.slack
    slack = a.slack / (sqrt(a.size) + sqrt(least)) if least > 0 else sqrt(a.slack)
    return _bounded(square_root(a.value, _FIGURES), slack)


def raised(a: Amount, exponent: Amount) -> Amount:
    if exponent.value.denominator > 2 or exponent.size > 2 * limits.EXPONENT:
        raise InputError("answers.bad_power")
    if exponent.value.denominator == 2:
        a = root(a)
    if exponent.value < 0:
        a = reciprocal(a)
    result = UNIT
    for bit in f"{abs(int(exponent.value.numerator)):b}":
        result = times(result, result)
        if bit == "1":
            result = times(result, a)
    return result._replace(places=None)


def _bounded(value: Rational, slack: float) -> Amount:
    top, bottom = int(value.numerator).bit_length(), int(value.denominator).bit_length()
    if abs(top - bottom) > _MOST_BITS:
        raise InputError("answers.out_of_range")
    if min(top, bottom) > _MOST_BITS:
        value = rounded(value, 2 * _FIGURES - magnitude(value))
    return Amount(value, slack if slack < inf else inf)  # 0 × inf is not a number


def gathered(kind: str, parts: Sequence[Amount | Array]) -> Array:
    """Join what semicolons ("rows") or commas ("row") separate, or what brackets enclose."""
    arrays = [part for part in parts if isinstance(part, Array)]
    if not arrays:
        numbers = [part for part in parts if isinstance(part, Amount)]
        return Array(numbers, (len(numbers),), "bare")
    first = arrays[0]
    if kind in ("round", "square"):
        form = {"bare": kind, "lists": "nested"}.get(first.form, first.form)
        return first._replace(form=form)
    if len(arrays) < len(parts) or any(array.shape != first.shape[-1:] for array in arrays):
        raise InputError("answers.uneven_rows")
    form = {"bare": "rows", "square": "lists"}.get(first.form, "tuples")
    if kind == "rows" and form == "lists":
        form = "rows"
    return Array([a for array in arrays for a in array.entries], (len(arrays), *first.shape), form)


def transposed(array: Array) -> Array:
    if len(array.shape) == 1:
        return array._replace(form="round")
    columns = zip(*array.rows, strict=True)
    return Array([a for column in columns for a in column], array.shape[::-1], "rows")


def product_of(a: Array, b: Array) -> Amount | Array:
    """The matrix product, which for two lists is their dot product."""
    if a.shape[-1] != b.shape[0]:
        raise InputError("answers.uneven_product")
    columns = transposed(b).rows
    entries = [reduce(plus, map(times, row, column)) for row in a.rows for column in columns]
    shape = a.shape[:-1] + b.shape[1:]
    return Array(entries, shape, "rows" if len(shape) == 2 else "round") if shape else entries[0]
