"""What a verdict is worth: the share for follow-through, and part marks by entry."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple

FOLLOW_THROUGH = {"full": Fraction(1), "half": Fraction(1, 2), "none": Fraction(0)}


class EntryCount(NamedTuple):
    """Of the entries that are `counted`, those that earn as `right` and as `following`."""

    right: int
    following: int
    counted: int


class Scheme(NamedTuple):
    """
    >>> Scheme(True, "half").mark(2, EntryCount(right=1, following=1, counted=3))
    1
    """

    part_marks: bool = False
    follow_through: str = "full"

    def mark(self, worth: float, count: EntryCount) -> float:
        earned = count.right + count.following * FOLLOW_THROUGH[self.follow_through]
        return to_hundredths(Fraction(str(worth)) * earned / count.counted)


def scheme_in(options: Mapping[str, Any]) -> Scheme:
    return Scheme(**{name: options[name] for name in Scheme._fields if name in options})


def to_hundredths(mark: float | Fraction) -> float:
    """A half goes up, and a whole mark is an int, so that it is written without a point.

    >>> to_hundredths(Fraction(1, 8)), to_hundredths(0.1 + 0.2), to_hundredths(2.0)
    (0.13, 0.3, 2)
    """
    hundredths = floor((mark * 200 + 1) / 2)
    return hundredths / 100 if hundredths % 100 else hundredths // 100
