"""The lettered parts of a question: the room that each needs, and the working under it."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from statistics import fmean
from string import ascii_lowercase
from typing import Any, NamedTuple

from pcasteps.engine.agenda import Agenda
from pcasteps.engine.problem import Problem
from pcasteps.engine.quantities import QUANTITIES, quantity, sources
from pcasteps.engine.quantity import Quantity
from pcasteps.engine.trace import Trace
from pcasteps.render.documents import solution_context, worded
from pcasteps.render.formats import DisplayOptions
from pcasteps.render.wording.outline import Block, Heading, Passage
from pcasteps.render.wording.reader import block

# Lines of handwriting. Any other quantity takes one for each of its numbers.
LINES_FOR_A_NUMBER = {"covariance": 3, "matrix": 3, "polynomial": 2, "eigenvalues": 3, "vectors": 4}
LINES_FOR_AVERAGE_MARKS, FEWEST_LINES, MOST_LINES = 3, 2, 28  # the most leaves room on its page


class Part(NamedTuple):
    """One asked quantity. It has room for so many `lines` of working."""

    letter: str
    name: str
    marks: float
    lines: int


def letter(index: int) -> str:
    """
    >>> [letter(k) for k in (0, 25, 26, 27)]
    ['a', 'z', 'aa', 'bb']
    """
    rounds, k = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[k] * (rounds + 1)


def lettered(asked: Mapping[str, float], problem: Problem) -> list[Part]:
    """A part's room is for its own numbers and for those of any step that it is the first to need.
    One with more marks than the others has room in proportion to them, if that is more."""
    given = frozenset(name for name, row in QUANTITIES.items() if row.is_given(problem))
    done, average, parts = set(given), fmean(asked.values()), []
    for k, (name, marks) in enumerate(asked.items()):
        row = quantity(name)
        needed = [QUANTITIES[source] for source in sources(row.stage, given) - done]
        steps = [one for one in needed if one.is_usual and one.work and one.has_stage(problem)]
        done |= {row.stage, *(one.name for one in steps)}
        lines = sum(_lines(one, problem) for one in (row, *steps))
        lines = max(lines, ceil(LINES_FOR_AVERAGE_MARKS * marks / average), FEWEST_LINES)
        parts.append(Part(letter(k), name, marks, min(lines, MOST_LINES)))
    return parts


def _lines(row: Quantity, problem: Problem) -> int:
    return LINES_FOR_A_NUMBER.get(row.stage, 1) * len(row.entries(problem))


class Working:
    """Puts each step of a solution under the first part that needs it.

    Where one step serves several parts, its template says `turn_to` the next quantity.
    """

    def __init__(self, names: Sequence[str], look: DisplayOptions):
        self.names, self.look = names, look
        self._needs: dict[Sequence[str], dict[str, Mapping[str, int]]] = {}

    def by_part(self, trace: Trace, style: str, is_divided: bool) -> dict[str, Passage]:
        """By the part's quantity, with the opening under "". Steps keep their headings only where
        a part has more than two."""
        found: dict[str, list[list[Block]]] = {name: [] for name in ("", *self.names)}
        context = solution_context(trace, style) | {"is_excerpt": True}
        if is_divided:
            context["turn_to"] = lambda name: block(Passage((), about=name))
        part = ""
        for step, row in zip(trace.steps, trace.worked_for, strict=True):
            part = (row and self._first_to_need(row, trace)) or part
            blocks = worded("steps.j2", self.look, **context, steps=[step])
            for owner, passage in self._divided(blocks, part, trace).items():
                found[owner] += [passage] if passage else []
        return {name: Passage(list(_joined(steps))) for name, steps in found.items()}

    def _divided(self, blocks: Sequence[Any], part: str, trace: Trace) -> dict[str, list[Block]]:
        """What no part needs is left out."""
        passages: dict[str, list[Block]] = {part: (passage := [])}
        for one in blocks:
            if isinstance(one, Passage):
                owner = self._first_to_need(one.about, trace)
                passage = passages.setdefault(owner, []) if owner else []
            else:
                passage.append(one)
        return passages

    def _first_to_need(self, name: str, trace: Trace) -> str | None:
        if trace.worked_for not in self._needs:  # variants with the same steps have the same needs
            needs = {part: Agenda(trace.truth, [part]).components for part in self.names}
            self._needs[trace.worked_for] = dict(needs)
        row = quantity(name)
        for part, components in self._needs[trace.worked_for].items():
            if components.get(row.stage, 0) > (row.component or 0):
                return part
        return None


def _joined(steps: Sequence[Sequence[Block]]) -> Iterator[Block]:
    for blocks in steps:
        yield from blocks[1:] if len(steps) <= 2 and isinstance(blocks[0], Heading) else blocks
