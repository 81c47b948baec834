"""Moodle: its gradebook, an assignment's grading worksheet, and its download of submissions."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pcasteps.data.table import cell
from pcasteps.homework.rosters.gradebooks import Gradebook, Marked, Submission
from pcasteps.homework.rosters.headings import ID_ROLES, Headed

_FILE = re.compile(r"(?:^|/)([^/]+)_(\d+)_assignsubmission_")
_NAMES = (["First name", "Last name"], ["First name", "Surname"])
_MOST, _CHANGED = "Maximum Grade", "Last modified (grade)"


class Moodle(Gradebook):
    name = "moodle"
    takes_feedback = True
    needed = ("Institution", "Department")
    old_column = re.compile(r"(?:(?:Assignment|Quiz): )?(?P<title>.+) \(Real\)")

    def is_export(self, headed: Headed) -> bool:
        """In any language, it ends with the time of the download, in seconds since 1970."""
        headings = headed.header.cells
        times = {cell(row, len(headings) - 1) for row in headed.body}
        is_english = headings[:2] in _NAMES and "Email address" in headings
        is_dated = len(times) == 1 and re.fullmatch(r"[12]\d{9}", times.pop())
        ids = {j for role in ID_ROLES for j in headed.roles.get(role, ())}
        return is_english or bool(is_dated and headings[4:] and not ids & {0, 1, len(headings) - 1})

    def roles(self, headed: Headed) -> dict[str, list[int]]:
        headings = headed.header.cells
        roles = {
            role: [j for j in ones if not self.old_column.fullmatch(headings[j])]
            for role, ones in headed.roles.items()
        }
        addresses = (j for j in range(len(headings)) if all("@" in cell(r, j) for r in headed.body))
        email = roles.get("email") or list(addresses)[-1:]
        return roles | {"first": [0], "last": [1], "name": [], "email": email}

    def table(
        self, headings: Sequence[str], column: str, most: str, rows: Iterable[Marked]
    ) -> list[Sequence[str]]:
        header = [*headings, column, f"{self.title(column)} (Feedback)"]
        return [header, *([*row.cells, row.mark, row.feedback] for row in rows)]


class Worksheet(Gradebook):
    """It belongs to one assignment, whose column is always Grade."""

    name = "moodle worksheet"
    takes_feedback = True
    new_column = own_column = "Grade"

    def is_export(self, headed: Headed) -> bool:
        return headed.header.cells[0] == "Identifier" and _CHANGED in headed.header.cells

    def roles(self, headed: Headed) -> dict[str, list[int]]:
        return headed.roles | {"number": [0]}

    def most(self, headed: Headed, column: int) -> str:
        headings = headed.header.cells
        return cell(headed.body[0], headings.index(_MOST)) if _MOST in headings else ""

    def table(
        self, headings: Sequence[str], column: str, most: str, rows: Iterable[Marked]
    ) -> list[Sequence[str]]:
        """With no time of the last change, Moodle asks before it replaces a mark."""
        header = [*headings, self.own_column, _MOST, _CHANGED, "Feedback comments"]
        return [header, *([*row.cells, row.mark, most, "-", row.feedback] for row in rows)]


def submission(path: str, texts: Mapping[str, str]) -> Submission | None:
    """Moodle takes a file back by the number after the first underscore of its folder's name.

    >>> submission("Ann Lee_9001_assignsubmission_file/pca.txt", {})[:5]
    ('Ann Lee', (), '9001', '', 'Ann Lee_9001_assignsubmission_file_/')
    """
    if not (found := _FILE.search(path)):
        return None
    name, number = found[1].replace("_", " "), found[2]
    reply = f"{name}_{number}_assignsubmission_file_/"
    return Submission(name, number=number, reply=reply, sent_as=[path[found.start(1) :]])
