"""The means: each column's sum over the number of points."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.opening import Data
from pcasteps.engine.symbols import MEAN, Symbols
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Expr, Number
from pcasteps.working.lines import Line, line, settle


class Means(NamedTuple):
    """`unrounded` has each mean as the shift formula takes it, less any offset."""

    lines: Sequence[Line]
    unrounded: Sequence[Expr]
    id: str = "means"

    @property
    def any_rounded(self) -> bool:
        return not all(isinstance(mean, Number) for mean in self.unrounded)


def means(data: Data, truth: Truth, symbols: Symbols, precision: Precision) -> Means:
    assert data.sums and truth.means
    lines, unrounded = [], []
    for j, tag in enumerate(symbols.tags):
        total: Expr = Number(data.sums.totals[j])
        quotient = formulas.mean(total, data.sums.n)
        offset = data.offsets[j]
        worked = line(MEAN.sub(tag), Number(offset) + quotient if offset else quotient)
        if precision.exact:
            worked = worked.settled(None)
        lines.append(worked.answered(truth.answer(truth.means[j], precision.data_digits)))
        decimal = settle(quotient, precision.data_digits)
        unrounded.append(decimal if decimal.is_exact else quotient)
    return Means(lines, unrounded)


def carried_means(truth: Truth, places: int | None) -> list[Expr]:
    """The means to more places, for taking off each point."""
    return [settle(Number(mean), places) for mean in truth.means or ()]
