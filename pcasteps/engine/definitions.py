"""The definition of each quantity that a formula gives. Point i, component k, variable j.

Where there are several ways, each says what it requires. A template knows a way by its name.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import combinations
from operator import add, mul
from typing import Any

from pcasteps.engine import formulas
from pcasteps.engine.known import Known, Lacking, defines, require


def summed(terms: Iterable[Any]) -> Any:
    return reduce(add, terms)


# The data


def prepared(of: Known, value: Any, j: int) -> Any:
    """A value of variable j, centred and scaled as the matrix's data was."""
    centred = value - of("means", j) if of.problem.is_centred else value
    return centred / of("sds", j) if of.problem.is_scaled else centred


def prepared_point(of: Known, i: int) -> list[Any]:
    """The same for a point of the data, from the table that has it."""
    problem = of.problem
    table = "standardized" if problem.is_scaled else "centred" if problem.is_centred else "points"
    return [of(table, i, j) for j in of.variables]


def times_the_divisor(of: Known, value: Any) -> Any:
    """A sum of squares from a variance. With no count of points, they are taken to be the same."""
    return of("divisor") * value if of.true("divisor") != 1 else value


@defines("centred")
def less_the_mean(of: Known, i: int, j: int) -> Any:
    return of("points", i, j) - of("means", j)


@defines("standardized")
def over_the_sd(of: Known, i: int, j: int) -> Any:
    return prepared(of, of("points", i, j), j)


@defines("standardized")
def from_all_the_scores(of: Known, i: int, j: int) -> Any:
    require(of.has("scores", i, of.components[-1]))
    return summed(of("scores", i, k) * of("vectors", k, j) for k in of.components)


# The matrix


@defines("covariance")
@defines("matrix")
def square_of_the_sd(of: Known, i: int, j: int) -> Any:
    require(i == j and of.has("sds", j))
    return of("sds", j) ** 2


@defines("covariance")
def from_the_correlations(of: Known, i: int, j: int) -> Any:
    require(of.has("sds", i), "sds")
    return of("matrix", i, j) * of("sds", i) * of("sds", j)


@defines("sds")
def root_of_the_variance(of: Known, j: int) -> Any:
    require(not of.problem.stated.is_correlation)
    return of.root(of("matrix", j, j))


@defines("matrix")
def from_the_eigenpairs(of: Known, i: int, j: int) -> Any:
    terms = (
        (of("eigenvalues", k), of("vectors", k, i), of("vectors", k, j)) for k in of.components
    )
    return summed(value * a**2 if i == j else value * a * b for value, a, b in terms)


def has_the_diagonal(of: Known) -> bool:
    return all(of.has("matrix", j, j) or of.has("sds", j) for j in of.variables)


def has_eigenvalue(of: Known, k: int) -> bool:
    """Whether the question gives it, or something that belongs to this component alone."""
    is_found = of.problem.has_matrix and has_vector(of, k)
    return of.has("eigenvalues", k) or of.has("singular_values", k) or is_found


def has_vector(of: Known, k: int) -> bool:
    return of.has("vectors", k, 0) or of.has("directions", k, 0)


@defines("trace")
def sum_of_the_diagonal(of: Known) -> Any:
    require(has_the_diagonal(of))
    return summed(of("matrix", j, j) for j in of.variables)


@defines("trace")
def the_total(of: Known) -> Any:
    return of("total")


@defines("determinant")
def of_two_rows(of: Known) -> Any:
    require(of.problem.has_matrix and of.problem.size == 2)
    across = of("matrix", 0, 1)
    return formulas.determinant(of("matrix", 0, 0), across, across, of("matrix", 1, 1))


@defines("determinant")
def along_the_first_row(of: Known) -> Any:
    require(of.problem.has_matrix and of.problem.size == 3)
    (a, b, c), (_, d, e), (_, _, f) = ([of("matrix", i, j) for j in range(3)] for i in range(3))
    return a * (d * f - e**2) - b * (b * f - e * c) + c * (b * e - d * c)


