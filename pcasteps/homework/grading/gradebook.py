"""`gradebook.csv`, and the teacher's edits to it.

An edit is a cell that differs from what was written, so the folder's record keeps each row. It
also keeps the row as it was before, since a spreadsheet that stayed open may save that again.
"""

import re
from collections import UserString
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pcasteps.data.loading import Upload, load
from pcasteps.data.table import cell
from pcasteps.errors import InputError, OutputError
from pcasteps.homework.grading.overrides import (
    OVERRIDES,
    Basis,
    Line,
    Overrides,
    could_be_saved_as,
    heading,
    read_mark,
    read_sheet,
    sum_of,
)
from pcasteps.homework.grading.results import TOTAL, StudentResult
from pcasteps.homework.rosters.headings import as_typed
from pcasteps.homework.rosters.students import folded
from pcasteps.messages import Message, Words
from pcasteps.output.files import FORMULA, as_csv
from pcasteps.output.folders import Folder, checksum

GRADEBOOK = "gradebook.csv"
_ADDED = ("rule_score", "overridden", "comment")  # since release 0.1.0
_FIXED = ("name", "variant", "max_score", "review", "rule_score", "overridden")

Cells = dict[str, str]


def row_for(result: StudentResult, asked: Mapping[str, float]) -> dict[str, Any]:
    overridden = (
        str(Message("overrides.was", part=part, mark=result.by_the_rule(part)))
        for part, one in result.overrides.items()
        if one.mark is not None
    )
    return {
        "student": result.student.label,
        "name": result.student.name,
        "variant": result.variant and result.variant.code,
        "score": result.score,
        "max_score": sum_of(asked),
        **{name: result.mark(name) for name in asked},
        "review": " ".join(dict.fromkeys(note.kind for note in result.notes)),
        "rule_score": result.by_the_rule(TOTAL),
        "overridden": ", ".join(overridden),
        "comment": result.overrides[TOTAL].comment if TOTAL in result.overrides else "",
    }


class WrittenRow(NamedTuple):
    """`called` and `response` tell whose it is. `rule` has each mark of the rule's, as "1/2"."""

    cells: Sequence[str]
    called: str
    response: str
    rule: Sequence[str]


