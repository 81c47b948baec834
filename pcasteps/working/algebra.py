"""Expressions in the shapes that a person writes: no 1x, no + -2, no terms that are zero."""

from collections.abc import Iterable, Sequence

from pcasteps.working.expressions import (
    NOUGHT,
    UNITY,
    Cross,
    Expr,
    Matrix,
    Number,
    Product,
    Quotient,
    Sum,
    terms_of,
)


def total(terms: Iterable[Expr]) -> Expr:
    """The terms added up as they stand."""
    signed = [(1, term) for term in terms]
    if len(signed) > 1:
        return Sum(signed)
    return signed[0][1] if signed else NOUGHT


def negated(expr: Expr) -> Expr:
    """Minus the expression, with the sign taken into its numbers."""
    if isinstance(expr, Number):
        return Number(-expr.value, expr.places)
    if isinstance(expr, Quotient):
        return Quotient(negated(expr.top), expr.bottom)
    terms = [(-sign, term) for sign, term in terms_of(expr)]
    if terms[-1][0] > 0 > terms[0][0]:
        terms.reverse()
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(terms)


def combination(terms: Iterable[tuple[Expr, Expr]]) -> Expr:
    """Coefficients times things, such as 3x - y. A thing that is exactly 1 is left out."""
    signed = []
    for coefficient, thing in terms:
        if coefficient.is_exactly(0):
            continue
        sign = -1 if coefficient.value < 0 else 1
        size = negated(coefficient) if sign < 0 else coefficient
        if thing.is_exactly(1):
            signed.append((sign, size))
        else:
            signed.append((sign, thing if _reads_as_one(size) else size * thing))
    if len(signed) == 1 and signed[0][0] > 0:
        return signed[0][1]
    return Sum(signed) if signed else NOUGHT


def _reads_as_one(expr: Expr) -> bool:
    return expr.is_exactly(1) or (isinstance(expr, Number) and expr.places == 0 and expr.value == 1)


def polynomial(coefficients: Sequence[Expr], at: Expr) -> Expr:
    """The polynomial with these coefficients, highest power first, at a symbol or a number."""
    degree = len(coefficients) - 1
    powers = [at**k if k > 1 else at if k else UNITY for k in range(degree, -1, -1)]
    return combination(zip(coefficients, powers, strict=True))


def entrywise(expr: Expr) -> Matrix | None:
    """A sum of multiples of matrices as one matrix of expressions; None for a plain number."""
    if isinstance(expr, Matrix):
        return expr
    if isinstance(expr, Cross):
        return expr.expanded
    if expr.value is not None:
        return None
    if isinstance(expr, Product) and (last := entrywise(expr.factors[-1])):
        return last.refilled(Product((*expr.factors[:-1], entry)) for entry in last.entries)
    if isinstance(expr, Sum) and (
        parts := [(sign, part) for sign, term in expr.terms if (part := entrywise(term))]
    ):
        columns = zip(
            *([(sign, entry) for entry in part.entries] for sign, part in parts), strict=True
        )
        return parts[0][1].refilled(map(Sum, columns))
    return None
