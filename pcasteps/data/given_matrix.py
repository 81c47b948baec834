"""The square matrix in a table."""

from sympy import QQ

from pcasteps.data.cells import read_values
from pcasteps.data.columns import (
    check_count,
    chosen_columns,
    is_numeric,
    split_columns,
    variable_names,
)
from pcasteps.data.layout import Layout
from pcasteps.data.table import Table
from pcasteps.data.variables import AN_INDEX, kind_of
from pcasteps.engine.problem import GivenMatrix
from pcasteps.errors import InputError
from pcasteps.messages import Message
from pcasteps.options import ReadingKeywords


def read_matrix(
    table: Table, layout: Layout, reading: ReadingKeywords, notes: list[Message]
) -> GivenMatrix:
    """Read a matrix whose variables are named by a header, by a column of text, or not at all."""
    body = layout.body
    columns = split_columns(table, layout)
    numeric = [column for column in columns if is_numeric(column)]
    if len(numeric) == len(body) + 1 and kind_of(numeric[0], layout) == AN_INDEX:
        del numeric[0]
    if len(numeric) != len(body):
        # pandas heads unnamed columns 0, 1, 2.
        may_be_headed = layout.header is None and len(body) == len(numeric) + 1
        raise InputError(
            "tables.not_square",
            source=table.source,
            rows=len(body),
            columns=len(numeric),
            may_be_headed=may_be_headed,
        )
    across = [column.name for column in numeric]
    down = next((list(c.cells) for c in columns if all(c.cells) and not is_numeric(c)), across)
    if down != across and sorted(down) == sorted(across):
        raise InputError("tables.rows_out_of_order", source=table.source)
    names = across if any(across) else down
    numeric = [column._replace(name=name) for column, name in zip(numeric, names, strict=True)]
    wishes = reading.get("columns")
    chosen = numeric if wishes is None else chosen_columns(table, numeric, wishes)
    check_count(table.source, len(chosen))
    rows = [numeric.index(column) for column in chosen]
    tops, bottom = read_values(
        [[column.cells[i] for i in rows] for column in chosen],
        lambda i, j: table.place(body[rows[i]], chosen[j].title),
        notes,
        reading.get("decimal"),
        table.separator,
    )
    entries = tuple(tuple(QQ(top, bottom) for top in row) for row in zip(*tops, strict=True))
    return GivenMatrix(
        table.source, variable_names([c.name for c in chosen], reading.get("names")), entries
    )
