"""Each quantity's formula, as a textbook has it. Point i, component k, variable j.

A function gives the formulas that an entry may be worked by, in LaTeX. `of` gives an entry's
letter, and knows the question, the `size`, and how many components are `kept`.
"""

from itertools import combinations


def _sum(terms):
    return " + ".join(terms)


def _over(top, bottom):
    return rf"\frac{{{top}}}{{{bottom}}}"


def _root(inside):
    return rf"\sqrt{{{inside}}}"


def _squares(letters):
    return _sum(f"{letter}^2" for letter in letters)


def _values(of, components):
    return [of("eigenvalues", k) for k in components]


def _vector(of, k, quantity="eigenvectors"):
    return [of(quantity, k, j) for j in range(of.size)]


def _dot(left, right):
    return _sum(f"({a}) ({b})" for a, b in zip(left, right, strict=True))


def _times_the_divisor(of, value):
    return value if of.question.divisor == 1 else f"{of('divisor')} ({value})"


def _prepared(of, letter, j):
    centred = f"{letter} - {of('means', j)}" if of.question.is_centred else letter
    return _over(centred, of("standard_deviations", j)) if of.question.is_scaled else centred


def _row(of, i):
    question = of.question
    table = "standardized" if question.is_scaled else "centred" if question.is_centred else "points"
    return [of(table, i, j) for j in range(of.size)]


def _rayleigh(of, w):
    pairs = combinations(range(of.size), 2)
    squares = [f"{of('matrix', j, j)} {w[j]}^2" for j in range(of.size)]
    products = [f"2 {of('matrix', i, j)} {w[i]} {w[j]}" for i, j in pairs]
    return _over(_sum(squares + products), _squares(w))


def _rebuilt(of, scores, j):
    along = _dot(scores, [of("eigenvectors", k, j) for k in range(of.kept)])
    along = f"{of('standard_deviations', j)} ({along})" if of.question.is_scaled else along
    return f"{of('means', j)} + {along}" if of.question.is_centred else along


def means(of, j):
    return ()  # they are only ever given


def centred(of, i, j):
    yield f"{of('points', i, j)} - {of('means', j)}"


def standardized(of, i, j):
    if of.question.has_points:
        yield _prepared(of, of("points", i, j), j)
    else:
        yield _sum(f"{of('scores', i, k)} {of('eigenvectors', k, j)}" for k in range(of.size))


def covariances(of, i, j):
    a, b = of("standard_deviations", i), of("standard_deviations", j)
    yield f"{a}^2" if i == j else f"{of('matrix', i, j)} {a} {b}"


def standard_deviations(of, j):
    yield _root(of("matrix", j, j))


def matrix(of, i, j):
    if i == j and not of.question.is_correlation:
        yield f"{of('standard_deviations', j)}^2"
    yield _sum(
        f"{of('eigenvalues', k)} {of('eigenvectors', k, i)}"
        + ("^2" if i == j else f" {of('eigenvectors', k, j)}")
        for k in range(of.size)
    )


def total(of):
    yield _sum(of("matrix", j, j) for j in range(of.size))
    yield _sum(_values(of, range(of.size)))


def trace(of):
    yield _sum(of("matrix", j, j) for j in range(of.size))
    yield of("total")


def determinant(of):
    if of.size == 2:
        yield f"{of('matrix', 0, 0)} {of('matrix', 1, 1)} - {of('matrix', 0, 1)}^2"
    if of.size == 3:
        (a, b, c), (_, d, e), (*_, f) = ([of("matrix", i, j) for j in range(3)] for i in range(3))
        yield f"{a} ({d} {f} - {e}^2) - {b} ({b} {f} - {e} {c}) + {c} ({b} {e} - {d} {c})"
    yield " ".join(_values(of, range(of.size)))


def condition_number(of):
    yield _over(*_values(of, (0, of.size - 1)))


def variance_along(of):
    yield _rayleigh(of, [of("along", j) for j in range(of.size)])


def eigenvalues(of, k):
    square = f"{of('singular_values', k)}^2"
    yield square if of.question.divisor == 1 else _over(square, of("divisor"))
    if not of.question.is_open:
        yield _rayleigh(of, _vector(of, k))
        yield _rayleigh(of, _vector(of, k, "directions"))
        yield f"{of('total')} - ({_sum(_values(of, (m for m in range(of.size) if m != k)))})"