class EditedFolder:
    """Reads a folder's overrides and its gradebook's edits into `overrides`.

    `read` has the checksum of each file as it was taken in, and `earlier` the rows last written.
    """

    def __init__(self, folder: Folder, stored: Any, overrides: Overrides):
        self.overrides, self.read = overrides, {OVERRIDES: ""}
        self.columns = list(row_for(overrides.results[0], overrides.asked))
        self.earlier: list[Cells] = []
        self._own_header: list[str] = []
        self._own: dict[int, list[str]] = {}
        self._before: dict[int, WrittenRow] = {}
        self._rows = self._recalled(stored)
        self._shown = {
            found[0]: versions
            for versions in self._rows
            if len(found := overrides.candidates(*self._whose(versions[0]))) == 1
        }
        if (path := folder.path / OVERRIDES).exists():
            self._take_lines(load(path))
        if (path := folder.path / GRADEBOOK).is_file():
            self._take_gradebook(load(path), folder.ledger().get(GRADEBOOK))
        for (k, part), line in list(overrides.lines.items()):
            overrides.mark(line.place, part, _text(line.mark))
            overrides.check_maximum(part, line)
            is_new = self._is_changed(k, part, line) or not (line.basis or k in self._shown)
            if is_new and part != TOTAL and line.mark is not None:
                overrides.check_total(k, line.place, overrides.parts(k))
            overrides.put(k, part, line)

    def written(self, results: Sequence[StudentResult]) -> tuple[bytes, list[Any]]:
        """The new gradebook, and what the record keeps of it."""
        table, stored = [[*self.columns, *self._own_header]], []
        for k, result in enumerate(results):
            row = self._row(k, result)
            own = self._own.get(k, [""] * len(self._own_header))
            table.append([*row.cells, *own])
            before = (self._before.get(k), *self._shown.get(k, ()))
            stored.append([row, *[one for one in before if one and one != row][:1]])
        return as_csv(list(map(_as_saved, row)) for row in table), stored

    def _row(self, k: int, result: StudentResult) -> WrittenRow:
        overrides = self.overrides
        cells = list(map(_text, row_for(result, overrides.asked).values()))
        rule = ["/".join(overrides.basis(k, part)[:2]) for part in overrides.most]
        return WrittenRow(cells, overrides.called(k), result.response, rule)

    def _recalled(self, stored: Any) -> list[list[WrittenRow]]:
        """A record that can't be read vouches for no row."""
        try:
            rows = [[WrittenRow(*one) for one in versions] for versions in stored]
            for row in (one for versions in rows for one in (versions[0], *versions[1:])):
                self._cells(row), self._basis(row, TOTAL), "".join([*row.cells, *row[1:3]])
        except (TypeError, ValueError, LookupError, AttributeError):
            return []
        return rows

    def _cells(self, row: WrittenRow) -> Cells:
        return dict(zip(self.columns, row.cells, strict=True))

    def _whose(self, row: WrittenRow) -> tuple[str, str, str]:
        return row.called, self._cells(row)["name"], row.response

    def _basis(self, row: WrittenRow, part: str) -> Basis:
        mark, most = dict(zip(self.overrides.most, row.rule, strict=True))[part].split("/")
        return Basis(mark, most, row.response)

    def _last(self, k: int, column: str) -> str | None:
        return self._cells(self._shown[k][0])[column] if k in self._shown else None

    def _is_changed(self, k: int, part: str, line: Line) -> bool:
        return line.mark is not None and self._last(k, part) not in (None, _text(line.mark))

    def _take_lines(self, file: Upload) -> None:
        self.read[OVERRIDES] = checksum(file.content)
        self.overrides.read(file)  # an empty file is refused, since a failed save leaves one
        for (k, part), line in self.overrides.lines.items():
            if self._is_changed(k, part, line):  # it was typed on the marks last written
                basis = self._basis(self._shown[k][0], part)
                self.overrides.lines[k, part] = line._replace(basis=basis)

    def _take_gradebook(self, file: Upload, vouched: str | None) -> None:
        found = checksum(file.content)
        if not file.content or not (self._rows or vouched):
            return  # a file that was never ours is left to the folder's own rule
        self.read[GRADEBOOK] = found
        sheet = read_sheet(file, ("student", TOTAL))
        if not self._rows and found == vouched:
            self.earlier = [sheet.cells(row, self.columns) for row in sheet.body]
        else:
            self._rows = self._rows or self._as_first_written(file, vouched)
            self.earlier = [self._cells(versions[0]) for versions in self._rows]
        own = [
            j for j, text in enumerate(sheet.header) if text and heading(text) not in self.columns
        ]
        self._own_header = [_unguarded(sheet.header[j]) for j in own]
        lacking = [part for part in self.overrides.asked if part not in map(heading, sheet.header)]
        if own and lacking:  # it may have been renamed, with marks typed in it
            place = sheet.table.place(sheet.table.rows[0])
            raise InputError("overrides.no_column", place=place, column=lacking[0])
        if found == vouched and not (own and self._rows):
            return
        by_student: dict[str, list[int]] = {}
        for j, cells in enumerate(self.earlier):
            by_student.setdefault(folded(cells["student"]), []).append(j)
        taken: dict[int, int] = {}
        for row in sheet.body:
            place, cells = sheet.table.place(row), sheet.cells(row, self.columns)
            j = self._matched(place, cells, by_student, taken)
            taken[j] = row.number
            base, edits = self._edits(place, cells, self._rows[j])
            kept = [_unguarded(cell(row, column)) for column in own]
            if not (edits or any(kept)) and base is self._rows[j][0]:
                continue
            if not (ones := self.overrides.candidates(*self._whose(self._rows[j][0]))):
                if edits or any(kept):
                    raise InputError("overrides.student_gone", place=place, student=base.called)
                continue
            k = ones[0]
            if edits or ones[1:]:  # a row that is in doubt takes only the teacher's own columns
                k = self.overrides.student(place, *self._whose(self._rows[j][0]))
            self._own[k] = kept
            self._before[k] = base._replace(cells=list((self._cells(base) | edits).values()))
            self._apply(k, place, base, edits)

    def _as_first_written(self, file: Upload, vouched: str | None) -> list[list[WrittenRow]]:
        """Release 0.1.0 kept no rows, but they are the rule's if those have its checksum."""
        results = self.overrides.results
        rows = [[self._row(k, one)] for k, one in enumerate(results)]
        table = [self.columns, *(row.cells for (row,) in rows)]
        if checksum(as_csv(cells[: -len(_ADDED)] for cells in table)) != vouched:
            raise OutputError("overrides.rows_unknown", path=file.name)
        return rows

    def _matched(
        self, place: Words, cells: Cells, known: Mapping[str, list[int]], taken: Mapping[int, int]
    ) -> int:
        """Which of the written rows this is."""
        rows, student = self.earlier, cells["student"]
        found = known.get(folded(student)) or [
            j for j, one in enumerate(rows) if could_be_saved_as(one["student"], student)
        ]
        if not found:
            raise InputError("overrides.unknown_row", place=place, student=student)
        for column in (name for name in _FIXED if name in cells and found[1:]):
            found = [j for j in found if _is_same(column, rows[j][column], cells[column])] or found
        if not (free := [j for j in found if j not in taken]):
            raise InputError("overrides.row_twice", place=place, other=taken[found[0]])
        if len(found) == 1:
            return found[0]
        for j in free:
            if all(_is_same(column, rows[j][column], text) for column, text in cells.items()):
                return j
        if all("ambiguous" in rows[j].get("review", "") for j in found):
            return free[0]  # none of them takes a mark
        raise InputError("overrides.rows_alike", place=place, student=student)

    def _edits(
        self, place: Words, cells: Cells, versions: Sequence[WrittenRow]
    ) -> tuple[WrittenRow, Cells]:
        """The row that the teacher started from, and the marks and comment that they changed."""

        def changed(row: WrittenRow) -> Cells:
            was = self._cells(row)
            return {
                column: text
                for column, text in cells.items()
                if column != "student" and not _is_same(column, was[column], text)
            }

        base = min(versions, key=lambda row: len(changed(row).keys() & set(_FIXED)))
        edits = changed(base)
        for column in _FIXED:
            # Emptying a cell, such as a flag that has been looked into, says nothing to keep.
            if text := edits.pop(column, ""):
                was = self._cells(base)[column]
                raise InputError("overrides.fixed", place=place, column=column, text=text, was=was)
        return base, edits

    def _apply(self, k: int, place: Words, base: WrittenRow, edits: Cells) -> None:
        overrides, was = self.overrides, self._cells(base)
        marks = {
            part: read_mark(Message("overrides.cell", place=place, column=part), text)
            for part, text in (was | edits).items()
            if part in overrides.most
        }
        parts = {part: marks[part] for part in overrides.asked}
        total, added = marks[TOTAL], sum_of(parts)
        has_parts = bool(edits.keys() & overrides.asked.keys())
        if TOTAL in edits and has_parts and total not in (None, added):
            raise InputError("overrides.other_total", place=place, total=total, parts=added)
        for column, text in edits.items():
            part = TOTAL if column == "comment" else column
            line = overrides.lines.get((k, part), Line())
            other = line.comment if column == "comment" else _text(line.mark)
            if other and not any(_is_same(column, other, x) for x in (text, self._last(k, column))):
                raise InputError("overrides.in_both", place=place, column=column, other=line.place)
            basis = self._basis(base, part)
            if column == "comment":
                line = line._replace(comment=text, basis=line.basis or basis)
            elif not text and was[part] == basis.mark and not (part == TOTAL and has_parts):
                raise InputError("overrides.emptied", place=place, column=column)
            else:
                # A mark that is put back to the rule's, or a total that adds up, overrides nothing.
                is_usual = _text(marks[part]) == basis.mark
                if part == TOTAL:
                    is_usual = total == added and any(one is not None for one in parts.values())
                line = Line(None if is_usual else marks[part], line.comment, basis, place)
            overrides.put(k, part, line)


def _text(value: object) -> str:
    return "" if value is None else str(value)


def _is_same(column: str, written: str, saved: str | None) -> bool:
    """Whether a cell is as it was written, but for what a spreadsheet does in saving it."""
    if saved is None or as_typed(written) == saved:
        return saved is not None
    if column == "comment":
        return saved == written.encode("cp1252", "replace").decode("cp1252")
    if column in ("student", "name"):
        return could_be_saved_as(written, saved)
    try:
        return float(written) == float(saved.replace(",", "."))
    except ValueError:
        return False


def _unguarded(text: str) -> str:
    return text[1:] if re.match("'" + FORMULA, text) else text


def _as_saved(text: str) -> object:
    """A negative number in the teacher's own column is no formula, and must stay a number."""
    return UserString(text) if re.fullmatch(r"[-+][0-9.,]+%?", text) else text
