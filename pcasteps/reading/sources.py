"""The way in: a file, a Python object or typed text becomes what a problem starts from."""

from os import PathLike
from typing import Any

from pcasteps.engine.given import Given
from pcasteps.errors import InputError, OptionError
from pcasteps.reading.files import Upload, read_table
from pcasteps.reading.layout import (
    Layout,
    check_first_row,
    check_orientation,
    find_layout,
    fit_of_numbers,
    transposed,
)
from pcasteps.reading.matrix import read_matrix
from pcasteps.reading.objects import object_table, texts_of
from pcasteps.reading.omitting import HIDDEN, without_hidden, without_skipped
from pcasteps.reading.options import Reading
from pcasteps.reading.points import read_points
from pcasteps.reading.quoting import quoted
from pcasteps.reading.totals import without_summaries
from pcasteps.reading.typed import coordinates, exact_numbers, read_sums, typed_table
from pcasteps.reading.values import MARKS
from pcasteps.working.rational import Rational

__all__ = ["Reading", "Upload", "read_given", "read_point"]


def read_given(
    data: Any = None,
    *,
    points: str | None = None,
    sums: str | None = None,
    reading: Reading = Reading(),  # noqa: B008 (it is immutable)
) -> tuple[Given, list[str]]:
    """Read one of `data`, `points` and `sums`. The list has a note on whatever was left out.

    >>> given, notes = read_given(Upload("marks.csv", b"id;x;y\\n7;1,5;2\\n9;3;4"))
    >>> given.names, given.typed
    (('x', 'y'), [('1,5', '2'), ('3', '4')])
    >>> notes
    ['marks.csv: left out of the variables: column "id" (an index).']
    """
    is_file = isinstance(data, str | PathLike | Upload)
    _check_options(data, points, sums, reading, is_file)
    if isinstance(reading.columns, str):
        reading = reading._replace(columns=reading.columns.split(","))
    notes: list[str] = []
    if sums is not None:
        return read_sums(sums, reading), notes
    if is_file:
        table = read_table(data, fit_of_numbers, reading.sheet, reading.encoding)
        table = without_hidden(table, reading)
    else:
        table, headed = object_table(data) if points is None else (typed_table(points), False)
    first = table.rows[0]
    table = without_skipped(transposed(table, notes) if reading.transpose else table, reading)
    if is_file or reading.transpose:
        layout = find_layout(table, reading.header, notes)
    else:
        headed = headed and first in table.rows[:1] if reading.header is None else reading.header
        layout = Layout(table.rows[0].cells if headed else None, table.rows[headed:])
    if not layout.body:
        raise InputError(f"{table.source}: no data follows the header. Add the points.")
    if reading.matrix:
        return read_matrix(table, layout, reading, notes), notes
    is_settled = reading.transpose is not None or reading.header is False or reading.columns
    if is_file and not is_settled:
        check_orientation(table, layout, notes)
    if is_file and reading.header is None:
        check_first_row(table, layout)
    if not reading.keep_totals:
        layout = layout._replace(body=without_summaries(table, layout.body, notes))
    return read_points(table, layout, reading, notes), notes


def read_point(point: Any, place: str) -> tuple[Rational, ...]:
    """Read one point, from text or from a sequence of numbers. An error names `place`.

    >>> read_point("(5, 0.5)", "--project") == read_point([5, "1/2"], "project")
    True
    """
    is_typed = isinstance(point, str)
    texts = coordinates(point.strip().strip("()[]")) if is_typed else texts_of(point, place)
    if not texts:
        raise InputError(f'{place}: the point is empty. Write it like "(5,7)".')
    return exact_numbers([text.strip() for text in texts], [place] * len(texts))


def _check_options(
    data: Any, points: str | None, sums: str | None, reading: Reading, is_file: bool
) -> None:
    sources = {"the data": data, "--points": points, "--sums": sums}
    given = [name for name, source in sources.items() if source is not None]
    if not given:
        raise OptionError("There is no data. Give a file, --points or --sums.")
    if len(given) > 1:
        raise OptionError(f"{given[1]} can't be used with {given[0]}. Give only one of them.")
    if not isinstance(points if sums is None else sums, str | None):
        raise OptionError(f"{given[0]} takes text. Give rows of numbers as the data.")
    for option, choices in {"decimal": tuple(MARKS), "hidden": HIDDEN}.items():
        if (choice := getattr(reading, option)) not in (None, *choices):
            raise OptionError(
                f"--{option}: {quoted(str(choice))} is unknown. Use {' or '.join(choices)}."
            )
    unusable = [] if is_file else ["sheet", "encoding", "hidden"]
    if sums is not None:
        unusable += ["matrix", "columns", "transpose", "drop_missing", "header", "keep_totals"]
        unusable += ["skip_rows"]
    for option in unusable:
        if getattr(reading, option):
            source = "data from Python" if data is not None else given[0]
            raise OptionError(
                f"--{option.replace('_', '-')} doesn't apply to {source}. Leave it out."
            )
    if reading.matrix and reading.drop_missing:
        raise OptionError("--drop-missing doesn't apply to --matrix. Fill in every entry.")
