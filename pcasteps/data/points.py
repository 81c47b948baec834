"""The points in a table."""

from pcasteps import limits
from pcasteps.data.cells import read_values, unusual_cells
from pcasteps.data.columns import (
    Column,
    check_count,
    chosen_columns,
    is_numeric,
    split_columns,
    variable_names,
)
from pcasteps.data.layout import Layout, two_tables
from pcasteps.data.numerals import is_missing, is_number
from pcasteps.data.table import UNSAVED, Row, Table, too_large
from pcasteps.data.variables import TEXT, VARIABLE, blocks, counts_by_one, kind_of, kinds_of
from pcasteps.engine.problem import Points
from pcasteps.errors import InputError
from pcasteps.messages import Message
from pcasteps.options import ReadingKeywords


def read_points(
    table: Table, layout: Layout, reading: ReadingKeywords, notes: list[Message]
) -> Points:
    """Take the columns of numbers as variables, and those of text as names and classes."""
    source, transposed = table.source, table.transposed
    if len(layout.body) > limits.ROWS:
        raise too_large(source)
    columns = split_columns(table, layout)
    wishes = reading.get("columns")
    if wishes is None:
        kinds = kinds_of(table, layout, columns)
        variables = [column for column in columns if kinds[column.position] == VARIABLE]
    else:
        chosen = chosen_columns(table, columns, wishes)
        layout, columns, variables = _own_table(layout, columns, chosen)
        kinds = {c.position: kind_of(c, layout) if is_numeric(c) else TEXT for c in columns}
        kinds |= {column.position: VARIABLE for column in variables}
    if not variables:
        raise InputError("columns.no_numbers", source=source)
    check_count(source, len(variables))
    body = layout.body
    gaps = _rows_with_gaps(table, layout, variables, reading.get("drop_missing", False))
    if gaps:
        rows = [body[i].number for i in sorted(gaps)]
        notes.append(Message("tables.gaps", source=source, rows=rows, transposed=transposed))
        body = [row for i, row in enumerate(body) if i not in gaps]
        columns, variables = _without(gaps, columns), _without(gaps, variables)
    values = read_values(
        [column.cells for column in variables],
        lambda i, j: table.place(body[i], variables[j].title),
        notes,
        reading.get("decimal"),
        table.separator,
    )
    # The first column of distinct texts names the points; the first with repeats groups them.
    texts = sorted(
        (c for c in columns if kinds[c.position] == TEXT and all(c.cells)), key=is_numeric
    )
    labels = next((c for c in texts if len(set(c.cells)) == len(c.cells)), None)
    classes = next((c for c in texts if len(set(c.cells)) < len(c.cells)), None)
    if wishes is None:
        _check_percentages(table, body, variables)
        for column, role in ((labels, "labels"), (classes, "classes")):
            if column:
                kinds[column.position] = role
        others = [(c.title, kinds[c.position]) for c in columns if kinds[c.position] != VARIABLE]
        if others:
            notes.append(
                Message("columns.left_out", source=source, others=others, transposed=transposed)
            )
        if len(variables) > 2 and len(body) > 2 and counts_by_one(variables[0]):
            title = variables[0].title
            notes.append(
                Message("columns.counter_kept", source=source, title=title, transposed=transposed)
            )
    names = variable_names([column.name for column in variables], reading.get("names"))
    renamed = [new for c, new in zip(variables, names, strict=True) if c.name not in ("", new)]
    if renamed and reading.get("names") is None:
        notes.append(Message("columns.renamed", source=source, names=renamed))
    typed = list(zip(*(column.cells for column in variables), strict=True))
    named, grouped = (column.cells if column else None for column in (labels, classes))
    return Points(source, names, *values, typed, named, grouped, len(gaps))


def _own_table(
    layout: Layout, columns: list[Column], variables: list[Column]
) -> tuple[Layout, list[Column], list[Column]]:
    """Of tables side by side, the one with the chosen variables. It may be the shorter."""
    tables = [block for block in blocks(columns) if sum(map(is_numeric, block)) > 1]
    own = next((block for block in tables if all(column in block for column in variables)), None)
    if not own or len(tables) == 1:
        return layout, columns, variables
    empty = {i for i in range(len(layout.body)) if not any(column.cells[i] for column in own)}
    body = [row for i, row in enumerate(layout.body) if i not in empty]
    return layout._replace(body=body), _without(empty, own), _without(empty, variables)


def _rows_with_gaps(table: Table, layout: Layout, variables: list[Column], drop: bool) -> set[int]:
    """The rows to drop. The first cell that is neither a number nor to be dropped is an error."""
    faults = sorted(
        (i, j)
        for j, column in enumerate(variables)
        for i in unusual_cells(column.cells)
        if not is_number(column.cells[i])
    )
    for i, j in faults:
        text = variables[j].cells[i]
        if not (drop and is_missing(text)):
            raise _fault(table, layout, i, variables[j])
    gaps = {i for i, _ in faults}
    if len(gaps) == len(layout.body):
        raise InputError("tables.all_have_gaps", source=table.source, transposed=table.transposed)
    return gaps


def _fault(table: Table, layout: Layout, i: int, column: Column) -> InputError:
    row, text = layout.body[i], column.cells[i]
    place = table.place(row, column.title)
    if text == UNSAVED:
        return InputError("tables.unsaved_formula", place=place)
    is_worded = i > 1 and row is not layout.body[-1] and not any(map(is_number, row.cells))
    if is_worded and (row.number > layout.body[i - 1].number + 1 or row.cells == layout.header):
        return two_tables(table, row)
    return InputError(
        "tables.not_a_number",
        place=place,
        text=text,
        row=row.number,
        is_missing=is_missing(text),
        may_be_header=layout.header is None and i == 0,
        transposed=table.transposed,
    )


def _check_percentages(table: Table, body: list[Row], variables: list[Column]) -> None:
    """Beside 12%, a plain 12 may mean 12% too."""
    for column in (column for column in variables if "%" in "".join(column.cells)):
        for row, text in zip(body, column.cells, strict=True):
            if "%" not in text and text.strip("0.,"):
                place = table.place(row, column.title)
                raise InputError("columns.no_percent_sign", place=place, text=text)


def _without(rows: set[int], columns: list[Column]) -> list[Column]:
    return [
        column._replace(cells=[text for i, text in enumerate(column.cells) if i not in rows])
        for column in columns
    ]
