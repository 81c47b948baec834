"""One variant's answers, right and predictably wrong, ready to be printed."""

from collections.abc import Sequence
from functools import cached_property
from math import acos, cos, pi, radians
from typing import Any

from sympy import QQ

from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import quantity
from pcasteps.engine.symbols import symbols_for
from pcasteps.engine.tolerance import FEWEST_PLACES, LENGTH, Tolerance
from pcasteps.engine.truth import Truth
from pcasteps.exercises.entries import entries
from pcasteps.exercises.homework import Homework
from pcasteps.exercises.pitfalls import Pitfall, pitfalls
from pcasteps.mistakes.run import Run
from pcasteps.mistakes.stages import right_run
from pcasteps.working.expressions import Number
from pcasteps.working.lines import settle


class Key:
    def __init__(self, truth: Truth, homework: Homework):
        self.truth, self.tolerance = truth, Tolerance(homework.tolerance)
        self.entries = entries(homework.asked, truth.problem)
        self.values = {
            name: [quantity(name).true(truth, entry.at) for entry in parts]
            for name, parts in self.entries.items()
        }
        self.floats = {name: list(map(float, values)) for name, values in self.values.items()}

    def answers(self, places: int) -> dict[str, list[Number]]:
        return {
            name: [self.truth.quoted(value, places) for value in values]
            for name, values in self.values.items()
        }

    @cached_property
    def scales(self) -> dict[str, list[float]]:
        run, found = self._run, {}
        for name, parts in self.entries.items():
            row = quantity(name)
            whole = None if row.has_free_sign else run[name].tolist()
            found[name] = [row.scale(whole, run, entry.at) for entry in parts]
        return found

    @cached_property
    def tolerances(self) -> dict[str, list[float]]:
        """How far each entry may be from the truth, before half a unit in its last place."""
        return {
            name: list(map(self._reach, self.floats[name]))
            if quantity(name).is_vector
            else list(map(self.tolerance.of, scales))
            for name, scales in self.scales.items()
        }

    @property
    def within(self) -> dict[str, list[Number]]:
        """The tolerances that a key prints: all but the vectors', which go by angle. Four places
        decide every answer that is given to three."""
        return {
            name: [Number(QQ(round(x * 10**4), 10**4)) for x in values]
            for name, values in self.tolerances.items()
            if not quantity(name).is_vector
        }

    def off(self, name: str, values: Sequence[float]) -> list[int]:
        """The entries of an answer that are beyond the tolerance, however they are rounded."""
        gaps = (abs(a - b) for a, b in zip(values, self.floats[name], strict=True))
        near = self.tolerances[name]
        return [k for k, gap in enumerate(gaps) if gap > near[k] + 10**-FEWEST_PLACES]

    def telling(self, name: str, wrong: Sequence[float]) -> int:
        """The first entry of a wrong answer that is not also the right one."""
        return self.off(name, wrong)[0]

    def pitfalls(self) -> list[Pitfall]:
        found = pitfalls(self.truth.problem, self._run, self.entries, lambda *a: bool(self.off(*a)))
        if len(self.truth.groups) == len(self.truth.matrix):
            return found
        # With a repeated eigenvalue, other vectors than the key's are right too.
        return [one for one in found if not any(quantity(q).has_free_sign for q in one.values)]

    @cached_property
    def _run(self) -> Run:
        return right_run(self.truth)

    def _reach(self, entry: float) -> float:
        """How far one entry can move while its vector keeps within the angle and the length."""
        angle, turn = acos(min(abs(entry), 1)), radians(self.tolerance.degrees)
        ends = (cos(max(angle - turn, 0)), cos(min(angle + turn, pi)))
        return max(abs(end * (1 + side * LENGTH) - abs(entry)) for end in ends for side in (1, -1))


def wrong_number(value: float, places: int = FEWEST_PLACES) -> Any:
    """A faulty run's float, without its noise, rounded as a student would round it."""
    return settle(Number(QQ(round(value * 10**8), 10**8)), places)


def places_asked(digits: int | None) -> int:
    return 3 if digits is None else max(digits, FEWEST_PLACES)


def question_context(homework: Homework, digits: int | None) -> dict[str, Any]:
    """What the homework's templates can use. None of it depends on a variant's answers."""
    sample: Problem = homework.plan.sample()
    return {
        "title": homework.title,
        "plan": homework.plan,
        "convention": homework.plan.convention,
        "symbols": symbols_for(sample),
        "asked": homework.asked,
        "entries": entries(homework.asked, sample),
        "places": places_asked(digits),
        "tolerance": Tolerance(homework.tolerance),
        "numbers": lambda cells: list(map(_as_number, cells)),
        "wrong": lambda values: list(map(wrong_number, values)),
    }


def _as_number(cell: str) -> Number:
    return Number(QQ(int(cell.replace(".", "")), 10 if "." in cell else 1), cell.count(".") or None)
