"""The event model: a logistic regression that scores single directed events, with no windows.

Chapter 19 derives it. Each step has its file in `single_events/`.

1. Let a clock tick once at each distinct time in the record (`history.py`).
2. Set each of the latest events against some invented ones, with random targets (`examples.py`).
3. Describe each example by the fading memories of eight timelines, and by the walks from its
   source to its target (`history.py`, with `timelines.py` and `contacts.py`).
4. Subtract each feature's mean, and add some products of two features (`interactions.py`).
5. Fit the weights that best tell the real examples from the invented ones.
6. Set one more weight by hand: that of readiness.

An event's score is then its features times the weights. `terms.py` explains one score in words.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from tempnet._internal.checks import check_count
from tempnet._internal.logistic import TrainingSet, fit_logistic
from tempnet._internal.progress import progress
from tempnet._internal.ties import descending_order
from tempnet._internal.types import Array, Floats, Label
from tempnet.forecasting.single_events.examples import draw_examples
from tempnet.forecasting.single_events.history import History
from tempnet.forecasting.single_events.interactions import with_interactions
from tempnet.forecasting.single_events.questions import (
    in_blocks,
    next_target_questions,
    read_questions,
)
from tempnet.forecasting.single_events.terms import summed_terms
from tempnet.network.events import Events
from tempnet.network.labels import label_index

#: How firmly the weights are pulled towards 0.
PENALTY = 20
#: The one weight that is not learned: negatives that keep the source cannot teach it.
READINESS = 0.4
#: Each timeline has this many memories. The shortest half-life is in ticks.
MEMORIES = 5
SHORTEST_HALF_LIFE = 4


def event_model(events: Events, train_until: Any = None, *, seed: int = 0) -> EventModel:
    """Learn who writes to whom.

    The model's clock ticks once at each distinct time in the record, so it needs no window or unit.
    A row with the count 50 means the same as 50 rows.

    :param events: the record. Events after `train_until` teach the model nothing, but each becomes
        part of the past for the scores after it.
    :param train_until: the last time to learn from, as a number or a date. ``None`` means the
        record's end.
    :param seed: draws the random targets that the model trains against.

    >>> import tempnet as tn
    >>> talk = [("ann", "bob"), ("bob", "ann"), ("cat", "dan"), ("dan", "cat")] * 50
    >>> model = event_model(tn.Events.from_records((*pair, t) for t, pair in enumerate(talk)))
    >>> model.score("ann", ["bob", "dan"], 200).argmax().item()
    0
    >>> model.next_targets("cat", 1)["target"].tolist()
    ['dan']
    """
    _check_events(events)
    check_count("seed", seed, least=0)
    until = np.inf if train_until is None else events.moment(train_until)
    is_training = events.time <= until

    history = History(events, _half_lives(events.time[is_training]))
    examples = draw_examples(history.record[is_training], seed)
    basic = pd.concat(history.features(block) for block in in_blocks(examples))
    mean = basic.mean()
    features = with_interactions(basic, mean).drop(columns="readiness")
    examples = examples.loc[features.index]  # in the order that `in_blocks` gave the features
    weights = _fit(features, examples)
    weights["readiness"] = READINESS
    return EventModel(weights, mean, history)


@dataclass(frozen=True, eq=False, repr=False)
class EventModel:
    """The result of `event_model`: a weight for each feature, and the record that it looks at."""

    #: A weight for each feature, by name.
    weights: pd.Series
    #: Each basic feature's mean in training.
    mean: pd.Series
    history: History

    def score(self, sources: Any, targets: Any, times: Any = np.inf) -> Floats:
        """One score for each event, from the events strictly before its time. Higher is likelier.

        Each argument is a sequence, or one value for all. A node that is not in the record is a
        newcomer, with no past. In two-mode events, a node on the wrong side is refused.

        :param sources: each event's source.
        :param targets: each event's target.
        :param times: each event's time, as a number or a date; by default, after the record.
        """
        questions = read_questions(self.history, sources, targets, times)
        return self._scores(questions, self.weights)

    def features(self, sources: Any, targets: Any, times: Any = np.inf) -> pd.DataFrame:
        """A row for each event, less the training mean. Its score is the row times `weights`.

        :param sources: each event's source.
        :param targets: each event's target.
        :param times: each event's time, as a number or a date; by default, after the record.
        """
        return self._features(read_questions(self.history, sources, targets, times))

    def explain(self, source: Label, target: Label, time: Any = np.inf) -> pd.DataFrame:
        """Why has this event its score? A table of `term` and `log_odds`, largest effect first.

        The eleven terms add up to the score. Each sums the features of one part of the past, and
        a product of two features is shared equally between their parts. A term is measured from
        the average example in training, so having no past of some kind has an effect too.

        :param source: the label of the event's source.
        :param target: the label of its target.
        :param time: its time, as a number or a date; by default, after the record.

        >>> import tempnet as tn
        >>> talk = [("ann", "bob"), ("bob", "ann"), ("cat", "dan"), ("dan", "cat")] * 50
        >>> model = tn.event_model(tn.Events.from_records((*p, t) for t, p in enumerate(talk)))
        >>> terms = model.explain("ann", "bob")
        >>> print(abs(terms["log_odds"].sum() - model.score("ann", "bob")[0]) < 1e-9)
        True
        """
        questions = read_questions(self.history, source, target, time)
        if len(questions) != 1:
            raise ValueError("explain takes one event: one source, one target and one time")
        features = self._features(questions).iloc[0]
        return summed_terms(features * self.weights)

    def next_targets(self, source: Label, k: int = 10, time: Any = np.inf) -> pd.DataFrame:
        """Whom will `source` write to next? The likeliest targets, each with its chance.

        The chances suppose that it writes at `time`, to one of the other nodes seen by then.
        In two-mode events, only the other side is listed.

        :param source: the label of the node that writes.
        :param k: how many targets to list.
        :param time: when it writes, as a number or a date; by default, after the record.
        """
        check_count("k", k, least=0)
        questions = next_target_questions(self.history, source, time)
        # Readiness is about whether the source writes, which is taken as given here.
        scores = self._scores(questions, self.weights.drop("readiness"))
        # A target's chance is in proportion to e to the power of its score.
        chances = softmax(scores) if len(scores) else np.zeros(0)
        best = descending_order(scores)[:k]
        targets = label_index(self.history.events.nodes)[questions["target"]]
        return pd.DataFrame({"target": targets[best], "chance": chances[best]})

    def with_events(self, events: Events) -> EventModel:
        """The same weights, looking at another record.

        :param events: the other record, such as a longer one.
        """
        _check_events(events)
        return replace(self, history=History(events, self.history.half_lives))

    def _features(self, questions: pd.DataFrame) -> pd.DataFrame:
        return with_interactions(self.history.features(questions), self.mean)

    def _scores(self, questions: pd.DataFrame, weights: pd.Series) -> Floats:
        scores = np.empty(len(questions))
        for block in progress(in_blocks(questions), desc="scoring"):
            features = self._features(block)
            scores[block.index] = features[weights.index] @ weights
        return scores

    def __repr__(self) -> str:
        return f"<EventModel: {len(self.weights)} weights, and {len(self.history.events):,} events>"


def _half_lives(training_times: Array) -> Floats:
    """Five half-lives in equal ratios, from 4 ticks to half of the training record."""
    ticks = len(np.unique(training_times))
    if ticks < 2:
        raise ValueError("learning needs events at two or more times, up to train_until")
    # Even in a short record, each half-life should be at least twice the one before.
    longest = max(ticks / 2, SHORTEST_HALF_LIFE * 2 ** (MEMORIES - 1))
    return np.geomspace(SHORTEST_HALF_LIFE, longest, MEMORIES)


def _fit(features: pd.DataFrame, examples: pd.DataFrame) -> pd.Series:
    """A weight for each feature, by logistic regression. Both tables have a row an example."""
    training_set = TrainingSet(
        features=features.to_numpy(),
        outcome=examples["outcome"].to_numpy(),
        sample_weight=examples["weight"].to_numpy(),
        offset=np.zeros(len(examples)),
    )
    prior = np.zeros(len(features.columns))
    return pd.Series(fit_logistic(training_set, prior, PENALTY), index=features.columns)


def _check_events(events: Events) -> None:
    if not isinstance(events, Events):
        raise ValueError(f"expected Events, as from tn.read_events, not {type(events).__name__}")
