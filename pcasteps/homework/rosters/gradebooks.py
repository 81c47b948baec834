"""How a gradebook is laid out. This one is a plain roster's, and each platform's builds on it."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Literal, NamedTuple

from pcasteps.data.table import Row
from pcasteps.homework.rosters.headings import Headed


class Marked(NamedTuple):
    """A student's row: the roster's cells, the mark or nothing, and the report as HTML."""

    cells: Sequence[str]
    mark: str
    feedback: str


class Gradebook:
    name = "plain"
    takes_feedback = False
    needed: Sequence[str] = ()  # the headings of columns that go back too, though they name nobody
    own_column = ""  # if it holds only one assignment
    new_column = "{title}"
    old_column = re.compile("(?P<title>.+)")  # it may also give the `most` marks
    quoting: Literal[0, 1] = csv.QUOTE_MINIMAL
    has_byte_order_mark = True  # if it isn't ASCII; without one, Excel garbles the other letters

    def is_export(self, headed: Headed) -> bool:
        return True

    def own_rows(self, headed: Headed) -> Sequence[Row]:
        """Those that only their place shows to be no student's."""
        return ()

    def roles(self, headed: Headed) -> dict[str, list[int]]:
        """The role "number" is for the id that the platform puts in the names of files."""
        return headed.roles

    def title(self, heading: str) -> str:
        """What a column is called, less what the platform adds to it."""
        found = self.old_column.fullmatch(heading)
        return found["title"] if found else heading

    def most(self, headed: Headed, column: int) -> str:
        """What a column's marks are out of, if the export says."""
        found = self.old_column.fullmatch(headed.header.cells[column])
        return (found and found.groupdict().get("most")) or ""

    def table(
        self, headings: Sequence[str], column: str, most: str, rows: Iterable[Marked]
    ) -> list[Sequence[str]]:
        return [[*headings, column], *([*row.cells, row.mark] for row in rows)]

    def file(self, table: Iterable[Sequence[str]]) -> bytes:
        csv.writer(stream := StringIO(), quoting=self.quoting).writerows(table)
        text = stream.getvalue()
        is_marked = self.has_byte_order_mark and not text.isascii()
        return text.encode("utf-8-sig" if is_marked else "utf-8", "replace")


class Submission(NamedTuple):
    """What a platform says of a file in its bulk download.

    `logins` are those that the student may have, the likeliest first, and `number` is the
    platform's own for them. A report whose name starts with `reply` goes back to them. `text`
    stands in for the file's own, and is empty if the file is only the platform's. A student's
    files with one `time` are one submission, unless they were `sent_as` the same name.
    """

    name: str = ""
    logins: Sequence[str] = ()
    number: str = ""
    time: str = ""
    reply: str = ""
    text: str | None = None
    platform: str = ""
    has_namesake: bool = False  # in the same download, under another number
    sent_as: Sequence[str] = ()  # the file's own name, and any that it was changed from
