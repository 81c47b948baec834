"""Where the data lies in a table: below titles, a header and units, and above footnotes."""

import re
from collections import Counter
from itertools import pairwise, zip_longest
from typing import NamedTuple

from pcasteps import limits
from pcasteps.data.numerals import count_numbers, estimates, is_missing, is_number, is_text
from pcasteps.data.table import Row, Table, cell, filled, line_of, margin
from pcasteps.data.vocabulary import INDEX, PERIOD, PROSE, SUMMARY, UNIT, VARIABLE_NAME
from pcasteps.errors import InputError
from pcasteps.messages import Message

_SAMPLE = 200
_BADLY_SPLIT = re.compile(r"(?<!\[\d)(?<=\d)[,;|\t]|(?<!\[)[,;|\t][-.]?\d|\d +[-.]?\d")
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?:/\d+)?")


class Layout(NamedTuple):
    """The rows of data, and the cells above their columns if there is a header."""

    header: list[str] | None
    body: list[Row]


def fit_of_numbers(table: Table) -> tuple[int, int, int]:
    """Whether it has rows of clean numbers, how many, and how many rows are of one width."""
    rows = [row.cells[:_SAMPLE] for row in table.rows[:_SAMPLE] if len(row.cells) > 1]
    clean = sum(
        count_numbers(row) > 1
        and (not table.separator or all(map(is_number, filter(_BADLY_SPLIT.search, row))))
        for row in rows
    )
    alike = max(Counter(map(len, rows)).values(), default=0)
    return clean > 1, clean, alike if clean or not table.is_spaced else 0


def transposed(table: Table, notes: list[Message]) -> Table:
    """Turn a table on its side, without the titles and footnotes that would become columns."""
    widest = max(map(filled, table.rows))
    kept = [row for row in table.rows if 2 * filled(row) > widest or count_numbers(row.cells) > 1]
    numbers = {row.number for row in kept}
    _note_left_out(table, [row for row in table.rows if row.number not in numbers], notes)
    columns = zip_longest(*(row.cells for row in kept), fillvalue="")
    rows = [Row(number, list(cells)) for number, cells in enumerate(columns, 1) if any(cells)]
    return table._replace(rows=rows, transposed=True)


def find_layout(table: Table, has_header: bool | None, notes: list[Message]) -> Layout:
    """Find the header and the data. A row with no data is left out if it is above or below them.

    >>> rows = [Row(1, ["Marks"]), Row(2, ["x", "y"]), Row(3, ["1", "2"]), Row(4, ["3", "5"])]
    >>> find_layout(Table("marks.csv", rows), None, []).header
    ['x', 'y']
    """
    rows, numeric = table.rows, _number_columns(table)
    top = None if has_header is False else _header(table, numeric, has_header, notes)
    if top is None:
        start = next(i for i, row in enumerate(rows) if not _is_title(row, numeric))
    else:
        rest = range(top + 1, len(rows))
        start = next((i for i in rest if not _is_subheading(rows[i], numeric)), len(rows))
    left_out = [row for i, row in enumerate(rows[:start]) if i != top]
    if sum(count_numbers(row.cells) > 1 for row in left_out) > 1 and not table.is_spaced:
        raise two_tables(table, rows[start if top is None else top])
    end = len(rows)
    for i in range(len(rows) - 1, start, -1):
        if not _could_be_footnote(rows[i], numeric):
            break
        if rows[i].number > rows[i - 1].number + 1 or _is_remark(rows[i], numeric):
            end = i
    body: list[Row] = []
    for row in rows[start:end]:
        is_comment = row.cells[0].startswith("# ") and _could_be_footnote(row, numeric)
        (left_out if is_comment else body).append(row)
    _note_left_out(table, left_out + rows[end:], notes)
    return Layout(None if top is None else _over_columns(table, rows[top], body), body)


def two_tables(table: Table, row: Row, between: str = "") -> InputError:
    """The second starts at `row`. Skipping the rows `between` them would make them one."""
    return InputError(
        "tables.second_table", place=table.place(row), row=row.number, between=between
    )


