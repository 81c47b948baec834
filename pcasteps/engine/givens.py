"""From what a question gives to a problem's matrix and stated values."""

from collections.abc import Callable
from itertools import combinations_with_replacement, product
from math import hypot
from typing import NamedTuple

from pcasteps import limits
from pcasteps.engine.problem import Given, GivenMatrix, Grid, Index, NoMatrix, Stated
from pcasteps.errors import OptionError
from pcasteps.messages import Message
from pcasteps.working.expressions import UNITY, Expr, Kind, Root

COARSEST = 0.05  # a value given to one place was rounded, and not cut short
THREE_FIGURES = 100


class Typed(NamedTuple):
    """An entry as it was typed. It has `places` if it is a plain numeral."""

    value: Expr
    places: int | None = None


# The entries under each name: "S", "R", "n", "p", or that of a quantity.
Givens = dict[str, dict[Index, Typed]]
Slacks = dict[str, dict[Index, float]]

_BY_VARIABLE = {"S": (0, 1), "R": (0, 1), "means": (0,), "sds": (0,), "vectors": (1,)}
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
    givens = dict(givens)
    n, p = (_count(givens, name) for name in "np")
    _check_nothing_is_doubled(data, givens, n)
    if any(x.value.kind is Kind.SYMBOLIC for one in givens.values() for x in one.values()):
        raise OptionError("givens.letters")
    slacks = {name: slacks_of(entries) for name, entries in givens.items()}
    values = {name: {at: x.value for at, x in one.items()} for name, one in givens.items()}
    size, is_open = _size(data, values, slacks, p, standardize)
    source = Message("typed.option", name="given")
    given = data or NoMatrix(source, naming(size))

    is_correlation = "R" in values
    if is_correlation and (variances := values.pop("S", None)):
        if "sds" in values or set(variances) != {(j, j) for j in range(size)}:
            raise OptionError("givens.two_matrices")
        values["sds"] = {(j,): Root(variances[j, j]) for j in range(size)}
        slacks["sds"] = dict.fromkeys(values["sds"], 0.0)
    letter = "R" if is_correlation else "S"
    matrix, slacks["matrix"] = values.pop(letter, {}), slacks.pop(letter, {})
    ones = {(j, j): UNITY for j in range(size)}
    if is_correlation and any(matrix.get(at, UNITY).value != 1 for at in ones):
        raise OptionError("givens.not_ones")
    if isinstance(data, GivenMatrix):
        is_correlation = "sds" in values and all(data.entries[j][j] == 1 for j in range(size))
    elif matrix:
        is_correlation |= "sds" in values and all(
            at in matrix and matrix[at].value == 1 for at in ones
        )
    elif not data:
        is_correlation = standardize or ("sds" in values and _add_up_to(size, values, slacks))
    matrix = ones | matrix if is_correlation and not data else matrix
    pairs = combinations_with_replacement(range(size), 2)
    if not data and all(at in matrix or at[::-1] in matrix for at in pairs):
        given = GivenMatrix(source, given.names, _entries(matrix, size))
    elif any(i != j for i, j in matrix) or 0 < len(matrix) < size:
        raise OptionError("givens.part_of_a_matrix")
    elif matrix and standardize and not is_correlation:
        raise OptionError("givens.variances_standardised")
    elif matrix and not is_open:
        values["matrix"] = matrix
    _set_directions_apart(values, slacks, size)
    return given, Stated(values, n, None, is_correlation, is_open=is_open), slacks


def _count(givens: Givens, name: str) -> int | None:
    if name not in givens:
        return None
    count = givens.pop(name)[()].value.value
    most = limits.VARIABLES if name == "p" else 10**limits.NUMBER_DIGITS
    if count is None or count.denominator != 1 or not 2 <= count <= most:
        raise OptionError("givens.count", name=name, most=limits.VARIABLES)
    return int(count.numerator)


