"""The whole derivation: the stages in order, at the first precision that reaches the truth."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine.data import Data, data
from pcasteps.engine.eigenvalues import eigenvalues
from pcasteps.engine.eigenvectors import Eigenvectors, eigenvectors
from pcasteps.engine.lecture import Idea, why_eigenvectors
from pcasteps.engine.matrix import matrix
from pcasteps.engine.means import means
from pcasteps.engine.precision import Precision, precision_for
from pcasteps.engine.problem import Problem
from pcasteps.engine.projection import Depth, Projection, keep
from pcasteps.engine.projector import projector
from pcasteps.engine.quoted import eigenpairs, verification
from pcasteps.engine.result import Result, result
from pcasteps.engine.scaling import scaling
from pcasteps.engine.search import first_that_lands
from pcasteps.engine.symbols import Symbols, symbols_for
from pcasteps.engine.trace import Step, Trace
from pcasteps.engine.truth import Truth, truth
from pcasteps.engine.uncentred import uncentred
from pcasteps.working.expressions import Expr


class Solved(NamedTuple):
    """The steps as far as the shares, and the values that a projection carries on from."""

    precision: Precision
    steps: list[Step]
    result: Result
    sds: Sequence[Expr]
    values: Sequence[Expr]
    vectors: Eigenvectors | None


def derive(
    problem: Problem,
    digits: int | None = None,
    exact: bool = False,
    method: str = "shift",
    lecture: bool = False,
) -> Trace:
    """Work the problem so that every line follows from the last and ends on the true answer."""
    true, symbols = truth(problem, digits), symbols_for(problem)
    opening = data(true, symbols, with_products=method == "shift" or not true.means)
    kept = true.kept or (min(2, problem.size - 1) if lecture else None)

    def solve(precision: Precision) -> Solved:
        return _solve(opening, true, symbols, precision, method, lecture)

    def finish(solved: Solved, depth: Depth) -> Trace:
        projected = _project(solved, kept, true, symbols, depth)
        closing = solved.result._replace(uncentred=uncentred(true, solved.precision))
        steps = (*([Idea()] if lecture else []), *solved.steps, closing, *projected)
        return Trace(true, symbols, solved.precision, steps, kept, exact)

    projects = bool(kept or problem.new_point)
    return first_that_lands(solve, finish, precision_for(true, digits), true, exact, projects)


def _solve(
    opening: Data, true: Truth, symbols: Symbols, precision: Precision, method: str, lecture: bool
) -> Solved:
    steps: list[Step] = [opening]
    centre = means(opening, true, symbols, precision) if true.means else None
    if centre:
        steps.append(centre)
    steps.append(spread := matrix(opening, centre, true, symbols, precision, method))
    symbol, analysed = symbols.matrix, spread.matrix
    sds: Sequence[Expr] = ()
    if true.sds:
        steps.append(scaled := scaling(analysed, true, symbols, precision))
        analysed, sds = scaled.matrix, scaled.sds
    if lecture:
        steps += why_eigenvectors(symbol, analysed, precision.matrix_digits)
    if precision.quoted:
        steps.append(pairs := eigenpairs(analysed, true, precision))
        values, vectors = pairs.carried, None
    else:
        steps.append(roots := eigenvalues(symbol, analysed, true, precision))
        steps.append(vectors := eigenvectors(roots, true, symbols, precision))
        values = roots.carried
    if precision.quoted or (true.sds and not true.is_diagonal):
        steps.append(verification(symbol, analysed, values[0], true, precision))
    closing = result(symbol, analysed, values, true, precision)
    return Solved(precision, steps, closing, sds, values, vectors)


def _project(
    solved: Solved, kept: int | None, true: Truth, symbols: Symbols, depth: Depth
) -> list[Step]:
    problem, precision = true.problem, solved.precision
    steps: list[Step] = []
    if kept:
        steps.append(keep(kept, solved.result.shares[kept - 1].cumulative, true, precision))
    of_the_data = bool(kept and problem.points)
    if of_the_data or problem.new_point:
        onto = projector(kept or problem.size, solved.vectors, solved.sds, true, symbols, precision)
        projection = Projection(onto, solved.values, true, symbols, precision, depth)
        steps.append(scores := projection.scores(of_the_data))
        if of_the_data:
            steps.append(projection.reconstruction(scores.first))
    return steps
