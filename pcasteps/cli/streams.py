"""Standard input and output, as a source of data and a place for a document."""

import codecs
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcasteps import limits
from pcasteps.errors import OutputError
from pcasteps.messages import Message, as_flag

if TYPE_CHECKING:
    from pcasteps.api.document import Document


def say(key: str, /, **values: object) -> None:
    print(Message(key, **values).worded(as_flag), file=sys.stderr)


def source(file: str | None) -> Any:
    """A path as it is, or for `-` what standard input holds."""
    if file != "-":
        return file
    from pcasteps.data.loading import Upload

    return Upload("standard input", sys.stdin.buffer.read(limits.FILE_BYTES + 1))


def emit(document: "Document", output: str = "-", format: str | None = None, **look: Any) -> None:
    if output != "-":
        document.inputs = [*document.inputs, Path("/dev/stdin")]  # a file may have been fed in by <
        return document.save(output, format, **look)
    if sys.stdout.isatty() and not look.get("macros"):
        format = "text" if format is None else format
    if format == "pdf" and sys.stdout.isatty():
        raise OutputError("command.pdf_in_a_terminal")
    # Other formats are UTF-8 wherever they go, but text is for whatever shows it.
    encoding = sys.stdout.encoding if format in ("text", "ascii") else "utf-8"
    if format == "text" and not codecs.lookup(encoding).name.startswith("utf"):
        format = "ascii"
    content = document.render(format, **look)
    if isinstance(content, str):
        content = content.encode(encoding, "backslashreplace")
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError("command.cannot_print", cause=error.strerror) from error
