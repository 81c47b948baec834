"""The values that the letters may take, and the sign of an expression throughout them.

A sign is decided and not guessed. The zeros of the polynomials concerned cut the space of the
letters into cells (a cylindrical decomposition), and no sign changes within a cell, so one point
of each settles it.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations, pairwise
from math import prod
from typing import Any

import sympy
from sympy import QQ, ring
from sympy.polys.rootisolation import dup_isolate_real_roots_sqf

from pcasteps.engine.letters.radicals import Radicals, Value
from pcasteps.errors import OptionError
from pcasteps.working import expressions as tree
from pcasteps.working.rational import Rational, rounded
from pcasteps.working.substitution import Letter, parts_of, substituted

Point = dict[Letter, tree.Number]

MOST_WORK, MOST_DEGREE, MOST_CELLS = 3000, 40, 600
ZERO_PLACES = 120  # a value with roots in it is 0 if it is this small
# How far across a cell each letter's point is. They are odd, so that nothing agrees by chance.
_ACROSS = (QQ(4127, 10007), QQ(5303, 10009), QQ(6211, 10037))


class Region:
    """Where each of the `conditions` is positive. By continuity, what is shown there also holds
    on its edge, as far as it has a value."""

    def __init__(self, algebra: Radicals, letters: Sequence[Letter], *conditions: Value):
        self.algebra, self.letters = algebra, letters
        self.conditions = tuple(dict.fromkeys(x for x in conditions if x != 0))
        self.symbols = tuple(sympy.Symbol("_".join(letter)) for letter in letters)
        self._signs = cache(self._signs_of)

    def where(self, *conditions: Value) -> "Region":
        return Region(self.algebra, self.letters, *self.conditions, *conditions)

    def points(self, *values: Value) -> list[Point]:
        """One in each of the cells into which the zeros of these values cut it."""
        algebra, edges = self.algebra, set[Value]()
        for value in (*self.conditions, *values):
            for factor, _ in algebra.factors(value)[1]:
                edges.update(x for x in algebra.without_roots(factor) if x.free_symbols)
        # The letter of the lowest degree goes first, since its resultants are the shortest.
        degrees = {
            x: sum(sympy.degree(edge, x) for edge in edges if edge.has(x)) for x in self.symbols
        }
        symbols = tuple(sorted(degrees, key=degrees.__getitem__))
        letters = [self.letters[self.symbols.index(x)] for x in symbols]
        cells = _cells(frozenset(edges), symbols)
        points = [dict(zip(letters, map(tree.given, cell), strict=True)) for cell in cells]
        for condition in map(algebra.written, self.conditions):
            points = [point for point in points if sign_at(condition, point) > 0]
        return points

    def sign(self, value: Value) -> int | None:
        """1, 0 or −1, or None if it depends on the letters."""
        rest = self.undecided(value)
        if not rest.is_Rational and len(self.algebra.factors(rest)[1]) > 1:
            return self._signs(rest)
        return int(sympy.sign(rest)) if rest.is_Rational else None

    def undecided(self, value: Value) -> Value:
        """What has the same sign, without the factors whose own sign never changes."""
        number, factors = self.algebra.factors(value)
        odd = (x for x, power in factors if power % 2 and x not in self.algebra.radicands)
        return sympy.sign(number) * prod(x if (s := self._signs(x)) is None else s for x in odd)

    def value(self, expr: tree.Expr) -> Value:
        if expr.kind is tree.Kind.RATIONAL:
            return QQ.to_sympy(expr.value)
        parts = list(map(self.value, parts_of(expr)))
        match expr:
            case tree.Symbol():
                return sympy.Symbol(f"{expr.name}_{expr.index}")
            case tree.Sum():
                return sympy.Add(*(s * x for (s, _), x in zip(expr.terms, parts, strict=True)))
            case tree.Product():
                return prod(parts)
            case tree.Quotient():
                if self.algebra.tidy(parts[1]) == 0:
                    raise OptionError("givens.no_values")
                return parts[0] / parts[1]
            case tree.Power():
                return parts[0] ** expr.exponent
        return self._root_of(parts[0], parts_of(expr)[0])

    def _root_of(self, value: Value, expr: tree.Expr) -> Value:
        """A root within a root is left whole, unless it has a square or a denominator to lose."""
        factors = self.algebra.factors(value)[1]
        is_nested = any(x.is_Add and self.algebra.roots_in(x) for x, _ in factors)
        if is_nested and all(power == 1 for _, power in factors):
            radicand = self.algebra.tidy(value)
            self.algebra.as_met.setdefault(radicand, expr)
            return self.algebra.root(radicand)
        return self.root(value)

    def root(self, value: Value, may_be_negative: bool = False) -> Value:
        """√(σ²) is σ only if σ is positive, or if either root will do."""
        algebra = self.algebra
        number, factors = algebra.factors(value)
        outside, inside = algebra.root(abs(number)), sympy.sign(number)
        for factor, power in factors:
            is_plain, sign = not algebra.roots_in(factor), None
            with suppress(OptionError):  # a sign that is too hard to find only costs neatness
                sign = self._signs(factor) if is_plain or not algebra.letters_in(factor) else None
            half, is_odd = divmod(power, 2)
            outside *= ((sign or 1) * factor) ** half
            if half % 2 and not (sign or may_be_negative or factor in algebra.radicands):
                outside *= algebra.root(sympy.expand(factor**2)) / factor
            if is_odd and sign and is_plain:
                outside, inside = outside * algebra.root(sign * factor), inside * sign
            elif is_odd:
                inside *= factor
        if inside == -1:
            raise OptionError("givens.no_values")
        return algebra.tidy(outside * algebra.root(sympy.expand(inside)))

    def _signs_of(self, value: Value) -> int | None:
        expr = self.algebra.written(value)
        points = self.points(value) if expr.value is None else [{}]
        signs = {sign_at(expr, point) for point in points}
        return signs.pop() if len(signs) == 1 else None


def sign_at(expr: tree.Expr, point: Point) -> int:
    """0 where it has no value."""
    try:
        found = substituted(expr, point)
    except (ValueError, ZeroDivisionError):
        return 0
    value = found.value if found.kind is tree.Kind.RATIONAL else rounded(found.value, ZERO_PLACES)
    return int(value > 0) - int(value < 0)


@lru_cache(maxsize=200)
def _cells(edges: frozenset[Value], symbols: tuple[Value, ...]) -> list[tuple[Rational, ...]]:
    """A point in each open cell. The first letter is projected away, and then lifted back."""
    if not symbols:
        return [()]
    made, x, *_ = ring(symbols, QQ)
    factors = {f.monic() for edge in edges for f, _ in made(edge).factor_list()[1]}
    walls = [f for f in factors if f.degree(x) > 0]
    below = [*factors - {*walls}, *(f.coeff_wrt(x, f.degree(x)) for f in walls)]
    if symbols[1:]:
        pairs = [*combinations(walls, 2), *((f, f.diff(x)) for f in walls if f.degree(x) > 1)]
        work = sum(len(f) * len(g) * f.degree(x) * g.degree(x) for f, g in pairs)
        if work > MOST_WORK:
            raise OptionError("givens.too_involved")
        below += [f.resultant(g) for f, g in pairs]
    if any(max(f.degrees()) > MOST_DEGREE for f in below):
        raise OptionError("givens.too_involved")
    cells: list[tuple[Rational, ...]] = []
    for base in _cells(frozenset(f.as_expr() for f in below if not f.is_ground), symbols[1:]):
        at = list(zip(made.gens[1:], base, strict=True))
        lines = [f.evaluate(at) if at else f for f in walls]
        cells += [(one, *base) for one in _between_the_zeros(lines, _ACROSS[len(base)])]
        if len(cells) > MOST_CELLS:
            raise OptionError("givens.too_involved")
    return cells


def _between_the_zeros(polynomials: Iterable[Any], across: Rational) -> list[Rational]:
    """From the right. Those of different polynomials differ, since their resultant is not 0."""
    dense, width = [f.to_dense() for f in polynomials], QQ(1, 16)
    while True:
        zeros = sorted(
            one
            for f in dense
            for one in (
                [(-f[1] / f[0],) * 2]
                if len(f) == 2
                else dup_isolate_real_roots_sqf(f, QQ, width, fast=True)
            )
        )
        gaps = [(a[1], b[0]) for a, b in pairwise(zeros)]
        if all(low < high for low, high in gaps):
            break
        width /= 1000
    first, last = (zeros[0][0], zeros[-1][1]) if zeros else (QQ(0), QQ(0))
    gaps = [(first - 2, first), *gaps, (last, last + 2)] if zeros else [(first, first + 2)]
    return [_short(low + (high - low) * across, high - low) for low, high in reversed(gaps)]


def _short(value: Rational, room: Rational) -> Rational:
    """To seven figures of the room that it has."""
    return rounded(value, 6 + len(str(int(1 / room))))
