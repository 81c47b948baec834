"""Every known mistake. To add one, write its function, list it here, and word it in
`templates/mistakes.j2` and `feedback.j2`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pcasteps.engine.problem import Problem
from pcasteps.marking.mistakes import in_formulas, in_rounding, in_the_matrix, in_vectors
from pcasteps.marking.run import Run


class Mistake(NamedTuple):
    """`runs` gives a faulty run for each of its forms, and `stages` are those it is made in.

    A vague one fits many numbers, so it is named only where no other fits as well. Working is
    taken to show it only if all the quantities `shown_by` have its values, since one alone, such
    as the undivided sums, may be a step on the way to the right answer.
    """

    runs: Callable[[Run], Iterator[Run]]
    stages: tuple[str, ...]
    shown_by: tuple[str, ...] = ()
    is_vague: bool = False
    is_a_slip: bool = False  # it happens once, and isn't expected again in the next vector
    counts_as: str | None = None

    @property
    def name(self) -> str:
        return self.runs.__name__

    @property
    def id(self) -> str:
        return self.counts_as or self.name

    def can_be_made(self, problem: Problem) -> bool:
        """Not if the question gives the result of each step that it is made in."""
        done = [] if problem.is_solved else ["determinant", "polynomial", "eigenvalues"]
        done += [] if problem.has_matrix else ["means", "covariance", "sds", "matrix"]
        return not {*self.stages} <= {*done}


_IN_THE_MATRIX = ("matrix", "eigenvalues")
MISTAKES = {
    mistake.name: mistake
    for mistake in (
        Mistake(in_the_matrix.not_centered, ("covariance",), _IN_THE_MATRIX),
        Mistake(in_the_matrix.wrong_divisor, ("covariance",), _IN_THE_MATRIX),
        Mistake(in_the_matrix.shift_without_n, ("covariance",), _IN_THE_MATRIX),
        Mistake(in_the_matrix.cross_term_sign, ("covariance", "matrix"), ("matrix", "v1")),
        Mistake(
            in_the_matrix.wrong_scaling, ("matrix", "scores", "new_point_scores"), _IN_THE_MATRIX
        ),
        Mistake(in_the_matrix.mixed_sd, ("covariance", "sds"), _IN_THE_MATRIX),
        Mistake(
            in_the_matrix.divided_by_variances, ("sds", "standardized", "matrix"), _IN_THE_MATRIX
        ),
        Mistake(in_the_matrix.transposed_data, ("means", "matrix")),
        Mistake(in_the_matrix.determinant_sign, ("determinant", "polynomial"), ("eigenvalues",)),
        Mistake(in_vectors.unsorted, ("eigenvalues",)),
        Mistake(in_vectors.swapped_vectors, ("vectors",)),
        Mistake(in_vectors.entry_sign, ("vectors",), is_a_slip=True),
        Mistake(in_vectors.not_normalized, ("vectors",), is_vague=True),
        Mistake(in_vectors.loadings, ("vectors",)),
        Mistake(in_vectors.rows_for_columns, ("vectors",)),
        Mistake(in_vectors.zero_vector, ("vectors",)),
        Mistake(in_vectors.uncentered_scores, ("scores", "new_point_scores"), ("scores",)),
        Mistake(in_formulas.vectors_for_loadings, in_formulas.LOADINGS),
        Mistake(in_formulas.eigenvalue_for_root, in_formulas.LOADINGS),
        Mistake(in_formulas.loadings_for_correlations, ("correlations",)),
        Mistake(in_formulas.variance_for_sd, ("correlations",)),
        Mistake(in_formulas.mean_not_added, in_formulas.REBUILT),
        Mistake(in_formulas.divisor_left_out, in_formulas.SUMS_OF_SQUARES),
        Mistake(in_formulas.direction_not_scaled, ("variance_along",)),
        Mistake(
            in_formulas.singular_values_not_squared, ("eigenvalues", "explained", "cumulative")
        ),
        Mistake(in_rounding.rounded_mean_in_shift, ("covariance",), counts_as="rounded_too_early"),
        Mistake(in_rounding.rounded_too_early, in_rounding.CARRIED, is_vague=True),
    )
}
EARLY_ROUNDING = MISTAKES["rounded_too_early"]
