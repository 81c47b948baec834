"""A class list."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from os import PathLike
from typing import Any, NamedTuple

from pcasteps import limits
from pcasteps.errors import InputError, LeftOutWarning
from pcasteps.reading.files import File, Upload, load
from pcasteps.reading.lists import Headed, as_typed, roles_of
from pcasteps.reading.people import read_headed, warn_left_out
from pcasteps.reading.quoting import quoted
from pcasteps.reading.table import Row, Table, line_of

Roster = File | Iterable[str | tuple[str, str]]

LONGEST_NAME = 200
_FROM_PYTHON = "Give a path, a data frame, or a list of names or of (id, name) pairs."
_LIST_MARK = re.compile(r"(?:\d{1,5}[.)]|[-*•]) ")
_OF_A_STUDENT = (r"\d", "@", r"\w\W* \w")  # a digit, an address, a second word
# What a heading or a title may hold, though not enough to tell what its column is.
_OF_A_HEADING = re.compile(
    r"\d|:|\b(?:\w*n(?:ame|aam|amn|avn)[ns]?|nom[es]?|nombres?|nimi|név|jméno|imię|имя|фио|姓名"
    r"|氏名|class\w*|klas\w*|group\w?|gruppe|list[ae]?|roster|register|students?|studenten?|studierende"
    r"|pupils?|participant\w*|teilnehm\w+|schüler\w*|[eé]l[eè]ves?|[eé]tudiant\w*|alum?n[oa]s?"
    r"|leerling\w*|elev(?:er)?|uczeń|person|member|child|users?|who|студент\w*|ученик\w*)\b"
)


class Student(NamedTuple):
    """The id or the name may be empty. An `email` is only another way to know them."""

    id: str
    name: str
    email: str = ""

    @property
    def label(self) -> str:
        return self.id or self.name

    @property
    def key(self) -> str:
        return folded(self.label)

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.name else self.label

    def as_dict(self) -> dict[str, str]:
        return {"id": self.id, "name": self.name} | ({"email": self.email} if self.email else {})


def folded(text: str) -> str:
    """An id or a name, as it is compared. Saved as a number, 007 becomes 7 or 7.0.

    >>> folded("007"), folded("#1001"), folded("1,001")
    ('7', '1001', '1001')
    """
    text = unicodedata.normalize("NFKC", " ".join(text.split())).casefold().removeprefix("#")
    if re.fullmatch(r"\d{1,3}(?:[,. '’]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    number = re.fullmatch(r"0*([0-9]+)(?:\.0)?", text[:LONGEST_NAME])
    return number[1] if number else text


def read_roster(
    roster: Roster, sheet: str | None = None, encoding: str | None = None
) -> list[Student]:
    """Read a table with ids, names or both, a plain list of names, or names from Python.

    >>> read_roster(Upload("class.csv", b"Last name;First name;ID\\nA;Student;17"))
    [Student(id='17', name='Student A', email='')]
    """
    if hasattr(roster, "columns") and hasattr(roster, "iloc"):
        roster = _from_frame(roster)
    if not isinstance(roster, str | PathLike | Upload):
        if isinstance(roster, Mapping | bytes) or not isinstance(roster, Iterable):
            raise InputError(f"roster: can't read {type(roster).__name__}. {_FROM_PYTHON}")
        given = islice(roster, limits.VARIANTS + 1)
        source, listed = "roster", list(enumerate(map(_from_python, given), 1))
        if len(listed) > limits.VARIANTS:
            raise InputError(f"roster: over {limits.VARIANTS:,} students. List a part at a time.")
    else:
        source, listed = _from_file(load(roster), sheet, encoding)
    if not 0 < len(listed) <= limits.VARIANTS:
        raise InputError(
            f"{source}: it has {len(listed):,} students. List 1 to {limits.VARIANTS:,}."
        )
    first_rows: dict[str, int] = {}
    for number, student in listed:
        place = f"{source}, row {number}"
        if not student.label:
            raise InputError(f"{place}: there is no name or id. Fill it in or delete the row.")
        if max(map(len, student)) > LONGEST_NAME:
            raise InputError(f"{place}: a name is over {LONGEST_NAME} characters long. Shorten it.")
        if (first := first_rows.setdefault(student.key, number)) != number:
            raise InputError(
                f"{place}: {quoted(student.label)} is in row {first} too. "
                "Delete one, or tell them apart in a column headed id."
            )
    uses = Counter(folded(student.email) for _, student in listed)  # a shared one names nobody
    return [one._replace(email="") if uses[folded(one.email)] > 1 else one for _, one in listed]


def _from_file(
    upload: Upload, sheet: str | None, encoding: str | None
) -> tuple[str, list[tuple[int, Student]]]:
    found = read_headed(upload, _names_people, sheet, encoding)
    if not isinstance(found, Headed):
        return found.source, list(_without_a_header(found, b", " in upload.content))
    if found.header != found.table.rows[0]:
        note = f"{found.table.source}: what stands above the headings in row {found.header.number}"
        warnings.warn(f"{note} was left out.", LeftOutWarning, stacklevel=4)
    return found.table.source, list(_under_a_header(found))


def _from_frame(frame: Any) -> Upload:
    """Headings that say nothing, such as 0 and 1, must not become a student."""
    is_headed = _names_people(Row(0, list(map(str, [frame.index.name, *frame.columns]))))
    return Upload("roster", frame.to_csv(header=is_headed, index=is_headed).encode())


def _from_python(one: object) -> Student:
    id, name = one if isinstance(one, tuple | list) and len(one) == 2 else ("", one)
    if name is None or isinstance(name, Mapping | tuple | list):
        raise InputError(f"roster: {quoted(str(one))} is not a student. {_FROM_PYTHON}")
    return Student(as_typed(str(id)), as_typed(str(name)))


def _names_people(row: Row) -> bool:
    return bool(roles_of(row).keys() - {"code"})


def _under_a_header(headed: Headed) -> Iterator[tuple[int, Student]]:
    width = len(headed.header.cells)
    for row in headed.body:
        if width == 1:  # a comma is then part of the name
            row = row._replace(cells=[", ".join(row.cells)])
        elif len(row.cells) > width:
            raise InputError(
                f"{headed.table.place(row)}: there are more cells than headings. "
                "Put a name that holds a comma in quotes."
            )
        id, name = headed.get(row, "id", "login", "email"), headed.name(row)
        other = headed.get(row, "student")  # an id beside a name, and otherwise the name
        id, name = (id or other, name) if name else (id, other)
        login = headed.get(row, "login")
        yield row.number, Student(id, name, headed.get(row, "email") or login * ("@" in login))


def _without_a_header(table: Table, is_prose: bool) -> Iterator[tuple[int, Student]]:
    """A column in which every cell has a digit or an @ holds the ids."""
    body = table.rows
    if len(body) > 2 and body[0].number + 1 < body[1].number and _stands_out(body):
        warn_left_out(table, body[:1])  # a title, set apart by a blank line
        body = body[1:]
    rows = [list(map(as_typed, row.cells)) for row in body]
    if all(_LIST_MARK.match(cells[0]) for cells in rows):
        rows = [[_LIST_MARK.sub("", first, count=1), *rest] for first, *rest in rows]
    columns = range(min(map(len, rows)))
    at = next((j for j in columns if all(re.search(r"[\d@]", row[j]) for row in rows)), None)
    # Of words in columns, only a heading could say which are names. "Lee, Ann" is one name.
    is_a_table = at is None and len(columns) > 1 and not is_prose
    if is_a_table or (_stands_out(body) and (at is None or len(columns) == 1)):
        raise InputError(
            f"{table.place(body[0])}: {quoted(line_of(body[0]))} may be a heading, but not one "
            "that pcasteps knows. Head the columns name, id or email."
        )
    joint = ", " if table.separator == "," else " "
    for row, cells in zip(body, rows, strict=True):
        id = "" if at is None or len(columns) == 1 else cells.pop(at)
        yield row.number, Student(id, joint.join(filter(None, cells)))


def _stands_out(rows: list[Row]) -> bool:
    """Whether the first row lacks what all the others have, or has what none of them has."""
    first, *others = (re.sub(r"\d", "0", line_of(row).casefold()) for row in rows)
    lacks = (
        not re.search(sign, first) and all(re.search(sign, o) for o in others)
        for sign in _OF_A_STUDENT
    )
    words = set(_OF_A_HEADING.findall(first)) - set(_OF_A_HEADING.findall("\n".join(others)))
    return bool(others) and (any(lacks) or bool(words))
