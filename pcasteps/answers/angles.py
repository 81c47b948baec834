"""An angle's unit. It is marked in degrees, unless it has π in it or says that it is in radians."""

import re
from typing import NamedTuple

from pcasteps.answers.amounts import Amount, numeral, reciprocal, times

PI = "3.14159265358979323846"
_DEGREES_IN_A_RADIAN = times(numeral("180"), reciprocal(numeral(PI)))

_PI = re.compile(r"π|\\?(?<![A-Za-z])[Pp]i(?![A-Za-z])")
_RAD = r"(?:in )?rad(?:ian)?s?\b"
_RADIANS = re.compile(rf" ?{_RAD}$")
_DEGREES = re.compile(r" ?(?:°|\^\{?(?:\\circ|o)\}?|deg(?:rees)?)$")
_OVER_PI = re.compile(rf"(?:/ ?|\}}\{{)(?:{_PI.pattern})")  # as in 0.524 × 180/π
_VALUE = re.compile(
    rf"(?: *+(?:[-+*/√\d(){{}}]|[.,](?=\d)|frac|{_PI.pattern})(?! ?(?<=\s\()))++(?: *+{_RAD})?"
    r"(?=\s*(?:$|[,;.⟹(])|\s+[^\W\d_]{2})"
)
_IN_BRACKETS = re.compile(rf"(?<=[\dπ)}}]) ?\(({_RAD})\)")
_AGAIN = re.compile(rf"(?<=°) \([-\d.,/ ]{{0,20}}(?:{_PI.pattern}|{_RAD})[\d/ rad]{{0,9}}\)")
_ROUNDED = re.compile(
    rf"(?:{_PI.pattern})(?: ?/ ?|\}}\{{)\d{{1,3}}\}}? ?[=≈] ?-?[0-6][.,]\d++(?= ?(?:$|[,;.]))"
)


class Angle(NamedTuple):
    """Its `text` has no unit, and a number in place of π."""

    text: str
    is_in_radians: bool

    def in_degrees(self, value: Amount) -> Amount:
        return times(value, _DEGREES_IN_A_RADIAN) if self.is_in_radians else value


def read_angle(text: str) -> Angle:
    """
    >>> read_angle("30°"), read_angle("0.524 rad"), read_angle("π/6").is_in_radians
    (Angle(text='30', is_in_radians=False), Angle(text='0.524', is_in_radians=True), True)
    """
    has_pi = _PI.search(text) and not (_OVER_PI.search(text) or _DEGREES.search(text))
    number = _PI.sub(f"({PI})", _RADIANS.sub("", _DEGREES.sub("", text)))
    return Angle(number, bool(has_pi or _RADIANS.search(text)))


def length_in_radians(side: str) -> int | None:
    """How much of a text is a value with π or "rad", if it starts with one.

    >>> length_in_radians("π/6, so"), length_in_radians("30, so")
    (3, None)
    """
    value = _VALUE.match(side)
    is_marked = value and (_PI.search(value[0]) or _RADIANS.search(value[0]))
    return value.end() if value and is_marked else None


def with_radians_kept(text: str) -> str:
    """In brackets, the unit would be taken for a remark. A rounded value keeps the unit of the one
    before it, and radians in brackets after degrees are a remark.

    >>> with_radians_kept("π/6 ≈ 0.524"), with_radians_kept("30° (0.524 rad)")
    ('π/6 ≈ 0.524 rad', '30°')
    """
    return _ROUNDED.sub(r"\g<0> rad", _AGAIN.sub("", _IN_BRACKETS.sub(r" \1", text)))
