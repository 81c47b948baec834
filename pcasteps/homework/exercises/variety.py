"""A set of exercises that are all pleasant and all different."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import RandomState

from pcasteps.engine.floats import Floats
from pcasteps.errors import OptionError
from pcasteps.homework.exercises.candidates import Whole, candidates
from pcasteps.homework.exercises.exercise import Exercise
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.pleasant import pleasant, shows_the_mean, spectra
from pcasteps.homework.exercises.soundness import NOISE, has_a_clear_choice, suits_the_story

USUAL_CLASS = 200  # the numbers are widened only for a larger set than this
ROUND, MOST_SETBACKS = 20, 5  # batches in a round, and rounds that may find too little


class Variety:
    """Counts what the exercises so far have in common, and turns away more of the same."""

    def __init__(self, plan: Plan, total: int):
        self.plan = plan
        self.seen: Counter[tuple[str, bytes]] = Counter()
        has_few_directions = plan.case or plan.convention.standardize
        self.most = {
            "data": 1,
            "matrix": 1,
            "eigenvalues": max(1, total // 66),
            "direction": total if has_few_directions else max(2, total // 7),
        }

    def admitted(self, tables: Floats, always: bool = False) -> Iterator[Floats]:
        found = spectra(tables, self.plan)
        first = found.vectors[:, 0]
        traits = {
            "matrix": found.matrices.round(6),
            "eigenvalues": found.values.round(3),
            "direction": (first[:, :, None] * first[:, None, :]).round(2),  # whatever its sign
            "data": np.sort((tables - tables.mean(axis=2, keepdims=True)).round(6), axis=2),
        }
        traits["data"] = np.concatenate([traits["data"], traits["matrix"]], axis=2)
        traits = {name: values + 0.0 for name, values in traits.items()}  # −0.0 has other bytes
        for k, table in enumerate(tables):
            keys = [(name, values[k].tobytes()) for name, values in traits.items()]
            if always or all(self.seen[key] < self.most[key[0]] for key in keys):
                self.seen.update(keys)
                yield table

    def loosen(self) -> None:
        """Share eigenvalues more. A special case has so few matrices that they are shared too."""
        self.most["eigenvalues"] *= 4 if self.plan.case else 2
        self.most["matrix"] *= 4 if self.plan.case else 1


def search(
    plan: Plan, asked: Collection[str], count: int, random: RandomState, issued: Sequence[Exercise]
) -> list[Exercise]:
    """`count` tables of data, unlike each other and unlike those already issued."""
    total = count + len(issued)
    variety = Variety(plan, total)
    powers = [one.power for one in plan.scales] or [0] * plan.features
    if issued:
        steps = np.array([one.rows for one in issued], dtype=float) / 10.0 ** np.array(powers)
        list(variety.admitted(steps.transpose(0, 2, 1), always=True))
    width = 1.0
    found: list[Floats] = []
    setbacks = 0
    while setbacks <= MOST_SETBACKS:
        lacking = count - len(found)
        for _ in range(ROUND):
            tables = pleasant(candidates(plan, width, random), plan, width)
            points = _dressed(tables, plan, total, random)
            matrices, values, _ = spectra(points, plan)
            are_sound = has_a_clear_choice(values, plan, asked) & suits_the_story(matrices, plan)
            for table in variety.admitted(points[are_sound]):
                found.append(table)
                if len(found) == count:
                    return [_written(found[k], powers) for k in random.permutation(count)]
        if lacking - (count - len(found)) < min(0.15 * lacking, 200):
            setbacks += 1
            variety.loosen()
            width *= 1.2 if total > USUAL_CLASS else 1
    raise OptionError("homework.too_few", plan=plan, found=len(found) + len(issued), needed=total)


def _dressed(tables: Whole, plan: Plan, total: int, random: RandomState) -> Floats:
    """The tables, reordered, reflected and given means. Scarce ones are used more than once."""
    are_scarce = len(tables) < 100 and (plan.level != "hard" or plan.case)
    tables = np.tile(tables, (4 + total // 150 if are_scarce else 1, 1, 1))[: 50 + 5 * total]
    count, size, n = tables.shape
    tables = np.take_along_axis(tables, random.rand(count, size, 1).argsort(axis=1), axis=1)
    tables = np.take_along_axis(tables, random.rand(count, 1, n).argsort(axis=2), axis=2)
    tenths: Any = {"easy": 10, "medium": 5 if plan.case else 10, "hard": 1}[str(plan.level)]
    if plan.level == "hard" and plan.case:
        tenths = random.choice((3, 7, 9), (count, 1, 1))
    tables = tables * tenths * random.choice((-1, 1), (count, size, 1))
    step = 1 if plan.level == "hard" else 10
    if plan.scales:
        tables = _in_range(tables, plan, step, random)
    elif plan.convention.center:  # the smallest value in each column is a little above 0
        lifts = (
            random.randint(0, 60 // step, (count, size, 1)) - tables.min(2, keepdims=True) // step
        )
        tables = tables + step * lifts
    points: Floats = tables / 10
    if plan.case:
        return points
    have_no_twins = (points[:, :, :, None] == points[:, :, None, :]).all(axis=1).sum((1, 2)) == n
    good: Floats = points[shows_the_mean(points, plan) & (have_no_twins | (n > 10))]
    return good


def _in_range(tables: Whole, plan: Plan, step: int, random: RandomState) -> Whole:
    """Those that fit the story's ranges, each column moved by whole steps to somewhere in its own.

    The tables and the `step` are in tenths.
    """
    low, high = 10 * np.array([[[one.low], [one.high]] for one in plan.scales]).transpose(1, 0, 2)
    least = np.ceil((low - tables.min(axis=2, keepdims=True)) / step - NOISE)
    most = np.floor((high - tables.max(axis=2, keepdims=True)) / step + NOISE)
    # The mean of two draws is seldom near an end, where real values seldom all are.
    lifts = least + np.floor(random.rand(2, *least.shape).mean(axis=0) * (most - least + 1))
    lifts *= plan.convention.center
    fit = ((least <= lifts) & (lifts <= most)).all(axis=(1, 2))
    return np.asarray((tables + step * lifts.astype(np.int64))[fit])


def _written(table: Floats, powers: Sequence[int]) -> Exercise:
    has_tenths = int((table != table.round()).any())
    columns = (
        [f"{x * 10.0**power + 0.0:.{max(has_tenths - power, 0)}f}" for x in column]
        for column, power in zip(table.tolist(), powers, strict=True)
    )
    return Exercise(tuple(zip(*columns, strict=True)))
