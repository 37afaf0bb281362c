"""The event model against sums written out by hand, and against a scrambled future."""

import pickle
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.forecasting.single_events import questions
from tempnet.forecasting.single_events.contacts import LATEST
from tempnet.forecasting.single_events.history import History

HALF_LIVES = np.array([1.0, 2, 4, 8, 16])


def conversations(seed, size=600, nodes=12):
    """Half of the events answer the one before. Times tie, rows repeat, and some are loops."""
    rng = np.random.default_rng(seed)
    pairs = rng.integers(nodes, size=(size, 2))
    for k in np.flatnonzero(rng.random(size - 1) < 0.5):
        pairs[k + 1] = pairs[k, ::-1]
    time = np.cumsum(rng.choice([0, 1, 5], size))
    return tn.Events.from_records(np.column_stack([pairs, time]).tolist())


@pytest.fixture(scope="module")
def model():
    return tn.event_model(conversations(0))


def timelines_by_hand(past, u, v):
    """The tick of each event on the eight timelines, from rows of (tick, source, target)."""
    first_tick = {}
    for t, a, b in past:
        first_tick.setdefault((a, b), t)
    return {
        "pair": [t for t, a, b in past if (a, b) == (u, v)],
        "reply": [t for t, a, b in past if (a, b) == (v, u)],
        "source sent": [t for t, a, _ in past if a == u],
        "source received": [t for t, _, b in past if b == u],
        "source's new pairs": [t for (a, _), t in first_tick.items() if a == u],
        "target sent": [t for t, a, _ in past if a == v],
        "target received": [t for t, _, b in past if b == v],
        "target's new pairs": [t for (_, b), t in first_tick.items() if b == v],
    }


def memory_by_hand(ticks, now, half_life):
    return sum(c**0.25 * 0.5 ** ((now - t) / half_life) for t, c in Counter(ticks).items())


def fresh_walk_by_hand(past, u, v, now, half_life):
    ties = [(t, a, b) for t, a, b in past if a != b]
    ties += [(t, b, a) for t, a, b in ties]
    contacts = {(t, partner) for t, a, partner in ties if a == u}
    total = 0
    for tick, partner in contacts:
        if sum(t >= tick for t, _ in contacts) <= LATEST:
            met = [t for t, a, b in ties if (a, b) == (partner, v)]
            total += np.sqrt(memory_by_hand(met, now, half_life))
    return np.log1p(total)


@pytest.mark.parametrize("seed", range(3))
def test_features_equal_their_definitions(seed):
    events = conversations(seed, 150, 7)
    tick = np.unique(events.time, return_inverse=True)[1]
    rows = list(zip(tick, events.source, events.target, strict=True))
    # Node 7 is a newcomer.
    queries = np.random.default_rng(seed).integers([8, 8, tick[-1] + 2], size=(40, 3))
    asked = pd.DataFrame(queries, columns=["source", "target", "tick"])
    table = History(events, HALF_LIVES).features(asked)

    for (u, v, now), found in zip(queries, table.to_dict("records"), strict=True):
        past = [row for row in rows if row[0] < now]
        for timeline, ticks in timelines_by_hand(past, u, v).items():
            numbers = {
                "total": memory_by_hand(ticks, now, np.inf),
                "recency": 16 / (now - max(ticks)) if ticks else 0,
                "novelty": 16 / (now - min(ticks)) if ticks else 0,
            }
            for n, half_life in enumerate(HALF_LIVES, start=1):
                numbers[f"memory {n}"] = memory_by_hand(ticks, now, half_life)
            for name, x in numbers.items():
                assert found[f"{timeline}: {name}"] == pytest.approx(np.log1p(10 * x))
        assert found["walks: fresh 3"] == pytest.approx(fresh_walk_by_hand(past, u, v, now, 4))
        assert found["pair: self-loop"] == (u == v)


def test_walks_find_the_far_end_of_a_path():
    path = tn.Events.from_records((t % 4, t % 4 + 1, t) for t in range(40))
    asked = pd.DataFrame({"source": 0, "target": [2, 3, 4], "tick": 40})
    table = History(path, HALF_LIVES).features(asked)
    assert (table["walks: 2 steps"] > 1e-9).tolist() == [True, False, False]
    assert (table["walks: 3 steps"] > 1e-9).tolist() == [False, True, False]


