"""What a class handed in: a table with a row for each student, or a folder of answer files."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import eq
from pathlib import Path
from typing import NamedTuple

from pcasteps import limits
from pcasteps.answers.markup import plain
from pcasteps.answers.names import Expected, Name, Names
from pcasteps.answers.student import read_answer_file
from pcasteps.data.loading import File, Upload, load
from pcasteps.data.table import Row, cell
from pcasteps.errors import InputError, OptionError, PcaStepsError
from pcasteps.homework.grading.attempts import in_order_of_time
from pcasteps.homework.platforms import downloaded_from, without_suffixes
from pcasteps.homework.question import Download
from pcasteps.homework.rosters.headings import Headed, roles_of, without_asking
from pcasteps.homework.rosters.people import read_headed
from pcasteps.homework.rosters.roster import folded, in_any_order
from pcasteps.messages import Message, Words, in_a_document

MOST_RESPONSES = 3 * limits.VARIANTS  # there may be several attempts each
# What heads a student's mark or a part of the sheet, though an answer can be called so too.
_NO_ANSWER = re.compile(r"(?i:score|average|percent(?:age)?|%)|\(?[a-p][.)]|[a-p]")
_TAGGED = re.compile(r"(.*?)\s*\[([^][]*)]", re.S)
_ENTRY = re.compile(r"[^\s%]{,3}|[\d, ]+|(?i:point) \d+")
_MARK = re.compile(r"score|feedback|points?|marks?|grade|punktzahl", re.I)
_SAME_ANSWER = {"λ": "eigenvalues", "V": "v", "eigenvectors": "v", "z": "scores"}
_SIGNATURE = re.compile(r"^[\W_]*+([^\W\d_][\w ]{0,20}?)\W*?(?:[:=]|(?<=ariant) )(.*)$", re.M)


class Response(NamedTuple):
    """One attempt. `answers` are cells by heading, a file's text, or a platform's boxes in order.

    It is a table's `row`, or a file with this `path` in its folder. `code` is the text that should
    hold the variant's code. `alias` is what to call a student who gave no name, and `fault` says
    why the answers couldn't be got at.
    """

    ids: Sequence[str] = ()
    name: str = ""
    code: str = ""
    answers: Mapping[str, str] | str | Sequence[str] = ""
    row: int = 0
    path: str = ""
    alias: str = ""
    fault: Words = ""
    is_dealt: bool = False  # a platform chose the variant, so the roster doesn't

    @property
    def place(self) -> Words:
        return self.path or Message("review.row", number=self.row)


class Responses(NamedTuple):
    """A student's attempts are in order of time. `ignored` has the unused headings."""

    source: Words
    attempts: Sequence[Response]
    ignored: Sequence[str] = ()

    @property
    def are_dealt(self) -> bool:
        return any(attempt.is_dealt for attempt in self.attempts)


class Wanted(NamedTuple):
    """What the assignment asks: its names, its quantities, and its number of boxes."""

    expected: Expected
    asked: Collection[str]
    boxes: int
    has_code: Callable[[str], object]


def read_responses(
    source: File, wanted: Wanted, sheet: str | None = None, encoding: str | None = None
) -> Responses:
    if not isinstance(source, Upload) and os.path.isdir(source):  # noqa: PTH112 (it never raises)
        if sheet is not None:
            raise OptionError("responses.sheet_of_a_folder", folder=source)
        return _from_folder(Path(source), encoding)
    upload, names = load(source), Names(wanted.expected)

    def is_header(row: Row) -> bool:
        has_answer = any(names.named(plain(_label(heading, row)).strip()) for heading in row.cells)
        return bool(downloaded_from(row) or (has_answer and roles_of(row)))

    headed = read_headed(upload, is_header, sheet, encoding)
    if not isinstance(headed, Headed):
        raise InputError("responses.no_headings", file=upload.name, asked=wanted.asked)
    _check_count(headed.table.source, len(headed.body))
    platform = downloaded_from(headed.header)
    if platform and platform.read_download:
        download = platform.read_download(headed, wanted.boxes, wanted.has_code)
        return _from_download(download, wanted.boxes, platform.deals_variants)
    personal = {j for columns in headed.roles.values() for j in columns}
    others = {j: text for j, text in enumerate(headed.header.cells) if j not in personal}
    keys = _answer_columns(headed, others, names)
    headed.check_saved(keys)
    rows = in_order_of_time(headed, others.keys() - keys.keys(), _by_student(headed))
    attempts = [_from_row(headed, row, keys) for row in rows]
    ignored = [text for j, text in others.items() if text and j not in keys]
    return Responses(headed.table.source, attempts, ignored)


def cause_of(error: PcaStepsError, name: str) -> str:
    """An error's words without the name that leads them, since the review list gives the place."""
    return in_a_document(error.message).rpartition(f"{name}: ")[2]


