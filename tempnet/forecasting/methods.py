"""The forecasts by name, and `predict`, which applies one to snapshots."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from tempnet._internal.methods import apply_method, method_function
from tempnet.blockwise import Blockwise
from tempnet.forecasting.baselines import counts, decayed_counts, edgebank, recency
from tempnet.forecasting.learned import learned
from tempnet.forecasting.oesmnie import oesmnie
from tempnet.forecasting.smoothed import smoothed_adjacency, smoothed_index, tbns, temporal_gravity
from tempnet.indices import INDICES
from tempnet.indices.sides import one_sided, stays_on_one_side
from tempnet.network.candidates import Candidates
from tempnet.network.explained import Explained
from tempnet.network.pair_matrix import pair_matrix, zero_outside
from tempnet.network.scores import Scores
from tempnet.network.snapshots import Snapshots, check_snapshots

#: A function from `Snapshots` to an N×N matrix or a `Scores`.
type Forecaster = Callable[..., Any]

FORECASTERS: dict[str, Forecaster] = {
    "learned": learned,
    **{name: partial(smoothed_index, index=index) for name, index in INDICES.items()},
    "oesmnie": oesmnie,
    "tbns": tbns,
    "gr": temporal_gravity,
    "adjacency": smoothed_adjacency,
    "edgebank": edgebank,
    "recency": recency,
    "counts": counts,
    "decayed_counts": decayed_counts,
}


def predict(snaps: Snapshots, method: str | Forecaster = "learned", **options: Any) -> Scores:
    """Score every pair of nodes for the snapshot that follows `snaps`.

    A node with no event yet scores 0 and is never listed. So does a pair on one side of two-mode
    data.

    :param snaps: the `Snapshots`.
    :param method: a name in `FORECASTERS`, or your own function from `Snapshots` to an N×N
        matrix. The default learns its weights from the network's own past.
    :param options: keyword arguments for the method.

    >>> import tempnet as tn
    >>> predict(tn.toys.osam_events().snapshots(1), "counts")[1, 3]
    3.0
    """
    check_snapshots(snaps)
    candidates = snaps.events.candidates()
    check_forecast_crosses_sides(method, candidates, **options)
    forecast = forecast_matrix(snaps, method, **options)
    terms = forecast.terms_of if isinstance(forecast, Explained) else None
    matrix = zero_outside(forecast, candidates)
    return Scores(snaps.nodes, matrix, snaps.aggregate(), candidates=candidates, terms=terms)


def forecast_matrix(snaps: Snapshots, method: str | Forecaster, **options: Any) -> Blockwise:
    """A method's scores for the next snapshot, by node position.

    Unlike `predict`, it leaves every pair's score as the method gave it.
    """
    check_snapshots(snaps)
    return pair_matrix(apply_method(method, FORECASTERS, snaps, options), snaps.nodes)


def check_forecast_crosses_sides(
    method: str | Forecaster, candidates: Candidates, **options: Any
) -> None:
    """In two-mode data, refuse a forecast that would give 0 to every pair that could link."""
    forecaster = method_function(method, FORECASTERS)
    if candidates.side is not None and _stays_on_one_side(forecaster, options):
        raise one_sided(
            method, "use 'learned' or 'lrw', or read the events with two_mode=False (--one-mode)"
        )


def _stays_on_one_side(forecaster: Forecaster, options: Mapping[str, Any]) -> bool:
    if isinstance(forecaster, partial):
        return _stays_on_one_side(forecaster.func, {**forecaster.keywords, **options})
    if forecaster is smoothed_index and "index" in options:
        return stays_on_one_side(method_function(options["index"], INDICES), options)
    return forecaster in (tbns, temporal_gravity)