@pytest.mark.parametrize("seed", range(4))
def test_scrambling_the_present_and_future_changes_no_score(seed):
    events, rng = conversations(seed), np.random.default_rng(seed)
    until, now = events.time[300], rng.choice(events.time[320:][np.diff(events.time[319:]) == 0])
    frame = events.to_frame()
    later = frame["time"] >= now
    # Strangers join too, with labels on both sides of the old ones.
    frame.loc[later, ["source", "target"]] = rng.integers(-5, 20, (later.sum(), 2))
    frame.loc[later, "time"] = now + rng.integers(3, size=later.sum())
    u, v = np.indices((14, 14)).reshape(2, -1)
    records = events, tn.Events.from_frame(frame), events.between(stop=now)
    real, scrambled, cut = (tn.event_model(record, until) for record in records)
    for other in (scrambled, cut):
        np.testing.assert_allclose(other.score(u, v, now), real.score(u, v, now), atol=1e-9)
        pd.testing.assert_frame_equal(other.next_targets(3, 20, now), real.next_targets(3, 20, now))
        assert not np.allclose(other.score(u, v, now + 1), real.score(u, v, now + 1))


def test_it_learns_that_messages_are_answered(model):
    test = conversations(1).to_frame()
    score = model.with_events(conversations(1)).score
    others = np.random.default_rng(0).integers(12, size=len(test))
    real, drawn = (score(test["source"], v, test["time"]) for v in (test["target"], others))
    assert tn.auc(real, drawn) > 0.6


def test_a_score_is_its_features_times_the_weights_in_any_order(model, monkeypatch):
    u, v, t = np.random.default_rng(0).integers([12, 12, 1200], size=(50, 3)).T
    expected = model.features(u, v, t) @ model.weights
    monkeypatch.setattr(questions, "BLOCK", 7)
    np.testing.assert_allclose(model.score(u, v, t), expected)
    np.testing.assert_allclose(pickle.loads(pickle.dumps(model)).score(u, v, t), expected)
    assert model.score(u[0], v[0], t[0]) == pytest.approx([expected[0]])
    assert model.score([], [], []).shape == (0,)


def test_training_includes_its_last_moment_and_ignores_the_unit():
    events = conversations(0)
    until = events.time[300]
    weights = tn.event_model(events, until).weights
    slower = replace(events, time=events.time * 1000).between(stop=until * 1000 + 1)
    np.testing.assert_allclose(tn.event_model(slower).weights, weights)
    assert not np.allclose(tn.event_model(events, until - 0.5).weights, weights)


def test_next_targets_are_the_other_nodes_with_chances_that_sum_to_one(model):
    best = model.next_targets(3, 99)
    assert sorted(best["target"]) == [0, 1, 2, *range(4, 12)]
    assert best["chance"].is_monotonic_decreasing and best["chance"].sum() == pytest.approx(1)
    assert model.next_targets(3, time=-1).empty


def broadcasts():
    """Nine writers, of whom one is busy, each choose among eight readers at random."""
    rng = np.random.default_rng(0)
    writers = rng.choice(["news"] * 8 + [f"w{n}" for n in range(8)], 1500)
    readers = rng.choice([f"r{n}" for n in range(8)], 1500)
    return pd.DataFrame({"source": writers, "target": readers, "time": np.arange(1500)})


@pytest.mark.parametrize("train_until", [1000, None], ids=["before the reply", "after it"])
def test_nodes_that_only_send_are_unlikely_targets(train_until):
    frame = broadcasts()
    frame.loc[1200] = ["r0", "w1", 1200]  # one reply makes the record one-mode
    model = tn.event_model(tn.Events.from_frame(frame), train_until)
    chance = model.next_targets("w0", 99).set_index("target")["chance"]
    assert len(chance) == 16
    readers = chance[[f"r{n}" for n in range(8)]]
    assert readers.sum() > 0.97
    assert readers.between(1 / 16, 1 / 4).all()


def test_a_newcomer_who_has_only_sent_is_still_answered():
    frame = conversations(0).to_frame()
    frame.loc[len(frame)] = [99, 3, frame["time"].max() + 1]
    model = tn.event_model(tn.Events.from_frame(frame))
    assert model.next_targets(3, 1)["target"].tolist() == [99]


@pytest.mark.parametrize(("rows", "two_mode"), [(300, None), (12, True)], ids=["shown", "stated"])
def test_two_mode_events_keep_their_sides(rows, two_mode):
    frame = broadcasts().head(rows)
    writer, reader, _ = frame.iloc[0]
    model = tn.event_model(tn.Events.from_frame(frame, two_mode=two_mode))
    assert set(model.next_targets(writer, 99)["target"]) == set(frame["target"])
    assert np.isfinite(model.score([writer, "new writer"], ["new reader", reader])).all()
    with pytest.raises(ValueError, match=f"'{reader}' cannot be a source"):
        model.next_targets(reader)
    with pytest.raises(ValueError, match=f"'{reader}' cannot be a source"):
        model.score([writer, reader], reader)
    with pytest.raises(ValueError, match=f"'{writer}' cannot be a target"):
        model.score(writer, [reader, writer])


