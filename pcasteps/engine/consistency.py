"""Number the given components from the largest, and refuse givens that contradict each other."""

from collections.abc import Mapping
from itertools import combinations
from math import hypot, inf
from typing import Any, NamedTuple

from pcasteps.engine.givens import Slacks
from pcasteps.engine.problem import OF_THE_PAIRS, Index, Problem, Stated
from pcasteps.engine.truth.values import truth_of
from pcasteps.errors import OptionError

FLOAT = 1e-12  # the share of a value that floats may lose


class Rough(NamedTuple):
    """A value, and how far rounding may have moved it."""

    value: float
    slack: float = 0

    def plus(self, other: "Rough", sign: int = 1) -> "Rough":
        noise = FLOAT * (abs(self.value) + abs(other.value))
        return Rough(self.value + sign * other.value, self.slack + other.slack + noise)

    def times(self, other: "Rough") -> "Rough":
        slack = abs(self.value) * other.slack + (abs(other.value) + other.slack) * self.slack
        return Rough(self.value * other.value, slack)

    def differs_from(self, other: "Rough") -> bool:
        gap = self.plus(other, -1)
        return abs(gap.value) > gap.slack

    def __str__(self) -> str:
        return f"{self.value:.6g}"


def _sum(terms: Any) -> Rough:
    total = Rough(0)
    for term in terms:
        total = total.plus(term)
    return total


def _dot(left: list[Rough], right: list[Rough]) -> Rough:
    return _sum(map(Rough.times, left, right))


def in_order(problem: Problem, slacks: Slacks) -> Problem:
    """The problem with its components numbered from the largest, if its givens agree."""
    givens = _Givens(problem, slacks)
    givens.check_signs()
    numbers = givens.numbers()
    givens.check_variances()
    givens.check_vectors()
    givens.check_eigenvalues(numbers)
    givens.check_the_total(numbers)
    for k in {numbers.get(k, k) + 1 for k in givens.vectors} & {*problem.convention.flip}:
        raise OptionError("givens.flipped", k=k)
    return problem._replace(stated=_renumbered(problem.stated, numbers))


