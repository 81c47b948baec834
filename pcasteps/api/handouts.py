"""The documents of an assignment, each for any number of its variants."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from pcasteps.api.document import Document
from pcasteps.api.looks import LookOptions
from pcasteps.engine.truth import truth
from pcasteps.exercises.homework import Variant
from pcasteps.exercises.key import Key, places_asked, question_context, wrong_number
from pcasteps.render.as_json import FORMAT_VERSION
from pcasteps.render.documents import Look, worded
from pcasteps.render.outline import Block
from pcasteps.working.rational import decimal

if TYPE_CHECKING:
    from pcasteps.api.assignment import Assignment

LOOKS = ("fragment", "heading_level", "notation", "templates")  # the rest are for one solution


class Handout(Document):
    def __init__(self, assignment: "Assignment", variants: Sequence[Variant]):
        self.assignment, self.variants = assignment, variants
        self.context = question_context(assignment.homework, assignment.digits)

    def to_dict(self) -> dict[str, Any]:
        assignment = self.assignment
        return {
            "format_version": FORMAT_VERSION,
            "title": assignment.homework.title,
            "convention": assignment.convention,
            "ask": assignment.asked,
            "tolerance": assignment.tolerance,
            "variants": [
                {"code": one.code, "student": one.student and one.student.as_dict()}
                | self._record(one)
                for one in self._each()
            ],
        }

    def _record(self, variant: Variant) -> dict[str, Any]:
        return {"rows": variant.rows}

    def _each(self) -> Iterable[Variant]:
        doing = type(self).__name__.lower()
        return self.assignment.pace.counted(self.variants, len(self.variants), doing)


class Questions(Handout):
    """A sheet for each variant. Nothing is solved to make it, so it can hold no answer."""

    def _gives_answers(self, look: LookOptions) -> bool:
        return False

    def _outline(self, look: Look) -> Iterator[Block]:
        for k, variant in enumerate(self._each()):
            yield from worded(
                "homework/sheet.j2", look, **self.context, variant=variant, is_first=not k
            )


class Solutions(Handout):
    def _record(self, variant: Variant) -> dict[str, Any]:
        return self.assignment.solution(variant).to_dict()

    def _outline(self, look: Look) -> Iterator[Block]:
        for k, variant in enumerate(self._each()):
            _title, *working = self.assignment.solution(variant)._outline(look)
            yield from worded(
                "homework/worked.j2", look, **self.context, variant=variant, is_first=not k
            )
            yield from working


class Keys(Handout):
    """For markers: each variant's answers, and its predictable wrong ones."""

    def _key(self, variant: Variant) -> Key:
        homework = self.assignment.homework
        return Key(truth(homework.problem(variant), self.assignment.digits), homework)

    def _record(self, variant: Variant) -> dict[str, Any]:
        key, places = self._key(variant), places_asked(self.assignment.digits)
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

    def _outline(self, look: Look) -> Iterator[Block]:
        yield from worded("homework/key_opening.j2", look, **self.context)
        for variant in self._each():
            key = self._key(variant)
            answers = key.answers(self.context["places"])
            found = {"answers": answers, "pitfalls": key.pitfalls(), "within": key.within}
            context = self.context | found | {"variant": variant, "telling": key.telling}
            yield from worded("homework/key.j2", look, **context)
