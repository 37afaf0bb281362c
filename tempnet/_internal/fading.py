"""Kernel: the running sums of "fade, then add", without a loop in Python."""

import numpy as np
from scipy.linalg.lapack import dtbtrs

from tempnet._internal.types import Floats


def fading_sums(worth: Floats, fade: Floats) -> Floats:
    """The sums s with s[0] = worth[0] and s[i] = fade[i] · s[i − 1] + worth[i].

    >>> fading_sums(np.ones(4), np.array([0, 0.5, 0.5, 0])).tolist()
    [1.0, 1.5, 1.75, 1.0]
    """
    # The equations s[i] − fade[i] · s[i − 1] = worth[i] form a triangular system with two
    # diagonals. LAPACK takes each diagonal as a row.
    diagonals = np.ones((2, len(worth)), order="F")
    diagonals[1, :-1] = -fade[1:]
    sums, _ = dtbtrs(diagonals, worth, uplo="L", diag="U")
    return sums
