"""Who has been in touch with whom, in either direction, and the walks that this allows."""

import numpy as np
import pandas as pd
from scipy import sparse

from tempnet._internal.tick_index import TickIndex
from tempnet._internal.types import Floats, Ints
from tempnet.forecasting.single_events.timelines import Timelines, pair_key
from tempnet.forecasting.walks import FLOOR, Walks

#: Fresh walks start along at most this many of the source's latest contacts.
LATEST = 16
#: Walks are counted afresh each time that the clock has grown by this factor.
GROWTH = 1.1
#: 1.1³⁰ is about 18, before which there is little to count. No record reaches 1.1³⁰⁰ ticks.
POWERS = np.arange(30, 300)
#: The ticks at which they are counted.
RECOUNTS = np.append(0, np.ceil(GROWTH**POWERS)).astype(np.int64)


def contacts_in(record: pd.DataFrame) -> pd.DataFrame:
    """Each event between two different nodes, once from each end: as a node and its partner."""
    links = record[record["source"] != record["target"]]
    outward = links.rename(columns={"source": "node", "target": "partner"})
    inward = links.rename(columns={"target": "node", "source": "partner"})
    both_ways = pd.concat([outward, inward])
    return both_ways.groupby(["node", "tick", "partner"], as_index=False).sum()


class FreshWalks:
    """How well the partners in u's latest contacts remember v."""

    def __init__(self, contacts: pd.DataFrame, half_lives: Floats) -> None:
        node = contacts["node"].to_numpy()
        self.tick = contacts["tick"].to_numpy()
        self.partner = contacts["partner"].to_numpy()
        self.index = TickIndex(node, self.tick)
        count = contacts["count"].to_numpy()
        # Walks use only the middle three of the five half-lives.
        self.ties = Timelines(pair_key(node, self.partner), self.tick, count, half_lives[1:4])

    def features(self, u: Ints, v: Ints, now: Ints) -> dict[str, Floats]:
        """ln(1 + Σ √memory) over those contacts, named by the number of the half-life."""
        start, stop = self._latest_contacts(u, now)
        total = np.zeros((len(self.ties.half_lives), len(u)))
        for back in range(1, LATEST + 1):
            contact = stop - back
            rows = np.flatnonzero(contact >= start)
            partner = self.partner[contact[rows]]
            memories = self.ties.memories(pair_key(partner, v[rows]), now[rows])
            total[:, rows] += np.sqrt(memories)
        return dict(zip(["fresh 2", "fresh 3", "fresh 4"], np.log1p(total), strict=True))

    def _latest_contacts(self, u: Ints, now: Ints) -> tuple[Ints, Ints]:
        """The `start:stop` of u's contacts in as many of its latest ticks as fit in `LATEST`."""
        start, stop = self.index.before(u, now)
        # A tick's contacts have no order, so a tick that does not fit is left out whole.
        has_too_many = stop - start > LATEST
        tick_left_out = self.tick[stop[has_too_many] - LATEST - 1]
        _, end_of_that_tick = self.index.before(u[has_too_many], tick_left_out + 1)
        start[has_too_many] = end_of_that_tick
        return start, stop


class CountedWalks:
    """The learned forecast's walks from u to v, as they stood at the last of the `RECOUNTS`.

    Here every pair that has met, in either direction, has the weight 1.
    """

    def __init__(self, contacts: pd.DataFrame, nodes: int) -> None:
        self.first_contacts = contacts.drop_duplicates(["node", "partner"])
        self.nodes = nodes
        self._last_counted: dict[int, Walks] = {}

    def features(self, u: Ints, v: Ints, now: Ints) -> dict[str, Floats]:
        """The walks of two steps and of three. Each is 0 where there is no such walk."""
        recount = RECOUNTS[RECOUNTS.searchsorted(now, "right") - 1]
        are_in_record = (u < self.nodes) & (v < self.nodes)
        features = {"2 steps": np.zeros(len(u)), "3 steps": np.zeros(len(u))}
        for tick in np.unique(recount).tolist():
            rows = np.flatnonzero((recount == tick) & are_in_record)
            walks = self._walks_before(tick).features(u[rows], v[rows])
            for name, values in walks.items():
                # ln(r + 0.1) − ln 0.1 = ln(1 + 10r), as for the timelines.
                features[name][rows] = values - np.log(FLOOR)
        return features

    def _walks_before(self, tick: int) -> Walks:
        """The walks among the pairs that met before the tick, each with a tie of 1."""
        # Counting is slow, and the next question is likely to need the same count.
        if tick not in self._last_counted:
            met = self.first_contacts[self.first_contacts["tick"] < tick]
            ends = (met["node"], met["partner"])
            ties = sparse.csr_array((np.ones(len(met)), ends), shape=(self.nodes, self.nodes))
            self._last_counted = {tick: Walks(ties)}
        return self._last_counted[tick]
