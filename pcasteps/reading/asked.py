"""What a teacher asks for, the marks that each part carries, and how near an answer must be."""

import re
from collections.abc import Iterable, Mapping

from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import quantities
from pcasteps.engine.tolerance import Tolerance
from pcasteps.errors import OptionError
from pcasteps.reading.quoting import quoted

Ask = str | Iterable[str] | Mapping[str, float]

USUAL_TOLERANCE, WIDEST_TOLERANCE = Tolerance().percent, 20.0  # in percent

_OTHER_NAMES = {"mean": "means", "eigenvectors": "vectors", "share": "explained"}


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
            choices = ", ".join(name for name in possible)
            raise OptionError(
                f"--ask: {quoted(name)} can't be asked. Choose from {choices}, vectors."
            )
        if not re.fullmatch(r"([0-9]{1,4}(\.[0-9]{1,2})?)?", marks) or float(marks or 1) == 0:
            raise OptionError(
                f"--ask: {quoted(marks)} is no number of marks. Write it like matrix=2."
            )
        worth = float(marks or 1)
        for one in [q for q in known if known[q].is_vector] if name == "vectors" else [name]:
            asked[one] = int(worth) if worth.is_integer() else worth
    if not asked:
        raise OptionError("--ask is empty. Name some quantities, such as means,matrix,eigenvalues.")
    return {name: asked[name] for name in known if name in asked}


def read_tolerance(tolerance: object) -> float:
    """In percent. The sign must be written, since 0.05 could mean 5% or 0.05%.

    >>> read_tolerance("0.5%"), read_tolerance(None)
    (0.5, 1.0)
    """
    if tolerance is None:
        return USUAL_TOLERANCE
    text = str(tolerance).strip()
    number = re.fullmatch(r"([0-9]{1,3}|[0-9]{0,3}[.,][0-9]{1,3}) ?%", text)
    if not number:
        raise OptionError(f"--tolerance: {quoted(text)} is not a percentage. Write it like 0.5%.")
    percent = float(number[1].replace(",", "."))
    if percent > WIDEST_TOLERANCE:
        raise OptionError(f"--tolerance {text} is too wide. Choose 0% to {WIDEST_TOLERANCE:g}%.")
    return percent
