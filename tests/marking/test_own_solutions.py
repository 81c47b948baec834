<<<<<<< Updated upstream
"""What `solve` prints must read back as the values that it was worked from."""

import numpy as np
import pytest

from pcasteps import solve
from pcasteps.engine.symbols import symbols_for
from pcasteps.reading.answers.student import Expected, read_answers
=======
"""What `solve` prints is right working, and must be marked so in every format."""

import pytest

import pcasteps
>>>>>>> Stashed changes

TWO = [(4, 11), (8, 4), (13, 5), (7, 14)]
THREE = [(1, 2, 3), (4, 1, 7), (2, 8, 1), (5, 5, 6), (9, 3, 2)]
CASES = [
    (TWO, {}),
    (TWO, {"divisor": "n", "method": "deviations", "components": 2}),
    (TWO, {"divisor": "n-1", "components": 1, "project": "(5,7)", "code": "python"}),
    (TWO, {"style": "lecture", "exact": True}),
    (TWO, {"standardize": True, "divisor": "n", "sd": "sample", "components": 2}),
    (TWO, {"center": False, "style": "brief", "code": "r"}),
    (THREE, {"divisor": "n-1", "components": 2, "code": "julia"}),
    (THREE, {"standardize": True, "style": "lecture"}),
    (THREE, {"standardize": True, "components": 3}),
    (TWO, {"standardize": True, "components": 1, "style": "brief"}),
    (THREE[:3], {"exact": True, "components": 2}),
    (dict(zip("xyz", zip(*THREE, strict=True), strict=True)), {"components": 3}),
    ({"Height (cm)": [150, 162, 171, 180], "Score": [50, 61, 66, 85]}, {"components": 1}),
    ([(0.0001, 0.0002), (0.0003, 0.0001), (0.0007, 0.0009)], {"components": 1}),
    ([(1000001, 2000002), (1000003, 2000001), (1000007, 2000009)], {"components": 1}),
    ([(k, k * k % 17) for k in range(60)], {"components": 1}),
    ([(1, 2), (2, 4), (3, 6)], {}),
    ([(1, 5), (2, 5), (4, 5)], {"components": 1}),
    ([[2, 1, 1], [1, 2, 1], [1, 1, 2]], {"matrix": True}),
    ([[2, 0], [0, 2]], {"matrix": True}),
    ([[4, 2], [2, 9]], {"matrix": True, "standardize": True}),
    (None, {"sums": "n=6 x=12.5 y=-3.5 xx=63.25 yy=63.25 xy=-48.75", "project": "(1,2)"}),
]


<<<<<<< Updated upstream
def check_read_back(solution, form):
    problem = solution.trace.problem
    n = problem.sums.n if problem.sums else 0
    expected = Expected(problem.names, symbols_for(problem).tags, n, problem.convention.standardize)
    sheet = read_answers(solution.render(form), expected)
    assert not sheet.unreadable
    assert sheet.lines
    assert [line for line in sheet.lines if not line.ok] == []

    matrix = solution.matrix
    truths = {
        "matrix": matrix,
        "eigenvalues": solution.eigenvalues,
        "explained": solution.explained_ratio,
        **{f"v{k + 1}": vector for k, vector in enumerate(solution.components)},
    }
    if problem.sums and problem.convention.center:
        truths["means"] = solution.means
    if problem.points and solution.trace.kept:
        truths["scores"] = solution.scores[:, : solution.trace.kept]
    precision = solution.trace.precision
    places = dict.fromkeys(("matrix", "eigenvalues"), precision.matrix_digits)
    in_units = ["means"] if expected.standardize else ["means", "scores"]
    places |= dict.fromkeys(in_units, precision.data_digits)
    optional = {"trace", "polynomial", "sds", "covariance"}
    assert set(sheet.reported) - optional == set(truths)
    for quantity, truth in truths.items():
        entries = sheet.reported[quantity].entries
        assert len(entries) == truth.size or (quantity == "scores" and n > 20)
        for index, written in entries.items():
            room = 10.0 ** -places.get(quantity, precision.digits) + 1e-13 * np.abs(truth).max()
            assert abs(float(written.value) - truth[index]) <= room, (quantity, index)
    for quantity, truth in {"trace": {(): matrix.trace()}, "polynomial": np.poly(matrix)}.items():
        for index, written in getattr(sheet.reported.get(quantity), "entries", {}).items():
            room = 0.003 * max(1, matrix.trace()) ** (len(matrix) - 1)
            assert abs(float(written.value) - truth[index]) <= room, (quantity, index)


@pytest.mark.parametrize(("data", "options"), CASES)
def test_a_solution_reads_back(data, options):
    solution = solve(data, **options)
    for form in ("markdown", "github", "latex"):
        check_read_back(solution, form)
=======
@pytest.mark.parametrize(("data", "options"), CASES)
def test_a_solution_gets_full_marks(data, options):
    solution = pcasteps.solve(data, **options)
    problem = solution.trace.problem
    wanted = {"eigenvalues", "explained", *(f"v{k + 1}" for k in range(problem.size))}
    if problem.sums:
        wanted |= {"matrix", "means"} if problem.convention.center else {"matrix"}
    if solution.trace.kept and 0 < problem.n <= 20 and problem.points:
        wanted.add("scores")
    posed = {k: v for k, v in options.items() if k not in ("style", "code", "method", "exact")}
    for form in ("markdown", "github", "latex"):
        report = pcasteps.check(data, solution.render(form), **posed)
        assert report.ok, report.render()
        assert report.marks.lines
        assert wanted <= {item.quantity for item in report.items}
>>>>>>> Stashed changes
