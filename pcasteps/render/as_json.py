"""A solution's answers as JSON, with every row and component however the working was abridged."""

from collections.abc import Iterable, Sequence
from itertools import product
from operator import sub
from typing import Any

from sympy import QQ, S

from pcasteps.engine.derivation import derive
from pcasteps.engine.problem import GivenMatrix
from pcasteps.engine.quantities import STAGES, Quantity
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.stages.eigenvectors import Eigenvectors
from pcasteps.engine.stages.matrix import MatrixStep
from pcasteps.engine.stages.projector import Axis, projector
from pcasteps.engine.stages.scaling import Scaling
from pcasteps.engine.trace import Trace
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import total
from pcasteps.working.expressions import Expr, Kind, Number, Root
from pcasteps.working.rational import Rational, nearest, with_point
from pcasteps.working.surds import exact_form, to_sympy

FORMAT_VERSION = 1


def solution(trace: Trace, steps: list[dict[str, Any]]) -> dict[str, Any]:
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
        "answers": answers(trace),
        "exact": _exact(trace) if trace.exact_asked and precision.exact else None,
    }


def answers(trace: Trace) -> dict[str, Any]:
    """Each answer as the decimal that a solution prints."""
    truth, precision, kept = trace.truth, trace.precision, trace.truth.kept
    points, new_point = truth.problem.points, truth.problem.new_point
    unit = 10**truth.sure_places

    def decimals(values: Iterable[Rational], places: int) -> list[str]:
        return written((nearest(v.numerator * unit, v.denominator) for v in values), places)

    def written(wholes: Iterable[int], places: int) -> list[str]:
        step, texts = 10 ** (truth.sure_places - places), []
        for whole in wholes:
            text = with_point(nearest(whole, step), places)
            texts.append(text if whole % step or not places else text.rstrip("0").rstrip("."))
        return texts

    def rows(columns: Iterable[list[int]], places: int) -> list[Sequence[str]]:
        return list(zip(*(written(column, places) for column in columns), strict=True))

    def whole(row: Quantity) -> Any:
        places, size = getattr(precision, row.digits), range(truth.problem.size)
        if not row.is_a_step(truth.problem) or (row.formula and row.name not in worked):
            return None
        if "point" in row.axes:  # there may be thousands, so the truth has a quicker way
            return points and rows(truth.all_scores(kept), places)
        entries = (row.true(truth, at) for at in product(size, repeat=len(row.axes)))
        texts = decimals(entries, places)
        if len(row.axes) == 2:
            return [texts[k * len(size) : (k + 1) * len(size)] for k in size]
        return texts if row.axes else texts[0]

    worked = [step.id for step in trace.steps]
    return {row.key: whole(row) for row in STAGES.values() if row.key} | {
        "reconstruction": (
            rows(truth.all_reconstructions(kept), precision.data_digits)
            if points and kept
            else None
        ),
        "new_point_scores": new_point
        and decimals(truth.scores(new_point, kept), precision.score_digits),
    }


def _exact(trace: Trace) -> dict[str, Any]:
    """The exact forms that the whole working arrives at, as sympy writes them."""
    if not trace.step(Eigenvectors):
        trace = derive(trace.truth, digits=trace.precision.digits, exact=True)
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
