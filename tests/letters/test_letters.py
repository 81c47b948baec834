"""Questions in letters, checked against numpy and line by line at sampled values."""

import json
import random
import re
import time

import numpy as np
import pytest

from pcasteps import PcaStepsError, check, solve
from pcasteps.cli.main import main
from tests.letters.by_substitution import Check

FUNCTIONS = {"sqrt": np.sqrt, "atan": np.arctan, "pi": np.pi}
R, ABOVE_0 = {"r": (-0.3, 0.5)}, (0.2, 3)
AB = {"a": (2, 4), "b": (-0.6, 0.6)}
SIGMA_RHO = {"sigma": ABOVE_0, "rho": (-0.45, 0.6)}
TWO_SDS = {"sigma_1": ABOVE_0, "sigma_2": ABOVE_0, "rho": (-0.9, 0.9)}
EVERYTHING = (
    "eigenvalues,vectors,total,explained,cumulative,trace,determinant,correlations,loadings"
)
# What is given, its options, where each letter is sampled, and the number of cases.
QUESTIONS = [
    ("R = [1 r; r 1]", {"ask": EVERYTHING + ",angle,score_covariance", "flip": 2}, R, 2),
    ("R = [1 r; r 1], 0 < r < 1", {"project": "(1,2)", "along": "(1,2)"}, {"r": (0, 1)}, 1),
    ("R = [1 r r; 1 r; 1]", {}, R, 2),
    ("R = [1 r r r; 1 r r; 1 r; 1] with r > 0", {"sign": "largest"}, {"r": (0, 1)}, 1),
    ("R = [1 r 0; r 1 r; 0 r 1]", {"ask": EVERYTHING}, R, 2),
    ("R = [1 r 0 0; 1 r 0; 1 r; 1]", {}, R, 2),
    ("R = [1 r r^2; 1 r; 1], r > 0", {}, {"r": (0, 1)}, 1),
    ("R = [1 r 0 r; 1 r 0; 1 r; 1]", {}, R, 2),
    ("S = [c^2 c*r; c*r 1]", {}, {"c": (-3, 3), **R}, 1),
    ("S = [c^2 c*r; c*r 1], c > 0", {"standardize": True}, {"c": ABOVE_0, **R}, 2),
    ("S = [a b; b a], a > b > 0", {"ask": EVERYTHING}, {"a": (2, 3), "b": (0, 2)}, 1),
    ("S = [a b; b c]", {"ask": EVERYTHING + ",angle"}, {**AB, "c": (2, 4)}, 1),
    ("S = [a b; b c]", {"standardize": True}, {**AB, "c": (2, 4)}, 2),
    ("S = [a b 0; b a 0; 0 0 c]", {}, {**AB, "c": (2, 4)}, 6),
    ("S = [a 0; 0 b]", {}, {"a": ABOVE_0, "b": ABOVE_0}, 2),
    ("S = [a^2 a*b; a*b b^2]", {"sign": "largest"}, {"a": (-2, 2), "b": (-2, 2)}, 1),
    ("S = sigma^2 [1 rho 0; rho 1 rho; 0 rho 1]", {"ask": EVERYTHING}, SIGMA_RHO, 2),
    (r"S = [σ² \rho*σ²; ρσ² σ²]", {}, SIGMA_RHO, 2),
    ("S = [σ₁², ρσ₁σ₂; ρσ₁σ₂, σ₂²]", {}, TWO_SDS, 1),
    ("S = [σ1^2 ρσ1σ2; σ2^2]", {"standardize": True}, TWO_SDS, 2),
    ("S = [2 x; x 1]", {}, {"x": (-1, 1)}, 1),
    ("S = [a √2; √2 a+1]", {}, {"a": (1.1, 4)}, 1),
    ("S = [1+a 1 1; 1 1+a 1; 1 1 1+a]", {}, {"a": ABOVE_0}, 1),
    ("S = [5 2 0; 2 2 0; 0 0 k]", {}, {"k": (0, 8)}, 3),
    ("R = [1 a b; 1 0; 1]", {}, {"a": (-0.6, 0.6), "b": (-0.6, 0.6)}, 1),
]


