import re
from collections import Counter

import pytest

import pcasteps
from tests.homework import by_hand
from tests.homework.moodle import read_quiz

EVERYTHING = "means,matrix,trace,determinant,polynomial,eigenvalues,vectors,explained,scores"


@pytest.mark.parametrize(
    "options",
    [
        {"divisor": "none"},
        {"divisor": "n", "features": 3, "sign": "largest", "ask": EVERYTHING},
        {"divisor": "n-1", "level": "medium", "features": 3},
        {"divisor": "n-1", "level": "hard", "size": 7, "ask": EVERYTHING},
        {"divisor": "n-1", "standardize": True, "ask": f"covariance,sds,{EVERYTHING}"},
    ],
)
def test_answers_worked_from_the_question_earn_full_marks_and_others_do_not(options):
    assignment = pcasteps.generate(count=8, seed=1, **options)
    rule = {name: options[name] for name in options.keys() & {"divisor", "standardize", "sign"}}
    for question, variant in zip(read_quiz(assignment.moodle()), assignment.variants, strict=True):
        assert f"Variant {variant.code}." in question.text
        assert ("largest entry" if "sign" in options else "first non-zero") in question.text
        worked = by_hand.answers(question.rows, **rule)
        for places in (2, 3):
            typed = by_hand.boxes(worked, assignment.asked, places)
            for box, value in zip(question.boxes, typed, strict=True):
                assert box.mark(value)[0] == 100
                assert box.mark(value + 0.1 + abs(value) / 10)[0] == 0 or abs(value) < 0.01


@pytest.mark.parametrize(
    ("mistake", "box", "words"),
    [
        ("wrong_divisor", 5, r"divided by \(n\)"),
        ("not_centered", 2, "means were not taken off"),
        ("shift_without_n", 4, r"not \(n\) times"),
        ("cross_term_sign", 3, "wrong sign"),
        ("not_normalized", 7, "not scaled to length 1"),
    ],
)
def test_a_predictable_wrong_answer_is_told_its_cause(mistake, box, words):
    assignment = pcasteps.generate(count=5, seed=2, divisor="n-1")
    for question in read_quiz(assignment.moodle()):
        typed = by_hand.boxes(by_hand.answers(question.rows, mistake=mistake), assignment.asked)
        percent, feedback = question.boxes[box].mark(typed[box])
        assert percent == 0 and words in feedback


@pytest.mark.parametrize(
    "options", [{}, {"level": "hard", "tolerance": "0.5%"}, {"case": "singular"}]
)
def test_a_box_accepts_just_what_the_marker_accepts(options):
    ask = "means,matrix,determinant,eigenvalues,explained"
    assignment = pcasteps.generate(seed=3, divisor="n-1", ask=ask, **options)
    (question,), (variant,) = read_quiz(assignment.moodle()), assignment.variants
    names = ["mean x", "mean y", "S_11", "S_12", "S_22", "det", "λ1", "λ2", "explained"]
    for name, box in zip(names, question.boxes, strict=True):
        _, true, reach, _ = max(
            box.answers[:2], key=lambda one: (one[0], one[2] * (one[1] < 1 or name != "explained"))
        )
        ends = (true - reach, true + reach)
        typed = {
            f"{end + k / 10**p:.{p}f}".rstrip("0")
            for end in ends
            for k in (-1, 0, 1)
            for p in (1, 2, 3)
        }
        outcomes = set()
        for text in typed:
            report = pcasteps.check(
                variant.rows, {name: text}, tolerance=assignment.tolerance, **assignment.convention
            )
            is_accepted = report.first_error is None
            assert (box.mark(float(text))[0] == 100) == is_accepted, (name, text)
            outcomes.add(is_accepted)
        assert outcomes == {True, False}


def test_the_weights_keep_the_marks_in_proportion():
    (question,) = read_quiz(pcasteps.generate(seed=1, ask="means=0.5,matrix=2,explained").moodle())
    weights = [box.weight for box in question.boxes]
    assert sum(weights[2:5]) == 2 * weights[5] == 4 * sum(weights[:2])


def test_no_answer_spills_out_of_its_box_and_the_solution_is_the_feedback():
    assignment = pcasteps.generate(count=3, seed=1, title="A/B <]]> & {1:NM:=1}")
    questions = read_quiz(assignment.moodle())
    assert len({question.category for question in questions}) == 1
    assert questions[0].category.startswith("$course$/top/A//B <]]> & {1:NM:=1} (")
    for question, variant in zip(questions, assignment.variants, strict=True):
        assert not re.search(r"[~#$]|%0|NM", question.text.replace(variant.code, ""))
        largest = assignment.solution(variant).answers["eigenvalues"][0]
        assert rf"\mathbf{{{largest}}}" in question.feedback
        for text in (question.text, question.feedback):
            signs = Counter(re.findall(r"\\[][()]", text.replace("\\\\", "")))
            assert signs[r"\("] == signs[r"\)"] and signs[r"\["] == signs[r"\]"]
            assert not re.search(r"&(?!amp;|lt;|gt;)", text)


def test_vectors_that_are_not_unique_are_refused():
    with pytest.raises(pcasteps.OptionError, match='Use ask="means,matrix,eigenvalues,explained"'):
        pcasteps.generate(seed=1, case="repeated").moodle()
    assert read_quiz(pcasteps.generate(seed=1, case="repeated", ask="eigenvalues").moodle())
