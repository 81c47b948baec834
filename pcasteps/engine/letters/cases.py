"""A question in letters, worked once for each order that its eigenvalues can have.

One point of a case gives a problem in numbers. That is checked as any other is, and its agenda
says which definitions to follow. Those are then run on the letters.
"""

from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from sympy import Add, S

from pcasteps import limits
from pcasteps.engine import formulas
from pcasteps.engine.givens import Givens, Posing, Typed
from pcasteps.engine.letters.characteristic import Polynomial
from pcasteps.engine.letters.radicals import Radicals, Value
from pcasteps.engine.letters.regions import Point, Region
from pcasteps.engine.problem import GivenMatrix, Problem
from pcasteps.errors import InputError, OptionError, PcaStepsError
from pcasteps.messages import Message
from pcasteps.working.expressions import UNITY, Expr, Matrix, Power, Root, Symbol
from pcasteps.working.lines import Line
from pcasteps.working.substitution import Letter, letters_in, nodes, substituted

MOST_CASES, MOST_TRIES = 6, 6
_SPREADS = ("eigenvalues", "singular_values", "sds", "total")


class Case(NamedTuple):
    """The eigenvalues are in falling `order` where the `conditions` hold."""

    conditions: Sequence[Line]
    region: Region
    order: Sequence[Value]


