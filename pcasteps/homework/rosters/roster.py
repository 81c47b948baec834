"""A class list."""

import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from os import PathLike
from typing import Any, NamedTuple

from pcasteps import limits
from pcasteps.data.loading import File, Upload, load
from pcasteps.data.table import Row, Table, cell, line_of
from pcasteps.errors import InputError, LeftOutWarning
from pcasteps.homework.rosters.headings import Headed, as_typed, roles_of
from pcasteps.homework.rosters.people import read_headed, warn_left_out
from pcasteps.messages import Message, Words

Roster = File | Iterable[str | tuple[str, str]]

LONGEST_NAME = 200
_LIST_MARK = re.compile(r"(?:\d{1,5}[.)]|[-*•]) ")
_ID = re.compile(r"#?[A-Za-z]?\d[\d./-]*[A-Za-z]?|\S+@\S+")


class Student(NamedTuple):
    """The id or the name may be empty. `email` and `login` are only other ways to know them."""

    id: str
    name: str
    email: str = ""
    login: str = ""

    @property
    def label(self) -> str:
        return self.id or self.name

    @property
    def key(self) -> str:
        return folded(self.label)

    @property
    def accounts(self) -> set[str]:
        """The email address and the login, as they are compared."""
        return {folded(self.email), folded(self.login)} - {""}

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.name else self.label

    def as_dict(self) -> dict[str, str]:
        fields = self._asdict().items()
        return {field: text for field, text in fields if text or field in ("id", "name")}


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


def in_any_order(name: str) -> str:
    """So that "Last, First" is "First Last", and so is "first_last"."""
    return " ".join(sorted(folded(name).translate(dict.fromkeys(map(ord, ",_-."), " ")).split()))


def read_roster(
    roster: Roster, sheet: str | None = None, encoding: str | None = None
) -> list[Student]:
    """Read a table with ids, names or both, a plain list of names, or names from Python.

    >>> read_roster(Upload("class.csv", b"Last name;First name;ID\\nA;Student;17"))
    [Student(id='17', name='Student A', email='', login='')]
    """
    if hasattr(roster, "columns") and hasattr(roster, "iloc"):
        roster = _from_frame(roster)
    if isinstance(roster, str | PathLike | Upload):
        source, found = _from_file(load(roster), sheet, encoding)
    else:
        source, found = "roster", _from_list(roster)
    if not 0 < len(found) <= limits.VARIANTS:
        raise InputError("rosters.count", source=source, count=len(found), most=limits.VARIANTS)
    first_rows: dict[str, int] = {}
    for number, student in found:
        place = Message("rosters.row", source=source, number=number)
        if not student.label:
            raise InputError("rosters.nameless", place=place)
        if max(map(len, student)) > LONGEST_NAME:
            raise InputError("rosters.long_name", place=place, most=LONGEST_NAME)
        if (first := first_rows.setdefault(student.key, number)) != number:
            raise InputError(
                "rosters.listed_twice", place=place, student=student.label, first=first
            )
    students = [student for _, student in found]
    uses = Counter(account for student in students for account in student.accounts)

    def if_own(account: str) -> str:  # a shared one names nobody
        return account if uses[folded(account)] == 1 else ""

    return [one._replace(email=if_own(one.email), login=if_own(one.login)) for one in students]


def _from_file(
    upload: Upload, sheet: str | None, encoding: str | None
) -> tuple[Words, list[tuple[int, Student]]]:
    found = read_headed(upload, _names_people, sheet, encoding)
    if not isinstance(found, Headed):
        return found.source, list(_without_a_header(found, b", " in upload.content))
    source = found.table.source
    if found.header != found.table.rows[0]:
        note = LeftOutWarning(
            "rosters.above_the_headings", source=source, number=found.header.number
        )
        warnings.warn(note, stacklevel=4)
    if not found.roles.keys() & {"name", "first", "last", "student"}:
        _warn_of_lost_names(found)
    return source, list(_under_a_header(found))


def _warn_of_lost_names(headed: Headed) -> None:
    """A roster of ids alone is in order, but columns of words beside them may be the names."""
    used = {j for columns in headed.roles.values() for j in columns}
    unused = [
        heading
        for j, heading in enumerate(headed.header.cells)
        if j not in used and any(cell(row, j)[:2].isalpha() for row in headed.body)
    ]
    if unused:
        note = LeftOutWarning("rosters.no_names", source=headed.table.source, headings=unused)
        warnings.warn(note, stacklevel=5)


