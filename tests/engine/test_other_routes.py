"""What each route shows, and what it refuses. tests/promises checks that its lines follow."""

import numpy as np
import pytest

import pcasteps
from pcasteps.cli.main import main

FOUR = "(4,11) (8,4) (13,5) (7,14)"
WIDE = "(1,2,0,3,1) (3,1,1,0,2) (2,6,5,3,0)"


def step(solution, id):
    return next(one.record for one in solution.steps if one.id == id)


def floats(rows):
    return np.array([[float(cell.value) for cell in row] for row in rows])


def power(rows, **options):
    return pcasteps.solve(rows, matrix=True, route="power", **options)


@pytest.mark.parametrize("route", ["svd", "gram", "power"])
def test_the_answers_are_those_of_the_usual_route(route):
    options = {"points": FOUR, "standardize": True, "flip": 2, "components": 1}
    found = pcasteps.solve(**options, route=route).answers
    usual = pcasteps.solve(**options).answers
    assert all(found[name] == value for name, value in usual.items() if value)


def test_the_decomposition_multiplies_back_to_the_data():
    solution = pcasteps.solve(points=WIDE, divisor="n-1", route="svd", digits=6)
    svd, x = step(solution, "svd"), floats(step(solution, "data_matrix").array.rows)
    u, d, v = (floats(part.rows) for part in (svd.left, svd.diagonal, svd.right))
    assert np.allclose(u @ d @ v.T, x, atol=1e-4)
    assert np.allclose(np.diag(d), np.linalg.svd(x)[1][:2], atol=1e-6)


def test_an_exact_decomposition():
    solution = pcasteps.solve(points="(1,1) (0,1) (1,0)", center=False, route="svd", exact=True)
    assert r"U = \begin{bmatrix} \frac{\sqrt{6}}{3} & 0" in solution.render("markdown")


def test_the_gram_route_never_forms_the_large_matrix():
    solution = pcasteps.solve(points=WIDE, route="gram", components=1)
    assert [one.id for one in solution.steps][:5] == [
        "data", "means", "data_matrix", "gram", "components"
    ]  # fmt: skip
    assert "we quote more places" in solution.render("markdown")
    assert "v_" not in solution.render("markdown", steps="gram")


def test_the_deflated_matrix_of_a_textbook_exercise():
    first, second = step(power([[1, 1, 1], [1, 2, 3], [1, 3, 6]], ask="v1,v2"), "power").pairs
    expected = [[0.704, 0.279, -0.312], [0.279, 0.244, -0.197], [-0.312, -0.197, 0.179]]
    assert floats(first.deflated.result.rows).round(3).tolist() == expected
    assert second.value.result.value == 1


def test_the_start_is_an_axis_where_the_ones_are_perpendicular():
    pairs = step(power([[1, 0, 0], [0, 0.25, -0.25], [0, -0.25, 0.25]]), "power").pairs
    assert [pair.iteration and pair.iteration.axis for pair in pairs] == [None, 1, None]
    assert pairs[2].reason == "zero"


@pytest.mark.parametrize(
    ("rows", "reasons"),
    [([[3, 1, 1], [1, 3, 1], [1, 1, 3]], ["", "tie", "tie"]), ([[50, 1], [1, 49]], ["slow", ""])],
)
def test_a_pair_that_iteration_cannot_settle_is_quoted(rows, reasons):
    assert [pair.reason for pair in step(power(rows), "power").pairs] == reasons


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"points": "(2,1) (1,2)", "matrix": True, "route": "svd"}, "needs the points"),
        ({"sums": "n=6 x=12 y=-3 xx=63 yy=63 xy=-48", "route": "gram"}, "needs the points"),
        ({"points": FOUR, "route": "gram", "style": "lecture"}, "doesn't go with style"),
        ({"points": FOUR, "route": "power", "exact": True}, "doesn't go with exact"),
        ({"points": FOUR, "route": "gram", "ask": "matrix,v1"}, "never works out the matrix"),
    ],
)
def test_what_a_route_cannot_do_is_refused(options, words):
    with pytest.raises(pcasteps.OptionError, match=words):
        pcasteps.solve(**options)


@pytest.mark.parametrize(
    ("setting", "flag"),
    [
        ('route = "svd"', "--matrix"),
        ('route = "power"', "--exact"),
        ("exact = true", "--route=gram"),
    ],
)
def test_a_setting_gives_way_to_an_option(setting, flag, tmp_path):
    (tmp_path / "a.toml").write_text(setting)
    assert not main(
        ["solve", "--points", "(2,1) (1,3)", "--config", str(tmp_path / "a.toml"), flag]
    )


@pytest.mark.parametrize(
    ("route", "hidden"), [("svd", "0.451"), ("gram", "30.38"), ("power", "0.83")]
)
def test_blanks_hide_the_results(route, hidden):
    solution = pcasteps.solve(points=FOUR, divisor="n-1", route=route)
    assert hidden in solution.render("text")
    assert hidden not in solution.render("text", blanks=True)


def test_a_letter_gives_way_to_the_user_s():
    solution = pcasteps.solve(points=FOUR, divisor="n", route="svd")
    assert "X = U D W^T" in solution.render("markdown", notation="matrix=V")


THIRDS = {"points": "(1,0,2,1) (3,2,0,1) (2,4,1,1)", "divisor": "n", "route": "gram"}


def test_the_gram_route_works_only_what_is_asked():
    text = pcasteps.solve(**THIRDS, ask="eigenvalues,v1").render()
    assert "v_1" in text and not any(name in text for name in ("$u_2", "v_2", "v_3", "v_4"))
    assert r"\lambda^2 - 4\lambda + \frac{8}{3}" in text
    assert "| $x_1$ |" in text.partition("to the components")[2] and "x1" not in text
    assert "$u_1" not in pcasteps.solve(**THIRDS, ask="eigenvalues").render()


def test_a_figure_names_the_variables_as_the_formulas_do():
    (plot,) = pcasteps.solve(**THIRDS, ask="correlations").plot("circle").axes
    assert "x₁" in [text.get_text() for text in plot.texts]


def test_the_singular_values_are_worked_once():
    solution = pcasteps.solve(points="(1,1) (0,1) (1,0)", center=False, route="svd",
                              exact=True, ask="singular_values")  # fmt: skip
    assert solution.render().count(r"\sigma_1 &=") == 1
    assert solution.answers["singular_values"] == ["1.732", "1"]
    assert solution.to_dict()["exact"]["singular_values"] == ["sqrt(3)", "1"]
