"""Sheets, solutions and keys, as things to hand out."""

import json
import re
from io import BytesIO

import numpy as np
import pytest
import sympy
from pypdf import PdfReader

import pcasteps
from pcasteps.api.assignment import Assignment
from pcasteps.engine.quantities import quantities
from pcasteps.homework.variants import Homework
from tests.homework import by_hand
from tests.samples import ROOT


def parts(assignment, *variants):
    """Each part of a Markdown solution, by its letter."""
    pieces = re.split(r"(?m)^## \((\w+)\) ", assignment.solutions(*variants).render("markdown"))
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def room(**options):
    sheet = pcasteps.generate(seed=1, **options).questions().render("html")
    return list(map(int, re.findall(r"padding-bottom: (\d+)mm", sheet)))


@pytest.mark.parametrize("format", ["markdown", "github", "latex", "beamer", "html", "ascii"])
def test_a_sheet_has_a_name_field_and_a_total(format):
    sheet = pcasteps.generate(seed=1, ask="means=0.5,matrix=2,explained").questions().render(format)
    words = " ".join(sheet.split())
    assert "Name:" in words and "Total: 3.5 marks." in words and "total variance" in words


def test_a_sheet_is_the_same_after_a_quiz_has_used_its_template(tmp_path):
    assignment = pcasteps.generate(seed=1)
    (tmp_path / "solution.j2").write_text("")  # a folder's templates are compiled afresh
    assignment.moodle(templates=tmp_path)
    assert assignment.questions().render(templates=tmp_path) == assignment.questions().render()


def test_the_room_grows_with_the_work_and_with_the_marks():
    means, matrix, *_ = room()
    assert means < matrix < room(features=3)[1]
    assert room(ask="eigenvalues")[0] > room(ask="matrix,eigenvalues")[1]
    assert room(ask="means=9,matrix,trace")[0] > room(ask="means,matrix,trace")[0]


def test_any_number_of_parts_are_lettered_alike_on_the_sheet_and_in_the_solution():
    problem = pcasteps.solve([(1, 2), (3, 5), (4, 4)], standardize=True).trace.problem
    ask = [name for name, row in quantities(2).items() if row.applies_to(problem)]
    assignment = pcasteps.generate(seed=1, standardize=True, ask=ask)
    sheet = assignment.questions().render("markdown")
    tasks = re.findall(r"(?m)^\*\*\((\w+)\)\*\* (.*) \(1 mark\)\.$", sheet)
    assert len(dict(tasks)) == len(ask) > 26
    assert [(letter, text.split("\n")[0]) for letter, text in parts(assignment).items()] == tasks


@pytest.mark.parametrize("options", [{}, {"features": 3, "level": "hard"}])
def test_each_part_has_its_own_working_and_ends_on_its_answer_and_its_marks(options):
    ask = "means,matrix=2,polynomial,eigenvalues,vectors,explained,scores"
    assignment = pcasteps.generate(count=3, seed=2, divisor="n-1", ask=ask, **options)
    for variant in assignment.variants:
        worked, texts = by_hand.answers(variant.rows), parts(assignment, variant).values()
        for (name, marks), text in zip(assignment.asked.items(), texts, strict=True):
            working, answer = text.split(f"**Answer ({marks} mark")
            stated = re.findall(r"(-?[\d.]*\d)\$?[;.](?=\s)", answer.replace("−", "-"))
            expected = by_hand.boxes(worked, [name], 3)
            assert np.allclose(list(map(float, stated)), expected, rtol=0, atol=0.0011)
            assert "$$" in working or (name == "v2" and "is above" in working)


def test_only_what_is_asked_is_worked_and_a_step_goes_under_the_part_that_needs_it():
    def solved(ask, **options):
        return parts(pcasteps.generate(seed=1, ask=ask, **options))

    first, second = solved("v1,cos2", level="hard").values()
    assert "Each mean is" in first and "characteristic equation" in first
    assert "v_2" not in first and "v_2" in second
    assert "rebuild" not in solved("scores")["a"] and "v_2" not in solved("scores")["a"]
    assert r"\lambda_1" not in solved("polynomial")["a"]
    sds, matrix = solved("sds,matrix", standardize=True).values()
    assert "correlation matrix" not in sds and "Each covariance is then divided" in matrix
    assignment = pcasteps.generate(seed=1, ask="scores")
    assert assignment.solution(assignment.variants[0]).components.shape == (2, 2)


@pytest.mark.parametrize("options", [{}, {"level": "medium"}, {"features": 3}, {"level": "hard"}])
def test_the_exact_forms_in_the_key_are_the_true_values(options):
    ask = "eigenvalues,vectors,explained,scores"
    assignment = pcasteps.generate(count=4, seed=3, divisor="n-1", ask=ask, **options)
    for variant in assignment.variants:
        key = assignment.key(variant).render("markdown").rpartition(variant.code)[2]
        true = np.array(by_hand.boxes(by_hand.answers(variant.rows), assignment.asked, 13))
        forms = re.findall(r"\$([^$]+) \\approx ([-\d.]+)\$", key)
        for form, shown in forms:
            exact = re.sub(r"(\d)sqrt", r"\1*sqrt", re.sub(r"\\sqrt\{(\d+)\}", r"sqrt(\1)", form))
            value = float(sympy.sympify(exact))
            assert abs(true - value).min() < 1e-9 and abs(value - float(shown)) <= 0.0005
        if options.get("level") == "medium":
            assert [r"\sqrt" in form for form, _ in forms[:2]] == [True, True]
        elif not options:  # every answer is a short decimal or has an exact form
            assert len(forms) == sum(abs(true - true.round(3)) > 1e-9)


