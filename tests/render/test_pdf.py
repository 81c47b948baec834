"""PDFs, read back by poppler."""

import re
import sys
import unicodedata
from io import BytesIO

import pytest
from pypdf import PdfReader

import pcasteps
from tests.programs import needs, pdf_text, run
from tests.render.problems import TEXTBOOK, decimals, solved
from tests.samples import AWKWARD_NAMES, EXAM, random_rows

pytestmark = needs("pdftotext")
LEFT, RIGHT, BOTTOM = 70, 526, 842  # in points: A4, with margins of 2.5 cm


def text_of(path):
    """Each word must be between the margins."""
    boxes = run("pdftotext", "-bbox", str(path), "-")
    edges = re.findall(r'xMin="(.*?)" yMin=".*?" xMax="(.*?)" yMax="(.*?)"', boxes)
    outside = [
        e for e in edges if float(e[0]) < LEFT or float(e[1]) > RIGHT or float(e[2]) > BOTTOM
    ]
    assert edges and not outside
    return unicodedata.normalize("NFKC", run("pdftotext", "-raw", str(path), "-", encoding="utf-8"))


@pytest.mark.parametrize(
    "name", ["exact", "twenty places", "lecture in four", "tiny", "huge", "four", "eleven"]
)
def test_no_number_is_lost_or_clipped(tmp_path, name):
    solved(name).save(path := tmp_path / "a.pdf", figures=False)
    text = text_of(path)
    assert [number for number in decimals(solved(name).render()) if number not in text] == []


@pytest.mark.parametrize("look", [{"notation": TEXTBOOK}, {"blanks": True}])
def test_other_looks_fit_too(tmp_path, look):
    solved("three").save(path := tmp_path / "a.pdf", figures=False, **look)
    assert ("910,070" in text_of(path)) == ("notation" in look)


def test_the_figure_is_inside_and_the_file_is_the_same_each_time(tmp_path):
    pcasteps.solve(EXAM).save(path := tmp_path / "a.pdf")
    assert list(tmp_path.iterdir()) == [path]
    assert "The points and the principal axes" in pdf_text(path)
    assert path.read_bytes() == pcasteps.solve(EXAM).render("pdf")


@pytest.mark.filterwarnings("ignore::pcasteps.LeftOutWarning")
def test_names_stay_text_with_or_without_a_font_for_them(tmp_path):
    names = [*AWKWARD_NAMES, '#read("a")', "= 1. /* x", "W" * 90]
    solution = pcasteps.solve(random_rows(20, len(names)), names=names)
    solution.save(path := tmp_path / "a.pdf", figures=False)
    text = "".join(text_of(path).replace("[U+8EAB][U+9577]", "身長").replace("\u200b", "").split())
    assert [name for name in names if "".join(name.split()) not in text] == []


def test_a_character_that_no_font_has_is_shown_by_its_code_with_a_warning(tmp_path):
    solution = pcasteps.solve(EXAM, names=["a\U00018b00", "Рост"])  # Khitan small script
    with pytest.warns(pcasteps.LeftOutWarning, match="No installed font"):
        solution.save(path := tmp_path / "a.pdf", figures=False)
    assert "a[U+18B00]" in pdf_text(path)
    assert "Рост" in pdf_text(path)


def test_without_typst_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(pcasteps.OutputError, match=r"install .\.\[pdf\]"):
        pcasteps.solve(EXAM).render("pdf", figures=False)


def test_a_long_document_is_joined_from_parts_with_nothing_changed(monkeypatch):
    def pages():
        reader = PdfReader(BytesIO(solutions.render("pdf")), strict=True)
        titles = [one for one in reader.outline if not isinstance(one, list)]
        marked = [(one.title, reader.get_destination_page_number(one)) for one in titles]
        assert len(marked) == 4
        return marked, ["".join(page.extract_text().split()) for page in reader.pages]

    solutions = pcasteps.generate(count=4, seed=1).solutions()
    whole = pages()
    monkeypatch.setattr("pcasteps.render.typesetting.PART", 10)
    assert pages() == whole
    assert solutions.render("pdf") == solutions.render("pdf")
