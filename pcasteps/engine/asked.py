"""What a teacher asks for, the marks that each part carries, and how near an answer must be."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from pcasteps.engine.agenda import places_in
from pcasteps.engine.known import Lacking
from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import (
    IN_WORDS,
    QUANTITIES,
    USUAL,
    quantities,
    quantity,
    vector_name,
)
from pcasteps.engine.tolerance import Tolerance
from pcasteps.engine.truth.values import Truth
from pcasteps.errors import OptionError
from pcasteps.options import Ask

WIDEST_TOLERANCE = 20  # in percent
ROUNDING = 0.05  # how far rounded givens may take a sum of squared correlations past 1

_OTHER_NAMES = {other: row.name for row in QUANTITIES.values() for other in row.other_names}


def read_asked(ask: Ask, problem: Problem, is_marked: bool = True) -> dict[str, float]:
    """Read "means,matrix=2,vectors", in the order of the working. Each part's default mark is 1."""
    if isinstance(ask, Mapping):
        ask = [f"{name}={marks}" for name, marks in ask.items()]
    known = {**quantities(problem.size), **({} if is_marked else IN_WORDS)}
    asked: dict[str, float] = {}
    for part in (
        ask if isinstance(ask, Iterable) and not isinstance(ask, str) else str(ask).split(",")
    ):
        name, _, marks = (piece.strip().lower() for piece in str(part).partition("="))
        name = re.sub("[ -]", "_", name)
        name = _matrix_called(_OTHER_NAMES.get(name, re.sub(r"^pc(?=\d)", "v", name)), problem)
        if name not in (*known, "vectors"):
            possible = [
                q
                for q, one in known.items()
                if not one.requires(problem) and one.is_a_step(problem)
            ]
            raise OptionError("problem.cannot_be_asked", name=name, choices=[*possible, "vectors"])
        if name == "scores" and problem.new_point and not problem.has_rows:
            name = "new_point_scores"
        if lacking := quantity(name).requires(problem):
            raise unsettled(name, lacking)
        if not re.fullmatch(r"([0-9]{1,4}(\.[0-9]{1,2})?)?", marks):
            raise OptionError("problem.not_marks", marks=marks)
        worth = float(marks or 1)
        for one in [q for q in known if known[q].is_vector] if name == "vectors" else [name]:
            asked[one] = int(worth) if worth.is_integer() else worth
    if not asked:
        raise OptionError("problem.nothing_asked")
    if not any(asked.values()):
        raise OptionError("problem.no_marks")
    return {name: asked[name] for name in known if name in asked}


def _matrix_called(name: str, problem: Problem) -> str:
    """The covariance matrix is the one that is analysed, unless the data is standardised."""
    is_scaled = QUANTITIES["covariance"].applies_to(problem)
    if name in ("r", "correlation", "correlation_matrix"):
        if not is_scaled:
            raise unsettled(name, "standardize")
        return "matrix"
    if name not in ("s", "covariance", "covariance_matrix"):
        return name
    if problem.convention.divisor == "none":
        raise OptionError("problem.covariance_needs_a_divisor")
    return "covariance" if is_scaled else "matrix"


def unsettled(name: str, lacking: str) -> OptionError:
    if lacking == "divisor":
        return OptionError("givens.lacks_divisor")
    return OptionError("givens.unsettled", name=name, lacking=lacking)


def check_are_settled(asked: Iterable[str], truth: Truth) -> None:
    """Say what else is needed, if the question doesn't lead to all the eigenvalues that are
    asked for, to a covariance in the matrix, or to the first entry of anything else."""
    for row in map(quantity, asked):
        if row.is_usual and truth.problem.is_solved:
            continue
        is_matrix = row.axes == ("variable", "variable")
        at = row.entries(truth.problem)[-1 if row.name == "eigenvalues" else int(is_matrix)]
        try:
            value = row.true(truth, at)
        except Lacking as lacking:
            raise unsettled(row.name, lacking.name) from None
        if row.name == "kept" and not value:
            raise OptionError("givens.all_level")
        if row.name == "supplementary":
            found = (row.true(truth, at) or 0 for at in places_in(row, truth))
            if sum(float(value) ** 2 for value in found) > 1 + ROUNDING:
                raise OptionError("givens.no_such_variable")


