"""The marking rule, applied to a student's answers one after another under one convention."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pcasteps.engine.quantities import sources, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import Tolerance
from pcasteps.engine.truth.values import Truth
from pcasteps.marking import checks, diagnosis, follow_through
from pcasteps.marking.answer import Answer
from pcasteps.marking.checks import Comparison
from pcasteps.marking.diagnosis import Suspect
from pcasteps.marking.float_stages import either_method, right_run, true_run
from pcasteps.marking.item import Item
from pcasteps.marking.mistakes.catalogue import EARLY_ROUNDING, MISTAKES
from pcasteps.marking.run import Own, Run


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
            if one is not EARLY_ROUNDING
            and one.id not in ruled_out
            and one.can_be_made(self.problem)
        ]
        self.right = self.earning = self.own = right_run(truth)
        self.true = true_run(truth, self.right)
        self.suspects: list[Suspect] = []
        self.earned: list[Answer] = []
        self.wrong: set[str] = set()  # stages, as are those that are barred from follow-through
        self.barred: set[str] = set()

    def accepts(self, answer: Answer) -> Item | None:
        """The verdict on an answer that earns its mark."""
        quantity = answer.quantity
        impossibility = checks.impossibility(answer, self.problem)
        if not impossibility:
            if nearest := self._agreeing([self.true], answer):
                return Item(answer.name, "correct", answer.reported, nearest)
            if nearest := self._agreeing(either_method(self.right, quantity), answer):
                return Item(answer.name, "correct", answer.reported, nearest, is_redone=True)
        elif impossibility == "zero" or not self.wrong & sources(quantity.stage):
            return None
        if nearest := self._agreeing(self._following(quantity), answer):
            return Item(answer.name, "follow_through", answer.reported, nearest, is_redone=True)
        return None

    def mark(self, answer: Answer, item: Item | None) -> Item:
        """Go on from an answer, with the verdict that `accepts` gave it."""
        if item is None:
            item, found = self._rejected(answer)
            self.suspects += found
        self._go_on_from(answer, item)
        return item

    def named(self, item: Item, later: Sequence[Answer]) -> Item:
        """A verdict with its mistakes, once all the later answers have had their say."""
        if not (found := [one for one in self.suspects if one.name == item.quantity]):
            return item
        found = diagnosis.likeliest(found, later, self.tolerance)
        candidates = tuple(dict.fromkeys(one.mistake.id for one in found))
        if len(candidates) > diagnosis.MOST_CANDIDATES:
            return item
        divisors = {one.run.problem.divisor for one in found}
        divisor = divisors.pop() if len(divisors) == 1 else None
        check = found[0].mistake.name if found[0].mistake.counts_as else None
        return item._replace(candidates=candidates, check=check, divisor=divisor)

    def runs(self, quantity: Quantity) -> Iterator[Run]:
        """Every run whose value of a quantity would earn its mark."""
        return chain([self.true], either_method(self.right, quantity), self._following(quantity))

    def entries_off(self, answer: Answer) -> int:
        nearest, _ = self._nearest(answer)
        return len(nearest.off if nearest else answer.at)

    def _following(self, quantity: Quantity) -> Iterator[Run]:
        if self.wrong:
            yield from either_method(self.earning, quantity)
            yield from (suspect.run for suspect in self.suspects if suspect.is_followed)

    def _agreeing(self, runs: Iterable[Run], answer: Answer) -> Comparison | None:
        return next(filter(None, (checks.agreeing(r, answer, self.tolerance) for r in runs)), None)

    def _rejected(self, answer: Answer) -> tuple[Item, list[Suspect]]:
        """What is wrong with an answer, and the faulty runs that give it."""
        quantity, (nearest, run) = answer.quantity, self._nearest(answer)
        item = Item(answer.name, "wrong", answer.reported, nearest, is_redone=run is not self.true)
        is_barred = bool(self.barred & sources(quantity.stage, self.own.known))
        if is_barred and self._agreeing(either_method(self.own, quantity), answer):
            return item._replace(check="not_earned", bar="inherited"), []
        if nearest is None:
            return item._replace(check="shape"), self._diagnosed(answer)
        if diagnosis.is_in_radians(answer, nearest):
            return item._replace(check="radians"), []
        impossibility = checks.impossibility(answer, self.problem)
        if impossibility and nearest.agrees:
            return item._replace(check=impossibility), []
        is_coarse = not impossibility and diagnosis.is_too_coarse(answer, nearest)
        found = [] if is_barred or (is_coarse and len(answer.at) == 1) else self._diagnosed(answer)
        if is_coarse and all(one.mistake is EARLY_ROUNDING for one in found):
            return item._replace(candidates=(EARLY_ROUNDING.id,), check="coarse"), []
        if quantity.is_vector and (nearest.angle or 0) > self.tolerance.degrees:
            found = [one._replace(is_followed=False) for one in found]
        bar = "inherited" if is_barred else None
        if not bar and (impossibility == "zero" or not found):
            bar = follow_through.bar_to(answer, nearest, self.own, self.problem)
        check = impossibility or diagnosis.failed_check(run, answer, nearest, self.tolerance)
        return item._replace(check=check, bar=bar), found

    def _nearest(self, answer: Answer) -> tuple[Comparison | None, Run]:
        """The truth, unless no more entries are off from the step redone after an earlier error."""
        has_erred = self.wrong & sources(answer.quantity.stage, self.earning.known)
        runs = [*(either_method(self.earning, answer.quantity) if has_erred else ()), self.true]
        found = (
            (one, run) for run in runs for one in checks.comparisons(run, answer, self.tolerance)
        )
        return min(found, key=lambda one: len(one[0].off), default=(None, self.true))

    def _diagnosed(self, answer: Answer) -> list[Suspect]:
        """The mistakes that give a wrong answer: from the student's values, after their first
        mistake, or in right working. Early rounding fits so much that it is tried last."""
        if answer.name == "kept":  # almost any mistake may give another count
            return []
        runs = [self.earning, *(suspect.run for suspect in self.suspects[:1])]
        tries = [(run, self.mistakes) for run in ([*runs, self.right] if self.wrong else runs)]
        tries += [(self.earning, [EARLY_ROUNDING])] if answer.quantity.is_telling else []
        found = (diagnosis.suspects(r, answer, self.earned, m, self.tolerance) for r, m in tries)
        return next(filter(None, found), [])

    def _go_on_from(self, answer: Answer, item: Item) -> None:
        name, quantity, is_right = answer.name, answer.quantity, item.verdict == "correct"
        if item.earns:
            self.earned.append(answer)
        if not is_right:
            self.wrong.add(quantity.stage)
        if item.bar:
            self.barred.add(quantity.stage)
        if is_right and len(answer.at) >= self.problem.size:
            self._take_implied_vectors(item)
        if not (quantity.is_carried_on and answer.has_the_shape_of(self.problem)):
            return
        entries, has_sign = answer.entries, not answer.reported.is_from_working
        if checks.is_of_a_new_point(answer, self.problem):
            name, entries = "new_point_scores", {at[1:]: x for at, x in entries.items()}
        own = Own(entries, is_right, answer.is_whole(self.problem), has_sign)
        self._take(name, own, item)
        if is_right and quantity.is_vector:  # the true scores must then have its sign
            true = None if item.is_redone else item.nearest
            true = true or next(checks.comparisons(self.true, answer, self.tolerance))
            entries = dict(zip(answer.at, true.expected, strict=True))
            self.true = self.true.taking(name, own._replace(entries=entries))

    def _take_implied_vectors(self, item: Item) -> None:
        """A whole, right table shows which vectors of a repeated eigenvalue the student chose."""
        for k, vector in item.nearest.vectors.items() if item.nearest else ():
            own = Own({(j,): x for j, x in enumerate(vector.tolist())}, True, has_sign=False)
            self._take(vector_name(k), own, item)
            self.true = self.true.taking(vector_name(k), own)

    def _take(self, name: str, own: Own, item: Item) -> None:
        self.own = self.own.taking(name, own)
        if not item.bar:
            self.earning = self.earning.taking(name, own)
            self.suspects = [one._replace(run=one.run.taking(name, own)) for one in self.suspects]
        if own.is_right:
            self.right = self.right.taking(name, own)
