"""The search by bits against its plain twin, the search by matrix products of chapter 6."""

import networkx as nx
import numpy as np
import pytest

from tempnet._internal.hops import hop_counts
from tempnet._internal.matrices import active_part

GRAPHS = {
    "hubs": nx.barabasi_albert_graph(300, 2, seed=0),
    "pieces": nx.gnm_random_graph(300, 200, seed=0),
    "more than 255 hops": nx.path_graph(270),
    "star": nx.star_graph(200),
    "one link": nx.path_graph(2),
}


def plain_hop_counts(links, sources):
    reached = np.eye(links.shape[0], dtype=bool)[sources]
    hops = np.zeros(reached.shape, dtype=int)
    for distance in range(1, links.shape[0]):
        new = (reached @ links > 0) & ~reached
        if not new.any():
            break
        hops[new] = distance
        reached |= new
    return hops


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize("count", [0, 1, 64, 65, 300])
def test_bits_agree_with_matrix_products(name, count):
    _, links = active_part(nx.to_scipy_sparse_array(GRAPHS[name], dtype=float))
    sources = np.random.default_rng(count).permutation(links.shape[0])[:count]
    for order in (sources, np.sort(sources)):
        np.testing.assert_array_equal(hop_counts(links, order), plain_hop_counts(links, order))