def test_the_key_has_several_variants_on_a_page():
    key = PdfReader(BytesIO(pcasteps.generate(count=24, seed=1).key().render("pdf")))
    assert len(key.pages) <= 1 + 24 // 7 + 1


def test_styled_text_is_escaped_once():
    key = pcasteps.generate(seed=1, divisor="n").key().render("html")
    assert "<em>If they didn&#x27;t divide:</em>" in key


def test_a_shared_code_has_a_sheet_for_each_student_and_one_solution():
    assignment = pcasteps.generate(roster=["Ann Lee", "Bo Ek", "Cy Fox"], seed=1, versions=2)
    ann = assignment.variants[0]
    assert assignment.questions().render().count("Name:") == 3
    for text in (assignment.solutions().render(), assignment.key().render()):
        assert text.count(ann.code) == 1 and "Bo Ek" in text and not re.search("Ann|Cy", text)
    assert assignment.moodle().count('type="cloze"') == 2


@pytest.mark.parametrize(
    ("question", "ask", "answer"),
    [
        ({"given": "S = [5 2; 2 2]"}, "eigenvalues,v1,explained", "6/7"),
        ({"given": "eigenvalues = 12, 6, 3"}, "total,explained,cumulative", "4/7"),
        ({"data": ROOT / "examples/usarrests.csv", "standardize": True}, "eigenvalues,v1", "2.480"),
    ],
)
def test_a_variant_may_be_any_problem(monkeypatch, tmp_path, question, ask, answer):
    whole = pcasteps.generate(seed=1)
    problem = pcasteps.solve(**question).trace.problem
    monkeypatch.setattr(Homework, "problem", lambda *_: problem)
    homework = whole.homework._replace(asked=dict.fromkeys(ask.split(","), 1))
    assignment = Assignment(homework, {}, whole.progress)
    (tmp_path / "homework").mkdir()
    (tmp_path / "homework/statement.j2").write_text("There are {{ problem.size }} variables.")
    assert f"There are {problem.size}" in assignment.questions().render(templates=tmp_path)
    (tmp_path / "homework/key_opening.j2").write_text("# Key")
    for document in (assignment.solutions(), assignment.key()):
        assert answer in document.render(templates=tmp_path)
    assert answer in assignment.moodle(templates=tmp_path)
    assert assignment.solution(whole.variants[0]).eigenvalues is not None


@pytest.mark.parametrize("format", ["markdown", "html", "latex", "text", "json"])
def test_a_document_written_in_pieces_is_the_same_as_a_whole_one(monkeypatch, tmp_path, format):
    assignment = pcasteps.generate(roster=["Ann Lee", "Bo Ek", "王小明"], seed=1)
    whole = assignment.solutions().render(format)
    monkeypatch.setattr("pcasteps.render.typesetting.PART", 10)
    monkeypatch.setattr("pcasteps.output.spool.IN_MEMORY", 1000)
    monkeypatch.setattr("pcasteps.output.spool.CHUNK", 1000)
    assignment.save(tmp_path, format)
    (saved,) = tmp_path.glob("solutions.*")
    assert saved.read_text("utf-8") == whole
    assert format != "json" or len(json.loads(whole)["variants"]) == 3


def test_a_class_pdf_is_the_students_own_pdfs_in_order(monkeypatch, tmp_path):
    monkeypatch.setattr("pcasteps.output.spool.IN_MEMORY", 1000)
    assignment = pcasteps.generate(tmp_path, count=2, seed=1, format="pdf", per_student=True)

    def pages(name):
        return [page.extract_text() for page in PdfReader(tmp_path / name, strict=True).pages]

    own = [page for one in assignment.variants for page in pages(f"solutions/{one.code}.pdf")]
    assert pages("solutions.pdf") == own


def test_a_temporary_folder_that_cannot_be_written_leaves_the_folder_as_it_was(
    monkeypatch, tmp_path
):
    monkeypatch.setattr("pcasteps.output.spool.IN_MEMORY", 1000)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "gone"))
    with pytest.raises(pcasteps.OutputError, match="gone"):
        pcasteps.generate(tmp_path / "out", seed=1)
    assert not (tmp_path / "out").exists()


def test_a_sheet_and_a_key_state_the_tolerance_of_just_what_is_asked():
    usual, short = (pcasteps.generate(seed=1, start=start) for start in ("points", "eigenvalues"))
    sheet = " ".join(usual.questions().render().split())
    assert "1% of a number's scale" in sheet and "standard deviation" in sheet
    assert "unit vector" in sheet
    assert not re.search("vector|recognisable", short.questions().render() + short.key().render())


def test_there_must_be_a_sheet_for_each_version():
    with pytest.raises(pcasteps.OptionError, match="less than"):
        pcasteps.generate(versions=3, count=2)
