"""Reading a roster."""

import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from os import PathLike
from typing import Any

from pcasteps import limits
from pcasteps.data.loading import File, Upload, load
from pcasteps.data.table import Row, Table, cell, line_of
from pcasteps.errors import InputError, LeftOutWarning
from pcasteps.homework.rosters.class_list import ClassList, from_students, from_table
from pcasteps.homework.rosters.gradebooks import Gradebook
from pcasteps.homework.rosters.headings import Headed, as_typed
from pcasteps.homework.rosters.people import read_headed, roles_of, warn_left_out
from pcasteps.homework.rosters.students import LONGEST_NAME, Student
from pcasteps.messages import Message, Words

Roster = File | Iterable[str | tuple[str, str]]

_LIST_MARK = re.compile(r"(?:\d{1,5}[.)]|[-*•]) ")
_ID = re.compile(r"#?[A-Za-z]?\d[\d./-]*[A-Za-z]?|\S+@\S+")


def read_roster(
    roster: Roster, sheet: str | None = None, encoding: str | None = None
) -> list[Student]:
    """Read a table with ids, names or both, a plain list of names, or names from Python.

    >>> read_roster(Upload("class.csv", b"Last name;First name;ID\\nA;Student;17"))
    [Student(id='17', name='Student A', email='', login='')]
    """
    return [one.student for one in read_class_list(roster, sheet, encoding).listed()]


def read_class_list(
    roster: Roster, sheet: str | None = None, encoding: str | None = None
) -> ClassList:
    if hasattr(roster, "columns") and hasattr(roster, "iloc"):
        roster = _from_frame(roster)
    class_list = None
    if isinstance(roster, str | PathLike | Upload):
        source, found, class_list = _from_file(load(roster), sheet, encoding)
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
    return class_list or from_students(student for _, student in found)


def _from_file(
    upload: Upload, sheet: str | None, encoding: str | None
) -> tuple[Words, list[tuple[int, Student]], ClassList | None]:
    found = read_headed(upload, _names_people, sheet, encoding)
    if not isinstance(found, Headed):
        return found.source, list(_without_a_header(found, b", " in upload.content)), None
    source = found.table.source
    if found.header != found.table.rows[0]:
        note = LeftOutWarning(
            "rosters.above_the_headings", source=source, number=found.header.number
        )
        warnings.warn(note, stacklevel=4)
    class_list = from_table(found._replace(body=list(_within_the_headings(found))))
    is_named = class_list.roles.keys() & {"name", "first", "last", "student"}
    if not is_named and class_list.platform == Gradebook.name:
        _warn_of_lost_names(found)
    rows = zip(found.body, class_list.listed(), strict=True)
    return source, [(row.number, one.student) for row, one in rows], class_list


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


def _within_the_headings(headed: Headed) -> Iterator[Row]:
    width = len(headed.header.cells)
    for row in headed.body:
        if width == 1:  # a comma is then part of the name
            row = row._replace(cells=[", ".join(row.cells)])
        elif len(row.cells) > width:
            raise InputError("rosters.too_many_cells", place=headed.table.place(row))
        yield row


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
