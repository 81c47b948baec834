"""A story: what the variables are, and the words that introduce the exercise."""

import re
import tomllib
from collections.abc import Collection, Mapping
from datetime import date, datetime
from decimal import Decimal
from os import PathLike
from typing import Any, NamedTuple

from pcasteps import limits
from pcasteps.data.loading import Upload, load, text_of
from pcasteps.errors import InputError, OptionError
from pcasteps.messages import JOINERS, Message

MOST_BYTES = 10_000  # tomllib's time grows with the square of a dotted key's length
LONGEST_NAME = 60
ENOUGH_STEPS = 20  # in a range, for values that lie within 9 of their mean
_BOUND = re.compile(r"-?[0-9]{1,9}(\.[0-9]{1,6})?")


class Variable(NamedTuple):
    """`range` has its least and greatest value as they were written, if it has them."""

    name: str
    unit: str = ""
    range: tuple[str, ...] = ()

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name


class Scale(NamedTuple):
    """A variable's values go in steps of 10 ** `power`, from `low` steps to `high` steps."""

    power: int
    low: float
    high: float


class Story(NamedTuple):
    """Variables that `rise_together` have no negative correlation."""

    title: str = ""
    introduction: str = ""
    due: str = ""
    variables: tuple[Variable, ...] = ()
    rise_together: bool = False

    def in_the_words_of(self, other: "Story") -> "Story":
        """The rest stays as it is, since the exercises depend on it."""
        return self._replace(title=other.title, introduction=other.introduction, due=other.due)

    @property
    def paragraphs(self) -> list[str]:
        return self.introduction.split("\n\n") if self.introduction else []

    def scales(self, are_apart: bool) -> list[Scale]:
        """The longest step that leaves a range enough of them, down to its last written place.

        All share the shortest, which keeps whole eigenvalues whole, unless they `are_apart`.

        >>> Story(variables=(Variable("rent", "£", ("400", "900")),)).scales(False)
        [Scale(power=1, low=40.0, high=90.0)]
        """
        ranges = [list(map(Decimal, one.range)) for one in self.variables if one.range]
        powers = [
            max(
                ((high - low) / ENOUGH_STEPS).adjusted(),
                min(int(end.as_tuple().exponent) for end in (low, high)),
            )
            for low, high in ranges
        ]
        powers = powers if are_apart else [min(powers) for _ in powers]
        return [
            Scale(power, *(float(end.scaleb(-power)) for end in ends))
            for power, ends in zip(powers, ranges, strict=True)
        ]

    def as_dict(self) -> dict[str, Any]:
        variables = [one._asdict() | {"range": list(one.range)} for one in self.variables]
        return self._asdict() | {"variables": variables}


def read_story(source: Any) -> Story:
    """From a TOML file, or from a dict with the same keys.

    >>> read_story("examples/stories/seedlings.toml").variables[0].in_full
    'height (cm)'
    """
    if isinstance(source, Mapping):
        return _story(source, Message("typed.option", name="story"))
    if not isinstance(source, str | PathLike | Upload):
        raise OptionError("stories.not_a_file")
    upload = load(source)
    if len(upload.content) > MOST_BYTES:
        raise InputError("stories.too_long", file=upload.name, most=MOST_BYTES // 1000)
    try:
        typed = tomllib.loads(text_of(upload, "utf-8-sig"), parse_float=Decimal)
    except InputError:
        raise InputError("settings.not_utf8", file=upload.name) from None
    except (ValueError, RecursionError) as error:
        raise InputError("stories.not_toml", file=upload.name, cause=str(error)[:100]) from None
    if not typed:
        raise InputError("files.empty", source=upload.name)
    return _story(typed, upload.name)


def _story(typed: Mapping[str, Any], place: object) -> Story:
    _check_keys(typed, Story._fields, place)
    listed = typed.get("variables", [])
    if not (isinstance(listed, list | tuple) and all(isinstance(one, Mapping) for one in listed)):
        raise InputError("stories.not_variables", place=place)
    variables = tuple(
        _variable(one, Message("stories.variable", place=place, number=number))
        for number, one in enumerate(listed, 1)
    )
    if len(variables) == 1 or len(variables) > limits.VARIABLES:
        raise InputError("stories.count", place=place, count=len(variables))
    names = [one.name.casefold() for one in variables]
    if twice := [one.name for one in variables if names.count(one.name.casefold()) > 1]:
        raise InputError("stories.same_name", place=place, name=twice[0])
    if len({bool(one.range) for one in variables}) > 1:
        lacking = next(one.name for one in variables if not one.range)
        raise InputError("stories.no_range", place=place, name=lacking)
    if not isinstance(rise_together := typed.get("rise_together", False), bool):
        raise InputError("stories.not_a_switch", place=place)
    due = typed.get("due", "")
    if isinstance(due, date):
        due = due.isoformat(" ", "minutes") if isinstance(due, datetime) else due.isoformat()
    introduction = typed.get("introduction", "")
    _text(introduction, "introduction", place, MOST_BYTES)
    paragraphs = (" ".join(one.split()) for one in re.split(r"\n\s*\n", introduction))
    return Story(
        _text(typed.get("title", ""), "title", place, limits.NAME),
        "\n\n".join(filter(None, paragraphs)),
        _text(due, "due", place, limits.NAME),
        variables,
        rise_together,
    )


def _variable(typed: Mapping[str, Any], place: Message) -> Variable:
    _check_keys(typed, Variable._fields, place)
    name, unit = (_text(typed.get(key, ""), key, place, LONGEST_NAME) for key in ("name", "unit"))
    if not name:
        raise InputError("stories.no_name", place=place)
    ends = typed.get("range", [])
    if not isinstance(ends, list | tuple):
        raise InputError("stories.bad_range", place=place)
    ends = tuple(map(str, ends))
    is_a_pair = len(ends) == 2 and all(map(_BOUND.fullmatch, ends))
    if ends and not (is_a_pair and Decimal(ends[0]) < Decimal(ends[1])):
        raise InputError("stories.bad_range", place=place)
    return Variable(name, unit, ends)


def _check_keys(typed: Mapping[str, Any], known: Collection[str], place: object) -> None:
    for key in (key for key in typed if key not in known):
        name = "stories.misplaced" if key in Story._fields else "stories.unknown"
        raise InputError(name, place=place, key=key, known=known)


def _text(value: object, key: str, place: object, most: int) -> str:
    text = " ".join(value.split()) if isinstance(value, str) else None
    if text is None or len(text) > most:
        raise InputError("stories.not_text", place=place, key=key, most=most)
    if hidden := [sign for sign in text if not (sign.isprintable() or sign in JOINERS)]:
        raise InputError("stories.unprintable", place=place, key=key, code=ord(hidden[0]))
    return text
