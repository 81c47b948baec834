"""The whole derivation: the stages in order, at the first precision that reaches the truth."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pcasteps.engine.data import Data, data
from pcasteps.engine.eigenvalues import Eigenvalues, eigenvalues
from pcasteps.engine.eigenvectors import Eigenvectors, eigenvectors
from pcasteps.engine.lecture import Idea, why_eigenvectors
from pcasteps.engine.matrix import matrix
from pcasteps.engine.means import means
from pcasteps.engine.precision import Precision, precision_for
from pcasteps.engine.problem import Problem
from pcasteps.engine.projection import Depth, Projection, keep
from pcasteps.engine.projector import projector
from pcasteps.engine.quoted import Eigenpairs, eigenpairs, verification
from pcasteps.engine.result import Result, result
from pcasteps.engine.scaling import Scaling, scaling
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
        return _solved(precision, _steps(opening, true, symbols, precision, method, lecture))

    def finish(solved: Solved, depth: Depth) -> Trace:
        projected = _project(solved, kept, true, symbols, depth)
        closing = solved.result._replace(uncentred=uncentred(true, solved.precision))
        steps = (*([Idea()] if lecture else []), *solved.steps, closing, *projected)
        return Trace(true, symbols, solved.precision, steps, kept, exact)

    projects = bool(kept or problem.new_point)
    return first_that_lands(solve, finish, precision_for(true, digits), true, exact, projects)


def derive_as_far_as(last: Collection[str], true: Truth) -> Trace:
    """The same, stopping at the first step that has one of these ids."""
    symbols = symbols_for(true.problem)
    opening = data(true, symbols, with_products=True)

    def solve(precision: Precision) -> Trace:
        steps = []
        for step in _steps(opening, true, symbols, precision, "shift", lecture=False):
            steps.append(step)
            if step.id in last:
                break
        return Trace(true, symbols, precision, tuple(steps), None, False)

    return first_that_lands(
        solve, lambda trace, _: trace, precision_for(true, None), true, False, False
    )


def _steps(
    opening: Data, true: Truth, symbols: Symbols, precision: Precision, method: str, lecture: bool
) -> Iterator[Step]:
    """From the data to the shares."""
    yield opening
    centre = means(opening, true, symbols, precision) if true.means else None
    if centre:
        yield centre
    yield (spread := matrix(opening, centre, true, symbols, precision, method))
    symbol, analysed = symbols.matrix, spread.matrix
    if true.sds:
        yield (scaled := scaling(analysed, true, symbols, precision))
        analysed = scaled.matrix
    if lecture:
        yield from why_eigenvectors(symbol, analysed, precision.matrix_digits)
    if precision.quoted:
        yield (pairs := eigenpairs(analysed, true, precision))
        values = pairs.carried
    else:
        yield (roots := eigenvalues(symbol, analysed, true, precision))
        yield eigenvectors(roots, true, symbols, precision)
        values = roots.carried
    if precision.quoted or (true.sds and not true.is_diagonal):
        yield verification(symbol, analysed, values[0], true, precision)
    yield result(symbol, analysed, values, true, precision)


def _solved(precision: Precision, steps: Iterator[Step]) -> Solved:
    *before, closing = steps
    assert isinstance(closing, Result)
    sds = next((step.sds for step in before if isinstance(step, Scaling)), ())
    values = next(step.carried for step in before if isinstance(step, Eigenvalues | Eigenpairs))
    vectors = next((step for step in before if isinstance(step, Eigenvectors)), None)
    return Solved(precision, before, closing, sds, values, vectors)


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
