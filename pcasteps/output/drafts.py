"""Changes to files that are prepared out of sight, made in order, and undone if one fails."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from io import DEFAULT_BUFFER_SIZE
from pathlib import Path
from typing import NamedTuple, Self

from pcasteps.errors import OutputError
from pcasteps.output.spool import Content, chunks

# Files are named by strings, since making a Path for each of thousands costs as much as moving it.
# ruff: noqa: PTH101, PTH105, PTH123

Stamp = tuple[int, int] | None  # a file's size and the time of its last change, if it exists


class FileMove(NamedTuple):
    """`place` is the end that a user sees, and `expected` is what stood there when it was planned.
    `backup` is a copy of what the move replaces."""

    source: str
    target: str
    place: str
    expected: Stamp = None
    backup: str | None = None


class Drafts:
    """Each change is drafted in a hidden subfolder. Leaving the `with` block makes them all."""

    def __init__(self, folder: Path):
        self.hidden = folder / f".pcasteps-{os.urandom(6).hex()}.part"
        self.moves: list[FileMove] = []

    def __enter__(self) -> Self:
        self.hidden.mkdir()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                self._make_the_moves()
        finally:
            _discard(self.hidden)

    def add(self, place: str, content: Content, like: os.stat_result | None = None) -> None:
        """Put a file where there is none, with the permissions of any that was removed for it."""
        self.moves.append(FileMove(self._draft(place, content, like), place, place))

    def remove(self, place: str, status: os.stat_result) -> None:
        self.moves.append(FileMove(place, self._next_name(), place, _stamp(status)))

    def replace(self, place: str, content: Content) -> None:
        """Put a file in place of any that is there. It is never missing, even after a power cut."""
        try:
            status = _status(place)
            backup = shutil.copy(place, f"{self._next_name()}.old") if status else None
        except OSError as error:
            raise refusal(place, error) from error
        draft = self._draft(place, content, status, is_synced=True)
        self.moves.append(FileMove(draft, place, place, _stamp(status), backup))

    def _next_name(self) -> str:
        return f"{self.hidden}{os.sep}{len(self.moves)}"

    def _draft(
        self, place: str, content: Content, like: os.stat_result | None, is_synced: bool = False
    ) -> str:
        draft = self._next_name()
        try:
            with open(draft, "xb", DEFAULT_BUFFER_SIZE) as file:
                for chunk in chunks(content):
                    file.write(chunk)
                if is_synced:
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            raise refusal(place, error) from error
        if like:
            with suppress(OSError):  # some disks have no permissions
                os.chmod(draft, stat.S_IMODE(like.st_mode))
        return draft

    def _make_the_moves(self) -> None:
        begun: list[FileMove] = []
        try:
            for move in self.moves:
                begun.append(move)
                _make(move)
        except BaseException as error:
            # Any point on the way back is one that the next run can finish from.
            with suppress(OSError):
                for done in reversed(begun):
                    _undo(done)
            if isinstance(error, OSError):
                raise refusal(begun[-1].place, error) from error
            raise


def _make(move: FileMove) -> None:
    found = _stamp(_status(move.place))
    if not found and move.source == move.place:
        return  # it has gone already: on most disks Ann.md and ann.md are one file
    if found != move.expected:
        raise OutputError("folders.changed_meanwhile", path=move.place)
    try:
        _move(move.source, move.target)
    except FileNotFoundError:
        Path(move.target).parent.mkdir(exist_ok=True)
        _move(move.source, move.target)


def _undo(move: FileMove) -> None:
    if os.path.lexists(move.source) or not os.path.lexists(move.target):
        return  # it wasn't made
    if move.backup:
        _move(move.backup, move.target)
    else:
        _move(move.target, move.source)


def _move(source: str, target: str) -> None:
    try:
        os.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(source, target)  # a link leads to another disk


def _status(place: str) -> os.stat_result | None:
    try:
        return os.lstat(place)
    except FileNotFoundError:
        return None


def _stamp(status: os.stat_result | None) -> Stamp:
    return status and (status.st_size, status.st_mtime_ns)


def clear_drafts(folders: Iterable[Path]) -> None:
    """Remove what killed runs have left in these folders."""
    for folder in folders:
        for draft in list(folder.glob(f".pcasteps-{'[0-9a-f]' * 12}.part")):
            _discard(draft)


def _discard(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        if not draft.is_dir():
            draft.unlink()
        elif sys.platform == "win32":  # it deletes no file that is read-only
            for file in draft.iterdir():
                file.chmod(stat.S_IWRITE)
            shutil.rmtree(draft)


def refusal(place: object, error: OSError) -> OutputError:
    key = "folders.not_permitted" if isinstance(error, PermissionError) else "folders.cannot_write"
    return OutputError(key, path=place, cause=error.strerror)
