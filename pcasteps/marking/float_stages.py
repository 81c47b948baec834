"""Each step of a PCA, done exactly from the values before it, in each of the ordinary ways."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from pcasteps.engine import formulas
from pcasteps.engine.definitions import has_vector, quoted_vector
from pcasteps.engine.floats import FloatProblem, Floats, correlations, in_floats
from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import QUANTITIES, sources, vector_name
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.tolerance import MOST_SHIFT, NOISE
from pcasteps.engine.truth.values import BY_HAND, Truth
from pcasteps.marking.by_definition import by_definition, vector_by_definition
from pcasteps.marking.run import Own, Run, Stage, Stopped, Subspace

CARRIED_PLACES = (2, 3)  # of a mean that the student didn't write down


def means(run: Run) -> Sequence[Floats]:
    return [run.problem.means]


def covariance(run: Run) -> Sequence[Floats]:
    """From the deviations. Those from a wrong mean add n times its error squared."""
    problem = run.problem
    if not problem.center:
        return [products(problem) / problem.divisor]
    scatter = problem.scatter
    if "means" in run.own:
        error = run["means"] - problem.means
        scatter = scatter + correction(problem.n, error, error)
    return _with_own_table(run, "centred", [scatter / problem.divisor], _products_over_the_divisor)


def _products_over_the_divisor(run: Run, table: Floats) -> Floats:
    return table.T @ table / run.problem.divisor


def _with_own_table(
    run: Run, name: str, ways: list[Floats], step: Callable[[Run, Floats], Floats]
) -> list[Floats]:
    """A step may also start from a table that the student wrote. If that is wrong, it did."""
    if not (own := run.own.get(name)):
        return ways
    way = step(run, run[name])
    return [*ways, way] if own.is_right else [way, *ways]


def sds(run: Run) -> Sequence[Floats]:
    """Where nothing is standardised, either standard deviation will do."""
    problem = run.problem
    squares = (
        run["covariance"] * problem.divisor if problem.center else problem.scatter
    ).diagonal()
    if problem.standardize or not problem.n:
        return [np.sqrt(squares / problem.sd_divisor)]
    return [np.sqrt(squares / by) for by in (problem.n - 1, problem.n)]


def matrix(run: Run) -> Sequence[Floats]:
    """A student who standardises may work out the diagonal, or know that it holds 1s."""
    problem, spread = run.problem, run["covariance"]
    if not problem.standardize:
        return [spread]
    ways = [correlations(spread, sd) for sd in (run["sds"], *run.redone("sds"))]
    if problem.divisor == problem.sd_divisor:
        ways.append(np.where(np.eye(problem.size), 1, ways[0]))
    return _with_own_table(run, "standardized", ways, _products_over_the_divisor)


def trace(run: Run) -> Sequence[Floats]:
    return [np.array(run["matrix"].trace())]


def determinant(run: Run) -> Sequence[Floats]:
    return [np.array(run.eigenpairs()[0].prod())]


def polynomial(run: Run) -> Sequence[Floats]:
    """With the student's trace and determinant as its coefficients, or from the matrix."""
    direct = np.poly(run.eigenpairs()[0])
    own = direct.copy()
    own[1], own[-1] = -run["trace"], run["determinant"] * (-1) ** (len(direct) - 1)
    return [own, direct]


def eigenvalues(run: Run) -> Sequence[Floats]:
    has_polynomial = run.own.keys() & {"trace", "determinant", "polynomial"}
    return [*(roots(run) if has_polynomial else ()), run.eigenpairs()[0]]


def roots(run: Run) -> Sequence[Floats]:
    """Of the run's polynomial, unless they are complex."""
    if not np.isfinite(run["polynomial"]).all():
        return []
    found = np.roots(run["polynomial"])
    # A repeated root comes out with a small imaginary part.
    is_real = abs(found.imag).max() <= NOISE ** (1 / len(found)) * abs(found).max()
    return [np.sort(found.real)[::-1]] if is_real else []


