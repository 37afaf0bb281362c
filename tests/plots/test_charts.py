import io

import matplotlib.dates as mdates
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import sparse

import tempnet as tn
from tempnet.centrality import supra_centrality
from tests.strategies import random_snapshots

TRIALS = pd.DataFrame({"method": ["ra", "ra", "$x^$", "$x^$"], "auc": [0.5, 0.7, 0.6, 0.9]})


def draw(results, *args, **options):
    ax = tn.plots.comparison(results, *args, ax=Figure().subplots(), **options)
    ax.figure.draw_without_rendering()
    bars, dots = ax.collections
    return dots.get_offsets()[:, 0].tolist(), bars.get_segments()


def test_bars_are_paired_with_the_first_method():
    means, bars = draw(TRIALS)
    assert means == pytest.approx([0.6, 0.75])
    np.testing.assert_allclose(bars[1][:, 0], [0.7, 0.8])


def test_takes_both_evaluation_tables():
    rolling = tn.evaluate(tn.toys.osam_events().snapshots(1), ["recency", "counts"])
    assert draw(rolling, pairs="recurring")[0] == rolling.query("pairs == 'recurring'").auc.tolist()
    folds = tn.cross_validate(nx.karate_club_graph(), "ra", folds=3)
    assert draw(folds, "average_precision")[0] == pytest.approx([folds.average_precision.mean()])


def test_an_unknown_measure_is_refused():
    with pytest.raises(ValueError, match="Choose from: auc"):
        draw(TRIALS, "recall")


def test_each_dataset_gets_a_panel_and_a_readers_method_its_own_colour():
    datasets = {"a": random_snapshots(15, 200, 8), "b": random_snapshots(30, 200, 9)}
    methods = {"oesmnie": "oesmnie", "mine": "counts", "yours": "cn"}
    apart = {name: tn.evaluate(snaps, methods) for name, snaps in datasets.items()}
    together = [tn.evaluate(datasets, methods, by_window=form) for form in (False, True)]
    for results in (*together, pd.concat(apart), pd.concat(apart.values())):
        panels = tn.plots.comparison(results, ax=Figure().subplots(2))
        for ax, table in zip(panels, apart.values(), strict=True):
            bars, dots = ax.collections
            means = dots.get_offsets()[:, 0].tolist()
            assert means == pytest.approx(table.query("pairs == 'all'")["auc"].tolist())
            ends = np.array(bars.get_segments())[:, :, 0]
            assert (ends[:, 0] <= means).all() and (means <= ends[:, 1]).all()
            assert len(np.unique(dots.get_facecolors(), axis=0)) == 3


def drawn(times, window, *, unit=None, drop_empty=False, **options):
    events = tn.Events.from_records([("a", "b", time) for time in times], time_unit=unit)
    snaps = events.snapshots(window, drop_empty=drop_empty)
    ax = tn.plots.activity(snaps, Figure().subplots(), **options)
    ax.figure.draw_without_rendering()
    return ax


def height_at(ax, x):
    return sum(ax.collections[0].get_paths()[0].contains_point((x, y + 0.5)) for y in range(9))


@pytest.mark.parametrize("drop_empty", [False, True])
def test_each_window_is_as_high_as_its_events(drop_empty):
    ax = drawn([0, 0, 1, 2, 7], 2, drop_empty=drop_empty)
    assert [height_at(ax, x) for x in (1, 3, 5, 7)] == [3, 1, 0, 1]
    assert ax.get_xlabel() == "time"


def test_by_index_centres_each_window_on_its_number():
    ax = drawn([10, 10, 70], 20, drop_empty=True, by_index=True)
    assert [height_at(ax, x) for x in (-0.4, 0.4, 0.6, 1.4)] == [2, 2, 1, 1]


def test_dates_are_shown_as_dates():
    ax = drawn(["2024-03-01", "2025-06-30"], "1D")
    assert [str(mdates.num2date(x).date()) for x in ax.get_xlim()] == ["2024-03-01", "2025-07-01"]


def test_a_stopwatch_is_shown_in_a_readable_unit():
    ax = drawn([0, 599], "1h", unit="min")
    assert (ax.get_xlabel(), ax.get_xlim()) == ("time (hours)", (0, 10))


def test_no_snapshots_are_refused():
    with pytest.raises(ValueError, match="no snapshots"):
        tn.plots.activity(tn.toys.osam_events().snapshots(1)[:0])


def test_unix_times_are_dates_here_as_in_describe():
    assert drawn([1_700_000_000, 1_700_500_000], "1D").get_xlabel() == "date (UTC)"


def test_curves_have_bands_method_colours_and_literal_names():
    curve = pd.DataFrame({"size": [1.0, 4.0], "error": [0.0, 0.5]})
    ax = tn.plots.outbreak_curves({"osam": curve, r"$\no$": curve}, Figure().subplots())
    ax.figure.draw_without_rendering()
    assert [text.get_text() for text in ax.get_legend().texts] == ["OSAM", r"\$\no\$"]
    assert ax.lines[0].get_color() == tn.plots.colour("osam")
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1].round(2)) == {1, 3.02, 4.98}


TOY = tn.toys.osam_events().snapshots(1)


@pytest.fixture
def ax():
    return Figure().subplots()


def test_links_and_couplings_together_make_up_the_matrix(ax):
    matrix = tn.supra_adjacency(TOY, "osam")
    assert tn.plots.supra_matrix(matrix, TOY.nodes, ax) is ax
    couplings, links = (image.get_array().filled(0) for image in ax.images)
    np.testing.assert_array_equal(couplings + links, matrix.toarray())
    assert (couplings.max(), len(ax.texts)) == (1, matrix.nnz)


def test_a_matrix_too_large_to_be_dense_is_pooled(ax):
    rows = 20_000_000
    matrix = sparse.coo_array(([7.0], ([rows - 1], [rows - 2])), shape=(rows, rows))
    tn.plots.supra_matrix(matrix, range(20_000), ax)
    assert ax.images[1].get_array()[-1, -1] == 7


@pytest.mark.parametrize("log", [False, True])
def test_the_most_important_nodes_come_first(ax, log):
    table = supra_centrality(TOY)
    tn.plots.centrality_over_time(table, ax, top=3, log=log)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["4", "1", "3"]
    np.testing.assert_array_equal(ax.images[0].get_array(), table.loc[[4, 1, 3]])


def test_no_links_and_a_label_that_looks_like_mathematics():
    snaps = tn.Events.from_records([(r"$\oops$", r"$\oops$", 0)]).snapshots(1)
    figure = Figure()
    left, right = figure.subplots(1, 2)
    tn.plots.supra_matrix(tn.supra_adjacency(snaps), snaps.nodes, left)
    tn.plots.centrality_over_time(supra_centrality(snaps), right, log=True)
    figure.savefig(io.BytesIO(), format="raw")
    assert right.get_yticklabels()[0].get_text() == r"\$\oops\$"


def test_a_matrix_that_does_not_fit_the_nodes_is_refused(ax):
    with pytest.raises(ValueError, match="N = 5"):
        tn.plots.supra_matrix(tn.supra_adjacency(TOY), range(5), ax)


def test_every_named_method_has_a_printed_name_and_a_colour():
    assert {*tn.forecasting.FORECASTERS, *tn.centrality.RANKERS} <= tn.plots.style.METHODS.keys()
