"""Moodle: a quiz as one file of cloze questions, and the Responses download that comes back."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from html import escape
from itertools import count
from math import gcd, lcm
from typing import Any

from pcasteps.data.table import Row, cell
from pcasteps.errors import InputError, OptionError
from pcasteps.homework.question import Download, Interval, Question, QuestionPart, Quiz
from pcasteps.homework.rosters.headings import Headed
from pcasteps.render import escaping
from pcasteps.render.documents import typeset, worded
from pcasteps.render.formats import DisplayOptions, Format
from pcasteps.render.wording import environment
from pcasteps.render.wording.outline import Block

# Quotes are left as they are, since their entities hold a #, which means something in a box.
_HTML = Format("moodle", (".xml",), lambda text: escape(escaping.text(text), False), "", 520, 520)
_GAP = re.compile("⟦([0-9]+)⟧")
# Moodle ends a box, an answer or its number at these, unless they are written as entities.
_RESERVED = {ord(sign): f"&#{ord(sign)};" for sign in "{}#~\\"} | {ord("\n"): " "}
# In a download, the headings and the word "part" are in the site's language.
_FIRST_PART = re.compile(r"([^\d:;]{1,20})1\s?:")


class MoodleXml:
    file_name = "moodle.xml"

    def __init__(self, quiz: Quiz, look: DisplayOptions):
        macros: Any = environment.verbatim(look.templates).get_template("formats/moodle.j2").module
        self.macros, self.look, self.hint = macros, look, cache(self._hint)
        self.title = "".join(filter(str.isprintable, quiz.title))
        # Two sets with one title must not share a category, or a quiz would draw from both.
        self.category = f"{self.title} ({quiz.id})"
        # Questions differ only in their code, data and boxes, so the text is set once, with gaps.
        plan, gaps = quiz.plan, count()

        def gap(lines: int = 0) -> str:
            return f"⟦{next(gaps)}⟧"

        code, rows = gap(), [[gap() for _ in range(plan.features)] for _ in range(plan.size)]
        blocks = worded("homework/cloze.j2", look, **quiz.context, variant=code, rows=rows, box=gap)
        self.text = self._html(blocks)
        if next(gaps) != 1 + plan.features * plan.size + sum(map(len, quiz.entries.values())):
            raise OptionError("platforms.box_for_each_entry")

    def question(self, question: Question) -> str:
        if not all(part.is_unique for part in question.parts):
            raise OptionError("platforms.vectors_not_unique")
        code, numerals = question.code, self.look.notation.numerals
        cells = (self.macros.number(numerals(number)) for row in question.rows for number in row)
        fillings = [code, *cells, *self._boxes(question.parts)]
        text = _GAP.sub(lambda gap: fillings[int(gap[1])], self.text)
        solution = self._html(question.solution)
        return str(self.macros.question(f"{self.title} {code}", code, text, solution))

    def file(self, questions: Iterable[str]) -> bytes:
        pieces = self.macros.opening(self.category), *questions, self.macros.closing()
        return b"".join(map(str.encode, pieces))

    def _boxes(self, parts: Sequence[QuestionPart]) -> Iterator[str]:
        """Moodle takes the first answer that fits, and shows the first of all as the right one."""
        for part, weight in zip(parts, _weights(parts), strict=True):
            for box in part.boxes:
                right = [f"={_plain(one)}" for one in box.accepted]
                wrong = [f"%0%{_plain(one)}#{self.hint(*why)}" for one, why in box.wrong.items()]
                yield f"{{{weight}:NM:{'~'.join(right + wrong)}}}"

    def _hint(self, *mistakes: str) -> str:
        text = self._html(worded("homework/hint.j2", self.look, mistakes=mistakes))
        return _escaped(text.removeprefix("<p>").removesuffix("</p>"))

    def _html(self, blocks: Iterable[Block]) -> str:
        return typeset(blocks, self.look, _HTML).strip()


def _weights(parts: Sequence[QuestionPart]) -> list[int]:
    """The weight of each part's boxes: whole, as Moodle needs, and keeping the marks in proportion.

    >>> _weights([QuestionPart("means", 1, "xy", True), QuestionPart("matrix", 3, "abc", True)])
    [1, 2]
    """
    unit = lcm(*(len(part.boxes) for part in parts))
    whole = [round(100 * part.marks) * unit // len(part.boxes) for part in parts]
    return [weight // gcd(*whole) for weight in whole]


def _escaped(text: str) -> str:
    r"""
    >>> print(_escaped(r"\(x_{1}\) #2"))
    &#92;(x_&#123;1&#125;&#92;) &#35;2
    """
    return text.translate(_RESERVED)


def _plain(interval: Interval) -> str:
    """Moodle reads a key as decimals with a point and an ASCII minus, and nothing else.

    >>> _plain(Interval(-2.0, 1e-5))
    '-2:0.00001'
    """
    return ":".join(f"{round(value, 6) + 0.0:f}".rstrip("0").rstrip(".") for value in interval)


def is_download(header: Row) -> bool:
    """It ends in a numbered column such as "Response 1", after the one for "Grade/10.00"."""
    has_grade = any(re.fullmatch(r"\D+/\d+([.,]\d+)?", heading) for heading in header.cells)
    is_english = any(re.fullmatch(r"Response \d+", heading) for heading in header.cells)
    return is_english or (has_grade and bool(re.fullmatch(r"\D+\d+", header.cells[-1])))


def read_download(headed: Headed, boxes: int, has_code: Callable[[str], object]) -> Download:
    """The quiz may have other questions, and a column of right answers follows that of responses.
    The question's text, if it was ticked, comes before them."""
    headings, body = headed.header.cells, headed.body
    columns = [
        column
        for column, heading in enumerate(headings)
        if not heading.startswith("Right answer")
        and any(len(_typed(cell(row, column))) == boxes for row in body)
    ]
    if not columns:
        raise InputError("platforms.other_quiz", source=headed.table.source, boxes=boxes)
    coded = (j for j in columns if any(has_code(cell(row, j - 1)) for row in body))
    column = next(coded, columns[0])
    number = re.sub(r"\D", "", headings[column])
    has_question = re.fullmatch(rf"[^\d/]+{number}", headings[column - 1])
    return Download(
        _with_roles(headed),
        times=range(column - 1 if has_question else column),
        question=lambda row: cell(row, column - 1) if has_question else "",
        typed=lambda row: _typed(cell(row, column)),
    )


def _with_roles(headed: Headed) -> Headed:
    """In any language, the names come first and an address has an @ in it."""
    roles = dict(headed.roles)
    if not roles.keys() >= {"first", "last"} and "name" not in roles:
        roles |= {"last": [0], "first": [1]}
    for column in range(len(headed.header.cells)):
        if all(re.fullmatch(r"\S+@\S+", cell(row, column)) for row in headed.body):
            roles.setdefault("email", [column])
    return headed._replace(roles=roles)


def _typed(text: str) -> list[str]:
    """What was typed in each box. It may itself hold a semicolon, or a decimal comma.

    >>> _typed("part 1: 0,5; part 2: 1; 2; part 3:"), _typed("-")
    (['0.5', '1; 2', ''], [])
    """
    if not (first := _FIRST_PART.match(text)):
        return []
    values: list[str] = []
    start = first.end()
    for mark in re.finditer(rf"; {re.escape(first[1])}(\d{{1,3}})\s?:", text):
        if int(mark[1]) == len(values) + 2:
            values.append(text[start : mark.start()])
            start = mark.end()
    typed = (value.strip() for value in (*values, text[start:]))
    return [re.sub(r"^([-+−]?\d*),(\d+)$", r"\1.\2", value) for value in typed]
