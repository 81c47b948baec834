import pytest
from sympy import QQ

from pcasteps.render.maths.displays import display
from pcasteps.render.maths.notation import Notation
from pcasteps.render.maths.printer import Printer
from pcasteps.working.algebra import combination, polynomial, total
from pcasteps.working.expressions import Number, Root, Symbol, number
from pcasteps.working.lines import line, settle
from pcasteps.working.surds import exact_form

x, y = Symbol("x"), Symbol("y")
PRINTER = Printer(Notation())


@pytest.mark.parametrize(
    ("expr", "tex"),
    [
        (number(-5) - number(-1), "-5 - (-1)"),
        (number(1) - (number(2) - 3), "1 - (2 - 3)"),
        (number(-2) ** 2, "(-2)^2"),
        (number(2) * 3 + number(-2) * -3, r"2 \cdot 3 + (-2)(-3)"),
        (number(2) * Number(QQ(1, 3)), r"2\left(\frac{1}{3}\right)"),
        (Number(QQ(-2, 3)) ** 2, r"\left(-\frac{2}{3}\right)^2"),
        (combination([(number(1), x), (number(-2), y)]), "x - 2y"),
        (combination([(number(-1), x), (number(0), y)]), "-x"),
        (polynomial([number(1), number(0), number(-1)], x), "x^2 - 1"),
        (settle(Number(QQ(-1, 10000)), 3), "0.000"),
        (settle(Number(QQ(12501, 10000)), 3), "1.250"),
        (settle(Number(QQ(5, 4)), 3), "1.25"),
        (number(3) * Number(QQ(15, 10**13)), r"3(1.5 \times 10^{-12})"),
        (exact_form((number(6) + Root(number(32))) / 2), r"3 + 2\sqrt{2}"),
        (exact_form(number(1) / (number(1) + Root(number(5)))), r"\frac{-1 + \sqrt{5}}{4}"),
    ],
)
def test_an_expression_prints_as_a_person_writes_it(expr, tex):
    assert PRINTER.box(expr).tex == tex


def test_a_long_sum_breaks_between_its_terms():
    worked = line(x, total(map(number, range(1000, 1008)))).settled(0)
    assert display([worked], PRINTER, page=170, stack=False).rows == [
        "x &= 1000 + 1001 + 1002 + 1003",
        r"&\quad {} + 1004 + 1005 + 1006 + 1007",
        "&= 8028",
    ]
