"""Python's rows, arrays and data frames, as tables of text.

A number's text is the shortest that gives it back, so the float 0.1 is read as 1/10.
"""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, islice
from numbers import Complex, Real
from typing import Any

from pcasteps import limits
from pcasteps.data.numerals import is_text
from pcasteps.data.table import CELLS, LONGEST, Row, Table, filled_rows, too_large
from pcasteps.errors import InputError
from pcasteps.messages import Message

_DATA = Message("objects.data")


def object_table(data: Any) -> tuple[Table, bool]:
    """The table, and whether its first row is a header, which is then numbered 0.

    >>> object_table({"x": [0.1, 2], "y": [3, 4]})[0].rows[:2]
    [Row(number=0, cells=['x', 'y']), Row(number=1, cells=['0.1', '3'])]
    """
    shape: tuple[int, ...] = getattr(data, "shape", ())
    if len(shape) == 2 and (max(shape) > LONGEST or shape[0] * shape[1] > CELLS):
        raise too_large(_DATA)
    header, records = _header_and_records(data)
    rows = filled_rows(_DATA, _even(records, header))
    if not rows:
        raise InputError("objects.no_points")
    if header is not None:
        return Table(_DATA, [Row(0, header), *rows]), True
    return Table(_DATA, rows), len(rows) > 1 and all(map(is_text, rows[0].cells))


def texts_of(values: Any, place: Message) -> list[str]:
    """The text of each value in a row or a column."""
    if isinstance(values, str | bytes | Mapping | Set) or not _is_iterable(values):
        raise InputError("objects.not_a_list", place=place, kind=type(values).__name__)
    return [_text(value, place) for value in islice(values, LONGEST + 1)]


def _header_and_records(data: Any) -> tuple[list[str] | None, Iterable[Any]]:
    if hasattr(data, "columns") and hasattr(data, "iloc"):
        # A column's own array keeps float32 values as they are; a row's would widen them.
        columns = [(name, column.to_numpy()) for name, column in data.items()]
        if list(data.columns) == list(range(len(columns))):
            columns = [("", values) for _, values in columns]
        if data.index.dtype.kind not in "iuf":
            columns.insert(0, (data.index.name or "", list(map(str, data.index))))
        return _from_columns(columns)
    if names := getattr(getattr(data, "dtype", None), "names", None):
        return _from_columns([(name, data[name]) for name in names])
    if isinstance(data, Mapping):
        return _from_columns(list(islice(data.items(), LONGEST + 1)))
    if hasattr(data, "dtype") and getattr(data, "ndim", 0) == 2 and data.dtype.kind in "iuf":
        blocks = (data[i : i + 100].astype(str).tolist() for i in range(0, len(data), 100))
        return None, chain.from_iterable(blocks)
    if hasattr(data, "tolist"):
        data = data.tolist()
    if isinstance(data, bytes) or not _is_iterable(data):
        raise InputError("objects.unreadable", kind=type(data).__name__)
    rows = list(islice(data, LONGEST + 1))
    if rows and all(isinstance(row, Mapping) for row in rows):
        keys = list(dict.fromkeys(chain.from_iterable(rows)))
        return list(map(str, keys)), ([row.get(key) for key in keys] for row in rows)
    return (list(rows[0]._fields) if rows and hasattr(rows[0], "_fields") else None), rows


def _from_columns(columns: list[tuple[Any, Any]]) -> tuple[list[str], Iterable[Any]]:
    names = [str(name) for name, _ in columns]
    texts = [
        texts_of(values, Message("objects.column", name=str(name))) for name, values in columns
    ]
    if len(set(map(len, texts))) > 1:
        raise InputError("objects.uneven_columns")
    return names, zip(*texts, strict=True)


def _even(records: Iterable[Any], header: list[str] | None) -> Iterator[list[str]]:
    """Each record's texts, once it is seen to be as long as the first."""
    width = None if header is None else len(header)
    for number, record in enumerate(records, 1):
        place = Message("objects.row", number=number)
        texts = texts_of(record, place)
        width = len(texts) if width is None else width
        if len(texts) != width:
            raise InputError("objects.uneven_rows", place=place, count=len(texts), width=width)
        # A row of nothing but gaps is still a row, unlike a blank line in a file.
        yield texts if any(map(str.strip, texts)) else ["None"] * width


def _text(value: Any, place: Message) -> str:
    if isinstance(value, str):
        return str(value)
    if value is None:
        return ""
    try:
        text = str(value)
    except ValueError:  # Python won't print a whole number of thousands of digits.
        most = limits.NUMBER_DIGITS
        raise InputError("objects.too_many_digits", place=place, most=most) from None
    if isinstance(value, float | int | Real):
        return text
    is_other_number = isinstance(value, Complex) or hasattr(value, "free_symbols")
    if (is_other_number or isinstance(value, list | tuple)) and is_text(text):
        raise InputError("objects.not_rational", place=place, text=text)
    return text


def _is_iterable(value: Any) -> bool:
    try:
        iter(value)
    except TypeError:
        return False
    return True
