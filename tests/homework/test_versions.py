"""A few versions, shared by a class."""

from collections import Counter
from itertools import pairwise

import pytest

import pcasteps
from tests.homework import by_hand

CLASS = [f"Student {letter}" for letter in "ABCDEFGHIJ"]
ASKED = ["means", "matrix", "eigenvalues"]


def made(folder, **options):
    return pcasteps.generate(folder, seed=1, divisor="n-1", ask=ASKED, format="json", **options)


def graded(folder, *responses):
    """Each response is a name, a code, and the variant that was worked."""
    lines = ["\t".join(["name", "variant", *ASKED])]
    for name, code, variant in responses:
        lines.append("\t".join([name, code, *by_hand.cells(by_hand.answers(variant.rows), ASKED)]))
    (folder / "in.tsv").write_text("\n".join(lines))
    return pcasteps.grade(folder / "assignment.json", folder / "in.tsv").gradebook


def test_neighbours_differ_and_the_numbers_stay_level_as_students_join(tmp_path):
    roster = CLASS[:8]
    before = made(tmp_path, roster=roster, versions=4).variants
    assert all(one.code != other.code for one, other in pairwise(before))
    for place, name in ((1, "Late One"), (5, "Late Two"), (0, "Late Three")):
        roster.insert(place, name)
        variants = pcasteps.generate(tmp_path, roster=roster).variants
        assert variants[:8] == before
        takers = Counter((one.code, one.rows) for one in variants).values()
        assert len(takers) == 4 and max(takers) - min(takers) == 1
        codes = {one.student.name: one.code for one in variants}
        if name != "Late Three":
            assert all(codes[one] != codes[other] for one, other in pairwise(roster))


def test_a_version_that_nobody_needed_is_made_for_a_late_student(tmp_path):
    made(tmp_path, roster=CLASS[:2], versions=3)
    variants = pcasteps.generate(tmp_path, roster=CLASS[:5]).variants
    assert sorted(Counter(one.code for one in variants).values()) == [1, 2, 2]


@pytest.mark.parametrize("roster", [CLASS[:5], None])
def test_sharing_a_code_is_no_cause_for_review(tmp_path, roster):
    variants = made(tmp_path, roster=roster, versions=3).variants
    dealt = variants if roster else [variants[0]] * 2
    rows = graded(tmp_path, *((name, v.code, v) for name, v in zip(CLASS, dealt, strict=False)))
    assert [(row["score"], row["review"]) for row in rows] == [(3, "")] * len(dealt)


def test_another_version_is_noticed_and_a_code_alone_is_nobodys(tmp_path):
    a, b, c, d = made(tmp_path, roster=CLASS[:4], versions=2).variants
    rows = graded(tmp_path, (CLASS[0], b.code, b), (CLASS[2], c.code, c), ("", d.code, d))
    by_name = {row["name"]: row for row in rows}
    assert by_name[CLASS[0]]["variant"] == a.code and by_name[CLASS[0]]["score"] == 0
    assert "other_code" in by_name[CLASS[0]]["review"]
    assert "other_variant" in by_name[CLASS[0]]["review"]
    assert (by_name[CLASS[2]]["score"], by_name[CLASS[2]]["review"]) == (3, "")
    assert [by_name[CLASS[k]]["review"] for k in (1, 3)] == ["may_be_theirs"] * 2


def test_the_teachers_own_problem_needs_no_code(tmp_path):
    (variant,) = made(tmp_path, data="examples/exam.csv").variants
    rows = graded(tmp_path, ("Ann", "", variant), ("Bo", variant.code, variant))
    assert [(row["score"], row["review"]) for row in rows] == [(3, "")] * 2
