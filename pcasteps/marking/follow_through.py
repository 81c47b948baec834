"""Which wrong values earn follow-through for the steps after them."""

from math import cos, hypot, radians, sin

from pcasteps.engine.problem import Problem
from pcasteps.engine.tolerance import NOISE, Tolerance, last_place
from pcasteps.marking.answer import Answer
from pcasteps.marking.checks import Comparison
from pcasteps.marking.run import Run

UNRECOGNISED, TRIVIAL = "unrecognised", "trivial"
FARTHEST_MEAN = 5  # in standard deviations; beyond, its error swamps the data's own spread
FARTHEST_EIGENVALUE = 0.25  # as a share of the largest
USUAL = Tolerance()  # what is trivial doesn't depend on how strictly the teacher marks


def bar_to(answer: Answer, right: Comparison, run: Run, problem: Problem) -> str | None:
    """Why a wrong answer that no mistake explains earns none. `run` has the earlier values."""
    if _makes_the_next_step_trivial(answer, right, run):
        return TRIVIAL
    return None if _is_this_data_s(answer, right, run, problem) else UNRECOGNISED


def _is_this_data_s(answer: Answer, right: Comparison, run: Run, problem: Problem) -> bool:
    quantity, values = answer.quantity, answer.values
    off = {answer.at[k] for k in right.off}
    entries = quantity.entries(problem)
    if quantity.is_correlation(problem):  # its 1s belong to any data
        if any(run.own[name].is_right for name in run.own.keys() & {"covariance", "sds"}):
            return True
        entries = [(i, j) for i, j in entries if i != j]
    is_half_right = 2 * sum(at in off or at[::-1] in off for at in entries) <= len(entries)
    match quantity.name:
        case "means":
            pairs = zip(answer.at, values, right.expected, strict=True)
            return all(abs(a - b) <= FARTHEST_MEAN * run.sds[j] for (j,), a, b in pairs)
        case "covariance" | "matrix" | "polynomial":
            return is_half_right or (quantity.name == "polynomial" and (1,) not in off)
        case "determinant":
            return "trace" not in run.own or run.own["trace"].is_right
        case "eigenvalues":
            total, largest = sum(right.expected), max(right.expected)
            is_near = abs(max(values) - largest) <= FARTHEST_EIGENVALUE * largest
            return is_half_right or is_near or abs(sum(values) - total) <= sum(right.allowed)
    return True


def _makes_the_next_step_trivial(answer: Answer, right: Comparison, run: Run) -> bool:
    values = answer.values
    if answer.quantity.is_symmetric:
        return _is_diagonal(answer) and not _is_diagonal(answer._replace(values=right.expected))
    if answer.quantity.is_vector:  # an axis
        return max(map(abs, values)) >= cos(radians(USUAL.degrees)) * hypot(*values)
    if answer.name == "eigenvalues":
        return len(set(values)) < len(values) or any(
            not values[k] or _is_on_the_diagonal(values[k], answer.places[k], run)
            for k in right.off
        )
    if answer.name in ("determinant", "polynomial"):  # a root of 0
        return len(values) - 1 in right.off and not values[-1]
    return not any(values)


def _is_diagonal(matrix: Answer) -> bool:
    """So nearly that its diagonal would pass for its eigenvalues, and the axes for its vectors."""
    entries, turn = matrix.entries, sin(radians(USUAL.degrees))

    def is_slight(i: int, j: int) -> bool:
        a, b = abs(entries.get((i, i), 0)), abs(entries.get((j, j), 0))
        return abs(entries[i, j]) <= max(USUAL.of((a * b) ** 0.5), turn * abs(a - b))

    return all(is_slight(i, j) for i, j in entries if i != j)


def _is_on_the_diagonal(value: float, places: int | None, run: Run) -> bool:
    """Then a row of S − λI has a 0 in it, and gives an axis."""
    near = last_place(value, places) / 2 + NOISE * abs(value)
    return any(abs(value - entry) <= near for entry in run["matrix"].diagonal())
