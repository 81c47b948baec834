"""A value in a question, kept in the form that it was typed in: 1/√2 stays 1/√2."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from lark import Token
from sympy import QQ

from pcasteps.answers.amounts import numeral
from pcasteps.answers.grammar import DEEPEST, Node, parsed
from pcasteps.engine.givens import Typed
from pcasteps.errors import InputError
from pcasteps.limits import DEGREE, EXPONENT
from pcasteps.working.expressions import Expr, Kind, Number, Root, Sum, Symbol, given
from pcasteps.working.rational import magnitude
from pcasteps.working.substitution import Letter, degree, nodes

HIGHEST_POWER = DEGREE
MOST_PARTS, MOST_ROOTS = 50, 6
_NOTHING = QQ(1, 10**150)  # as near to 0 as √2·√2 − 2 comes out

# A letter, with any subscript. The e of 1e-3 and the word of a LaTeX fraction are not letters.
_LETTER = re.compile(r"frac|(?<=[\d.])[eE](?=[-+]?\d)|([^\W\d_ᵀ])(?:_?(\{\d\d?\}|\d\d?(?![\d.])))?")
_PRINTABLE = re.compile("[A-Za-zα-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩ]")
_WORD = re.compile(r"(?!frac)[A-Za-z]{3,}")


class Listed(NamedTuple):
    """Values side by side. The `form` is "row" or "rows" as they are separated, and then "round"
    or "square" once they are in brackets."""

    parts: Sequence["Typed | Listed"]
    form: str

    @property
    def is_flat(self) -> bool:
        return all(isinstance(part, Typed) for part in self.parts)

    @property
    def rows(self) -> list[list[Typed]]:
        """Those of a table. They may differ in length, as in a triangle."""
        rows = [part.parts if isinstance(part, Listed) else [part] for part in self.parts]
        if not all(isinstance(entry, Typed) for row in rows for entry in row):
            raise InputError("answers.uneven_rows")
        return [[entry for entry in row if isinstance(entry, Typed)] for row in rows]


def as_typed(text: str, is_list: bool = True) -> Typed | Listed:
    """
    >>> [entry.value.value for entry in as_typed("(3, -4)/5").parts] == [QQ(3, 5), QQ(-4, 5)]
    True
    """
    if word := _WORD.search(text.replace("frac", " ")):
        raise InputError("answers.not_a_number", text=word[0])
    letters = [Symbol(*letter) for letter in letters_of(text)]
    if odd := [x.name for x in letters if not _PRINTABLE.fullmatch(x.name)]:
        raise InputError("answers.not_a_number", text=odd[0])
    # The grammar has one unknown, so each letter stands as that, and is put back in its turn.
    tree = parsed(_LETTER.sub(lambda found: "(λ)" if found[1] else found[0], text), is_list)
    return _Reading(iter(letters)).value(tree)


def one_value(text: str) -> Expr:
    value = as_typed(text, is_list=False)
    if isinstance(value, Listed):
        raise InputError("answers.not_one_number")
    return value.value


def letters_of(text: str) -> list[Letter]:
    return [
        (found[1], (found[2] or "").strip("{}")) for found in _LETTER.finditer(text) if found[1]
    ]


def as_a_letter(text: str) -> Letter:
    """Any other text gives an empty name."""
    letters = letters_of(text) if _LETTER.fullmatch(text.strip()) else []
    return letters[0] if letters else ("", "")


class _Reading(NamedTuple):
    letters: Iterator[Symbol]

    def value(self, node: Node, depth: int = 0) -> Typed | Listed:
        if depth > 3 * DEEPEST:
            raise InputError("answers.too_deep")
        if isinstance(node, Token):
            if node.type == "UNKNOWN":
                return Typed(next(self.letters))
            amount = numeral(str(node))
            return Typed(given(amount.value), amount.places)
        signs: list[str] = [""]  # those before each part, and after the last
        parts = []
        for child in node.children:
            if isinstance(child, Token) and child.type in ("SIGN", "TIMES", "MARK"):
                signs[-1] += child
            else:
                parts.append(self.value(child, depth + 1))
                signs.append("")
        if any(mark in sign for sign in signs for mark in "±∓"):
            raise InputError("answers.open_sign")
        return _combined(str(node.data), signs, parts)


def _combined(kind: str, signs: list[str], parts: list[Typed | Listed]) -> Typed | Listed:
    first = parts[0]
    if kind in ("row", "rows"):
        return Listed(parts, kind)
    if kind in ("round", "square"):
        is_bare = isinstance(first, Listed) and first.form == "row"
        return first._replace(form=kind) if isinstance(first, Listed) and is_bare else first
    if kind == "marked":
        return _transposed(first) if signs[-1] == "ᵀ" else _each(first, "%", Typed(given(QQ(100))))
    if kind == "sum" and len(parts) == 1:
        return _each(first, "-", first) if signs[0] == "-" else first
    if kind == "product":
        for before, sign, part in zip(signs, signs[1:], parts[1:], strict=False):
            if "/" in before and not sign and isinstance(part, Typed):
                raise InputError("answers.doubtful_division")
            part = _each(part, "-", part) if "-" in sign else part
            is_factor = isinstance(part, Listed) and "/" not in sign
            first = (
                _each(part, "*", first)
                if is_factor
                else _each(first, "/" if "/" in sign else "×", part)
            )
        return first
    values = [_single(part) for part in parts]
    if kind == "sum":
        terms = zip(signs, values, strict=False)
        return _checked(Sum([(-1 if sign == "-" else 1, value) for sign, value in terms]))
    if kind == "fraction":
        return _each(first, "/", parts[1])
    if kind == "root":
        return _root(values[0])
    return _power(values[0], values[1], is_negative=signs[1] == "-")


def _each(value: Typed | Listed, operation: str, other: Typed | Listed) -> Typed | Listed:
    """Each entry negated, as a percentage, or times or over the `other` value."""
    if isinstance(value, Listed):
        return value._replace(parts=[_each(part, operation, other) for part in value.parts])
    entry = value.value
    if operation == "-":
        return value._replace(value=given(-entry.value) if isinstance(entry, Number) else -entry)
    by = _single(other)
    if operation in "/%" and by.value is not None and abs(by.value) < _NOTHING:
        raise InputError("answers.divides_by_zero")
    if entry.is_exactly(0):
        return Typed(entry)
    if operation == "%" and isinstance(entry, Number):
        return Typed(given(entry.value / 100), None if value.places is None else value.places + 2)
    if operation in "/%":
        return _checked(entry / by)
    return _checked(entry * by if operation == "×" else by if entry.is_exactly(1) else by * entry)


def _single(value: Typed | Listed) -> Expr:
    if isinstance(value, Listed):
        raise InputError("answers.list_for_number")
    return value.value


def _root(value: Expr) -> Typed:
    if value.value is not None and value.value < 0:
        raise InputError("answers.negative_root")
    return _checked(Root(value))


def _power(base: Expr, exponent: Expr, is_negative: bool) -> Typed | Listed:
    """Whole powers up to the fourth, a square root, and any power of 10."""
    power = exponent.value
    most = EXPONENT if base.is_exactly(10) else HIGHEST_POWER
    if (
        power is None
        or not 0 < abs(power) <= most
        or (power.denominator > 1 and 2 * abs(power) != 1)
    ):
        raise InputError("givens.power", most=HIGHEST_POWER)
    raised = _root(base) if power.denominator > 1 else _checked(base ** abs(int(power.numerator)))
    if base.is_exactly(10) and power.denominator == 1:
        raised = Typed(given(raised.value.value))
    return _each(Typed(given(QQ(1))), "/", raised) if is_negative != (power < 0) else raised


def _checked(value: Expr) -> Typed:
    """Powers of powers would soon be too long to work with."""
    if value.kind is not Kind.RATIONAL:
        check_is_short(value)
    number = value.value
    if number and (
        abs(magnitude(number)) > 2 * EXPONENT or number.denominator.bit_length() > 20_000
    ):
        raise InputError("answers.out_of_range")
    return Typed(value)


def check_is_short(value: Expr) -> None:
    """Of a value with letters or roots, which sympy will have to multiply out."""
    if next(islice(nodes(value), MOST_PARTS, None), None) or degree(value, Root) > MOST_ROOTS:
        raise InputError("givens.long_entry")
    if degree(value, Symbol) > DEGREE:
        raise InputError("givens.degree", most=DEGREE)


def _transposed(value: Typed | Listed) -> Listed:
    if isinstance(value, Typed):
        raise InputError("answers.transposed_number")
    if value.is_flat:
        return value
    if len(set(map(len, value.rows))) > 1:
        raise InputError("answers.uneven_rows")
    return Listed([Listed(column, "row") for column in zip(*value.rows, strict=True)], "rows")
