"""Every quantity that can be asked for, declared once, in the order of the working.

Its words are in `templates/quantities/`, under the same name.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement, product
from math import inf
from typing import Any, NamedTuple

from pcasteps.engine import tolerance
from pcasteps.engine.formulas import Eigensystem, Formula
from pcasteps.engine.problem import Problem
from pcasteps.engine.stages import work
from pcasteps.engine.stages.by_formula import by_formula
from pcasteps.engine.trace import Step
from pcasteps.engine.truth.structure import characteristic_polynomial
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Symbol
from pcasteps.working.rational import Rational, square_root

Index = tuple[int, ...]  # an entry's place, counted from 0

USUAL = ("means", "matrix", "eigenvalues", "vectors", "explained")  # unless others are asked for


class Quantity(NamedTuple):
    """One row of the table.

    `axes` is its shape: what each subscript counts. `needs` names the rows that it is worked from.
    `work` is its stage of a solution, and `steps` are the ids of the steps that may show it.
    `true` gives an entry's true value. `scale` gives the size against which an entry's error is
    judged, from the whole quantity's value and the run's sizes.
    """

    name: str
    axes: tuple[str, ...]
    needs: tuple[str, ...]
    work: Callable[[work.SoFar], Iterator[Step]]
    steps: tuple[str, ...]
    true: Callable[[Truth, Index], Rational]
    scale: Callable[[Any, tolerance.Sizes, Index], float]
    other_names: tuple[str, ...] = ()
    key: str | None = None  # in JSON's answers
    digits: str = "digits"  # the part of a `Precision` that gives its places
    also_shows: tuple[str, ...] = ()  # the rows that its stage uses besides those that it needs
    applies_to: Callable[[Problem], object] = bool  # whether what is given is enough to find it
    is_a_step: Callable[[Problem], object] = bool  # whether the conventions make it one
    least: float = -inf  # of any entry or, in a symmetric matrix, of those on the diagonal
    most: float = inf
    is_usual: bool = True  # any PCA has it as a result, so working is searched for it unasked
    is_distinctive: bool = False  # two variants seldom have the same value
    has_free_sign: bool = False  # it changes sign with an eigenvector, which may point either way
    first_is_enough: bool = False  # of its components, only the first has to be given
    formula: Formula | None = None  # see `from_formula`
    letter: str = ""
    component: int | None = None  # of a unit eigenvector

    @property
    def is_vector(self) -> bool:
        return self.component is not None

    @property
    def is_projected(self) -> bool:
        """Whether each entry is a dot product with its component's vector, as a score is."""
        return self.has_free_sign and not self.is_vector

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
        """The name of its row. The vectors share one."""
        return "vectors" if self.is_vector else self.name

    def component_of(self, at: Index) -> int | None:
        return at[self.axes.index("component")] if "component" in self.axes else self.component

    def entries(self, problem: Problem) -> Sequence[Index]:
        """Those that a whole answer gives. Half of a symmetric matrix stands for all of it."""
        points = problem.n if "point" in self.axes and problem.points else 1
        return _entries(self.name, problem.size, points)

    def is_given(self, problem: Problem) -> bool:
        """Whether the question itself states it."""
        stated = "covariance" if problem.convention.standardize else "matrix"
        return not problem.sums and self.name == stated

    def is_correlation(self, problem: Problem) -> bool:
        """Whether it is a matrix with 1s on its diagonal."""
        is_scaled = problem.convention.standardize and problem.divisor == problem.sd_divisor
        return self.name == "matrix" and is_scaled


def from_formula(name: str, axes: tuple[str, ...], formula: Formula, **rest: Any) -> Quantity:
    """A row whose true value, worked step and follow-through all come from one formula."""
    if axes not in ((), ("component",), ("component", "variable")):
        raise ValueError(f"{name}: a formula can't give the shape {axes}")

    def true(truth: Truth, at: Index) -> Rational:
        root = partial(square_root, figures=2 * truth.sure_places)
        return formula(Eigensystem(truth.eigenvalues, truth.eigenvectors, root), *at)

    def stage(so_far: work.SoFar) -> Iterator[Step]:
        row, truth, precision = STAGES[name], so_far.truth, so_far.precision
        places = getattr(precision, row.digits)
        answers = {at: truth.answer(true(truth, at), places) for at in row.entries(truth.problem)}
        first = Symbol(row.letter, ",".join(("1", so_far.symbols.tags[0])[: len(axes)]))
        yield by_formula(name, formula, first, answers, truth, precision)

    rest |= {"key": name, "formula": formula, "is_usual": False}
    return Quantity(name, axes, work=stage, steps=(name,), true=true, **rest)


