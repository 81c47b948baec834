"""Part marks, follow-through and weights, against marks worked by hand."""

import pytest

import pcasteps
from tests.marking import part_rates

EXAM = [(4, 11), (8, 4), (13, 5), (7, 14)]  # means 8 and 8.5, and S = [14 -11; -11 23]
CROSS = [(-2, 5), (2, 5), (0, 4), (0, 6)]  # means 0 and 5, and S = [8/3 0; 0 2/3]
THREE = [(1, 2, 5), (2, 1, 3), (4, 5, 4), (5, 4, 0)]  # r = 0.8, -0.761 and -0.254
OWN_MEAN = "mean = (9, 8.5)\nS = [15.33 -11; -11 23]"
OWN_MATRIX = "S = [17 -11; -11 23]\neigenvalues = 31.40, 8.60"


def marks(data, text, ask, **options):
    report = pcasteps.check(data, text, ask=ask, divisor="n-1", **options)
    return [item.mark for item in report.items if item.worth]


@pytest.mark.parametrize(
    ("text", "ask", "part_marks", "full", "half", "none"),
    [
        (OWN_MATRIX, "matrix,eigenvalues", False, [0, 1], [0, 0.5], [0, 0]),
        (OWN_MATRIX, "matrix,eigenvalues=0.25", True, [0.67, 0.25], [0.67, 0.13], [0.67, 0]),
        (OWN_MEAN, "means,matrix=2", False, [0, 2], [0, 1], [0, 0]),
        (OWN_MEAN, "means,matrix=2", True, [0.5, 2], [0.5, 1.67], [0.5, 1.33]),
        (OWN_MATRIX, "eigenvalues", True, [0], [0], [0]),  # the matrix's error is paid for here
        (OWN_MATRIX, "matrix=0,eigenvalues", False, [1], [0.5], [0]),  # but not if it was dropped
    ],
)
def test_follow_through(text, ask, part_marks, full, half, none):
    for share, expected in {"full": full, "half": half, "none": none}.items():
        assert marks(EXAM, text, ask, part_marks=part_marks, follow_through=share) == expected


@pytest.mark.parametrize(
    ("data", "text", "ask", "mark"),
    [
        (EXAM, "S = [14 11; 11 23]", "matrix=3", 2),
        (EXAM, "S = [14 -11; -17 23]", "matrix=3", 2),
        (EXAM, "S = [14 -5; -5 40]", "matrix=3", 1),
        (EXAM, "mean x = 8", "means", 0.5),
        (EXAM, "v1 = (0.557, -0.5)", "v1", 0),
        (EXAM, "eigenvalues = 30.385, 9", "eigenvalues", 0.5),
        (EXAM, "eigenvalues = 6.615, 30.385", "eigenvalues", 0),
        (EXAM, "scores = -4.305, 3.736, 5.693, -9", "scores", 0.75),
        (EXAM, "scores = 4.305, -3.736, -5.693, 9", "scores", 0.75),
        (EXAM, "scores = -4.305, 3.736, -56.93, -5.124", "scores", 0.75),
        (EXAM, "scores = -4.305, 1, 1, 1", "scores", 0),
        (CROSS, "S = [7 0; 0 7]", "matrix=3", 0),
        (CROSS, "S = [2.667 0; 0 7]", "matrix=3", 2),
        (CROSS, "mean = (0, 0)", "means", 0),
        (CROSS, "mean = (0.001, 9)", "means", 0),
    ],
)
def test_part_marks(data, text, ask, mark):
    assert marks(data, text, ask, part_marks=True) == [mark]
    assert marks(data, text, ask) == [0]


@pytest.mark.parametrize(
    ("data", "text", "mark"),
    [
        (EXAM, "R = [1 0.2; 0.2 1]", 0),
        (THREE, "R = [1 0 0; 0 1 0; 0 0 1]", 0),
        (THREE, "R = [1 0.8 -0.761; 0.8 1 0.5; -0.761 0.5 1]", 2),
    ],
)
def test_the_ones_of_a_correlation_matrix_earn_nothing(data, text, mark):
    assert marks(data, text, "matrix=3", part_marks=True, standardize=True) == [mark]


def test_the_report_shows_the_sum():
    scheme = {"part_marks": True, "follow_through": "half", "divisor": "n-1"}
    report = pcasteps.check(EXAM, OWN_MEAN, ask="means,matrix=2", **scheme)
    assert "2 × (2 + 1 × 0.5) / 3, which is 1.67" in report.render()
    assert "0.5 + 1.67 = 2.17" in report.render()
    assert report.render("ascii").isascii()


def test_some_part_must_carry_a_mark():
    with pytest.raises(pcasteps.OptionError, match="every part has 0"):
        pcasteps.check(EXAM, OWN_MEAN, ask="means=0")


def test_invented_answers_earn_next_to_nothing_and_a_slip_costs_its_share():
    assert part_rates.unearned(part_rates.zeros, 12) == (0, 0)
    assert part_rates.unearned(part_rates.invented, 30)[1] < 0.04
    assert part_rates.slipped(40) >= 0.95


def test_a_value_that_the_question_gives_earns_nothing():
    question = {"given": "S = [5 2 0; 2 2 0; 0 0 3]", "ask": "cumulative", "part_marks": True}
    assert pcasteps.check(answers="cumulative = 0.2, 0.3, 1", **question).score == 0
    assert pcasteps.check(answers="cumulative = 0.6, 0.7, 1", **question).score == 0.5
