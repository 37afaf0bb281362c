import numpy as np
import pytest
from scipy.special import logit

import tempnet as tn

ROWS = np.random.default_rng(0).integers([40, 40, 6], size=(200, 3)).tolist()
SNAPS = tn.Events.from_records([*ROWS, (0, 99, 6)]).snapshots(1)[:-1]
SCORES = tn.predict(SNAPS)


@pytest.mark.parametrize("new_only", [False, True])
def test_the_terms_add_up_to_the_chance(new_only):
    for a, b, chance in SCORES.top(5, new_only=new_only).itertuples(index=False):
        why = SCORES.explain(b, a)
        assert why["log_odds"].sum() == pytest.approx(logit(chance), abs=1e-5)
        assert why["chance_so_far"].iloc[-1] == pytest.approx(chance, rel=1e-5)
        have_met = SNAPS.aggregate()[a, b] > 0
        assert ("their own past contact" in why["term"].tolist()) == have_met
        assert why["log_odds"].iloc[1:-1].abs().is_monotonic_decreasing


def test_a_term_by_hand():
    # With one snapshot the weights are the prior: 0.2 for each walk. On the path a–b–c the mean
    # tie is 4w/9, and the two steps from a to c are worth w/2.
    snaps = tn.Events.from_records([("a", "b", 0), ("b", "c", 0)]).snapshots(1)
    why = tn.predict(snaps).explain("a", "c").set_index("term")["log_odds"]
    assert why["their partners in common"] == pytest.approx(0.2 * np.log(9 / 8 + 0.1))
    assert why["starting point for a new pair"] == pytest.approx(np.log(1.5 / 21))


@pytest.mark.parametrize(
    ("scores", "pair", "cause"),
    [
        (SCORES, (0, 99), "no event yet"),
        (SCORES, (0, 0), "one node"),
        (SCORES, (0, "0"), "unknown node"),
        (2 * SCORES, (0, 1), "before any arithmetic"),
        (tn.predict(SNAPS, "oesmnie"), (0, 1), "only the default"),
    ],
)
def test_what_cannot_be_explained_says_why(scores, pair, cause):
    with pytest.raises(ValueError, match=cause):
        scores.explain(*pair)


def test_a_pair_on_one_side_has_no_explanation():
    events = tn.Events.from_records([("ann", "film", 0), ("bob", "film", 0)], two_mode=True)
    with pytest.raises(ValueError, match="one side"):
        tn.predict(events.snapshots(1)).explain("ann", "bob")
