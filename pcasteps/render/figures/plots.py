"""The figures. Shapes and line styles tell things apart, so that they read in greyscale."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pcasteps.engine.stages.result import Result
from pcasteps.engine.trace import Trace
from pcasteps.render.figures.drawing import (
    ACCENT,
    DARK,
    LIGHT,
    add_legend,
    canvas,
    draw_points,
    legible,
    place_labels,
    prepared_points,
)
from pcasteps.render.formats import DisplayOptions
from pcasteps.working.rational import decimal

COMPASS = ("east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast")
MOST_PROJECTED, MOST_LABELLED = 60, 80
MOST_MISTAKES = 8


def axes(trace: Trace, look: DisplayOptions) -> Figure:
    """Two variables: the points, the mean, the principal axes and the projections on the first."""
    figure, plot = canvas(5.6, 4.4)
    truth, names = trace.truth, trace.problem.names
    centre = np.zeros(2) if truth.sds or not truth.means else np.array(truth.means, dtype=float)
    prepared, (first, second) = prepared_points(trace), np.array(truth.eigenvectors, dtype=float)
    points, feet = centre + prepared, centre + np.outer(prepared @ first, first)
    draw_points(plot, points, trace, look)
    if len(points) <= MOST_PROJECTED:
        drops = list(np.stack([points, feet], axis=1))
        plot.add_collection(LineCollection(drops, colors=LIGHT, linewidths=0.8, zorder=1))
        plot.scatter(
            feet[:, 0],
            feet[:, 1],
            s=9,
            color=ACCENT,
            zorder=2,
            label=look.label("figures.projection"),
        )
    if truth.means:
        plot.scatter(
            centre[0],
            centre[1],
            marker="X",
            s=90,
            c="black",
            ec="white",
            zorder=4,
            label=look.label("figures.mean"),
        )
    reach = np.abs(prepared).max()
    pc1, pc2 = (look.label("figures.component", k=k) for k in (1, 2))
    lines = [(centre, first, pc1, "-", ACCENT), (centre, second, pc2, "--", DARK)]
    result = trace.step(Result)
    if result and result.uncentred:
        raw = np.array(result.uncentred.vector, dtype=float)
        nearest = (centre @ raw) * raw
        if np.linalg.norm(nearest - centre) < reach:
            lines.append((nearest, raw, look.label("figures.uncentred"), ":", "black"))
    for through, direction, name, style, colour in lines:
        (x, y), (across, up) = through, reach * direction
        plot.axline((x, y), (x + across, y + up), ls=style, c=colour, lw=1.3, label=name)
    for name, axis in zip(map(legible, names), (plot.xaxis, plot.yaxis), strict=True):
        text = look.label("figures.standardised", name=name) if truth.sds else name
        axis.set_label_text(text, parse_math=False)
    plot.set_aspect("equal", adjustable="datalim")
    plot.margins(0.1)
    add_legend(plot)
    return figure


def angle(trace: Trace, look: DisplayOptions) -> Figure:
    """Two variables: wᵀSw against the angle of w, which peaks at the first component."""
    figure, plot = canvas(5.6, 3.2)
    truth, letters = trace.truth, look.notation.letters
    degrees = np.linspace(0, 180, 361)
    w = np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    plot.plot(degrees, (w * (np.array(truth.matrix, dtype=float) @ w)).sum(axis=0), color=DARK)
    for k, (value, (x, y)) in enumerate(zip(truth.eigenvalues, truth.eigenvectors, strict=True)):
        at = np.degrees(np.arctan2(float(y), float(x))) % 180, float(value)
        plot.scatter(*at, color=ACCENT, zorder=3, clip_on=False)
        name = look.label(
            "figures.peak", letter=letters["eigenvalue"], k=k + 1, angle=f"{at[0]:.0f}"
        )
        side = "left" if at[0] < 15 else "right" if at[0] > 165 else "center"
        plot.annotate(name, at, (0, 12), textcoords="offset points", ha=side)
    plot.set_ylabel(look.label("figures.spread", convention=trace.problem.convention))
    plot.set(xlabel=look.label("figures.angle", letter=letters["trial"]))
    plot.set(xlim=(0, 180), xticks=range(0, 181, 30))
    plot.set_ylim(0, 1.18 * float(truth.eigenvalues[0]))
    return figure


def scree(trace: Trace, look: DisplayOptions) -> Figure:
    """Each component's share as a bar, and the running total as a line."""
    figure, plot = canvas(5.6, 3.2)
    shares = 100 * np.array(trace.truth.shares, dtype=float)
    numbers = np.arange(1, len(shares) + 1)
    plot.bar(numbers, shares, color=LIGHT, edgecolor=DARK, label=look.label("figures.share"))
    plot.plot(
        numbers,
        shares.cumsum(),
        "o-",
        color=ACCENT,
        markersize=4,
        label=look.label("figures.cumulative"),
    )
    plot.set_xlabel(look.label("figures.components"))
    plot.set(ylabel=look.label("figures.percent"), ylim=(0, 105))
    plot.set_xticks(numbers[:: 1 + len(numbers) // 16])
    add_legend(plot)
    return figure


def biplot(trace: Trace, look: DisplayOptions) -> Figure:
    """The raw scores on the first two components, with each variable's entries as an arrow."""
    figure, plot = canvas(6.8, 6.8, layout=None)
    truth, points = trace.truth, trace.problem.points
    assert points
    entries = np.array(truth.eigenvectors[:2], dtype=float).T
    scores = prepared_points(trace) @ entries
    reach = 1.15 * np.abs(scores).max()
    stretch = 0.72 * reach / np.abs(entries).max()
    tips = stretch * entries
    plot.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    scale: Any = (lambda score: score / stretch, lambda entry: entry * stretch)
    top = plot.secondary_xaxis("top", functions=scale)
    right = plot.secondary_yaxis("right", functions=scale)
    sides = ((plot.xaxis, top.xaxis), (plot.yaxis, right.yaxis))
    for k, (of_scores, of_entries) in enumerate(sides, 1):
        percent = look.notation.numerals(decimal(100 * truth.clean(truth.shares[k - 1]), 1))
        of_scores.set_label_text(look.label("figures.score", k=k, percent=percent))
        letter = look.notation.letters["vector"]
        of_entries.set_label_text(look.label("figures.entry", letter=letter, k=k), color=ACCENT)
    draw_points(plot, scores, trace, look, size=12)
    for tip in tips:
        arrow = {"arrowstyle": "-|>", "color": ACCENT, "shrinkA": 0, "shrinkB": 0, "lw": 1.3}
        plot.annotate("", tuple(tip), (0, 0), arrowprops=arrow)
    if points.classes:
        add_legend(plot, beside=1.12)

    figure.draw_without_rendering()  # the labels are placed by where things are on the page
    lines = [np.array([(0, 0), tip]) for tip in tips]
    angles = np.degrees(np.arctan2(tips[:, 1], tips[:, 0]))
    outwards = [COMPASS[round(angle / 45) % 8] for angle in angles]
    size = 10 if len(tips) <= 12 else 8
    for name in place_labels(plot, points.names, tips, lines, size, ACCENT, outwards):
        name.set_bbox({"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0})
        (start, low), (end, high) = plot.transData.inverted().transform(name.get_window_extent())
        lines += [np.array([(start, y), (end, y)]) for y in np.linspace(low, high, 4)]
    if points.labels and points.n <= MOST_LABELLED:
        place_labels(plot, points.labels, scores, lines, 7, "black")
    return figure


PLOTS: dict[str, Callable[[Trace, DisplayOptions], Figure]] = {
    plot.__name__: plot for plot in (axes, angle, scree, biplot)
}


def chart(
    first_errors: Mapping[str, int], mistakes: Mapping[str, int], look: DisplayOptions
) -> Figure:
    """Bars for the step at which students first went wrong, and for the commonest mistakes."""
    mistakes = dict(list(mistakes.items())[:MOST_MISTAKES])
    rows = max(len(first_errors), len(mistakes))
    figure = Figure((7.2, 1.2 + 0.32 * rows))
    figure.subplots_adjust(left=0.12, right=1, wspace=0.7)  # saving trims the margins
    FigureCanvasAgg(figure)
    panels = (("figures.first_error", first_errors, DARK), ("figures.mistake", mistakes, ACCENT))
    for k, (title, counts, colour) in enumerate(panels, 1):
        plot = figure.add_subplot(1, 2, k)
        names = [look.label("figures.bar", id=name) for name in counts]
        plot.bar_label(plot.barh(names, list(counts.values()), color=colour), padding=3)
        plot.set(title=look.label(title), xlabel=look.label("figures.students"))
        plot.set_ylim(rows - 0.5, -0.5)
        plot.set_xlim(0, 1.15 * max(1, *counts.values(), 1))
        plot.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        plot.spines[["top", "right"]].set_visible(False)
    return figure