def check_orientation(table: Table, layout: Layout, notes: list[Message]) -> None:
    """Stop at a table that may have its variables in rows, as textbooks print them."""
    if not 1 < len(layout.body) <= limits.VARIABLES + 1:
        return
    names = [row.cells[margin(row)] for row in layout.body]
    excess = max(count_numbers(row.cells) for row in layout.body) - len(names)
    are_named = all(map(is_text, names)) and not INDEX.fullmatch((layout.header or [""])[0])
    is_xy = "".join(names).lower() in ("xy", "xyz")
    if is_xy or (excess > 0 and (are_named or all(map(VARIABLE_NAME.fullmatch, names)))):
        raise InputError("tables.variables_in_rows", source=table.source, name=names[0])
    if excess > 1:
        notes.append(Message("tables.few_rows", source=table.source))


def check_first_row(table: Table, layout: Layout) -> None:
    """Stop at a first row of numbers that is unlike the rest: it may hold years, doses or weeks."""
    first, *below = layout.body[:_SAMPLE]
    if layout.header or not below or count_numbers(first.cells) < 2:
        return
    labels = [cell(row, margin(below[0])) for row in (first, *below)]
    is_labelled = is_text(labels[1]) or not labels[0]
    is_unlike = not _is_one_of(labels[0], labels[1:]) if is_labelled else _stands_out(first, below)
    if is_unlike or _are_years(first, below):
        raise InputError("tables.header_or_point", place=table.place(first), text=line_of(first))


def _is_one_of(label: str, others: list[str]) -> bool:
    """Whether the label comes again, or starts a series such as A, B or P1, P2."""
    if len(label) == len(others[0]) == 1 and ord(label) + 1 == ord(others[0]):
        return True
    return re.sub(r"\d+", "1", label) in (re.sub(r"\d+", "1", other) for other in others)


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether it is pandas' 0, 1, 2, or whole numbers far from the decimals under them."""
    if not all(map(str.isdecimal, row.cells)):
        return False
    counts = row.cells == list(map(str, range(len(row.cells))))
    for j, text in enumerate(row.cells):
        values = [value for value, _ in estimates(cell(other, j) for other in below)]
        if 2 * sum(value % 1 > 0 for value in values) > len(values) > 1:
            spread = max(values) - min(values)
            if counts or not min(values) - spread <= float(text) <= max(values) + spread:
                return True
    return counts and len(row.cells) > 2


def _number_columns(table: Table) -> list[int]:
    """The columns that are mostly numbers, judged by the rows that are richest in numbers."""
    sample = [row.cells[:_SAMPLE] for row in table.rows[:_SAMPLE]]
    marks = [[j for j, text in enumerate(cells) if is_number(text)] for cells in sample]
    marks = [row for row in marks if len(row) > 1] or [row for row in marks if row]
    if not marks:
        raise InputError("tables.no_numbers", source=table.source)
    columns = sorted({j for row in marks for j in row})
    return [j for j in columns if 2 * sum(j in row for row in marks) > len(marks)] or columns


def _header(
    table: Table, numeric: list[int], is_due: bool | None, notes: list[Message]
) -> int | None:
    """The row of words that best fits the columns of numbers under it, or else a row of years."""
    rows = table.rows
    full = (i for i, row in enumerate(rows) if all(is_number(cell(row, j)) for j in numeric))
    first = next(full, min(len(rows) - 1, _SAMPLE))
    width = filled(rows[first])

    def likeness(i: int) -> tuple[bool, int, bool, bool, int]:
        over = [text for j in numeric if (text := cell(rows[i], j))]
        fits = filled(rows[i]) in (width, width - 1) or len(over) == len(numeric)
        return fits, len(over), len(set(over)) > 1, all(map(VARIABLE_NAME.fullmatch, over)), i

    worded = {
        i
        for i, row in enumerate(rows[:first])
        if sum(map(is_text, row.cells)) >= min(2, len(numeric))
        and not any(is_number(cell(row, j)) for j in numeric)
    }
    whole = {i for i in worded if all(cell(rows[i], j) for j in numeric if j)}
    names = [i for i in worded if not (i - 1 in whole and _is_subheading(rows[i], numeric))]
    fits, covered, *_, best = max(map(likeness, names), default=(False, 0, None))
    is_above = best == first - 1 and _spans(rows[first - 1 : first + 2], numeric)
    if covered == len(numeric) and not is_above:
        return best
    for i, row in enumerate(rows[: first + 1][: len(rows) - 1]):
        if _is_numbered_header(row, rows[i + 1 : i + _SAMPLE]):
            notes.append(Message("tables.numbered_header", place=table.place(row)))
            return i
    if is_above:
        return first if is_due else None
    # A short header on top of the data is a fault to report, unless spaces split up a title.
    on_top = best is not None and rows[best].number + 1 == rows[first].number
    if fits or (on_top and not table.is_spaced) or 2 * covered > len(numeric):
        return best
    wide = (i for i, row in enumerate(rows) if filled(row) >= max(2, len(numeric) - 1))
    return next(wide, 0) if is_due else None


