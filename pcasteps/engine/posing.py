"""Put a problem together, and refuse one that has no PCA or whose options conflict."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from pcasteps.engine.problem import (
    Convention,
    Given,
    GivenMatrix,
    Grid,
    Points,
    Problem,
    Stated,
    Sums,
)
from pcasteps.engine.truth.structure import characteristic_polynomial
from pcasteps.errors import InputError, OptionError
from pcasteps.messages import Message
from pcasteps.working.rational import ONE, magnitude, rounded

FLOAT_FIGURES = 14
ROOT_FIGURES = 30


def pose(
    given: Given,
    conventions: Mapping[str, Any],
    stated: Stated = Stated(),  # noqa: B008 (it is never changed)
    **requests: Any,
) -> Problem:
    """The problem that these options set on what is given, with the defaults filled in.

    The `requests` are the problem's `components`, `keep`, `by_kaiser`, `new_point` and `along`.
    """
    if isinstance(given, GivenMatrix):
        given = _symmetric(given)
    sums = given.sums() if isinstance(given, Points) else given if isinstance(given, Sums) else None
    conventions = dict(conventions)
    if stated.n and (divisor := conventions.pop("divisor", None)):
        stated = stated._replace(divisor=Convention(divisor).divisor_for(stated.n))
    if stated.is_correlation:  # there is nothing left to standardise
        conventions.pop("standardize", None)
    convention = convention_for(conventions, has_sums=bool(sums))
    problem = Problem(given, sums, convention, stated=stated, **requests)
    if problem.components is not None and problem.has_a_rule:
        raise OptionError("options.conflict", one=("components",), other=("keep",))
    if problem.has_matrix:
        _check_given(problem)
    _check_requests(problem)
    return problem


def convention_for(chosen: Mapping[str, Any], has_sums: bool = True) -> Convention:
    """
    >>> convention_for({"standardize": True, "divisor": "n"}).sd
    'population'
    """
    wished = Convention(divisor=None)._replace(**chosen)
    if not has_sums:
        for name in ("divisor", "sd"):
            if chosen.get(name):
                raise OptionError("problem.matrix_is_as_given", what=(name,))
        if not wished.center:
            raise OptionError("problem.matrix_is_as_given", what=("center", False))
        return wished
    if not wished.standardize:
        if wished.sd:
            raise OptionError("options.needs", name="sd", needed="standardize")
        return wished._replace(divisor=wished.divisor or "none")
    if not wished.center or wished.divisor == "none":
        one = ("divisor", "none") if wished.center else ("center", False)
        raise OptionError("options.conflict", one=one, other=("standardize", True))
    matching = "population" if wished.divisor == "n" else "sample"
    return wished._replace(divisor=wished.divisor or "n-1", sd=wished.sd or matching)


def _symmetric(given: GivenMatrix) -> GivenMatrix:
    """Software's two halves can differ in a float's last figure. The upper one is then taken."""
    entries = [list(row) for row in given.entries]
    for i, j in combinations(range(len(entries)), 2):
        if abs(entries[i][j] - entries[j][i]) * 10**FLOAT_FIGURES > abs(entries[i][j]):
            raise InputError("problem.not_symmetric", source=given.source, i=i + 1, j=j + 1)
        entries[j][i] = entries[i][j]
    return given._replace(entries=tuple(map(tuple, entries)))


def _check_given(problem: Problem) -> None:
    source = problem.given.source
    if problem.size < 2:
        raise InputError("problem.one_variable", source=source)
    if problem.sums and problem.n < 2:
        raise InputError("problem.one_point", source=source)
    centred = problem._replace(convention=Convention()).covariance()
    # Points never give a matrix with a negative eigenvalue, but typed numbers may.
    if not problem.points and (cause := _impossibility(problem, centred)):
        raise InputError("problem.impossible", source=source, are_sums=problem.n, cause=cause)
    constant = [name for i, name in enumerate(problem.names) if not centred[i][i]]
    if len(constant) == problem.size:
        key = "problem.points_all_alike" if problem.sums else "problem.matrix_of_zeros"
        raise InputError(key, source=source)
    if constant and problem.convention.standardize:
        raise InputError("problem.constant", source=source, name=constant[0])


def _impossibility(problem: Problem, matrix: Grid) -> Message | None:
    names = problem.names
    for i, name in enumerate(names):
        if matrix[i][i] < 0:
            return Message("problem.negative_variance", name=name)
    matrix = problem.exactly(matrix) or _nudged(matrix)
    for i, j in combinations(range(problem.size), 2):
        if matrix[i][j] * matrix[j][i] > matrix[i][i] * matrix[j][j]:
            return Message("problem.beyond_one", one=names[i], other=names[j])
    # With no negative root, the coefficients alternate in sign; they stop at the rank.
    coefficients = characteristic_polynomial(matrix)
    if any(coefficient * (-1) ** k < 0 for k, coefficient in enumerate(coefficients)):
        return Message("problem.negative_eigenvalue")
    if problem.sums and any(coefficients[problem.n :]):
        return Message("problem.too_many_directions", n=problem.n)
    return None


def _nudged(matrix: Grid) -> Grid:
    """A matrix with roots, rounded so that an eigenvalue of 0 can't turn negative."""
    places = ROOT_FIGURES - magnitude(max(abs(x) for row in matrix for x in row) or ONE)
    nudge = len(matrix) / (10 * ONE) ** places
    return tuple(
        tuple(rounded(x, places) + (nudge if i == j else 0) for j, x in enumerate(row))
        for i, row in enumerate(matrix)
    )


def _check_requests(problem: Problem) -> None:
    size, flip = problem.size - problem.stated.is_open, problem.convention.flip
    for name, k in (*(("flip", k) for k in flip), ("components", problem.components)):
        if k is not None and not 1 <= k <= size:
            raise OptionError("problem.no_such_component", name=name, k=k, size=size)
    if len(set(flip)) < len(flip):
        raise OptionError("problem.flipped_twice")
    if problem.keep is not None and not 0 < problem.keep <= 1:
        raise OptionError("problem.no_such_share")
    for name, point in (("project", problem.new_point), ("along", problem.along)):
        if point is not None and len(point) != problem.size:
            raise OptionError(
                "problem.point_length", name=name, size=problem.size, length=len(point)
            )
    if problem.along and not any(problem.along):
        raise OptionError("problem.no_direction")
