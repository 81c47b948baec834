"""A solution's answers as JSON, with every row and component however the working was abridged."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import sub
from typing import Any

from sympy import QQ, S

from pcasteps.engine.derivation import Manner, derive
from pcasteps.engine.known import Lacking, require
from pcasteps.engine.problem import GivenMatrix, Index
from pcasteps.engine.quantities import QUANTITIES, quantity
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.routes.svd import Svd
from pcasteps.engine.stages.by_formula import ByFormula
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.stages.eigenvectors import Eigenvectors
from pcasteps.engine.stages.matrix import MatrixStep
from pcasteps.engine.stages.meaning import Formulas, Meaning
from pcasteps.engine.stages.projector import Axis, projector
from pcasteps.engine.stages.result import Result
from pcasteps.engine.stages.scaling import Scaling
from pcasteps.engine.trace import Trace
from pcasteps.engine.truth.every_point import EveryPoint
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import total
from pcasteps.working.expressions import Expr, Kind, Number, Root
from pcasteps.working.rational import nearest, with_point
from pcasteps.working.surds import exact_form, to_sympy

FORMAT_VERSION = 1


def solution(trace: Trace, steps: list[dict[str, Any]]) -> dict[str, Any]:
    is_exact = trace.exact_asked and trace.precision.exact
    results = {"answers": answers(trace), "exact": _exact(trace) if is_exact else None}
    return heading(trace, steps) | results


def heading(trace: Trace, steps: list[dict[str, Any]]) -> dict[str, Any]:
    """All but the answers."""
    problem, precision, points = trace.problem, trace.precision, trace.problem.points
    return {
        "format_version": FORMAT_VERSION,
        "variables": list(problem.names),
        "n": problem.n or None,
        "convention": problem.convention._asdict()
        | {"matrix_given": isinstance(problem.given, GivenMatrix)},
        "digits": precision.digits,
        "guard_digits": precision.guard,
        "components": trace.truth.kept,
        "labels": list(points.labels) if points and points.labels else None,
        "rows": points.typed if points else None,
        "steps": steps,
    }


def answers(trace: Trace) -> dict[str, Any]:
    """Each answer as the decimal that a solution prints: the usual ones, and those asked for."""
    truth, stated = trace.truth, trace.problem.stated.values
    wanted = {"total", "cumulative", *trace.asked, *stated}
    wanted |= {name for asked in trace.asked for name in quantity(asked).also_shows}
    if truth.kept or "reconstruction" in wanted:
        wanted |= {"reconstruction", "squared_error"}
    if truth.sds:
        wanted.add("sds")
    if trace.has_step("svd"):
        wanted.add("singular_values")
    numeric = {
        row.key: _whole(row, trace) if row.is_usual or row.name in wanted else None
        for row in QUANTITIES.values()
        if row.key
    }
    written, read = trace.step(Formulas), trace.step(Meaning)
    if result := trace.step(Result):
        written, read = written or result.formulas, read or result.meaning
    return numeric | {"formulas": written and written.formulas, "meaning": read and read.meaning}


def _whole(row: Quantity, trace: Trace) -> Any:
    truth, problem, places = trace.truth, trace.problem, getattr(trace.precision, row.digits)
    if not (row.applies_to(problem) and row.is_a_step(problem)):
        return None
    if "point" in row.axes and not problem.has_rows:
        return None
    if row.name == "matrix" and not truth.entries.is_settled("matrix", (0, 1)):
        return None
    unit, step = 10**truth.sure_places, 10 ** (truth.sure_places - places)

    def written(whole: int) -> str:
        text = with_point(nearest(whole, step), places)
        return text if whole % step or not places else text.rstrip("0").rstrip(".")

    def entry(at: Index) -> str | None:
        value = row.true(truth, at)
        return (
            None if value is None else written(nearest(value.numerator * unit, value.denominator))
        )

    if row.name in ("scores", "reconstruction") and problem.is_solved and problem.points:
        # There may be thousands of points, so the truth has a quicker way.
        kept = len(truth.entries.known.kept)
        columns = (
            truth.all_scores(truth.kept)
            if row.name == "scores"
            else truth.all_reconstructions(kept)
        )
        return list(zip(*(list(map(written, column)) for column in columns), strict=True))
    is_limited = "point" in row.axes or row.name in ("new_point_scores", "score_covariance")
    ranges = row.ranges(problem, truth.kept if is_limited else None)
    try:
        if "point" in row.axes and problem.points:
            every = EveryPoint(truth.entries)
            found = nested(lambda at: every.column(row.name, at[0], truth.sure_places), ranges[1:])
            cells = zip(*(column or [None] * problem.n for column in found), strict=True)
            return [[None if x is None else written(x) for x in one] for one in cells]
        return nested(entry, ranges)
    except Lacking:
        return None


def nested(entry: Callable[[Index], Any], ranges: Sequence[range], at: Index = ()) -> Any:
    """Lists of the entries, which stop at the last one that is settled."""
    if not ranges:
        return entry(at)
    parts, settled = [], 0
    for k in ranges[0]:
        try:
            parts.append(nested(entry, ranges[1:], (*at, k)))
            settled = k + 1
        except Lacking:
            parts.append(None)
    if not settled:
        raise Lacking
    return parts[:settled]


def _exact(trace: Trace) -> dict[str, Any]:
    """The exact forms that the working arrives at, as sympy writes them."""
    forms = _of_the_stages(trace) if trace.problem.is_solved else {}
    for step in trace.steps:
        if isinstance(step, ByFormula) and step.exact and (key := QUANTITIES[step.id].key):
            texts = dict(zip(step.exact, _forms(step.exact.values()), strict=True))
            ranges = QUANTITIES[step.id].ranges(trace.problem)
            forms.setdefault(key, nested(partial(_looked_up, texts), ranges))
    svd = trace.step(Svd)
    if svd and svd.values_are_worked and trace.precision.exact:
        zeros = ["0"] * (trace.problem.size - len(svd.values))
        forms.setdefault("singular_values", _forms(x.sides[1] for x in svd.values) + zeros)
    return forms


def _looked_up(texts: dict[Index, str], at: Index) -> str:
    require(at in texts)
    return texts[at]


def _of_the_stages(trace: Trace) -> dict[str, Any]:
    worked = trace.step(Eigenvectors)
    if not worked or len(worked.vectors) < trace.problem.size:
        unlimited = trace.problem._replace(components=None, keep=None, by_kaiser=False)
        manner = Manner(trace.precision.digits, exact=True)
        trace = derive(trace.truth._replace(problem=unlimited), manner=manner)._replace(
            truth=trace.truth
        )
    truth, points = trace.truth, trace.problem.points
    scaling, values = trace.step(Scaling), trace.step(Eigenvalues)
    matrix, vectors = scaling or trace.step(MatrixStep), trace.step(Eigenvectors)
    assert matrix and values and vectors
    sds = scaling.sds if scaling else ()
    onto = projector(trace.problem.size, vectors, sds, truth, trace.symbols, trace.precision)
    whole = total(values.carried)
    return {
        "means": truth.means and _forms(map(Number, truth.means)),
        "matrix": [_forms(row) for row in matrix.matrix.rows],
        "eigenvalues": _forms(values.carried),
        "eigenvectors": [_forms(map(axis.scaled, axis.entries)) for axis in onto.axes],
        "explained_ratio": _forms(value / exact_form(whole) for value in values.carried),
        "scores": points
        and list(
            zip(*(_scores(truth, sds, axis) for axis in onto.axes[: truth.kept]), strict=True)
        ),
    }


def _scores(truth: Truth, sds: Sequence[Expr], axis: Axis) -> list[str]:
    """sympy splits each weight into multiples of roots once, and only fractions differ by row."""
    points, means = truth.problem.points, truth.means or (0,) * truth.problem.size
    assert points
    is_nested = isinstance(axis.length, Root) and axis.length.radicand.kind is Kind.SURD
    weights = axis.entries if is_nested else list(map(axis.scaled, axis.entries))
    if sds:
        weights = [weight / sd for weight, sd in zip(weights, sds, strict=True)]
    parts = [to_sympy(weight).expand().as_coefficients_dict() for weight in weights]
    multiples = {
        "" if root == 1 else f"*{root}": [QQ.from_sympy(S(part.get(root, 0))) for part in parts]
        for root in sorted({root for part in parts for root in part}, key=str)
    }
    frame = f"({{}})/{to_sympy(axis.length)}" if is_nested else "{}"
    scores = []
    for point in map(points.row, range(points.n)):
        centred = list(map(sub, point, means))
        terms = [f"{q}{root}" for root, row in multiples.items() if (q := inner(centred, row))]
        scores.append(frame.format(" + ".join(terms).replace("+ -", "- ")) if terms else "0")
    return scores


def _forms(exprs: Iterable[Expr]) -> list[str]:
    return [str(to_sympy(expr)) for expr in exprs]
