"""The features that are made from the basic ones: their products, and readiness."""

from itertools import combinations_with_replacement

import pandas as pd

#: The product of any two of these is a feature too, and so is the square of each.
INTERACTING = [
    "pair: recency",
    "reply: recency",
    "source sent: recency",
    "source received: recency",
    "target sent: recency",
    "target received: recency",
    "source sent: total",
    "source sent: novelty",
    "target received: total",
    "target received: novelty",
    "walks: fresh 3",
    "walks: 2 steps",
    "walks: 3 steps",
]
#: This brings a product to the size of the other features, so that one penalty suits them all.
PRODUCT_DIVISOR = 10


def with_interactions(basic: pd.DataFrame, mean: pd.Series) -> pd.DataFrame:
    """Every feature: the basic ones less their mean, the products, a constant and readiness."""
    x = dict((basic - mean).items())
    for a, b in combinations_with_replacement(INTERACTING, 2):
        x[f"{a} × {b}"] = x[a] * x[b] / PRODUCT_DIVISOR
    x["constant"] = 1.0
    has_written_to_target = basic["pair: total"] > 0
    x["readiness"] = has_written_to_target * x["source sent: recency"]
    return pd.DataFrame(x)
