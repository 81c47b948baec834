"""What the result says: two checks, the total variance, and each component's share of it."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from math import atan2, degrees
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.meaning import Formulas, Meaning
from pcasteps.engine.stages.quoted import component_table
from pcasteps.engine.stages.unit_vectors import whole_number_factor
from pcasteps.engine.symbols import EIGENVALUE, UNIT_VECTOR
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import BY_HAND, Truth, truth_of
from pcasteps.working.algebra import total
from pcasteps.working.expressions import (
    UNITY,
    Call,
    Expr,
    Kind,
    Matrix,
    Number,
    Root,
    Symbol,
    vector,
)
from pcasteps.working.lines import Line, WorkedTable, line
from pcasteps.working.rational import Rational, rounded

LEAST_TURN = 5  # degrees: a smaller turn can hardly be seen, and shows nothing about centring


class Uncentred(NamedTuple):
    """`angle` is between the two axes, to the nearest degree."""

    direction: Line
    angle: int
    mean_point: Expr
    vector: tuple[Rational, ...]
    hides_its_sign: bool


def uncentred(centred: Truth, precision: Precision) -> Uncentred | None:
    """The comparison, if both ways give a first direction and centring turns it visibly."""
    problem, means = centred.problem, centred.means
    if problem.size > 2 or centred.sds or not any(means or ()) or len(centred.groups) == 1:
        return None
    raw = truth_of(
        problem._replace(convention=problem.convention._replace(center=False)), precision.digits
    )
    if len(raw.groups) == 1:
        return None
    first, (x, y) = centred.eigenvectors[0], raw.eigenvectors[0]
    sine, cosine = abs(first[0] * y - first[1] * x), abs(inner(first, (x, y)))
    angle = round(degrees(atan2(float(sine), float(cosine))))
    if angle < LEAST_TURN:
        return None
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
    point = vector(centred.quoted(m, precision.data_digits) for m in means or ())
    return Uncentred(direction, angle, point, (x, y), raw.hides_sign(1, precision.digits))


class Share(NamedTuple):
    """A row of the table. `variance` is the sample variance, where the eigenvalue isn't one."""

    eigenvalue: Number
    variance: Number | None
    share: Number
    cumulative: Number


class Result(NamedTuple):
    """`total` is the trace as an answer, if the trace that was worked rounds to the true one."""

    eigenvalue_sum: Line
    trace: Line
    dot_products: Sequence[Line]
    share_lines: Sequence[Line]
    shares: Sequence[Share]
    components: WorkedTable | None
    is_requoted: bool
    rounds_eigenvalues: bool
    uncentred: Uncentred | None
    total: Number | None
    formulas: Formulas | None = None
    meaning: Meaning | None = None
    classes_apart: tuple[str, str] | None = None
    id: str = "result"

    @property
    def sums_agree(self) -> bool:
        return bool(self.eigenvalue_sum.result.value == self.trace.result.value)

    @property
    def are_perpendicular(self) -> bool:
        return not any(product.result.value for product in self.dot_products)


def result(
    symbol: Symbol,
    matrix: Matrix,
    values: Sequence[Expr],
    truth: Truth,
    precision: Precision,
    count: int,
) -> Result:
    """`count` is the number of eigenvectors that were worked."""
    problem, digits = truth.problem, precision.digits
    names = [EIGENVALUE.sub(k + 1) for k in range(problem.size)]
    diagonal = [row[j] for j, row in enumerate(matrix.rows)]
    places = precision.carried + precision.scale
    is_exact = all(part.is_exact for part in (*values, *diagonal))
    # A large matrix is printed with no guard digits, and the shares need them.
    is_requoted = problem.size > BY_HAND and precision.guard > 0 and not is_exact
    if is_requoted:
        diagonal = [truth.quoted(row[j], places) for j, row in enumerate(truth.matrix)]
    whole, trace = (
        line(name, total(parts)).settled(None if is_exact else places)
        for name, parts in (
            (total(names) if problem.size <= BY_HAND else Call(Symbol("sum"), EIGENVALUE), values),
            (Call(Symbol("trace"), symbol), diagonal),
        )
    )

    def answer(expr: Expr, true: Rational, places: int) -> Number:
        found = truth.answer(true, places)
        return found.number(False) if precision.all_quoted else found.reached_by(expr, False)

    shares, lines, percent = [], [], precision.percent_digits
    has_variance = problem.convention.divisor == "none" and problem.convention.center
    for k, so_far in enumerate(accumulate(true_shares := truth.shares)):
        ratio = values[k] if trace.result.is_exactly(1) else formulas.share(values[k], trace.result)
        variance = None
        if has_variance:
            true = truth.eigenvalues[k] / (problem.n - 1)
            variance = answer(values[k] / (problem.n - 1), true, precision.matrix_digits)
        cumulative = answer(total(values[: k + 1]) / trace.result, so_far, percent)
        value = truth.quoted(truth.eigenvalues[k], precision.matrix_digits)
        shares.append(Share(value, variance, answer(ratio, true_shares[k], percent), cumulative))
        if not precision.all_quoted and (k == 0 or problem.size <= BY_HAND):
            worked = line(names[k] / Call(Symbol("trace"), symbol), ratio)
            if precision.exact:
                worked = worked.settled(None)
            lines.append(worked.answered(truth.answer(true_shares[k], digits)))
    components = None
    if problem.size > 2 and not precision.quoted:
        components = component_table(truth, precision, count)
    rounds = [row.eigenvalue.value for row in shares] != [value.value for value in values]
    products = _dot_products(truth, digits, count)
    other = uncentred(truth, precision)
    in_all = truth.quoted(sum(truth.eigenvalues), precision.matrix_digits)
    lands = rounded(trace.result.value, precision.matrix_digits) == in_all.value
    return Result(
        whole, trace, products, lines, shares, components, is_requoted, rounds, other,
        in_all if lands else None,
    )  # fmt: skip


def _dot_products(truth: Truth, digits: int, count: int) -> list[Line]:
    """Of the rounded unit vectors: every pair, or the first pair of many."""
    shown = truth.eigenvectors[: count if truth.problem.size <= BY_HAND else 2]
    vectors: list[list[Expr]] = [[truth.quoted(x, digits) for x in v] for v in shown]
    lines = []
    for i, j in combinations(range(len(vectors)), 2):
        name = Call(Symbol("transpose"), UNIT_VECTOR.sub(i + 1)) * UNIT_VECTOR.sub(j + 1)
        worked = line(name, formulas.dot(vectors[i], vectors[j]))
        if worked.result.value or worked.result.kind is Kind.RATIONAL:
            lines.append(worked.settled(digits))
        else:
            lines.append(worked.then(Number(worked.result.value)))
    return lines
