"""What the components mean: each as a formula in the variables, and what it measures.

Both steps take the first `count` components, or the first two if that is None. They pass over one
whose eigenvector is not known.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sympy import QQ

from pcasteps.engine.precision import Precision
from pcasteps.engine.symbols import MEAN, SD, Symbols
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.working.algebra import combination, total
from pcasteps.working.expressions import Expr, Number, Symbol
from pcasteps.working.lines import Line, is_decimal, line
from pcasteps.working.rational import decimal, places_of

USUAL_COUNT = 2
RULE_PLACES = 20  # the rule is applied to these, so that it doesn't depend on the places printed
UNLIKE_SCALES = 4  # a ratio of variances: one standard deviation is twice another
THIN, ROUND = 9, QQ(11, 10) ** 2  # ratios of eigenvalues: three times as long, or a tenth longer


class Formula(NamedTuple):
    score: Symbol
    weights: Sequence[Number]


class Formulas(NamedTuple):
    """`terms` are what the weights multiply. If they `are_bare` variables, the words have to say
    that those are centred or standardised."""

    components: Sequence[Formula]
    variables: Sequence[Symbol]
    terms: Sequence[Expr]
    are_bare: bool
    id: str = "formulas"

    @property
    def lines(self) -> list[Line]:
        return [
            line(score).then(
                combination(zip(weights, self.terms, strict=True)),
                "=" if all(weight.is_exact for weight in weights) else "≈",
            )
            for score, weights in self.components
        ]

    @property
    def lines_to_fill(self) -> list[Line]:
        """With every term added, so that blanks give away no sign and no zero."""
        return [
            line(score, total(w * term for w, term in zip(weights, self.terms, strict=True)))
            for score, weights in self.components
        ]

    @property
    def formulas(self) -> list[str]:
        """Such as "0.383*x - 0.924*y". A variable stands for its centred or standardised value."""
        return [_as_text(weights, self.variables) for _, weights in self.components]


def formulas(truth: Truth, symbols: Symbols, precision: Precision, count: int | None) -> Formulas:
    components = [
        Formula(
            symbols.score.sub(k + 1),
            [_weight(truth, k, j, precision.digits) for j in range(truth.problem.size)],
        )
        for k in _known(truth, count)
    ]
    terms: Sequence[Expr] = symbols.variables
    problem = truth.problem
    is_moved = problem.is_centred and (problem.is_scaled or any(truth.means or [True]))
    is_written_out = is_moved and problem.size <= BY_HAND
    if is_written_out:
        terms = [
            (x - MEAN.sub(tag)) / SD.sub(tag) if problem.is_scaled else x - MEAN.sub(tag)
            for x, tag in zip(symbols.variables, symbols.tags, strict=True)
        ]
    return Formulas(components, symbols.variables, terms, not is_written_out)


def _weight(truth: Truth, k: int, j: int, places: int) -> Number:
    """A decimal that the question gives is not rounded again."""
    value = truth.eigenvectors[k][j]
    as_given = truth.entries.as_given("vectors", (k, j))
    return Number(value) if as_given and is_decimal(as_given) else truth.quoted(value, places)


class Reading(NamedTuple):
    """What one component measures. `positive` and `negative` are the variables that count in it.

    `kind` is "size", "contrast" or "single", or else why it has no reading: "zero" or "repeated".
    """

    number: int
    kind: str
    positive: Sequence[int] = ()
    negative: Sequence[int] = ()
    has_small_weights: bool = False


class Meaning(NamedTuple):
    """`labels` are what the sentences call the variables: their symbols, if those are the names.
    Two variables also have the `shape` of their cloud: "line", "thin", "oval" or "round"."""

    readings: Sequence[Reading]
    names: Sequence[str]
    labels: Sequence[str | Symbol]
    may_be_units: bool
    shape: str = ""
    id: str = "meaning"

    def labelled(self, variables: Sequence[int]) -> list[str | Symbol]:
        return [self.labels[j] for j in variables]

    @property
    def meaning(self) -> list[dict[str, Any]]:
        return [
            {
                "component": one.number,
                "kind": one.kind,
                "positive": [self.names[j] for j in one.positive],
                "negative": [self.names[j] for j in one.negative],
            }
            for one in self.readings
        ]


def meaning(truth: Truth, symbols: Symbols, precision: Precision, count: int | None) -> Meaning:
    readings = [_reading(truth, k) for k in _known(truth, count)]
    variances = [row[j] for j, row in enumerate(truth.matrix) if row[j]]
    are_unlike = bool(variances) and max(variances) >= UNLIKE_SCALES * min(variances)
    is_lopsided = any(one.kind == "single" and one.has_small_weights for one in readings)
    names = truth.problem.names
    labels = symbols.variables if symbols.are_names else names
    return Meaning(readings, names, labels, are_unlike and is_lopsided, _shape(truth))


def _shape(truth: Truth) -> str:
    if truth.problem.size != 2 or len(truth.eigenvalues) != 2:
        return ""
    long, short = truth.eigenvalues
    if not short:
        return "line"
    return "thin" if long >= THIN * short else "round" if long <= ROUND * short else "oval"


def _reading(truth: Truth, k: int) -> Reading:
    """A variable counts if its weight is at least half of 1/√p, the size of p equal weights.

    The largest weight always does, and those that don't hold under a quarter of the squared length.
    """
    if k < len(truth.eigenvalues) and not truth.eigenvalues[k]:
        return Reading(k + 1, "zero")
    if any(k in group and len(group) > 1 for group in truth.groups):
        return Reading(k + 1, "repeated")
    weights = [truth.quoted(entry, RULE_PLACES).value for entry in truth.eigenvectors[k]]
    counted = [j for j, weight in enumerate(weights) if 4 * len(weights) * weight**2 >= 1]
    positive = tuple(j for j in counted if weights[j] > 0)
    negative = tuple(j for j in counted if weights[j] < 0)
    kind = "single" if len(counted) == 1 else "contrast" if positive and negative else "size"
    return Reading(k + 1, kind, positive, negative, sum(map(bool, weights)) > len(counted))


def _known(truth: Truth, count: int | None) -> list[int]:
    return [k for k, vector in enumerate(truth.eigenvectors[: count or USUAL_COUNT]) if vector]


def _as_text(weights: Sequence[Number], variables: Sequence[Symbol]) -> str:
    terms = []
    for weight, x in zip(weights, variables, strict=True):
        if not weight.is_exactly(0):
            places = weight.places or places_of(weight.value) or 0
            terms.append(f"{decimal(weight.value, places)}*{x.name}{x.index}")
    return " + ".join(terms).replace("+ -", "- ")
