"""The way in: a file, a Python object or typed text becomes what a problem starts from."""

import re
from os import PathLike
from typing import Any

from pcasteps.data.given_matrix import read_matrix
from pcasteps.data.layout import (
    Layout,
    check_first_row,
    check_orientation,
    find_layout,
    fit_of_numbers,
    transposed,
)
from pcasteps.data.loading import Upload, read_table
from pcasteps.data.objects import object_table, texts_of
from pcasteps.data.points import read_points
from pcasteps.data.table import LINES, Row, Table, cell
from pcasteps.data.totals import without_summaries
from pcasteps.data.typed import coordinates, exact_numbers, read_sums, typed_table
from pcasteps.engine.problem import Given
from pcasteps.errors import InputError, OptionError
from pcasteps.messages import quoted
from pcasteps.options import ReadingKeywords
from pcasteps.working.rational import Rational


def read_given(data: Any, reading: ReadingKeywords) -> tuple[Given, list[str]]:
    """Read one of `data`, `points` and `sums`. The list has a note on whatever was left out.

    >>> given, notes = read_given(Upload("marks.csv", b"id;x;y\\n7;1,5;2\\n9;3;4"), {})
    >>> given.names, given.typed
    (('x', 'y'), [('1,5', '2'), ('3', '4')])
    >>> notes
    ['marks.csv: left out of the variables: column "id" (an index).']
    """
    points, sums = reading.get("points"), reading.get("sums")
    is_file = isinstance(data, str | PathLike | Upload)
    _check_options(data, points, sums, reading, is_file)
    notes: list[str] = []
    if sums is not None:
        return read_sums(sums, reading), notes
    if is_file:
        table = read_table(data, fit_of_numbers, reading.get("sheet"), reading.get("encoding"))
        table = without_hidden(table, reading)
    else:
        table, headed = object_table(data) if points is None else (typed_table(points), False)
    first = table.rows[0]
    table = without_skipped(
        transposed(table, notes) if reading.get("transpose") else table, reading
    )
    if is_file or reading.get("transpose"):
        layout = find_layout(table, reading.get("header"), notes)
    else:
        headed = bool(reading.get("header", headed and first in table.rows[:1]))
        layout = Layout(table.rows[0].cells if headed else None, table.rows[headed:])
    if not layout.body:
        raise InputError(f"{table.source}: no data follows the header. Add the points.")
    if reading.get("matrix"):
        return read_matrix(table, layout, reading, notes), notes
    is_settled = (
        reading.get("transpose") is not None
        or reading.get("header") is False
        or reading.get("columns")
    )
    if is_file and not is_settled:
        check_orientation(table, layout, notes)
    if is_file and reading.get("header") is None:
        check_first_row(table, layout)
    if not reading.get("keep_totals"):
        layout = layout._replace(body=without_summaries(table, layout.body, notes))
    return read_points(table, layout, reading, notes), notes


def read_point(point: Any, place: str) -> tuple[Rational, ...]:
    """Read one point, from text or from a sequence of numbers. An error names `place`.

    >>> read_point("(5, 0.5)", "project") == read_point([5, "1/2"], "project")
    True
    """
    is_typed, place = isinstance(point, str), f"--{place}"
    texts = coordinates(point.strip().strip("()[]")) if is_typed else texts_of(point, place)
    if not texts:
        raise InputError(f'{place}: the point is empty. Write it like "(5,7)".')
    return exact_numbers([text.strip() for text in texts], [place] * len(texts))


def _check_options(
    data: Any, points: str | None, sums: str | None, reading: ReadingKeywords, is_file: bool
) -> None:
    sources = {"the data": data, "--points": points, "--sums": sums}
    given = [name for name, source in sources.items() if source is not None]
    if not given:
        raise OptionError("There is no data. Give a file, --points or --sums.")
    if len(given) > 1:
        raise OptionError(f"{given[1]} can't be used with {given[0]}. Give only one of them.")
    if not isinstance(points if sums is None else sums, str | None):
        raise OptionError(f"{given[0]} takes text. Give rows of numbers as the data.")
    unusable = [] if is_file else ["sheet", "encoding", "hidden"]
    if sums is not None:
        unusable += ["matrix", "columns", "transpose", "drop_missing", "header", "keep_totals"]
        unusable += ["skip_rows"]
    for option in unusable:
        if reading.get(option):
            source = "data from Python" if data is not None else given[0]
            raise OptionError(
                f"--{option.replace('_', '-')} doesn't apply to {source}. Leave it out."
            )
    if reading.get("matrix") and reading.get("drop_missing"):
        raise OptionError("--drop-missing doesn't apply to --matrix. Fill in every entry.")


def without_skipped(table: Table, reading: ReadingKeywords) -> Table:
    """
    >>> table = Table("t.csv", [Row(number, ["1"]) for number in range(1, 8)])
    >>> [row.number for row in without_skipped(table, {"skip_rows": "1,3-4,7-"}).rows]
    [2, 5, 6]
    """
    if reading.get("skip_rows") is None:
        return table
    rows = table.rows
    for piece in str(reading.get("skip_rows")).strip("[](), ").split(","):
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


def without_hidden(table: Table, reading: ReadingKeywords) -> Table:
    """A filter hides rows that the user may mean to leave out, or may have forgotten."""
    places = [f"row {row.number}" for row in table.rows if row.number in table.hidden_rows]
    gone = (
        table.hidden_columns
        if reading.get("columns") is None or reading.get("transpose")
        else frozenset()
    )
    places += [f"column {j}" for j in sorted(gone) if any(cell(row, j - 1) for row in table.rows)]
    if not places or reading.get("hidden") == "keep":
        return table
    if reading.get("hidden") is None:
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
