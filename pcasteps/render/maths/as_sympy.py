"""Expression trees as sympy expressions, with the letters of the usual notation."""

import re

import sympy

from pcasteps.render.maths.notation import GREEK, LETTERS, MATRICES
from pcasteps.working import expressions as tree
from pcasteps.working.rational import decimal

_ARRAYS = ("vector", "direction", "trial", "point", "left vector", "deflated")


def as_sympy(expr: tree.Expr) -> sympy.Basic:
    """A letter that stands for a vector or a matrix doesn't commute."""
    match expr:
        case tree.Number(places=int(places)):
            return sympy.Float(decimal(expr.value, places))
        case tree.Number():
            return sympy.QQ.to_sympy(expr.value)
        case tree.Symbol():
            letter = re.sub(r"\\math\w\w|[\\{}]", "", (GREEK | LETTERS).get(expr.name, expr.name))
            name = letter + expr.mark + (f"_{expr.index}" if expr.index else "")
            is_matrix = expr.name in MATRICES and not expr.index  # with a subscript, an entry
            is_array = is_matrix or expr.name in _ARRAYS
            return sympy.Symbol(name, commutative=not is_array)
        case tree.Sum():
            first, *rest = (sign * as_sympy(term) for sign, term in expr.terms)
            return sum(rest, first)
        case tree.Product():
            return sympy.prod(map(as_sympy, expr.factors))
        case tree.Quotient():
            return as_sympy(expr.top) / as_sympy(expr.bottom)
        case tree.Power():
            return as_sympy(expr.base) ** expr.exponent
        case tree.Root():
            return sympy.sqrt(as_sympy(expr.radicand))
        case tree.Arctangent():
            return sympy.deg(sympy.atan(as_sympy(expr.slope)))
        case tree.Matrix():
            return sympy.ImmutableMatrix([list(map(as_sympy, row)) for row in expr.rows])
        case tree.Cross():
            return as_sympy(expr.expanded)
        case tree.Determinant():
            return as_sympy(expr.matrix).det()
    assert isinstance(expr, tree.Call)
    if expr.function.name == "transpose":
        return sympy.transpose(as_sympy(expr.argument))
    return sympy.Function(str(as_sympy(expr.function)), commutative=True)(as_sympy(expr.argument))
