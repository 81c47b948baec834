"""Columns set apart by spaces, where a name such as New York may hold a space itself."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pcasteps.reading.numerals import count_numbers, is_text
from pcasteps.reading.table import LONGEST, too_large

_WORD = re.compile(r'([ \t]*+)(?:"((?:[^"\\]|\\.)*+)"|([^ \t]++))')
_WIDE_GAP = re.compile(r"\s{2,}")
_NUMBERED_NAME = re.compile(r"\s*+([^\W\d]++ )\d++  ")


def aligned_records(source: str, lines: list[str]) -> Iterator[list[str]]:
    """Split each line at its spaces, but keep words together where the table's width needs it.

    >>> list(aligned_records("towns.txt", ["Town  x  y", "New York  1  2", "Rome 3 4"]))
    [['Town', 'x', 'y'], ['New York', '1', '2'], ['Rome', '3', '4']]
    """
    lines = [line.strip() for line in lines]
    for line in filter(lambda line: len(line) > LONGEST, lines):
        if next(islice(_WORD.finditer(line), LONGEST, None), None):
            raise too_large(source)
    sample = [line for line in list(filter(None, lines))[:100] if count_numbers(_words(line)) > 1]
    # In "Plot 1", "Plot 2" and so on, the number belongs to the name.
    stems = {match[1] if (match := _NUMBERED_NAME.match(line)) else "" for line in sample[1:]}
    stem = stems.pop() if len(stems) == 1 else ""
    widths = Counter(len(_words(line)) for line in sample)
    if len(widths) != 1 or any("  " in line for line in sample):
        widths = Counter(len(_phrases(line, stem)) for line in sample)
    width = max(widths, key=widths.__getitem__, default=0)
    if not sample or lines[0].startswith('"'):  # Only the header, or R's quotes, show the cells.
        width = max(width, len(_words(lines[0])) + lines[0].startswith('"'))
    for line in lines:
        words = _words(line)
        spaced = _WIDE_GAP.split(line) if "  " in line and len(words) >= width else []
        if spaced and len(spaced) in (width, width - 1) and all(c[0].isalpha() for c in spaced):
            yield spaced  # A header, perhaps with nothing above the names of the rows.
        elif len(words) > width or (stem and line.startswith(stem)):
            yield _phrases(line, stem)
        else:
            yield words


def _words(line: str) -> list[str]:
    return [quoted.replace('\\"', '"') or bare for _, quoted, bare in _WORD.findall(line)]


def _phrases(line: str, stem: str) -> list[str]:
    """The cells, if words with a single space between them are one cell."""
    phrases: list[list[str]] = []
    after_text = False
    for gap, quoted, bare in _WORD.findall(line):
        numbered = phrases == [[stem.strip()]]
        if gap == " " and after_text and (is_text(bare) or numbered):
            phrases[-1].append(bare)
        else:
            phrases.append([quoted or bare])
        after_text = is_text(bare)
    return [" ".join(phrase) for phrase in phrases]
