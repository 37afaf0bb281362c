from dataclasses import replace
from itertools import product

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

import tempnet as tn
from tempnet.replication import Kind, Verdict, judge, scorecard
from tempnet.replication import oesmnie as paper

UPPER = np.triu_indices(12, 1)
PASSES = (Verdict.REPRODUCED, Verdict.WITHIN_SPREAD)
needs_data = pytest.mark.datasets("workspace", "dept3", "eu-core")


@pytest.fixture(scope="module")
def snaps():
    rng = np.random.default_rng(0)
    names = np.array(list("abcdefghijkl"))
    sizes = {0: 30, 1: 45, 2: 7, 3: 40, 6: 35}
    records = [(*rng.choice(names, 2, False), t) for t, size in sizes.items() for _ in range(size)]
    return tn.Events.from_records(records).snapshots(1)


def verdict_on(subject):
    [verdict] = scorecard(c for c in paper.claims() if c.subject == subject)["verdict"]
    return verdict


@pytest.mark.parametrize("method", [*paper.EIGHT, "adjacency"])
def test_a_sweep_agrees_with_separate_forecasts_judged_by_scikit_learn(snaps, method):
    truth = snaps.adjacency(-1).toarray()[UPPER]
    for alpha, shares in paper.last_snapshot_runs(snaps, method, (0.2, 0.7)).items():
        scores = tn.predict(snaps[:-1], method, alpha=alpha).to_numpy().round(10)
        assert shares.mean() == pytest.approx(roc_auc_score(truth, scores[UPPER]))
        own = [tn.auc([scores[link]], scores[UPPER][truth == 0]) for link in shares.index]
        assert shares.tolist() == pytest.approx(own)


def test_a_hidden_link_run_agrees_with_networkx(snaps):
    runs = paper.hidden_link_runs(snaps, 2, 0.3, 5)
    train, test = tn.evaluation.hide_links(snaps[1], 0.3, [5, 1, 1])
    pairs = list(nx.preferential_attachment(nx.from_scipy_sparse_array(train)))
    expected = roc_auc_score([test[u, v] > 0 for u, v, _ in pairs], [s for *_, s in pairs])
    assert runs.loc[(1, 1), "pa"] == pytest.approx(expected)


def test_a_stub_is_judged_against_the_windows_that_have_events(snaps):
    runs = paper.hidden_link_runs(snaps, 1, 0.2, 0)
    assert runs.index.unique("snapshot").tolist() == [0, 1, 2, 3, 6]
    assert paper.without_stubs(runs, snaps).index.unique("snapshot").tolist() == [0, 1, 3, 6]


def test_experiments_with_nothing_to_test_are_refused(snaps):
    for bad in (snaps[:1], snaps[:-1]):
        with pytest.raises(ValueError, match="last snapshot with links"):
            paper.last_snapshot_runs(bad, "cn", (0.5,))
    complete = tn.Events.from_records([(*link, 0) for link in nx.complete_graph(5).edges])
    for bad in (tn.toys.oesmnie_events(), complete):
        with pytest.raises(ValueError, match="five links and an unlinked pair"):
            paper.hidden_link_runs(bad.snapshots(1), 1, 0.2, 0)


@given(st.lists(st.floats(-1, 1), min_size=7, max_size=7))
def test_the_standard_error_sums_over_links_that_share_a_node(values):
    links = [(0, 1), (0, 2), (0, 3), (1, 2), (3, 4), (5, 6), (6, 7)]
    residual = dict(zip(links, values - np.mean(values), strict=True))
    shared = sum(residual[a] * residual[b] for a, b in product(links, links) if set(a) & set(b))
    expected = max(shared, 7 * np.var(values, ddof=1)) ** 0.5 / 7
    result = paper.mean_over_links(pd.Series(values, pd.MultiIndex.from_tuples(links)))
    assert result.spread == pytest.approx(expected, abs=1e-9)


def test_leads_are_over_the_best_rival_and_steadiness_over_the_median(snaps):
    sweeps = {m: paper.last_snapshot_runs(snaps, m, (0.1, 0.5, 0.9)) for m in paper.EIGHT}
    aucs = pd.DataFrame({method: run.mean() for method, run in sweeps.items()})
    lead = paper.lead_over_links(pd.DataFrame({m: run[0.5] for m, run in sweeps.items()}))
    assert lead.value == pytest.approx(aucs.iloc[1, 0] - aucs.iloc[1, 1:].max())
    own, *rivals = aucs.max() - aucs.min()
    assert paper.steadiness(sweeps).value == pytest.approx(np.median(rivals) - own)


def test_the_correlation_leaves_out_empty_windows_and_the_test(snaps):
    expected = spearmanr(tn.forecasting.entropy_sums(snaps)[:4], [30, 45, 7, 40]).statistic
    assert paper.rate_correlation(snaps).value == pytest.approx(expected)


def test_listing_the_claims_reads_no_dataset(monkeypatch):
    monkeypatch.setattr(paper.claim_list, "snapshots_of", pytest.fail)
    claims = paper.claims()
    assert len({claim.subject for claim in claims}) == len(claims)
    assert sum(c.where == "Table 4" and isinstance(c.printed, float) for c in claims) == 35
    assert all(claim.section and len(claim.headline) < 50 for claim in claims)
    assert {claim.kind for claim in paper.claims([])} == {Kind.TOY}
    assert [c.where for c in claims if c.printed == "OESMNIE is steadier"] == ["Fig. 11", "Fig. 12"]


@needs_data
def test_most_wrong_answers_fail_the_checks_that_pass_us():
    numbers = [c for c in paper.claims() if c.kind != Kind.TOY and isinstance(c.printed, float)]
    constant, swapped = [], []
    for claim in numbers:
        ours = claim.recompute()
        if judge(claim, ours) in PASSES:
            others, _ = claim.decoys().values()
            constant.append(judge(claim, replace(ours, value=0.8)) in PASSES)
            swapped += [judge(claim, replace(ours, value=other)) in PASSES for other in others]
    assert len(constant) >= 5 and not any(constant) and np.mean(swapped) < 0.25


@needs_data
@pytest.mark.parametrize(
    ("subject", "verdict"),
    [
        ("Workspace: events", "reproduced after an erratum"),
        ("Workspace: days", "not reproduced"),
        ("Email-Eu-core: days", "reproduced"),
        ("Emaildept3, 7 days: snapshots", "reproduced"),
        ("Workspace, 1 day: AUC of CN", "not checkable"),
        ("Workspace, 2 days: AUC of OESMNIE", "not reproduced"),
        ("Email-Eu-core, 120 days: against the best index", "reproduced"),
        ("Emaildept3, 7 days: AUC of OESMNIE", "within sampling spread"),
        ("Emaildept3, 30 days: AUC of OESMNIE", "within sampling spread"),
        ("Emaildept3, 30 days: best of eight at α = 0.5", "reproduced"),
    ],
)
def test_verdicts(subject, verdict):
    assert verdict_on(subject) == verdict
