"""Characters on a grid: how wide they are, and how they are put side by side and in columns."""

import textwrap
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from pcasteps.render.tables import FittedTable

COLUMNS = 79
POINTS_A_COLUMN = 5
GLUE = "\xa0"  # a space at which a line mustn't break


class Drawing(NamedTuple):
    """Lines of equal width. The one numbered `axis` is level with the text on either side."""

    lines: Sequence[str]
    axis: int = 0

    @property
    def width(self) -> int:
        return width(self.lines[0])


def width(text: str) -> int:
    """
    >>> width("身長"), width("x\u0304")
    (4, 1)
    """
    if text.isascii():
        return len(text)
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in visible)


def padded(text: str, to: int, side: str = "<") -> str:
    """Set left, right or in the middle, for a `side` of <, > or ^."""
    return f"{text:{side}{to + len(text) - width(text)}}"


def beside(drawings: Sequence[Drawing]) -> Drawing:
    above = max((drawing.axis for drawing in drawings), default=0)
    below = max((len(drawing.lines) - drawing.axis for drawing in drawings), default=1)
    lines = [""] * (above + below)
    for drawing in drawings:
        space = [" " * drawing.width] if len(drawing.lines) < len(lines) else []
        whole = [*space * (above - drawing.axis), *drawing.lines, *space * below]
        lines = [line + more for line, more in zip(lines, whole, strict=False)]
    return Drawing(lines, above)


def widened(drawing: Drawing, to: int, side: str) -> Drawing:
    return drawing._replace(lines=[padded(line, to, side) for line in drawing.lines])


def wrapped(text: str, columns: int = COLUMNS) -> str:
    """A paragraph. Nothing is cut in two, since half a number would read as another number."""
    if width(text) > len(text):
        columns = columns * len(text) // width(text)
    lines = textwrap.wrap(text, columns, break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace(GLUE, " ")


def tabulated(table: FittedTable, rule: str, dots: str) -> str:
    def cells(row: Sequence[str]) -> list[list[str]]:
        texts = zip(row or [dots] * len(table.header), table.widths, strict=True)
        return [
            (wrapped(text, most // POINTS_A_COLUMN) if most else text.replace(GLUE, " ")).split(
                "\n"
            )
            for text, most in texts
        ]

    lines: list[Sequence[str] | None] = []
    for row in (table.header, None, *table.rows):
        lines += [None] if row is None else zip_longest(*cells(row), fillvalue="")
    widths = [max(map(width, column)) for column in zip(*filter(None, lines), strict=True)]
    sides = ["<" if is_prose else ">" for is_prose in table.is_prose]
    return "\n".join(
        "  " + "  ".join(map(padded, line or [rule * w for w in widths], widths, sides)).rstrip()
        for line in lines
    )
