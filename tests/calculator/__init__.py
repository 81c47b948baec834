"""A student's calculator: it reads a rendered solution and redoes it from the printed numbers.

It shares nothing with pcasteps or sympy. Of the prose it reads only the percentages and a few
phrases: "quote" and "computed numerically" excuse what comes next from being derived, and
"given 3 × 3 matrix" and "new point" mark the input.
"""

import re
from fractions import Fraction

from tests.calculator import routes
from tests.calculator.document import Display, Prose, Table, blocks
from tests.calculator.lines import check_line
from tests.calculator.parsing import Unreadable, blemishes, parse
from tests.calculator.sheet import Sheet
from tests.calculator.tables import check_table

__all__ = ["Sheet", "Unreadable", "redo"]

QUADRATIC_FORMULA = (r"(A \pm \sqrt{\Delta})/2", r"\Delta = A^2 - 4B")
LOADING_FORMULA = r"\ell_{k,j} = \sqrt{\lambda_k} \, v_{k,j}"


def redo(document, format="markdown"):
    """A `Sheet` with the `faults` found, the number of `claims` checked, and the `answers`.

    Maths that it has no rule for raises `Unreadable`, and so does a text with no claim in it.

    >>> redo("$$6 (2.083)^2 = 26.041$$").faults[-1]
    '6(2.083)^2 is 26.033334, not 26.041, in: 6 (2.083)^2 = 26.041'
    """
    whole = Sheet()
    for sheet, block in routes.others(whole, blocks(document, format)):
        match block:
            case Prose(text, formulas):
                sheet.begin_paragraph(text)
                for tex in formulas:
                    _check_maths(sheet, tex)
                shares = re.findall(r"([\d.]+)\\?%", text)
                if shares and sheet.running_shares and "uoted to more places" not in text:
                    share = Fraction(shares[-1]) / 100
                    sheet.place = text
                    sheet.claim(share in sheet.running_shares, "the table has no such share")
            case Display(tex):
                _check_maths(sheet, tex)
            case Table():
                check_table(sheet, block)
    if not whole.claims:
        raise Unreadable("nothing to check")
    return whole


def _check_maths(sheet, tex):
    if tex in (*QUADRATIC_FORMULA, LOADING_FORMULA):
        return
    sheet.place = tex
    for blemish in blemishes(tex):
        sheet.claim(False, blemish)
    for line in parse(tex):
        check_line(sheet, line)
