"""The points in a table."""

from collections.abc import Sequence

from pcasteps import limits
from pcasteps.engine.given import Points
from pcasteps.errors import InputError
from pcasteps.reading.columns import (
    Column,
    as_option,
    blocks,
    check_count,
    chosen_columns,
    counts_rows,
    is_numeric,
    kind_of,
    split_columns,
    variable_names,
)
from pcasteps.reading.layout import Layout, two_tables
from pcasteps.reading.numerals import is_missing, is_number
from pcasteps.reading.options import Reading
from pcasteps.reading.quoting import counted, listed, quoted
from pcasteps.reading.table import UNSAVED, UNSAVED_FAULT, Row, Table, too_large
from pcasteps.reading.totals import TOTALS, claimed, is_borne_out
from pcasteps.reading.values import read_values, unusual_cells
from pcasteps.reading.vocabulary import SUMMARY


def read_points(table: Table, layout: Layout, reading: Reading, notes: list[str]) -> Points:
    """Take the columns of numbers as variables, and those of text as names and classes."""
    if len(layout.body) > limits.ROWS:
        raise too_large(table.source)
    columns = split_columns(table, layout)
    if reading.columns is None:
        variables = _variables(table, layout, columns, notes)
    else:
        variables = chosen_columns(table, columns, reading.columns)
        block = [one for one in blocks(columns) if any(c in one for c in variables)]
        if len(block) == 1 and block[0] != columns:  # It may be the shorter of two tables.
            beside = {i for i in range(len(layout.body)) if not any(c.cells[i] for c in block[0])}
            layout = layout._replace(body=[r for i, r in enumerate(layout.body) if i not in beside])
            columns, variables = _without(beside, block[0]), _without(beside, variables)
    check_count(table.source, len(variables))
    body = layout.body
    gaps = _rows_with_gaps(table, layout, variables, reading.drop_missing)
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
        reading.decimal,
        table.separator,
    )
    taken = {column.position for column in variables}
    others = [column for column in columns if column.position not in taken]
    labels, classes = _names_and_classes(table, layout, others, reading, notes)
    if reading.columns is None:
        _check_percentages(table, body, variables)
        has_y = any(column.name.lower() == "y" for column in variables)
        if len(variables) > 2 and len(body) > 2 and counts_rows(variables[0]) and not has_y:
            notes.append(
                f"{table.source}: {table.column_word} {variables[0].title} is taken as a variable. "
                "If it only numbers the points, choose the others with --columns."
            )
    names = variable_names([column.name for column in variables], reading.names)
    renamed = [new for c, new in zip(variables, names, strict=True) if c.name not in ("", new)]
    if renamed and reading.names is None:
        notes.append(f"{table.source}: a name is repeated, so there is now {listed(renamed)}.")
    typed = list(zip(*(column.cells for column in variables), strict=True))
    return Points(table.source, names, *values, typed, labels, classes, len(gaps))


def _variables(
    table: Table, layout: Layout, columns: list[Column], notes: list[str]
) -> list[Column]:
    """The columns of numbers, less those that are shown to be an index, a label or a total."""
    numeric = [column for column in columns if is_numeric(column)]
    width = len(layout.header) if layout.header else columns[-1].position
    kinds = {
        c.position: kind_of(c, layout, len(numeric) > 2) for c in numeric if c.position <= width
    }
    plain = [
        c
        for c in numeric
        if kinds.get(c.position) == "variable" and claimed(c.name) <= {"count", "other"}
    ]
    for column in numeric:
        if (claims := claimed(column.name)) and len(plain) > 1 and column not in plain:
            if _is_worked_out(column, claims, plain):
                kinds[column.position] = "total"
                notes.append(
                    f"{table.source}: left out {table.column_word} {column.title}, as it is worked "
                    "out from the others. To keep it, name it in --columns."
                )
            elif claims & TOTALS and SUMMARY.fullmatch(column.name):
                kinds[column.position] = "doubt"
    variables = [c for c in numeric if kinds.get(c.position) in ("variable", "doubt")]
    if not variables:
        raise InputError(f"{table.source}: no column holds numbers. Give one point in each row.")
    _check_one_table(table, variables, columns)
    if doubt := next((c for c in variables if kinds[c.position] == "doubt"), None):
        others = [c for c in variables if kinds[c.position] != "doubt"]
        raise InputError(
            f"{table.source}: {table.column_word} {doubt.title} may be a label or a total, but its "
            f"cells don't prove it. Take it as a variable with {as_option(variables, columns)}"
            + f", or leave it out with {as_option(others, columns)}" * (len(others) > 1)
            + "."
        )
    return variables


def _is_worked_out(column: Column, claims: set[str], plain: list[Column]) -> bool:
    """From all the other variables, or from those that stand next to it on the left."""
    left = [block for block in blocks(plain) if block[-1].position < column.position][-1:]
    return any(
        len(some) > 1 and is_borne_out(claims, column.cells, lambda i: (c.cells[i] for c in some))  # noqa: B023
        for some in (plain, *left)
    )


def _check_one_table(table: Table, variables: list[Column], columns: list[Column]) -> None:
    """An empty column between variables, or headings that start again, may part two tables."""
    sides = [[c for c in block if c in variables] for block in blocks(columns)]
    names, half = [column.name for column in variables], len(variables) // 2
    if all(names) and names[:half] == names[half:] and len(set(names)) > 1:
        sides = [variables[:half], variables[half:]]
    if len(sides := [side for side in sides if len(side) > 1]) > 1:
        first, second, whole = (as_option(some, columns) for some in (*sides[:2], variables))
        raise InputError(
            f"{table.source}: there may be two tables side by side. Take one with {first} or "
            f"{second}, or both as one with {whole}."
        )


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


def _names_and_classes(
    table: Table, layout: Layout, others: list[Column], reading: Reading, notes: list[str]
) -> tuple[Sequence[str] | None, Sequence[str] | None]:
    """The first column of distinct texts names the points; the first with repeats groups them."""
    whole = [column for column in others if all(column.cells)]
    texts = [c for c in whole if not is_numeric(c)]
    texts += [c for c in whole if is_numeric(c) and kind_of(c, layout, spare=True) == "text"]
    labels = next((c for c in texts if len(set(c.cells)) == len(c.cells)), None)
    classes = next((c for c in texts if len(set(c.cells)) < len(c.cells)), None)
    others = [c for c in others if not (claimed(c.name) and is_numeric(c))]  # already noted
    if others and reading.columns is None:
        roles = [f"{column.title} ({_role(column, labels, classes)})" for column in others[:5]]
        more = f" and {len(others) - 5} more" * (len(others) > 5)
        notes.append(
            f"{table.source}: left out of the variables: {table.column_word} "
            f"{', '.join(roles)}{more}."
        )
    return labels.cells if labels else None, classes.cells if classes else None


def _role(column: Column, labels: Column | None, classes: Column | None) -> str:
    if column is labels or column is classes:
        return "it names the points" if column is labels else "it groups the points"
    if all(column.cells) and "." not in "".join(column.cells) and is_numeric(column):
        return "an index"
    return "remarks" if any(column.cells) else "empty"
