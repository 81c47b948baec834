"""The teacher's own marks and comments, and `overrides.csv`, which keeps them."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import isclose
from typing import NamedTuple

from pcasteps.data.loading import Upload, read_table
from pcasteps.data.table import Row, Table, cell
from pcasteps.errors import InputError
from pcasteps.homework.grading.register import Note
from pcasteps.homework.grading.results import TOTAL, Override, StudentResult
from pcasteps.homework.rosters.headings import as_typed
from pcasteps.homework.rosters.students import folded
from pcasteps.marking.scheme import to_hundredths
from pcasteps.messages import Words, quoted
from pcasteps.output.files import as_csv

OVERRIDES = "overrides.csv"
COLUMNS = ("student", "part", "mark", "comment", "name", "rule_gave")
_MARK = re.compile(r"([0-9]{1,6}([.,][0-9]{0,20})?|[.,][0-9]{1,20})([eE][-+]0[0-9])?")
_BASIS = re.compile(r"(none|[0-9.]+)/([0-9.]+) #(\w+)")


class Basis(NamedTuple):
    """What a mark was overridden on: the rule's mark, the most that it could be, the response."""

    mark: str
    most: str
    response: str

    def __str__(self) -> str:
        return f"{self.mark}/{self.most} #{self.response}"


class Line(NamedTuple):
    """An override, with what it rests on and where it was typed."""

    mark: float | None = None
    comment: str = ""
    basis: Basis | None = None
    place: Words = ""


