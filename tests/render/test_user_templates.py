import os
import sys

import pytest

import pcasteps
from pcasteps.cli.main import main
from tests.programs import needs, pdf_text, pdflatex, run
from tests.render.problems import solved
from tests.samples import SIX_POINTS


def with_means(folder, wording):
    (folder / "steps").mkdir(exist_ok=True)
    (folder / "steps/means.j2").write_text("{{ section() }} Means\n\n" + wording, "utf-8")
    return {"templates": folder, "steps": "means", "figures": False}


def test_the_copies_give_the_same_documents_and_a_changed_one_is_kept(tmp_path):
    assert main(["templates", str(tmp_path)]) == 0
    for format in ("markdown", "html"):
        ours = solved("three").render(format, figures=False)
        assert solved("three").render(format, figures=False, templates=tmp_path) == ours
    with_means(tmp_path, "Mine.")
    assert pcasteps.copy_templates(tmp_path) == []
    assert "Mine." in (tmp_path / "steps/means.j2").read_text("utf-8")


@needs("pdflatex")
@needs("pdftotext")
def test_prose_is_safe_in_every_format(tmp_path):
    prose = "50% & #1 <b> a_b // costs $5 or $6."
    look = with_means(tmp_path, prose + "\n\n$x = 5%$ {{ box() }}\n{{ new_page() }}\nEnd.")
    solution = solved("three")
    assert prose in solution.render("text", **look)
    assert "50% &amp; #1 &lt;b&gt; a_b // costs $5 or $6." in solution.render("html", **look)
    solution.save(tmp_path / "typst.pdf", **look)
    solution.save(tmp_path / "tex.tex", **look)
    assert pdflatex(tmp_path / "tex.tex") == []
    for name in ("typst", "tex"):
        first, second, _ = pdf_text(tmp_path / name).split("\f")
        assert prose in first
        assert "End." in second


@pytest.mark.parametrize(
    ("wording", "cause"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ step.linez }}", "linez"),
        ("{{ 1 / 0 }}", "division by zero"),
        ('{% include "nothing.j2" %}', "nothing.j2"),
        ("{{ maths.__globals__ }}", "unsafe"),
        (r"$\nonsense$", "Unknown command"),
        ("{{ step.lines }}", "can't be printed"),
        ("{{ v.sub }}", "can't be printed"),
        ('{{ maths("x^2") }}', "takes lines of working"),
        ('{{ figure("axis") }}', "no figure 'axis'"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, wording, cause):
    with pytest.raises(pcasteps.OutputError, match=rf"means\.j2, line 3: .*{cause}"):
        solved("three").render("html", **with_means(tmp_path, wording))


def test_a_name_put_into_maths_adds_no_latex(tmp_path):
    solution = pcasteps.solve([(1, 2), (3, 5), (4, 4)], names=[r"\input{a}$", "b"])
    assert r"\input" not in solution.render(
        "latex", **with_means(tmp_path, "${{ problem.names[0] }}$")
    )


@pytest.mark.parametrize("format", ["latex", "markdown", "text"])
def test_an_open_brace_is_found_on_its_own_line(tmp_path, format):
    pcasteps.copy_templates(tmp_path)
    look = with_means(tmp_path, "$x = 1$ and\n$x = \\frac{ {{ v }} }{17$")
    with pytest.raises(pcasteps.OutputError, match=r"means\.j2, line 4: .*braces"):
        solved("three").render(format, **look)


def test_a_display_may_take_several_lines_and_have_words_after_it(tmp_path):
    look = with_means(tmp_path, "So\n$$\na^2\n+ b\n$$\n$$ c $$ where c is 1.")
    source = solved("three").render(fragment=True, **look)
    assert source == "## Means\n\nSo\n\n$$a^2 + b$$\n\n$$c$$\n\nwhere c is 1.\n"


def test_a_table_may_be_written_as_in_markdown(tmp_path):
    look = with_means(tmp_path, "| a | b |\n|---|:---:|\n| $|x|$ | 2 |")
    assert "  a & b \\\\\n  \\midrule\n  $|x|$ & 2 \\\\\n" in solved("three").render(
        "latex", **look
    )


def test_a_run_leaves_nothing_behind_that_could_spoil_the_next(tmp_path):
    first, second, temporary = folders = [tmp_path / name for name in ("first", "second", "tmp")]
    for folder in folders:
        folder.mkdir()
    with_means(first, '{% import "formats/markdown.j2" as markdown %}')
    with_means(second, "Mine.")
    command = [sys.executable, "-m", "pcasteps", "solve", SIX_POINTS, "--templates"]
    settings = os.environ | dict.fromkeys(("TMPDIR", "TEMP"), str(temporary))
    run(*command, first, "--format=latex", env=settings)
    assert "Mine." in run(*command, second, "--format=markdown", env=settings)
    assert list(temporary.iterdir()) == []


def test_a_template_that_is_added_while_python_runs_is_used(tmp_path):
    (tmp_path / "solution.j2").write_text("Ours.")
    assert "Ours." in solved("three").render("github", templates=tmp_path)
    pcasteps.copy_templates(tmp_path)
    imported = tmp_path / "formats/markdown.j2"
    source = imported.read_text("utf-8").replace("paragraph(text) %}", "paragraph(text) %}Mine.")
    imported.write_text(source, "utf-8")
    assert "Mine." in solved("three").render("github", templates=tmp_path)
