"""Keeping some components: the scores, the points rebuilt from them, and the squared error."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.opening import label, point_table
from pcasteps.engine.stages.projector import Projector
from pcasteps.engine.symbols import EIGENVALUE, MEAN, SD, Symbols
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.algebra import total
from pcasteps.working.expressions import Expr, Kind, Symbol, given, number, vector
from pcasteps.working.lines import Line, TrueValue, WorkedTable, line, settle, stated
from pcasteps.working.rational import Rational

ERROR = Symbol("e") ** 2


class Depth(IntEnum):
    """How much is worked from printed numbers. The rest is quoted from the truth."""

    NOTHING = 0
    ONE_POINT = 1
    TABLE = 2

    @property
    def works_the_table(self) -> bool:
        return self is Depth.TABLE


class WorkedPoint(NamedTuple):
    label: str
    point: Expr
    prepared: Sequence[Line]
    scores: Sequence[Line]
    carried: Sequence[Expr]


class Scores(NamedTuple):
    depth: Depth
    projector: Projector
    first: WorkedPoint | None
    table: WorkedTable
    id: str = "scores"


class Reconstruction(NamedTuple):
    """`from_points` and `from_eigenvalues` are the squared error, found in each of two ways."""

    depth: Depth
    label: str
    rebuilt: Sequence[Line]
    error: Line | None
    table: WorkedTable
    from_points: Line | None
    from_eigenvalues: Line | None
    id: str = "reconstruction"


class Projection(NamedTuple):
    """The two steps of a projection, which share all that they start from."""

    projector: Projector
    eigenvalues: Sequence[Expr]
    truth: Truth
    symbols: Symbols
    precision: Precision
    depth: Depth

    @property
    def kept(self) -> int:
        return len(self.projector.axes)

    def scores(self, is_rebuilt: bool) -> Scores:
        """A point that is to be rebuilt shows its scores to the places that are carried on."""
        points = self.truth.problem.points
        assert points
        header = self._score_names()
        if self.depth is Depth.TABLE and self.truth.means:
            header = [*self._prepared_names(), *header]
        table = point_table(points, header, lambda i: self._score_cells(points.row(i)))
        first = self._worked(label(points, 0), points.row(0), is_rebuilt) if self.depth else None
        return Scores(self.depth, self.projector, first, table)

    def reconstruction(self, first: WorkedPoint | None) -> Reconstruction:
        truth, points = self.truth, self.truth.problem.points
        assert points
        header: list[Expr] = [variable.marked("hat") for variable in self.symbols.variables]
        loses = self.kept < truth.rank
        rebuilt, error = [], None
        if first:
            first = first._replace(carried=first.carried[: self.kept])
            answers = self._true_point(points.row(0))
            for j in range(min(len(header), BY_HAND)):
                worked = line(header[j], self.projector.rebuild(first.carried, j))
                rebuilt.append(self._if_exact(worked).answered(answers[j]))
            if loses and self.depth is Depth.TABLE:
                prepared = [coordinate.result for coordinate in first.prepared]
                error = line(ERROR, self.projector.squared_error(prepared, first.carried))
                error = error.settled(self._error_places)
        if self.depth is Depth.TABLE:
            header = [*self._score_names(), *header, *([ERROR] if loses else [])]
        table = point_table(points, header, lambda i: self._rebuilt_cells(points.row(i), loses))
        from_points = from_eigenvalues = None
        if loses:
            divisor, dropped = truth.problem.divisor, range(self.kept, truth.problem.size)
            true = divisor * sum(truth.eigenvalues[self.kept :])
            answer = truth.answer(true, self.precision.matrix_digits)
            from_points = stated(Symbol("E"), answer.number())
            if error and not table.skipped:
                from_points = line(Symbol("E"), total(row.cells[-1] for row in table.rows))
                from_points = from_points.settled(self._error_places).answered(answer)
            if self.depth:
                sides = [total(EIGENVALUE.sub(k + 1) for k in dropped)]
                sides.append(total(self.eigenvalues[k] for k in dropped))
                names, values = (side if divisor == 1 else number(divisor) * side for side in sides)
                from_eigenvalues = self._if_exact(line(names, values)).answered(answer)
        name = label(points, 0)
        return Reconstruction(
            self.depth, name, rebuilt, error, table, from_points, from_eigenvalues
        )

    def _worked(self, name: str, point: Sequence[Rational], is_rebuilt: bool) -> WorkedPoint:
        written = vector(map(given, point))
        answers = list(zip(self._score_names(), self._true_scores(point), strict=True))
        prepared = self.projector.prepare(point)
        values = [coordinate.result for coordinate in prepared]
        scores = [self.projector.score(values, axis) for axis in self.projector.axes]
        lines = [
            score.named(z).concluded(answer, keeps_exact=is_rebuilt)
            for score, (z, answer) in zip(scores, answers, strict=True)
        ]
        prepared = [c.named(x) for c, x in zip(prepared, self._prepared_names(), strict=True)]
        return WorkedPoint(name, written, prepared, lines, [score.result for score in scores])

    def _follow(self, point: Sequence[Rational]) -> tuple[list[Expr], list[Line]]:
        prepared = [coordinate.result for coordinate in self.projector.prepare(point)]
        return prepared, [self.projector.score(prepared, axis) for axis in self.projector.axes]

    def _score_cells(self, point: Sequence[Rational]) -> list[Expr]:
        answers = self._true_scores(point)
        if self.depth is not Depth.TABLE:
            return [answer.number(False) for answer in answers]
        prepared, scores = self._follow(point)
        cells = []
        for answer, score in zip(answers, scores, strict=True):
            answer.reached_by(score.sides[0])  # the cell must follow with or without carrying
            cells.append(answer.reached_by(score.result, False))
        return [*(prepared if self.truth.means else ()), *cells]

    def _rebuilt_cells(self, point: Sequence[Rational], loses: bool) -> list[Expr]:
        answers = self._true_point(point)
        if self.depth is not Depth.TABLE:
            return [answer.number(False) for answer in answers]
        prepared, worked = self._follow(point)
        scores = [score.result for score in worked]
        cells = list(scores)
        for j, answer in enumerate(answers):
            rebuilt = self._if_exact(line(self.projector.rebuild(scores, j))).result
            cells.append(answer.reached_by(rebuilt, False))
        if loses:
            cells.append(settle(self.projector.squared_error(prepared, scores), self._error_places))
        return cells

    @property
    def _error_places(self) -> int | None:
        is_exact = self.projector.places is None
        return None if is_exact else self.precision.carried + self.precision.scale + 1

    def _if_exact(self, worked: Line) -> Line:
        is_exact = self.projector.places is None and worked.result.kind is not Kind.ROUNDED
        return worked.settled(None) if is_exact else worked

    def _true_scores(self, point: Sequence[Rational]) -> list[TrueValue]:
        scores = self.truth.scores(point, self.kept)
        return [self.truth.answer(score, self.precision.score_digits) for score in scores]

    def _true_point(self, point: Sequence[Rational]) -> list[TrueValue]:
        rebuilt = self.truth.reconstruction(point, self.kept)
        return [self.truth.answer(x, self.precision.data_digits) for x in rebuilt]

    def _score_names(self) -> list[Expr]:
        return [self.symbols.score.sub(k + 1) for k in range(self.kept)]

    def _prepared_names(self) -> list[Expr]:
        pairs = list(zip(self.symbols.variables, self.symbols.tags, strict=True))
        if self.truth.sds:
            return [(x - MEAN.sub(tag)) / SD.sub(tag) for x, tag in pairs]
        return [x - MEAN.sub(tag) if self.truth.means else x for x, tag in pairs]
