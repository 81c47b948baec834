"""Working, read without understanding a word: its pieces of maths, and the numbers in them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from pcasteps.answers.amounts import Amount, Array, numeral, percentage, transposed
from pcasteps.answers.evaluation import TIGHT_COMMA, readings
from pcasteps.answers.grammar import breaks
from pcasteps.answers.markup import FOLD
from pcasteps.answers.sheet import Passage, Written
from pcasteps.errors import InputError

_LETTER = r"(?:(?!frac[{(\d])[A-Za-zΑ-ω\u0300-\u036f])"
_TOKEN = re.compile(
    rf"{_LETTER}++(?:_?\d++(?!\.\d)|_\{{[^{{}}]{{0,20}}\}}|_{_LETTER}++)*+"  # a name, such as v_1
    r"|(?P<maths>(?:frac|\d[eE](?=[-+]?\d)|[-+±∓*/^%ᵀ√0-9.,;()\[\]{}\s])++)"
)
_NUMERAL = re.compile(
    r"(?P<power>\^\{?-?\d+)"
    r"|(?P<sign>-\s?)?(?P<digits>(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(?P<percent> ?%)?"
)
_COMPUTED = re.compile(r"[*/^√±∓]|frac|[\d)]\s*\(|[\d.)]\s*[-+]\s|[\d.)][-+]")
_COMES_TO = re.compile(r"\s*[=≈]\s*(?:[-±\d.√(\[{]|frac)")
_REMARK = re.compile(r"(?<=[\d%]) (?=\([\d.]+ ?%?\)\s*(?:$|[,;.]))")  # as in 30.38 (82.1%)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_MOST_COLUMNS = 40


class Piece(NamedTuple):
    """A stretch of a text that has only numbers and arithmetic in it."""

    start: int
    end: int


class FoundNumber(NamedTuple):
    """`position` counts the numbers of the whole text. Those in one bracket, or loose on one
    line, share a `row`. A `result` is a percentage, or what some arithmetic is said to come to."""

    value: float
    written: Written
    is_result: bool
    line: int
    passage: int
    position: int
    row: tuple[int, int]

    @property
    def is_loose(self) -> bool:
        return self.row[1] < 0


class NumberStream(NamedTuple):
    """The numbers in the order of the text, and down each column of its matrices and tables."""

    along: Sequence[FoundNumber]
    down: Sequence[Sequence[FoundNumber]]


def pieces(text: str) -> Iterator[Piece]:
    """A comma between two digits doesn't end a piece, since it may be a decimal one.

    >>> text = "so (x_1 is 32/4 = 8), [1, 2]."
    >>> [text[start:end] for start, end in pieces(text)]
    ['32/4', '8', '[1, 2]']
    """
    for token in _TOKEN.finditer(text):
        if (maths := token["maths"]) and re.search(r"\d", maths):
            cuts = [at for at in breaks(maths) if not TIGHT_COMMA.match(maths, at)]
            cuts = sorted({*cuts, *(remark.start() for remark in _REMARK.finditer(maths))})
            for before, after in pairwise([-1, *cuts, len(maths)]):
                piece = maths[before + 1 : after]
                if re.search(r"\d", piece):
                    start = token.start() + before + 1 + len(piece) - len(piece.lstrip())
                    yield Piece(start, start + len(piece.strip()))


def numbers_in(passages: Sequence[Passage]) -> list[NumberStream]:
    """The numbers with commas as separators and, if the text may use them so, in numbers."""
    text = "\n".join(passage.text for passage in passages)
    positions, found = count(), []
    if len(TIGHT_COMMA.findall(text)) > len(re.findall(r"\d\.\d", text)):
        pointed = [one._replace(text=_with_points(one.text)) for one in passages]
        found.append(_numbers(pointed, positions))
    if re.search(r"\d,\d{3}\.\d", text):  # 6,169.28 shows that commas set off thousands
        joined = [one._replace(text=_THOUSANDS.sub("", one.text)) for one in passages]
        found.append(_numbers(joined, positions))
    apart = [one._replace(text=TIGHT_COMMA.sub(", ", one.text)) for one in passages]
    return [*found, _numbers(apart, positions)]


def _with_points(text: str) -> str:
    return TIGHT_COMMA.sub(
        ", ", re.sub(r"(?<![\d.])(?<!\d,)(\d++),(\d++)(?![,.]\d)", r"\1.\2", text)
    )


def _numbers(passages: Sequence[Passage], positions: Iterator[int]) -> NumberStream:
    along: list[FoundNumber] = []
    down: list[Sequence[FoundNumber]] = []
    for k, (line, text) in enumerate(passages):
        counted, is_result = 0, False
        for start, end in pieces(text):
            line, counted = line + text.count(FOLD, counted, start), start
            if _COMPUTED.search(text, start, end) and _COMES_TO.match(text, end):
                is_result = True  # only what the student says it comes to counts
                continue
            array, first = _evaluated(text[start:end]), len(along)
            for i, amount in enumerate(array.entries):
                row = (line, -1 if array.form == "bare" else first + i // array.shape[-1])
                written = Written(amount.value, amount.places)
                says = is_result or amount.is_percentage
                along.append(
                    FoundNumber(float(amount.value), written, says, line, k, next(positions), row)
                )
            if len(array.shape) == 2:
                width = array.shape[1]
                down += [along[first + j :: width] for j in range(width)]
            is_result = False
    return NumberStream(along, down + _columns(along))


def _evaluated(piece: str) -> Array:
    """A piece's values or, where it is part of a formula, its numerals."""
    if re.search(r"[(\[{*/^√±∓]|[-+]\s|\d[-+]", piece):
        try:
            value = readings(piece, is_list=True, has_commas=False)[0]
        except InputError:
            value = None
        if isinstance(value, Amount):
            return Array([value], (1,), "bare")
        if isinstance(value, Array):
            return transposed(value) if value.shape[1:] == (1,) else value
    amounts = [one for found in _NUMERAL.finditer(piece) if (one := _amount(found))]
    return Array(amounts, (len(amounts),), "bare")


def _amount(found: re.Match[str]) -> Amount | None:
    if found["power"]:
        return None
    sign = "-" if found["sign"] else ""
    try:
        amount = numeral(sign + found["digits"])
    except InputError:  # it is too long to be an answer
        return None
    return percentage(amount) if found["percent"] else amount


def _columns(along: Sequence[FoundNumber]) -> list[Sequence[FoundNumber]]:
    """Each line's last number, each line's last but one, and so on: results stand at the right."""
    lines: dict[int, list[FoundNumber]] = defaultdict(list)
    for number in along:
        lines[number.line].append(number)
    widest = min(max(map(len, lines.values()), default=0), _MOST_COLUMNS)
    return [[row[-k] for row in lines.values() if len(row) >= k] for k in range(1, widest + 1)]
