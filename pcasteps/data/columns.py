"""A table's columns: which hold numbers, which the user chooses, and what they are called."""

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
from pcasteps.messages import Words, quoted

SAMPLE = 500  # So many cells are enough to tell what a column is.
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

    def sample(self) -> list[str]:
        """The first of the cells that have a value."""
        return list(islice(filterfalse(is_missing, self.cells), SAMPLE))


def split_columns(table: Table, layout: Layout) -> list[Column]:
    """The columns that hold anything, once no row is found to stick out beyond the others."""
    header = [" ".join(name.split()) for name in layout.header or []]
    _check_widths(table, layout)
    if table.separator:
        _check_quotes(table, layout.body)
    cells = list(zip_longest(*(row.cells for row in layout.body), fillvalue=""))
    blank = ("",) * len(layout.body)
    return [
        Column(position, name or "", texts or blank)
        for position, (name, texts) in enumerate(zip_longest(header, cells), 1)
        if name or (texts and any(texts))
    ]


def _check_widths(table: Table, layout: Layout) -> None:
    lengths = Counter(len(row.cells) for row in layout.body)
    usual = max(lengths, key=lambda length: (lengths[length], length))
    width = len(layout.header) if layout.header else usual
    # Past an empty column, cells are jottings beside the table.
    are_jottings = layout.header and not any(cell(row, width) for row in layout.body)
    if max(lengths) <= width or are_jottings:
        return
    for row in layout.body:
        if any(map(is_number, row.cells[width:])):
            raise InputError(
                "tables.long_row",
                place=table.place(row),
                count=len(row.cells),
                width=width,
                has_header=bool(layout.header),
                separator=table.separator,
            )


def _check_quotes(table: Table, body: list[Row]) -> None:
    """Two stray quotes, such as ditto marks, make one cell of the rows between them."""
    mark = table.separator
    for row in body:
        joined = "".join(row.cells)
        if "\n" not in joined and mark not in joined:
            continue
        for text in row.cells:
            lines = text.split("\n")
            taken_in = lines if text.endswith(mark) else lines[1:]
            if any(count_numbers(line.split(mark)) > 1 for line in taken_in):
                raise InputError("tables.stray_quote", place=table.place(row))


def is_numeric(column: Column) -> bool:
    """Whether the column is meant as numbers, so that any text in it is a fault.

    >>> is_numeric(Column(1, "x", ["1", "two", "3"])), is_numeric(Column(1, "x", ["a", "b"]))
    (True, False)
    """
    present = column.sample()
    if not present:
        return any(column.cells)
    if 5 * count_numbers(present) >= len(present):
        return True
    # "5cm" and "7cm" are measurements, while "1st" and "2nd", or "5a" and "5b", are names.
    units = {match[1] or "" if (match := _MEASUREMENT.fullmatch(t)) else None for t in present}
    return None not in units and (len(units) == 1 or any(re.search("[ .,±]", t) for t in present))


def chosen_columns(table: Table, columns: list[Column], wishes: Sequence[str]) -> list[Column]:
    """The columns that are asked for, by name or else by position, in that order."""
    chosen: list[Column] = []
    for wish in wishes:
        found = (
            [column for column in columns if column.name == wish]
            or [column for column in columns if column.name.casefold() == wish.casefold()]
            or [column for column in columns if str(column.position) == wish]
        )
        if not found or not wish:
            names = [column.name or str(column.position) for column in columns]
            raise OptionError("columns.unknown", source=table.source, name=wish, names=names)
        if len(found) > 1:
            positions = [column.position for column in found]
            raise OptionError("columns.ambiguous", source=table.source, name=wish, at=positions)
        if found[0] in chosen:
            raise OptionError("columns.chosen_twice", name=wish)
        chosen += found
    return chosen


def check_count(source: Words, count: int) -> None:
    if count > limits.VARIABLES:
        raise InputError("columns.too_many", source=source, count=count, most=limits.VARIABLES)


def variable_names(found: Sequence[str], given: Sequence[str] | None = None) -> tuple[str, ...]:
    """A distinct name for each variable: the one given, the one found, or x and y, or x1, x2, …

    >>> variable_names(["", ""]), variable_names(["mark", "mark", ""])
    (('x', 'y'), ('mark', 'mark (2)', 'x3'))
    """
    if given is not None:
        if isinstance(given, str) or len(given) != len(found):
            raise OptionError("columns.names_needed", count=len(found))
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
