"""Eigenvalues that the question gives with their matrix, so that only the vectors must be found."""

from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.eigenvalues import Eigenvalues
from pcasteps.engine.symbols import EIGENVALUE
from pcasteps.engine.truth.values import Truth
from pcasteps.working.expressions import Matrix, Symbol
from pcasteps.working.lines import line


def given_eigenvalues(
    symbol: Symbol, matrix: Matrix, truth: Truth, precision: Precision
) -> Eigenvalues:
    values = truth.problem.stated.own_eigenvalues
    answers = (truth.answer(value.value, precision.matrix_digits) for value in values)
    ordered = [
        line(EIGENVALUE.sub(k), value).answered(answer)
        for k, (value, answer) in enumerate(zip(values, answers, strict=True), 1)
    ]
    return Eigenvalues(symbol, EIGENVALUE, matrix, values, values, ordered=ordered)