def test_events_stated_to_be_one_mode_have_no_sides():
    model = tn.event_model(tn.Events.from_frame(broadcasts().head(300), two_mode=False))
    assert len(model.next_targets("r0", 99)) == 16


@pytest.mark.parametrize(("count", "least_chance"), [(2, 0.5), (50, 0.8), (1e9, 0.9)])
def test_the_target_with_the_larger_count_leads(count, least_chance):
    rows = [("a", "b", t, 1) for t in range(60)] + [("a", "c", t, count) for t in range(60)]
    frame = pd.DataFrame(rows, columns=["source", "target", "time", "count"])
    best = tn.event_model(tn.Events.from_frame(frame)).next_targets("a").iloc[0]
    assert best["target"] == "c"
    assert best["chance"] > least_chance


def test_a_newcomer_is_scored_as_a_node_with_no_past():
    events = conversations(0)
    model = tn.event_model(replace(events, nodes=[*events.nodes, 12, 13]))
    silent = model.score([12, 1, 12, 12], [1, 12, 13, 12])
    np.testing.assert_allclose(model.score([98, 1, 98, 98], [1, 98, 99, 98]), silent)


@pytest.mark.parametrize("zone", [None, "+02:00"])
def test_dates_in_any_form_are_times(zone, model):
    frame = conversations(0).to_frame()
    dates = pd.Timestamp("2024-03-01", tz=zone) + pd.to_timedelta(frame["time"], "h")
    named = frame[["source", "target"]].map("n{:02}".format).assign(time=dates)
    dated = tn.event_model(tn.Events.from_frame(named), "2030-01-01")
    some, expected = dates[400:420], model.score(1, 2, frame["time"][400:420])
    for times in (some, list(some), some.astype(str), some.dt.tz_localize(None).to_numpy()):
        np.testing.assert_allclose(dated.score("n01", "n02", times), expected)


@pytest.mark.parametrize("records", [[(1, 1, 0), (1, 1, 1)], [((0, 1), (0, 2), t) for t in (0, 1)]])
def test_the_smallest_records_give_finite_scores(records):
    model = tn.event_model(tn.Events.from_records(records))
    assert np.isfinite(model.score(*records[0][:2], [-1, 1, 99])).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.score("1", 2), "unknown node '1'"),
        (lambda m: m.score([1, None], 2), "unknown node None"),
        (lambda m: m.score([[1, 2]], 2), "unknown node"),
        (lambda m: m.score([1, 2], [1, 2, 3]), "equally long"),
        (lambda m: m.score(1, 2, np.nan), "missing"),
        (lambda m: m.score(1, 2, "soon"), "neither a number nor a date"),
        (lambda m: m.score(1, 2, pd.Timestamp("2024-03-01")), "bare numbers"),
        (lambda m: m.next_targets(99), "unknown node 99"),
        (lambda m: tn.event_model(conversations(0), -1), "two or more times"),
        (lambda m: tn.event_model(conversations(0).snapshots(9)), "expected Events"),
    ],
)
def test_bad_input_is_refused(model, call, message):
    with pytest.raises(ValueError, match=message):
        call(model)


@pytest.mark.parametrize("event", [(0, 1, 300), (3, 3, np.inf), (2, 99, 700), (4, 5, -1)])
def test_the_terms_of_a_score_add_up_to_it(model, event):
    terms = model.explain(*event)
    assert list(terms) == ["term", "log_odds"] and terms["term"].is_unique
    assert terms["log_odds"].sum() == pytest.approx(model.score(*event)[0])
    assert terms["log_odds"].abs().is_monotonic_decreasing


def test_a_product_is_shared_between_the_terms_of_its_factors(model):
    product = "pair: recency × walks: 2 steps"
    only_product = replace(model, weights=model.weights.where(model.weights.index == product, 0))
    terms = only_product.explain(0, 1, 300).set_index("term")["log_odds"]
    half = pytest.approx(only_product.score(0, 1, 300)[0] / 2)
    expected = {"source's events to target": half, "paths through other nodes": half}
    assert terms[terms != 0].to_dict() == expected


def test_an_answer_is_explained_by_the_event_that_it_answers(model):
    last = model.history.events.to_frame().query("source != target").iloc[-1]
    terms = model.explain(last["target"], last["source"], last["time"] + 0.5)
    assert terms["term"][0] == "target's events to source" and terms["log_odds"][0] > 0


def test_explain_takes_one_event(model):
    with pytest.raises(ValueError, match="one event"):
        model.explain(0, [1, 2])
