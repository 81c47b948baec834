"""Finding a quantity in a student's working by its value."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, reduce
from itertools import groupby, islice, permutations, product
from math import hypot
from operator import getitem
from typing import NamedTuple

from pcasteps.answers.number_stream import FoundNumber, NumberStream, numbers_in
from pcasteps.answers.sheet import Passage, Reported, Written
from pcasteps.engine.floats import Floats
from pcasteps.engine.problem import GivenMatrix, Index, Problem
from pcasteps.engine.quantities import sources, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.stages.opening import LONGEST_TABLE
from pcasteps.engine.tolerance import LENGTH, Tolerance
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.marking.answer import Answer, answer_from
from pcasteps.marking.checks import scales_of
from pcasteps.marking.run import Run, Stopped, projected
from pcasteps.marking.together import MOST_TRIED, NumberLine, Sought, are_small

Entries = dict[Index, Written]


class Finding(NamedTuple):
    answer: Answer
    numbers: Sequence[FoundNumber]


def is_sought(row: Quantity, problem: Problem) -> bool:
    """Whether it is looked for unasked. With no other points, the scores are the new point's."""
    return row.is_usual or (row.name == "new_point_scores" and not problem.has_rows)


class WorkingText:
    """The numbers of a text, less its answer lines and the data that it restates."""

    def __init__(self, passages: Sequence[Passage], answer_lines: Iterable[int], problem: Problem):
        self.problem, skipped = problem, set(answer_lines)
        self.passages = [p._replace(text="") if k in skipped else p for k, p in enumerate(passages)]

    @cached_property
    def readings(self) -> list[NumberStream]:
        return numbers_in(self.passages)

    @cached_property
    def restated(self) -> frozenset[int]:
        """The data may be given point by point, or a variable at a time."""
        given = self.problem.given
        if isinstance(given, GivenMatrix):
            tables = [[[float(x) for row in given.entries for x in row]]]
        elif points := self.problem.points:
            columns = [[x / points.denominator for x in column] for column in points.columns]
            tables = [list(map(list, zip(*columns, strict=True))), *([one] for one in columns)]
        else:
            tables = []
        for values in self.problem.stated.values.values():
            entries = [float(value.value) for _, value in sorted(values.items())]
            tables += [[entries]] if len(entries) > 1 else []
        found = (_restating(one.along, rows) for one in self.readings for rows in tables)
        return frozenset().union(*found)


