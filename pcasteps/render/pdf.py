"""Typst source, compiled to a PDF in which no character is lost."""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from threading import Lock
from typing import Any

from pcasteps.errors import LeftOutWarning, OutputError

PART = 30_000  # characters: a handful of solutions, which Typst sets in little memory
MOST_SECTIONS = 30  # more than one solution has
_ONE_AT_A_TIME = Lock()  # reusing a compiler is quicker, but threads can't share one
_MISSING = re.compile(r'the text `"(.+?)"` (?:could not be displayed|contains)')
_BODY = "\n// The body.\n"


def compiled(source: str) -> bytes:
    """A long document, such as a class's solutions, is compiled in parts and joined."""
    if not (find_spec("typst") and find_spec("pypdf")):
        raise OutputError("documents.no_pdf_extra")
    preamble, _, body = source.partition(_BODY)
    parts = list(_parts(body))
    if len(parts) < 2:
        return _compiled(source, tagged=True)
    from pypdf import PdfReader, PdfWriter

    whole = PdfWriter()
    for part in parts:
        numbered = f"{preamble}\n#counter(page).update({len(whole.pages) + 1})\n{part}"
        whole.append(PdfReader(BytesIO(_compiled(numbered, tagged=False))))
    whole.write(file := BytesIO())
    return file.getvalue()


def _parts(body: str) -> Iterator[str]:
    """Cut where a page ends anyway. If none does, cut a long list of sections between them."""
    has_breaks = "\n#pagebreak(" in body
    places = list(re.finditer(r"\n(?=#pagebreak\()" if has_breaks else r"\n(?===? )", body))
    start = 0
    for place in places if has_breaks or len(places) > MOST_SECTIONS else ():
        if place.end() - start > PART:
            yield body[start : place.end()]
            start = place.end()
            if has_breaks:  # the new part starts a page itself
                start = body.index("\n", start)
    yield body[start:]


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
