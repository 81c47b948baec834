"""The marking rule's checks on one answer: complete, possible, and within tolerance."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from math import atan2, degrees, dist, hypot, isnan, radians, sin
from operator import getitem, mul
from typing import Any, NamedTuple

import numpy as np

from pcasteps.engine.floats import Floats
from pcasteps.engine.problem import Index, Problem
from pcasteps.engine.quantities import FURTHER, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.stages.opening import LONGEST_TABLE
from pcasteps.engine.tolerance import LENGTH, NOISE, Tolerance, last_place
from pcasteps.engine.truth.values import Truth
from pcasteps.marking.answer import Answer
from pcasteps.marking.run import Run, Stopped, Subspace, place_in, weights_of

FLOAT = 1e-15  # the share of the largest value that floats may lose


class Comparison(NamedTuple):
    """An answer beside one way of working its step: what each entry should be, how far it may be
    from that, and which are further. A vector agrees or not as a whole, by its `angle`."""

    expected: Sequence[float]
    allowed: Sequence[float]
    off: Sequence[int]
    agrees: bool
    angle: float | None = None
    vectors: Mapping[int, Floats] = {}  # those of a repeated eigenvalue that the answer implies


def is_complete(answer: Answer, truth: Truth, is_asked: bool = False) -> bool:
    """The 1s of a correlation matrix go without saying, and so does most of a long table. Of
    what isn't asked for, any one component will do, and of a further row with no sign any part."""
    quantity, problem, lacking = answer.quantity, truth.problem, answer.lacking(truth)
    if quantity.is_correlation(problem):
        return all(i == j for i, j in lacking)
    if "point" in quantity.axes and (
        problem.n > LONGEST_TABLE or is_of_a_new_point(answer, problem)
    ):
        return True
    if lacking and not is_asked and quantity.name in FURTHER and not quantity.is_projected:
        return True
    if lacking and not is_asked and (quantity.first_is_enough or quantity.is_projected):
        given = Counter(map(quantity.component_of, answer.at))
        return max(given.values()) >= max(
            Counter(map(quantity.component_of, quantity.wanted(truth))).values()
        )
    return not lacking


def is_of_a_new_point(answer: Answer, problem: Problem) -> bool:
    return answer.name == "scores" and bool(problem.new_point) and answer.fits_in([1])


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
    if quantity.least == -1 and any(abs(x) > 1 + noise for x in values):
        return "correlation"
    if any(x < quantity.least - noise for x in values):
        return "negative"
    if any(x > quantity.most + noise for x in values):
        return "over_one"
    is_all = quantity.least == 0 and len({*quantity.axes}) == 1 and len(values) == problem.size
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
            elif not answer.fits_in(way.shape if quantity.axes[1:] else way.shape[-1:]):
                continue
            elif quantity.is_projected:
                has_two_tables = "point" in quantity.axes and len(run.problem.centred) > 1
                if has_two_tables and len(way) > 1 and answer.fits_in([1]):
                    continue  # one score is the new point's, and not the first of the data
                expected, vectors = _projected(run, way, answer)
                yield _by_entry(run, None, expected, answer, tolerance)._replace(vectors=vectors)
            else:
                whole = way.tolist()
                expected = [reduce(getitem, at, whole) for at in answer.at]
                yield _by_entry(run, whole, expected, answer, tolerance)
    except Stopped:
        return


def scales_of(
    row: Quantity, whole: Any, run: Run, places: Sequence[Index], expected: Sequence[float]
) -> list[float]:
    """Where the question doesn't settle one, it is the size of the largest entry."""
    scales = [row.scale(whole, run, at) for at in places]
    return [max(map(abs, expected)) if isnan(scale) else scale for scale in scales]


def _by_entry(
    run: Run, whole: Any, expected: Sequence[float], answer: Answer, tolerance: Tolerance
) -> Comparison:
    scales = scales_of(answer.quantity, whole, run, answer.at, expected)
    noise = FLOAT * max(map(abs, expected))
    allowed = [
        tolerance.allowance(scale, value, places) + noise
        for scale, value, places in zip(scales, answer.values, answer.places, strict=True)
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


def _projected(run: Run, weights: Floats, answer: Answer) -> tuple[list[float], dict[int, Floats]]:
    """The entries for the student's own vectors. Where they gave none, any right one will do, as
    long as those of a repeated eigenvalue are at right angles. These are returned too."""
    row, expected, values = answer.quantity, np.zeros(len(answer.at)), np.array(answer.values)
    components = np.array([row.component_of(at) for at in answer.at])
    places = np.array([place_in(row, at) for at in answer.at])
    implied: dict[int, Floats] = {}
    for k in sorted(set(components.tolist())):
        mine, name = components == k, vector_name(k)
        rows, scores = weights_of(weights, k)[places[mine]], values[mine]
        spaces = [] if name in run.own else run.redone(name)
        is_repeated = any(len(space.basis) > 1 for space in spaces)
        if own := run.own.get(name):
            options = [run[name] * sign for sign in ((1,) if own.has_sign else (1, -1))]
        else:
            others = [*run.own_vectors(), *implied.values()] if is_repeated else []
            options = [_best_in(space.beside(others), rows, scores) for space in spaces]
        if not options:
            raise Stopped
        vector = min(options, key=lambda option: abs(rows @ option - scores).max())
        expected[mine] = rows @ vector
        implied |= {k: vector} if is_repeated else {}
    return expected.tolist(), implied


def _best_in(space: Subspace, rows: Floats, scores: Floats) -> Floats:
    """The unit vector of this space that comes nearest to giving the student's scores."""
    if space.basis.shape[1] != rows.shape[1] or not np.isfinite(rows).all():
        raise Stopped
    on_basis = rows @ space.basis.T
    if len(space.basis) == 1:
        weights = np.sign(scores @ on_basis)
    else:
        weights, _, rank, _ = np.linalg.lstsq(on_basis, scores, rcond=NOISE)
        if rank < len(weights) and (spare := 1 - weights @ weights) > 0:  # as of a single point
            weights = weights + np.linalg.svd(on_basis.T @ on_basis)[2][-1] * spare**0.5
    length = hypot(*weights)
    fitted: Floats = weights @ space.basis / length if length else space.basis[0]
    return fitted
