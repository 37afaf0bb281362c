"""The journeys by bits, against products of Boolean matrices."""

import numpy as np
import pytest

from tempnet._internal.arrivals import arrival_times


def plain_arrival_times(graphs, knows):
    arrival = np.where(knows, -1, np.inf)
    for t, adjacency in enumerate(graphs):
        has_heard = arrival < np.inf
        arrival[(adjacency @ has_heard) & ~has_heard] = t
    return arrival


def neighbour_lists(graphs):
    for t, adjacency in enumerate(graphs):
        rows, neighbours = np.nonzero(adjacency)
        nodes, first = np.unique(rows, return_index=True)
        yield t, nodes, np.append(first, len(rows)), neighbours


@pytest.mark.parametrize(("size", "pieces"), [(8, 1), (50, 64), (200, 130)])
def test_the_bits_agree_with_boolean_matrices(size, pieces):
    rng = np.random.default_rng(0)
    pairs = np.triu(rng.random((5, size, size)) < 2 / size, 1)
    graphs = pairs | pairs.transpose(0, 2, 1)
    knows = np.eye(size, pieces, dtype=bool)
    found = arrival_times(neighbour_lists(graphs), knows)
    assert np.array_equal(found, plain_arrival_times(graphs, knows))
