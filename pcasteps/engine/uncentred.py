"""The first direction that two variables would have had without centring. It is only quoted."""

from math import atan2, degrees
from typing import NamedTuple

from pcasteps.engine.precision import Precision
from pcasteps.engine.spectrum import inner
from pcasteps.engine.truth import Truth, truth
from pcasteps.engine.unit_vectors import whole_number_factor
from pcasteps.working.expressions import UNITY, Expr, Kind, Number, Root, vector
from pcasteps.working.lines import Line, line
from pcasteps.working.rational import Rational


class Uncentred(NamedTuple):
    """`angle` is between the two axes, to the nearest degree, or None if they are the same."""

    direction: Line
    angle: int | None
    mean_point: Expr
    vector: tuple[Rational, ...]
    hides_its_sign: bool


def uncentred(centred: Truth, precision: Precision) -> Uncentred | None:
    """The comparison, if centring moves the data and both ways give a first direction."""
    problem, means = centred.problem, centred.means
    if problem.size > 2 or centred.sds or not any(means or ()) or len(centred.groups) == 1:
        return None
    raw = truth(
        problem._replace(convention=problem.convention._replace(center=False)), precision.digits
    )
    if len(raw.groups) == 1:
        return None
    first, (x, y) = centred.eigenvectors[0], raw.eigenvectors[0]
    answers = vector(raw.quoted(entry, precision.digits) for entry in (x, y))
    direction = line(answers)
    if raw.factors[0].degree == 1 and not answers.is_exact:
        (a, b), _ = raw.matrix
        across, up = b, raw.eigenvalues[0] - a
        factor = whole_number_factor((across, up)) * (1 if across * x > 0 else -1)
        length = Root(Number((across**2 + up**2) * factor**2))
        if length.value < 30:
            whole = vector([Number(across * factor), Number(up * factor)])
            bottom = Number(length.value) if length.kind is Kind.RATIONAL else length
            direction = line(UNITY / bottom * whole).rewritten(answers)
    sine = abs(raw.clean(centred.clean(first[0] * y - first[1] * x)))
    cosine = abs(inner(first, (x, y)))
    angle = round(degrees(atan2(float(sine), float(cosine)))) if sine else None
    point = vector(centred.quoted(m, precision.data_digits) for m in means or ())
    return Uncentred(direction, angle, point, (x, y), raw.hides_sign(1, precision.digits))
