"""Each number in the marking rule, with an answer just inside it and one just outside.

The exam data has means 8 and 8.5, S = [14 -11; -11 23], λ = 30.38486 and 6.61514, and
v1 = (0.557390, -0.830251). The limits below were worked from the manual's words.
"""

from math import atan2, cos, radians, sin

import numpy as np
import pytest

import pcasteps
from tests.samples import EXAM


def verdict(answers, data=EXAM, **options):
    divisor = {} if options.get("matrix") else {"divisor": "n-1"}
    return pcasteps.check(data, answers, **divisor | options).items[-1].verdict


def turned(degrees, length=1):
    angle = atan2(-0.830251, 0.557390) + radians(degrees)
    return f"v1 = ({length * cos(angle):.6f}, {length * sin(angle):.6f})"


SMALL = {"data": [[20, 0], [0, 0.5]], "matrix": True}  # its second eigenvalue has the scale 2
TINY = {"data": [[0.6, 0], [0, 0.1]], "matrix": True}  # and here, half the first
SCALED = {"standardize": True}


@pytest.mark.parametrize(
    ("form", "inside", "outside", "options"),
    [
        # 1% of the scale, and half of the fourth place
        ("mean = ({}, 8.5)", "8.0374", "8.0375", {}),  # √14 = 3.7417
        ("mean = (8, {})", "8.4520", "8.4519", {}),  # √23 = 4.7958
        ("mean = ({}, 8.5)", "8.0324", "8.0325", {"divisor": "n"}),  # √10.5 = 3.2404
        ("sd = ({}, 4.7958)", "3.7791", "3.7792", SCALED),
        ("S = [{} -11; -11 23]", "14.1400", "14.1401", {}),
        ("S = [14 {0}; {0} 23]", "-11.1794", "-11.1795", {}),  # √(14 · 23) = 17.944
        ("R = [1 {0}; {0} 1]", "-0.6230", "-0.6231", SCALED),  # r = -0.61301
        ("λ = {}, 6.6151", "30.6887", "30.6888", {}),
        ("λ = 30.3849, {}", "6.5490", "6.5489", {}),
        ("λ = 20, {}", "0.5200", "0.5201", SMALL),
        ("λ = 0.6, {}", "0.1030", "0.1031", TINY),
        ("trace = {}", "37.3700", "37.3701", {}),
        ("det = {}", "203.0100", "203.0101", {}),
        ("det = {}", "10.1000", "10.1001", SMALL),  # 20 · 0.5
        ("λ^2 - 37λ + {} = 0", "198.9900", "198.9899", {}),
        ("explained = {}", "0.8312", "0.8313", {}),  # 0.82121
        ("scores = {}, 3.7361, 5.6928, -5.1238", "-4.3603", "-4.3604", {}),  # -4.30519, √λ = 5.5122
        # half of the last place written
        ("λ = {}, 6.62", "30.69", "30.70", {}),
        ("λ = {}, 6.62", "30.7", "30.8", {}),
        ("explained = {}", "0.81", "0.80", {}),
        # which counts as no coarser than the third figure, or the second decimal
        ("λ = {}, 6.62", "30.4", "30", {}),
        ("λ = {}, 1", "303", "304", {"data": [[299.6, 0], [0, 1]], "matrix": True}),
        ("λ = 30.38, {}", "6.6", "6.7", {}),
        ("λ = 20, {}", "0.52", "0.53", SMALL),
        ("λ = 0.6, {}", "0.1", "0.2", TINY),
        # another tolerance
        ("λ = {}, 6.6151", "30.5368", "30.5369", {"tolerance": "0.5%"}),
        ("λ = {}, 6.6151", "31.9041", "31.9042", {"tolerance": "5%"}),
        ("λ = {}, 6.62", "30.38", "30.39", {"tolerance": "0%"}),
    ],
)
def test_a_number_s_limit(form, inside, outside, options):
    found = [verdict(form.format(value), **options) for value in (inside, outside)]
    assert found == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("inside", "outside", "options"),
    [
        (turned(1.49), turned(1.51), {}),
        (turned(-1.49), turned(-1.51), {}),
        (turned(0, 1.0119), turned(0, 1.0121), {}),
        (turned(0, -0.9881), turned(0, -0.9879), {}),
        (turned(0.74), turned(0.76), {"tolerance": "0.5%"}),
        (turned(7.49), turned(7.51), {"tolerance": "5%"}),
        ("v1 = (0.56, -0.83)", "v1 = (0.55, -0.83)", {"tolerance": "0%"}),  # correctly rounded
    ],
)
def test_a_vector_s_limit(inside, outside, options):
    assert [verdict(inside, **options), verdict(outside, **options)] == ["correct", "wrong"]


