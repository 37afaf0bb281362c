"""Forecasts of the next snapshot's links."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from tempnet._internal.logistic import TrainingSet, fit_logistic
from tempnet._internal.methods import apply_method, method_function
from tempnet.blockwise import Blockwise
from tempnet.forecasting import learned, oesmnie
from tempnet.forecasting.baselines import counts, decayed_counts, edgebank, recency
from tempnet.forecasting.blend import Blend
from tempnet.forecasting.entropy import interaction_entropy, interaction_shares
from tempnet.forecasting.event_model import EventModel
from tempnet.forecasting.features import FEATURES, MEMORIES, Features, Memories, remember
from tempnet.forecasting.gravity import (
    gravity_similarity,
    hop_distances,
    node_mass,
    snapshot_distances,
)
from tempnet.forecasting.learned import PRIOR, Learner, LinkRegression, training_sets
from tempnet.forecasting.oesmnie import entropy_sums
from tempnet.forecasting.smoothed import smoothed_adjacency, smoothed_index, tbns, temporal_gravity
from tempnet.forecasting.smoothing import entropy_rates, smooth, smoothing_weights
from tempnet.indices import INDICES
from tempnet.network.scores import Scores, pair_matrix
from tempnet.network.snapshots import Snapshots, check_snapshots

#: A function from `Snapshots` to an N×N matrix, a `Scores` or a `Blend`.
Forecaster = Callable[..., Any]

FORECASTERS: dict[str, Forecaster] = {
    "learned": learned.learned,
    **{name: partial(smoothed_index, index=index) for name, index in INDICES.items()},
    "oesmnie": oesmnie.oesmnie,
    "tbns": tbns,
    "gr": temporal_gravity,
    "adjacency": smoothed_adjacency,
    "edgebank": edgebank,
    "recency": recency,
    "counts": counts,
    "decayed_counts": decayed_counts,
}
#: These return a `Blend` or a `Learner`, which rolls forward and never looks ahead.
ROLLING = (
    learned.learned,
    oesmnie.oesmnie,
    smoothed_index,
    smoothed_adjacency,
    tbns,
    temporal_gravity,
    counts,
    decayed_counts,
)


def forecast_matrix(snaps: Snapshots, method: str | Forecaster, **options: Any) -> Blockwise:
    """A method's scores for the next snapshot, by node position."""
    check_snapshots(snaps)
    result = apply_method(method, FORECASTERS, snaps, options)
    if isinstance(result, Blend | Learner):
        # One that was built on a longer record must not see beyond `snaps`.
        result = result.forecast(min(result.length or len(snaps), len(snaps)))
    return pair_matrix(result, snaps.nodes)


def rolling_forecasts(
    snaps: Snapshots, method: str | Forecaster, lengths: Sequence[int]
) -> Iterator[Blockwise]:
    """The forecast from `snaps[:n]` for each of the increasing lengths n, good until the next.

    Our own methods carry their work from one forecast to the next. A reader's function is
    handed the past alone each time, so it cannot see the future even by mistake.
    """
    function = method_function(method, FORECASTERS)
    if _rolls(function):
        model = apply_method(function, FORECASTERS, snaps[: lengths[-1]], {})
        matrices = model.rolling(lengths, **{"overwrite": True} if isinstance(model, Blend) else {})
        return (pair_matrix(matrix, snaps.nodes) for matrix in matrices)
    return (forecast_matrix(snaps[:length], function) for length in lengths)


def predict(snaps: Snapshots, method: str | Forecaster = "learned", **options: Any) -> Scores:
    """Score every pair of nodes for the snapshot that follows `snaps`.

    `method` is a name in `FORECASTERS`, or a function from `Snapshots` to an N×N matrix;
    `options` go to it. The default learns its weights from the network's own past.

    >>> import tempnet as tn
    >>> predict(tn.toys.osam_events().snapshots(1), "counts")[1, 3]
    3.0
    """
    matrix = forecast_matrix(snaps, method, **options)
    return Scores(snaps.nodes, matrix, known=snaps.aggregate())


def _rolls(function: Forecaster) -> bool:
    return _rolls(function.func) if isinstance(function, partial) else function in ROLLING
