"""Rows and columns that are worked out from the data. A label says so, and arithmetic proves it."""

import re
import statistics
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import fsum, sqrt

from pcasteps.data.layout import two_tables
from pcasteps.data.numerals import count_numbers, estimates, is_number, is_text
from pcasteps.data.table import Row, Table, cell, filled, line_of, margin, ranges
from pcasteps.data.vocabulary import ABBREVIATIONS, GRADE, MENTIONS, NAMES_TOO, SUMMARY
from pcasteps.errors import InputError
from pcasteps.messages import Message

_WAYS: dict[str, list[Callable[[list[float]], float]]] = {
    "sum": [fsum],
    "mean": [statistics.fmean],
    "median": [statistics.median],
    "sd": [statistics.stdev, statistics.pstdev],
    "se": [lambda values: statistics.stdev(values) / sqrt(len(values))],
    "variance": [statistics.variance, statistics.pvariance],
    "min": [min],
    "max": [max],
    "count": [len],
}
TOTALS = {"sum", "mean"}
_UNPROVABLE = {"other"}
_FOOT = 12  # The most rows of summaries under a table. Checking each takes a pass over it.
_WORDED = re.compile(r"[^-\d.,]")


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
        checked, fewest = False, 1 if name in TOTALS else 2
        for k, text in enumerate(shown):
            for value, last_place in estimates([text], thousands):
                values = [one for one, _ in estimates(of(k), thousands)]
                slack = 1e-12 * abs(value) + (0 if name == "sum" else last_place / 2)
                if len(values) < fewest or abs(value - way(values)) > slack:
                    return False
                checked = True
        return checked

    ways = [(name, way) for name in claims for way in _WAYS.get(name, ())]
    return any(agrees(*way, thousands) for way, thousands in product(ways, ",."))


def without_summaries(table: Table, body: list[Row], notes: list[Message]) -> list[Row]:
    """Leave out a row with a sign that its numbers bear out. Stop at a sign alone. Keep the rest.

    >>> body = [Row(1, ["Al", "1"]), Row(2, ["Max", "0"]), Row(3, ["Total", "1"])]
    >>> [row.number for row in without_summaries(Table("marks.csv", body), body, [])]
    [1, 2]
    """
    claims = _claims(body)
    plain = [row for row in body if row.number not in claims]
    points: list[Row] = []
    doubted: list[Row] = []
    covered = 0  # how many of the points stand above the last summary
    for row in body:
        claim = claims.get(row.number)
        if claim is None or len(doubted) == _FOOT:
            points.append(row)
        elif not count_numbers(row.cells) or 0 < covered == len(points):
            continue  # A label with no numbers, or one more statistic under a summary.
        elif any(_sums_up(row, claim, rows) for rows in (points[covered:], points or plain)):
            covered = len(points)
        else:
            points.append(row)
            doubted.append(row)
    if covered and _are_statistics(points[covered:], points[:covered], body):
        del points[covered:]
    kept = {row.number for row in points}
    dropped = [row for row in body if row.number not in kept]
    if doubted := [row for row in doubted if row.number in kept]:
        raise _in_doubt(table, doubted, dropped, body)
    if 0 < covered < len(points):
        raise two_tables(table, points[covered], between=ranges(dropped))
    if not points:
        raise InputError("tables.only_summaries", source=table.source)
    if dropped:
        labels = [_label(row) or line_of(row) for row in dropped]
        notes.append(Message("tables.summary", place=table.place(dropped[0]), labels=labels))
    elif len(body) > 3 and _sums_up(body[-1], {"sum"}, body[:-1]):
        notes.append(Message("tables.sum_kept", place=table.place(body[-1]), row=body[-1].number))
    return points


