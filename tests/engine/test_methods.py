"""Each problem is worked by the shortest ordinary method, and a repeated procedure once."""

import re

import pytest

import pcasteps
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.stages.eigenvectors import eigenvectors
from tests.calculator import redo
from tests.promises.cases import Case, rows
from tests.promises.checking import assert_sound
from tests.samples import EXAMPLES

GENERIC = "5,1,2 1,3,1 2,1,7"
QUARTIC = "5,1,2,1 1,3,1,0 2,1,7,2 1,0,2,9"
BLOCKS = "2,0,1,0 0,5,0,2 1,0,2,0 0,2,0,2"
WHOLE_ROOTS = "7,1,2,3 1,7,3,2 2,3,7,1 3,2,1,7"


def case(matrix, **options):
    return Case(rows(matrix), options, "matrix")


def text(matrix, **options):
    return case(matrix, **options).solve().render()


@pytest.mark.parametrize(
    ("matrix", "shown", "not_shown"),
    [
        ("5,2 2,2", r"(\lambda - 6)(\lambda - 1) = 0", r"\Delta"),
        ("3,-0.7 -0.7,3", r"\lambda_1 = 3 + 0.7", r"\implies"),
        (GENERIC, r"\begin{vmatrix} 5 - \lambda & 1 & 2", r"\leftarrow"),
        (GENERIC, r"-3.5771x_1 + x_2 + 2x_3 &= 0", r"8.5771 \approx \mathbf"),
        (GENERIC, "| $x_1$ | 0.524 |", "x1"),
        ("2,1,1 1,2,1 1,1,2", "x_1 + x_2 + x_3 = 0", r"\leftarrow"),
        ("1,-2,0 -2,5,0 0,0,2", r"\lambda^2 - 6\lambda + 1", r"\lambda^3"),
        (BLOCKS, r"\begin{vmatrix} 5 - \lambda & 2 \\ 2 & 2 - \lambda", r"\lambda^4"),
        (QUARTIC, "computed numerically", r"\lambda^4"),
        ("3,1 1,2", r"\implies y", "}{1}"),
    ],
)
def test_the_method_suits_the_matrix(matrix, shown, not_shown):
    written = text(matrix)
    assert shown in written and not_shown not in written
    assert_sound(case(matrix), case(matrix, style="full"), case(matrix, exact=True))


def test_a_mean_of_zero_is_not_taken_off():
    written = pcasteps.solve(points="(1,2) (-3,1) (2,5)").render(steps="matrix")
    assert r"\Sigma_{xx} &= \mathbf{14}" in written
    assert "0^2" not in written


def test_a_procedure_is_shown_once_unless_the_style_is_full():
    assert text(GENERIC).count("perpendicular to each row") == 1
    assert text(GENERIC, style="full").count("perpendicular to each row") == 3
    assert text(WHOLE_ROOTS).count("as before") == 3
    assert "as before" not in text(WHOLE_ROOTS, style="full")
    assert_sound(case(WHOLE_ROOTS))


def test_in_full_every_determinant_has_its_working():
    steps = {step.id: step for step in case(QUARTIC, style="full").solve().steps}
    minors = [x.latex for x in steps["eigenvalues"].lines if re.match(r"[MD]_.*vmatrix", x.latex)]
    assert len(minors) == 7
    assert all(re.search(r"\\end\{vmatrix\} = .*\(.*\\cdot", minor) for minor in minors)


@pytest.mark.parametrize(("matrix", "power"), [("3,1 1,3", 2), (BLOCKS, 4), (QUARTIC, 4)])
def test_no_short_cut_skips_a_polynomial_that_is_asked_for(matrix, power):
    written = text(matrix, ask="polynomial")
    assert rf"\lambda^{power} - " in written
    assert not redo(written).faults


def test_equal_entries_of_a_direction_stay_equal():
    (step,) = [s for s in case("7,2,1 2,3,2 1,2,7").solve().steps if s.id == "eigenvectors"]
    for unit in step.record.vectors:
        assert abs(unit.direction[0].value) == abs(unit.direction[2].value)


@pytest.mark.parametrize("matrix", ["3,1 1,3", GENERIC, BLOCKS, "3,-1,-1 -1,3,-1 -1,-1,3"])
@pytest.mark.parametrize("leading", [1, 2])
def test_only_the_leading_components_are_worked(matrix, leading):
    trace = case(matrix).solve().trace
    step = eigenvectors(
        trace.step(Eigenvalues), trace.truth, trace.symbols, trace.precision, leading
    )
    assert [unit.number for unit in step.vectors] == [1, 2][:leading]


@pytest.mark.filterwarnings("ignore::pcasteps.LeftOutWarning")
def test_an_entry_that_is_asked_for_keeps_its_working():
    def worked(**options):
        solution = pcasteps.solve(EXAMPLES / "usarrests.csv", standardize=True, **options)
        return len(re.findall(r"R_\{\d\d\}", solution.render()))

    assert (worked(), worked(ask="matrix"), worked(style="full")) == (1, 6, 6)


@pytest.mark.parametrize(
    ("matrix", "right", "wrong"),
    [
        ("5,2 2,2", r"(\lambda - 6)(\lambda - 1)", r"(\lambda - 6)(\lambda + 1)"),
        ("3,1 1,3", r"\lambda)^2 - 1^2", r"\lambda)^2 - 2^2"),
        ("3,1 1,3", r"\lambda_1 = 3 + 1 = \mathbf{4}", r"\lambda_1 = 3 - 1 = \mathbf{2}"),
        (GENERIC, r"5 - \lambda & 1 & 2", r"5 - \lambda & 2 & 1"),
        (GENERIC, "x_1 + x_2 + 2x_3", "x_1 + 2x_2 + x_3"),
        (GENERIC, r"\lambda_1 \approx 8.5771,", r"\lambda_1 \approx 8.5774,"),
        (GENERIC, r"\\ 1 \\ 2 \end{bmatrix} \times", r"\\ 2 \\ 1 \end{bmatrix} \times"),
        (WHOLE_ROOTS, "x_2 + 2x_3 + 3x_4 &= 0", "x_2 + 3x_3 + 3x_4 &= 0"),
        ("1,-2,0 -2,5,0 0,0,2", r"\lambda_2 = \mathbf{2}", r"\lambda_2 = \mathbf{5}"),
    ],
)
def test_the_calculator_catches_a_wrong_line_of_each_method(matrix, right, wrong):
    written = text(matrix)
    assert right in written and not redo(written).faults
    assert redo(written.replace(right, wrong)).faults
