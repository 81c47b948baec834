"""A problem: what is given, under which convention, and what is asked."""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import Any, NamedTuple

from sympy import QQ

from pcasteps.messages import Words
from pcasteps.working.expressions import Expr, Kind, Matrix
from pcasteps.working.rational import ZERO, Rational

Grid = tuple[tuple[Rational, ...], ...]
Index = tuple[int, ...]  # an entry's place, counted from 0

OF_THE_PAIRS = ("eigenvalues", "singular_values", "vectors", "directions")


class Sums(NamedTuple):
    """The count, the column sums and the sums of products: all that a PCA needs of its points."""

    source: Words
    names: tuple[str, ...]
    n: int
    totals: tuple[Rational, ...]
    products: Grid


class Points(NamedTuple):
    """A table of data. Cell (i, j) is `columns[j][i] / denominator`, so that sums run on integers.

    `source` is the place that an error names, such as the file. `typed` has the rows as the user
    wrote them. `labels` name the points, `classes` group them, and `dropped` counts the rows that
    were left out for having a gap.
    """

    source: Words
    names: tuple[str, ...]
    columns: Sequence[Sequence[int]]
    denominator: int
    typed: Sequence[Sequence[str]]
    labels: Sequence[str] | None = None
    classes: Sequence[str] | None = None
    dropped: int = 0

    @property
    def n(self) -> int:
        return len(self.typed)

    def row(self, index: int) -> tuple[Rational, ...]:
        return tuple(QQ(column[index], self.denominator) for column in self.columns)

    def centred(self) -> list[list[float]]:
        """Each column less its mean. The mean comes off first, so far-off data loses no digits."""
        unit = self.n * self.denominator
        return [
            [(self.n * x - total) / unit for x in column]
            for column, total in zip(self.columns, map(sum, self.columns), strict=True)
        ]

    def sums(self) -> Sums:
        size = range(len(self.names))
        lower = [
            [QQ(sum(map(mul, a, b)), self.denominator**2) for b in self.columns[: i + 1]]
            for i, a in enumerate(self.columns)
        ]
        products = tuple(tuple(lower[max(i, j)][min(i, j)] for j in size) for i in size)
        totals = tuple(QQ(sum(column), self.denominator) for column in self.columns)
        return Sums(self.source, self.names, self.n, totals, products)


class GivenMatrix(NamedTuple):
    """A square matrix, taken as the covariance matrix itself.

    If it was `typed` with square roots, the `entries` are only very near, and its `twin` is a
    rational matrix with the same polynomial and the same diagonal, if there is one.
    """

    source: Words
    names: tuple[str, ...]
    entries: Grid
    typed: Matrix | None = None
    twin: Grid = ()


class NoMatrix(NamedTuple):
    """The variables of a question that gives neither data nor a whole matrix."""

    source: Words
    names: tuple[str, ...]


Given = Points | Sums | GivenMatrix | NoMatrix


class Stated(NamedTuple):
    """What a question gives besides its data or matrix, or in place of them.

    `values` has each quantity's entries, with the components numbered from the largest eigenvalue.
    The "directions" are the eigenvectors that are not of length 1. Where only the leading
    eigenvalues and the total are given, the number of variables `is_open`.
    """

    values: Mapping[str, Mapping[Index, Expr]] = {}
    n: int | None = None
    divisor: int | None = None
    is_correlation: bool = False
    is_renumbered: bool = False
    is_open: bool = False
    own_eigenvalues: tuple[
        Expr, ...
    ] = ()  # all given, and exactly those of a matrix that is solved

    @property
    def score_shape(self) -> Index:
        """How many points and how many components the given scores have."""
        return tuple(last + 1 for last in max(self.values.get("scores", [(-1, -1)])))


