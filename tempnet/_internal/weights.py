"""The rule for a link's weight: a finite number above 0."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from tempnet._internal.matrices import entry_rows, without_loops
from tempnet._internal.types import Label, Sparse

# The plain types come first, because checking against Real is slow.
NUMBERS = (float, int, Real, Decimal, np.bool_)


def positive_weights(matrix: Any) -> Sparse:
    """A symmetric matrix as sparse weights. Here 0 means no link; negatives and NaN are errors."""
    weights = without_loops(matrix)
    is_bad = ~np.isfinite(weights.data) | (weights.data < 0)
    if is_bad.any():
        first = is_bad.argmax()
        row = int(entry_rows(weights)[first])
        column = int(weights.indices[first])
        raise _bad_weight(row, column, float(weights.data[first]))
    return weights


def checked_weight(a: Label, b: Label, weight: Any) -> float:
    """The weight of the link between a and b, if it is a finite number above 0."""
    if not isinstance(weight, NUMBERS) or not 0 < float(weight) < np.inf:
        raise _bad_weight(a, b, weight)
    return float(weight)


def _bad_weight(a: Label, b: Label, weight: Any) -> ValueError:
    return ValueError(
        f"the link between {a!r} and {b!r} has weight {weight!r}, but a weight must be a "
        "finite number above 0: mend or remove the link, or ignore weights with weight=None"
    )
