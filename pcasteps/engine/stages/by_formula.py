"""A quantity that one formula gives from the eigenpairs: one entry worked, and then the table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pcasteps.engine.formulas import Eigensystem, Formula
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.quoted import component_table
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Expr, Root, Symbol
from pcasteps.working.lines import Line, TooCoarse, TrueValue, WorkedTable, line

MOST_EXTRA_PLACES = 20


class ByFormula(NamedTuple):
    """`inputs` has the eigenpairs to the fewest places that give every entry's answer. If no number
    of places does, there is no `first` line either, and the `rows` are quoted."""

    id: str
    rows: Sequence[Sequence[Expr]]
    first: Line | None = None
    inputs: WorkedTable | None = None


def by_formula(
    id: str,
    formula: Formula,
    first: Symbol,
    answers: dict[tuple[int, ...], TrueValue],
    truth: Truth,
    precision: Precision,
) -> ByFormula:
    """`first` names the first of the `answers`. There is a row for each component."""
    rows: dict[tuple[int, ...], list[Expr]] = {}
    for at, answer in answers.items():
        rows.setdefault(at[:1], []).append(answer.number(is_answer=False))
    step = ByFormula(id, list(rows.values()))
    for extra in range(min(MOST_EXTRA_PLACES, truth.sure_places - precision.matrix_digits)):
        digits, matrix_digits = precision.digits + extra, precision.matrix_digits + extra
        printed = Eigensystem(
            [truth.quoted(value, matrix_digits) for value in truth.eigenvalues],
            [[truth.quoted(x, digits) for x in vector] for vector in truth.eigenvectors],
            Root,
        )
        with suppress(TooCoarse, ZeroDivisionError):
            lines = [line(first, formula(printed, *at)).answered(a) for at, a in answers.items()]
            finer = precision._replace(digits=digits, matrix_digits=matrix_digits)
            return step._replace(first=lines[0], inputs=component_table(truth, finer))
    return step
