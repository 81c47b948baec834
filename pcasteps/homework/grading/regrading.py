"""What grading again must not do: lose a mark, or leave an answer beside the hints."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from pcasteps.errors import OutputError
from pcasteps.messages import Message
from pcasteps.output.folders import Folder

BUNDLES = (".pdf", ".zip")  # whatever its name, one of these may hold the whole class's reports

Rows = Iterable[Mapping[str, Any]]


class Mark(NamedTuple):
    student: str
    variant: str
    score: str


def check_no_mark_is_lost(path: Path, earlier: Rows, rows: Rows) -> dict[str, str]:
    """Whoever had a mark from the rule in the gradebook must have one in the new rows.

    A mark that passes to a new name, with its variant and its score, is a name put right. Those
    are returned, as the new name for each old one.
    """
    old, new = _marks(earlier), _marks(rows)
    newcomers: dict[tuple[str, str], list[str]] = {}
    for mark in _unmatched(new, old):
        newcomers.setdefault((mark.variant, mark.score), []).append(mark.student)
    renamed, lost = {}, []
    for mark in _unmatched(old, new):
        if names := newcomers.get((mark.variant, mark.score)):
            renamed[mark.student] = names.pop(0)
        else:
            lost.append(mark.student)
    if lost:
        raise OutputError(
            "folders.marks_would_be_lost", path=path, student=lost[0], others=len(lost) - 1
        )
    return renamed


def check_no_answer_stays(folder: Folder, written: Collection[str]) -> None:
    """Look among the hints for what may have been made from a full report, such as a PDF."""
    ours = {*written, *folder.ledger()}
    found = (
        Path(place, name).relative_to(folder.path).as_posix()
        for place, _, names in os.walk(folder.path / "feedback")
        for name in names
        if not name.startswith(".")
    )
    if not (theirs := sorted(name for name in found if normalize("NFC", name) not in ours)):
        return
    reports = {_words(Path(name).stem) for name in ours if name.startswith("feedback/")}

    def may_hold_a_report(name: str) -> bool:
        words = _words(name.removeprefix("feedback/"))
        return name.lower().endswith(BUNDLES) or any(report in words for report in reports)

    if copies := list(filter(may_hold_a_report, theirs)):
        raise folder.in_the_way(copies, Message("folders.may_hold_answers"))


def _marks(rows: Rows) -> list[Mark]:
    marks = (Mark(r["student"], r["variant"], str(r.get("rule_score", r["score"]))) for r in rows)
    return [mark for mark in marks if mark.score not in ("", "None")]


def _unmatched(marks: list[Mark], others: list[Mark]) -> list[Mark]:
    """Those whose student has no mark among the others. Namesakes need one each."""
    spare, unmatched = Counter(one.student for one in others), []
    for mark in marks:
        spare[mark.student] -= 1
        if spare[mark.student] < 0:
            unmatched.append(mark)
    return unmatched


def _words(name: str) -> str:
    """With no case or accents, and with a space on each side of every word."""
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name.casefold()))
    return re.sub(r"[\W_]+", " ", f" {bare} ")
