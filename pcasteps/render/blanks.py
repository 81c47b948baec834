"""A solution's outline with a box for every number that has to be worked out.

Only what is known to be given is kept, so a new kind of step can't let a result through.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from pcasteps.engine.data import Data
from pcasteps.engine.eigenvalues import Eigenvalues
from pcasteps.engine.lecture import Lagrange, Spread
from pcasteps.engine.matrix import MatrixStep
from pcasteps.engine.means import Means
from pcasteps.engine.projection import Keep, Scores
from pcasteps.engine.roots import Newton, Quadratic
from pcasteps.engine.symbols import EIGENVALUE
from pcasteps.engine.trace import Trace
from pcasteps.render.outline import Blank, Block, Maths, Percent
from pcasteps.working.expressions import (
    NOUGHT,
    UNITY,
    Expr,
    Number,
    Power,
    Product,
    Quotient,
    Symbol,
)
from pcasteps.working.lines import Line


def blanked(blocks: Iterable[Block], trace: Trace) -> list[Block]:
    # NOUGHT and UNITY are the formulas' own: the 0 that a side is set to, the 1 that is chosen.
    given = {id(expr) for expr in (NOUGHT, UNITY, *_given(trace))}

    def hidden(part: Any) -> Any:
        match part:
            case str() | int() | Symbol() | None:
                return part
            case _ if id(part) in given:
                return part
            case Number():
                return Blank()
            case Maths(parts=[Expr() as only]) if only.value is not None and id(only) not in given:
                return Maths([Blank()])  # one box, even for a table's cell that is full of roots
            case Percent():
                return part if id(part.share) in given else Maths([Blank(), r"\%"])
            case Line(sides=(Symbol(name="eigenvalue") as name, Number())):
                return part._replace(sides=(name, Blank()))  # even a root of 0
            case Expr():
                twin = copy(part)
                for slot in type(part).__slots__:
                    setattr(twin, slot, hidden(getattr(part, slot)))
                return twin
        items = [hidden(item) for item in part]
        return part._make(items) if hasattr(part, "_make") else items

    return [hidden(block) for block in blocks]


def _given(trace: Trace) -> Iterator[Expr | None]:
    problem = trace.problem
    for step in trace.steps:
        match step:
            case Data():
                yield from (line.result for line in step.given_sums)
                for row in step.table.rows if step.table else ():
                    yield from row.cells[: problem.size]
            case Means():
                yield from _constants(step.lines, problem.n)
            case MatrixStep(method="given"):
                yield from step.matrix.entries
            case MatrixStep():
                yield from _constants(step.entries, problem.n, problem.divisor)
            case Eigenvalues():
                for move, lines in step.found:
                    if isinstance(move, Quadratic):
                        yield from (*_constants(move.working[:1], 4), *_constants(lines, 2))
                    elif isinstance(move, Newton):  # the 3 of 3λ², which comes first
                        for line in (move.derivative, move.first_round[0]):
                            yield next(_products(line)).factors[0]
            case Spread():  # a·0.6² + 2b·0.6·0.8 + d·0.8²
                yield from (x.base for x in _nodes(step.example) if isinstance(x, Power))
                yield from (x.factors[0] for x in _products(step.example) if len(x.factors) == 4)
            case Lagrange():  # what λ multiplies comes from the constraint alone
                for product in _products([step.lagrangian, step.derivatives]):
                    if any(node is EIGENVALUE for node in _nodes(product)):
                        yield from _nodes(product)
            case Keep():
                yield step.wanted
            case Scores():
                for worked in filter(None, (step.first, step.new_point)):
                    yield from _nodes(worked.point)


def _constants(lines: Iterable[Line], *values: int) -> Iterator[Expr]:
    """Where a formula, as first written, multiplies or divides by one of its own numbers."""
    for node in _nodes([line.sides[1] for line in lines]):
        if isinstance(node, Quotient | Product):
            number = node.bottom if isinstance(node, Quotient) else node.factors[0]
            if isinstance(number, Number) and any(map(number.is_exactly, values)):
                yield number


def _products(part: Any) -> Iterator[Product]:
    return (node for node in _nodes(part) if isinstance(node, Product))


def _nodes(part: Any) -> Iterator[Expr]:
    if isinstance(part, Expr):
        yield part
        part = [getattr(part, slot) for slot in type(part).__slots__]
    if isinstance(part, list | tuple):
        for item in part:
            yield from _nodes(item)
