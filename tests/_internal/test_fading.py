import numpy as np
import pytest

from tempnet._internal.fading import fading_sums


def plain_fading_sums(worth, fade):
    sums = []
    total = 0
    for added, kept in zip(worth, fade, strict=True):
        total = kept * total + added
        sums.append(total)
    return sums


@pytest.mark.parametrize("size", [0, 1, 2, 200])
def test_the_kernel_agrees_with_a_loop(size):
    rng = np.random.default_rng(size)
    worth = rng.random(size)
    fade = rng.choice([0, 1e-30, 0.3, 1], size)
    np.testing.assert_allclose(fading_sums(worth, fade), plain_fading_sums(worth, fade), rtol=1e-13)
