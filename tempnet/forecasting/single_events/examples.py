"""What the event model learns from: real events, and invented ones to tell them from."""

import numpy as np
import pandas as pd

#: The model learns from this many of the latest distinct events.
EXAMPLES = 20_000
#: Each real event is set against this many random targets: k in chapter 19.
NEGATIVES = 3


def draw_examples(record: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A table of source, target, tick, outcome (1 if real, 0 if not) and weight."""
    rng = np.random.default_rng(seed)
    distinct = record.drop_duplicates().sort_values(["tick", "source", "target"])
    real = distinct.tail(EXAMPLES).assign(weight=1.0)

    examples = [real.assign(outcome=1.0)]
    drawn = rng.choice(np.unique(record["target"]), (len(real), NEGATIVES))
    for targets in drawn.T:
        examples.append(real.assign(target=targets, outcome=0.0))
    return pd.concat(examples, ignore_index=True)
