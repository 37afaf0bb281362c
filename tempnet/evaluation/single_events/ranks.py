"""The reciprocal rank: each of a sample of real events, set against every target."""

import numpy as np
import pandas as pd

from tempnet._internal.ties import tie_band
from tempnet._internal.types import Floats
from tempnet.network.events import Events

#: By default this many events are ranked, which fixes the mean to within about 0.05.
RANKED = 300
#: By default fewer are, where they would need more questions than this.
QUICK_QUESTIONS = 1_000_000
#: This many questions take a few gigabytes.
MAX_QUESTIONS = 20_000_000


def ranking_questions(
    events: Events, real: pd.DataFrame, ranked: int | None, seed: int
) -> pd.DataFrame:
    """For each event in the sample, a row for each target. `is_real` marks the true one."""
    targets = np.unique(events.target)
    if ranked is None:
        affordable = max(QUICK_QUESTIONS // len(targets), 1)
        ranked = min(RANKED, affordable)
    ranked = min(ranked, len(real))
    if ranked * len(targets) > MAX_QUESTIONS:
        raise ValueError(
            f"ranking {ranked:,} events against {len(targets):,} targets passes the limit of "
            f"{MAX_QUESTIONS:,} questions: choose a smaller value of ranked"
        )
    sample = real.sample(ranked, random_state=seed).rename(columns={"target": "true_target"})
    questions = sample.merge(pd.Series(targets, name="target"), how="cross")
    return questions.assign(is_real=questions["target"] == questions["true_target"])


def reciprocal_ranks(questions: pd.DataFrame, scores: Floats) -> Floats:
    """For each event, 1 / the true target's place. A tie takes its middle place."""
    true_scores = scores[questions["is_real"]]
    by_event = scores.reshape(len(true_scores), -1)
    low, high = tie_band(true_scores[:, None])
    first_place = 1 + (by_event > high).sum(axis=1)
    last_place = (by_event >= low).sum(axis=1)
    middle_place = (first_place + last_place) / 2
    return 1 / middle_place
