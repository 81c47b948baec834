"""Fill in the options that weren't typed from the course's `pcasteps.toml`."""

import sys
from collections.abc import Collection
from pathlib import Path
from typing import Any

FILE_NAME = "pcasteps.toml"


def with_settings(chosen: dict[str, Any], offered: Collection[str]) -> dict[str, Any]:
    """`offered` names the options that the command has. It takes no others from the file."""
    path = chosen.pop("config", FILE_NAME if Path(FILE_NAME).is_file() else None)
    if path is None or "config" not in offered:
        return chosen
    from pcasteps.api.settings import read_settings

    settings = read_settings(path)
    added = {key: value for key, value in settings.under(chosen).items() if key in offered}
    if _has_its_own_options(chosen, offered):  # the file then only fills out a typed --notation
        added = {key: value for key, value in added.items() if key in chosen}
    # It is the data step that states the conventions.
    unstated = [f"{key} = {value}" for key, value in added.items() if key in settings.conventions]
    if unstated and "data" not in chosen.get("steps", "data"):
        print(f"pcasteps: {path} sets {', '.join(unstated).lower()}.", file=sys.stderr)
    return chosen | added


def _has_its_own_options(chosen: dict[str, Any], offered: Collection[str]) -> bool:
    """Whether this is a rerun on a folder that remembers how its documents were made."""
    if "reset" not in offered or chosen.get("reset"):
        return False
    from pcasteps.api.assignment import assignment_folder, saved_in

    folder = assignment_folder(chosen["output"])
    if "hints" in offered:
        return any(folder.path.glob(".pcasteps-options-*"))
    earlier = saved_in(folder)
    return bool(earlier and earlier.documents)
