"""Variables that have no covariance with the rest make a smaller problem of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine.symbols import Symbols
from pcasteps.engine.truth import structure
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Matrix, Symbol


class Block(NamedTuple):
    """Some of the variables, and the components that are made of them alone."""

    variables: Sequence[int]
    components: Sequence[int]

    def of(self, matrix: Matrix) -> Matrix:
        return Matrix([matrix.rows[i][j] for j in self.variables] for i in self.variables)

    def named(self, symbols: Symbols) -> list[Symbol]:
        return [symbols.variables[j] for j in self.variables]

    def is_equal_pair(self, truth: Truth) -> bool:
        """Whether it is two variables with the same diagonal entry, as standardised ones are."""
        diagonal = [truth.matrix[j][j] for j in self.variables]
        return len(diagonal) == 2 and bool(diagonal[0] == diagonal[1])

    def factors(self, truth: Truth) -> Sequence[structure.Factor]:
        """Of its polynomial. Scaling only the rows keeps correlations rational."""
        if len(self.variables) == truth.problem.size:
            return truth.factors
        rows, exact = [], truth.problem.exactly(truth.covariance)
        for i in self.variables:
            scale = truth.matrix[i][i] / truth.covariance[i][i]
            rows.append(tuple(exact[i][j] * scale for j in self.variables))
        return structure.factors(tuple(rows))


def whole(truth: Truth) -> Block:
    return Block(range(truth.problem.size), range(truth.problem.size))


def blocks(truth: Truth) -> list[Block]:
    """The smallest first. Even a repeated eigenvalue's true vectors each lie in one block."""
    if truth.problem.size == 2 and not truth.is_diagonal:
        return [whole(truth)]
    return [
        Block(some, [k for k, v in enumerate(truth.eigenvectors) if any(v[j] for j in some)])
        for some in sorted(structure.blocks(truth.covariance), key=len)
    ]
