"""What holds for every index."""

import networkx as nx
import numpy as np
import pytest

from tempnet.indices import INDICES


@pytest.mark.parametrize("name", INDICES)
def test_isolated_nodes_score_zero_and_change_nothing_else(name, monkeypatch):
    weights = nx.to_numpy_array(nx.karate_club_graph())
    linked, padded = np.ix_(*[np.arange(1, 102, 3)] * 2), np.zeros((103, 103))
    padded[linked] = weights
    expected = np.zeros_like(padded)
    expected[linked] = INDICES[name](weights).toarray()
    monkeypatch.setattr("tempnet.blockwise.BLOCK_ENTRIES", 2000)
    np.testing.assert_allclose(INDICES[name](padded).toarray(), expected, atol=1e-12)
