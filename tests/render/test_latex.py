import re
import shutil
import unicodedata

import pytest

import pcasteps
from pcasteps import limits
from tests.programs import needs, needs_tex, pdf_text, pdflatex
from tests.render.problems import PROBLEMS, TEXTBOOK, solved
from tests.samples import AWKWARD_NAMES, EXAM, EXAMPLES, random_rows

pytestmark = needs("pdflatex")


@pytest.fixture(scope="module")
def solutions():
    return {name: solved(name) for name in PROBLEMS}


def test_nothing_runs_off_the_page(solutions, tmp_path):
    documents = [solution.render("latex") for solution in solutions.values()]
    preamble = documents[0].split(r"\begin{document}")[0]
    bodies = (text.split(r"\begin{document}")[1].split(r"\end{document}")[0] for text in documents)
    path = tmp_path / "all.tex"
    path.write_text(preamble + r"\begin{document}" + "".join(bodies) + r"\end{document}", "utf-8")
    assert pdflatex(path) == []


@pytest.mark.parametrize("size", ["10pt", "11pt"])
def test_fragments_fit_a_plain_article_with_only_the_packages_they_name(solutions, tmp_path, size):
    fragments = [solution.render("latex", fragment=True) for solution in solutions.values()]
    packages = fragments[0].splitlines()[0].removeprefix("% Needs ").replace(" and ", "")[:-1]
    path = tmp_path / "notes.tex"
    path.write_text(
        rf"\documentclass[{size}]{{article}}\usepackage{{lmodern}}{packages}\begin{{document}}"
        + "".join(fragments)
        + r"\end{document}",
        "utf-8",
    )
    assert pdflatex(path) == []


@pytest.mark.parametrize("name", ["six points", "lecture", "tiny", "far", "long"])
def test_ordinary_working_is_broken_and_never_shrunk(solutions, name):
    assert r"\resizebox" not in solutions[name].render("latex")


@needs("pdftotext")
def test_names_stay_text_and_no_character_is_lost(tmp_path):
    names = [*AWKWARD_NAMES, "W" * 90, "".join(map(chr, range(0xA1, 0x180)))]
    path = tmp_path / "50% of $5 #1.tex"
    pcasteps.solve(random_rows(20, len(names)), names=names).save(path)
    path = path.rename(tmp_path / "names.tex")
    assert pdflatex(path) == []
    text = "".join(pdf_text(path).split())
    for name in AWKWARD_NAMES[:7]:
        assert "".join(name.split()) in text
    assert "[U+8EAB][U+9577]" in text


def test_slides_fit_and_have_their_figure(tmp_path):
    solved("lecture").save(path := tmp_path / "slides.tex", "beamer", notation=TEXTBOOK)
    assert pdflatex(path) == []
    assert path.read_text("utf-8").count(r"\includegraphics") == 4


def test_frames_fit_a_plain_beamer_document(tmp_path):
    frames = [solved(n).render("beamer", fragment=True) for n in ("exact", "three", "four")]
    frames.append(solved("six points").render("beamer", fragment=True, blanks=True))
    (path := tmp_path / "talk.tex").write_text(
        r"\documentclass{beamer}\usepackage[T1]{fontenc}\usepackage{lmodern, booktabs}"
        rf"\begin{{document}}{''.join(frames)}\end{{document}}",
        "utf-8",
    )
    assert pdflatex(path) == []


def notes(folder, body):
    (path := folder / "notes.tex").write_text(
        r"\documentclass{article}\usepackage{amsmath, booktabs, graphicx}"
        rf"\begin{{document}}{body}\end{{document}}"
    )
    return path


def test_a_fragment_in_another_folder_finds_its_figure_each_time(tmp_path):
    (tmp_path / "week3").mkdir()
    pcasteps.solve(EXAM).save(tmp_path / "week3/pca.tex", fragment=True, steps="result")
    assert (tmp_path / "week3/pca-axes.pdf").exists()
    assert pdflatex(notes(tmp_path, r"\input{week3/pca}" * 2)) == []


@needs("pdftotext")
def test_macros_give_the_published_answers_and_refuse_a_component_that_is_not_there(tmp_path):
    macros = pcasteps.solve(EXAM, divisor="n-1", digits=4).render(macros=True)
    macros += solved("thirty").render(macros=True, prefix="other")
    uses = r"\pcaEigenvalue{1}; $\pcaEigenvalue{2}$; \pcaVectorEntry{1}{2}; \pcaScore{1}{1}; "
    assert pdflatex(path := notes(tmp_path, macros + uses + r"\otherCount")) == []
    assert "30.3849;6.6151;−0.8303;−4.3052;35" in "".join(pdf_text(path).split())
    with pytest.raises(AssertionError, match="There is no pcaEigenvalue 3"):
        pdflatex(notes(tmp_path, macros + r"\pcaEigenvalue{3}"))


@needs("pdftotext")
def test_the_example_lecture_compiles(tmp_path):
    path = shutil.copytree(EXAMPLES / "lecture", tmp_path / "lecture") / "lecture.tex"
    assert pdflatex(path) == []
    assert "The variance is 30.38 along" in pdf_text(path)


