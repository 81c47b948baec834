"""The marking rule as intervals, for a platform that marks each box alone and by its value."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from fractions import Fraction
from math import ceil, floor, lcm

from pcasteps.engine.quantities import quantity
from pcasteps.engine.tolerance import last_place
from pcasteps.homework.key import Key, Pitfall
from pcasteps.homework.question import AnswerBox, Interval, QuestionPart

_SAME_TO = 6  # wrong values that agree to this many places are one value


def scale_for(asked: Mapping[str, float], boxes: Mapping[str, Sized]) -> int:
    """The least that the marks can be multiplied by, to give every box a whole number of them.

    >>> scale_for({"means": 1, "matrix": 3}, {"means": "xy", "matrix": "abc"})
    2
    """
    each = (Fraction(round(100 * marks), 100 * len(boxes[name])) for name, marks in asked.items())
    return lcm(*(marks.denominator for marks in each))


def parts_for(key: Key, marks: Mapping[str, float], places: int) -> list[QuestionPart]:
    """A part for each quantity that is asked, to be answered to so many `places`."""
    pitfalls = key.pitfalls()
    return [
        QuestionPart(name, worth, list(_boxes(key, name, pitfalls, places)), key.is_unique(name))
        for name, worth in marks.items()
    ]


def _boxes(key: Key, name: str, pitfalls: Sequence[Pitfall], places: int) -> Iterator[AnswerBox]:
    row, true = quantity(name), key.floats[name]
    mistaken = [(one.values[name], one.cause) for one in pitfalls if name in one.values]
    if row.has_free_sign:
        mistaken.append(([-value for value in true], "sign_rule"))
    causes: list[dict[float, list[str]]] = [{} for _ in true]  # for each entry, by wrong value
    for values, cause in mistaken:
        for k in key.off(name, values):
            known = causes[k].setdefault(round(values[k], _SAME_TO), [])
            if cause not in known:
                known.append(cause)
    for k, entry in enumerate(key.entries[name]):
        reach = key.tolerances[name][k] + 10**-places / 2
        accepted = _accepted(key, name, k, reach, places)
        if row.is_share:  # it may be given as a percentage, unless that could be a fraction
            percentages = (Interval(100 * one.middle, 100 * one.reach) for one in accepted)
            accepted += [_over_one(one) for one in percentages if one.middle + one.reach > 1]
        if name == "angle":  # half a turn gives the same axis
            accepted += [Interval(true[k] + turn, reach) for turn in (180, -180)]
        wrong = {Interval(value, reach): known for value, known in causes[k].items()}
        yield AnswerBox(entry, true[k], accepted, wrong)


def _over_one(interval: Interval) -> Interval:
    high = interval.middle + interval.reach
    is_over = interval.middle - interval.reach > 1
    return interval if is_over else Interval((1.001 + high) / 2, (high - 1.001) / 2)


def _accepted(key: Key, name: str, k: int, reach: float, places: int) -> list[Interval]:
    """What the marking rule accepts for a quantity's entry `k`.

    A platform can't see how many places were written. So the `reach` is that of the places asked
    for, and any shorter number just outside it that passes is listed by itself.
    """
    row, at, true = quantity(name), key.entries[name][k].at, key.floats[name][k]
    if row.is_vector:
        return [Interval(true, max(key.tolerances[name][k], last_place(true, 0) / 2))]
    least, most = row.least, row.most
    if row.is_symmetric and at[0] != at[1]:
        least, most = (-1, 1) if row.is_correlation(key.truth.problem) else (-most, most)
    low, high = max(true - reach, least), min(true + reach, most)
    if (low, high) == (true - reach, true + reach):
        accepted = [Interval(true, reach)]
    else:
        accepted = [Interval(true, 0.0), Interval((low + high) / 2, (high - low) / 2)]
    shorter = {
        round(nearest(end * 10**fewer) / 10**fewer, fewer): fewer
        for fewer in reversed(range(places))
        for nearest, end in ((floor, low), (ceil, high))
    }
    return accepted + [
        Interval(value, 0.0)
        for value, fewer in shorter.items()
        if not low <= value <= high
        and least <= value <= most
        and abs(value - true) <= key.tolerance.allowance(key.scales[name][k], value, fewer)
    ]
