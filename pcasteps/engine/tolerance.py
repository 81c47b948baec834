"""How near an answer must be. The marker, the key and Moodle's boxes all ask here."""

from math import floor, log10
from typing import NamedTuple

DEGREES_PER_PERCENT = 1.5
LENGTH = 0.012  # how far a unit vector's length may be from 1
FEWEST_PLACES, FEWEST_FIGURES = 2, 3
MOST_SHIFT = 0.05  # the share of its scale by which a rounded mean may move the shift formula
NOISE = 1e-9  # the share of a scale that is a calculator's own rounding


class Tolerance(NamedTuple):
    """
    >>> round(Tolerance().allowance(scale=30.385, value=30.4, places=1), 3)
    0.354
    """

    percent: float = 1.0

    @property
    def degrees(self) -> float:
        return DEGREES_PER_PERCENT * self.percent

    def of(self, scale: float) -> float:
        return (self.percent / 100 + NOISE) * scale

    def allowance(self, scale: float, value: float, places: int | None) -> float:
        """For a value that was written to these places. A 0 has no figures, so its last place
        counts as no more than half the scale, or it would pass for all of some small data."""
        place = last_place(value, places)
        return self.of(scale) + (place if value else min(place, scale / 2)) / 2


def last_place(value: float, places: int | None) -> float:
    """What a number's last place counts as. A fraction or a root has none.

    >>> last_place(30.385, 3), last_place(30, 0), last_place(0.6, 1), last_place(0.6, None)
    (0.001, 0.1, 0.01, 0.0)
    """
    if places is None:
        return 0.0
    if places < FEWEST_PLACES:
        third_figure = FEWEST_FIGURES - 1 - floor(log10(abs(value))) if value else FEWEST_PLACES
        places = max(places, min(FEWEST_PLACES, third_figure))
    return 10.0**-places
