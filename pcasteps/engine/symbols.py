"""The symbols of the working. The notation chooses the letter for each role."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine.problem import Problem
from pcasteps.working.expressions import Symbol

EIGENVALUE = Symbol("eigenvalue")
IDENTITY = Symbol("identity")
MEAN = Symbol("mean")
SD = Symbol("sd")
UNIT_VECTOR = Symbol("vector")
DIRECTION = Symbol("direction")
OTHER_CORRELATION = Symbol("γ")  # of a variable with a supplementary one

_FREE_LETTERS = frozenset("abxyzABXYZ")  # the working has a use for most of the others


class Symbols(NamedTuple):
    """A problem's own symbols. `are_names` says that each variable's symbol is its name."""

    variables: Sequence[Symbol]
    tags: Sequence[str]
    are_names: bool
    covariance: Symbol
    matrix: Symbol
    score: Symbol

    def pair(self, i: int, j: int) -> str:
        """The subscript of a matrix entry: xy, 12 or 1,12."""
        return ("," if len(self.tags) > 9 else "").join((self.tags[i], self.tags[j]))

    def coordinate(self, i: int, j: int) -> Symbol:
        """Variable j of point i: y₁, or x₁,₂ where the variables are numbered."""
        variable = self.variables[j]
        return variable.sub(f"{i + 1},{variable.index}" if variable.index else i + 1)


def symbols_for(problem: Problem) -> Symbols:
    names, convention = problem.names, problem.convention
    numbers = [str(j) for j in range(1, problem.size + 1)]
    are_letters = len(_FREE_LETTERS.intersection(names)) == len(names)
    stem = next((s for s in "xX" if list(names) == [s + j for j in numbers]), None)
    if are_letters or (problem.size == 2 and not stem):
        tags = list(names) if are_letters else ["x", "y"]
        variables = [Symbol(tag) for tag in tags]
    else:
        tags, variables = numbers, [Symbol(stem or "x", j) for j in numbers]
    covariance = Symbol("scatter" if convention.divisor == "none" else "covariance")
    is_correlation = convention.standardize or problem.stated.is_correlation
    matrix = Symbol("correlation") if is_correlation else covariance
    score = Symbol("t" if "z" in tags else "z")
    return Symbols(variables, tags, are_letters or bool(stem), covariance, matrix, score)


def labels_for(problem: Problem) -> Sequence[str | Symbol]:
    """The variables' names, set as they are in formulas if that is what the formulas use."""
    symbols = symbols_for(problem)
    return symbols.variables if symbols.are_names else problem.names
