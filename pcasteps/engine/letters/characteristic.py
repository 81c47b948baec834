"""The eigenvalues and eigenvectors of a matrix of letters, each with its working."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd, lcm, prod
from typing import Any, NamedTuple

import sympy
from sympy import QQ, ring

from pcasteps.engine import formulas
from pcasteps.engine.letters.radicals import LAMBDA, MOST_TERMS, Radicals, Value
from pcasteps.engine.letters.regions import Region
from pcasteps.engine.problem import Convention
from pcasteps.engine.symbols import EIGENVALUE, IDENTITY, Symbols
from pcasteps.errors import OptionError
from pcasteps.working.expressions import (
    NOUGHT,
    Call,
    Determinant,
    Expr,
    Matrix,
    Product,
    Root,
    Sum,
    Symbol,
    terms_of,
    vector,
)
from pcasteps.working.lines import Line, line
from pcasteps.working.substitution import shape_of
from pcasteps.working.surds import as_fraction

Vector = list[Value]
MOST_ROOTS = 4  # different ones, in a matrix of three or four variables


def chained(*sides: Expr | None) -> Line:
    """Equal sides, without one that would read the same as the one before it."""
    kept = [side for side in sides if side]
    kept = kept[:1] + [b for a, b in pairwise(kept) if shape_of(a) != shape_of(b)]
    return Line(tuple(kept), ("=",) * (len(kept) - 1))


def signed_sum(terms: Sequence[tuple[int, Expr]]) -> Expr:
    """With no + −x in it."""
    signed = [(s * t[0][0], t[0][1]) if len(t := terms_of(x)) == 1 else (s, x) for s, x in terms]
    return Sum(signed) if signed[1:] or signed[0][0] < 0 else signed[0][1]


def linear(
    algebra: Radicals, terms: Sequence[tuple[Value, Expr | None]], in_fractions: bool = False
) -> Expr:
    """Coefficients times things, such as (1 − r)x − y. With no thing, it is the constant."""
    signed: list[tuple[int, Expr]] = []
    for coefficient, thing in terms:
        number = algebra.factors(coefficient)[0]
        sign = -1 if number < 0 and not algebra.is_nested(coefficient) else 1
        size = algebra.written(sign * coefficient)
        if len(parts := terms_of(size)) == 1:
            sign, size = sign * parts[0][0], parts[0][1]
        if number and thing:
            size = as_fraction(size) if in_fractions else size
            signed.append((sign, thing if size.is_exactly(1) else size * thing))
        elif number:
            signed += parts if sign > 0 else [(sign, size)]
    return signed_sum(signed) if signed else NOUGHT


class Polynomial:
    """det(S − λI), as its `factors`: the coefficients of each after its first, and its power."""

    def __init__(self, matrix: Matrix, region: Region):
        self.matrix, self.algebra = matrix, region.algebra
        self.rows = [[self.algebra.tidy(region.value(x)) for x in row] for row in matrix.rows]
        self.factors = Counter[tuple[Value, ...]]()
        for block in sympy.Matrix(self.rows).connected_components():
            for factor, power in self._factors([[self.rows[i][j] for j in block] for i in block]):
                self.factors[factor] += power

    def conditions(self) -> list[Value]:
        """No eigenvalue is negative if none of these is."""
        return [self.algebra.tidy((-1) ** k * c) for f in self.factors for k, c in enumerate(f, 1)]

    def roots(self, region: Region) -> tuple[Counter[Value], list[list[Line]]]:
        """How often each occurs, and the working for each quadratic."""
        tidy, written = self.algebra.tidy, self.algebra.written
        found, working = Counter[Value](), []
        for factor, power in self.factors.items():
            roots = [tidy(-factor[0])]
            if factor[1:]:
                trace, product = roots[0], factor[1]
                square = formulas.discriminant(trace, product)
                gap = region.root(square, may_be_negative=True)
                roots = list(map(tidy, formulas.roots(trace, gap)))
                delta = formulas.discriminant(written(trace), written(product))
                # Either root of Δ gives the same pair, so 2r will do for √(4r²).
                is_square = any(x not in self.algebra.radicands for x in gap.free_symbols)
                root = written(gap) if is_square else Root(written(square))
                both = formulas.roots(written(trace), root)
                deltas = (delta, written(square), root**2 if is_square else None)
                working.append([
                    line(self._monic(factor), NOUGHT),
                    chained(Symbol("discriminant"), *deltas),
                    *map(chained, [EIGENVALUE] * 2, both, map(written, roots)),
                ])  # fmt: skip
            found.update(roots * power)
        return found, working

    def expansion(self, name: Expr, region: Region, in_powers: bool) -> Line:
        """Along the first row, and then as its factors."""
        rows = [
            [x - EIGENVALUE if i == j else x for j, x in enumerate(row)]
            for i, row in enumerate(self.matrix.rows)
        ]
        sides: list[Expr] = [
            Call(Symbol("det"), name - EIGENVALUE * IDENTITY),
            Determinant(Matrix(rows)),
        ]
        if len(rows) == 2:
            (a, b), (_, d) = rows
            sides.append(formulas.times(a, a if shape_of(a) == shape_of(d) else d) - b**2)
        else:
            terms = [
                ((-1) ** j, rows[0][j], Matrix(row[:j] + row[j + 1 :] for row in rows[1:]))
                for j, x in enumerate(self.rows[0])
                if x != 0 or not j
            ]
            sides.append(Sum([(sign, x * Determinant(minor)) for sign, x, minor in terms]))
            values = [
                sign * region.value(x) * _determinant([[*map(region.value, r)] for r in minor.rows])
                for sign, x, minor in terms
            ]
            sides.append(linear(self.algebra, [(x, None) for x in values]))
        if in_powers:
            whole = prod(sympy.Poly([1, *f], LAMBDA) ** n for f, n in self.factors.items())
            monic = self._monic(sympy.Poly(whole, LAMBDA).all_coeffs()[1:])
            sides.append(-monic if len(rows) % 2 else monic)
        factors = [
            (
                self._monic(f)
                if f[1:]
                else self.algebra.written(-f[0]) - EIGENVALUE
                if f[0]
                else -EIGENVALUE,
                n,
            )
            for f, n in sorted(self.factors.items(), key=lambda one: (len(one[0]), one[1]))
        ]
        powers = [x**n if n > 1 else x for x, n in factors]
        return chained(*sides, Product(powers) if powers[1:] else powers[0])

    def _monic(self, coefficients: Sequence[Value]) -> Expr:
        powers = [EIGENVALUE**k for k in range(len(coefficients), 1, -1)]
        terms = zip([sympy.S.One, *coefficients], [*powers, EIGENVALUE, None], strict=True)
        return linear(self.algebra, list(terms))

    def _factors(self, block: list[Vector]) -> Iterator[tuple[tuple[Value, ...], int]]:
        """A root is first factored as if it were a letter, and then with its square put in."""
        shifted = [
            [x - LAMBDA * int(i == j) for j, x in enumerate(row)] for i, row in enumerate(block)
        ]
        for factor, power in _split(_determinant(shifted)):
            for part, times in _split(self.algebra.tidy(factor.as_expr())):
                if (degree := part.degree(0)) > 2:
                    raise OptionError("givens.no_factors")
                first, *rest = (part.coeff_wrt(0, k).as_expr() for k in range(degree, -1, -1))
                yield tuple(self.algebra.tidy(c / first) for c in rest), power * times


def _determinant(rows: list[Vector]) -> Value:
    if len(rows) == 1:
        return rows[0][0]
    minors = ([row[:j] + row[j + 1 :] for row in rows[1:]] for j in range(len(rows)))
    pairs = enumerate(zip(rows[0], minors, strict=True))
    return sympy.Add(*((-1) ** j * x * _determinant(minor) for j, (x, minor) in pairs if x != 0))


def _split(value: Value) -> list[tuple[Any, int]]:
    """The factors that have λ in them. A cubic that is left at one point is left everywhere."""
    others = sorted(value.free_symbols - {LAMBDA}, key=lambda x: x.name)
    made, _, *letters = ring([LAMBDA, *others], QQ)
    polynomial = made(value.as_numer_denom()[0])
    if len(polynomial) > 2 * MOST_TERMS or len(letters) > MOST_ROOTS + 1:
        raise OptionError("givens.too_involved")
    trial = (
        polynomial.evaluate([(x, 101 + 36 * k**2) for k, x in enumerate(letters)] or [])
        if letters
        else polynomial
    )
    if any(factor.degree(0) > 2 for factor, _ in trial.factor_list()[1]):
        return [(polynomial, 1)]
    return [(factor, power) for factor, power in polynomial.factor_list()[1] if factor.degree(0)]


class Eigenspace(NamedTuple):
    """The `solutions` of its `equations`, and the `directions` at right angles that they give."""

    value: Expr
    equations: Sequence[Line]
    solutions: Sequence[Matrix]
    straightened: Sequence[Line]
    units: Sequence[Vector]
    lengths: Sequence[Line]
    directions: Sequence[Vector]
    is_sign_open: bool


def eigenspace(
    polynomial: Polynomial, value: Value, region: Region, symbols: Symbols, convention: Convention
) -> Eigenspace:
    algebra = region.algebra
    tidy, written = algebra.tidy, algebra.written
    rows = [
        [tidy(x - value * int(i == j)) for j, x in enumerate(row)]
        for i, row in enumerate(polynomial.rows)
    ]
    distinct = dict.fromkeys(tuple(row) for row in rows if any(row))
    sides = (linear(algebra, list(zip(row, symbols.variables, strict=True))) for row in distinct)
    signed = [_signed(_whole(x, algebra), region, convention) for x in _null_space(rows, algebra)]
    solutions = [x for x, _ in signed]
    directions: list[Vector] = []
    straightened, is_open = [], not all(is_known for _, is_known in signed)
    for solution in solutions:
        shadows = [(tidy(formulas.dot(solution, d) / formulas.dot(d, d)), d) for d in directions]
        if shadows := [(times, d) for times, d in shadows if times != 0]:
            terms = [(-times, vector(map(written, d))) for times, d in shadows]
            before = linear(algebra, [(sympy.S.One, vector(map(written, solution))), *terms])
            solution = [tidy(x - sum(t * d[j] for t, d in shadows)) for j, x in enumerate(solution)]
            direction, is_known = _signed(_whole(solution, algebra), region, convention)
            times = next(a / b for a, b in zip(solution, direction, strict=True) if b != 0)
            straightened.append(
                line(before, linear(algebra, [(times, vector(map(written, direction)))]))
            )
            solution, is_open = direction, is_open or not is_known
        directions.append(solution)
    squares = [formulas.squared_length([written(x) for x in d if x != 0]) for d in directions]
    lengths = [region.value(Root(square)) for square in squares]
    return Eigenspace(
        written(value),
        [line(side, NOUGHT) for side in sides],
        [vector(map(written, x)) for x in solutions],
        straightened,
        [[tidy(x / length) for x in d] for d, length in zip(directions, lengths, strict=True)],
        [chained(Root(x), written(length)) for x, length in zip(squares, lengths, strict=True)],
        directions,
        is_open,
    )


def _null_space(rows: list[Vector], algebra: Radicals) -> list[Vector]:
    """Each free variable in turn is 1, while the others are 0."""
    pivots: dict[int, Vector] = {}
    for row in rows:
        for j, pivot in pivots.items():
            row = [algebra.tidy(x - row[j] * y) for x, y in zip(row, pivot, strict=True)]
        if any(row):
            j = next(j for j, x in enumerate(row) if x != 0)
            row = [algebra.tidy(x / row[j]) for x in row]
            pivots = {
                k: [algebra.tidy(x - one[j] * y) for x, y in zip(one, row, strict=True)]
                for k, one in pivots.items()
            } | {j: row}
    size = range(len(rows))
    free = [j for j in size if j not in pivots]
    return [[-pivots[j][k] if j in pivots else sympy.S(int(j == k)) for j in size] for k in free]


def _whole(direction: Vector, algebra: Radicals) -> Vector:
    """With no fraction and no common factor."""
    numbers, factors = zip(*(algebra.factors(x) for x in direction if x != 0), strict=True)
    shared = {x: min(dict(one).get(x, 0) for one in factors) for one in factors for x, _ in one}
    common = sympy.Rational(gcd(*(x.p for x in numbers)), lcm(*(x.q for x in numbers)))
    common *= prod(x**power for x, power in shared.items())
    return [algebra.tidy(x / common) for x in direction]


def _signed(direction: Vector, region: Region, convention: Convention) -> tuple[Vector, bool]:
    """By the sign rule, and whether that gives the same sign for all values of the letters."""
    entries = [x for x in direction if x != 0]
    leading, is_known = entries[0], True
    try:
        for entry in entries[1:] if convention.sign == "largest" else ():
            excess = region.sign(entry**2 - leading**2)
            leading, is_known = entry if excess == 1 else leading, is_known and excess is not None
        sign = region.sign(leading)
    except OptionError:
        sign = None
    is_known = is_known and sign is not None
    is_negated = sign == -1 if sign else region.algebra.factors(leading)[0] < 0
    return [region.algebra.tidy(-x) for x in direction] if is_negated else direction, is_known
