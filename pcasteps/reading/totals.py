"""Rows and columns that are worked out from the data. A label says so, and arithmetic proves it."""

import re
import statistics
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from math import fsum
from operator import ge, le
from typing import NamedTuple

from pcasteps.errors import InputError
from pcasteps.reading.numerals import count_numbers, is_number, is_text, ratio
from pcasteps.reading.quoting import listed, quoted
from pcasteps.reading.table import Row, Table, cell, filled, line_of, ranges
from pcasteps.reading.vocabulary import ABBREVIATIONS, GRADE, MENTIONS, SUMMARY

_WAYS: dict[str, list[Callable[[list[float]], float]]] = {
    "sum": [fsum],
    "mean": [statistics.fmean],
    "median": [statistics.median],
    "sd": [statistics.stdev, statistics.pstdev],
    "variance": [statistics.variance, statistics.pvariance],
    "min": [min],
    "max": [max],
    "count": [len],
}
TOTALS = {"sum", "mean"}
_FOOT = 12  # The most rows of summaries under a table. Checking each takes a pass over it.
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.([0-9]{1,15}))?")
_WORDED = re.compile(r"[^-\d.,]")


class Sign(NamedTuple):
    """What marks a row as a summary. If it is `clear`, failed arithmetic doesn't dismiss it."""

    label: str
    claims: set[str]
    clear: bool


def claimed(label: str) -> set[str]:
    """The statistics that a label names.

    >>> claimed("North total"), claimed("Std. Dev."), claimed("Count Basie")
    ({'sum'}, {'sd'}, set())
    """
    names = MENTIONS if SUMMARY.fullmatch(label) else TOTALS
    return {name for name in names if MENTIONS[name].search(label)}


def is_borne_out(
    claims: set[str], shown: Sequence[str], of: Callable[[int], Iterable[str]]
) -> bool:
    """Whether each number `shown[k]` is one statistic of the cells `of(k)`, to the places shown."""

    def agrees(name: str, way: Callable[[list[float]], float], thousands: str) -> bool:
        checked = False
        for k, text in enumerate(shown):
            for value, last_place in _read([text], thousands):
                values = [one for one, _ in _read(of(k), thousands)]
                slack = 1e-12 * abs(value) + (0 if name == "sum" else last_place / 2)
                if len(values) < 1 + (name not in TOTALS) or abs(value - way(values)) > slack:
                    return False
                checked = True
        return checked

    ways = [(name, way) for name in claims for way in _WAYS.get(name, ())]
    return any(agrees(*way, thousands) for way, thousands in product(ways, ",."))


def without_summaries(table: Table, body: list[Row], notes: list[str]) -> list[Row]:
    """Leave out each row that is shown to be a summary, and whatever stands below the last.

    >>> body = [Row(1, ["Al", "1"]), Row(2, ["Max", "0"]), Row(3, ["Total", "1"])]
    >>> [row.number for row in without_summaries(Table("marks.csv", body), body, [])]
    [1, 2]
    """
    signs = _signs(body)
    plain = [row for row in body if row.number not in signs]
    points: list[Row] = []
    doubted: list[Row] = []
    covered, last = 0, ""  # how many points stand above the last summary, and its label
    for row in body:
        sign = signs.get(row.number)
        if not sign or len(doubted) == _FOOT:
            points.append(row)
        elif not count_numbers(row.cells):
            continue
        elif covered and not (sign.claims & TOTALS and points[covered:]):
            continue  # It stands below a summary, and is no subtotal of further points.
        elif any(_sums_up(row, sign.claims, rows) for rows in (points[covered:], points or plain)):
            covered, last = len(points), sign.label
        elif not _sums_up(row, sign.claims, points[:covered]):
            points.append(row)
            if sign.clear or (sign.label and doubted):
                doubted.append(row)
    if covered and _is_the_end(last, points[covered:]):
        del points[covered:]
    elif covered and not doubted:
        doubted = points[covered:]
    kept = {row.number for row in points}
    dropped = [row for row in body if row.number not in kept]
    if doubted:
        raise _in_doubt(table, doubted, body, [row for row in dropped if row not in doubted])
    if not points:
        raise InputError(f"{table.source}: there are only summaries in it. Add the points.")
    if dropped:
        notes.append(
            f"{table.place(dropped[0])}: left out the summary "
            f"{listed([_label(row) or line_of(row) for row in dropped])}. "
            "If it is a point, use --keep-totals."
        )
    elif len(body) > 3 and _sums_up(body[-1], {"sum"}, body[:-1]):
        notes.append(
            f"{table.place(body[-1])}: kept as a point, though it is the sum of the others. "
            f"If it is a total, use --skip-rows {body[-1].number}."
        )
    return points


def _signs(body: list[Row]) -> dict[int, Sign]:
    """By row number, whatever says that a row is a summary, apart from its arithmetic."""
    labels = list(map(_label, body))
    named = {label: claimed(label) for label in set(labels)}
    for label in filter(GRADE.fullmatch, named):
        first = labels.index(label)
        if labels.count(label) > 1 and not _sums_up(body[first], {"mean"}, body[:first]):
            named[label] = set()  # "Average" is a class of points.
    signs = {
        row.number: Sign(label, named[label], clear=True)
        for row, label in zip(body, labels, strict=True)
        if named[label]
    }
    if len(body) < 3:
        return signs
    for i in [0, *range(max(2, len(body) - _FOOT), len(body))]:
        row, above = body[i], body[i - 1].number
        if i and not labels[i] and above in signs and filled(body[i - 1]) == 1:
            signs[row.number] = signs[above]  # The label stands above its numbers.
        elif row.number not in signs and count_numbers(row.cells) > 1:
            points = [one for one in (body[:i] or body[1:]) if one.number not in signs]
            if sign := _hint(body, labels, i, points) if labels[i] else _blank(body, i, points):
                signs[row.number] = sign
    return signs


