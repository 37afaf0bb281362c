"""Putting questions to a method, and checking that it has not looked at the future."""

import numpy as np
import pandas as pd

from tempnet._internal.types import Floats
from tempnet.forecasting.event_methods import EventMethod
from tempnet.network.events import Events
from tempnet.network.labels import label_index

#: All that a method is told of a question.
COLUMNS = ["source", "target", "time", "batch_start"]
#: Rounding may move a score by this share of itself, in double precision and in single.
ROUNDING = 1e-10
SINGLE_ROUNDING = 1e-5


def ask(method: EventMethod, train: Events, events: Events, questions: pd.DataFrame) -> Floats:
    """The method's score for each question, whose source and target are positions here."""
    # In this order, the place of a question does not tell whether it is real.
    order = np.lexsort([questions["target"], questions["source"], questions["time"]])
    shown = questions[COLUMNS].iloc[order].reset_index(drop=True)
    labels = label_index(events.nodes)
    shown["source"] = labels[shown["source"]]
    shown["target"] = labels[shown["target"]]

    answer = method(train, events, shown)
    scores = np.empty(len(questions))
    scores[order] = _checked(answer, len(questions))
    return scores


def check_blind(
    method: EventMethod, train: Events, events: Events, questions: pd.DataFrame, scores: Floats
) -> None:
    """Ask some moments' questions again with only their past on record. No score may change."""
    for moment in _telling_moments(events, questions):
        past = events.take(events.time < moment)
        is_asked = (questions["time"] == moment).to_numpy()
        again = ask(method, train, past, questions[is_asked])
        if not _agree(again, scores[is_asked]):
            raise ValueError(
                f"it seems to see the future: its scores at {events.clock.say_moment(moment)} "
                "change when the events from that time onwards are removed. A score may depend "
                "only on its own question and on strictly earlier events. If the scores change "
                "because your method is random, pass check=False"
            )


def _telling_moments(events: Events, questions: pd.DataFrame) -> list[float]:
    """The first time asked, which has the most future, and the next one with a new pair.

    A new pair exposes a method that only asks whether a pair has occurred, the present included.
    """
    first = questions["time"].min()
    record = pd.DataFrame({"source": events.source, "target": events.target, "time": events.time})
    debuts = record.drop_duplicates(["source", "target"])["time"]
    later_debuts = debuts[(debuts > first) & (debuts <= questions["time"].max())]
    return [first, *later_debuts.head(1)]


def _agree(a: Floats, b: Floats) -> bool:
    """Whether two answers differ by rounding alone. Neural networks often use single precision."""
    with np.errstate(over="ignore"):
        is_single = np.array_equal(b, b.astype(np.float32))
    rounding = SINGLE_ROUNDING if is_single else ROUNDING
    return np.allclose(a, b, rtol=rounding, atol=rounding / 100)


def _checked(answer: object, count: int) -> Floats:
    try:
        scores = np.asarray(answer, dtype=float)
    except TypeError, ValueError:
        raise ValueError(f"it must return numbers, not this {type(answer).__name__}") from None
    if scores.shape != (count,):
        given = "None" if answer is None else f"the shape {scores.shape}"
        raise ValueError(f"it must return one score for each of {count} questions, not {given}")
    if np.isnan(scores).any():
        raise ValueError("it returned NaN: give a low score to a pair that it knows nothing about")
    return scores
