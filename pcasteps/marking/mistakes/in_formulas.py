"""Mistakes in the formulas that follow the eigenpairs. Each alters one operand."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from pcasteps.engine.floats import Floats
from pcasteps.engine.quantities import QUANTITIES
from pcasteps.marking.by_definition import by_definition
from pcasteps.marking.run import Run

LOADINGS = ("loadings", "correlations")
REBUILT = ("reconstruction", "new_point_reconstruction")
SUMS_OF_SQUARES = ("singular_values", "squared_error")


def vectors_for_loadings(right: Run) -> Iterator[Run]:
    yield _with(right, LOADINGS, eigenvalues=_one, matrix=_one)


def eigenvalue_for_root(right: Run) -> Iterator[Run]:
    yield _with(right, LOADINGS, eigenvalues=lambda value: value**2)


def loadings_for_correlations(right: Run) -> Iterator[Run]:
    yield _with(right, ("correlations",), matrix=_one)


def variance_for_sd(right: Run) -> Iterator[Run]:
    yield _with(right, ("correlations",), matrix=lambda value: value**2)


def mean_not_added(right: Run) -> Iterator[Run]:
    yield _with(right, REBUILT, means=lambda value: 0)


def divisor_left_out(right: Run) -> Iterator[Run]:
    yield _with(right, SUMS_OF_SQUARES, divisor=_one)


def direction_not_scaled(right: Run) -> Iterator[Run]:
    if along := right.problem.true.problem.along:
        square = float(sum(x * x for x in along))
        yield _with(right, ("variance_along",), matrix=lambda value: value * square)


def singular_values_not_squared(right: Run) -> Iterator[Run]:
    """Taken as the eigenvalues, or only in the shares."""

    def eigenvalues(run: Run) -> Sequence[Floats]:
        return by_definition(QUANTITIES["eigenvalues"], run, {"singular_values": np.sqrt})

    def shares(run: Run) -> Floats:
        roots = np.sqrt(abs(run["eigenvalues"]))
        found: Floats = roots / roots.sum()
        return found

    if "singular_values" in right.problem.true.problem.stated.values:
        yield right.changed(eigenvalues=eigenvalues)
    yield right.changed(
        explained=lambda run: [shares(run), shares(run).cumsum()],
        cumulative=lambda run: [shares(run).cumsum()],
    )


def _one(value: Any) -> int:
    return 1


def _with(right: Run, names: tuple[str, ...], **faults: Callable[[Any], Any]) -> Run:
    def stage(name: str, run: Run) -> Any:
        return by_definition(QUANTITIES[name], run, faults)

    return right.changed(None, **{name: partial(stage, name) for name in names})
