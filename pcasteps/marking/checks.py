"""The marking rule's checks on one answer: complete, possible, and within tolerance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from math import atan2, degrees, dist, hypot, radians, sin
from operator import getitem, mul
from typing import Any, NamedTuple

import numpy as np

from pcasteps.engine.floats import Floats
from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import vector_name
from pcasteps.engine.stages.opening import LONGEST_TABLE
from pcasteps.engine.tolerance import LENGTH, NOISE, Tolerance, last_place
from pcasteps.marking.answer import Answer
from pcasteps.marking.run import Run, Stopped, Subspace, weights_of

FLOAT = 1e-15  # the share of the largest value that floats may lose


class Comparison(NamedTuple):
    """An answer beside one way of working its step: what each entry should be, how far it may be
    from that, and which are further. A vector agrees or not as a whole, by its `angle`."""

    expected: Sequence[float]
    allowed: Sequence[float]
    off: Sequence[int]
    agrees: bool
    angle: float | None = None


def is_complete(answer: Answer, problem: Problem, is_asked: bool = False) -> bool:
    """The 1s of a correlation matrix go without saying, and so does most of a long table. Unless
    the first component is asked for, any other will do in its place."""
    quantity, lacking = answer.quantity, answer.lacking(problem)
    if quantity.is_correlation(problem):
        return all(i == j for i, j in lacking)
    if "point" in quantity.axes and (
        problem.n > LONGEST_TABLE or _is_of_a_new_point(answer, problem)
    ):
        return True
    if lacking and (quantity.first_is_enough or quantity.is_projected) and not is_asked:
        given = Counter(map(quantity.component_of, answer.at))
        return (
            max(given.values()) >= Counter(map(quantity.component_of, quantity.entries(problem)))[0]
        )
    return not lacking


def _is_of_a_new_point(answer: Answer, problem: Problem) -> bool:
    return bool(problem.new_point) and answer.fits_in([1])


def impossibility(answer: Answer, problem: Problem) -> str | None:
    """Why the answer can't be true of any data, if it can't."""
    quantity, values = answer.quantity, answer.values
    if quantity.is_vector:
        return None if any(values) else "zero"
    noise = NOISE * max(map(abs, values))
    if quantity.is_symmetric:
        if quantity.is_correlation(problem):
            across = (x for (i, j), x in answer.entries.items() if i != j)
            if any(abs(x) > 1 + NOISE for x in across):
                return "correlation"
        values = [x for (i, j), x in answer.entries.items() if i == j]
    if any(x < quantity.least - noise for x in values):
        return "negative"
    if any(x > quantity.most + noise for x in values):
        return "over_one"
    is_all = quantity.least == 0 and quantity.axes and len(values) == problem.size
    return "zero" if is_all and not any(values) else None


def agreeing(run: Run, answer: Answer, tolerance: Tolerance) -> Comparison | None:
    """The first way of doing the step in this run that the answer is within tolerance of."""
    return next((one for one in comparisons(run, answer, tolerance) if one.agrees), None)


def comparisons(run: Run, answer: Answer, tolerance: Tolerance) -> Iterator[Comparison]:
    quantity = answer.quantity
    try:
        for way in run.redone(answer.name):
            if quantity.is_vector:
                if way.basis.shape[1] == len(answer.values) and answer.fits_in(way.basis.shape[1:]):
                    yield _by_angle(run, way, answer, tolerance)
            elif not answer.fits_in(way.shape):
                continue
            elif quantity.is_projected:
                has_two_tables = "point" in quantity.axes and len(run.problem.centred) > 1
                if has_two_tables and len(way) > 1 and answer.fits_in([1]):
                    continue  # one score is the new point's, and not the first of the data
                yield _by_entry(run, None, _projected(run, way, answer), answer, tolerance)
            else:
                whole = way.tolist()
                expected = [reduce(getitem, at, whole) for at in answer.at]
                yield _by_entry(run, whole, expected, answer, tolerance)
    except Stopped:
        return


def _by_entry(
    run: Run, whole: Any, expected: Sequence[float], answer: Answer, tolerance: Tolerance
) -> Comparison:
    scale, noise = answer.quantity.scale, FLOAT * max(map(abs, expected))
    allowed = [
        tolerance.allowance(scale(whole, run, at), value, places) + noise
        for at, value, places in zip(answer.at, answer.values, answer.places, strict=True)
    ]
    gaps = (abs(a - b) for a, b in zip(answer.values, expected, strict=True))
    off = [k for k, gap in enumerate(gaps) if not gap <= allowed[k] < np.inf]
    return Comparison(expected, allowed, off, not off)


def _by_angle(run: Run, way: Subspace, answer: Answer, tolerance: Tolerance) -> Comparison:
    vector, basis = answer.values, way.basis.tolist()
    weights = [sum(map(mul, row, vector)) for row in basis]
    along = [sum(map(mul, weights, column)) for column in zip(*basis, strict=True)]
    length, shadow = hypot(*vector), hypot(*along)
    angle = degrees(atan2(dist(vector, along), shadow))
    wanted = length if way.length is None else way.length
    expected = [x * wanted / shadow for x in along] if shadow else [x * wanted for x in basis[0]]
    gaps = [abs(a - b) for a, b in zip(vector, expected, strict=True)]
    halves = (last_place(x, places) / 2 for x, places in zip(vector, answer.places, strict=True))
    is_rounding = all(gap <= half + NOISE for gap, half in zip(gaps, halves, strict=True))
    is_near = angle <= tolerance.degrees + NOISE and abs(length - wanted) <= LENGTH * wanted + NOISE
    agrees = (is_rounding or is_near) and bool(length) == (way.length != 0)
    if len(basis) > 1 and not is_perpendicular(run, way, answer, tolerance):
        agrees = False
    allowed = [(radians(tolerance.degrees) + LENGTH) * wanted] * len(vector)
    off = [k for k, gap in enumerate(gaps) if gap > allowed[k]]
    return Comparison(expected, allowed, off, agrees, angle)


def is_perpendicular(run: Run, space: Subspace, answer: Answer, tolerance: Tolerance) -> bool:
    """In a repeated eigenvalue's space, to the student's earlier vectors. Either may be off."""
    names = map(vector_name, range(answer.quantity.component or 0))
    most = sin(radians(2 * tolerance.degrees)) + LENGTH
    inside = (space.basis @ run[name] for name in names if name in run.own)
    mine = space.basis @ answer.values
    return all(abs(other @ mine) <= most * hypot(*mine) for other in inside)


def _projected(run: Run, weights: Floats, answer: Answer) -> list[float]:
    """The entries for the student's own vectors. Where they gave none, any right one will do."""
    expected, axis = np.zeros(len(answer.at)), answer.quantity.axes.index("component")
    at, values = np.array(answer.at), np.array(answer.values)
    for k in set(at[:, axis].tolist()):
        mine, name = at[:, axis] == k, vector_name(k)
        rows, scores = weights_of(weights, k)[at[mine, 1 - axis]], values[mine]
        if own := run.own.get(name):
            options = [rows @ run[name] * sign for sign in ((1,) if own.has_sign else (1, -1))]
        else:
            options = [_best_in(way, rows, scores) for way in run.redone(name)]
        if not options:
            raise Stopped
        expected[mine] = min(options, key=lambda option: abs(option - scores).max())
    found: list[float] = expected.tolist()
    return found


def _best_in(space: Subspace, rows: Floats, scores: Floats) -> Floats:
    """The scores on the unit vector of this space that comes nearest to giving the student's."""
    if space.basis.shape[1] != rows.shape[1] or not np.isfinite(rows).all():
        raise Stopped
    on_basis = rows @ space.basis.T
    if len(space.basis) == 1:
        weights = np.sign(scores @ on_basis)
    else:
        weights = np.linalg.lstsq(on_basis, scores, rcond=None)[0]
    length = hypot(*weights)
    fitted: Floats = on_basis @ weights / length if length else on_basis[:, 0]
    return fitted
