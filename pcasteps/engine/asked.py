"""What a teacher asks for, the marks that each part carries, and how near an answer must be."""

import re
from collections.abc import Iterable, Mapping

from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import STAGES, quantities
from pcasteps.engine.tolerance import Tolerance
from pcasteps.errors import OptionError
from pcasteps.options import Ask

WIDEST_TOLERANCE = 20  # in percent

_OTHER_NAMES = {other: row.name for row in STAGES.values() for other in row.other_names}


def read_asked(ask: Ask, problem: Problem) -> dict[str, float]:
    """Read "means,matrix=2,vectors", in the order of the working. Each part's default mark is 1."""
    if isinstance(ask, Mapping):
        ask = [f"{name}={marks}" for name, marks in ask.items()]
    known = quantities(problem.size)
    possible = [
        name
        for name, one in known.items()
        if one.applies_to(problem) and (problem.points or "point" not in one.axes)
    ]
    asked: dict[str, float] = {}
    for part in ask.split(",") if isinstance(ask, str) else ask:
        name, _, marks = (piece.strip().lower() for piece in str(part).partition("="))
        name = _OTHER_NAMES.get(name, name)
        if name not in (*possible, "vectors"):
            raise OptionError("problem.cannot_be_asked", name=name, choices=[*possible, "vectors"])
        if not re.fullmatch(r"([0-9]{1,4}(\.[0-9]{1,2})?)?", marks) or float(marks or 1) == 0:
            raise OptionError("problem.not_marks", marks=marks)
        worth = float(marks or 1)
        for one in [q for q in known if known[q].is_vector] if name == "vectors" else [name]:
            asked[one] = int(worth) if worth.is_integer() else worth
    if not asked:
        raise OptionError("problem.nothing_asked")
    return {name: asked[name] for name in known if name in asked}


def check_are_steps(asked: Iterable[str], problem: Problem) -> None:
    """A student may give the means of uncentred data, but no solution works them."""
    for name in asked:
        if not quantities(problem.size)[name].is_a_step(problem):
            raise OptionError("problem.no_step", name=name)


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