def eigenvectors(of, k, j):
    direction = _vector(of, k, "directions")
    yield _over(direction[j], _root(_squares(direction)))
    others = [_vector(of, m) for m in range(of.size) if m != k]
    if of.size == 2:
        yield from (others[0][1 - j], "-" + others[0][1 - j])
    for u, w in (others, others[::-1]) if of.size == 3 else ():
        yield f"{u[j - 2]} {w[j - 1]} - {u[j - 1]} {w[j - 2]}"


def singular_values(of, k):
    yield _root(_times_the_divisor(of, of("eigenvalues", k)))


def explained_ratio(of, k):
    yield _over(of("eigenvalues", k), of("total"))


def cumulative(of, k):
    yield _over(_sum(_values(of, range(k + 1))), of("total"))


def lost(of):
    yield _over(f"{of('total')} - ({_sum(_values(of, range(of.kept)))})", of("total"))


def mean_eigenvalue(of):
    yield _over(of("total"), of.size)


def storage_saved(of):
    n, p = of.sheet.latest("n"), of.size
    yield _over(rf"{n} \cdot {p} - {of.kept} ({n} + {p})", rf"{n} \cdot {p}")


def score_covariance(of, k, other):
    yield of("eigenvalues", k) if k == other else "0"


def loadings(of, k, j):
    yield f"{_root(of('eigenvalues', k))} {of('eigenvectors', k, j)}"


def correlations(of, k, j):
    (loading,) = loadings(of, k, j)
    yield loading if of.question.has_unit_variances else _over(loading, _root(of("matrix", j, j)))


def supplementary(of, k):
    terms = [f"{v} {of('other_correlations', j)}" for j, v in enumerate(_vector(of, k))]
    if not of.question.has_unit_variances:
        terms = [f"{term} {_root(of('matrix', j, j))}" for j, term in enumerate(terms)]
    yield _over(_sum(terms), _root(of("eigenvalues", k)))


def constants(of, k):
    terms = [f"{v} {of('means', j)}" for j, v in enumerate(_vector(of, k))]
    if of.question.is_scaled:
        terms = [_over(term, of("standard_deviations", j)) for j, term in enumerate(terms)]
    yield f"-({_sum(terms)})"


def variable_contributions(of, k, j):
    yield f"{of('eigenvectors', k, j)}^2"


def variable_cos2(of, k, j):
    yield f"{of('correlations', k, j)}^2"


def slope(of):
    yield _over(*_vector(of, 0)[::-1])


def intercept(of):
    yield f"{of('means', 1)} - {of('slope')} {of('means', 0)}"


def angle(of):
    yield rf"\mathrm{{arctan}}({of('slope')})" if of.forms("slope", ()) else "90"


def scores(of, i, k):
    yield _dot(_row(of, i), _vector(of, k))


def reconstruction(of, i, j):
    yield _rebuilt(of, [of("scores", i, k) for k in range(of.kept)], j)


def residuals(of, i, j):
    yield f"{of('points', i, j)} - {of('reconstruction', i, j)}"


def squared_error(of):
    if of.kept == of.size:
        yield "0"
        return
    if not of.question.is_open:
        yield _times_the_divisor(of, _sum(_values(of, range(of.kept, of.size))))
    yield _times_the_divisor(of, f"{of('total')} - ({_sum(_values(of, range(of.kept)))})")


def contributions(of, i, k):
    square = f"{of('scores', i, k)}^2"
    yield _over(square, _times_the_divisor(of, of("eigenvalues", k)))
    if not of.question.has_points:
        yield _over(square, _squares(of("scores", m, k) for m in range(int(of.sheet.latest("n")))))


def cos2(of, i, k):
    everything = [of("scores", i, m) for m in range(of.size)]
    yield _over(
        f"{everything[k]}^2", _squares(_row(of, i) if of.question.has_points else everything)
    )


def new_point_scores(of, k):
    yield _dot([_prepared(of, of("new_point", j), j) for j in range(of.size)], _vector(of, k))


def new_point_reconstruction(of, j):
    yield _rebuilt(of, [of("new_point_scores", k) for k in range(of.kept)], j)


def new_point_distance(of):
    gaps = [f"{of('new_point', j)} - {of('new_point_reconstruction', j)}" for j in range(of.size)]
    if of.question.is_scaled:
        gaps = [_over(gap, of("standard_deviations", j)) for j, gap in enumerate(gaps)]
    yield _root(_squares(f"({gap})" for gap in gaps))
