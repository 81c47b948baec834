"""A matrix with square roots and no letters has all that a rational one has."""

import numpy as np
import pytest

from pcasteps import PcaStepsError, check, solve
from tests.calculator import redo

EXAM = "S = [2, sqrt(8); sqrt(8), 9]"
MATRICES = [
    "2, √8; √8, 9", "7, 3*√3; 3*√3, 13", "1, √2; √2, 2", "2, √3; √3, 7", "√2, 1; 1, √2",
    "2, 1+√2; 1+√2, 5", "√2, √2; √2, √2", "3, √2, 0; √2, 3, √2; 0, √2, 3",
    "3, √2, √2; √2, 3, √2; √2, √2, 3", "4, √2, √3; √2, 5, 1; √3, 1, 7",
    "4, √2, 0, 0; √2, 5, 0, 0; 0, 0, 7, √3; 0, 0, √3, 9",
]  # fmt: skip


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("text", MATRICES)
def test_each_line_follows_and_the_answers_are_numpy_s(text, standardize):
    solution = solve(given=f"S = [{text}]", standardize=standardize)
    rows = text.translate({ord("√"): "root@"}).split(";")
    root = type("Root", (), {"__matmul__": lambda _, x: x**0.5})()
    matrix = np.array([eval(row.replace("3*root@3", "27**0.5"), {"root": root}) for row in rows])
    scales = np.sqrt(matrix.diagonal()) if standardize else np.ones(len(matrix))
    values = np.linalg.eigvalsh(matrix / np.outer(scales, scales))[::-1]
    assert np.allclose(np.array(solution.answers["eigenvalues"], float), values, 0, 5.001e-4)
    assert not redo(solution.render()).faults


def test_the_exam_question():
    solution = solve(given=EXAM, project="(1,1)", ask="eigenvalues,vectors,correlations")
    assert solution.answers["eigenvalues"] == ["10", "1"]
    assert solution.answers["new_point_scores"] == ["1.276", "0.609"]
    assert solution.to_dict()["exact"]["eigenvectors"][0] == ["1/3", "2*sqrt(2)/3"]
    assert solve(given=EXAM, standardize=True).answers["eigenvalues"] == ["1.667", "0.333"]


def test_exact_working_when_the_polynomial_has_roots_in_it():
    exact = solve(given="S = [√2 1; 1 √2]", exact=True).to_dict()["exact"]
    assert exact["eigenvalues"] == ["1 + sqrt(2)", "-1 + sqrt(2)"]


def test_it_can_be_marked():
    assert check(answers="eigenvalues = 10, 1\nv1 = (0.333, 0.943)", given=EXAM).ok
    assert not check(answers="eigenvalues = 9, 2", given=EXAM).ok


@pytest.mark.parametrize("text", ["1 √2; √2 1", "√2 2; 2 √2", "2 √2; √3 2", "1/(√2√2 - 2) 0; 0 1"])
def test_an_impossible_matrix_is_refused(text):
    with pytest.raises(PcaStepsError):
        solve(given=f"S = [{text}]")


@pytest.mark.parametrize("text", MATRICES)
def test_power_iteration_follows_from_the_form_of_the_matrix_that_it_uses(text):
    assert not redo(solve(given=f"S = [{text}]", route="power").render()).faults


def test_a_first_round_from_neither_form_is_caught():
    text = solve(given="S = [√2 1; 1 3]", route="power").render()
    assert redo(text.replace(r"1.414 \cdot 1", r"1.41401 \cdot 1")).faults


@pytest.mark.parametrize("text", [*MATRICES[:4], MATRICES[7], MATRICES[-1]])
def test_exact_unit_vectors_follow_line_by_line(text):
    assert not redo(solve(given=f"S = [{text}]", exact=True).render()).faults


def test_a_short_exact_unit_vector_is_shown():
    text = solve(given="S = [7 √3; √3 5]", exact=True, ask="v1").render()
    assert r"= \begin{bmatrix} \frac{\sqrt{3}}{2} \\ \frac{1}{2} \end{bmatrix}" in text