def evaluated(texts, letters):
    if isinstance(texts, list):
        return [evaluated(text, letters) for text in texts]
    return eval(texts, {"__builtins__": {}}, FUNCTIONS | letters)


def in_latex(letters):
    return {("\\" if name[1:2].isalpha() else "") + name: x for name, x in letters.items()}


@pytest.mark.parametrize(("given", "options", "ranges", "count"), QUESTIONS)
def test_answers_and_lines_hold_at_sampled_values(given, options, ranges, count):
    solution, chance = solve(given=given, **options), random.Random(given)
    exact, markdown = json.loads(solution.render("json"))["exact"], solution.render()
    cases, met = exact.get("cases", [exact | {"conditions": []}]), set()
    assert len(cases) == count
    for _ in range(10 if count < 3 else 200):
        letters = {name: chance.uniform(*ends) for name, ends in ranges.items()}
        (k,) = (k for k, one in enumerate(cases) if all(evaluated(one["conditions"], letters)))
        got = {
            key: np.array(evaluated(x, letters)) for key, x in cases[k].items() if key != "formulas"
        }
        matrix, values, vectors = got["matrix"], got["eigenvalues"], got["eigenvectors"]
        assert np.allclose(values, np.linalg.eigvalsh(matrix)[::-1])
        assert np.allclose(vectors @ matrix @ vectors.T, np.diag(values))
        assert np.allclose(vectors @ vectors.T, np.eye(len(values)))
        assert np.allclose(got["explained_ratio"], values / np.trace(matrix))
        if "correlations" in got:
            loadings = np.sqrt(values)[:, None] * vectors
            assert np.allclose(got["loadings"], loadings)
            assert np.allclose(got["correlations"], loadings / np.sqrt(matrix.diagonal()))
            assert np.allclose(got["determinant"], np.linalg.det(matrix))
        if "sign" not in options and "can't be settled" not in markdown:
            signs = [np.sign(v[abs(v) > 1e-12][0]) for v in vectors]
            assert signs == [-1 if options.get("flip") == j + 1 else 1 for j in range(len(signs))]
        if k not in met and "project" not in options:
            lines = Check(markdown, in_latex(letters))
            assert (lines.faults, lines.cases) == ([], count > 1) and lines.claims > 15
        met.add(k)
    assert len(met) == count


def test_a_wrong_line_is_caught():
    markdown = solve(given="R = [1 r r; 1 r; 1], r > 0").render()
    displays = [one.span() for one in re.finditer(r"\$\$[^$]+\$\$", markdown)]
    places = [
        start + one.start()
        for start, end in displays
        for one in re.finditer(r"(?<= )\+(?= )|(?<=sqrt\{)\d", markdown[start:end])
    ]
    assert len(places) > 30
    for at in places:
        wrong = markdown[:at] + ("-" if markdown[at] == "+" else "7") + markdown[at + 1 :]
        try:
            assert Check(wrong, {"r": 0.3}).faults, markdown[at - 30 : at + 30]
        except ValueError:  # the root of a negative number
            continue


def test_the_exam_questions():
    assert solve(given="R = [1 r r; 1 r; 1]").exact["eigenvalues"] == ["2*r + 1", "1 - r", "1 - r"]
    four = solve(given=["R = [1 r r r; 1 r r; 1 r; 1]", "r > 0"], ask="formulas,explained").exact
    assert four["formulas"][0] == "x_1/2 + x_2/2 + x_3/2 + x_4/2"
    assert four["explained_ratio"][0] == "3*r/4 + 1/4"
    given = ["R = [1 r r r; 1 r r; 1 r; 1]", "r > 0", "λ1 = 1 + 3r", "v1 = (1, 1, 1, 1)/2"]
    assert solve(given=given, ask="formulas,explained").exact == four
    rescaled = solve(given=["R = [1 r; r 1]", "sd = (c, 1)"], ask="covariance")
    assert rescaled.exact["covariance"] == [["c**2", "c*r"], ["c*r", "1"]]
    given = ["R = [1 r; r 1]", "r > 0", "scores = [2 0; -1 1; 0 -2]"]
    rebuilt = solve(given=given, ask="angle,standardized,correlations", flip=2)
    assert rebuilt.answers["angle"] == "45"
    assert rebuilt.answers["standardized"][1] == ["-1.414", "0"]
    assert rebuilt.answers["correlations"] is rebuilt.eigenvalues is None
    assert np.allclose(rebuilt.components, np.array([[1, 1], [-1, 1]]) / 2**0.5)


