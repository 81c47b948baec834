"""How well simulated students are marked. `python -m tests.marking.rates N` prints the rates for N
students of each kind on each family of data."""

import random
import sys
from collections import Counter
from functools import partial

import numpy as np

import pcasteps
from tests.marking.students import (
    FAMILIES,
    Carry,
    exercise,
    first_moved,
    shift_drift,
    tolerances,
    typed,
    work,
)

THREE = Carry(3)
ANYWHERE = """wrong_divisor cross_term_sign wrong_scaling transposed_data unsorted swapped_vectors
entry_sign not_normalized loadings zero_vector uncentered_scores"""
PLANTED = {
    **{name: {"standardize": False} for name in ("not_centered", "shift_without_n")},
    **{name: {} for name in ANYWHERE.split()},
    "rounded_too_early": {"standardize": False},
    "mixed_sd": {"standardize": True},
    "determinant_sign": {"size": 2},
    "rows_for_columns": {"size": 3},
}


class Tally(Counter):
    """Counts of outcomes. `failures` keeps the cases that went wrong, to be looked at."""

    def __init__(self):
        super().__init__()
        self.failures = []

    def count(self, is_good, case, **outcomes):
        self.update(name for name, holds in outcomes.items() if holds)
        self.failures += [] if is_good else [case]


def honest(family, count, carry, **kind):
    """Right work by either method, with every step written down.

    A student whose rounded means move the shift formula by over 5% has, by the rule, rounded too
    early. They are counted apart, and should lose the matrix's mark alone.
    """
    tally = Tally()
    for seed in range(count):
        generator = random.Random(f"{family} {seed}")
        problem, method = exercise(generator, family, **kind), ("deviations", "shift")[seed % 2]
        drift = shift_drift(problem, carry) if method == "shift" else 0
        if drift >= 0.9:  # a variance may come out negative, and nobody goes on from that
            tally.update(["stopped"])
            continue
        steps = work(problem, generator, carry, method=method)
        report = pcasteps.check(problem.rows, text := typed(steps, carry), **problem.options)
        is_full, case = report.score == len(steps), (problem, method, text, report)
        if drift > 0.05:
            tally.count(
                True, case, shifted_far=True, at_most_one_lost=report.score + 1 >= len(steps)
            )
        else:
            tally.count(is_full, case, students=True, full_marks=is_full)
    return tally


def slipped(family, count):
    """One value moved from the truth by three tolerances, alone or after right steps."""
    tally = Tally()
    for seed in range(count):
        generator = random.Random(f"{family} {seed}")
        problem = exercise(generator, family)
        right, steps = work(problem, generator), work(problem, generator, THREE)
        name = generator.choice(list(right))
        earlier = list(right)[: list(right).index(name)] if seed % 2 else []
        steps = {step: steps[step] for step in earlier}
        steps[name] = _with_a_slip(problem, right, name, generator)
        report = pcasteps.check(problem.rows, text := typed(steps, THREE), **problem.options)
        passes = bool(report.items[-1].mark)
        tally.count(not passes, (problem, name, text, report), students=True, passes=passes)
    return tally


def _with_a_slip(problem, right, name, generator):
    value, sign = np.array(right[name]), generator.choice((-1, 1))
    if name[0] != "v":
        at = tuple(generator.randrange(length) for length in value.shape)
        slip = value[at] + sign * 3 * tolerances(problem, right, name)[at]
        value[at] = value[at[::-1]] = slip
        return value
    if generator.random() < 0.25:
        return value * (1 + sign * 3 * 0.012)
    aside = np.array([generator.gauss(0, 1) for _ in value])
    aside -= (aside @ value) * value
    turn = np.radians(3 * 1.5)
    return np.cos(turn) * value + np.sin(turn) * aside / np.linalg.norm(aside)


def mistaken(family, count, partly=False):
    """One planted mistake that moves an answer by three tolerances."""
    tally = Tally()
    for seed in range(count):
        generator, mistake = random.Random(f"{family} {seed}"), list(PLANTED)[seed % len(PLANTED)]
        problem = exercise(generator, family, **PLANTED[mistake])
        exact = work(problem, random.Random(seed), mistake=mistake)
        if not (first := first_moved(problem, exact, work(problem, random.Random(seed)))):
            continue
        steps = work(problem, random.Random(seed), THREE, mistake)
        if partly:
            steps = {name: steps[name] for name in steps if generator.random() < 0.5} or steps
        report = pcasteps.check(problem.rows, text := typed(steps, THREE), **problem.options)
        error = report.marks.first_error
        found = {
            "students": True,
            "caught": bool(error),
            "right_step": report.first_error == first,
            "right_name": bool(error) and error.mistake == mistake,
            "wrong_name": bool(error) and error.mistake not in (mistake, None),
            "a_candidate": bool(error) and mistake in error.candidates,
            "one_mark_lost": report.max_score - report.score == 1,
        }
        is_good = found["a_candidate"] or not error if partly else found["right_name"]
        tally.count(is_good, (problem, mistake, text, report), **found)
    return tally


def invented(family, count):
    """The student's own means, and then another exercise's sheet, or random perpendicular vectors
    after the right eigenvalues. A mark is `unearned` unless the value is this data's by chance."""
    tally = Tally()
    for seed in range(count):
        generator = random.Random(f"{family} {seed}")
        problem = exercise(generator, family)
        right, size = work(problem, generator, THREE), problem.rows.shape[1]
        if seed % 2:
            other = exercise(generator, family, size, problem.standardize)
            steps = work(other._replace(divisor=problem.divisor), generator, THREE)
            kind, made_up = "sheets", [name for name in steps if name not in ("means", "scores")]
            steps = {"means": right["means"]} | {name: steps[name] for name in made_up}
        else:
            axes = np.linalg.qr(np.random.default_rng(seed).normal(size=(size, size)))[0]
            kind, made_up = "vectors", [f"v{k + 1}" for k in range(size)]
            steps = {name: right[name] for name in ("means", "matrix", "eigenvalues")}
            steps |= dict(zip(made_up, axes, strict=True))
        report = pcasteps.check(problem.rows, text := typed(steps, THREE), **problem.options)
        earns = any(i.verdict == "follow_through" for i in report.items if i.quantity in made_up)
        tally.count(not earns, (problem, kind, text, report), **{kind: True, f"{kind}_earn": earns})
    return tally


KINDS = {
    "3 places": partial(honest, carry=Carry(3, throughout=False)),
    "2 places": partial(honest, carry=Carry(2, throughout=False)),
    "3 places throughout": partial(honest, carry=THREE),
    "2 places throughout": partial(honest, carry=Carry(2)),
    "3 places, however few figures": partial(honest, carry=Carry(3, 0, throughout=False)),
    "3 places, however close the eigenvalues": partial(
        honest, carry=Carry(3, throughout=False), apart=1
    ),
    "a slip of three tolerances": slipped,
    "one mistake": mistaken,
    "one mistake, half the steps written": partial(mistaken, partly=True),
    "invented": invented,
}

if __name__ == "__main__":
    for kind, measure in KINDS.items():
        for family in FAMILIES:
            print(f"{kind}; {family}:", dict(measure(family, int(sys.argv[1]))), flush=True)
