"""The wrong answers that common mistakes give on one exercise."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import isfinite
from typing import NamedTuple

import numpy as np

from pcasteps.engine.problem import Convention, Problem
from pcasteps.engine.quantities import quantity, sources, vector_name
from pcasteps.engine.truth import keeps_the_sign_rule, leading_entry
from pcasteps.exercises.entries import Entry
from pcasteps.mistakes.catalogue import MISTAKES
from pcasteps.mistakes.run import Array, Direction, Run, Stopped

# The mistakes worth a line in a key, and how many of each one's forms.
PREDICTABLE = {
    "not_centered": 1,
    "wrong_divisor": 2,
    "shift_without_n": 1,
    "cross_term_sign": 1,
    "determinant_sign": 1,
    "unsorted": 1,
    "swapped_vectors": 1,
    "entry_sign": 1,
    "not_normalized": 1,
    "uncentered_scores": 1,
}
WHEN_STANDARDISED = {"wrong_scaling": 1, "mixed_sd": 1}
SHOWN = 2  # after two wrong quantities a marker knows the cause, and follows through

IsWrong = Callable[[str, Sequence[float]], bool]


class Pitfall(NamedTuple):
    """`values` are the first asked quantities that the mistake changes, entry by entry."""

    mistake: str
    divisor: str
    values: Mapping[str, Sequence[float]]

    @property
    def cause(self) -> str:
        return self.divisor if self.mistake == "wrong_divisor" else self.mistake


def pitfalls(
    problem: Problem, right: Run, asked: Mapping[str, Sequence[Entry]], is_wrong: IsWrong
) -> list[Pitfall]:
    scaling = WHEN_STANDARDISED if problem.convention.standardize else {}
    divisors = {1: "none", problem.n: "n", problem.n - 1: "n-1"}
    found = []
    with np.errstate(all="ignore"):
        for id, forms in (PREDICTABLE | scaling).items():
            later = {name: parts for name, parts in asked.items() if _is_spoilt(name, id)}
            for run in islice(MISTAKES[id].runs(right), forms if later else 0):
                worked = _worked(run, later, problem.convention)
                if changed := dict(islice((one for one in worked if is_wrong(*one)), SHOWN)):
                    found.append(Pitfall(id, divisors[run.problem.divisor], changed))
    return found


def _is_spoilt(name: str, mistake: str) -> bool:
    stage = quantity(name).stage
    return any(one == stage or one in sources(stage) for one in MISTAKES[mistake].stages)


def _worked(
    run: Run, asked: Mapping[str, Sequence[Entry]], convention: Convention
) -> Iterator[tuple[str, list[float]]]:
    with suppress(Stopped):  # a faulty run may stop, as at a complex root
        for name, entries in asked.items():
            row = quantity(name)
            if row.component is not None:
                whole = _vector(run, row.component, convention)
            elif row.has_free_sign:
                whole = run[name] @ _vector(run, 0, convention)[:, None]
            else:
                whole = run[name]
            values = [float(whole[entry.at]) for entry in entries]
            if not isfinite(sum(values)):
                return
            yield name, values
            if name == "eigenvalues" and min(values) < -1e-6:
                return  # nobody goes on from a negative variance


def _vector(run: Run, component: int, convention: Convention) -> Array:
    """By the sign rule. A vector of no set length has 1 as its leading entry."""
    if not (ways := run.ways(vector_name(component))):
        raise Stopped
    way: Direction = ways[0]
    entries = way.basis[0].round(9).tolist()
    scale = 1 / abs(leading_entry(entries, convention)) if way.length is None else way.length
    sign = 1 if keeps_the_sign_rule(entries, component + 1, convention) else -1
    turned: Array = way.basis[0] * (sign * scale)
    return turned
