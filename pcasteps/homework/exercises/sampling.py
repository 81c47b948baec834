"""Each student's own rows of the teacher's table."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from numpy.random import RandomState

from pcasteps.engine.floats import Floats
from pcasteps.errors import OptionError
from pcasteps.homework.exercises import soundness
from pcasteps.homework.exercises.exercise import Exercise, Rows, numbers
from pcasteps.homework.exercises.plan import Plan
from pcasteps.homework.exercises.pleasant import spectra

BATCH, MOST_SETBACKS = 200, 25  # draws in a batch, and batches in a row that may find nothing


def samples(
    plan: Plan, asked: Collection[str], count: int, random: RandomState, issued: Sequence[Exercise]
) -> list[Exercise]:
    """`count` sound sets of rows, whose matrices are unlike each other and those already issued."""
    assert plan.own
    rows, labels = plan.own.rows, plan.own.labels
    table = _in_floats(rows)
    seen = {_likeness(_in_floats(one.rows).T, plan) for one in issued}
    found: list[Exercise] = []
    faults: Counter[str] = Counter()
    setbacks = 0
    while setbacks < MOST_SETBACKS:
        setbacks += 1
        draws = np.sort([random.choice(len(rows), plan.size, replace=False) for _ in range(BATCH)])
        for chosen in _sound(draws, table, plan, asked, faults):
            if (likeness := _likeness(table[chosen].T, plan)) in seen:
                faults["alike"] += 1
                continue
            seen.add(likeness)
            names = tuple(labels[i] for i in chosen) if labels else ()
            found.append(Exercise(tuple(rows[i] for i in chosen), names))
            setbacks = 0
            if len(found) == count:
                return found
    ((fault, _),) = faults.most_common(1)
    counts = {"found": len(found) + len(issued), "needed": count + len(issued)}
    raise OptionError("homework.too_few_samples", plan=plan, fault=fault, **counts)


def _sound(
    draws: np.ndarray, table: Floats, plan: Plan, asked: Collection[str], faults: Counter[str]
) -> np.ndarray:
    """The draws that pass. Each of the others is counted under the first test that it fails."""
    all_vary = np.ptp(table[draws], axis=1).all(axis=1)
    faults["constant"] += int((~all_vary).sum())
    draws = draws[all_vary]
    tables = table[draws].transpose(0, 2, 1)
    _, values, vectors = spectra(tables, plan)
    good = np.ones(len(draws), dtype=bool)
    for fault, passes in {
        "tie": soundness.has_no_near_tie(values, plan, asked),
        "sign": soundness.has_clear_signs(values, vectors, plan, asked),
        "flat": (values[:, -1] > soundness.ZERO * values[:, 0]) | ("condition_number" not in asked),
        "choice": soundness.has_a_clear_choice(values, plan, asked),
    }.items():
        faults[fault] += int((good & ~passes).sum())
        good &= passes
    return np.asarray(draws[good])


def _in_floats(rows: Rows) -> Floats:
    return np.array([numbers(row) for row in rows], dtype=float)


def _likeness(table: Floats, plan: Plan) -> tuple[str, ...]:
    """The matrix, to six figures of its standard deviations and six places of its correlations."""
    centred = table - table.mean(axis=1, keepdims=True) if plan.convention.center else table
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    cosines = ((centred / lengths) @ (centred / lengths).T).round(6) + 0.0  # never −0.0
    return tuple(f"{x:.6g}" for x in (*lengths.flat, *cosines.flat))
