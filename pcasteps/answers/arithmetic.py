"""Lines of arithmetic: whether one side of `=` or `≈` follows from the other."""

import re
from collections.abc import Iterator, Sequence

from pcasteps.answers.amounts import Amount, Array, negated
from pcasteps.answers.evaluation import AS_SHOWN, Rounding, Value, readings
from pcasteps.answers.number_stream import Piece, pieces
from pcasteps.errors import InputError

_WHOLE = re.compile(r"(?<![\d.^])\d++(?!\.)")
_THOUSANDS = re.compile(r"(?<![\d.(\[])[1-9]\d{0,2},\d{3}(?!\d)")
_CALCULATOR = 1e-12  # the relative error that a calculator's own rounding may leave
# A word that changes the value beside it, as in "half of 3 + 1" or "2 times 4".
_OPERATION = r"(?i:of|by|from|de|di|von|aus|times|over|plus|minus|twice|half|root|det|tr|squared)"
_WORD = rf"(?!{_OPERATION}\b)[^\W\d_]{{2,}}"
_OPENS = re.compile(
    rf"(?:^|[=≈⟹,;]|\.\s|(?<![\d)] ):\s|(?<!\S)\()\s*$|(?P<word>(?<!\S){_WORD} |\|\s*)$"
)
_CLOSES = re.compile(rf"\s*(?:$|[=≈⟹,;.|]|\)(?![-+*/^ ]*[\d(]))| \(| {_WORD}(?![\w(^{{])")
_LIST = re.compile(r",?\s*")

Outcome = tuple[bool, float | None]


def steps(text: str, has_commas: bool) -> Iterator[tuple[int, Outcome]]:
    """Each step that has only numbers on both sides, and where in the text its result starts.

    >>> list(steps("so 14 + 23 = 38, and 2x + 1 = 5", False))
    [(13, (False, 37.0))]
    """
    if "=" not in text and "≈" not in text:
        return
    found = list(pieces(text))
    for k in range(1, len(found)):
        if text[found[k - 1].end : found[k].start].strip() not in ("=", "≈"):
            continue
        # A side is one piece, or a list of them.
        first, last = k - 1, k
        while first > max(0, k - 30) and _are_listed(text, found[first - 1], found[first]):
            first -= 1
        while last < min(len(found) - 1, k + 30) and _are_listed(text, *found[last : last + 2]):
            last += 1
        lefts = (Piece(found[j].start, found[k - 1].end) for j in sorted({k - 1, first}))
        rights = [Piece(found[k].start, found[j].end) for j in sorted({k, last})]
        outcomes = [
            redone(text[left.start : left.end], text[right.start : right.end], has_commas)
            for left in lefts
            for right in rights
            if _is_whole_left(text, left) and _CLOSES.match(text, right.end)
        ]
        if compared := sorted(filter(None, outcomes), key=lambda outcome: not outcome[0]):
            yield found[k].start, compared[0]


def _are_listed(text: str, one: Piece, next_one: Piece) -> bool:
    return bool(_LIST.fullmatch(text, one.end, next_one.start))


def _is_whole_left(text: str, piece: Piece) -> bool:
    """Not if it is the end of a formula, as in "n - 1 = 3", or a label, as in "row 1 = 5"."""
    before, side = text[max(0, piece.start - 30) : piece.start], text[piece.start : piece.end]
    if not (opening := _OPENS.search(before)):
        return False
    if before.rstrip().endswith(("=", "≈")):
        return True
    is_label = re.fullmatch(r"-?[\d.,]+%?|[(\[{](?:[\d.,; ]|(?<!\d)-(?! ))*[)\]}]", side)
    is_attached = opening["word"] and re.match(r"[-+*/^]|\d+ [^-+*/]", side)
    return not (is_label or is_attached)


def redone(left: str, right: str, has_commas: bool) -> Outcome | None:
    """Whether some rounding explains the step and, if none does, what its left side comes to.

    It is None unless both sides are numbers, or lists of one shape.

    >>> redone("63.25 - 26.041", "37.208", False), redone("14 + 23", "38", False)
    ((True, None), (False, 37.0))
    """
    if not has_commas and _THOUSANDS.search(f"{left} {right}"):
        return None
    verdict = _compared(left, right, has_commas, AS_SHOWN, AS_SHOWN)
    if verdict is None or verdict[0]:
        return verdict
    # Roots, products and quotients may have been rounded on the way, as finely as the result.
    places = min(max([2, *map(len, re.findall(r"[.,](\d+)", right))]), 40)
    # A whole number that first appears on the right may be a rounded one.
    is_inexact = re.search(r"[.√/]|frac|\d,\d", left)
    wholes = frozenset(_WHOLE.findall(right) if is_inexact else ()) - set(_WHOLE.findall(left))
    for spelling in {left, left.removeprefix("- ")}:  # a dash may be the bullet of a list
        lenient = _compared(spelling, right, has_commas, Rounding(places), Rounding(None, wholes))
        if lenient and lenient[0]:
            return lenient
    return verdict


def _compared(
    left: str, right: str, has_commas: bool, before: Rounding, after: Rounding
) -> Outcome | None:
    verdict = None
    for is_list in (False, True):
        try:
            lefts = readings(left, is_list, has_commas, before)
            rights = readings(right, is_list, has_commas, after)
        except InputError:
            continue
        for a in lefts:
            for b in rights:
                if not (pairs := _pairs(a, b, "±" in left + right)):
                    continue
                wrong = next((x for x, y in pairs if not _agree(x, y)), None)
                if wrong is None:
                    return True, None
                verdict = verdict or (False, -wrong.size if wrong.value < 0 else wrong.size)
    return verdict


def _pairs(a: Value, b: Value, has_both_signs: bool) -> Sequence[tuple[Amount, Amount]]:
    if isinstance(a, Amount) and isinstance(b, Amount):
        return [(a, b)]
    if not (isinstance(a, Array) and isinstance(b, Array) and a.shape == b.shape):
        return []
    if "±" in (a.form, b.form):
        a, b = (x._replace(entries=sorted(x.entries, key=lambda e: -e.value)) for x in (a, b))
    elif (
        has_both_signs
        and sum(x.value * y.value for x, y in zip(a.entries, b.entries, strict=True)) < 0
    ):
        b = b._replace(entries=[negated(y) for y in b.entries])
    return list(zip(a.entries, b.entries, strict=True))


def _agree(a: Amount, b: Amount) -> bool:
    if b.is_percentage and not a.is_percentage and _overlap(a, b, 100):  # 0.5 × 100 = 50%
        return True
    return _overlap(a, b, 1)


def _overlap(a: Amount, b: Amount, scale: int) -> bool:
    slack = b.slack if b.places is None else max(b.slack, 0.5 * 10.0**-b.places)
    room = a.slack + scale * slack + _CALCULATOR * a.size
    return Amount(a.value - scale * b.value).size <= room
