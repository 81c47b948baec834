"""Text files that answer by the sheet's letters and its boxes' labels."""

import re

import pytest

import pcasteps
from pcasteps.data.loading import Upload
from tests.homework import by_hand
from tests.homework.campus import zip_of

# By hand: the eigenvalues are 6 and 1, along (2, 1)/√5 and (1, -2)/√5.
SET = pcasteps.generate(
    roster=["Ann"],
    given=["S = [5 2; 2 2]", "mean = (0, 0)"],
    project="(3, 1)",
    ask="eigenvalues,v1,v2,explained,new_point_scores",
)
RIGHT = ["6, 1", "0.894, 0.447", "0.447, -0.894", "0.857", "3.130, 0.447"]
START = "λ1 = 6\nλ2 = 1\nv1 = (0.894, 0.447)\nv2 = (0.447, -0.894)\nshare = 0.857\n"


def row_for(text, assignment=SET):
    return pcasteps.grade(assignment, Upload("all.zip", zip_of({"Ann.txt": text}))).gradebook[0]


def outcome(text, assignment=SET):
    row = row_for(text, assignment)
    return row["score"], row["review"]


def lettered(values, style="({}) {}"):
    return "\n".join(map(style.format, "abcdefgh", values))


@pytest.mark.parametrize(
    "style", ["({}) {}", "{}) {}", "{}. {}", "{}: {}\r", "**({})** ${}$", "Part {}: {}", "({})\n{}"]
)
def test_a_letter_and_a_value_answer_that_part(style):
    assert outcome(lettered(RIGHT, style)) == (5, "")


@pytest.mark.parametrize(
    "values",
    [
        ["6, 1", RIGHT[2], RIGHT[1], "0.857", "0.447, 3.130"],
        ["7, 1", *RIGHT[1:3], "0.875", RIGHT[4]],
        [*RIGHT[:3], "0.447", RIGHT[4]],
    ],
)
def test_lettered_lines_are_marked_as_a_table_s_cells_are(values):
    table = "name;a;b;c;d;e\nAnn;" + ";".join(values)
    (expected,) = pcasteps.grade(SET, Upload("form.csv", table.encode())).gradebook
    assert row_for(lettered(values)) == expected and expected["score"] < 5


def test_single_digits_half_a_matrix_and_a_polynomial_s_boxes():
    ask = "matrix,trace,determinant,polynomial"
    assignment = pcasteps.generate(
        data=[[0, 0], [2, 2], [4, 1]], divisor="n-1", ask=ask, roster=["Ann"]
    )
    assert outcome(lettered(["4, 1, 1", 5, 3, "-5, 3"]), assignment) == (4, "")
    assert outcome(lettered(["4 1\n1 1", 5, 3, "λ^2 - 5λ + 3"]), assignment) == (4, "")
    assert outcome(lettered(["4, 1, 1", 3, 5, "a1 = -5, a2 = 3"]), assignment)[0] == 2


@pytest.mark.parametrize(
    "working", ["(d) 6 + 1 = 7", "(a) 7 is the trace", "(a)\n5 2\n2 2\nso", "C: [5 2; 2 2]"]
)
def test_working_after_a_letter_stays_working(working):
    assert outcome(f"{lettered(RIGHT)}\n\n{working}") == (5, "")


@pytest.mark.parametrize(
    "style",
    [
        "PC1 = {}\nPC2 = {}",
        "PC1 = {}, PC2 = {}",
        "(e) PC1: {}  PC2: {}",
        "Answer: pc 1 = 7/√5 - 0 + 0*1 = {} and PC2 = {}",
        "New point scores: PC1 = {}; PC2 = {}",
    ],
)
def test_a_box_s_label_is_that_box(style):
    assert outcome(START + style.format("3.130", "0.447")) == (5, "")
    swapped = row_for(START + style.format("0.447", "3.130"))
    assert (swapped["score"], swapped["new_point_scores"]) == (4, 0)


@pytest.mark.parametrize("vector", ["(0.894, 0.447)", "0.894 0.447", "0.894x + 0.447y"])
def test_a_label_with_a_vector_is_still_the_vector(vector):
    text = START.replace("v1 = (0.894, 0.447)", f"PC1 = {vector}")
    assert outcome(text + "PC1 = 3.130\nPC2 = 0.447") == (5, "")


def test_a_label_under_another_part_s_letter_is_working():
    text = "(e) PC1 = 3.130\nPC2 = 0.447\n(a) 6, 1\nPC1 = 6\n"
    assert row_for(text)["new_point_scores"] == 1


@pytest.mark.parametrize(
    "options",
    [
        {"ask": "means,matrix,trace,determinant,polynomial,eigenvalues,vectors,explained,scores"},
        {"ask": "means,matrix,v1", "notation": "matrix=K,mean=bar"},
    ],
)
def test_the_whole_sheet_can_be_typed_back(options, tmp_path):
    assignment = pcasteps.generate(
        tmp_path, roster=["Ann"], seed=1, divisor="n-1", format="text", **options
    )
    sheet = (tmp_path / "students/questions.txt").read_text("utf-8")
    labels = re.findall(r"(\S[^=\n]*?) = _+", sheet)
    boxes = by_hand.boxes(by_hand.answers(assignment.variants[0].rows), assignment.asked, 4)
    text = "\n".join(f"{label} = {box}" for label, box in zip(labels, boxes, strict=True))
    assert outcome(text, assignment) == (len(assignment.asked), "")
