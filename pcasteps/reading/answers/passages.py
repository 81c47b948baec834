"""Lines, joined where a statement or a matrix runs over several of them."""

import re
from collections.abc import Iterator

from pcasteps.reading.answers.markup import FOLD, plain
from pcasteps.reading.answers.sheet import Passage

_BULLET = re.compile(r"(?:#+|>|[*•]|-(?= \D)|\d{1,2}[.)](?= [^-+*/=≈\d])|\(?[a-h]\)|\(\d\)) ")
_NUMBERS = re.compile(r"(?:[-+±\d.,;/*^√%ᵀ()\[\]{}\s]|frac|(?<=\d)[eE])++")
_STARTS_A_VALUE = re.compile(r"[-+±\d.√(\[{]|frac")


def passages(text: str) -> Iterator[Passage]:
    r"""
    >>> [(line, text.split()) for line, text in passages("\nS = [1 2\n 2 5]")]
    [(2, ['S', '=', '[1', '2;', '2', '5]'])]
    """
    parts: list[str] = []
    start = number = 1
    last, blanks = "", 0
    for raw in plain(text).split("\n"):
        line = raw.strip(" ").removeprefix(", ").lstrip(" ")
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        if not line.strip(" ,"):
            blanks += 1
        elif parts and (joint := _joint(parts[0], last, line, blanks)) is not None:
            parts[-1] = parts[-1].rstrip(", ") if line[0] in "=≈" else parts[-1]
            parts += [joint, FOLD * (blanks + 1), line]
            last, blanks = line, 0
        else:
            if parts:
                yield Passage(start, "".join(parts))
            parts, start, last, blanks = [line], number, line, 0
        number += 1 + raw.count(FOLD)
    if parts:
        yield Passage(start, "".join(parts))


def _joint(first: str, last: str, line: str, blanks: int) -> str | None:
    """What joins a line to the one before, or None if it starts afresh."""
    if line[0] in "=≈" or (last[-1] in "=≈" and _STARTS_A_VALUE.match(line)):
        return ""
    if not _NUMBERS.fullmatch(line):
        return None
    before = re.split("[=≈:]", last)[-1]
    if not before:
        return ""
    if not _NUMBERS.fullmatch(before):
        return ":" if before == last and last is first else None
    if blanks:
        return None
    return "" if last[-1] in "([{,;+-*/" or line[0] in ")]}" else ";"
