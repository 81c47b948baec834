"""The one place where `generate` and `grade` write.

The rule: a run brings all of its files in a folder up to date, or none of them, and it replaces or
removes a file only if that is just as pcasteps wrote it.

A folder has a record, from which its documents can be made again, and a ledger of their checksums.
A run makes everything first, locks the folder, and writes drafts in a hidden subfolder. Then:

1. The record is replaced, so no document can exist that it doesn't cover.
2. The documents that are out of date are moved out.
3. The ledger is replaced.
4. The new documents are moved in.

So old and new documents never stand side by side, and the ledger vouches for each one at every
moment. A failure undoes the moves. After a kill, the next run writes whatever is missing.

A file that the teacher is meant to edit, and that the run has taken in, is replaced in one move, so
that it is never missing.
"""

import json
import os
import re
import stat
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import file_digest, sha256
from itertools import count
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from pcasteps.data.loading import Upload, load
from pcasteps.errors import OutputError, PcaStepsWarning
from pcasteps.messages import Message
from pcasteps.output.drafts import Drafts, clear_drafts, refusal
from pcasteps.output.files import HANDED_OUT, check_not_handed_out, output_path
from pcasteps.output.spool import CHUNK, Content

LOCK, PATIENCE = ".pcasteps-lock", 60  # seconds to wait for another run to finish writing
ARCHIVE = "earlier-documents"
_SUM_LENGTH = 16
# A name leads to a file in the folder or in a subfolder, and nowhere else.
_LEDGER_ENTRY = re.compile(r"(\w+/)?[^./\\:\0\ud800-\udfff][^/\\:\0\ud800-\udfff]*")


class Contents(NamedTuple):
    """All that a folder should hold. A file's name is its path from the folder, with `/`."""

    record: bytes
    files: Mapping[str, Content]
    # Tables to fill in, each with its last blank state. Once written in, they are the teacher's.
    forms: Mapping[str, bytes] = {}
    # Files that the run didn't ask for. An edit to one stops it only if the file is out of date.
    unasked: Collection[str] = ()
    # The files whose edits the run has taken in, each with the checksum that it was read with.
    taken_in: Mapping[str, str] = {}
    # Those of them that documents are made from, which are written even before the record.
    sources: Collection[str] = ()


class Changes(NamedTuple):
    """`outgoing` and `incoming` are by each file's real place."""

    outgoing: dict[str, os.stat_result]
    incoming: dict[str, Content]
    ledger: dict[str, str]
    replaced: set[str]  # by name