class Overrides:
    """`lines` are by the student's place in `results`, which are the rule's, and by the part."""

    def __init__(self, results: Sequence[StudentResult], asked: Mapping[str, float]):
        self.results, self.asked = results, asked
        self.most = {TOTAL: to_hundredths(sum(asked.values())), **asked}
        self.lines: dict[tuple[int, str], Line] = {}
        self._known: dict[str, list[int]] = {}
        for k, result in enumerate(results):
            who = result.student
            names = (who.label, who.name, who.in_full, _with_code(result), *who.accounts)
            for name in set(map(folded, filter(None, names))):
                self._known.setdefault(name, []).append(k)

    def called(self, k: int) -> str:
        """The student's id or name, and the variant too if that is someone else's as well."""
        result = self.results[k]
        return (
            result.student.label if self._known[result.student.key] == [k] else _with_code(result)
        )

    def candidates(self, student: str, name: str = "", response: str = "") -> list[int]:
        found = self._known.get(folded(student), [])
        found = [k for k in found if name and self.results[k].student.name == name] or found
        return [k for k in found if self.results[k].response == response] or found

    def student(self, place: Words, student: str, name: str = "", response: str = "") -> int:
        if not (found := self.candidates(student, name, response)):
            raise InputError("overrides.unknown_student", place=place, student=student)
        own = [k for k in found if not self.results[k].may_be_from]
        if len(own) != 1 and own != found:
            students = dict.fromkeys(one for k in found for one in self.results[k].may_be_from)
            raise InputError("overrides.in_doubt", place=place, students=list(students))
        if len(found := own) > 1:
            choices = list(map(self.called, found))
            raise InputError("overrides.namesakes", place=place, student=student, choices=choices)
        return found[0]

    def part(self, place: Words, text: str) -> str:
        name = heading(text)
        if name in self.most:
            return name
        if name in ("", "total"):
            return TOTAL
        raise InputError("overrides.unknown_part", place=place, part=text, parts=list(self.most))

    def mark(self, place: Words, part: str, text: str) -> float | None:
        mark = read_mark(place, text)
        if mark is not None and mark > self.most[part]:
            raise InputError(
                "overrides.too_high", place=place, mark=mark, part=part, most=self.most[part]
            )
        return mark

    def check_maximum(self, part: str, line: Line) -> None:
        """After a reweighting, 8 out of 10 could mean 8 or the same share."""
        most = self.most[part]
        if line.mark is not None and line.basis and float(line.basis.most) != most:
            raise InputError(
                "overrides.other_maximum", place=line.place, mark=line.mark, part=part,
                was=line.basis.most, most=most,
            )  # fmt: skip

    def basis(self, k: int, part: str) -> Basis:
        mark, response = self.results[k].by_the_rule(part), self.results[k].response
        return Basis("none" if mark is None else str(mark), str(self.most[part]), response)

    def put(self, k: int, part: str, line: Line) -> None:
        """A line with neither a mark nor a comment is no override."""
        self.lines[k, part] = line._replace(basis=line.basis or self.basis(k, part))
        if line.mark is None and not line.comment:
            del self.lines[k, part]

    def change(self, k: int, part: str, given: Line | None) -> None:
        """Keep whichever of the mark and the comment is not given. None takes both back."""
        was = self.lines.get((k, part), Line())
        if given is None:
            self.put(k, part, Line())
        elif given.mark is None:
            self.put(k, part, was._replace(comment=given.comment or was.comment))
        else:
            if part != TOTAL and given.mark != was.mark:
                self.check_total(k, given.place, self.parts(k) | {part: given.mark})
            self.put(k, part, given._replace(comment=given.comment or was.comment))

    def parts(self, k: int) -> dict[str, float | None]:
        result = self._final(k)
        return {part: result.mark(part) for part in self.asked}

    def check_total(self, k: int, place: Words, parts: Mapping[str, float | None]) -> None:
        """A part that is changed under a total of the teacher's would count for nothing."""
        total, added = self.lines.get((k, TOTAL), Line()).mark, sum_of(parts)
        if total not in (None, added):
            raise InputError("overrides.other_total", place=place, total=total, parts=added)

    def applied(self) -> list[StudentResult]:
        changed = {k for k, _ in self.lines}
        return [self._final(k) if k in changed else one for k, one in enumerate(self.results)]

    def read(self, file: Upload) -> None:
        sheet = read_sheet(file, COLUMNS[:3])
        if others := [text for text in sheet.header if text and heading(text) not in COLUMNS]:
            raise InputError("overrides.other_column", source=file.name, column=others[0])
        for row in sheet.body:
            place, cells = sheet.table.place(row), sheet.cells(row, COLUMNS)
            student, part, text, comment, name, gave = (cells.get(one, "") for one in COLUMNS)
            if not (found := _BASIS.fullmatch(gave)) and gave:
                raise InputError("overrides.not_a_basis", place=place, text=gave)
            basis = Basis(*found.groups()) if found else None
            k = self.student(place, student, name, basis.response if basis else "")
            is_theirs = not name or could_be_saved_as(self.results[k].student.name, name)
            if not is_theirs and (not basis or k not in self._known.get(folded(name), [k])):
                raise InputError("overrides.other_name", place=place, student=student, name=name)
            if sheet.table.separator == "," and text.isdigit() and comment.isdigit():
                raise InputError("overrides.split_mark", place=place, mark=text, comment=comment)
            part = self.part(place, part)
            if (k, part) in self.lines:
                raise InputError("overrides.twice", place=place, other=self.lines[k, part].place)
            if text or comment:
                self.lines[k, part] = Line(read_mark(place, text), comment, basis, place)

    def file(self) -> bytes:
        rows: list[Sequence[object]] = [COLUMNS]
        for k, result in enumerate(self.results):
            for part, line in self._lines_of(k):
                name = result.student.name
                rows.append((self.called(k), part, line.mark, line.comment, name, line.basis))
        return as_csv(rows)

    def _lines_of(self, k: int) -> Iterator[tuple[str, Line]]:
        return ((part, self.lines[k, part]) for part in self.most if (k, part) in self.lines)

    def _final(self, k: int) -> StudentResult:
        result, lines = self.results[k], dict(self._lines_of(k))
        doubts = [
            Note("override_in_doubt", result.place, (part, change, *line.basis[:2]))
            for part, line in lines.items()
            if line.basis and (change := _change(line, self.basis(k, part)))
        ]
        result = result.overridden({part: Override(*line[:2]) for part, line in lines.items()})
        return result._replace(notes=(*result.notes, *doubts))


