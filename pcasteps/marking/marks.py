"""A whole answer sheet marked, under the convention that suits it best."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcasteps.answers.sheet import AnswerSheet, Redone, Unreadable
from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import is_worked_from, quantities, quantity
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import Tolerance
from pcasteps.engine.truth.values import BY_HAND, Truth, truth_of
from pcasteps.marking import checks
from pcasteps.marking.answer import Answer, answer_from
from pcasteps.marking.item import Item
from pcasteps.marking.marker import Marker
from pcasteps.marking.script import StudentScript
from pcasteps.marking.search import WorkingText
from pcasteps.messages import Message


class Marks(NamedTuple):
    """`truth` is under the convention used. `divisor_found` says that the answers showed which.

    Where nothing was asked for by name, `not_found` has the usual results that have no item.
    `unmarked` has the answers that the problem gives no way to check.
    """

    truth: Truth
    tolerance: Tolerance
    items: Sequence[Item]
    not_found: Sequence[str]
    unmarked: Sequence[str]
    stray: Sequence[Unreadable]
    lines: Sequence[Redone]
    is_typed: bool  # as a text with lines, and not in boxes
    has_working: bool
    takes_any_divisor: bool
    divisor_found: bool

    @property
    def score(self) -> float:
        return sum(item.mark for item in self.items)

    @property
    def max_score(self) -> float:
        return sum(item.worth for item in self.items)

    @property
    def first_error(self) -> Item | None:
        return next((item for item in self.items if item.verdict == "wrong"), None)

    @property
    def unreadable(self) -> list[Unreadable]:
        return [*(item.unreadable for item in self.items if item.unreadable), *self.stray]

    @property
    def withheld(self) -> list[Item]:
        """The answers that follow from a value which earns no follow-through."""
        return [item for item in self.items if item.is_withheld]


def mark(
    problems: Sequence[Problem],
    sheet: AnswerSheet,
    asked: Mapping[str, float] | None,
    tolerance: Tolerance,
) -> Marks:
    """Mark a problem that is posed once for each convention that is acceptable.

    With `asked`, those quantities carry the marks given, and any others carry none.
    """
    problem = problems[0]
    table = {name: one for name, one in quantities(problem.size).items() if one.applies_to(problem)}
    answers = {
        name: answer_from(one, sheet.reported[name])
        for name, one in table.items()
        if name in sheet.reported
    }
    # Books differ in what they call a table of unit vectors, so one that isn't asked is working.
    if sheet.passages:
        answers = {
            k: one for k, one in answers.items() if k in (asked or ()) or not one.are_unit_vectors
        }
    # A vector is marked whole, so part of one is no answer yet.
    begun = {
        name: Item(name, "missing", answer.reported, lacking=answer.lacking(problem))
        for name, answer in answers.items()
        if answer.quantity.is_vector and answer.lacking(problem)
    }
    answers = {name: answer for name, answer in answers.items() if name not in begun}
    with np.errstate(all="ignore"):  # a faulty run may divide by zero, and then agrees with nothing
        true, found, is_only = _best_reading(problems, sheet, answers, asked or {}, tolerance)
    unreadable = {one.quantity: one for one in reversed(sheet.unreadable)}
    items = []
    for name, one in table.items():
        worth = asked.get(name, 0) if asked else int(not one.is_given(problem))
        item = found.get(name) or begun.get(name)
        if name in unreadable and (not item or item.verdict == "missing" or not sheet.passages):
            item = Item(name, "unreadable", unreadable=unreadable[name])
        elif asked and name in asked:
            item = item or Item(name, "missing")
        elif item and item.lacking and not (one.is_usual and worth):
            item = None  # such as one variance on the way to the correlations
        items += [item._replace(worth=worth)] if item else []
    given = {item.quantity for item in items}
    not_found = [name for name, one in table.items() if _is_expected(one, problem) and not asked]
    others = [name for name in sheet.reported if name not in table]
    stray = [one for one in sheet.unreadable if one.quantity not in quantities(problem.size)]
    stray += [
        Unreadable(name, *sheet.reported[name][1:3], Message("answers.extra_vector"))
        for name in others
        if quantity(name).is_vector and not any(item.mistake == "transposed_data" for item in items)
    ]
    return Marks(
        true, tolerance, _charged(items),
        not_found=[name for name in not_found if name not in given],
        unmarked=[name for name in others if not quantity(name).is_vector],
        stray=stray, lines=sheet.lines, is_typed=bool(sheet.passages),
        has_working=sheet.has_working,
        takes_any_divisor=len(problems) > 1, divisor_found=is_only and len(problems) > 1,
    )  # fmt: skip


def _is_expected(one: Quantity, problem: Problem) -> bool:
    """Whether a reader would look for it in a PCA of this problem."""
    if one.is_vector:
        return one.component == 0 or problem.size <= BY_HAND
    if "point" in one.axes:
        return bool(problem.components or problem.keep or problem.new_point)
    return one.is_usual and not one.is_given(problem)


def _charged(items: Sequence[Item]) -> list[Item]:
    """An error in a step that has no mark is paid for by the first marked one that it spoils."""
    charged: list[Item] = []
    unpaid: list[Item] = []
    paid = frozenset(item.quantity for item in items if item.worth and item.reported)
    for item in items:
        spoiling = [one for one in unpaid if is_worked_from(item.quantity, one.quantity, paid)]
        if item.verdict == "wrong" and not item.worth:
            unpaid.append(item)
        elif spoiling and item.worth and item.verdict == "follow_through":
            item = item._replace(
                verdict="wrong", candidates=spoiling[0].candidates, check="inherited"
            )
            unpaid = [one for one in unpaid if one not in spoiling]
        charged.append(item)
    return charged


def _best_reading(
    problems: Sequence[Problem],
    sheet: AnswerSheet,
    answers: Mapping[str, Answer],
    asked: Mapping[str, float],
    tolerance: Tolerance,
) -> tuple[Truth, dict[str, Item], bool]:
    """The convention under which the work makes most sense, and whether it alone does."""
    whole = (answer for answer in answers.values() if checks.is_complete(answer, problems[0]))
    answer_lines = (k for answer in whole for k in answer.reported.passages)
    working = WorkingText(sheet.passages, answer_lines, problems[0]) if sheet.passages else None
    named = (
        answer_from(quantity(name), one._replace(is_from_working=True))
        for name, one in sheet.mentioned.items()
        if one[:2] != sheet.reported.get(name, ())[:2] and quantity(name).applies_to(problems[0])
    )
    mentioned = {
        one.name: one
        for one in named
        if one.has_the_shape_of(problems[0]) and checks.is_complete(one, problems[0], bool(asked))
        if not one.are_unit_vectors
    }
    ruled_out = ["wrong_divisor"] if len(problems) > 1 else []
    readings = []
    for problem in problems:
        marker = Marker(truth_of(problem), tolerance, ruled_out)
        found = StudentScript(marker, answers, mentioned, working).marked(asked)
        readings.append((_merit(found.values()) if len(problems) > 1 else (), marker.truth, found))
    merit, true, found = max(readings, key=lambda reading: reading[0])
    return true, found, sum(other == merit for other, _, _ in readings) == 1


def _merit(items: Collection[Item]) -> tuple[int, ...]:
    """The marks earned, the mistakes named, and the entries that are true."""
    true = [one.nearest for one in items if one.nearest and not one.is_redone]
    return (
        sum(one.earns for one in items),
        sum(one.verdict == "correct" for one in items),
        sum(one.candidates not in ((), ("rounded_too_early",)) for one in items),
        sum(len(one.expected) - len(one.off) for one in true if one.angle is None),
        -sum(bool(one.form) for one in items),
    )
