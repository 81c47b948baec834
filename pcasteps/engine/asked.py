"""What a teacher asks for, the marks that each part carries, and how near an answer must be."""

import re
from collections.abc import Collection, Iterable, Mapping

from pcasteps.engine.agenda import places_in
from pcasteps.engine.known import Lacking
from pcasteps.engine.problem import Index, Problem
from pcasteps.engine.quantities import STAGES, USUAL, quantities, quantity
from pcasteps.engine.tolerance import Tolerance
from pcasteps.engine.truth.values import Truth
from pcasteps.errors import OptionError
from pcasteps.options import Ask

WIDEST_TOLERANCE = 20  # in percent

_OTHER_NAMES = {other: row.name for row in STAGES.values() for other in row.other_names}


def read_asked(ask: Ask, problem: Problem) -> dict[str, float]:
    """Read "means,matrix=2,vectors", in the order of the working. Each part's default mark is 1."""
    if isinstance(ask, Mapping):
        ask = [f"{name}={marks}" for name, marks in ask.items()]
    known = quantities(problem.size)
    asked: dict[str, float] = {}
    for part in (
        ask if isinstance(ask, Iterable) and not isinstance(ask, str) else str(ask).split(",")
    ):
        name, _, marks = (piece.strip().lower() for piece in str(part).partition("="))
        name = re.sub("[ -]", "_", name)
        name = _OTHER_NAMES.get(name, name)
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
        if not re.fullmatch(r"([0-9]{1,4}(\.[0-9]{1,2})?)?", marks) or float(marks or 1) == 0:
            raise OptionError("problem.not_marks", marks=marks)
        worth = float(marks or 1)
        for one in [q for q in known if known[q].is_vector] if name == "vectors" else [name]:
            asked[one] = int(worth) if worth.is_integer() else worth
    if not asked:
        raise OptionError("problem.nothing_asked")
    return {name: asked[name] for name in known if name in asked}


def unsettled(name: str, lacking: str) -> OptionError:
    return OptionError(f"givens.lacks_{lacking}", name=name)


def check_are_settled(asked: Iterable[str], truth: Truth) -> None:
    """Say what else is needed, if the question doesn't lead to the first entry of something."""
    for row in map(quantity, asked):
        if row.name == "eigenvalues" and truth.eigenvalues[1:] and not truth.problem.stated.is_open:
            at: Index = (truth.problem.size - 1,)  # those that are given are not what is wanted
        else:
            at = row.entries(truth.problem)[0]
        try:
            value = row.true(truth, at)
        except Lacking as lacking:
            raise unsettled(row.name, lacking.name) from None
        if row.name == "kept" and not value:
            raise OptionError("givens.all_level")


def check_are_steps(asked: Iterable[str], problem: Problem) -> None:
    """A student may give the means of uncentred data, but no solution works them."""
    for name in asked:
        if not quantity(name).is_a_step(problem):
            raise OptionError("problem.no_step", name=name)


def to_be_worked(asked: Collection[str], truth: Truth, is_lecture: bool) -> list[str]:
    """What is asked by name and by the options. With no names, it is all the usual results."""
    problem = truth.problem
    keeps = bool(problem.components or problem.has_a_rule)
    by_options = {
        "kept": problem.has_a_rule,
        "variance_along": problem.along,
        "new_point_scores": problem.new_point,
        "new_point_distance": problem.new_point and keeps,
    }
    wanted = [*asked, *(name for name, is_asked in by_options.items() if is_asked)]
    check_are_settled(wanted, truth)
    if asked and not set(USUAL) <= {quantity(name).stage for name in asked}:
        return wanted
    if problem.is_solved:
        projects = problem.points and (keeps or is_lecture)
        usual = [*USUAL, *(["scores"] if projects else [])]
        usual += ["standardized"] if problem.points and problem.convention.standardize else []
        usual += ["kept"] if projects or keeps else []
        usual += ["reconstruction"] if projects and is_lecture else []
    else:
        usual = ["eigenvalues", "vectors", "total", "explained", "cumulative"]
        usual += ["scores"] if problem.points else []
    if "scores" in problem.stated.values:
        usual.append("reconstruction")
    usual = [name for name in usual if problem.is_solved or [*places_in(quantity(name), truth)]]
    if not (wanted or usual):
        raise OptionError("givens.nothing_follows")
    return [*wanted, *usual]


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
