"""From columns of text to exact numbers over one denominator."""

import re
from collections.abc import Callable, Sequence
from math import gcd, lcm
from typing import NamedTuple

from pcasteps import limits
from pcasteps.data.numerals import doubtful_mark, proven_marks, ratio
from pcasteps.errors import InputError
from pcasteps.messages import Message

# Room for the smallest decimal that the limits allow, written as a percentage.
_DENOMINATOR_DIGITS = limits.NUMBER_DIGITS + limits.EXPONENT + 2
_HALF = limits.NUMBER_DIGITS // 2
_PLAIN = re.compile(rf"-?[0-9]{{1,{_HALF}}}+(?:[.,][0-9]{{1,{_HALF}}}+)?+")
_PLAIN_COLUMN = re.compile(rf"(?:{_PLAIN.pattern}\t)*+")
_PLACES = re.compile(r"\.([0-9]*)")
_THREE_PLACES = re.compile(r"[.,]\d{3}(?!\d)")

# The place of the cell in a row and a column, for messages.
Place = Callable[[int, int], Message]


class Values(NamedTuple):
    """Cell (i, j) is `columns[j][i] / denominator`."""

    columns: list[list[int]]
    denominator: int


def unusual_cells(cells: Sequence[str]) -> list[int]:
    """Which cells are not ordinary decimals. Mostly none, which one match of them all shows.

    >>> unusual_cells(["1.5", "3/4", "-2", ""])
    [1, 3]
    """
    joined = "\t".join(cells) + "\t"
    if joined.count("\t") == len(cells) and _PLAIN_COLUMN.fullmatch(joined):
        return []
    return [i for i, text in enumerate(cells) if not _PLAIN.fullmatch(text)]


def read_values(
    columns: Sequence[Sequence[str]],
    place: Place,
    notes: list[Message],
    decimal: str | None = None,
    separator: str = "",
) -> Values:
    """Read every cell exactly, or name the first one that can't be read.

    >>> read_values([["1/2", "2"], ["1/3", "-1"]], lambda i, j: Message("objects.data"), [])
    Values(columns=[[3, 12], [2, -6]], denominator=6)
    """
    thousands = _thousands_mark(columns, place, notes, decimal, separator)
    parts = [_column(cells, thousands, place, j) for j, cells in enumerate(columns)]
    denominator = 1
    for j, (_, bottom) in enumerate(parts):
        denominator = _common(denominator, bottom, place(0, j))
    return Values([_times(tops, denominator // bottom) for tops, bottom in parts], denominator)


def _column(cells: Sequence[str], thousands: str, place: Place, j: int) -> tuple[list[int], int]:
    """Ordinary decimals are read in bulk, for speed, and the other cells one by one."""
    grouped = [i for i, text in enumerate(cells) if thousands in text] if thousands else []
    plain, ratios = list(cells), {}
    for i in sorted({*unusual_cells(cells), *grouped}):
        try:
            plain[i], ratios[i] = "0", ratio(cells[i], thousands)
        except InputError as error:
            raise InputError("numbers.unreadable", place=place(i, j), cause=error.message) from None
    joined = "\t".join(plain).replace(",", ".")
    places = max(map(len, _PLACES.findall(joined)), default=0)
    split = (text.partition(".") for text in joined.split())
    tops = [int(whole + rest.ljust(places, "0")) for whole, _, rest in split]
    denominator = 10**places
    for i, (top, bottom) in ratios.items():
        if denominator % bottom:
            denominator = _common(denominator, bottom // gcd(top, bottom), place(i, j))
    tops = _times(tops, denominator // 10**places)
    for i, (top, bottom) in ratios.items():
        tops[i] = top * denominator // bottom
    return tops, denominator


def _times(tops: list[int], factor: int) -> list[int]:
    return tops if factor == 1 else [top * factor for top in tops]


def _common(first: int, second: int, place: Message) -> int:
    if (common := lcm(first, second)) > 10**_DENOMINATOR_DIGITS:
        raise InputError("numbers.long_denominator", place=place, most=_DENOMINATOR_DIGITS)
    return common


def _thousands_mark(
    columns: Sequence[Sequence[str]],
    place: Place,
    notes: list[Message],
    decimal: str | None,
    separator: str,
) -> str:
    """The mark that sets off thousands in a number like 1,234 or 1.234, if either does."""
    has_commas = any("," in "".join(cells) for cells in columns)
    # Semicolons are what a spreadsheet writes where 1.234 means a thousand and more.
    if not (has_commas or separator == ";" or decimal == "comma"):
        return ""
    doubts: dict[str, tuple[Message, str]] = {}
    for j, cells in enumerate(columns):
        if _THREE_PLACES.search("\t".join(cells)):
            for i, text in enumerate(cells):
                if (mark := doubtful_mark(text)) and mark not in doubts:
                    doubts[mark] = place(i, j), text
    if not doubts:
        return ""
    proven = proven_marks({text for cells in columns for text in cells})
    # With no separator the cells come from a workbook or from Python, where 1.234 may be a float.
    if not separator and ("," not in proven or (decimal and "." in proven)):
        doubts.pop(".", None)
    unsure = len(proven) != 1 or (not separator and "." in doubts)
    if doubts and decimal is None and unsure:
        where, text = doubts.get(",") or doubts["."]
        raise InputError("numbers.doubtful_mark", place=where, text=text)
    has_decimal_points = decimal == "point" if decimal else "." in proven
    thousands = "," if has_decimal_points else "."
    if thousands not in doubts:
        return ""
    where, text = doubts[thousands]
    notes.append(Message("numbers.thousands", place=where, text=text, mark=thousands))
    return thousands
