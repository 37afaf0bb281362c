import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet.centrality import reach_bound

records = st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=9)
chance = st.sampled_from([0, 0.2, 0.7, 1])


def both(exact_sizes, events, beta, gamma):
    snaps = tn.Events.from_records(events).snapshots(1)
    graphs = [list(zip(*snaps.links_in(t)[1:3], strict=True)) for t in range(len(snaps))]
    nodes = range(len(snaps.nodes))
    exact = [exact_sizes(graphs, nodes, {source}, beta, gamma)[-1] - 1 for source in nodes]
    return reach_bound(snaps, beta, gamma, start=0), np.array(exact)


@given(records, chance, chance)
def test_it_is_an_upper_bound(exact_sizes, events, beta, gamma):
    estimate, exact = both(exact_sizes, events, beta, gamma)
    assert (estimate >= exact - 1e-12).all()


@given(st.lists(st.integers(0, 5), min_size=4, max_size=4), chance, chance)
def test_it_is_exact_on_a_tree_whose_links_occur_once(exact_sizes, times, beta, gamma):
    tree = [(0, 1), (1, 2), (1, 3), (3, 4)]
    events = [(*link, t) for link, t in zip(tree, times, strict=True)]
    estimate, exact = both(exact_sizes, events, beta, gamma)
    assert estimate == pytest.approx(exact)


@given(records)
def test_it_is_exact_when_infection_is_certain(exact_sizes, events):
    estimate, exact = both(exact_sizes, events, 1, 0)
    assert estimate == pytest.approx(exact)
