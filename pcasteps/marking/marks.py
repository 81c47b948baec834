"""A whole answer sheet marked, under the convention that suits it best."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import Index, Quantity, quantities, quantity, sources
from pcasteps.engine.tolerance import Tolerance
from pcasteps.engine.truth import BY_HAND, Truth, truth
from pcasteps.marking import checks
from pcasteps.marking.answers import Answer, answer_from
from pcasteps.marking.checks import Comparison
from pcasteps.marking.marker import EARNS, Marker, Verdict
from pcasteps.marking.script import Marked, Script
from pcasteps.marking.search import Working
from pcasteps.reading.answers.sheet import AnswerSheet, Redone, Reported, Unreadable


class Item(NamedTuple):
    """One quantity's verdict: correct, follow_through, wrong, missing or unreadable.

    An answer that is right as far as it goes is missing, and has entries `lacking`. The fields from
    `nearest` to `bar` are those of a `Verdict`.
    """

    quantity: str
    verdict: str
    worth: float = 1
    reported: Reported | None = None
    unreadable: Unreadable | None = None
    lacking: Sequence[Index] = ()
    form: str | None = None
    overruled: Reported | None = None
    nearest: Comparison | None = None
    is_redone: bool = False
    candidates: tuple[str, ...] = ()
    check: str | None = None
    divisor: int | None = None
    bar: str | None = None

    @property
    def mark(self) -> float:
        return self.worth if self.verdict in EARNS else 0

    @property
    def mistake(self) -> str | None:
        """The mistake, if the numbers single one out."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def is_from_working(self) -> bool:
        return bool(self.reported and self.reported.is_from_working)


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
        return [item for item in self.items if item.check == "not_earned"]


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
    # A vector is marked whole, so part of one is no answer yet.
    begun = {name: a for name, a in answers.items() if a.quantity.is_vector and a.lacking(problem)}
    answers = {name: answer for name, answer in answers.items() if name not in begun}
    with np.errstate(all="ignore"):  # a faulty run may divide by zero, and then agrees with nothing
        true, found, is_singled_out = _best_reading(
            problems, sheet, answers, asked or {}, tolerance
        )
    unreadable = {one.quantity: one for one in reversed(sheet.unreadable)}
    items = []
    for name, one in table.items():
        worth = asked.get(name, 0) if asked else int(not one.is_given(problem))
        item = _item(name, worth, found.get(name), begun.get(name), true.problem, bool(asked))
        if name in unreadable and (not item or item.verdict == "missing" or not sheet.passages):
            item = Item(name, "unreadable", worth, unreadable=unreadable[name])
        elif asked and name in asked:
            item = item or Item(name, "missing", worth)
        elif item and item.lacking and not (one.is_usual and worth):
            item = None  # such as one variance on the way to the correlations
        items += [item] if item else []
    given = {item.quantity for item in items}
    not_found = [name for name, one in table.items() if _is_expected(one, problem) and not asked]
    others = [name for name in sheet.reported if name not in table]
    stray = [one for one in sheet.unreadable if one.quantity not in quantities(problem.size)]
    stray += [
        Unreadable(name, *sheet.reported[name][1:3], "this problem has no such component")
        for name in others
        if quantity(name).is_vector and not any(item.mistake == "transposed_data" for item in items)
    ]
    return Marks(
        true, tolerance, _charged(items),
        not_found=[name for name in not_found if name not in given],
        unmarked=[name for name in others if not quantity(name).is_vector],
        stray=stray, lines=sheet.lines, is_typed=bool(sheet.passages),
        has_working=sheet.has_working,
        takes_any_divisor=len(problems) > 1, divisor_found=is_singled_out and len(problems) > 1,
    )  # fmt: skip


def _item(
    name: str,
    worth: float,
    found: tuple[Marked, Verdict] | None,
    begun: Answer | None,
    problem: Problem,
    is_asked: bool,
) -> Item | None:
    if not found:
        return begun and Item(
            name, "missing", worth, begun.reported, lacking=begun.lacking(problem)
        )
    (answer, _, form, overruled), verdict = found
    item = Item(name, worth=worth, reported=answer.reported, form=form, **verdict._asdict())
    if verdict.verdict in EARNS and not checks.is_complete(answer, problem, is_asked):
        return item._replace(verdict="missing", lacking=answer.lacking(problem))
    return item._replace(overruled=overruled.reported) if overruled else item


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
        before = sources(quantity(item.quantity).stage, paid)
        spoiling = [one for one in unpaid if quantity(one.quantity).stage in before]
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
) -> tuple[Truth, dict[str, tuple[Marked, Verdict]], bool]:
    """The convention under which the work makes most sense, and whether it alone does."""
    whole = (answer for answer in answers.values() if checks.is_complete(answer, problems[0]))
    answer_lines = (k for answer in whole for k in answer.reported.passages)
    working = Working(sheet.passages, answer_lines, problems[0]) if sheet.passages else None
    named = (
        answer_from(quantity(name), one._replace(is_from_working=True))
        for name, one in sheet.mentioned.items()
        if one[:2] != sheet.reported.get(name, ())[:2] and quantity(name).applies_to(problems[0])
    )
    mentioned = {
        one.name: one
        for one in named
        if one.has_the_shape_of(problems[0]) and checks.is_complete(one, problems[0], bool(asked))
    }
    ruled_out = ["wrong_divisor"] if len(problems) > 1 else []
    readings = []
    for problem in problems:
        marker = Marker(truth(problem), tolerance, ruled_out)
        found = Script(marker, answers, mentioned, working).marked(asked)
        readings.append((_merit(found) if len(problems) > 1 else (), marker.truth, found))
    merit, true, found = max(readings, key=lambda reading: reading[0])
    return true, found, sum(other == merit for other, _, _ in readings) == 1


def _merit(found: Mapping[str, tuple[Marked, Verdict]]) -> tuple[int, ...]:
    """The marks earned, the mistakes named, and the entries that are true."""
    verdicts = [verdict for _, verdict in found.values()]
    true = [one.nearest for one in verdicts if one.nearest and not one.is_redone]
    return (
        sum(one.verdict in EARNS for one in verdicts),
        sum(one.verdict == "correct" for one in verdicts),
        sum(one.candidates not in ((), ("rounded_too_early",)) for one in verdicts),
        sum(len(one.expected) - len(one.off) for one in true if one.angle is None),
        -sum(bool(one.form) for one, _ in found.values()),
    )
