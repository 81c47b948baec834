"""A request's form, read into the API's arguments. Only the page's own fields are ever taken,
and data goes in as bytes, so that nothing in a request can be a path or a template."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from flask import Request
from jinja2 import Environment, PackageLoader, StrictUndefined

from pcasteps import limits
from pcasteps.data.loading import Upload
from pcasteps.engine.quantities import quantities
from pcasteps.errors import InputError, OptionError
from pcasteps.homework.exercises.plan import NAMES
from pcasteps.messages import Message
from pcasteps.options import OPTIONS, Option

# Those that an exercise can have a box for. The page shows only the boxes that are asked for.
WITH_A_BOX = {
    name: row for name, row in quantities(max(NAMES)).items() if not row.comes_with_an_option
}

_SUMS = re.compile(r"\s*+(?:[^\s,;=]++\s*+=\s*+[-+−\d.,/e]++[\s;]*+){,9}[nN]\s*+=")
_POINTS = re.compile(r"\s*+\(\s*[-−\d.]")
# As in {(1,2), …} or A(1,2) …, which only their last bracket tells from a header like x (1-5).
_NAMED_POINTS = re.compile(r"[\s{]*+\w*+[\s=:]*+\(\s*+[-+−\d.].*[)}]\s*+\Z", re.DOTALL)


def options_in(*parts: str) -> dict[str, Option]:
    """The options that have a field in these parts of the page."""
    return {name: one for name, one in OPTIONS.items() if set(parts) & set(one.page.split())}


def page() -> str:
    template = _environment(autoescape=True).get_template("page/index.j2")
    return template.render(options_in=options_in, quantities=WITH_A_BOX, limits=limits)


def as_label(name: str, value: object = None) -> str:
    """
    >>> as_label("skip_rows", "5"), as_label("transpose", False)
    ('“Rows to skip” 5', '“The points are in rows”')
    """
    macros: Any = _environment(autoescape=False).get_template("page/fields.j2").module
    return str(macros.term(name, value))


@cache
def _environment(autoescape: bool) -> Environment:
    loader = PackageLoader("pcasteps.templates", "")
    return Environment(
        loader=loader, undefined=StrictUndefined, trim_blocks=True, autoescape=autoescape
    )


def problem_in(request: Request) -> dict[str, Any]:
    """The arguments of `solve`. An uploaded file comes before anything that is typed."""
    arguments = chosen_in(request, "reading", "main", "more")
    file, typed = request.files.get("file"), request.form.get("data", "")
    if file and file.filename:
        return arguments | {"data": Upload(file.filename, file.read())}
    arguments.pop("encoding", None)  # the browser has decoded it
    if not typed.strip():
        raise InputError("page.no_data")
    if _SUMS.match(typed):
        return arguments | {"sums": typed}
    if _POINTS.match(typed) or _NAMED_POINTS.match(typed):
        return arguments | {"points": typed}
    return arguments | {"data": Upload(str(Message("page.pasted")), typed.encode(errors="replace"))}


def chosen_in(request: Request, *parts: str) -> dict[str, Any]:
    options = options_in(*parts)
    chosen: dict[str, Any] = filled(request, options)
    for name in (name for name, option in options.items() if option.is_a_switch):
        is_on, is_off = name in request.form, f"no_{name}" in request.form
        if is_on and is_off:
            raise OptionError("page.both_ticked", name=name)
        chosen[name] = is_on if is_on or is_off else None
    return chosen


def filled(request: Request, names: Iterable[str]) -> dict[str, str]:
    return {name: text for name in names if (text := request.form.get(name, "").strip())}
