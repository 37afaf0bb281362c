from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu
from sklearn.metrics import average_precision_score, roc_auc_score

import tempnet as tn

tied_scores = st.lists(st.integers(-3, 3), min_size=1, max_size=25)
few_scores = st.lists(st.integers(-1, 1), min_size=1, max_size=3)


@given(tied_scores, tied_scores)
def test_against_scikit_learn_and_mann_whitney(positives, negatives):
    truth, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    auc = tn.auc(positives, negatives)
    wins = mannwhitneyu(positives, negatives, method="exact").statistic
    assert auc == pytest.approx(roc_auc_score(truth, scores))
    assert auc == pytest.approx(wins / len(positives) / len(negatives))
    expected = average_precision_score(truth, scores)
    assert tn.average_precision(positives, negatives) == pytest.approx(expected)


@given(few_scores, few_scores, st.integers(1, 7))
def test_precision_is_the_mean_over_every_tie_break(positives, negatives, k):
    pairs = [(score, 1) for score in positives] + [(score, 0) for score in negatives]
    lists = [sorted(order, key=lambda pair: -pair[0])[:k] for order in permutations(pairs)]
    expected = np.mean([[hit for _, hit in top] for top in lists])
    assert tn.precision_at(positives, negatives, k) == pytest.approx(expected)


def test_ties_inflate_nothing():
    assert tn.auc([1], [1, 1]) == tn.sampled_auc([1], [1, 1]) == 0.5
    assert tn.precision_at([1], [1, 1], 1) == tn.average_precision([1], [1, 1]) == 1 / 3


@pytest.mark.parametrize("auc", [tn.auc, tn.sampled_auc])
def test_rounding_splits_no_tie_and_tiny_scores_still_differ(auc):
    one, other = 1 / 2 + 1 / 3 + 1 / 6, 1 / 6 + 1 / 3 + 1 / 2
    assert one != other
    assert auc([one], [other]) == auc([-one], [-other]) == 0.5
    assert auc([2e-30], [1e-30, 0]) == auc([np.inf], [0, -np.inf]) == 1


def test_the_sampled_auc_has_the_right_mean_and_spread():
    positives, negatives = [3, 1, 0], [2, 1, 0, 0]
    outcomes = (np.sign(np.subtract.outer(positives, negatives)) + 1) / 2
    estimates = [tn.sampled_auc(positives, negatives, 100, seed) for seed in range(400)]
    error = outcomes.std() / 10
    assert np.mean(estimates) == pytest.approx(outcomes.mean(), abs=4 * error / 20)
    assert np.std(estimates) == pytest.approx(error, rel=0.15)
    assert estimates[7] == tn.sampled_auc(positives[::-1], negatives, 100, seed=7)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tn.auc([], [1]), "no positive"),
        (lambda: tn.average_precision([1], []), "no negative"),
        (lambda: tn.auc([1], [np.nan, 0]), "score is NaN"),
        (lambda: tn.precision_at([1], [0], 0), "k must be"),
        (lambda: tn.sampled_auc([1], [0], n=0), "n must be"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_placements_keep_the_given_order_and_count_unlisted_zeros():
    split = tn.evaluation.Separation([2, -1, 0], [1, -1], zeros=2)
    assert split.placements().tolist() == [1, 0.125, 0.5]
    assert split.negatives.tolist() == [-1, 0, 0, 1]
