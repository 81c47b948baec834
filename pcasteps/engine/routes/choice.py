"""Which route a solution takes, and the questions and options that a route can't serve."""

from collections.abc import Collection, Mapping

from pcasteps.engine.agenda import Agenda
from pcasteps.engine.truth.values import Truth
from pcasteps.errors import OptionError
from pcasteps.options import WorkingKeywords

PASSES_BY = {
    "gram": ("covariance", "matrix", "variance_along", "trace", "determinant", "polynomial"),
    "power": ("polynomial",),
}
NEEDS_POINTS = ("svd", "gram")
CONFLICTS = {"gram": ("exact", "method", "style"), "power": ("exact",)}


def conflict(route: str, options: Mapping[str, object]) -> tuple[str, object] | None:
    """An option that doesn't go with the route. A lecture argues from the covariance matrix."""
    for name in CONFLICTS.get(route, ()):
        value = options.get(name)
        if value and (name != "style" or value == "lecture"):
            return name, value
    return None


def route_for(
    truth: Truth, options: WorkingKeywords, asked: Collection[str], wanted: Collection[str]
) -> str:
    """A question that needs no eigenvalues found is worked as usual, whatever the route."""
    route, problem = options.get("route") or "eigen", truth.problem
    if route == "eigen" or not problem.is_solved:
        return "eigen"
    if route in NEEDS_POINTS and not problem.points:
        raise OptionError("routes.needs_points", route=route)
    if other := conflict(route, options):
        raise OptionError("options.conflict", one=("route", route), other=other)
    if "eigenvalues" not in Agenda(truth, wanted).components:
        return "eigen"
    for name in PASSES_BY.get(route, ()):
        if name in asked or (name == "variance_along" and problem.along):
            raise OptionError("routes.passes_by", route=route, name=name)
    return route
