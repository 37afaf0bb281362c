"""Outbreaks on events, against closed forms and a simulation of one event at a time."""

import math
import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.spreading import (
    outbreak_curve,
    outbreak_runs,
    outbreak_states,
    real_time,
    real_time_course,
    removal_runs,
)

CHAIN = tn.Events.from_records([("a", "b", 1), ("b", "c", 3)])
DATED = tn.Events.from_records([("a", "b", "2024-03-01 09:00"), ("b", "c", "2024-03-02 09:00")])


def random_records(seed, nodes=8, events=60):
    """Events that often share their time, with a few repeats and self-loops."""
    rng = random.Random(seed)
    return [(rng.randrange(nodes), rng.randrange(nodes), rng.randrange(20)) for _ in range(events)]


EVENTS = tn.Events.from_records(random_records(0))
DISEASE = {"beta": 0.4, "infectious_for": 6}


def plain_outbreak(events, sources, beta, period, start, rng, immune=()):
    """Each case's times of infection and recovery. Each draws its own period when it falls ill."""
    cases = {
        node: (-math.inf, start + rng.expovariate(1 / period))
        for node in sources
        if node not in immune
    }
    for u, v, time in events:
        for giver, taker in [(u, v), (v, u)]:
            if time < start or giver not in cases or taker in cases or taker in immune:
                continue
            infection, recovery = cases[giver]
            if infection < time < recovery and rng.random() < beta:
                cases[taker] = (time, time + rng.expovariate(1 / period))
    return cases


def rows_of(events):
    return events.to_frame().to_numpy().tolist()


def assert_mean(sample, expected):
    assert abs(sample.mean() - expected) < 4 * sample.sem()


def assert_same_mean(ours, plain):
    plain = pd.Series(plain)
    assert abs(ours.mean() - plain.mean()) <= 4 * math.hypot(ours.sem(), plain.sem())


class TestClosedForms:
    def test_a_chain_needs_each_case_to_last_and_each_toss_to_succeed(self):
        sizes = outbreak_runs(CHAIN, 0.7, runs=3000, infectious_for=4, start=0)
        reaches_b = 0.7 * math.exp(-1 / 4)
        assert_mean(sizes["a"], 1 + reaches_b + reaches_b * 0.7 * math.exp(-2 / 4))
        assert_mean(sizes["c"], 1 + 0.7 * math.exp(-3 / 4))

    def test_a_case_recovers_once_for_all_its_contacts(self):
        sizes = outbreak_runs(CHAIN, 1, runs=3000, infectious_for=2, start=0)["b"]
        assert_mean(sizes == 3, math.exp(-3 / 2))

    def test_a_row_with_a_count_is_that_many_events(self):
        events = replace(CHAIN, count=np.array([5, 1]))
        sizes = outbreak_runs(events, 0.1, runs=3000, infectious_for=math.inf, start=1, immune="c")
        assert_mean(sizes["a"], 2 - 0.9**5)

    def test_a_start_left_out_is_any_time_in_the_record(self):
        sizes = outbreak_runs(CHAIN, 1, runs=3000, infectious_for=1)
        assert_mean(sizes["c"], 1 + (1 - math.exp(-2)) / 2)

    def test_events_at_one_instant_make_no_chain(self):
        events = tn.Events.from_records([(1, 2, 7), (2, 3, 7), (3, 4, 7)])
        assert tn.outbreak_sizes(events, 1, infectious_for=1).tolist() == [2, 3, 3, 2]

    def test_a_nanosecond_is_enough_for_a_chain(self):
        now = 1_700_000_000 * 10**9
        events = tn.Events.from_records([(1, 2, now), (2, 3, now + 1)], time_unit="ns")
        assert tn.outbreak_sizes(events, 1, infectious_for="1D", start=now).tolist() == [3, 3, 2]

    def test_a_sure_infection_follows_every_journey(self):
        sizes = tn.outbreak_sizes(EVENTS, 1, runs=1, infectious_for=math.inf, start=16)
        reached = tn.journeys.reachability(EVENTS.between(16).snapshots(1)).sum(axis="columns")
        assert sizes.tolist() == reached.tolist() and sizes.nunique() > 1

    def test_self_loops_alone_infect_nobody(self):
        events = tn.Events.from_records([(1, 1, 0), (2, 2, 5)])
        assert tn.outbreak_sizes(events, 1, infectious_for=9).tolist() == [1, 1]


class TestAgainstOneEventAtATime:
    @pytest.mark.parametrize(("seed", "start", "immune"), [(1, 0, []), (2, 4, [3]), (3, None, [])])
    def test_sizes(self, seed, start, immune):
        events = tn.Events.from_records(random_records(seed))
        rows = rows_of(events)
        rng = random.Random(seed)
        ours = outbreak_runs(events, runs=1000, start=start, immune=immune, **DISEASE)
        for source in events.nodes:
            plain = []
            for _ in range(1000):
                begin = rng.uniform(rows[0][2], rows[-1][2]) if start is None else start
                plain.append(len(plain_outbreak(rows, [source], 0.4, 6, begin, rng, immune)))
            assert_same_mean(ours[source], plain)

    def test_the_curve(self):
        curve = outbreak_curve(EVENTS, [0, 1], runs=1500, start=2, **DISEASE)
        rows = rows_of(EVENTS)
        rng = random.Random(0)
        runs = [plain_outbreak(rows, [0, 1], 0.4, 6, 2, rng).values() for _ in range(1500)]
        assert curve.index.tolist() == sorted({time for *_, time in rows if time >= 2})
        for time, ours in curve.iterrows():
            size = pd.Series([sum(begin <= time for begin, _ in run) for run in runs])
            ill = pd.Series([sum(begin <= time < end for begin, end in run) for run in runs])
            assert ours["size"] == pytest.approx(size.mean(), abs=6 * size.sem())
            assert ours["error"] == pytest.approx(size.sem(), rel=0.2)
            assert ours["infectious"] == pytest.approx(ill.mean(), abs=6 * ill.sem())

    def test_removal(self):
        ours = removal_runs(EVENTS, runs=1000, source_share=0.2, start=0, immune=[7], **DISEASE)
        rows = rows_of(EVENTS)
        rng = random.Random(0)
        for node in [0, 4]:
            losses = []
            for _ in range(3000):
                sources = [source for source in EVENTS.nodes if rng.random() < 0.2]
                with_it = plain_outbreak(rows, sources, 0.4, 6, 0, rng, [7])
                without = plain_outbreak(rows, sources, 0.4, 6, 0, rng, [7, node])
                losses.append(len(with_it) - len(without))
            assert_same_mean(ours[node], losses)
        assert not ours[7].any()


