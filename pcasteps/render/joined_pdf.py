"""PDFs that Typst wrote, joined as they come.

pypdf, pikepdf and PDFium all hold every page until the end, which for the largest set takes 300 MB
or more besides Typst's own. This reads no other PDFs:
it relies on one plain table of objects, and on one flat list of pages.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

_START = b"%PDF-1.7\n%\x80\x80\x80\x80\n"
_CATALOGUE, _PAGES, _BOOKMARKS = 1, 2, 3  # the numbers of the objects that the parts share
_TAG = b"<</Type/StructElem"  # the joined file has no tree of these
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|(\d+) 0 R")


def joined(pdfs: Iterable[bytes]) -> Iterator[bytes]:
    whole = JoinedPdf()
    yield from map(whole.add, pdfs)
    yield whole.ending()


class JoinedPdf:
    """The file is what each `add` gives, followed by the `ending`."""

    def __init__(self) -> None:
        self.pages: list[int] = []
        self.starts = dict.fromkeys((_CATALOGUE, _PAGES, _BOOKMARKS), 0)
        self.length = 0
        self.first_bookmark = 0
        self.last_bookmark = 0, b""  # held back, since it points to the next part's first
        self.information = b""

    def add(self, pdf: bytes) -> bytes:
        objects, shift = dict(_objects(pdf)), len(self.starts)
        trailer = pdf[pdf.rindex(b"trailer") :]
        catalogue = objects[_named(b"Root", trailer)]
        pages, bookmarks = _named(b"Pages", catalogue), _named(b"Outlines", catalogue)
        numbers = {old: shift + k for k, old in enumerate(objects, 1)}
        self.starts |= dict.fromkeys(numbers.values(), 0)
        renumbered = {numbers[old]: content for old, content in objects.items()}
        tags = (old for old, content in objects.items() if content.startswith(_TAG))
        renumbered |= {numbers[old]: b"null" for old in (pages, bookmarks, *tags) if old}
        numbers |= {pages: _PAGES, bookmarks: _BOOKMARKS}

        def moved(found: re.Match[bytes]) -> bytes:
            return b"%d 0 R" % numbers[int(found[1])] if found[1] else found[0]

        for number, content in renumbered.items():
            entries, word, stream = content.partition(b"\nstream")
            renumbered[number] = _STRING_OR_REFERENCE.sub(moved, entries) + word + stream
        self.pages += [numbers[int(old)] for old in re.findall(rb"(\d+) 0 R", objects[pages])]
        if bookmarks:
            first, last = (numbers[_named(end, objects[bookmarks])] for end in (b"First", b"Last"))
            before, held = self.last_bookmark
            if before:
                renumbered[before] = _with(held, b"Next", first)
                renumbered[first] = _with(renumbered[first], b"Prev", before)
            self.first_bookmark = self.first_bookmark or first
            self.last_bookmark = last, renumbered.pop(last)
        if not self.length:
            self.information = b"/Info %d 0 R" % numbers[_named(b"Info", trailer)]
        return self._written(renumbered)

    def ending(self) -> bytes:
        kids, (last, held) = b" ".join(b"%d 0 R" % page for page in self.pages), self.last_bookmark
        ends = b"/First %d 0 R/Last %d 0 R" % (self.first_bookmark, last) if last else b""
        shared = {
            _CATALOGUE: b"<</Type/Catalog/Pages %d 0 R/Outlines %d 0 R>>" % (_PAGES, _BOOKMARKS),
            _PAGES: b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(self.pages), kids),
            _BOOKMARKS: b"<</Type/Outlines%s>>" % ends,
        }
        written, size = self._written(shared | ({last: held} if last else {})), len(self.starts) + 1
        table = b"".join(b"%010d 00000 n\r\n" % start for start in self.starts.values())
        trailer = b"<</Size %d/Root %d 0 R%s>>" % (size, _CATALOGUE, self.information)
        written += b"xref\n0 %d\n0000000000 65535 f\r\n%s" % (size, table)
        return written + b"trailer\n%s\nstartxref\n%d\n%%%%EOF\n" % (trailer, self.length)

    def _written(self, objects: dict[int, bytes]) -> bytes:
        pieces = [b"" if self.length else _START]
        self.length += len(pieces[0])
        for number, content in objects.items():
            pieces.append(b"%d 0 obj\n%s\nendobj\n" % (number, content))
            self.starts[number] = self.length
            self.length += len(pieces[-1])
        return b"".join(pieces)


def _objects(pdf: bytes) -> Iterator[tuple[int, bytes]]:
    table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    starts = sorted(map(int, re.findall(rb"(\d{10}) 00000 n", pdf[table:])))
    for start, end in pairwise([*starts, table]):
        number, _, rest = pdf[start:end].partition(b" 0 obj")
        yield int(number), rest.rpartition(b"endobj")[0].strip()


def _named(key: bytes, entries: bytes) -> int:
    """The number of the object that an entry refers to, or 0."""
    found = re.search(rb"/%s (\d+) 0 R" % key, entries)
    return int(found[1]) if found else 0


def _with(entries: bytes, key: bytes, number: int) -> bytes:
    return entries.replace(b"<<", b"<</%s %d 0 R" % (key, number), 1)
