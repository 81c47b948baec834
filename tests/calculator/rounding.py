"""What it means for printed maths to follow from a value."""

import math
from fractions import Fraction

from tests.calculator.arithmetic import SEEN_SCALE, Matrix, Polynomial, equal, value_of
from tests.calculator.parsing import Node


def rounded(value, places):
    """Half away from zero.

    >>> rounded(Fraction("-0.125"), 2) == Fraction("-0.13")
    True
    """
    scale = Fraction(10) ** places
    units = math.floor(abs(value) * scale + Fraction(1, 2) + Fraction(1, SEEN_SCALE))
    return (-units if value < 0 else units) / scale


def places_of(node):
    """The places that a plain number shows, and None for anything else."""
    return places_of(node.parts[0]) if node.kind == "minus" else node.places


def half_unit(node):
    return 0 if places_of(node) is None else Fraction(10) ** -places_of(node) / 2


def entries_of(node):
    return [entry for row in node.parts for entry in row.parts]


def terms_of(node):
    return node.parts if node.kind == "sum" else (node,)


def follows(value, node):
    """Is the node this value, with each entry or coefficient rounded to the places it shows?"""
    if isinstance(value, Polynomial):
        return _polynomial_follows(value, node)
    if node.kind == "matrix":
        is_alike = isinstance(value, Matrix) and len(value.entries) == len(entries_of(node))
        return is_alike and all(map(follows, value.entries, entries_of(node)))
    if isinstance(value, Matrix) or places_of(node) is None:
        return equal(value, value_of(node))
    return value == value_of(node) or rounded(value, places_of(node)) == value_of(node)


def is_rewritten(old, new):
    """Is each new number its sub-expression, rounded?"""
    if old.kind != "row" and follows(value_of(old), new):
        return True
    is_alike = old.kind == new.kind and len(old.parts) == len(new.parts) > 0
    return is_alike and all(map(is_rewritten, old.parts, new.parts))


def coefficient_of(term):
    """The numerical part of a term such as -3.25xy, as a tree."""
    if term.kind == "minus":
        return term._replace(parts=(coefficient_of(term.parts[0]),))
    factors = term.parts if term.kind == "product" else (term,)
    numbers = tuple(factor for factor in factors if not factor.names)
    if len(numbers) == 1:
        return numbers[0]
    return Node("product", term.text, (*numbers, Node("number", "1", value=Fraction(1))))


def _polynomial_follows(polynomial, node):
    left = dict(polynomial)
    for term in terms_of(node):
        shown = Polynomial.of(value_of(term))
        for letters, coefficient in shown.items():
            wanted = left.pop(letters, 0)
            is_rounded = len(shown) == 1 and follows(wanted, coefficient_of(term))
            if not (is_rounded or equal(wanted, coefficient)):
                return False
    return all(equal(coefficient, 0) for coefficient in left.values())
