import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet.centrality import dynamic_communicability, summed_degree

records = st.lists(st.tuples(*[st.integers(0, 5)] * 3), min_size=1, max_size=25)


@given(records, st.sampled_from([0.1, 0.5, 0.9]))
def test_both_match_dense_algebra(events, damping):
    snaps = tn.Events.from_records(events).snapshots(1)
    graphs = np.array([snaps.adjacency(t).toarray() for t in range(len(snaps))])
    assert summed_degree(snaps).tolist() == graphs.sum(axis=(0, 1)).tolist()
    weight = damping / max(np.linalg.eigvalsh(graphs).max(), 1)
    product = identity = np.eye(len(snaps.nodes))
    for graph in graphs:
        product = product @ np.linalg.inv(identity - weight * graph)
    walks = product.sum(axis=1)
    assert dynamic_communicability(snaps, damping) == pytest.approx(walks / walks.max())


def test_a_long_history_does_not_overflow():
    snaps = tn.Events.from_records([(0, 1, t) for t in range(1100)] + [(2, 2, 0)]).snapshots(1)
    assert dynamic_communicability(snaps, 0.5) == pytest.approx([1, 1, 0])


@pytest.mark.parametrize("damping", [0, 1, float("nan"), "half"])
def test_a_divergent_damping_is_refused(damping):
    with pytest.raises(ValueError, match="damping"):
        dynamic_communicability(tn.toys.osam_events().snapshots(1), damping)
