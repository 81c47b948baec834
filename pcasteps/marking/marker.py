"""The marking rule, applied to a student's answers one after another under one convention."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pcasteps.engine.quantities import Quantity, sources
from pcasteps.engine.tolerance import Tolerance
from pcasteps.engine.truth import Truth
from pcasteps.marking import checks, diagnosis, follow_through
from pcasteps.marking.answers import Answer
from pcasteps.marking.checks import Comparison
from pcasteps.marking.diagnosis import Suspect
from pcasteps.mistakes.catalogue import EARLY_ROUNDING, MISTAKES, Mistake
from pcasteps.mistakes.run import Own, Run
from pcasteps.mistakes.stages import either_method, right_run, true_run

EARNS = ("correct", "follow_through")


class Verdict(NamedTuple):
    """`nearest` is what the answer was compared with: the truth, unless it `is_redone`.

    For a wrong answer, `candidates` are the mistakes that give it, and `check` is one that it
    fails. `divisor` is the wrong one that it uses, and `bar` says why it earns no follow-through.
    """

    verdict: str
    nearest: Comparison | None = None
    is_redone: bool = False
    candidates: tuple[str, ...] = ()
    check: str | None = None
    divisor: int | None = None
    bar: str | None = None


class Marker:
    """Keeps four runs of the working beside the student's.

    `true` has no rounding. `right` goes on from the student's right values, `earning` also from
    the wrong ones that earn follow-through, and `own` from them all. Each suspect goes on with
    the faulty stage that explains an error, so that a known mistake is charged once.
    """

    def __init__(self, truth: Truth, tolerance: Tolerance, ruled_out: Sequence[str] = ()):
        self.truth, self.problem, self.tolerance = truth, truth.problem, tolerance
        self.mistakes = [
            one
            for one in MISTAKES.values()
            if one is not EARLY_ROUNDING and one.id not in ruled_out
        ]
        self.right = self.earning = self.own = right_run(truth)
        self.true = true_run(truth, self.right)
        self.suspects: list[Suspect] = []
        self.earned: list[Answer] = []
        self.wrong: set[str] = set()  # stages, as are those that are barred from follow-through
        self.barred: set[str] = set()

    def accepts(self, answer: Answer) -> Verdict | None:
        """The verdict on an answer that earns its mark."""
        quantity = answer.quantity
        impossibility = checks.impossibility(answer, self.problem)
        if not impossibility:
            if nearest := self._agreeing([self.true], answer):
                return Verdict("correct", nearest)
            if nearest := self._agreeing(either_method(self.right, quantity), answer):
                return Verdict("correct", nearest, is_redone=True)
        elif impossibility == "zero" or not self.wrong & sources(quantity.stage):
            return None
        if nearest := self._agreeing(self._following(quantity), answer):
            return Verdict("follow_through", nearest, is_redone=True)
        return None

    def mark(self, answer: Answer, verdict: Verdict | None) -> Verdict:
        """Go on from an answer, with the verdict that `accepts` gave it."""
        found: list[Suspect] = []
        if verdict is None:
            verdict, found = self._rejected(answer)
        self._go_on_from(answer, verdict, found)
        return verdict

    def named(self, name: str, verdict: Verdict, later: Sequence[Answer]) -> Verdict:
        """A verdict with its mistakes, once all the later answers have had their say."""
        found = [one for one in self.suspects if one.name == name]
        found = diagnosis.likeliest(found, later, self.tolerance)
        candidates = tuple(dict.fromkeys(one.mistake.id for one in found))
        if not 0 < len(candidates) <= diagnosis.MOST_CANDIDATES:
            return verdict
        divisors = {one.run.problem.divisor for one in found}
        divisor = divisors.pop() if len(divisors) == 1 else None
        check = found[0].mistake.name if found[0].mistake.counts_as else None
        return verdict._replace(candidates=candidates, check=check, divisor=divisor)

    def runs(self, quantity: Quantity) -> Iterator[Run]:
        """Every run whose value of a quantity would earn its mark."""
        return chain([self.true], either_method(self.right, quantity), self._following(quantity))

    def _following(self, quantity: Quantity) -> Iterator[Run]:
        if self.wrong:
            yield from either_method(self.earning, quantity)
            yield from (suspect.run for suspect in self.suspects if suspect.is_followed)

    def _agreeing(self, runs: Iterable[Run], answer: Answer) -> Comparison | None:
        return next(filter(None, (checks.agreeing(r, answer, self.tolerance) for r in runs)), None)

    def _rejected(self, answer: Answer) -> tuple[Verdict, list[Suspect]]:
        quantity, tolerance = answer.quantity, self.tolerance
        is_after_a_bar = bool(self.barred & sources(quantity.stage, self.own.known))
        nearest, is_redone = self._nearest(answer)
        verdict = Verdict("wrong", nearest, is_redone, bar="inherited" if is_after_a_bar else None)
        if is_after_a_bar and self._agreeing(either_method(self.own, quantity), answer):
            return verdict._replace(check="not_earned"), []
        impossibility = checks.impossibility(answer, self.problem)
        if impossibility and nearest and nearest.agrees:
            return verdict._replace(check=impossibility), []
        found = [] if is_after_a_bar else self._diagnosed(answer)
        if nearest is None:
            return verdict._replace(check="shape"), found
        if not (found or is_after_a_bar):
            if not impossibility and diagnosis.is_too_coarse(answer, nearest):
                return verdict._replace(candidates=(EARLY_ROUNDING.id,), check="coarse"), []
            if answer.quantity.is_telling:
                found = self._suspects(self.earning, answer, [EARLY_ROUNDING])
        if answer.quantity.is_vector and (nearest.angle or 0) > tolerance.degrees:
            found = [one._replace(is_followed=False) for one in found]
        check = impossibility or diagnosis.failed_check(self.own, answer, nearest, tolerance)
        if impossibility == "zero" or not (found or is_after_a_bar):
            off = {answer.at[k] for k in nearest.off}
            verdict = verdict._replace(bar=follow_through.bar_to(answer, off, self.own, self.truth))
        return verdict._replace(check=check), found

    def _nearest(self, answer: Answer) -> tuple[Comparison | None, bool]:
        """The truth, unless fewer entries are off from the step redone after an earlier error."""
        has_erred = self.wrong & sources(answer.quantity.stage, self.earning.known)
        runs = [*(either_method(self.earning, answer.quantity) if has_erred else ()), self.true]
        found = (
            (one, run is not self.true)
            for run in runs
            for one in checks.comparisons(run, answer, self.tolerance)
        )
        return min(found, key=lambda one: len(one[0].off), default=(None, False))

    def _diagnosed(self, answer: Answer) -> list[Suspect]:
        """The definite mistakes that give a wrong answer: in right working, or after the first."""
        runs = (self.earning, *(suspect.run for suspect in self.suspects[:1]))
        return next(filter(None, (self._suspects(run, answer, self.mistakes) for run in runs)), [])

    def _suspects(self, run: Run, answer: Answer, mistakes: Sequence[Mistake]) -> list[Suspect]:
        return diagnosis.suspects(run, answer, self.earned, mistakes, self.tolerance)

    def _go_on_from(self, answer: Answer, verdict: Verdict, found: Sequence[Suspect]) -> None:
        name, quantity, is_right = answer.name, answer.quantity, verdict.verdict == "correct"
        self.suspects += found
        if verdict.verdict in EARNS:
            self.earned.append(answer)
        if not is_right:
            self.wrong.add(quantity.stage)
        if verdict.bar:
            self.barred.add(quantity.stage)
        if not quantity.is_carried_on or not answer.has_the_shape_of(self.problem):
            return
        is_whole = not answer.lacking(self.problem)
        own = Own(answer.entries, is_right, is_whole, not answer.reported.is_from_working)
        self.own = self.own.taking(name, own)
        if not verdict.bar:
            self.earning = self.earning.taking(name, own) if self.barred else self.own
            self.suspects = [one._replace(run=one.run.taking(name, own)) for one in self.suspects]
        if is_right:
            self.right = self.right.taking(name, own) if self.wrong else self.own
        if is_right and quantity.is_vector:  # the scores must then have its sign
            true = verdict.nearest
            if verdict.is_redone or not true:
                true = next(checks.comparisons(self.true, answer, self.tolerance))
            entries = dict(zip(answer.at, true.expected, strict=True))
            self.true = self.true.taking(name, own._replace(entries=entries))