@defines("determinant")
def product_of_the_eigenvalues(of: Known) -> Any:
    return reduce(mul, (of("eigenvalues", k) for k in of.components))


def quadratic_form(of: Known, w: Sequence[Any]) -> Any:
    """wᵀSw"""
    squares = [of("matrix", j, j) * w[j] ** 2 for j in of.variables]
    products = [2 * of("matrix", i, j) * w[i] * w[j] for i, j in combinations(of.variables, 2)]
    return summed([*squares, *products])


@defines("condition_number")
def largest_over_smallest(of: Known) -> Any:
    return of("eigenvalues", 0) / of("eigenvalues", of.components[-1])


@defines("variance_along")
def along_a_direction(of: Known) -> Any:
    w = [of("along", j) for j in of.variables]
    return quadratic_form(of, w) / formulas.squared_length(w)


# The eigenpairs, where the question gives some of them


@defines("eigenvalues")
def from_the_singular_value(of: Known, k: int) -> Any:
    require(of.has("singular_values", k))
    square = of("singular_values", k) ** 2
    return square / of("divisor") if of.true("divisor") != 1 else square


@defines("eigenvalues")
def from_its_vector(of: Known, k: int) -> Any:
    require(of.problem.has_matrix and has_vector(of, k))
    w = [of("vectors" if of.has("vectors", k, 0) else "directions", k, j) for j in of.variables]
    return quadratic_form(of, w) / formulas.squared_length(w)


@defines("eigenvalues")
def what_the_others_leave(of: Known, k: int) -> Any:
    others = [other for other in of.components if other != k]
    require(not of.problem.stated.is_open and all(has_eigenvalue(of, one) for one in others))
    require(of.has("total") or has_the_diagonal(of))
    return of("total") - summed(of("eigenvalues", one) for one in others)


@defines("eigenvalues")
def quoted_value(of: Known, k: int) -> Any:
    return of("eigenvalues of the matrix", k)


@defines("vectors")
def over_its_length(of: Known, k: int, j: int) -> Any:
    direction = [of("directions", k, one) for one in of.variables]
    return direction[j] / of.root(formulas.squared_length(direction))


@defines("vectors")
def at_right_angles(of: Known, k: int, j: int) -> Any:
    others = [other for other in of.components if other != k]
    require(len(others) <= 2 and all(has_vector(of, one) for one in others))
    one_way = [_perpendicular(of.true, others, one, 1) for one in of.variables]
    sign = of.problem.convention.sign_for([x * (abs(x) > of.true.noise) for x in one_way], k + 1)
    return _perpendicular(of, others, j, sign)


def _perpendicular(of: Known, others: Sequence[int], j: int, sign: int) -> Any:
    """Entry j of (b, −a) for one vector (a, b), or of the cross product of two."""
    if len(others) == 1:
        entry = of("vectors", others[0], 1 - j)
        return entry if sign == (-1) ** j else -entry
    u, w = others[::sign]
    a, b = (j + 1) % 3, (j + 2) % 3
    return of("vectors", u, a) * of("vectors", w, b) - of("vectors", u, b) * of("vectors", w, a)


@defines("vectors")
def quoted_vector(of: Known, k: int, j: int) -> Any:
    return of("vectors of the matrix", k, j)


QUOTED_WAYS = (quoted_value, quoted_vector)  # they have no working


@defines("singular_values")
def root_of_the_sum_of_squares(of: Known, k: int) -> Any:
    return of.root(times_the_divisor(of, of("eigenvalues", k)))


# The shares, and how many components to keep


@defines("total")
def of_the_variables(of: Known) -> Any:
    """Eigenvalues that are all given are the truth, so their shares must add up to 1."""
    are_given = not of.problem.is_solved and all(has_eigenvalue(of, k) for k in of.components)
    require(not are_given)
    return sum_of_the_diagonal(of)


