"""The parts of the experiments, and the power of the claims. Chapter 11 runs them whole."""

from functools import cache

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config

import tempnet as tn
from tempnet.replication import Kind, Verdict, evidence, judge
from tempnet.replication.evidence import FUSED, METHODS, NAMED, STAND_INS


def test_distances_are_taken_in_the_largest_component_and_ignore_weights():
    karate = nx.karate_club_graph()
    found = evidence.mean_distance(nx.disjoint_union(nx.path_graph(2), karate))
    assert found == pytest.approx(nx.average_shortest_path_length(karate))


def test_every_network_takes_part_for_any_number_of_workers():
    networks = tn.evidence.artificial_networks(sizes=[30, 60])
    alone = evidence.contest(networks, ["wra"], folds=3)
    with parallel_config("threading", n_jobs=2):
        pd.testing.assert_frame_equal(evidence.contest(networks, ["wra"], folds=3), alone)
    assert alone.groupby(["nodes", "network"]).size().tolist() == [3] * 8


@pytest.mark.datasets("netscience", "lesmis", "hospital")
def test_stand_ins_are_marked_isolated_nodes_dropped_and_events_refused():
    networks = evidence.real_networks(["netscience", "lesmis"])
    assert {title: len(graph) for title, graph in networks.items()} == {
        "NetScience": 1461,
        "Les Misérables †": 77,
    }
    with pytest.raises(ValueError, match="not a static network"):
        evidence.real_networks(["hospital"])


def test_only_dataset_facts_are_tallied_under_the_papers_name():
    claims = evidence.claims()
    assert len({claim.subject for claim in claims}) == len(claims)
    assert {claim.where for claim in claims if claim.kind != Kind.RECONSTRUCTION} == {"§4.2.2"}
    assert len({claim.headline for claim in claims} - {""}) == 3


@cache
def rivals_on_small_networks(kind, share):
    """Real runs on small, clustered networks that bear the names that the claims look for."""
    titles = ["Karate", *(tn.datasets.REGISTRY[name].title for name in NAMED + STAND_INS[:1])]
    networks = {
        title: tn.evidence.artificial_network(80, triangles=1, seed=seed)
        for seed, title in enumerate(titles)
    }
    return evidence.contest(networks, METHODS[:-1], train_share=share, top=[10, 100])


def verdicts_with(monkeypatch, impostor):
    """The verdicts on the headline claims when `impostor` supplies the fused score's results."""

    def runs(kind, share):
        rivals = rivals_on_small_networks(kind, share)
        return pd.concat([rivals, impostor(rivals).assign(method=FUSED)], ignore_index=True)

    monkeypatch.setattr(evidence.claim_list, "_runs", runs)
    fair = [claim for claim in evidence.claims() if claim.headline and not claim.unfair]
    return np.array([judge(claim, claim.recompute()) for claim in fair])


def constant(value):
    return lambda runs: runs.query("method == 'wra'").assign(auc=value, precision=value)


@pytest.mark.parametrize("impostor", [constant(0.05), lambda runs: runs.query("method == 'wpa'")])
def test_a_constant_or_another_methods_values_fail(monkeypatch, impostor):
    assert set(verdicts_with(monkeypatch, impostor)) == {Verdict.NOT_REPRODUCED}


def test_a_perfect_method_passes(monkeypatch):
    assert set(verdicts_with(monkeypatch, constant(1.0))) == {Verdict.REPRODUCED}
