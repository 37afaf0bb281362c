"""Measures, and the protocols that keep the test set away from a method."""

from tempnet.evaluation.cross_validation import cross_validate
from tempnet.evaluation.events import evaluate_events
from tempnet.evaluation.holdout import hide_links, last_snapshot_test, separate
from tempnet.evaluation.intervals import Interval, paired_interval, summarise
from tempnet.evaluation.metrics import Separation, auc, average_precision, precision_at, sampled_auc
from tempnet.evaluation.outbreaks import evaluate_rankings
from tempnet.evaluation.rankings import kendall_tau, ndcg
from tempnet.evaluation.rolling import evaluate, scored_windows
from tempnet.evaluation.single_events.split import EventSplit, split_events
