"""The quantities past the eigenvectors, and questions that give more than data."""

import pytest

import pcasteps
from pcasteps.homework.grading.form import Form
from tests.marking import further_rates

EXAM = {"data": [(4, 11), (8, 4), (13, 5), (7, 14)], "divisor": "n-1"}
SCALED = EXAM | {"standardize": True}
NEW = EXAM | {"project": "(5,7)", "components": 1}
ROUND = {"points": "(1,0) (-1,0) (0,1) (0,-1)", "divisor": "none"}  # a repeated eigenvalue
CENTRE = {"points": "(1,1) (3,2) (2,1.5)"}
MATRIX = {"given": ["S = [5 2; 2 2]", "mean = (1, 1)"], "project": "(3,2)"}
LEADING = {"given": ["variances = 20, 12, 10", "eigenvalues = 25, 15"]}
PAIRS = {"given": ["v1 = (3, -4)", "eigenvalues = 5, 1"], "project": "(1,1)"}
ROUNDED = {"given": ["v1 = (0.7, 0.7)", "scores PC1 = 100, -100", "mean = (0, 0)"]}
R = {"given": ["R = [1 0.8; 0.8 1]", "sd = (2, 5)"]}
SPACE = {"given": ["mean=(1,2,3)", "v1=(1/sqrt(2),1/sqrt(2),0)", "v2=(0,0,1)"]}
SPACE |= {"project": "(4,3,5)", "components": 2}
TO_SCALE = {"given": "S = [5 2; 2 2]", "standardize": True}
SINGULAR = {"given": "singular values = 6, 3, 1"}
THIRTY = {"given": "S = [7 √3; √3 5]"}  # the first axis is at 30°
FLAT = {"given": "S = [10 3; 3 0.92]"}  # the determinant is 0.2, and λ₂ is 0.018
ONE_KEPT = {"given": ["S = [5 2; 2 2]", "mean = (1, 3)", "n = 10"], "components": 1}
ONE_KEPT |= {"divisor": "n-1"}
BY_RULE = {"given": ["eigenvalues = 5, 3, 1, 1", "n = 10"], "keep": "75%", "divisor": "n-1"}
ANOTHER = {"given": ["R = [1 0.6; 0.6 1]", "supplementary = (0.5, 0.3)"]}

