"""Answers as students type them. The figures are for (4,11) (8,4) (13,5) (7,14)."""

import pickle
from math import sqrt

import numpy as np
import pytest
from sympy import QQ

from pcasteps import limits
from pcasteps.answers.names import Expected
from pcasteps.answers.student import read_answer_file, read_answers, read_named
from pcasteps.data.loading import Upload
from pcasteps.errors import InputError
from pcasteps.messages import as_flag

PROBLEM = Expected(["Height", "Weight"], ["x", "y"], 4, standardize=False)
S = {"matrix": [[14, -11], [-11, 23]]}
MEANS, ROOTS = {"means": [8, 8.5]}, {"eigenvalues": [30.38, 6.62]}
V1 = {"v1": [0.557, -0.83]}
BOTH = V1 | {"v2": [0.83, 0.557]}
SHARE = {"explained": [0.821]}
SCORES = {"scores": [[-4.31], [3.74], [5.69], [-5.12]]}
UNIT_VECTORS = (r"\hat{v}_1", "v̂1", "e1", "u1", "v1/|v1|", "unit v1", r"\frac{v_1}{\|v_1\|}")
QUADRATIC = {"polynomial": [1, -37, 201]}


def assert_read(sheet, wanted):
    assert not sheet.unreadable
    assert set(sheet.reported) == set(wanted)
    for quantity, values in wanted.items():
        cells = values if isinstance(values, dict) else dict(np.ndenumerate(values))
        read = {k: float(entry.value) for k, entry in sheet.reported[quantity].entries.items()}
        assert read == pytest.approx(cells)


