"""A story names the variables, keeps them in range, and introduces the exercise."""

import json
import tomllib
from pathlib import Path

import numpy as np
import pytest

import pcasteps

EXAMPLES = sorted(Path("examples/stories").glob("*.toml"))
SEEDLINGS = Path("examples/stories/seedlings.toml")


def story(*ranges):
    return {"variables": [{"name": f"v {k}", "range": ends} for k, ends in enumerate(ranges)]}


@pytest.mark.parametrize(
    ("told", "step"),
    [
        *((tomllib.loads(path.read_text("utf-8")), 1) for path in EXAMPLES),
        (story([0, 6], [-5, 3]), 1),
        (story([0.5, 1.5], [20, 22]), 0.1),
        (story([1000, 5000], [200, 900]), 10),
    ],
)
def test_values_are_in_range_and_the_eigenvalues_stay_whole(told, step):
    low, high = np.array([one["range"] for one in told["variables"]]).T
    for variant in pcasteps.generate(count=12, seed=1, story=told, ask="new_point_scores").variants:
        data = np.array(variant.rows, dtype=float)
        points = np.vstack([data, np.array(variant.exercise.project, dtype=float)])
        assert (low <= points).all() and (points <= high).all()
        values = np.linalg.eigvalsh(np.cov(data.T / step) * 4)
        assert values == pytest.approx(values.round())


@pytest.mark.parametrize("start", ["points", "matrix", "eigenpairs"])
def test_variables_that_rise_together_are_positively_correlated(start):
    def signs(told):
        made = pcasteps.generate(count=8, seed=1, story=told, start=start, ask="explained")
        return {np.sign(made.solution(one).matrix[0, 1]) for one in made.variants}

    assert signs({"rise_together": True}) == {1}
    assert signs({"rise_together": False}) == {1, -1}


def test_ranges_that_are_too_narrow_say_what_to_relax():
    with pytest.raises(pcasteps.PcaStepsError, match="Wider ranges"):
        pcasteps.generate(count=20, seed=1, story=story([0, 1], [0, 1]))


def test_it_reaches_the_documents_and_students_may_use_its_names(tmp_path):
    assignment = pcasteps.generate(tmp_path, story=SEEDLINGS, ask="means", format="json")
    sheet, (variant,) = assignment.questions().render("markdown"), assignment.variants
    for words in ("Sunflower seedlings", "A botanist grew", "2027-03-05", "leaf span (cm)"):
        assert words in sheet
        assert words in (tmp_path / "students/questions.json").read_text("utf-8")
    assert "leaf span (cm)" in assignment.solutions().render("latex")
    height, span = np.array(variant.rows, dtype=float).mean(axis=0)
    (tmp_path / "in").mkdir()
    answers = f"Variant: {variant.code}\nmean leaf span = {span}\nmean of Height (cm) = {height}"
    (tmp_path / "in/Ann.txt").write_text(answers)
    assert pcasteps.grade(tmp_path / "assignment.json", tmp_path / "in").gradebook[0]["score"] == 1


def test_a_rerun_keeps_it_and_takes_new_words_but_no_new_variables(tmp_path):
    told = tomllib.loads(SEEDLINGS.read_text("utf-8"))
    first = pcasteps.generate(tmp_path, story=told, roster=["Ann"], title="Week 3")
    told |= {"due": "Monday", "introduction": "Costs $5 or $6.\n\n# 100% <b>"}
    pcasteps.generate(tmp_path, story=told)
    later = pcasteps.generate(tmp_path, roster=["Ann", "Bo"])
    assert later.variants[:1] == first.variants
    sheet = later.questions().render("html")
    assert all(words in sheet for words in ("Week 3", "Monday", "$5 or $6", "# 100% &lt;b&gt;"))
    assert json.loads((tmp_path / "assignment.json").read_text())["story"]["due"] == "Monday"
    told["variables"][0]["range"] = [10, 45]
    with pytest.raises(pcasteps.PcaStepsError, match="other variables"):
        pcasteps.generate(tmp_path, story=told)


def test_it_names_a_teachers_own_columns_only_in_their_order():
    told = {"variables": [{"name": "Y", "unit": "kg"}, {"name": "length"}]}
    with pytest.raises(pcasteps.PcaStepsError, match="order of the data"):
        pcasteps.generate(points="(1,2) (3,4) (5,9)", story=told)
    told["variables"].reverse()
    made = pcasteps.generate(points="(1,2) (3,4) (5,9)", story=told)
    assert made.solution(made.variants[0]).variables == ("length", "Y (kg)")


TWO = '[[variables]]\nname = "a"\n[[variables]]\nname = "b"\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title = Seedlings", "line 1"),
        ('intro = "x"', '"intro" is not a key'),
        ("", "nothing in it"),
        ("title = 3", "text in quotes"),
        ('introduction = "\\beta"', "U\\+0008"),
        ('[variables]\nname = "a"', r"\[\[variables\]\]"),
        (TWO + 'due = "Monday"', "variable 2: due belongs"),
        (TWO + "range = [9, 1]", "variable 2: range takes"),
        (TWO + "range = [1, inf]", "variable 2: range takes"),
        (TWO + "range = [1, 9]", '"a" has no range'),
        (TWO + '[[variables]]\nname = "A"', "two variables are called"),
    ],
)
def test_a_faulty_story_names_the_place_and_the_cause(tmp_path, text, cause):
    (tmp_path / "story.toml").write_text(text)
    with pytest.raises(pcasteps.PcaStepsError, match=f"story.toml.*{cause}"):
        pcasteps.generate(story=tmp_path / "story.toml")
