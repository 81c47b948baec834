"""What a report shows of an item: the values as read, the right ones, the slips, the working."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor, isfinite, log10
from typing import NamedTuple

from sympy import QQ

from pcasteps.engine.derivation import derive
from pcasteps.engine.eigenvectors import Eigenvectors
from pcasteps.engine.quantities import Index, quantity
from pcasteps.engine.result import Result
from pcasteps.engine.spectrum import inner
from pcasteps.engine.trace import Step, Trace
from pcasteps.engine.truth import BY_HAND, Truth
from pcasteps.marking.marks import Item
from pcasteps.mistakes.catalogue import MISTAKES
from pcasteps.reading.answers.sheet import Written
from pcasteps.working.expressions import Matrix, Number
from pcasteps.working.lines import settle
from pcasteps.working.rational import Rational, decimal, magnitude

FLOAT_FIGURES = 13  # those of a float that the working can't have spoilt
MOST_SLIPS = 3  # more wrong entries than this are no slip


class Slip(NamedTuple):
    """A wrong entry. Its `kind` is "sign", "power" of ten, "digits" swapped, or None."""

    at: Index
    written: Number
    expected: Number
    allowed: Number
    kind: str | None


def as_read(item: Item) -> dict[Index, Number]:
    """The student's values. An expression is shown by its value."""
    return {at: _shown(written) for at, written in _entries(item).items()}


def expected_values(item: Item) -> dict[Index, Number]:
    """What each entry was compared with, to the places written."""
    if not item.nearest or item.form or not isfinite(sum(item.nearest.expected)):
        return {}
    values = item.nearest.expected
    noise = max(map(abs, values)) / 10**FLOAT_FIGURES
    return {
        at: _rounded(value if abs(value) > noise else 0, written)
        for (at, written), value in zip(_entries(item).items(), values, strict=True)
    }


def differs(item: Item) -> bool:
    """Whether an answer is anything but what it was compared with, correctly rounded."""
    if not item.nearest:
        return False
    pairs = zip(_entries(item).values(), item.nearest.expected, strict=True)
    return any(
        abs(float(one.value) - value) > 0.501 * 10.0 ** -(4 if one.places is None else one.places)
        for one, value in pairs
    )


def is_plain(item: Item) -> bool:
    """Whether the mistake can be put to the student as a fact. One that lies in a step which they
    didn't write down can't be, if only a direction or a share points to it."""
    row = quantity(item.quantity)
    is_in_this_step = bool(item.mistake and row.stage in MISTAKES[item.mistake].stages)
    return is_in_this_step or item.check == "coarse" or row.is_telling


def true_values(item: Item, truth: Truth) -> dict[Index, Number]:
    """The truth for each entry given, to the places written and with the student's sign."""
    entries, row = _entries(item), quantity(item.quantity)
    try:
        values = {at: row.true(truth, at) for at in entries}
    except IndexError:  # the answer has the wrong shape, or the truth has no such part
        return {}
    if row.has_free_sign:
        for column in {at[1:] for at in values}:
            mine = [at for at in values if at[1:] == column]
            if inner([values[at] for at in mine], [entries[at].value for at in mine]) < 0:
                values |= {at: -values[at] for at in mine}
    return {
        at: truth.quoted(value, min(_places(entries[at], value), truth.sure - 9))
        for at, value in values.items()
    }


def slips(item: Item) -> list[Slip]:
    """The wrong entries, if they are few. A pair that mirror each other counts once."""
    expected, read = expected_values(item), as_read(item)
    if not (item.nearest and expected):
        return []
    places, row = list(read), quantity(item.quantity)
    off = {places[k]: item.nearest.allowed[k] for k in item.nearest.off}
    if row.is_symmetric:
        mirrored = [at for at in off if at[0] > at[1] and at[::-1] in off]
        off = {at: a for at, a in off.items() if at not in mirrored or _differ(read, at)}
    if len(off) > (1 if row.is_vector else MOST_SLIPS) or not isfinite(sum(off.values())):
        return []
    return [
        Slip(at, read[at], expected[at], in_figures(near), _kind(read[at], expected[at], near))
        for at, near in off.items()
    ]


