"""The stage that works each quantity. It takes the steps so far, and yields those that it adds."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.eigenvalues import Eigenvalues, eigenvalues
from pcasteps.engine.stages.eigenvectors import Eigenvectors, eigenvectors
from pcasteps.engine.stages.lecture import why_eigenvectors
from pcasteps.engine.stages.matrix import MatrixStep, matrix
from pcasteps.engine.stages.means import Means, means
from pcasteps.engine.stages.opening import Data
from pcasteps.engine.stages.projection import Depth, Projection, keep
from pcasteps.engine.stages.projector import projector
from pcasteps.engine.stages.quoted import Eigenpairs, eigenpairs, verification
from pcasteps.engine.stages.result import Result, result
from pcasteps.engine.stages.scaling import Scaling, scaling
from pcasteps.engine.symbols import Symbols
from pcasteps.engine.trace import Step
from pcasteps.engine.truth.values import Truth

S = TypeVar("S")


class SoFar(NamedTuple):
    """One attempt at the working. `kept` is the number of components to project on."""

    truth: Truth
    symbols: Symbols
    precision: Precision
    steps: tuple[Step, ...]
    method: str
    is_lecture: bool
    kept: int | None
    depth: Depth = Depth.TABLE

    def find(self, kind: type[S]) -> S | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    def step(self, kind: type[S]) -> S:
        """One that the table of quantities puts before this stage."""
        found = self.find(kind)
        assert found
        return found

    @property
    def analysed(self) -> MatrixStep | Scaling:
        return self.find(Scaling) or self.step(MatrixStep)

    @property
    def roots(self) -> Eigenvalues | Eigenpairs:
        return self.find(Eigenpairs) or self.step(Eigenvalues)


def the_means(work: SoFar) -> Iterator[Step]:
    yield means(work.step(Data), work.truth, work.symbols, work.precision)


def the_matrix(work: SoFar) -> Iterator[Step]:
    opening, centre = work.step(Data), work.find(Means)
    yield matrix(opening, centre, work.truth, work.symbols, work.precision, work.method)


def the_scaling(work: SoFar) -> Iterator[Step]:
    if work.truth.sds:
        yield scaling(work.analysed.matrix, work.truth, work.symbols, work.precision)


def the_eigenvalues(work: SoFar) -> Iterator[Step]:
    symbol, analysed, precision = work.symbols.matrix, work.analysed.matrix, work.precision
    if work.is_lecture:
        yield from why_eigenvectors(symbol, analysed, precision.matrix_digits)
    if precision.quoted:
        yield (pairs := eigenpairs(analysed, work.truth, precision))
        yield verification(symbol, analysed, pairs.carried[0], work.truth, precision)
    else:
        yield eigenvalues(symbol, analysed, work.truth, precision)


def the_vectors(work: SoFar) -> Iterator[Step]:
    """Nothing, if they were quoted with the eigenvalues."""
    truth, precision = work.truth, work.precision
    if roots := work.find(Eigenvalues):
        yield eigenvectors(roots, truth, work.symbols, precision)
        if truth.sds and not truth.is_diagonal:
            symbol, analysed = work.symbols.matrix, work.analysed.matrix
            yield verification(symbol, analysed, roots.carried[0], truth, precision)


def the_shares(work: SoFar) -> Iterator[Step]:
    symbol, analysed = work.symbols.matrix, work.analysed.matrix
    yield result(symbol, analysed, work.roots.carried, work.truth, work.precision)


def the_projection(work: SoFar) -> Iterator[Step]:
    truth, symbols, precision, kept = work.truth, work.symbols, work.precision, work.kept
    if kept:
        yield keep(kept, work.step(Result).shares[kept - 1].cumulative, truth, precision)
    of_the_data = bool(kept and truth.problem.points)
    if of_the_data or truth.problem.new_point:
        sds, vectors = work.step(Scaling).sds if truth.sds else (), work.find(Eigenvectors)
        onto = projector(kept or truth.problem.size, vectors, sds, truth, symbols, precision)
        projection = Projection(onto, work.roots.carried, truth, symbols, precision, work.depth)
        yield (scores := projection.scores(of_the_data))
        if of_the_data:
            yield projection.reconstruction(scores.first)
