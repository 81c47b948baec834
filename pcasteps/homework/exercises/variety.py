"""A set of exercises that are all pleasant and all different."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import RandomState

from pcasteps.engine.floats import Floats
from pcasteps.errors import OptionError
from pcasteps.homework.exercises.candidates import Whole, candidates
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.pleasant import pleasant, shows_the_mean, spectra

Rows = tuple[tuple[str, ...], ...]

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


def search(plan: Plan, count: int, random: RandomState, issued: Sequence[Rows] = ()) -> list[Rows]:
    """`count` tables of data, unlike each other and unlike those already issued."""
    total = count + len(issued)
    variety = Variety(plan, total)
    if issued:
        list(variety.admitted(np.array(issued, dtype=float).transpose(0, 2, 1), always=True))
    width = 1.0
    found: list[Floats] = []
    setbacks = 0
    while setbacks <= MOST_SETBACKS:
        lacking = count - len(found)
        for _ in range(ROUND):
            tables = pleasant(candidates(plan, width, random), plan, width)
            for table in variety.admitted(_dressed(tables, plan, total, random)):
                found.append(table)
                if len(found) == count:
                    return [_written(found[k]) for k in random.permutation(count)]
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
    tenths: Any = {"easy": 10, "medium": 5 if plan.case else 10, "hard": 1}[plan.level]
    if plan.level == "hard" and plan.case:
        tenths = random.choice((3, 7, 9), (count, 1, 1))
    tables = tables * tenths * random.choice((-1, 1), (count, size, 1))
    if plan.convention.center:  # the smallest value in each column is a little above 0
        step = 1 if plan.level == "hard" else 10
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


def _written(table: Floats) -> Rows:
    places = int((table != table.round()).any())
    return tuple(tuple(f"{x + 0.0:.{places}f}" for x in row) for row in table.T.tolist())
