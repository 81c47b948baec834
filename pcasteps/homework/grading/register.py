"""Whose response this is, and to which variant."""

import re
from typing import NamedTuple

from pcasteps.homework.grading.responses import Response
from pcasteps.homework.platforms import without_suffixes
from pcasteps.homework.rosters.roster import LONGEST_NAME, Student, folded, in_any_order
from pcasteps.homework.variants import Homework, Variant, codes_in
from pcasteps.messages import Words, in_a_document, shortened

LONGEST_RUN = 6  # of the words that make up one name
SHORTEST_ID = 4  # within a file's name, a shorter number may be the week's


class Note(NamedTuple):
    """Something for the teacher to look at. Each `kind` is worded in `homework/review.j2`."""

    kind: str
    place: Words = ""
    details: tuple[Words, ...] = ()


class Claim(NamedTuple):
    """Attempts with one `identity` are one student's."""

    student: Student
    identity: tuple[str, ...]
    variant: Variant | None
    notes: tuple[Note, ...]


class Register:
    def __init__(self, homework: Homework):
        self.by_code = {variant.code: variant for variant in homework.variants}
        self.by_key: dict[str, Variant] = {}
        self.by_account: dict[str, Variant] = {}
        self.by_name: dict[str, list[Variant]] = {}
        for variant in homework.variants:
            if variant.student:
                self.by_key[variant.student.key] = variant
                self.by_account.update(dict.fromkeys(variant.student.accounts, variant))
                self.by_name.setdefault(in_any_order(variant.student.name), []).append(variant)

    def coded(self, text: str) -> Variant | None:
        codes = codes_in(text, self.by_code)
        return self.by_code[codes[0]] if len(codes) == 1 else None

    def claim(self, response: Response) -> Claim:
        """The roster decides the variant, unless a platform has dealt them out."""
        place, is_dealt, notes = response.place, response.is_dealt, []
        coded = self.coded(response.code or ("" if is_dealt else _clues(response)))
        if response.code and not coded:
            notes.append(Note("unknown_code", place, (shortened(response.code),)))
        is_named = response.name or (response.ids and response.ids[0] not in self.by_code)
        issued, doubt = self._issued(response, coded)
        if not (issued or is_named or is_dealt) and coded and coded.student:
            issued = coded
        if issued and issued.student:
            if coded and coded is not issued and not is_dealt:
                notes.append(Note("other_code", place, (coded.code, issued.code)))
            # A response that may be someone else's must not displace the student's own.
            notes += [Note("other_id", place, (shortened(doubt),))] if doubt else []
            known = (issued.student.key, doubt) if doubt else (issued.student.key,)
            return Claim(issued.student, known, coded if is_dealt else issued, tuple(notes))
        if self.by_key:
            owner = coded.student if coded and not is_dealt else None
            notes.append(Note("not_listed", place, (owner.in_full,) if owner else ()))
        return Claim(*_unlisted(response, coded), coded, tuple(notes))

    def _issued(self, response: Response, coded: Variant | None) -> tuple[Variant | None, str]:
        """The roster's entry for a response, and anything in it that points to someone else."""
        texts = [response.name, *response.ids, response.alias]
        found = {text: one for text in texts if (one := self._listed(text, coded))}
        if not found:
            return self._in_path(response.path, coded) if response.alias else None, ""
        # A slip can turn an id into another student's, but hardly a name or a code.
        issued = coded if coded and coded in found.values() else next(iter(found.values()))
        if others := [text for text, one in found.items() if one is not issued]:
            return issued, others[0]
        is_numbered = issued.student and issued.student.id.isdigit() and len(found) == 1
        numbers = [text for text in response.ids if text.isdigit()]
        return issued, numbers[0] if is_numbered and numbers and response.name in found else ""

    def _listed(self, text: str, coded: Variant | None) -> Variant | None:
        if not in_any_order(text):
            return self.by_key.get(folded(text))
        namesakes = self.by_name.get(in_any_order(text), [])
        named = next((one for one in namesakes if len(namesakes) == 1 or one is coded), None)
        return self.by_key.get(folded(text)) or self.by_account.get(folded(text)) or named

    def _in_path(self, path: str, coded: Variant | None) -> Variant | None:
        """The one student who is named in a path such as "Group 1/Student A week 3.txt"."""
        words = re.findall(r"[^\s/,_.()-]+", folded(without_suffixes(path)))
        for length in range(LONGEST_RUN, 0, -1):
            runs = (" ".join(words[k : k + length]) for k in range(len(words) - length + 1))
            telling = (run for run in runs if len(run) >= SHORTEST_ID or not run.isdigit())
            if found := {one for run in telling if (one := self._listed(run, coded))}:
                return found.pop() if len(found) == 1 else None
        return None


def _unlisted(response: Response, coded: Variant | None) -> tuple[Student, tuple[str, ...]]:
    """The student of a response that is not on the roster, and their identity."""
    id = shortened(response.ids[0], LONGEST_NAME) if response.ids else ""
    name = shortened(response.name, LONGEST_NAME)
    if not (name or re.search(r"[\d@]", id)):  # a column headed "student" may hold either
        id, name = "", id
    if id:  # two students can type one id, such as "none"
        return Student(id, name), (folded(id), in_any_order(name))
    name = name or shortened(response.alias, LONGEST_NAME)
    if response.is_dealt:
        apart = ""
    elif coded and name:  # two students can have one name, but hardly one variant too
        apart = coded.code
    else:
        apart = f"{response.path}:{response.row}"
    if name:
        return Student("", name), (folded(name), apart)
    return Student(coded.code if coded else in_a_document(response.place), ""), ("", apart)


def _clues(response: Response) -> str:
    """With no place for the code, it may be in a file's name or stand in for an id."""
    return response.path if response.alias else " ".join(response.ids[:1])
