"""Tables and figures go into a paper as they are."""

import io
from itertools import pairwise

import matplotlib.pyplot as plt
import pandas as pd
import pytest
from pypdf import PdfReader

import tempnet as tn

RING = [(f"n{100 + i}", f"n{100 + (i + 1) % 5}", day) for i in range(5) for day in range(4)]
SNAPS = tn.Events.from_records(RING, time_unit="d").snapshots("1D")


def near_ties():
    trials = {"method": list("aabb"), "auc": [0.998781, 0.998783, 0.998786, 0.998789]}
    return tn.plots.comparison(pd.DataFrame(trials), ax=plt.subplots(figsize=(3, 2))[1])


def dated_centralities():
    table = tn.centrality.supra_centrality(SNAPS)
    table.columns = pd.date_range("2024-03-01", periods=4, tz="UTC")
    return tn.plots.centrality_over_time(table, plt.subplots(figsize=(4, 5))[1])


def curves():
    return tn.plots.outbreak_curves({"a": tn.spreading.outbreak_curve(SNAPS, "n100")})


FIGURES = [
    near_ties,
    dated_centralities,
    curves,
    lambda: tn.plots.activity(SNAPS),
    lambda: tn.plots.supra_matrix(tn.supra_adjacency(SNAPS), SNAPS.nodes),
]


@pytest.mark.parametrize("draw", FIGURES)
def test_a_figure_has_a_label_clear_ticks_and_no_type_3_font(draw):
    ax = draw()
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.get_xticklabels()]
    assert ax.get_xlabel()
    assert not any(left.overlaps(right) for left, right in pairwise(boxes))

    saved = io.BytesIO()
    ax.figure.savefig(saved, format="pdf")
    plt.close(ax.figure)
    fonts = PdfReader(saved).pages[0]["/Resources"]["/Font"].values()
    assert {font.get_object()["/Subtype"] for font in fonts} == {"/Type0"}


def test_a_table_gives_latex_in_which_text_stays_text():
    frame = pd.DataFrame({"τ": [0.5, -0.25], "note": ["50% & $x_1$", r"\input{a}"]}, ["[a]", "b#"])
    latex = tn.plots.table(frame, "Table 3.1. Two rows.", ".2f", mark=frame == 0.5).to_latex()
    assert latex.splitlines() == [
        r"\begin{table}",
        r"\centering",
        r"\caption{Two rows.}",
        r"\begin{tabular}{lrl}",
        r"\toprule",
        r" & \ensuremath{\tau} & note \\",
        r"\midrule",
        r"{}[a] & \textbf{0.50} & 50\% \& \$x\_1\$ \\",
        r"b\# & $-$0.25 & {\textbackslash}input\{a\} \\",
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]


def test_axes_name_the_real_units():
    assert tn.plots.activity(SNAPS).get_ylabel() == "events per window\nof 1 day"
    assert curves().get_xlabel() == "step (1 day)"
    centralities = tn.centrality.supra_centrality(SNAPS)
    assert tn.plots.centrality_over_time(centralities).get_xlabel().endswith("of 1 day)")

    in_real_time = tn.spreading.outbreak_curve(SNAPS.events, "n100", infectious_for="2D")
    assert tn.plots.outbreak_curves({"a": in_real_time}).get_xlabel() == "time (days)"
    with pytest.raises(ValueError, match="separate axes"):
        tn.plots.outbreak_curves(
            {"a": in_real_time, "b": tn.spreading.outbreak_curve(SNAPS, "n100")}
        )
    plt.close("all")


def test_each_dataset_and_kind_of_negative_gets_a_panel():
    keys = [["one", "two"], ["random", "historical"], ["a", "b"]]
    rows = pd.MultiIndex.from_product(keys, names=["dataset", "negatives", "method"])
    results = pd.DataFrame({"average_precision": 0.5}, rows).reset_index()
    panels = tn.plots.comparison(results, "average_precision")
    assert [ax.get_title("left") for ax in panels][1:3] == ["one, historical", "two, random"]
    plt.close("all")
