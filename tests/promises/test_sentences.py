"""What the prose says agrees with the numbers that are printed beside it."""

import random
import re
from fractions import Fraction

import pytest

import pcasteps
from tests.promises.cases import Case, rows
from tests.promises.checking import assert_sound
from tests.samples import EXAM


def text_of(solution, **look):
    return " ".join(solution.render("text", **look).split())


@pytest.mark.parametrize(
    ("options", "vector"), [({}, "[0.662, 0.750]"), ({"flip": [1]}, "[−0.662, −0.750]")]
)
def test_the_uncentred_component_keeps_the_sign_rule(options, vector):
    text = text_of(pcasteps.solve(EXAM, **options))
    assert f"would be {vector}ᵀ, whose axis is turned by about 75°" in text


FIVE = "1,-1e-5,0,0,0 -1e-5,5,0,0,0 0,0,2,0,0 0,0,0,3,0 0,0,0,0,4"


@pytest.mark.parametrize(
    ("matrix", "sign", "remark"),
    [
        ("1,-0.0001 -0.0001,5", "first", "too small to show"),
        ("1,0.0001 0.0001,5", "first", "too small to show"),
        (FIVE, "first", "too small to show"),
        ("3,-1 -1,3.0001", "largest", "by too little to show"),
    ],
)
def test_a_sign_that_rounding_hides_is_explained(matrix, sign, remark):
    solution = pcasteps.solve(rows(matrix), matrix=True, sign=sign)
    leading = [
        next(filter(None, vector)) if sign == "first" else max(vector, key=abs)
        for vector in ([float(x) for x in row] for row in solution.answers["eigenvectors"])
    ]
    assert (remark in text_of(solution)) == (min(leading) < 0)
    assert remark not in text_of(solution, blanks=True)


@pytest.mark.parametrize(
    ("matrix", "keep", "sentence"),
    [
        ("8996,0 0,1004", "90%", "both components, with 100%. One component fewer falls just"),
        ("8996,0 0,1004", "90%", "the share would be 89.96%."),
        ("9999999,0 0,1", "100%", "the share would be 99.99999%."),
        ("82124,0 0,17876", "82.12%", "with 82.1%. Quoted to more places, that share is 82.12%"),
        ("6666,0 0,3334", "2/3", "at least 2/3 of the variance we need both"),
        ("9004,0 0,996", "90%", "the first component, with 90.0%. (end)"),
    ],
)
def test_a_share_that_rounds_across_the_target_gets_more_places(matrix, keep, sentence):
    case = Case(rows(matrix), {"keep": keep}, "matrix")
    assert sentence in text_of(case.solve()) + " (end)"
    assert_sound(case)


def test_the_printed_shares_always_bear_out_how_many_are_kept():
    generator = random.Random(0)
    for _ in range(60):
        first, wanted = 900_000 + generator.randint(-900, 900), generator.choice(["90", "90.02"])
        solution = pcasteps.solve([[first, 0], [0, 10**6 - first]], matrix=True, keep=wanted + "%")
        text = text_of(solution, steps="result,keep")
        *_, shown = re.findall(r"(?:PC1 \d+|share is|would be) ([\d.]+)%", text)
        assert abs(Fraction(shown) * 10**4 - first) <= 5 * 10 ** (6 - len(shown))
        assert (Fraction(shown) >= Fraction(wanted)) == ("we need the first" in text)


@pytest.mark.parametrize(
    ("matrix", "row"),
    [
        ("1,-0.0001 -0.0001,5", "-4.000x - 0.0001y = 0"),
        ("1,1/30000 1/30000,5", r"-4.000x + \frac{1}{30000} y = 0"),
        ("2,0.12345 0.12345,1", "x + 0.12345y = 0"),
        ("2,1,0.00001 1,5,1 0.00001,1,9", "x_1 + x_2 + 0.00001x_3 &= 0"),
    ],
)
def test_a_row_of_the_system_copies_the_entries_above_it(matrix, row):
    case = Case(rows(matrix), {}, "matrix")
    assert row in case.solve().render(steps="eigenvectors")
    assert_sound(case)


@pytest.mark.parametrize(
    ("matrix", "direction"),
    [
        ("1,-0.0001 -0.0001,5", "[−0.00003, 1]"),  # −0.0001 / 4
        ("1,0.0000004 0.0000004,5", "[1, −0.0000001]"),
        ("1,-0.00001,0 -0.00001,5,1 0,1,3", "[0.00002, −10.657, −4.414]"),  # 0.00001 × 2.414
    ],
)
def test_a_direction_keeps_an_entry_that_is_small_but_not_zero(matrix, direction):
    case = Case(rows(matrix), {"style": "full"}, "matrix")
    assert f"One solution is {direction}" in text_of(case.solve())
    assert_sound(case)
