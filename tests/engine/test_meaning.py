"""What a solution says of its result is borne out by the entries."""

import numpy as np
import pytest

import pcasteps
from pcasteps.api.solving import Solution
from pcasteps.engine.stages.meaning import formulas, meaning
from tests.calculator import redo
from tests.promises.cases import SHAPES, random_case
from tests.samples import EXAM, EXAMPLES, SIX_POINTS

pytestmark = pytest.mark.filterwarnings("ignore::pcasteps.LeftOutWarning")
ARRESTS = EXAMPLES / "usarrests.csv"
BLOCK = [[1, -2, 0], [-2, 5, 0], [0, 0, 2]]
UNITS = "may only reflect their units"


def words(solution, **look):
    return " ".join(solution.render("markdown", **look).split())


def step_of(stage, solution, count=None, **known):
    trace = solution.trace
    return stage(trace.truth._replace(**known), trace.symbols, trace.precision, count)


@pytest.mark.parametrize(
    ("options", "measure", "formula"),
    [
        ({"divisor": "n-1"}, "variance", r"z_1 &\approx 0.557(x - \mu_x) - 0.830(y - \mu_y)"),
        ({}, "sum of squares", r"z_2 &\approx 0.830(x - \mu_x) + 0.557(y - \mu_y)"),
        ({"center": False, "divisor": "n"}, "mean square", r"z_1 &\approx 0.662x + 0.750y"),
        ({"standardize": True}, "variance", r"0.707\frac{x - \mu_x}{s_x} - 0.707\frac{y"),
    ],
)
def test_the_words_and_the_formulas_follow_the_convention(options, measure, formula):
    text = words(pcasteps.solve(EXAM, **options))
    assert f"Each eigenvalue is the {measure} of the scores" in text
    assert f"is the total {measure}." in text
    assert formula in text


def test_a_total_that_rounding_has_spoilt_is_not_given_as_the_answer():
    assert "Here that total is $37$" in words(pcasteps.solve(EXAM, divisor="n-1"))
    assert "Here that total" not in words(pcasteps.solve(SIX_POINTS))  # 98.416, for 98.4167


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"standardize": True}, "PC1 measures overall size: its weights are all positive"),
        ({"standardize": True, "flip": "1"}, "all negative, so high values give a low score"),
        ({"standardize": True}, "it sets Murder, on the positive side, against UrbanPop, on"),
        ({}, "PC1 is mostly one variable, Assault."),
        ({}, UNITS),
    ],
)
def test_us_arrests(options, sentence):
    assert sentence in words(pcasteps.solve(ARRESTS, **options))


def test_units_are_not_blamed_where_the_scales_are_alike():
    text = words(pcasteps.solve([[3, 0.1], [0.1, 1]], matrix=True))
    assert "mostly one variable" in text
    assert UNITS not in text


def test_the_plain_data():
    solution = pcasteps.solve(BLOCK, matrix=True)
    assert step_of(formulas, solution).formulas == ["0.383*x1 - 0.924*x2", "1*x3"]
    assert step_of(meaning, solution).meaning == [
        {"component": 1, "kind": "contrast", "positive": ["x1"], "negative": ["x2"]},
        {"component": 2, "kind": "single", "positive": ["x3"], "negative": []},
    ]
    assert str(solution.steps[-1].lines[3].to_sympy()) == "Eq(z_1, 0.383*x_1 - 0.924*x_2)"


def test_a_weight_on_the_threshold_counts():
    vector = np.array([1, 1, 1, 1, 2, 2, 2, 4, 2]) / 6  # 1/6 is 1/(2√9)
    matrix = (36 * np.outer(vector, vector)).round().astype(int)
    (first, _) = step_of(meaning, pcasteps.solve(matrix, matrix=True)).meaning
    assert len(first["positive"]) == 9


