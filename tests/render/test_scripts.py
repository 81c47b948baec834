"""The `--code` scripts are run, and must print the solution's answers."""

import re
import sys

import numpy as np
import pytest

import pcasteps
from tests.programs import needs, run
from tests.samples import EXAM, random_rows

PROBLEMS = [
    (EXAM, {}),
    (EXAM, {"center": False, "divisor": "n", "components": 1, "project": (1, 2)}),
    (random_rows(9, 3), {"sign": "largest", "flip": [2], "components": 2, "divisor": "n-1"}),
    (random_rows(9, 5), {"standardize": True, "sd": "population", "keep": 0.8, "project": [1] * 5}),
    (None, {"sums": "n=6 x=12.5 y=-3.5 xx=63.25 yy=63.25 xy=-48.75", "project": (5, 7)}),
    ([[1, -2, 0], [-2, 5, 0], [0, 0, "7/3"]], {"matrix": True}),
    (random_rows(1100, 2), {"standardize": True}),
    # The entry that sets the sign is lost in floating point, or nearly ties with another.
    ([(1200000, 0.0012), (3400000, 0.0031), (2100000, 0.0045), (5000000, 0.0022)], {}),
    ([[1, "-1e-25"], ["-1e-25", 5]], {"matrix": True}),
    ([[3, -1], [-1, "3.00000000001"]], {"matrix": True, "sign": "largest"}),
    (random_rows(35, 30), {"sign": "largest"}),
    # The products are too large for 64-bit integers.
    ([(4 * 10**9, 10**9), (10**9, 7 * 10**9), (0, 10**9)], {"center": False}),
]
COMMANDS = [
    pytest.param("python", [sys.executable], 'print("end")'),
    pytest.param("r", ["Rscript"], 'cat("end\\n")', marks=needs("Rscript")),
    pytest.param("julia", ["julia"], 'println("end")', marks=needs("julia")),
]

NOT_IN_A_SCRIPT = ("standard_deviations", "total", "cumulative", "squared_error", "formulas")
NOT_IN_A_SCRIPT += ("meaning", "new_point_reconstruction", "new_point_distance")


@pytest.mark.parametrize(("language", "command", "end"), COMMANDS)
def test_a_script_reproduces_the_answers(language, command, end, tmp_path):
    solutions = [pcasteps.solve(data, code=language, digits=8, **more) for data, more in PROBLEMS]
    scripts = [re.search(f"```{language}\n(.*)```", s.render(), re.DOTALL)[1] for s in solutions]
    (tmp_path / "script").write_text("".join(f"{script}{end}\n" for script in scripts))
    outputs = run(*command, str(tmp_path / "script")).split("end\n")[:-1]
    for solution, output in zip(solutions, outputs, strict=True):
        parts = re.split(r"^([a-z_]+) ?$", output, flags=re.MULTILINE)[1:]
        printed = dict(zip(parts[::2], parts[1::2], strict=True))
        expected = {name: values for name, values in solution.answers.items() if values}
        for name in NOT_IN_A_SCRIPT:
            expected.pop(name, None)
        if len(expected.get("scores", ())) > 1000:
            del expected["scores"]
        assert printed.keys() == expected.keys()
        for name, values in expected.items():
            true = np.array(values, dtype=float).ravel()
            assert np.allclose(np.array(printed[name].split(), dtype=float), true, 1e-11, 1e-8), (
                name
            )


def test_a_user_s_script_template_is_used(tmp_path):
    (tmp_path / "code").mkdir()
    (tmp_path / "code/r.j2").write_text("prcomp(X)  # {{ n }} points")
    assert "prcomp(X)  # 4 points" in pcasteps.solve(EXAM, code="r").render(templates=tmp_path)
