"""What the event model learns from: real events, and invented ones to tell them from."""

import numpy as np
import pandas as pd

#: The model learns from this many of the latest distinct events.
EXAMPLES = 20_000
#: Each real event is set against this many random targets: k in chapter 19.
NEGATIVES = 3


def draw_examples(record: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A table of source, target, tick, outcome (1 if real, 0 if not) and weight.

    Nodes are drawn in their order of first appearance, so that labels play no part.
    """
    rng = np.random.default_rng(seed)
    real = _latest_events(record, rng)
    examples = [real.assign(outcome=1.0)]

    receivers = record["target"].unique()
    for _ in range(NEGATIVES):
        targets = rng.choice(receivers, len(real))
        examples.append(real.assign(target=targets, outcome=0.0))

    # The model must also learn how unlikely the nodes are that only ever send. One draw stands
    # for them all, weighted so that each of them counts as much as each receiver.
    only_senders = record.loc[~record["source"].isin(receivers), "source"].unique()
    if len(only_senders):
        targets = rng.choice(only_senders, len(real))
        weight = real["weight"] * NEGATIVES * len(only_senders) / len(receivers)
        examples.append(real.assign(target=targets, outcome=0.0, weight=weight))
    return pd.concat(examples, ignore_index=True)


def _latest_events(record: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """The latest distinct events, each with a weight in proportion to its count."""
    distinct = record.groupby(["source", "target", "tick"], as_index=False, sort=False).sum()
    # The limit may fall within a tick. Then chance picks its events, and not the order of rows.
    shuffled = distinct.sample(frac=1, random_state=rng)
    latest = shuffled.sort_values("tick", kind="stable").tail(EXAMPLES)
    # A typical event has the weight 1, so that large counts do not drown the penalty.
    weight = latest["count"] / latest["count"].median()
    return latest.drop(columns="count").assign(weight=weight)
