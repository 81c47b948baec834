"""One student's script, gone through in the order of the working under one convention."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from pcasteps.engine.quantities import STAGES, Quantity, quantities
from pcasteps.marking import checks
from pcasteps.marking.answers import Answer
from pcasteps.marking.marker import Marker, Verdict
from pcasteps.marking.search import Finding, Search, Working
from pcasteps.mistakes.run import Run
from pcasteps.mistakes.stages import either_method


class Marked(NamedTuple):
    """`form` says how an answer was taken, where that is not just as it was written."""

    answer: Answer
    verdict: Verdict
    form: str | None = None


class Script:
    def __init__(self, marker: Marker, answers: Mapping[str, Answer], working: Working | None):
        self.marker, self.problem, self.answers = marker, marker.problem, answers
        self.quantities = quantities(self.problem.size)
        self.search = Search(working, marker.tolerance) if working else None

    def marked(self, asked: Collection[str]) -> dict[str, Marked]:
        """Each quantity that an answer line gives, or that is found in the working."""
        marker, found = self.marker, {}
        for name, quantity in self.quantities.items():
            if one := self._best(quantity, name in asked):
                answer, verdict, form = one
                found[name] = Marked(answer, marker.mark(answer, verdict), form)
        answers = [one.answer for one in found.values()]
        for k, (name, one) in enumerate(found.items(), 1):
            if one.verdict.verdict == "wrong":
                found[name] = one._replace(verdict=marker.named(name, one.verdict, answers[k:]))
        return found

    def _best(
        self, quantity: Quantity, is_asked: bool
    ) -> tuple[Answer, Verdict | None, str | None] | None:
        """The answer to mark, with its verdict if it earns its mark, and its form."""
        marker, answer = self.marker, self.answers.get(quantity.name)
        verdict = answer and marker.accepts(answer)
        is_complete = bool(answer and checks.is_complete(answer, self.problem))
        is_sought = (quantity.is_usual or is_asked or answer) and not quantity.is_given(
            self.problem
        )
        if self.search and is_sought and quantity.applies_to(self.problem):
            finding = None
            if not (verdict and is_complete):
                # Working can put a final answer right only by coming after it.
                is_final = answer and is_complete and answer.reported.is_final
                after = max(answer.reported.passages, default=-1) if answer and is_final else -1
                finding = self.search.find(quantity, marker.runs(quantity), marker.accepts, after)
            if finding := finding or (None if answer else self._mistaken(quantity)):
                self.search.take(finding)
                return finding.answer, marker.accepts(finding.answer), None
        if answer and not verdict:
            for form, meant, shown_by in self._other_forms(answer, is_asked):
                if (other := marker.accepts(meant)) and self._goes_on_rightly(shown_by):
                    return meant, other, form
        return answer and (answer, verdict, None)

    def _other_forms(self, answer: Answer, is_asked: bool) -> Iterator[tuple[str, Answer, str]]:
        """What an answer may have been meant as, and the later quantity that would show it."""
        if answer.name == "eigenvalues" and not answer.reported.is_numbered:
            pairs = sorted(zip(answer.values, answer.places, strict=True), key=lambda one: -one[0])
            values, places = zip(*pairs, strict=True)
            yield "reordered", answer._replace(values=values, places=places), "v1"
        if answer.name == "matrix" or (answer.name == "covariance" and not is_asked):
            divided = answer._replace(values=[x / self.problem.divisor for x in answer.values])
            yield "sums", divided, "eigenvalues"
            if self.problem.convention.standardize:
                other = STAGES["covariance" if answer.name == "matrix" else "matrix"]
                yield other.name, answer._replace(quantity=other), "eigenvalues"
                yield "sums", divided._replace(quantity=other), "eigenvalues"

    def _mistaken(self, quantity: Quantity) -> Finding | None:
        """The value that a known mistake gives, if the working goes on from it."""
        for mistake in self.marker.mistakes:
            if mistake.shown_by[:1] != (quantity.name,):
                continue
            later = mistake.shown_by[1:]
            for run in mistake.runs(self.marker.earning):
                finding = self._found(quantity, [run])
                is_carried_on = finding and all(self._shows(name, [run]) for name in later)
                if is_carried_on and not any(map(self._goes_on_rightly, later)):
                    return finding
        return None

    def _goes_on_rightly(self, name: str) -> bool:
        marker = self.marker
        return self._shows(name, [marker.true, *either_method(marker.right, self.quantities[name])])

    def _shows(self, name: str, runs: list[Run]) -> bool:
        """Whether an answer line or the working has a quantity as one of these runs has it."""
        answer = self.answers.get(name)
        if answer and self._agrees(answer, runs):
            return True
        return bool(self._found(self.quantities[name], runs))

    def _found(self, quantity: Quantity, runs: list[Run]) -> Finding | None:
        if not self.search:
            return None
        return self.search.find(quantity, runs, lambda answer: self._agrees(answer, runs))

    def _agrees(self, answer: Answer, runs: Iterable[Run]) -> bool:
        return any(checks.agreeing(run, answer, self.marker.tolerance) for run in runs)
