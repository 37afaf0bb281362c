"""A matrix of scores that can say how each score came about."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from tempnet.blockwise import Blockwise

#: From the positions u < v of a pair to a table of the terms of its score.
type Terms = Callable[[int, int], pd.DataFrame]


class Explained(Blockwise):
    """A `Blockwise` with the `terms` of its scores. A sum or a multiple of it has none."""

    def __init__(self, size: int, score_rows: Callable[[slice], Any], terms: Terms) -> None:
        super().__init__(size, score_rows)
        self.terms_of = terms
