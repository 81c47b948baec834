"""The chart in a class's summary."""

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pcasteps.marking.tally import SEVERAL, UNKNOWN, Tally
from pcasteps.render.canvas import ACCENT, DARK

MOST_MISTAKES = 8
_NAMES = {SEVERAL: "more than one fits", UNKNOWN: "no known mistake", "explained": "share"}


def chart(tally: Tally) -> Figure:
    """Bars for the step at which students first went wrong, and for the commonest mistakes."""
    mistakes = dict(list(tally.mistakes.items())[:MOST_MISTAKES])
    rows = max(len(tally.first_errors), len(mistakes))
    figure = Figure((7.2, 1.2 + 0.32 * rows))
    figure.subplots_adjust(left=0.12, right=1, wspace=0.7)  # saving trims the margins
    FigureCanvasAgg(figure)
    panels = (("First error", tally.first_errors, DARK), ("Mistake", mistakes, ACCENT))
    for k, (title, counts, colour) in enumerate(panels, 1):
        plot = figure.add_subplot(1, 2, k)
        names = [_NAMES.get(name, name.replace("_", " ")) for name in counts]
        plot.bar_label(plot.barh(names, list(counts.values()), color=colour), padding=3)
        plot.set(title=title, xlabel="students", ylim=(rows - 0.5, -0.5))
        plot.set_xlim(0, 1.15 * max(1, *counts.values(), 1))
        plot.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        plot.spines[["top", "right"]].set_visible(False)
    return figure
