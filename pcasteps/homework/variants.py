"""A set of homework: the plan, the questions, and who has which variant."""

import re
import secrets
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState

from pcasteps import limits
from pcasteps.engine.asked import read_asked, read_tolerance
from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import STAGES, USUAL
from pcasteps.engine.tolerance import Tolerance
from pcasteps.errors import InputError, OptionError
from pcasteps.homework.exercises.plan import Plan, plan_for
from pcasteps.homework.exercises.variety import Rows, search
from pcasteps.homework.rosters.class_list import ClassList
from pcasteps.homework.rosters.matching import are_alike, known_again
from pcasteps.homework.rosters.students import Student
from pcasteps.messages import Message
from pcasteps.options import Ask, ExerciseKeywords, checked

# Nothing here looks like anything else here, or like a letter or digit that is left out. With a
# digit second, a code spells no word, and no spreadsheet takes it for a date or a number.
LETTERS, DIGITS = "ACDFHJKMNPRTWXY", "3479"


class Variant(NamedTuple):
    """One student's data, as it is printed. One who `has_left` was not on the latest roster."""

    code: str
    rows: Rows
    student: Student | None = None
    has_left: bool = False


class Homework(NamedTuple):
    """`asked` has the marks for each quantity, in the order of the working. `documents` has the
    options that it was saved with, if known. `formerly` has the students as they were before
    `for_roster`, by code, and is not saved."""

    plan: Plan
    asked: Mapping[str, float]
    seed: str
    title: str
    tolerance: Tolerance
    variants: Sequence[Variant] = ()
    documents: Mapping[str, Any] = {}
    formerly: Mapping[str, Student] = {}
    roster: ClassList | None = None  # the latest, in its own shape

    @property
    def distinct(self) -> list[Variant]:
        """One variant for each code. Several students may share a code, and then its problem."""
        first: dict[str, Variant] = {}
        return [one for one in self.variants if first.setdefault(one.code, one) is one]

    def problem(self, variant: Variant) -> Problem:
        return self.plan.problem(variant.rows, Message("homework.variant", code=variant.code))

    def continues(self, earlier: "Homework") -> bool:
        """Whether this sets the same questions, and has every variant that the earlier one has."""
        kept = [one[:2] for one in self.variants[: len(earlier.variants)]]
        is_alike = all(
            getattr(self, part) == getattr(earlier, part) for part in ("plan", "asked", "tolerance")
        )
        pairs = zip(self.variants, earlier.variants, strict=False)
        are_theirs = all(
            old.student in (new.student, self.formerly.get(new.code, new.student))
            or (new.student and old.student and are_alike(new.student, old.student))
            for new, old in pairs
        )
        return is_alike and are_theirs and kept == [one[:2] for one in earlier.variants]

    def with_more(self, students: Sequence[Student | None]) -> "Homework":
        """The same homework, with an unused variant added for each of these students."""
        if len(self.variants) + len(students) > limits.VARIANTS:
            raise OptionError("homework.too_many", most=limits.VARIANTS)
        if not students:
            return self
        # Unlike numpy's newer generators, RandomState gives the same numbers in every release.
        digest = sha256(f"{self.seed} {len(self.variants)}".encode(errors="replace")).digest()
        random = np.random.RandomState(np.frombuffer(digest, "<u4"))
        tables = search(self.plan, len(students), random, [one.rows for one in self.variants])
        codes = fresh_codes(len(students), random, [one.code for one in self.variants])
        return self._replace(variants=(*self.variants, *map(Variant, codes, tables, students)))

    def for_roster(
        self, roster: Sequence[Student], same: Mapping[str, str], new_students: bool
    ) -> "Homework":
        """Everyone keeps their variant, even those who have left, and newcomers get new ones.

        A newcomer may be a leaver under a corrected name, so where there are both, the teacher
        says who is the `same`, or that they are `new_students`.
        """
        issued = {one.code: one.student for one in self.variants if one.student}
        found = known_again(issued, roster, same)
        absent = {code: student for code, student in issued.items() if code not in found}
        uses = Counter(one.key for one in (*roster, *absent.values()))
        if left := next((one for one in absent.values() if uses[one.key] > 1), None):
            raise InputError("rosters.id_reused", student=left.in_full)
        known = set(found.values())
        newcomers = [student for student in roster if student not in known]
        leavers = [absent[v.code] for v in self.variants if v.code in absent and not v.has_left]
        if leavers and newcomers and not new_students:
            raise InputError("rosters.left_or_renamed", leavers=leavers, newcomers=newcomers)
        variants = [
            one._replace(student=found.get(one.code, one.student), has_left=one.code in absent)
            for one in self.variants
        ]
        return self._replace(variants=variants, formerly=issued).with_more(newcomers)


def homework_for(settings: Mapping[str, Any]) -> Homework:
    """The homework that these options set, with no variants yet."""
    options = checked(settings, ExerciseKeywords)
    plan, seed = plan_for(options), options.get("seed") or str(secrets.randbelow(10**12))
    usual = [name for name in USUAL if STAGES[name].is_a_step(plan.sample())]
    asked = _asked(options.get("ask", usual), plan)
    if "covariance" in asked and "matrix" not in asked:
        raise OptionError("homework.covariance_alone")
    if "sds" in asked and not plan.convention.standardize:
        raise OptionError("homework.sds_are_no_step")
    title = str(Message("homework.title"))
    return Homework(plan, asked, seed, title, read_tolerance(options.get("tolerance")))


def _asked(ask: Ask, plan: Plan) -> dict[str, float]:
    """An exercise has points, and no new point, direction or rule for how many to keep."""
    try:
        asked = read_asked(ask, plan.sample())
    except OptionError as error:
        if error.message.values.get("lacking") in (
            "rule",
            "along",
            "new_point",
            "other_correlations",
        ):
            raise OptionError("homework.points_only", name=error.message.values["name"]) from None
        raise
    for name in asked:
        if name in ("slope", "intercept") and plan.case in ("diagonal", "repeated"):
            raise OptionError("homework.may_be_upright", name=name, case=plan.case)
    return asked


def fresh_codes(count: int, random: RandomState, used: Collection[str] = ()) -> list[str]:
    """Codes such as K7RD. A large set gets longer ones, so that a slip rarely makes another."""
    length = 4 if count + len(used) <= 300 else 5
    alphabets = [LETTERS, DIGITS, *[LETTERS + DIGITS] * (length - 2)]
    codes: dict[str, None] = {}
    taken = set(used)
    while len(codes) < count:
        draws = random.randint(0, [len(a) for a in alphabets], (count - len(codes), length))
        drawn = ("".join(map(str.__getitem__, alphabets, draw)) for draw in draws.tolist())
        # Three digits after a letter could be read as a sum of money, such as R749.
        codes |= dict.fromkeys(c for c in drawn if c not in taken and not c[1:].isdigit())
    return list(codes)


def codes_in(text: str, known: Collection[str]) -> list[str]:
    """The known codes that a text holds, whatever their case and spacing.

    >>> codes_in("Variant k7rd.", {"K7RD"}), codes_in("K7 RD", {"K7RD"})
    (['K7RD'], ['K7RD'])
    """
    words = re.findall("[A-Z0-9]+", text.upper())
    return [word for word in dict.fromkeys([*words, "".join(words)]) if word in known]
