"""Markdown, GitHub Markdown or LaTeX, cut into paragraphs, displayed maths and tables."""

import re
from typing import NamedTuple

from tests.calculator.parsing import Unreadable

INLINE = re.compile(r"(?<!\\)\$`?(.+?)`?\$", re.S)
PARTS = {
    "markdown": r"^```.*?^```|^\$\$(?P<maths>.*?)\$\$|(?P<table>(?:^\|[^\n]*\n?)+)",
    "github": r"^```math(?P<maths>.*?)^```|^```.*?^```|(?P<table>(?:^\|[^\n]*\n?)+)",
    "latex": r"\A.*?\\begin\{document\}|\\begin\{(verbatim|minipage)\}.*?\\end\{\1\}"
    r"|^(?:\\\[|\\begin\{align\*\})(?P<maths>.*?)^(?:\\\]|\\end\{align\*\})"
    r"|\\toprule(?P<table>.*?)\\bottomrule",
}
HEADING = re.compile(r"(?:## |\\subsection\*?\{)(?:\d+\. )?([^}]*)")
SHRUNK = re.compile(r"\\resizebox\{[^{}]*\}\{!\}\{(\$.*?\$)\}", re.S)
LAYOUT = re.compile(
    r"^(%|\\(begin|end)\{(center|tabular)|\\renewcommand|\\resizebox[^$\n]*$).*", re.M
)


class Prose(NamedTuple):
    text: str
    formulas: list


class Display(NamedTuple):
    tex: str


class Table(NamedTuple):
    """Cells are text. `rows` maps a row's number to its cells; after a gap, it counts back."""

    header: list
    rows: dict

    @property
    def is_abridged(self):
        return min(self.rows) < 0


def blocks(document, format):
    found, start = [], 0
    if format == "latex":
        document = SHRUNK.sub(r"\1", document)
    for part in re.finditer(PARTS[format], document, re.S | re.M):
        found += _paragraphs(document[start : part.start()], format)
        start = part.end()
        if part["maths"]:
            found.append(Display(part["maths"].strip().strip("$")))
        elif part["table"]:
            found.append(_table(part["table"], format))
            if len(found) > 1 and _continues(*found[-2:]):
                left, right = found[-2:]
                rows = {i: row + right.rows[i][1:] for i, row in left.rows.items()}
                found[-2:] = [Table(left.header + right.header[1:], rows)]
    return found + _paragraphs(document[start:], format)


def sections(blocks):
    """Each heading, with its blocks. The opening has none."""
    found = [("", [])]
    for block in blocks:
        if heading := isinstance(block, Prose) and HEADING.match(block.text):
            found.append((heading[1], []))
        found[-1][1].append(block)
    return found


def _paragraphs(text, format):
    text = LAYOUT.sub("", text) if format == "latex" else text
    paragraphs = [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]
    for paragraph in paragraphs:
        if re.search(r"(?<!\\)\$|\\frac|\\approx|\\begin\{[ab]", INLINE.sub("", paragraph)):
            raise Unreadable(f"stray maths in: {paragraph}")
    return [Prose(INLINE.sub(r"$\1$", part), INLINE.findall(part)) for part in paragraphs]


def _table(text, format):
    if format == "latex":
        text = re.sub(r"\\midrule|\\raggedright", "", text)
        lines = [re.split(r"(?<!\\)&", line) for line in re.split(r"\\\\\n", text)[:-1]]
    else:
        lines = [re.split(r"(?<!\\)\|", line)[1:-1] for line in text.splitlines()]
        del lines[1]
    header, *rows = [[INLINE.sub(r"$\1$", cell.strip()) for cell in line] for line in lines]
    gap = next((i for i, row in enumerate(rows) if row[0] in ("⋮", r"$\vdots$")), len(rows))
    numbered = {i if i < gap else i - len(rows): row for i, row in enumerate(rows) if i != gap}
    return Table(header, numbered)


def _continues(left, right):
    """A table too wide for the page goes on in another with the same labels."""
    return isinstance(left, Table) and _labels(left) == _labels(right)


def _labels(table):
    return [row[0] for row in (table.header, *table.rows.values())]
