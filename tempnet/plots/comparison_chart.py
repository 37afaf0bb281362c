"""Methods side by side: a dot for each one's mean, with the interval of its lead."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from tempnet._internal.names import look_up
from tempnet.evaluation.intervals import summarise
from tempnet.plots.drawing import keep_ticks_apart, literal
from tempnet.plots.style import GREY, distinct_colours, label

_AXIS_LABELS = {"auc": "AUC", "precision_at_k": "precision@k", "tau": "Kendall's τ", "ndcg": "NDCG"}


def comparison(
    results: pd.DataFrame, measure: str = "auc", *, pairs: str = "all", ax: Any = None
) -> Any:
    """A dot for each method's mean.

    The dashed line marks the first method. Each bar is the 95% paired interval of a method's
    lead over it, so a bar that misses the line is a difference beyond sampling error. Results on
    several datasets get a panel each, and the result is then a list of axes.

    :param results: a table from `evaluate`, `evaluate_events`, `evaluate_rankings` or
        `cross_validate`.
    :param measure: the column to draw.
    :param pairs: which rows of `evaluate` to draw: ``"all"``, ``"recurring"`` or ``"new"``.
    :param ax: the Matplotlib axes to draw on, or a list with one for each dataset; with None, a
        new figure's.
    """
    if "method" not in results or results.empty:
        raise ValueError("the results need a method column and at least one row")
    if "pairs" in results:
        rows_by_kind = dict(list(results.groupby("pairs")))
        results = look_up(pairs, rows_by_kind, "kind of pairs")
    measures = {str(column).lower(): column for column in results.select_dtypes("float")}
    measure = look_up(measure, measures, "measure")
    datasets = list(results.groupby(_dataset_of_each_row(results), sort=False))
    methods = [str(method) for method in results["method"].unique()]
    if ax is None:
        height = len(datasets) * (1.2 + 0.3 * len(methods))
        _, ax = plt.subplots(len(datasets), figsize=(6, height), layout="constrained")
    panels = list(np.ravel(ax))
    if len(panels) != len(datasets):
        raise ValueError(f"the results cover {len(datasets)} datasets, and each needs its own axes")
    for panel, (title, rows) in zip(panels, datasets, strict=True):
        means = rows if f"{measure}_gain_low" in rows else summarise(rows, [measure])
        _draw_dots(panel, means, measure, distinct_colours(methods))
        if len(panels) > 1:
            panel.set_title(literal(title), loc="left")
    for panel in panels:
        keep_ticks_apart(panel)
    return ax if len(panels) == 1 else panels


def _dataset_of_each_row(results: pd.DataFrame) -> Any:
    """Each row's dataset: named in a column or by `pd.concat`, or else counted by repeats."""
    text_columns = results.select_dtypes(exclude=["number", "bool"]).columns.drop("method")
    varying = [column for column in text_columns if results[column].nunique() > 1]
    if varying:  # such as the dataset, and the kind of negative
        return results[varying].astype(str).agg(", ".join, axis=1).to_numpy()
    if results.index.nlevels > 1:
        return results.index.get_level_values(0)
    trial = results.columns.intersection(["snapshot", "fold", "L"]).tolist()
    if not trial and "windows" not in results:
        return np.zeros(len(results))
    repeats = results.groupby(["method", *trial]).cumcount()
    return np.array([f"dataset {repeat + 1}" for repeat in repeats])


def _draw_dots(ax: Axes, means: pd.DataFrame, measure: str, colours: dict[str, str]) -> None:
    methods = [str(method) for method in means["method"]]
    rows = range(len(methods))
    inks = [colours[method] for method in methods]
    reference = means[measure].iloc[0]
    low = reference + means[f"{measure}_gain_low"]
    high = reference + means[f"{measure}_gain_high"]
    ax.axvline(reference, color=GREY, linestyle="--", linewidth=1)
    ax.hlines(rows, low, high, colors=inks, linewidth=2)
    ax.scatter(means[measure], rows, color=inks, zorder=3)
    ax.set_yticks(rows, [literal(label(method)) for method in methods])
    ax.set_ylim(len(methods) - 0.5, -0.5)
    ax.set_xlabel(literal(_AXIS_LABELS.get(measure, measure.replace("_", " "))))
