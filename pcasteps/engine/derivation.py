"""The whole derivation: the stages between what is given and what is asked, in the order of the
table of quantities, at the first precision that reaches the truth."""

from collections.abc import Collection, Iterable

from pcasteps.engine.guard_digits import first_that_lands
from pcasteps.engine.precision import Precision, precision_for
from pcasteps.engine.quantities import USUAL, Quantity, needed_for
from pcasteps.engine.stages.lecture import Idea
from pcasteps.engine.stages.opening import data
from pcasteps.engine.stages.projection import Depth
from pcasteps.engine.stages.work import SoFar
from pcasteps.engine.symbols import symbols_for
from pcasteps.engine.trace import Trace
from pcasteps.engine.truth.values import Truth


def derive(
    truth: Truth,
    asked: Collection[str] = USUAL,
    digits: int | None = None,
    exact: bool = False,
    method: str = "shift",
    lecture: bool = False,
) -> Trace:
    """Work the problem so that every line follows from the last and ends on the true answer."""
    problem, symbols = truth.problem, symbols_for(truth.problem)
    rows = [row for row in needed_for(asked) if row.is_a_step(problem)]
    # A projection can be quoted without the rest being so, and is therefore tried apart.
    projection = [row for row in rows if "point" in row.axes]
    kept = truth.kept
    if projection and not kept and (lecture or not problem.new_point):
        kept = min(2, problem.size - 1) if lecture else 1
    opening = data(truth, symbols, with_products=method == "shift" or not truth.means)
    start = (Idea(), opening) if lecture else (opening,)

    def solve(precision: Precision) -> SoFar:
        work = SoFar(truth, symbols, precision, start, method, lecture, kept)
        return _worked(work, (row for row in rows if row not in projection))

    def finish(work: SoFar, depth: Depth) -> Trace:
        work = _worked(work._replace(depth=depth), projection)
        return Trace(truth, symbols, work.precision, work.steps, kept, exact)

    first = precision_for(truth, digits)
    return first_that_lands(solve, finish, first, truth, exact, bool(projection))


def _worked(work: SoFar, rows: Iterable[Quantity]) -> SoFar:
    """Quantities that share a stage, as the trace and the eigenvalues do, run it once."""
    for stage in dict.fromkeys(row.work for row in rows):
        work = work._replace(steps=(*work.steps, *stage(work)))
    return work
