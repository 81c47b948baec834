"""A student's answer to one quantity, as plain numbers."""

from collections.abc import Sequence
from itertools import groupby
from math import hypot
from typing import NamedTuple

from pcasteps.answers.sheet import Reported
from pcasteps.engine.problem import Index, Problem
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import LENGTH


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

    @property
    def are_unit_vectors(self) -> bool:
        """Whether it is a table for the components in which each has length 1."""
        if self.quantity.axes != ("component", "variable"):
            return False
        rows = groupby(self.entries.items(), lambda entry: entry[0][0])
        return all(abs(hypot(*(x for _, x in row)) - 1) <= LENGTH for _, row in rows)

    @property
    def by_columns(self) -> "Answer | None":
        """A square table, read with a column for each component as many books print it."""
        entries = self.reported.entries
        turned = {at[::-1]: one for at, one in entries.items()}
        is_a_table = (
            self.quantity.axes == ("component", "variable") and not self.reported.is_numbered
        )
        if not is_a_table or turned.keys() != entries.keys():
            return None
        return answer_from(self.quantity, self.reported._replace(entries=turned))

    def fits_in(self, shape: Sequence[int]) -> bool:
        return all(max(along) < n for along, n in zip(zip(*self.at), shape))  # noqa: B905

    def has_the_shape_of(self, problem: Problem) -> bool:
        """Whether the problem has a place for each of its entries."""
        size = problem.size
        lengths = {"coefficient": size + 1, "point": max(problem.n, 1)}
        return self.fits_in([lengths.get(axis, size) for axis in self.quantity.axes])

    def lacking(self, problem: Problem) -> list[Index]:
        """The entries that a whole answer has, and this one has not."""
        given = set(self.at)
        if self.quantity.is_symmetric:
            given |= {at[::-1] for at in self.at}
        return [at for at in self.quantity.entries(problem) if at not in given]


def answer_from(quantity: Quantity, reported: Reported) -> Answer:
    at, numbers = zip(*sorted(reported.entries.items()), strict=True)
    values = [float(number.value) for number in numbers]
    return Answer(quantity, at, values, [number.places for number in numbers], reported)
