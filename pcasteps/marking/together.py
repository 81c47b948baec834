"""When numbers in a text stand together closely enough to be one quantity.

The likelier they are to agree by chance, the closer they must stand. Single digits must be side by
side. Other numbers may have a few between them, and one that is exact to three figures may be
anywhere further on. Entries that are equal may be written once. Numbers in brackets don't mix with
loose ones.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose
from typing import NamedTuple

import numpy as np

from pcasteps.answers.number_stream import FoundNumber
from pcasteps.engine.problem import Index
from pcasteps.engine.tolerance import FEWEST_FIGURES, NOISE, last_place

MOST_BETWEEN = 2  # numbers between two entries, for each entry of the quantity
MOST_TRIED = 200  # of the places where a quantity might stand


class Sought(NamedTuple):
    """An entry's value in one run, and the tolerance's share of its scale."""

    at: Index
    value: float
    near: float


class NumberLine:
    """Numbers in the order of the text, or down a column."""

    def __init__(self, numbers: Sequence[FoundNumber]):
        self.numbers, self.values = numbers, np.array([x.value for x in numbers])
        self.halves = np.array([last_place(x.value, x.written.places) / 2 for x in numbers])
        self._places: dict[tuple[float, float], list[int]] = {}

    def together(self, wanted: Sequence[Sought], side_by_side: bool) -> Iterator[list[FoundNumber]]:
        """Numbers with the wanted values, in that order."""
        for start in self._places_of(wanted[0])[:MOST_TRIED]:
            places = [start]
            for before, one in pairwise(wanted):
                place = self._next(one, places[-1], len(wanted))
                if isclose(before.value, one.value) and place != places[-1] + 1:
                    place = places[-1]
                if place is None:
                    break
                places.append(place)
            else:
                numbers = [self.numbers[k] for k in places]
                are_adjacent = len(places) > 1 and places == list(range(start, places[-1] + 1))
                if are_adjacent or (not side_by_side and _can_stand_apart(numbers, wanted[0])):
                    yield numbers

    def _places_of(self, one: Sought) -> list[int]:
        if one[1:] not in self._places:
            is_near = abs(self.values - one.value) <= one.near + self.halves
            self._places[one.value, one.near] = np.flatnonzero(is_near).tolist()
        return self._places[one.value, one.near]

    def _next(self, one: Sought, last: int, entries: int) -> int | None:
        places = self._places_of(one)
        ahead = places[bisect_right(places, last) :][:MOST_TRIED]
        if ahead and ahead[0] - last <= 1 + MOST_BETWEEN * entries:
            return ahead[0]
        return next((k for k in ahead if _is_exact(self.numbers[k], one, FEWEST_FIGURES)), None)


def are_small(numbers: Sequence[FoundNumber]) -> bool:
    return all(x.value.is_integer() and abs(x.value) < 10 for x in numbers)


def _can_stand_apart(numbers: Sequence[FoundNumber], first: Sought) -> bool:
    """A number on its own must be in no list, and be a result or exact to two figures."""
    if (one := numbers[0]) is numbers[-1]:
        return one.is_loose and (one.is_result or _is_exact(one, first, figures=2))
    return len({x.is_loose for x in numbers}) == 1 and not are_small(numbers)


def _is_exact(number: FoundNumber, wanted: Sought, figures: int) -> bool:
    """Whether it has this many figures, and is the wanted value give or take one in the last."""
    places, gap = number.written.places, abs(number.value - wanted.value)
    if places is None:
        return gap <= NOISE * abs(wanted.value)
    return abs(number.value) * 10**places >= 10 ** (figures - 1) and gap <= 10.0**-places
