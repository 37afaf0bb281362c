"""Dempster–Shafer evidence theory on a small frame of possible answers."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import reduce
from numbers import Real
from typing import Any

from tempnet._internal.checks import check_fraction
from tempnet.network.labels import sort_labels

type Answers = frozenset[Hashable]


class TotalConflictError(ValueError):
    """Two bodies of evidence agree on no answer, so Dempster's rule is undefined."""


class MassFunction:
    """A unit of belief shared out among sets of answers.

    A set of answers is a tuple, list or set; anything else, text included, is one answer.

    :param masses: a dict from sets of answers to their masses.
    :param frame: all the possible answers; `None` takes those named in `masses`.

    >>> m = MassFunction({"link": 0.6, "no link": 0.1, ("link", "no link"): 0.3})
    >>> m["link"], m.belief("link"), round(m.plausibility("link"), 4)
    (0.6, 0.6, 0.9)
    """

    def __init__(self, masses: Mapping[Any, float], frame: Iterable[Hashable] | None = None):
        if not isinstance(masses, Mapping):
            raise ValueError("masses must be a dict from sets of answers to numbers")
        named = frozenset().union(*map(_as_set, masses))
        self.frame: Answers = named if frame is None else frozenset(frame)
        #: The sets that hold mass, and how much.
        self.focal: dict[Answers, float] = {}
        for answers, mass in masses.items():
            chosen = self._subset(answers)
            if not isinstance(mass, Real) or not mass >= 0:
                raise ValueError(f"the mass of {answers!r} must be at least 0, not {mass!r}")
            if mass and not chosen:
                raise ValueError("the empty set can hold no mass")
            if mass:
                self.focal[chosen] = self[chosen] + float(mass)
        total = math.fsum(self.focal.values())
        if not math.isclose(total, 1):
            raise ValueError(f"the masses must sum to 1, not {total:.12g}")

    def __getitem__(self, answers: Any) -> float:
        return self.focal.get(self._subset(answers), 0.0)

    def belief(self, answers: Any) -> float:
        """Bel: the mass that implies `answers`, being on its subsets.

        :param answers: one answer, or a set of them.
        """
        chosen = self._subset(answers)
        return math.fsum(mass for focus, mass in self.focal.items() if focus <= chosen)

    def plausibility(self, answers: Any) -> float:
        """Pl: the mass that does not rule `answers` out.

        :param answers: one answer, or a set of them.
        """
        chosen = self._subset(answers)
        return math.fsum(mass for focus, mass in self.focal.items() if focus & chosen)

    def discount(self, reliability: float) -> MassFunction:
        """Keep the share `reliability` of each mass, and move the rest to the whole frame.

        :param reliability: the share of each mass to keep, in [0, 1].

        >>> MassFunction({"a": 1}, frame=["a", "b"]).discount(0.75)
        MassFunction({'a': 0.75, ('a', 'b'): 0.25})
        """
        check_fraction("reliability", reliability)
        masses = {focus: reliability * mass for focus, mass in self.focal.items()}
        masses[self.frame] = masses.get(self.frame, 0) + (1 - reliability)
        return MassFunction(masses, self.frame)

    def __repr__(self) -> str:
        masses = {tuple(sort_labels(focus)): mass for focus, mass in self.focal.items()}
        entries = []
        for answers in sorted(masses, key=lambda answers: (len(answers), repr(answers))):
            shown = answers[0] if len(answers) == 1 else answers
            entries.append(f"{shown!r}: {masses[answers]:.4g}")
        return "MassFunction({" + ", ".join(entries) + "})"

    def _subset(self, answers: Any) -> Answers:
        chosen = _as_set(answers)
        if not chosen <= self.frame:
            raise ValueError(f"{answers!r} is not within the frame {sort_labels(self.frame)}")
        return chosen


def conflict(first: MassFunction, second: MassFunction) -> float:
    """K: the mass that falls on pairs of sets with no answer in common.

    :param first: a `MassFunction`.
    :param second: another on the same frame.

    >>> conflict(MassFunction({"a": 0.5, "b": 0.5}), MassFunction({"a": 1}))
    0.5
    """
    return _combination_table(first, second)[frozenset()]


def combine(first: MassFunction, *others: MassFunction) -> MassFunction:
    """Dempster's rule: multiply masses, intersect their sets, drop the conflict and rescale.

    The result's frame joins those of the sources. Total conflict raises `TotalConflictError`.

    :param first: a `MassFunction`.
    :param others: more of them.

    >>> witness = MassFunction({"a": 0.5, ("a", "b"): 0.5})
    >>> combine(witness, witness)
    MassFunction({'a': 0.75, ('a', 'b'): 0.25})
    """
    return reduce(_combine_two, others, first)


def _combine_two(first: MassFunction, second: MassFunction) -> MassFunction:
    masses = _combination_table(first, second)
    masses.pop(frozenset(), None)
    # This is 1 − K, without the cancellation that would ruin it when K is near 1.
    agreement = math.fsum(masses.values())
    if not agreement:
        raise TotalConflictError(
            "the sources are in total conflict (K = 1): each rules out all that the other "
            "allows, so Dempster's rule is undefined. Discount one of them first"
        )
    rescaled = {focus: mass / agreement for focus, mass in masses.items()}
    return MassFunction(rescaled, first.frame | second.frame)


def _combination_table(first: MassFunction, second: MassFunction) -> dict[Answers, float]:
    """The products of the masses, added up by intersection. The empty set holds the conflict."""
    if not isinstance(first, MassFunction) or not isinstance(second, MassFunction):
        raise ValueError("each source must be a MassFunction, such as MassFunction({'a': 1})")
    masses: dict[Answers, float] = defaultdict(float)
    for b, mass_b in first.focal.items():
        for d, mass_d in second.focal.items():
            masses[b & d] += mass_b * mass_d
    return masses


def _as_set(answers: Any) -> Answers:
    return frozenset(answers if isinstance(answers, tuple | list | set | frozenset) else [answers])