class Search:
    """Each number counts for one quantity only."""

    def __init__(self, working: WorkingText, truth: Truth, tolerance: Tolerance):
        self.truth = truth
        self.working, self.problem, self.tolerance = working, working.problem, tolerance
        self.used: set[int] = set()
        self.found_on: dict[str, int] = {}  # the line of each stage that the working gave

    def find(
        self,
        quantity: Quantity,
        runs: Iterable[Run],
        accepts: Callable[[Answer], object],
        after: int = -1,
        side_by_side: bool = False,
    ) -> Finding | None:
        """Numbers after this passage that stand together and are accepted as the quantity."""
        if not (lines := self._lines(quantity, after)):
            return None
        found = (
            self._unit_vectors(lines)
            if quantity.is_vector
            else self._near(quantity, runs, lines, side_by_side)
        )
        # Small whole numbers agree by chance, so they must at least follow the steps before.
        earliest = max(
            (self.found_on.get(stage, 0) for stage in sources(quantity.stage)), default=0
        )
        for entries, numbers in islice(found, MOST_TRIED):
            if numbers[0].line >= earliest or not are_small(numbers):
                reported = Reported(entries, numbers[0].line, "", is_from_working=True)
                if accepts(answer := answer_from(quantity, reported)):
                    return Finding(answer, numbers)
        return None

    def take(self, finding: Finding) -> None:
        self.used.update(number.position for number in finding.numbers)
        self.found_on.setdefault(finding.answer.quantity.stage, finding.answer.reported.line)

    def _lines(self, quantity: Quantity, after: int) -> list[list[FoundNumber]]:
        """The sequences to look in. A vector can't straddle two lists."""
        lines: list[Sequence[FoundNumber]] = []
        for along, down in self.working.readings:
            rows = (list(row) for _, row in groupby(along, lambda number: number.row))
            lines += [*(rows if quantity.is_vector else [along]), *down]
        if not any(lines):
            return []
        # A total is also the trace, and a cumulative share may have been taken for a share.
        spent = self.working.restated.union(() if quantity.may_be_working else self.used)
        left = (
            [x for x in line if x.passage > after and x.position not in spent] for line in lines
        )
        return list(filter(None, left))

    def _unit_vectors(
        self, lines: Sequence[Sequence[FoundNumber]]
    ) -> Iterator[tuple[Entries, Sequence[FoundNumber]]]:
        size = self.problem.size
        for line in lines:
            for start in range(len(line) - size + 1):
                numbers = line[start : start + size]
                is_unit = abs(hypot(*(x.value for x in numbers)) - 1) <= 2 * LENGTH
                # Vectors that are listed on separate lines make no table to be read downwards.
                if is_unit and (numbers[0].is_loose or numbers[0].passage == numbers[-1].passage):
                    yield {(j,): x.written for j, x in enumerate(numbers)}, numbers

    def _near(
        self,
        quantity: Quantity,
        runs: Iterable[Run],
        numbers: Sequence[Sequence[FoundNumber]],
        side_by_side: bool,
    ) -> Iterator[tuple[Entries, Sequence[FoundNumber]]]:
        """For each run in turn, where its values stand: the fullest and closest first."""
        lines = [NumberLine(line) for line in numbers]
        if quantity.is_share:  # a share may be a percentage without the sign
            lines += [NumberLine([_as_percentage(x) for x in line]) for line in numbers]
        for run in runs:
            found = [
                (wanted, together)
                for wanted in self._wanted(quantity, run)
                for line in lines
                for together in line.together(wanted, side_by_side)
            ]
            for wanted, together in sorted(found, key=lambda one: _rank(*one)):
                yield {w.at: x.written for w, x in zip(wanted, together, strict=True)}, together

    def _wanted(self, quantity: Quantity, run: Run) -> Iterator[list[Sought]]:
        """Each way's entries, in each order that they may be written in."""
        with suppress(Stopped):
            for value in self._values(quantity, run):
                whole = value.tolist()
                for order in self._orders(quantity, value):
                    values = [reduce(getitem, at, whole) for at in order]
                    near = map(self.tolerance.of, scales_of(quantity, whole, run, order, values))
                    yield list(map(Sought, order, values, near))

    def _values(self, quantity: Quantity, run: Run) -> Iterator[Floats]:
        if "point" in quantity.axes and self.problem.n > LONGEST_TABLE:
            return
        for way in run.redone(quantity.name):
            if not quantity.is_projected:
                yield way
                continue
            count = 1 + max(quantity.component_of(at) or 0 for at in quantity.wanted(self.truth))
            if count <= BY_HAND and ("point" not in quantity.axes or len(way) == self.problem.n):
                either_way = ((run[name], -run[name]) for name in map(vector_name, range(count)))
                yield from (projected(quantity, way, vectors) for vectors in product(*either_way))

    def _orders(self, quantity: Quantity, value: Floats) -> list[Sequence[Index]]:
        problem, size = self.problem, self.problem.size
        usual = quantity.wanted(self.truth)
        if quantity.is_symmetric:
            diagonal = [(i, j) for i, j in usual if i == j]
            across = [(i, j) for i, j in usual if i != j]
            by_rows = [(i, j) for i in range(size) for j in range(size)]
            lower = [(i, j) for i, j in by_rows if j <= i]
            alone = [across] if quantity.is_correlation(problem) else []
            if len(diagonal) < size:  # the rest is given, or not wanted
                return [usual, [(i, j) for i, j in by_rows if max(i, j) <= usual[-1][1]]]
            return [by_rows, usual, lower, diagonal + across, across + diagonal, *alone]
        if len(quantity.axes) == 2 and not quantity.is_usual:
            return [usual, sorted(usual, key=lambda at: at[::-1])]
        if quantity.name == "cumulative":
            return [[(k,) for k in range(usual[-1][0] + 1)], usual]
        if quantity.axes != ("component",) or quantity.is_projected:
            return [usual]
        if quantity.first_is_enough:
            return [[(k,) for k in range(len(value))], usual]
        return list(permutations(usual)) if size <= BY_HAND else [usual, usual[::-1]]


def _rank(wanted: Sequence[Sought], numbers: Sequence[FoundNumber]) -> tuple[float, ...]:
    errors = (abs(x.value - w.value) / (w.near or 1) for w, x in zip(wanted, numbers, strict=True))
    return -len(numbers), round(max(errors), 6), numbers[0].position


def _as_percentage(number: FoundNumber) -> FoundNumber:
    value, places = number.written
    written = Written(value / 100, None if places is None else places + 2)
    return number._replace(value=number.value / 100, written=written, is_result=False)


def _restating(numbers: Sequence[FoundNumber], rows: Sequence[Sequence[float]]) -> set[int]:
    """The positions of the numbers that give all these rows, each in one piece and in order."""
    values = [number.value for number in numbers]
    found: set[int] = set()
    so_far: list[int] = []
    start = row = 0
    while start < len(values):
        end = start + len(rows[row])
        if values[start] != rows[row][0] or values[start:end] != rows[row]:
            start += 1
            continue
        so_far += [number.position for number in numbers[start:end]]
        start, row = end, (row + 1) % len(rows)
        if row == 0:
            found.update(so_far)
            so_far = []
    return found
