"""Exact forms: sympy simplifies a tree to fractions and square roots of whole numbers."""

from math import lcm

import sympy
from sympy import QQ

from pcasteps.working.algebra import combination
from pcasteps.working.expressions import (
    UNITY,
    Determinant,
    Expr,
    Kind,
    Number,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    number,
)
from pcasteps.working.rational import Rational


def to_sympy(expr: Expr) -> sympy.Expr:
    """The same number as a sympy expression, with no root left in a denominator if it can go."""
    if expr.kind is Kind.RATIONAL:
        return QQ.to_sympy(expr.value)
    match expr:
        case Sum():
            return sympy.Add(*[sign * to_sympy(term) for sign, term in expr.terms])
        case Product():
            return sympy.Mul(*map(to_sympy, expr.factors))
        case Quotient():
            bottom = to_sympy(expr.bottom).expand()
            return to_sympy(expr.top) * (sympy.radsimp(1 / bottom) if bottom.is_Add else 1 / bottom)
        case Power():
            return to_sympy(expr.base) ** expr.exponent
        case Root():
            return sympy.sqrt(to_sympy(expr.radicand))
        case Determinant():
            rows = [[to_sympy(entry) for entry in row] for row in expr.matrix.rows]
            return sympy.Matrix(rows).det(method="laplace")
    raise TypeError("a rounded number or a symbol has no exact form")


def exact_form(expr: Expr) -> Expr:
    """The simplest exact form, such as (3 + 2√2)/5. A root within a root is left as it is."""
    if expr.kind is Kind.RATIONAL:
        return Number(expr.value)
    # Two roots within roots can multiply to a plain sum, which may then be a denominator.
    expanded = to_sympy(expr).expand().replace(_is_over_a_sum, sympy.radsimp)
    parts = expanded.expand().as_coefficients_dict()
    if not all((root**2).is_Integer for root in parts):
        return expr
    denominator = lcm(*(int(coefficient.q) for coefficient in parts.values()))
    top = combination(
        (number(int(parts[root] * denominator)), UNITY if root == 1 else Root(number(int(root**2))))
        for root in sorted(parts, key=lambda root: int(root**2))
    )
    form = top if denominator == 1 else top / number(denominator)
    return Number(form.value) if form.kind is Kind.RATIONAL else form


def as_fraction(expr: Expr) -> Expr:
    """1/2 and not 0.5, for a number that stands among roots."""
    if not (isinstance(expr, Number) and expr.is_exact and expr.value.denominator > 1):
        return expr
    size = number(abs(int(expr.value.numerator))) / number(int(expr.value.denominator))
    return -size if expr.value < 0 else size


def _is_over_a_sum(part: sympy.Expr) -> bool:
    return bool(part.is_Pow and part.exp == -1 and part.base.is_Add)


def is_short(value: Rational) -> bool:
    """Whether a fraction is one that a person would keep, such as 2/3 or 11/6."""
    return bool(value.denominator <= 10 and abs(value.numerator) < 200)


def has_short_root(value: Rational) -> bool:
    """Whether a fraction's square root is one that a person would keep, such as √565 or √13/3."""
    return bool(value.denominator in (1, 4, 9, 25, 36) and value.numerator < 1000)
