"""The one rule that turns a recomputation into a verdict."""

import math
from enum import StrEnum
from typing import Any

import numpy as np

from tempnet.replication.claims import Claim
from tempnet.replication.measured import Measured


class Verdict(StrEnum):
    REPRODUCED = "reproduced"
    AFTER_ERRATUM = "reproduced after an erratum"
    WITHIN_SPREAD = "within sampling spread"
    NOT_REPRODUCED = "not reproduced"
    NOT_CHECKABLE = "not checkable"
    ERROR = "error"


def judge(claim: Claim, measured: Measured | tuple[Any, ...]) -> Verdict:
    """The verdict on a claim, given what was recomputed.

    :param claim: a `Claim`.
    :param measured: a `Measured`, or a tuple for a claim that prints one.

    >>> judge(Claim("a paper", "Table 1", "AUC", 0.88, tolerance=0.005), Measured(0.8, 0.05))
    <Verdict.WITHIN_SPREAD: 'within sampling spread'>
    """
    verdict, _ = verdict_and_reason(claim, measured)
    return verdict


def verdict_and_reason(claim: Claim, measured: Any) -> tuple[Verdict, str]:
    """`judge`, with its reason in words."""
    if claim.unfair:
        return Verdict.NOT_CHECKABLE, claim.unfair
    if isinstance(claim.printed, tuple):
        return _on_a_list(claim.printed, measured)
    if math.isnan(measured.value + measured.spread):
        return Verdict.ERROR, "The recomputation gave no number."
    if isinstance(claim.printed, str):
        return _on_an_ordering(measured.value + claim.tolerance, measured.noise)
    return _on_a_number(claim, claim.printed, measured)


def _on_a_list(printed: tuple[Any, ...], ours: tuple[Any, ...]) -> tuple[Verdict, str]:
    matches = sum(a == b for a, b in zip(printed, ours, strict=False))
    verdict = Verdict.REPRODUCED if printed == ours else Verdict.NOT_REPRODUCED
    return verdict, f"{matches} of {len(printed)} places match."


def _on_an_ordering(margin: float, noise: float) -> tuple[Verdict, str]:
    if margin > noise:
        return Verdict.REPRODUCED, "It holds throughout our interval." if noise else "It holds."
    if margin <= -noise:
        return Verdict.NOT_REPRODUCED, "We find the reverse." if margin < 0 else "We find a tie."
    if margin > 0:
        lean = "for"
    elif margin < 0:
        lean = "against"
    else:
        lean = "neither for nor against"
    return Verdict.WITHIN_SPREAD, f"Our estimate is {lean} it, but the interval includes a tie."


def _on_a_number(claim: Claim, printed: float, measured: Measured) -> tuple[Verdict, str]:
    gap = abs(measured.value - printed)
    allowed = claim.tolerance + measured.noise
    if claim.erratum and gap > claim.tolerance:
        gap_once_mended = abs(measured.value - claim.erratum.corrected)
        if gap_once_mended <= claim.tolerance:
            return Verdict.AFTER_ERRATUM, claim.erratum.reason
    if gap > allowed:
        side = "higher" if measured.value > printed else "lower"
        excuse = "our interval allows" if measured.spread else "rounding explains"
        return Verdict.NOT_REPRODUCED, f"Ours is {side}, by more than {excuse}."
    decoys = claim.decoys() if claim.decoys else {}
    for name, wrong_answers in decoys.items():
        would_pass = np.abs(np.array(wrong_answers) - printed) <= allowed
        if would_pass.mean() >= 0.5:
            return Verdict.NOT_CHECKABLE, f"The check has no power: {name} would pass too."
    # Where chance is at work, a hit on the printed digits is luck.
    if gap <= claim.tolerance and measured.noise <= claim.tolerance:
        return Verdict.REPRODUCED, "Ours agrees to the printed precision."
    return Verdict.WITHIN_SPREAD, "The printed value lies in our interval."
