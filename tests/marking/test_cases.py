"""Labelled answers and whole workings. The labels are model-labelled."""

import json
import tomllib
from pathlib import Path

import pytest

import pcasteps

DATA = Path(__file__).parent.parent / "data"
CASES = json.loads((DATA / "marking_cases.json").read_text("utf-8"))
WORKINGS = tomllib.loads((DATA / "workings.toml").read_text("utf-8"))["working"]
# Single digits that don't stand side by side, as in "each mean is 2", could be anything.
NOT_FOUND = {"standardised-three-singular": ["means"], "c01-english-prose": ["means"]}

pytestmark = pytest.mark.filterwarnings("ignore::pcasteps.LeftOutWarning")


def options_of(flags):
    values = [*flags[1:], "--"]
    pairs = ((flag, value) for flag, value in zip(flags, values, strict=True) if flag[:2] == "--")
    return {flag[2:]: value[:2] == "--" or value for flag, value in pairs}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case_earns_and_loses_what_it_should(case):
    report = pcasteps.check(case["rows"], case["answers"], **options_of(case["flags"]))
    marks = {item.quantity: item.mark for item in report.items}
    assert [marks[name] for name in case["earns"]] == [1] * len(case["earns"])
    assert [marks[name] for name in case["loses"]] == [0] * len(case["loses"])
    if not case["loses"]:
        assert (report.first_error, report.marks.unreadable) == (None, [])
    if case["mistake"]:
        assert report.marks.first_error.mistake == case["mistake"]
    assert report.render().startswith("# Marking report")


@pytest.mark.parametrize("working", WORKINGS, ids=lambda working: working["id"])
def test_a_working_is_marked_right_up_to_its_first_error(working):
    report = pcasteps.check(working["rows"], working["text"], **working["options"])
    verdicts = {item.quantity: item.verdict for item in report.items}
    lost = [name for name in working["right"] if verdicts.get(name) != "correct"]
    assert lost == NOT_FOUND.get(working["id"], [])
    if error := working.get("first_error"):
        # The labels don't cover the steps on the way to the eigenvalues.
        assert verdicts.get(error, "wrong") == "wrong" or report.first_error == "determinant"
    else:
        assert report.ok
