"""Change one digit of a real solution, and the calculator must object."""

import random
import re

import pytest

import pcasteps
from tests.calculator import Unreadable, redo
from tests.promises.cases import Case, rows
from tests.promises.checking import printed_faults
from tests.promises.truth import Truth

SOLUTIONS = {
    "shift": {"points": "(1,2) (3,4) (5,7)", "components": 1},
    "lecture": {"points": "(1,2) (3,4) (5,7) (2,2)", "style": "lecture", "divisor": "n-1"},
    "exact": {"points": "(1,2) (3,4) (5,7)", "exact": True},
    "tiny": {"points": "(1e-6,2e-6) (3e-6,4e-6) (5e-6,7e-6)"},
    "newton": {"points": "(1,2,4) (3,4,1) (5,7,2) (2,2,9)", "standardize": True},
    "repeated": {"points": "(3,1,1) (1,3,1) (1,1,3)", "matrix": True},
    "brackets": {"points": "(1,2,4,1) (3,4,1,0) (5,7,2,2) (2,2,9,7) (1,1,1,5)", "style": "full"},
    "quoted": {"points": "(1,2,4,1) (3,4,1,0) (5,7,2,2) (2,2,9,7) (1,1,1,5)"},
    "blocks": {"points": "(7,3,0,0) (3,7,0,0) (0,0,8,3) (0,0,3,4)", "matrix": True},
    "block of three": {"points": "(5,0,3,4) (0,6,0,0) (3,0,8,1) (4,0,1,9)", "matrix": True},
    "elimination": {"points": "(9,1,2,4) (1,9,4,2) (2,4,9,1) (4,2,1,9)", "matrix": True},
    "equal pair": {"points": "(5,3) (5,7) (1,3) (9,9) (5,3)", "standardize": True},
    "of the points": {
        "points": "(1,2) (3,4) (5,7) (2,2)", "divisor": "n-1", "components": 1,
        "ask": "cos2,contributions,residuals,angle,correlations,determinant,lost",
        "project": "(3,8)", "along": "(3,4)",
    },
    "given pairs": {
        "given": ["eigenvalues = 0.98, 5.3, 1.98", "v1 = (3, 4, 0)", "v2 = (0, 0, 7)", "p = 3"],
        "ask": "matrix,cumulative,loadings,variable_cos2,singular_values,score_covariance",
        "keep": "kaiser",
    },
    "given scores": {
        "given": ["R = [1 0.6; 0.6 1]", "mean = (13, 5)", "sd = (3, 7)",
                  "scores = [1.5 -0.4; 3 7; -4 5; 0.7 6; 8 3]"],
        "ask": "covariance,standardized,reconstruction,cos2,constants,correlations,cumulative",
    },
}  # fmt: skip
# Not derived: headings, subscripts, exponents, row labels, and sentences other than their maths.
MATHS = re.compile(r"\$\$.*?\$\$|\$.*?\$|(?<=\| )-?[\d.]+%?(?= \|)", re.S)
NUMBER = re.compile(r"(?<![\d._^])(?<![_^]\{)(?<!\^\{-)(?<!times )(?<!^\| )\d[\d.]*", re.M)
QUOTED = r"^.*\bquoted\b.*$(?:(?<=from the unrounded values\.)\n(?:\n\|.*)+)?"


def derived_digits(text):
    """Where they are. The uncentred direction is quoted, and formulas in letters hold no claim."""
    quoted = [m.span() for m in re.finditer(QUOTED, text, re.M)]
    for maths in MATHS.finditer(text):
        is_formula = not re.search(r"\d\.\d|[3-9]", maths[0]) and maths[0].startswith("$")
        if not is_formula and not any(a <= maths.start() < b for a, b in quoted):
            for number in NUMBER.finditer(text, *maths.span()):
                yield from (i for i in range(*number.span()) if text[i] != ".")


def is_caught(text, case=None):
    """With a case, the truth may object too. Only it knows the last digits of a quoted value."""
    try:
        sheet = redo(text)
    except Unreadable:
        return True
    return bool(sheet.faults or (case and list(printed_faults(case, Truth(case), sheet.answers))))


def missed(text, count, seed=0, case=None):
    rng = random.Random(seed)
    for i in rng.choices(list(derived_digits(text)), k=count):
        digit = rng.choice("0123456789".replace(text[i], ""))
        if not is_caught(text[:i] + digit + text[i + 1 :], case):
            yield f"{text[i - 30 : i]}[{text[i]} to {digit}]{text[i + 1 : i + 20]}"


@pytest.mark.parametrize("name", SOLUTIONS)
def test_nearly_every_changed_digit_is_caught(name):
    text = pcasteps.solve(**SOLUTIONS[name]).render("markdown")
    options, case = dict(SOLUTIONS[name]), None
    if name in ("quoted", "of the points"):
        case = Case(rows(re.sub("[()]", "", options.pop("points"))), options)
    assert not is_caught(text, case)
    misses = list(missed(text, 50, case=case))
    assert len(misses) <= 1, misses


@pytest.mark.parametrize("name", SOLUTIONS)
def test_every_format_makes_the_same_claims(name):
    solution = pcasteps.solve(**SOLUTIONS[name])
    counts = {redo(solution.render(f), f).claims for f in ("markdown", "github", "latex")}
    assert len(counts) == 1 and min(counts) > 60
