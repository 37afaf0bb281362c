"""The batched solver, against a dense solver on one graph at a time."""

import numpy as np
import pytest
from scipy import sparse

from tempnet._internal import batched_solver, lanczos
from tests.twins import projected_ones


@pytest.mark.parametrize("steps", [lanczos.MAX_STEPS, 2], ids=["together", "each alone"])
def test_weighted_graphs_of_many_sizes(monkeypatch, steps):
    monkeypatch.setattr(lanczos, "MAX_STEPS", steps)
    monkeypatch.setattr(batched_solver, "BATCH_ROWS", 300)
    rng = np.random.default_rng(0)
    graphs = []
    for size in [4, 4, 9, 30, 30, 40, 60, 80, 150, 260]:
        upper = np.triu(rng.random((size, size)) * (rng.random((size, size)) < 3 / size), 1)
        weights = upper + upper.T
        is_linked = weights.any(axis=1)
        graphs.append(weights[is_linked][:, is_linked])

    side_by_side = sparse.block_diag([sparse.csr_array(graph) for graph in graphs], format="csr")
    graph_of_row = np.repeat(np.arange(len(graphs)), [len(graph) for graph in graphs])
    found = batched_solver.leading_vectors(side_by_side, graph_of_row)
    expected = np.concatenate([projected_ones(graph) for graph in graphs])
    np.testing.assert_allclose(found, expected, atol=1e-9, rtol=0)
