"""What the figures share: colours, the points, the legend, and labels that keep clear."""

from collections.abc import Sequence
from functools import cache
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text
from matplotlib.ticker import ScalarFormatter

from pcasteps.engine.floats import Floats, in_floats
from pcasteps.engine.trace import Trace
from pcasteps.render.figures import image
from pcasteps.render.formats import DisplayOptions

DARK, ACCENT, LIGHT = "#1b3a5c", "#b5401d", "#9a9a9a"
MARKERS, FILLS = "o^sDvP<>hp*", (DARK, "white", LIGHT)
MOST_DRAWN_SHARP, LONGEST_LABEL = 2000, 28


class NotebookFigure(Figure):
    """A notebook shows a plain figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        return image(self, ".png")


def canvas(width: float, height: float, layout: Any = "constrained") -> tuple[Figure, Axes]:
    figure = NotebookFigure((width, height), layout=layout)
    FigureCanvasAgg(figure)
    return figure, figure.subplots()


def prepared_points(trace: Trace) -> Floats:
    """The points as the matrix sees them."""
    problem = in_floats(trace.truth)
    points = problem.centred[0] if problem.center else problem.centred[0] + problem.means
    return points / problem.sds if problem.standardize else points


def draw_points(
    plot: Axes, at: Floats, trace: Trace, look: DisplayOptions, size: float = 32
) -> None:
    """The points, with a marker for each class if there are few enough classes to tell apart."""
    assert trace.problem.points
    classes: Sequence[str] = trace.problem.points.classes or ()
    if not 0 < len(set(classes)) <= len(MARKERS):
        classes = [look.label("figures.point")] * len(at)
    is_many = len(at) > MOST_DRAWN_SHARP
    for name, marker, fill in zip(dict.fromkeys(classes), MARKERS, cycle(FILLS), strict=False):
        across, up = at[[mine == name for mine in classes]].T
        plot.scatter(
            across,
            up,
            s=3 if is_many else size,
            marker=marker,
            facecolors=fill,
            edgecolors=DARK,
            linewidths=0.7,
            zorder=3,
            rasterized=is_many,
            label=" " + legible(name),  # matplotlib hides a label that starts with _
        )


def add_legend(plot: Axes, beside: float = 1.01) -> None:
    legend = plot.legend(loc="upper left", bbox_to_anchor=(beside, 1), frameon=False, fontsize=9)
    for text in legend.get_texts():
        text.set(text=text.get_text().strip(), parse_math=False)


def use_decimal_commas(figure: Figure) -> None:
    for axis in figure.findobj(Axis):
        axis.set_major_formatter(_CommaFormatter(useOffset=False))


class _CommaFormatter(ScalarFormatter):
    def __call__(self, x: float, pos: int | None = None) -> str:
        return super().__call__(x, pos).replace(".", ",")


def place_labels(
    plot: Axes,
    texts: Sequence[str],
    at: Floats,
    lines: Sequence[Floats],
    size: int,
    colour: str,
    directions: Any = None,
) -> list[Text]:
    """Put each text near its place, clear of all the places, the lines and the other texts."""
    import textalloc

    before = len(plot.texts)
    textalloc.allocate(
        plot,
        at[:, 0],
        at[:, 1],
        [legible(text).replace("$", r"\$") for text in texts],
        x_scatter=at[:, 0],
        y_scatter=at[:, 1],
        x_lines=[line[:, 0] for line in lines],
        y_lines=[line[:, 1] for line in lines],
        textsize=size,
        textcolor=colour,
        linecolor=LIGHT if directions is None else colour,
        linewidth=0.5,
        margin=0.004,
        min_distance=0.007,
        max_distance=0.3,
        nbr_candidates=600,
        direction=directions,
    )
    return list(plot.texts)[before:]


def legible(text: str) -> str:
    """A user's text on one short line, with the code of any character that the font lacks."""
    text = " ".join(text.split())
    if len(text) > LONGEST_LABEL:
        text = text[: LONGEST_LABEL - 1] + "…"
    return "".join(c if ord(c) in _glyphs() else f"[U+{ord(c):04X}]" for c in text)


@cache
def _glyphs() -> frozenset[int]:
    return frozenset(get_font(findfont(FontProperties())).get_charmap())
