"""The documents of an assignment, each for any number of its variants."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pcasteps.api.document import Document
from pcasteps.api.solving import Solution, work
from pcasteps.engine.quantities import USUAL, quantity
from pcasteps.engine.truth.values import truth_of
from pcasteps.homework.key import Key, question_context, wrong_number
from pcasteps.homework.variants import Homework, Variant
from pcasteps.messages import Message
from pcasteps.options import WorkingKeywords
from pcasteps.output.progress import Progress
from pcasteps.render.as_json import FORMAT_VERSION
from pcasteps.render.documents import worded
from pcasteps.render.formats import DisplayOptions
from pcasteps.render.wording.outline import Block
from pcasteps.working.rational import decimal


def solution_to(variant: Variant, homework: Homework, working: WorkingKeywords) -> Solution:
    """The whole of the usual working, and whatever else is asked."""
    problem = homework.problem(variant)
    is_projected = any("point" in quantity(name).axes for name in homework.asked)
    if is_projected and problem.is_solved and not (problem.components or problem.has_a_rule):
        problem = problem._replace(components=1)
    return work(problem, working, [*(USUAL if problem.is_solved else ()), *homework.asked])


class Handout(Document):
    doing: Message  # the label of its progress bar

    def __init__(
        self,
        homework: Homework,
        variants: Sequence[Variant],
        working: WorkingKeywords,
        progress: Progress,
    ):
        self.homework, self.variants = homework, variants
        self.working, self.progress = working, progress
        self.context = question_context(homework, working.get("digits"))

    def to_dict(self) -> dict[str, Any]:
        homework = self.homework
        return {
            "format_version": FORMAT_VERSION,
            "title": homework.title,
            "convention": homework.plan.convention._asdict(),
            **homework.plan.as_dict(),
            "ask": dict(homework.asked),
            "tolerance": str(homework.tolerance),
            **homework.scheme._asdict(),
            "variants": [
                {"code": one.code, "student": one.student and one.student.as_dict()}
                | self._record(one)
                for one in self._each()
            ],
        }

    def _record(self, variant: Variant) -> dict[str, Any]:
        return variant.exercise.as_dict()

    def _each(self) -> Iterable[Variant]:
        return self.progress.counted(self.variants, len(self.variants), self.doing)


class Questions(Handout):
    """A sheet for each variant. Nothing is solved to make it, so it can hold no answer."""

    doing = Message("progress.questions")

    def _gives_answers(self, look: Mapping[str, Any]) -> bool:
        return False

    def _outline(self, look: DisplayOptions) -> Iterator[Block]:
        for k, variant in enumerate(self._each()):
            context = self.context | {"problem": self.homework.problem(variant)}
            yield from worded("homework/sheet.j2", look, **context, variant=variant, is_first=not k)


class Solutions(Handout):
    doing = Message("progress.solutions")

    def _record(self, variant: Variant) -> dict[str, Any]:
        return solution_to(variant, self.homework, self.working).to_dict()

    def _outline(self, look: DisplayOptions) -> Iterator[Block]:
        for k, variant in enumerate(self._each()):
            _title, *working = solution_to(variant, self.homework, self.working)._outline(look)
            yield from worded(
                "homework/worked.j2", look, **self.context, variant=variant, is_first=not k
            )
            yield from working


class Keys(Handout):
    """For markers: each variant's answers, and its predictable wrong ones."""

    doing = Message("progress.keys")

    def _key(self, variant: Variant) -> Key:
        problem = self.homework.problem(variant)
        return Key(truth_of(problem, self.working.get("digits")), self.homework)

    def _record(self, variant: Variant) -> dict[str, Any]:
        key, places = self._key(variant), self.context["places"]
        return {
            "answers": {
                name: [decimal(number.value, places) for number in numbers]
                for name, numbers in key.answers(places).items()
            },
            "tolerances": {
                name: [decimal(x.value, 4) for x in numbers] for name, numbers in key.within.items()
            },
            "wrong_answers": [
                pitfall._asdict()
                | {
                    "values": {
                        name: [decimal(wrong_number(x, places).value, places) for x in values]
                        for name, values in pitfall.values.items()
                    }
                }
                for pitfall in key.pitfalls()
            ],
        }

    def _outline(self, look: DisplayOptions) -> Iterator[Block]:
        yield from worded("homework/key_opening.j2", look, **self.context)
        for variant in self._each():
            key = self._key(variant)
            answers = key.answers(self.context["places"])
            found = {"answers": answers, "pitfalls": key.pitfalls(), "within": key.within}
            context = self.context | found | {"variant": variant, "telling": key.telling}
            yield from worded("homework/key.j2", look, **context)