def _label(heading: str, header: Row) -> str:
    """The part of a heading that may name an answer, or nothing if the column may hold marks.

    Brackets hold an entry, as in "mean [x]", or a remark, as in "Explained [%]". But Google Forms
    follows a question's column with "question [Score]", in the form's language.
    """
    tagged = _TAGGED.fullmatch(heading[:1000])
    if tagged and not _ENTRY.fullmatch(tagged[2]):
        heading = "" if tagged[1] in header.cells or _MARK.fullmatch(tagged[2]) else tagged[1]
    return "" if _NO_ANSWER.fullmatch(heading) else without_asking(heading)


def _answer_columns(headed: Headed, headings: Mapping[int, str], names: Names) -> dict[int, str]:
    """The name of the answer in each column that holds one."""
    matrix = "R" if names.expected.standardize else "S"
    same = _SAME_ANSWER | {"matrix": matrix, "C": matrix}
    found: dict[int, Name] = {}
    for j, heading in headings.items():
        name = names.named(plain(_label(heading, headed.header)).strip())
        if not name or (name.kind == "C" and "B" in headings.values()):  # A, B, C are parts.
            continue
        name = Name(same.get(name.kind, name.kind), name.at)
        for k, other in found.items():
            if name.kind == other.kind and all(map(eq, name.at, other.at)):
                raise InputError(
                    "responses.same_answer",
                    place=headed.table.place(headed.header),
                    one=k + 1,
                    other=j + 1,
                    headings=[headings[k], heading],
                )
        found[j] = name
    return {j: _label(headings[j], headed.header) for j in found}


def _by_student(headed: Headed) -> Iterable[list[Row]]:
    """Rows may be one student's if they share an id or a name, or else give only the same code."""
    students: dict[int, list[Row]] = {}
    first_rows: dict[str, int] = {}
    for row in headed.body:
        texts = [*headed.ids(row), headed.name(row)]
        signs = [in_any_order(text) for text in texts if text] or [folded(headed.get(row, "code"))]
        first = min(first_rows.get(sign, row.number) for sign in signs)
        first_rows.update(dict.fromkeys(filter(None, signs), first))
        students.setdefault(first, []).append(row)
    return students.values()


def _from_row(headed: Headed, row: Row, keys: Mapping[int, str]) -> Response:
    answers = {key: cell(row, j).removeprefix("'") for j, key in keys.items() if cell(row, j)}
    response = Response(
        headed.ids(row), headed.name(row), headed.get(row, "code"), answers, row.number
    )
    if len(row.cells) > len(headed.header.cells):
        return response._replace(fault=Message("review.too_many_cells"))
    return response


def _from_download(download: Download, boxes: int, is_dealt: bool) -> Responses:
    headed, attempts = download.headed, []
    for row in in_order_of_time(headed, download.times, _by_student(headed)):
        code, typed = download.question(row), download.typed(row)
        response = Response(
            headed.ids(row), headed.name(row), code, typed, row.number, is_dealt=is_dealt
        )
        if typed and len(typed) != boxes:
            response = response._replace(
                fault=Message("review.other_parts", count=len(typed), boxes=boxes)
            )
        attempts.append(response)
    return Responses(headed.table.source, attempts)


def _from_folder(folder: Path, encoding: str | None) -> Responses:
    paths = list(islice(_files(folder), MOST_RESPONSES + 1))
    _check_count(str(folder), len(paths))
    # A folder that holds them all, as unzipping leaves, is no student's.
    shared = Path(os.path.commonpath(paths)) if len(paths) > 1 else folder
    return Responses(str(folder), [_from_file(path, folder, shared, encoding) for path in paths])


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        for name in sorted(files):
            if not name.startswith(".") and name not in ("Thumbs.db", "desktop.ini"):
                yield Path(parent, name)


def _from_file(path: Path, folder: Path, shared: Path, encoding: str | None) -> Response:
    """The student is named by the file, by its folder, or by a line such as "Name: Student A"."""
    alias = without_suffixes([*path.relative_to(shared).parts[:-1], path.stem][0])
    response = Response(path=path.relative_to(folder).as_posix(), alias=alias)
    if path.is_symlink() or not path.is_file():  # a link could quote any file in the feedback
        return response._replace(fault=Message("review.not_a_plain_file"))
    try:
        text = read_answer_file(path, encoding)
    except InputError as error:
        return response._replace(fault=cause_of(error, path.name))
    signed: dict[str, str] = {}

    def without_signature(line: re.Match[str]) -> str:
        roles = roles_of(Row(0, [line[1]]))
        signed.update(dict.fromkeys(roles, " ".join(line[2].strip("*_ \r").split())))
        return "" if roles else line[0]

    text = _SIGNATURE.sub(without_signature, text)
    ids = [signed[role] for role in ("id", "student", "login", "email") if signed.get(role)]
    name, code = signed.get("name", ""), signed.get("code", "")
    return response._replace(ids=ids, name=name, code=code, answers=text)


def _check_count(source: Words, count: int) -> None:
    if not count:
        raise InputError("responses.none", source=source)
    if count > MOST_RESPONSES:
        raise InputError("responses.too_many", source=source, most=MOST_RESPONSES)
