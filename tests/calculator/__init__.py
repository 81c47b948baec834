"""A student's calculator: it reads a rendered solution and redoes it from the printed numbers.

It shares nothing with pcasteps or sympy. Of the prose it reads the headings, the conventions in the
opening, the percentages and a few phrases: "quote" and "computed numerically" excuse what comes
next from being derived.
"""

from tests.calculator import by_definition, routes
from tests.calculator.document import Display, Prose, Table, blocks, sections
from tests.calculator.lines import check_line
from tests.calculator.parsing import Unreadable, blemishes, parse
from tests.calculator.question import opening
from tests.calculator.sheet import Sheet
from tests.calculator.tables import check_table

__all__ = ["Sheet", "Unreadable", "redo"]

QUADRATIC_FORMULA = (r"(A \pm \sqrt{\Delta})/2", r"\Delta = A^2 - 4B")


def redo(document, format="markdown"):
    """A `Sheet` with the `faults` found, the number of `claims` checked, and the `answers`.

    Maths that it has no rule for raises `Unreadable`, and so does a text with no claim in it.

    >>> redo("$$6 (2.083)^2 = 26.041$$").faults[-1]
    '6(2.083)^2 is 26.033334, not 26.041, in: 6 (2.083)^2 = 26.041'
    """
    whole = Sheet()
    for sheet, block in _by_the_usual_rules(whole, blocks(document, format)):
        match block:
            case Prose(text, formulas):
                sheet.begin_paragraph(text)
                for tex in formulas:
                    _check_maths(sheet, tex)
            case Display(tex):
                _check_maths(sheet, tex)
            case Table():
                check_table(sheet, block)
    if not whole.claims:
        raise Unreadable("nothing to check")
    return whole


def _by_the_usual_rules(sheet, found):
    """Check the sections that have rules of their own, and give each other block with its sheet."""
    (_, first), *rest = sections(found)
    yield from ((sheet, block) for block in opening(sheet, first))
    own = None
    for title, section in rest:
        if title in routes.SECTIONS:
            own = routes.check_section(sheet, own, title, section)
        elif own:
            yield from ((own, routes.renamed(block)) for block in section)
        elif kind := by_definition.section_for(title, sheet.question):
            by_definition.check_section(sheet, kind, section)
        elif title == "What to keep":
            by_definition.check_choice(sheet, section)
        else:
            yield from ((sheet, block) for block in section)


def _check_maths(sheet, tex):
    if tex in QUADRATIC_FORMULA:
        return
    sheet.place = tex
    for blemish in blemishes(tex):
        sheet.claim(False, blemish)
    for line in parse(tex):
        check_line(sheet, line)