class TestStates:
    def test_each_row_is_a_change(self):
        states = outbreak_states(CHAIN, "a", 1, infectious_for=math.inf, start=0, immune="c")
        assert states.sum(axis="columns").to_dict() == {0: "ISR", 1: "IIR"}

    def test_they_are_the_first_run_of_the_curve(self):
        states = outbreak_states(EVENTS, [0, 1], seed=3, **DISEASE)
        curve = outbreak_curve(EVENTS, [0, 1], runs=1, seed=3, **DISEASE)
        at_events = states.reindex(curve.index, method="ffill")
        assert (at_events != "S").sum(axis="columns").tolist() == curve["size"].tolist()
        assert (at_events == "I").sum(axis="columns").tolist() == curve["infectious"].tolist()
        assert (states == "R").any(axis=None) and curve["error"].isna().all()

    def test_too_large_a_table_is_refused(self, monkeypatch):
        monkeypatch.setattr(real_time_course, "MAX_STATES", 5)
        with pytest.raises(ValueError, match="limit"):
            outbreak_states(CHAIN, "a", 1, infectious_for=math.inf)


@pytest.mark.parametrize("simulate", [outbreak_runs, removal_runs])
class TestWhatChangesNothing:
    def test_the_order_and_the_direction_of_the_rows(self, simulate):
        turned = tn.Events.from_records([(v, u, t) for u, v, t in reversed(random_records(0))])
        assert simulate(turned, **DISEASE).equals(simulate(EVENTS, **DISEASE))

    def test_counts_in_place_of_repeated_rows(self, simulate):
        repeated = tn.Events.from_records(random_records(0) * 2)
        counted = replace(EVENTS, count=2 * EVENTS.count)
        assert simulate(repeated, **DISEASE).equals(simulate(counted, **DISEASE))

    def test_the_unit_of_time(self, simulate):
        seconds = replace(EVENTS, time=1_700_000_000 + 3600 * EVENTS.time)
        hours = replace(EVENTS, time=EVENTS.time + 0.5, time_unit="h")
        expected = simulate(EVENTS, **DISEASE)
        assert simulate(seconds, 0.4, infectious_for="6h").equals(expected)
        assert simulate(hours, 0.4, infectious_for=pd.Timedelta(hours=6)).equals(expected)

    def test_blocks_and_processes(self, simulate, monkeypatch):
        expected = simulate(EVENTS, **DISEASE)
        assert simulate(EVENTS, n_jobs=2, **DISEASE).equals(expected)
        monkeypatch.setattr(real_time, "RUN_BITS", 3 * len(EVENTS.nodes))
        assert simulate(EVENTS, **DISEASE).equals(expected)


def test_the_tosses_are_the_same_whoever_is_immune():
    everyone = outbreak_runs(EVENTS, 0.3, infectious_for=math.inf)
    protected = outbreak_runs(EVENTS, 0.3, infectious_for=math.inf, immune=[2])
    assert (protected <= everyone).all(axis=None) and not protected[2].any()


def test_a_start_can_be_a_date():
    sizes = tn.outbreak_sizes(DATED, 1, infectious_for=math.inf, start="2024-03-02")
    assert sizes.to_dict() == {"a": 1, "b": 2, "c": 2}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"gamma": 0.1}, "gamma is for snapshots"),
        ({"steps": 2}, "steps is for snapshots"),
        ({"aggregate": True}, "aggregate is for snapshots"),
        ({"infectious_for": None}, "needs infectious_for"),
        *[({"infectious_for": bad}, "infectious_for must") for bad in (0, "-1D", "1M", "x", True)],
        ({"infectious_for": math.nan}, "infectious_for must"),
        ({"start": 0}, "not the number of a window"),
        ({"start": "2025-01-01"}, "no later than the last event"),
        ({"start": "soon"}, "start must be a time"),
        ({"start": math.nan}, "start must be a time"),
        ({"beta": 2}, "beta"),
        ({"runs": 0}, "runs"),
        ({"seed": -1}, "seed"),
        ({"immune": ["zed"]}, "node 'zed'"),
    ],
)
def test_bad_options_are_named(bad, cause):
    with pytest.raises(ValueError, match=cause):
        tn.outbreak_sizes(DATED, **{"infectious_for": "1D"} | bad)


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        (CHAIN.snapshots(1), "infectious_for is for events"),
        (CHAIN, "needs the unit of the times"),
        (CHAIN.between(9), "no events"),
    ],
)
def test_a_network_that_cannot_take_a_duration_is_refused(network, cause):
    with pytest.raises(ValueError, match=cause):
        outbreak_curve(network, "a", infectious_for="3D")
