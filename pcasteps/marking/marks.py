"""A whole answer sheet marked, under the convention that suits it best."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from pcasteps.answers.sheet import AnswerSheet, Redone, Reported, Unreadable, Written
from pcasteps.engine.agenda import Agenda
from pcasteps.engine.problem import Index, Problem
from pcasteps.engine.quantities import is_worked_from, quantities
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import LENGTH, Tolerance
from pcasteps.engine.truth.values import BY_HAND, Truth, truth_of
from pcasteps.marking import checks
from pcasteps.marking.answer import Answer, answer_from
from pcasteps.marking.item import Item
from pcasteps.marking.marker import Marker
from pcasteps.marking.scheme import Scheme, to_hundredths
from pcasteps.marking.script import StudentScript
from pcasteps.marking.search import WorkingText, is_sought
from pcasteps.messages import Message


class Marks(NamedTuple):
    """`truth` is under the convention used. `divisor_found` says that the answers showed which.

    Where nothing was asked for by name, `not_found` has the usual results that have no item.
    `unmarked` has the answers that the problem gives no way to check. `awarded` is a total that
    the teacher gave.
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
    scheme: Scheme = Scheme()
    asked: Collection[str] = ()
    awarded: float | None = None

    @property
    def score(self) -> float:
        if self.awarded is not None:
            return self.awarded
        return to_hundredths(sum(item.mark for item in self.items))

    @property
    def rule_score(self) -> float:
        return to_hundredths(sum(item.rule_mark for item in self.items))

    @property
    def max_score(self) -> float:
        return to_hundredths(sum(item.worth for item in self.items))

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
    scheme: Scheme = Scheme(),  # noqa: B008 (it is a tuple)
) -> Marks:
    """Mark a problem that is posed once for each convention that is acceptable.

    With `asked`, those quantities carry the marks given, and any others carry none.
    """
    problem, truths = problems[0], [truth_of(one) for one in problems]
    truth, rows = truths[0], quantities(problem.size)
    named = {*sheet.reported, *sheet.mentioned, *(one.quantity for one in sheet.unreadable)}
    named.update(asked or ())
    table = {
        name: one
        for name, one in rows.items()
        if (is_sought(one, problem) or name in named) and _is_in_the_question(one, truth)
    }
    table = _in_order(table, truth)
    answers = _answers(sheet.reported, table, truth)
    # Books differ in what they call a table of unit vectors, so one that isn't asked is working.
    if sheet.passages and "loadings" not in (asked or ()):
        answers = {k: one for k, one in answers.items() if not one.are_unit_vectors(problem)}
    # A vector is marked whole, so part of one is no answer yet.
    begun = {
        name: Item(name, "missing", answer.reported, lacking=answer.lacking(truth))
        for name, answer in answers.items()
        if answer.quantity.is_vector and answer.lacking(truth)
    }
    answers = {name: answer for name, answer in answers.items() if name not in begun}
    with np.errstate(all="ignore"):  # a faulty run may divide by zero, and then agrees with nothing
        true, found, is_only = _best_reading(
            truths, table, sheet, answers, asked or {}, tolerance, scheme
        )
    unreadable = {one.quantity: one for one in reversed(sheet.unreadable)}
    items = []
    for name, one in table.items():
        item = found.get(name) or begun.get(name)
        worth = 0 if one.is_given(problem) else asked.get(name, 0) if asked else 1
        if name in unreadable and (not item or item.verdict == "missing" or not sheet.passages):
            item = Item(name, "unreadable", unreadable=unreadable[name])
        elif asked and name in asked and not one.is_given(problem):
            item = item or Item(name, "missing")
        elif item and item.lacking and not (one.is_usual and worth):
            item = None  # such as one variance on the way to the correlations
        items += [_under(scheme, item, worth)] if item else []
    given = {item.quantity.removeprefix("new_point_") for item in items}
    not_found = [name for name, one in table.items() if not asked and _is_expected(one, problem)]
    others = [name for name in sheet.reported if name not in table]
    stray = [one for one in sheet.unreadable if one.quantity not in rows]
    stray += [
        Unreadable(name, *sheet.reported[name][1:3], Message("answers.extra_vector"))
        for name in others
        if name not in rows and not any(item.mistake == "transposed_data" for item in items)
    ]
    return Marks(
        true, tolerance, _charged(items, problem, asked or {}),
        not_found=[name for name in not_found if name not in given],
        unmarked=[name for name in others if name in rows],
        stray=stray, lines=sheet.lines, is_typed=bool(sheet.passages),
        has_working=sheet.has_working,
        takes_any_divisor=len(problems) > 1, divisor_found=is_only and len(problems) > 1,
        scheme=scheme, asked=tuple(asked or ()),
    )  # fmt: skip


def _is_in_the_question(row: Quantity, truth: Truth) -> bool:
    """Whether any of it is given, or can be worked out."""
    return row.applies_to(truth.problem) and bool(row.is_given(truth.problem) or row.wanted(truth))


def _answers(
    reported: Mapping[str, Reported], table: Mapping[str, Quantity], truth: Truth
) -> dict[str, Answer]:
    """Without the entries that have no value, and without what only restates the question."""
    answers = {}
    for name in filter(reported.__contains__, table):
        row, one = table[name], reported[name]
        entries = _in_their_places(row, one, truth)
        entries = {at: x for at, x in entries.items() if row.has_value(truth, at)}
        if entries and not _restates(row, entries, truth.problem):
            answers[name] = answer_from(row, one._replace(entries=entries))
    return answers