class Convention(NamedTuple):
    """The choices on which textbooks differ. `divisor` is None for a matrix that is given."""

    divisor: str | None = "none"
    center: bool = True
    standardize: bool = False
    sd: str | None = None
    sign: str = "first"
    flip: tuple[int, ...] = ()

    def leading_entry(self, vector: Sequence[Any]) -> Any:
        """The entry that the sign rule looks at."""
        return max(vector, key=abs) if self.sign == "largest" else next(filter(None, vector), 0)

    def sign_for(self, vector: Sequence[Any], number: int) -> int:
        """The sign rule: 1 if component `number` keeps it as it stands, and -1 if negated."""
        return 1 if (self.leading_entry(vector) < 0) == (number in self.flip) else -1

    def divisor_for(self, n: int) -> int:
        return {"n": n, "n-1": n - 1}.get(self.divisor or "", 1)


class Problem(NamedTuple):
    """Made by `posing.pose`, which checks that the parts fit together."""

    given: Given
    sums: Sums | None
    convention: Convention
    components: int | None = None
    keep: Rational | None = None
    new_point: tuple[Rational, ...] | None = None
    along: tuple[Rational, ...] | None = None
    by_kaiser: bool = False
    stated: Stated = Stated()

    @property
    def names(self) -> tuple[str, ...]:
        return self.given.names

    @property
    def size(self) -> int:
        """The number of variables."""
        return len(self.given.names)

    @property
    def points(self) -> Points | None:
        return self.given if isinstance(self.given, Points) else None

    @property
    def has_matrix(self) -> bool:
        """Whether it is given, or can be worked out from the data."""
        return not isinstance(self.given, NoMatrix)

    @property
    def with_roots(self) -> Matrix | None:
        """The given matrix as it was typed, if it has square roots in it."""
        typed = self.given.typed if isinstance(self.given, GivenMatrix) else None
        return typed if typed and typed.kind is Kind.SURD else None

    @property
    def has_rows(self) -> bool:
        """Whether the points, or their scores, are given."""
        return bool(self.points or "scores" in self.stated.values)

    @property
    def is_solved(self) -> bool:
        """Whether the eigenpairs are found from the matrix, and not taken from the question."""
        return self.has_matrix and not any(name in self.stated.values for name in OF_THE_PAIRS)

    @property
    def is_centred(self) -> bool:
        """Whether a point has the means taken off."""
        return bool(self.sums and self.convention.center) or "means" in self.stated.values

    @property
    def is_scaled(self) -> bool:
        """Whether a point is divided by the standard deviations."""
        stated = self.stated
        return self.convention.standardize or (stated.is_correlation and "sds" in stated.values)

    @property
    def has_unit_variances(self) -> bool:
        is_standardised = self.convention.standardize and self.divisor == self.sd_divisor
        return is_standardised or self.stated.is_correlation

    @property
    def has_a_rule(self) -> bool:
        """Whether the number of components to keep has to be worked out."""
        return self.by_kaiser or self.keep is not None

    @property
    def n(self) -> int:
        """The number of points, or 0 where only the matrix is given."""
        return self.sums.n if self.sums else 0

    @property
    def divisor(self) -> int:
        """What the sums of squares are divided by."""
        return self.convention.divisor_for(self.n)

    @property
    def sd_divisor(self) -> int:
        """What the sums of squares are divided by in a standard deviation."""
        return {"population": self.n, "sample": self.n - 1}.get(self.convention.sd or "", 1)

    def means(self) -> tuple[Rational, ...] | None:
        """The means, if the problem takes them off."""
        if not (self.sums and self.convention.center):
            return None
        return tuple(total / self.sums.n for total in self.sums.totals)

    def exactly(self, covariance: Grid) -> Grid:
        """That matrix, or if it has roots its rational twin, which is () where there is none."""
        return (
            self.given.twin
            if isinstance(self.given, GivenMatrix) and self.with_roots
            else covariance
        )

    def covariance(self) -> Grid:
        """The exact matrix before any standardising: with no divisor, the scatter matrix."""
        if isinstance(self.given, GivenMatrix):
            return self.given.entries
        if not self.sums:
            return ()
        totals, divisor = self.sums.totals, QQ(self.divisor)
        means = self.means() or (ZERO,) * self.size
        return tuple(
            tuple(
                (product - total * mean) / divisor for product, mean in zip(row, means, strict=True)
            )
            for row, total in zip(self.sums.products, totals, strict=True)
        )
