import json
import random
import re

import pytest

import pcasteps
from pcasteps.cli.main import main
from tests.programs import needs, pdflatex
from tests.samples import AWKWARD_NAMES, EXAM, EXAMPLES, SIX_POINTS, random_rows

SLIP = EXAMPLES / "exam_answers.txt"


@pytest.mark.parametrize("size", [2, 3, 4, 6])
@pytest.mark.parametrize(
    "options",
    [{}, {"divisor": "n", "components": 1}, {"standardize": True}, {"center": False}],
    ids=str,
)
def test_our_own_solution_passes(size, options):
    for seed in range(3):
        rows = random_rows(7, size, seed, places=seed)
        report = pcasteps.check(rows, pcasteps.solve(rows, **options).render(), **options)
        assert report.ok, report.render()
        last = f"v{options.get('components', 2)}"
        assert {"matrix", "eigenvalues", "v1", last} <= {item.quantity for item in report.items}


def test_a_teacher_can_reword_why_an_answer_was_not_read(tmp_path):
    (tmp_path / "messages").mkdir()
    (tmp_path / "messages/answers.toml").write_text('open_bracket = "mind the brackets"', "utf-8")
    report = pcasteps.check(EXAM, "means = 8, 8.5\nv1 = (1, 2\ntrace = 1/0")
    text = report.render(templates=tmp_path)
    assert "Line 2, “v1 = (1, 2”: mind the brackets.\n" in text
    assert "Line 3, “trace = 1/0”: it divides by zero. Correct it.\n" in text
    assert "“v1 = (1, 2”: a bracket is not closed. Close it.\n" in report.render()


def test_json_gives_each_reason_in_words():
    report = pcasteps.check(EXAM, "means = 8, 8.5\ntrace = 1/0\nv3 = (0.6, 0.8)")
    found = json.loads(report.render("json"))
    assert [item["reason"] for item in found["items"]] == [None, "it divides by zero. Correct it."]
    assert [one["reason"] for one in found["unreadable"]] == ["this problem has no such component"]


def test_the_report_leads_with_the_error_and_its_step_worked():
    text = pcasteps.check(EXAM, SLIP, divisor="n-1").render()
    error, step, table = map(text.index, ("10.5 & -8.25", r"= \mathbf{14}", "| Quantity"))
    assert error < step < table


@pytest.mark.parametrize(
    "wrong",
    ["mean = (1, 2)", "λ = 1, 2", "v2 = (0.6, 0.8)", "explained = 7%", "scores = 1, 2, 3, 4, 5, 6"],
)
def test_every_step_can_be_shown(wrong):
    text = pcasteps.check(SIX_POINTS, wrong).render()
    assert r"\mathbf" in text.partition("worked correctly")[2].partition("## Marks")[0]


@pytest.mark.parametrize("format", ["markdown", "latex", "json"])
def test_hints_give_away_no_value(format):
    answers = "S = [40 -41; -41 61]\nλ = 90.1, 8.3\nv1 = (1, 1)\n63.25 - 26 = 39.9"
    text = pcasteps.check(SIX_POINTS, answers, hints=True, divisor="none").render(format)
    assert "matrix" in text
    assert not re.search(r"37\.2|41\.4|61\.2|92\.3|6\.0[45]|0\.60|0\.799|0\.80", text)


def said(answers, **options):
    text = pcasteps.check(EXAM, answers, **{"divisor": "n-1"} | options).render("ascii")
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("answers", "sentence"),
    [
        ("S = [10.5 -8.25; -8.25 17.25]", "You divided by n = 4. The question asks for n - 1 = 3."),
        ("S = [42 -33; -33 69]", "You did not divide the sums."),
        ("S = [14 -11; -11 32]", "column 2 you have 32, and it should be 23. Two digits have"),
        ("λ = 30.38, 66.2", "you have 66.2, and it should be 6.62. It is out by a power of ten."),
        ("mean = (8, -8.5)", "mean of y you have -8.5, and it should be 8.5. The sign is wrong."),
        ("mean = (8, 9.5)", "you have 9.5, and it should be 8.5 to within 0.053."),
        (
            "v1 = (0.557, -0.83)\nscores = -4.30, 3.74, 5.39, -5.12",
            "3 on component 1 you have 5.39",
        ),
        ("v1 = (0.28, -0.96)", "It is 18"),
        (
            "v1 = (0.28, -0.96)",
            "within 1.5 degrees of its direction, and within 0.012 of length 1.",
        ),
        (
            "S = [14 -1; -1 23]\nλ = 23.11, 15.5",
            "15.5, and from your earlier values it should be 13.89",
        ),
        ("S = [14 0; 0 23]\nλ = 23, 14", "makes the next step trivial"),
        ("S = [2 1; 1 2]\nλ = 3, 1", "too far off to show that it was worked from this data"),
    ],
)
def test_the_report_speaks_of_the_student_s_own_numbers(answers, sentence):
    assert sentence in said(answers)


