"""An answer's entries, each judged alone by the marking rule."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from pcasteps.engine.problem import Index
from pcasteps.engine.tolerance import Tolerance
from pcasteps.marking import checks
from pcasteps.marking.answer import Answer
from pcasteps.marking.float_stages import either_method
from pcasteps.marking.marker import Marker
from pcasteps.marking.run import Run
from pcasteps.marking.scheme import EntryCount

LEAST_SHARE = Fraction(
    1, 3
)  # of the entries: among many invented numbers, one is often near enough


def count_entries(marker: Marker, answer: Answer, is_asked: bool) -> EntryCount | None:
    """None for an answer that is marked whole. The marker must not yet have gone on from it."""
    quantity, problem = answer.quantity, marker.problem
    if quantity.is_vector or not answer.has_the_shape_of(problem):
        return None
    places = [min(at, at[::-1]) if quantity.is_symmetric else at for at in answer.at]
    needed = set(quantity.wanted(marker.truth))
    if answer.lacking(marker.truth) and checks.is_complete(answer, marker.truth, is_asked):
        needed = needed.intersection(places) or set(places)  # such as a few scores of a long table
    if quantity.is_correlation(problem):
        needed = {at for at in needed if at[0] != at[1]}
    alone = (answer._replace(at=[at], values=[value]) for at, value in answer.entries.items())
    impossible = {k for k, one in enumerate(alone) if checks.impossibility(one, problem)}

    def agreeing(runs: Iterable[Run]) -> tuple[set[Index], set[Index]]:
        """The entries within tolerance, and those of them that earn: a 0 alone does not."""
        near: dict[int, bool] = {}  # for each, whether a 0 would have failed
        for one in (c for run in runs for c in _comparisons(run, answer, marker.tolerance)):
            for k in set(range(len(places))).difference(one.off):
                near.setdefault(k, abs(one.expected[k]) > one.allowed[k])
        off = {at for k, at in enumerate(places) if k not in near or k in impossible}
        found = set(places) - off
        is_worked = any(near[k] and places[k] in found & needed for k in near)
        return found, found & needed if is_worked else set()

    _, right = agreeing([marker.true, *either_method(marker.right, quantity)])
    passing, earning = agreeing(marker.runs(quantity))
    counted = len(needed | (set(places) - passing))  # what wasn't needed counts only if wrong
    if len(earning) < LEAST_SHARE * counted:
        right = earning = set()
    return EntryCount(len(right), len(earning - right), counted) if counted > 1 else None


def _comparisons(run: Run, answer: Answer, tolerance: Tolerance) -> Iterator[checks.Comparison]:
    """Scores take the sign that fits them best, and one large slip must not choose it."""
    found = list(checks.comparisons(run, answer, tolerance))
    if found and answer.quantity.is_projected:
        k = answer.values.index(max(answer.values, key=abs))
        rest = answer._replace(values=[x * (j != k) for j, x in enumerate(answer.values)])
        others = [c._replace(off=[*{k, *c.off}]) for c in checks.comparisons(run, rest, tolerance)]
        found = min(found, others or found, key=lambda ways: min(len(one.off) for one in ways))
    yield from found