def _mean(truth: Truth, at: Index) -> Rational:
    assert truth.problem.sums
    return truth.problem.sums.totals[at[0]] / truth.problem.n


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
# fmt: off
_TABLE = (
    Quantity(
        "means", ("variable",), needs=(), work=work.the_means, steps=("means",),
        true=_mean,
        scale=tolerance.by_its_variable,
        other_names=("mean",), key="means", digits="data_digits",
        applies_to=lambda problem: problem.sums,
        is_a_step=lambda problem: problem.sums and problem.convention.center,
    ),
    Quantity(  # the matrix before standardising
        "covariance", ("variable", "variable"), needs=("means",),
        work=work.the_matrix, steps=("matrix",),
        true=lambda truth, at: truth.covariance[at[0]][at[1]],
        scale=tolerance.by_the_diagonal, least=0,
        applies_to=lambda problem: problem.convention.standardize,
        is_usual=False, is_distinctive=True,
    ),
    Quantity(
        "sds", ("variable",), needs=("covariance",), work=work.the_scaling, steps=("scaling",),
        true=lambda truth, at: (truth.sds or ())[at[0]],
        scale=tolerance.by_its_variable, least=0,
        key="standard_deviations", digits="data_digits",
        is_a_step=lambda problem: problem.convention.standardize,
        is_usual=False,
    ),
    Quantity(  # the one that is solved
        "matrix", ("variable", "variable"), needs=("covariance", "sds"),
        work=work.the_scaling, steps=("scaling", "matrix"),
        true=lambda truth, at: truth.matrix[at[0]][at[1]],
        scale=tolerance.by_the_diagonal, least=0,
        key="matrix", digits="matrix_digits",
        is_distinctive=True,
    ),
    Quantity(
        "trace", (), needs=("matrix",), work=work.the_eigenvalues, steps=_EIGENVALUE_STEPS,
        true=lambda truth, at: -_coefficient(truth, (1,)),
        scale=lambda value, sizes, at: tolerance.by_the_roots(sizes, 1), least=0,
        is_usual=False,
    ),
    Quantity(
        "determinant", (), needs=("matrix",), work=work.the_eigenvalues, steps=_EIGENVALUE_STEPS,
        true=_determinant,
        scale=lambda value, sizes, at: tolerance.by_the_roots(sizes, -1), least=0,
        is_usual=False,
    ),
    Quantity(  # its coefficients, from the highest power down
        "polynomial", ("coefficient",), needs=("matrix", "trace", "determinant"),
        work=work.the_eigenvalues, steps=_EIGENVALUE_STEPS,
        true=_coefficient,
        scale=lambda value, sizes, at: tolerance.by_the_roots(sizes, at[0]),
        is_usual=False,
    ),
    Quantity(
        "eigenvalues", ("component",), needs=("matrix", "polynomial"),
        work=work.the_eigenvalues, steps=_EIGENVALUE_STEPS,
        true=lambda truth, at: truth.eigenvalues[at[0]],
        scale=tolerance.by_itself, least=0,
        key="eigenvalues", digits="matrix_digits",
        is_distinctive=True,
    ),
    Quantity(  # it stands for v1, v2, …, which are judged by angle and length
        "vectors", ("component", "variable"), needs=("matrix", "eigenvalues"),
        work=work.the_vectors, steps=("eigenvectors", "eigenpairs"),
        true=lambda truth, at: truth.eigenvectors[at[0]][at[1]],
        scale=lambda value, sizes, at: 1,
        other_names=("eigenvectors",), key="eigenvectors",
        has_free_sign=True,
    ),
    Quantity(
        "explained", ("component",), needs=("trace", "eigenvalues"),
        work=work.the_shares, steps=("result",), also_shows=("vectors",),
        true=lambda truth, at: truth.shares[at[0]],
        scale=lambda value, sizes, at: 1, least=0, most=1,
        other_names=("share",), key="explained_ratio",
        first_is_enough=True,
    ),
    from_formula(
        "loadings", ("component", "variable"), needs=("eigenvalues", "vectors"),
        formula=lambda of, k, j: of.root(of.eigenvalues[k]) * of.vectors[k][j],
        scale=lambda value, sizes, at: tolerance.by_its_component(sizes, at[0]),
        other_names=("loading",), letter="ℓ", digits="score_digits",
        has_free_sign=True,
    ),
    Quantity(
        "scores", ("point", "component"), needs=("means", "sds", "vectors"),
        work=work.the_projection, steps=("scores",), also_shows=("explained",),
        true=_score,
        scale=lambda value, sizes, at: tolerance.by_its_component(sizes, at[1]),
        key="scores", digits="score_digits",
        applies_to=lambda problem: problem.points or problem.new_point,
        is_distinctive=True, has_free_sign=True, first_is_enough=True,
    ),
)
# fmt: on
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
    return row._replace(
        name=name, axes=("variable",), component=k, true=lambda truth, at: row.true(truth, (k, *at))
    )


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


def needed_for(asked: Iterable[str]) -> list[Quantity]:
    """The rows that a solution must work, to get from what is given to what is asked.

    >>> [row.name for row in needed_for(["sds"])]
    ['means', 'covariance', 'sds']
    """
    needed = {quantity(name).stage for name in asked}
    for row in reversed(_TABLE):
        if row.name in needed:
            needed.update(row.needs, row.also_shows)
    return [row for row in _TABLE if row.name in needed]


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
