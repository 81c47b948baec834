"""What kind of exercise a teacher wants, checked before any is looked for."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pcasteps.engine.posing import convention_for, pose
from pcasteps.engine.problem import Convention, Points, Problem
from pcasteps.errors import OptionError
from pcasteps.messages import Words
from pcasteps.options import ConventionKeywords, only

NAMES = {2: ("x", "y"), 3: ("x", "y", "z")}
MOST_POINTS = 20


class Plan(NamedTuple):
    """`features` counts the variables and `size` the points."""

    convention: Convention
    features: int = 2
    size: int = 5
    level: str = "easy"
    case: str | None = None

    @property
    def divisor(self) -> int:
        return self.convention.divisor_for(self.size)

    @property
    def has_whole_eigenvalues(self) -> bool:
        """A special case is found in whole numbers, and then scaled to its level."""
        return self.level == "easy" or bool(self.case)

    def problem(self, rows: Sequence[Sequence[str]], source: Words = "") -> Problem:
        """The problem that this plan sets on some data, whose cells have at most one place."""
        unit = 10 if any("." in cell for row in rows for cell in row) else 1
        columns = [[round(float(x) * unit) for x in column] for column in zip(*rows, strict=True)]
        points = Points(source, NAMES[self.features], columns, unit, rows)
        return pose(points, self.convention._asdict())

    def sample(self) -> Problem:
        """A problem of this kind, for where the data doesn't matter."""
        return self.problem([[str(i)] * self.features for i in range(self.size)])


def plan_for(options: Mapping[str, Any]) -> Plan:
    """The plan with its defaults filled in, if there can be such an exercise.

    >>> plan = plan_for({"standardize": True})
    >>> plan.level, plan.convention.divisor
    ('hard', 'n-1')
    """
    convention = convention_for(only(options, ConventionKeywords))
    usual = Plan(convention, level="hard") if convention.standardize else Plan(convention)
    plan = usual._replace(**{name: options[name] for name in Plan._fields if name in options})
    if not plan.features < plan.size <= MOST_POINTS:
        raise OptionError("homework.size", plan=plan, most=MOST_POINTS)
    if convention.standardize and plan.level != "hard":
        raise OptionError("homework.level_of_correlations", level=plan.level)
    if convention.standardize and plan.case == "repeated":
        raise OptionError("homework.repeated_correlations")
    plan.sample()  # posing any data checks the components that are flipped
    return plan
