"""Forecasts of the next snapshot's links."""

from tempnet._internal.logistic import TrainingSet, fit_logistic
from tempnet.forecasting import event_methods, learned, oesmnie
from tempnet.forecasting.baselines import counts, decayed_counts, edgebank, recency
from tempnet.forecasting.entropy import interaction_entropy, interaction_shares
from tempnet.forecasting.event_model import EventModel
from tempnet.forecasting.gravity import (
    gravity_similarity,
    hop_distances,
    node_mass,
    snapshot_distances,
)
from tempnet.forecasting.learned import Learner
from tempnet.forecasting.methods import FORECASTERS, Forecaster, forecast_matrix, predict
from tempnet.forecasting.next_window.examples import training_sets
from tempnet.forecasting.next_window.features import Features
from tempnet.forecasting.next_window.memories import HALF_LIVES, Diary, Memories
from tempnet.forecasting.next_window.regression import PRIOR, LinkRegression, offsets
from tempnet.forecasting.oesmnie import entropy_sums
from tempnet.forecasting.rolling import rolling_forecasts
from tempnet.forecasting.smoothed import smoothed_adjacency, smoothed_index, tbns, temporal_gravity
from tempnet.forecasting.smoothing import entropy_rates, smooth, smoothing_weights
