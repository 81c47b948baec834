"""Which students on a changed roster are the ones who already have a variant."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from pcasteps.data.loading import ENCODINGS
from pcasteps.errors import OptionError
from pcasteps.homework.rosters.class_list import Listed
from pcasteps.homework.rosters.students import Student, folded, in_any_order


def _spellings(student: Student) -> set[str]:
    """The name, and what it really was if its file was wrongly read as Windows-1252."""
    try:
        saved = student.name.encode("cp1252")
    except UnicodeError:
        return {in_any_order(student.name)}
    return set(map(in_any_order, {saved.decode(encoding, "replace") for encoding in ENCODINGS}))


def _words(student: Student) -> set[str]:
    """Under headings that it didn't know, release 0.1.0 took a whole row for a name."""
    return {" ".join(sorted(re.findall(r"\w+", f"{student.id} {student.name}".casefold())))}


# What shows two entries to be one student, surest first. Ids get corrected and renumbered, so a
# bare id comes last. An id may have been the login or the address.
_LIKENESSES: Sequence[Callable[[Student], set[str]]] = (
    lambda one: {f"{one.key}\n{folded(one.name)}"},
    lambda one: one.accounts,
    lambda one: {folded(one.name)},
    lambda one: {in_any_order(one.name)},
    _spellings,
    _words,
    lambda one: {one.key},
    lambda one: {one.key, *one.accounts},
)


def are_alike(new: Student, old: Student) -> bool:
    return any(likeness(new) & likeness(old) - {""} for likeness in _LIKENESSES)


def known_again(
    issued: Mapping[str, Student], roster: Sequence[Student], same: Mapping[str, str]
) -> dict[str, Student]:
    """The roster's entry for each variant's code. A likeness counts only if it singles out a pair.

    >>> known_again({"K7RD": Student("", "Lee, Ann")}, [Student("71", "Ann Lee")], {})["K7RD"].id
    '71'
    """
    found = _as_told(issued, roster, same)
    for likeness in _LIKENESSES:
        taken = set(found.values())
        holders: dict[str, tuple[list[str], list[Student]]] = {}
        for code, old in issued.items():
            for sign in () if code in found else sorted(likeness(old)):
                holders.setdefault(sign, ([], []))[0].append(code)
        for new in roster:
            for sign in () if new in taken else likeness(new) & holders.keys():
                holders[sign][1].append(new)
        for sign, (codes, news) in holders.items():
            if sign and len(codes) == len(news) == 1 and codes[0] not in found:
                if news[0] not in taken:
                    found[codes[0]] = news[0]
                taken.add(news[0])
    return found


def paired(issued: Sequence[Student], roster: Sequence[Listed]) -> dict[Student, Listed]:
    """The row for each student who has a variant, where nobody can be asked who is who.

    An id and a name that agree show that both lists use the same ids. The ids then decide, and
    otherwise the names do.
    """
    holders = defaultdict(list)
    for row in roster:
        for id in set(map(folded, row.ids)):
            holders[id].append(row)
    found: dict[Student, Listed] = {}
    left = {row.student: row for row in roster}
    for old in issued:
        rows = {
            row.student
            for row in holders[folded(old.id)]
            if not (old.name and row.student.name)
            or in_any_order(old.name) == in_any_order(row.student.name)
        }
        if len(rows) == 1 and (new := rows.pop()) in left:
            found[old] = left.pop(new)
    ids_decide, rest = (
        bool(found),
        {str(k): one for k, one in enumerate(issued) if one not in found},
    )
    for k, new in known_again(rest, list(left), {}).items():
        old, ids = rest[k], set(map(folded, left[new].ids))
        if old.accounts & ids or not (old.id and new.id) or (old.key in ids) == ids_decide:
            found[old] = left[new]
    return found


def _as_told(
    issued: Mapping[str, Student], roster: Sequence[Student], same: Mapping[str, str]
) -> dict[str, Student]:
    found: dict[str, Student] = {}
    for before, now in same.items():
        news = [one for one in roster if _is_called(one, now)]
        # If the earlier name has gone, the same command has been run before.
        codes = [code for code, one in issued.items() if _is_called(one, before)] or [
            code for code, one in issued.items() if one in news
        ]
        if len(news) != 1 or news[0] in found.values():
            raise OptionError("rosters.not_listed", student=now)
        if len(codes) != 1 or codes[0] in found:
            raise OptionError("rosters.has_no_variant", student=before)
        if any(one == news[0] and code != codes[0] for code, one in issued.items()):
            raise OptionError("rosters.has_a_variant", student=now)
        found[codes[0]] = news[0]
    return found


def _is_called(student: Student, text: str) -> bool:
    return folded(text) in {student.key, folded(student.name)} - {""}
