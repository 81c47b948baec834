"""The parts of a problem that are typed in options: what is given, and what is wanted of it."""

from collections.abc import Mapping
from typing import Any

from pcasteps import limits
from pcasteps.data.columns import variable_names
from pcasteps.data.sources import read_point
from pcasteps.engine.consistency import in_order
from pcasteps.engine.givens import Givens, Posing, Slacks, assembled
from pcasteps.engine.posing import pose
from pcasteps.engine.problem import Given, Problem, Stated
from pcasteps.errors import OptionError
from pcasteps.options import (
    ConventionKeywords,
    ReadingKeywords,
    only,
)
from pcasteps.working.rational import Rational
from pcasteps.working.substitution import letters_in


def read_requests(options: Mapping[str, Any]) -> dict[str, Any]:
    by_kaiser = str(options.get("keep")).strip().lower() == "kaiser"
    return {
        "components": options.get("components"),
        "keep": _share(options["keep"]) if "keep" in options and not by_kaiser else None,
        "by_kaiser": by_kaiser,
        "new_point": read_point(options["project"], "project") if "project" in options else None,
        "along": read_point(options["along"], "along") if "along" in options else None,
    }


def read_posing(
    data: Given | None, options: Mapping[str, Any], requests: Mapping[str, Any] | None = None
) -> Posing:
    """The `requests` are read from the options, unless they have been read already."""
    from pcasteps.answers.given_lines import read_givens  # the parser is slow to import

    for name in () if data else only(options, ReadingKeywords).keys() - {"names", "decimal"}:
        if options[name]:
            raise OptionError("typed.does_not_apply", name=name, source="given")
    conventions, requests = only(options, ConventionKeywords), requests or read_requests(options)
    names = data.names if data else options.get("names")
    question = read_givens(options["given"], names, options.get("decimal"))
    letters = letters_in(*question.entries)
    if letters and data:
        raise OptionError("givens.letters_with_data")
    is_taken = ("x", "") in letters or ("y", "") in letters

    def naming(size: int) -> tuple[str, ...]:
        return variable_names([f"x{j + 1}" if is_taken else "" for j in range(size)], names)

    def assemble(givens: Givens) -> tuple[Given, Stated, Slacks]:
        return assembled(data, givens, naming, conventions.get("standardize", False))

    def posed(givens: Givens) -> Problem:
        given, stated, slacks = assemble(givens)
        return in_order(pose(given, conventions, stated, **requests), slacks)

    return Posing(question, posed, assemble)


def _share(keep: str | float) -> Rational:
    """90%, 90 and 0.9 all mean the same, but 2 could as well be a number of components."""
    text = str(keep).strip()
    if text.isdecimal() and len(text) < 3 and 1 <= int(text) <= limits.VARIABLES:
        raise OptionError("options.share_or_count", value=int(text))
    (value,) = read_point([text.removesuffix("%")], "keep")
    return value / 100 if text.endswith("%") or value > 1 else value
