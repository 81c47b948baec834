"""A step that a formula gives, redone in floats from a run's values, in each ordinary way."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from pcasteps.engine import definitions
from pcasteps.engine.definitions import prepared, summed
from pcasteps.engine.floats import Floats, true_float
from pcasteps.engine.known import Known, Lacking, Numbers, Way, require
from pcasteps.engine.problem import Index
from pcasteps.engine.quantities import QUANTITIES, quantity, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import NOISE
from pcasteps.marking.run import Run, Stopped, place_in

FLOATS = Numbers(np.float64, np.sqrt, lambda slope: np.degrees(np.arctan(slope)), NOISE)
ALL: Any = ...  # as a point's subscript, so that a formula works a whole column at once

Faults = Mapping[str, Callable[[Any], Any]]  # what a mistake does to each operand


def from_the_trace(of: Known) -> Any:
    return of("trace")


def sum_of_the_shares(of: Known, k: int) -> Any:
    return summed(of("explained", one) for one in range(k + 1))


def less_the_shares_kept(of: Known) -> Any:
    return 1 - summed(of("explained", k) for k in of.kept)


def sum_of_the_other_shares(of: Known) -> Any:
    return sum(of("explained", k) for k in of.components if k not in of.kept)


def less_the_cumulative_share(of: Known) -> Any:
    return 1 - of("cumulative", len(of.kept) - 1)


def from_the_loading(of: Known, k: int, j: int) -> Any:
    return of("loadings", k, j) / of.root(of("matrix", j, j))


def share_of_the_eigenvalue(of: Known, k: int, j: int) -> Any:
    return of("loadings", k, j) ** 2 / of("eigenvalues", k)


def over_the_squared_scores(of: Known, i: int, k: int) -> Any:
    require(of.problem.points)
    return of("scores", i, k) ** 2 / (of("scores", ALL, k) ** 2).sum()


def of_the_residuals(of: Known) -> Any:
    require(of.problem.points)
    units = [of("sds", j) if of.problem.is_scaled else 1 for j in of.variables]
    return summed(((of("residuals", ALL, j) / units[j]) ** 2).sum() for j in of.variables)


def by_pythagoras(of: Known) -> Any:
    whole = summed(prepared(of, of("new_point", j), j) ** 2 for j in of.variables)
    return of.root(whole - summed(of("new_point_scores", k) ** 2 for k in of.kept))


def of_the_other_scores(of: Known) -> Any:
    others = (of("new_point_scores", k) ** 2 for k in of.components if k not in of.kept)
    return of.root(sum(others))


def from_the_centred(of: Known, i: int, j: int) -> Any:
    require(of.problem.points)
    return of("centred", i, j) / of("sds", j)


# Besides the way that a solution takes. A student may have used any of them.
OTHER_WAYS: dict[str, Sequence[Way]] = {
    "standardized": (from_the_centred,),
    "total": (definitions.of_the_components, from_the_trace),
    "cumulative": (sum_of_the_shares,),
    "lost": (less_the_shares_kept, sum_of_the_other_shares, less_the_cumulative_share),
    "correlations": (from_the_loading,),
    "variable_contributions": (share_of_the_eigenvalue,),
    "contributions": (over_the_squared_scores,),
    "cos2": (definitions.over_the_row_of_squares,),
    "squared_error": (definitions.total_less_those_kept, of_the_residuals),
    "new_point_distance": (by_pythagoras, of_the_other_scores),
}


def by_definition(row: Quantity, run: Run, faults: Faults | None = None) -> list[Floats]:
    """The solution's way first. Then each other way, of this step or of one that the student
    didn't write down. An entry that has no value is nan."""
    usual = _Working(run, row, {}, faults or {})
    ways = [usual.table()]
    for name in usual.worked if run.own and not faults else ():
        ways += [_Working(run, row, {name: way}, {}).table() for way in OTHER_WAYS.get(name, ())]
    if usual.is_sign_in_doubt:
        ways.append(_Working(run, row, {}, faults or {}, turn=-1).table())
    return [ways[0], *(way for way in ways[1:] if not np.isnan(way).all())]


def vector_by_definition(run: Run, k: int) -> Floats:
    working = _Working(run, quantity(vector_name(k)), {}, {})
    return np.array([working.defined("vectors", (k, j)) for j in working.variables])


