"""Single files: their names, tables as bytes, and writing that spares what was there."""

import csv
import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import StringIO
from pathlib import Path
from typing import Any
from unicodedata import category, normalize

from pcasteps.api.drafts import draft_name, refusal
from pcasteps.errors import OutputError
from pcasteps.reading.lists import as_cell

LONGEST_STEM, MOST_BYTES = 60, 180  # with its ending, a name must fit in 255 bytes
_RESERVED = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # by Windows


def output_path(path: Any) -> Path:
    """The path, if it is one that this system could have."""
    try:
        found = Path(path)
        found.is_file()
        if b"\0" not in os.fsencode(found):
            return found
    except (TypeError, ValueError):
        pass
    except OSError as error:
        raise OutputError(f"{str(path)[:120]}: it can't be written ({error.strerror}).") from error
    raise OutputError(f'{repr(path)[:120]} is not a file name. Give a path, such as "solution.md".')


def write_all(files: Mapping[Path, bytes], inputs: Iterable[Path] = ()) -> None:
    """Write each file beside its place, and move them in only once all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path in files:
            if path.is_dir():
                raise OutputError(f"{path}: this is a folder. Name a file to write.")
            if path.is_file() and any(one.exists() and path.samefile(one) for one in inputs):
                raise OutputError(f"{path}: this is the input file. Write to another name.")
        for path, content in files.items():
            if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
                path.write_bytes(content)
                continue
            target = path.resolve()
            drafts[target] = draft = target.with_name(draft_name())
            draft.write_bytes(content)
            if target.exists():
                shutil.copymode(target, draft)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise refusal(path, error) from error
    finally:
        for draft in drafts.values():
            if os.path.lexists(draft):
                draft.unlink()


def plain_name(text: str) -> str:
    """A file name that is safe in every format and system, and distinct for distinct texts.

    >>> plain_name("week-3"), plain_name("50% done")
    ('week-3', '50-done-a7a5a314')
    """
    return _marked_if_changed(re.sub("[^A-Za-z0-9_-]+", "-", text).strip("-")[:LONGEST_STEM], text)


def file_names(labels: Iterable[str]) -> Iterator[str]:
    """Names that keep the letters of any script, and differ even where case doesn't count.

    >>> list(file_names(["Élève", "王小明", "A", "a", "nul", "../x"]))
    ['Élève', '王小明', 'A', 'a-2', 'nul-2', 'x']
    """
    uses: dict[str, int] = {}
    for label in labels:
        stem = name = _stem(label)
        while _caseless(name) in uses or _RESERVED.fullmatch(name):
            uses[_caseless(stem)] = uses.get(_caseless(stem), 1) + 1
            name = f"{stem}-{uses[_caseless(stem)]}"
        uses[_caseless(name)] = 1
        yield name


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = StringIO()
    cells = ([as_cell(x) if isinstance(x, str) else x for x in row] for row in rows)
    csv.writer(text).writerows(cells)
    # Without a byte order mark, Excel garbles every letter beyond ASCII.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig", "replace")


def _stem(label: str) -> str:
    """Letters and digits are kept, and marks, such as the vowel signs of Hindi and Thai."""
    text = normalize("NFKC", label).replace("'", "")
    kept = "".join(c if c == "_" or category(c)[0] in "LMN" else " " for c in text)
    words = "-".join(kept.split()) or "student"
    try:
        os.fsencode(words)
    except UnicodeError:  # this system's file names aren't in Unicode
        return plain_name(words)
    short = words[:LONGEST_STEM].encode()[:MOST_BYTES].decode(errors="ignore")
    return _marked_if_changed(short, words)


def _caseless(name: str) -> str:
    return normalize("NFD", name.upper().casefold())


def _marked_if_changed(name: str, text: str) -> str:
    if name and name == text:
        return name
    return f"{name}-{zlib.crc32(text.encode(errors='replace')):08x}".lstrip("-")
