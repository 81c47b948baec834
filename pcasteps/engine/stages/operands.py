"""What is put into a formula: each entry's symbol, and its value as printed, or to more places."""

from collections.abc import Callable
from functools import partial

from pcasteps.engine.definitions import QUOTED_WAYS
from pcasteps.engine.problem import Index
from pcasteps.engine.quantities import QUANTITIES
from pcasteps.engine.stages.work import SoFar
from pcasteps.engine.symbols import DIRECTION, OTHER_CORRELATION
from pcasteps.working.expressions import Expr, Number, Symbol
from pcasteps.working.lines import TooCoarse
from pcasteps.working.surds import exact_form

Operand = Callable[[str, Index], Expr]
WorkedOut = Callable[[str, Index, Operand], Expr]  # an entry's formula, with these operands in it


class Operands:
    def __init__(self, work: SoFar):
        self.work, self.truth, self.entries = work, work.truth, work.truth.entries
        self._exact: dict[tuple[str, Index], Expr] = {}

    def symbol(self, name: str, at: Index) -> Expr | None:
        """None for a quantity that has no letter."""
        symbols, problem = self.work.symbols, self.truth.problem
        match name:
            case "points":
                return symbols.coordinate(*at)
            case "new_point":
                return symbols.variables[at[0]]
            case "along":
                return Symbol("w", symbols.tags[at[0]])
            case "other_correlations":
                return OTHER_CORRELATION.sub(symbols.tags[at[0]])
            case "directions":
                return DIRECTION.sub(f"{at[0] + 1},{symbols.tags[at[1]]}")
            case "divisor":
                is_n = self.entries.value(name) == (problem.n or problem.stated.n)
                return Symbol("n") if is_n else Symbol("n") - 1
            case "matrix" | "covariance":
                symbol: Symbol = getattr(symbols, name)
                return symbol.sub(symbols.pair(*sorted(at)))
        row = QUANTITIES[name]
        if row.letter in ("hat", "tilde"):
            unmarked = symbols.coordinate(*at) if at[1:] else symbols.variables[at[0]]
            return unmarked.marked(row.letter)
        pairs = zip(row.axes, at, strict=True)
        index = ",".join(symbols.tags[k] if axis == "variable" else str(k + 1) for axis, k in pairs)
        letter = symbols.score.name if row.letter == "score" else row.letter
        return Symbol(letter, index) if letter else None

    def letter(self, name: str, at: Index) -> Expr:
        """The symbol of an entry that others are worked from, which always has one."""
        symbol = self.symbol(name, at)
        assert symbol
        return symbol

    def printed(self, name: str, at: Index) -> Expr:
        """As an earlier step has it."""
        work = self.work
        if name == "sds" and work.sds:
            return work.sds[at[0]]
        if name == "matrix" and self.truth.problem.has_matrix:
            return work.analysed.matrix.rows[at[0]][at[1]]
        return self.quoted(0, name, at)

    def quoted(self, extra: int, name: str, at: Index) -> Expr:
        """Its answer, with this many more places. What the question gives is never rounded."""
        if stated := self.entries.as_given(name, at):
            return stated
        problem = self.truth.problem
        if name == "matrix" and problem.has_matrix and not (problem.sums or self.truth.sds):
            return self.printed(name, at)
        row = QUANTITIES[name]
        places = getattr(self.work.precision, row.digits) + extra
        return self.truth.quoted(self.entries.value(name, at), places)

    def exact(self, worked_out: WorkedOut, name: str, at: Index) -> Expr:
        """It raises TooCoarse if the working has no exact form of it."""
        if (name, at) not in self._exact:
            if stated := self.entries.as_given(name, at):
                return stated
            if name == "means":
                found: Expr = Number(self.entries.value(name, at))
            elif name in ("eigenvalues", "vectors") and self.truth.problem.is_solved:
                found = self.work.exact_eigenpair(name, at)
            elif self.entries.way(name, at) not in (None, *QUOTED_WAYS):
                found = worked_out(name, at, partial(self.exact, worked_out))
            else:
                found = self.printed(name, at) if name in ("sds", "matrix") else Symbol(name)
            if not found.is_exact:
                raise TooCoarse
            self._exact[name, at] = exact_form(found)
        return self._exact[name, at]