@pytest.mark.parametrize(
    ("given", "options", "key", "expected"),
    [
        ("eigenvalues = a, b, c; a > b > c", {}, "cumulative", "(a+b)/(a+b+c)"),
        ("eigenvalues = 1 - r, 1 + r with r > 0", {}, "explained_ratio", "(1-r)/2"),
        ("eigenvalues = λ1, λ2, λ1 > λ2", {}, "explained_ratio", "lambda_2/(lambda_1+lambda_2)"),
        ("eigenvalues = a, b, a > b, v1 = (3, 4)", {"ask": "matrix"}, "matrix", "(16*a+9*b)/25"),
        ("eigenvalues = a, total = 2, p = 2", {}, "eigenvalues", "2-a"),
        ("v1 = (a, b)", {"ask": "vectors"}, "eigenvectors", "a/sqrt(a**2+b**2)"),
        ("R = [1 r; r 1], r > 0, eigenvalues = 1+r, 1-r", {}, "eigenvectors", "-sqrt(1/2)"),
        ("R = [1 r; r 1], r > 0, v1 = (1, 1)", {}, "eigenvalues", "1-r"),
        (
            "S = [5 2; 2 2], mean = (a, b)",
            {"project": "(1,0)"},
            "new_point_scores",
            "(1-a+2*b)/sqrt(5)",
        ),
        ("S = [a b; b a], b = a/2", {}, "eigenvalues", "a/2"),
        ("S = [c(1+r) 0; 0 c], c > 0, r > 0", {}, "eigenvalues", "c"),
    ],
)
def test_what_a_definition_gives(given, options, key, expected):
    letters = {"a": 3, "b": 2, "c": 1, "r": 0.3, "lambda_1": 5, "lambda_2": 2}
    found = np.ravel(evaluated(solve(given=given, **options).exact[key][1], letters))[-1]
    assert abs(found) == pytest.approx(abs(evaluated(expected, letters)))


def test_a_value_makes_it_a_question_in_numbers():
    given = ["R = [1 r; r 1]", "r = 0.5", "0 < r < 1"]
    assert solve(given=given).render() == solve(given="R = [1 0.5; 0.5 1]").render()
    assert check(answers="eigenvalues = 1.5, 0.5", given=given).ok


