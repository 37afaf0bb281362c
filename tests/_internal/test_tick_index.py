import numpy as np
import pytest

from tempnet._internal.tick_index import TickIndex


@pytest.mark.parametrize("size", [0, 1, 60])
def test_the_kernel_agrees_with_a_mask(size):
    rng = np.random.default_rng(size)
    key = rng.choice([0, 3, 10**15], size)
    tick = rng.integers(8, size=size)
    order = np.lexsort([tick, key])
    key = key[order]
    tick = tick[order]
    asked_key = np.repeat([0, 1, 3, 10**15], 12)
    asked_tick = np.tile(np.arange(12), 4)

    start, stop = TickIndex(key, tick).before(asked_key, asked_tick)
    for i in range(len(asked_key)):
        expected = np.flatnonzero((key == asked_key[i]) & (tick < asked_tick[i]))
        assert list(range(start[i], stop[i])) == expected.tolist()
