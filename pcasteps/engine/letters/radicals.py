"""Algebra in letters and square roots, on sympy's polynomial rings.

Each root stands as a symbol of its own, so that a value is a quotient of polynomials.
"""

from collections import Counter
from functools import cache, reduce
from math import prod
from typing import Any

import sympy
from sympy import QQ, ring

from pcasteps.errors import OptionError
from pcasteps.working import expressions as tree
from pcasteps.working.substitution import letters_in

Value = Any  # a sympy expression
Factors = tuple[Value, list[tuple[Value, int]]]  # a number, and each factor with its power

LAMBDA = sympy.Symbol("eigenvalue_")
MOST_TERMS = 60
SMALL_PRIMES = 1000


class Radicals:
    """`radicands` has what is under each root, with a root after those that are inside it."""

    def __init__(self) -> None:
        self.radicands: dict[Value, Value] = {}
        self.as_met: dict[Value, tree.Expr] = {}  # a radicand that reads best as it came
        self.factors = cache(self._factors)

    def root(self, radicand: Value) -> Value:
        """Of a polynomial that is not to be split further, or of a rational number."""
        if not radicand.is_Rational:
            return self._symbol(radicand)
        primes = sympy.factorint(
            radicand.p * radicand.q, SMALL_PRIMES, use_rho=False, use_pm1=False
        )
        roots = (p ** (k // 2) * self._symbol(sympy.S(p)) ** (k % 2) for p, k in primes.items())
        return prod(roots, start=sympy.S.One) / radicand.q if radicand else radicand

    def tidy(self, value: Value) -> Value:
        """In lowest terms and factored, so that it is 0 whenever it is equal to 0."""
        number, factors = self.factors(value)
        return number * prod(factor**power for factor, power in factors)

    def roots_in(self, value: Value) -> list[Value]:
        """The outermost first."""
        found = set(value.free_symbols)
        for root, radicand in reversed(self.radicands.items()):
            found |= radicand.free_symbols if root in found else set()
        return [root for root in reversed(self.radicands) if root in found]

    def letters_in(self, value: Value) -> set[Value]:
        roots = self.roots_in(value)
        return set(
            value.free_symbols.union(*(self.radicands[t].free_symbols for t in roots)) - {*roots}
        )

    def is_nested(self, value: Value) -> bool:
        """Whether it has a root within a root, other than a number's among letters."""
        return any(
            bool(self.letters_in(inner)) == bool(self.letters_in(outer))
            for outer in self.roots_in(value)
            for inner in self.roots_in(self.radicands[outer])
        )

    def without_roots(self, value: Value) -> list[Value]:
        """Polynomials in the letters, one of which is 0 wherever this polynomial is."""
        (top, _), roots, rules = self._in_a_ring(value)
        for root in roots:
            if top.degree(root) > 0:
                top = _checked(
                    (top * top.compose(root, -root)).rem(rules) or top.coeff_wrt(root, 0)
                )
        inside = (self.radicands[root.as_expr()] for root in roots)
        return [top.as_expr(), *(one for x in inside for one in self.without_roots(x))]

    def written(self, value: Value) -> tree.Expr:
        """As a person writes it: factored, with 1 − r and not −(r − 1), and under one root."""
        number, factors = self.factors(value)
        odd = [k for k, (x, power) in enumerate(factors) if power == 1 and _has_a_minus(x)]
        if number < 0 and odd:
            number, factors = (
                -number,
                [(-x if k == odd[0] else x, n) for k, (x, n) in enumerate(factors)],
            )
        top = self._product(abs(number.p), [(x, n) for x, n in factors if n > 0])
        if number.q > 1 or any(n < 0 for _, n in factors):
            top /= self._product(number.q, [(x, -n) for x, n in factors if n < 0])
        whole = tree.Number(abs(QQ.from_sympy(number))) if not factors else top
        if number < 0:
            return -whole if factors else tree.Number(-whole.value)
        return whole

    def _product(self, whole: int, factors: list[tuple[Value, int]]) -> tree.Expr:
        under = prod(self.radicands[x] for x, _ in factors if x in self.radicands)
        rest = sorted(((x, n) for x, n in factors if x not in self.radicands), key=self._rank)
        parts = [self.term_by_term(x) if n == 1 else self.term_by_term(x) ** n for x, n in rest]
        if under != 1:  # a root of a number goes before the letters, and any other after them
            root = tree.Root(self.as_met.get(under) or self.written(under))
            is_first = root.value is not None and letters_in(*parts)
            parts.insert(0 if is_first else len(parts), root)
        if whole != 1 or not parts:
            parts.insert(0, tree.number(whole))
        return tree.Product(parts) if parts[1:] else parts[0]

    def term_by_term(self, value: Value) -> tree.Expr:
        """A polynomial, without factoring it."""
        if value.is_Symbol:
            return tree.Symbol(*value.name.split("_"))
        terms = [(-1 if _is_negative(x) else 1, x) for x in self._terms(value)]
        first = next((term for term in terms if term[0] > 0), terms[0])
        terms.sort(key=lambda term: term is not first)
        return tree.Sum([(sign, self.written(sign * x)) for sign, x in terms])

    def _terms(self, value: Value) -> list[Value]:
        """In rising powers and then as in a² + ab + b², with the roots of letters last."""

        def rank(term: Value) -> Any:
            powers = {x: n for x, n in term.as_powers_dict().items() if x.is_Symbol}
            roots = [bool(self.letters_in(x)) for x in powers if x in self.radicands]
            names = sorted(
                x.name for x, n in powers.items() if x not in self.radicands for _ in range(n)
            )
            return (
                LAMBDA in powers,
                any(roots),
                len(names),
                names,
                roots,
                str(term) if roots[1:] else "",
            )

        return sorted(sympy.Add.make_args(value), key=rank)

    def _rank(self, factor: tuple[Value, int]) -> Any:
        value = factor[0]
        return value.is_Add, len(value.args), sorted(x.name for x in value.free_symbols)

    def _symbol(self, radicand: Value) -> Value:
        known = (root for root, one in self.radicands.items() if one == radicand)
        root = next(known, sympy.Symbol(f"√{len(self.radicands)}"))
        self.radicands[root] = radicand
        return root

    def _in_a_ring(self, value: Value) -> tuple[list[Any], list[Any], list[Any]]:
        """Its top and bottom, its roots, and for each of those the rule t² − radicand."""
        roots = self.roots_in(value)
        made, *all_ = ring([*roots, *sorted(self.letters_in(value), key=lambda x: x.name)], QQ)
        rules = [made(root) ** 2 - made(self.radicands[root]) for root in roots]
        parts = [made(part) for part in value.as_numer_denom()]
        return [_checked(x.rem(rules) if rules else x) for x in parts], all_[: len(roots)], rules

    def _factors(self, value: Value) -> Factors:
        if value.is_Rational:
            return value, []
        (top, bottom), roots, rules = self._in_a_ring(value)
        # A root within a root is better left below the line.
        nested = [root for root in roots if self.is_nested(root.as_expr())]
        for root in (root for root in roots if root not in nested):
            is_factor = bottom.coeff_wrt(root, 0) == 0
            if is_factor or (bottom.degree(root) and not any(map(bottom.degree, nested))):
                other = root if is_factor else bottom.compose(root, -root)
                if product := (bottom * other).rem(rules):
                    top, bottom = _checked((top * other).rem(rules)), _checked(product)
        if not top:
            return sympy.S.Zero, []
        number, powers = QQ(1), Counter[Value]()
        for part, side in ((top, 1), (bottom, -1)):
            constant, factors = _factored(part, roots)
            number *= constant**side
            for factor, power in factors:
                one = factor.as_expr()
                sign = -1 if _is_negative(self._terms(one)[0]) else 1
                number *= sign**power
                powers[sign * one] += side * power
        for root in (root.as_expr() for root in roots):  # √a/a is 1/√a, but √2/2 stays
            if powers[root] == 1 and powers[self.radicands[root]] < 0:
                powers.update({root: -2, self.radicands[root]: 1})
        return QQ.to_sympy(number), [(x, n) for x, n in powers.items() if n]


def _factored(polynomial: Any, roots: list[Any]) -> tuple[Any, list[tuple[Any, int]]]:
    """Only what has no root in it is factored fully, since more variables make that far slower."""
    made, count = polynomial.ring, len(roots)
    if polynomial.is_term:
        return polynomial.LC, [(x, n) for x, n in zip(made.gens, polynomial.LM, strict=True) if n]
    groups: dict[tuple[int, ...], dict[tuple[int, ...], Any]] = {}
    for powers, coefficient in polynomial.items():
        groups.setdefault(powers[:count], {})[powers[count:]] = coefficient
    shared = tuple(map(min, zip(*groups, strict=True)))
    factors = [(root, 1) for root, power in zip(roots, shared, strict=True) if power]
    if made.ngens > count:
        plain = ring(made.symbols[count:], QQ)[0]
        content = reduce(lambda a, b: a.gcd(b), map(plain, groups.values()))
        factors += [(x.set_ring(made), n) for x, n in content.factor_list()[1]]
    constant, rest = polynomial.exquo(prod((x**n for x, n in factors), start=made.one)).primitive()
    return (constant * rest.LC, factors) if rest.is_ground else (constant, [*factors, (rest, 1)])


def _checked(polynomial: Any) -> Any:
    if len(polynomial) > MOST_TERMS:
        raise OptionError("givens.too_involved")
    return polynomial


def _is_negative(term: Value) -> bool:
    return bool(term.as_coeff_Mul()[0] < 0)


def _has_a_minus(value: Value) -> bool:
    return any(map(_is_negative, sympy.Add.make_args(value)))