def _change(line: Line, now: Basis) -> str | None:
    """What has changed since the override was made. Only the response bears on a comment."""
    changes = ("response", "mark") if line.mark is not None else ("response",)
    return next((one for one in changes if getattr(line.basis, one) != getattr(now, one)), None)


def _with_code(result: StudentResult) -> str:
    return f"{result.student.label} {result.variant.code if result.variant else ''}".strip()


def sum_of(parts: Mapping[str, float | None]) -> float:
    return to_hundredths(sum(filter(None, parts.values())))


def read_mark(place: Words, text: str) -> float | None:
    """
    >>> read_mark("", "4,50"), read_mark("", "2.0"), read_mark("", "")
    (4.5, 2, None)
    """
    if not text:
        return None
    if _MARK.fullmatch(text):
        mark = float(text.replace(",", "."))
        if isclose(mark, to_hundredths(mark), abs_tol=1e-9):
            return to_hundredths(mark)
    raise InputError("overrides.not_a_mark", place=place, text=text)


def could_be_saved_as(written: str, saved: str) -> bool:
    """Whether a spreadsheet may have made one id or name of the other, with no edit.

    >>> could_be_saved_as("202712345678", "2,02712E+11"), could_be_saved_as("Łucja", "?ucja")
    (True, True)
    """
    if folded(written) == folded(saved):
        return True
    if (short := re.fullmatch(r"(\d)[.,]?(\d{0,20})E\+(\d\d)", saved)) and written.isdecimal():
        rounded = float(f"{short[1]}.{short[2]}e{short[3]}")
        return abs(float(written) - rounded) <= 10.0 ** (int(short[3]) - len(short[2]))
    pairs = zip(written, saved, strict=False)  # a letter that its code page lacks becomes another
    return len(written) == len(saved) and all(a == b or (a > "~" and b < "ɐ") for a, b in pairs)


class SavedSheet(NamedTuple):
    """A table of ours, as the teacher saved it."""

    table: Table

    @property
    def header(self) -> list[str]:
        return self.table.rows[0].cells

    @property
    def body(self) -> list[Row]:
        return self.table.rows[1:]

    def cells(self, row: Row, columns: Collection[str]) -> dict[str, str]:
        """The cells of these columns, of those that it has. Two with one heading must agree."""
        cells: dict[str, str] = {}
        for j in range(max(len(self.header), len(row.cells))):
            name, text = heading(cell(self.table.rows[0], j)), as_typed(cell(row, j))
            if text and not cell(self.table.rows[0], j):
                raise InputError("overrides.no_heading", place=self.table.place(row), text=text)
            if name in columns and not cells.get(name):
                cells[name] = text
            elif name in columns and text not in ("", cells[name]):
                raise InputError("overrides.two_columns", place=self.place(row, name))
        return cells

    def place(self, row: Row, column: str) -> Words:
        return self.table.place(row, quoted(column))


def read_sheet(file: Upload, needed: Collection[str]) -> SavedSheet:
    def fit(table: Table) -> list[int]:
        found = set(map(heading, table.rows[0].cells if table.rows else ()))
        return [len(found.intersection(needed)), not table.is_spaced and bool(found & {*needed})]

    try:
        sheet = SavedSheet(read_table(file, fit))
    except InputError as error:  # `encoding` is of the responses, so it is no way out here
        if error.message.key in ("files.doubtful_encoding", "files.not_text"):
            raise InputError("overrides.encoding", source=file.name) from None
        raise
    if lacking := [name for name in needed if name not in map(heading, sheet.header)]:
        place = sheet.table.place(sheet.table.rows[0])
        raise InputError("overrides.no_column", place=place, column=lacking[0])
    return sheet


def heading(text: str) -> str:
    name = "_".join(text.casefold().split())
    return "comment" if name == "comments" else name