def test_a_whole_sheet():
    sheet = read_answers(
        "mean = (8, 8.5)\nS = [14 -11; -11 23]\neigenvalues = 30.38, 6.62\n"
        "v1 = (11, -16.38)/sqrt(389.3)\nv2: [0.83, 0.557]^T\nexplained = 82.1%\n"
        "scores = -4.31, 3.74, 5.69, -5.12",
        PROBLEM,
    )
    v1 = {"v1": [11 / sqrt(389.3), -16.38 / sqrt(389.3)]}
    assert_read(sheet, MEANS | S | ROOTS | BOTH | v1 | SHARE | SCORES)
    assert [reported.line for reported in sheet.reported.values()] == [1, 2, 3, 4, 5, 6, 7]
    assert sheet.reported["v2"].text == "v2: [0.83, 0.557]^T"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("cov = [[14,-11],[-11,23]]", S),
        ("Σ = [[14 −11]\r\n [−11 23]]", S),
        ("Sigma:\n14 -11\n-11 23", S),
        ("Covariance matrix\n14\t-11\n-11\t23", S),
        ("S = | 14 -11 |\n    | -11 23 |", S),
        ("S = array([[ 14., -11.],\n [-11.,  23.]])", S),
        ("S:\n     [,1] [,2]\n[1,]   14  -11\n[2,]  -11   23", S),
        ("S = \\frac13\\begin{pmatrix}\n42 & -33 \\\\\n-33 & 69 \\\\\n\\end{pmatrix}", S),
        ("R = [14 -11; -11 23]", S),
        ("S = [1,2;2,3]", {"matrix": [[1, 2], [2, 3]]}),
        ("S = [14,5 -11; -11 23,2]", {"matrix": [[14.5, -11], [-11, 23.2]]}),
        ("S = [1 2 3; 4 5 6; 7 8 9]", {"matrix": np.arange(1, 10).reshape(3, 3)}),
        ("var(Height) = 14, s_xy = -11", {"matrix": {(0, 0): 14, (0, 1): -11}}),
        ("x̄ = 8   ȳ = 8.5", MEANS),
        (r"$\bar{x} = 8$ and $\mu_y = 17/2$", MEANS),
        ("mean of Height = 8\nWeight mean: 8,5", MEANS),
        ("mean = 32/4, 34/4 = 8, 8.5", MEANS),
        ("mean = (8; 8,5)", MEANS),
        ("λ_{1,2} = 18.5 +/- 11.88", ROOTS),
        ("λ = 18.5 ∓ 11.88", ROOTS),
        ("λ₁ = 30.38 and λ₂ = 6.62", ROOTS),
        ("\\lambda_{2} \\approx 6.62\nlambda_1=(a+b)/2 ≈ 30.38", ROOTS),
        ("λ = 6.62 or λ = 30.38", ROOTS),
        ("eigenvalues = 6.62, 30.38", {"eigenvalues": [6.62, 30.38]}),
        ("eigenvalues = 30,38 6,62", ROOTS),
        ("- **Eigenvalues:** 30.38 (PC1), 6.62 (PC2)", ROOTS),
        ("eigenvalues = 3, 4\nλ1 = 30.38\nλ2 = 6.6.\nλ2 = 6.62", ROOTS),
        ("λ1 = λ2 = 3 + 2√2", {"eigenvalues": [3 + sqrt(8)] * 2}),
        ("λ1 = -2^2", {"eigenvalues": [-4]}),
        ("v1 = ±(0.557, -0.83)", V1),
        ("v1 = (0,557, -0,830)", V1),
        ("PC1 = (0.557, -0.83)", V1),
        ("scores = -4,3, 5,-4", {"scores": [[-4], [3], [5], [-4]]}),
        ("first eigenvector: <0.557, -0.83>", V1),
        ("e1 = [0.557\n-0.83]", V1),
        ("u1 = (1, -1.49)\nv1 = 0.557 -0.83", V1),
        ("v1 = 1/√2 (1, -1)", {"v1": [sqrt(0.5), -sqrt(0.5)]}),
        ("v1 = [1/√2 -1/√2]", {"v1": [sqrt(0.5), -sqrt(0.5)]}),
        ("V = [0.557 0.83; -0.83 0.557]", BOTH),
        ("eigenvectors = (0.557, -0.83), (0.83, 0.557)", BOTH),
        ("explained = 82.1", SHARE),
        ("explained = 0.821 (82.1%)", SHARE),
        ("explained = 0.821 (100%)", SHARE),
        ("explained = 82.1% (30.38/37)", SHARE),
        ("explained variance = 82.1, 17.9", {"explained": [0.821, 0.179]}),
        ("explained: PC1 = 82.1", SHARE),
        ("pca.explained_variance_ratio_ = [0.821]", SHARE),
        ("PC1 explains 82.1% of the variance.", SHARE),
        ("λ1/tr(S) = 30.38/37 = 0.821", SHARE),
        ("λ1 = 30.38 (≈ 82.1%), λ2 = 6.62", ROOTS | SHARE),
        ("eigenvalues = 30.38 (82.1%), 6.62 (17.9%)", ROOTS | {"explained": [0.821, 0.179]}),
        ("λ1 = 30.38 cm^2, λ2 = 6.62 cm²", ROOTS),
        ("λ1 = 30.38, 30.38/37 = 82.1%", {"eigenvalues": [30.38]}),
        ("λ1 = 30.38 which is the larger\nλ2 = 6.62 (about 18% of the total)", ROOTS),
        ("Eigenvalues: λ1 = 30.38, λ2 = 6.62", ROOTS),
        ("λ1 = 30,38 y λ2 = 6,62", ROOTS),
        ("λ1 = 60.76/2 = 30.38 e λ2 = 13.24/2 = 6.62", ROOTS),
        ("Step 3: λ1 = 30.38, λ2 = 6.62", ROOTS),
        ("Final answer: λ1 = 30.38, λ2 = 6.62", ROOTS),
        ("mean = 8 cm, 8.5 kg", MEANS),
        (r"\bar{X} = \begin{bmatrix} 8 \\ 8.5 \end{bmatrix}", MEANS),
        ("C = [14 -11; -11 23]", S),
        ("PC1 = 0.557x - 0.830y", V1),
        ("PC1 = -0.83 Weight + 0.557 Height", V1),
        ("PC1 = 0.557(x - 8) - 0.830(y - 8.5)", V1),
        ("For λ = 30.38: v = (0.557, -0.83)\nFor λ = 6.62: v = (0.83, 0.557)", BOTH),
        ("For λ = 6.62:\nv = (0.83, 0.557)\nFor λ = 30.38:\nv = (0.557, -0.83)", BOTH),
        *((f"v1 = (11, -16.38)\n{name} = (0.557,-0.830)", V1) for name in UNIT_VECTORS),
        ("explained = 82,1%", SHARE),
        ("Variance explained by PC1 = 82.1% of the total", SHARE),
        ("z1 = -4.31, z2 = 3.74, z3 = 5.69, z4 = -5.12", SCORES),
        ("PC1 = -4.31 3.74 5.69 -5.12", SCORES),
        ("tr(S) = 37\ndet = 14*23 - 121", {"trace": 37, "determinant": 201}),
        ("λ² − 37λ + 201 = 0", QUADRATIC),
        ("polynomial: -x^2 + 37x - 201", QUADRATIC),
        ("(14 - λ)(23 - λ) - 121 = 0", QUADRATIC),
        ("λ^2 - 37λ + 201 = 0\n(λ - 31)(λ - 6) = 0", QUADRATIC),
        ("so λ1 = 31, and S = [1 2; 2 1]\nλ1 = __import__('os').getpid()", {}),
        ("2x + y = 0\nv1 = 11, v2 = -16.38\nv1 = (1, -1.49) t\nS = 42 : 3 = 14", {}),
        ("Z = [-4 2.5; 0 -4.5; 5 -3.5; -1 5.5]\nr = -0.61", {}),
        ("Name: Jo\nStudent ID: 12345\nn = 4\nΣx = 32, Σxy = 239\nΔ = 565\nv1 =", {}),
        ("S = X^T X/(n-1)\nv1: -16.38x - 11y = 0\nEigenvalues: we solve the quadratic", {}),
        ("sum of eigenvalues = 37\nlength of v1 = 1\nS v1 = (16.9, -25.2)\n3λ2 = 19.8", {}),
    ],
)
def test_ways_of_writing(text, wanted):
    assert_read(read_answers(text, PROBLEM), wanted)


