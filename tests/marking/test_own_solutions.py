"""What `solve` prints is right working, and must be marked so in every format."""

import pytest

import pcasteps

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
    ([[1, -2, 0], [-2, 5, 0], [0, 0, 2]], {"matrix": True}),
    ([[5, 1, 2, 1], [1, 3, 1, 0], [2, 1, 7, 2], [1, 0, 2, 9]], {"matrix": True}),
    ([[2, 0], [0, 2]], {"matrix": True}),
    ([[4, 2], [2, 9]], {"matrix": True, "standardize": True}),
    (None, {"sums": "n=6 x=12.5 y=-3.5 xx=63.25 yy=63.25 xy=-48.75", "project": "(1,2)"}),
]


@pytest.mark.parametrize(("data", "options"), CASES)
def test_a_solution_gets_full_marks(data, options):
    solution = pcasteps.solve(data, **options)
    problem = solution.trace.problem
    count = options.get("components", problem.size)
    wanted = {"eigenvalues", "explained", *(f"v{k + 1}" for k in range(count))}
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
