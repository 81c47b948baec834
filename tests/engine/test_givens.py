"""Givens are numbered from the largest, and refused only if rounding can't explain them."""

import numpy as np
import pytest

import pcasteps
from pcasteps import PcaStepsError, solve
from pcasteps.api.keywords import read_problem
from tests.calculator import redo


def written(values, places):
    rows = np.atleast_2d(values)
    return "[" + "; ".join(" ".join(f"{x:.{places}f}" for x in row) for row in rows) + "]"


def rounded_question(seed):
    """A matrix with all that follows from it, each rounded on its own."""
    chance = np.random.default_rng(seed)
    size, places = int(chance.integers(2, 6)), int(chance.integers(2, 5))
    vectors = np.linalg.qr(chance.normal(size=(size, size)))[0]
    values = np.cumsum(chance.uniform(1, 4, size))[::-1]
    matrix = vectors * values @ vectors.T
    matrix = (matrix + matrix.T) / 2
    parts = {"S": matrix, "eigenvalues": values, "V": vectors, "sd": np.sqrt(matrix.diagonal())}
    return parts | {"total": values.sum()}, places


def posed(parts, places):
    return read_problem(None, {"given": [f"{k} = {written(x, places)}" for k, x in parts.items()]})


@pytest.mark.parametrize("seed", range(25))
def test_rounded_givens_pass_and_each_planted_contradiction_does_not(seed):
    parts, places = rounded_question(seed)
    posed(parts, places)
    posed({name: parts[name] for name in ("eigenvalues", "V", "total", "sd")}, places)
    turned = parts["V"].copy()
    turned[:, 0] = 0.95 * turned[:, 0] + 0.31 * turned[:, 1]
    planted = {"eigenvalues": parts["eigenvalues"] + 0.3, "V": turned, "sd": parts["sd"] * 1.1}
    for name, wrong in (planted | {"total": parts["total"] + 0.3}).items():
        with pytest.raises(PcaStepsError, match="contradicts"):
            posed({"S": parts["S"], name: wrong}, places)
    with pytest.raises(PcaStepsError, match="contradicts"):
        posed(parts | {"V": parts["V"][:, ::-1]}, places)


# Each pair differs in one value: the first agrees to within its rounding, and the second doesn't.
@pytest.mark.parametrize(
    ("rest", "agrees", "fails", "words"),
    [
        ("S = [5 2; 2 2]", "eigenvalues = 6, 1", "eigenvalues = 6, 2", "has the eigenvalue 1"),
        ("S = [2 1; 1 3]", "λ1 = 3.62", "λ1 = 3.64", "has the eigenvalue 3.618"),
        ("S = [1 1; 1 1]", "λ2 = 0", "λ2 = -0.1", "negative"),
        ("S = [5 2; 2 2]", "v1 = (0.89, 0.45)", "v1 = (0.87, 0.50)", "Sv = λv"),
        ("S = [5 2; 2 2]", "sd = (2.24, 1.41)", "sd = (2.24, 1.45)", "standard deviation 2"),
        ("S = [5 2; 2 2]", "total = 7", "total = 7.1", "variances add up to 7"),
        ("v1 = (0.6, 0.8)", "v2 = (0.8, -0.6)", "v2 = (0.8, 0.6)", "right angles"),
        ("singular values = 3.0, 2.0", "λ1 = 9.2", "λ1 = 9.6", "singular value 1"),
        ("variances = 4, 3", "eigenvalues = 5.01, 2.00", "eigenvalues = 5.1, 2.1", "add up to 7.2"),
        ("eigenvalues = 12, 6.8", "total = 42", "total = 18", "more than"),
        ("variances = 20, 12, 10", "eigenvalues = 25, 15", "eigenvalues = 25, 5", "leaves 12"),
        ("S = [5 2; 2 2]", "mean = (1, 2)", "mean = (1, 2, 3)", "Make them agree"),
        ("R = [1 0.5; 0.5 1]", "sd = 2, 3", "variances = 4, -9", "above 0"),
        ("mean = (0, 0)", "R = [1 0.5; 1]", "R = [1 0.5; 2]", "1s on its diagonal"),
        ("variances = 4, 9, 1", "cov12 = cov13 = cov23 = 1", "cov12 = 1", "only some entries"),
        ("eigenvalues = 3, 1", "v1 = (1, 0)", "v1 = (0, 0)", "all zeros"),
    ],
)
def test_each_check_from_both_sides(rest, agrees, fails, words):
    read_problem(None, {"given": [rest, agrees]})
    with pytest.raises(PcaStepsError, match=words):
        solve(given=[rest, fails])


def test_variances_bound_the_eigenvalues():
    solve(given=["variances = 20, 12, 10", "eigenvalues = 20, 12, 10"])
    with pytest.raises(PcaStepsError, match="contradicts"):
        solve(given=["variances = 20, 12, 10", "eigenvalues = 15, 14, 13"])


def test_the_components_are_renumbered_with_their_vectors():
    answers = solve(given=["eigenvalues = 1, 5", "v1 = (-4, 3)", "v2 = (3, 4)"]).answers
    assert answers["eigenvalues"] == ["5", "1"]
    assert answers["eigenvectors"] == [["0.6", "0.8"], ["-0.8", "0.6"]]
    with_matrix = solve(given=["S = [5 2; 2 2]", "v1 = (-1, 2)"]).answers
    assert with_matrix["eigenvectors"][1] == ["-0.447", "0.894"]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("0.71, 0.71", "0.71"), ("1, 1", "0.707"), ("0.75, 0.75", "0.707"), ("1/√2, 1/√2", "0.707")],
)
def test_a_vector_is_normalised_unless_it_has_length_1_to_within_its_rounding(typed, expected):
    assert solve(given=f"v1 = ({typed})").answers["eigenvectors"][0] == [expected] * 2


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("S = [5 - 2; - 2 2]", "Put commas between"),
        ("var(x) = 4, var(y) = 9, r = 0.5", "either matrix could be meant"),
        ("correlations = [0.9 0.8 -0.3; 0.2 0.4 0.9]", "Write R"),
        ("PC1 = 0.6x + 0.8y", "list of its weights"),
    ],
)
def test_what_could_mean_two_things_is_asked_about(given, words):
    with pytest.raises(pcasteps.OptionError, match=words):
        pcasteps.solve(given=given)


def test_the_covariance_is_the_matrix_where_nothing_is_standardised():
    points = [(4, 11), (8, 4), (13, 5), (7, 14)]
    solution = pcasteps.solve(points, divisor="n-1", ask="covariance,PC1")
    assert [step.id for step in solution.steps][-3:] == ["matrix", "eigenvalues", "eigenvectors"]
    assert pcasteps.check(points, "S = [14 -11; -11 23]", ask="covariance").score == 1
    with pytest.raises(pcasteps.OptionError, match="a covariance has a divisor"):
        pcasteps.solve(points, ask="covariance")
    with pytest.raises(pcasteps.OptionError, match="standardize"):
        pcasteps.solve(points, ask="R")


def test_eigenvalues_that_are_given_with_their_matrix_are_not_found_again():
    solution = solve(given=["S = [5 2 0; 2 6 2; 0 2 7]", "eigenvalues = 3, 6, 9"])
    text = solution.render()
    assert "no polynomial has to be solved" in text and "characteristic" not in text
    assert solution.components[0] == pytest.approx([1 / 3, 2 / 3, 2 / 3])
    assert not redo(text).faults