def vectors(run: Run, k: int) -> Sequence[Subspace]:
    """The matrix's own eigenvector, and what all rows but one give with the student's λ."""
    values, rows = run.eigenpairs()
    if k >= len(values):
        return []

    def eigenspace(value: float) -> Subspace:
        return Subspace(rows[abs(values - value) <= NOISE * abs(values).max()])

    carried = run["eigenvalues"]
    if k >= len(carried) or carried[k] == values[k] or np.isnan(carried[k]):
        return [eigenspace(values[k])]
    nearest = eigenspace(values[abs(values - carried[k]).argmin()])
    solved = _from_rows(run["matrix"], carried[k]) if len(values) <= BY_HAND else []
    if (own := run.own.get("eigenvalues")) and own.is_right:
        # Rows that hold nothing but λ's rounding give something nearer to another eigenvector.
        solved = [one for one in solved if ((nearest.basis @ one.basis[0]) ** 2).sum() > 1 / 2]
        return [eigenspace(values[k]), *solved]
    return [nearest, eigenspace(values[k]), *solved]


def _from_rows(matrix: Floats, value: float) -> list[Subspace]:
    size = len(matrix)
    shifted = matrix - value * np.eye(size)
    if not np.isfinite(shifted).all():
        raise Stopped
    choices = [[i for i in range(size) if i != dropped] for dropped in range(size)]
    _, strengths, right = np.linalg.svd(shifted[choices])
    are_independent = strengths[:, -1] > NOISE * abs(matrix).max()
    return [Subspace(solution[None]) for solution in right[are_independent, -1]]


def explained(run: Run) -> Sequence[Floats]:
    """Over the eigenvalues' sum or over the trace. A running total is as good an answer."""
    values, kept = run["eigenvalues"], run.problem.kept
    if run.problem.true.problem.is_solved:
        totals = [values.sum(), run["trace"], *([run["total"]] if "total" in run.own else [])]
        shares = [formulas.share(values, total) for total in totals]
    else:
        shares = by_definition(QUANTITIES["explained"], run)
    running = shares[0].cumsum()
    return [*shares, running, *([running[kept - 1 : kept]] if kept else [])]


def scores(run: Run) -> Sequence[Floats]:
    """The points to project: centred on the student's means as written, or on the exact ones."""
    problem = run.problem
    if not problem.center:
        return scaled(run, problem.means)
    written = scaled(run, problem.means - run["means"])
    ways = [*written, *scaled(run, 0)] if "means" in run.own else written
    ways = _with_own_table(run, "centred", ways, lambda run, table: table / _units(run))
    return _with_own_table(run, "standardized", ways, lambda run, table: table)


def new_point_scores(run: Run) -> Sequence[Floats]:
    return [table for table in run.redone("scores") if len(table) == 1]


def angle(run: Run) -> Sequence[Floats]:
    """Half a turn gives the same axis."""
    ways = by_definition(QUANTITIES["angle"], run)
    return [np.array(way + turn) for turn in (0, 180, -180) for way in ways]


def _units(run: Run) -> Floats | int:
    return run["sds"] if run.problem.standardize else 1


def scaled(run: Run, offset: Floats | float) -> list[Floats]:
    """The centred points moved by an offset, and standardised if the problem says so."""
    return [(table + offset) / _units(run) for table in run.problem.centred]


def products(problem: FloatProblem) -> Floats:
    """The sums of products of the raw data."""
    return problem.scatter + correction(problem.n, problem.means, problem.means)


def correction(n: int, a: Floats, b: Floats) -> Floats:
    """The shift formula's n·μx·μy, for every pair of variables."""
    return formulas.correction(n, a[:, None], b)


def by_shift(run: Run, mean: Floats) -> Run:
    """The run with its matrix from Σxy − n·μx·μy, which magnifies any error in the mean."""
    problem, error = run.problem, mean - run.problem.means
    moved = correction(problem.n, error, mean) + correction(problem.n, problem.means, error)
    moved = (moved + moved.T) / 2  # as symmetric as it would be without the floats' noise
    return run.changed(covariance=lambda one: [(problem.scatter - moved) / one.problem.divisor])


def shifted_runs(run: Run) -> list[Run]:
    """The run by the shift formula, with the mean as written or as it may have been carried."""
    exact = run.problem.means
    carried = [run["means"]] if "means" in run.own else [rounded(exact, k) for k in CARRIED_PLACES]
    return [by_shift(run, mean) for mean in carried if (mean != exact).any()]


