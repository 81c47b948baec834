"""The printed numbers that a projection works from, and what it does to one point."""

from collections.abc import Sequence
from typing import NamedTuple

from pcasteps.engine import formulas
from pcasteps.engine.precision import Precision
from pcasteps.engine.stages.eigenvectors import Eigenvectors
from pcasteps.engine.stages.matrix import centre
from pcasteps.engine.stages.means import carried_means
from pcasteps.engine.symbols import MEAN, UNIT_VECTOR, Symbols
from pcasteps.engine.truth.values import Truth
from pcasteps.working.algebra import negated, total
from pcasteps.working.expressions import UNITY, Expr, Kind, Number, vector
from pcasteps.working.lines import Line, Places, line, settle, stated
from pcasteps.working.rational import Rational, magnitude, rounded
from pcasteps.working.surds import is_short


class Axis(NamedTuple):
    """A kept component, as entries over a length. In decimals the length is 1."""

    entries: Sequence[Expr]
    length: Expr = UNITY

    def scaled(self, expr: Expr) -> Expr:
        return expr if self.length.is_exactly(1) else expr / self.length


class Projector(NamedTuple):
    """`restated` prints the means and the kept components, to the places that they are used at."""

    means: Sequence[Expr]
    sds: Sequence[Expr]
    axes: Sequence[Axis]
    restated_means: Sequence[Line]
    restated: Sequence[Line]
    mean_places: Places
    places: Places

    def prepare(self, point: Sequence[Rational]) -> list[Line]:
        """Each coordinate, centred and scaled as the matrix's data was."""
        if not self.means:
            return [line(Number(x)) for x in point]
        differences = [Number(x) - mean for x, mean in zip(point, self.means, strict=True)]
        if self.sds:
            scaled = zip(differences, self.sds, strict=True)
            return [line(difference / sd).settled(self.places) for difference, sd in scaled]
        return [
            line(difference).rewritten(centre(Number(x), mean, self.mean_places))
            for difference, x, mean in zip(differences, point, self.means, strict=True)
        ]

    def score(self, prepared: Sequence[Expr], axis: Axis) -> Line:
        """The dot product with a component, taken to the form in which it is carried."""
        product = formulas.dot(prepared, axis.entries)
        worked = line(axis.scaled(product))
        if self.places is None and axis.length.kind is Kind.SURD and product.value:
            return worked.then(axis.scaled(settle(product, None))).settled(None)
        return worked.settled(self.places)

    def along(self, scores: Sequence[Expr], j: int) -> Expr:
        """Coordinate j of the kept components, each times its score."""
        return formulas.dot(scores, [axis.scaled(axis.entries[j]) for axis in self.axes])

    def rebuild(self, scores: Sequence[Expr], j: int) -> Expr:
        """Coordinate j of the point, back in the data's own units."""
        along = self.along(scores, j)
        if self.sds:
            along = self.sds[j] * along
        return self.means[j] + along if self.means else along

    def squared_error(self, prepared: Sequence[Expr], scores: Sequence[Expr]) -> Expr:
        return total((x - self.along(scores, j)) ** 2 for j, x in enumerate(prepared))


def projector(
    kept: int,
    vectors: Eigenvectors | None,
    sds: Sequence[Expr],
    truth: Truth,
    symbols: Symbols,
    precision: Precision,
) -> Projector:
    """Work exactly where every kept direction is exact and the means are simple."""
    means = truth.means or ()
    units = vectors.vectors[:kept] if vectors else []
    is_exact = precision.exact or (
        bool(vectors)
        and not sds
        and all(entry.kind is Kind.RATIONAL for unit in units for entry in unit.direction)
        and all(unit.length.result.is_exact for unit in units)
        and all(is_short(mean) or mean == rounded(mean, precision.data_digits) for mean in means)
    )
    finer = precision.carried + 1
    mean_places = max(precision.data_digits - precision.digits, precision.scale // 2) + finer
    if truth.sds:
        mean_places = max(mean_places, finer - magnitude(min(truth.sds)))
    axes, restated = [], []
    for k, true in enumerate(truth.eigenvectors[:kept]):
        name = UNIT_VECTOR.sub(k + 1)
        if not units:
            axes.append(Axis([truth.quoted(x, finer) for x in true]))
            restated.append(stated(name, vector(axes[-1].entries)))
        elif is_exact:
            unit = units[k]
            entries = [negated(x) for x in unit.direction] if unit.is_negated else unit.direction
            axes.append(Axis(entries, unit.length.result))
            whole: Expr = vector(entries)
            restated.append(line(name, whole if axes[-1].length.is_exactly(1) else
                                 UNITY / axes[-1].length * whole))  # fmt: skip
        else:
            restated.append(line(name, units[k].unrounded).settled(finer))
            axes.append(Axis(restated[-1].entries))
    carried = carried_means(truth, None if is_exact else mean_places)
    restated_means = [
        stated(MEAN.sub(tag), m) for tag, m in zip(symbols.tags, carried, strict=False)
    ]
    places = None if is_exact else finer + (0 if sds else precision.scale // 2)
    return Projector(
        carried, sds, axes, restated_means, restated, None if is_exact else mean_places, places
    )
