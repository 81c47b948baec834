"""Both dialects, through the parsers that they are written for."""

import html
import json
import re
from zipfile import ZipFile

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

import pcasteps
from pcasteps.cli.main import main
from tests.programs import needs, run
from tests.render.problems import TEXTBOOK
from tests.samples import AWKWARD_NAMES, SIX_POINTS, random_rows

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin)
R_MARKDOWN = "+autolink_bare_uris+tex_math_single_backslash"
NAMES = [*AWKWARD_NAMES, "Height [cm]", "`r 1+1`", r"\(x\) \[y\]", r"\begin{matrix}1\end{matrix}"]
SOLUTIONS = [
    pcasteps.solve(SIX_POINTS, style="lecture", exact=True),
    pcasteps.solve(random_rows(30, 3), standardize=True, components=2),
]


def maths_and_prose(markdown):
    blocks = PARSER.parse(markdown)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    maths = [token.content.strip() for token in tokens if token.type.startswith("math")]
    return maths, [token.content for token in tokens if token.type == "text"]


def on_github(markdown):
    return cmarkgfm.github_flavored_markdown_to_html(markdown, options=Options.CMARK_OPT_UNSAFE)


@pytest.mark.parametrize("solution", SOLUTIONS)
def test_all_latex_is_inside_maths(solution):
    maths, prose = maths_and_prose(solution.render("markdown"))
    assert len(maths) > 40
    assert not re.search(r"[\\$|_^{}]", "".join(prose))


@pytest.mark.parametrize("solution", SOLUTIONS)
def test_github_passes_on_the_same_maths_untouched(solution):
    page = on_github(solution.render("github"))
    found = re.findall(r'\$<code>(.*?)</code>\$|math"><code>(.*?)</code>', page, re.DOTALL)
    maths = [html.unescape(inline or display).strip() for inline, display in found]
    assert sorted(maths) == sorted(maths_and_prose(solution.render("markdown"))[0])


@pytest.fixture(scope="module")
def awkward():
    return pcasteps.solve(random_rows(20, len(NAMES)), names=NAMES)


@pytest.mark.parametrize(("format", "parse"), [("markdown", PARSER.render), ("github", on_github)])
def test_names_stay_text(awkward, format, parse):
    cells = re.findall("<td>(.*?)</td>", re.sub("</?span>", "", parse(awkward.render(format))))
    texts = [html.unescape(cell) for cell in cells if "<" not in cell]
    assert set(NAMES) <= set(texts)


@needs("pandoc")
@pytest.mark.parametrize("extensions", ["", R_MARKDOWN])
def test_names_stay_text_in_pandoc(awkward, extensions):
    command = ["pandoc", "-f", f"markdown-smart{extensions}", "-t", "plain", "--wrap=none"]
    text = run(*command, input=awkward.render("markdown"), encoding="utf-8")
    assert [name for name in NAMES if name not in text] == []


def test_no_name_is_code_to_knitr_or_maths_to_mathjax(awkward):
    """knitr and Jupyter search the source. MathJax searches the page, but not across a tag."""
    source = awkward.render("markdown", steps="data")
    assert "`" not in source
    for text in (source, html.unescape(PARSER.render(source))):
        assert not re.search(r"\\(begin|ref|\(|\[)", text)


@pytest.mark.parametrize("solution", SOLUTIONS)
def test_a_blank_on_github_needs_no_macro_that_it_refuses(solution):
    page = solution.render("github", blanks=True)
    assert page.count(r"\square") == solution.render("markdown", blanks=True).count(r"\boxed") > 50
    assert not re.search(r"phantom|operatorname|\\square[a-zA-Z]", page)


@needs("pandoc")
def test_each_sheet_starts_a_page_in_word_and_the_break_shows_nowhere(tmp_path):
    assert main(["generate", "-o", str(tmp_path), "--count=3", "--format=markdown"]) == 0
    sheets = tmp_path / "students/questions.md"
    run("pandoc", sheets, "-o", tmp_path / "sheets.docx", "--fail-if-warnings")
    word = ZipFile(tmp_path / "sheets.docx").read("word/document.xml").decode()
    assert word.count('<w:br w:type="page"') == 2
    assert run("pandoc", sheets, "-t", "latex", encoding="utf-8").count(r"\clearpage") == 2
    page = PARSER.render(sheets.read_text("utf-8"))
    assert "openxml" not in re.sub(
        '<div style="display: none">.*?</div>', "", page, flags=re.DOTALL
    )


def test_names_stay_text_in_json(awkward):
    assert json.loads(awkward.render("json"))["variables"] == NAMES


def test_a_label_over_two_lines_stays_in_its_cell(tmp_path):
    path = tmp_path / "data.csv"
    path.write_text('name,x,y\n"a\n\n# b",1,2\n"c\x020\x03",3,5\nd,4,4\n')
    with pytest.warns(pcasteps.LeftOutWarning):
        assert "<td>a # b</td>" in PARSER.render(pcasteps.solve(path).render())


@needs("pandoc")
@pytest.mark.parametrize("look", [{}, {"notation": TEXTBOOK}])
def test_pandoc_makes_every_formula_a_word_equation(tmp_path, look):
    SOLUTIONS[0].save(tmp_path / "solution.md", **look)
    run("pandoc", "solution.md", "-o", "solution.docx", "--fail-if-warnings", cwd=tmp_path)
    word = ZipFile(tmp_path / "solution.docx").read("word/document.xml").decode()
    maths, _ = maths_and_prose((tmp_path / "solution.md").read_text("utf-8"))
    assert word.count("<m:oMath>") == len(maths)
    assert word.count("<w:drawing>") == 4


def test_a_notebook_shows_the_figure_with_its_alt_text():
    page = PARSER.render(pcasteps.solve(SIX_POINTS)._repr_markdown_())
    assert re.search('<img src="data:image/png;base64,iVBOR[^"]+" alt="The points and', page)


def test_words_in_a_table_are_set_left_and_numbers_right():
    report = pcasteps.check(SIX_POINTS, "eigenvalues = 92.368, 6.048").render()
    assert "| Quantity | Verdict | Mark |\n|---|---|--:|" in report