@pytest.mark.parametrize(("degrees", "found"), [(3.6, "correct"), (3.8, "wrong")])
def test_how_far_a_repeated_eigenvalue_s_vectors_may_be_from_a_right_angle(degrees, found):
    second = f"v2 = ({sin(radians(degrees)):.5f}, {cos(radians(degrees)):.5f})"
    assert verdict(f"v1 = (1, 0)\n{second}", [[2, 0], [0, 2]], matrix=True) == found


@pytest.mark.parametrize(
    ("start", "found"), [(10, ("correct", None)), (11, ("wrong", "rounded_too_early"))]
)
def test_the_shift_formula_may_move_an_entry_by_a_twentieth(start, found):
    """The mean is start + 4/3, whose two places move Σx² − 3x̄² = 14/3 by 4.86% or 5.28%."""
    xs = [start, start + 1, start + 3]
    mean = round(sum(xs) / 3, 2)
    entry = sum(x * x for x in xs) - 3 * mean**2
    answers = f"mean = ({mean}, 0)\nS = [{entry:.3f} 3; 3 2]"
    item = pcasteps.check(list(zip(xs, (-1, 0, 1), strict=True)), answers, divisor="none").items[-1]
    assert (item.verdict, item.mistake) == found


THREE = [
    (1, 2, 3),
    (4, 1, 7),
    (2, 8, 1),
    (5, 5, 6),
    (9, 3, 2),
]  # S = [9.7 -1.45 0.3; -1.45 7.7 -3.8; 0.3 -3.8 6.7]


@pytest.mark.parametrize(
    ("data", "matrix", "found"),
    [
        (EXAM, [[17, -11], [-11, 23]], "follow_through"),
        (EXAM, [[17, -11], [-11, 28]], "wrong"),
        (THREE, [[9.7, -1.45, 0.3], [-1.45, 11, -5], [0.3, -5, 10]], "follow_through"),
        (THREE, [[9.7, -1.45, 2.55], [-1.45, 11, -5], [2.55, -5, 10]], "wrong"),
    ],
)
def test_half_of_a_matrix_must_be_right_to_earn_follow_through(data, matrix, found):
    answers = {"S": matrix, "eigenvalues": np.linalg.eigvalsh(matrix)[::-1].round(3)}
    assert verdict(answers, data) == found


@pytest.mark.parametrize(("small", "found"), [("0.00103", "correct"), ("0.00105", "wrong")])
def test_a_zero_passes_for_a_quarter_of_the_scale_at_most(small, found):
    assert verdict("λ = 0.008, 0", [["0.008", 0], [0, small]], matrix=True) == found  # scale 0.004


@pytest.mark.parametrize(
    ("answers", "found"),
    [
        ("mean = (26.7, 8.5)\nS = [480.25 -11; -11 23]", "follow_through"),  # 8 + 5√14 = 26.71
        ("mean = (26.8, 8.5)\nS = [485.25 -11; -11 23]", "wrong"),
        ("λ = 37.9, 3\nexplained = 0.927", "follow_through"),  # 1.25 × 30.385 = 37.98
        ("λ = 38.1, 3\nexplained = 0.927", "wrong"),
        ("S = [14 0.24; 0.24 23]\nλ = 23.01, 13.99", "follow_through"),  # 9 sin 1.5° = 0.2356
        ("S = [14 0.23; 0.23 23]\nλ = 23.01, 13.99", "wrong"),
    ],
)
def test_how_far_off_a_value_may_be_and_still_earn_follow_through(answers, found):
    assert verdict(answers) == found


@pytest.mark.parametrize(
    ("answers", "check", "options"),
    [
        ("λ = 20, -0.001", "negative", {"data": [[20, 0], [0, 0.001]], "matrix": True}),
        ("explained = 100.1%", "over_one", {"data": [[20, 0], [0, 0.001]], "matrix": True}),
        ("S = [1 0; 0 -0.001]", "negative", {"data": [(1, 2), (2, 2), (3, 2)]}),
        ("r = 1.004", "correlation", {"data": [(1, 2), (2, 4), (3, 6)], **SCALED}),
        ("λ = 0, 0", "zero", {"data": [[0.002, 0], [0, 0.001]], "matrix": True}),
    ],
)
def test_what_can_t_be_true_is_never_correct(answers, check, options):
    item = pcasteps.check(answers=answers, **options).marks.first_error
    assert item.check == check


@pytest.mark.parametrize("tolerance", ["1", 0.01, "-1%", "21%", "a lot", "1e9%"])
def test_a_tolerance_that_is_unclear_or_too_wide_is_refused(tolerance):
    with pytest.raises(pcasteps.OptionError, match=r"^`?tolerance"):
        verdict("λ = 30.38, 6.62", tolerance=tolerance)
