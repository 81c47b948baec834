"""A set of homework: the plan, the questions, and who has which variant."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from pcasteps import limits
from pcasteps.engine.problem import Problem
from pcasteps.errors import InputError, OptionError
from pcasteps.exercises.codes import fresh_codes
from pcasteps.exercises.matching import are_alike, in_doubt, known_again
from pcasteps.exercises.plan import Plan
from pcasteps.exercises.search import Rows, search
from pcasteps.reading.asked import USUAL_TOLERANCE, Ask, read_asked
from pcasteps.reading.quoting import quoted
from pcasteps.reading.roster import Student

USUAL_ASK = ("means", "matrix", "eigenvalues", "vectors", "explained")


class Variant(NamedTuple):
    """One student's data, as it is printed. One who `has_left` was not on the latest roster."""

    code: str
    rows: Rows
    student: Student | None = None
    has_left: bool = False


class Homework(NamedTuple):
    """`asked` has the marks for each quantity, in the order of the working. `tolerance` is that of
    the marking rule, in percent. `documents` has the options that it was saved with, if known.
    `formerly` has the students as they were before `for_roster`, by code, and is not saved."""

    plan: Plan
    asked: Mapping[str, float]
    seed: str
    title: str
    variants: Sequence[Variant] = ()
    tolerance: float = USUAL_TOLERANCE
    documents: Mapping[str, Any] = {}
    formerly: Mapping[str, Student] = {}

    def problem(self, variant: Variant) -> Problem:
        return self.plan.problem(variant.rows, f"variant {variant.code}")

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
            raise OptionError(
                f"There can be {limits.VARIANTS:,} variants at most. Split the class."
            )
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
            raise InputError(
                f"--roster: {quoted(left.in_full)} has a variant, and that id is now another "
                "student's. Give each student the id that they had."
            )
        known = set(found.values())
        newcomers = [student for student in roster if student not in known]
        leavers = [absent[v.code] for v in self.variants if v.code in absent and not v.has_left]
        if leavers and newcomers and not new_students:
            raise in_doubt(leavers, newcomers)
        variants = [
            one._replace(student=found.get(one.code, one.student), has_left=one.code in absent)
            for one in self.variants
        ]
        return self._replace(variants=variants, formerly=issued).with_more(newcomers)


def fresh_seed() -> str:
    return str(secrets.randbelow(10**12))


def asked_for(plan: Plan, ask: Ask | None) -> dict[str, float]:
    """The quantities and their marks. Where the means are left in, they aren't usually asked."""
    usual = USUAL_ASK[0 if plan.convention.center else 1 :]
    asked = read_asked(usual if ask is None else ask, plan.sample())
    if "covariance" in asked and "matrix" not in asked:
        raise OptionError("--ask: a matrix given alone is read as the correlations. Add matrix.")
    if "sds" in asked and not plan.convention.standardize:
        raise OptionError("--ask: sds are a step only with --standardize. Leave them out.")
    return asked
