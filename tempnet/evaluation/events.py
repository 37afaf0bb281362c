"""A contest on single events, by the protocol that neural models of temporal graphs are judged by.

Chapter 19 explains it. Each step has its file in `single_events/`.

1. Cut the record into training, validation and test (`split.py`).
2. Invent a negative of each kind for each test event (`negatives.py`).
3. Set a sample of the test events against every target (`ranks.py`).
4. Put all these questions to each method (`answers.py`), and measure its scores.
"""

from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

from tempnet._internal.checks import check_count
from tempnet._internal.methods import named_methods, with_options
from tempnet._internal.names import look_up
from tempnet._internal.progress import progress
from tempnet._internal.types import Floats
from tempnet.evaluation.datasets import on_each_dataset
from tempnet.evaluation.intervals import paired_interval, summarise
from tempnet.evaluation.metrics import average_precision
from tempnet.evaluation.single_events.answers import COLUMNS, ask, check_blind
from tempnet.evaluation.single_events.negatives import draw_negatives, real_events
from tempnet.evaluation.single_events.ranks import ranking_questions, reciprocal_ranks
from tempnet.evaluation.single_events.split import split_events
from tempnet.forecasting.event_methods import EVENT_METHODS, EventMethod
from tempnet.network.events import Events

FIRST_COLUMNS = ["method", "negatives", "average_precision", "reciprocal_rank"]


def evaluate_events(
    events: Events | Mapping[str, Events],
    methods: Any = ("edgebank", "recency", "event_model"),
    *,
    part: str = "test",
    cuts: Sequence[float] = (0.7, 0.85),
    held_out: float = 0.1,
    batch: int = 200,
    ranked: int | None = None,
    seed: int = 0,
    check: bool = True,
    **options: Any,
) -> pd.DataFrame:
    """How well does each method tell the last 15% of the events from invented ones?

    The rules are those of Poursafaei and others (2022), as DyGLib runs them. The test events are
    taken in batches, in the record's order. A row of the record is one event, whatever its count.
    Each is set against one negative of each kind, at the same time.

    - A "random" negative keeps the source, and draws any node that is ever a target.
    - A "historical" one is a pair that occurred before the batch, and does not occur during it.
    - An "inductive" one is a historical one whose pair first occurred in the test.

    Where the last two run short, random pairs fill the gap, and `topped_up` is their share. With
    only one batch, that is every inductive negative. Two-mode pairs stay across the sides.

    The result has a row for each method and each kind of `negatives`. `average_precision` is the
    mean over the `batches`, from 0 to 1, and guessing earns about 0.5. `reciprocal_rank` is the
    mean of 1 / (the true target's place among all targets) over the `ranked` events, where a tie
    takes its middle place. It needs no negatives, so a method's three rows repeat it, with its 95%
    interval from `reciprocal_rank_low` to `reciprocal_rank_high`. The columns that end in
    `gain_low` and `gain_high` bound the lead over the first method, as in `evaluate`.

    **Your own method** is a function ``method(train, events, questions)`` that returns a score for
    each question, in their order. Higher is likelier. It may learn from the `Events` in `train`.
    `events` is the whole record. `questions` is a DataFrame of `source`, `target`, `time` and
    `batch_start`, in order of time, with labels and times as in ``events.to_frame()``. A score may
    use only the events strictly before its `time`. To catch a slip, the method is called up to
    twice more, with the record cut off just before some questions. It is refused if their scores
    change. This is a spot check, and it misses data that a method takes from outside its arguments.

    :param events: the `Events`, or a dict from several datasets' names to theirs. The result then
        begins with a `dataset` column.
    :param methods: a name or a function; a list of them; or a dict from display names to them.
        ``"edgebank"`` says whether the ordered pair occurred before the batch. ``"recency"`` goes
        by the pair's last event in either direction, or else by the target's. ``"event_model"``
        is `event_model`, fitted to the training set.
    :param part: ``"test"``, or ``"validation"`` while you are still making choices.
    :param cuts: the quantiles of time at which validation and the test begin.
    :param held_out: the share of the nodes whose events are left out of training.
    :param batch: how many events are judged together.
    :param ranked: how many events, drawn at random, are ranked against every target. None means
        300, or fewer if they would need over a million scores. 0 leaves out the reciprocal rank.
    :param seed: draws the held-out nodes, the negatives and the ranked events.
    :param check: whether to check that your own methods do not see the future.
    :param options: keyword arguments for the methods that take them. ``memory=0.15`` makes
        EdgeBank remember only the latest 15% of the events.

    This method counts a pair's events before the batch. Where two pairs talk all the time, it
    puts the true target first.

    >>> import pandas as pd
    >>> import tempnet as tn
    >>> def counts(train, events, questions):
    ...     scores = pd.Series(0, index=questions.index)
    ...     for start, batch in questions.groupby("batch_start"):
    ...         past = events.between(stop=start).to_frame()
    ...         seen = past.value_counts(["source", "target"])
    ...         pairs = zip(batch["source"], batch["target"])
    ...         scores[batch.index] = [seen.get(pair, 0) for pair in pairs]
    ...     return scores
    >>> talk = [("ann", "bob"), ("bob", "ann"), ("cat", "dan"), ("dan", "cat")] * 50
    >>> events = tn.Events.from_records((*pair, t) for t, pair in enumerate(talk))
    >>> results = tn.evaluate_events(events, counts, batch=2)
    >>> results.iloc[:, :4].round(2)
       method   negatives  average_precision  reciprocal_rank
    0  counts      random               0.82              1.0
    1  counts  historical               0.50              1.0
    2  counts   inductive               0.91              1.0
    """
    check_count("batch", batch)
    if ranked is not None:
        check_count("ranked", ranked, least=0)
    part = look_up(part, {"validation": "validation", "test": "test"}, "part")
    functions = named_methods(methods, EVENT_METHODS)
    # The named methods are known to use only the past.
    own = [name for name in functions if functions[name] not in EVENT_METHODS.values()]
    functions = with_options(functions, options)
    for name, function in functions.items():
        _check_form(name, function)

    def contest(record: Events) -> pd.DataFrame:
        train, validation, test = split_events(record, cuts, held_out, seed)
        rows = test if part == "test" else validation
        _check_sizes(train, len(rows), part)
        real = real_events(record, rows, batch)
        negatives = draw_negatives(record, real, seed)
        ranking = ranking_questions(record, real, ranked, seed)
        tables = {"real": real, **negatives, "ranking": ranking}
        scores = {}
        for name in progress(functions, desc="methods"):
            is_checked = check and name in own
            try:
                scores[name] = _scores(functions[name], train, record, tables, is_checked)
            except ValueError as error:
                raise ValueError(f"method {name!r}: {error}") from error
        results = _precisions(scores, negatives)
        if len(ranking):
            results = results.merge(_ranks(scores, ranking), on="method")
        first = [column for column in FIRST_COLUMNS if column in results]
        return results[[*first, *results.columns.drop(first)]]

    return on_each_dataset(events, contest) if isinstance(events, Mapping) else contest(events)