def either_method(run: Run, quantity: Quantity) -> Iterator[Run]:
    """The run, and the same by the shift formula unless a rounded mean moves that too far."""
    yield run
    known, problem = run.known, run.problem
    is_open = "covariance" in {quantity.stage} | sources(quantity.stage, known) - known
    # A mean that isn't written is no excuse for anything after the matrix.
    is_excused = "means" in run.own or "matrix" not in sources(quantity.stage)
    if problem.has_means and is_open and is_excused:
        is_mean_wrong = "means" in run.own and not run.own["means"].is_right
        sizes = np.sqrt(problem.scatter.diagonal())
        for shifted in shifted_runs(run):
            moved = abs(shifted.redone("covariance")[0] * problem.divisor - problem.scatter)
            if is_mean_wrong or (moved <= MOST_SHIFT * sizes[:, None] * sizes).all():
                yield shifted


def rounded(values: Floats, places: int) -> Floats:
    """Half away from zero, as students round."""
    return np.round(values * (1 + NOISE / 1000), places)


def stated_vectors(run: Run, k: int) -> Sequence[Subspace]:
    """What follows from the eigenpairs that the question gives, or from its matrix."""
    true = run.problem.true
    if k >= run.problem.size:
        return []
    vector = vector_by_definition(run, k)
    ways = list(vectors(run, k)) if true.problem.has_matrix else []
    if not np.isfinite(vector).all():
        return ways
    length = float(np.linalg.norm(vector))  # not quite 1, if it comes from rounded vectors
    return [Subspace(vector[None] / length, length), Subspace(vector[None] / length), *ways]


# Each row of the table of quantities has a function here with its name, or else its definition.
DEFINED: dict[str, Stage] = {name: partial(by_definition, row) for name, row in QUANTITIES.items()}
_WRITTEN_OUT: tuple[Stage, ...] = (
    means,
    covariance,
    sds,
    matrix,
    trace,
    determinant,
    polynomial,
    eigenvalues,
)
_WRITTEN_OUT += (vectors, explained, angle, scores, new_point_scores)
RIGHT: dict[str, Stage] = DEFINED | {stage.__name__: stage for stage in _WRITTEN_OUT}


def _stages(problem: Problem) -> dict[str, Stage]:
    """A step that would start from what the question doesn't give goes by its definition."""
    names = [] if problem.is_solved else ["eigenvalues"]
    if not problem.has_matrix:
        names += ["trace", "determinant"]
    if not problem.has_matrix or problem.stated.is_correlation:
        names += ["covariance", "sds", "matrix"]
    elif "sds" in problem.stated.values:
        names.append("sds")
    stages = RIGHT | {name: DEFINED[name] for name in names}
    return stages if problem.is_solved else stages | {"vectors": stated_vectors}


def _as_own(truth: Truth, is_fixed: Callable[[int], bool]) -> dict[str, Own]:
    """The true vectors, as if the student had written them. Only a given one has a set sign."""
    return {
        vector_name(k): Own(
            {(j,): float(x) for j, x in enumerate(vector)},
            is_right=True,
            has_sign=has_vector(truth.entries.known, k),
        )
        for k, vector in enumerate(() if truth.problem.is_solved else truth.eigenvectors)
        if vector and is_fixed(k)
    }


def right_run(truth: Truth) -> Run:
    """The right working, before the student has written anything."""
    given = _as_own(truth, partial(has_vector, truth.entries.known))
    return Run(in_floats(truth), _stages(truth.problem), given)


def true_run(truth: Truth, right: Run) -> Run:
    """The same with the truth's eigenpairs, which floats can't always find or tell apart."""
    if not truth.problem.is_solved:
        own = _as_own(truth, lambda k: truth.entries.way("vectors", (k, 0)) is not quoted_vector)
        return Run(right.problem, right.stages, own)
    values = np.array(truth.eigenvalues, dtype=float)
    rows = np.array(truth.eigenvectors, dtype=float)
    spaces = [[Subspace(rows[g.start : g.stop])] for g in truth.groups for _ in g]
    return right.changed(
        determinant=lambda run: [np.array(values.prod())],
        polynomial=lambda run: [np.poly(values)],
        eigenvalues=lambda run: [values],
        vectors=lambda run, k: spaces[k] if k < len(spaces) else [],
    )
