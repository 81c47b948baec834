"""A request's form, read into the API's arguments. Only the fields named here are ever taken,
and data goes in as bytes, so that nothing in a request can be a path or a template."""

import re
from typing import Any

from flask import Request

from pcasteps.errors import InputError
from pcasteps.reading.files import Upload

CHOICES = (
    *("divisor", "sd", "sign", "flip", "components", "project", "style", "method", "digits"),
    *("code", "columns", "sheet", "decimal", "skip_rows", "hidden"),
)
SWITCHES = ("standardize", "exact", "matrix", "transpose", "drop_missing", "keep_totals")
EXERCISE = ("seed", "features", "level", "divisor")
ANSWERS = ("means", "matrix", "eigenvalues", "v1", "v2", "v3", "explained")

# What the page calls each option that a message may name.
LABELS = {
    "columns": "Columns",
    "components": "Components to keep",
    "decimal": "Decimal mark",
    "digits": "Decimal places",
    "divisor": "Divisor",
    "drop-missing": "Leave out rows with a gap",
    "encoding": "Encoding",
    "flip": "Negate components",
    "header": "First row",
    "hidden": "Hidden rows and columns",
    "keep-totals": "Keep a row that looks like a total",
    "matrix": "It is the covariance matrix",
    "method": "Method",
    "no-center": "Do not centre",
    "no-header": "First row",
    "no-transpose": "The points are in rows",
    "points": "Data",
    "project": "Score a new point",
    "sd": "Standard deviation",
    "sheet": "Sheet",
    "skip-rows": "Rows to skip",
    "standardize": "Standardise",
    "sums": "Data",
    "transpose": "The variables are in rows",
}
_OPTION = re.compile(r'"[^"]*"|--([a-z-]+)')  # what is in quotes is the user's own text
_SUMS = re.compile(r"\s*+(?:[^\s,;=]++\s*+=\s*+[-+−\d.,/e]++[\s;]*+){,9}[nN]\s*+=")
_POINTS = re.compile(r"\s*+\(\s*[-−\d.]")
# As in {(1,2), …} or A(1,2) …, which only their last bracket tells from a header like x (1-5).
_NAMED_POINTS = re.compile(r"[\s{]*+\w*+[\s=:]*+\(\s*+[-+−\d.].*[)}]\s*+\Z", re.DOTALL)


def problem_in(request: Request) -> dict[str, Any]:
    """The arguments of `solve`. An uploaded file comes before anything that is typed."""
    form, file = request.form, request.files.get("file")
    arguments: dict[str, Any] = filled(request, CHOICES)
    arguments |= {name: True for name in SWITCHES if name in form}
    arguments["center"] = "no_center" not in form
    arguments["header"] = {"yes": True, "no": False}.get(form.get("header", ""))
    if "no_transpose" in form:
        if "transpose" in form:
            raise InputError("The rows are either the points or the variables. Tick only one.")
        arguments["transpose"] = False
    typed = form.get("data", "")
    if file and file.filename:
        arguments |= filled(request, ("encoding",))
        return arguments | {"data": Upload(file.filename, file.read())}
    if not typed.strip():
        raise InputError("There is no data yet. Paste a table, choose a file or pick an example.")
    if _SUMS.match(typed):
        return arguments | {"sums": typed}
    if _POINTS.match(typed) or _NAMED_POINTS.match(typed):
        return arguments | {"points": typed}
    return arguments | {"data": Upload("The data", typed.encode(errors="replace"))}


def filled(request: Request, names: tuple[str, ...]) -> dict[str, str]:
    return {name: text for name in names if (text := request.form.get(name, "").strip())}


def in_page_words(message: str) -> str:
    """
    >>> in_page_words("Leave it out with --columns.")
    'Leave it out with “Columns”.'
    """
    return _OPTION.sub(lambda m: f"“{LABELS[m[1]]}”" if m[1] in LABELS else m[0], message)