class Folder:
    """A folder as a run found it. `record` is None if it had none."""

    def __init__(self, name: str | PathLike[str], record_name: str, ledger_name: str):
        self.path = checked_folder(name)
        self.record_name, self.ledger_name = record_name, ledger_name
        self.record = self._read_record()

    def ledger(self) -> dict[str, str]:
        """Each file's checksum, by name. A ledger that can't be read vouches for nothing."""
        try:
            sums = dict(json.loads((self.path / self.ledger_name).read_bytes()))
            return {name: str(one) for name, one in sums.items() if _LEDGER_ENTRY.fullmatch(name)}
        except (OSError, ValueError, TypeError, RecursionError):
            return {}

    def write(
        self,
        contents: Contents,
        inputs: Iterable[Path],
        is_unrecorded: bool = False,
        check: Callable[[], None] = lambda: None,
    ) -> None:
        """`check` may refuse, once no other run can write. The documents of a folder that didn't
        record its options can't be made again, so those that go are first packed in a zip file."""
        with _locked(self.path):
            record = self._read_record()
            if record and record != self.record and record.content != contents.record:
                raise OutputError("folders.other_run", folder=self.path)
            ledger = self.ledger()
            subfolders = {name.rpartition("/")[0] for name in (*contents.files, *ledger)}
            clear_drafts(self.path / name for name in {"", *subfolders, *HANDED_OUT})
            ledger.pop(self.record_name, None)  # release 0.1.0 listed it
            changes = self._changes(contents, ledger, inputs)
            check()
            going = [*changes.outgoing, *map(self._place, changes.replaced & ledger.keys())]
            is_archived = is_unrecorded and record == self.record and ledger and going
            archive = self._archive(going) if is_archived else None
            with Drafts(self.path) as drafts:
                if archive:
                    drafts.replace(*archive)
                for name in changes.replaced.intersection(contents.sources):
                    drafts.replace(self._place(name), contents.files[name])
                if not record or record.content != contents.record:
                    drafts.replace(self._place(self.record_name), contents.record)
                for place, status in changes.outgoing.items():
                    drafts.remove(place, status)
                if changes.ledger != ledger:
                    drafts.replace(self._place(self.ledger_name), _ledger_text(changes.ledger))
                for name in changes.replaced.difference(contents.sources):
                    drafts.replace(self._place(name), contents.files[name])
                for place, content in changes.incoming.items():
                    drafts.add(place, content, changes.outgoing.get(place))
            for name in subfolders - {""}:
                with suppress(OSError):
                    if not any((self.path / name).iterdir()):  # Windows would remove a link
                        (self.path / name).rmdir()
        if archive:
            note = PcaStepsWarning(
                "folders.archived", folder=self.path, archive=Path(archive[0]).name
            )
            warnings.warn(note, stacklevel=4)

    def _read_record(self) -> Upload | None:
        path = self.path / self.record_name
        return load(path) if os.path.lexists(path) else None

    def _place(self, name: str) -> str:
        """Where a file really is: one that is a link is written through."""
        return _look_at(str(self.path / name))[0]

    def _changes(
        self, contents: Contents, ledger: dict[str, str], inputs: Iterable[Path]
    ) -> Changes:
        sums = {name: checksum(content) for name, content in contents.files.items()}
        # An empty file holds nobody's work, and is what a power cut leaves.
        ours = {*ledger.values(), *map(checksum, (b"", *contents.forms.values()))}
        read_from = [one.stat() for one in inputs if one.exists()]
        changes, in_the_way = Changes({}, {}, dict(sums), set()), []
        for name in sums | ledger:
            place, status, found = _look_at(f"{self.path}/{name}")
            if name in contents.taken_in and found != sums[name]:
                if found != contents.taken_in[name]:
                    raise OutputError("folders.changed_meanwhile", path=place)
                if status and any(os.path.samestat(status, one) for one in read_from):
                    raise OutputError("folders.holds_the_input", path=place)
                changes.replaced.add(name)
            if name in contents.taken_in:
                continue
            if status:
                if found == sums.get(name) == ledger.get(name):
                    continue
                is_ours = found in ours or found == sums.get(name)
                is_spared = name in contents.unasked and ledger.get(name) == sums.get(name)
                if not is_ours and (name in contents.forms or is_spared):
                    continue
                if any(os.path.samestat(status, one) for one in read_from):
                    raise OutputError("folders.holds_the_input", path=place)
                if not is_ours:
                    in_the_way.append(name)
                changes.outgoing[place] = status
            if name in sums:
                changes.incoming[place] = contents.files[name]
        if in_the_way:
            first = in_the_way[0]
            cause = Message(
                "folders.would_be_lost", was_ours=first in ledger, is_replaced=first in sums
            )
            raise self.in_the_way(in_the_way, cause)
        return changes

    def in_the_way(self, names: Sequence[str], cause: Message) -> OutputError:
        first, *others = names
        return OutputError(
            "folders.in_the_way", path=self.path / first, cause=cause, others=len(others)
        )

    def _archive(self, places: Iterable[str]) -> tuple[str, bytes]:
        from io import BytesIO
        from zipfile import ZIP_DEFLATED, ZipFile

        with ZipFile(packed := BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
            for place in places:
                archive.write(place, os.path.relpath(place, self.path))
        content = packed.getvalue()
        names = (f"{ARCHIVE}-{k}.zip" if k > 1 else f"{ARCHIVE}.zip" for k in count(1))
        places = map(self._place, names)
        return next(one for one in places if _look_at(one)[2] in ("", checksum(content))), content


def checked_folder(name: str | PathLike[str]) -> Path:
    """A place that won't do is refused before the work is done, and not after it."""
    folder = output_path(name)
    if name == "":  # as an unset shell variable gives
        raise OutputError("folders.empty_name")
    if folder.exists() and not folder.is_dir():
        raise OutputError("folders.is_a_file", path=folder)
    check_not_handed_out(folder)
    return folder


def _look_at(place: str) -> tuple[str, os.stat_result | None, str]:
    """Where a file really is and, if it exists, its status and its checksum."""
    try:
        status = os.lstat(place)
        if stat.S_ISLNK(status.st_mode):
            status = os.lstat(place := os.path.realpath(place))
        if not stat.S_ISREG(status.st_mode):
            raise OutputError("folders.file_belongs_here", path=place)
        with open(place, "rb", buffering=0) as file:  # noqa: PTH123 (a Path is slow to make)
            if status.st_size > CHUNK:
                return place, status, file_digest(file, sha256).hexdigest()[:_SUM_LENGTH]
            return place, status, checksum(file.read())
    except (FileNotFoundError, NotADirectoryError):
        return place, None, ""
    except OSError as error:
        raise refusal(place, error) from error


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Make the folder and keep other runs out. One that was made for nothing is taken away."""
    from filelock import FileLock, Timeout

    missing = [place for place in (folder, *folder.parents) if not os.path.lexists(place)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=PATIENCE):
            try:
                yield
            finally:
                # filelock passes over a lock whose file has gone. On Windows it removes it itself.
                with suppress(OSError):
                    (folder / LOCK).unlink()
    except Timeout:
        raise OutputError("folders.locked", folder=folder) from None
    except OSError as error:
        raise OutputError("folders.cannot_write", path=folder, cause=error.strerror) from error
    finally:
        for place in missing:
            with suppress(OSError):
                place.rmdir()


def _ledger_text(sums: Mapping[str, str]) -> bytes:
    return json.dumps(sums, separators=(",\n", ": "), sort_keys=True).encode()


def checksum(content: Content) -> str:
    whole = sha256(content).hexdigest() if isinstance(content, bytes) else content.sha256
    return whole[:_SUM_LENGTH]