@pytest.mark.parametrize("shape", SHAPES)
def test_the_rule_as_the_manual_states_it(shape):
    for size in (2, 3, 5):
        solution = random_case(0, shape, size, exact=None).solve()
        truth = solution.trace.truth
        values, names = list(map(truth.clean, truth.eigenvalues)), np.array(solution.variables)
        for k, said in enumerate(step_of(meaning, solution, size).meaning):
            vector, least = solution.components[k], 0.5 / size**0.5 - 1e-12
            sides = [list(names[sign * vector >= least]) for sign in (1, -1)]
            if not values[k] or values.count(values[k]) > 1:
                assert said["kind"] == ("repeated" if values[k] else "zero")
                continue
            kind = "contrast" if all(sides) else "size" if len(max(sides)) > 1 else "single"
            assert [said["kind"], said["positive"], said["negative"]] == [kind, *sides]


@pytest.mark.parametrize(
    ("options", "count"), [({}, 2), ({"components": 1}, 1), ({"keep": "95%"}, 3)]
)
def test_the_kept_components_are_read_or_else_the_first_two(options, count):
    text = words(pcasteps.solve(ARRESTS, standardize=True, **options), steps="result")
    assert [f"z_{k}" in text for k in (1, 2, 3, 4)] == [k < count for k in range(4)]


def test_alone_each_has_a_heading_and_is_not_said_twice():
    solution = pcasteps.solve([[2, 1, 1], [1, 2, 1], [1, 1, 2]], matrix=True)
    assert "PC2 shares" not in words(solution)
    steps = (*solution.trace.steps, step_of(formulas, solution), step_of(meaning, solution))
    for style in ("worked", "brief"):
        text = words(Solution(solution.trace._replace(steps=steps), style))
        assert text.count("z_1") == text.count("PC1 measures") == text.count("PC2 shares") == 1
        assert text.index("components as formulas") < text.index("What the components measure")


def test_only_an_eigenvector_need_be_known():
    solution = pcasteps.solve(BLOCK, matrix=True)
    vectors = ((), solution.trace.truth.eigenvectors[1], ())
    known = {"eigenvalues": (), "groups": (), "matrix": (), "eigenvectors": vectors}
    assert step_of(formulas, solution, **known).formulas == ["1*x3"]
    assert [one["component"] for one in step_of(meaning, solution, **known).meaning] == [2]


def test_blanks_hide_the_signs_the_zeros_and_the_reading():
    text = words(pcasteps.solve(BLOCK, matrix=True), blanks=True, steps="result")
    written = text[text.index("z_1") : text.index("Each eigenvalue")]
    assert (written.count("boxed"), written.count("-")) == (6, 0)
    assert "contrast" not in text
    assert "What PC2 measures" in text


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"0.557(x - \mu_x) -", r"0.558(x - \mu_x) -"),
        (r"- 0.830(y - \mu_y)", r"+ 0.830(y - \mu_y)"),
        (r"- 0.830(y - \mu_y)", r"- 0.830(y - \mu_x)"),
        (r"- 0.830(y - \mu_y)", "- 0.830y"),
        (r"z_1 &\approx", r"z_2 &\approx"),
        (r"z_1 &\approx", "z_1 &="),
        ("total is $37$", "total is $38$"),
    ],
)
def test_the_calculator_catches_a_wrong_formula_or_total(right, wrong):
    text = pcasteps.solve(EXAM, divisor="n-1").render("markdown")
    assert not redo(text).faults
    assert redo(text.replace(right, wrong)).faults


def test_a_lecture_says_when_the_classes_are_kept_apart():
    def lecture(classes, **options):
        table = {"x": [1, 2, 2, 6], "y": [1, 3, 3, 5], "group": classes.split()}
        return words(pcasteps.solve(table, style="lecture", **options))

    assert "of class a has a lower score than every point of class b" in lecture("a a a b")
    assert "of class b has a lower score" in lecture("a a a b", flip="1")
    for classes in ("a a b b", "a b b a", "a b b c"):
        assert "apart:" not in lecture(classes)


def test_a_slight_turn_is_no_warning_about_centring():
    assert "left the means in" not in words(pcasteps.solve(EXAMPLES / "clusters.csv"))
    assert r"about $8^\circ$" in words(pcasteps.solve(SIX_POINTS))
