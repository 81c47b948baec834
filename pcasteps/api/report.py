"""A marking report."""

from collections.abc import Sequence
from typing import Any

from pcasteps.api.document import Document
from pcasteps.marking.feedback import Feedback
from pcasteps.marking.item import Item
from pcasteps.marking.marks import Marks
from pcasteps.reading.answers.markup import readable
from pcasteps.render.as_json import FORMAT_VERSION
from pcasteps.render.documents import Look, solution_context, worded
from pcasteps.render.outline import Block
from pcasteps.working.expressions import Number
from pcasteps.working.rational import decimal, places_of


class Report(Document):
    """The verdicts on one student's answers. With `hints`, no format gives away a true value.

    `student` is a name for the report's title.
    """

    is_brief = False  # only the first error and what couldn't be read, with no marks

    def __init__(self, marks: Marks, hints: bool = False, student: str = ""):
        self.marks, self.hints, self.student = marks, hints, student

    @property
    def score(self) -> float:
        return self.marks.score

    @property
    def max_score(self) -> float:
        return self.marks.max_score

    @property
    def items(self) -> Sequence[Item]:
        """Each has a `quantity`, a `verdict`, a `mark`, a `mistake` and its `candidates`."""
        return self.marks.items

    @property
    def first_error(self) -> str | None:
        """The first quantity that is wrong."""
        return self.marks.first_error.quantity if self.marks.first_error else None

    @property
    def ok(self) -> bool:
        """Whether something earned a mark, and nothing was wrong, missing or unreadable."""
        are_right = self.score > 0 and all(item.verdict == "correct" for item in self.items)
        return are_right and not self.marks.stray and all(line.ok for line in self.marks.lines)

    def to_dict(self) -> dict[str, Any]:
        marks = self.marks
        convention = marks.truth.problem.convention
        return {
            "format_version": FORMAT_VERSION,
            "score": self.score,
            "max_score": self.max_score,
            "first_error": self.first_error,
            "convention": convention._asdict(),
            "tolerance": f"{marks.tolerance.percent:g}%",
            "divisor_used": convention.divisor if marks.divisor_found else None,
            "items": [self._item(item) for item in self.items],
            "not_found": list(marks.not_found),
            "unreadable": [one._asdict() for one in marks.stray],
            "lines": [{"line": line.line, "ok": line.ok} for line in marks.lines],
        }

    def __repr__(self) -> str:
        return f"<Report: {self.score:g} out of {self.max_score:g}>"

    def _item(self, item: Item) -> dict[str, Any]:
        place, feedback = item.reported or item.unreadable, self._feedback(item)
        return {
            "quantity": item.quantity,
            "verdict": item.verdict,
            "mistake": item.mistake,
            "candidates": list(item.candidates),
            "failed_check": item.check,
            "mark": item.mark,
            "max_mark": item.worth,
            "moved_by_rounding": item.verdict == "correct" and item.is_redone,
            "from_working": item.is_from_working,
            "line": place and place.line,
            "text": place and place.text,
            "reason": item.unreadable and item.unreadable.reason,
            "read_as": list(map(_decimal, feedback.as_read.values())) or None,
            "compared_with": list(map(_decimal, feedback.expected.values())) or None,
            "true": list(map(_decimal, feedback.true.values())) or None,
        }

    def _feedback(self, item: Item) -> Feedback:
        return Feedback(item, self.marks.truth, self.hints)

    def _outline(self, look: Look) -> list[Block]:
        error = self.marks.first_error
        context: dict[str, Any] = {"problem": self.marks.truth.problem, "steps": ()}
        if error and not self.hints:
            trace, steps = self._feedback(error).worked_step()
            context = solution_context(trace, "worked") | {"steps": steps}
        return worded(
            "report.j2",
            look,
            **context,
            marks=self.marks,
            hints=self.hints,
            is_brief=self.is_brief,
            student=self.student,
            is_ok=self.ok,
            feedback=self._feedback,
            readable=readable,
        )


def _decimal(number: Number) -> str:
    return decimal(number.value, number.places or places_of(number.value) or 0)
