"""Tables, split by columns where they are wider than the page, and by rows where longer."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

PADDING = 12.0
WIDEST_LABEL = 130.0


class Cell(NamedTuple):
    text: str
    width: float
    is_tall: bool = False
    has_words: bool = False


class FittedTable(NamedTuple):
    """After the header, `None` stands for a rule and an empty row for rows left out.

    A column that `is_prose` is set to the left, and wraps if it has one of the `widths`.
    """

    header: Sequence[str]
    rows: Sequence[Sequence[str] | None]
    is_prose: Sequence[bool]
    widths: Sequence[int | None]
    too_wide: bool
    is_tall: bool


def tables(
    rows: Sequence[Sequence[Cell] | None], page: float, most_rows: int
) -> Iterator[FittedTable]:
    """As few tables as will fit, of about equal width, each with the first column again."""
    columns = list(zip(*filter(None, rows), strict=True))
    natural = [max(cell.width for cell in column) + PADDING for column in columns]
    is_prose = [j == 0 or _is_prose(column[1:]) for j, column in enumerate(columns)]
    widths = _wrapped(natural, is_prose, page)
    wraps = [
        int(w - PADDING) if w < full else None for w, full in zip(widths, natural, strict=True)
    ]
    room = page - widths[0]
    groups = _groups(widths, room)
    if len(groups) > 1:
        even = (sum(widths) - widths[0]) / len(groups)
        tighter = (_groups(widths, even + (room - even) * k / 8) for k in range(9))
        groups = next((found for found in tighter if len(found) == len(groups)), groups)
    is_tall = any(cell.is_tall for column in columns for cell in column)
    lines = max(ceil(full / width) for width, full in zip(widths, natural, strict=True))
    most_rows = most_rows and max(1, int(most_rows / max(lines, 1.3 if is_tall else 1)))
    for group in groups:
        kept = (0, *group)
        header, *body = [
            None if row is None else [row[j].text for j in kept if row] for row in rows
        ]
        too_wide = sum(widths[j] for j in group) > room + 0.01
        sides, wrapping = [is_prose[j] for j in kept], [wraps[j] for j in kept]
        for part in _parts(body, most_rows):
            yield FittedTable(header or [], part, sides, wrapping, too_wide, is_tall)


def _is_prose(cells: Sequence[Cell]) -> bool:
    return 2 * sum(cell.has_words for cell in cells) > sum(bool(cell.text) for cell in cells)


def _wrapped(widths: list[float], is_prose: Sequence[bool], page: float) -> list[float]:
    """Long prose shares the room that the other columns leave."""
    least = WIDEST_LABEL + PADDING
    long = {j for j, width in enumerate(widths) if is_prose[j] and width > least}
    if not long or sum(widths) <= page:
        return widths
    share = (page - sum(width for j, width in enumerate(widths) if j not in long)) / len(long)
    return [
        min(width, max(least, share - 1)) if j in long else width for j, width in enumerate(widths)
    ]


def _groups(widths: Sequence[float], room: float) -> list[list[int]]:
    groups: list[list[int]] = [[]]
    used = 0.0
    for j, width in enumerate(widths[1:], 1):
        if groups[-1] and used + width > room:
            groups.append([])
            used = 0.0
        groups[-1].append(j)
        used += width
    return groups


def _parts(rows: list[list[str] | None], most: int) -> list[list[list[str] | None]]:
    """Parts of about equal length. A rule takes no room."""
    ruled = {k + 1 for k, row in enumerate(rows) if row is None}  # a rule goes with the row below
    starts = [k - 1 if k in ruled else k for k, row in enumerate(rows) if row is not None]
    if not most or len(starts) <= most:
        return [rows]
    starts = starts[:: ceil(len(starts) / ceil(len(starts) / most))]
    return [rows[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
