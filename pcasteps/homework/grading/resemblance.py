"""Which variant a student's answers fit, whichever they were given."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pcasteps.answers.sheet import AnswerSheet
from pcasteps.engine.floats import Floats
from pcasteps.engine.known import Lacking
from pcasteps.engine.quantities import quantity
from pcasteps.engine.truth.values import Truth, truth_of
from pcasteps.homework.exercises.exercise import numbers
from pcasteps.homework.question import Entry, entries
from pcasteps.homework.variants import Homework, Variant

NEAR, NEAR_SHARE = 0.021, 0.0051
ENOUGH = 3


class Resemblance:
    """Every variant's answers side by side. A variant is solved only if it comes into question."""

    def __init__(self, homework: Homework):
        self.homework, self.variants = homework, homework.distinct
        self.entries, count = entries(homework.asked, homework.plan.sample()), len(self.variants)
        rows = [list(map(numbers, one.rows)) for one in self.variants if count > 1 and one.rows]
        self.means = np.array(rows, dtype=float).mean(axis=1) if rows else None
        self.true = {name: np.zeros((count, len(parts))) for name, parts in self.entries.items()}
        self.is_solved = np.zeros(count, dtype=bool)

    def best(self, sheet: AnswerSheet) -> Variant | None:
        """The one variant that agrees with the means, and with more answers than any other."""
        found = {name: _values(sheet, parts) for name, parts in self.entries.items()}
        given = {name: values for name, values in found.items() if values is not None}
        among = np.arange(len(self.variants))
        if self.means is not None and "means" in given:
            among = among[(abs(self.means - given["means"]) <= NEAR).all(1)]
        if len(given) < 2 or not len(among):
            return None
        self._solve(among[~self.is_solved[among]].tolist())
        agreeing: dict[str, Any] = {}
        for name, values in given.items():
            kind = quantity(name).stage  # one vector all but fixes the rest
            agreeing[kind] = agreeing.get(kind, False) | self._fits(name, values, among)
        # The means, a direction or a share often agree by chance, so the others count twice.
        counts = np.zeros(len(among))
        for kind, fits in agreeing.items():
            counts[fits] += 2 if quantity(kind).is_distinctive else 1
        best, *rivals = among[counts == counts.max()].tolist()
        return None if rivals or counts.max() < ENOUGH else self.variants[best]

    def _fits(self, name: str, values: Floats, among: Any) -> Any:
        """For each of these variants, whether its answer is the one given."""
        row, true = quantity(name), self.true[name][among]
        near = NEAR_SHARE if row.most == 1 else NEAR
        same = abs(true - values) <= near
        if not row.has_free_sign:
            return same.all(1)
        # Each component may point either way, whichever way the others do.
        opposite = abs(true + values) <= near
        components = np.array([row.component_of(entry.at) for entry in self.entries[name]])
        masks = (components == k for k in set(components))
        return np.all([same[:, its].all(1) | opposite[:, its].all(1) for its in masks], axis=0)

    def _solve(self, indices: Sequence[int]) -> None:
        for k in indices:
            truth = truth_of(self.homework.problem(self.variants[k]))
            for name, parts in self.entries.items():
                self.true[name][k] = [_true(truth, entry) for entry in parts]
            self.is_solved[k] = True


def _true(truth: Truth, entry: Entry) -> float:
    """One that has no value agrees with nothing."""
    try:
        value = quantity(entry.quantity).true(truth, entry.at)
    except Lacking:
        value = None
    return np.nan if value is None else float(value)


def _values(sheet: AnswerSheet, parts: Sequence[Entry]) -> Floats | None:
    reported = sheet.reported.get(parts[0].quantity)
    given = reported.entries if reported else {}
    if quantity(parts[0].quantity).is_symmetric:
        given = {at[::-1]: one for at, one in given.items()} | dict(given)
    written = [given.get(entry.at) for entry in parts]
    values = [float(one.value) for one in written if one]
    return np.array(values) if len(values) == len(parts) else None
