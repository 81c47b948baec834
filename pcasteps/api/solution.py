"""A worked solution."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from pcasteps.api.document import Document
from pcasteps.api.looks import LookOptions, look_for
from pcasteps.engine.posing import check_choice
from pcasteps.engine.trace import Step, Trace
from pcasteps.render import as_json, figures
from pcasteps.render.blanks import blanked
from pcasteps.render.documents import Look, solution_context, worded
from pcasteps.render.latex_macros import latex_macros
from pcasteps.render.outline import Block
from pcasteps.render.scripts import script

if TYPE_CHECKING:
    import numpy
    from matplotlib.figure import Figure

    Array = numpy.typing.NDArray[numpy.float64]


class Solution(Document):
    """The working, and the unrounded results as numpy arrays. What a problem lacks is None.

    >>> from pcasteps import solve
    >>> solution = solve(points="(1,2) (3,4) (5,6)", divisor="n-1")
    >>> solution.eigenvalues
    array([8., 0.])
    >>> solution.render("latex").splitlines()[0]
    '\\\\documentclass[11pt]{article}'
    """

    def __init__(self, trace: Trace, style: str = "worked", code: str | None = None):
        self.trace, self.style, self.code = trace, style, code

    @property
    def steps(self) -> tuple[Step, ...]:
        """The recorded steps, each with an `id`."""
        return self.trace.steps

    @property
    def variables(self) -> tuple[str, ...]:
        return self.trace.problem.names

    @property
    def answers(self) -> dict[str, Any]:
        """The answers as the decimals that are printed."""
        return as_json.answers(self.trace)

    @property
    def means(self) -> "Array | None":
        return _array(means) if (means := self.trace.truth.means) else None

    @property
    def matrix(self) -> "Array":
        """The matrix that is analysed: scatter, covariance or correlation."""
        return _array(self.trace.truth.matrix)

    @property
    def eigenvalues(self) -> "Array":
        return _array(self.trace.truth.eigenvalues)

    @property
    def components(self) -> "Array":
        """The unit eigenvectors, one in each row."""
        return _array(self.trace.truth.eigenvectors)

    @property
    def explained_ratio(self) -> "Array":
        return _array(self.trace.truth.shares)

    @property
    def scores(self) -> "Array | None":
        """A row for each point, and a column for each component that is kept."""
        truth = self.trace.truth
        return self._rows(truth.all_scores(self.trace.truth.kept)) if truth.problem.points else None

    @property
    def reconstruction(self) -> "Array | None":
        """The points, rebuilt from the components that are kept."""
        truth, kept = self.trace.truth, self.trace.truth.kept
        return (
            self._rows(truth.all_reconstructions(kept)) if kept and truth.problem.points else None
        )

    def plot(
        self, name: str | None = None, notation: str | Mapping[str, str] | None = None
    ) -> "Figure":
        """A matplotlib figure: "axes", "biplot", "scree" or "angle", or the first that applies."""
        possible = figures.possible(self.trace)
        check_choice("For this problem, the plot", name, (*possible, None))
        return figures.draw(name or possible[0], self.trace, look_for(notation=notation).notation)

    def to_dict(self) -> dict[str, Any]:
        return as_json.solution(self.trace)

    def __repr__(self) -> str:
        return f"<Solution for {len(self.variables)} variables, in {len(self.steps)} steps>"

    def _look(self, format: str, options: LookOptions) -> Look:
        look = look_for(format, **options)
        ids = [step.id for step in self.steps] + ["code"] * bool(self.code)
        # Where the eigenvalues and eigenvectors are quoted, they share one step.
        merged = dict.fromkeys(("eigenvalues", "eigenvectors"), "eigenpairs")
        steps = tuple(merged.get(id, id) if "eigenpairs" in ids else id for id in look.steps)
        for id in steps:
            check_choice("For this solution, --steps", id, ids)
        return look._replace(steps=steps)

    def _content(self, look: Look, figures: bool) -> str | bytes:
        return latex_macros(self.trace, look) if look.macros else super()._content(look, figures)

    def _outline(self, look: Look) -> list[Block]:
        # A script may hold the matrix, and would print the answers.
        has_script = look.shows("code") and not look.blanks
        listing = has_script and self.code and script(self.trace, self.code, look.templates)
        steps = [step for step in self.steps if look.shows(step.id)]
        context = solution_context(self.trace, self.style)
        blocks = worded("solution.j2", look, **context, steps=steps, script=listing)
        return blanked(blocks, self.trace) if look.blanks else blocks

    def _figures(self, look: Look) -> Mapping[str, "Figure"]:
        names = [] if look.blanks or look.macros else figures.included(self.trace)
        return {
            name: figures.draw(name, self.trace, look.notation)
            for name in names
            if look.shows(figures.step_of(name))
        }

    def _rows(self, columns: Iterable[list[int]]) -> "Array":
        unit = 10**self.trace.truth.sure
        return _array([[whole / unit for whole in column] for column in columns]).T


def _array(values: Any) -> "Array":
    import numpy

    return numpy.array(values, dtype=float)