@pytest.mark.parametrize(
    ("given", "options", "words"),
    [
        ("R = [1 a b; 1 c; 1]", {}, "doesn't split"),
        ("S = [a^4+b c^4 a*b b^3*c; b^4+c a^2*c^2 c; c^4+a b^4; a+b+c]", {}, "split|too long"),
        ("S = [(a+b+c+1)^4 (a-b+2c)^4; (a+3b-c+2)^4]", {}, "too long"),
        ("S = [a b; b c*d]", {}, "4 letters"),
        ("S = [a^3*a^2 0; 0 1]", {}, "limit of 4"),
        ("R = [1 r r r r; 1 r r r; 1 r r; 1 r; 1]", {}, "5 variables"),
        ("S = [a 0 0 0; b 0 0; c 0; 1]", {}, "more than 6 cases"),
        ("R = [1 r; r 1], r > 1", {}, "no range of values"),
        ("S = [0 r; r 1]", {}, "no range of values"),
        ("S = [1/(a-a) 0; 0 1]", {}, "no range of values"),
        ("R = [1 r; -r 1]", {}, "symmetric"),
        ("R = [1 r; r 1], k > 0", {}, "condition on k"),
        ("R = [1 r; r 1], r > 0, r = -0.5", {}, "don't meet"),
        ("S = [1/a 0; 0 1], a = 0", {}, "divides by 0"),
        ("R = [1 r; r 1], eigenvalues = 1 + 2r, 1 - 2r", {}, "doesn't solve for"),
        ("R = [1 r; r 1], eigenvalues = 1.6, 0.4", {"ask": "matrix"}, "doesn't solve.*r = 0.5"),
        ("R = [1 r; r 1], r > 0, eigenvalues = 1.4, 0.6", {}, "doesn't solve for a letter"),
        ("S = [4 a; a 4], λ1 = 6", {}, "doesn't solve for a letter"),
        ("S = [a 2; 2 3], total = 9", {}, "doesn't solve for a letter"),
        ("S = [a b; b a], total = 9", {}, "values of a, b, and pcasteps doesn't solve"),
        ("S = [λ 1; 1 2]", {}, "own use"),
        ("R = [1 r; r 1]", {"keep": "90%"}, "can't be used with letters"),
        ("R = [1 r; r 1]", {"route": "power"}, "can't be used with letters"),
        ("S = [2 r; r 1]", {"ask": "meaning"}, "depends on the letters"),
        ("v1 = (a, 1)", {"points": "(1,2) (3,5)"}, "can't go with data"),
        ("S = [__import__('os') 1; 1 2]", {}, "number"),
    ],
)
def test_what_cannot_be_done_is_refused_quickly(given, options, words):
    start = time.process_time()
    with pytest.raises(PcaStepsError, match=words) as refusal:
        solve(given=given, **options)
    assert "\n" not in str(refusal.value) and time.process_time() - start < 2


def test_check_refuses_letters(tmp_path, capsys):
    (answers := tmp_path / "answers.txt").write_text("eigenvalues = 1, 1")
    assert main(["check", str(answers), "--given", "R = [1 r; r 1]"]) == 2
    assert "can't be marked against letters" in capsys.readouterr().err


def test_formats_blanks_and_steps():
    solution = solve(given=["R = [1 r; r 1]", "r ≠ 0"], ask=EVERYTHING + ",formulas")
    for format in ("latex", "beamer", "html", "text", "github"):
        assert "Case 2" in solution.render(format)
    assert solution.render("ascii").isascii()
    hidden = solution.render(blanks=True).partition("## 1.")[2]
    assert set(re.findall(r"[^$]*\br\b[^$]*", hidden)) == {"r > 0", "r < 0"}
    assert not re.search(r"sqrt\{\d", hidden)
    assert solution.render(steps="explained").count("Suppose") == 2
    conclusions = [str(line.to_sympy()) for step in solution.steps for line in step.lines]
    assert {"Eq(lambda_1, r + 1)", "r > 0"} <= {*conclusions}


CHAIN = ["S = σ^2 [1 ρ 0; ρ 1 ρ; 0 ρ 1]", "-1/sqrt(2) < ρ < 1/sqrt(2)"]


@pytest.mark.parametrize("options", [{}, {"ask": "formulas,explained"}])
def test_a_case_has_its_own_steps_under_it_and_every_vector_that_they_use(options):
    text = solve(given=CHAIN, **options).render()
    headings = ["Eigenvalues", "Eigenvectors", "Total variance", "Case 1", "Case 2"]
    assert re.findall(r"^## \d+\. (.*)", text, re.M) == headings
    assert text.count("### Shares") == text.count("v_3 =") == 2
    assert text.count("T = S_{11}") == 1
    assert "0.5" not in text and "two of the eigenvalues" not in text


def test_a_list_of_some_vectors_says_so():
    assert "The unit eigenvector of the largest is" in solve(given=CHAIN, ask="v1").render()
    text = solve(given=[*CHAIN, "ρ > 0"], ask="formulas,explained").render()
    assert "v_3 =" in text
