"""Why eigenvectors: the spread along a direction w, and its maximum by a Lagrange multiplier."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sympy import QQ, ring

from pcasteps.engine.symbols import EIGENVALUE
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.algebra import combination, total
from pcasteps.working.expressions import (
    NOUGHT,
    UNITY,
    Call,
    Expr,
    Matrix,
    Number,
    Product,
    Symbol,
    given,
)
from pcasteps.working.lines import Line, line, settle

W = Symbol("trial")
LAGRANGIAN = Symbol("lagrangian")


class Idea(NamedTuple):
    id: str = "idea"


class Spread(NamedTuple):
    """wᵀSw multiplied out, and its value for w = (0.6, 0.8, 0, …). Absent for a large matrix."""

    form: Line | None
    example: Line
    id: str = "spread"


class Lagrange(NamedTuple):
    lagrangian: Line | None
    derivatives: Sequence[Line]
    system: Line | None
    id: str = "lagrange"


def why_eigenvectors(symbol: Symbol, matrix: Matrix, places: int) -> tuple[Spread, Lagrange]:
    size = len(matrix.rows)
    name = Call(Symbol("transpose"), W) * symbol * W
    (a, b, *_), (_, d, *_) = matrix.rows[:2]
    across, up = given(QQ(3, 5)), given(QQ(4, 5))
    example = line(name, a * across**2 + 2 * b * across * up + d * up**2).settled(places)
    if size > BY_HAND:
        return Spread(None, example), Lagrange(None, (), None)

    # sympy differentiates with a letter for each entry, since an entry may be a square root.
    entries = {(i, j): matrix.rows[i][j] for j in range(size) for i in range(j + 1)}
    letters = [f"s{i}{j}" for i, j in entries] + ["m"] + [f"w{j}" for j in range(size)]
    _, *generators = ring(letters, QQ)
    s = dict(zip(entries, generators, strict=False))
    multiplier, *w = generators[len(entries) :]
    spread = sum(s[min(i, j), max(i, j)] * w[i] * w[j] for i in range(size) for j in range(size))
    lagrangian = spread - multiplier * (sum(entry**2 for entry in w) - 1)

    unknowns = [Symbol("w", j + 1) for j in range(size)]
    meanings = [*entries.values(), EIGENVALUE, *unknowns]
    form = _written(spread, meanings)
    constraint = total(entry**2 for entry in unknowns) - 1
    derivatives = [
        line(Call(Symbol("partial"), LAGRANGIAN) / Call(Symbol("partial"), unknown),
             _written(lagrangian.diff(generator), meanings)).then(NOUGHT)
        for unknown, generator in zip(unknowns, w, strict=True)
    ]  # fmt: skip
    column = Matrix([unknown] for unknown in unknowns)
    return Spread(line(name, form), example), Lagrange(
        line(LAGRANGIAN, form - EIGENVALUE * constraint),
        derivatives,
        line(matrix * column, EIGENVALUE * column),
    )


def classes_apart(truth: Truth, places: int) -> tuple[str, str] | None:
    """Two classes, the lower first, if their first scores don't meet even at these places."""
    points = truth.problem.points
    if not points or len(set(points.classes or ())) != 2 or len(truth.groups[0]) > 1:
        return None
    scores: dict[str, list[int]] = {}
    for name, score in zip(points.classes or (), next(truth.all_scores(1)), strict=True):
        scores.setdefault(name, []).append(score)
    lower, higher = sorted(scores, key=lambda name: min(scores[name]))
    gap = min(scores[higher]) - max(scores[lower])
    return (lower, higher) if gap >= 10 ** (truth.sure_places - places) else None


def _written(polynomial: Any, meanings: Sequence[Expr]) -> Expr:
    """A sympy polynomial, with each letter put back to the number or symbol that it stands for."""
    terms: list[tuple[Expr, Expr]] = []
    for powers, times in polynomial.terms():
        factors = [(meaning, k) for meaning, k in zip(meanings, powers, strict=True) if k]
        entry = factors.pop(0)[0] if factors[0][0].value is not None else None
        unknowns = [meaning**k if k > 1 else meaning for meaning, k in factors]
        thing = Product(unknowns) if unknowns else UNITY
        if entry:
            places = entry.places if isinstance(entry, Number) else None
            terms.append((settle(Number(times) * entry, places), thing))
        else:  # it comes from the constraint alone
            terms.append((Number(times / abs(times)), given(abs(times)) * thing))
    return combination(terms)
