"""The protocol for single events, against sets, loops, scikit-learn and published figures."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score

import tempnet as tn
from tempnet.evaluation import split_events
from tempnet.evaluation.single_events.negatives import draw_negatives, real_events
from tempnet.forecasting.event_methods import EVENT_METHODS, edgebank, recency

RULES = ["edgebank", "recency"]


def chatter(seed=0, size=400, nodes=15):
    """Rows of (source, target, time). Some nodes are busier, times tie, and some rows are loops."""
    rng = np.random.default_rng(seed)
    activity = 1 / np.arange(1, nodes + 1)
    pairs = rng.choice(nodes, (size, 2), p=activity / activity.sum())
    time = np.cumsum(rng.choice([0, 1, 5], size))
    return np.column_stack([pairs, time]).tolist()


EVENTS = tn.Events.from_records(chatter())


def rows_of(table):
    return list(zip(table["source"], table["target"], table["time"], strict=True))


def drawn(events, batch, seed=0):
    real = real_events(events, split_events(events).test, batch)
    return real, draw_negatives(events, real, seed)


def arbitrary(train, events, questions):
    """A score with many ties, which needs no record."""
    return (3 * questions["source"] + 5 * questions["target"] + questions["time"]) % 7


def latest(train, events, questions, sees_present=False):
    past = events.to_frame().assign(last=events.time)
    by = ["source", "target"]
    found = pd.merge_asof(questions, past, on="time", by=by, allow_exact_matches=sees_present)
    return found["last"].fillna(-np.inf)


@pytest.mark.parametrize("seed", range(3))
def test_the_split_follows_the_quantiles_and_hides_a_tenth_of_the_nodes(seed):
    events = tn.Events.from_records(chatter(seed, size=1500, nodes=20))
    train, validation, test = split_events(events, seed=seed)
    first, second = np.quantile(events.time, [0.7, 0.85])
    assert validation.tolist() == [n for n, t in enumerate(events.time) if first < t <= second]
    assert test.tolist() == [n for n, t in enumerate(events.time) if second < t]
    hidden = set(range(20)) - {*train.source, *train.target}
    assert len(hidden) == 2
    kept = [r for r in rows_of(events.to_frame()) if r[2] <= first and not hidden & {*r[:2]}]
    assert rows_of(train.to_frame()) == kept


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("batch", [3, 10, 200])
def test_each_negative_comes_from_its_own_pool(seed, batch):
    record = chatter(seed)
    events = tn.Events.from_records(record)
    real, negatives = drawn(events, batch, seed)
    assert negatives["random"]["source"].equals(real["source"])
    assert set(negatives["random"]["target"]) <= set(events.target)
    before_test = {(u, v) for u, v, t in record if t < real["time"].min()}
    for number, rows in real.groupby("batch"):
        start = rows["time"].min()
        during = {(u, v) for u, v, t in record if start <= t <= rows["time"].max()}
        historical = {(u, v) for u, v, t in record if t <= start} - during
        for kind, pool in [("historical", historical), ("inductive", historical - before_test)]:
            invented = negatives[kind][real["batch"] == number]
            assert invented["time"].equals(rows["time"])
            proper = [row[:2] for row in rows_of(invented[~invented["topped_up"]])]
            assert len(set(proper)) == len(proper) == min(len(pool), len(rows))
            assert set(proper) <= pool
            assert not {r[:2] for r in rows_of(invented)} & {r[:2] for r in rows_of(rows)}


def test_the_measures_agree_with_scikit_learn_and_scipy():
    results = tn.evaluate_events(EVENTS, arbitrary, batch=25).set_index("negatives")
    real, negatives = drawn(EVENTS, 25)
    for kind, invented in negatives.items():
        precisions = []
        for _, rows in real.groupby("batch"):
            scores = arbitrary(None, None, pd.concat([rows, invented.loc[rows.index]]))
            precisions.append(average_precision_score([1] * len(rows) + [0] * len(rows), scores))
        assert results.loc[kind, "average_precision"] == pytest.approx(np.mean(precisions))

    ranks = []
    for u, v, t in rows_of(real):
        everyone = pd.DataFrame({"source": u, "target": range(15), "time": t})
        ranks.append(1 / rankdata(-arbitrary(None, None, everyone))[v])
    assert results["reciprocal_rank"].tolist() == pytest.approx([np.mean(ranks)] * 3)
    assert (results["ranked"] == len(real)).all()


@pytest.mark.parametrize("memory", [1, 0.15, 0])
def test_edgebank_remembers_the_training_set_and_what_came_before_the_batch(memory):
    train = split_events(EVENTS).train
    later = [row for row in rows_of(EVENTS.to_frame()) if row[2] > train.time[-1]]
    questions = pd.concat(drawn(EVENTS, 10)[1])
    expected = []
    for u, v, start in questions[["source", "target", "batch_start"]].to_numpy():
        known = [row for row in rows_of(train.to_frame()) + later if row[2] < start]
        oldest = known[min(int((1 - memory) * len(known)), len(known) - 1)][2]
        expected.append((u, v) in {(a, b) for a, b, t in known if t >= oldest})
    assert edgebank(train, EVENTS, questions, memory).tolist() == expected


def test_recency_orders_by_the_pair_and_then_by_the_target():
    talk = [("a", "b", 0), ("c", "a", 1), ("x", "d", 2), ("e", "x", 3), ("a", "f", 4)]
    events = tn.Events.from_records(talk)
    questions = pd.DataFrame({"source": "a", "target": list("cbedf"), "time": 4})
    assert (np.diff(recency(events, events, questions)) < 0).all()


@pytest.mark.parametrize("name", EVENT_METHODS)
def test_the_named_methods_pass_the_check_that_they_are_spared(name):
    wrapped = {name: lambda *arguments: EVENT_METHODS[name](*arguments)}
    assert tn.evaluate_events(EVENTS, wrapped).equals(tn.evaluate_events(EVENTS, name))


def whole_record(train, events, questions):
    counts = Counter(events.to_frame()["target"])
    return [counts[v] for v in questions["target"]]


def present(train, events, questions):
    return latest(train, events, questions, sees_present=True)


def ever_met_by_now(train, events, questions):
    return present(train, events, questions) > -np.inf


@pytest.mark.parametrize("method", [whole_record, present, ever_met_by_now])
@pytest.mark.parametrize("origin", [0, 1_700_000_000])
def test_a_method_that_sees_the_future_is_refused(method, origin):
    events = replace(EVENTS, time=EVENTS.time + origin)
    with pytest.raises(ValueError, match=f"{method.__name__}.*future"):
        tn.evaluate_events(events, [latest, method])
    assert len(tn.evaluate_events(events, method, check=False)) == 3


def test_the_questions_do_not_give_the_answers_away():
    def by_place(train, events, questions):
        assert list(questions) == ["source", "target", "time", "batch_start"]
        assert rows_of(questions) == sorted(rows_of(questions), key=lambda r: (r[2], r[0], r[1]))
        return -questions.index

    results = tn.evaluate_events(EVENTS, by_place, check=False)
    assert results["average_precision"].between(0.45, 0.6).all()


def test_text_labels_dates_and_the_unit_of_time_change_nothing():
    frame = EVENTS.to_frame()
    frame[["source", "target"]] = frame[["source", "target"]].map("node {:02}".format)
    frame["time"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(frame["time"], unit="h")
    methods = [*EVENT_METHODS, latest]
    results = tn.evaluate_events({"plain": EVENTS, "dated": tn.Events.from_frame(frame)}, methods)
    assert list(results)[:4] == ["dataset", "method", "negatives", "average_precision"]
    plain, dated = (rows.iloc[:, 1:] for _, rows in results.groupby("dataset"))
    pd.testing.assert_frame_equal(plain.reset_index(drop=True), dated.reset_index(drop=True))


def test_counts_reach_the_methods_and_a_row_is_one_question():
    counted = replace(EVENTS, count=np.arange(1, 401) / 2)
    results = tn.evaluate_events(counted)
    is_rule = results["method"].isin(RULES)
    assert results[is_rule].equals(tn.evaluate_events(EVENTS)[is_rule])
    assert not results.equals(tn.evaluate_events(EVENTS))


def test_two_mode_questions_stay_across_the_sides():
    def sides(train, events, questions):
        assert questions["source"].str.startswith("user").all()
        assert questions["target"].str.startswith("item").all()
        return np.zeros(len(questions))

    events = tn.Events.from_records((f"user {u}", f"item {v}", t) for u, v, t in chatter())
    results = tn.evaluate_events(events, [sides, *EVENT_METHODS], batch=20)
    assert (results.query("method == 'sides'")["average_precision"] == 0.5).all()


def test_a_tiny_record_works_and_shows_that_its_negatives_were_topped_up():
    results = tn.evaluate_events(tn.Events.from_records(chatter(size=10, nodes=5)))
    assert results["method"].unique().tolist() == list(EVENT_METHODS)
    assert results["average_precision"].between(0, 1).all()
    assert (results.query("negatives == 'inductive'")["topped_up"] == 1).all()


def test_validation_never_asks_about_the_test_and_ranking_can_be_left_out():
    test_begins = EVENTS.time[split_events(EVENTS).test[0]]

    def early(train, events, questions):
        assert train.time.max() < questions["time"].min() <= questions["time"].max() < test_begins
        return np.zeros(len(questions))

    assert "reciprocal_rank" not in tn.evaluate_events(EVENTS, early, part="validation", ranked=0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"events": EVENTS.snapshots(10)}, "expected Events"),
        ({"events": {}}, "empty"),
        ({"events": {"mine": EVENTS.take(slice(0))}}, "'mine'.*no events"),
        ({"events": tn.Events.from_records([(1, 2, 0), (2, 3, 0)])}, "too few distinct times"),
        ({"events": tn.Events.from_records([(1, 2, t) for t in range(9)])}, "every possible pair"),
        ({"held_out": 1}, "training set"),
        ({"cuts": 0.7}, "two quantiles"),
        ({"cuts": (0.9, 0.8)}, "increasing"),
        ({"cuts": (70, 85)}, "cuts"),
        ({"batch": 0}, "batch"),
        ({"ranked": -1}, "ranked"),
        ({"seed": None}, "seed"),
        ({"part": "train"}, "unknown part"),
        ({"memory": 2}, "memory"),
        ({"alpha": 1}, "alpha"),
        ({"methods": "oesmnie"}, "unknown method"),
        ({"methods": lambda snaps: 0}, "three arguments"),
        ({"methods": lambda train, events, questions: None}, "not None"),
        ({"methods": lambda train, events, questions: [1, 2]}, "one score for each"),
        ({"methods": lambda train, events, questions: "high"}, "numbers"),
        ({"methods": lambda train, events, questions: questions["time"] * np.nan}, "NaN"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        tn.evaluate_events(**{"events": EVENTS, "methods": RULES} | arguments)


def test_too_many_ranking_questions_are_refused():
    events = tn.Events.from_records((t, t + 1, t) for t in range(15_000))
    with pytest.raises(ValueError, match="limit"):
        tn.evaluate_events(events, ranked=2_000)


@pytest.mark.datasets("enron-benchmark")
def test_edgebank_has_its_published_scores_on_enron():
    def frequent(train, events, questions):
        """The EdgeBank that DyGLib uses for inductive negatives: pairs of above-average count."""
        known = pd.concat([train.to_frame(), events.between(train.time[-1] + 1).to_frame()])
        scores = np.zeros(len(questions))
        for start, batch in questions.groupby("batch_start"):
            counts = known[known["time"] < start].value_counts(["source", "target"])
            pairs = pd.MultiIndex.from_frame(batch[["source", "target"]])
            scores[batch.index] = counts.reindex(pairs) >= counts.mean()
        return scores

    events = tn.datasets.load("enron-benchmark")
    results = tn.evaluate_events(events, ["edgebank", frequent], ranked=0, memory=0.15)
    precision = results.set_index(["method", "negatives"])["average_precision"]
    # Lu and others (2024). They hold out other nodes and draw other negatives.
    assert precision["edgebank", "random"] == pytest.approx(0.8353, abs=0.01)
    assert precision["frequent", "inductive"] == pytest.approx(0.7389, abs=0.01)
