"""A student's answer to one quantity, as plain numbers."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from pcasteps.answers.sheet import Reported
from pcasteps.engine.problem import Index, Problem
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import LENGTH
from pcasteps.engine.truth.values import Truth


class Answer(NamedTuple):
    """The entries that were given: where each goes, its value, and the places it was written to."""

    quantity: Quantity
    at: Sequence[Index]
    values: Sequence[float]
    places: Sequence[int | None]
    reported: Reported

    @property
    def name(self) -> str:
        return self.quantity.name

    @property
    def entries(self) -> dict[Index, float]:
        return dict(zip(self.at, self.values, strict=True))

    def are_unit_vectors(self, problem: Problem) -> bool:
        """Whether it is a table of loadings in which each component has length 1. Standardised
        loadings have that for each variable, so a whole table of them must have it both ways."""
        if self.name != "loadings":
            return False
        is_square = len(self.at) == problem.size**2 and not self.reported.is_numbered
        squares: dict[tuple[int, int], float] = defaultdict(float)
        for at, x in self.entries.items():
            for axis in (0, 1) if is_square and problem.has_unit_variances else (0,):
                squares[axis, at[axis]] += x * x
        return all(abs(sqrt(total) - 1) <= LENGTH for total in squares.values())

    @property
    def by_columns(self) -> "Answer | None":
        """A square table, read the other way round, as many books print it."""
        entries = self.reported.entries
        turned = {at[::-1]: one for at, one in entries.items()}
        row = self.quantity
        is_a_table = len(set(row.axes)) == 2 and not (row.is_usual or self.reported.is_numbered)
        if not is_a_table or turned.keys() != entries.keys():
            return None
        return answer_from(self.quantity, self.reported._replace(entries=turned))

    def fits_in(self, shape: Sequence[int]) -> bool:
        return all(max(along) < n for along, n in zip(zip(*self.at), shape))  # noqa: B905

    def has_the_shape_of(self, problem: Problem) -> bool:
        """Whether the problem has a place for each of its entries."""
        size = problem.size
        lengths = {
            "coefficient": size + 1,
            "point": problem.n or problem.stated.score_shape[0] or 1,
        }
        return self.fits_in([lengths.get(axis, size) for axis in self.quantity.axes])

    def lacking(self, truth: Truth) -> list[Index]:
        """The entries that a whole answer has, and this one has not."""
        given = set(self.at)
        if self.quantity.is_symmetric:
            given |= {at[::-1] for at in self.at}
        return [at for at in self.quantity.wanted(truth) if at not in given]

    def is_whole(self, problem: Problem) -> bool:
        """Whether it leaves no entry for a later step to work out."""
        row, given = self.quantity, set(self.at)
        if row.is_projected or row.first_is_enough:
            return False
        return all(
            at in given or (row.is_symmetric and at[::-1] in given) for at in row.entries(problem)
        )


def answer_from(quantity: Quantity, reported: Reported) -> Answer:
    at, numbers = zip(*sorted(reported.entries.items()), strict=True)
    values = [float(number.value) for number in numbers]
    return Answer(quantity, at, values, [number.places for number in numbers], reported)
