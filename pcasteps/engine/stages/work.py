"""The stage that works each quantity. It takes the steps so far, and yields those that it adds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from pcasteps.engine.precision import Precision
from pcasteps.engine.problem import Index
from pcasteps.engine.routes.data_matrix import DataMatrix
from pcasteps.engine.routes.gram import FromGram, by_gram_matrix
from pcasteps.engine.routes.power import Power, power_iteration
from pcasteps.engine.routes.svd import svd, svd_data
from pcasteps.engine.stages.eigenvalues import Eigenvalues, eigenvalues
from pcasteps.engine.stages.eigenvectors import Eigenvectors, eigenvectors
from pcasteps.engine.stages.given_eigenvalues import given_eigenvalues
from pcasteps.engine.stages.keeping import Keep, kaiser, keep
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
from pcasteps.engine.trace import Step, Trace
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.expressions import Expr

S = TypeVar("S")


class SoFar(NamedTuple):
    """One attempt at the working. `components` has how many of them each row must reach."""

    truth: Truth
    symbols: Symbols
    precision: Precision
    steps: tuple[Step, ...]
    components: Mapping[str, int]
    method: str = "shift"
    is_lecture: bool = False
    route: str = "eigen"
    depth: Depth = Depth.TABLE
    worked_for: tuple[str, ...] = ()  # the row of each step after the opening

    def find(self, kind: type[S]) -> S | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    def step(self, kind: type[S]) -> S:
        """One that the table of quantities puts before this stage."""
        found = self.find(kind)
        assert found
        return found

    @property
    def analysed(self) -> MatrixStep | Scaling | FromGram:
        return self.find(FromGram) or self.find(Scaling) or self.step(MatrixStep)

    @property
    def sds(self) -> Sequence[Expr]:
        return step.sds if (step := self.find(Scaling) or self.find(FromGram)) else ()

    @property
    def roots(self) -> Eigenvalues | Eigenpairs | FromGram | Power:
        by_route = self.find(FromGram) or self.find(Power)
        return by_route or self.find(Eigenpairs) or self.step(Eigenvalues)

    def projector(self, kept: int) -> Projector:
        vectors = self.find(Eigenvectors)
        return projector(kept, vectors, self.sds, self.truth, self.symbols, self.precision)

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
    if work.route != "gram":
        yield matrix(opening, centre, work.truth, work.symbols, work.precision, work.method)


def the_scaling(work: SoFar) -> Iterator[Step]:
    if work.route != "gram":
        yield scaling(work.analysed.matrix, work.truth, work.symbols, work.precision)


def the_analysed_matrix(work: SoFar) -> Iterator[Step]:
    """Nothing, if it was worked out above. A correlation matrix that is given has no step there."""
    if not work.find(MatrixStep):
        yield from the_matrix(work)


def _ordinary(trace: Trace, components: int) -> Trace:
    """Go on from another matrix, the Gram matrix, to its eigenpairs."""
    truth, symbols, precision, steps, *_ = trace
    work = SoFar(truth, symbols, precision, steps, {"vectors": components})
    for stage in (the_eigenvalues, the_vectors) if components else (the_eigenvalues,):
        work = work._replace(steps=(*work.steps, *stage(work)))
    return trace._replace(steps=work.steps)


def the_eigenvalues(work: SoFar) -> Iterator[Step]:
    if work.route == "gram":
        count = work.components.get("vectors", 0)
        yield from by_gram_matrix(count, _ordinary, work.truth, work.symbols, work.precision)
        return
    symbol, analysed, precision = work.symbols.matrix, work.analysed.matrix, work.precision
    if work.is_lecture:
        yield from why_eigenvectors(symbol, analysed, precision.matrix_digits)
    if work.route == "svd":
        yield svd_data(analysed, work.sds, work.truth, work.symbols, precision)
    if work.route == "power" and work.truth.problem.size <= BY_HAND:
        yield power_iteration(
            work.components["eigenvalues"], symbol, analysed, work.truth, precision
        )
    elif precision.quoted:
        yield (pairs := eigenpairs(analysed, work.truth, precision))
        yield verification(symbol, analysed, pairs.carried[0], work.truth, precision)
    elif work.truth.problem.stated.own_eigenvalues and not (precision.scale or precision.expands):
        yield given_eigenvalues(symbol, analysed, work.truth, precision)
    else:
        yield eigenvalues(symbol, analysed, work.truth, precision)


def the_vectors(work: SoFar) -> Iterator[Step]:
    """Nothing, if they were quoted with the eigenvalues."""
    truth, precision = work.truth, work.precision
    vectors, leading = None, work.components["vectors"]
    if roots := work.find(Eigenvalues):
        yield (vectors := eigenvectors(roots, truth, work.symbols, precision, leading))
        if precision.in_full and truth.sds and not truth.is_diagonal:
            symbol, analysed = work.symbols.matrix, work.analysed.matrix
            yield verification(symbol, analysed, roots.carried[0], truth, precision)
    if work.route == "svd":
        onto = projector(truth.rank, vectors, work.sds, truth, work.symbols, precision)
        yield svd(work.step(DataMatrix), work.roots.carried, onto, truth, precision)


def the_result(work: SoFar) -> Iterator[Step]:
    symbol, analysed = work.symbols.matrix, work.analysed.matrix
    count = work.components["vectors"]
    step = result(symbol, analysed, work.roots.carried, work.truth, work.precision, count)
    of = work.truth, work.symbols, work.precision, work.truth.kept
    apart = classes_apart(work.truth, work.precision.score_digits) if work.is_lecture else None
    yield step._replace(formulas=formulas(*of), meaning=meaning(*of), classes_apart=apart)


def the_formulas(work: SoFar) -> Iterator[Step]:
    yield formulas(work.truth, work.symbols, work.precision, work.components["formulas"])


def the_meaning(work: SoFar) -> Iterator[Step]:
    yield meaning(work.truth, work.symbols, work.precision, work.components["meaning"])


def the_choice(work: SoFar) -> Iterator[Step]:
    truth = work.truth
    kept = truth.kept or work.components["scores"]
    yield (kaiser if truth.problem.by_kaiser else keep)(kept, truth, work.precision)


def the_scores(work: SoFar) -> Iterator[Step]:
    is_rebuilt = "reconstruction" in work.components or "squared_error" in work.components
    yield _projection(work, work.components["scores"]).scores(is_rebuilt)


def the_reconstruction(work: SoFar) -> Iterator[Step]:
    scores = work.step(Scores)
    choice = work.find(Keep)  # a lecture makes one of its own
    kept = choice.kept if choice else len(work.truth.entries.known.kept)
    yield _projection(work, kept).reconstruction(scores.first)


def _projection(work: SoFar, kept: int) -> Projection:
    onto, values = work.projector(kept), work.roots.carried
    return Projection(onto, values, work.truth, work.symbols, work.precision, work.depth)
