"""Every quantity that a student can be asked for, declared once, in the order of the working."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import inf
from typing import Any, NamedTuple

from pcasteps.engine import scales
from pcasteps.engine.problem import Problem
from pcasteps.engine.structure import characteristic_polynomial
from pcasteps.engine.truth import Truth
from pcasteps.working.rational import Rational

Index = tuple[int, ...]  # an entry's place, counted from 0


class Quantity(NamedTuple):
    """One row of the table.

    `axes` is its shape: what each subscript counts. `needs` names the stages that it is worked
    from, and `steps` the steps of a solution that may show it. `true` gives an entry's true value.
    `scale` gives the size against which an entry's error is judged, from the whole quantity's
    value and the run's sizes.
    """

    name: str
    axes: tuple[str, ...]
    needs: tuple[str, ...]
    steps: tuple[str, ...]
    true: Callable[[Truth, Index], Rational]
    scale: Callable[[Any, scales.Sizes, Index], float]
    least: float = -inf  # of any entry or, in a symmetric matrix, of those on the diagonal
    most: float = inf
    is_usual: bool = True  # a result in its own right, and not only a step on the way to one
    has_free_sign: bool = False  # it changes sign with an eigenvector, which may point either way
    first_is_enough: bool = False  # of its components, only the first has to be given
    component: int | None = None  # of a unit eigenvector

    @property
    def is_vector(self) -> bool:
        return self.component is not None

    @property
    def is_symmetric(self) -> bool:
        return self.axes == ("variable", "variable")

    @property
    def is_telling(self) -> bool:
        """Whether its value says much of how it was reached. A direction or a share doesn't, since
        many wrong matrices give nearly the same one."""
        return not self.is_vector and self.most == inf

    @property
    def is_carried_on(self) -> bool:
        """Whether any later step is worked from it."""
        return self.stage in _NEEDED

    @property
    def stage(self) -> str:
        """The stage of the working that gives it. The vectors share one."""
        return "vectors" if self.is_vector else self.name

    def entries(self, problem: Problem) -> Sequence[Index]:
        """Those that a whole answer gives. Half of a symmetric matrix stands for all of it."""
        points = problem.n if "point" in self.axes and problem.points else 1
        return _entries(self.name, problem.size, points)

    def applies_to(self, problem: Problem) -> bool:
        """Whether what is given is enough to work it out."""
        if "point" in self.axes:
            return bool(problem.points or problem.new_point)
        if self.name == "covariance":
            return problem.convention.standardize
        return self.name != "means" or bool(problem.sums)

    def is_given(self, problem: Problem) -> bool:
        """Whether the question itself states it."""
        stated = "covariance" if problem.convention.standardize else "matrix"
        return not problem.sums and self.name == stated

    def is_correlation(self, problem: Problem) -> bool:
        """Whether it is a matrix with 1s on its diagonal."""
        is_scaled = problem.convention.standardize and problem.divisor == problem.sd_divisor
        return self.name == "matrix" and is_scaled


def _mean(truth: Truth, at: Index) -> Rational:
    assert truth.problem.sums
    return truth.problem.sums.totals[at[0]] / truth.problem.n


def _sd(truth: Truth, at: Index) -> Rational:
    return (truth.sds or ())[at[0]]


def _coefficient(truth: Truth, at: Index) -> Rational:
    return characteristic_polynomial(truth.matrix)[at[0]]


def _determinant(truth: Truth, at: Index) -> Rational:
    size = truth.problem.size
    return _coefficient(truth, (size,)) * (-1) ** size


def _score(truth: Truth, at: Index) -> Rational:
    problem, (point, component) = truth.problem, at
    row = problem.points.row(point) if problem.points else problem.new_point or ()
    return truth.scores(row, component + 1)[component]


_EIGENVALUE_STEPS = ("eigenvalues", "eigenpairs")
_TABLE = (
    Quantity("means", ("variable",), (), ("means",), _mean, scales.by_its_variable),
    Quantity(
        "covariance",  # the matrix before standardising
        axes=("variable", "variable"),
        needs=("means",),
        steps=("matrix",),
        true=lambda truth, at: truth.covariance[at[0]][at[1]],
        scale=scales.by_the_diagonal,
        least=0,
        is_usual=False,
    ),
    Quantity(
        "sds",
        axes=("variable",),
        needs=("covariance",),
        steps=("scaling",),
        true=_sd,
        scale=scales.by_its_variable,
        least=0,
        is_usual=False,
    ),
    Quantity(
        "matrix",  # the one that is solved
        axes=("variable", "variable"),
        needs=("covariance", "sds"),
        steps=("scaling", "matrix"),
        true=lambda truth, at: truth.matrix[at[0]][at[1]],
        scale=scales.by_the_diagonal,
        least=0,
    ),
    Quantity(
        "trace",
        axes=(),
        needs=("matrix",),
        steps=_EIGENVALUE_STEPS,
        true=lambda truth, at: -_coefficient(truth, (1,)),
        scale=lambda value, sizes, at: scales.by_the_roots(sizes, 1),
        least=0,
        is_usual=False,
    ),
    Quantity(
        "determinant",
        axes=(),
        needs=("matrix",),
        steps=_EIGENVALUE_STEPS,
        true=_determinant,
        scale=lambda value, sizes, at: scales.by_the_roots(sizes, -1),
        least=0,
        is_usual=False,
    ),
    Quantity(
        "polynomial",  # its coefficients, from the highest power down
        axes=("coefficient",),
        needs=("matrix", "trace", "determinant"),
        steps=_EIGENVALUE_STEPS,
        true=_coefficient,
        scale=lambda value, sizes, at: scales.by_the_roots(sizes, at[0]),
        is_usual=False,
    ),
    Quantity(
        "eigenvalues",
        axes=("component",),
        needs=("matrix", "polynomial"),
        steps=_EIGENVALUE_STEPS,
        true=lambda truth, at: truth.eigenvalues[at[0]],
        scale=scales.by_itself,
        least=0,
    ),
    Quantity(
        "vectors",  # it stands for v1, v2, …, which are judged by angle and length
        axes=("variable",),
        needs=("matrix", "eigenvalues"),
        steps=("eigenvectors", "eigenpairs"),
        true=lambda truth, at: truth.eigenvectors[at[0]][at[1]],
        scale=lambda value, sizes, at: 1,
        has_free_sign=True,
    ),
    Quantity(
        "explained",
        axes=("component",),
        needs=("trace", "eigenvalues"),
        steps=("result",),
        true=lambda truth, at: truth.shares[at[0]],
        scale=lambda value, sizes, at: 1,
        least=0,
        most=1,
        first_is_enough=True,
    ),
    Quantity(
        "scores",
        axes=("point", "component"),
        needs=("means", "sds", "vectors"),
        steps=("scores",),
        true=_score,
        scale=scales.by_its_component,
        has_free_sign=True,
        first_is_enough=True,
    ),
)
STAGES = {row.name: row for row in _TABLE}
_NEEDED = {need for row in _TABLE for need in row.needs}


@cache
def quantity(name: str) -> Quantity:
    """
    >>> quantity("v2").component, quantity("scores").axes
    (1, ('point', 'component'))
    """
    if name in STAGES:
        return STAGES[name]
    k, row = int(name.removeprefix("v")) - 1, STAGES["vectors"]
    return row._replace(name=name, component=k, true=lambda truth, at: row.true(truth, (k, *at)))


@lru_cache(maxsize=200)
def _entries(name: str, size: int, points: int) -> Sequence[Index]:
    row = quantity(name)
    if row.is_symmetric:
        return tuple(combinations_with_replacement(range(size), 2))
    ranges = {
        "variable": range(size),
        "component": range(1 if row.first_is_enough else size),
        "coefficient": range(1, size + 1),  # the leading one is always 1
        "point": range(points),
    }
    return tuple(product(*(ranges[axis] for axis in row.axes)))


def vector_name(component: int) -> str:
    return f"v{component + 1}"


@cache
def quantities(size: int) -> Mapping[str, Quantity]:
    """Those of a problem with this many variables, by name."""
    vectors = list(map(vector_name, range(size)))
    names = (name for stage in STAGES for name in (vectors if stage == "vectors" else [stage]))
    return {name: quantity(name) for name in names}


@cache
def sources(stage: str, known: frozenset[str] = frozenset()) -> frozenset[str]:
    """The stages that one is worked from, going back no further than those that are `known`.

    >>> sorted(sources("explained", frozenset({"matrix", "eigenvalues"})))
    ['eigenvalues', 'matrix', 'trace']
    """
    needs = frozenset(STAGES[stage].needs)
    return needs.union(*(sources(need, known) for need in needs - known))


def is_worked_from(later: str, earlier: str, known: frozenset[str] = frozenset()) -> bool:
    return quantity(earlier).stage in sources(quantity(later).stage, known)
