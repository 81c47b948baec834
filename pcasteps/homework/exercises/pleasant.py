"""Which tables make good exercises. This sifts in floats; the answers come from the engine."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from pcasteps.engine.floats import Floats, correlations, eigenpairs
from pcasteps.homework.exercises.candidates import CEILING, REACH, Whole
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.soundness import APART, NOISE, Flags

LARGEST_IN_A_DIRECTION = {2: 5, 3: 7}  # as in (2, −5) or (2, 3, −6)
UNDER_THE_ROOT = (2, 3, 5, 6, 7, 10, 13, 17)


class Spectra(NamedTuple):
    """For each table: its matrix, its eigenvalues from the largest, and its vectors in rows."""

    matrices: Floats
    values: Floats
    vectors: Floats


def spectra(tables: Floats | Whole, plan: Plan) -> Spectra:
    if plan.convention.center:
        tables = tables - tables.mean(axis=2, keepdims=True)
    matrices = tables @ tables.transpose(0, 2, 1) / plan.divisor
    analysed = correlations(matrices) if plan.convention.standardize else matrices
    return Spectra(matrices, *eigenpairs(analysed))


def pleasant(tables: Whole, plan: Plan, width: float) -> Whole:
    """The tables that suit the plan's level and case."""
    if plan.case:  # it is found in whole numbers, and standardising keeps it
        plan = plan._replace(convention=plan.convention._replace(standardize=False))
    found = spectra(tables, plan)
    values = found.values
    if plan.level == "hard" and not plan.case:
        good = is_well_conditioned(found)
    else:
        deviations = tables - tables.mean(axis=2, keepdims=True)
        good = (abs(deviations) <= REACH * width).all(axis=(1, 2)) & deviations.any(axis=2).all(1)
        good &= values[:, 0] < CEILING * width**2 - NOISE
        good &= (values < NOISE).sum(axis=1) == (plan.case == "singular")
        if plan.has_whole_eigenvalues:
            good &= _is_whole(values).all(axis=1)
        else:
            good &= has_one_simple_surd(values)
    if plan.case != "repeated":
        good &= (values[:, :-1] > APART * values[:, 1:]).all(axis=1)
    if plan.case == "singular":
        good &= found.matrices.all(axis=(1, 2))
    if plan.has_whole_eigenvalues and plan.case != "repeated":
        good &= _has_short_directions(found.vectors, LARGEST_IN_A_DIRECTION[plan.features] * width)
    return tables[good]


def shows_the_mean(tables: Floats, plan: Plan) -> Flags:
    """Whether leaving the means in would move every eigenvector, and shift every score."""
    means = tables.mean(axis=2)
    along = abs(spectra(tables, plan).vectors @ means[:, :, None])[:, :, 0]
    shows: Flags = (along > 0.05 * np.linalg.norm(means, axis=1, keepdims=True)).all(axis=1)
    return shows


def in_units(steps: float, power: int) -> str:
    """A number of steps of 10 ** `power`, without a float's noise.

    >>> in_units(0.1 * 3, 0), in_units(12, 2), in_units(-1e-15, -1)
    ('0.3', '1200', '0')
    """
    return f"{Decimal(f'{steps:.6f}').scaleb(power).normalize() + 0:f}"


def _is_whole(values: Floats) -> Flags:
    is_whole: Flags = abs(values - values.round()) < NOISE
    return is_whole


def _has_short_directions(vectors: Floats, largest: float) -> Flags:
    scaled = vectors / abs(vectors).max(axis=2, keepdims=True)
    multiples = [_is_whole(scaled * k).all(axis=2) for k in range(1, int(largest) + 1)]
    are_short: Flags = np.any(multiples, axis=0).all(axis=1)
    return are_short


def has_one_simple_surd(values: Floats) -> Flags:
    """Two eigenvalues are (t ± k√r)/2 with a small r, and any other is whole."""
    is_surd = ~_is_whole(values)
    gap = np.where(is_surd, values, 0).max(axis=1) - np.where(is_surd, values, 1e9).min(axis=1)
    is_simple = _is_whole(gap[:, None] / np.sqrt(UNDER_THE_ROOT)).any(axis=1)
    has_one: Flags = is_simple & (is_surd.sum(axis=1) == 2)
    return has_one


def is_well_conditioned(found: Spectra) -> Flags:
    """Rounding moves no answer far, and no variable can be ignored."""
    values, size = found.values, found.values.shape[1]
    across = abs(correlations(found.matrices))[:, *np.triu_indices(size, 1)]
    is_good: Flags = (
        (values[:, :-1] > 1.6 * values[:, 1:]).all(axis=1)
        & (values[:, -1] > 0.05 * values[:, 0])
        & (across > 0.15).all(axis=1)
        & (abs(found.vectors[:, 0]) > 0.25).all(axis=1)
    )
    return is_good
