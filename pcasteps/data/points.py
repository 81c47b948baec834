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
from pcasteps.data.table import UNSAVED, UNSAVED_FAULT, Row, Table, too_large
from pcasteps.data.variables import TEXT, VARIABLE, blocks, counts_by_one, kind_of, kinds_of
from pcasteps.engine.problem import Points
from pcasteps.errors import InputError
from pcasteps.messages import counted, listed, quoted
from pcasteps.options import ReadingKeywords


def read_points(table: Table, layout: Layout, reading: ReadingKeywords, notes: list[str]) -> Points:
    """Take the columns of numbers as variables, and those of text as names and classes."""
    if len(layout.body) > limits.ROWS:
        raise too_large(table.source)
    columns = split_columns(table, layout)
    if reading.get("columns") is None:
        kinds = kinds_of(table, layout, columns)
        variables = [column for column in columns if kinds[column.position] == VARIABLE]
    else:
        chosen = chosen_columns(table, columns, reading["columns"] or ())
        layout, columns, variables = _own_table(layout, columns, chosen)
        kinds = {c.position: kind_of(c, layout) if is_numeric(c) else TEXT for c in columns}
        kinds |= {column.position: VARIABLE for column in variables}
    if not variables:
        raise InputError(f"{table.source}: no column holds numbers. Give one point in each row.")
    check_count(table.source, len(variables))
    body = layout.body
    gaps = _rows_with_gaps(table, layout, variables, reading.get("drop_missing", False))
    if gaps:
        numbers = ", ".join(str(body[i].number) for i in sorted(gaps)[:8]) + ", …" * (len(gaps) > 8)
        count = counted(len(gaps), table.row_word)
        notes.append(f"{table.source}: left out {count} with a missing value ({numbers}).")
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
    if reading.get("columns") is None:
        _check_percentages(table, body, variables)
        for column, role in ((labels, "it names the points"), (classes, "it groups the points")):
            kinds |= {column.position: role} if column else {}
        if others := [c for c in columns if kinds[c.position] != VARIABLE]:
            roles = ", ".join(f"{column.title} ({kinds[column.position]})" for column in others[:5])
            more = f" and {len(others) - 5} more" * (len(others) > 5)
            notes.append(
                f"{table.source}: left out of the variables: {table.column_word} {roles}{more}."
            )
        if len(variables) > 2 and len(body) > 2 and counts_by_one(variables[0]):
            notes.append(
                f"{table.source}: {table.column_word} {variables[0].title} is taken as a variable. "
                "If it only numbers the points, choose the others with --columns."
            )
    names = variable_names([column.name for column in variables], reading.get("names"))
    renamed = [new for c, new in zip(variables, names, strict=True) if c.name not in ("", new)]
    if renamed and reading.get("names") is None:
        notes.append(f"{table.source}: a name is repeated, so there is now {listed(renamed)}.")
    typed = list(zip(*(column.cells for column in variables), strict=True))
    named, grouped = (column.cells if column else None for column in (labels, classes))
    return Points(table.source, names, *values, typed, named, grouped, len(gaps))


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
        raise InputError(
            f"{table.source}: every {table.row_word} has a missing value. "
            "Choose the complete variables with --columns."
        )
    return gaps


def _fault(table: Table, layout: Layout, i: int, column: Column) -> InputError:
    row, text = layout.body[i], column.cells[i]
    place = table.place(row, column.title)
    if text == UNSAVED:
        return InputError(f"{place}: {UNSAVED_FAULT}")
    is_worded = i > 1 and row is not layout.body[-1] and not any(map(is_number, row.cells))
    if is_worded and (row.number > layout.body[i - 1].number + 1 or row.cells == layout.header):
        return two_tables(table, row)
    cause = f"{quoted(text)} is not a number" if text else "the cell is empty"
    way_out = f"leave the {table.row_word} out with --skip-rows {row.number}"
    if is_missing(text):
        way_out = f"leave such {table.row_word}s out with --drop-missing"
    elif layout.header is None and i == 0:
        way_out = f"use --header if this {table.row_word} names the variables"
    return InputError(
        f"{place}: {cause}. Correct it, {way_out}, or choose other variables with --columns."
    )


def _check_percentages(table: Table, body: list[Row], variables: list[Column]) -> None:
    """Beside 12%, a plain 12 may mean 12% too."""
    for column in (column for column in variables if "%" in "".join(column.cells)):
        for row, text in zip(body, column.cells, strict=True):
            if "%" not in text and text.strip("0.,"):
                raise InputError(
                    f"{table.place(row, column.title)}: {quoted(text)} has no %, unlike other "
                    "cells. Write them alike, or take them as they are by naming the --columns."
                )


def _without(rows: set[int], columns: list[Column]) -> list[Column]:
    return [
        column._replace(cells=[text for i, text in enumerate(column.cells) if i not in rows])
        for column in columns
    ]
