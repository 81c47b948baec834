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
from pcasteps.errors import InputError, OptionError
from pcasteps.homework.grading.attempts import in_order_of_time
from pcasteps.homework.platforms import download
from pcasteps.homework.rosters.headings import Headed, roles_of, without_asking
from pcasteps.homework.rosters.people import read_headed
from pcasteps.homework.rosters.roster import folded, in_any_order
from pcasteps.messages import listed

MOST_RESPONSES = 3 * limits.VARIANTS  # there may be several attempts each
MOODLE_SUFFIX = re.compile(r"_\d+_assignsubmission[^/]*")  # after the name, in a download of files
# What heads a student's mark or a part of the sheet, though an answer can be called so too.
_NO_ANSWER = re.compile(r"(?i:score|average|percent(?:age)?|%)|\(?[a-p][.)]|[a-p]")
_TAGGED = re.compile(r"(.*?)\s*\[([^][]*)]", re.S)
_ENTRY = re.compile(r"[^\s%]{,3}|[\d, ]+|(?i:point) \d+")
_MARK = re.compile(r"score|feedback|points?|marks?|grade|punktzahl", re.I)
_SAME_ANSWER = {"λ": "eigenvalues", "V": "v", "eigenvectors": "v", "z": "scores"}
_SIGNATURE = re.compile(r"^[\W_]*+([^\W\d_][\w ]{0,20}?)\W*?(?:[:=]|(?<=ariant) )(.*)$", re.M)


class Response(NamedTuple):
    """One attempt. `answers` are cells by heading, a file's text, or Moodle's boxes in order.

    `code` is the text that should hold the variant's code. `alias` is what to call a student who
    gave no name, and `fault` says why the answers couldn't be got at.
    """

    place: str
    ids: Sequence[str]
    name: str
    code: str
    answers: Mapping[str, str] | str | Sequence[str]
    alias: str = ""
    fault: str = ""


class Responses(NamedTuple):
    """A student's attempts are in order of time. `ignored` has the unused headings."""

    source: str
    attempts: Sequence[Response]
    is_moodle: bool = False
    ignored: Sequence[str] = ()


class Wanted(NamedTuple):
    """What the assignment asks: its names, its quantities, and its number of boxes in Moodle."""

    expected: Expected
    asked: Collection[str]
    boxes: int
    has_code: Callable[[str], object]


def read_responses(
    source: File, wanted: Wanted, sheet: str | None = None, encoding: str | None = None
) -> Responses:
    if not isinstance(source, Upload) and os.path.isdir(source):  # noqa: PTH112 (it never raises)
        if sheet is not None:
            raise OptionError(f"--sheet: {source} is a folder. Leave the option out.")
        return _from_folder(Path(source), encoding)
    upload, names = load(source), Names(wanted.expected)

    def is_header(row: Row) -> bool:
        has_answer = any(names.named(plain(_label(heading, row)).strip()) for heading in row.cells)
        return download.is_header(row) or (bool(roles_of(row)) and has_answer)

    headed = read_headed(upload, is_header, sheet, encoding)
    if not isinstance(headed, Headed):
        raise InputError(
            f"{upload.name}: no row of headings was found. Head one column student or variant, "
            f"and the others {', '.join(wanted.asked)}."
        )
    _check_count(headed.table.source, len(headed.body))
    if download.is_header(headed.header):
        return _from_moodle(headed, wanted)
    personal = {j for columns in headed.roles.values() for j in columns}
    others = {j: text for j, text in enumerate(headed.header.cells) if j not in personal}
    keys = _answer_columns(headed, others, names)
    headed.check_saved(keys)
    rows = in_order_of_time(headed, others.keys() - keys.keys(), _by_student(headed))
    attempts = [_from_row(headed, row, keys) for row in rows]
    ignored = [text for j, text in others.items() if text and j not in keys]
    return Responses(headed.table.source, attempts, ignored=ignored)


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
                    f"{headed.table.place(headed.header)}: columns {k + 1} and {j + 1}, "
                    f"{listed([headings[k], heading])}, hold the same answer. Delete or rename one."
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
    fault = "it has more cells than there are headings, so its answers may be in the wrong columns"
    is_too_long = len(row.cells) > len(headed.header.cells)
    who = headed.ids(row), headed.name(row), headed.get(row, "code")
    return Response(f"row {row.number}", *who, answers, fault=fault * is_too_long)


def _from_moodle(headed: Headed, wanted: Wanted) -> Responses:
    headed = download.with_roles(headed)
    column, has_question = download.response_column(headed, wanted.boxes, wanted.has_code)
    attempts = []
    for row in in_order_of_time(headed, range(column - has_question), _by_student(headed)):
        parts = download.parts(cell(row, column))
        fault = f"it has {len(parts)} parts, and the question has {wanted.boxes}"
        question = cell(row, column - 1) if has_question else ""
        attempt = Response(f"row {row.number}", headed.ids(row), headed.name(row), question, parts)
        attempts.append(attempt._replace(fault=fault * (len(parts) not in (0, wanted.boxes))))
    return Responses(headed.table.source, attempts, is_moodle=True)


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
    place = path.relative_to(folder)
    alias = MOODLE_SUFFIX.sub("", [*path.relative_to(shared).parts[:-1], path.stem][0])
    response = Response(place.as_posix(), [], "", "", "", alias)
    try:
        if path.is_symlink() or not path.is_file():  # a link could quote any file in the feedback
            raise InputError("it is a link or a device, and not a plain file")
        text = read_answer_file(path, encoding)
    except InputError as error:
        return response._replace(fault=str(error).rpartition(f"{path.name}: ")[2])
    signed: dict[str, str] = {}

    def without_signature(line: re.Match[str]) -> str:
        roles = roles_of(Row(0, [line[1]]))
        signed.update(dict.fromkeys(roles, " ".join(line[2].strip("*_ \r").split())))
        return "" if roles else line[0]

    text = _SIGNATURE.sub(without_signature, text)
    ids = [signed[role] for role in ("id", "student", "login", "email") if signed.get(role)]
    name, code = signed.get("name", ""), signed.get("code", "")
    return response._replace(ids=ids, name=name, code=code, answers=text)


def _check_count(source: str, count: int) -> None:
    if not count:
        raise InputError(f"{source}: there are no responses in it. Check that they were saved.")
    if count > MOST_RESPONSES:
        raise InputError(f"{source}: over {MOST_RESPONSES:,} responses. Grade a part at a time.")