# The question, what is asked, the answers, and each item's verdict or mistake.
CASES = [
    (EXAM, None, "total variance = 37", "total correct"),
    (EXAM, None, "total = 38\nexplained = 80%", "total wrong, explained follow_through"),
    (EXAM, None, "total = 32\nwe get 8 and 8.5", "means correct"),
    (EXAM, None, "error = 0.01\nk = 3\nλ = 30.38, 6.62", "eigenvalues correct"),
    (EXAM, None, "Cumulative proportion: 82.1, 100", "cumulative correct"),
    (EXAM, "cumulative", "We keep 82.1%, then 100%", "explained correct, cumulative correct"),
    (EXAM, "trace", "total variance = 37", "trace correct, total correct"),
    (EXAM, None, "cos² = [0.83 0.69 0.87 0.84; 0.17 0.31 0.13 0.16]", "cos2 correct"),
    (EXAM, None, r"\cos^2 point 1 = (0.83, 0.17)", "cos2 correct"),
    (EXAM, "cos2", "cos2 PC1 = 0.83, 0.69, 0.87, 0.84", "cos2 missing"),
    (EXAM | {"components": 1}, "cos2", "cos2 = 0.83, 0.69, 0.87, 0.84", "cos2 correct"),
    (CENTRE, "contributions", "contributions = [0.5 0; 0.5 0; 0 0]", "contributions correct"),
    (CENTRE, "cos2", "cos2 point 1 = (1, 0)\ncos2 point 2 = (1, 0)", "cos2 correct"),
    (EXAM, None, "contribution (PC1, x) = 31.1%", "variable_contributions correct"),
    (EXAM, None, "correlations = [0.821 -0.954; 0.571 0.299]", "correlations correct"),
    (SCALED, None, "correlations = [1 -0.613; -0.613 1]", "matrix correct"),
    (EXAM, None, "components = [[0.557, -0.83], [0.83, 0.557]]", "v1 correct, v2 correct"),
    (EXAM | {"keep": "80%"}, None, "components = 1", "kept correct"),
    (EXAM | {"keep": "80%"}, None, "k = 2", "kept wrong"),
    (EXAM, None, r"\theta = 123.9^\circ", "angle correct"),
    (EXAM, "singular_values", "σ1 = 9.55, σ2 = 4.45", "singular_values correct"),
    (EXAM, None, "centred x = -4, 0, 4, -1\nS = [11 -9.83; -9.83 23]",
     "centred wrong, matrix follow_through"),
    (EXAM, None, "ℓ1 = (3.072, -4.577)", "loadings correct"),
    (EXAM, "loadings", "l1 = 30.38, l2 = 6.62", "eigenvalues correct, loadings missing"),
    (SCALED, None, "loadings = [0.898 0.440; -0.898 0.440]", "loadings correct"),
    (SCALED, None, "loadings = [0.898 0.440; 0.898 0.440]", "loadings wrong"),
    (EXAM, "loadings", "loadings = [0.557 -0.83; 0.83 0.557]", "loadings vectors_for_loadings"),
    (EXAM, "loadings", "loadings = [16.94 -25.23; 5.49 3.69]", "loadings eigenvalue_for_root"),
    (EXAM, "correlations", "ρ = [3.07 -4.58; 2.14 1.43]", "correlations loadings_for_correlations"),
    (EXAM, "correlations", "ρ = [0.219 -0.199; 0.153 0.062]", "correlations variance_for_sd"),
    (EXAM, "error", "E = 6.62", "squared_error divisor_left_out"),
    (EXAM | {"along": "(1,1)"}, None, "variance = 15", "variance_along direction_not_scaled"),
    (ROUND, "loadings", "loadings = [1 1; 1 -1]", "loadings correct"),
    (ROUND, "loadings", "loadings = [1.414 0; 1.414 0]", "loadings wrong"),
    (ROUND, "correlations", "correlations = [1 0; 1 0]", "correlations wrong"),
    (ROUND, None, "scores = [1 1; -1 -1; 0 0; 0 0]", "scores wrong"),
    (ROUND, None, "v1 = (0.6, 0.8)\nℓ2 = (0.849, 1.131)", "v1 correct, loadings wrong"),
    (ROUND, None, "scores = 0.6, -0.6, 0.8, -0.8\ncos2 PC2 = 0.64, 0.64, 0.36, 0.36",
     "scores correct, cos2 correct"),
    (NEW, None, "reconstruction = (-0.238, 0.354)", "new_point_reconstruction mean_not_added"),
    (NEW, None, "score = 0.427\ndistance = 3.327", "scores correct, new_point_distance correct"),
    (NEW, None, "score = 1\nx̂ = (8.557, 7.67)",
     "scores wrong, new_point_reconstruction follow_through"),
    (MATRIX, "scores", "scores = 2.236", "new_point_scores correct"),
    (MATRIX, None, "z1 = 3.578", "new_point_scores uncentered_scores"),
    (LEADING, "eigenvalues", "λ3 = 2", "eigenvalues correct"),
    (LEADING, "eigenvalues", "eigenvalues = 2", "eigenvalues correct"),
    (LEADING, "eigenvalues", "25 and 15 leave 42 - 40 = 2", "eigenvalues correct"),
    (LEADING, None, "total = 43\nλ3 = 3", "total wrong, eigenvalues follow_through"),
    (LEADING, "eigenvalues", "total = 43\nλ3 = 3", "total wrong, eigenvalues wrong"),
    (PAIRS, None, "λ = 5, 1\nv1 = (3, -4)\nscore = -0.2", "new_point_scores correct"),
    (PAIRS, None, "score = 0.2", "new_point_scores wrong"),
    (PAIRS, None, "v1 = (-0.6, 0.8)\nscore = 0.2", "v1 correct, new_point_scores correct"),
    (PAIRS, None, "v2 = (0.6, 0.8)\nS = [2.16 -1.92; -1.92 3.84]",
     "v2 wrong, matrix follow_through"),
    (ROUNDED | {"tolerance": "0%"}, "reconstruction", "rebuilt = [70 70; -70 -70]",
     "reconstruction correct"),
    (R, "covariance", "S = [4 8; 8 25]", "covariance correct"),
    # What an option asks for.
    (SPACE, None, "z = (2.828, 2)\nreconstruction = (3,4,5)\ndistance = 9",
     "new_point_scores correct, new_point_reconstruction correct, new_point_distance wrong"),
    (SPACE, None, "z = (2.828, 5)\nso 3 it is", "new_point_scores wrong"),
    (SPACE, None, "we get 2.828 and 2", "new_point_scores correct"),
    (SPACE, None, "x = 1\ny = 2\nz = 9\ndistance = 1.414", "new_point_distance correct"),
    (SPACE, None, "so 7\nreconstruction = (3, 4)", "new_point_reconstruction unreadable"),
    (SPACE | {"components": 1}, None, "z = 2.828", "new_point_scores correct"),
    (SPACE | {"components": 1}, None, "z = 9", "new_point_scores unreadable"),
    (EXAM | {"keep": "80%"}, None, "we get 8 and 8.5\nk = 2", "means correct, kept wrong"),
    # Variances for standard deviations, and singular values for eigenvalues.
    (TO_SCALE, "matrix,eigenvalues", "R = [1 0.2; 0.2 1]\neigenvalues = 1.2, 0.8",
     "matrix divided_by_variances, eigenvalues follow_through"),
    (TO_SCALE, None, "R = [0.2 0.2; 0.2 0.5]", "matrix divided_by_variances"),
    (TO_SCALE, None, "sd = 5, 2\nr = 0.2", "sds divided_by_variances, matrix follow_through"),
    (SCALED, None, "R = [1 -0.034; -0.034 1]\neigenvalues = 1.034, 0.966",
     "matrix divided_by_variances, eigenvalues follow_through"),
    (TO_SCALE | {"given": "S = [500 200; 200 200]"}, None, "R = [1 0; 0 1]\nλ = 1, 1",
     "matrix wrong, eigenvalues wrong"),
    (SINGULAR, "explained", "explained = 0.6, 0.3, 0.1", "explained singular_values_not_squared"),
    (SINGULAR, None, "λ = 6, 3, 1\nexplained = 60%",
     "eigenvalues singular_values_not_squared, explained follow_through"),
    (EXAM, None, "explained = 68.2%, 31.8%", "explained singular_values_not_squared"),
    # Radians.
    *((THIRTY, "angle", f"angle = {value}", "angle correct") for value in (
        "π/6", r"\frac{\pi}{6}", "-5pi/6", "0.524 rad", "0.524 (radians)", "π/6 ≈ 0.524",
        "π/6 = 30°", "0.524 rad = 30", "30° (0.524 rad)", "0.524 × 180/π",
    )),
    *((THIRTY, "angle", f"angle = {value}", "angle wrong") for value in ("π/3", "30 rad", "0.524")),
    # The eigenvalue that isn't given.
    (LEADING, "eigenvalues", "λ = 2", "eigenvalues correct"),
    (LEADING, "eigenvalues", "λ = 3", "eigenvalues wrong"),
    (LEADING, "eigenvalues", "λ = 25", "eigenvalues unreadable"),
    # A small determinant is allowed 1% of 10.9 × 0.2, and half its last place.
    (FLAT, None, "det = 0.22", "determinant correct"),
    (FLAT, None, "det = 0.23", "determinant wrong"),
    (FLAT, None, "λ^2 - 10.92λ + 0.3 = 0", "polynomial wrong"),
    # Right, wrong and following through.
    (ONE_KEPT, None, "constants = -2.236", "constants correct"),
    (ONE_KEPT, None, "v1 = (0.894, 0.447)\nconstants = 2.236", "v1 correct, constants wrong"),
    (ONE_KEPT, None, "v1 = (0.8, 0.6)\nconstants = -2.6", "v1 wrong, constants follow_through"),
    (ONE_KEPT, None, "condition number = 6", "condition_number correct"),
    (ONE_KEPT, None, "condition number = 6.2", "condition_number wrong"),
    (ONE_KEPT, None, "λ = 5.5, 1.5\ncondition number = 3.667\nlost = 0.214",
     "eigenvalues wrong, condition_number follow_through, lost follow_through"),
    (ONE_KEPT, None, "lost = 14.3%\nstorage saved = 40", "lost correct, storage_saved correct"),
    (ONE_KEPT, None, "lost = 0.2\nstorage saved = 0.5", "lost wrong, storage_saved wrong"),
    (ONE_KEPT, None, "explained = 80%\nlost = 20%", "explained wrong, lost follow_through"),
    (ONE_KEPT, None, "cumulative = 80%\nlost = 20%", "cumulative wrong, lost follow_through"),
    (BY_RULE, None, "k = 3\nlost = 0.1\nstorage saved = -5%",
     "kept wrong, lost follow_through, storage_saved follow_through"),
    (ANOTHER, None, "supplementary = 0.447, 0.224", "supplementary correct"),
    (ANOTHER, None, "supplementary = 0.447, 0.112", "supplementary wrong"),
    (ANOTHER, None, "λ = 1.5, 0.5\nsupplementary = 0.462, 0.2",
     "eigenvalues wrong, supplementary follow_through"),
]  # fmt: skip


