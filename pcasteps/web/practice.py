"""One exercise to practise on. Its seed makes it again, so nothing has to be kept."""

from collections.abc import Iterator, Mapping

from pcasteps.api.assignment import Assignment
from pcasteps.api.checking import Report, check
from pcasteps.api.handouts import Questions
from pcasteps.api.solving import Solution
from pcasteps.errors import InputError
from pcasteps.render.documents import worded
from pcasteps.render.formats import DisplayOptions
from pcasteps.render.wording.outline import Block


class Practice(Questions):
    """An assignment's first variant. As a document, it is the question alone."""

    def __init__(self, assignment: Assignment):
        super().__init__(assignment.homework, assignment.variants[:1], {}, assignment.progress)
        self.assignment = assignment

    def hint(self, answers: Mapping[str, str]) -> Report:
        """A report on as much as has been answered, which gives away no value."""
        if not any(text.strip() for text in answers.values()):
            raise InputError("page.no_answer")
        # A box's name may have a second meaning, as "correlations" has, so each is asked for.
        ask = [name for name in self.homework.asked if answers.get(name)] or None
        rows, convention = self.variants[0].rows, self.assignment.convention
        report = check(rows, answers, ask=ask, hints=True, **convention)
        absent = [name for name in self.homework.asked if not answers.get(name)]
        report.marks, report.is_brief = report.marks._replace(not_found=absent), True
        return report

    def solution(self) -> Solution:
        return self.assignment.solution(self.variants[0])

    def _outline(self, look: DisplayOptions) -> Iterator[Block]:
        context = self.context | {"problem": self.homework.problem(self.variants[0])}
        yield from worded("homework/practice.j2", look, **context, variant=self.variants[0])
