"""A student who works a variant with numpy, and may make one mistake."""

import numpy as np


def answers(rows, divisor="n-1", mistake=None, standardize=False, sign="first"):
    data = np.array(rows, dtype=float)
    n, means = len(data), data.mean(axis=0)
    by = {"none": 1, "n": n, "n-1": n - 1}["n" if mistake == "wrong_divisor" else divisor]
    times = {"not_centered": 0, "shift_without_n": 1}.get(mistake, n)
    covariance = (data.T @ data - times * np.outer(means, means)) / by
    if mistake == "cross_term_sign":
        covariance = 2 * np.diag(np.diag(covariance)) - covariance
    sds = np.sqrt(np.diag(covariance)) if standardize else np.ones(len(means))
    matrix = covariance / np.outer(sds, sds)
    values, columns = np.linalg.eigh(matrix)
    values, vectors = values[::-1], []
    for vector in columns.T[::-1]:
        entries = vector.round(9)
        leading = entries[abs(entries).argmax()] if sign == "largest" else entries[entries != 0][0]
        vectors.append(vector / (leading if mistake == "not_normalized" else np.sign(leading)))
    return {
        "means": means,
        "covariance": covariance,
        "sds": sds,
        "matrix": matrix,
        "trace": np.trace(matrix),
        "determinant": np.linalg.det(matrix),
        "polynomial": np.poly(matrix)[1:],
        "eigenvalues": values,
        **{f"v{k}": vector for k, vector in enumerate(vectors, 1)},
        "explained": values[0] / values.sum(),
        "scores": (data - means) / sds @ vectors[0],
    }


def entries(value):
    """A quantity's numbers, as the boxes ask for them."""
    return list(value[np.triu_indices(len(value))] if np.ndim(value) == 2 else np.ravel(value))


def boxes(worked, asked, places=3):
    return [round(float(x), places) for name in asked for x in entries(worked[name])]


def cells(worked, asked):
    """A cell for each quantity, as it would be typed in a form."""

    def typed(value):
        if np.ndim(value) == 2:
            return "[" + "; ".join(" ".join(f"{x:.3f}" for x in row) for row in value) + "]"
        return ", ".join(f"{x:.3f}" for x in np.ravel(value))

    return [typed(worked[name]) for name in asked]
