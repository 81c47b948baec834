"""The verdict on one quantity."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.answers.sheet import Reported, Unreadable
from pcasteps.engine.problem import Index
from pcasteps.marking.checks import Comparison
from pcasteps.marking.scheme import EntryCount, Scheme


class Item(NamedTuple):
    """`verdict` is correct, follow_through, wrong, missing or unreadable."""

    quantity: str
    verdict: str
    reported: Reported | None = None
    nearest: Comparison | None = None  # what it was compared with: the truth,
    is_redone: bool = False  # or its step redone from the student's values
    worth: float = 1
    # Of a wrong answer:
    candidates: tuple[str, ...] = ()  # the mistakes that give it
    check: str | None = None  # a check that it fails
    divisor: int | None = None  # the one that it uses
    bar: str | None = None  # why it earns no follow-through
    # Of how it was read:
    unreadable: Unreadable | None = None
    lacking: Sequence[Index] = ()  # the entries that an incomplete answer doesn't give
    form: str | None = None  # what it was taken as, if not just as it was written
    overruled: Reported | None = None  # an answer line that later working put right
    # Of its mark:
    scheme: Scheme = Scheme()
    by_entry: EntryCount | None = None  # with part marks, unless it is right or is marked whole
    awarded: float | None = None  # by the teacher, in place of the rule's

    @property
    def earns(self) -> bool:
        return self.verdict in ("correct", "follow_through")

    @property
    def rule_mark(self) -> float:
        if self.by_entry or self.verdict == "follow_through":
            return self.scheme.mark(self.worth, self.by_entry or EntryCount(0, 1, 1))
        return self.worth if self.earns else 0

    @property
    def mark(self) -> float:
        return self.rule_mark if self.awarded is None else self.awarded

    @property
    def mistake(self) -> str | None:
        """The mistake, if the numbers single one out."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def is_from_working(self) -> bool:
        return bool(self.reported and self.reported.is_from_working)

    @property
    def is_withheld(self) -> bool:
        """Whether it follows from a value that earns no follow-through."""
        return self.check == "not_earned"
