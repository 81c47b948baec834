"""Worked examples from books and course notes. The data file credits each one."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from tests.promises.cases import Case
from tests.promises.checking import assert_sound
from tests.promises.truth import real

EXAMPLES = json.loads((Path(__file__).parents[1] / "data/published_cases.json").read_text("utf-8"))
each_example = pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])


def case_of(example, **options):
    if example["kind"] == "matrix":
        return Case(example["rows"], options, "matrix")
    convention = example["convention"]
    options |= {"divisor": convention["divisor"], "center": convention["center"]}
    if convention["scale"]:
        options |= {"standardize": True, "sd": convention["scale"]}
    return Case(example["rows"], options)


def matches(ours, published):
    """To the last place published, where a whole number or a surd is exact."""
    if "." not in published:
        return abs(float(ours) - real(published)) < 1e-11
    half_unit = Fraction(1, 2 * 10 ** len(published.partition(".")[2]))
    return abs(Fraction(ours) - Fraction(published)) <= half_unit


def disagreements(example):
    answers, published = case_of(example, digits=14).solve().answers, example["published"]
    signs = [
        1 if sum(float(a) * number(b) for a, b in zip(ours, theirs, strict=True)) > 0 else -1
        for ours, theirs in zip(
            answers["eigenvectors"], published.get("eigenvectors", []), strict=False
        )
    ]
    found = set()
    for quantity, values in published.items():
        for i, row in enumerate(values):
            for j, text in enumerate(row) if isinstance(row, list) else [(None, row)]:
                ours = Fraction(answers[quantity][i] if j is None else answers[quantity][i][j])
                ours *= signs[i] if quantity == "eigenvectors" else 1
                ours *= signs[j] if quantity == "scores" else 1
                if not matches(ours, text):
                    found.add((quantity, text))
    return found


def number(text):
    return float(text) if "." in text else real(text)


@each_example
def test_we_get_the_published_figures_up_to_the_sign_of_a_component(example):
    # One source carried two places at every step, which moved its first eigenvalue.
    slips = set() if example["published_ok"] else {("eigenvalues", "8.22")}
    assert disagreements(example) == slips


@each_example
def test_both_promises_hold(example):
    assert_sound(case_of(example), formats=["markdown", "latex"])
    assert_sound(case_of(example, exact=True), case_of(example, style="lecture", digits=7))
