"""A folder or a zip file of answers, and what a platform's names for the files say."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from pcasteps import limits
from pcasteps.answers.student import read_answer_file
from pcasteps.data.loading import File, Upload
from pcasteps.errors import InputError, PcaStepsError
from pcasteps.homework.grading.attempts import in_order
from pcasteps.homework.platforms import submission_at
from pcasteps.homework.rosters.gradebooks import Submission
from pcasteps.homework.rosters.students import in_any_order
from pcasteps.messages import Message, Words, in_a_document, shortened

_PAGE = re.compile(r"\s*<(?:!doctype html|html|p|div)\b", re.I)
_UTF8_NAME = 0x800  # a flag of a zip file's member
_LONGEST_PATH = 500


class AnswerFile(NamedTuple):
    """`fault` says why its text couldn't be got at. Several files are its `pieces`."""

    path: str
    text: str = ""
    fault: Words = ""
    submission: Submission | None = None
    pieces: tuple[str, ...] = ()


def cause_of(error: PcaStepsError, name: str) -> str:
    """An error's words without the name that leads them, since the review list gives the place."""
    return in_a_document(error.message).rpartition(f"{name}: ")[2]


def in_folder(folder: Path, encoding: str | None, most: int) -> list[AnswerFile]:
    def read(path: Path) -> AnswerFile:
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or not path.is_file():  # a link could quote any file in the feedback
            return AnswerFile(name, fault=Message("review.not_a_plain_file"))
        return _read(name, path, encoding)

    return list(map(read, islice(_paths(folder), most)))


def is_an_archive(upload: Upload) -> bool:
    """A workbook is a zip file too. One that is damaged is left to the reader of workbooks."""
    if not upload.content.startswith(b"PK"):
        return False
    try:
        names = ZipFile(BytesIO(upload.content)).namelist()
    except (BadZipFile, ValueError, NotImplementedError):
        return upload.name.lower().endswith(".zip")
    return not {"[Content_Types].xml", "xl/workbook.xml", "mimetype"} & {*names}


def in_archive(upload: Upload, encoding: str | None, most: int) -> list[AnswerFile]:
    """Nothing is written to the disk, and no more of a file is unpacked than answers may take."""

    def read(member: ZipInfo) -> AnswerFile:
        if stat.S_ISLNK(member.external_attr >> 16):
            return AnswerFile(_name(member), fault=Message("review.not_a_plain_file"))
        with archive.open(member) as stream:
            content = stream.read(limits.ANSWER_BYTES + 1)
        return _read(_name(member), Upload("answers", content), encoding)

    try:
        archive = ZipFile(BytesIO(upload.content))
        members = [
            one
            for one in sorted(archive.infolist(), key=lambda one: _name(one).split("/"))
            if not (one.is_dir() or any(map(_is_clutter, PurePosixPath(_name(one)).parts)))
        ][:most]
        if sum(min(one.file_size, limits.ANSWER_BYTES) for one in members) <= limits.UNPACKED_BYTES:
            return list(map(read, members))
    except PcaStepsError:
        raise
    except Exception as error:  # Each kind of compression has errors of its own.
        raise InputError("responses.damaged_zip", file=upload.name) from error
    raise InputError("responses.large_zip", file=upload.name, most=limits.UNPACKED_BYTES // 10**6)


def as_submitted(files: Iterable[AnswerFile]) -> list[AnswerFile]:
    """Without the platform's own files, and with each student's submissions in order of time."""
    files = list(files)
    texts = {file.path: file.text for file in files}
    students: dict[str, list[tuple[AnswerFile, Submission]]] = defaultdict(list)
    accounts: dict[str, set[str]] = defaultdict(set)
    others = []
    for file in files:
        one = submission_at(file.path[-_LONGEST_PATH:], texts)
        if not one:
            others.append(file._replace(text=_without_tags(file.text)))
        elif one.text != "":
            students[account := one.number or " ".join(one.logins)].append((file, one))
            accounts[in_any_order(one.name) or account].add(account)
    submitted = []
    for attempts in students.values():
        times = [(file.path, one.time) for file, one in attempts]
        sent: list[list[AnswerFile]] = []
        for file, one in map(attempts.__getitem__, in_order(times)):
            one = one._replace(has_namesake=len(accounts[in_any_order(one.name)]) > 1)
            text = _without_tags(one.text or file.text)
            file = file._replace(text=text, submission=one)
            if file.fault:  # it is listed for review by itself
                submitted.append(file)
            elif sent and all(_came_with(one, other.submission) for other in sent[-1]):
                sent[-1].append(file)
            else:
                sent.append([file])
        submitted += map(_joined, sent)
    return submitted + others  # a file that the teacher has added came later


def _came_with(one: Submission, other: Submission | None) -> bool:
    assert other
    is_sent_again = {*one.sent_as} & {*other.sent_as[:1]}
    return (one.name, one.time) == (other.name, other.time) and not is_sent_again


def _joined(files: list[AnswerFile]) -> AnswerFile:
    if len(files) == 1:
        return files[0]
    path, pieces = " + ".join(file.path for file in files), tuple(file.text for file in files)
    return files[0]._replace(path=path, text="\n\n".join(pieces), pieces=pieces)


def _paths(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        yield from (Path(parent, name) for name in sorted(files) if not _is_clutter(name))


def _is_clutter(name: str) -> bool:
    is_hidden = name.startswith((".", "__MACOSX")) and name != ".."
    return is_hidden or name in ("Thumbs.db", "desktop.ini")


def _name(member: ZipInfo) -> str:
    """Many programs write a name in UTF-8 without saying so."""
    name = member.filename.replace("\\", "/").lstrip("/")
    try:
        return name if member.flag_bits & _UTF8_NAME else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _read(path: str, file: File, encoding: str | None) -> AnswerFile:
    try:
        return AnswerFile(path, read_answer_file(file, encoding))
    except InputError as error:
        name = file.name if isinstance(file, Upload) else shortened(os.fspath(file), 120)
        return AnswerFile(path, fault=cause_of(error, name))


class _Page(HTMLParser):
    """The text of what was typed into a platform's editor."""

    STARTS = dict.fromkeys(("p", "div", "br", "li", "tr", "h1", "h2", "h3", "pre"), "\n")
    STARTS |= {"td": " ", "sub": "_", "sup": "^"}
    text = ""
    is_hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.is_hidden = tag in ("title", "style", "script")
        self.text += self.STARTS.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        self.is_hidden = False
        self.text += "\n" if tag in ("p", "div", "h1") else ""

    def handle_data(self, data: str) -> None:
        self.text += "" if self.is_hidden else data.replace("\xa0", " ")


def _without_tags(text: str) -> str:
    r"""
    >>> _without_tags("<p>&lambda;<sub>1</sub> = 7<br>trace = 9</p>"), _without_tags("a < b")
    ('λ_1 = 7\ntrace = 9', 'a < b')
    """
    if not _PAGE.match(text):
        return text
    page = _Page()
    try:
        page.feed(text)
        page.close()
    except AssertionError:  # as it meets a declaration that it doesn't know
        return text
    return page.text.strip()
