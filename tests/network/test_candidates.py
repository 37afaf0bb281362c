import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet.network.candidates import Candidates
from tempnet.network.history import unrecorded_slots


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=8), st.booleans())
def test_the_counts_agree_with_the_mask(nodes, two_mode):
    known, side = np.array(nodes).T
    candidates = Candidates(known, side if two_mode else None)
    assert candidates.partners().tolist() == candidates.mask().sum(axis=1).tolist()
    assert candidates.count() == np.triu(candidates.mask()).sum()


def test_two_sides_are_believed_only_on_strong_evidence():
    everyone_rates = [(f"u{a}", f"i{b}", 0) for a in range(6) for b in range(6)]
    assert tn.Events.from_records(everyone_rates).is_two_mode
    assert not tn.Events.from_records(everyone_rates, two_mode=False).is_two_mode
    assert not tn.Events.from_records([("hub", f"n{b}", 0) for b in range(100)]).is_two_mode

    with_a_reply = tn.Events.from_records([*everyone_rates, ("i0", "u0", 1)])
    assert not with_a_reply.is_two_mode
    assert with_a_reply.between(stop=1).is_two_mode


@pytest.mark.parametrize(("last_hour", "unrecorded"), [(12, 7), (60, 5), (110, 0), (113, 0)])
def test_a_weekend_is_no_sign_of_a_record_cut_short(last_hour, unrecorded):
    # Weeks begin on Monday at midnight, and the last message of each comes on Friday at 17:00.
    hours = [24 * day + hour for day in range(5) for hour in range(8, 18)]
    times = [168 * week + hour for week in range(5) for hour in hours]
    records = [("a", "b", time) for time in times if time <= 4 * 168 + last_hour]
    snaps = tn.Events.from_records(records).snapshots(168, origin=0)
    assert unrecorded_slots(snaps, len(snaps)) == unrecorded


def test_a_later_slice_keeps_the_sides_that_earlier_events_showed():
    everyone_rates = [(f"u{a}", f"i{b}", 0) for a in range(6) for b in range(6)]
    snaps = tn.Events.from_records([*everyone_rates, ("u0", "i0", 1), ("u1", "i1", 1)]).snapshots(1)
    assert snaps[1:].events.is_two_mode
    assert len(tn.predict(snaps[1:]).top()) == 4


def test_a_merged_last_window_can_be_seen_to_be_cut_short():
    events = tn.Events.from_records([("a", "b", hour / 24) for hour in range(57 * 24)])
    merged = events.snapshots(1).merge(7)
    assert merged.ends.tolist() == events.snapshots(7).ends.tolist()
    assert unrecorded_slots(merged, len(merged)) == 6
