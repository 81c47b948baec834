"""Which columns are variables. One of numbers is, unless its heading and its cells both deny it."""

import re
from itertools import groupby, pairwise

from pcasteps.data.columns import SAMPLE, Column, check_count, is_numeric
from pcasteps.data.layout import Layout
from pcasteps.data.numerals import is_number
from pcasteps.data.table import Table
from pcasteps.data.totals import TOTALS, claimed, is_borne_out
from pcasteps.data.vocabulary import CLASS, DERIVED, IDENTIFIER, INDEX, PERIOD, SUMMARY, SYMBOL
from pcasteps.errors import InputError

# What a column is. The message "columns.left_out" has words for the last three.
VARIABLE, DOUBT, TEXT, AN_INDEX, A_TOTAL = "variable", "doubt", "text", "index", "total"

# Such as 2019/20 or 03/2020, which would pass for fractions.
_SEASON = re.compile(r"(?:1[89]|20)\d\d/\d{1,4}|\d\d?/(?:19|20)\d\d")
_PAIR = re.compile(r"(\d{2,3})/(\d{2,3})")  # So would a blood pressure, 120/80.
# A year, 20240314, or a day of this century as a spreadsheet counts them.
_DATE = re.compile(r"(?:1[89]|20)\d\d(?:\d{4})?|[3-7]\d{4}")


def kinds_of(table: Table, layout: Layout, columns: list[Column]) -> dict[int, str]:
    """What each column is, by its position. Stop if only one sign speaks against a variable."""
    width = len(layout.header) if layout.header else columns[-1].position
    numeric = [column for column in columns if column.position <= width and is_numeric(column)]
    kinds = {column.position: TEXT for column in columns}
    kinds |= {column.position: kind_of(column, layout, len(numeric) > 2) for column in numeric}
    odd = [c for c in numeric if kinds[c.position] == VARIABLE and not SYMBOL.fullmatch(c.name)]
    if len(numeric) > 2 and odd == numeric[:1] and _is_serial(odd[0]):
        kinds[odd[0].position] = DOUBT  # Beside x and y, it may only number the points.
    named = [column for column in numeric if claimed(column.name) - {"count", "other"}]
    plain = [c for c in numeric if kinds[c.position] == VARIABLE and c not in named]
    for column in named if len(plain) > 1 else ():
        left = [block for block in blocks(plain) if block[-1].position < column.position]
        if any(_is_worked_out(column, others) for others in (plain, *left[-1:])):
            kinds[column.position] = A_TOTAL
        elif claimed(column.name) & TOTALS and SUMMARY.fullmatch(column.name):
            is_early = "sum" not in claimed(column.name) and column.position < plain[1].position
            kinds[column.position] = VARIABLE if is_early else DOUBT  # such as a batting average
    possible = [column for column in numeric if kinds[column.position] in (VARIABLE, DOUBT)]
    check_count(table.source, len(possible))
    _check_one_table(table, possible, columns)
    if doubt := next((column for column in possible if kinds[column.position] == DOUBT), None):
        sure = [column for column in possible if kinds[column.position] == VARIABLE]
        raise InputError(
            "columns.in_doubt",
            source=table.source,
            title=doubt.title,
            transposed=table.transposed,
            taken=_as_option(possible, columns),
            others=_as_option(sure, columns) if len(sure) > 1 else None,
        )
    return kinds


def kind_of(column: Column, layout: Layout, spare: bool = True) -> str:
    """What a column of numbers is by itself. `spare`: two variables would be left without it."""
    name, cells = column.name, column.sample()
    is_whole = not any(re.search(r"[-.,/%]", re.sub(r"\.0?$", "", text)) for text in cells)
    is_distinct = len(set(cells)) == len(cells)
    if cells and all(map(_SEASON.fullmatch, cells)):
        return TEXT if PERIOD.fullmatch(name) else DOUBT
    if name and cells and all((m := _PAIR.fullmatch(t)) and int(m[1]) > int(m[2]) for t in cells):
        return DOUBT
    if IDENTIFIER.fullmatch(name):
        return AN_INDEX if is_whole or not all(map(is_number, cells)) else DOUBT
    if layout.header and any(layout.header) and not any(layout.header[: column.position]):
        if is_whole:
            return AN_INDEX
        return TEXT if is_distinct and spare else DOUBT
    if spare and DERIVED.fullmatch(name):
        return DOUBT
    if not (spare and is_whole):
        return VARIABLE
    if CLASS.fullmatch(name):
        return TEXT if 2 * len(set(cells)) <= len(cells) else DOUBT
    if PERIOD.fullmatch(name):
        are_dates = is_distinct and all(map(_DATE.fullmatch, cells))
        is_in_margin = column.position <= 2  # Among the variables, it may be one of them.
        return TEXT if is_in_margin and (are_dates or counts_by_one(column)) else DOUBT
    # These may be measurements too: NO is nitric oxide, or the votes against.
    if name in ("i", "j", "k", "n") or (name.lower() == "no" and column.position > 1):
        return AN_INDEX if _is_serial(column) else VARIABLE
    if INDEX.fullmatch(name):
        return AN_INDEX if counts_by_one(column) else DOUBT
    return VARIABLE


def counts_by_one(column: Column) -> bool:
    """Whether the column starts by going up, or down, by one from row to row."""
    numbers = [re.fullmatch(r"(\d{1,12})(?:\.0?)?", text) for text in column.cells[:SAMPLE]]
    return {a and b and int(b[1]) - int(a[1]) for a, b in pairwise(numbers)} in ({1}, {-1})


def blocks(columns: list[Column]) -> list[list[Column]]:
    """The runs of columns that stand next to each other."""
    runs = groupby(enumerate(columns), key=lambda one: one[1].position - one[0])
    return [[column for _, column in run] for _, run in runs]


def _is_serial(column: Column) -> bool:
    return column.cells[0] == "1" and counts_by_one(column)


def _is_worked_out(column: Column, others: list[Column]) -> bool:
    return len(others) > 1 and is_borne_out(
        claimed(column.name), column.cells, lambda i: (other.cells[i] for other in others)
    )


def _check_one_table(table: Table, variables: list[Column], columns: list[Column]) -> None:
    """An empty column between variables, or headings that start again, may part two tables."""
    taken = {column.position for column in variables}
    sides = [[column for column in block if column.position in taken] for block in blocks(columns)]
    names, half = [column.name for column in variables], len(variables) // 2
    if all(names) and names[:half] == names[half:] and len(set(names)) > 1:
        sides = [variables[:half], variables[half:]]
    if len(sides := [side for side in sides if len(side) > 1]) > 1:
        choices = [_as_option(some, columns) for some in (*sides[:2], variables)]
        raise InputError("columns.side_by_side", source=table.source, choices=choices)


def _as_option(chosen: list[Column], columns: list[Column]) -> str:
    """The value of `columns` that takes these: names, if short and clear, or else positions."""
    names = [column.name for column in columns]
    by_name = ",".join(column.name for column in chosen)
    are_plain = all(column.name.isalnum() and names.count(column.name) == 1 for column in chosen)
    if are_plain and (len(by_name) < 40 or any(map(str.isdecimal, names))):
        return by_name
    return ",".join(str(column.position) for column in chosen)
