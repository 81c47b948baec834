"""How well the quantities past the eigenvectors are marked, with students simulated in numpy.

Run as `python -m tests.marking.further_rates 200`. Nothing here but `check` is from pcasteps.
"""

import random
import sys
from collections import Counter
from itertools import count

import numpy as np

from pcasteps import check
from tests.marking.students import EXACT, FAMILIES, Carry, exercise

# Each row, and the earlier value in which an error is planted.
ROWS = {
    "centred": "means", "standardized": "sds", "variance_along": "matrix",
    "singular_values": "eigenvalues", "total": "eigenvalues", "cumulative": "total",
    "mean_eigenvalue": "total", "kept": "eigenvalues", "score_covariance": "eigenvalues",
    "loadings": "eigenvalues", "correlations": "loadings", "variable_contributions": "vectors",
    "variable_cos2": "correlations", "slope": "vectors", "intercept": "slope", "angle": "vectors",
    "contributions": "scores", "cos2": "scores", "reconstruction": "scores",
    "residuals": "reconstruction", "squared_error": "eigenvalues", "new_point_scores": "vectors",
    "new_point_reconstruction": "new_point_scores",
    "new_point_distance": "new_point_reconstruction",
}  # fmt: skip
IN_THE_PLANE, SHARE = ("slope", "intercept", "angle"), 0.85
AT_MOST_ONE = ("cumulative", "correlations", "variable_contributions", "variable_cos2")
AT_MOST_ONE += ("contributions", "cos2")


class Question:
    def __init__(self, row, seed):
        self.row, self.random = row, random.Random(f"{row} {seed}")
        size = 2 if row in IN_THE_PLANE else None
        scaled = {"standardized": True, "intercept": False}.get(row)
        family = self.random.choice(list(FAMILIES))
        problems = (exercise(self.random, family, size, scaled) for _ in count())
        self.problem = next(one for one in problems if abs(one.matrix[0, 1]) > 1e-9)
        rows = self.problem.rows
        self.size = rows.shape[1]
        self.kept = self.random.randint(1, self.size - 1)
        self.point = np.array([self.random.choice(column) for column in rows.T])
        self.along = np.array([self.random.choice([-2, -1, 1, 2, 3]) for _ in rows.T])
        self.signs = np.array([[self.random.choice([1, -1])] for _ in rows.T])

    def work(self, carry, planted=None):
        """Each step from the rounded values before it."""
        problem, done, k = self.problem, {}, self.kept

        def step(name, value):
            value = np.clip(value, -1, 1) if name in AT_MOST_ONE else value
            done[name] = carry(_spoilt(name, value, problem) if name == planted else value)
            return done[name]

        mean = step("means", problem.rows.mean(axis=0))
        table = step("centred", problem.rows - mean)
        sd = np.ones(self.size)
        if problem.standardize:
            sd = step("sds", np.sqrt((table**2).sum(axis=0) / problem.by))
            table = step("standardized", table / sd)
        matrix = table.T @ table / problem.by
        matrix = np.where(np.eye(self.size), 1, matrix) if problem.standardize else matrix
        matrix = step("matrix", matrix)
        step("variance_along", self.along @ matrix @ self.along / (self.along @ self.along))
        values, columns = np.linalg.eigh(matrix)
        values = step("eigenvalues", np.maximum(values[::-1], 0))
        vectors = step("vectors", (columns * np.sign(columns[0] + 1e-12)).T[::-1] * self.signs)
        step("singular_values", np.sqrt(problem.by * values))
        total = step("total", values.sum())
        running = step("cumulative", values.cumsum() / total)
        step("mean_eigenvalue", total / self.size)
        step("kept", 1 + (running < SHARE).sum())
        step("score_covariance", np.diag(values))
        loadings = step("loadings", np.sqrt(values)[:, None] * vectors)
        correlations = step("correlations", loadings / np.sqrt(matrix.diagonal()))
        step("variable_contributions", vectors**2)
        step("variable_cos2", correlations**2)
        slope = step("slope", vectors[0, 1] / (vectors[0, 0] or 1e-9))
        step("intercept", mean[1] - slope * mean[0])
        step("angle", np.degrees(np.arctan(slope)))
        scores = step("scores", table @ vectors.T)
        step("contributions", scores**2 / (scores**2).sum(axis=0))
        step("cos2", np.nan_to_num(scores**2 / (table**2).sum(axis=1, keepdims=True)))
        rebuilt = step("reconstruction", mean + sd * (scores[:, :k] @ vectors[:k]))
        step("residuals", problem.rows - rebuilt)
        step("squared_error", problem.by * values[k:].sum())
        new = step("new_point_scores", vectors @ ((self.point - mean) / sd))
        near = step("new_point_reconstruction", mean + sd * (new[:k] @ vectors[:k]))
        step("new_point_distance", np.linalg.norm((self.point - near) / sd))
        return done

    def scale(self, true):
        """The table of scales in docs/checking.md."""
        values, value, rows = true["eigenvalues"], true[self.row], self.problem.rows
        least, roots = min(2, values[0] / 2), np.sqrt(values)
        sds = true.get("sds", np.std(rows, axis=0, ddof=int(self.problem.divisor != "n")))
        floors = {"variance_along": least, "squared_error": self.problem.by * least, "slope": 1}
        floors |= {"singular_values": min(2, value.max() / 2), "new_point_distance": least**0.5}
        floors |= {"total": 0, "mean_eigenvalue": 0}
        own = np.sqrt(np.maximum(values, least))
        scales = {name: np.maximum(abs(value), floor) for name, floor in floors.items()}
        scales |= dict.fromkeys(("centred", "reconstruction", "residuals"), sds)
        scales |= {"new_point_reconstruction": sds, "new_point_scores": roots, "angle": 150}
        scales |= {"loadings": roots[:, None], "score_covariance": np.outer(own, own)}
        scales |= {"intercept": max(abs(true["slope"] * true["means"][0]), sds[1]), "kept": 100 / 3}
        return np.broadcast_to(scales.get(self.row, 1), value.shape)

    def verdict(self, done, carry, names, ask=()):
        row, options = self.row, self.problem.options
        if row == "kept":
            options |= {"keep": SHARE}
        elif row.startswith("new_") or row in ("reconstruction", "residuals", "squared_error"):
            options |= {"components": self.kept}
        options |= {"project": self.point} if row.startswith("new_") else {}
        options |= {"along": self.along} if row == "variance_along" else {}
        lines = [f"{name} = {_typed(done[name], carry)}" for name in names if name != "vectors"]
        if "vectors" in names:
            lines += [f"v{k + 1} = {_typed(v, carry)}" for k, v in enumerate(done["vectors"])]
        report = check(self.problem.rows, "\n".join(lines), ask=[row, *ask], **options)
        return next(item.verdict for item in report.items if item.quantity == row)

    def shown(self, done):
        """The row, and every step before it that this question has."""
        names = list(done)[: list(done).index(self.row) + 1]
        usual = ("means", "sds", "matrix", "eigenvalues", "vectors", "scores")
        on_the_way = {"cumulative": ("total",), "kept": ("total", "cumulative")}
        on_the_way |= {"new_point_distance": ("new_point_scores",), "angle": ("slope",)}
        wanted = (*usual, self.row, ROWS[self.row], *on_the_way.get(self.row, ()))
        return [name for name in names if name in wanted]


