"""Rounding too early."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pcasteps.engine.floats import Floats
from pcasteps.engine.tolerance import NOISE
from pcasteps.marking import float_stages
from pcasteps.marking.run import Own, Run, Stopped

CARRIED = ("means", "sds", "matrix", "eigenvalues", "v1")
PLACES = (0, 1, 2)


def rounded_mean_in_shift(right: Run) -> Iterator[Run]:
    if right.problem.has_means:
        yield from float_stages.shifted_runs(right)


def rounded_too_early(right: Run) -> Iterator[Run]:
    """A value rounded or cut off coarsely before it is carried on."""
    has_means = right.problem.has_means
    for name in CARRIED:
        if (name == "means" and not has_means) or (name == "sds" and not right.problem.standardize):
            continue
        with suppress(Stopped):
            for coarse in _coarser(right[name]):
                entries = {at: float(entry) for at, entry in np.ndenumerate(coarse)}
                run = right.taking(name, Own(entries, is_right=False))
                yield run
                if name == "means":
                    yield float_stages.by_shift(run, coarse)


def _coarser(value: Floats) -> Iterator[Floats]:
    """The value rounded, and cut off, at each number of places that changes it."""
    seen = [value]
    for places in PLACES:
        cut = np.trunc(value * 10**places * (1 + NOISE)) / 10**places
        for coarse in (float_stages.rounded(value, places), cut):
            if coarse.any() and all(abs(coarse - other).max() > NOISE for other in seen):
                seen.append(coarse)
                yield coarse
