"""The outbreaks by bits, against Boolean arrays that get the same coin tosses."""

import numpy as np
import pytest

from tempnet._internal.outbreaks import Outbreaks


def plain_step(reached, infectious, receivers, senders, passes, recovers):
    """The states are runs × nodes × outbreaks, and the tosses runs × links and runs × nodes."""
    exposed = np.zeros_like(reached)
    for run, link in np.argwhere(passes):
        exposed[run, receivers[link]] |= infectious[run, senders[link]]
    caught = exposed & ~reached
    return reached | caught, (infectious & ~recovers[:, :, None]) | caught


@pytest.mark.parametrize(("size", "width"), [(5, 1), (40, 64), (300, 130)])
def test_the_bits_follow_the_plain_rules(size, width):
    rng = np.random.default_rng(0)
    runs = 3
    each = np.arange(width)
    own_source = rng.integers(size, size=width)
    own_immune = rng.integers(size, size=width)
    shared_sources = rng.random((runs, size)) < 0.05

    outbreaks = Outbreaks(runs, size, width)
    outbreaks.add_sources(own_source, each)
    outbreaks.add_shared_sources(shared_sources)
    outbreaks.immunise(own_immune, each)
    outbreaks.immunise_everywhere(np.array([2]))

    sources, reached, infectious = np.zeros((3, runs, size, width), dtype=bool)
    sources[:, own_source, each] = True
    sources[shared_sources] = True
    reached[:, own_immune, each] = True
    reached[:, 2] = True

    for t in range(6):
        begins = np.arange(runs) == t
        outbreaks.begin(begins)
        infectious[begins] = (sources & ~reached)[begins]
        reached |= infectious

        pairs = np.triu(rng.random((size, size)) < 4 / size, 1)
        receivers, senders = np.nonzero(pairs | pairs.T)
        passes = rng.random((runs, len(senders))) < 0.6
        recovers = rng.random((runs, size)) < 0.3
        outbreaks.step(receivers, senders, np.flatnonzero(passes), np.flatnonzero(recovers))
        reached, infectious = plain_step(reached, infectious, receivers, senders, passes, recovers)

        assert np.array_equal(outbreaks.sizes(), reached.sum(axis=1))
        assert np.array_equal(outbreaks.first_outbreak(), (reached[:, :, 0], infectious[:, :, 0]))
