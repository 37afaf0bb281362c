"""One forecast after another, as the past grows. No formula lives here.

A forecast from `snaps[:n]` can always be made afresh. For the methods in `CARRIED` that would
repeat most of the last forecast's work, so they carry it forward, to the same result.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from inspect import signature
from itertools import pairwise
from typing import Any

import numpy as np

from tempnet._internal.limits import check_dense
from tempnet._internal.methods import method_function
from tempnet._internal.types import Floats
from tempnet.blockwise import Blockwise, add_block
from tempnet.forecasting.blend import Term, pool_empty
from tempnet.forecasting.learned import Learner, learned
from tempnet.forecasting.methods import (
    FORECASTERS,
    Forecaster,
    check_forecast_crosses_sides,
    forecast_matrix,
)
from tempnet.forecasting.oesmnie import entropy_sums, oesmnie, snapshot_similarities
from tempnet.forecasting.smoothed import index_by_snapshot, smoothed_index, temporal_gravity
from tempnet.forecasting.smoothing import (
    decay_weights,
    entropy_rates,
    fixed_weights,
    smoothing_weights,
)
from tempnet.indices import Index, neighbour_gravity
from tempnet.network.snapshots import Snapshots, check_snapshots


def rolling_forecasts(
    snaps: Snapshots, method: str | Forecaster, lengths: Iterable[int]
) -> Iterator[Blockwise]:
    """The forecast from `snaps[:n]` for each length n, by node position.

    Your own function is handed the past alone each time, so it cannot see the future.

    :param snaps: the `Snapshots`.
    :param method: a method's name, or your own function. `functools.partial` gives it options.
    :param lengths: increasing numbers of snapshots that the forecasts may use.

    >>> import tempnet as tn
    >>> forecasts = rolling_forecasts(tn.toys.osam_events().snapshots(1), "counts", [1, 3])
    >>> [float(forecast[0, 2]) for forecast in forecasts]
    [1.0, 3.0]
    """
    check_snapshots(snaps)
    lengths = list(lengths)
    increases = all(shorter < longer for shorter, longer in pairwise([0, *lengths, len(snaps) + 1]))
    if not lengths or not increases:
        raise ValueError(f"lengths must increase, and lie between 1 and {len(snaps)}")
    past = snaps[: lengths[-1]]
    check_forecast_crosses_sides(method, past.events.candidates())

    forecaster = method_function(method, FORECASTERS)
    function = forecaster.func if isinstance(forecaster, partial) else forecaster
    for plain, carried in CARRIED:
        if function is plain:
            return carried(past, lengths, **_options_of(forecaster))
    return (forecast_matrix(past[:length], forecaster) for length in lengths)


def running_sums(
    snaps: Snapshots, term: Term, weights_by_length: Iterable[Floats]
) -> Iterator[Blockwise]:
    """Σ weights[t] · term(t) for each array of weights, where each is longer than the last.

    Usually all the old terms fade by one factor, so the last sum is scaled and new terms are added.
    """
    size = len(snaps.nodes)
    check_dense(size, "a rolling evaluation")
    total = np.zeros((size, size))
    previous = np.zeros(0)
    for weights in weights_by_length:
        faded = weights[: len(previous)]
        factor = faded.sum() / previous.sum() if previous.any() else 0
        to_add = weights.copy()
        if np.allclose(faded, factor * previous, rtol=1e-12, atol=1e-300):
            total = factor * total
            to_add[: len(previous)] = 0
        else:
            # A new record in entropy changes all of OESMNIE's earlier rates, so it starts again.
            total = np.zeros((size, size))
        to_add = pool_empty(snaps, to_add)
        for t in np.flatnonzero(to_add).tolist():
            add_block(total, to_add[t], term(t).score_rows(slice(0, size)))
        yield Blockwise.of(total)
        previous = weights


def _oesmnie(
    snaps: Snapshots, lengths: Sequence[int], alpha: float, adaptive: bool, **ingredients: Any
) -> Iterator[Blockwise]:
    similarities = snapshot_similarities(snaps, **ingredients)
    sums = entropy_sums(snaps) if adaptive else np.ones(len(snaps))
    weights = (smoothing_weights(entropy_rates(sums[:n], alpha)) for n in lengths)
    return running_sums(snaps, lambda t: similarities[t], weights)


def _smoothed_index(
    snaps: Snapshots, lengths: Sequence[int], index: str | Index, alpha: float, **options: Any
) -> Iterator[Blockwise]:
    term = index_by_snapshot(snaps, index, **options)
    return running_sums(snaps, term, (fixed_weights(n, alpha) for n in lengths))


def _temporal_gravity(
    snaps: Snapshots, lengths: Sequence[int], alpha: float
) -> Iterator[Blockwise]:
    term = index_by_snapshot(snaps, neighbour_gravity)
    return running_sums(snaps, term, (decay_weights(n, alpha) for n in lengths))


def _learned(snaps: Snapshots, lengths: Sequence[int], **options: Any) -> Iterator[Blockwise]:
    return Learner(snaps, **options).rolling(lengths)


#: Each method that carries its work forward, and the function that does it.
CARRIED: list[tuple[Forecaster, Callable[..., Iterator[Blockwise]]]] = [
    (oesmnie, _oesmnie),
    (smoothed_index, _smoothed_index),
    (temporal_gravity, _temporal_gravity),
    (learned, _learned),
]


def _options_of(forecaster: Forecaster) -> dict[str, Any]:
    """The options that a method would run with: its defaults, and any that `partial` has set."""
    function = forecaster.func if isinstance(forecaster, partial) else forecaster
    chosen = forecaster.keywords if isinstance(forecaster, partial) else {}
    try:
        signature(function).bind("snaps", **chosen)
    except TypeError as error:
        raise ValueError(f"{function.__name__}: {error}") from None
    parameters = signature(function).parameters.values()
    return {p.name: p.default for p in parameters if p.default is not p.empty} | chosen
