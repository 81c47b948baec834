"""The true value of one entry of each answer. Point i, component k, variable j."""

from tests.promises.truth import cleaned, mp, real


def _new_scores(t):
    return t.scored(t.prepared(t.point("project")))


def _standardized(t, i, j):
    return t.points[i][j] if t.points else mp.fdot(t.scores[i], [v[j] for v in t.eigenvectors])


def _correlation(t, k, j):
    return t.eigenvectors[k][j] * mp.sqrt(t.eigenvalues[k] / t.matrix[j][j])


def _supplementary(t, k):
    given = map(real, t.stated["supplementary"]) if "supplementary" in t.stated else [mp.nan]
    covariances = [r * mp.sqrt(t.matrix[j][j]) for j, r in enumerate(given)]
    return mp.fdot(covariances, t.eigenvectors[k]) / mp.sqrt(t.eigenvalues[k])


def _contribution(t, i, k):
    if len(t.scores) == t.n and (t.is_solved or not t.points):
        return t.scores[i][k] ** 2 / mp.fsum(cleaned(row[k]) ** 2 for row in t.scores)
    return mp.nan if mp.isnan(t.n) else t.scores[i][k] ** 2 / (t.divisor * t.eigenvalues[k])


def _error(t):
    dropped = mp.fsum(t.eigenvalues[t.kept :])
    return t.divisor * (
        t.total - mp.fsum(t.eigenvalues[: t.kept]) if mp.isnan(dropped) else dropped
    )


def _distance(t):
    rebuilt = t.prepared(t.rebuilt(_new_scores(t)))
    gaps = [a - b for a, b in zip(t.prepared(t.point("project")), rebuilt, strict=True)]
    return mp.sqrt(mp.fdot(gaps, gaps))


def _determinant(t):
    if t.has_matrix and (t.size <= 3 or t.is_solved):
        return mp.fprod(mp.eigsy(mp.matrix(t.matrix), eigvals_only=True))
    return mp.fprod(t.eigenvalues)


def _trace(t):
    is_given = t.has_matrix or t.is_correlation or "variances" in t.stated
    return mp.fsum(row[j] for j, row in enumerate(t.matrix)) if is_given else t.total


def _slope(t):
    return t.eigenvectors[0][1] / t.eigenvectors[0][0]


def _intercept(t):
    is_scaled = t.options.get("standardize") or "R" in t.stated
    x, y = (0, 0) if is_scaled else t.means
    return y - _slope(t) * x


def _singular_value(t, k):
    return mp.sqrt(t.divisor * t.eigenvalues[k])


ENTRIES = {
    "centred": lambda t, i, j: t.rows[i][j] - t.means[j],
    "standardized": _standardized,
    "variance_along": lambda t: t.along(t.point("along")),
    "trace": _trace,
    "determinant": _determinant,
    "condition_number": lambda t: t.eigenvalues[0] / t.eigenvalues[-1],
    "variances": lambda t, k: t.eigenvalues[k] / (t.n - 1),
    "singular_values": _singular_value,
    "left_eigenvectors": lambda t, i, k: t.scores[i][k] / _singular_value(t, k),
    "explained_ratio": lambda t, k: t.eigenvalues[k] / t.total,
    "cumulative": lambda t, k: mp.fsum(t.eigenvalues[: k + 1]) / t.total,
    "mean_eigenvalue": lambda t: mp.nan if t.is_open else t.total / t.size,
    "lost": lambda t: 1 - mp.fsum(t.eigenvalues[: t.kept]) / t.total,
    "storage_saved": lambda t: (
        mp.nan if t.is_open else 1 - t.kept * (mp.one / t.n + mp.one / t.size)
    ),
    "score_covariance": lambda t, k, m: t.eigenvalues[k] * (k == m),
    "loadings": lambda t, k, j: t.eigenvectors[k][j] * mp.sqrt(t.eigenvalues[k]),
    "correlations": _correlation,
    "variable_contributions": lambda t, k, j: t.eigenvectors[k][j] ** 2,
    "variable_cos2": lambda t, k, j: _correlation(t, k, j) ** 2,
    "supplementary": _supplementary,
    "constants": lambda t, k: t.scored(t.prepared([0] * t.size))[k],
    "slope": _slope,
    "intercept": _intercept,
    "angle": lambda t: mp.degrees(mp.atan(_slope(t))) if t.eigenvectors[0][0] else mp.mpf(90),
    "turn": lambda t: mp.degrees(mp.acos(min(1, abs(mp.fdot(t.uncentred, t.eigenvectors[0]))))),
    "contributions": _contribution,
    "cos2": lambda t, i, k: t.scores[i][k] ** 2 / mp.fsum(x**2 for x in (t.points or t.scores)[i]),
    "reconstruction": lambda t, i, j: t.rebuilt(t.scores[i])[j],
    "residuals": lambda t, i, j: t.rows[i][j] - t.rebuilt(t.scores[i])[j],
    "squared_error": _error,
    "new_point_scores": lambda t, k: _new_scores(t)[k],
    "new_point_reconstruction": lambda t, j: t.rebuilt(_new_scores(t))[j],
    "new_point_distance": _distance,
}
# What depends on the choice of vectors for a repeated eigenvalue.
BY_ROW = ("eigenvectors", "loadings", "correlations", "variable_contributions", "variable_cos2")
BY_COLUMN = ("scores", "left_eigenvectors", "contributions", "cos2", "new_point_scores")
BY_COLUMN += ("supplementary", "constants")
REBUILT = ("reconstruction", "residuals", "new_point_reconstruction", "new_point_distance")


def true_entry(truth, quantity, at):
    """None where its formula divides by 0, and nan where the case doesn't settle it."""
    if quantity in ENTRIES:
        try:
            return ENTRIES[quantity](truth, *at)
        except ZeroDivisionError:
            return None
    value = getattr(truth, quantity)
    for index in at:
        value = value[index]
    return mp.mpf(value)


def is_a_choice(truth, quantity, at):
    if quantity in (*BY_ROW, *BY_COLUMN):
        is_given = quantity in ("scores", "cos2", "contributions") and not truth.points
        return at[0 if quantity in BY_ROW else -1] in truth.tied and not is_given
    if quantity in REBUILT and truth.points and truth.is_solved:
        return truth.kept in truth.groups[truth.kept - 1]
    if quantity in REBUILT:
        return any(k < truth.kept for k in truth.tied)
    if quantity == "standardized":
        return truth.tied and not truth.points
    return quantity in ("slope", "intercept", "angle", "turn") and 0 in truth.tied
