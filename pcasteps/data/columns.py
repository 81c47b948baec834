"""A table's columns: which hold numbers, which --columns names, and what they are called."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, islice, zip_longest
from typing import NamedTuple

from pcasteps import limits
from pcasteps.data.layout import Layout
from pcasteps.data.numerals import count_numbers, is_missing, is_number
from pcasteps.data.table import Row, Table, cell
from pcasteps.errors import InputError, OptionError
from pcasteps.messages import counted, listed, quoted

_SAMPLE = 500
_MEASUREMENT = re.compile(  # but not a date such as 14.03.2024
    r"(?!\d\d?\.\d\d?\.\d)[<>~≈(]?[-−]?\d[\d.,]*+( ?[^\d\s]{0,6}| \d+/\d+| ?± ?[\d.,]+)|[-+]?inf",
    re.I,
)


class Column(NamedTuple):
    """`position` counts from 1. `name` is empty where the header gives none."""

    position: int
    name: str
    cells: Sequence[str]

    @property
    def title(self) -> str:
        """What a message calls the column."""
        return quoted(self.name) if self.name else str(self.position)


def split_columns(table: Table, layout: Layout) -> list[Column]:
    """The columns that hold anything, once no row is found to stick out beyond the others."""
    header = [" ".join(name.split()) for name in layout.header or []]
    lengths = Counter(len(row.cells) for row in layout.body)
    width = len(header) or max(lengths, key=lambda length: (lengths[length], length))
    # Past an empty column, cells are jottings beside the table.
    beside = bool(header) and not any(cell(row, width) for row in layout.body)
    for row in layout.body if max(lengths) > width and not beside else ():
        if any(map(is_number, row.cells[width:])):
            hint = " Put quotes round a cell that holds a comma." * (table.separator == ",")
            raise InputError(
                f"{table.place(row)}: {counted(len(row.cells), 'cell')}, but the "
                f"{'header' if header else 'rest of the table'} has {width}. Make them agree, "
                f"or leave out a title with --skip-rows.{hint}"
            )
    if table.separator:
        _check_quotes(table, layout.body)
    cells = list(zip_longest(*(row.cells for row in layout.body), fillvalue=""))
    blank = ("",) * len(layout.body)
    return [
        Column(position, name or "", texts or blank)
        for position, (name, texts) in enumerate(zip_longest(header, cells), 1)
        if name or (texts and any(texts))
    ]


def _check_quotes(table: Table, body: list[Row]) -> None:
    """Two stray quotes, such as ditto marks, make one cell of the rows between them."""
    mark = table.separator
    for row in body:
        joined = "".join(row.cells)
        for text in row.cells if "\n" in joined or mark in joined else ():
            lines = text.split("\n")[not text.endswith(mark) :]
            if any(count_numbers(line.split(mark)) > 1 for line in lines):
                raise InputError(
                    f"{table.place(row)}: a quotation mark here takes in the next row. Remove it."
                )


def is_numeric(column: Column) -> bool:
    """Whether the column is meant as numbers, so that any text in it is a fault.

    >>> is_numeric(Column(1, "x", ["1", "two", "3"])), is_numeric(Column(1, "x", ["a", "b"]))
    (True, False)
    """
    present = list(islice(filterfalse(is_missing, column.cells), _SAMPLE))
    if not present:
        return any(column.cells)
    if 5 * count_numbers(present) >= len(present):
        return True
    # "5cm" and "7cm" are measurements, while "1st" and "2nd", or "5a" and "5b", are names.
    units = {match[1] or "" if (match := _MEASUREMENT.fullmatch(t)) else None for t in present}
    return None not in units and (len(units) == 1 or any(re.search("[ .,±]", t) for t in present))


def chosen_columns(table: Table, columns: list[Column], wishes: Sequence[str]) -> list[Column]:
    """The columns that --columns asks for, by name or else by position, in its order."""
    chosen: list[Column] = []
    for wish in (str(wish).strip() for wish in wishes):
        found = (
            [column for column in columns if column.name == wish]
            or [column for column in columns if column.name.casefold() == wish.casefold()]
            or [column for column in columns if str(column.position) == wish]
        )
        if not found or not wish:
            names = listed([column.name or str(column.position) for column in columns], 8)
            raise OptionError(f"--columns: {table.source} has no {quoted(wish)}. It has {names}.")
        if len(found) > 1:
            raise OptionError(
                f"--columns: {table.source} has {quoted(wish)} more than once. Give its position, "
                f"such as {found[0].position} or {found[1].position}."
            )
        if found[0] in chosen:
            raise OptionError(f"--columns: {quoted(wish)} is given twice. Give each column once.")
        chosen += found
    return chosen


def check_count(source: str, count: int) -> None:
    if count > limits.VARIABLES:
        raise InputError(
            f"{source}: {count:,} variables, but the limit is {limits.VARIABLES}. Choose some with "
            "--columns, or use --transpose if each row is a variable."
        )


def variable_names(found: Sequence[str], given: Sequence[str] | None = None) -> tuple[str, ...]:
    """A distinct name for each variable: the one given, the one found, or x and y, or x1, x2, …

    >>> variable_names(["", ""]), variable_names(["mark", "mark", ""])
    (('x', 'y'), ('mark', 'mark (2)', 'x3'))
    """
    if given is not None:
        if isinstance(given, str) or len(given) != len(found):
            raise OptionError(f"names: give a list of {len(found)}, one for each variable.")
        found = [" ".join(str(name).split()) for name in given]
    names: list[str] = []
    for i, name in enumerate(found):
        stem = name = name or ("xy"[i] if len(found) == 2 else f"x{i + 1}")
        copy = 1
        while name in names:
            copy += 1
            name = f"{stem} ({copy})"
        names.append(name)
    return tuple(names)
