"""Real exam and textbook questions, each solved by the commands that a teacher would type.

`exam_questions.json` has each question's source, and for each command the figures that the solution
must print, what it says in words, and its plots. The commands and what a question `lacks` are
model-labelled. Parts that are out of scope are left aside: powers of a matrix, regression on
components, parallel analysis and proofs.
"""

import json
from pathlib import Path

import pytest

from pcasteps.render import figures
from tests.calculator import redo
from tests.calculator.arithmetic import value_of
from tests.calculator.document import Display, blocks
from tests.calculator.parsing import parse
from tests.promises.cases import Case
from tests.promises.checking import assert_sound, entries_in
from tests.promises.true_entries import BY_COLUMN, BY_ROW

QUESTIONS = json.loads(Path(__file__).with_name("exam_questions.json").read_text("utf-8"))
COMMANDS = {
    f"{question['id']} {k}": command
    for question in QUESTIONS
    for k, command in enumerate(question["commands"], 1)
}
UNSIGNED = ("variable_contributions", "variable_cos2", "contributions", "cos2")
# A question that asks for one of these wants it printed. The other figures are checked if they are.
ALWAYS = ("kept", "deflated", "variance_along", "new_point_scores", "constants")


def case_for(command):
    rows = command.get("points") or [["0"] * command["size"]]
    given = "points" if "points" in command else "withheld"
    return Case(rows, command["options"], given, command.get("given", {}))


def printed(text):
    """Each answer's entries. The calculator doesn't count a deflated matrix among its answers."""
    answers = redo(text).answers
    displays = (block.tex for block in blocks(text, "markdown") if isinstance(block, Display))
    for line in (line for tex in displays if tex.startswith("M_1") for line in parse(tex)):
        answers.append(("deflated", (), line.sides[-1]))
    is_scaled = any(name == "matrix" for name, *_ in answers)
    for name, at, cell in entries_in(answers):
        yield "matrix" if name == "covariances" and not is_scaled else name, at, cell


def expected_at(figure, at):
    for index in at:
        figure = figure[index] if figure and index < len(figure) else None
    return figure


@pytest.mark.parametrize("name", COMMANDS)
def test_the_solution_is_sound_and_has_the_expected_figures(name):
    command = COMMANDS[name]
    case = case_for(command)
    assert_sound(case)
    solution, signs = case.solve(), {}
    for quantity, at, cell in printed(solution.render("markdown")):
        expected = expected_at(command["figures"].get(quantity), at)
        if expected is None or cell is None:
            continue
        slack = abs(expected) / 100 if quantity == "determinant" else 0.00051
        k = at[0] if quantity in BY_ROW else at[-1] if quantity in BY_COLUMN else None
        possible = signs.setdefault(
            (quantity, k), {1} if k is None or quantity in UNSIGNED else {1, -1}
        )
        possible &= {sign for sign in (1, -1) if abs(sign * value_of(cell) - expected) <= slack}
        assert possible, (quantity, at, cell.text, expected)
    compared = {quantity for quantity, _ in signs}
    assert compared >= {*ALWAYS} & {*command["figures"]}
    assert compared or not command["figures"]
    text = " ".join(solution.render("text").split())
    assert [words for words in command.get("says", ()) if words not in text] == []
    assert {*command.get("plots", ())} <= {*figures.included(solution.trace)}


def test_how_many_are_fully_worked():
    assert len(QUESTIONS) == 60
    assert [question["id"] for question in QUESTIONS if "lacks" in question] == [
        "q15",
        "q45",
        "r04",
    ]
    assert max(len(question["commands"]) for question in QUESTIONS) == 2
