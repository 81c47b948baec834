"""The letters in an expression tree, and values put in their place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from pcasteps.working.expressions import (
    Arctangent,
    Determinant,
    Expr,
    Matrix,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    Symbol,
)

Letter = tuple[str, str]  # its name and its subscript


def parts_of(expr: Expr) -> Sequence[Expr]:
    match expr:
        case Sum():
            return [term for _, term in expr.terms]
        case Product(factors=parts) | Matrix(entries=parts):
            return parts
        case Quotient():
            return expr.top, expr.bottom
        case Power(base=part) | Root(radicand=part) | Arctangent(slope=part):
            return (part,)
    return (expr.matrix,) if isinstance(expr, Determinant) else ()


def nodes(*exprs: Expr) -> Iterator[Expr]:
    for expr in exprs:
        yield expr
        yield from nodes(*parts_of(expr))


def letters_in(*exprs: Expr) -> list[Letter]:
    return sorted({(x.name, x.index) for x in nodes(*exprs) if isinstance(x, Symbol)})


def degree(expr: Expr, kind: type[Expr]) -> int:
    """The most nodes of this kind that are multiplied or divided together.

    >>> degree((Symbol("a") + 1) ** 2 * Symbol("b"), Symbol)
    3
    """
    inner = [degree(part, kind) for part in parts_of(expr)]
    if isinstance(expr, Power):
        return inner[0] * expr.exponent
    return isinstance(expr, kind) + (max(inner) if isinstance(expr, Sum) else sum(inner))


def substituted(expr: Expr, values: Mapping[Letter, Expr]) -> Expr:
    """It raises ZeroDivisionError, or ValueError for the root of a negative number."""
    if isinstance(expr, Symbol):
        return values.get((expr.name, expr.index), expr)
    if expr.value is not None:
        return expr
    return refilled(expr, [substituted(part, values) for part in parts_of(expr)])


def refilled(expr: Expr, parts: Sequence[Expr]) -> Expr:
    """The same node, with other parts."""
    match expr:
        case Sum():
            return Sum([(sign, part) for (sign, _), part in zip(expr.terms, parts, strict=True)])
        case Product():
            return Product(parts)
        case Power():
            return Power(parts[0], expr.exponent)
        case Matrix():
            return expr.refilled(parts)
    return type(expr)(*parts) if parts else expr


def shape_of(expr: Expr) -> object:
    """The same for two trees that are printed alike."""
    signs = [sign for sign, _ in expr.terms] if isinstance(expr, Sum) else None
    own = [getattr(expr, slot, None) for slot in ("value", "name", "index", "mark", "exponent")]
    return type(expr), signs, own, list(map(shape_of, parts_of(expr)))


def with_each(part: Any, change: Callable[[Any], Any], kind: Any = Expr) -> Any:
    """Any nest of records, lists and dicts, with each outermost thing of this `kind` changed."""
    if isinstance(part, kind):
        return change(part)
    if isinstance(part, dict):
        return {key: with_each(one, change, kind) for key, one in part.items()}
    if isinstance(part, list | tuple):
        items = [with_each(one, change, kind) for one in part]
        return part._make(items) if hasattr(part, "_make") else items
    return part
