"""Typst source, compiled to a PDF in which no character is lost."""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from threading import Lock
from typing import Any

from pcasteps.errors import LeftOutWarning, OutputError
from pcasteps.render.joined_pdf import JoinedPdf

_ONE_AT_A_TIME = Lock()  # reusing a compiler is quicker, but threads can't share one
_MISSING = re.compile(r'the text `"(.+?)"` (?:could not be displayed|contains)')
_FIRST_BREAK = re.compile(r"\A\s*#pagebreak\(.*")  # a part starts a page itself
_BODY = "\n// The body.\n"


def compiled(pieces: Iterator[str]) -> Iterator[bytes]:
    """A long document, such as a class's solutions, is compiled in its parts, and joined."""
    if not find_spec("typst"):
        raise OutputError("documents.no_pdf_extra")
    head, first = next(pieces), next(pieces, None)
    if first is None:
        yield _compiled(head, tagged=True)
        return
    whole, preamble = JoinedPdf(), head.partition(_BODY)[0]
    yield whole.add(_compiled(head + first, tagged=False))
    for part in filter(str.strip, pieces):
        numbered = f"{preamble}\n#counter(page).update({len(whole.pages) + 1})\n"
        yield whole.add(_compiled(numbered + _FIRST_BREAK.sub("", part), tagged=False))
    yield whole.ending()


def _compiled(source: str, tagged: bool) -> bytes:
    """Typst's own fonts come first, as they are the same everywhere and need no search.

    PDF/A makes a missing glyph an error, where a plain PDF would print an empty box.
    """
    import typst

    with_system_fonts, lacking = False, ""
    while True:
        try:
            with _ONE_AT_A_TIME:
                # PDF/A must have a date. A fixed one keeps the file the same on every run.
                pdf = _compiler(with_system_fonts).compile(
                    source.encode(errors="replace"),
                    pdf_standards=["a-2b"],
                    timestamp=0,
                    pdf_tags=tagged,
                )
            break
        except typst.TypstError as error:
            missing = "".join(_MISSING.findall(error.diagnostic))
            codes = {ord(c): f"\\[U+{ord(c):04X}\\]" for c in missing if not c.isascii()}
            if source.translate(codes) == source:
                raise OutputError("documents.typst", cause=error.message) from None
            if with_system_fonts:
                source, lacking = source.translate(codes), lacking + missing
            with_system_fonts = True
    if lacking:
        warnings.warn(LeftOutWarning("documents.no_font", characters=lacking[:10]), stacklevel=2)
    assert isinstance(pdf, bytes)
    return pdf


@cache
def _compiler(with_system_fonts: bool) -> Any:
    import typst

    return typst.Compiler(font_paths=typst.Fonts(include_system_fonts=with_system_fonts))
