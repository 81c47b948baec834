"""A grid of text cells with row numbers: what every kind of file is read into."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from pcasteps import limits
from pcasteps.errors import InputError
from pcasteps.messages import Message, Words

# Beside the data there is room for titles and totals, and for columns that aren't chosen.
LONGEST = limits.ROWS + 100
CELLS = 2 * limits.VARIABLES * limits.ROWS
# The height of a spreadsheet, whose export may end in that many blank rows.
LINES = 2**20
# Stands in for a formula that no spreadsheet has worked out, as when a script wrote the workbook.
UNSAVED = "#UNSAVED!"


class Row(NamedTuple):
    """`number` counts from 1 as a spreadsheet does, blank rows included."""

    number: int
    cells: list[str]


class Table(NamedTuple):
    """The rows that aren't blank. Cells have no outer spaces, and a row ends in a filled cell.

    `separator` is empty where the cells never were one text, as in a workbook. The rows of a
    `transposed` table are columns to the user, who is looking at the file. A workbook can hide rows
    and columns, which are given by their numbers.
    """

    source: Words
    rows: list[Row]
    separator: str = ""
    transposed: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()

    @property
    def is_spaced(self) -> bool:
        """Spaces set cells apart, but the words of a name or a title too."""
        return self.separator.startswith(" ")

    def place(self, row: Row, column: str | None = None) -> Message:
        """The place that a message names.

        >>> Table("marks.csv", []).place(Row(7, []), '"Height"')
        'marks.csv, row 7, column "Height"'
        """
        return Message(
            "tables.place",
            source=self.source,
            row=row.number,
            column=column,
            transposed=self.transposed,
        )


# How well a table suits its reader, which settles the separator or the sheet. Zeros: not at all.
Fit = Callable[[Table], Sequence[int]]


def too_large(source: Words) -> InputError:
    return InputError("tables.too_large", source=source, rows=limits.ROWS, most=limits.VARIABLES)


def filled_rows(source: Words, records: Iterable[Iterable[str]]) -> list[Row]:
    """Number the records and keep those with something in them, stopping at the limits.

    >>> filled_rows("marks.csv", [["", ""], [" x", "y ", ""]])
    [Row(number=2, cells=['x', 'y'])]
    """
    rows: list[Row] = []
    widest = 0
    for number, record in enumerate(records, 1):
        cells = list(map(str.strip, record))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells))
            widest = max(widest, len(cells))
        if max(len(rows), widest) > LONGEST or len(rows) * widest > CELLS or number > LINES:
            raise too_large(source)
    return rows


def cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""


def margin(row: Row) -> int:
    """The column in which the row starts."""
    return next((j for j, text in enumerate(row.cells) if text), 0)


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def ranges(rows: Iterable[Row]) -> str:
    """The rows' numbers, as `skip_rows` takes them.

    >>> ranges(Row(number, []) for number in (2, 5, 6, 7))
    '2,5-7'
    """
    runs = groupby(enumerate(rows), key=lambda one: one[1].number - one[0])
    numbers = ([row.number for _, row in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in numbers)


def line_of(row: Row) -> str:
    """The start of the row, as one text."""
    return " ".join(filter(None, row.cells[:200]))[:1000]
