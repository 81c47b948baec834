"""The check against the truth can fail: it notices each answer that is one unit out."""

import json
import re
from decimal import Decimal

import pytest

from tests.calculator import redo
from tests.promises.cases import Case
from tests.promises.checking import json_faults, printed_faults
from tests.promises.truth import Truth

CASE = Case(
    [["1", "2"], ["3", "4"], ["5", "7"]], {"components": 1, "project": "(1,1)", "style": "lecture"}
)


@pytest.fixture
def truth():
    return Truth(CASE)


def test_each_json_answer_is_checked(truth):
    document = json.loads(CASE.solve().render("json"))
    text = json.dumps(document["answers"])
    answers = list(re.finditer(r'(?<=")-?[\d.]+(?=["*])', text))
    assert len(answers) == 32
    for answer in answers:
        wrong = f"{text[: answer.start()]}{Decimal(answer[0]) + Decimal('0.0001')}"
        document["answers"] = json.loads(wrong + text[answer.end() :])
        assert list(json_faults(CASE, truth, document)), answer[0]


def test_each_bold_answer_is_checked(truth):
    text = CASE.solve().render("markdown")
    answers = list(re.finditer(r"(?<=mathbf\{)-?[\d.]+", text))
    assert len(answers) >= 18
    for answer in answers:
        wrong = f"{text[: answer.start()]}{Decimal(answer[0]) + Decimal('0.0001')}"
        sheet = redo(wrong + text[answer.end() :])
        assert list(printed_faults(CASE, truth, sheet.answers)), answer[0]