def as_matrix(values: Mapping[Index, Number], name: str) -> Matrix | None:
    """A small matrix of which at least half was given."""
    size = max(max(at, default=0) for at in values) + 1
    if not quantity(name).is_symmetric or not 1 < size <= 2 * BY_HAND:
        return None
    rows = [[values.get((i, j)) or values.get((j, i)) for j in range(size)] for i in range(size)]
    filled = [[entry for entry in row if entry] for row in rows]
    return Matrix(filled) if filled == rows else None


def rows_of(values: Mapping[Index, Number], name: str) -> list[list[Number]]:
    """A matrix row by row, scores component by component, and anything else as one row."""
    rows: dict[Index, list[Number]] = {}
    by_column = quantity(name).axes[:1] == ("point",)
    for at, value in values.items():
        rows.setdefault(at[1:] if by_column else at[:-1], []).append(value)
    return list(rows.values())


def in_figures(value: float, figures: int = 2) -> Number:
    """A tolerance or an angle, which needs only a few."""
    places = max(0, figures - 1 - floor(log10(value))) if value else 0
    return Number(QQ(round(Fraction(value) * 10**places), 10**places))


def worked_step(item: Item, truth: Truth) -> tuple[Trace, Sequence[Step]]:
    """The solution, and the part of it in which this item is worked."""
    problem, row = truth.problem._replace(components=None, keep=None), quantity(item.quantity)
    if "point" in row.axes and item.reported and problem.points:
        given = max(at[1] for at in item.reported.entries) + 1
        problem = problem._replace(components=min(given, problem.size))
    trace = derive(problem)
    step = next((s for name in row.steps for s in trace.steps if s.id == name), None)
    if isinstance(step, Result):
        step = step._replace(id="shares")
    if isinstance(step, Eigenvectors) and row.component is not None:
        k = row.component + 1
        step = step._replace(spaces=[s for s in step.spaces if k in (v.number for v in s.vectors)])
    return trace, [step] if step else []


def _entries(item: Item) -> dict[Index, Written]:
    return dict(sorted(item.reported.entries.items())) if item.reported else {}


def _differ(values: Mapping[Index, Number], at: Index) -> bool:
    return bool(values[at].value != values[at[::-1]].value)


def _kind(written: Number, expected: Number, allowed: float) -> str | None:
    mine, right = float(written.value), float(expected.value)
    if not (mine and right):
        return None
    if abs(mine + right) <= allowed:
        return "sign"
    power = round(log10(mine / right)) if mine / right > 0 else 0
    if power and abs(mine / 10.0**power - right) <= min(allowed, abs(right) / 100):
        return "power"
    digits = [decimal(one.value, written.places or 0) for one in (written, expected)]
    return "digits" if digits[1] in _with_two_swapped(digits[0]) else None


def _with_two_swapped(text: str) -> Iterator[str]:
    places = [k for k, character in enumerate(text) if character.isdigit()]
    for i, j in zip(places, places[1:], strict=False):  # noqa: RUF007
        if text[i] != text[j]:
            yield text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :]


def _places(written: Written, value: Rational) -> int:
    """As many as were written, but at least two, and enough for three figures of a small value."""
    least = 2 if not value or abs(value) * 10**30 < 1 else max(2, 1 - magnitude(value))
    return max(4 if written.places is None else written.places, least)


def _rounded(value: float, written: Written) -> Number:
    sure = Fraction(f"{value:.{FLOAT_FIGURES}g}")
    exact = QQ(sure.numerator, sure.denominator)
    most = max(0, FLOAT_FIGURES - 2 - magnitude(exact)) if exact else 0
    shown = settle(Number(exact), min(_places(written, exact), most))
    assert isinstance(shown, Number)
    return shown


def _shown(written: Written) -> Number:
    if written.places is not None:
        return Number(written.value, max(written.places, 0))
    shown = settle(Number(written.value), _places(written, written.value))
    assert isinstance(shown, Number)
    return shown
