"""Text whose cells are set apart by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import islice

from pcasteps import limits
from pcasteps.data.numerals import count_numbers, is_text
from pcasteps.data.table import CELLS, LINES, LONGEST, Fit, Table, filled_rows, too_large
from pcasteps.errors import InputError

WIDE_GAP = "  "
# Of two separators that fit equally well, the earlier is less likely to be part of a cell.
SEPARATORS = (*"\t;|, ", WIDE_GAP)
_SAMPLE_LINES, _SAMPLE_LENGTH = 200, 50_000
_LINE_END = re.compile("\r\r?\n?|[\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\x1a]")
_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t]*(?=\n)', re.I)
_FENCE = re.compile(r"^```\w*$", re.M)
_NUMBER = r"[-−+\d./eE]++"
_POINT = rf"[(\[]++ *+{_NUMBER}(?:[,; ]++{_NUMBER})++ *+[)\]]++"
_POINTS_LINE = re.compile(rf"^ *+(?:{_POINT}[,; ]*+)++$", re.M)
_IN_BRACKETS = re.compile(r"[(\[]([^()\[\]]++)[)\]]")
_LIST_NAME = re.compile(r"^ *+([^\W\d]\w*+) *+[:=] *+(?=[-−.]?\d)", re.M)
_NUMBERED_BY_R = re.compile(r'".*+\n"\d++"([\t ])(?=["\w-])')
_RULE = re.compile(r"[-=:|+ \t]*+")
_BAR = re.compile(r"(?<!\\)\|")
_EMPHASIS = re.compile(r"(\*\*|__|[*`$])(.+)\1")
_WORD = re.compile(r'([ \t]*+)(?:"((?:[^"\\]|\\.)*+)"|([^ \t]++))')
_WIDE_GAP = re.compile(r"\s{2,}")
_NUMBERED_NAME = re.compile(r"\s*+([^\W\d]++ )\d++  ")


def read_delimited(source: str, text: str, fit: Fit) -> Table:
    """Split a text by the separator that it declares, or else the one whose table fits best.

    >>> read_delimited("marks.csv", "1,5;2;7", lambda table: [len(table.rows[0].cells)]).rows
    [Row(number=1, cells=['1,5', '2', '7'])]
    """
    if max(text.count("\n"), text.count("\r")) > LINES:
        raise too_large(source)
    text = _FENCE.sub("", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    text = _POINTS_LINE.sub(lambda line: "\n".join(_IN_BRACKETS.findall(line[0])), text)
    if declared := _DECLARED.match(text):
        return _split(source, text[declared.end() :], declared[1])
    if by_r := _NUMBERED_BY_R.match(text):
        table = _split(source, text, by_r[1])
        if any(len(row.cells) > len(table.rows[0].cells) for row in table.rows):
            table.rows[0].cells.insert(0, "")  # write.table heads no column of row numbers.
        return table
    if len(_LIST_NAME.findall(text)) == text.strip().count("\n") + 1:
        # Every line is a named list, such as "x: 4, 8, 13".
        separator = _separator(source, _LIST_NAME.sub("", text), fit)
        return _split(source, _LIST_NAME.sub(rf"\1{separator}", text), separator)
    return _split(source, text, _separator(source, text, fit))


def _separator(source: str, text: str, fit: Fit) -> str:
    sample = "\n".join(text.lstrip("\n")[:_SAMPLE_LENGTH].split("\n")[:_SAMPLE_LINES])
    marks = [mark for mark in SEPARATORS if mark in sample or mark in ", "]
    if "\t" in sample and len({line.count("\t") for line in sample.split("\n") if line}) == 1:
        # Between regular tabs, spaces are text.
        marks = [mark for mark in marks if " " not in mark]
    fits = {mark: list(fit(_split(source, sample, mark))) for mark in marks}
    best = max(fits, key=fits.__getitem__)
    if not any(fits[best]):
        return ","
    if best == "," and fits[best] == fits.get(" ") and not re.search(r"\s,|,\s", sample):
        raise InputError("files.commas_or_spaces", file=source)
    return best


def _split(source: str, text: str, separator: str) -> Table:
    records: Iterable[list[str]]
    if separator == " ":
        records = aligned_records(source, _without_rules(text))
    elif separator == WIDE_GAP:
        records = (_WIDE_GAP.split(line.strip()) for line in _without_rules(text))
    elif text.count(separator) > CELLS + LINES:
        raise too_large(source)
    elif separator == "|":
        records = map(_markdown_cells, _without_rules(text))
    else:
        records = _csv_records(text, separator)
    usual = csv.field_size_limit(limits.FILE_BYTES)  # One huge cell must not stop the rest.
    try:
        return Table(source, filled_rows(source, records), separator)
    finally:
        csv.field_size_limit(usual)


def _csv_records(text: str, separator: str) -> Iterable[list[str]]:
    """A quote that is never closed is part of its cell, and doesn't swallow the rows after it."""
    if '"' in text:
        ends = re.escape(separator) + "\n"
        # At the start of a cell: the whole cell in quotes, or else a lone quote.
        start = rf'(?<![^{ends}])(?: *+("(?:[^"]++|"")*+") *+(?![^{ends}])| *+")'
        text = re.sub(start, lambda found: found[1] or '\0"', text)
    return csv.reader(StringIO(text), delimiter=separator, escapechar="\0")


def _without_rules(text: str) -> list[str]:
    """The lines, with any rule under a header made blank."""
    return ["" if _RULE.fullmatch(line) and _is_drawn(line) else line for line in text.split("\n")]


def _is_drawn(line: str) -> bool:
    """A row of lone dashes is a row of gaps, but `|-|-|` is a rule."""
    return any(stroke in line for stroke in ("--", "==", ":-", "-:", "-|"))


def _markdown_cells(line: str) -> list[str]:
    cells = [cell.strip() for cell in _BAR.split(line.strip().removeprefix("|"))]
    plain = (match[2] if (match := _EMPHASIS.fullmatch(cell)) else cell for cell in cells)
    return [re.sub(r"\\([|_*$%&#])", r"\1", cell) if "\\" in cell else cell for cell in plain]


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
    if lines[0].startswith('"'):  # R's quotes show the cells, and it heads no column of names.
        width = max(width, len(_words(lines[0])) + 1)
    elif not sample:  # Only the header shows them.
        width = len(_words(lines[0]))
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