def test_no_empty_line_comes_between_displays_and_no_page_break_inside_a_line():
    source = pcasteps.solve(random_rows(9, 4, seed=1, scale=300, places=1), components=2).render(
        "beamer", steps="matrix,scores"
    )
    assert not re.search(r"(\\\]|\\end\{align\*\})\n\n(\\\[|\\begin\{align)", source)
    assert set(re.findall(r"(\\\\\*?)\n  &", source)) == {r"\\*"}


@pytest.mark.parametrize("level", range(1, limits.HEADING_LEVEL + 1))
def test_every_heading_level_compiles_and_keeps_its_headings(tmp_path, level):
    look = {"heading_level": level, "figures": False, "steps": "eigenvectors"}
    solution = pcasteps.solve(random_rows(6, 3, seed=1), style="full")
    solution.save(tmp_path / "tex.tex", **look)
    solution.save(tmp_path / "typst.pdf", **look)
    assert pdflatex(tmp_path / "tex.tex") == []
    for name in ("tex", "typst"):
        assert re.search(r"Eigenvectors\s+Component 1", pdf_text(tmp_path / name))


ENGINES = [
    "pdflatex",
    pytest.param("lualatex", marks=[needs("lualatex"), needs_tex("luaotfload.sty")]),
    pytest.param("xelatex", marks=needs("xelatex")),
]
T1_NOTES = (
    r"\documentclass{%s}\usepackage[T1]{fontenc}\usepackage{lmodern, amsmath, booktabs, graphicx}"
    r"\begin{document}%s\end{document}"
)


@needs("pdftotext")
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("format", "host"), [("latex", None), ("latex", "article"), ("beamer", "beamer")]
)
def test_every_engine_prints_every_letter(tmp_path, engine, format, host):
    names = ["Łucja Dvořák", "“Größe ±5 °C”", "CO₂ in g·m⁻³", "身 ≈ ½"]
    solution = pcasteps.solve(random_rows(6, 4), names=names)
    source = solution.render(format, steps="data", fragment=bool(host))
    (path := tmp_path / "names.tex").write_text(
        T1_NOTES % (host, source) if host else source, "utf-8"
    )
    assert pdflatex(path, engine) == []
    text = "".join(pdf_text(path).split())
    for name in ("ŁucjaDvořák", "“Größe±5°C”", "CO2ing·m−3", "[U+8EAB]≈½"):
        assert name in text


@pytest.mark.parametrize("engine", ENGINES)
def test_no_character_is_an_error_or_is_dropped(tmp_path, engine):
    signs = [chr(code) for code in (*range(0x500), *range(0x1D00, 0x2300), 0xFB01, 0xFF04, 0x1F600)]
    names = [" ".join(signs[start::4]) for start in range(4)]
    (tmp_path / "solution.j2").write_text(
        "\n\n".join(f"{{{{ {name!r} }}}}" for name in names), "utf-8"
    )
    pcasteps.solve(EXAM).save(path := tmp_path / "signs.tex", templates=tmp_path, figures=False)
    assert pdflatex(path, engine) == []


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Nguyễn Việt", r"Nguy\~{\^{e}}n Vi\d{\^{e}}t"),
        ("x̄ ≤ λ₁", r"\={x} $\leq$ $\lambda$\textsubscript{1}"),
    ],
)
def test_what_pdflatex_lacks_is_spelt_with_commands(text, source):
    for form in ("NFC", "NFD"):
        assert source in pcasteps.solve(
            EXAM, names=[unicodedata.normalize(form, text), "y"]
        ).render("latex")


@needs("pdftotext")
@needs_tex("spanish.ldf")
@pytest.mark.parametrize(("format", "host"), [("latex", "article"), ("beamer", "beamer")])
@pytest.mark.parametrize(("decimal", "mark"), [("point", "."), ("comma", ",")])
def test_spanish_notes_take_blanks_and_keep_one_decimal_mark(tmp_path, format, host, decimal, mark):
    solution, look = solved("exact"), {"notation": f"decimal={decimal}"}
    body = solution.render(format, fragment=True, steps="data,means,result", **look)
    body += solution.render(format, fragment=True, blanks=True, **look)
    body += solution.render(macros=True, **look)
    body += r"\section{\pcaPercent{1}} \pcaEigenvalue{1}; $\pcaPercent{1}$; mine is $7.77$"
    source = (T1_NOTES % (host, body)).replace(r"\begin", r"\usepackage[spanish]{babel}\begin", 1)
    (path := tmp_path / "notas.tex").write_text(source, "utf-8")
    assert pdflatex(path) == []
    ours, _, theirs = re.sub(r"(?m)^[0-9]\.\s", "", pdf_text(path)).partition("mine is")
    assert set(re.findall(r"[0-9]([.,])[0-9]", ours)) == {mark}
    assert f"92{mark}368;" in ours
    assert "7,77" in theirs
