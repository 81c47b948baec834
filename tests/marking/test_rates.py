"""A quick sample of the simulation. The docs give the rates for a large one."""

from collections import Counter

from tests.marking.rates import KINDS
from tests.marking.students import FAMILIES


def measured(kind, count):
    return sum((Counter(dict(KINDS[kind](family, count))) for family in FAMILIES), Counter())


def test_right_work_at_three_places_gets_full_marks():
    tally = measured("3 places", 100)
    assert tally["full_marks"] >= 0.999 * tally["students"] > 330
    assert tally["at_most_one_lost"] == tally["shifted_far"] > 0


def test_right_work_at_two_places_gets_full_marks():
    tally = measured("2 places", 100)
    assert tally["full_marks"] >= 0.99 * tally["students"] > 300


def test_a_slip_of_three_tolerances_never_passes():
    tally = measured("a slip of three tolerances", 150)
    assert (tally["students"], tally["passes"]) == (600, 0)


def test_a_planted_mistake_is_placed_and_named():
    tally = measured("one mistake", 136)
    assert tally["right_step"] >= 0.995 * tally["students"] > 450
    assert tally["right_name"] >= 0.98 * tally["students"]
    assert tally["wrong_name"] < 0.005 * tally["students"]


def test_an_invented_sheet_earns_no_follow_through():
    tally = measured("invented", 50)
    assert (tally["sheets"], tally["vectors"]) == (100, 100)
    assert (
        tally["sheets_earn"] + tally["vectors_earn"] <= 1
    )  # one may be a known mistake's by chance