@defines("total")
def of_the_components(of: Known) -> Any:
    return summed(of("eigenvalues", k) for k in of.components)


@defines("explained")
def over_the_total(of: Known, k: int) -> Any:
    return formulas.share(of("eigenvalues", k), of("total"))


@defines("cumulative")
def so_far_over_the_total(of: Known, k: int) -> Any:
    return formulas.share(summed(of("eigenvalues", one) for one in range(k + 1)), of("total"))


@defines("mean_eigenvalue")
def total_over_the_count(of: Known) -> Any:
    require(not of.problem.stated.is_open, "p")
    return of("total") / of.problem.size


@defines("kept")
def by_share(of: Known) -> Any:
    require(of.has("wanted"))
    wanted = of("wanted")
    enough = (k + 1 for k in of.components if not of.exceeds(wanted, of("cumulative", k)))
    if count := next(enough, None):
        return of.whole(count)
    raise Lacking("eigenvalues")  # those that are given fall short of the total


@defines("kept")
def by_kaiser(of: Known) -> Any:
    require(of.problem.by_kaiser)
    mean = of("mean_eigenvalue")
    below = (k for k in of.components if not of.exceeds(of("eigenvalues", k), mean))
    return of.whole(next(below, of.problem.size))


@defines("kept")
def as_told(of: Known) -> Any:
    """The first component, unless the question says otherwise."""
    problem = of.problem
    require(not problem.has_a_rule)
    return of.whole(problem.components or problem.stated.score_shape[1] or 1)


@defines("lost")
def rest_over_the_total(of: Known) -> Any:
    total = of("total")
    return formulas.share(total - summed(of("eigenvalues", k) for k in of.kept), total)


@defines("storage_saved")
def numbers_not_stored(of: Known) -> Any:
    """The n × p table gives way to n scores and p weights for each component."""
    problem = of.problem
    require(not problem.stated.is_open, "p")
    require(count := problem.n or problem.stated.n, "n")
    n, p, k = map(of.whole, (count or 0, problem.size, len(of.kept)))
    return (n * p - k * (n + p)) / (n * p)


# The components and the variables


@defines("score_covariance")
def on_the_diagonal(of: Known, k: int, other: int) -> Any:
    values = [of("eigenvalues", one) for one in (k, other)]
    return values[0] if k == other else of.whole(0)


@defines("loadings")
def times_the_root(of: Known, k: int, j: int) -> Any:
    return of.root(of("eigenvalues", k)) * of("vectors", k, j)


@defines("correlations")
def with_unit_variances(of: Known, k: int, j: int) -> Any:
    require(of.problem.has_unit_variances)
    return times_the_root(of, k, j)


@defines("correlations")
def loading_over_the_sd(of: Known, k: int, j: int) -> Any:
    return times_the_root(of, k, j) / of.root(of("matrix", j, j))


@defines("variable_contributions")
def square_of_the_weight(of: Known, k: int, j: int) -> Any:
    return of("vectors", k, j) ** 2


@defines("variable_cos2")
def square_of_the_correlation(of: Known, k: int, j: int) -> Any:
    return of("correlations", k, j) ** 2


@defines("supplementary")
def through_the_variables(of: Known, k: int) -> Any:
    """A component is a weighted sum of the variables, and so is its covariance with another."""
    terms = [of("vectors", k, j) * of("other_correlations", j) for j in of.variables]
    if not of.problem.has_unit_variances:
        terms = [term * of.root(of("matrix", j, j)) for j, term in enumerate(terms)]
    return summed(terms) / of.root(of("eigenvalues", k))


@defines("constants")
def score_of_the_origin(of: Known, k: int) -> Any:
    terms = [of("vectors", k, j) * of("means", j) for j in of.variables]
    if of.problem.is_scaled:
        terms = [term / of("sds", j) for j, term in enumerate(terms)]
    return -summed(terms)


# The first axis, in the plane


