from itertools import combinations

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import pcasteps
from pcasteps.render.figures import included
from tests.samples import AWKWARD_NAMES, EXAM, EXAMPLES, SIX_POINTS, random_rows

pytestmark = pytest.mark.filterwarnings("ignore::pcasteps.LeftOutWarning")


def test_the_axes_figure_shows_points_projections_and_mean_to_equal_scales():
    (plot,) = pcasteps.solve(EXAM).plot().axes
    drawn = {item.get_label().strip(): item.get_offsets() for item in plot.collections}
    centred = np.array(EXAM) - (8, 8.5)
    first = np.linalg.svd(centred)[2][0]
    assert np.allclose(drawn["point"], EXAM)
    assert np.allclose(drawn["mean"], [(8, 8.5)])
    assert np.allclose(drawn["projection"], np.outer(centred @ first, first) + np.array((8, 8.5)))
    assert plot.get_aspect() == 1


def test_the_uncentred_axis_is_drawn_where_the_text_compares_it():
    legend = pcasteps.solve(SIX_POINTS).plot().axes[0].get_legend()
    assert "PC1, uncentred" in [text.get_text() for text in legend.get_texts()]


def test_classes_get_markers_of_their_own():
    legend = pcasteps.solve(EXAMPLES / "clusters.csv").plot().axes[0].get_legend()
    assert {"wild", "farmed"} <= {text.get_text() for text in legend.get_texts()}


def test_the_angle_curve_runs_between_the_eigenvalues():
    heights = pcasteps.solve(EXAM, divisor="n-1").plot("angle").axes[0].lines[0].get_ydata()
    assert (heights.max(), heights.min()) == pytest.approx((30.385, 6.615), abs=0.002)


def test_the_scree_bars_are_the_shares():
    bars = pcasteps.solve([[3, 0], [0, 1]], matrix=True).plot().axes[0].patches
    assert [bar.get_height() for bar in bars] == [75, 25]


def test_the_biplot_labels_every_state_and_none_overlap():
    figure = pcasteps.solve(EXAMPLES / "usarrests.csv", standardize=True, flip=[1, 2]).plot()
    figure.draw_without_rendering()
    plot = figure.axes[0]
    boxes = [text.get_window_extent() for text in plot.texts if text.get_text()]
    assert len(boxes) == 54
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))
    assert np.allclose(plot.collections[0].get_offsets()[0], (-0.97566, -1.12200), atol=1e-5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [2, 9])
def test_names_are_drawn_as_text_with_no_glyph_missing(size):
    names = [r"$\nonsense{$", *AWKWARD_NAMES[:8][::-1]][:size]
    pcasteps.solve(random_rows(5, size), names=names).plot().draw_without_rendering()


@pytest.mark.parametrize(("ending", "image"), [(".md", ".png"), (".tex", ".pdf")])
def test_saving_writes_the_figure_beside_the_document_the_same_each_time(tmp_path, ending, image):
    runs = []
    for _ in range(2):
        pcasteps.solve(EXAM).save(tmp_path / f"week{ending}")
        runs.append((tmp_path / f"week-axes{image}").read_bytes())
    assert runs[0] == runs[1]
    assert f"week-axes{image}" in (tmp_path / f"week{ending}").read_text("utf-8")


THREE = [(1, 2, 3), (4, 1, 7), (2, 8, 1), (5, 5, 6), (9, 3, 2)]


def labels_of(plot):
    return {text.get_text(): text.get_window_extent() for text in plot.texts if text.get_text()}


def tips_of(plot):
    return [text.xy for text in plot.texts if not text.get_text()]


@pytest.mark.parametrize("standardize", [False, True])
def test_the_circle_has_each_variable_at_its_correlations_with_the_scores(standardize):
    solution = pcasteps.solve(THREE, standardize=standardize)
    true = np.corrcoef(np.array(THREE).T, solution.scores.T)[:3, 3:5]
    assert np.allclose(tips_of(solution.plot("circle").axes[0]), true)


def test_the_circle_leaves_out_a_constant_and_needs_centring():
    (plot,) = pcasteps.solve([(1, 5), (2, 5), (4, 5)]).plot("circle").axes
    assert list(labels_of(plot)) == ["x"]
    with pytest.raises(pcasteps.PcaStepsError, match="can't be"):
        pcasteps.solve(EXAM, center=False).plot("circle")


@pytest.mark.parametrize("kept", [1, 2, 3])
def test_the_scores_are_on_a_line_or_on_the_first_two_axes(kept):
    solution = pcasteps.solve(THREE, components=kept, project="(1,2,3)")
    (plot,) = solution.plot("scores").axes
    wanted = np.column_stack([solution.scores, np.zeros(5)])[:, :2]
    assert np.allclose(plot.collections[0].get_offsets(), wanted)
    assert np.allclose(plot.collections[1].get_offsets(), wanted[:1])
    assert sorted(labels_of(plot)) == list("12345")


def test_the_biplot_numbers_its_points_and_keeps_its_words_clear():
    figure = pcasteps.solve(THREE).plot("biplot")
    figure.draw_without_rendering()
    plot = figure.axes[0]
    labels, top = labels_of(plot), plot.child_axes[0].xaxis
    assert set(labels) == {*"12345", "x₁", "x₂", "x₃"}
    for tip in plot.transData.transform(tips_of(plot)):
        assert not any(box.padded(5).contains(*tip) for box in labels.values())
    title = top.label.get_window_extent().padded(5)
    assert not any(title.overlaps(tick.get_window_extent()) for tick in top.get_ticklabels())


@pytest.mark.parametrize(
    ("data", "options", "names"),
    [
        (EXAM, {}, "axes"),
        (THREE, {}, "biplot scree"),
        (EXAM, {"components": 1}, "axes scores"),
        (EXAM, {"project": "(1,2)"}, "axes"),
        (EXAM, {"style": "lecture"}, "axes angle scores points"),
        ([[2, 1], [1, 3]], {"style": "lecture", "matrix": True}, "angle"),
    ],
)
def test_which_figures_a_solution_shows(data, options, names):
    assert included(pcasteps.solve(data, **options).trace) == names.split()


def test_a_lecture_opens_with_the_points():
    html = pcasteps.solve(EXAM, style="lecture").render("html", steps="idea")
    assert html.index("<figure>") < html.index("When variables move together")


def test_a_notebook_shows_a_plot_though_pyplot_was_never_used():
    shown, _ = DisplayFormatter().format(pcasteps.solve(EXAM).plot())
    assert shown["image/png"].startswith(b"\x89PNG")
