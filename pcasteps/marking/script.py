"""One student's script, gone through in the order of the working under one convention."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from pcasteps.engine.quantities import QUANTITIES, is_worked_from, quantities
from pcasteps.engine.quantity import Quantity
from pcasteps.marking import checks
from pcasteps.marking.answer import Answer
from pcasteps.marking.float_stages import either_method
from pcasteps.marking.item import Item
from pcasteps.marking.marker import Marker
from pcasteps.marking.mistakes.catalogue import MISTAKES
from pcasteps.marking.part_marks import count_entries
from pcasteps.marking.run import Run
from pcasteps.marking.search import Finding, Search, WorkingText, is_sought


class StudentScript:
    """`answers` are those of the answer lines, and `mentioned` those that the working names."""

    def __init__(
        self,
        marker: Marker,
        answers: Mapping[str, Answer],
        mentioned: Mapping[str, Answer],
        working: WorkingText | None,
    ):
        self.marker, self.problem = marker, marker.problem
        self.answers, self.mentioned = answers, mentioned
        self.quantities = quantities(self.problem.size)
        self.search = Search(working, marker.truth, marker.tolerance) if working else None

    def marked(
        self, rows: Iterable[Quantity], asked: Collection[str], part_marks: bool
    ) -> dict[str, Item]:
        """Each of these that an answer line gives, or that is found in the working."""
        answers, items = [], []
        for quantity in rows:
            name, truth = quantity.name, self.marker.truth
            answer, item = self._best(quantity, name in asked)
            if answer:
                count = count_entries(self.marker, answer, name in asked) if part_marks else None
                item = self.marker.mark(answer, item)._replace(by_entry=count)
                if item.earns and not checks.is_complete(answer, truth, name in asked):
                    item = item._replace(verdict="missing", lacking=answer.lacking(truth))
                answers.append(answer)
                items.append(item)
        items = [self.marker.named(item, answers[k:]) for k, item in enumerate(items, 1)]
        return {item.quantity: item for item in items if _is_borne_out(item, items)}

    def _best(self, quantity: Quantity, is_asked: bool) -> tuple[Answer | None, Item | None]:
        """The answer to mark, with its verdict if it earns its mark."""
        marker, answer = self.marker, self.answers.get(quantity.name)
        item = marker.accepts(answer) if answer else None
        if answer and not item and (turned := answer.by_columns):
            if item := marker.accepts(turned):
                return turned, item._replace(form="columns")
            answer = min(answer, turned, key=marker.entries_off)
        is_complete = bool(answer and checks.is_complete(answer, marker.truth, is_asked))
        if not (item and is_complete) and not quantity.is_given(self.problem):
            line = answer if is_complete and answer and answer.reported.is_final else None
            right = self._right_in_working(quantity, line, is_asked or bool(answer))
            if right and (found := marker.accepts(right)):
                return right, found._replace(overruled=line.reported if line else None)
            answer = answer or self.mentioned.get(quantity.name) or self._mistaken(quantity)
        if answer and not item:
            for form, meant, shown_by in self._other_forms(answer, is_asked):
                if (other := marker.accepts(meant)) and self._goes_on_rightly(shown_by):
                    return meant, other._replace(quantity=quantity.name, form=form)
        return answer, item

    def _right_in_working(
        self, quantity: Quantity, line: Answer | None, is_wanted: bool
    ) -> Answer | None:
        """By its name, or else by its value. Only what comes later can overrule a final `line`."""
        marker, named = self.marker, self.mentioned.get(quantity.name)
        if named and marker.accepts(named):
            return named
        is_wanted = is_wanted or is_sought(quantity, self.problem)
        if not (self.search and is_wanted and quantity.wanted(marker.truth)):
            return None

        def accepts(found: Answer) -> bool:
            return not self._only_repeats(found) and bool(marker.accepts(found))

        # To overrule a value that the student named, the numbers must stand side by side.
        after, is_named = max(line.reported.passages) if line else -1, bool(line or named)
        if finding := self.search.find(quantity, marker.runs(quantity), accepts, after, is_named):
            self.search.take(finding)
        return finding.answer if finding else None

    def _only_repeats(self, found: Answer) -> bool:
        """Whether these are an answer line's own numbers again, or another component's vector."""
        if not found.quantity.is_vector:
            line = self.answers.get(found.name)
            return bool(
                line and line.reported.is_final and sorted(line.values) == sorted(found.values)
            )
        # A student who numbers the eigenvalues upwards may still pick out the right vector.
        values = self.mentioned["eigenvalues"].values if "eigenvalues" in self.mentioned else []
        named = self.mentioned if list(values) == sorted(values, reverse=True) else {}
        others = (
            one for one in (*self.answers.values(), *named.values()) if one.name != found.name
        )
        either_way = (list(found.values), [-x for x in found.values])
        return any(one.quantity.is_vector and list(one.values) in either_way for one in others)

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
                other = QUANTITIES["covariance" if answer.name == "matrix" else "matrix"]
                yield other.name, answer._replace(quantity=other), "eigenvalues"
                yield "sums", divided._replace(quantity=other), "eigenvalues"

    def _mistaken(self, quantity: Quantity) -> Answer | None:
        """The value that a known mistake gives, if the working goes on from it."""
        for mistake in self.marker.mistakes if self.search else ():
            if mistake.shown_by[:1] != (quantity.name,):
                continue
            later = mistake.shown_by[1:]
            for run in mistake.runs(self.marker.earning):
                finding = self._found(quantity, [run])
                is_carried_on = finding and all(self._shows(name, [run]) for name in later)
                if finding and is_carried_on and not any(map(self._goes_on_rightly, later)):
                    return finding.answer
        return None

    def _goes_on_rightly(self, name: str) -> bool:
        marker = self.marker
        return self._shows(name, [marker.true, *either_method(marker.right, self.quantities[name])])

    def _shows(self, name: str, runs: list[Run]) -> bool:
        """Whether an answer line or the working has a quantity as one of these runs has it."""
        stated = filter(None, (self.answers.get(name), self.mentioned.get(name)))
        if any(self._agrees(answer, runs) for answer in stated):
            return True
        return bool(self._found(self.quantities[name], runs))

    def _found(self, quantity: Quantity, runs: list[Run]) -> Finding | None:
        if not self.search:
            return None
        return self.search.find(quantity, runs, lambda answer: self._agrees(answer, runs))

    def _agrees(self, answer: Answer, runs: Iterable[Run]) -> bool:
        return any(checks.agreeing(run, answer, self.marker.tolerance) for run in runs)


def _is_borne_out(item: Item, items: Iterable[Item]) -> bool:
    """A wrong value in the working may be no answer at all. It counts as one if a later answer
    follows from it, or if a known mistake gives it that leaves no other trace."""
    if item.verdict != "wrong" or not item.is_from_working:
        return True
    if any(MISTAKES[id].shown_by == (item.quantity,) for id in item.candidates):
        return True
    following = (one for one in items if one.verdict == "follow_through" or one.is_withheld)
    return any(is_worked_from(one.quantity, item.quantity) for one in following)
