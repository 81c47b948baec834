"""Every line follows from the printed numbers, and every answer is true, on seeded problems."""

import pytest

from tests.promises.cases import SHAPES, Case, random_case, rows
from tests.promises.checking import assert_sound

FORMATS = ("markdown", "github", "latex")
CONVENTIONS = [
    *({"divisor": d, "method": m} for d in ("none", "n", "n-1") for m in ("shift", "deviations")),
    *({"divisor": d, "center": False} for d in ("none", "n", "n-1")),
    *(
        {"divisor": d, "standardize": True, "sd": sd}
        for d in ("n", "n-1")
        for sd in ("sample", "population")
    ),
]


@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_of_data_under_random_options(shape, size):
    for seed in range(3 if size == 2 else 2):
        assert_sound(random_case(seed, shape, size), formats=[FORMATS[(seed + size) % 3]])


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("convention", CONVENTIONS, ids=lambda c: " ".join(map(str, c.values())))
def test_each_convention_in_each_style(convention, size):
    fixed = {"standardize": None, "center": None} | convention
    for style in ("worked", "lecture", "brief"):
        seed = f"{convention} {style}"
        assert_sound(random_case(seed, size=size, given="points", style=style, **fixed))


@pytest.mark.parametrize("size", [2, 3, 4])
def test_exact_working(size):
    shapes = ("random", "whole eigenvalues", "repeated", "block-diagonal", "rank-deficient")
    assert_sound(*(random_case("exact", shape, size, exact=True) for shape in shapes))


@pytest.mark.parametrize("digits", [0, 1, 2, 6, 20])
def test_any_number_of_places(digits):
    assert_sound(*(random_case(digits, size=size, digits=digits) for size in (2, 3, 4, 5)))


@pytest.mark.parametrize(("given", "size"), [("sums", 2), *(("matrix", p) for p in (2, 3, 4, 5))])
def test_only_the_sums_or_the_matrix(given, size):
    assert_sound(*(random_case(seed, size=size, given=given) for seed in range(5)))


@pytest.mark.parametrize("components", [1, 2])
@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_projection_in_every_format(size, components):
    point = f"({','.join(['1.5'] * size)})"
    case = random_case(components, size=size, given="points", components=components, project=point)
    assert_sound(case, formats=FORMATS)


def test_many_variables():
    assert_sound(random_case(0, "long", 11, given="points", components=3), formats=FORMATS)


@pytest.mark.parametrize(
    "case",
    [
        Case([["0", "0"], ["0.001", "0.003"]], {"digits": 3}),  # a mean of 0.0005
        Case([["1.0005", "0"], ["0", "2.0015"]], {}, "matrix"),  # a diagonal entry
        Case([["2", "0.0625"], ["0.0625", "2"]], {}, "matrix"),  # an eigenvalue of 2.0625
        Case([["8", "7"], ["7", "8"]], {}, "matrix"),  # a share of 0.9375
        Case([["1"] * 4, ["2"] * 4, ["4"] * 4], {"digits": 0}),  # eigenvector entries of 0.5
        Case([["0.75", "1"], ["-0.75", "-1"]], {"digits": 1, "components": 1}),  # a score of 1.25
    ],
    ids=["mean", "entry", "eigenvalue", "share", "eigenvector", "score"],
)
def test_an_answer_on_a_rounding_tie(case):
    assert_sound(case)


FIVE = rows("2,-3,-2,-1,2 2,1,-3,3,-1 2,0,3,1,-2 2,-2,-3,0,1 2,2,-3,-2,-3 2,-3,2,2,1 2,2,-3,1,2")
AWKWARD = {
    "a new point that is not centred": Case(FIVE, {"center": False, "project": "(-8,1.6,5,3,7)"}),
    "a large matrix of fractions": Case(
        rows("1/3,0,0,0,0 0,2,1,0,0 0,1,3,0,0 0,0,0,4,0 0,0,0,0,5"), {}, "matrix"
    ),
    "eigenvalues that round to zero": Case(
        rows("1e-6,2e-6,0,0,1e-6 3e-6,1e-6,2e-6,0,0 0,0,7e-6,1e-6,2e-6"), {"digits": 3}
    ),
    "a coefficient that rounds to 1": Case(
        rows("5.7,8.2 4.2,7.7 1.4,15.8 4.8,5.9"), {"digits": 0, "standardize": True}
    ),
    "rounded eigenvalues that pass the trace": Case(
        rows(
            "115/64,-61/32,-47/64,-179/64 -61/32,41/16,1/32,59/32"
            " -47/64,1/32,291/64,59/64 -179/64,59/32,59/64,491/64"
        ),
        {"digits": 0},
        "matrix",
    ),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_cases(name):
    assert_sound(AWKWARD[name])
