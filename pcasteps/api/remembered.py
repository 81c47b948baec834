"""The options that a folder's documents were made with, which it keeps for the next run."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pcasteps.api.looks import ENDINGS, heading_level, notation_choices, templates_folder
from pcasteps.api.options import whole_number
from pcasteps.engine.posing import check_choice
from pcasteps.errors import InputError, OptionError

FORMATS = {name: endings[0] for name, endings in ENDINGS.items()} | {"moodle": ".xml"}

# Each option that is remembered, and its type in JSON. A new one is a new entry here.
WORKING = {"digits": int, "exact": bool, "method": str, "style": str, "code": str}
CHOICE_OF_FILES = {"per_student": bool, "hints": bool, "figures": bool}
LOOK = {"notation": dict, "templates": list}
OF_ONE_FORMAT = {"fragment": bool, "heading_level": int}  # they fit a document into another
MARKING = {"attempt": str}
_SHARED = WORKING | CHOICE_OF_FILES | LOOK | MARKING


class DocumentOptions(NamedTuple):
    """`formats` has each format's own options, and `shared` has those of all formats.

    >>> first = DocumentOptions().updated("latex", {"digits": "2", "fragment": True})
    >>> first.updated("pdf", {"style": "brief"}).as_dict(Path())
    {'formats': {'latex': {'fragment': True}, 'pdf': {}}, 'digits': 2, 'style': 'brief'}
    """

    formats: Mapping[str, Mapping[str, Any]] = {}
    shared: Mapping[str, Any] = {}

    def updated(self, format: str | None, given: Mapping[str, Any]) -> "DocumentOptions":
        """What is given replaces what was. A format joins the others, or takes over its ending."""
        given = {name: _read(name, value) for name, value in given.items() if value is not None}
        own = {name: given[name] for name in OF_ONE_FORMAT if name in given}
        asked = [format] if format else list(self.formats) or ["markdown"]
        endings = {FORMATS[name] for name in asked}
        formats = {name: was for name, was in self.formats.items() if FORMATS[name] not in endings}
        formats |= {name: {**self.formats.get(name, {}), **own} for name in asked}
        both = {**self.shared, **given}
        shared = {name: both[name] for name in _SHARED if name in both}
        # PDFs come last, since work can't be shared between cores once Typst is running.
        order = sorted(formats, key=lambda name: (name == "pdf", name))
        return DocumentOptions({name: formats[name] for name in order}, shared)

    @property
    def working(self) -> dict[str, Any]:
        return {name: self.shared[name] for name in WORKING if name in self.shared}

    def look(self, format: str) -> dict[str, Any]:
        shared = {name: self.shared[name] for name in LOOK if name in self.shared}
        return shared | dict(self.formats[format])

    def files(
        self, asked: str | None, make: Callable[[str], dict[str, bytes]]
    ) -> tuple[dict[str, bytes], set[str]]:
        """Every format's files, and the names of those that the run didn't ask for."""
        files: dict[str, bytes] = {}
        unasked: set[str] = set()
        for format in self.formats:
            files |= (made := make(format))
            unasked.update(() if asked in (None, format) else made)
        return files, unasked

    def as_dict(self, folder: Path) -> dict[str, Any]:
        stored = {"formats": self.formats, **self.shared}
        if "templates" in stored:
            stored["templates"] = _ways_to(stored["templates"], folder)
        return stored


def recalled(stored: Any, folder: Path, source: str, given: Mapping[str, Any]) -> DocumentOptions:
    """The options that `as_dict` gave. Templates that have gone matter unless others are given."""
    try:
        shared = dict(stored)
        formats = shared.pop("formats")
        _check_types(shared, _SHARED)
        for name, own in formats.items():
            check_choice("a format", name, FORMATS)
            _check_types(own, OF_ONE_FORMAT)
        places = [folder / way for way in shared.pop("templates", ())]
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{source}: its options are damaged, or are those of a later release. "
            "Give them afresh, with --reset."
        ) from None
    if places and given.get("templates") is None:
        shared["templates"] = next(filter(os.path.isdir, places), None)
        if not shared["templates"]:
            raise OptionError(
                f"{folder}: it was made with the templates in {places[-1]}, which are gone. "
                "Give their new place with --templates, or all options afresh with --reset."
            )
    return DocumentOptions(formats, shared)


def _check_types(options: Mapping[str, Any], types: Mapping[str, type]) -> None:
    if any(type(value) is not types[name] for name, value in options.items()):
        raise TypeError


def _read(name: str, value: Any) -> Any:
    """An option in one form, whether it was typed or came from Python."""
    if name == "digits":
        return whole_number("--digits", value)
    if name == "heading_level":
        return heading_level(value)
    if name == "notation":
        return {key: str(choice) for key, choice in notation_choices(value).items()}
    if name == "templates":
        return templates_folder(value)
    return bool(value) if (_SHARED | OF_ONE_FORMAT).get(name) is bool else value


def _ways_to(templates: Path, folder: Path) -> list[str]:
    """The first way holds if a whole course is moved, and the second if this folder is."""
    real = templates.resolve()
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return [Path(os.path.relpath(real, folder.resolve())).as_posix(), real.as_posix()]
    return [real.as_posix()]
