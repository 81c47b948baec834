"""Typed working: its arithmetic is redone."""

import random
from fractions import Fraction

import pytest

import pcasteps
from pcasteps.answers.names import Expected
from pcasteps.answers.student import read_answers, read_named
from tests.samples import SIX_POINTS

PROBLEM = Expected(["x", "y"], ["x", "y"], 6, standardize=False)
# The figures of examples/six_points.csv, with 26.041, 2.041 and 7.291 cut short and not rounded.
WORKING = r"""We know that $\sum x^2 = 63.25$, and likewise $\sum xy = -48.75$.
$\Sigma_{xx}$: $63.25 - 6(2.083)^2 = 63.25 - 26.041 \approx \mathbf{37.208}$
$\Sigma_{yy}$: $63.25 - 6(-0.583)^2 = 63.25 - 2.041 \approx \mathbf{61.208}$
$\Sigma_{xy}$: $-48.75 - 6(2.083)(-0.583) = -48.75 - (-7.291) \approx \mathbf{-41.458}$
$$\Sigma_{centered} = \begin{bmatrix} 37.208 & -41.458 \\
  -41.458 & 61.208 \end{bmatrix}$$
From $\det(\Sigma_{centered} - \lambda I) = 0$:
$$\lambda^2 - 98.416\lambda + 558.661 = 0$$
Now put $\lambda_1 = 92.368$ back in:
$$-55.16x - 41.458y = 0 \implies y \approx -1.3305x$$
Shrink $[1, -1.3305]^T$ (its size being $\sqrt{1^2 + (-1.3305)^2} \approx 1.664$) to get
$v_1 = \begin{bmatrix} 0.601 \\ -0.799 \end{bmatrix}$
With $\lambda_2 = 6.048$ the size is $\approx 1.251$, so $v_2 = [0.799, 0.601]^T$.
Uncentred, we would have had $[\frac{1}{\sqrt{2}}, -\frac{1}{\sqrt{2}}]^T$."""


def test_sound_working_passes():
    sheet = read_answers(WORKING, PROBLEM)
    assert not sheet.unreadable
    assert [line[:2] for line in sheet.lines] == [(2, True), (3, True), (4, True), (11, True)]
    report = pcasteps.check(SIX_POINTS, WORKING)
    assert report.ok
    assert [item.quantity for item in report.items] == [
        "matrix",
        "polynomial",
        "eigenvalues",
        "v1",
        "v2",
    ]


def test_a_mistyped_number_is_pointed_out():
    sheet = read_answers(WORKING.replace("37.208", "38.208", 1), PROBLEM)
    [failed] = [line for line in sheet.lines if not line.ok]
    assert (failed.line, failed.computed) == (2, pytest.approx(37.209))


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        ("14 + 23 = 38", [False]),
        ("14*23 - 11^2 = 322 - 122", [False]),
        ("(37 + sqrt(565))/2 ≈ 30.39", [True]),  # the root was taken as 23.77
        ("(37 + sqrt(565))/2 ≈ 30.41", [False]),
        ("(37 + sqrt(565))/2 ≈ (37 + 24)/2", [True]),
        ("(37 ± √565)/2 = 6.62, 30.38", [True]),
        ("(37 ± √565)/2 = 30.38, 7.62", [False]),
        ("30.38/37 * 100 = 82.1%", [True]),
        ("2,5 + 1,25 = 3,75", [True]),
        ("2*1,234.5 = 2,469.0", []),
        ("[14 -11; -11 23][0.557; -0.83] = [16.93; -25.22]", [True]),
        ("[14 -11; -11 23][0.557; -0.83] = [16.93; 25.22]", [False]),
        ("6*2\n= 12\n= 13", [True, False]),
        ("(2.8^2 + 0.2^2 + 0.8^2 + 2.2^2 + 1.2^2)/5 = 16/5", [False]),  # the sum is 14.8
        ("(2.8^2 + 0.2^2 + 0.8^2 + 2.2^2 + 1.2^2)/5 = 14.8/5", [True]),
        ("32/4, 34/4 = 8, 8.5", [True]),
        ("60.76/2 = 30.38 (82.1%)", [True]),
        ("la somme vaut 14 + 23 = 38 environ", [False]),
        ("n - 1 = 3\nx/2 + 1 = 7\ntrace - 30.38 = 6.62\n4 x 2 = 8\n42 : (4 - 1) = 14", []),
        ("Point 2 (8 - 8)*0.557 + 3 = 3\nroot of 9 + 16 = 5\n2 + 4 = 2 times 3", []),
        ("half of 37 = 18.5\nrow 1 = 5\n2x = 6", []),
    ],
)
def test_a_line_fails_only_if_no_rounding_explains_it(text, verdicts):
    assert [line.ok for line in read_answers(text, PROBLEM).lines] == verdicts


def expression(rng, depth):
    """Its plain text, its LaTeX and its value."""
    if not depth:
        whole = rng.randint(1, 99)
        return str(whole), str(whole), Fraction(whole)
    (a, tex_a, x), (b, tex_b, y) = expression(rng, depth - 1), expression(rng, rng.randrange(depth))
    return rng.choice(
        [
            (f"({a} + {b})", rf"\left({tex_a}+{tex_b}\right)", x + y),
            (f"({a} − {b})", f"({tex_a} - {tex_b})", x - y),
            (f"({a}*{b})", rf"({tex_a} \cdot {tex_b})", x * y),
            (f"(-{a}^2)", f"(-{{{tex_a}}}^{{2}})", -(x**2)),
            *[(f"({a}/{b})", rf"\frac{{{tex_a}}}{{{tex_b}}}", x / (y or 1))] * bool(y),
        ]
    )


def test_arithmetic_agrees_with_fractions():
    rng = random.Random(1)
    for _ in range(300):
        *spellings, value = expression(rng, rng.randint(1, 3))
        for text in spellings:
            read = read_answers(f"trace = {text}", PROBLEM).reported["trace"].entries[()].value
            assert (read.numerator, read.denominator) == value.as_integer_ratio(), text
            assert read_answers(f"{text} ≈ {float(value):.3f}", PROBLEM).lines[0].ok, text


def test_no_text_is_an_error():
    pieces = [
        *("0", "1", "2.5", "1,5", "1e99", "λ", "λ1", "v1", "S", "z2", "V", "PC1", "mean", "x"),
        *("scores", "explained", "polynomial", " and ", " is ", "^T", r"\frac", r"\sqrt", r"\\"),
        *(r"\begin{bmatrix}", r"\end{bmatrix}", r"\begin{tabular}"),
        *"==≈:,,;()[]{}|&$%^*/+-±√²₁\n\n  \0\v\ud800٣",
    ]
    rng, read = random.Random(2), 0
    for _ in range(3000):
        text = rng.choice(["", "S = ", "λ1 = ", "|a|z1|\n|"])
        text += "".join(rng.choices(pieces, k=rng.randint(1, 12)))
        sheet = read_answers(text, PROBLEM)
        for found in (*sheet.reported.values(), *sheet.unreadable, *sheet.lines):
            assert 1 <= found.line <= text.count("\n") + 1
        read += bool(sheet.reported)
        cell = read_named({"v1": text}, PROBLEM)
        assert cell.reported or cell.unreadable or not text.strip()
    assert read > 20
