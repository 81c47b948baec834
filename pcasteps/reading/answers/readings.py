"""What a value can mean. There are two readings if a comma could be a decimal mark."""

import re

from pcasteps.errors import InputError
from pcasteps.reading.answers.amounts import Amount, numeral
from pcasteps.reading.answers.arrays import Array
from pcasteps.reading.answers.evaluation import Evaluation, Rounding, Value
from pcasteps.reading.answers.grammar import parsed
from pcasteps.reading.numerals import doubtful_mark

AS_SHOWN = Rounding()
TIGHT_COMMA = re.compile(r"(?<=\d),(?=\d)")
_NUMERAL = r"-?[0-9]++(?:\.[0-9]++)?"
PLAIN = re.compile(
    rf"(?:(?P<square>\[)|(?P<round>\())?(?P<rows>{_NUMERAL}(?:[,;]? {_NUMERAL})*+)"
    r"(?(square)\]|(?(round)\)))"
)


def shows_decimal_commas(text: str) -> bool:
    """Whether a whole sheet has no decimal point, and a comma that can't set off thousands."""
    has_comma = re.search(r"(?<![\d,])0,\d\d|\d,\d{4}|= *-?\d+,\d\d? *$", text, re.M)
    return bool(has_comma) and not re.search(r"\d\.\d", text)


def readings(
    text: str, is_list: bool, has_commas: bool, rounding: Rounding = AS_SHOWN
) -> tuple[Value, ...]:
    """The value with its commas as separators, then as decimal marks, as far as each makes sense.

    >>> [type(value).__name__ for value in readings("8,5", False, False)]
    ['Array', 'Amount']
    """
    if is_list and rounding is AS_SHOWN and (plain := _plain_list(text)):
        return (plain,)
    spellings = [text]
    if TIGHT_COMMA.search(text) and not re.search(r"\d\.\d|,\d++,\d", text):
        numbers = re.findall(r"(?<!\d)\d++,\d++", text)
        if has_commas or ";" in text or not all(map(doubtful_mark, numbers)):
            spellings.append(TIGHT_COMMA.sub(".", text))
    values, errors = [], []
    for spelling in spellings:
        try:
            values.append(_value(spelling, is_list, rounding))
        except InputError as error:
            errors.append(error)
    if not values:
        raise errors[-1]
    return tuple(values)


def _value(text: str, is_list: bool, rounding: Rounding) -> Value:
    """A number with ± is its two values, the larger first. A list takes the upper sign."""
    tree = parsed(text, is_list)
    value = Evaluation(len(text), rounding).value(tree)
    if isinstance(value, Amount) and ("±" in text or "∓" in text):
        other = Evaluation(len(text), rounding, upper_sign=False).value(tree)
        assert isinstance(other, Amount)
        return Array(sorted((value, other), key=lambda a: -a.value), (2,), "±")
    return value


def _plain_list(text: str) -> Array | None:
    """Most answers are bare numerals in a list or a matrix, and need no parser."""
    if not (found := PLAIN.fullmatch(text)) or " " not in text:
        return None
    rows = [re.split(",? ", row) for row in found["rows"].split("; ")]
    numbers = [numeral(cell) for row in rows for cell in row]
    if len(rows) == 1:
        form = "square" if found["square"] else "round" if found["round"] else "bare"
        return Array(numbers, (len(numbers),), form)
    is_matrix = len(set(map(len, rows))) == 1 < len(rows[0])
    return Array(numbers, (len(rows), len(rows[0])), "rows") if is_matrix else None
