"""The record of a worked problem, which holds no prose and no markup."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeVar

from pcasteps.engine.precision import Precision
from pcasteps.engine.problem import Problem
from pcasteps.engine.symbols import Symbols
from pcasteps.engine.truth.values import Truth


class Step(Protocol):
    """A record that a stage makes. The template `steps/<id>.j2` words it."""

    @property
    def id(self) -> str: ...


S = TypeVar("S", bound=Step)


class Trace(NamedTuple):
    """`kept` is the number of components that the working projects on, if it does."""

    truth: Truth
    symbols: Symbols
    precision: Precision
    steps: tuple[Step, ...]
    kept: int | None
    exact_asked: bool
    asked: Sequence[str] = ()  # by name or by an option
    worked_for: Sequence[str] = ()  # each step's row in the table of quantities, if it has one

    @property
    def problem(self) -> Problem:
        return self.truth.problem

    def step(self, kind: type[S]) -> S | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    def has_step(self, *ids: str) -> bool:
        return any(step.id in ids for step in self.steps)

    @property
    def constant(self) -> list[int]:
        """The variables that never change."""
        return [j for j, row in enumerate(self.truth.covariance) if not row[j]]

    @property
    def repeated(self) -> list[list[int]]:
        """The numbers of the components that share an eigenvalue, for each one that is shared."""
        return [[k + 1 for k in group] for group in self.truth.groups if len(group) > 1]

    @property
    def hidden_signs(self) -> list[int]:
        """The numbers of the components that seem to break the sign rule, as they are printed."""
        numbers = range(1, self.problem.size + 1)
        return [k for k in numbers if self.truth.hides_sign(k, self.precision.digits)]

    @property
    def close(self) -> list[tuple[int, int]]:
        """The numbers of neighbouring eigenvalues that differ, but by less than one percent."""
        pairs = enumerate(pairwise(self.truth.eigenvalues), 1)
        starts = {group.start for group in self.truth.groups}
        return [(k, k + 1) for k, (a, b) in pairs if k in starts and 100 * (a - b) < a]
