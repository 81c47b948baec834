"""Both promises on each route, and the calculator's eye for a wrong digit there."""

import pytest

import pcasteps
from tests.calculator.test_mutations import is_caught, missed
from tests.promises.cases import SHAPES, Case, random_case, rows
from tests.promises.checking import faults_in

FORMATS = ("markdown", "github", "latex")


def route_case(seed, shape, size, route):
    """A random case, less the options that the route refuses."""
    case = random_case(seed, shape, size, None if route == "power" else "points")
    refused = {"gram": ("exact", "method"), "power": ("exact",)}.get(route, ())
    options = {name: value for name, value in case.options.items() if name not in refused}
    if route == "gram" and options.get("style") == "lecture":
        del options["style"]
    return case._replace(options=options | {"route": route})


@pytest.mark.parametrize("route", ["svd", "gram", "power"])
@pytest.mark.parametrize("number", range(len(SHAPES)), ids=SHAPES)
def test_each_shape_of_data(number, route):
    case = route_case(0, list(SHAPES)[number], 2 + number % 3, route)
    assert not faults_in(case, [FORMATS[number // 3 % 3]]), case.command


WIDE = rows("1,2,0,3,1,7 3,1,1,0,2,2 2,6,5,3,0,4 5,5,1,1,9,0")


@pytest.mark.parametrize(
    "options", [{}, {"standardize": True}, {"center": False, "divisor": "n"}, {"components": 2}]
)
@pytest.mark.parametrize("n", [2, 3, 4])
def test_more_variables_than_points(n, options):
    assert not faults_in(Case(WIDE[:n], options | {"route": "gram"}))


MUTATED = {
    "svd": {"points": "(4,11) (8,4) (13,5) (7,13)", "divisor": "n-1"},
    "gram": {"points": "(1,2,0,3,1) (3,1,2,0,2) (2,6,5,4,0)", "standardize": True},
    "power": {"points": "(1,1,1) (1,2,3) (1,3,6)", "matrix": True},
}


@pytest.mark.parametrize("route", MUTATED)
def test_nearly_every_changed_digit_is_caught(route):
    text = pcasteps.solve(**MUTATED[route], route=route).render("markdown")
    assert not is_caught(text)
    misses = list(missed(text, 50))
    assert len(misses) <= 1, misses


def test_the_error_is_checked_against_eigenvalues_that_were_printed():
    case = Case(rows("4,11 8,4 13,5 7,14"), {"route": "power", "ask": "residuals"})
    assert not faults_in(case)


@pytest.mark.parametrize("ask", ["eigenvalues", "v1", "explained", "scores", "correlations"])
@pytest.mark.parametrize("data", [rows("1,0,2,1 3,2,0,1 2,4,1,1"), WIDE])
def test_the_gram_route_for_part_of_a_solution(data, ask):
    assert not faults_in(Case(data, {"route": "gram", "divisor": "n", "ask": ask}))
