"""A solution's outline with a box for every number that has to be worked out.

Only what a stage has marked as given is kept, so a new kind of step can't let a result through.
"""

from copy import copy
from typing import Any

from pcasteps.render.wording.outline import Blank, Maths, Percent
from pcasteps.working.expressions import (
    Expr,
    Number,
    Symbol,
)
from pcasteps.working.lines import Line


def blanked(part: Any) -> Any:
    """An outline, or any part of one."""
    match part:
        case (
            str() | int() | Symbol() | None | Number(is_given=True) | Percent(Number(is_given=True))
        ):
            return part
        case Number():
            return Blank()
        case Maths(parts=[Expr() as only]) if only.value is not None and not isinstance(
            only, Number
        ):
            return Maths([Blank()])  # one box, even for a table's cell that is full of roots
        case Percent():
            return Maths([Blank(), r"\%"])
        case Line(sides=(Symbol(name="eigenvalue") as name, Number())):
            return part._replace(sides=(name, Blank()))  # even a root of 0
        case Expr():
            twin = copy(part)
            for slot in type(part).__slots__:
                setattr(twin, slot, blanked(getattr(part, slot)))
            return twin
    items = [blanked(item) for item in part]
    return part._make(items) if hasattr(part, "_make") else items
