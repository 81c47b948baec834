"""Number the given components from the largest, and refuse givens that contradict each other."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import combinations, takewhile
from math import inf
from typing import NamedTuple

from pcasteps.engine.givens import FLOAT, Slacks
from pcasteps.engine.problem import OF_THE_PAIRS, Index, Problem, Stated
from pcasteps.engine.truth.values import Truth, truth_of
from pcasteps.errors import OptionError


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

    def squared(self) -> "Rough":
        return self.times(self)

    def differs_from(self, other: "Rough") -> bool:
        gap = self.plus(other, -1)
        return abs(gap.value) > gap.slack

    def __str__(self) -> str:
        return f"{self.value:.6g}"


_ZERO = Rough(0)


def in_order(problem: Problem, slacks: Slacks) -> Problem:
    """The problem with its components numbered from the largest, if its givens agree."""
    givens = _RoughGivens(problem, slacks)
    givens.check_signs()
    givens.check_singular_values()
    givens.check_variances()
    givens.check_vectors()
    numbers = givens.numbers()
    givens.check_eigenvalues(numbers)
    givens.check_the_total(numbers)
    givens.check_the_largest(numbers)
    for k in sorted(numbers.get(k, k) + 1 for k in givens.vectors):
        if k in problem.convention.flip:
            raise OptionError("givens.flipped", k=k)
    return problem._replace(stated=_renumbered(problem.stated, numbers))


class _RoughGivens:
    """`matrix` is the one that is analysed, and `own` are its eigenvalues. Without a whole matrix
    both are empty. The `variances` are those before any standardising."""

    def __init__(self, problem: Problem, slacks: Slacks):
        self.problem, self.slacks, self.size = problem, slacks, range(problem.size)
        self.matrix: list[list[Rough]] = []
        self.own: list[float] = []
        self.variances = [x for _, x in sorted(self._given("matrix").items())]
        if problem.has_matrix and problem.stated.values:
            self._read_the_matrix(truth_of(problem._replace(stated=Stated())))
        entries = self._given("vectors") | self._given("directions", typed_as="vectors")
        self.vectors = {k: [entries[k, j] for j in self.size] for k, _ in entries}
        self.from_singular = {
            k: self._eigenvalue_for(x) for (k,), x in self._given("singular_values").items()
        }
        stated = {k: x for (k,), x in self._given("eigenvalues").items()}
        self.eigenvalues = self.from_singular | stated

    def numbers(self) -> dict[int, int]:
        """For each component as it was typed, its place from the largest. Where only some are
        given with a matrix, each takes the place of the nearest eigenvalue of that."""
        values = {k: value.value for k, value in self.eigenvalues.items()}
        if self.matrix:
            values = {k: self._rayleigh(v).value for k, v in self.vectors.items()} | values
        falling = sorted(values, key=lambda k: (-values[k], k))
        if not self.matrix or len(values) == len(self.size):
            return dict(zip(falling, sorted(values), strict=True))
        numbers: dict[int, int] = {}
        for k in falling:
            free = (place for place in self.size if place not in numbers.values())
            numbers[k] = min(free, key=lambda place: abs(self.own[place] - values[k]))
        return numbers

    def check_signs(self) -> None:
        for name in ("eigenvalues", "singular_values", "matrix", "total", "sds"):
            values = [x.value for x in self._given(name).values()]
            # A zero is possible only among others, or as the eigenvalue of a matrix that is given.
            may_be_zero = name != "sds" and (any(values) or (self.matrix and name != "total"))
            if any(x < 0 or (x == 0 and not may_be_zero) for x in values):
                raise OptionError("givens.not_positive", name=name)

    def check_singular_values(self) -> None:
        for k, square in self.from_singular.items():
            if (value := self.eigenvalues[k]).differs_from(square):
                raise OptionError("givens.singular", k=k + 1, value=value, square=square)

    def check_variances(self) -> None:
        if self.problem.stated.is_correlation or not self.variances:
            return
        for (j,), sd in self._given("sds").items():
            if (square := sd.squared()).differs_from(variance := self.variances[j]):
                raise OptionError("givens.sd", j=j + 1, square=square, variance=variance)

    def check_vectors(self) -> None:
        for (k, one), (other, another) in combinations(self.vectors.items(), 2):
            if (product := _dot(one, another)).differs_from(_ZERO):
                raise OptionError("givens.not_perpendicular", k=k + 1, other=other + 1, dot=product)
        if not self.matrix:
            return
        for k, vector in self.vectors.items():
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
        stated, trace = self._given("total").get(()), self._trace()
        if stated and trace and stated.differs_from(trace):
            raise OptionError("givens.total", total=stated, trace=trace)
        if not (total := stated or trace):
            return
        known = {numbers[k]: value for k, value in self.eigenvalues.items()}
        whole, missing = _sum(known.values()), [k for k in self.size if k not in known]
        rest = total.plus(whole, -1)
        # Those that are missing are worked from the rest, so rounding can't excuse a negative one.
        if rest.value < -FLOAT * total.value if missing else rest.differs_from(_ZERO):
            raise OptionError("givens.sum", whole=whole, total=total, is_all=not missing)
        if missing and not self.problem.stated.is_open:
            least, most = map(sum, zip(*(_room_at(k, known) for k in missing), strict=True))
            if not least - rest.slack <= rest.value <= most + rest.slack:
                raise OptionError("givens.not_leading", rest=rest, total=total)

    def check_the_largest(self, numbers: Mapping[int, int]) -> None:
        """No k variables together have more variance than the first k components."""
        variances = sorted(self.variances, reverse=True) if not self.matrix else []
        known = {numbers[k]: value for k, value in self.eigenvalues.items()}
        for count in takewhile(lambda k: k - 1 in known, range(1, len(variances))):
            leading, widest = _sum(known[k] for k in range(count)), _sum(variances[:count])
            if leading.value < widest.value and leading.differs_from(widest):
                raise OptionError("givens.too_small", leading=leading, widest=widest)

    def _given(self, name: str, typed_as: str = "") -> dict[Index, Rough]:
        slacks = self.slacks.get(typed_as or name, {})
        entries = self.problem.stated.values.get(name, {})
        return {at: Rough(float(x.value), slacks.get(at, 0)) for at, x in entries.items()}

    def _read_the_matrix(self, truth: Truth) -> None:
        typed = self.slacks.get("matrix", {})
        slacks = {at[::-1]: slack for at, slack in typed.items()} | typed

        def entry(i: int, j: int) -> Rough:
            slack = slacks.get((i, j), 0)
            if truth.sds:  # a correlation moves for its own rounding, and for that of two variances
                slack *= 2 / float(truth.sds[i] * truth.sds[j])
            return Rough(float(truth.matrix[i][j]), slack)

        self.matrix = [[entry(i, j) for j in self.size] for i in self.size]
        self.own = list(map(float, truth.eigenvalues))
        self.variances = [
            Rough(float(truth.covariance[j][j]), slacks.get((j, j), 0)) for j in self.size
        ]

    def _trace(self) -> Rough | None:
        diagonal = [row[j] for j, row in enumerate(self.matrix)] or self.variances
        diagonal = diagonal or [sd.squared() for sd in self._given("sds").values()]
        return _sum(diagonal) if diagonal else None

    def _eigenvalue_for(self, singular: Rough) -> Rough:
        stated = self.problem.stated
        if stated.n and not stated.divisor:
            raise OptionError("givens.lacks_divisor")
        return singular.squared().times(Rough(1 / (stated.divisor or self.problem.divisor)))

    def _rayleigh(self, vector: Sequence[Rough]) -> Rough:
        """vᵀSv / vᵀv, which is the eigenvalue if v is an eigenvector."""
        form = _dot([_dot(row, vector) for row in self.matrix], vector)
        return form.times(Rough(1 / _dot(vector, vector).value))


def _sum(terms: Iterable[Rough]) -> Rough:
    return reduce(Rough.plus, terms, _ZERO)


def _dot(left: Sequence[Rough], right: Sequence[Rough]) -> Rough:
    return _sum(map(Rough.times, left, right))


def _room_at(k: int, known: Mapping[int, Rough]) -> tuple[float, float]:
    """The least and the most that an eigenvalue can be, since it lies between its neighbours."""
    below = (x.value - x.slack for place, x in known.items() if place > k)
    above = (x.value + x.slack for place, x in known.items() if place < k)
    return max([0, *below]), min(above, default=inf)


def _renumbered(stated: Stated, numbers: Mapping[int, int]) -> Stated:
    """Given scores are already in the order of the components."""
    values = dict(stated.values)
    for name in values.keys() & OF_THE_PAIRS:
        moved = (((numbers.get(k, k), *rest), x) for (k, *rest), x in values[name].items())
        values[name] = dict(sorted(moved, key=lambda entry: entry[0]))
    return stated._replace(values=values, is_renumbered=any(a != b for a, b in numbers.items()))
