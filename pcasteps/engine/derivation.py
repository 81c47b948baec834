"""The whole derivation: the steps between what is given and what is asked, at the first precision
that reaches the truth."""

from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import NamedTuple

from pcasteps.engine.agenda import Agenda
from pcasteps.engine.guard_digits import first_that_lands
from pcasteps.engine.precision import Precision, precision_for
from pcasteps.engine.quantities import USUAL
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.stages.by_formula import by_formula
from pcasteps.engine.stages.lecture import Idea
from pcasteps.engine.stages.opening import data
from pcasteps.engine.stages.projection import Depth
from pcasteps.engine.stages.work import SoFar
from pcasteps.engine.symbols import symbols_for
from pcasteps.engine.trace import Trace
from pcasteps.engine.truth.values import Truth


class Manner(NamedTuple):
    """How the working goes. None of it changes an answer, apart from the places shown."""

    digits: int | None = None
    exact: bool = False
    method: str = "shift"
    style: str = "worked"
    route: str = "eigen"
    in_parts: bool = False  # each part of a question has its own steps, with no summing up


def derive(truth: Truth, asked: Collection[str] = USUAL, manner: Manner = Manner()) -> Trace:  # noqa: B008
    """Work the problem so that every line follows from the last and ends on the true answer."""
    digits, exact, method, style, route, in_parts = manner
    symbols, agenda = symbols_for(truth.problem), Agenda(truth, asked, style == "lecture", in_parts)
    if route == "svd" and "vectors" in agenda.components and not in_parts:  # it has found them
        agenda.rows = [row for row in agenda.rows if row.name != "singular_values"]
    # A projection can be quoted without the rest being so, and is therefore tried apart.
    before = list(takewhile(lambda row: row.name != "scores", agenda.rows))
    after = agenda.rows[len(before) :]
    if route == "gram":  # its standard deviations come with its data matrix
        before.sort(key=lambda row: row.name == "standardized")
    is_lecture = style == "lecture" and truth.problem.is_solved and "vectors" in agenda.components
    needs_sums = "covariance" in agenda.components and route != "gram"
    opening = data(truth, symbols, needs_sums and (method == "shift" or not truth.means))
    start = (Idea(), opening) if is_lecture else (opening,)

    def solve(precision: Precision) -> SoFar:
        work = SoFar(truth, symbols, precision, start, agenda.components, method, is_lecture, route)
        return _staged(work, before, agenda)

    def finish(work: SoFar, depth: Depth) -> Trace:
        work = _staged(work._replace(depth=depth), after, agenda)
        steps = tuple(
            by_formula(step, agenda.components[step.name], work)
            if isinstance(step, Quantity)
            else step
            for step in work.steps
        )
        kept, worked_for = agenda.components.get("scores"), ("",) * len(start) + work.worked_for
        return Trace(truth, symbols, work.precision, steps, kept, exact, worked_for=worked_for)

    projects = any(map(agenda.has_stage, after))
    in_full = style == "full" or not (
        truth.problem.is_solved and "eigenvalues" in agenda.components
    )
    first = precision_for(truth, digits)._replace(in_full=in_full, expands="polynomial" in asked)
    return first_that_lands(solve, finish, first, truth, exact, projects)


def _staged(work: SoFar, rows: Iterable[Quantity], agenda: Agenda) -> SoFar:
    """Rows that share a stage run it once. One that a formula gives needs no search for guard
    digits, so it only holds its place until the stages have landed."""
    done = set()
    for row in rows:
        stage = agenda.stage_of(row)
        if stage is None or stage not in done:
            steps = tuple(stage(work)) if stage else (row,)
            worked_for = work.worked_for + (row.name,) * len(steps)
            work = work._replace(steps=work.steps + steps, worked_for=worked_for)
        done.add(stage)
    return work
