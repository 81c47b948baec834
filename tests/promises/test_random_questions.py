"""Both promises, whatever is given and whatever is asked, and the words that go with them."""

import pytest

import pcasteps
from tests.promises.cases import SHAPES
from tests.promises.checking import assert_sound
from tests.promises.questions import KINDS, random_question

FORMATS = ("markdown", "github", "latex")
FOUR = "(4,11) (8,4) (13,5) (7,14)"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("number", range(len(SHAPES)), ids=SHAPES)
def test_each_shape_of_data(number, kind):
    case = random_question(kind, list(SHAPES)[number], (2, 3, 2, 4, 3, 5)[number % 6], kind)
    assert_sound(case, formats=[FORMATS[number // 6 % 3]])


def text_of(**options):
    return " ".join(pcasteps.solve(**options).render("text").split())


@pytest.mark.parametrize(
    "options",
    [
        {"points": FOUR, "center": False, "divisor": "n"},
        {"points": FOUR, "center": False, "given": "v1 = (0.662, 0.750)"},
        {"given": "singular values = 28.4, 5.5"},
        {"given": ["eigenvalues = 5, 1", "n = 9"], "divisor": "none"},
    ],
    ids=["uncentred", "uncentred with a vector", "singular values", "no divisor"],
)
def test_what_is_no_variance_is_not_called_one(options):
    text = text_of(**options, ask="trace,determinant,total,eigenvalues,explained,score_covariance")
    claims = ("is the variance", "otal variance", "generalised variance", "The covariance of")
    assert [words for words in claims if words in text] == []


@pytest.mark.parametrize(
    ("options", "words", "is_said"),
    [
        ({"given": "eigenvalues = 5, 1", "ask": "score_covariance"}, "go the same way", False),
        ({"given": ["S = [4 1 2; 9 -3; 25]", "λ1 = 25.69"], "ask": "v3"}, "go the same way", False),
        ({"given": "eigenvalues = 8, 3, 1"}, "for 3 variables", True),
        ({"given": ["eigenvalues = 12, 7", "total = 42"], "components": 2}, "all 3", False),
        ({"points": FOUR, "center": False, "ask": "line"}, "of the lines through the origin", True),
        ({"points": "(1,2) (3,4) (5,6)", "ask": "correlations"}, "given the correlation 0", True),
        ({"points": "(1,0,0) (0,2,1) (0,1,3)", "center": False, "route": "gram"}, "covar", False),
    ],
)
def test_a_sentence_is_said_only_where_it_is_true(options, words, is_said):
    assert (words in text_of(**options)) == is_said


def test_a_chosen_letter_means_only_one_thing():
    solution = pcasteps.solve(points=FOUR, standardize=True, ask="correlations")
    assert r"\rho_{1,x}" in solution.render("latex")
    assert r"\rho_{1,x}" not in solution.render("latex", notation="correlation=rho")


def test_a_supplementary_variable_that_cannot_be_is_refused():
    with pytest.raises(pcasteps.OptionError, match="No variable could have"):
        pcasteps.solve(given=["R = [1 0.8; 0.8 1]", "supplementary = (0.9, -0.9)"])


@pytest.mark.parametrize("given", ["scores = [-0.7 0.5; 0.7 -0.6; 0 0]", "scores = [0 0; 0 0]"])
def test_given_scores_are_plotted(given):
    assert len(pcasteps.solve(given=given, ask="scores").files("a.md")) == 2