def _claims(body: list[Row]) -> dict[int, set[str]]:
    """By row number, the statistics that each row with a sign of being a summary may hold."""
    labels = list(map(_label, body))
    named = {label: claimed(label) for label in set(labels)}
    for label in filter(GRADE.fullmatch, named):
        first = labels.index(label)
        if labels.count(label) > 1 and not _sums_up(body[first], {"mean"}, body[:first]):
            named[label] = set()  # "Average" is a class of points.
    claims = {row.number: named[one] for row, one in zip(body, labels, strict=True) if named[one]}
    for i in [*range(max(2, len(body) - _FOOT), len(body)), 0]:
        row, above = body[i], body[i - 1]
        points = [one for one in body[:i] or body[1:] if one.number not in claims]
        if i and not labels[i] and above.number in claims and filled(above) == 1:
            claims[row.number] = claims[above.number]  # The label stands above its numbers.
        elif row.number not in claims and count_numbers(row.cells) > 1 and len(points) > 1:
            after = body[i + 1 :] if i else []
            judge = _short_label if labels[i] else _no_label
            if claim := judge(row, points, after):
                claims[row.number] = claim
    return claims


def _no_label(row: Row, points: list[Row], after: list[Row]) -> set[str]:
    """A row that lacks the label that all the points have, or that a blank row sets apart."""
    claim = TOTALS if _places(row) else {"sum"}  # A whole number is easily near the mean.
    j = margin(points[0])
    is_bare = not cell(row, j) and all(cell(point, j) for point in points)
    if is_bare and not after and is_text(points[0].cells[j]):
        return claim
    is_apart = row.number - 1 > points[-1].number == points[-2].number + 1
    return claim if (is_bare or is_apart) and _sums_up(row, claim, points) else set()


def _short_label(row: Row, points: list[Row], after: list[Row]) -> set[str]:
    """A label such as SD or Max, or one that we don't know, needs the numbers to be a sign."""
    label, claim = _label(row), _may_claim(row)
    if len(points) < 3:
        return set()
    if not (claim and all(map(_may_claim, after))) or label in map(_label, points):
        is_exact = _is_finer(row, points) and _sums_up(row, {"mean", "sd", "se"}, points)
        return _UNPROVABLE if is_exact and (claim or re.search(r"[^\W\d]{2}", label)) else set()
    if label.lower() not in NAMES_TOO:
        return claim if _holds(row, points) or _is_finer(row, points) else set()
    if after and _holds(row, points) and _holds(after[0], points):
        return claim
    # Max may be the best pupil, the best marks, or the marks available.
    return _UNPROVABLE if _holds(row, points if "count" in claim else [*points, row]) else set()


def _holds(row: Row, points: list[Row]) -> bool:
    return _sums_up(row, _may_claim(row), points)


def _may_claim(row: Row) -> set[str]:
    word = re.sub(r"(?<=^all) .*|[.:]$", "", _label(row).lower())
    return {*ABBREVIATIONS.get(word, "").split()} or claimed(word)


def _are_statistics(rows: list[Row], points: list[Row], body: list[Row]) -> bool:
    """Whether the rows under a summary go with it. After a blank row, only known ones do."""
    numbers = {row.number for row in body}
    return len(rows) < _FOOT and all(
        claimed(_label(row))
        or _holds(row, points)
        or (row.number - 1 in numbers and _is_finer(row, points))
        for row in rows
    )


def _is_finer(row: Row, points: list[Row]) -> bool:
    """Whether the row has more decimal places than the points, as a statistic mostly has."""
    return _places(row) > max(map(_places, points[-_FOOT:]))


def _places(row: Row) -> int:
    return max(map(len, re.findall(r"[.,](\d+)", line_of(row))), default=0)


def _in_doubt(table: Table, doubted: list[Row], dropped: list[Row], body: list[Row]) -> InputError:
    first = doubted[0]
    may_start_a_foot = body[-1].number > doubted[-1].number and first in body[len(body) // 2 :]
    return InputError(
        "tables.summary_or_point",
        place=table.place(first),
        label=_label(first) or line_of(first),
        doubted=ranges(doubted),
        dropped=ranges(dropped),
        foot=first.number if may_start_a_foot else None,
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
