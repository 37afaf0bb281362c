"""A paper's claim, as a record."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    """What a claim is about. Only a finding is evidence for or against a paper's method."""

    FINDING = "finding"
    TOY = "toy arithmetic"
    DATASET = "dataset fact"
    RECONSTRUCTION = "our reconstruction"


@dataclass(frozen=True)
class Erratum:
    """A slip in print.

    :param corrected: the value that the paper's own figures give once the slip is mended.
    :param reason: what the slip is.
    """

    corrected: float
    reason: str


@dataclass(frozen=True)
class Claim:
    """One statement of a paper.

    :param paper: the paper's short name.
    :param where: the table, figure or section that makes the claim.
    :param subject: what it is about.
    :param printed: a number, a tuple to be matched place by place, or an ordering in words.
    :param recompute: a function of no arguments that gives our value. For an ordering, that is the
        margin by which it holds, which is negative where it fails. With None, `note` says why.
    :param tolerance: the rounding of the printed number.
    :param erratum: an `Erratum`, or None if the print has no slip.
    :param note: anything else that a reader needs.
    :param kind: a `Kind`.
    :param section: the label of the book's section that computes it.
    :param headline: the main finding of the paper that it tests, if any.
    :param decoys: a function that gives lists of wrong answers, by name. A check that accepts half
        of any list has no power. With None, the check's power is not tested.
    :param unfair: why agreement or disagreement would prove nothing, as for a value that we fitted.
    """

    paper: str
    where: str
    subject: str
    printed: float | tuple[Any, ...] | str
    recompute: Callable[[], Any] | None = None
    tolerance: float = 0.0
    erratum: Erratum | None = None
    note: str = ""
    kind: Kind = Kind.FINDING
    section: str = ""
    headline: str = ""
    decoys: Callable[[], Mapping[str, Sequence[float]]] | None = None
    unfair: str = ""

    def __post_init__(self) -> None:
        if isinstance(self.printed, str) and re.fullmatch(r"[-−+\d.,%eE\s]+", self.printed):
            raise ValueError(f"give {self.printed!r} as a number: text stands for an ordering")