def _from_frame(frame: Any) -> Upload:
    """Headings that say nothing, such as 0 and 1, must not become a student."""
    is_headed = _names_people(Row(0, list(map(str, [frame.index.name, *frame.columns]))))
    return Upload("roster", frame.to_csv(header=is_headed, index=is_headed).encode())


def _from_list(roster: object) -> list[tuple[int, Student]]:
    if isinstance(roster, Mapping | bytes) or not isinstance(roster, Iterable):
        raise InputError("rosters.other_type", type=type(roster).__name__)
    students = list(map(_from_python, islice(roster, limits.VARIANTS + 1)))
    if len(students) > limits.VARIANTS:
        raise InputError("rosters.too_long_a_list", most=limits.VARIANTS)
    return list(enumerate(students, 1))


def _from_python(one: object) -> Student:
    id, name = one if isinstance(one, tuple | list) and len(one) == 2 else ("", one)
    if name is None or isinstance(name, Mapping | tuple | list):
        raise InputError("rosters.not_a_student", text=str(one))
    return Student(as_typed(str(id)), as_typed(str(name)))


def _names_people(row: Row) -> bool:
    return bool(roles_of(row).keys() - {"code"})


def _under_a_header(headed: Headed) -> Iterator[tuple[int, Student]]:
    width = len(headed.header.cells)
    for row in headed.body:
        if width == 1:  # a comma is then part of the name
            row = row._replace(cells=[", ".join(row.cells)])
        elif len(row.cells) > width:
            raise InputError("rosters.too_many_cells", place=headed.table.place(row))
        id, name = headed.get(row, "id", "login", "email"), headed.name(row)
        other = headed.get(row, "student")  # an id beside a name, and otherwise the name
        id, name = (id or other, name) if name else (id, other)
        login = headed.get(row, "login")
        email = headed.get(row, "email") or (login if "@" in login else "")
        yield row.number, Student(id, name, email, "" if login in (id, email) else login)


def _without_a_header(table: Table, is_prose: bool) -> Iterator[tuple[int, Student]]:
    """A list of names, or columns of which one holds ids. "Lee, Ann" in prose is one name."""
    rows = [Row(row.number, list(map(as_typed, row.cells))) for row in table.rows]
    if _is_set_apart(rows) and _is_unlike_the_rest(rows):
        warn_left_out(table, [rows.pop(0)])  # a title, on two signs
    if all(_LIST_MARK.match(row.cells[0]) for row in rows):
        for row in rows:
            row.cells[0] = _LIST_MARK.sub("", row.cells[0], count=1)
    columns = range(min(len(row.cells) for row in rows))
    at = next((j for j in columns if all(_kind(row.cells[j]) == "id" for row in rows)), None)
    place, text = table.place(rows[0]), line_of(rows[0])
    has_unknown_columns = at is None and len(columns) > 1 and not is_prose
    if has_unknown_columns or _is_set_apart(rows) or _is_unlike_the_rest(rows):
        raise InputError("rosters.unknown_heading", place=place, text=text)
    if at is None:
        warnings.warn(LeftOutWarning("rosters.first_student", place=place, text=text), stacklevel=5)
    joint = ", " if table.separator == "," else " "
    for number, cells in rows:
        id = "" if at is None or len(columns) == 1 else cells.pop(at)
        yield number, Student(id, joint.join(filter(None, cells)))


def _is_set_apart(rows: list[Row]) -> bool:
    """Whether the list's only blank line follows its first row."""
    gaps = [below.number - above.number > 1 for above, below in pairwise(rows)]
    return len(gaps) > 1 and gaps[0] and not any(gaps[1:])


def _is_unlike_the_rest(rows: list[Row]) -> bool:
    """Whether, in some column, all the other rows hold one kind of thing and the first doesn't."""
    first, *others = rows
    for j in range(min((len(row.cells) for row in others), default=0)):
        kinds = {_kind(row.cells[j]) for row in others}
        if len(kinds) == 1 and _kind(cell(first, j)) not in kinds:
            return True
    return False


def _kind(text: str) -> str:
    """
    >>> _kind("s1001"), _kind("Year 9"), _kind("Ann Lee"), _kind("alee2")
    ('id', 'numbered', 'words', 'words')
    """
    text = text[:LONGEST_NAME]
    if _ID.fullmatch(text):
        return "id"
    return "numbered" if re.search(r"\b\d", text) else "words"
