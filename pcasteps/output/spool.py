"""Where a run keeps its documents until all are made, so that a large set needs little memory."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from os import SEEK_END
from tempfile import SpooledTemporaryFile, gettempdir
from typing import NamedTuple

from pcasteps.errors import OutputError

IN_MEMORY, CHUNK = 2**23, 2**20  # bytes


class Spool(SpooledTemporaryFile[bytes]):
    """In memory while it is small, and then in a temporary file, which goes with the run."""

    def __init__(self) -> None:
        super().__init__(IN_MEMORY)

    def keep(self, pieces: Iterable[bytes]) -> "Spooled":
        start, digest = self.seek(0, SEEK_END), sha256()
        for piece in pieces:
            digest.update(piece)
            try:
                self.seek(0, SEEK_END)  # the piece may have been read from here
                self.write(piece)
                self.flush()
            except OSError as error:
                raise OutputError(
                    "folders.cannot_write", path=gettempdir(), cause=error.strerror
                ) from error
        return Spooled(self, start, self.seek(0, SEEK_END), digest.hexdigest())


class Spooled(NamedTuple):
    spool: Spool
    start: int
    end: int
    sha256: str


Content = bytes | Spooled


def chunks(content: Content) -> Iterator[bytes]:
    if isinstance(content, bytes):
        yield content
        return
    for start in range(content.start, content.end, CHUNK):
        content.spool.seek(start)
        yield content.spool.read(min(CHUNK, content.end - start))
