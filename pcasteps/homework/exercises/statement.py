"""All that a student is told of one exercise, ready for `homework/statement.j2`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pcasteps.engine.problem import GivenMatrix, Problem
from pcasteps.engine.stages.opening import Data, data
from pcasteps.engine.symbols import symbols_for
from pcasteps.engine.truth.values import truth_of
from pcasteps.homework.exercises.exercise import Exercise, printable
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.tasks import REBUILT
from pcasteps.working.expressions import Expr, Matrix, Number, given
from pcasteps.working.lines import Line, line


class GivenWhole(NamedTuple):
    """A matrix, as `parts.matrix` prints it."""

    symbol: Expr
    matrix: Matrix
    statement: Line


class Statement(NamedTuple):
    """`opening` has the lines for any sums and stated values, as a solution opens with them."""

    rows: Sequence[Sequence[Number]]
    labels: Sequence[str]
    matrix: GivenWhole | None
    opening: Data | None
    project: Sequence[Number]
    along: Sequence[Number]

    def rebuilds(self, asked: Collection[str]) -> bool:
        """Whether an answer depends on how many components are kept."""
        return any(name in REBUILT for name in asked)


def statement_of(plan: Plan, exercise: Exercise, problem: Problem) -> Statement:
    symbols, whole = symbols_for(problem), None
    if isinstance(problem.given, GivenMatrix):
        symbol = symbols.covariance if problem.convention.standardize else symbols.matrix
        matrix = problem.with_roots or Matrix([map(given, row) for row in problem.given.entries])
        whole = GivenWhole(symbol, matrix, line(symbol, matrix))
    has_lines = exercise.sums or problem.stated.values or problem.stated.n
    return Statement(
        list(map(printable, exercise.rows)),
        exercise.labels,
        whole,
        data(truth_of(problem), symbols, with_products=True) if has_lines else None,
        printable(exercise.project or plan.project),
        printable(exercise.along or plan.along),
    )