class _Working(Known):
    """Each operand is the question's, or the student's, or is itself worked from those.

    With the axes in place of the vectors, a projected quantity's formula gives its weights.
    """

    def __init__(
        self,
        run: Run,
        row: Quantity,
        ways: Mapping[str, Way],
        faults: Faults,
        turn: int = 1,
    ):
        self.turn, self.is_sign_in_doubt = turn, False
        self.run, self.row, self.ways, self.faults = run, row, ways, faults
        self.entries = entries = run.problem.true
        super().__init__(entries.problem, self._has, self._operand, FLOATS, entries.known)
        self.worked = {row.name: None}  # the rows whose formulas were used, in order
        self._found: dict[tuple[str, Index], Any] = {}
        self._vectors: dict[int, Floats] = {}

    @property
    def kept(self) -> range:
        own = self.run.own.get("kept")
        count = own.entries[()] if own else 0
        return range(int(count)) if 1 <= count <= self.problem.size else super().kept

    def table(self) -> Floats:
        row, ranges = self.row, self.row.ranges(self.problem)
        table = np.full([*map(len, ranges), *[self.problem.size] * row.is_projected], np.nan)
        for at in self._places(ranges):
            table[at] = self.defined(row.name, at)
        if row.is_projected and len(ranges) == 1:  # each component has its own row of weights
            return table[:, None]
        return table

    def _places(self, ranges: Sequence[range]) -> Iterator[Index]:
        pairs = zip(self.row.axes, ranges, strict=True)
        return product(*([ALL] if axis == "point" else one for axis, one in pairs))

    def _has(self, name: str, *at: int) -> bool:
        return self.entries.has(name, *_first(at))

    def defined(self, name: str, at: Index) -> Any:
        with suppress(Lacking, Stopped, IndexError, ArithmeticError):
            if way := self.entries.way(name, _first(at)):
                return self.ways.get(name, way)(self, *at)
            return self._fact(name, at)
        return np.nan

    def _fact(self, name: str, at: Index) -> Any:
        if ALL in at:
            points = QUANTITIES["scores"].ranges(self.problem)[0]
            return np.array([true_float(self.entries, name, (i, *at[1:])) for i in points])
        return np.float64(true_float(self.entries, name, at))

    def _operand(self, name: str, at: Index) -> Any:
        if (name, at) not in self._found:
            self._found[name, at] = np.nan  # a way that leads back to itself gives nothing
            value = self._value(name, at)
            self._found[name, at] = self.faults[name](value) if name in self.faults else value
        return self._found[name, at]

    def _value(self, name: str, at: Index) -> Any:
        run, problem = self.run, self.run.problem
        if name == "points":
            return (problem.centred[0] + problem.means)[at]
        if name == "divisor" and problem.n:
            return problem.divisor
        if name not in QUANTITIES or (name == "scores" and not self.problem.points):
            return self._fact(name, at)
        if name == "vectors":
            k, j = at
            return np.eye(problem.size)[j] if self.row.is_projected else self._vector(k)[j]
        if QUANTITIES[name].is_projected:
            return self._projected(QUANTITIES[name], at)
        if getattr(run.stages[name], "func", None) is not by_definition:
            return run[name][at]
        if self.row.is_projected:  # what it uses needs the vectors themselves
            return _Working(run, QUANTITIES[name], {}, {})._written_or_defined(name, at)
        return self._written_or_defined(name, at)

    def _written_or_defined(self, name: str, at: Index) -> Any:
        """Entry by entry, since the question may give some of a row and leave the rest."""
        own = self.run.own.get(name)
        written = own.entries if own else {}
        for place in (at, at[::-1]) if QUANTITIES[name].is_symmetric else (at,):
            if place in written:
                return np.float64(written[place])
        self.worked[name] = None
        value = self.defined(name, at)
        if ALL in at and written:
            value = value + np.zeros(len(QUANTITIES[name].ranges(self.problem)[0]))
            for (i, j), entry in written.items():
                value[i] = entry if j == at[1] else value[i]
        return value

    def _projected(self, row: Quantity, at: Index) -> Any:
        k = row.component_of(at) or 0
        vector = self._vector(k)
        column = self.run.component(row, k, vector)
        value = column[place_in(row, at)]
        return value * vector / (vector @ vector) if self.row.is_projected else value

    def _vector(self, k: int) -> Floats:
        """If the student didn't settle its sign, it is the one that their scores have."""
        if k not in self._vectors:
            run, name = self.run, vector_name(k)
            vector = run[name]
            scores = QUANTITIES[
                "new_point_scores" if "new_point" in self.row.only_with else "scores"
            ]
            is_free = not (name in run.own and run.own[name].has_sign)
            if is_free and scores.name in run.own:
                worked = run.component(scores, k, vector, as_written=False)
                vector = -vector if run.component(scores, k, vector) @ worked < 0 else vector
                vector = self.turn * vector  # wrong scores may have come from either
                self.is_sign_in_doubt |= not run.own[scores.name].is_right
            elif is_free and "scores" in self.problem.stated.values:  # they go by the sign rule
                true = [true_float(self.entries, "vectors", (k, j)) for j in self.variables]
                vector = -vector if vector @ true < 0 else vector
            self._vectors[k] = vector
        return self._vectors[k]


def _first(at: Index) -> Index:
    return tuple(0 if one is ALL else one for one in at)
