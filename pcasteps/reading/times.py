"""When each attempt was made, from the dates and times that platforms and spreadsheets write."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import chain
from zlib import crc32

from pcasteps.errors import InputError
from pcasteps.reading.lists import Headed, heading_key
from pcasteps.reading.numerals import is_missing
from pcasteps.reading.quoting import quoted
from pcasteps.reading.table import Row, cell

# How the months begin in English, French, German, Spanish, Italian, Portuguese and Dutch.
_MONTHS = """jan|ene|gen f[eé][bv] m[aä]r|mrz|maa|mrt a[pvb]r ma[yig]|mei jun|juin|giu jul|juil|lug
    aug|ao[uû]|ago se[pt] o[ckut]t nov d[eéi][cz]""".split()  # noqa: SIM905
_CLOCK = re.compile(r"(?<![\d+:])(\d\d?):(\d\d)(?::(\d\d))?(?:[.,]\d+)?\s?(?:([ap])\.?\s?m\b)?")
_DATES = [
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
    re.compile(r"(?P<day>\d\d?)\.\s?(?P<month>\d\d?)\.\s?(?P<year>\d{4}|\d\d)"),
    re.compile(r"(?P<day>\d\d?)(?P<either>[-/])(?P<month>\d\d?)[-/](?P<year>\d{4}|\d\d)"),
    re.compile(r"(?P<day>\d\d?)\w{,2}\.?[- ]+(?:de )?(?P<month>[^\W\d]+)\D+(?P<year>\d{4}|\d\d)"),
    re.compile(r"(?P<month>[^\W\d]+)\.? (?P<day>\d\d?)\D+(?P<year>\d{4})"),
]
_SERIAL = re.compile(r"[4-6][0-9]{4}(?:[.,][0-9]+)?")  # a time, as a spreadsheet counts days
_HEADING = re.compile(
    r"timestamp|horodateur|zeitstempel|marcatemporal|started|completed"
    r"|(start|submi\w+|complet\w+)?(date|time)(submitted)?|submitted(at|on)?"
)
_LONGEST = 60

Moment = tuple[int, ...]


def in_order_of_time(headed: Headed, columns: Iterable[int]) -> list[Row]:
    """The rows from earliest to latest, by the latest time in each. A row with none comes last.

    Where 01/02/2027 could be either day, that must make no difference to any student's order.
    """
    timed = [j for j in columns if _holds_times(headed, j)]
    readings = [
        {row.number: [_moment(cell(row, j), day_first) for j in timed] for row in headed.body}
        for day_first in (True, False)
    ]
    possible = [one for one in readings if not any(map(_is_impossible, chain(*one.values())))]
    orders = [_sorted(headed.body, times) for times in possible or readings]
    who = {row.number: (*headed.ids(row), headed.name(row)) for row in headed.body}
    first, second = (sorted(orders[k], key=lambda row: who[row.number]) for k in (0, -1))
    for row, other in zip(first, second, strict=True):
        if row != other and any(who[row.number]):
            text = next(filter(None, (cell(row, j) for j in timed)), "")
            raise InputError(
                f"{headed.table.place(row)}: the month in {quoted(text)} is in doubt, and so is "
                "the order of this student's attempts. Write the dates like 2027-01-31 09:30."
            )
    return orders[0]


def _sorted(rows: Sequence[Row], times: dict[int, list[Moment]]) -> list[Row]:
    latest = {number: max(moments) for number, moments in times.items() if any(moments)}
    known = list(latest.values())
    if known == sorted(known, reverse=True) and len(set(known)) > 1:
        rows = rows[::-1]  # The newest is first, so it is first too among those of one minute.
    return sorted(rows, key=lambda row: (row.number not in latest, latest.get(row.number, ())))


def _is_impossible(moment: Moment) -> bool:
    return bool(moment) and 12 < moment[1] < 100


def _holds_times(headed: Headed, column: int) -> bool:
    texts = [text for row in headed.body if not is_missing(text := cell(row, column))]
    is_named = _HEADING.fullmatch(heading_key(headed.header.cells[column]))
    dates = [text for text in texts if _moment(text, day_first=True)]
    return 2 * len(dates) > len(texts) and bool(is_named or any(map(_CLOCK.search, dates)))


def _moment(text: str, day_first: bool) -> Moment:
    """The year, the month, the day and the second, or nothing if the text is no date.

    >>> _moment("2 January 2027  1:38 PM", True), _moment("02/01/27 13:38", True)
    ((2027, 1, 2, 49080), (2027, 1, 2, 49080))
    """
    text = text.lower() if len(text) <= _LONGEST else ""
    if _SERIAL.fullmatch(text):
        text = str(datetime(1899, 12, 30) + timedelta(days=float(text.replace(",", "."))))
    clock = _CLOCK.search(text)
    rest = " ".join(_CLOCK.sub(" ", text, count=1).split())
    if not (date := next(filter(None, (form.search(rest) for form in _DATES)), None)):
        return ()
    day, word = int(date["day"]), date["month"]
    if word.isdecimal():
        month = int(word)
        if date.groupdict().get("either") and not day_first:
            day, month = int(word), day
    else:
        # A month of another language goes before all others in one reading, and after in the other.
        unknown = (100 + crc32(word.encode())) * (-1 if day_first else 1)
        month = next((k for k, start in enumerate(_MONTHS, 1) if re.match(start, word)), unknown)
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3]) if clock else (0, 0, 0)
    if clock and clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "p")
    return 2000 + int(date["year"]) % 100, month, day, 3600 * hour + 60 * minute + second
