import pytest
from sympy import QQ

from pcasteps.data.sources import read_point
from pcasteps.errors import InputError, OptionError
from tests.reading.given import read_given

SUMS = "n=6 x=12.5 y=-3.5 xx=63.25 yy=63 xy=-48.75"


@pytest.mark.parametrize(
    "text",
    [
        "(1,2.5) (-3,4)",
        "(1, 5/2), (−3, 4).",
        "[[1,2.5],[-3,4]]",
        "{(1,2.5);(-3,4)}",
        "(1; 2,5) (-3; 4)",
        "(1 2.5)\n(-3 4)",
        "A(1,2.5) and B = (-3,4)",
        "1,2.5; -3,4",
        "1,2.5 -3,4",
        "1, 2.5\n-3, 4\n",
        "[1 2.5; -3 4]",
    ],
)
def test_points(text):
    given, _ = read_given(points=text)
    assert [given.row(i) for i in range(given.n)] == [(1, QQ(5, 2)), (-3, 4)]


def test_a_comma_in_a_point_is_never_a_thousands_mark():
    assert read_given(points="(1,234) (2,345)")[0].row(0) == (1, 234)


def test_typed_points_are_never_totals():
    assert read_given(points="(1,1) (2,3) (3,1) (4,2) (10,7)")[0].n == 5


def test_points_give_the_rows_of_a_matrix():
    given, _ = read_given(points="(2,1) (1,3)", matrix=True)
    assert given.entries == ((2, 1), (1, 3))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no points"),
        ("(1,2) (3,4) 5,6", '"5,6" is outside'),
        ("(1,2) (3,4 (5,6)", '"3,4" is outside'),
        ("(1,2) -(3,4)", '"-" is outside'),
        ("(1,2) () (3,4)", "row 2"),
        ("(1,2) (3,4,5)", "row 2: 3 numbers"),
        ("(1,2,a) (3,4,b)", '"a" is not a number'),
        ("(1,2) (3,)", "row 2"),
        ("(1,2) (3,1e999)", "exponent"),
        pytest.param("(1,2)" * 60_000, "too large", id="many"),
    ],
)
def test_bad_points(text, words):
    with pytest.raises(InputError, match=words):
        read_given(points=text)


@pytest.mark.parametrize("text", [SUMS, "n = 6, Σx = 25/2, Σy = −3,5; x^2=63.25,y²=63, YX=-48.75"])
def test_sums(text):
    given, _ = read_given(sums=text)
    assert (given.names, given.n, given.totals) == (("x", "y"), 6, (QQ(25, 2), QQ(-7, 2)))
    assert given.products == ((QQ(253, 4), QQ(-195, 4)), (QQ(-195, 4), 63))


def test_sums_of_three_variables():
    given, _ = read_given(sums="n=9 x=1 y=2 z=3 xx=4 xy=5 xz=6 yy=7 zy=8 zz=9")
    assert given.products == ((4, 5, 6), (5, 7, 8), (6, 8, 9))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("n=6 x=1 y=2", "no value for xx, xy, yy"),
        (SUMS + " yx=1", "twice"),
        (SUMS + " w=1", '"w" is not one'),
        (SUMS + " 7", "`sums`, xy"),
        ("6 " + SUMS, '"6" has no name'),
        (SUMS.replace("n=6", "n=6.5"), "whole number"),
        (SUMS.replace("n=6", "n=0"), "positive"),
        (SUMS.replace("12.5", ""), "`sums`, x"),
    ],
)
def test_bad_sums(text, words):
    with pytest.raises(InputError, match=words):
        read_given(sums=text)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"data": "a.csv", "points": "(1,2)"},
        {"points": "(1,2)", "sums": SUMS},
        {"points": [(1, 2)]},
        {"sums": SUMS, "matrix": True},
        {"points": "(1,2)", "sheet": "A"},
    ],
)
def test_conflicts(arguments):
    with pytest.raises(OptionError):
        read_given(**arguments)


@pytest.mark.parametrize("point", ["(5,0.1)", "5 .1", "[5; 0,1]", (5, 0.1), ["5", "1/10"]])
def test_one_point(point):
    assert read_point(point, "project") == (5, QQ(1, 10))


@pytest.mark.parametrize("point", ["", "(5,a)", "(5,7) (1,2)", 5, [5, None], [[5, 7]]])
def test_a_bad_point(point):
    with pytest.raises(InputError, match=r"^`project`: "):
        read_point(point, "project")
