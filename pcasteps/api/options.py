"""The keyword arguments that describe a problem, read into one."""

import operator
import warnings
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pcasteps import limits
from pcasteps.engine.posing import pose
from pcasteps.engine.problem import Problem
from pcasteps.errors import LeftOutWarning, OptionError
from pcasteps.reading.sources import Reading, read_given, read_point
from pcasteps.working.rational import Rational


class ProblemOptions(TypedDict, total=False):
    """Each is the command-line option of the same name; `center=False` is `--no-center`."""

    points: str | None
    sums: str | None
    matrix: bool
    columns: Sequence[str] | None
    names: Sequence[str] | None
    transpose: bool | None
    sheet: str | None
    encoding: str | None
    decimal: str | None
    header: bool | None
    keep_totals: bool
    skip_rows: str | int | Sequence[int] | None
    hidden: str | None
    drop_missing: bool
    divisor: str | None
    center: bool
    standardize: bool
    sd: str | None
    sign: str
    flip: int | str | Iterable[int] | None
    components: int | None
    keep: str | float | None
    project: Any


def read_problem(data: Any, **options: Unpack[ProblemOptions]) -> Problem:
    check_known(options, ProblemOptions.__optional_keys__)
    rest: dict[str, Any] = dict(options)
    for name, kind in ProblemOptions.__annotations__.items():
        if kind in (bool, bool | None) and isinstance(rest.get(name), str):
            raise OptionError(f"{name} is a switch. Give True or False, not text.")
    reading = Reading(**{name: rest.pop(name) for name in Reading._fields if name in rest})
    points, sums = rest.pop("points", None), rest.pop("sums", None)
    given, notes = read_given(data, points=points, sums=sums, reading=reading)
    rest["flip"] = _component_numbers(rest.get("flip"))
    if (components := rest.get("components")) is not None:
        rest["components"] = whole_number("--components", components)
    if (keep := rest.get("keep")) is not None:
        rest["keep"] = _share(keep)
    if (point := rest.pop("project", None)) is not None:
        rest["new_point"] = read_point(point, "--project")
    problem = pose(given, **rest)
    for note in notes:
        warnings.warn(note, LeftOutWarning, stacklevel=3)
    return problem


def check_known(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise OptionError(f"{unknown[0]} is not an option. Check its spelling.")


def input_paths(*sources: Any) -> list[Path]:
    """Those of the sources that are files, which no output may overwrite."""
    return [Path(source).absolute() for source in sources if isinstance(source, str | PathLike)]


def whole_number(option: str, value: Any) -> int:
    try:
        return int(value) if isinstance(value, str) else operator.index(value)
    except (TypeError, ValueError):
        raise OptionError(f"{option} takes a whole number, not {str(value)[:40]!r}.") from None


def _component_numbers(flip: Any) -> list[int]:
    if isinstance(flip, str):
        flip = flip.split(",")
    numbers = () if flip is None else flip if isinstance(flip, Iterable) else (flip,)
    return [whole_number("--flip", number) for number in numbers]


def _share(keep: str | float) -> Rational:
    """90%, 90 and 0.9 all mean the same, but 2 could as well be a number of components."""
    text = str(keep).strip()
    if text.isdecimal() and len(text) < 3 and 1 <= int(text) <= limits.VARIABLES:
        raise OptionError(f"--keep {text} is ambiguous. Use --keep {text}% or --components {text}.")
    (value,) = read_point([text.removesuffix("%")], "--keep")
    return value / 100 if text.endswith("%") or value > 1 else value
