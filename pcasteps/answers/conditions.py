"""What a question says of its letters: conditions such as `0 < r < 1`, and values."""

import operator
import re
import unicodedata
from collections.abc import Mapping
from itertools import pairwise

from pcasteps.answers.as_typed import as_a_letter, check_is_short, one_value
from pcasteps.answers.evaluation import TIGHT_COMMA
from pcasteps.answers.grammar import breaks
from pcasteps.answers.markup import plain
from pcasteps.engine.givens import Question, Typed
from pcasteps.errors import InputError, OptionError
from pcasteps.working.expressions import Expr, Kind, given
from pcasteps.working.lines import Line
from pcasteps.working.substitution import Letter, letters_in, substituted
from pcasteps.working.surds import exact_form

MOST_CONDITIONS = 12
_HOLDS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge, "≠": operator.ne}
_SPELLINGS = {"≤": r"<=|\\leq?\b", "≥": r">=|\\geq?\b", "≠": r"!=|\\neq?\b"}
_RELATION = re.compile(f"([{''.join(_HOLDS)}])")
_GREEK = {unicodedata.name(x).split()[-1].lower(): x for x in "αβγδεθκμρστφω"}
_GREEK_NAME = re.compile(rf"\\?(?<![A-Za-z])((?:{'|'.join(_GREEK)})++)(?![A-Za-z])")


def in_letters(text: str) -> str:
    r"""
    >>> in_letters(r"S = sigma^2 [1 \rho; rho c(1+r)], r >= 0")
    'S = σ^2 [1 ρ; ρ c*(1+r)], r ≥ 0'
    """
    text = _GREEK_NAME.sub(
        lambda names: re.sub("|".join(_GREEK), lambda name: _GREEK[name[0]], names[1]), text
    )
    for sign, spellings in _SPELLINGS.items():
        text = re.sub(spellings, sign, text)
    return re.sub(r"\bc(?=\([^(),]{1,99}\))", "c*", text)  # and not R's c(1, 2)


def conditions_apart(text: str, decimal: str | None) -> tuple[str, list[Line]]:
    """A line without its conditions, and those.

    >>> rest, conditions = conditions_apart("S = [a b; b a] with a, b > 0 and |b| < a", None)
    >>> rest, [one.relations for one in conditions]
    ('S = [a b; b a]', [('>',), ('>',), ('<', '<')])
    """
    if not _RELATION.search(text) or re.search("= ?<|<- ", text):  # a vector, or R's arrow
        return text, []
    text = TIGHT_COMMA.sub(".", text) if decimal == "comma" else text
    text = re.sub(r",? (?:with|where) ", "; ", re.sub(",? and ", ", ", text))
    cuts = [-1, *(at for at in breaks(text) if text[at] in ",;"), len(text)]
    rest: list[str] = []
    chains: list[str] = []
    for piece in (text[a + 1 : b + 1] for a, b in pairwise(cuts)):
        if not (sign := _RELATION.search(piece)):
            rest.append(piece)
            continue
        shared = 0  # the a of "a, b > 0", unless it is the end of a list that is given
        while shared < len(rest) and as_a_letter(plain(rest[-1 - shared]).removesuffix(","))[0]:
            shared += 1
        before, piece = rest[: len(rest) - shared], piece.rstrip(" ,;.")
        if not before or re.search(r"(;|[])] *,)$", before[-1]):
            chains += [one[:-1] + piece[sign.start() :] for one in rest[len(before) :]]
            rest = before
        chains.append(piece)
        if len(chains) > MOST_CONDITIONS:
            break
    if sum(len(_RELATION.findall(chain)) for chain in chains) > MOST_CONDITIONS:
        raise OptionError("givens.too_involved")
    return "".join(rest).strip(" ,;"), list(map(_chain, chains))


def _chain(text: str) -> Line:
    parts = _RELATION.split(re.sub(r"^ *\|([^|]+)\| *([<≤])(.+)", r"-(\3)\2\1\2\3", text))
    sides = (re.sub(r"^-\( *([\w.]+) *\)$", r"-\1", part) for part in parts[::2])
    return Line(tuple(one_value(plain(side).strip()) for side in sides), tuple(parts[1::2]))


def with_values(question: Question, values: Mapping[Letter, Expr]) -> Question:
    """Put in each value, and keep the conditions that are still about letters."""
    givens, conditions = question
    values = dict(values)
    if len(values) > MOST_CONDITIONS or len(conditions) > MOST_CONDITIONS:
        raise OptionError("givens.too_involved")
    while values:
        one = dict([values.popitem()])
        values = {letter: _put_in(x, one) for letter, x in values.items()}
        givens = {
            name: {at: Typed(_put_in(x.value, one), x.places) for at, x in entries.items()}
            for name, entries in givens.items()
        }
        conditions = [c._replace(sides=tuple(_put_in(x, one) for x in c.sides)) for c in conditions]
    question = Question(givens, [c for c in conditions if letters_in(*c.sides)])
    for sides, relations in conditions:
        for letter in set(letters_in(*sides)) - set(letters_in(*question.entries)):
            raise OptionError("givens.stray_letter", letter="".join(letter))
        for a, relation, b in zip(sides, relations, sides[1:], strict=False):
            if not letters_in(a, b) and not _HOLDS[relation](exact_form(a - b).value, 0):
                raise OptionError("givens.not_met")
    return question


def _put_in(expr: Expr, value: Mapping[Letter, Expr]) -> Expr:
    if expr.value is not None:
        return expr
    try:
        check_is_short(expr := substituted(expr, value))
    except (ZeroDivisionError, ValueError, InputError):
        raise OptionError("givens.bad_value", letter="".join(*value)) from None
    return given(expr.value) if expr.kind is Kind.RATIONAL else expr
