"""What the hidden tests run on, inside the notebook: seeded inputs, and a watch on tempnet."""

import sys
import threading
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np


class HiddenTestError(AssertionError):
    """The answer is wrong on inputs that the student has not seen."""


class BorrowedAnswerError(AssertionError):
    """The answer has tempnet do the work."""


@dataclass(frozen=True)
class HiddenTest:
    """Compares a student's function with an independent one, on inputs drawn from the seed."""

    seed: int

    @classmethod
    def seeded_from(cls, path: str | Path) -> HiddenTest:
        """Read the seed from a file that holds one whole number."""
        text = Path(path).read_text(encoding="utf-8-sig").strip()
        if not text.isdecimal():
            raise ValueError(f"{path} must hold one whole number, such as 2027")
        return cls(int(text))

    def __call__(
        self,
        function: Callable[..., Any],
        reference: Callable[..., Any],
        draw_arguments: Callable[[np.random.Generator], tuple[Any, ...]],
        about: str,
        cases: int = 30,
    ) -> None:
        """Fail unless the two functions agree on every case. `about` describes the inputs."""
        for rng in self.generators(about, cases):
            arguments = draw_arguments(rng)
            if not agree(self.call(function, *arguments), reference(*arguments)):
                raise HiddenTestError(f"wrong result for {about}")

    def generators(self, about: str, cases: int) -> list[np.random.Generator]:
        """One generator a case. They depend on `about`, so no two tests share their inputs."""
        return np.random.default_rng([self.seed, *about.encode()]).spawn(cases)

    @staticmethod
    def call(function: Callable[..., Any], *arguments: Any) -> Any:
        """Call the function on copies of the arguments, and fail if any code of tempnet runs."""
        borrowed = []

        # Watching what runs, rather than reading names, sees through every import and alias.
        # The watch only takes notes: an error raised here could be caught by the answer.
        def watch(frame: FrameType, event: str, argument: Any) -> None:
            module = frame.f_globals.get("__name__") or ""
            if module.partition(".")[0] == "tempnet":
                borrowed.append(f"{module}.{frame.f_code.co_qualname}")

        arguments = deepcopy(arguments)
        before = sys.gettrace()
        before_in_threads = threading.gettrace()
        sys.settrace(watch)
        threading.settrace(watch)
        try:
            result = function(*arguments)
        finally:
            sys.settrace(before)
            threading.settrace(before_in_threads)
        if borrowed:
            raise BorrowedAnswerError(f"the answer must be your own, but it runs {borrowed[0]}")
        return result


def agree(got: Any, expected: Any) -> bool:
    """Equal in shape and, up to rounding, in value. A dictionary may leave out its zeros."""
    if isinstance(expected, dict):
        if not isinstance(got, dict):
            return False
        keys = got.keys() | expected.keys()
        return all(agree(got.get(key, 0), expected.get(key, 0)) for key in keys)
    if np.shape(got) != np.shape(expected):
        return False
    return np.allclose(np.asarray(got, dtype=float), expected, rtol=1e-6, atol=1e-9, equal_nan=True)
