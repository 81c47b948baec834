"""Brightspace: its gradebook, and the names in its download of submissions."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pcasteps.data.table import Row
from pcasteps.homework.rosters.gradebooks import Gradebook, Marked, Submission
from pcasteps.homework.rosters.headings import Headed, heading_key

HEADINGS = {"id": "orgdefinedid"}
_END = "End-of-Line Indicator"
# A file or a folder: the student's and the assignment's numbers, any login, the name and the time.
_FILE = re.compile(
    r"(?:^|/)(?P<start>(?P<number>\d+)-\d+ - (?:(?P<login>[^\s/]+) - )?(?P<name>[^/]+?) ?- "
    r"(?P<time>[^/-]*\b20\d\d\b[^/]*?))(?: - |/)"
)
_CLOCK = re.compile(r"(?<= )(\d\d?)[_ ]?(\d\d)(?=(?: ?[AaPp]\.?[Mm]\.?)?$)")  # it has no colon


class Brightspace(Gradebook):
    name = "brightspace"
    new_column = "{title} Points Grade <Numeric MaxPoints:{most}>"
    old_column = re.compile(r"(?P<title>.+) Points Grade(?: <\w+ MaxPoints:(?P<most>[\d.,]+).*>)?")
    has_byte_order_mark = False  # it would stand in the heading that students are matched by

    def is_export(self, headed: Headed) -> bool:
        return _END in headed.header.cells or heading_key(headed.header.cells[0]) == HEADINGS["id"]

    def table(
        self, headings: Sequence[str], column: str, most: str, rows: Iterable[Marked]
    ) -> list[Sequence[str]]:
        return [[*headings, column, _END], *([*row.cells, row.mark, "#"] for row in rows)]


def is_nobody(row: Row) -> bool:
    """The student whom a course is given for trying things out."""
    return {"ZZDemo", "ZZStudent"} <= {*row.cells}


def submission(path: str, texts: Mapping[str, str]) -> Submission | None:
    """
    >>> submission("5501-77 - Ann Lee - Jan 5, 2027 930 AM/pca.txt", {})[:4]
    ('Ann Lee', [], '5501', 'Jan 5, 2027 9:30 AM')
    """
    if path.rpartition("/")[2] == "index.html" and not _FILE.search(path):  # its list of them
        return Submission(text="") if any(map(_FILE.search, texts)) else None
    if not (found := _FILE.search(path)):
        return None
    logins, time = list(filter(None, [found["login"]])), _CLOCK.sub(r"\1:\2", found["time"])
    return Submission(found["name"], logins, found["number"], time, f"{found['start']} - ")
