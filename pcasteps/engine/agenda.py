"""What a solution must work, and in what order, to get from what is given to what is asked."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import product

from pcasteps.engine.problem import OF_THE_PAIRS, GivenMatrix, Index
from pcasteps.engine.quantities import QUANTITIES, quantity, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.stages.meaning import USUAL_COUNT
from pcasteps.engine.stages.work import SoFar, the_result
from pcasteps.engine.trace import Step
from pcasteps.engine.truth.spectrum import inner
from pcasteps.engine.truth.values import Truth, truth_of
from pcasteps.working.expressions import Number


def places_in(row: Quantity, truth: Truth, components: int | None = None) -> Iterator[Index]:
    """The entries that the question settles. Of the points, the first stands for them all."""
    ranges = row.ranges(truth.problem, components)
    first = [
        one[:1] if axis == "point" else one for axis, one in zip(row.axes, ranges, strict=True)
    ]
    return (at for at in product(*first) if truth.entries.is_settled(row.stage, row.in_its_row(at)))


class Agenda:
    """`rows` has each row after those that it uses, and `components` how many of those each needs.

    A list of eigenvalues or shares is always whole. A table goes as far as the components that are
    kept, and the scores are the first component's unless more are kept or needed.
    """

    def __init__(
        self, truth: Truth, asked: Collection[str], is_lecture: bool = False, in_parts: bool = False
    ):
        self.truth, self.problem = truth, truth.problem
        self.components: dict[str, int] = {}
        self.uses: dict[str, set[str]] = defaultdict(set)
        self.quotes = False  # whether an eigenpair that isn't given is quoted from the matrix
        self.asked = {quantity(name).stage for name in asked}
        self.is_whole = not in_parts and (
            self.problem.is_solved and "explained" in asked and self._has_every_vector(asked)
        )
        self.first_scores = min(2, self.problem.size - 1) if is_lecture else 1
        wanted = [quantity(name) for name in asked]
        wanted += [QUANTITIES[name] for row in wanted for name in row.also_shows]
        if isinstance(self.problem.given, GivenMatrix):
            wanted.append(
                QUANTITIES["covariance" if self.problem.convention.standardize else "matrix"]
            )
        for row in sorted(wanted, key=lambda row: _ORDER[row.stage]):
            self._add(QUANTITIES[row.stage], self._reach(row))
        self.rows = [QUANTITIES[name] for name in self._in_order(self.components, set())]

    def stage_of(self, row: Quantity) -> Callable[[SoFar], Iterator[Step]] | None:
        """None if a formula gives it. A whole solution has its shares among its results."""
        if row.name == "explained" and self.is_whole:
            return the_result
        return row.work if row.has_stage(self.problem) else None

    def has_stage(self, row: Quantity) -> bool:
        return self.stage_of(row) is not None

    def _has_every_vector(self, asked: Collection[str]) -> bool:
        return "vectors" in asked or all(vector_name(k) in asked for k in range(self.problem.size))

    def _reach(self, row: Quantity) -> int:
        if row.component is not None:
            return row.component + 1
        if row.axes == ("component",) and not row.has_free_sign:
            return self.problem.size
        if row.is_in_words and "explained" in self.asked:  # as in a whole solution
            return self.truth.kept or USUAL_COUNT
        if row.name == "scores" and self.problem.points:
            return self.truth.kept or self.first_scores
        return self.truth.kept or self.problem.size

    def _add(self, row: Quantity, components: int) -> None:
        if components <= self.components.get(row.name, 0) or self._is_no_step(row, components):
            return
        self.components[row.name] = components
        uses = self._stage_uses(row) if self.has_stage(row) else self._formula_uses(row)
        for name, reach in sorted(set(uses), key=lambda use: (_ORDER[use[0]], -use[1])):
            self.uses[row.name].add(name)
            self._add(QUANTITIES[name], reach)

    def _in_order(self, names: Collection[str], seen: set[str]) -> Iterator[str]:
        """As in the table of quantities, except that what a row uses is brought before it."""
        for name in QUANTITIES:
            if name in names and name in self.components and name not in seen:
                seen.add(name)
                yield from self._in_order(self.uses[name], seen)
                yield name

    def _is_no_step(self, row: Quantity, components: int) -> bool:
        """The opening has what is given, so that is repeated only if it is asked for."""
        if not row.is_a_step(self.problem) or (row.name == "means" and not self.problem.is_centred):
            return True
        if self.has_stage(row) or row.name in self.asked:
            return False
        places = places_in(row, self.truth, components)
        return not any(self.truth.entries.way(row.name, at) for at in places)

    def _stage_uses(self, row: Quantity) -> Iterator[tuple[str, int]]:
        if row.name == "kept":
            yield "eigenvalues", self.problem.size
            if self.problem.by_kaiser or not self.is_whole:
                yield (
                    "mean_eigenvalue" if self.problem.by_kaiser else "cumulative",
                    self.problem.size,
                )
            return
        if row.is_in_words:
            yield "vectors", self.components[row.name]
            return
        is_rebuilt = row.work is QUANTITIES["reconstruction"].work
        reach = self.truth.kept or self.first_scores if is_rebuilt else self.components[row.name]
        yield from ((name, reach) for name in row.needs if self.has_stage(QUANTITIES[name]))

    def _formula_uses(self, row: Quantity) -> Iterator[tuple[str, int]]:
        entries = self.truth.entries
        for at in places_in(row, self.truth, self.components[row.name]):
            for name, used in entries.uses(row.name, at):
                self.quotes |= name.endswith("of the matrix")
                if name in QUANTITIES and entries.as_given(name, used) is None:
                    k = QUANTITIES[name].component_of(used)
                    yield name, self.problem.size if k is None else k + 1


def solved_instead(truth: Truth, asked: Collection[str], digits: int | None) -> Truth | None:
    """Where more is asked than the given eigenpairs settle, and they are exactly the matrix's own,
    the matrix is solved in the usual way, with the signs and any eigenvalues that were given."""
    problem, stated = truth.problem, truth.problem.stated
    if not Agenda(truth, asked).quotes:
        return None
    rest = {name: one for name, one in stated.values.items() if name not in OF_THE_PAIRS}
    values = tuple(stated.values.get("eigenvalues", {}).values())
    are_whole = len(values) == problem.size and all(isinstance(x, Number) for x in values)
    stated = stated._replace(
        values=rest, is_renumbered=False, own_eigenvalues=values if are_whole else ()
    )
    problem = problem._replace(stated=stated)
    own, flip = truth_of(problem, digits), {*problem.convention.flip}
    if any(truth.clean(a - b) for a, b in zip(truth.eigenvalues, own.eigenvalues, strict=True)):
        return None
    for k, (one, other) in enumerate(zip(truth.eigenvectors, own.eigenvectors, strict=True), 1):
        sign = -1 if inner(one, other) < 0 else 1
        if any(truth.clean(a - sign * b) for a, b in zip(one, other, strict=False)):
            return None
        flip ^= {k} if sign < 0 else set()
    return truth_of(
        problem._replace(convention=problem.convention._replace(flip=tuple(sorted(flip)))), digits
    )


_ORDER = {name: k for k, name in enumerate(QUANTITIES)}