def _spans(rows: list[Row], numeric: list[int]) -> bool:
    """Whether the first row's headings repeat or leave gaps, as if merged over the second's."""
    j = margin(rows[-1])
    is_merged = len({cell(rows[0], k) for k in numeric} - {""}) < len(numeric)
    return is_merged and is_text(rows[-1].cells[j]) and not all(cell(row, j) for row in rows[:2])


def _is_numbered_header(row: Row, below: list[Row]) -> bool:
    """Years or a count, beside an empty corner or a word such as Country; or years in step."""
    corner, *names = row.cells[margin(below[0]) :] or [""]
    if is_number(corner):
        names.insert(0, corner)
    if len(names) < 2 or not all(re.fullmatch(r"\d{1,4}", text) for text in names):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(names)}
    is_corner = not corner or bool(INDEX.fullmatch(corner) or PERIOD.fullmatch(corner))
    if _are_years(row, below):
        return is_corner or (len(steps) == 1 and 0 < abs(min(steps)) <= 10)
    return is_corner and steps == {1} and int(names[0]) <= 1


def _are_years(row: Row, below: list[Row]) -> bool:
    """Whether each of the row's numbers could be a year, and none of those under them."""
    at = [j for j, text in enumerate(row.cells) if is_number(text)]
    beneath = (cell(other, j) for other in below for j in at)
    return all(_YEAR.fullmatch(row.cells[j]) for j in at) and not any(map(_YEAR.fullmatch, beneath))


def _over_columns(table: Table, header: Row, body: list[Row]) -> list[str]:
    """The header's cells, each above its column. R writes none above the names of the rows."""
    cells = header.cells
    if table.separator and cells[0] and all(len(row.cells) == len(cells) + 1 for row in body):
        first = [row.cells[0] for row in body]
        counts = first == [str(i + 1) for i in range(len(body))]
        # With commas, an extra cell may rather be half of 1,5 or of 1,234.
        is_sure = table.separator != "," or counts or not any(map(is_number, first))
        if len(set(first)) == len(first) and is_sure:
            return ["", *cells]
    return cells


def _is_subheading(row: Row, numeric: list[int]) -> bool:
    """Whether a row under the header gives units or a remark, and not a point."""
    over = [text for j in numeric if not is_missing(text := cell(row, j))]
    if any(map(is_number, over)):
        return False
    if set(row.cells) <= {"", "-", "–"}:
        return True  # A dash is the unit of a plain number.
    if over and 2 * sum(bool(UNIT.fullmatch(text)) for text in over) >= len(over):
        return True
    return filled(row) == 1 and _is_remark(row, numeric)


def _is_remark(row: Row, numeric: list[int]) -> bool:
    """Whether the row reads as prose. A few words could be a name, but not in a number's place."""
    return bool(PROSE.search(line_of(row))) or (filled(row) == 1 and " " in cell(row, numeric[0]))


def _is_title(row: Row, numeric: list[int]) -> bool:
    """Above a table with no header, a row that has words where the numbers would be."""
    if any(is_number(cell(row, j)) for j in numeric):
        return False
    return any(is_text(cell(row, j)) for j in numeric) or filled(row) == 1


def _could_be_footnote(row: Row, numeric: list[int]) -> bool:
    first = row.cells[margin(row)]
    if SUMMARY.fullmatch(first) or not is_text(first):
        return False
    if not any(is_number(cell(row, j)) for j in numeric):
        return True
    return first.endswith(":") and count_numbers(row.cells) < len(numeric)


def _note_left_out(table: Table, rows: list[Row], notes: list[Message]) -> None:
    if rows:
        notes.append(
            Message(
                "tables.not_data",
                place=table.place(rows[0]),
                text=line_of(rows[0]),
                others=len(rows) - 1,
                transposed=table.transposed,
            )
        )
