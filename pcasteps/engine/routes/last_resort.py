"""When a route stops asking for more places, and quotes what it can't reach."""

from collections.abc import Callable
from typing import TypeVar

from pcasteps.engine.guard_digits import MISSED, MOST_GUARD
from pcasteps.engine.precision import Precision

Worked = TypeVar("Worked")


def unless_hopeless(work: Callable[[], Worked], precision: Precision) -> Worked | None:
    """The working, or None if it misses an answer and there are no more places to try."""
    try:
        return work()
    except MISSED:
        if precision.all_quoted or precision.guard >= MOST_GUARD:
            return None
        raise
