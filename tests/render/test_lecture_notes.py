"""Choosing steps, heading levels, blanks and notation."""

import re

import pytest

import pcasteps
from tests.render.problems import TEXTBOOK, decimals, solved
from tests.samples import EXAM, EXAMPLES, random_rows


def headings(markdown):
    return re.findall("^#.*", markdown, re.MULTILINE)


def test_only_the_chosen_steps_are_shown_at_the_chosen_level():
    look = {"steps": "eigenvectors, eigenvalues", "heading_level": 3, "fragment": True}
    assert headings(pcasteps.solve(EXAMPLES / "marks.csv", style="full").render(**look))[:3] == [
        "### Eigenvalues",
        "### Eigenvectors",
        "#### Component 1",
    ]
    assert r"\section*{Means}" in solved("three").render("latex", steps=["means"], heading_level=1)


def test_quoted_eigenvalues_are_found_under_their_usual_name():
    text = solved("eleven").render(steps="eigenvalues", fragment=True)
    assert headings(text) == ["## Eigenvalues and eigenvectors"]


@pytest.mark.parametrize("look", [{"steps": "means"}, {"blanks": True}, {"macros": True}])
def test_no_figure_is_written_that_is_not_shown(tmp_path, look):
    assert len(pcasteps.solve(EXAM).files(tmp_path / "a.tex", **look)) == 1


@pytest.mark.parametrize("size", [2, 3, 4, 6])
@pytest.mark.parametrize(
    "options",
    [{"exact": True}, {"style": "lecture"}, {"standardize": True, "code": "r"}, {"center": False}],
    ids=lambda options: next(iter(options)),
)
def test_blanks_leave_the_data_and_nothing_that_comes_from_it(size, options):
    rows = random_rows(7, size, seed=size, scale=300, places=1)
    point = [11.5] * size
    solution = pcasteps.solve(rows, components=1, project=point, **options)
    given = {str(abs(x)).removesuffix(".0") for row in [*rows, point] for x in row}
    source = solution.render(blanks=True).replace(r"\phantom{00.00}", "")
    source = re.sub(
        r"about \$10\^\{-.\}|[_^]\{.*?\}|^## [0-9]+|\$w_. = 0\.[68]\$|\\cdot 0\.[68]\b",
        "",
        source,
        flags=re.MULTILINE,
    )
    assert set(re.findall(r"[0-9]+\.[0-9]+|[0-9]{2,}", source)) == given
    assert not re.search("rises as|falls as", source)


def test_blanks_hide_whole_number_results_but_not_a_formula():
    source = pcasteps.solve(points="(1,2) (3,4) (5,6)").render(blanks=True)
    source = source.replace(r"\boxed{\phantom{00.00}}", "□")
    assert r"\mu_x = \frac{□}{3} = □" in source
    assert not re.search(r"\\lambda_. = [^□]|\\mathbf|eigenvalue of zero", source)


def test_blanks_keep_the_constants_of_the_lecture_and_of_newton():
    solution = pcasteps.solve(EXAMPLES / "marks.csv", style="lecture")
    text = " ".join(solution.render("text", blanks=True).replace("[____]", "□").split())
    assert "□ · 0.6² + 2 · □ · 0.6 · 0.8 + □ · 0.8² = □" in text
    assert "λ(w₁² + w₂² + w₃² − 1)" in text
    assert "□ w₃ − 2λw₁ = 0" in text
    assert "p′(λ) = 3λ² − □ λ + □" in text
    assert "p′(□) = 3 · □² − □ · □ + □" in text


def test_blanks_keep_a_given_matrix_and_given_sums():
    matrix = pcasteps.solve([[4.25, 1.5], [1.5, 3.75]], matrix=True).render(blanks=True)
    assert decimals(matrix).keys() == {"4.25", "1.5", "3.75", "00.00"}
    sums = pcasteps.solve(sums="n=6 x=12.5 y=-3.5 xx=63.25 yy=63.25 xy=-48.75").render(blanks=True)
    assert decimals(sums).keys() == {"12.5", "3.5", "63.25", "48.75", "00.00"}


def test_notation_reaches_prose_and_working():
    text = pcasteps.solve(EXAM, divisor="n-1", style="lecture").render(notation=TEXTBOOK)
    assert r"\mathbf{C} = \begin{pmatrix} 14 & -11" in text
    assert r"\bar{y} = \frac{34}{4} = \mathbf{8{,}5}" in text
    assert r"\mathbf{e}_1^{\prime}\mathbf{e}_2" in text
    assert "C_{xy}" in text
    assert not re.search(r"\\mu|bmatrix|\bS\b|\bv\b|\^T|\be\^2", text)


@pytest.mark.parametrize("name", ["lecture", "three", "tiny", "eleven"])
def test_the_decimal_comma_changes_no_number_and_separates_none(name):
    text = solved(name).render(notation="decimal=comma")
    assert not decimals(text)
    assert not re.search(r"[0-9]\}*\$?, (?:\\qquad|\$?-?[0-9])", text.split("\n## ", 1)[1])
    restored = decimals(re.sub(r"(?<=[0-9])(?:\{,\}|,)(?=[0-9])", ".", text))
    assert restored.keys() == decimals(solved(name).render()).keys()


def test_figures_follow_the_notation():
    solution = pcasteps.solve(EXAMPLES / "marks.csv", standardize=True)
    figure = solution.plot("biplot", notation=TEXTBOOK)
    figure.draw_without_rendering()
    plot = figure.axes[0]
    assert plot.child_axes[0].get_xlabel() == r"entry of $\mathbf{e}_1$"
    labels = [t.get_text() for axes in (plot, *plot.child_axes) for t in axes.get_xticklabels()]
    assert "," in "".join(labels)
    assert "." not in "".join([*labels, plot.get_xlabel()])


@pytest.mark.parametrize(
    ("notation", "message"),
    [
        (r"matrix=\input{a}", "Give one letter"),
        ("matrix=x", "which the working uses"),
        ("eigenvector=s", "share a letter"),
        ("vector=bold", "Choose from matrix"),
        ("brackets=curly", "Choose from square, round"),
        ("bold", "has no value"),
    ],
)
def test_bad_notation_is_refused(notation, message):
    with pytest.raises(pcasteps.OptionError, match=message):
        solved("three").render(notation=notation)


def test_a_report_has_no_blanks():
    with pytest.raises(pcasteps.OptionError, match="only for a solution"):
        pcasteps.check(EXAM, "means = 8, 8.5").render(blanks=True)


@pytest.mark.parametrize("path", [None, 3, "a\0b.md", "a" * 300 + ".md", ""])
def test_what_is_not_a_file_name_is_refused(path):
    with pytest.raises(pcasteps.OutputError):
        solved("three").save(path, figures=False)
