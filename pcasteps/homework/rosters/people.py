"""Where the people are in a table: under its header, and apart from totals and remarks."""

import re
import warnings
from collections.abc import Callable, Sequence

from pcasteps.data.loading import File, read_table
from pcasteps.data.numerals import is_text
from pcasteps.data.table import Row, Table, cell, filled, line_of
from pcasteps.data.vocabulary import GRADE, PROSE, SUMMARY
from pcasteps.errors import InputError, LeftOutWarning
from pcasteps.homework.platforms import PLATFORMS, gradebook_of
from pcasteps.homework.rosters.headings import ROLES, Headed, heading_key, holds_times

HEADER_WITHIN = 20
_MOST_COLUMNS = 1000
_NAMES_TOO = ("suma", "soma", "summa")  # each means a sum in some language
_HEADINGS = [*ROLES.items(), *(pair for one in PLATFORMS for pair in one.headings.items())]
_VAGUE = {"id": 1, "number": 2, "no": 2}  # other ids come before these


def roles_of(header: Row) -> dict[str, list[int]]:
    keys = list(map(heading_key, header.cells))
    roles: dict[str, list[int]] = {}
    for column, key in sorted(enumerate(keys), key=lambda one: _VAGUE.get(one[1], 0)):
        if role := next((role for role, words in _HEADINGS if re.fullmatch(words, key)), None):
            roles.setdefault(role, []).append(column)
    return roles


def read_headed(
    file: File,
    is_header: Callable[[Row], bool],
    sheet: str | None,
    encoding: str | None,
    renamed: Callable[[Row], Row] = lambda header: header,
    may_be_a_list: bool = True,
) -> Headed | Table:
    """The table under the first row that `is_header`, or the bare table if there is no such row.

    Its roles come from its headings once they are `renamed`.

    Answers are full of commas and semicolons, so only the header can show what the separator is.
    """

    def fit(table: Table) -> tuple[int, ...]:
        if found := _headed(table, is_header, renamed):
            width = len(found.header.cells)
            return 1, not table.is_spaced, width, -sum(len(r.cells) != width for r in found.body)
        if not may_be_a_list:  # the headings are unknown, but they come first
            row = next((row for row in table.rows[:HEADER_WITHIN] if filled(row) > 1), None)
            return (0, 1, -row.number, filled(row)) if row and not table.is_spaced else (0, 0)
        # In a plain list, a comma or a space is part of a name, but a tab is not.
        return 0, table.separator in tuple("\t;|") and all(row.cells[1:] for row in table.rows[1:])

    table = read_table(file, fit, sheet, encoding)
    if not (headed := _headed(table, is_header, renamed)):
        return table
    ragged = (row for row in headed.body if len(row.cells) != len(headed.header.cells))
    if table.is_spaced and (row := next(ragged, None)):
        raise InputError("rosters.ragged_spaces", place=table.place(row))
    if hidden := [row for row in headed.body if row.number in table.hidden_rows]:
        note = LeftOutWarning("rosters.hidden_rows", place=table.place(hidden[0]))
        warnings.warn(note, stacklevel=2)
    return _only_people(headed, renamed(headed.header))


def _headed(
    table: Table, is_header: Callable[[Row], bool], renamed: Callable[[Row], Row]
) -> Headed | None:
    for k, row in enumerate(table.rows[: 1 if table.is_spaced else HEADER_WITHIN]):
        if len(row.cells) > _MOST_COLUMNS:
            if k == 0:  # lower down, it may be one student's long answer
                raise InputError(
                    "rosters.too_many_columns", place=table.place(row), most=_MOST_COLUMNS
                )
        elif is_header(row):
            roles = roles_of(renamed(row))
            known = sum(map(len, roles.values()))
            if table.is_spaced and known < 2 and row.cells[0]:
                return None  # In a plain list, "Student A" is no header.
            body = [other for other in table.rows[k + 1 :] if other.cells != row.cells]
            return Headed(table, row, body, roles)
    return None


def _only_people(headed: Headed, header: Row) -> Headed:
    """Without totals, rows of dashes, a platform's own rows, and remarks below a blank row."""
    personal = sorted(j for columns in headed.roles.values() for j in columns)
    ids = [j for role in ("id", "student", "login") for j in headed.roles.get(role, ())]
    numbers = {row.number for row in headed.table.rows}
    own = gradebook_of(headed).own_rows(headed)

    def is_nobody(row: Row) -> bool:
        first = next(filter(None, row.cells))
        if filled(row) == 1 and row.number - 1 not in numbers and PROSE.search(first[:200]):
            return True
        if {*row.cells} <= {"", "-"} or any(platform.is_nobody(row) for platform in PLATFORMS):
            return True
        if not SUMMARY.fullmatch(first[:200]) or first.lower() in _NAMES_TOO:
            return False
        if (
            row is headed.body[-1]
            and not GRADE.fullmatch(first)
            and row.cells.index(first) not in personal
        ):
            return not any(is_text(cell(row, j)) for j in personal)  # Even the ids were added up.
        # Someone called Sum or Mean has an id, a code or another name beside it.
        others = [j for j in personal or range(len(row.cells)) if cell(row, j) not in ("", first)]
        return not any(is_text(cell(row, j)) or j in ids for j in others)

    nobody = {row.number: row for row in headed.body if is_nobody(row) or row in own}
    warn_left_out(headed.table, list(nobody.values()))
    body = [row for row in headed.body if row.number not in nobody]
    people = headed._replace(body=body, roles=_without_numbering(header, body))
    people.check_saved(personal)
    return people


def warn_left_out(table: Table, rows: Sequence[Row]) -> None:
    if rows:
        place, lines = table.place(rows[0]), list(map(line_of, rows))
        warnings.warn(LeftOutWarning("rosters.no_student", place=place, rows=lines), stacklevel=2)


def _without_numbering(header: Row, body: Sequence[Row]) -> dict[str, list[int]]:
    """The roles, less an id that only counts the rows: "No." in a list, or Microsoft Forms' ID."""
    roles, keys = roles_of(header), list(map(heading_key, header.cells))
    # In every language, a form starts with ID, two times and an address.
    is_a_form = keys[:3] == ["id", "starttime", "completiontime"] or (
        all(holds_times(body, column) for column in (1, 2))
        and (3 in roles.get("email", ()) or any("@" in cell(row, 3) for row in body))
    )

    def counts_rows(column: int) -> bool:
        is_in_order = all(cell(row, column).rstrip(".") == str(k) for k, row in enumerate(body, 1))
        is_a_list = keys[column] in ("no", "number") and is_in_order and len(roles) > 1
        return is_a_list or (is_a_form and column == 0 and keys[0] == "id")

    return roles | {"id": [column for column in roles.get("id", ()) if not counts_rows(column)]}