class _Givens:
    def __init__(self, problem: Problem, slacks: Slacks):
        self.problem, self.slacks, self.size = problem, slacks, range(problem.size)
        self.matrix: list[list[Rough]] = []
        self.own: list[float] = []  # the matrix's eigenvalues
        if problem.has_matrix:
            truth = truth_of(problem._replace(stated=Stated()))
            self.own = list(map(float, truth.eigenvalues))
            self.covariance = [
                [self._entry(i, j, truth.covariance) for j in self.size] for i in self.size
            ]
            sds = list(map(float, truth.sds or [1] * problem.size))
            # Standardising moves an entry for its own rounding, and for that of two variances.
            times = 2 if truth.sds else 1
            self.matrix = [
                [
                    Rough(float(x), times * c.slack / a / b)
                    for x, c, b in zip(row, rough, sds, strict=True)
                ]
                for row, rough, a in zip(truth.matrix, self.covariance, sds, strict=True)
            ]
        entries = self.given("vectors") | self.given("directions", "vectors")
        self.vectors = {k: [entries[k, j] for j in self.size] for k, _ in entries}
        self.eigenvalues = {k: self._square(x) for (k,), x in self.given("singular_values").items()}
        for (k,), value in self.given("eigenvalues").items():
            if k in self.eigenvalues and value.differs_from(square := self.eigenvalues[k]):
                raise OptionError("givens.singular", k=k + 1, value=value, square=square)
            self.eigenvalues[k] = value

    def given(self, name: str, typed_as: str = "") -> dict[Index, Rough]:
        slacks = self.slacks.get(typed_as or name, {})
        entries = self.problem.stated.values.get(name, {})
        return {at: Rough(float(x.value), slacks.get(at, 0)) for at, x in entries.items()}

    def numbers(self) -> dict[int, int]:
        """For each component as it was typed, its place from the largest. Where only some are
        given with a matrix, each takes the place of the nearest eigenvalue of that."""
        values = {k: value.value for k, value in self.eigenvalues.items()}
        for k in self.vectors.keys() - values.keys() if self.matrix else ():
            values[k] = self._rayleigh(self.vectors[k]).value
        falling = sorted(sorted(values), key=lambda k: -values[k])
        if not self.matrix or len(values) == len(self.size):
            return dict(zip(falling, sorted(values), strict=True))
        numbers: dict[int, int] = {}
        for k in falling:
            free = (place for place in self.size if place not in numbers.values())
            numbers[k] = min(free, key=lambda place: abs(self.own[place] - values[k]))
        return numbers

    def check_signs(self) -> None:
        for name in ("eigenvalues", "singular_values", "matrix", "total", "sds"):
            values = [x.value for x in self.given(name).values()]
            if values and (min(values) < 0 or not (all if name == "sds" else any)(values)):
                raise OptionError("givens.not_positive", name=name)

    def check_variances(self) -> None:
        if self.problem.stated.is_correlation:
            return
        variances = self.given("matrix")
        if self.matrix:
            variances = {(j, j): self.covariance[j][j] for j in self.size}
        for (j,), sd in self.given("sds").items():
            if variances and (square := sd.times(sd)).differs_from(variances[j, j]):
                raise OptionError("givens.sd", j=j + 1, square=square, variance=variances[j, j])

    def check_vectors(self) -> None:
        for (k, one), (other, another) in combinations(self.vectors.items(), 2):
            if (product := _dot(one, another)).differs_from(Rough(0)):
                raise OptionError("givens.not_perpendicular", k=k + 1, other=other + 1, dot=product)
        for k, vector in self.vectors.items() if self.matrix else ():
            value = self.eigenvalues.get(k) or self._rayleigh(vector)
            for j, row in enumerate(self.matrix):
                if (left := _dot(row, vector)).differs_from(right := value.times(vector[j])):
                    raise OptionError(
                        "givens.no_eigenvector", k=k + 1, j=j + 1, left=left, right=right
                    )

    def check_eigenvalues(self, numbers: Mapping[int, int]) -> None:
        """Rounding a matrix moves no eigenvalue by more than it moves the sum of a row."""
        if not self.matrix:
            return
        slack = max(sum(x.slack for x in row) for row in self.matrix) + FLOAT * self.own[0]
        for k, value in self.eigenvalues.items():
            if value.differs_from(own := Rough(self.own[numbers[k]], slack)):
                raise OptionError("givens.no_eigenvalue", value=value, own=own)

    def check_the_total(self, numbers: Mapping[int, int]) -> None:
        total = self.given("total").get(())
        diagonal = [row[j] for j, row in enumerate(self.matrix)] or [*self.given("matrix").values()]
        diagonal = diagonal or [sd.times(sd) for sd in self.given("sds").values()]
        if total and diagonal and total.differs_from(_sum(diagonal)):
            raise OptionError("givens.total", total=total, trace=_sum(diagonal))
        if not (total := total or (_sum(diagonal) if diagonal else None)):
            return
        known = {numbers[k]: value for k, value in self.eigenvalues.items()}
        whole, missing = _sum(known.values()), [k for k in self.size if k not in known]
        rest = total.plus(whole, -1)
        if rest.differs_from(Rough(0)) if not missing else rest.value < -FLOAT * total.value:
            raise OptionError("givens.sum", whole=whole, total=total, is_all=not missing)
        # One that is left out lies between its neighbours.
        above = ([x.value + x.slack for at, x in known.items() if at < k] for k in missing)
        below = ([x.value - x.slack for at, x in known.items() if at > k] for k in missing)
        most, least = (
            sum(min(one, default=inf) for one in above),
            sum(max([0, *one]) for one in below),
        )
        is_open = self.problem.stated.is_open
        if missing and not is_open and not least - rest.slack <= rest.value <= most + rest.slack:
            raise OptionError("givens.not_leading", rest=rest, total=total)

    def _entry(self, i: int, j: int, matrix: Any) -> Rough:
        slacks = self.slacks.get("matrix", {})
        return Rough(float(matrix[i][j]), slacks.get((i, j), slacks.get((j, i), 0)))

    def _square(self, singular: Rough) -> Rough:
        problem = self.problem
        if problem.stated.n and not problem.stated.divisor:
            raise OptionError("givens.lacks_divisor")
        return singular.times(singular).times(
            Rough(1 / (problem.stated.divisor or problem.divisor))
        )

    def _rayleigh(self, vector: list[Rough]) -> Rough:
        """vᵀSv / vᵀv, which is the eigenvalue if v is an eigenvector."""
        square = hypot(*(x.value for x in vector)) ** 2
        return _dot([_dot(row, vector) for row in self.matrix], vector).times(Rough(1 / square))


def _renumbered(stated: Stated, numbers: Mapping[int, int]) -> Stated:
    """Given scores are already in the order of the components."""
    values = dict(stated.values)
    for name in values.keys() & OF_THE_PAIRS:
        moved = (((numbers.get(k, k), *rest), x) for (k, *rest), x in values[name].items())
        values[name] = dict(sorted(moved, key=lambda entry: entry[0]))
    return stated._replace(values=values, is_renumbered=any(a != b for a, b in numbers.items()))
