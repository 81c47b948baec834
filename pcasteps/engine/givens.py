"""From what a question gives to a problem's matrix and stated values."""

from collections.abc import Callable
from itertools import combinations_with_replacement, product
from math import hypot
from typing import NamedTuple

from pcasteps import limits
from pcasteps.engine.problem import Given, GivenMatrix, Index, NoMatrix, Problem, Stated
from pcasteps.engine.with_roots import given_matrix
from pcasteps.errors import OptionError
from pcasteps.messages import Message
from pcasteps.working.expressions import UNITY, Expr, Matrix, Root
from pcasteps.working.lines import Line
from pcasteps.working.rational import Rational

COARSEST = 0.05  # a value given to one place was rounded, and not cut short
THREE_FIGURES = 100
FLOAT = 1e-12  # the share of a value that floats may lose


class Typed(NamedTuple):
    """An entry as it was typed. It has `places` if it is a plain numeral."""

    value: Expr
    places: int | None = None


# The entries under each name: "S", "R", "n", "p", or that of a quantity.
Givens = dict[str, dict[Index, Typed]]
Slacks = dict[str, dict[Index, float]]


class Question(NamedTuple):
    """The `conditions` are chains of inequalities on the letters in the `givens`."""

    givens: Givens
    conditions: list[Line]

    @property
    def entries(self) -> list[Expr]:
        return [x.value for one in self.givens.values() for x in one.values()]


class Posing(NamedTuple):
    """A question, with what makes a problem of its givens once they are all numbers."""

    question: Question
    pose: Callable[[Givens], Problem]
    assemble: Callable[[Givens], tuple[Given, Stated, Slacks]]


# Which subscripts of each count the variables, and which counts the components.
_BY_VARIABLE = {"S": (0, 1), "R": (0, 1), "means": (0,), "sds": (0,), "vectors": (1,)}
_BY_VARIABLE["other_correlations"] = (0,)
_BY_COMPONENT = {"eigenvalues": 0, "singular_values": 0, "vectors": 0, "scores": 1}


def slacks_of(entries: dict[Index, Typed]) -> dict[Index, float]:
    """How far rounding may have moved each: one unit in its last place, but at most 0.05.

    A fraction or a root is exact. So is a whole number, unless it has three figures or stands
    among numbers with two places or more.
    """
    finest = max((entry.places or 0 for entry in entries.values()), default=0)

    def slack(entry: Typed) -> float:
        if entry.places is None:
            return 0
        if entry.places or finest > 1:
            return min(10.0 ** -(entry.places or finest), COARSEST)
        return 0.5 if abs(entry.value.value) >= THREE_FIGURES else 0

    return {at: slack(entry) for at, entry in entries.items()}


def assembled(
    data: Given | None, givens: Givens, naming: Callable[[int], tuple[str, ...]], standardize: bool
) -> tuple[Given, Stated, Slacks]:
    """The components are still numbered as they were typed."""
    _check_nothing_is_doubled(data, givens)
    n, p = _count(givens, "n"), _count(givens, "p")
    parts = _Parts({name: one for name, one in givens.items() if name not in ("n", "p")})
    size, is_open = parts.size(data, p, standardize)
    parts.check_are_complete(size)
    parts.set_directions_apart(size)
    is_correlation = parts.is_correlation(data, size, standardize)
    matrix = parts.take_the_matrix(size, standardize)
    if is_correlation and not data:
        matrix = {(j, j): UNITY for j in range(size)} | matrix

    source = Message("typed.option", name="given")
    given = data or NoMatrix(source, naming(size))
    mirrored = {at[::-1]: x for at, x in matrix.items()} | matrix
    if all(at in mirrored for at in combinations_with_replacement(range(size), 2)):
        whole = Matrix([mirrored[i, j] for j in range(size)] for i in range(size))
        given = given_matrix(source, given.names, whole)
    elif matrix and set(matrix) != {(j, j) for j in range(size)}:
        raise OptionError("givens.part_of_a_matrix")
    elif matrix and standardize and not is_correlation:
        raise OptionError("givens.variances_standardised")
    elif matrix and not is_open:
        parts.values["matrix"] = matrix
    return given, Stated(parts.values, n, None, is_correlation, is_open=is_open), parts.slacks


def _count(givens: Givens, name: str) -> int | None:
    if name not in givens:
        return None
    count = givens[name][()].value.value
    most = limits.VARIABLES if name == "p" else 10**limits.NUMBER_DIGITS
    if count.denominator != 1 or not 2 <= count <= most:
        raise OptionError("givens.count", name=name, most=limits.VARIABLES)
    return int(count.numerator)


def _check_nothing_is_doubled(data: Given | None, givens: Givens) -> None:
    of_points = [] if isinstance(data, GivenMatrix) else ["means", "sds", "scores", "n"]
    if data and (doubled := [name for name in ("S", "R", *of_points) if name in givens]):
        raise OptionError("givens.in_the_data", name=doubled[0])


