"""Canvas: its gradebook, and the names in its download of submissions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

from pcasteps.data.table import Row, cell
from pcasteps.homework.rosters.gradebooks import Gradebook, Marked, Submission
from pcasteps.homework.rosters.headings import Headed

HEADINGS = {"id": "sis(user)?id|integrationid", "login": "sislogin(id)?"}
_POINTS = "Points Possible"
_POSTING = re.compile("-?|Muted|Manual Posting.*")  # a row of these stands under the headings
_TEST_STUDENT = "Student, Test"  # whom a teacher becomes, to see the course as a student does
# The surname and first name run together, the student's ID, and the file's if it was uploaded.
_FILE = re.compile(
    r"([^\W_A-Z\d][^\s_A-Z]*)_(?:LATE_|late_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)"
)
_AGAIN = re.compile(r"-\d+(?=\.\w+$)")  # it numbers a file whose name the student has used before


class Canvas(Gradebook):
    name = "canvas"
    needed = ("Section", "Root Account")  # its import wants Section as the last of them
    old_column = re.compile(r"(?P<title>.+) \(\d+\)")
    has_byte_order_mark = False  # it would hide the heading LastName

    def is_export(self, headed: Headed) -> bool:
        headings = headed.header.cells
        starts = headings[:2] == ["Student", "ID"] or headings[:3] == [
            "LastName",
            "FirstName",
            "ID",
        ]
        return starts and "Section" in headings

    def own_rows(self, headed: Headed) -> Sequence[Row]:
        """In any language, they stand above the students, and have marks but no ID."""
        id, end = map(headed.header.cells.index, ("ID", "Section"))
        above = takewhile(lambda row: not cell(row, id), headed.body)
        return [row for row in above if row.cells[end + 1 :] and not cell(row, end)]

    def roles(self, headed: Headed) -> dict[str, list[int]]:
        """What comes after Section is an assignment, even if it is called Email."""
        end = headed.header.cells.index("Section")
        roles = {role: [j for j in ones if j < end] for role, ones in headed.roles.items()}
        headings = headed.header.cells
        roles["id"].sort(key=lambda j: headings[j] == "Integration ID")  # no student knows theirs
        return roles | {"number": [headings.index("ID")]}

    def most(self, headed: Headed, column: int) -> str:
        rows = (row for row in headed.table.rows if row.cells[0] == _POINTS)
        return next((cell(row, column) for row in rows), "")

    def table(
        self, headings: Sequence[str], column: str, most: str, rows: Iterable[Marked]
    ) -> list[Sequence[str]]:
        header, *body = super().table(headings, column, most, rows)
        return [header, [f"    {_POINTS}", *[""] * (len(headings) - 1), most], *body]


def is_nobody(row: Row) -> bool:
    first = next(filter(None, row.cells))
    is_posting = all(map(_POSTING.fullmatch, row.cells))
    return is_posting or first in (_POINTS, _TEST_STUDENT) or row.cells[:2] == ["Student", "Test"]


def submission(path: str, texts: Mapping[str, str]) -> Submission | None:
    """Canvas takes a file back if its name has the student's ID and that of their own file.

    >>> submission("leeann_LATE_101_5551_pca.txt", {})[:5]
    ('leeann', (), '101', '', 'leeann_101_5551_')
    """
    if not (found := _FILE.fullmatch(path.rpartition("/")[2])):
        return None
    name, number, file, own = found.groups("")
    reply = f"{name}_{number}_{file}_" if file else ""
    return Submission(name, number=number, reply=reply, sent_as=(own, _AGAIN.sub("", own)))
