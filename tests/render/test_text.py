import random
import re

import pytest
from sympy import QQ, sympify

import pcasteps
from pcasteps.render.maths.glyphs import ASCII, UNICODE
from pcasteps.render.maths.notation import Notation
from pcasteps.render.maths.printer import Printer
from pcasteps.render.maths.text_maths import text_maths
from pcasteps.working.expressions import Number, Root
from tests.render.problems import PROBLEMS, TEXTBOOK, decimals, solved
from tests.samples import EXAM


def expression(chance, depth):
    if not depth or chance.random() < 0.15:
        return Number(QQ(chance.choice([-7, -3, 2, 5, 13]), chance.choice([1, 1, 3, 4])))
    a, b = expression(chance, depth - 1), expression(chance, depth - 1)
    options = [a + b, a - b, a * b, -a, a**2, a / b if b.value else a]
    return chance.choice([*options, Root(a) if a.value > 0 else a])


def as_python(text):
    text = re.sub(r"√([0-9.]+)", r"√(\1)", text)
    for old, new in {"−": "-", "·": "*", "²": "**2 ", "√": " sqrt", "^": "**"}.items():
        text = text.replace(old, new)
    return re.sub(r"(?<=[0-9)]) *(?=[(s])|(?<=\)) *(?=[0-9])", "*", text.strip())


@pytest.mark.parametrize("glyphs", [UNICODE, ASCII], ids=["unicode", "ascii"])
def test_a_formula_on_one_line_keeps_its_value(glyphs):
    chance = random.Random(0)
    for _ in range(250):
        expr = expression(chance, 3)
        text = text_maths(Printer(Notation()).box(expr).tex, glyphs)
        value = sympify(as_python(text))
        assert float(value) == pytest.approx(float(expr.value), abs=1e-9), text


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\frac{1}{n-1}", "1/(n − 1)"),
        (r"\frac{a}{2b} c", "(a/(2b))c"),
        (r"2\frac{1}{3}", "2(1/3)"),
        (r"\sqrt{2} x", "√2·x"),
        (r"\mu_x y", "μ_x y"),
        (r"x^{k+1}", "x^(k + 1)"),
        (r"1.5 \times 10^{-12}", "1.5 × 10⁻¹²"),
        (r"(1{,}5; -2)^{\prime}", "(1,5; −2)′"),
    ],
)
def test_brackets_and_gaps_keep_things_apart(tex, text):
    assert text_maths(tex, UNICODE) == text


def test_a_display_has_real_matrices_and_fractions():
    tex = r"v = \frac{1}{25} \begin{bmatrix} 1 & -20 \\ -3 & 4 \end{bmatrix}"
    assert text_maths(tex, UNICODE, is_display=True).split("\n") == [
        "    1  ⎡ 1  −20⎤",
        "v = ── ⎢       ⎥",
        "    25 ⎣−3    4⎦",
    ]


@pytest.mark.parametrize("name", [name for name in PROBLEMS if name != "thirty"])
def test_every_number_is_shown_and_ascii_is_ascii(name):
    text = solved(name).render("text")
    assert decimals(text).keys() == decimals(solved(name).render()).keys()
    assert solved(name).render("ascii").isascii()
    assert solved(name).render("ascii", notation=TEXTBOOK).isascii()


@pytest.mark.parametrize("name", ["six points", "three", "lecture in four", "long", "eleven"])
def test_ordinary_working_fits_eighty_columns(name):
    assert max(map(len, solved(name).render("text").split("\n"))) <= 80


def test_a_name_cannot_control_the_terminal():
    assert "\x1b" not in pcasteps.solve(EXAM, names=["a\x1b[2J", "b"]).render("text")


def test_two_numbers_do_not_run_together():
    assert text_maths(r"2\,3", UNICODE) == "2 3"
