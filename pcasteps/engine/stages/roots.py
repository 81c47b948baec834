"""The ways in which a person finds the roots of a polynomial. Each gives a record of the move."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine import formulas
from pcasteps.working.algebra import negated, polynomial
from pcasteps.working.expressions import (
    NOUGHT,
    UNITY,
    Call,
    Expr,
    Kind,
    Matrix,
    Number,
    Root,
    Symbol,
    node,
)
from pcasteps.working.lines import Line, Places, TooCoarse, line, settle
from pcasteps.working.rational import Rational, magnitude, rounded
from pcasteps.working.surds import has_short_root

P = Symbol("p")
MOST_ROUNDS = 12
Coefficients = Sequence[Expr]


class Factored(NamedTuple):
    """An equation whose roots can be read off. `kind` says how it was found: a power of λ taken
    out ("zero"), a quadratic's "factors", two "quadratics", or an "equal" pair on the diagonal."""

    equation: Line
    kind: str


class RationalRoot(NamedTuple):
    root: Number
    trial: Line
    division: Sequence[Line]
    equation: Line
    is_whole: bool
    kind: str = "rational"


class Quadratic(NamedTuple):
    equation: Line
    working: Sequence[Line]
    kind: str = "quadratic"


class Bracket(NamedTuple):
    """Two nearby numbers at which the polynomial has opposite signs."""

    low: Line
    high: Line
    ends: tuple[Number, Number]


class Newton(NamedTuple):
    """Each round is a guess, p and p′ there, and the next guess."""

    bracket: Bracket
    derivative: Line
    first_round: Sequence[Line]
    rounds: Sequence[Sequence[Expr]]
    kind: str = "newton"


class Remainder(NamedTuple):
    """The sum and the product of a cubic's other two roots."""

    lines: Sequence[Line]
    kind: str = "remainder"


class Refined(NamedTuple):
    brackets: Sequence[Bracket]
    kind: str = "refined"


def divide_out(
    coefficients: Coefficients, root: Number, unknown: Symbol
) -> tuple[RationalRoot, Coefficients]:
    """Try a root, and divide by its factor the short way: times the root, plus the next."""
    trial = line(Call(P, root), polynomial(coefficients, root)).settled(None)
    quotient: list[Expr] = [UNITY]
    division = []
    for k, coefficient in enumerate(coefficients[1:-1], 1):
        division.append(line(Symbol("q", k), coefficient + root * quotient[-1]).settled(None))
        quotient.append(division[-1].result)
    product = (unknown - root) * polynomial(quotient, unknown)
    is_whole = all(coefficient.value.denominator == 1 for coefficient in coefficients)
    return RationalRoot(root, trial, division, line(product, NOUGHT), is_whole), quotient


def equal_pair(matrix: Matrix, unknown: Symbol) -> tuple[Factored, Sequence[Expr]]:
    """(a − λ)² = b², so λ = a ± b."""
    (a, b), (_, d) = matrix.rows
    if a.value != d.value or not b.value:
        raise TooCoarse
    size = negated(b) if b.value < 0 else b
    return Factored(line((a - unknown) ** 2 - b**2, NOUGHT), "equal"), [a + size, a - size]


def quadratic(
    coefficients: Coefficients, unknown: Symbol, places: Places
) -> tuple[Factored | Quadratic, Sequence[Expr]]:
    """By its factors if it has them. The formula keeps a square root that is exact and short."""
    trace, product = negated(coefficients[1]), coefficients[2]
    expr = formulas.discriminant(trace, product)
    if expr.value < 0:
        raise TooCoarse
    if Root(expr).kind is Kind.RATIONAL:
        larger, smaller = (Number(root.value) for root in formulas.roots(trace, Root(expr)))
        first = unknown - larger
        factors = first * (unknown - smaller) if expr.value else first**2
        return Factored(line(factors, NOUGHT), "factors"), [larger, smaller]
    is_tidy = expr.is_exact and (places is None or has_short_root(expr.value))
    working = [line(Symbol("discriminant"), expr).settled(None if is_tidy else places)]
    root: Expr = Root(working[0].result)
    if not root.value:
        raise TooCoarse
    if not is_tidy:
        working.append(line(root).settled(places))
        root = working[-1].result
    equation = line(polynomial(coefficients, unknown), NOUGHT)
    return Quadratic(equation, working), formulas.roots(trace, root)


def bracket(
    coefficients: Coefficients, root: Rational, others: Sequence[Rational], places: int
) -> Bracket:
    """Round numbers on either side of one root, with no other root between them."""
    for shown in range(1 - magnitude(root), places + 1):
        unit = QQ(10) ** -shown
        low = rounded(root - unit / 2, shown)
        ends = Number(low), Number(low + unit)
        if not any(low <= other <= low + unit for other in others):
            below, above = (_value_at(P, coefficients, end, places) for end in ends)
            if below.result.value * above.result.value < 0:
                return Bracket(below, above, ends)
    raise TooCoarse


def newton(
    coefficients: Coefficients, start: Bracket, unknown: Symbol, places: int
) -> tuple[Newton, Expr]:
    """A cubic's largest root by Newton's method."""
    slopes, prime = _derivative(coefficients, places), P.marked("prime")
    guess: Expr = start.ends[1]
    rounds, first_round = [], []
    for k in count():
        height = _value_at(P, coefficients, guess, places)
        slope = _value_at(prime, slopes, guess, places)
        better = line(guess - height.result / slope.result).settled(places)
        rounds.append((guess, height.result, slope.result, better.result))
        if k == 0:
            first_round = [slope, better]
        if better.result.value == guess.value:
            break
        if k == MOST_ROUNDS:
            raise TooCoarse
        guess = better.result
    derivative = line(Call(prime, unknown), polynomial(slopes, unknown))
    return Newton(start, derivative, first_round, rounds), Number(guess.value, places)


def remainder(
    coefficients: Coefficients, root: Expr, places: int
) -> tuple[Remainder, Coefficients]:
    """The quadratic that has a cubic's other roots. Dividing by the largest loses no figures."""
    rest = [
        line(Symbol("A"), negated(coefficients[1]) - root).settled(places),
        line(Symbol("B"), negated(coefficients[3]) / root).settled(places),
    ]
    return Remainder(rest), [UNITY, negated(rest[0].result), rest[1].result]


def refine(coefficients: Coefficients, around: Bracket, places: int) -> Number:
    """The printed polynomial's root in the bracket, correctly rounded, by halving."""
    values = [coefficient.value for coefficient in coefficients]
    unit, rises = 10**places, around.high.result.value > 0
    low, high = (int(end.value * unit) for end in around.ends)
    while low < high:
        middle = (low + high) // 2
        at, height = QQ(2 * middle + 1, 2 * unit), values[0]
        for value in values[1:]:
            height = height * at + value
        low, high = (low, middle) if height and (height > 0) == rises else (middle + 1, high)
    return Number(QQ(low, unit), places)


def _value_at(name: Symbol, coefficients: Coefficients, at: Expr, places: int) -> Line:
    return line(Call(name, at), polynomial(coefficients, at)).settled(places)


def _derivative(coefficients: Coefficients, places: int) -> Coefficients:
    degree = len(coefficients) - 1
    terms = ((degree - k) * coefficients[k] for k in range(1, degree))
    return [node(degree), *(settle(term, None if term.is_exact else places) for term in terms)]