def _in_their_places(row: Quantity, one: Reported, truth: Truth) -> Mapping[Index, Written]:
    """A list with no subscripts, and just as many entries as are wanted, has those."""
    may_be_part = row.axes == ("component",) and len(one.entries) < truth.problem.size
    if may_be_part and not one.is_numbered and len(wanted := row.wanted(truth)) == len(one.entries):
        return dict(zip(wanted, one.entries.values(), strict=True))
    return one.entries


def _restates(row: Quantity, entries: Mapping[Index, Written], problem: Problem) -> bool:
    """Whether it has only given values, in any order, or a direction before it is scaled."""
    stated, values = problem.stated.values, sorted(one.value for one in entries.values())
    if row.is_vector:
        vectors = (stated.get(name, {}).items() for name in ("vectors", "directions"))
        grouped = (groupby(sorted(one), lambda entry: entry[0][0]) for one in vectors)
        return any(values == sorted(x.value for _, x in one) for _, one in chain(*grouped)) and (
            row.is_given(problem) or abs(float(sum(x * x for x in values)) - 1) > LENGTH
        )
    given = Counter(value.value for value in stated.get(row.name, {}).values())
    is_of_given_places = not row.axes[1:] and all(at in stated.get(row.name, ()) for at in entries)
    return bool(given) and (row.is_projected or (is_of_given_places and Counter(values) <= given))


def _is_expected(one: Quantity, problem: Problem) -> bool:
    """Whether a reader would look for it in a PCA of this problem."""
    if one.is_given(problem) or not one.is_usual:
        return False
    if one.is_vector:
        usual = problem.size if problem.size <= BY_HAND else 1
        return (one.component or 0) < min(usual, problem.components or usual)
    if "point" in one.axes:
        return bool(problem.components or problem.keep or problem.new_point)
    return one.name != "matrix" or problem.has_matrix


def _under(scheme: Scheme, item: Item, worth: float) -> Item:
    """Part marks take nothing from an answer that passes as a whole."""
    count = None if item.verdict == "correct" else item.by_entry
    if count and item.verdict == "follow_through":
        count = count._replace(following=count.counted - count.right)
    return item._replace(worth=worth, scheme=scheme, by_entry=count)


def _charged(items: Sequence[Item], problem: Problem, asked: Mapping[str, float]) -> list[Item]:
    """An error in a step that has no mark is paid for by the first marked one that it spoils.
    A part that is asked counts as marked even at 0, so that no verdict depends on the weights."""
    marked = {item.quantity for item in items if item.worth or asked.get(item.quantity) == 0}
    charged: list[Item] = []
    unpaid: list[Item] = []
    paid = frozenset(item.quantity for item in items if item.quantity in marked and item.reported)
    for item in items:
        spoiling = [one for one in unpaid if is_worked_from(item.quantity, one.quantity, paid)]
        spoiling = spoiling if problem.is_solved else list(unpaid)  # the usual order may not hold
        if item.verdict == "wrong" and item.quantity not in marked:
            unpaid.append(item)
        elif spoiling and item.quantity in marked and item.verdict == "follow_through":
            item = item._replace(by_entry=item.by_entry and item.by_entry._replace(following=0))
            item = item._replace(
                verdict="wrong", candidates=spoiling[0].candidates, check="inherited"
            )
            unpaid = [one for one in unpaid if one not in spoiling]
        charged.append(item)
    return charged


def _best_reading(
    truths: Sequence[Truth],
    table: Mapping[str, Quantity],
    sheet: AnswerSheet,
    answers: Mapping[str, Answer],
    asked: Mapping[str, float],
    tolerance: Tolerance,
    scheme: Scheme,
) -> tuple[Truth, dict[str, Item], bool]:
    """The convention under which the work makes most sense, and whether it alone does."""
    truth, problem = truths[0], truths[0].problem
    # A total that isn't asked for may still be the trace that is.
    taken = (
        one
        for one in answers.values()
        if not (asked and one.quantity.may_be_working) or one.name in asked
    )
    answer_lines = (
        k for one in taken if checks.is_complete(one, truth) for k in one.reported.passages
    )
    working = WorkingText(sheet.passages, answer_lines, problem) if sheet.passages else None
    named = {
        name: one._replace(is_from_working=True)
        for name, one in sheet.mentioned.items()
        if one[:2] != sheet.reported.get(name, ())[:2]
    }
    mentioned = {
        name: one
        for name, one in _answers(named, table, truth).items()
        if one.has_the_shape_of(problem) and checks.is_complete(one, truth, bool(asked))
        if not one.are_unit_vectors(problem)
    }
    ruled_out = ["wrong_divisor"] if truths[1:] else []
    readings = []
    for one in truths:
        marker = Marker(one, tolerance, ruled_out)
        script = StudentScript(marker, answers, mentioned, working)
        found = script.marked(table.values(), asked, scheme.part_marks)
        readings.append((_merit(found.values()) if truths[1:] else (), one, found))
    merit, true, found = max(readings, key=lambda reading: reading[0])
    return true, found, sum(other == merit for other, _, _ in readings) == 1


def _in_order(table: dict[str, Quantity], truth: Truth) -> dict[str, Quantity]:
    """Each row after those that it uses. From given eigenpairs, the matrix may come last."""
    if truth.problem.is_solved:
        return table
    order = {row.name: k for k, row in enumerate(Agenda(truth, table).rows)}
    return dict(sorted(table.items(), key=lambda one: order.get(one[1].stage, -1)))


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