def _scores(
    method: EventMethod, train: Events, events: Events, tables: dict[str, pd.DataFrame], check: bool
) -> dict[str, Floats]:
    """A method's scores for each table of questions. They are asked together, so it learns once."""
    questions = pd.concat([table[COLUMNS] for table in tables.values()], ignore_index=True)
    scores = ask(method, train, events, questions)
    if check:
        check_blind(method, train, events, questions, scores)
    ends = np.cumsum([len(table) for table in tables.values()])
    return dict(zip(tables, np.split(scores, ends[:-1]), strict=True))


def _precisions(
    scores: dict[str, dict[str, Floats]], negatives: dict[str, pd.DataFrame]
) -> pd.DataFrame:
    """Each method's mean average precision against each kind of negative."""
    tables = []
    for kind, invented in negatives.items():
        batches = invented.groupby("batch").indices.values()
        trials = []
        for name, given in scores.items():
            for rows in batches:
                precision = average_precision(given["real"][rows], given[kind][rows])
                trials.append({"method": name, "average_precision": precision})
        table = summarise(pd.DataFrame(trials), ["average_precision"])
        topped_up = invented["topped_up"].mean()
        tables.append(table.assign(negatives=kind, batches=len(batches), topped_up=topped_up))
    return pd.concat(tables, ignore_index=True)


def _ranks(scores: dict[str, dict[str, Floats]], ranking: pd.DataFrame) -> pd.DataFrame:
    """Each method's mean reciprocal rank, with its intervals."""
    trials = []
    intervals = []
    for name, given in scores.items():
        ranks = reciprocal_ranks(ranking, given["ranking"])
        trials += [{"method": name, "reciprocal_rank": rank} for rank in ranks]
        intervals.append(paired_interval(ranks, 0))
    return summarise(pd.DataFrame(trials), ["reciprocal_rank"]).assign(
        reciprocal_rank_low=[interval.low for interval in intervals],
        reciprocal_rank_high=[interval.high for interval in intervals],
        ranked=ranking["is_real"].sum(),
    )


def _check_form(name: str, method: EventMethod) -> None:
    try:
        signature(method).bind("train", "events", "questions")
    except TypeError as error:
        raise ValueError(
            f"method {name!r} must take the three arguments (train, events, questions): {error}"
        ) from None


def _check_sizes(train: Events, judged: int, part: str) -> None:
    if not judged:
        raise ValueError(
            f"the {part} set is empty: the record has too few distinct times for these cuts"
        )
    if len(np.unique(train.time)) < 2:
        raise ValueError(
            "the training set needs events at two or more times: try later cuts, or held_out=0"
        )
