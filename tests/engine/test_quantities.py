"""Every row of the table of quantities has all its parts, and they agree."""

import json
import re

import pytest

import pcasteps
from pcasteps.engine.quantities import STAGES, quantities
from pcasteps.render.wording import environment
from tests.homework.moodle import read_quiz
from tests.samples import ROOT

NAMES = list(quantities(3))
EVERYWHERE = {"name", "the", "short", "label", "entry", "task", "field", "example", "scale"}


@pytest.mark.parametrize("row", STAGES.values(), ids=lambda row: row.name)
def test_a_row_has_all_its_words_and_comes_after_what_it_needs(row):
    words = environment.wording().get_template(f"quantities/{row.name}.j2").module
    wanted = EVERYWHERE | {"negative"} if row.least == 0 else EVERYWHERE
    if row.has_free_sign and row.name != "vectors":
        wanted = wanted | {"signs"}
    assert {name for name in vars(words) if name[0] != "_"} == wanted
    assert words.scale or row.name == "vectors"
    assert all((ROOT / f"templates/steps/{step}.j2").is_file() for step in row.steps)
    earlier = list(STAGES)[: list(STAGES).index(row.name)]
    assert {*row.needs, *row.also_shows} <= set(earlier)


def test_no_words_are_left_without_a_row():
    assert {path.stem for path in (ROOT / "templates/quantities").iterdir()} == STAGES.keys()


@pytest.mark.parametrize("name", NAMES)
def test_a_quantity_is_set_solved_and_marked_whole(name, tmp_path):
    """Its key earns the mark in Moodle's boxes. Without its last entry, or doubled, it doesn't."""
    row, ask = quantities(3)[name], [name, "matrix"] if name == "covariance" else [name]
    assignment = pcasteps.generate(tmp_path, seed=1, features=3, standardize=True, ask=ask)
    (variant,), (key,) = assignment.variants, assignment.key().to_dict()["variants"]

    solution = pcasteps.solve(variant.rows, ask=name, **assignment.convention)
    assert set(row.steps) & {step.id for step in solution.steps}
    if row.key:
        assert set(key["answers"][name]) <= {
            f"{float(text):.3f}"
            for text in re.findall(r"-?[\d.]+", json.dumps(solution.answers[row.key]))
        }

    right = key["answers"][name]
    rest = [x for other, values in key["answers"].items() if other != name for x in values]
    (question,) = read_quiz(assignment.moodle())
    assert all(box.mark(float(x))[0] for box, x in zip(question.boxes, right + rest, strict=True))
    marks = []
    for typed in (right, [*right[:-1], ""], [str(2 * float(x) + 1) for x in right]):
        parts = "; ".join(f"part {k}: {x}" for k, x in enumerate(typed + rest, 1))
        (tmp_path / "quiz.csv").write_text(f"Name,Question 1,Response 1\nA,{variant.code},{parts}")
        grades = pcasteps.grade(assignment, tmp_path / "quiz.csv")
        marks.append(grades.gradebook[0][name] or 0)
        assert grades.feedback(grades.results[0]).render().startswith("# Marking report")
    is_last_known = row.is_correlation(solution.trace.problem)  # a 1 on the diagonal
    assert marks == [1, int(is_last_known), 0]


@pytest.mark.parametrize(
    ("ask", "options", "steps"),
    [
        ("means", {}, "data means"),
        ("sds", {"standardize": True}, "data means matrix scaling"),
        ("trace", {"center": False}, "data matrix eigenvalues"),
        ("v1", {}, "data means matrix eigenvalues eigenvectors"),
        (
            "scores",
            {},
            "data means matrix eigenvalues eigenvectors result keep scores reconstruction",
        ),
    ],
)
def test_a_solution_stops_at_what_is_asked(ask, options, steps):
    solution = pcasteps.solve([(4, 11), (8, 4), (13, 5), (7, 14)], ask=ask, exact=True, **options)
    assert [step.id for step in solution.steps] == steps.split()
    assert bool(solution.files("a.md").keys() - {*solution.files("a.md", figures=False)}) == (
        "result" in steps
    )
    assert solution.to_dict()["exact"]["eigenvalues"]
    assert r"\pcaPercent" in solution.render(macros=True)


def test_what_is_no_step_cannot_be_solved_for():
    with pytest.raises(pcasteps.OptionError, match="sds is no step"):
        pcasteps.solve([(4, 11), (8, 4), (13, 5)], ask="sds")
