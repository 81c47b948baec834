"""The search for a precision at which the printed working lands on every true answer."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.blocks import blocks
from pcasteps.engine.stages.projection import Depth
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.lines import OnATie, TooCoarse
from pcasteps.working.rational import magnitude

MOST_GUARD = 6
MISSED = (TooCoarse, ZeroDivisionError)  # a divisor may have been rounded to 0

Solved = TypeVar("Solved")
Finished = TypeVar("Finished")


def first_that_lands(
    solve: Callable[[Precision], Solved],
    finish: Callable[[Solved, Depth], Finished],
    first: Precision,
    truth: Truth,
    exact: bool,
    projects: bool,
) -> Finished:
    """Try each precision on both halves of the working. If only the first half ever lands, keep
    that and quote as little of the projection as will do."""
    depth = Depth.TABLE if truth.problem.size <= BY_HAND else Depth.ONE_POINT
    if _is_too_long(first, truth):
        first = first._replace(quoted=True, is_shortened=True, fractions=False)
    queue, for_a_tie = deque(_attempts(first, truth, exact, projects)), _exact(first, truth)
    landed: list[tuple[Precision, Solved]] = []
    while queue and not (landed and queue[0].quoted > landed[0][0].quoted):
        precision = queue.popleft()
        try:
            landed.append((precision, solve(precision)))
            return finish(landed[-1][1], depth)
        except OnATie:
            queue.extendleft(reversed(for_a_tie))
            for_a_tie = []
        except MISSED:
            continue
    _, solved = landed[0]  # the last attempt quotes everything, so it can't miss
    with suppress(*MISSED):
        return finish(solved, Depth.ONE_POINT)
    return finish(solved, Depth.NOTHING)


def _attempts(first: Precision, truth: Truth, exact: bool, projects: bool) -> Iterator[Precision]:
    """More places can miss where fewer hit, so none is skipped."""
    if exact:
        yield from (precision for precision in _exact(first, truth) if precision.exact)
    extra = _whole_digits(truth) if projects else 0
    guards = sorted({start + more for start in (0, extra) for more in range(MOST_GUARD + 1)})
    if truth.problem.size <= BY_HAND and not first.quoted:
        yield from (first._replace(guard=guard) for guard in guards)
    yield from (first._replace(guard=guard, quoted=True) for guard in guards)
    yield first._replace(fractions=True, quoted=True, all_quoted=True)


def _exact(first: Precision, truth: Truth) -> list[Precision]:
    """Exact working: all the way if the polynomial splits, or else as far as the polynomial."""
    problem = truth.problem
    if problem.has_matrix and (problem.size > BY_HAND or truth.has_long_surds):
        return []
    if truth.splits or not problem.is_solved:
        return [first._replace(fractions=True, exact=True)]
    return [first._replace(fractions=True, guard=guard) for guard in range(MOST_GUARD + 1)]


def _is_too_long(precision: Precision, truth: Truth) -> bool:
    """Whether four variables have neither blocks nor factors to shorten their pages of working."""
    if truth.problem.size != BY_HAND or precision.in_full or precision.expands:
        return False
    return (truth.has_long_surds or not truth.splits) and len(blocks(truth)) == 1


def _whole_digits(truth: Truth) -> int:
    """A score multiplies a unit vector's error by the point's size, which takes more places."""
    spread = max(row[j] for j, row in enumerate(truth.covariance))
    return max(0, magnitude(spread) // 2)
