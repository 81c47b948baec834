"""A roster's own columns, kept so that the marks can go back in the shape that it came in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pcasteps.data.table import Row, Table, cell
from pcasteps.errors import OptionError
from pcasteps.homework.platforms import GRADEBOOKS, gradebook_of
from pcasteps.homework.rosters.gradebooks import Gradebook
from pcasteps.homework.rosters.headings import ID_ROLES, Headed
from pcasteps.homework.rosters.students import Student, folded

_SAVED = ("platform", "headings", "roles", "rows", "column", "most", "named")


class Listed(NamedTuple):
    """One row. `ids` has every id, login and address in it, and `number` is the platform's own."""

    student: Student
    ids: Sequence[str]
    number: str
    cells: Sequence[str]


class Identities(NamedTuple):
    """What a row knew a student by. The `number` means something only on that `platform`."""

    platform: str
    number: str
    ids: tuple[str, ...]


class ClassList(NamedTuple):
    """The columns that say who is who, and no marks. `roles` says which holds what; with none,
    the headings are the fields of a `Student`.

    `column` heads the gradebook's column for this assignment, if it has one, and that is out of
    `most`. Unless the teacher `named` it, it is only one with the assignment's title. `others` has
    what each of the file's other columns is out of, and is not saved.
    """

    platform: str
    headings: Sequence[str]
    roles: Mapping[str, list[int]]
    rows: Sequence[Sequence[str]]
    column: str = ""
    most: str = ""
    named: bool = False
    others: Mapping[str, str] | None = None

    @property
    def gradebook(self) -> Gradebook:
        return GRADEBOOKS[self.platform]

    @property
    def id_columns(self) -> set[int]:
        roles = self.roles or {field: [j] for j, field in enumerate(self.headings)}
        return {j for role in ID_ROLES for j in roles.get(role, ())}

    def listed(self) -> list[Listed]:
        if not self.roles:
            fields = (dict(zip(self.headings, row, strict=True)) for row in self.rows)
            students = (Student("", "")._replace(**one) for one in fields)
            return [
                Listed(one, [id for id in (one.id, one.email, one.login) if id], "", row)
                for one, row in zip(students, self.rows, strict=True)
            ]
        headed = Headed(Table("", []), Row(0, list(self.headings)), (), dict(self.roles))
        rows = (Row(0, list(cells)) for cells in self.rows)
        return [_listed(headed, row) for row in rows]

    def identities(self) -> dict[Student, Identities]:
        return {
            row.student: Identities(self.platform, row.number, tuple(row.ids))
            for row in self.listed()
        }

    def with_column(self, name: str | None, title: str, earlier: "ClassList | None") -> "ClassList":
        """With the column that is named now, or was before, or else one that has the title."""
        if name is None and earlier and earlier.named and earlier.platform == self.platform:
            found = self._called(earlier.column) or self._called(
                self.gradebook.title(earlier.column)
            )
            if len(found) != 1:
                return self._replace(column=earlier.column, most=earlier.most, named=True)
        else:
            found = self._called(self.gradebook.own_column or name or title)
        if len(found) == 1:
            ((column, most),) = found.items()
            is_named = bool(name or (earlier and earlier.named) or self.gradebook.own_column)
            return self._replace(column=column, most=most, named=is_named)
        if name is None:
            return self._replace(column="", most="", named=False)
        if found or (self.others is not None and self.platform != Gradebook.name):
            headings = list(found or self.others or ())
            raise OptionError(
                "rosters.grade_column", name=name, headings=headings, found=len(found)
            )
        return self._replace(column=name, most="", named=True)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _SAVED}

    def _called(self, name: str) -> dict[str, str]:
        columns = {self.column: self.most} if self.others is None else self.others
        whole = {one: most for one, most in columns.items() if folded(one) == folded(name)}
        title = self.gradebook.title
        return whole or {
            one: most for one, most in columns.items() if one and folded(title(one)) == folded(name)
        }


def from_table(headed: Headed) -> ClassList:
    gradebook = gradebook_of(headed)
    roles = {
        role: ones for role, ones in gradebook.roles(headed).items() if ones and role != "code"
    }
    headings = headed.header.cells
    needed = [headings.index(heading) for heading in gradebook.needed if heading in headings]
    kept = sorted({*needed, *(j for ones in roles.values() for j in ones)})
    return ClassList(
        gradebook.name,
        [headings[j] for j in kept],
        {role: list(map(kept.index, ones)) for role, ones in roles.items()},
        [[cell(row, j) for j in kept] for row in headed.body],
        others={
            heading: gradebook.most(headed, j)
            for j, heading in enumerate(headings)
            if j not in kept and headed.body and gradebook.old_column.fullmatch(heading)
        },
    )


def from_students(students: Iterable[Student]) -> ClassList:
    """For a class that came in no table. A column that nobody fills in is left out."""
    columns = dict(zip(Student._fields, zip(*students, strict=True), strict=False))
    columns = {role: cells for role, cells in columns.items() if any(cells)}
    rows = list(map(list, zip(*columns.values(), strict=True)))
    return ClassList(Gradebook.name, list(columns), {}, rows)


def from_dict(stored: Mapping[str, Any]) -> ClassList:
    """What `as_dict` gave. Anything else raises a TypeError, a ValueError or a LookupError."""
    found = ClassList(**{name: stored[name] for name in _SAVED})
    texts = [found.column, found.most, *(t for row in (found.headings, *found.rows) for t in row)]
    width = len(found.headings)
    if not (
        found.gradebook
        and (found.roles or {*found.headings} <= {*Student._fields})
        and all(isinstance(text, str) for text in texts)
        and all(isinstance(row, list) and len(row) == width for row in found.rows)
        and all(type(j) is int and 0 <= j < width for js in dict(found.roles).values() for j in js)
    ):
        raise ValueError
    return found


def _listed(headed: Headed, row: Row) -> Listed:
    # Two columns of ids may overlap, so a gap in the first is filled from the others last of all.
    first = headed._replace(roles=headed.roles | {"id": headed.roles.get("id", [])[:1]})
    id = first.get(row, "id", "login", "email") or headed.get(row, "id", "number")
    name, other = headed.name(row), headed.get(row, "student")
    id, name = (id or other, name) if name else (id, other)  # beside a name, "student" is an id
    login = headed.get(row, "login")
    email = headed.get(row, "email") or (login if "@" in login else "")
    student = Student(id, name, email, "" if login in (id, email) else login)
    ids = [text for text in dict.fromkeys([id, *headed.ids(row)]) if text and text != name]
    return Listed(student, ids, re.sub(r"\D", "", headed.get(row, "number")), row.cells)
