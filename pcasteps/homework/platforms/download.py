"""Moodle's Responses download. Its headings and the word "part" are in the site's language."""

import re
from collections.abc import Callable

from pcasteps.data.table import Row, cell
from pcasteps.errors import InputError
from pcasteps.homework.rosters.headings import Headed

_FIRST_PART = re.compile(r"([^\d:;]{1,20})1\s?:")


def is_header(row: Row) -> bool:
    """It ends in a numbered column such as "Response 1", after the one for "Grade/10.00"."""
    has_grade = any(re.fullmatch(r"\D+/\d+([.,]\d+)?", heading) for heading in row.cells)
    is_english = any(re.fullmatch(r"Response \d+", heading) for heading in row.cells)
    return is_english or (has_grade and bool(re.fullmatch(r"\D+\d+", row.cells[-1])))


def with_roles(headed: Headed) -> Headed:
    """In any language, the names come first and an address has an @ in it."""
    roles = dict(headed.roles)
    if not roles.keys() >= {"first", "last"} and "name" not in roles:
        roles |= {"last": [0], "first": [1]}
    for column in range(len(headed.header.cells)):
        if all(re.fullmatch(r"\S+@\S+", cell(row, column)) for row in headed.body):
            roles.setdefault("email", [column])
    return headed._replace(roles=roles)


def parts(text: str) -> list[str]:
    """What was typed in each box. It may itself hold a semicolon, or a decimal comma.

    >>> parts("part 1: 0,5; part 2: 1; 2; part 3:"), parts("-")
    (['0.5', '1; 2', ''], [])
    """
    if not (first := _FIRST_PART.match(text)):
        return []
    values: list[str] = []
    start = first.end()
    for mark in re.finditer(rf"; {re.escape(first[1])}(\d{{1,3}})\s?:", text):
        if int(mark[1]) == len(values) + 2:
            values.append(text[start : mark.start()])
            start = mark.end()
    typed = (value.strip() for value in (*values, text[start:]))
    return [re.sub(r"^([-+−]?\d*),(\d+)$", r"\1.\2", value) for value in typed]


def response_column(
    headed: Headed, boxes: int, has_code: Callable[[str], object]
) -> tuple[int, bool]:
    """The column with this assignment's responses, and whether the question's text is before it.

    The quiz may have other questions, and a column of right answers follows that of responses.
    """
    headings, body = headed.header.cells, headed.body
    columns = [
        column
        for column, heading in enumerate(headings)
        if not heading.startswith("Right answer")
        and any(len(parts(cell(row, column))) == boxes for row in body)
    ]
    if not columns:
        raise InputError(
            f"{headed.table.source}: no response has the {boxes} parts of this assignment. "
            "Check that it is the right quiz's, and that 'response' was ticked."
        )
    coded = (j for j in columns if any(has_code(cell(row, j - 1)) for row in body))
    column = next(coded, columns[0])
    number = re.sub(r"\D", "", headings[column])
    return column, bool(re.fullmatch(rf"[^\d/]+{number}", headings[column - 1]))