@defines("slope")
def rise_over_run(of: Known) -> Any:
    return of("vectors", 0, 1) / of("vectors", 0, 0)


@defines("angle")
def from_the_slope(of: Known) -> Any:
    require(of.true("vectors", 0, 0))
    return of.arctangent(of("slope"))


@defines("angle")
def upright(of: Known) -> Any:
    require(not of.true("vectors", 0, 0))
    return of.whole(90)


@defines("intercept")
def through_the_mean(of: Known) -> Any:
    problem = of.problem
    require(problem.is_centred and not (problem.is_scaled or problem.stated.is_correlation))
    return of("means", 1) - of("slope") * of("means", 0)


@defines("intercept")
def through_the_origin(of: Known) -> Any:
    of.true("slope")  # an upright axis has no intercept
    return of.whole(0)


# The points


def rebuilt(of: Known, scores: Sequence[Any], j: int) -> Any:
    """Variable j of the point that has these scores, in the data's own units."""
    along = formulas.dot(scores, [of("vectors", k, j) for k in of.kept])
    along = of("sds", j) * along if of.problem.is_scaled else along
    return of("means", j) + along if of.problem.is_centred else along


@defines("scores")
def dot_product(of: Known, i: int, k: int) -> Any:
    return formulas.dot(prepared_point(of, i), [of("vectors", k, j) for j in of.variables])


@defines("reconstruction")
def from_the_scores(of: Known, i: int, j: int) -> Any:
    return rebuilt(of, [of("scores", i, k) for k in of.kept], j)


@defines("residuals")
def less_the_reconstruction(of: Known, i: int, j: int) -> Any:
    return of("points", i, j) - of("reconstruction", i, j)


@defines("squared_error")
def of_those_dropped(of: Known) -> Any:
    dropped = [of("eigenvalues", k) for k in of.components if k not in of.kept]
    return times_the_divisor(of, summed(dropped)) if dropped else of.whole(0)


@defines("squared_error")
def total_less_those_kept(of: Known) -> Any:
    return times_the_divisor(of, of("total") - summed(of("eigenvalues", k) for k in of.kept))


@defines("contributions")
def over_the_column_of_squares(of: Known, i: int, k: int) -> Any:
    n = of.problem.stated.n
    require(n and of.has("scores", n - 1, k))
    return of("scores", i, k) ** 2 / summed(of("scores", one, k) ** 2 for one in range(n or 0))


@defines("contributions")
def over_the_sum_of_squares(of: Known, i: int, k: int) -> Any:
    square = of("scores", i, k) ** 2
    require(of.problem.n or of.problem.stated.n, "n")
    return square / times_the_divisor(of, of("eigenvalues", k))


@defines("cos2")
def over_the_squared_distance(of: Known, i: int, k: int) -> Any:
    require(of.problem.points)
    return of("scores", i, k) ** 2 / formulas.squared_length(prepared_point(of, i))


@defines("cos2")
def over_the_row_of_squares(of: Known, i: int, k: int) -> Any:
    scores = [of("scores", i, one) for one in of.components]
    return scores[k] ** 2 / formulas.squared_length(scores)


# A new point


@defines("new_point_scores")
def new_dot_product(of: Known, k: int) -> Any:
    point = [prepared(of, of("new_point", j), j) for j in of.variables]
    return formulas.dot(point, [of("vectors", k, j) for j in of.variables])


@defines("new_point_reconstruction")
def from_its_scores(of: Known, j: int) -> Any:
    return rebuilt(of, [of("new_point_scores", k) for k in of.kept], j)


@defines("new_point_distance")
def to_its_reconstruction(of: Known) -> Any:
    gaps = [of("new_point", j) - of("new_point_reconstruction", j) for j in of.variables]
    if of.problem.is_scaled:
        gaps = [gap / of("sds", j) for j, gap in enumerate(gaps)]
    return of.root(formulas.squared_length(gaps))
