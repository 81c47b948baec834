import json

import numpy as np
import pandas as pd
import pytest

import pcasteps
from tests.samples import EXAM, SIX_POINTS, random_rows


@pytest.mark.parametrize(
    "make", [list, np.array, lambda rows: pd.DataFrame(rows, columns=["x", "y"])]
)
def test_rows_arrays_and_frames_give_the_file_s_solution(make):
    rows = np.loadtxt(SIX_POINTS, delimiter=",", skiprows=1).tolist()
    assert pcasteps.solve(make(rows)).render() == pcasteps.solve(SIX_POINTS).render()


def test_the_arrays_are_the_unrounded_results():
    rows = np.array(random_rows(9, 3))
    solution = pcasteps.solve(rows, divisor="n-1", components=3)
    assert np.allclose(solution.means, rows.mean(axis=0), 0, 1e-13)
    assert np.allclose(solution.matrix, np.cov(rows.T), 1e-13, 0)
    assert np.allclose(solution.eigenvalues, np.linalg.eigvalsh(np.cov(rows.T))[::-1], 1e-12, 0)
    assert np.allclose(solution.scores, (rows - rows.mean(axis=0)) @ solution.components.T)
    assert np.allclose(solution.reconstruction, rows)
    assert solution.explained_ratio.sum() == pytest.approx(1)


def test_what_a_problem_lacks_is_none():
    solution = pcasteps.solve([[2, 1], [1, 2]], matrix=True)
    answers = json.loads(solution.render("json"))["answers"]
    assert (solution.means, solution.scores, answers["means"], answers["scores"]) == (None,) * 4


def test_a_notebook_shows_the_working():
    assert "92.368" in pcasteps.solve(SIX_POINTS)._repr_markdown_()


@pytest.mark.parametrize("style", ["brief", "lecture"])
def test_a_style_never_changes_the_numbers(style):
    answers = pcasteps.solve(SIX_POINTS, style=style).answers
    assert answers == pcasteps.solve(SIX_POINTS).answers


def test_a_float_matrix_that_is_symmetric_but_for_its_last_figure_is_taken():
    matrix = [[1.0, 0.1 + 0.2], [0.3, 1.0]]
    assert pcasteps.solve(matrix, matrix=True).answers["eigenvalues"] == ["1.300", "0.700"]


def test_the_closing_table_has_the_true_eigenvalues_and_percentages():
    text = pcasteps.solve(points="(1,2) (3,3) (5,9)", digits=1).render()
    assert "| PC1 | 35.7 | 17.9 | 97% |" in text


@pytest.mark.parametrize(("keep", "kept"), [("75%", 1), (0.75, 1), ("75.01%", 2), (100, 2)])
def test_keep_takes_the_fewest_components_that_reach_the_share(keep, kept):
    assert pcasteps.solve([[2, 1], [1, 2]], matrix=True, keep=keep).to_dict()["components"] == kept


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"data": [[1, 2]]}, "two or more points"),
        ({"data": [[1], [2]]}, "only one variable"),
        ({"data": [[1, 2], [1, 2]]}, "all the points are the same"),
        ({"data": [[1, 2], [3, "tall"], [4, 5]]}, '"tall" is not a number'),
        ({"data": [[1, 2], [3, 4]], "matrix": True}, "row 1, column 2 differs"),
        ({"data": [[1, 2], [2, 1]], "matrix": True}, "beyond ±1"),
        ({"points": "(1,.9,.9) (.9,1,-.9) (.9,-.9,1)", "matrix": True}, "negative eigenvalue"),
        ({"sums": "n=3 x=9 y=0 xx=1 yy=1 xy=0"}, 'variance of "x" would be negative'),
        ({"sums": "n=2 x=0 y=0 xx=1 yy=1 xy=0"}, "2 points can't spread"),
        ({"data": [[1, 2], [1, 3]], "standardize": True}, 'column "x": it never changes'),
        ({"data": [[2, 1], [1, 2]], "matrix": True, "divisor": "n"}, "`divisor` doesn't go"),
        ({"data": [[2, 1], [1, 2]], "matrix": True, "method": "shift"}, "`method` doesn't go"),
        ({"data": EXAM, "standardize": True, "divisor": "none"}, 'divisor="none" doesn'),
        ({"data": EXAM, "sd": "sample"}, "`standardize`"),
        ({"data": EXAM, "divisor": ["n"]}, "Choose from none, n, n-1"),
        ({"data": EXAM, "digits": 21}, "0 to 20"),
        ({"data": EXAM, "digits": 2.5}, "whole number"),
        ({"data": EXAM, "flip": 3}, "Choose 1 to 2"),
        ({"data": EXAM, "components": 0}, "Choose 1 to 2"),
        ({"data": EXAM, "keep": "101%"}, "at most 100%"),
        ({"data": EXAM, "project": (1, 2, 3)}, "the point has 3"),
        ({"data": EXAM, "keep": 2}, 'keep="2%" or components=2'),
        ({"data": EXAM, "center": "False"}, "True or False"),
        ({"data": EXAM, "centre": False}, "centre is not an option"),
    ],
)
def test_bad_input_is_one_family_of_one_line_errors(options, words):
    with pytest.raises(pcasteps.PcaStepsError) as caught:
        pcasteps.solve(**options)
    assert words in str(caught.value)
    assert "\n" not in str(caught.value)
