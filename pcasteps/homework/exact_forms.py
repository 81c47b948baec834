"""An answer's exact form, if it has a short one.

The truth has so many places that a short form which agrees with all of them is the value itself.
So the form is guessed from a float and then checked, which is far quicker than exact working.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import isclose, isqrt, lcm

from sympy import QQ
from sympy.ntheory.factor_ import core

from pcasteps.engine.truth.values import Truth
from pcasteps.working.rational import Rational, decimal, places_of, square_root

LARGEST = 999  # whole number in a form that is worth printing
LARGEST_WITH_A_DECIMAL = 20  # denominator: 1/16 is plainer than 0.0625, and 1.3025 than 521/400


def short_form(value: Rational, truth: Truth) -> str | None:
    """In LaTeX: such as 6/7, −2/√5 or (9 + √13)/2."""
    if (fraction := _as_fraction(value, truth)) is not None:
        if fraction.denominator > LARGEST_WITH_A_DECIMAL and (places := places_of(fraction)):
            return decimal(fraction, places)
        return _sum(fraction, QQ(0), 1)
    if (square := _as_fraction(value * value, truth)) and square < LARGEST**2:
        multiple, radicand = _root_of(square)
        return _over_a_root(multiple * radicand * (1 if value > 0 else -1), radicand)
    for multiple, radicand in _roots_in_the_eigenvalues(truth):
        root = square_root(QQ(radicand), truth.sure_places + 10)
        if (rest := _as_fraction(value - multiple * root, truth)) is not None:
            return _sum(rest, multiple, radicand)
    return None


def _as_fraction(value: Rational, truth: Truth) -> Rational | None:
    if value.denominator <= LARGEST:
        return value
    if abs(value) > LARGEST**2:
        return None
    near = Fraction(approximate := float(value)).limit_denominator(LARGEST)
    fraction = QQ(near.numerator, near.denominator)
    return fraction if isclose(near, approximate) and not truth.clean(value - fraction) else None


def _roots_in_the_eigenvalues(truth: Truth) -> Iterator[tuple[Rational, int]]:
    """Each multiple of a root that the quadratic formula puts in an eigenvalue or in a share."""
    for factor in truth.factors:
        if factor.degree == 2:
            _, b, c = factor.coefficients
            if (square := b * b / 4 - c).numerator * square.denominator < LARGEST**3:
                multiple, radicand = _root_of(square)
                total = truth.clean(sum(truth.eigenvalues))
                yield from ((multiple / by, radicand) for by in (1, -1, total, -total))


@lru_cache(maxsize=1000)
def _root_of(square: Rational) -> tuple[Rational, int]:
    """As a multiple of the root of a whole number that has no square factor."""
    product = int(square.numerator * square.denominator)
    radicand = int(core(product))
    return QQ(isqrt(product // radicand), square.denominator), radicand


def _over_a_root(top: Rational, radicand: int) -> str | None:
    r"""top/√radicand, as a unit vector's entry is written, unless the root is better on top.

    >>> print(*(_over_a_root(top, 2) for top in (QQ(-1), QQ(6), QQ(1, 3))))
    -1/\sqrt{2} 3\sqrt{2} 1/(3\sqrt{2})
    """
    if top.numerator % radicand == 0:
        return _sum(QQ(0), top / radicand, radicand)
    if max(abs(top.numerator), top.denominator, radicand) > LARGEST:
        return None
    root = rf"\sqrt{{{radicand}}}"
    return f"{top.numerator}/" + (root if top.denominator == 1 else f"({top.denominator}{root})")


def _sum(rest: Rational, multiple: Rational, radicand: int) -> str | None:
    r"""rest + multiple·√radicand, over one denominator.

    >>> print(_sum(QQ(9, 2), QQ(-1, 2), 13), _sum(QQ(-6, 7), QQ(0), 1))
    (9 - \sqrt{13})/2 -6/7
    """
    bottom = lcm(int(rest.denominator), int(multiple.denominator))
    a, b = int(rest * bottom), int(multiple * bottom)
    if max(abs(a), abs(b), bottom, radicand) > LARGEST:
        return None
    root = rf"{abs(b) if abs(b) > 1 else ''}\sqrt{{{radicand}}}"
    if a and b:
        top = f"{a} {'+' if b > 0 else '-'} {root}"
        top = f"({top})" if bottom > 1 else top
    else:
        top = "-" * (b < 0) + root if b else str(a)
    return f"{top}/{bottom}" if bottom > 1 else top
