"""Each reconstructed formula against a plain loop, and the closed form against Dempster's rule."""

from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tempnet as tn
from tempnet import evidence as ev
from tempnet._internal.matrices import unweighted
from tempnet.graphs import weight_matrix
from tempnet.indices.weighted import weighted_resource_allocation


def by_loops(w):
    nodes, s = range(len(w)), w.sum(axis=1)
    near = [set(np.flatnonzero(row)) for row in w]
    c, ewi, lwi, hsni, u, t1, t2, t3 = np.zeros((8, *w.shape))
    for x, y in permutations(nodes, 2):
        if shared := near[x] & near[y]:
            overlap = sum(w[x, z] + w[z, y] for z in shared)
            c[x, y] = sum((w[x, z] + w[z, y]) / (len(near[z]) + s[z]) for z in shared)
            ewi[x, y] = overlap / sum(s[z] for z in shared)
            lwi[x, y] = overlap / (s[x] + s[y])
            hsni[x, y] = len(shared) / max(s[x], s[y])
            u[x, y] = 0 if w[x, y] else ewi[x, y] + lwi[x, y] + hsni[x, y]
    for x, y in combinations(nodes, 2):
        t1[x, y] = sum(u[z, y] for z in near[x] - near[y])
        t2[x, y] = sum(u[x, z] for z in near[y] - near[x])
        t3[x, y] = sum(u[x, z] * u[z, y] for z in set(nodes) - near[x] - near[y])
    return c, ewi, lwi, hsni, u, t1, t2, t3


# Between them, these densities take each way of forming the products.
@pytest.mark.parametrize(("size", "links"), [(40, 15), (100, 130), (14, 35)])
def test_every_formula_matches_a_loop(size, links):
    graph, rng = nx.gnm_random_graph(size, links, seed=1), np.random.default_rng(1)
    nx.set_edge_attributes(graph, {link: rng.lognormal(2) for link in graph.edges}, "weight")
    _, raw = weight_matrix(graph)
    w = ev.unit_mean(raw)
    expected = by_loops(raw.toarray() / raw.data.mean())
    c, f = expected[0], sum(expected[-3:])
    ours = [
        ev.current_influence(w),
        ev.endpoint_weight_influence(w),
        ev.link_weight_influence(w),
        ev.high_strength_influence(w),
        ev.nearness(w),
        *(
            kind(unweighted(w), ev.nearness(w))
            for kind in (ev.first_type, ev.second_type, ev.third_type)
        ),
        ev.future_influence(w),
        ev.total_influence(raw),
    ]
    for matrix, plain in zip(ours, [*expected, f, 9 * c + f], strict=True):
        np.testing.assert_allclose(np.triu(matrix.toarray(), 1), np.triu(plain, 1))

    unlinked = np.triu(raw.toarray() == 0, 1)
    p, q = c[unlinked] / c[unlinked].max(), f[unlinked] / f[unlinked].max()
    fused = (0.81 * p + 0.01 * q + 0.09 * p * q) / (1 - 0.09 * (p + q - 2 * p * q))
    scores = tn.similarity(graph, "ccni_fcni_ds").to_numpy()
    np.testing.assert_allclose(scores[unlinked], fused)
    assert 0 <= scores.min() <= scores.max() <= 1


fractions = st.floats(0, 1)


@given(fractions, fractions, st.floats(0, 0.999), fractions)
def test_the_closed_form_is_dempsters_rule(p, q, a, b):
    combined = ev.combine(ev.link_masses(p, a), ev.link_masses(q, b))
    assert ev.fused_belief(p, q, (a, b)) == pytest.approx(combined.belief("link"))


def test_the_closed_form_refuses_total_conflict_and_bad_support():
    with pytest.raises(ev.TotalConflictError):
        ev.fused_belief(np.array([0.5, 1]), np.array([0.5, 0]), trust=(1, 1))
    for support in (1.5, -0.1, np.nan):
        with pytest.raises(ValueError, match="support"):
            ev.fused_belief(0.5, np.array([0.5, support]))


@pytest.mark.parametrize("unit", [1e-300, 1 / 60, 1000, 1e305])
def test_the_fused_score_does_not_depend_on_the_unit(unit):
    _, weights = weight_matrix(nx.karate_club_graph())
    scores = ev.ccni_fcni_ds(weights).toarray()
    np.testing.assert_allclose(ev.ccni_fcni_ds(weights * unit).toarray(), scores)


def test_a_reader_can_replace_the_formulas():
    graph = nx.karate_club_graph()
    own = tn.similarity(
        graph, "ccni_fcni_ds", current=weighted_resource_allocation, fuse=lambda p, q: p
    )
    ours, wra = own.top(50, new_only=True), tn.similarity(graph, "wra").top(50, new_only=True)
    np.testing.assert_allclose(ours["score"], wra["score"] / wra["score"].max())


def test_a_future_term_with_nothing_to_say_leaves_the_current_one():
    assert tn.similarity(nx.path_graph(3), "ccni_fcni_ds")[0, 2] == pytest.approx(0.81 / 0.91)


def test_supports_may_come_as_lists():
    expected = [tn.evidence.fused_belief(0.5, 1.0), tn.evidence.fused_belief(0.2, 0.3)]
    assert tn.evidence.fused_belief([0.5, 0.2], [1.0, 0.3]).tolist() == expected
