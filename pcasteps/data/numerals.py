"""Numbers as people write them, read exactly and never evaluated."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import filterfalse

from pcasteps import limits
from pcasteps.errors import InputError

_SIGN = "[-+−–‐‑－]"
_MONEY = "[$€£¥₹]"
# The second form of grouping is the Indian one, 12,34,567.
_GROUPED = (
    r"[1-9]\d{0,2}(?P<group>[,.'’\s])\d{3}(?:(?P=group)\d{3})*+|[1-9]\d?(?P<lakh>,)(?:\d\d,)++\d{3}"
)
_NUMERAL = re.compile(
    rf"""(?:(?P<sign>{_SIGN})\s?)?(?:{_MONEY}\s?(?(sign)|(?P<late_sign>{_SIGN})?))?(?=[.,]?\d)
    (?: (?P<top>\d++)\s?[/⁄]\s?(?P<bottom>\d++)
      | (?P<whole>\d*+|{_GROUPED})
        (?:(?!(?P=group))(?P<mark>[.．]|,(?=\d))(?P<places>\d*+))?
        (?:[eE](?P<power_sign>{_SIGN})?(?P<power>\d++))?
    )(?:\s?(?:(?P<percent>%)|{_MONEY}))?""",
    re.VERBOSE,
)
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.([0-9]{1,15}))?")
_EITHER_WAY = re.compile(r"[^\d.,]*[1-9]\d{0,2}([.,])\d{3}[^\d.,]*")
_MISSING = re.compile(
    r"|[-–—.?]+|n[./]?a\.?|<na>|nan|nat|null|none|missing|#n/?[av]|#[a-z/0]+[!?]|#{3,}", re.I
)
# A longer cell is not worth matching; a shorter one gets a message about its digits.
_LONGEST = 100_000

# The numerator and the denominator, not in lowest terms.
Ratio = tuple[int, int]


def is_number(text: str) -> bool:
    """Whether the text has the form of a number, with either decimal mark.

    >>> [is_number(text) for text in ("−3", "1.234,5", "12%", "3 cm")]
    [True, True, True, False]
    """
    return len(text) <= _LONGEST and _NUMERAL.fullmatch(text) is not None


def is_missing(text: str) -> bool:
    """Whether the cell is empty, or holds a sign for no value such as NA or #DIV/0!."""
    return len(text) <= _LONGEST and _MISSING.fullmatch(text) is not None


def is_text(text: str) -> bool:
    return not is_number(text) and not is_missing(text)


def count_numbers(texts: Iterable[str]) -> int:
    return sum(map(is_number, texts))


def doubtful_mark(text: str) -> str | None:
    """The mark in a number such as 1,234, which could set off decimals or thousands."""
    match = _EITHER_WAY.fullmatch(text)
    return match[1] if match else None


def proven_marks(texts: Iterable[str]) -> set[str]:
    """The decimal marks that these numbers show to be in use.

    >>> proven_marks(["1,234", "7", "1.000.000"])
    {','}
    """
    marks = set()
    for match in filter(None, map(_NUMERAL.fullmatch, filterfalse(doubtful_mark, texts))):
        marks.add(match["mark"] or {",": ".", ".": ","}.get(match["group"] or match["lakh"], ""))
    return marks & {".", ","}


def ratio(text: str, thousands: str = "") -> Ratio:
    """The value of a number. A doubtful mark is a decimal mark unless it is `thousands`.

    The message of the error that this raises has no place yet.

    >>> ratio("12.5%"), ratio("1,234"), ratio("1,234", thousands=",")
    ((125, 1000), (1234, 1000), (1234, 1))
    """
    doubtful = thousands and doubtful_mark(text) == thousands
    match = _NUMERAL.fullmatch(text.replace(thousands, "") if doubtful else text)
    if match is None:
        raise InputError("numbers.not_a_number", text=text)
    places, bottom = match["places"] or "", match["bottom"] or "1"
    whole = match["top"] or match["whole"].replace(match["group"] or match["lakh"] or " ", "")
    if max(len(whole) + len(places), len(bottom)) > limits.NUMBER_DIGITS:
        raise InputError("numbers.too_many_digits", text=text, most=limits.NUMBER_DIGITS)
    exponent = (match["power"] or "").lstrip("0") or "0"
    if len(exponent) > limits.NUMBER_DIGITS or int(exponent) > limits.EXPONENT:
        raise InputError("numbers.large_exponent", text=text, most=limits.EXPONENT)
    if int(bottom) == 0:
        raise InputError("numbers.divides_by_zero", text=text)
    power = _sign(match["power_sign"]) * int(exponent) - len(places)
    if match["percent"]:
        power -= 2
    top = _sign(match["sign"] or match["late_sign"]) * int(whole + places)
    return (top * 10**power, int(bottom)) if power >= 0 else (top, int(bottom) * 10**-power)


def estimates(texts: Iterable[str], thousands: str = "") -> Iterator[tuple[float, float]]:
    """Each number, and the worth of its last place. Floats are enough to judge what a row is."""
    for text in texts:
        if thousands != "." and (plain := _PLAIN.fullmatch(text)):  # the usual case, for speed
            yield float(text), 0.1 ** len(plain[1] or "")
            continue
        with suppress(InputError):
            top, bottom = ratio(text, thousands)
            yield top / bottom, 1 / bottom


def _sign(symbol: str | None) -> int:
    return 1 if symbol in (None, "+") else -1
