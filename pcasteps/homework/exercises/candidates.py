"""Many small tables of whole numbers at once, whose matrices are whole too.

Random tables almost never are. So we draw a pool of columns that sum to zero, work out the product
of every pair, and put together only those whose products the divisor goes into.
An array of tables has the shape (table, variable, point).
"""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from pcasteps.homework.exercises.plan import Plan

Whole = NDArray[np.int64]

REACH = 9  # how far a value may lie from its mean
REACH_IN_TENTHS = 45
CEILING = 150  # every eigenvalue is below this
POOL, BATCH, KEPT = 300, 60_000, 2_000


def candidates(plan: Plan, width: float, random: RandomState) -> Whole:
    """A batch of tables as the matrix sees them. `width` above 1 allows larger numbers."""
    is_rough = plan.level == "hard" and not plan.case
    divisor = 1 if is_rough else plan.divisor
    pool = _columns(plan, divisor, is_rough, width, random)
    products, rest = np.divmod(pool @ pool.T, divisor)
    if plan.case == "diagonal" or (plan.case, plan.features) == ("repeated", 2):
        go_together = (products == 0) & (rest == 0)
    else:
        go_together = (products != 0) & (rest == 0)
    if plan.case == "singular":
        return _flat(pool, go_together, plan.features, random)
    wanted = BATCH if plan.has_whole_eigenvalues else 4 * KEPT
    chosen = _sets(go_together, plan.features, wanted, random)
    if plan.has_whole_eigenvalues:
        gaps = _discriminant(products, chosen)
        # With very wide numbers this can overflow, so whatever passes is checked again later.
        is_square = np.sqrt(abs(gaps)).round().astype(np.int64) ** 2 == gaps
        chosen = chosen[is_square & ((gaps == 0) == (plan.case == "repeated"))]
    most = KEPT if plan.has_whole_eigenvalues or is_rough else wanted
    return pool[chosen[random.permutation(len(chosen))[:most]]]


def _columns(plan: Plan, divisor: int, is_rough: bool, width: float, random: RandomState) -> Whole:
    """Columns with a whole mean, which is 0 unless the means are left in."""
    n, ceiling = plan.size, CEILING * width**2
    reach = int((REACH_IN_TENTHS if is_rough else REACH) * width)
    # Values spread evenly over ±r have a variance near r²/3.
    top = reach if is_rough else min(reach, round((1.5 * ceiling * divisor / n) ** 0.5))
    least = top // 2
    if rooms := [(one.high - one.low) * (10 if plan.level == "hard" else 1) for one in plan.scales]:
        least, top = min(least, int(min(rooms) / 3)), min(top, max(int(max(rooms) / 2), 1))
    spreads = random.randint(max(least, 1), top + 1, (2 * POOL * divisor, 1))
    columns = np.floor(random.rand(len(spreads), n) * (2 * spreads + 1)).astype(np.int64)
    share, left_over = np.divmod(columns.sum(axis=1, keepdims=True), n)
    columns -= share + (np.arange(n) < left_over)
    columns = columns[(abs(columns).max(axis=1) <= reach) & columns.any(axis=1)]
    if not plan.convention.center:
        columns += random.randint(1, top // 2 + 2, (len(columns), 1))
    squares, rest = np.divmod((columns**2).sum(axis=1), divisor)
    pool: Whole = columns[(rest == 0) & (is_rough | (squares < ceiling))][:POOL]
    return pool


def _sets(go_together: NDArray[np.bool_], size: int, wanted: int, random: RandomState) -> Whole:
    """About `wanted` sets of columns, as indices, in which every two go together."""
    pairs = np.argwhere(np.triu(go_together, 1))
    if size < 3 or not len(pairs):
        return pairs if size == 2 else np.zeros((0, size), dtype=np.int64)
    thirds_for_each = len(go_together) * go_together.mean() ** 2
    pairs = pairs[random.permutation(len(pairs))[: int(wanted / thirds_for_each)]]
    pair, third = np.nonzero(go_together[pairs[:, 0]] & go_together[pairs[:, 1]])
    return np.column_stack([pairs[pair], third])


def _flat(pool: Whole, go_together: NDArray[np.bool_], size: int, random: RandomState) -> Whole:
    """Points on a line or in a plane: each variable is a mixture of one column fewer."""
    bases = pool[:, None] if size == 2 else pool[_sets(go_together, 2, BATCH, random)]
    if not len(bases):
        return np.zeros((0, size, pool.shape[1]), dtype=np.int64)
    weights = (-3, -2, -1, 1, 2, 3) if size == 2 else (-1, 0, 1, 2)
    mixtures = random.choice(weights, (4 * KEPT, size, size - 1))
    tables: Whole = mixtures @ bases[random.randint(len(bases), size=len(mixtures))]
    return tables


def _discriminant(products: Whole, chosen: Whole) -> Whole:
    """The product of the squared gaps between eigenvalues: a square, if they are all whole."""
    x, y, *others = chosen.T
    a, b, p = products[x, x], products[y, y], products[x, y]
    if not others:
        gaps: Whole = (a - b) ** 2 + 4 * p**2
        return gaps
    (z,) = others
    c, q, r = products[z, z], products[x, z], products[y, z]
    # The polynomial is λ³ − tλ² + mλ − d.
    t, m = a + b + c, a * b + a * c + b * c - p * p - q * q - r * r
    d = a * b * c + 2 * p * q * r - a * r * r - b * q * q - c * p * p
    cubic: Whole = m * m * (t * t - 4 * m) + d * (18 * t * m - 4 * t * t * t - 27 * d)
    return cubic
