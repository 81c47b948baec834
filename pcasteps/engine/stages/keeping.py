"""How many components to keep, and why."""

from typing import NamedTuple

from pcasteps.engine.precision import Precision
from pcasteps.engine.symbols import EIGENVALUE
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Number, given
from pcasteps.working.lines import Line, stated
from pcasteps.working.rational import ZERO, places_of


class Keep(NamedTuple):
    """Where a rounded share seems to fall on the wrong side of what is `wanted`, it is given to
    more places: `short_share` for one component fewer, and `finer_share` for those kept."""

    kept: int
    share: Number
    wanted: Number | None
    splits_a_tie: bool
    short_share: Number | None = None
    finer_share: Number | None = None
    id: str = "keep"

    @property
    def wants_a_fraction(self) -> bool:
        """Whether no percentage says exactly what is wanted, as for 1/3."""
        return self.wanted is not None and places_of(self.wanted.value) is None


class Kaiser(NamedTuple):
    """The eigenvalues on either side of the `mean`, with enough places to show which side."""

    kept: int
    last: Line
    next: Line
    mean: Number
    is_level: bool  # the next one is exactly the mean
    is_finer: bool
    id: str = "keep"
    template: str = "steps/kaiser.j2"


def keep(kept: int, truth: Truth, precision: Precision) -> Keep:
    splits_a_tie = any(kept - 1 in group and kept in group for group in truth.groups)
    share = truth.quoted(sum(truth.shares[:kept], ZERO), precision.percent_digits)
    if (wanted := truth.problem.keep) is None:
        return Keep(kept, share, None, splits_a_tie)

    def finer(count: int) -> Number | None:
        so_far = sum(truth.shares[:count], ZERO)
        for places in range(precision.percent_digits, truth.sure_places):
            shown = truth.quoted(so_far, places)
            if (shown.value >= wanted) == (count == kept):
                return shown if places > precision.percent_digits else None
        return None  # it is exactly a fraction that was asked for, such as 1/3

    return Keep(kept, share, given(wanted), splits_a_tie, finer(kept - 1), finer(kept))


def kaiser(kept: int, truth: Truth, precision: Precision) -> Kaiser:
    true = (*truth.eigenvalues[kept - 1 : kept + 1], truth.entries.value("mean_eigenvalue"))
    is_level = not truth.clean(true[1] - true[2])
    for places in range(precision.matrix_digits, truth.sure_places):
        last, following, mean = (truth.quoted(value, places) for value in true)
        if last.value > mean.value and (is_level or mean.value > following.value):
            break
    sides = stated(EIGENVALUE.sub(kept), last), stated(EIGENVALUE.sub(kept + 1), following)
    return Kaiser(kept, *sides, mean, is_level, places > precision.matrix_digits)
