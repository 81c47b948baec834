"""Mistakes in forming the matrix and its polynomial. Each gives a run for each of its forms."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from pcasteps import limits
from pcasteps.engine.floats import Floats, correlations
from pcasteps.engine.truth.values import BY_HAND
from pcasteps.marking import float_stages
from pcasteps.marking.run import Run

# Any smaller, and a guess that the variables are uncorrelated would pass for a mistake's result.
LEAST_CORRELATION = 0.025


def not_centered(right: Run) -> Iterator[Run]:
    """XᵀX from the raw data, after which the points may be projected raw too."""
    if right.problem.has_means:
        yield right.changed(
            covariance=lambda run: [float_stages.products(run.problem) / run.problem.divisor],
            scores=lambda run: [
                *float_stages.scaled(run, run.problem.means),
                *float_stages.scores(run),
            ],
        )


def wrong_divisor(right: Run) -> Iterator[Run]:
    problem, n = right.problem, right.problem.n
    for divisor in dict.fromkeys((n, n - 1, 1) if n else ()):
        if divisor != problem.divisor:
            sd_divisor = divisor if problem.standardize and divisor > 1 else problem.sd_divisor
            yield right.changed(problem._replace(divisor=divisor, sd_divisor=sd_divisor))


def shift_without_n(right: Run) -> Iterator[Run]:
    def covariance(run: Run) -> Sequence[Floats]:
        once = float_stages.correction(1, run["means"], run["means"])
        return [(float_stages.products(run.problem) - once) / run.problem.divisor]

    if right.problem.has_means:
        yield right.changed(covariance=covariance)


def cross_term_sign(right: Run) -> Iterator[Run]:
    """In every entry off the diagonal, in every negative one, or in one."""
    size = right.problem.size
    patterns = [np.where(np.eye(size), 1, -1)]
    if 2 < size <= BY_HAND:
        patterns.append(np.where(right.problem.scatter < 0, -1, 1))
        for i, j in combinations(range(size), 2):
            patterns.append(one := np.ones((size, size), dtype=int))
            one[i, j] = one[j, i] = -1
    for signs in patterns:
        yield right.changed(
            covariance=lambda run, s=signs: [s * way for way in right.stages["covariance"](run)],
        )
        if "covariance" in right.own:  # the sign may be lost in standardising
            yield right.changed(
                matrix=lambda run, s=signs: [s * way for way in float_stages.matrix(run)]
            )


def wrong_scaling(right: Run) -> Iterator[Run]:
    """S for R, or R for S. The points may also be left unscaled after a right R."""
    problem = right.problem
    if problem.standardize:
        yield right.changed(problem._replace(standardize=False))
        yield right.changed(scores=lambda run: problem.centred)
    else:
        for by in (problem.n - 1, problem.n) if problem.n else (1,):
            yield right.changed(problem._replace(standardize=True, divisor=by, sd_divisor=by))


def mixed_sd(right: Run) -> Iterator[Run]:
    """n for n − 1, or the reverse, in the standard deviations or the covariances but not both."""
    problem = right.problem
    if problem.n and problem.standardize:
        other = {problem.n: problem.n - 1, problem.n - 1: problem.n}
        yield right.changed(problem._replace(sd_divisor=other.get(problem.sd_divisor, problem.n)))
        yield right.changed(problem._replace(divisor=other.get(problem.divisor, problem.n)))


def divided_by_variances(right: Run) -> Iterator[Run]:
    """Variances for standard deviations: from the start, or only where they are divided by. The
    diagonal may be worked out, or taken to be 1s."""
    problem = right.problem
    if not (problem.standardize and problem.true.problem.has_matrix):
        return
    if problem.true.problem.stated.is_correlation:
        return

    def variances(run: Run) -> Floats:
        squares: Floats = right.stages["sds"](run)[0] ** 2
        return squares

    def worked(run: Run) -> Floats:
        return correlations(run["covariance"], variances(run))

    def with_ones(run: Run) -> Floats:
        return np.where(np.eye(problem.size), 1, worked(run))

    def tables(run: Run) -> list[Floats]:
        return [table / variances(run) for table in problem.centred]

    def scores(run: Run) -> list[Floats]:
        return [*float_stages.scores(run), *tables(run)]

    is_plain = abs(np.triu(worked(right), 1)).max() > LEAST_CORRELATION
    for form in (with_ones, worked) if is_plain else (worked,):
        run = right.changed(
            standardized=lambda run: tables(run)[:1],
            matrix=lambda run, form=form: [form(run)],
            scores=scores,
        )
        yield run
        yield run.changed(sds=lambda run: [variances(run)])


def transposed_data(right: Run) -> Iterator[Run]:
    """Each point taken as a variable: with means of its own, or after the right centring."""
    problem = right.problem
    if not problem.centred or not len(problem.centred[0]) == problem.n <= limits.VARIABLES:
        return
    centred, size = problem.centred[0], problem.size
    points = centred + problem.means
    row_means = points.mean(axis=1)
    forms = [(points - row_means[:, None], by) for by in dict.fromkeys((size - 1, size, 1))]
    forms.append((centred / problem.sds if problem.standardize else centred, problem.divisor))
    for table, divisor in forms:
        yield right.changed(
            means=lambda run: [problem.means, row_means],
            matrix=lambda run, table=table, divisor=divisor: [table @ table.T / divisor],
            scores=lambda run: [],
        )


def determinant_sign(right: Run) -> Iterator[Run]:
    """ac + b² for ac − b², in each principal minor of two rows."""
    size = right.problem.size

    def excess(run: Run) -> float:
        return float(2 * (np.triu(run["matrix"], 1) ** 2).sum())

    def polynomial(run: Run) -> Sequence[Floats]:
        coefficients = np.poly(run.eigenpairs()[0])
        coefficients[2] += excess(run)
        return [coefficients]

    def determinant(run: Run) -> Sequence[Floats]:
        return [
            np.array(way + excess(run)) if size == 2 else way
            for way in float_stages.determinant(run)
        ]

    if size <= BY_HAND:
        yield right.changed(
            determinant=determinant, polynomial=polynomial, eigenvalues=float_stages.roots
        )
