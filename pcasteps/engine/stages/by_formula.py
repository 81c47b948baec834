"""The step of a quantity that a formula gives: the formula, one entry worked, and the table."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, product
from typing import Any, NamedTuple

from sympy import QQ

from pcasteps.engine.definitions import quoted_value, quoted_vector
from pcasteps.engine.known import Numbers
from pcasteps.engine.problem import Index
from pcasteps.engine.quantities import STAGES
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.stages.opening import HEAD, label, shown_rows
from pcasteps.engine.stages.operands import Operands
from pcasteps.engine.stages.work import SoFar
from pcasteps.engine.truth.values import BY_HAND
from pcasteps.working.algebra import combination
from pcasteps.working.expressions import (
    UNITY,
    Arctangent,
    Expr,
    Kind,
    Number,
    Root,
    Symbol,
    given,
    vector,
)
from pcasteps.working.lines import Line, TooCoarse, TrueValue, WorkedRow, WorkedTable, line, stated

MOST_EXTRA_PLACES = 20
MOST_IN_LETTERS = 12  # a formula with more operands than this is given in words only
TREES = Numbers(lambda whole: given(QQ(whole)), Root, Arctangent)

Operand = Callable[[str, Index], Expr]


class Worked(NamedTuple):
    """The entries that one of the definition's ways gives, or the first of many.

    The `operands` are "printed" above, or quoted: to "more" places, or as "exact" values. If the
    `lines` can't reach the answers they only state them, and there are "none".
    """

    way: str
    lines: Sequence[Line]
    operands: str
    components: Sequence[int]


class ByFormula(NamedTuple):
    """`values` has each entry's answer, or None where the formula divides by 0. There is a `table`
    unless the lines have all that are not given. It `follows` from printed numbers, or not."""

    id: str
    template: str
    worked: Sequence[Worked]
    values: dict[Index, Expr | None]
    table: WorkedTable | None
    follows: bool
    kept: int
    exact: dict[Index, Expr]  # each entry's exact form, if the working is exact
    point: Expr | None = None  # the new point or the direction that it is about
    equation: Line | None = None  # of the first axis

    @property
    def ways(self) -> list[str]:
        return [one.way for one in self.worked]

    @property
    def first(self) -> Expr | None:
        return next(iter(self.values.values()))

    @property
    def has_gaps(self) -> bool:
        return None in self.values.values()


def by_formula(row: Quantity, components: int, work: SoFar) -> ByFormula:
    truth, operands = work.truth, Operands(work)
    entries, places = truth.entries, getattr(work.precision, row.digits)
    shown = _shown(row, components, work)
    answers = {
        at: truth.answer(value, places)
        for at in shown
        if (value := entries.value(row.name, at)) is not None
    }
    formula = _Formula(row, work, operands, answers)
    derived = [at for at in answers if entries.way(row.name, at)]
    worked, in_lines = [], 0
    for way in dict.fromkeys(entries.way(row.name, at) for at in derived):
        its = [at for at in derived if entries.way(row.name, at) is way]
        is_short = len(row.axes) < 2 or (row.name == "vectors" and len(its) == truth.problem.size)
        chosen = its if is_short and len(its) <= BY_HAND else [_example(row, its, work)]
        numbers = sorted({(row.component_of(at) or 0) + 1 for at in its})
        worked.append(Worked(getattr(way, "__name__", ""), *formula.lines(chosen), numbers))
        in_lines += len(chosen)
    values = {
        at: entries.as_given(row.name, at) or (answers[at].number(False) if at in answers else None)
        for at in shown
    }
    has_table = row.axes and (in_lines < len(derived) or not derived or len(answers) < len(shown))
    table = _table(row, values, work) if has_table else None
    is_long = bool(table and table.skipped)
    step = ByFormula(
        row.name,
        f"steps/{'given/' if row.work else ''}{row.name}.j2",
        worked,
        values,
        table,
        follows=all(formula.follows(at) for at in derived),
        kept=len(entries.known.kept) if entries.is_settled("kept") else 0,
        exact=formula.exact_forms() if work.precision.exact and not is_long else {},
    )
    if row.name == "intercept" and step.first is not None:
        (x, y), slope = work.symbols.variables, operands.printed("slope", ())
        height = combination([(slope, x), (step.first, UNITY)])
        relation = "=" if slope.is_exact and step.first.is_exact else "≈"
        return step._replace(equation=line(y).then(height, relation))
    point = truth.problem.along if row.name == "variance_along" else truth.problem.new_point
    return step._replace(point=vector(map(given, point)) if point else None)


def _example(row: Quantity, places: Sequence[Index], work: SoFar) -> Index:
    """The first entry, unless that is a running total of one term."""
    if row.name == "cumulative":
        return places[min((work.truth.kept or 2), len(places)) - 1]
    return places[0]


def _shown(row: Quantity, components: int, work: SoFar) -> list[Index]:
    """The entries that are settled, without the middle of a long table of points."""
    ranges: list[Sequence[int]] = list(row.ranges(work.truth.problem, components))
    if "point" in row.axes:
        ranges[0] = shown_rows(len(ranges[0]))
    return [at for at in product(*ranges) if work.truth.entries.is_settled(row.name, at)]


class _Formula(NamedTuple):
    row: Quantity
    work: SoFar
    operands: Operands
    answers: dict[Index, TrueValue]

    def lines(self, chosen: Sequence[Index]) -> tuple[list[Line], str]:
        """With the fewest places in the operands that lead to the answers."""
        for kind, operand in () if self._is_quoted(chosen[0]) else self._attempts():
            with suppress(TooCoarse, ZeroDivisionError):
                lines = [self._line(at, operand, at == chosen[0]) for at in chosen]
                return lines, "printed" if self._are_printed(chosen, operand) else kind
        named = [(self.operands.symbol(self.row.name, at), at) for at in chosen]
        return [
            stated(x or self._in_letters(at), self.answers[at].number()) for x, at in named
        ], "none"

    def follows(self, at: Index) -> bool:
        with suppress(TooCoarse, ZeroDivisionError):
            if not self._is_quoted(at):
                return bool(self.answers[at].reached_by(self._tree(at, self.operands.printed)))
        return False

    def _is_quoted(self, at: Index) -> bool:
        return self.work.truth.entries.way(self.row.name, at) in (quoted_value, quoted_vector)

    def exact_forms(self) -> dict[Index, Expr]:
        with suppress(TooCoarse):
            exact = partial(self.operands.exact, self._worked_out, self.row.name)
            return {at: exact(at) for at in self.answers}
        return {}

    def _attempts(self) -> Iterator[tuple[str, Operand]]:
        operands, precision = self.operands, self.work.precision
        if precision.exact:
            yield "exact", partial(operands.exact, self._worked_out)
        yield "printed", operands.printed
        most = min(MOST_EXTRA_PLACES, self.work.truth.sure_places - precision.matrix_digits)
        yield from (("more", partial(operands.quoted, extra)) for extra in range(1, most))
        yield "exact", partial(operands.exact, self._worked_out)  # it may be on a tie

    def _uses(self, at: Index) -> list[tuple[str, Index]]:
        return self.work.truth.entries.uses(self.row.name, at)

    def _worked_out(self, name: str, at: Index, operand: Operand) -> Expr:
        return self._replace(row=STAGES[name])._tree(at, operand)

    def _tree(self, at: Index, operand: Operand) -> Expr:
        entries = self.work.truth.entries
        way = entries.way(self.row.name, at)
        assert way
        tree: Expr = way(entries.known.in_other(operand, TREES), *at)
        return tree

    def _are_printed(self, chosen: Sequence[Index], operand: Operand) -> bool:
        uses = (use for at in chosen for use in self._uses(at))
        with suppress(TooCoarse):
            return all(operand(*use).value == self.operands.printed(*use).value for use in uses)
        return False

    def _in_letters(self, at: Index) -> Expr:
        return self._tree(at, lambda name, at: self.operands.symbol(name, at) or Symbol("?"))

    def _line(self, at: Index, operand: Operand, is_first: bool) -> Line:
        answer, tree = self.answers[at], self._tree(at, operand)
        worked = line(tree)
        if tree.kind is Kind.SURD and (answer.is_exact or self.work.precision.exact):
            worked = worked.settled(None)
        worked = worked.answered(answer)
        names = [self.operands.symbol(self.row.name, at)]
        if (is_first or not names[0]) and 0 < len(self._uses(at)) <= MOST_IN_LETTERS:
            names.append(self._in_letters(at))
        for name in filter(None, reversed(names)):
            first = worked.sides[0]
            is_rounded = isinstance(first, Number) and not first.is_exact
            relation = "≈" if is_rounded and len(worked.sides) == 1 else "="
            worked = Line((name, *worked.sides), (relation, *worked.relations))
        return worked


def _table(row: Quantity, values: dict[Index, Any], work: SoFar) -> WorkedTable:
    """The last subscript runs across. A component or a variable is labelled by the template."""
    points, rows = work.truth.problem.points, []
    gaps: dict[Index, Any] = defaultdict(lambda: None, values)
    columns = sorted({at[-1] for at in values})
    for first, _ in groupby(values, lambda at: at[:-1]):
        i = first[0] if first else 0
        name = label(points, i) if points and "point" in row.axes else str(i + 1)
        rows.append(WorkedRow(name, [gaps[*first, j] for j in columns]))
    is_by_variable = row.axes[-1] == "variable"
    header = [work.symbols.variables[j] if is_by_variable else given(QQ(j + 1)) for j in columns]
    count = len(row.ranges(work.truth.problem)[0]) if "point" in row.axes else len(rows)
    return WorkedTable(header, rows, (), count - len(rows), HEAD)