@pytest.mark.parametrize(
    ("text", "quantity", "reason"),
    [
        ("eigenvalus = 3, 4", "eigenvalues", "Did you mean eigenvalues?"),
        ("eigenvalues = dunno", "eigenvalues", "not a number"),
        ("eigenvalues = 1,234.5, 6.2", "eigenvalues", "commas"),
        ("λ1 = 30,385", "eigenvalues", "commas"),
        ("PC1 = (0,557, -0,830)", "v1", "commas"),  # two entries, or four scores
        ("v7 = (1,2)", "v7", "no component 7"),
        ("λ = 30.38", "eigenvalues", "which eigenvalue"),
        ("λ1 = 3O.38", "eigenvalues", "not a number"),
        ("λ1 = 2 times 15", "eigenvalues", "not a number"),
        ("λ1 = 1 1/2", "eigenvalues", "one number"),
        ("λ1 = 1/2√2", "eigenvalues", "brackets"),
        ("λ1 = 9^9^9^9", "eigenvalues", "tower"),
        ("λ1 = 9^(9^9)", "eigenvalues", "too large"),
        ("λ1 = ((9^99)^99)^99", "eigenvalues", "too large"),
        ("λ1 = " + "(" * 5000 + "1" + ")" * 5000, "eigenvalues", "nested"),
        ("λ1 = " + "√" * 5000 + "2", "eigenvalues", "nested"),
        ("λ1 = sqrt(-3)", "eigenvalues", "negative"),
        ("λ1 = 1/0", "eigenvalues", "zero"),
        ("mean = 8 ± 1", "means", "±"),
        ("S = [14 -11; -11]", "matrix", "rows"),
        ("v1 = (11, -16)/sqr(377)", "v1", "not a number"),
        ("v1 = (1, 2", "v1", "not closed"),
        ("eigenvectors = [[0.557, -0.83], [0.83, 0.557]]", "v1", "rows or its columns"),
        ("z1 = -4.31, z2 = 3.74", "scores", "which point"),
        ("explained variance = 30.38, 6.62", "explained", "eigenvalues or percentages"),
        ("explained_variance_ = [0.5, 0.1]", "explained", "eigenvalues or percentages"),
        ("λ1 = 30.38 (0.821)", "eigenvalues", "factor or a remark"),
        ("v = (0.557, -0.83)", "v1", "which eigenvector"),
        ("v1 = 0.557", "v1", "several are needed. Write it like (0.6, -0.8)."),
        ("S = 14", "matrix", "several are needed. Write it like [1 2; 3 4]."),
        ("S = [1 2 3; 4 5 6]", "matrix", "not a 2 × 2 matrix"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_unclear_is_not_guessed(text, quantity, reason):
    sheet = read_answers("\n" + text, PROBLEM)
    [unreadable] = sheet.unreadable
    assert (unreadable.quantity, unreadable.line, sheet.reported) == (quantity, 2, {})
    assert reason in str(unreadable.reason)


@pytest.mark.parametrize(
    ("text", "value", "places"),
    [
        ("14", QQ(14), 0),
        ("-0.830", QQ(-83, 100), 3),
        ("82.1%", QQ(821, 1000), 3),
        (r"1.25 \times 10^{-3}", QQ(1, 800), 5),
        ("2/3", QQ(2, 3), None),
        ("60.77/2", QQ(6077, 200), None),
    ],
)
def test_the_precision_is_kept(text, value, places):
    assert read_answers(f"trace = {text}", PROBLEM).reported["trace"].entries[()] == (value, places)


def test_the_covariance_matrix_is_on_the_way_to_the_correlation_matrix():
    problem = PROBLEM._replace(standardize=True)
    assert_read(read_answers("S = [14 -11; -11 23]", problem), S)
    assert_read(
        read_answers("r = -0.61\nS = [14 -11; -11 23]\ns_x = 3.74", problem),
        {"matrix": {(0, 1): -0.61}, "covariance": S["matrix"], "sds": [3.74]},
    )


def test_named_values():
    values = {
        "eigenvalues": "λ1 = 30.38\nλ2 = 6.62",
        "eigenvectors": np.array([[0.557, 0.83], [-0.83, 0.557]]),
        "S": "14 -11\n-11 23",
        "mean": [8, 8.5],
        "explained": 0.821,
        "scores": " ",
        "trace": None,
    }
    assert_read(read_named(values, PROBLEM), ROOTS | BOTH | S | MEANS | SHARE)


@pytest.mark.parametrize("cell", ["I ran out of time", "x", [1, None], 10**5000, {1: 2}], ids=type)
def test_a_cell_that_is_no_value_is_unreadable(cell):
    sheet = read_named({"v1": cell}, PROBLEM)
    assert ([found.quantity for found in sheet.unreadable], sheet.reported) == (["v1"], {})


def test_a_reason_can_be_sent_to_another_process():
    [unreadable] = pickle.loads(pickle.dumps(read_named({"guess": 3}, PROBLEM))).unreadable
    assert str(unreadable.reason) == (
        '"guess" is not the name of an answer. Use one like mean, S, eigenvalues or v1.'
    )


def test_too_much_is_refused():
    text = "λ" * (limits.ANSWER_BYTES // 2 + 1)
    for read in (
        lambda: read_answers(text, PROBLEM),
        lambda: read_named({"scores": np.zeros(10**7)}, PROBLEM),
        lambda: read_answer_file(Upload("a.txt", text.encode())),
    ):
        with pytest.raises(InputError, match="more than 100 kB"):
            read()


def test_a_file_that_is_not_in_the_encoding_given_is_refused():
    with pytest.raises(InputError) as refusal:
        read_answer_file(Upload("a.txt", "λ1 = 3".encode()), "ascii")
    assert refusal.value.message.worded(as_flag) == (
        "a.txt: not text in ascii. Save it as plain text, or name its encoding with --encoding."
    )


def test_a_file_that_is_not_text_is_refused():
    with pytest.raises(InputError, match=r"a\.docx: not text .* plain text"):
        read_answer_file(Upload("a.docx", b"PK\x03\x04\0\0\x81"))
