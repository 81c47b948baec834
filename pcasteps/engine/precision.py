"""How many places the answers have, and how many the working carries."""

from math import floor, log10
from typing import NamedTuple

from pcasteps import limits
from pcasteps.engine.truth.values import Truth
from pcasteps.working.lines import Places
from pcasteps.working.rational import ONE, magnitude
from pcasteps.working.surds import has_short_root, is_short

DEFAULT_DIGITS = 3


class Precision(NamedTuple):
    """One way to work a problem. The three kinds of digits differ only for small-scale data."""

    digits: int  # of pure numbers: unit vectors and shares
    data_digits: int  # of the means and the reconstruction
    matrix_digits: int  # of the matrix and its eigenvalues
    score_digits: int
    scale: int  # a factor of 10^-scale is taken out of a matrix of tiny numbers
    is_automatic: bool = False  # the digits were chosen to show the smallest variance
    guard: int = 0
    fractions: bool = False  # the matrix and the polynomial stay exact
    exact: bool = False  # everything stays exact
    quoted: bool = False  # the eigenpairs are quoted from the truth
    all_quoted: bool = False  # and so are the correlations and the shares
    in_full: bool = False  # four variables are worked by hand, however long that takes
    expands: bool = False  # the whole polynomial is asked for, so no short cut may skip it
    is_shortened: bool = False  # the eigenpairs are quoted because the working would be long
    for_determinant: int = 0  # further places, where it would otherwise show too few figures

    @property
    def determinant_digits(self) -> int:
        return self.matrix_digits + self.for_determinant

    @property
    def carried(self) -> int:
        return self.digits + self.guard

    @property
    def percent_digits(self) -> int:
        """Of a share that is shown as a percentage, which takes two places to be a whole number."""
        return max(self.digits, 2)

    def places(self, extra: int = 0) -> Places:
        """How far to take a value that is carried forward."""
        return None if self.exact else self.carried + extra

    def matrix_places(self, extra: int = 0) -> Places:
        """The same, for the matrix and the polynomial."""
        return None if self.fractions else self.carried + extra


def precision_for(truth: Truth, digits: int | None) -> Precision:
    """The precision to try first. Unless `digits` is given, each variance shows three figures."""
    diagonal = [row[i] for i, row in enumerate(truth.matrix)] or truth.eigenvalues or [ONE]
    smallest = min((value for value in (*diagonal, *truth.eigenvalues) if value), default=ONE)
    least = magnitude(truth.clean(smallest) or smallest)
    scale = _scale(magnitude(max(diagonal)), least)
    fractions = _wants_fractions(truth)
    if digits is not None:
        return Precision(digits, digits, digits, digits, scale, fractions=fractions)
    needed = 2 - least - scale
    digits = min(max(DEFAULT_DIGITS, needed), limits.PLACES)
    data_digits = score_digits = digits + scale // 2
    if truth.sds:
        data_digits = max(digits, 2 - magnitude(min(truth.sds)))
    return Precision(
        digits, data_digits, digits + scale, score_digits, scale, True, fractions=fractions,
        for_determinant=max(0, _determinant_places(truth) - digits - scale),
    )  # fmt: skip


def _scale(largest: int, least: int) -> int:
    """Variances that are all below 0.1 are scaled until the largest is between 1 and 100.

    The power is even, as the square of a change of units is, unless one more saves a place.
    It takes the powers of ten of the largest variance, and of the least variance or eigenvalue.

    >>> _scale(-1, -3), _scale(-2, -2), _scale(-2, -4), _scale(-3, -6)
    (0, 2, 3, 4)
    """
    if largest >= -1:
        return 0
    even = -(largest // 2 * 2)
    return 1 - largest if 2 - least - even > DEFAULT_DIGITS else even


def _determinant_places(truth: Truth) -> int:
    """Enough for three figures of the product of the eigenvalues."""
    values = truth.eigenvalues
    if len(values) < truth.problem.size or not all(values):
        return 0
    power = sum(log10(abs(int(x.numerator))) - log10(int(x.denominator)) for x in values)
    return min(2 - floor(power), limits.PLACES)


def _wants_fractions(truth: Truth) -> bool:
    """Rounding would hide the factors of a polynomial that has them, and a short exact root."""
    if truth.has_long_surds or not truth.problem.is_solved:
        return False
    factors = [factor for factor in truth.factors if factor.coefficients[-1]]
    if len(factors) != 1 or truth.problem.with_roots:
        return bool(factors)
    (factor,) = factors
    if factor.degree == 1 or factor.multiplicity > 1:
        return True
    return (
        factor.degree == 2
        and all(is_short(entry) for row in truth.matrix for entry in row)
        and has_short_root(factor.coefficients[1] ** 2 - 4 * factor.coefficients[2])
    )
