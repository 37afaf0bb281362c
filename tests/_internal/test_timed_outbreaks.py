import numpy as np
import pytest

from tempnet._internal.timed_outbreaks import Draws, TimedOutbreaks


def plain_cases(draws, source, immune):
    """One outbreak alone: each case's times of infection and recovery."""
    recovery = draws.recovery.copy()
    cases = {} if source in immune else {source: (-np.inf, recovery[source])}
    for time, u, v, periods in zip(draws.time, draws.u, draws.v, draws.periods, strict=True):
        for node, period in zip((u, v), periods, strict=True):
            if recovery[node] < time:
                recovery[node] = time + period
        for giver, taker in [(u, v), (v, u)]:
            is_infectious = giver in cases and cases[giver][0] < time <= cases[giver][1]
            if is_infectious and taker not in cases and taker not in immune:
                cases[taker] = (time, recovery[taker])
    return cases


def random_draws(size, contacts, seed):
    rng = np.random.default_rng(seed)
    u = rng.integers(size, size=contacts)
    v = (u + rng.integers(1, size, contacts)) % size
    time = np.sort(rng.integers(30, size=contacts))
    return Draws(time, u, v, rng.exponential(15, size), rng.exponential(15, (contacts, 2)))


@pytest.mark.parametrize(("size", "width"), [(3, 3), (70, 70), (300, 9)])
def test_the_bits_give_what_each_outbreak_gives_alone(size, width):
    draws = random_draws(size, 8 * size, seed=size)
    outbreaks = TimedOutbreaks(size, width)
    outbreaks.immunise(0)
    outbreaks.immunise(1, outbreak=2)
    for source in range(width):
        outbreaks.infect(source, source)
    outbreaks.spread(draws)
    expected = [len(plain_cases(draws, n, {0, 1} if n == 2 else {0})) for n in range(width)]
    assert outbreaks.sizes().tolist() == expected


def test_the_cases_have_the_times_of_the_plain_version():
    draws = random_draws(40, 400, seed=1)
    outbreak = TimedOutbreaks(40, 1)
    outbreak.infect(5)
    cases = {node: (start, end) for node, start, end in outbreak.spread(draws)}
    expected = plain_cases(draws, 5, set())
    del expected[5]
    assert len(cases) > 20 and cases == expected
