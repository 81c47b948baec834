"""Exercises that start from a matrix, from eigenpairs or from eigenvalues.

They are drawn in batches and sifted in floats. Where a story has ranges, a number here counts its
variable's steps until it is written.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import product
from math import ceil, floor, gcd, isqrt

import numpy as np
from numpy.random import RandomState

from pcasteps.engine.floats import Floats, correlations, eigenpairs
from pcasteps.errors import OptionError
from pcasteps.homework.exercises import pleasant, soundness
from pcasteps.homework.exercises.exercise import Exercise
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.pleasant import Spectra, in_units
from pcasteps.homework.exercises.soundness import APART, NOISE, Flags

BATCH, ROUNDS = 3_000, 60
SMALL, GROWTH, LARGEST = 10, 1.15, 150  # the numbers start small, and grow as those run out
ROUND_TOTALS = (10, 20, 25, 40, 50, 80, 100, 200, 250, 400, 500, 1000)  # shares of these are short
VECTOR_PLACES = 3
SDS_IN_A_RANGE = 3


def starts(
    plan: Plan, asked: Collection[str], count: int, random: RandomState, issued: Sequence[Exercise]
) -> list[Exercise]:
    """`count` exercises, each with a matrix or with eigenvalues that no other has."""
    seen, found, top = {one.given[0] for one in issued}, [], float(SMALL)
    for _ in range(ROUNDS):
        batch = _drawn(plan, round(top), random)
        good = soundness.has_a_clear_choice(batch.values, plan, asked) & _fit_the_ranges(
            batch, plan
        )
        good &= soundness.suits_the_story(batch.matrices, plan)
        if plan.start != "eigenvalues" and plan.case != "repeated":
            good &= soundness.has_clear_signs(batch.values, batch.vectors, plan, asked)
        given = batch.matrices if plan.start == "matrix" else batch.values
        _, firsts = np.unique(given.round(6) + 0.0, axis=0, return_index=True)
        for k in np.sort(firsts[good[firsts]]):
            matrix, values, vectors = (part[k] for part in batch)
            if (first := _first_line(matrix, values, plan)) not in seen:
                seen.add(first)
                found.append(Exercise(given=(first, *_rest(matrix, vectors, plan, random))))
                if len(found) == count:
                    return [found[k] for k in random.permutation(count)]
        top = min(top * GROWTH, LARGEST)
    raise OptionError(
        "homework.too_few", plan=plan, found=len(found) + len(issued), needed=count + len(issued)
    )


def specimen(plan: Plan) -> Exercise:
    """One of the plan's shape, for where the numbers don't matter."""
    steps = np.arange(plan.features)
    matrix = 0.5 ** abs(steps - steps[:, None])
    values, vectors = eigenpairs(matrix)
    plan, values = plan._replace(level="hard"), _rounded(values[None], 2)[0]
    rest = _rest(matrix, vectors, plan, RandomState(0))
    return Exercise(given=(_first_line(matrix, values, plan), *rest))


def _drawn(plan: Plan, top: int, random: RandomState) -> Spectra:
    """A batch of pleasant ones, whose variances are about `top` at most."""
    size = plan.features
    if plan.start == "eigenvalues":
        values = _eigenvalues(plan, top, random)
        # Only their total says anything of the variances.
        matrices = values.mean(axis=1)[:, None, None] * np.eye(size)
        return Spectra(matrices, values, matrices)
    if plan.has_whole_eigenvalues or (plan.start, plan.level) == ("eigenpairs", "medium"):
        return _from_directions(plan, top, random)
    upper = np.triu(random.uniform(-0.9, 0.9, (BATCH, size, size)), 1)
    matrices = np.eye(size) + upper + upper.transpose(0, 2, 1)
    sds = np.sqrt(random.uniform(1, top, (BATCH, size)))
    if plan.convention.standardize:
        matrices, sds = matrices.round(2), (2 * sds - 1).round()
    matrices = matrices * sds[:, :, None] * sds[:, None, :]
    if not plan.convention.standardize:
        matrices = matrices.round(int(plan.level == "hard"))
    analysed = correlations(matrices) if plan.convention.standardize else matrices
    found = Spectra(matrices, *eigenpairs(analysed))
    if plan.level == "hard":
        good = pleasant.is_well_conditioned(found)
    else:
        good = pleasant.has_one_simple_surd(found.values) & _are_apart(found.values).all(axis=1)
        good &= matrices.all(axis=(1, 2)) & (found.values[:, -1] > NOISE)
    if plan.start == "eigenpairs":
        found = found._replace(values=_rounded(found.values, 2))
    return Spectra(*(part[good] for part in found))


def _from_directions(plan: Plan, top: int, random: RandomState) -> Spectra:
    """Whole eigenvalues with whole directions. A matrix that is given must be whole too."""
    size, are_given = plan.features, plan.start == "eigenpairs"
    frames = _frames(size, plan.level == "easy" if are_given else None)
    if plan.case == "diagonal":
        frames = np.eye(size)[None]
    count = BATCH if are_given or size == 2 else 8 * BATCH  # few 3 × 3 matrices are whole
    vectors = frames[random.randint(len(frames), size=count)]
    order = random.rand(count, size, 1).argsort(axis=1)
    vectors = np.take_along_axis(vectors, order, axis=1)
    values = -np.sort(-random.randint(1, size * top + 1, (count, size))).astype(float)
    if plan.case == "repeated":
        values[:, 1] = values[np.arange(count), random.choice(range(0, size, 2), count)]
    elif plan.case == "singular":
        values[:, -1] = 0
    matrices = vectors.transpose(0, 2, 1) * values[:, None, :] @ vectors
    good = _are_apart(values).sum(axis=1) == size - 1 - (plan.case == "repeated")
    if not are_given:
        good &= (abs(matrices - matrices.round()) < NOISE).all(axis=(1, 2))
        has_zeros = plan.case == "diagonal" or (plan.case, size) == ("repeated", 2)
        good &= has_zeros or matrices.round().all(axis=(1, 2))
    matrices, values, vectors = matrices[good], values[good], vectors[good]
    if plan.case:  # as with points, it is found in whole numbers and then scaled to its level
        matrices = matrices * {"easy": 1, "medium": 0.5, "hard": 0.3}[str(plan.level)]
    if plan.convention.standardize:
        values, vectors = eigenpairs(correlations(matrices))
    return Spectra(matrices, values, vectors)


@cache
def _frames(size: int, have_whole_lengths: bool | None) -> Floats:
    """Sets of unit vectors at right angles, each along a direction in small whole numbers."""
    largest = 24 if have_whole_lengths and size == 2 else pleasant.LARGEST_IN_A_DIRECTION[size]
    every = product(range(-largest, largest + 1), repeat=size)
    whole = np.array([one for one in every if gcd(*one) == 1 and one > (0,) * size])
    frames = whole[np.argwhere(np.triu(whole @ whole.T == 0))]
    if size == 3:
        last = np.cross(frames[:, 0], frames[:, 1])
        last //= np.gcd.reduce(last, axis=1)[:, None]
        frames = np.concatenate([frames, last[:, None]], axis=1)
    lengths = np.linalg.norm(frames, axis=2, keepdims=True)
    good = ((frames != 0).sum(axis=2) > 1).all(axis=1) & (abs(frames) <= largest).all(axis=(1, 2))
    if have_whole_lengths is not None:
        good &= (lengths == lengths.round()).all(axis=(1, 2)) == have_whole_lengths
    if have_whole_lengths is False:
        good &= (lengths**2 < 30).all(axis=(1, 2))
    return np.asarray((frames / lengths)[good])


def _eigenvalues(plan: Plan, top: int, random: RandomState) -> Floats:
    """Each row falls, at a rate of its own."""
    size, places = plan.features, ("easy", "medium", "hard").index(str(plan.level))
    falls = random.uniform(0.05, 1, (BATCH, size)) * random.uniform(1, 7, (BATCH, 1)) / size
    shares = np.exp(-falls.cumsum(axis=1))
    shares /= shares.sum(axis=1, keepdims=True)
    if plan.convention.standardize:
        totals = np.full(BATCH, float(size))
    elif plan.level == "hard":
        totals = random.uniform(size, size * top, BATCH).round(2)
    else:
        totals = random.choice([one for one in ROUND_TOTALS if one <= size * top], BATCH)
    values = _rounded(shares * totals[:, None], places)
    return values[(values[:, :-1] > values[:, 1:] + NOISE).all(axis=1) & (values[:, -1] > 0)]


def _rounded(values: Floats, places: int) -> Floats:
    """The first of each row takes up the rounding, so that their total stays as it was."""
    near = values.round(places)
    near[:, 0] = (values.sum(axis=1) - near[:, 1:].sum(axis=1)).round(places)
    return near


def _are_apart(values: Floats) -> Flags:
    return values[:, :-1] > APART * values[:, 1:]


def _fit_the_ranges(found: Spectra, plan: Plan) -> Flags:
    if not plan.scales or (plan.start == "eigenvalues" and plan.convention.standardize):
        return np.ones(len(found.values), dtype=bool)
    most = np.array([(one.high - one.low) / SDS_IN_A_RANGE for one in plan.scales]) ** 2
    variances = found.matrices.diagonal(axis1=1, axis2=2)
    return np.asarray((variances <= (most.mean() if plan.start == "eigenvalues" else most)).all(1))


def _first_line(matrix: Floats, values: Floats, plan: Plan) -> str:
    powers = [one.power for one in plan.scales] or [0] * plan.features
    if plan.start == "matrix":
        rows = (
            _listed(row, [mine + other for other in powers])
            for row, mine in zip(matrix, powers, strict=True)
        )
        return f"S = [{'; '.join(rows)}]"
    power = 0 if plan.convention.standardize else 2 * powers[0]
    return f"eigenvalues = {_listed(values, [power] * plan.features)}"


def _rest(matrix: Floats, vectors: Floats, plan: Plan, random: RandomState) -> list[str]:
    """The vectors, and what centres and scales a point, as far as the exercise gives them."""
    scales, lines = plan.scales, []
    powers = [one.power for one in scales] or [0] * plan.features
    for k, vector in enumerate(vectors if plan.start == "eigenpairs" else (), 1):
        signed = vector * plan.convention.sign_for(vector.round(9).tolist(), k)
        lines.append(f"v{k} = ({_unit_vector(signed, plan)})")
    if "means" in plan.draws:
        ends = [(one.low, one.high) for one in scales] or [(0, 20)] * plan.features
        middles = [(floor((2 * low + high) / 3), ceil((low + 2 * high) / 3)) for low, high in ends]
        lines.append(f"mean = ({_listed((random.randint(a, b + 1) for a, b in middles), powers)})")
        if plan.start == "eigenpairs" and plan.convention.standardize:
            lines.append(f"sd = ({_listed(np.sqrt(matrix.diagonal()), powers)})")
    return lines


def _unit_vector(vector: Floats, plan: Plan) -> str:
    if plan.level == "hard":
        return ", ".join(f"{x:.{VECTOR_PLACES}f}" for x in vector.round(VECTOR_PLACES) + 0.0)
    scaled = vector / abs(vector).max()
    multiples = (scaled * k for k in range(1, 25))
    whole = next(one for one in multiples if abs(one - one.round()).max() < NOISE).round()
    square = round(whole @ whole)
    length = isqrt(square) if isqrt(square) ** 2 == square else f"sqrt({square})"
    return ", ".join(f"{x:.0f}/{length}" if x else "0" for x in whole)


def _listed(values: Iterable[float], powers: Iterable[int]) -> str:
    return ", ".join(map(in_units, values, powers))
