"""The sheet's own labels as headings, and columns that the teacher has to explain."""

import re

import pytest

import pcasteps
from pcasteps import InputError, OptionError
from pcasteps.cli.main import main
from pcasteps.data.loading import Upload
from tests.homework import by_hand
from tests.homework.campus import written

SET = pcasteps.generate(roster=["Ann", "Bob"], seed=1, divisor="n-1")
RIGHT = [by_hand.cells(by_hand.answers(one.rows), SET.asked) for one in SET.variants]


def scores(headings, rows=RIGHT, assignment=SET, **options):
    table = [
        ["name", *headings],
        *([who, *row] for who, row in zip(("Ann", "Bob"), rows, strict=False)),
    ]
    grades = pcasteps.grade(assignment, Upload("form.csv", written(table)), **options)
    return [row["score"] for row in grades.gradebook]


@pytest.mark.parametrize(
    "style",
    [
        "({a})",
        "{a}",
        "{A}",
        "{a})",
        "Part {a}",
        "\uff08{a}\uff09",
        "Q{k}",
        "Question {k}",
        "({a}) {name}",
        "700{k}: ({a})",
        "Q{k} (1 mark)",
    ],
)
def test_a_part_s_letter_or_number_heads_its_answers(style):
    parts = enumerate(zip("abcdef", SET.asked, strict=True), 1)
    assert scores([style.format(a=a, A=a.upper(), k=k, name=n) for k, (a, n) in parts]) == [6, 6]


@pytest.mark.parametrize(
    "options",
    [
        {"ask": "means,matrix,trace,determinant,polynomial,eigenvalues,vectors,explained,scores"},
        {"ask": "sds,covariance,matrix,eigenvalues,v1", "standardize": True, "features": 3},
        {"ask": "means,matrix,v1", "notation": "matrix=K,mean=bar"},
    ],
)
@pytest.mark.parametrize("tidy", [str, lambda label: re.sub("[_()]", "", label)])
def test_every_box_s_label_heads_its_entry(options, tidy, tmp_path):
    assignment = pcasteps.generate(
        tmp_path, roster=["Ann"], seed=1, divisor="n-1", format="text", **options
    )
    sheet = (tmp_path / "students/questions.txt").read_text("utf-8")
    labels = [tidy(label.strip()) for label in re.findall(r"(\S[^=\n]*?) = _+", sheet)]
    worked = by_hand.answers(assignment.variants[0].rows, standardize="standardize" in options)
    boxes = by_hand.boxes(worked, assignment.asked, 4)
    assert len(labels) == len(boxes)
    assert scores(labels[::-1], [boxes[::-1]], assignment) == [len(assignment.asked)]
    assert scores(labels, [[*boxes[:-1], 77]], assignment) == [len(assignment.asked) - 1]


def test_a_label_of_two_parts_needs_its_letter():
    given = ["R = [1 0.6; 0.6 1]", "supplementary = (0.5, 0.3)"]
    ask = "total,supplementary,new_point_scores"
    assignment = pcasteps.generate(roster=["Ann"], given=given, project="(1, 2)", ask=ask)
    with pytest.raises(InputError, match=r'several parts.*column="PC1=\(b\) PC1"'):
        scores(["total", "PC1"], [[2, 3]], assignment)
    assert scores(["total", "(b) PC1", "(c) PC1"], [[2, 9, 2.121]], assignment) == [2]


def test_letters_over_marks_are_passed_over():
    marks = [[1, 0, 1, 1, 1, 0.5], [1, 1, "absent", 1, 1, 1]]
    rows = [[*cells, *ones] for cells, ones in zip(RIGHT, marks, strict=True)]
    assert scores([*SET.asked, *"abcdef"], rows) == [6, 6]
    assert scores(["means", "(b)", "(f)"], [[cells[0], 1, cells[5]] for cells in RIGHT]) == [1, 1]
    with pytest.raises(InputError, match="no row of headings names"):
        scores("abcdef", [marks[0]] * 2)


def test_numbers_that_may_be_marks_are_asked_about():
    rows = [[cells[0], cells[5]] for cells in RIGHT]
    with pytest.raises(InputError, match=r'answers or marks.*"\(f\)=explained".*"\(f\)=ignore"'):
        scores(["means", "(f)"], rows)
    assert scores(["means", "(f)"], rows, column="(f)=explained") == [2, 2]
    assert scores(["means", "(f)"], rows, column={"(f)": "ignore"}) == [1, 1]


@pytest.mark.parametrize("count", [3, 7])
def test_numbers_that_are_not_the_sheet_s_are_asked_about(count):
    headings = [f"Q{k}" for k in range(1, count + 1)]
    rows = [[one.code, *cells][:count] for one, cells in zip(SET.variants, RIGHT, strict=True)]
    for column in ({}, {"Q1": "code"}):
        with pytest.raises(InputError, match="may not be part"):
            scores(headings, rows, column=column)
    column = dict(zip(headings, ["code", *"abcdef"], strict=False))
    assert scores(headings, rows, column=column) == [count - 1] * 2


def test_canvas_s_quiz_report():
    questions = [text for k, n in enumerate(SET.asked) for text in (f"70{k}: Find the {n}.", "1.0")]
    rows = [["5", "S1", *(text for one in cells for text in (one, "0.0")), 0] for cells in RIGHT]
    assert scores(["section_id", "section", *questions, "score"], rows) == [6, 6]


def test_an_unknown_layout_is_explained_once(tmp_path, capsys):
    SET.save(tmp_path)
    header = ["Wer?", "Frage 1 Punkte", "Frage 1 Antwort", "Frage 10: λ = ?", "λ2", "Wann"]
    values = RIGHT[0][2].split(", ")
    rows = [["Ann", 0, RIGHT[0][0], *values, "2027-01-06"], ["Ann", 0, "9, 9", 1, 1, "2027-01-05"]]
    (path := tmp_path / "form.csv").write_bytes(written([header, *rows], delimiter=";"))

    def grade(*columns):
        options = [word for one in columns for word in ("--column", one)]
        status = main(
            ["grade", str(tmp_path), str(path), "-o", str(tmp_path / "m"), "--no-figures", *options]
        )
        return status, capsys.readouterr().err

    status, said = grade()
    assert (
        status == 2
        and said.count("\n") == 1
        and '#3 "Frage 1 Antwort"' in said
        and "--column" in said
    )
    assert "several headings" in grade("Wer=student", "Frage 1=means")[1]
    assert 'no heading "Frage 2"' in grade("Wer=student", "Frage 2=means")[1]
    assert "is not one thing" in grade("Wer=somebody")[1]
    for columns, score in [
        (("Wer=student", "#3=(a)", "Wann=time"), 1),
        (("Frage 10: λ = ?=λ1",), 2),
        ((), 2),
    ]:
        assert grade(*columns)[0] == 0
        assert (tmp_path / "m/upload.csv").read_text().splitlines()[1] == f"Ann,{score}"


def test_a_column_needs_a_meaning_and_a_table(tmp_path):
    with pytest.raises(OptionError, match="takes a heading and what the column holds"):
        scores(SET.asked, column="means")
    with pytest.raises(OptionError, match="is a folder of files"):
        pcasteps.grade(SET, tmp_path, column="a=means")


def test_unknown_headings_are_listed_whatever_the_answers_hold():
    table = written([["Wer", "Frage 1"], ["Ann", "[5 2; 2 5]"]])
    with pytest.raises(InputError, match=r'#1 "Wer", #2 "Frage 1"\. .*column="Frage 1='):
        pcasteps.grade(SET, Upload("form.csv", table))