def _spoilt(name, value, problem):
    """Far enough to matter, and near enough to be recognisably this data's."""
    value = np.array(value, dtype=float)
    if name == "vectors":
        turn = np.radians(12)
        value[:2] = (
            np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]]) @ value[:2]
        )
    elif name in ("means", "reconstruction", "new_point_reconstruction"):
        value.flat[0] += problem.rows[:, 0].std() / 2
    else:
        value.flat[0] *= 0.7 if name in ("loadings", "correlations", "scores") else 1.2
    return value


def _typed(value, carry):
    if np.ndim(value) == 0:
        return f"{value + 0.0:.{carry.places_for(float(value))}f}"
    joint = "; " if np.ndim(value) == 2 else ", "
    return "[" + joint.join(_typed(one, carry).strip("[]") for one in value) + "]"


def trial(row, seed):
    """Whether each student's mark is what it should be."""
    question, three, two = Question(row, seed), Carry(3), Carry(2)
    true, done = question.work(EXACT), question.work(three)
    names = question.shown(done)
    slipped, at = np.array(done[row], dtype=float), question.random.randrange(true[row].size)
    nearest = (true[row].flat[at], slipped.flat[at])
    by = 3 * (0.01 * question.scale(true).flat[at] + 0.0005)
    is_down = row in AT_MOST_ONE and max(nearest) + by > 1
    slipped.flat[at] = min(nearest) - by if is_down else max(nearest) + by
    slip = done | {row: np.round(slipped) if row == "kept" else slipped}
    planted = question.verdict(question.work(three, ROWS[row]), three, names, [ROWS[row]])
    return {
        "3 places": question.verdict(done, three, names) == "correct",
        "2 places": question.verdict(question.work(two), two, names) == "correct",
        "3 places, alone": question.verdict(done, three, [row]) == "correct",
        "slip caught": question.verdict(slip, three, names) == "wrong",
        "followed": planted in ("correct", "follow_through"),
    }


def rates(row, students):
    found = Counter()
    with np.errstate(all="ignore"):
        for seed in range(students):
            found.update({name: int(is_met) for name, is_met in trial(row, seed).items()})
    return dict(found)


if __name__ == "__main__":
    for name in sys.argv[2:] or ROWS:
        print(name, rates(name, int(sys.argv[1])), flush=True)
