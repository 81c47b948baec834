"""What is declared of a quantity. The rows themselves are in `quantities.py`."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import inf
from typing import Any, NamedTuple

from pcasteps.engine import tolerance
from pcasteps.engine.known import WAYS, Lacking
from pcasteps.engine.problem import Index, Problem
from pcasteps.engine.stages.opening import LONGEST_TABLE
from pcasteps.engine.stages.work import SoFar
from pcasteps.engine.trace import Step
from pcasteps.engine.truth.values import Truth
from pcasteps.working.rational import Rational

# What a problem may have. The message `givens.unsettled` says how to supply each.
FEATURES: dict[str, Callable[[Problem], object]] = {
    "means": lambda problem: problem.sums or problem.is_centred,
    "points": lambda problem: problem.points,
    "scores": lambda problem: problem.has_rows,
    "point": lambda problem: problem.has_rows or problem.new_point,
    "new_point": lambda problem: problem.new_point,
    "along": lambda problem: problem.along,
    "other_correlations": lambda problem: "other_correlations" in problem.stated.values,
    "rule": lambda problem: problem.has_a_rule,
    "center": lambda problem: problem.convention.center,
    "standardize": lambda problem: problem.convention.standardize or problem.stated.is_correlation,
    "plane": lambda problem: problem.size == 2 and not problem.stated.is_open,
    "unsolved": lambda problem: problem.is_solved,
}


class Quantity(NamedTuple):
    """One row of the table.

    `axes` is its shape: what each subscript counts. `needs` names the rows that a student works it
    from, and `also_from` those that one may use though a solution doesn't. `scale` gives the size
    against which an entry's error is judged, from the whole quantity's value and the run's sizes.

    Its true value and its step come from its ways in `definitions.py`. Where it `has_stage`, the
    step comes from `work` instead, and has one of the ids in `steps`.
    """

    name: str
    axes: tuple[str, ...]
    needs: tuple[str, ...]
    scale: Callable[[Any, tolerance.Sizes, Index], float]
    letter: str = ""  # or the role in the notation; only what others are worked from needs one
    other_names: tuple[str, ...] = ()
    short_names: tuple[str, ...] = ()  # with its letter, they name it only where it is asked for
    also_from: tuple[str, ...] = ()
    key: str | None = ""  # in JSON's answers, if it isn't the name
    digits: str = "digits"  # the part of a `Precision` that gives its places
    work: Callable[[SoFar], Iterator[Step]] | None = None
    has_stage: Callable[[Problem], object] = bool
    steps: tuple[str, ...] = ()
    own_true: Callable[[Truth, Index], Rational] | None = None
    also_shows: tuple[str, ...] = ()  # the rows that come with it
    only_with: tuple[str, ...] = ()  # the `FEATURES` without which it means nothing
    is_a_step: Callable[[Problem], object] = bool  # whether the conventions make it one
    least: float = -inf  # of any entry or, in a symmetric matrix, of those on the diagonal
    most: float = inf
    is_usual: bool = False  # any PCA has it as a result, so working is searched for it unasked
    may_be_working: bool = False  # unasked and among other working, it is no answer
    is_distinctive: bool = False  # two variants seldom have the same value
    has_free_sign: bool = False  # it changes sign with an eigenvector, which may point either way
    first_is_enough: bool = False  # of its components, only the first has to be given
    is_in_words: bool = False  # a solution can say it, but it has no number to mark
    is_carried_on: bool = False  # a later row needs it; the table fills this in
    component: int | None = None  # of a unit eigenvector

    @property
    def id(self) -> str:
        """Of its step, where a formula gives it."""
        return self.name

    @property
    def is_vector(self) -> bool:
        return self.component is not None

    @property
    def is_projected(self) -> bool:
        """Whether each entry is a dot product with its component's vector, as a score is."""
        return self.has_free_sign and not self.is_vector

    @property
    def is_symmetric(self) -> bool:
        return len(self.axes) == 2 and self.axes[0] == self.axes[1]

    @property
    def is_telling(self) -> bool:
        """Whether its value says much of how it was reached. A direction or a share doesn't, since
        many wrong matrices give nearly the same one."""
        return not self.is_vector and self.most == inf

    @property
    def is_share(self) -> bool:
        """Whether it is part of a whole, and so may be a percentage."""
        return (self.least, self.most) == (0, 1)

    @property
    def comes_with_an_option(self) -> bool:
        """Whether the option that it needs also asks for it."""
        return not {"rule", "along", "new_point", "other_correlations"}.isdisjoint(self.only_with)

    @property
    def is_defined(self) -> bool:
        return self.stage in WAYS

    @property
    def stage(self) -> str:
        """The name of its row. The vectors share one."""
        return "vectors" if self.is_vector else self.name

    def requires(self, problem: Problem) -> str | None:
        """The first feature that it needs and the problem lacks."""
        return next((name for name in self.only_with if not FEATURES[name](problem)), None)

    def applies_to(self, problem: Problem) -> bool:
        return not self.requires(problem)

    def in_its_row(self, at: Index) -> Index:
        return at if self.component is None else (self.component, *at)

    def true(self, truth: Truth, at: Index) -> Rational:
        """None if it has no value, as when a point at the centre has no angle to an axis."""
        sizes = {"point": max(truth.problem.n, truth.problem.stated.score_shape[0], 1)}
        sizes["coefficient"] = truth.problem.size + 1
        if any(
            k >= sizes.get(axis, truth.problem.size) for axis, k in zip(self.axes, at, strict=True)
        ):
            raise IndexError(at)
        if self.own_true:
            return self.own_true(truth, at)
        return truth.entries.value(self.stage, self.in_its_row(at))

    def component_of(self, at: Index) -> int | None:
        return at[self.axes.index("component")] if "component" in self.axes else self.component

    def ranges(self, problem: Problem, components: int | None = None) -> list[range]:
        """What each subscript runs over."""
        ranges = {
            "variable": range(problem.size),
            "component": range(min(components or problem.size, problem.size)),
            "coefficient": range(1, problem.size + 1),  # the leading one is always 1
            "point": range(problem.n if problem.points else problem.stated.score_shape[0] or 1),
        }
        return [ranges[axis] for axis in self.axes]

    def entries(self, problem: Problem) -> Sequence[Index]:
        """Those that a whole answer gives. Half of a symmetric matrix stands for all of it."""
        ranges = self.ranges(problem, 1 if self.first_is_enough else None)
        return _entries(tuple(ranges), self.is_symmetric)

    def has_value(self, truth: Truth, at: Index) -> bool:
        """Whether the question settles an entry, and its formula doesn't divide by 0. One that
        the problem has no place for is taken to have one."""
        if truth.problem.is_solved and self.work:
            return True
        try:
            return self.true(truth, at) is not None
        except Lacking:
            return False
        except IndexError:
            return True

    def wanted(self, truth: Truth) -> Sequence[Index]:
        """The entries that an answer must give: those that have a value and are not given.

        A table goes as far as the components that are kept. Of the cumulative shares, theirs is
        enough, and the last goes without saying.
        """
        problem, entries = truth.problem, self.entries(truth.problem)
        if problem.is_solved and self.is_usual and not problem.stated.values:
            return entries
        kept = truth.kept if truth.entries.is_settled("kept") else None
        if self.name == "cumulative":
            entries = entries[kept - 1 : kept] if kept else entries[:-1]
        elif "component" in self.axes and (self.axes[1:] or self.has_free_sign):
            count = kept or (1 if "new_point" in self.only_with else problem.size)
            counted = [k for k, axis in enumerate(self.axes) if axis == "component"]
            entries = [at for at in entries if all(at[k] < count for k in counted)]
        if "point" in self.axes and problem.n > LONGEST_TABLE:
            entries = [at for at in entries if at[0] < LONGEST_TABLE]
        given = problem.stated.values.get(self.stage, {})
        return [
            at for at in entries if self.in_its_row(at) not in given and self.has_value(truth, at)
        ]

    def is_given(self, problem: Problem) -> bool:
        """Whether the question itself states it."""
        stated = "covariance" if problem.convention.standardize else "matrix"
        if problem.has_matrix and not problem.sums and self.name == stated:
            return True
        if not (values := problem.stated.values.get(self.stage)):
            return False
        entries = self.entries(problem)
        if problem.stated.is_open and self.axes == ("component",):
            entries = entries[:-1]  # the last stands for those that are left out
        return all(self.in_its_row(at) in values for at in entries)

    def is_correlation(self, problem: Problem) -> bool:
        """Whether it is a matrix with 1s on its diagonal."""
        return self.name == "matrix" and problem.has_unit_variances


@lru_cache(maxsize=200)
def _entries(ranges: tuple[range, ...], is_symmetric: bool) -> Sequence[Index]:
    return tuple(combinations_with_replacement(ranges[0], 2) if is_symmetric else product(*ranges))
