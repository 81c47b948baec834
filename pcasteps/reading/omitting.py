"""Leaving out what the user says to: numbered rows, and what a workbook hides."""

import re

from pcasteps.errors import InputError, OptionError
from pcasteps.reading.options import Reading
from pcasteps.reading.quoting import quoted
from pcasteps.reading.table import LINES, Row, Table, cell

HIDDEN = ("keep", "skip")


def without_skipped(table: Table, reading: Reading) -> Table:
    """
    >>> table = Table("t.csv", [Row(number, ["1"]) for number in range(1, 8)])
    >>> [row.number for row in without_skipped(table, Reading(skip_rows="1,3-4,7-")).rows]
    [2, 5, 6]
    """
    if reading.skip_rows is None:
        return table
    rows = table.rows
    for piece in str(reading.skip_rows).strip("[](), ").split(","):
        span = re.fullmatch(r"(\d{1,7})(-\d{0,7})?", piece.replace(" ", ""))
        if not span:
            raise OptionError(f"--skip-rows: {quoted(piece)} is no row. Write it like 6,8-10,12-.")
        skipped = range(int(span[1]), int((span[2] or span[1]).lstrip("-") or LINES) + 1)
        if not any(row.number in skipped for row in table.rows):
            raise OptionError(
                f"--skip-rows: {table.source} has nothing in {table.row_word} {span[0]}. "
                "Count as a spreadsheet does."
            )
        rows = [row for row in rows if row.number not in skipped]
    return _with_rows(table, rows)


def without_hidden(table: Table, reading: Reading) -> Table:
    """A filter hides rows that the user may mean to leave out, or may have forgotten."""
    places = [f"row {row.number}" for row in table.rows if row.number in table.hidden_rows]
    gone = table.hidden_columns if reading.columns is None or reading.transpose else frozenset()
    places += [f"column {j}" for j in sorted(gone) if any(cell(row, j - 1) for row in table.rows)]
    if not places or reading.hidden == "keep":
        return table
    if reading.hidden is None:
        raise InputError(
            f"{table.source}: {places[0]} is hidden. Leave out all that is hidden with "
            "--hidden skip, or read it with --hidden keep."
        )
    shown = (
        Row(number, [text for j, text in enumerate(cells, 1) if j not in gone])
        for number, cells in table.rows
        if number not in table.hidden_rows
    )
    return _with_rows(table, [row for row in shown if any(row.cells)])


def _with_rows(table: Table, rows: list[Row]) -> Table:
    if not any(row.number for row in rows):
        raise InputError(f"{table.source}: every {table.row_word} is left out. Skip fewer.")
    return table._replace(rows=rows)
