"""Forecasts that blend one score matrix per snapshot, and the ways to reuse their work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import imul, mul
from typing import Any

import numpy as np
from scipy import sparse

from tempnet._internal.limits import check_dense
from tempnet._internal.types import Floats
from tempnet.blockwise import Blockwise, Matrix

#: From the length of the history to (keep, gain) for each of its snapshots.
Steps = Callable[[int], tuple[Floats, Floats]]


class Forecast(Blockwise):
    """Scores after any number of snapshots. As a matrix, it is the forecast from all `length`."""

    length: int | None
    _latest = cached_property(lambda self: Blockwise.of(self.forecast(self.length)))

    def add_rows(self, out: Floats, start: int, weight: float) -> None:
        if self.length is None:
            raise ValueError("this Blend was given no length: call its forecast(length)")
        self._latest.add_rows(out, start, weight)


@dataclass(frozen=True, eq=False, repr=False)
class Blend(Forecast):
    """The recursion S ← keep[t] · S + gain[t] · term(t) over a sequence of snapshots.

    `term(t)` uses snapshot t alone and `steps(n)` the first n alone, so a forecast from the
    first n snapshots sees nothing later. `finish` turns the last S into the scores. Given the
    `length` of the sequence, it behaves as the matrix of scores for the snapshot that follows.
    """

    size: int
    term: Callable[[int], Matrix]
    steps: Steps
    finish: Callable[[Blockwise], Matrix] = Blockwise.of
    length: int | None = None

    def forecast(self, length: int) -> Matrix:
        """The scores for the snapshot that follows the first `length`."""
        weights = unroll(*self.steps(length))

        def add_rows(out: Floats, start: int, weight: float) -> None:
            for t in np.flatnonzero(weights).tolist():
                Blockwise.of(self.term(t)).add_rows(out, start, weight * weights[t])

        return self.finish(Blockwise(self.size, add_rows))

    def rolling(self, lengths: Iterable[int], *, overwrite: bool = False) -> Iterator[Matrix]:
        """`forecast` for each of the increasing lengths, carrying S on from one to the next."""
        check_dense(self.size, "a rolling evaluation")
        state: Any = sparse.csr_array((self.size, self.size))
        for first, carried, weights in _updates(lengths, [self.steps]):
            state = (imul if overwrite else mul)(state, carried[0])
            for t in np.flatnonzero(weights[0]):
                term = self.term(first + int(t))
                if sparse.issparse(state) and sparse.issparse(term):
                    state = state + weights[0, t] * term
                else:
                    state = state.toarray() if sparse.issparse(state) else state
                    Blockwise.of(term).add_rows(state, 0, weights[0, t])
            yield self.finish(Blockwise.of(state))

    def sweep(self, lengths: Iterable[int], variants: Sequence[Steps]) -> Iterator[list[Matrix]]:
        """`rolling` under each of several `steps`, which share the work of every term."""
        check_dense(self.size, "a sweep")
        upper = ~np.tri(self.size, dtype=np.bool_)
        totals = np.zeros((len(variants), upper.sum()))
        for first, carried, weights in _updates(lengths, variants):
            totals *= carried[:, None]
            used = np.flatnonzero(weights.any(axis=0))
            for chunk in (used[at : at + 8] for at in range(0, len(used), 8)):
                terms = (Blockwise.of(self.term(first + int(t))) for t in chunk)
                totals += weights[:, chunk] @ [term.rows(0, self.size)[upper] for term in terms]
            squares = np.zeros((len(variants), self.size, self.size))
            for square, total in zip(squares, totals, strict=True):
                square[upper] = total
            yield [self.finish(Blockwise.of(square)) for square in squares]


def unroll(keep: Floats, gain: Floats) -> Floats:
    """Each term's weight in the final S: its gain times every later keep."""
    return gain * np.append(np.cumprod(keep[:0:-1])[::-1], 1)


def _updates(
    lengths: Iterable[int], variants: Sequence[Steps]
) -> Iterator[tuple[int, Floats, Floats]]:
    """For each length: the first new term, and each variant's factor on S and new weights."""
    done = np.empty((len(variants), 2, 0))
    for length in lengths:
        steps, first = np.array([variant(length) for variant in variants]), done.shape[2]
        carried = steps[:, 0, first:].prod(axis=1)
        if not np.array_equal(steps[:, :, :first], done):
            # OESMNIE rescales its past rates when a snapshot sets a new record in entropy.
            first, carried = 0, np.zeros(len(variants))
        yield first, carried, np.array([unroll(*step[:, first:]) for step in steps])
        done = steps