def _blank(body: list[Row], i: int, points: list[Row]) -> Sign | None:
    """A row at the head or the foot that alone has no label, or that a blank row sets apart."""
    row = body[i]
    has_places = any(re.search(r"[.,]\d", text) for text in row.cells)
    claims = TOTALS if has_places else {"sum"}  # A whole number is easily near the mean.
    for j, text in enumerate(points[0].cells if points else ()):
        if (is_text(text) or not j) and not cell(row, j) and all(cell(one, j) for one in points):
            return Sign("", claims, clear=is_text(text) and i in (0, len(body) - 1))
    is_apart = i and row.number - 1 > body[i - 1].number == body[i - 2].number + 1
    return Sign("", claims, clear=False) if is_apart else None


def _hint(body: list[Row], labels: list[str], i: int, points: list[Row]) -> Sign | None:
    """A label that may as well be a name, such as Max, or a word that we don't know."""
    row, label = body[i], labels[i]
    if len(points) < 3 or labels.count(label) > 1:
        return None
    claims = _abbreviated(label)
    is_at_an_end = not i or all(claimed(one) or _abbreviated(one) for one in labels[i:])
    if claims & {"min", "max"}:
        beside = set().union(*map(_abbreviated, labels[max(i - 1, 0) : i + 2]))
        if not (is_at_an_end and _is_a_bound(row, claims, points)):
            return None
        # Alone, it may be a pupil who ties for the top marks.
        return Sign(label, claims if {"min", "max"} <= beside else set(), clear=True)
    is_finer = _places([row]) > _places(points[-_FOOT:])
    if claims:
        return Sign(label, claims, clear=False) if is_at_an_end or is_finer else None
    if is_finer and re.search(r"[^\W\d]{2}", label) and _sums_up(row, {"mean", "sd"}, points):
        return Sign(label, set(), clear=True)
    return None


def _abbreviated(label: str) -> set[str]:
    word = re.sub(r"(?<=^all) .*|[.:]$", "", label.lower())
    return {*ABBREVIATIONS.get(word, "").split()}


def _places(rows: list[Row]) -> int:
    decimals = re.findall(r"[.,](\d+)", " ".join(map(line_of, rows)))
    return max(map(len, decimals), default=0)


def _is_a_bound(row: Row, claims: set[str], points: list[Row]) -> bool:
    """Whether no point goes beyond a row called Min or Max."""
    within = le if claims == {"max"} else ge
    return all(
        within(value, bound)
        for j, text in enumerate(row.cells)
        for bound, _ in _read([text])
        for value, _ in _read(cell(point, j) for point in points)
    )


def _is_the_end(label: str, below: list[Row]) -> bool:
    """Under a subtotal, or under another header, the rows may be points again."""
    is_final = SUMMARY.fullmatch(label) or _abbreviated(label)
    has_header = any(filled(row) > 1 and not count_numbers(row.cells) for row in below)
    return not below or (bool(is_final) and "sub" not in label.lower() and not has_header)


def _in_doubt(table: Table, doubted: list[Row], body: list[Row], proved: list[Row]) -> InputError:
    first = doubted[0]
    skip = f"--skip-rows {ranges(doubted)}"
    if body[-1].number > doubted[-1].number and first in body[len(body) // 2 :]:
        skip += f" (or --skip-rows {first.number}- with all that follows)"
    keep = "--keep-totals" + f" --skip-rows {ranges(proved)}" * bool(proved)
    return InputError(
        f"{table.place(first)}: {quoted(_label(first) or line_of(first))} may be a summary or "
        f"a point. Leave it out with {skip}, or take it as a point with {keep}."
    )


def _label(row: Row) -> str:
    """The cell that names a statistic and nothing else, or else the row's first cell of text."""
    if not _WORDED.search("".join(row.cells)):
        return ""
    gaps = (j for j, text in enumerate(row.cells) if j and not text and is_number(row.cells[j - 1]))
    cells = row.cells[: next(gaps, None)]  # Past an empty cell are jottings beside the table.
    texts = [text[:100] for text in cells if is_text(text)] or [""]
    total = (text for text in texts if SUMMARY.fullmatch(text) and not GRADE.fullmatch(text))
    return next(total, texts[0])


def _sums_up(row: Row, claims: set[str], others: list[Row]) -> bool:
    return is_borne_out(claims, row.cells, lambda j: (cell(other, j) for other in others))


def _read(texts: Iterable[str], thousands: str = "") -> Iterator[tuple[float, float]]:
    """Each number, and the worth of its last place. A float is enough to recognise a total."""
    for text in texts:
        if thousands != "." and (plain := _PLAIN.fullmatch(text)):  # the usual case, for speed
            yield float(text), 0.1 ** len(plain[1] or "")
            continue
        with suppress(InputError):
            top, bottom = ratio(text, thousands)
            yield top / bottom, 1 / bottom
