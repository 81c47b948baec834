"""One way of working a problem in floats: its stages, and any values that a student wrote."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcasteps.engine.problem import Convention
from pcasteps.engine.quantities import Index, quantity
from pcasteps.engine.truth import Truth

Array = NDArray[np.floating[Any]]


class FloatProblem(NamedTuple):
    """`scatter` and `centred` are exact before they become floats, so far-off data loses nothing.

    Where only a matrix is given, `n` is 0 and that is `scatter`. `centred` has a table for the
    data's points and one for a new point, if there are such.
    """

    n: int
    divisor: int
    sd_divisor: int
    center: bool
    standardize: bool
    kept: int | None
    means: Array
    scatter: Array
    centred: Sequence[Array]
    sds: Sequence[float]

    @property
    def size(self) -> int:
        return len(self.means)

    @property
    def has_means(self) -> bool:
        """Whether there are means to take off."""
        return bool(self.n and self.center)


def in_floats(truth: Truth) -> FloatProblem:
    problem, convention = truth.problem, truth.problem.convention
    plain = problem._replace(convention=Convention())
    means = np.array(truth.means or plain.means() or [0] * problem.size, dtype=float)
    if convention.center:
        scatter = np.array(truth.covariance, dtype=float) * problem.divisor
    else:
        scatter = np.array(plain.covariance(), dtype=float)
    centred = [np.array(problem.points.centred()).T] if problem.points else []
    if problem.new_point:
        centred.append(np.array([problem.new_point], dtype=float) - means)
    by = problem.sd_divisor if convention.standardize else max(problem.divisor, problem.n - 1)
    sds = np.sqrt(scatter.diagonal() / by).tolist()
    return FloatProblem(
        problem.n, problem.divisor, problem.sd_divisor, convention.center, convention.standardize,
        problem.components, means, scatter, centred, sds,
    )  # fmt: skip


class Direction(NamedTuple):
    """Any vector of this length in the span of some orthonormal rows. None is any length."""

    basis: Array
    length: float | None = 1.0


class Own(NamedTuple):
    """Entries that a student wrote. If they are right, they differ from the truth by rounding."""

    entries: Mapping[Index, float]
    is_right: bool
    is_whole: bool = True
    has_sign: bool = True  # a vector in the working may be turned round before it is used


# A stage gives the result of each ordinary way of doing it, the usual one first. That is an array,
# a `Direction` for a vector, or for the scores the points that are projected.
Stage = Callable[..., Sequence[Any]]


class Stopped(Exception):
    """A stage needs a value that this run doesn't have, such as a real root."""


class Run:
    """Works each stage once, when it is first asked for, from the student's `own` values."""

    def __init__(self, problem: FloatProblem, stages: Mapping[str, Stage], own: Mapping[str, Own]):
        self.problem, self.stages, self.own = problem, stages, own
        self._ways: dict[str, Sequence[Any]] = {}
        self._values: dict[str, Array] = {}
        self._eigenpairs: tuple[Array, Array] | None = None

    def ways(self, name: str) -> Sequence[Any]:
        """What a step gives when it is redone from the values before it; nothing if it can't be."""
        if name not in self._ways:
            row = quantity(name)
            stage = self.stages[row.stage]
            try:
                self._ways[name] = stage(self, row.component) if row.is_vector else stage(self)
            except Stopped:
                self._ways[name] = []
        return self._ways[name]

    def __getitem__(self, name: str) -> Array:
        """The value that later steps go on from: the student's, as far as they wrote one."""
        if name not in self._values:
            self._values[name] = self._value(name)
        return self._values[name]

    def taking(self, name: str, own: Own) -> "Run":
        return Run(self.problem, self.stages, {**self.own, name: own})

    def changed(self, problem: FloatProblem | None = None, **stages: Stage) -> "Run":
        return Run(problem or self.problem, {**self.stages, **stages}, self.own)

    @property
    def known(self) -> frozenset[str]:
        """The values that the student wrote in full, so that nothing before them matters."""
        return frozenset(name for name, own in self.own.items() if own.is_whole)

    @property
    def sds(self) -> Sequence[float]:
        return self.problem.sds

    @property
    def eigenvalues(self) -> Sequence[float]:
        values: list[float] = self.eigenpairs()[0].tolist()
        return values

    def eigenpairs(self) -> tuple[Array, Array]:
        """Of this run's matrix: the values, largest first, and the unit vectors in rows."""
        if self._eigenpairs is None:
            matrix = self["matrix"]
            if not np.isfinite(matrix).all():
                raise Stopped
            # A student who slipped in one half of the matrix goes on with both halves.
            solve = np.linalg.eigh if (matrix == matrix.T).all() else np.linalg.eig
            values, columns = solve(matrix)
            if values.imag.any():
                raise Stopped
            order = values.real.argsort()[::-1]
            self._eigenpairs = values.real[order], columns.real.T[order]
        return self._eigenpairs

    def _value(self, name: str) -> Array:
        own, row = self.own.get(name), quantity(name)
        if own and own.is_whole:
            shape = [i + 1 for i in max(own.entries)]
            value = np.ones(shape)  # a polynomial's leading 1 may be left out
        elif ways := self.ways(name):
            value = ways[0].basis[0] if row.is_vector else ways[0]
        else:
            raise Stopped
        if own:
            value = value.copy()
            if row.is_symmetric:
                for (i, j), entry in own.entries.items():
                    value[j, i] = entry
            for at, entry in own.entries.items():
                value[at] = entry
        return value
