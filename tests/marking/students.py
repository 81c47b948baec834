"""Simulated students, in plain numpy with nothing from pcasteps.

A student rounds as their `Carry` says, and may make one mistake.
"""

import random
from typing import NamedTuple

import numpy as np

# For each variable in turn: the lowest and highest value in steps, and the steps in a unit.
FAMILIES = {
    "whole numbers": [(0, 15, 1)],
    "tenths near 5": [(45, 55, 10)],
    "hundreds": [(100, 900, 1)],
    "metres and kilograms": [(150, 195, 100), (50, 95, 1), (20, 60, 1), (60, 110, 100)],
}
APART = 1.5  # the least ratio of neighbouring eigenvalues, as in a question that is fit to set


class Exercise(NamedTuple):
    rows: np.ndarray
    divisor: str
    standardize: bool

    @property
    def options(self):
        return {"divisor": self.divisor, "standardize": self.standardize}

    @property
    def by(self):
        return {"none": 1, "n": len(self.rows), "n-1": len(self.rows) - 1}[self.divisor]

    @property
    def matrix(self):
        return np.corrcoef(self.rows.T) if self.standardize else self.scatter / self.by

    @property
    def scatter(self):
        return np.cov(self.rows.T) * (len(self.rows) - 1)


class Carry(NamedTuple):
    """So many places, or more where that would give too few figures. It is applied to each step's
    result and, `throughout`, to every product, quotient and root on the way to it."""

    places: int
    figures: int = 3
    throughout: bool = True

    @property
    def within_a_step(self):
        return self if self.throughout else EXACT

    def places_for(self, x):
        if not self.figures or abs(x) < 1e-9:
            return self.places
        return max(self.places, self.figures - 1 - int(np.floor(np.log10(abs(x)))))

    def __call__(self, x):
        return np.reshape([round(v, self.places_for(v)) for v in np.ravel(x).tolist()], np.shape(x))


EXACT = Carry(12, 0)


def exercise(generator: random.Random, family, size=None, standardize=None, apart=APART):
    size = size or generator.choice([2, 2, 2, 3, 3, 4])
    standardize = generator.random() < 0.25 if standardize is None else standardize
    n, ranges = generator.randint(size + 2, 8), (FAMILIES[family] * 4)[:size]
    divisor = generator.choice(["n", "n-1"] + ["none"] * (not standardize))
    while True:
        rows = np.array(
            [[generator.randint(a, b) / unit for a, b, unit in ranges] for _ in range(n)]
        )
        if np.linalg.matrix_rank(rows - rows.mean(axis=0)) == size:
            problem = Exercise(rows, divisor, standardize)
            values = np.linalg.eigvalsh(problem.matrix)
            if (values[1:] > apart * values[:-1]).all():
                return problem


def shift_drift(problem: Exercise, r: Carry) -> float:
    """The largest share of its scale by which the rounded means move the shift formula."""
    means, scatter = problem.rows.mean(axis=0), problem.scatter
    moved = len(problem.rows) * (np.outer(means, means) - np.outer(r(means), r(means)))
    return (abs(moved) / np.sqrt(np.outer(scatter.diagonal(), scatter.diagonal()))).max()


def work(problem: Exercise, generator, r=EXACT, mistake=None, method="deviations") -> dict:
    """Each step's result, as far as the student gets."""
    X, standardize = problem.rows, problem.standardize != (mistake == "wrong_scaling")
    n, size = X.shape
    d, means, q = problem.by, r(X.mean(axis=0)), r.within_a_step
    if mistake == "transposed_data":
        return {"means": means, "matrix": r(np.cov(X))}
    if mistake == "wrong_divisor":
        d = 1 if standardize else generator.choice([x for x in (1, n, n - 1) if x != d])
    if mistake == "wrong_scaling" and d == 1:
        d = n - 1
    sd_divisor = problem.by if mistake == "wrong_divisor" else d
    if mistake == "mixed_sd":
        sd_divisor = 2 * n - 1 - d
    centred = X - means
    scatter = q(centred[:, :, None] * centred[:, None, :]).sum(axis=0)
    if mistake == "not_centered":
        scatter, centred = X.T @ X, X
    elif mistake == "shift_without_n":
        scatter = X.T @ X - q(np.outer(means, means))
    elif method == "shift":
        scatter = X.T @ X - q(n * np.outer(means, means))
    S = r(scatter / d)
    if standardize:
        sds = r(np.sqrt(q(np.diag(scatter) / sd_divisor)))
        S, centred = r(S / np.outer(sds, sds)), q(centred / sds)
    if mistake == "cross_term_sign":
        S = S * (2 * np.eye(size) - 1)
    steps = {"means": means, "matrix": S}

    if mistake == "rounded_too_early":
        S = S.round()
    values = eigenvalues(S, r, mistake == "determinant_sign") if S.any() else None
    if values is None:
        return steps
    values = values[::-1] if mistake == "unsorted" else values
    V = np.array([vector(S, value, r, generator) for value in values])
    V = V * np.array([[generator.choice((-1, 1))] for _ in values])
    match mistake:
        case "swapped_vectors":
            V[[0, 1]] = V[[1, 0]]
        case "entry_sign":
            V[0, generator.randrange(size)] *= -1
        case "not_normalized":
            V = r([v / v[generator.choice(np.flatnonzero(abs(v) > 0.05))] for v in V])
        case "loadings":
            V = r(V * np.sqrt(abs(values))[:, None])
        case "rows_for_columns":
            V = V.T
        case "zero_vector":
            V = 0 * V
    points = X if mistake == "uncentered_scores" else centred
    return steps | {
        "eigenvalues": values,
        **{f"v{k + 1}": v for k, v in enumerate(V)},
        "explained": r(values[0] / values.sum()),
        "scores": r(q(points * V[0]).sum(axis=1)),
    }


