"""What part marks give simulated students. `python -m tests.marking.part_rates N` prints it for N
students of each kind."""

import random
import sys

import numpy as np

import pcasteps
from tests.marking.students import FAMILIES, Carry, exercise, tolerances, typed, work

THREE, ASK = Carry(3), "means,matrix,eigenvalues,vectors,explained,scores"


def problems(count):
    """A quarter are standardised. Each comes with its right answers."""
    for seed in range(count):
        generator = random.Random(f"part marks {seed}")
        problem = exercise(generator, list(FAMILIES)[seed % len(FAMILIES)])
        yield generator, problem, work(problem, generator)


def checked(problem, steps, **scheme):
    return pcasteps.check(problem.rows, typed(steps, THREE), ask=ASK, **problem.options, **scheme)


def invented(generator, problem, right):
    """Numbers of the right size, with a correlation matrix's 1s, and means in the data's range."""
    random = np.random.default_rng(generator.randrange(2**32))
    steps = {name: value * random.uniform(0, 2, np.shape(value)) for name, value in right.items()}
    steps["means"] = random.uniform(problem.rows.min(axis=0), problem.rows.max(axis=0))
    steps["matrix"] = np.triu(steps["matrix"]) + np.triu(steps["matrix"], 1).T
    if problem.standardize:
        np.fill_diagonal(steps["matrix"], 1)
    return steps


def another_sheet(generator, problem, right):
    """All that is right for other data of the same kind."""
    low, high = problem.rows.min(axis=0), problem.rows.max(axis=0)
    rows = np.random.default_rng(generator.randrange(2**32)).uniform(low, high, problem.rows.shape)
    return work(problem._replace(rows=rows), generator)


def zeros(generator, problem, right):
    steps = {name: 0 * value + 0 for name, value in right.items()}
    return steps | ({"matrix": np.eye(len(right["means"]))} if problem.standardize else {})


def unearned(make, count):
    """The share of all the marks that these sheets get: marked whole, and with part marks."""
    whole = by_entry = most = 0
    for generator, problem, right in problems(count):
        steps = make(generator, problem, right)
        report = checked(problem, steps, part_marks=True)
        whole, by_entry = whole + checked(problem, steps).score, by_entry + report.score
        most += report.max_score
    return whole / most, by_entry / most


def slipped(count):
    """The share of right sheets with one entry miscopied that lose just that entry's share."""
    exact = 0
    for generator, problem, right in problems(count):
        name = generator.choice(["means", "matrix", "eigenvalues", "scores"])
        value = right[name].copy()
        places = [at for at in np.ndindex(value.shape) if at <= at[::-1]]
        if name == "matrix" and problem.standardize:
            places = [(i, j) for i, j in places if i != j]
        at = generator.choice(places)
        slip = generator.uniform(3, 30) * tolerances(problem, right, name)[at]
        value[at] = value[at[::-1]] = value[at] + generator.choice((-1, 1)) * slip
        report = checked(problem, right | {name: value}, part_marks=True)
        exact += abs(report.max_score - report.score - 1 / len(places)) < 0.0051
    return exact / count


if __name__ == "__main__":
    for make in (invented, another_sheet, zeros):
        print(make.__name__, unearned(make, int(sys.argv[1])), flush=True)
    print("slipped", slipped(int(sys.argv[1])))
