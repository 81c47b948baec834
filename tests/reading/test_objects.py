from collections import namedtuple
from decimal import Decimal
from fractions import Fraction
from itertools import repeat

import numpy as np
import pandas as pd
import pytest
import sympy
from sympy import QQ

from pcasteps.errors import InputError
from tests.reading.given import read_given

ROWS = [[0.1, 2], [-3, 1.234]]
EXACT = [(QQ(1, 10), 2), (-3, QQ(1234, 1000))]
FRAME = pd.DataFrame(ROWS, columns=["a", "b"])


def rows_of(given):
    return [given.row(i) for i in range(given.n)]


@pytest.mark.parametrize(
    "data",
    [
        ROWS,
        zip([0.1, -3], [2, 1.234], strict=True),
        [(Fraction(1, 10), "2"), (np.int8(-3), Decimal("1.234"))],
        [(sympy.Rational(1, 10), QQ(2)), (sympy.Integer(-3), sympy.Float("1.234"))],
        sympy.Matrix(ROWS),
        np.array(ROWS),
        np.array(ROWS, dtype="float32"),
        list(np.array(ROWS, dtype="float32")),
        np.array(ROWS, dtype=object),
        pd.DataFrame(ROWS),
    ],
)
def test_numbers_are_exact_as_typed(data):
    given, notes = read_given(data)
    assert (given.names, rows_of(given), notes) == (("x", "y"), EXACT, [])


@pytest.mark.parametrize(
    "data",
    [
        [["a", "b"], *ROWS],
        {"a": [0.1, -3], "b": np.array([2, 1.234])},
        [{"a": 0.1, "b": 2}, {"b": 1.234, "a": -3}],
        [namedtuple("Point", "a b")(*row) for row in ROWS],
        FRAME,
        FRAME.astype({"a": "float32"}),
        FRAME.astype("Float32"),
        FRAME.set_axis([7, 3]),
        FRAME.to_records(index=False),
    ],
)
def test_named_variables(data):
    given, _ = read_given(data)
    assert (given.names, rows_of(given)) == (("a", "b"), EXACT)


def test_a_frame_gives_labels_and_classes():
    given, _ = read_given(FRAME.assign(kind=["u", "u"]).set_axis(["Al", "Beta"]))
    assert (list(given.labels), list(given.classes)) == (["Al", "Beta"], ["u", "u"])


def test_a_covariance_frame_is_a_matrix():
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [2, 4, 9]}).cov()
    given, _ = read_given(frame, matrix=True)
    assert (given.names, given.entries) == (("a", "b"), ((1, QQ(7, 2)), (QQ(7, 2), 13)))


@pytest.mark.parametrize(
    "data", [[[0.1, -3], [2, 1.234]], FRAME.T, pd.DataFrame(ROWS).T, FRAME.set_axis(["p", "q"]).T]
)
def test_transposing(data):
    assert rows_of(read_given(data, transpose=True)[0]) == EXACT


def test_gaps_are_counted_when_dropped():
    data = [ROWS[0], [None, None], [float("nan"), 1], [pd.NA, 1], ROWS[1]]
    given, _ = read_given(data, drop_missing=True)
    assert (rows_of(given), given.dropped) == (EXACT, 3)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ([], "no points"),
        (7, "can't read int"),
        ([1, 2, 3], "row 1: expected a list"),
        (["12", "34"], "row 1: expected a list"),
        (np.zeros((2, 2, 2)), "row 1"),
        (np.array([[1, 2], [3, 4j]]), "not a decimal"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 4), "row 2, column 2"),
        ([[1, 2], [3]], "row 2: 1 value"),
        ([[1, 2], [3, float("inf")]], "row 2, column 2"),
        ([[1, 2, float("inf")], [3, 4, float("inf")]], "row 1, column 3"),
        ([[1, 2, sympy.sqrt(2)], [3, 4, sympy.pi]], "sqrt"),
        ([[1, 2], [3, 10**5000]], "40 digits"),
        (pd.DataFrame({"a": [1, 2], "b": [3, None]}), 'row 2, column "b"'),
        ({"a": [1, 2], "b": [3]}, "differ in length"),
        (repeat((1, 2)), "too large"),
        ([repeat(1)], "too large"),
        (np.broadcast_to(1.0, (10**6, 10**3)), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data(data, words):
    with pytest.raises(InputError, match=words):
        read_given(data)


def test_skipping_the_header_makes_no_point_one():
    data = [["a", "b"], *ROWS, [9, 9]]
    assert rows_of(read_given(data, skip_rows=[1, 4])[0]) == EXACT