@pytest.mark.parametrize(("question", "ask", "answers", "expected"), CASES)
def test_an_answer_gets_its_verdict(question, ask, answers, expected):
    report = pcasteps.check(answers=answers, ask=ask, **question)
    found = (f"{item.quantity} {item.mistake or item.verdict}" for item in report.items)
    assert ", ".join(found) == expected
    if report.first_error:
        assert "worked correctly" in report.render()
        assert all(report.render(form) for form in ("latex", "html", "text", "json"))
        hints = pcasteps.check(answers=answers, ask=ask, hints=True, **question).render()
        assert "worked correctly" not in hints and "answer is" not in hints


@pytest.mark.parametrize(("value", "is_told"), [("0.524", True), ("-2.62", True), ("0.577", False)])
def test_a_bare_angle_in_radians_is_told_that_degrees_are_asked(value, is_told):
    text = pcasteps.check(answers=f"angle = {value}", ask="angle", **THIRTY).render()
    assert ("asked for in degrees" in text) == is_told


def test_a_flat_list_fills_the_boxes_of_the_leading_components_covariance():
    given = ["eigenvalues = 12, 6", "total = 20", "p = 4"]
    form = Form(pcasteps.generate(given=given, ask="score_covariance").homework)
    for typed in ({"score_covariance": "12, 0, 6"}, "score covariance = 12, 0, 6"):
        entries = form.read(typed).reported["score_covariance"].entries
        values = {at: one.value for at, one in entries.items()}
        assert values == {(0, 0): 12, (0, 1): 0, (1, 0): 0, (1, 1): 6}