def test_the_report_opens_with_what_is_lacking():
    opening = said("λ1 = 30.38\nS = [14 -11; -11 2x3?]", ask="means,matrix,eigenvalues")
    opening = opening.partition("Not read")[0]
    assert "The mark is 0 out of 3. No answer was found for the means." in opening
    assert "Only part of the eigenvalues was given. One answer could not be read." in opening
    assert "1 out of 1, counting only the answers that were found" in said("λ = 30.38, 6.62")


def test_boxes_have_no_lines_and_latex_is_not_quoted_raw():
    assert not re.search(r"(?i)\bline\b", said({"S": "[1 2; 3", "λ": "1, 2"}))
    assert '"(14 + 23)/2 = 19.5"' in said(r"λ = 30.38, 6.62" "\n" r"$\frac{14 + 23}{2} = 19.5$")


def test_only_rounding_is_put_down_to_rounding():
    text = said("S = [15 -11; -11 23]\nλ = 30.70, 7.30\nexplained = 80.8%")
    assert "Rounding" not in text
    assert "opposite" not in said("v1 = (0.557, -0.83)\nscores = -4.30, 3.74, 5.39, -5.12")


@needs("pdflatex")
def test_a_student_s_text_stays_text_in_latex(tmp_path):
    lines = [f"v{k} = (1, 2.5 {name})" for k, name in enumerate(AWKWARD_NAMES, 1)]
    lines += [f"1 + 1 = 3, {name}" for name in AWKWARD_NAMES]
    report = pcasteps.check(EXAM, "\n".join([r"S = [1 2; 2 9] % \end{document}", *lines]))
    report.save(path := tmp_path / "report.tex")
    assert pdflatex(path) == []
    assert r"\input{x}" not in path.read_text("utf-8")
    assert r"\textbackslash{}input" in path.read_text("utf-8")


def test_any_numbers_in_any_shape_can_be_marked_and_reported():
    generator = random.Random(3)
    numbers = ["0", "1", "-1", "2.5", "0.707", "1e90", "-1e-90", "1/3", "sqrt(2)", "14", "-11"]
    names = [
        "mean",
        "S",
        "R",
        "sds",
        "λ",
        "v1",
        "v2",
        "v3",
        "V",
        "explained",
        "scores",
        "det",
        "trace",
    ]
    problems = [
        (EXAM, {}),
        (random_rows(3, 3), {"standardize": True}),
        ([[2, 0], [0, 2]], {"matrix": True}),
        ([(1, 2), (1, 5)], {"center": False}),
        ([[f"{x}e90" for x in row] for row in EXAM], {}),
    ]
    for _ in range(150):
        lines = ["mean_x = 1"] * (generator.random() < 0.3) + ["λ1 = 2"]
        for name in generator.sample(names, 4):
            rows, columns = generator.choice(
                [(1, 1), (1, 2), (1, 2), (1, 3), (2, 2), (3, 3), (4, 2), (1, 9)]
            )
            body = "; ".join(", ".join(generator.choices(numbers, k=columns)) for _ in range(rows))
            lines.append(f"{name} = [{body}]")
        data, options = generator.choice(problems)
        report = pcasteps.check(data, "\n".join(lines), **options)
        assert report.render().startswith("# Marking report")
        assert json.loads(report.render("json"))["score"] == report.score <= report.max_score


@pytest.mark.parametrize(
    ("answers", "status"),
    [
        ("λ = 30.38, 6.62", 0),
        ("λ = 1, 2", 1),
        ("λ = 30.38, 6.62\n2 + 2 = 5", 1),
        ("λ = ?!", 1),
        ("Hello", 2),
        ("", 2),
    ],
)
def test_exit_status(tmp_path, answers, status):
    (tmp_path / "a.txt").write_text(answers, "utf-8")
    assert main(["check", str(EXAMPLES / "exam.csv"), str(tmp_path / "a.txt")]) == status


def test_the_answers_are_never_overwritten(tmp_path):
    (path := tmp_path / "a.md").write_text("λ = 1, 2", "utf-8")
    assert main(["check", str(EXAMPLES / "exam.csv"), str(path), "-o", str(path)]) == 2
    assert path.read_text("utf-8") == "λ = 1, 2"
