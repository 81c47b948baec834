"""Lines of working, laid out to fit the page. They are broken on their trees, never as text."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.render.maths.printer import (
    BRACKET,
    OPERATOR,
    RELATION,
    RELATIONS,
    Box,
    Printer,
    joined,
)
from pcasteps.render.wording.outline import Blank
from pcasteps.working.expressions import Expr, Number, Product, Sum
from pcasteps.working.lines import Line

QUAD = 10.0
MOST_SIDE_BY_SIDE = 4
MOST_KEPT_TOGETHER = 4  # rows, of which more might not fit on a slide


class Display(NamedTuple):
    """Rows of LaTeX which, if `is_aligned`, have an `&` at the point of alignment.

    It is `too_wide` if some part could not be broken, and a page must then shrink it. The width
    of a template's own LaTeX, whose `kind` is "formula", is not known. A page should not end after
    a row whose index is `unfinished`.
    """

    rows: Sequence[str]
    too_wide: bool
    is_aligned: bool = False
    kind: str = "maths"
    for_phones: "Display | None" = None
    unfinished: Sequence[int] = ()


def in_one_row(line: Line, printer: Printer) -> Box:
    sides = zip(line.relations, line.sides[1:], strict=True)
    return joined([printer.box(line.sides[0]), *(_related(r, printer.box(s)) for r, s in sides)])


def display(lines: Sequence[Line], printer: Printer, page: float, stack: bool) -> Display:
    """Put short lines side by side, unless told to `stack` them; align the rest on their `=`."""
    printed = [[printer.box(side) for side in line.sides] for line in lines]
    if len(lines) == 1 or not (stack or len(lines) > MOST_SIDE_BY_SIDE):
        whole = [
            joined([boxes[0], *map(_related, line.relations, boxes[1:])])
            for line, boxes in zip(lines, printed, strict=True)
        ]
        row = joined(whole, gap=printer.separator + r" \qquad ")
        if row.width + 2.5 * QUAD * (len(lines) - 1) <= page:
            return Display([row.tex], too_wide=False)

    margin = max(boxes[0].width for boxes in printed)
    rest = max(sum(box.width + RELATION for box in boxes[1:]) for boxes in printed)
    is_flush = margin > page / 3 and margin + rest > page  # the left sides must be broken too
    room = page if is_flush else page - margin
    rows: list[str] = []
    unfinished: list[int] = []
    too_wide = False
    for line, boxes in zip(lines, printed, strict=True):
        relations = ("", *line.relations)
        sides = list(zip(relations, line.sides, boxes, strict=True))[0 if is_flush else 1 :]
        left = "" if is_flush else boxes[0].tex + " "
        filled = _filled(sides, printer, room, is_flush)
        if len(filled) <= MOST_KEPT_TOGETHER:
            unfinished += range(len(rows), len(rows) + len(filled) - 1)
        for row in filled:
            rows.append(f"{left}&{row.tex}")
            left, too_wide = "", too_wide or row.width > room
        if not sides:
            rows.append(left + "&")
    return Display(rows, too_wide, is_aligned=True, unfinished=unfinished)


def _filled(
    sides: Sequence[tuple[str, Expr, Box]], printer: Printer, room: float, is_flush: bool
) -> list[Box]:
    """Break before a relation if that is enough, and otherwise between the terms of a sum."""
    rows: list[list[Box]] = []
    used = room
    for j, (relation, side, box) in enumerate(sides):
        if relation == "⟹" and used + sum(b.width + RELATION for *_, b in sides[j:]) > room:
            used = room  # what is implied is an equation of its own, so it starts the row
        pieces = [box]
        if box.width + RELATION + QUAD > room:
            pieces = _pieces(side, printer, room - RELATION - QUAD) or pieces
        for k, piece in enumerate(pieces):
            if k == 0 and relation:
                piece = _related(relation, piece)
            if used + piece.width > room or (k == 0 and len(pieces) > 1):
                is_indented = k or (is_flush and rows)
                indent = [Box(r"\quad {}" if k else r"\quad", QUAD)] if is_indented else []
                rows.append(indent)
                used = QUAD * len(indent)
            rows[-1].append(piece)
            used += piece.width
    return [joined(row) for row in rows]


def _pieces(side: Expr, printer: Printer, room: float) -> list[Box]:
    """The terms of a sum, or of a multiple of one if its brackets needn't stretch."""
    match side:
        case Sum():
            pieces: list[Box] = []
            for (sign, term), box in zip(side.terms, printer.terms(side), strict=True):
                is_long = pieces and sign > 0 and box.width > room and not box.tall
                inner = _bracketed_terms(term, printer) if is_long else []
                inner = [] if inner and inner[0].signed else inner
                pieces += [joined([Box("+", OPERATOR), inner[0]]), *inner[1:]] if inner else [box]
            return pieces
        case Product() if not printer.box(side).tall:
            return _bracketed_terms(side, printer)
    return []


def _bracketed_terms(term: Expr, printer: Printer) -> list[Box]:
    match term:
        case Product(factors=[Number() | Blank() as times, Sum(terms=[_, _, *_]) as inside]):
            before = [printer.box(times)]
        case Sum(terms=[_, _, *_]) as inside:
            before = []
        case _:
            return []
    first, *middle, last = printer.terms(inside)
    opened = joined([*before, Box("(", BRACKET), first], gap="")
    return [opened, *middle, joined([last, Box(")", BRACKET)], gap="")]


def _related(relation: str, box: Box) -> Box:
    width = 2 * RELATION if relation == "⟹" else RELATION
    return Box(f"{RELATIONS[relation]} {box.tex}", box.width + width, tall=box.tall)