def check_are_steps(asked: Iterable[str], problem: Problem) -> None:
    """A student may give the means of uncentred data, but no solution works them."""
    for name in asked:
        if not quantity(name).is_a_step(problem):
            raise OptionError("problem.no_step", name=name)


class Wanted(NamedTuple):
    """What is `asked`, by name or by an option, and what the solution `also` shows."""

    asked: Sequence[str]
    also: Sequence[str] = ()

    @property
    def all(self) -> list[str]:
        return [*self.asked, *self.also]


def to_be_worked(names: Collection[str], truth: Truth, style: str, route: str | None) -> Wanted:
    """With no names, a solution has all the usual results."""
    problem = truth.problem
    keeps = bool(problem.components or problem.has_a_rule)
    by_options = {
        "kept": problem.has_a_rule,
        "variance_along": problem.along,
        "new_point_scores": problem.new_point,
        "new_point_reconstruction": problem.new_point and keeps,
        "new_point_distance": problem.new_point and keeps,
        "supplementary": QUANTITIES["supplementary"].applies_to(problem),
        "singular_values": route == "svd" and not problem.is_solved,
    }
    asked = [*names, *(name for name, is_asked in by_options.items() if is_asked)]
    check_are_settled(asked, truth)
    also = list(map(vector_name, range(truth.rank))) if route == "svd" and problem.is_solved else []
    if "formulas" in names and "means" in problem.stated.values:
        asked.append("constants")
    if names and not set(USUAL) <= {quantity(name).stage for name in names}:
        return Wanted(asked, also)
    if "scores" in problem.stated.values and _can_be_worked("reconstruction", truth):
        asked.append("reconstruction")
    # What else is asked may rest on one component, where a lecture would keep two.
    is_lecture = style == "lecture" and {quantity(name).stage for name in names} <= {
        *USUAL,
        "scores",
    }
    also += _of_a_matrix(problem, is_lecture, route) if problem.is_solved else _of_the_givens(truth)
    if not (asked or also):
        raise OptionError("givens.nothing_follows")
    return Wanted(asked, also)


def _of_a_matrix(problem: Problem, is_lecture: bool, route: str | None) -> list[str]:
    keeps = bool(problem.components or problem.has_a_rule)
    projects = problem.points and (keeps or is_lecture)
    has_its_own_table = route in ("svd", "gram")
    others = {
        "standardized": problem.points and problem.convention.standardize and not has_its_own_table,
        "kept": keeps or projects,
        "scores": projects,
        "reconstruction": projects and is_lecture,
    }
    usual = [name for name in USUAL if name != "means" or problem.sums]
    return [*usual, *(name for name, is_usual in others.items() if is_usual)]


def _of_the_givens(truth: Truth) -> list[str]:
    usual = ["eigenvalues", "vectors", "explained", "scores" if truth.problem.points else ""]
    usual += ["cumulative"] if truth.problem.size > 2 else []
    in_words = ["formulas", "meaning"] if any(truth.eigenvectors) else []
    return [*(name for name in usual if name and _can_be_worked(name, truth)), *in_words]


def _can_be_worked(name: str, truth: Truth) -> bool:
    """Whether any of it follows from what is given, without being given itself."""
    return any(truth.entries.way(name, at) for at in places_in(quantity(name), truth))


def read_tolerance(tolerance: object) -> Tolerance:
    """The sign must be written, since 0.05 could mean 5% or 0.05%.

    >>> read_tolerance("0.5%").percent, str(read_tolerance(None))
    (0.5, '1%')
    """
    if tolerance is None:
        return Tolerance()
    text = str(tolerance).strip()
    number = re.fullmatch(r"([0-9]{1,3}|[0-9]{0,3}[.,][0-9]{1,3}) ?%", text)
    if not number:
        raise OptionError("problem.not_a_percentage", text=text)
    percent = float(number[1].replace(",", "."))
    if percent > WIDEST_TOLERANCE:
        raise OptionError("problem.too_wide", text=text, most=WIDEST_TOLERANCE)
    return Tolerance(percent)
