"""New exercises for a plan, each with any new point or direction that it is asked about."""

from collections.abc import Collection, Sequence
from math import ceil, floor

import numpy as np
from numpy.random import RandomState

from pcasteps.engine.floats import Floats
from pcasteps.engine.truth.values import Truth, truth_of
from pcasteps.homework.exercises.exercise import Cells, Exercise, numbers
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.pleasant import in_units
from pcasteps.homework.exercises.sampling import samples
from pcasteps.homework.exercises.starts import starts
from pcasteps.homework.exercises.story import Scale
from pcasteps.homework.exercises.variety import search

TRIES = 40
REACH = 6  # how many steps a new point may lie from the mean
OFF_THE_AXES = 0.15  # the least cosine with any axis, so that no score is 0 or the whole length


def exercises_for(
    plan: Plan, asked: Collection[str], count: int, random: RandomState, issued: Sequence[Exercise]
) -> list[Exercise]:
    """`count` of them, unlike each other and unlike those already issued."""
    if plan.own and plan.is_fixed:
        return [plan.own] * count
    source = samples if plan.own else search if plan.start == "points" else starts
    found = source(plan, asked, count, random, issued)
    return [_completed(one, plan, random) for one in found] if plan.draws - {"means"} else found


def _completed(exercise: Exercise, plan: Plan, random: RandomState) -> Exercise:
    truth = truth_of(plan.problem(exercise))
    if "project" in plan.draws:
        exercise = exercise._replace(project=_new_point(exercise, truth, plan, random))
    if "along" in plan.draws:
        whole = random.randint(-3, 5, (TRIES, plan.features))
        whole[:, 0], whole[:, -1] = abs(whole[:, 0]).clip(1), whole[:, -1] + (whole[:, -1] == 0)
        whole //= np.gcd.reduce(whole, axis=1)[:, None]
        exercise = exercise._replace(
            along=tuple(map(str, whole[_off_the_axes(whole.astype(float), truth)]))
        )
    return exercise


def _new_point(exercise: Exercise, truth: Truth, plan: Plan, random: RandomState) -> Cells:
    """Another row of the teacher's table, or else a whole number of steps from the mean."""
    means = np.array([_given(truth, "means", j, 0) for j in range(plan.features)])
    sds = np.array(
        [_given(truth, "sds", j, 1) if truth.problem.is_scaled else 1 for j in range(plan.features)]
    )
    if plan.own:
        points = [
            plan.own.rows[i] for i in random.permutation(len(plan.own.rows))[: TRIES + plan.size]
        ]
    else:
        columns = []
        for mean, (power, low, high) in zip(
            means, plan.scales or [Scale(0, -999, 999)] * plan.features, strict=True
        ):
            middle = min(max(round(mean / 10.0**power), ceil(low)), floor(high))
            ends = max(middle - REACH, ceil(low)), min(middle + REACH, floor(high))
            columns.append(
                [in_units(x, power) for x in random.randint(min(ends), max(ends) + 1, TRIES)]
            )
        points = list(zip(*columns, strict=True))
    old = {numbers(row) for row in exercise.rows}
    points = [point for point in points if numbers(point) not in old] or points
    prepared = (np.array(list(map(numbers, points)), dtype=float) - means) / sds
    return points[_off_the_axes(prepared, truth)]


def _given(truth: Truth, name: str, j: int, otherwise: float) -> float:
    is_known = truth.entries.is_settled(name, (j,))
    return float(truth.entries.value(name, (j,))) if is_known else otherwise


def _off_the_axes(vectors: Floats, truth: Truth) -> int:
    """Which is the first that lies clear of every principal axis, or else comes nearest to it."""
    along = abs(vectors @ np.array(truth.eigenvectors, dtype=float).T).min(axis=1)
    clearance = along / np.linalg.norm(vectors, axis=1).clip(1e-300)
    return int(clearance.clip(max=OFF_THE_AXES).argmax())
