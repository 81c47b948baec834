"""What a definition works from: a problem's values by name, in one kind of number.

The same definition gives the truth in long decimals, the printed line in expression trees, and a
student's follow-through in floats.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from pcasteps.engine.problem import Index, Problem

Way = Callable[..., Any]  # an entry, from what is `Known` and the entry's subscripts
WAYS: dict[str, list[Way]] = defaultdict(list)


class Lacking(Exception):
    """The question lacks something that is needed. A way that doesn't apply has no `name`."""

    def __init__(self, name: str = ""):
        self.name = name


def defines(name: str) -> Callable[[Way], Way]:
    """Add a way to work a quantity out. The first one that the question allows is used."""

    def added(way: Way) -> Way:
        WAYS[name].append(way)
        return way

    return added


def require(condition: object, lacking: str = "") -> None:
    if not condition:
        raise Lacking(lacking)


class Numbers(NamedTuple):
    """What a kind of number needs besides + − × / and whole powers."""

    whole: Callable[[int], Any]
    root: Callable[[Any], Any]
    arctangent: Callable[[Any], Any]  # in degrees
    noise: Any = 0  # the share by which two values may differ and still be equal


class Known:
    """`of("vectors", k, j)` is entry j of unit eigenvector k, and so on for each quantity.

    `has` takes the same arguments, and says whether a value is there without any definition.
    `true` has the true values, for a choice that must be the same in each kind of number.
    """

    def __init__(
        self,
        problem: Problem,
        has: Callable[..., bool],
        entry: Callable[[str, Index], Any],
        numbers: Numbers,
        true: "Known | None" = None,
    ):
        self.problem, self.has, self.entry, self.true = problem, has, entry, true or self
        self.whole, self.root, self.arctangent, self.noise = numbers
        self.variables = self.components = range(problem.size)

    def __call__(self, name: str, *at: int) -> Any:
        return self.entry(name, at)

    def in_other(self, entry: Callable[[str, Index], Any], numbers: Numbers) -> "Known":
        """The same problem, with other values for its entries."""
        return Known(self.problem, self.has, entry, numbers, self.true)

    @property
    def kept(self) -> range:
        """The components from which a point is rebuilt."""
        return range(int(self.true("kept")))

    def exceeds(self, a: Any, b: Any) -> bool:
        return bool(a - b > self.noise * abs(b))
