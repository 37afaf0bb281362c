"""What every ranking promises: its answer depends on the contacts so far, and on nothing else.

Each method in `RANKERS` is tested, so a new one is too.
"""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import tempnet as tn
from tempnet.centrality import RANKERS

METHODS = [*RANKERS, "outbreak_sizes"]
DAYS_SO_FAR = 6
RUNS = 4000
#: How far a method that tosses coins may move when it gets other tosses, as a share of its top
#: score. Thirty relabellings moved these two by at most 0.002 and 0.055. The other methods may
#: differ by rounding alone.
NOISE = {"reach": 0.02, "outbreak_sizes": 0.1}
ROUNDING = 1e-9


def contacts(seed, people, first_day, last_day, count):
    """Random contacts among people of unequal activity. Times are whole hours."""
    rng = np.random.default_rng(seed)
    activity = np.linspace(1, 6, len(people))
    pairs = rng.choice(people, (count, 2), p=activity / activity.sum())
    hours = rng.integers(24 * first_day, 24 * (last_day + 1), count)
    return pd.DataFrame({"source": pairs[:, 0], "target": pairs[:, 1], "time": hours})


def record_so_far(count):
    """A crowd, and a couple who meet nobody else, to whom an eigenvector gives exactly 0."""
    crowd = contacts(0, range(10, 250, 10), 0, DAYS_SO_FAR - 1, count)
    couple = pd.DataFrame({"source": [250], "target": [260], "time": [0]})
    return pd.concat([crowd, couple])


#: Expected reach uses its bound as it stands in the first, and scales it in the second.
PASTS = {"sparse": record_so_far(60), "dense": record_so_far(500)}
#: The newcomers' labels sort before, among and after the old ones.
FUTURE = contacts(1, range(0, 300, 5), DAYS_SO_FAR, DAYS_SO_FAR + 3, 900)


def by_day(table, unit="h"):
    return tn.Events.from_frame(table, time_unit=unit).snapshots("1D", origin=0)


def answer(method, snaps):
    if method == "outbreak_sizes":
        return tn.outbreak_sizes(snaps, runs=RUNS)
    return tn.rank(snaps, method)


@cache
def answer_so_far(method, past):
    return answer(method, by_day(PASTS[past]))


@cache
def answer_from_a_slice(method, past):
    longer = by_day(pd.concat([PASTS[past], FUTURE]))
    return answer(method, longer[:DAYS_SO_FAR])


def assert_agrees(found, expected, tolerance):
    """The same score for each expected node, within a share of the top score."""
    gaps = (found[expected.index] - expected).abs()
    assert gaps.max() <= tolerance * expected.max()


@pytest.mark.parametrize("past", PASTS)
@pytest.mark.parametrize("method", METHODS)
class TestEveryMethod:
    def test_later_events_and_later_nodes_change_nothing(self, method, past):
        # Only the simulator tosses coins for the nodes that are still to come.
        tolerance = NOISE[method] if method == "outbreak_sizes" else ROUNDING
        assert_agrees(answer_from_a_slice(method, past), answer_so_far(method, past), tolerance)

    def test_a_node_with_no_event_never_comes_before_one_with_links(self, method, past):
        scores = answer_from_a_slice(method, past)
        links = PASTS[past].query("source != target")
        has_links = scores.index.isin([*links["source"], *links["target"]])
        is_stranger = ~scores.index.isin(answer_so_far(method, past).index)
        assert scores[is_stranger].max() <= scores[has_links].min()
        if method in RANKERS:
            assert np.flatnonzero(is_stranger).min() > np.flatnonzero(has_links).max()

    def test_labels_do_not_matter(self, method, past):
        expected = answer_so_far(method, past)
        shuffled = np.random.default_rng(2).permutation(expected.index)
        new_name = {node: f"person {number}" for number, node in enumerate(shuffled)}
        renamed = PASTS[past].replace({"source": new_name, "target": new_name})
        found = answer(method, by_day(renamed))
        assert_agrees(found, expected.rename(new_name), NOISE.get(method, ROUNDING))

    def test_the_order_of_the_rows_does_not_matter(self, method, past):
        reordered = PASTS[past].sample(frac=1, random_state=3)
        assert answer(method, by_day(reordered)).equals(answer_so_far(method, past))

    def test_the_unit_of_time_does_not_matter(self, method, past):
        in_seconds = PASTS[past].assign(time=PASTS[past]["time"] * 3600)
        assert answer(method, by_day(in_seconds, "s")).equals(answer_so_far(method, past))
