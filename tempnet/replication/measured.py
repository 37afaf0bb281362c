"""A recomputed number with its sampling error, and one method's lead over another."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import stdtrit

#: With this many degrees of freedom, Student's t is the normal law.
_AS_GOOD_AS_INFINITE = 1e9


@dataclass(frozen=True)
class Measured:
    """A recomputed number, with its standard deviation where it depends on a random sample.

    :param value: our value.
    :param spread: its standard deviation.
    :param freedom: the degrees of freedom of a spread that was estimated from few trials.
    """

    value: float
    spread: float = 0.0
    freedom: float = math.inf

    @classmethod
    def mean_of(cls, trials: Any) -> Self:
        """The mean of independent trials, with its standard error.

        :param trials: one value for each trial.
        """
        n = len(trials)
        spread = np.std(trials, ddof=1) / math.sqrt(n) if n > 1 else math.inf
        return cls(float(np.mean(trials)), float(spread), max(n - 1, 1))

    @property
    def noise(self) -> float:
        """Half the width of the 95% confidence interval, by Student's t."""
        t = stdtrit(min(self.freedom, _AS_GOOD_AS_INFINITE), 0.975)
        return float(t * self.spread)

    def __format__(self, spec: str) -> str:
        text = format(self.value, spec)
        if self.spread:
            text += " ± " + format(self.noise, spec.replace("+", ""))
        return text.replace("-", "−")


def best_rival(trials: pd.DataFrame, method: str) -> str:
    """The other method with the best mean.

    :param trials: a table with a row for each trial and a column for each method.
    :param method: the method's column.
    """
    return trials.drop(columns=method).mean().idxmax()


def lead(trials: pd.DataFrame, method: str, rival: str | None = None) -> Measured:
    """A method's mean lead over a rival.

    :param trials: a table with a row for each trial and a column for each method.
    :param method: the method's column.
    :param rival: the rival's column; with None, the `best_rival`.

    >>> f"{lead(pd.DataFrame({'a': [5, 7], 'b': [4, 6], 'c': [0, 0]}), 'a'):+.1f}"
    '+1.0'
    """
    rival = rival or best_rival(trials, method)
    return Measured.mean_of(trials[method] - trials[rival])
