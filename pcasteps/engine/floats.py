"""A PCA in floating point, for marking, sifting exercises and drawing. No answer comes from it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pcasteps.engine import formulas
from pcasteps.engine.problem import Convention, Index
from pcasteps.engine.truth.entries import Entries
from pcasteps.engine.truth.values import Truth

Floats = NDArray[np.floating[Any]]


def eigenpairs(matrices: Floats) -> tuple[Floats, Floats]:
    """Of a symmetric matrix, or of a stack: the values, largest first, and the vectors in rows."""
    values, columns = np.linalg.eigh(matrices)
    return values[..., ::-1], columns.swapaxes(-1, -2)[..., ::-1, :]


def correlations(matrices: Floats, sds: Floats | None = None) -> Floats:
    """The standard deviations are the roots of the diagonal, unless others are given."""
    sds = np.sqrt(matrices.diagonal(axis1=-2, axis2=-1)) if sds is None else sds
    return formulas.correlation(matrices, sds[..., :, None], sds[..., None, :])


class FloatProblem(NamedTuple):
    """`scatter` and `centred` are exact before they become floats, so far-off data loses nothing.

    Where only a matrix is given, `n` is 0 and that is `scatter`. `centred` has a table for the
    data's points and one for a new point, if there are such. What isn't settled is nan.
    """

    n: int
    divisor: int
    sd_divisor: int
    center: bool
    standardize: bool
    kept: int | None
    means: Floats
    scatter: Floats
    centred: Sequence[Floats]
    sds: Sequence[float]
    true: Entries

    @property
    def size(self) -> int:
        return len(self.means)

    @property
    def has_means(self) -> bool:
        """Whether there are means to take off."""
        return bool(self.n and self.center)


def true_float(entries: Entries, name: str, at: Index = ()) -> float:
    value = entries.value(name, at) if entries.is_settled(name, at) else None
    return np.nan if value is None else float(value)


def in_floats(truth: Truth) -> FloatProblem:
    problem, convention = truth.problem, truth.problem.convention
    plain = problem._replace(convention=Convention())
    size = range(problem.size)
    given = [mean.value for _, mean in sorted(problem.stated.values.get("means", {}).items())]
    means = np.array(truth.means or plain.means() or given or [0] * problem.size, dtype=float)
    if not problem.has_matrix:
        scatter = np.diag([true_float(truth.entries, "matrix", (j, j)) for j in size])
    elif convention.center:
        scatter = np.array(truth.covariance, dtype=float) * problem.divisor
    else:
        scatter = np.array(plain.covariance(), dtype=float)
    centred = [np.array(problem.points.centred()).T] if problem.points else []
    if problem.new_point:
        centred.append(np.array([problem.new_point], dtype=float) - means)
    by = problem.sd_divisor if convention.standardize else max(problem.divisor, problem.n - 1)
    sds = np.sqrt(scatter.diagonal() / by).tolist()
    if "sds" in problem.stated.values:
        sds = [true_float(truth.entries, "sds", (j,)) for j in size]
    return FloatProblem(
        problem.n, problem.divisor, problem.sd_divisor, convention.center, problem.is_scaled,
        problem.components, means, scatter, centred, sds, truth.entries,
    )  # fmt: skip
