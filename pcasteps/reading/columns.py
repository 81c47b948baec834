"""What each column of a table is: a variable, the points' names, their classes, or an index."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import filterfalse, groupby, islice, pairwise, zip_longest
from typing import Literal, NamedTuple

from pcasteps import limits
from pcasteps.errors import InputError, OptionError
from pcasteps.reading.layout import Layout
from pcasteps.reading.numerals import count_numbers, is_missing, is_number
from pcasteps.reading.quoting import counted, listed, quoted
from pcasteps.reading.table import Row, Table, cell
from pcasteps.reading.vocabulary import CLASS, DERIVED, IDENTIFIER, INDEX, PERIOD

_SAMPLE = 500
_MEASUREMENT = re.compile(
    r"[<>~≈(]?[-−]?\d[\d.,]*+( ?[^\d\s]{0,6}| \d+/\d+| ?± ?[\d.,]+)|[-+]?inf", re.I
)
# Such as 2019/20 or 03/2020, which would pass for fractions.
_SEASON = re.compile(r"(?:1[89]|20)\d\d/\d{1,4}|\d\d?/(?:19|20)\d\d")

Kind = Literal["variable", "index", "text", "total", "doubt"]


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
                f"{'header' if header else 'rest of the table'} has {width}. Make them agree.{hint}"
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


def counts_rows(column: Column) -> bool:
    """Whether the column starts by going up, or down, by one from row to row."""
    numbers = [re.fullmatch(r"(\d{1,12})(?:\.0?)?", text) for text in column.cells[:_SAMPLE]]
    steps = {a and b and int(b[1]) - int(a[1]) for a, b in pairwise(numbers)}
    return steps in ({1}, {-1})


def kind_of(column: Column, layout: Layout, spare: bool) -> Kind:
    """A column of numbers is a variable unless both its heading and its cells say otherwise.

    `spare` says that two variables would be left without it.
    """
    name, cells = column.name, list(islice(filterfalse(is_missing, column.cells), _SAMPLE))
    is_whole = not any(re.search(r"[-.,/%]", re.sub(r"\.0?$", "", text)) for text in cells)
    is_distinct = len(set(cells)) == len(cells)
    if cells and all(map(_SEASON.fullmatch, cells)):
        return "text" if PERIOD.fullmatch(name) else "doubt"
    if IDENTIFIER.fullmatch(name):
        return "index" if is_whole or not all(map(is_number, cells)) else "doubt"
    if layout.header and any(layout.header) and not any(layout.header[: column.position]):
        return "index" if is_whole else "text" if is_distinct and spare else "doubt"
    if spare and DERIVED.fullmatch(name):
        return "doubt"
    if not (spare and is_whole):
        return "variable"
    if CLASS.fullmatch(name):
        return "text" if 2 * len(set(cells)) <= len(cells) else "doubt"
    if PERIOD.fullmatch(name):
        return "text" if counts_rows(column) else "doubt"
    if INDEX.fullmatch(name):
        return "index" if counts_rows(column) else "doubt"
    return (
        "index" if name in ("i", "n") and cells[:1] == ["1"] and counts_rows(column) else "variable"
    )


def blocks(columns: list[Column]) -> list[list[Column]]:
    """The runs of columns that have no empty column between them."""
    runs = groupby(enumerate(columns), key=lambda one: one[1].position - one[0])
    return [[column for _, column in run] for _, run in runs]


def as_option(chosen: list[Column], columns: list[Column]) -> str:
    """The option that takes these columns: by name if that is short and clear, or by position."""
    names = [column.name for column in columns]
    are_plain = all(c.name.isalnum() and names.count(c.name) == 1 for c in chosen)
    by_name = ",".join(column.name for column in chosen)
    if are_plain and (len(by_name) < 40 or any(map(str.isdecimal, names))):
        return f"--columns {by_name}"
    return "--columns " + ",".join(str(column.position) for column in chosen)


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
