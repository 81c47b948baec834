"""The single numbers that an asked quantity is made of. Each gets a box to be written in."""

from collections.abc import Iterable
from typing import NamedTuple

from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import Index, quantity


class Entry(NamedTuple):
    """`at` counts from 0, as it does in a student's answers once they are read."""

    quantity: str
    at: Index

    def name(self, problem: Problem) -> str:
        """A name for it that the reader of answers knows."""
        numbers, row = [str(i + 1) for i in self.at], quantity(self.quantity)
        if row.is_symmetric:
            is_scaled = self.quantity == "matrix" and problem.convention.standardize
            return ("R_" if is_scaled else "S_") + "".join(numbers)
        stem = {"means": "mean", "sds": "sd", "eigenvalues": "eigenvalue", "scores": "score"}
        comma = "," * row.is_vector
        return f"{stem.get(self.quantity, self.quantity)}{comma} {','.join(numbers)}".strip()


def entries(asked: Iterable[str], problem: Problem) -> dict[str, list[Entry]]:
    return {name: [Entry(name, at) for at in quantity(name).entries(problem)] for name in asked}
