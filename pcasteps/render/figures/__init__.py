"""Which figures a solution has, and their files. matplotlib is imported only to draw one."""

from io import BytesIO
from typing import TYPE_CHECKING

from pcasteps.engine.trace import Trace
from pcasteps.render.formats import DisplayOptions
from pcasteps.render.wording.environment import mistakes_in

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def possible(trace: Trace) -> list[str]:
    """The figures that can be drawn for this problem, the most telling first."""
    has_points, is_flat = bool(trace.problem.points), trace.problem.size == 2
    can = {"axes": has_points and is_flat, "biplot": has_points, "scree": True, "angle": is_flat}
    if not trace.problem.is_solved:
        can = {"scree": len(trace.truth.shares) == trace.problem.size}
    return [name for name, is_possible in can.items() if is_possible]


def included(trace: Trace) -> list[str]:
    """The figures that its document shows."""
    wanted = {"biplot", "scree"} if trace.problem.size > 2 else {"axes"}
    if trace.truth.rank < 2:
        wanted.discard("biplot")  # its second axis would be arbitrary
    wanted.add("angle")
    ids = [step.id for step in trace.steps]
    return [name for name in possible(trace) if name in wanted and step_of(name) in ids]


def step_of(name: str) -> str:
    """The id of the step that shows a figure."""
    return "spread" if name == "angle" else "result"


def draw(name: str, trace: Trace, look: DisplayOptions) -> "Figure":
    from pcasteps.render.figures import drawing, plots

    with mistakes_in(look.templates):
        figure = plots.PLOTS[name](trace, look)
    if look.notation.has_comma:
        drawing.use_decimal_commas(figure)
    return figure


def image(figure: "Figure", ending: str) -> bytes:
    """A figure's file, with no date or random name in it, so that it is the same on every run."""
    from matplotlib import rc_context

    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(ending)
    file = BytesIO()
    with rc_context({"svg.hashsalt": "pcasteps", "pdf.fonttype": 42}):
        figure.savefig(file, format=ending[1:], dpi=150, metadata=undated, bbox_inches="tight")
    return file.getvalue()