class InLetters:
    """`matrix` is the one that is given, and `analysed` is that or its correlation matrix."""

    def __init__(self, posing: Posing, standardize: bool):
        self.posing, (givens, conditions) = posing, posing.question
        self.algebra, self.letters = Radicals(), letters_in(*posing.question.entries)
        self._typed: dict[int, tuple[Expr, Expr]] = {}
        if len(self.letters) > limits.LETTERS:
            count, most = len(self.letters), limits.LETTERS
            raise OptionError("givens.too_many_letters", count=count, most=most)
        for name in "np":
            if name in givens and letters_in(givens[name][()].value):
                raise OptionError("givens.count", name=name, most=limits.VARIABLES)
        variances = [x.value for (i, j), x in givens.get("S", {}).items() if i == j]
        self.sds = [
            Symbol(*letter)
            for letter in letters_in(*variances)
            if letter[0] in "σs" and _is_only_squared(letter, variances)
        ]
        region = Region(self.algebra, self.letters)
        region = region.where(*map(region.value, self.sds))
        for root in reversed([x for x in nodes(*posing.question.entries) if isinstance(x, Root)]):
            region = region.where(region.value(root.radicand))
        for sides, relations in conditions:
            for (a, b), relation in zip(pairwise(sides), relations, strict=True):
                if relation != "≠":
                    region = region.where(region.value(a - b if relation in ">≥" else b - a))
        self.stated = region  # as far as the question says
        spreads = [x.value for name in _SPREADS for x in givens.get(name, {}).values()]
        self.needed = [self.algebra.tidy(region.value(x)) for x in (*variances, *spreads)]
        self.region = region.where(*self.needed)
        given, stated, _ = posing.assemble(self._at(self._points(self.region)[0]))
        if (size := len(given.names)) > limits.VARIABLES_WITH_LETTERS and isinstance(
            given, GivenMatrix
        ):
            raise OptionError(
                "givens.wide_with_letters", size=size, most=limits.VARIABLES_WITH_LETTERS
            )
        self.matrix: Matrix | None = None
        self.analysed: Matrix | None = None
        self.polynomial: Polynomial | None = None
        self.quadratics: list[list[Line]] = []
        if isinstance(given, GivenMatrix) and given.typed:
            self._solve(given.typed, standardize and not stated.is_correlation)
        else:
            pairs = givens.get("eigenvalues") or givens.get("singular_values", {})
            self.roots = [self.algebra.tidy(region.value(x.value)) for x in pairs.values()]
            self._leave_room_for_the_rest(variances, size - stated.is_open, stated.is_correlation)

    def cases(self) -> list[Case]:
        written = self.algebra.written
        distinct = list(dict.fromkeys(self.roots))
        gaps = {(a, b): self.region.undecided(a - b) for a, b in combinations(distinct, 2)}
        if not all(gaps.values()):  # two roots that the algebra can't see to be the same
            raise OptionError("givens.too_involved")
        orders: dict[tuple[Value, ...], None] = {}
        trees = {root: written(root) for root in distinct}
        for point in self._points(self.region, *gaps.values()):
            orders[(*sorted(distinct, key=lambda x: -substituted(trees[x], point).value),)] = None
        if len(orders) > MOST_CASES:
            raise OptionError("givens.too_many_cases", most=MOST_CASES)
        found = []
        for order in orders:
            needed = self._essential([a - b for a, b in pairwise(order)], self.region)
            whole = [root for root in order for _ in range(self.roots.count(root))]
            conditions = [self._inequality(x, ">") for x in needed]
            found.append(Case(conditions, self.region.where(*needed), whole))
        return found

    def limits(self) -> list[Line]:
        """What the letters must satisfy besides the question's conditions."""
        return [self._inequality(x, "≥") for x in self._essential(self.needed, self.stated)]

    def problem_in(self, case: Case) -> Problem:
        """In numbers, at the first point of the case at which the givens agree."""
        errors = []
        for point in self._points(case.region)[:MOST_TRIES]:
            try:
                problem = self.posing.pose(self._at(point))
            except PcaStepsError as error:
                errors.append(error)
                continue
            if self._agrees_throughout(problem, case):
                return problem
        # Only a refusal that compares numbers can be due to the values that were tried.
        if errors and not any(isinstance(x, tuple) for x in errors[0].message.values.values()):
            raise errors[0]
        raise OptionError("givens.not_solved_for", letters=list(map("".join, self.letters)))

    def _agrees_throughout(self, problem: Problem, case: Case) -> bool:
        """A given 1.4 is within its rounding of 1 + r at some points, but only by chance."""
        if not self.polynomial:
            return True
        stated = problem.stated.values
        pairs = [(x, case.order[k]) for (k,), x in stated.get("eigenvalues", {}).items()]
        pairs += [(x, sum(case.order)) for x in stated.get("total", {}).values()]
        gaps = (case.region.value(self.as_typed(x)) - own for x, own in pairs)
        return not any(self.algebra.letters_in(self.algebra.tidy(gap)) for gap in gaps)

    def as_typed(self, expr: Expr) -> Expr:
        """The letters that a value of a problem in numbers was made from."""
        if id(expr) in self._typed:
            return self._typed[id(expr)][1]
        return Root(self.as_typed(expr.radicand)) if isinstance(expr, Root) else expr

    def _solve(self, typed: Matrix, standardize: bool) -> None:
        self.matrix = self.analysed = matrix = typed.refilled(map(self.as_typed, typed.entries))
        rows, region, size = matrix.rows, self.region, range(len(matrix.rows))
        for i, j in combinations(size, 2):
            if self.algebra.tidy(region.value(rows[i][j] - rows[j][i])) != 0:
                source = Message("typed.option", name="given")
                raise InputError("problem.not_symmetric", source=source, i=i + 1, j=j + 1)
        if standardize:
            sds = [Root(rows[j][j]) for j in size]
            self.analysed = Matrix(
                [
                    UNITY
                    if i == j
                    else self.algebra.written(region.value(formulas.correlation(x, sds[i], sds[j])))
                    for j, x in enumerate(row)
                ]
                for i, row in enumerate(rows)
            )
        self.polynomial = Polynomial(self.analysed, region)
        self.needed += self.polynomial.conditions()
        self.region = self.stated.where(*self.needed)
        self._points(self.region)
        roots, self.quadratics = self.polynomial.roots(self.region)
        self.roots = list(roots.elements())

    def _leave_room_for_the_rest(
        self, variances: Sequence[Expr], size: int, is_correlation: bool
    ) -> None:
        """Given eigenvalues are the leading ones, so the total leaves no more for each other."""
        givens, value = self.posing.question.givens, self.region.value
        parts = [x.value for x in givens.get("total", {}).values()] or variances
        if "eigenvalues" in givens and (parts or is_correlation):
            rest = (sum(map(value, parts)) if parts else size) - sum(self.roots)
            missing = size - len(self.roots)
            leading = [self.roots[k] for k, at in enumerate(givens["eigenvalues"]) if at == (k,)]
            bounds = [rest, *(missing * x - rest for x in leading)] if missing else []
            self.region = self.region.where(*map(self.algebra.tidy, bounds))

    def _points(self, region: Region, *values: Value) -> list[Point]:
        if points := region.points(*values):
            return points
        raise OptionError("givens.no_values")

    def _at(self, point: Point) -> Givens:
        def put_in(entry: Typed) -> Typed:
            try:
                number = substituted(entry.value, point)
            except (ValueError, ZeroDivisionError):
                raise OptionError("givens.no_values") from None
            self._typed[id(number)] = number, entry.value  # it is kept, so that its id is too
            return entry._replace(value=number)

        givens = self.posing.question.givens
        return {name: {at: put_in(x) for at, x in one.items()} for name, one in givens.items()}

    def _essential(self, conditions: Sequence[Value], region: Region) -> list[Value]:
        """Without any factor whose sign is known, and any condition that the others imply."""
        kept = [x for x in dict.fromkeys(map(region.undecided, conditions)) if not x.is_Rational]
        for one in reversed(kept[:]) if kept[1:] else ():
            others = [x for x in kept if x != one]
            if not region.where(*others, -one).points():
                kept = others
        return kept

    def _inequality(self, value: Value, relation: str) -> Line:
        """a > b for a − b > 0, and r < 0 for −r > 0."""
        algebra, expanded = self.algebra, value.expand()
        constant, rest = expanded.as_coeff_Add()
        if len(Add.make_args(expanded)) > 2 and value.is_Mul:  # its factors are easier to read
            left, right = value, S.Zero
        else:
            left = Add(*(x for x in Add.make_args(rest) if x.as_coeff_Mul()[0] > 0))
            right = left - expanded
        if left == 0:
            relation, left, right = {">": "<", "≥": "≤"}[relation], -rest, constant
        sides = (algebra.term_by_term(x) if x.is_Add else algebra.written(x) for x in (left, right))
        return Line(tuple(sides), (relation,))


def _is_only_squared(letter: Letter, variances: Sequence[Expr]) -> bool:
    found = list(nodes(*variances))
    bases = [x.base for x in found if isinstance(x, Power) and x.exponent == 2]
    return all(x in bases for x in found if isinstance(x, Symbol) and (x.name, x.index) == letter)