class _Parts:
    """The givens' values, and their slacks, while they are sorted into a problem's parts."""

    def __init__(self, givens: Givens):
        self.values = {name: {at: x.value for at, x in one.items()} for name, one in givens.items()}
        self.slacks = {name: slacks_of(one) for name, one in givens.items()}
        self.widths = {
            name: 1 + max(at[axis] for at in givens[name] for axis in axes)
            for name, axes in _BY_VARIABLE.items()
            if name in givens
        }
        self.reaches = {
            name: 1 + max(at[axis] for at in givens[name])
            for name, axis in _BY_COMPONENT.items()
            if name in givens
        }

    def size(self, data: Given | None, p: int | None, standardize: bool) -> tuple[int, bool]:
        """The number of variables, and whether it is open. One component then stands for the
        rest."""
        sizes = ({"data": len(data.names)} if data else {}) | ({"p": p} if p else {}) | self.widths
        if len(set(sizes.values())) > 1:
            one, *_, other = sorted(sorted(sizes), key=sizes.__getitem__)
            raise OptionError(
                "givens.sizes", one=one, size=sizes[one], other=other, length=sizes[other]
            )
        size, is_open = max(sizes.values() or self.reaches.values() or [0]), False
        if not sizes and "total" in self.values:
            total = self.values["total"][()].value
            if standardize and total.denominator == 1:  # each variable has variance 1
                size = int(total.numerator)
            elif self._excess_over(total):
                size, is_open = size + 1, True
        if size > limits.VARIABLES + is_open:
            raise OptionError("givens.too_many", most=limits.VARIABLES)
        if size < 2:
            raise OptionError("givens.too_few")
        return size, is_open

    def check_are_complete(self, size: int) -> None:
        for name, reach in self.reaches.items():
            if reach > size:
                raise OptionError("givens.beyond", name=name, count=reach, size=size)
        for name in filter(self.values.get, ("means", "sds", "vectors", "scores")):
            entries, width = self.values[name], self.reaches[name] if name == "scores" else size
            rows = {at[:-1] for at in entries}
            if name == "scores":  # a vector may be left out, but not a point
                rows = {(i,) for i in range(1 + max(entries)[0])}
            if any((*row, j) not in entries for row, j in product(rows, range(width))):
                raise OptionError("givens.incomplete", name=name, size=width)

    def set_directions_apart(self, size: int) -> None:
        """A vector stands as it is given if it has length 1 to within its rounding."""
        vectors = self.values.pop("vectors", {})
        for k in sorted({k for k, _ in vectors}):
            vector: dict[Index, Expr] = {(k, j): vectors[k, j] for j in range(size)}
            sizes = [(abs(float(x.value)), self.slacks["vectors"][at]) for at, x in vector.items()]
            if not any(x for x, _ in sizes):
                raise OptionError("givens.zero_vector", k=k + 1)
            least = hypot(*(max(x - slack, 0) for x, slack in sizes))
            most = hypot(*(x + slack for x, slack in sizes))
            is_unit = least - FLOAT <= 1 <= most + FLOAT
            self.values.setdefault("vectors" if is_unit else "directions", {}).update(vector)

    def is_correlation(self, data: Given | None, size: int, standardize: bool) -> bool:
        """Standard deviations that come with unit variances must be those of the raw data."""
        has_sds = "sds" in self.values
        if isinstance(data, GivenMatrix):
            return has_sds and all(data.entries[j][j] == 1 for j in range(size))
        if data:
            return False
        if "R" in self.values:
            return True
        if matrix := self.values.get("S"):
            return has_sds and all(
                (j, j) in matrix and matrix[j, j].value == 1 for j in range(size)
            )
        excess, has_all = self._excess_over(size), len(self.values.get("eigenvalues", ())) == size
        return standardize or (has_sds and (excess == 0 if has_all else excess <= 0))

    def take_the_matrix(self, size: int, standardize: bool) -> dict[Index, Expr]:
        """Variances that come with R are kept as standard deviations."""
        letter, diagonal = "R" if "R" in self.values else "S", [(j, j) for j in range(size)]
        matrix, self.slacks["matrix"] = self.values.pop(letter, {}), self.slacks.pop(letter, {})
        if letter == "R" and any(matrix.get(at, UNITY).value != 1 for at in diagonal):
            raise OptionError("givens.not_ones")
        if variances := self.values.pop("S", None):
            if "sds" in self.values or sorted(variances) != diagonal:
                raise OptionError("givens.two_matrices")
            if any(x.value <= 0 for x in variances.values()):
                raise OptionError("givens.not_positive", name="sds")
            if not standardize:
                raise OptionError("givens.variances_with_r")
            self.values["sds"] = {(j,): Root(variances[j, j]) for j in range(size)}
        return matrix

    def _excess_over(self, total: Rational) -> float:
        """Of the sum of the eigenvalues. It is 0 if rounding could account for it."""
        gap = float(sum(x.value for x in self.values.get("eigenvalues", {}).values()) - total)
        slacks = (
            x for name in ("eigenvalues", "total") for x in self.slacks.get(name, {}).values()
        )
        return gap if abs(gap) > sum(slacks) + FLOAT * abs(float(total)) else 0
