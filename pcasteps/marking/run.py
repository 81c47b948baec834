"""One way of working a problem in floats: its stages, and any values that a student wrote."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from pcasteps.engine.floats import FloatProblem, Floats, eigenpairs, true_float
from pcasteps.engine.problem import Index
from pcasteps.engine.quantities import quantity, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import NOISE


class Subspace(NamedTuple):
    """Any vector of this length in the span of some orthonormal rows. None is any length."""

    basis: Floats
    length: float | None = 1.0

    def beside(self, others: Iterable[Floats]) -> "Subspace":
        """What is left of a repeated eigenvalue's space, at right angles to those vectors in it."""
        basis = self.basis
        for other in others if len(basis) > 1 else ():
            inside = basis @ other if len(other) == basis.shape[1] else np.zeros(1)
            if len(basis) > 1 and inside @ inside > 1 / 2:
                rest = np.linalg.svd(inside[None])[2][1:]
                basis = rest * np.sign(rest.sum(axis=1, keepdims=True) + NOISE) @ basis
        return self._replace(basis=basis)


class Own(NamedTuple):
    """Entries that a student wrote. If they are right, they differ from the truth by rounding."""

    entries: Mapping[Index, float]
    is_right: bool
    is_whole: bool = True
    has_sign: bool = True  # a vector in the working may be turned round before it is used


# A stage gives the result of each ordinary way of doing it, the usual one first. That is an array,
# a `Subspace` for a vector, or for a projected quantity the weights, such as the centred points.
Stage = Callable[..., Sequence[Any]]


class Stopped(Exception):
    """A stage needs a value that this run doesn't have, such as a real root."""


class Run:
    """Works each stage once, when it is first asked for, from the student's `own` values."""

    def __init__(self, problem: FloatProblem, stages: Mapping[str, Stage], own: Mapping[str, Own]):
        self.problem, self.stages, self.own = problem, stages, own
        self._redone: dict[str, Sequence[Any]] = {}
        self._values: dict[str, Floats] = {}
        self._eigenpairs: tuple[Floats, Floats] | None = None

    def redone(self, name: str) -> Sequence[Any]:
        """What a step gives when it is redone from the values before it; nothing if it can't be."""
        if name not in self._redone:
            row = quantity(name)
            stage = self.stages[row.stage]
            try:
                self._redone[name] = stage(self, row.component) if row.is_vector else stage(self)
            except Stopped:
                self._redone[name] = []
        return self._redone[name]

    def __getitem__(self, name: str) -> Floats:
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
    def means(self) -> Sequence[float]:
        means: list[float] = (self.problem.means * self.problem.center).tolist()
        return means

    @property
    def divisor(self) -> float:
        return self.problem.divisor if self.problem.n else true_float(self.problem.true, "divisor")

    @property
    def eigenvalues(self) -> Sequence[float]:
        true = self.problem.true
        if not true.problem.is_solved:
            return [true_float(true, "eigenvalues", (k,)) for k in range(self.problem.size)]
        values: list[float] = self.eigenpairs()[0].tolist()
        return values

    def eigenpairs(self) -> tuple[Floats, Floats]:
        """Of this run's matrix: the values, largest first, and the unit vectors in rows."""
        if self._eigenpairs is None:
            matrix = self["matrix"]
            if not np.isfinite(matrix).all():
                raise Stopped
            is_symmetric = (matrix == matrix.T).all()
            self._eigenpairs = eigenpairs(matrix) if is_symmetric else _lopsided_pairs(matrix)
        return self._eigenpairs

    def own_vectors(self) -> list[Floats]:
        names = map(vector_name, range(self.problem.size))
        vectors = (self[name] for name in names if name in self.own)
        return [vector for vector in vectors if len(vector) == self.problem.size]

    def component(self, row: Quantity, k: int, vector: Floats, as_written: bool = True) -> Floats:
        """One component's entries of a projected quantity: the student's, or else this vector's."""
        if not (ways := self.redone(row.name)) or ways[0].shape[-1] != len(vector):
            raise Stopped
        entries: Floats = weights_of(ways[0], k) @ vector
        own = self.own.get(row.name)
        for at, entry in own.entries.items() if own and as_written else ():
            if row.component_of(at) == k:
                entries[place_in(row, at)] = entry
        return entries

    def _vector(self, space: Subspace, k: int) -> Floats:
        """In a repeated eigenvalue's space, one at right angles to the others."""
        if len(space.basis) > 1:
            earlier = (vector_name(one) for one in range(k))
            space = space.beside(self.own_vectors())
            space = space.beside(self[name] for name in earlier if name not in self.own)
        vector: Floats = space.basis[0]
        return vector

    def _value(self, name: str) -> Floats:
        own, row = self.own.get(name), quantity(name)
        if own and own.is_whole:
            shape = [i + 1 for i in max(own.entries)]
            value: Floats = np.ones(shape)  # a polynomial's leading 1 may be left out
        elif ways := self.redone(name):
            value = ways[0] if row.component is None else self._vector(ways[0], row.component)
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


def _lopsided_pairs(matrix: Floats) -> tuple[Floats, Floats]:
    """A student who slipped in one half of the matrix goes on with both halves."""
    values, columns = np.linalg.eig(matrix)
    if values.imag.any():
        raise Stopped
    order = values.real.argsort()[::-1]
    return values.real[order], columns.real.T[order]


def weights_of(way: Floats, component: int) -> Floats:
    """What a component's vector is multiplied by. For the scores it is the same for all."""
    weights: Floats = way[component] if way.ndim == 3 else way
    return weights


def place_in(row: Quantity, at: Index) -> int:
    """Of an entry, among those of its component."""
    return at[1 - row.axes.index("component")] if row.axes[1:] else 0


def projected(row: Quantity, way: Floats, vectors: Sequence[Floats]) -> Floats:
    """A quantity that `is_projected`, for as many components as there are vectors."""
    parts = [weights_of(way, k) @ vector for k, vector in enumerate(vectors)]
    return np.stack(parts, axis=row.axes.index("component")) if row.axes[1:] else np.hstack(parts)
