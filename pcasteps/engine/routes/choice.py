"""Which route a solution takes, and the questions and options that a route can't serve."""

from collections.abc import Collection, Mapping

from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import USUAL, needed_for
from pcasteps.errors import OptionError
from pcasteps.options import WorkingKeywords

_OF_THE_POLYNOMIAL = ("trace", "determinant", "polynomial")
PASSES_BY = {"gram": ("covariance", "matrix", *_OF_THE_POLYNOMIAL), "power": _OF_THE_POLYNOMIAL}
NEEDS_POINTS = ("svd", "gram")
CONFLICTS = {"gram": ("exact", "method", "style"), "power": ("exact",)}


def conflict(route: str, options: Mapping[str, object]) -> tuple[str, object] | None:
    """An option that doesn't go with the route. A lecture argues from the covariance matrix."""
    for name in CONFLICTS.get(route, ()):
        value = options.get(name)
        if value and (name != "style" or value == "lecture"):
            return name, value
    return None


def route_for(problem: Problem, options: WorkingKeywords, asked: Collection[str]) -> str:
    """A question that stops short of the eigenvalues is worked as usual, whatever the route."""
    route = options.get("route") or "eigen"
    if route in NEEDS_POINTS and not problem.points:
        raise OptionError("routes.needs_points", route=route)
    if other := conflict(route, options):
        raise OptionError("options.conflict", one=("route", route), other=other)
    projects = problem.components or problem.keep or problem.new_point
    if not (projects or any(row.name == "eigenvalues" for row in needed_for(asked))):
        return "eigen"
    for name in PASSES_BY.get(route, ()):
        if name in asked and asked is not USUAL:
            raise OptionError("routes.passes_by", route=route, name=name)
    return route
