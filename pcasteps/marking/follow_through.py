"""Which wrong values earn follow-through for the steps after them."""

from collections.abc import Collection

from pcasteps.engine.quantities import Index
from pcasteps.engine.tolerance import NOISE, last_place
from pcasteps.engine.truth import Truth
from pcasteps.marking.answers import Answer
from pcasteps.mistakes.run import Run

UNRECOGNISED, TRIVIAL = "unrecognised", "trivial"


def bar_to(answer: Answer, off: Collection[Index], run: Run, truth: Truth) -> str | None:
    """Why a wrong answer that no mistake explains earns none. `off` has its wrong entries."""
    if _makes_the_next_step_trivial(answer, off, run, truth):
        return TRIVIAL
    if answer.quantity.is_symmetric and not _is_this_data_s(answer, off, run, truth):
        return UNRECOGNISED
    return None


def _is_this_data_s(matrix: Answer, off: Collection[Index], run: Run, truth: Truth) -> bool:
    """At least half of its distinct entries are right. The 1s of a correlation matrix belong to
    any data, so it has to show itself by the others, or by the steps that led to it."""
    entries = matrix.quantity.entries(truth.problem)
    if matrix.quantity.is_correlation(truth.problem):
        if any(run.own[name].is_right for name in run.own.keys() & {"covariance", "sds"}):
            return True
        entries = [(i, j) for i, j in entries if i != j]
    wrong = [at for at in entries if at in off or at[::-1] in off]
    return 2 * len(wrong) <= len(entries)


def _makes_the_next_step_trivial(
    answer: Answer, off: Collection[Index], run: Run, truth: Truth
) -> bool:
    entries, values = answer.entries, answer.values
    if answer.quantity.is_symmetric:  # a diagonal matrix
        across = [at for at in answer.at if at[0] != at[1]]
        return any(at in off for at in across) and not any(entries[at] for at in across)
    if answer.quantity.is_vector:  # an axis
        return sum(map(bool, values)) <= 1
    if answer.name == "eigenvalues":
        return len(set(values)) < len(values) or any(
            not value or _is_on_the_diagonal(value, places, run)
            for at, value, places in zip(answer.at, values, answer.places, strict=True)
            if at in off
        )
    if answer.name in ("determinant", "polynomial"):  # a root of 0
        return answer.at[-1] in off and not values[-1]
    return not any(values)


def _is_on_the_diagonal(value: float, places: int | None, run: Run) -> bool:
    """Then a row of S − λI has a 0 in it, and gives an axis."""
    near = last_place(value, places) / 2 + NOISE * abs(value)
    return any(abs(value - entry) <= near for entry in run["matrix"].diagonal())