def eigenvalues(S, r, adds):
    """By the quadratic formula or, for more variables, by a calculator from the rounded matrix."""
    if len(S) > 2:
        return r(np.linalg.eigvalsh(S)[::-1])
    trace, q = S.trace(), r.within_a_step
    product = q(S[0, 0] * S[1, 1]) + (1 if adds else -1) * q(S[0, 1] ** 2)
    discriminant = q(trace**2) - 4 * product
    if discriminant <= 0:
        return None
    return r((trace + np.array([1, -1]) * q(np.sqrt(discriminant))) / 2)


def vector(S, value, r, generator):
    """Set one entry to 1, solve all rows but one for the others, and divide by the length."""
    A, size = S - value * np.eye(len(S)), len(S)
    choices = [(row, free) for row in range(size) for free in range(size)]
    minors = [np.delete(np.delete(A, row, 0), free, 1) for row, free in choices]
    strengths = [abs(np.linalg.det(minor)) for minor in minors]
    if not max(strengths):  # a tie, where any axis will do
        return np.eye(size)[generator.randrange(size)]
    # Nobody divides by a number that is mostly rounding.
    usable = [k for k, strength in enumerate(strengths) if strength >= 0.05 * max(strengths)]
    k = generator.choice(usable)
    (row, free), q = choices[k], r.within_a_step
    direction = np.insert(q(np.linalg.solve(minors[k], -np.delete(A, row, 0)[:, free])), free, 1)
    return r(direction / q(np.sqrt(q(direction**2).sum())))


def typed(steps: dict, r: Carry) -> str:
    def text(value):
        if np.ndim(value) == 2:
            return "[" + "; ".join(" ".join(map(text, row)) for row in value) + "]"
        if np.ndim(value):
            return "(" + ", ".join(map(text, value)) + ")"
        return f"{value:.{r.places_for(value)}f}"

    return "\n".join(f"{name} = {text(value)}" for name, value in steps.items())


def tolerances(problem: Exercise, right: dict, name: str) -> np.ndarray:
    """The manual's rule, for values that are written to three places."""
    values, matrix = right["eigenvalues"], right["matrix"]
    scale = {
        "means": problem.rows.std(axis=0, ddof=problem.divisor != "n"),
        "matrix": np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal())),
        "eigenvalues": np.maximum(values, min(2, values[0] / 2)),
        "explained": 1,
        "scores": np.full(len(problem.rows), np.sqrt(values[0])),
    }[name]
    return np.array(0.01 * scale + 0.0005)


def first_moved(problem: Exercise, steps: dict, right: dict) -> str | None:
    """The first step that a mistake moves by three tolerances, if no step before it is in doubt."""
    for name, value in steps.items():
        true = right[name]
        if np.shape(value) != np.shape(true):
            return name
        if name[0] == "v" or name == "scores":
            true = min((true, -true), key=lambda one: abs(one - value).sum())
        if name[0] == "v":
            length = np.linalg.norm(value)
            angle = np.degrees(np.arccos(min(value @ true / length, 1))) if length else 0
            moved = max(abs(length - 1) / 0.012, angle / 1.5)
        else:
            moved = (abs(value - true) / tolerances(problem, right, name)).max()
        if moved >= 3:
            return name
        if moved > 0.01:
            return None
    return None
