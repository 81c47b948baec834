"""Standardising: the standard deviations, and the correlation matrix."""

from collections.abc import Sequence
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.matrix import (
    answered_entries,
    has_more_places,
    quoted_matrix,
    symmetric,
)
from pcasteps.engine.stages.opening import worked_pairs
from pcasteps.engine.symbols import SD, Symbols
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.expressions import Expr, Matrix, Number, Root, Symbol, number
from pcasteps.working.lines import Line, line, stated
from pcasteps.working.rational import magnitude


class Scaling(NamedTuple):
    """`widest` and `narrowest` are the variables of most and least variance."""

    sd_lines: Sequence[Line]
    sds: Sequence[Expr]
    diagonal: Number
    entries: Sequence[Line]
    symbol: Symbol
    matrix: Matrix
    widest: int
    narrowest: int
    is_lopsided: bool
    id: str = "scaling"

    @property
    def statement(self) -> Line:
        return stated(self.symbol, self.matrix)

    @property
    def is_longer(self) -> bool:
        return has_more_places(self.matrix, self.entries)


def scaling(covariance: Matrix, truth: Truth, symbols: Symbols, precision: Precision) -> Scaling:
    assert truth.sds
    problem, size = truth.problem, truth.problem.size
    sd_lines = []
    for j, tag in enumerate(symbols.tags):
        variance = covariance.rows[j][j]
        if problem.divisor != problem.sd_divisor:
            variance = number(problem.divisor) / number(problem.sd_divisor) * variance
        places = precision.carried + max(0, -magnitude(truth.sds[j]))
        is_exact = precision.fractions and covariance.is_exact
        sd_lines.append(line(SD.sub(tag), Root(variance)).settled(None if is_exact else places))
        # It is read as the answer, so it must round to the true one.
        if not (is_exact or precision.all_quoted):
            answer = truth.answer(truth.sds[j], min(places, precision.data_digits))
            answer.reached_by(sd_lines[-1].result)
    sds = [worked.result for worked in sd_lines]
    diagonal = Number(QQ(problem.sd_divisor, problem.divisor))
    pairs = [(i, j) for i, j in worked_pairs(size) if i != j and not precision.all_quoted]
    if precision.is_shortened:
        pairs = pairs[:1]
    lines = [
        line(
            symbols.matrix.sub(symbols.pair(i, j)),
            formulas.correlation(covariance.rows[i][j], sds[i], sds[j]),
        )
        for i, j in pairs
    ]
    if size > BY_HAND or precision.is_shortened or precision.all_quoted:
        whole = quoted_matrix(truth, precision)
    else:
        lines = [worked.settled(precision.matrix_places()) for worked in lines]
        upper = {pair: worked.result for pair, worked in zip(pairs, lines, strict=True)}
        whole = symmetric(size, upper | {(j, j): diagonal for j in range(size)})
    answered = answered_entries(dict(zip(pairs, lines, strict=True)), truth, precision)
    narrowest, *_, widest = sorted(range(size), key=truth.sds.__getitem__)
    return Scaling(
        sd_lines, sds, diagonal, answered,
        symbols.matrix, whole, widest, narrowest, truth.sds[widest] > 2 * truth.sds[narrowest],
    )  # fmt: skip
