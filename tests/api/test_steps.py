"""The trace, as a user gets it."""

from itertools import pairwise

import pytest
import sympy

import pcasteps
from tests.promises.cases import SHAPES, random_case

EXAM = pcasteps.solve([(4, 11), (8, 4), (13, 5), (7, 14)], divisor="n-1")


def test_a_step_prints_its_lines_or_its_words():
    means = EXAM.steps[1]
    assert repr(means) == "Step 'means'\n  μ_x = 32/4 = 8\n  μ_y = 34/4 = 8.5"
    assert "Each mean is its column's sum divided by n." in str(means)
    assert means._repr_markdown_() == EXAM.render(steps="means", fragment=True)


def test_json_has_each_step_s_lines():
    assert EXAM.to_dict()["steps"][1] == {
        "id": "means",
        "lines": [r"\mu_x = \frac{32}{4} = \mathbf{8}", r"\mu_y = \frac{34}{4} = \mathbf{8.5}"],
    }


def test_sympy_can_go_on_from_a_line():
    step = next(step for step in EXAM.steps if step.id == "eigenvalues")
    equation = step.lines[0].to_sympy()
    assert sympy.solve(equation) == [(37 + sign * sympy.sqrt(565)) / 2 for sign in (-1, 1)]
    assert step.lines[-1].sides[-1] == sympy.Float("6.615")


@pytest.mark.parametrize("shape", SHAPES)
def test_every_line_prints_and_its_equal_sides_are_equal_in_sympy(shape):
    compared = 0
    for seed, size in enumerate((2, 2, 3)):
        for step in random_case(seed, shape, size, exact=None).solve().steps:
            assert "object at" not in repr(step) + str(step)
            for line in step.lines:
                assert isinstance(line.to_sympy(), sympy.Basic)
                for (a, b), relation in zip(pairwise(line.sides), line.relations, strict=True):
                    if relation == "=" and a.is_number and b.is_number:
                        compared += 1
                        assert abs(sympy.N(a - b, 30)) <= 1e-9 * (1 + abs(a)), line
    assert compared


def test_a_line_s_conclusion_keeps_a_surd_and_an_equation():
    points = [(4, 11), (8, 4), (13, 5), (7, 14)]
    steps = {step.id: step for step in pcasteps.solve(points, divisor="n-1", exact=True).steps}
    assert steps["eigenvalues"].lines[-1].to_sympy().rhs == (37 - sympy.sqrt(565)) / 2
    lecture = {step.id: step for step in pcasteps.solve(points, style="lecture").steps}
    slopes = [line.to_sympy() for line in lecture["lagrange"].lines if "partial" in line.latex]
    assert slopes
    assert all(sympy.Symbol("lambda") in slope.lhs.free_symbols for slope in slopes)
