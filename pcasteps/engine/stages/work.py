"""The stage that works each quantity. It takes the steps so far, and yields those that it adds."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from pcasteps.engine.precision import Precision
from pcasteps.engine.problem import Index
from pcasteps.engine.stages.choice import kaiser, keep
from pcasteps.engine.stages.eigenvalues import Eigenvalues, eigenvalues
from pcasteps.engine.stages.eigenvectors import Eigenvectors, eigenvectors
from pcasteps.engine.stages.lecture import classes_apart, why_eigenvectors
from pcasteps.engine.stages.matrix import MatrixStep, matrix
from pcasteps.engine.stages.meaning import formulas, meaning
from pcasteps.engine.stages.means import Means, means
from pcasteps.engine.stages.opening import Data
from pcasteps.engine.stages.projection import Depth, Projection, Scores
from pcasteps.engine.stages.projector import Projector, projector
from pcasteps.engine.stages.quoted import Eigenpairs, eigenpairs, verification
from pcasteps.engine.stages.result import result
from pcasteps.engine.stages.scaling import Scaling, scaling
from pcasteps.engine.symbols import Symbols
from pcasteps.engine.trace import Step
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Expr

S = TypeVar("S")


class SoFar(NamedTuple):
    """One attempt at the working. `components` has how many of them each row must reach."""

    truth: Truth
    symbols: Symbols
    precision: Precision
    steps: tuple[Step, ...]
    method: str
    is_lecture: bool
    components: Mapping[str, int]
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

    def projector(self, kept: int) -> Projector:
        truth, vectors = self.truth, self.find(Eigenvectors)
        sds = self.step(Scaling).sds if truth.sds else ()
        return projector(kept, vectors, sds, truth, self.symbols, self.precision)

    def exact_eigenpair(self, name: str, at: Index) -> Expr:
        """An eigenvalue, or an entry of a unit eigenvector, as exact as the working has it."""
        if name == "eigenvalues":
            return self.roots.carried[at[0]]
        axis = self.projector(at[0] + 1).axes[-1]
        return axis.scaled(axis.entries[at[1]])


def the_means(work: SoFar) -> Iterator[Step]:
    yield means(work.step(Data), work.truth, work.symbols, work.precision)


def the_matrix(work: SoFar) -> Iterator[Step]:
    opening, centre = work.step(Data), work.find(Means)
    yield matrix(opening, centre, work.truth, work.symbols, work.precision, work.method)


def the_scaling(work: SoFar) -> Iterator[Step]:
    yield scaling(work.analysed.matrix, work.truth, work.symbols, work.precision)


def the_analysed_matrix(work: SoFar) -> Iterator[Step]:
    """Nothing, if it was worked out above. A correlation matrix that is given has no step there."""
    if not work.find(MatrixStep):
        yield from the_matrix(work)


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


def the_result(work: SoFar) -> Iterator[Step]:
    symbol, analysed = work.symbols.matrix, work.analysed.matrix
    step = result(symbol, analysed, work.roots.carried, work.truth, work.precision)
    of = work.truth, work.symbols, work.precision, work.truth.kept
    apart = classes_apart(work.truth, work.precision.score_digits) if work.is_lecture else None
    yield step._replace(formulas=formulas(*of), meaning=meaning(*of), classes_apart=apart)


def the_choice(work: SoFar) -> Iterator[Step]:
    truth = work.truth
    kept = truth.kept or work.components["scores"]
    yield (kaiser if truth.problem.by_kaiser else keep)(kept, truth, work.precision)


def the_scores(work: SoFar) -> Iterator[Step]:
    yield _projection(work, work.components["scores"]).scores()


def the_reconstruction(work: SoFar) -> Iterator[Step]:
    scores = work.step(Scores)
    kept = len(work.truth.entries.known.kept)
    yield _projection(work, kept).reconstruction(scores.first)


def _projection(work: SoFar, kept: int) -> Projection:
    onto, values = work.projector(kept), work.roots.carried
    return Projection(onto, values, work.truth, work.symbols, work.precision, work.depth)
