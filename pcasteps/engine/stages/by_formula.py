"""The step of a quantity that a formula gives: the formula, one entry worked, and the table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby, product
from typing import Any, NamedTuple

from sympy import QQ

from pcasteps.engine.definitions import QUOTED_WAYS
from pcasteps.engine.known import WAYS, Numbers, Way
from pcasteps.engine.problem import Index
from pcasteps.engine.quantities import QUANTITIES
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.stages.opening import HEAD, label, shown_rows
from pcasteps.engine.stages.operands import Operand, Operands
from pcasteps.engine.stages.work import SoFar
from pcasteps.engine.truth.values import BY_HAND
from pcasteps.working.algebra import combination, negated
from pcasteps.working.expressions import (
    UNITY,
    Arctangent,
    Expr,
    Kind,
    Number,
    Root,
    Sum,
    given,
    vector,
)
from pcasteps.working.lines import Line, TooCoarse, TrueValue, WorkedRow, WorkedTable, line, stated

MOST_EXTRA_PLACES = 20
MOST_IN_LETTERS = 12  # a formula with more operands than this is given in words only
MOST_WORKED = 120  # and with more than this, its result is quoted
TREES = Numbers(lambda whole: given(QQ(whole)), Root, Arctangent)


class Worked(NamedTuple):
    """The entries that one of the definition's ways gives, or the first of many.

    The `operands` are "printed" above, or quoted: to "more" places, or as "exact" values. Otherwise
    the `lines` only state the answers, since these are "numerical", or the formula is "too long",
    or there are "none" that reach them.
    """

    way: str
    lines: Sequence[Line]
    operands: str


class ByFormula(NamedTuple):
    """`values` has each entry's answer, or None where the formula divides by 0.

    There is a `table` unless the lines have all that are not given. If it `has_others` that go the
    way of the lines, either each one `follows` from printed numbers or they are all quoted.
    """

    id: str
    template: str
    worked: Sequence[Worked]
    values: dict[Index, Expr | None]
    table: WorkedTable | None
    has_others: bool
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
    def components(self) -> list[int]:
        """The numbers of those that run across its table."""
        return sorted({at[-1] + 1 for at in self.values})

    @property
    def has_gaps(self) -> bool:
        return None in self.values.values()


def by_formula(row: Quantity, components: int, work: SoFar) -> ByFormula:
    truth, entries, shown = work.truth, work.truth.entries, _shown(row, components, work)
    answers = {
        at: truth.answer(value, getattr(work.precision, row.digits))
        for at in shown
        if (value := entries.value(row.name, at)) is not None
    }
    values = {
        at: entries.as_given(row.name, at) or (answers[at].number(False) if at in answers else None)
        for at in shown
    }
    by_way: dict[Way, list[Index]] = defaultdict(list)
    for at in answers:
        if (way := entries.way(row.name, at)) and not (row.is_symmetric and at[0] > at[1]):
            by_way[way].append(at)
    # A way that uses the row's own entries comes after the lines that give them.
    firsts = (entries.uses(row.name, places[0]) for places in by_way.values())
    needed = {at for uses in firsts for name, at in uses if name == row.name}
    chosen = {
        way: places if needed.intersection(places) else _chosen(row, way, places, work)
        for way in WAYS[row.name]
        if (places := by_way.get(way))
    }
    rest = {way: places for way, places in by_way.items() if len(chosen[way]) < len(places)}
    others = [at for way, places in rest.items() if way not in QUOTED_WAYS for at in places]
    is_complete = by_way and not rest and len(answers) == len(shown) and len(row.axes) < 2
    table = _table(row, values, work) if row.axes and not is_complete else None
    formula = _Formula(row, work, Operands(work), answers)
    has_exact_forms = work.precision.exact and not (table and table.skipped)
    step = ByFormula(
        row.name,
        f"steps/{'given/' if row.work else ''}{row.name}.j2",
        [formula.worked(way, places) for way, places in chosen.items()],
        values,
        table,
        has_others=bool(others),
        follows=all(map(formula.follows, others)),
        kept=len(entries.known.kept) if entries.is_settled("kept") else 0,
        exact=formula.exact_forms() if has_exact_forms else {},
    )
    if row.name == "intercept" and step.first is not None:
        slope = formula.operands.printed("slope", ())
        return step._replace(equation=_equation(slope, step.first, work))
    point = truth.problem.along if row.name == "variance_along" else truth.problem.new_point
    return step._replace(point=vector(map(given, point)) if point else None)


def _chosen(row: Quantity, way: Way, places: Sequence[Index], work: SoFar) -> Sequence[Index]:
    """The entries that get a line: all of a short list or of one vector, or else a typical one."""
    if len(places) <= (BY_HAND if len(row.axes) < 2 else min(work.truth.problem.size, BY_HAND)):
        return places
    if way in QUOTED_WAYS:
        return []
    if row.name == "cumulative":  # the first has only one term
        return [places[min(max(work.truth.kept or 2, 2), len(places)) - 1]]
    return [next((at for at in places if row.is_symmetric and at[0] != at[1]), places[0])]


def _equation(slope: Expr, constant: Expr, work: SoFar) -> Line:
    x, y = work.symbols.variables
    height = combination([(slope, x), (constant, UNITY)])
    return line(y).then(height, "=" if slope.is_exact and constant.is_exact else "≈")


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

    def worked(self, way: Way, chosen: Sequence[Index]) -> Worked:
        """With the fewest places in the operands that lead to the answers."""
        if way in QUOTED_WAYS:
            return Worked(way.__name__, list(map(self._stated, chosen)), "numerical")
        if len(self._uses(chosen[0])) > MOST_WORKED:
            return Worked(way.__name__, list(map(self._stated, chosen)), "too long")
        for kind, operand in self._attempts():
            with suppress(TooCoarse, ZeroDivisionError):
                lines = [self._line(at, operand, at == chosen[0]) for at in chosen]
                is_printed = self._are_printed(chosen, operand)
                return Worked(way.__name__, lines, "printed" if is_printed else kind)
        return Worked(way.__name__, list(map(self._stated, chosen)), "none")

    def follows(self, at: Index) -> bool:
        with suppress(TooCoarse, ZeroDivisionError):
            return bool(self.answers[at].reached_by(self._tree(at, self.operands.printed)))
        return False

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
        return self._replace(row=QUANTITIES[name])._tree(at, operand)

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

    def _names(self, at: Index, with_formula: bool) -> list[Expr]:
        """The entry's symbol if it has one, and its formula in letters if that is short."""
        symbol, count = self.operands.symbol(self.row.name, at), len(self._uses(at))
        names = [symbol] if symbol else []
        if (with_formula or not symbol) and 0 < count <= MOST_IN_LETTERS:
            names.append(self._tree(at, self.operands.letter))
        return names

    def _stated(self, at: Index) -> Line:
        names, answer = self._names(at, with_formula=False), self.answers[at].number()
        return stated(names[0], answer) if names else line(answer)

    def _line(self, at: Index, operand: Operand, is_first: bool) -> Line:
        answer, tree = self.answers[at], self._tree(at, operand)
        if isinstance(tree, Sum) and len(tree.terms) == 1 and isinstance(tree.terms[0][1], Number):
            tree = negated(tree.terms[0][1])  # −0.707, with no second side to say so again
        worked = line(tree)
        if tree.kind is Kind.SURD and (answer.is_exact or self.work.precision.exact):
            worked = worked.settled(None)
        worked = worked.answered(answer)
        # A lone number says nothing of where it came from.
        for name in reversed(self._names(at, is_first or len(self._uses(at)) == 1)):
            is_only_rounded = len(worked.sides) == 1 and not worked.result.is_exact
            relation = "≈" if is_only_rounded else "="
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
