"""Blackboard: its gradebook, and the names and receipts in its download of an assignment."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence

from pcasteps.data.table import Row
from pcasteps.homework.rosters.gradebooks import Gradebook, Marked, Submission
from pcasteps.homework.rosters.headings import Headed

_FIRST_HEADINGS = ["Last Name", "First Name", "Username", "Student ID"]
_COMMENTS = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")
_FILE = re.compile(
    r"(?P<attempt>(?:.*/)?(?P<start>[^/]+)_attempt_(?P<day>\d{4}-\d\d-\d\d)-"
    r"(?P<clock>\d\d-\d\d-\d\d))(?:_.+|\.txt)"
)
_SIGNED = re.compile(r"[^:\n]{1,30}: (.{,200}) \((\S{1,200})\)\s*$", re.M)
_TYPED = re.compile(r"^Submission Field:\s*?\n(.*?)^(?:Comments|Files):", re.M | re.S)
_NOTHING_TYPED = "There is no student submission text"


class Blackboard(Gradebook):
    name = "blackboard"
    takes_feedback = True
    needed = ("Last Access", "Availability", "Child Course ID")
    new_column = "{title} [Total Pts: {most} Score]"
    old_column = re.compile(r"(?P<title>.+?)(?: \[[^][\d]*(?P<most>[\d.,]+)?[^][]*])? ?\|\d+")
    quoting = csv.QUOTE_ALL

    def is_export(self, headed: Headed) -> bool:
        headings = headed.header.cells
        has_ours = "Username" in headings and "Last Access" in headings
        return has_ours or headings[:4] == _FIRST_HEADINGS or any(map(self._is_marks, headings))

    def roles(self, headed: Headed) -> dict[str, list[int]]:
        """In any language, the first four columns are the same."""
        headings = headed.header.cells
        if "login" not in headed.roles and headings[4:] and not self._is_marks(headings[3]):
            return {"last": [0], "first": [1], "login": [2], "id": [3]}
        return headed.roles

    def table(
        self, headings: Sequence[str], column: str, most: str, rows: Iterable[Marked]
    ) -> list[Sequence[str]]:
        body = (
            [*row.cells, row.mark, "", "", row.feedback, row.feedback and "HTML"] for row in rows
        )
        return [[*headings, column, *_COMMENTS], *body]

    def _is_marks(self, heading: str) -> bool:
        return bool(re.search(r"] ?\|\d+$", heading))


def is_nobody(row: Row) -> bool:
    """A teacher who previews the course as a student stays in its gradebook."""
    return any(text.endswith("_previewuser") for text in row.cells[:4])


def submission(path: str, texts: Mapping[str, str]) -> Submission | None:
    """Each attempt has a receipt, with the username and anything that was typed in. Without it,
    nothing shows where the title ends and the username starts.

    >>> submission("Week_3_a_lee_attempt_2027-01-05-09-30-00_pca.txt", {})[1:4]
    (['3_a_lee', 'a_lee', 'lee'], '', '2027-01-05 09:30:00')
    """
    if not (found := _FILE.fullmatch(path)):
        return None
    words, receipt = found["start"].split("_"), found["attempt"] + ".txt"
    logins = ["_".join(words[k:]) for k in range(1, len(words))] or words
    one = Submission(logins=logins, time=f"{found['day']} {found['clock'].replace('-', ':')}")
    signed = _SIGNED.match(texts.get(receipt, ""))
    if not (signed and signed[2] in logins):
        return one
    one = one._replace(name=signed[1], logins=[signed[2]])
    if path != receipt:
        return one
    typed = _TYPED.search(texts[path])
    if typed and typed[1].strip() and _NOTHING_TYPED not in typed[1]:
        return one._replace(text=typed[1])
    has_files = any(other.startswith(found["attempt"] + "_") for other in texts)
    return one._replace(text="" if has_files else "\n")
