"""How a number is spelt: as a decimal, as a fraction, or with a power of ten."""

from pcasteps.working.expressions import Number
from pcasteps.working.rational import decimal, places_of

MOST_LEADING_ZEROS, MOST_TRAILING_ZEROS = 4, 12  # more than these are too many to count
MOST_PLAIN_PLACES = 10


def numeral(number: Number) -> tuple[str, str, int]:
    """The digits, the denominator if it is a fraction, and the exponent if it needs one.

    >>> from sympy import QQ
    >>> numeral(Number(QQ(-2, 3))), numeral(Number(QQ(3, 2 * 10**12), places=14))
    (('-2', '3', 0), ('1.50', '', -12))
    """
    value, places = number.value, number.places
    if places is None:
        if value.denominator == 1:
            return _whole(str(value.numerator))
        places = places_of(value)
        if places is None:
            return str(value.numerator), str(value.denominator), 0
    text = decimal(value, places)
    if places <= MOST_PLAIN_PLACES or not (
        value and text.lstrip("-").startswith("0." + "0" * (MOST_LEADING_ZEROS + 1))
    ):
        return text, "", 0
    figures = text.lstrip("-0.")
    return _scientific(value < 0, figures), "", len(figures) - places - 1


def percentage(share: Number) -> str:
    """A share, which has at least two places, as a percentage with the same figures."""
    places = places_of(100 * share.value) if share.places is None else share.places - 2
    return decimal(100 * share.value, 1 if places is None else places)


def _whole(text: str) -> tuple[str, str, int]:
    figures = text.lstrip("-")
    if not figures.endswith("0" * (MOST_TRAILING_ZEROS + 1)):
        return text, "", 0
    return _scientific(text[0] == "-", figures.rstrip("0")), "", len(figures) - 1


def _scientific(is_negative: bool, figures: str) -> str:
    sign = "-" if is_negative else ""
    return f"{sign}{figures[0]}.{figures[1:]}".rstrip(".")