def test_what_is_not_settled_is_refused_as_solve_refuses_it():
    with pytest.raises(pcasteps.OptionError) as solving:
        pcasteps.solve(ask="v1", **LEADING)
    with pytest.raises(pcasteps.OptionError) as checking:
        pcasteps.check(answers="v1 = (1, 0, 0)", ask="v1", **LEADING)
    assert str(checking.value) == str(solving.value)


def test_what_is_given_earns_no_mark():
    assert (
        pcasteps.check(answers="λ = 5, 1\ntotal = 6", ask="eigenvalues,total", **PAIRS).max_score
        == 1
    )
    with pytest.raises(pcasteps.OptionError, match="nothing to mark"):
        pcasteps.check(answers="λ = 5, 1", ask="eigenvalues", **PAIRS)


def test_the_worked_step_has_the_signs_of_the_right_answer():
    answers = "loadings = [2.135 1.434; 3.072 -4.577]"
    text = pcasteps.check(answers=answers, ask="loadings", **EXAM).render()
    assert "The right answer is −3.072, 4.577;" in text
    assert "| PC1 | -3.072 | 4.577 |" in text


@pytest.mark.parametrize("row", further_rates.ROWS)
def test_right_work_and_follow_through_earn_the_mark_and_a_slip_does_not(row):
    assert set(further_rates.rates(row, 2).values()) == {2}


@pytest.mark.parametrize("name", ["z", "scores"])
def test_a_short_list_of_scores_is_the_new_point_s(name):
    points, options = [(4, 11), (8, 4), (13, 5), (7, 14)], {"project": "(5,7)", "divisor": "n-1"}
    for second, verdict in (("-3.327", "correct"), ("-2.9", "wrong")):
        (item,) = pcasteps.check(points, f"{name} = (-0.427, {second})", **options).items
        assert (item.quantity, item.verdict) == ("new_point_scores", verdict)
