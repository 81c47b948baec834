"""Mistakes in ordering, finding and using the eigenvectors."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product

import numpy as np

from pcasteps.engine.floats import Floats
from pcasteps.engine.truth.values import BY_HAND
from pcasteps.marking import float_stages
from pcasteps.marking.run import Run, Subspace


def unsorted(right: Run) -> Iterator[Run]:
    def reordered(run: Run, order: list[int]) -> Sequence[Floats]:
        return [way[order] for way in right.stages["eigenvalues"](run) if len(way) == len(order)]

    for order in _other_orders(right.problem.size):
        yield right.changed(eigenvalues=lambda run, order=order: reordered(run, order))


def swapped_vectors(right: Run) -> Iterator[Run]:
    def another(run: Run, k: int, order: list[int]) -> Sequence[Subspace]:
        return right.stages["vectors"](run, order[k]) if k < len(order) else []

    for order in _other_orders(right.problem.size):
        yield right.changed(vectors=lambda run, k, order=order: another(run, k, order))


def entry_sign(right: Run) -> Iterator[Run]:
    def flipped(way: Subspace, run: Run, k: int) -> list[Subspace]:
        size = way.basis.shape[1]
        # With two entries, flipping the first gives the same line as flipping the second.
        entries = [1] if size == 2 else range(size)
        return [Subspace(np.where(np.arange(size) == j, -way.basis, way.basis)) for j in entries]

    yield _each_way(right, flipped)


def not_normalized(right: Run) -> Iterator[Run]:
    yield _each_way(right, lambda way, run, k: [way._replace(length=None)])


def loadings(right: Run) -> Iterator[Run]:
    def stretched(way: Subspace, run: Run, k: int) -> list[Subspace]:
        values = run["eigenvalues"][k : k + 1]
        return [way._replace(length=float(value) ** 0.5) for value in values if value > 0]

    yield _each_way(right, stretched)


def rows_for_columns(right: Run) -> Iterator[Run]:
    """With two variables this can't be seen, or is the same as `entry_sign`."""

    def rows(run: Run, k: int) -> list[Subspace]:
        columns = run.eigenpairs()[1]
        signs = product([1], *[(1, -1)] * (len(columns) - 1))  # each column may point either way
        is_small = k < len(columns) <= BY_HAND
        return [Subspace((columns[:, k] * sign)[None]) for sign in signs] if is_small else []

    if 2 < right.problem.size <= BY_HAND:
        yield right.changed(vectors=rows)


def zero_vector(right: Run) -> Iterator[Run]:
    yield _each_way(right, lambda way, run, k: [way._replace(length=0.0)])


def uncentered_scores(right: Run) -> Iterator[Run]:
    """The raw points projected, scaled or not."""
    problem = right.problem

    def raw_points(run: Run) -> Sequence[Floats]:
        unscaled = [table + problem.means for table in problem.centred]
        return [*float_stages.scaled(run, problem.means), *unscaled]

    if problem.true.problem.is_centred:
        yield right.changed(scores=raw_points)


def _each_way(right: Run, change: Callable[[Subspace, Run, int], list[Subspace]]) -> Run:
    def vectors(run: Run, k: int) -> list[Subspace]:
        return [new for way in right.stages["vectors"](run, k) for new in change(way, run, k)]

    return right.changed(vectors=vectors)


def _other_orders(size: int) -> list[list[int]]:
    """Every wrong order of a few components, the reverse first; for many, only the reverse."""
    if size > BY_HAND:
        return [list(reversed(range(size)))]
    _right, *wrong = permutations(range(size))
    return [list(order) for order in reversed(wrong)]