def _check_nothing_is_doubled(data: Given | None, givens: Givens, n: int | None) -> None:
    in_the_data = ["S", "R"] + ([] if isinstance(data, GivenMatrix) else ["means", "sds", "scores"])
    if data and (doubled := [name for name in in_the_data if name in givens]):
        raise OptionError("givens.in_the_data", name=doubled[0])
    if data and n and not isinstance(data, GivenMatrix):
        raise OptionError("givens.in_the_data", name="n")


def _size(
    data: Given | None,
    values: dict[str, dict[Index, Expr]],
    slacks: Slacks,
    p: int | None,
    standardize: bool,
) -> tuple[int, bool]:
    """The number of variables, and whether it is open. One component then stands for the rest."""
    sizes = {"data": len(data.names)} if data else {}
    sizes |= {"p": p} if p else {}
    for name in _BY_VARIABLE.keys() & values.keys():
        sizes[name] = 1 + max(at[axis] for at in values[name] for axis in _BY_VARIABLE[name])
    reaches = {
        name: 1 + max(at[axis] for at in values[name])
        for name, axis in _BY_COMPONENT.items()
        if name in values
    }
    if len(set(sizes.values())) > 1:
        one, *_, other = sorted(sorted(sizes), key=sizes.__getitem__)
        raise OptionError(
            "givens.sizes", one=one, size=sizes[one], other=other, length=sizes[other]
        )
    size, is_open = max(sizes.values() or reaches.values() or [0]), False
    if not sizes and (total := values.get("total")):
        whole = total[()].value
        if standardize and whole.denominator == 1:
            size = int(whole.numerator)
        elif not _add_up_to(whole, values, slacks, size):
            size, is_open = size + 1, True
    if size > limits.VARIABLES + is_open:
        raise OptionError("givens.too_many", most=limits.VARIABLES)
    if size < 2:
        raise OptionError("givens.too_few")
    for name in (name for name, reach in reaches.items() if reach > size):
        raise OptionError("givens.beyond", name=name, count=reaches[name], size=size)
    for name in {"means", "sds", "vectors", "scores"} & values.keys():
        rows = {at[:-1] for at in values[name]} if name != "scores" else None
        width = reaches["scores"] if name == "scores" else size
        rows = rows or {(i,) for i in range(1 + max(values[name])[0])}
        if any((*row, j) not in values[name] for row, j in product(rows, range(width))):
            raise OptionError("givens.incomplete", name=name, size=width)
    return size, is_open


def _add_up_to(
    total: float, values: dict[str, dict[Index, Expr]], slacks: Slacks, count: int | None = None
) -> bool:
    """Whether the eigenvalues do, or with some left out could. `total` of them is all of them."""
    eigenvalues = values.get("eigenvalues", {})
    gap = float(sum(x.value for x in eigenvalues.values()) - total)
    slack = sum(slacks.get("eigenvalues", {}).values()) + sum(slacks.get("total", {}).values())
    return abs(gap) <= slack if count or len(eigenvalues) == total else gap <= slack


def _entries(matrix: dict[Index, Expr], size: int) -> Grid:
    if any(entry.kind is not Kind.RATIONAL for entry in matrix.values()):
        raise OptionError("givens.letters")
    return tuple(
        tuple(matrix[(i, j) if (i, j) in matrix else (j, i)].value for j in range(size))
        for i in range(size)
    )


def _set_directions_apart(values: dict[str, dict[Index, Expr]], slacks: Slacks, size: int) -> None:
    """A vector stands as it is given if it has length 1 to within its rounding."""
    vectors = values.pop("vectors", {})
    for k in sorted({k for k, _ in vectors}):
        places = [(k, j) for j in range(size)]
        sizes = [(abs(float(vectors[at].value)), slacks["vectors"][at]) for at in places]
        if not any(vectors[at].value for at in places):
            raise OptionError("givens.zero_vector", k=k + 1)
        least, most = hypot(*(max(x - slack, 0) for x, slack in sizes)), hypot(*map(sum, sizes))
        is_unit = least - 1e-14 <= 1 <= most + 1e-14
        name = "vectors" if is_unit else "directions"
        values.setdefault(name, {}).update((at, vectors[at]) for at in places)
