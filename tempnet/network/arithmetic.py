"""What operators and NumPy do with scores, so that brackets never turn from labels to positions.

Whatever works pair by pair gives scores again. A summary, such as the largest score, is that of
the N×N array. The rest is refused, with a message that names `.to_numpy()`.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from tempnet._internal.types import Array
from tempnet.network.candidates import Candidates

#: NumPy's functions that work entry by entry, apart from its ufuncs, which all do.
ELEMENTWISE = {np.around, np.clip, np.isclose, np.nan_to_num, np.real, np.round, np.sinc, np.where}
#: The methods that scores borrow from their N×N array.
SUMMARIES = {"any", "argmax", "argmin", "diagonal", "max", "mean", "min", "nonzero", "std", "sum"}


class LabelledArithmetic(NDArrayOperatorsMixin):
    """The arithmetic of `Scores`, which supplies the two methods that come first."""

    candidates: Candidates
    ndim = 2
    __hash__ = object.__hash__

    def to_numpy(self) -> Array:
        raise NotImplementedError

    def _pair_by_pair(self, function: Callable[..., Any], operands: Sequence[Any]) -> Self:
        raise NotImplementedError

    def __len__(self) -> int:
        return len(self.candidates.known)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self)

    @property
    def size(self) -> int:
        return len(self) ** 2

    @property
    def T(self) -> Self:
        return self

    def round(self, decimals: int = 0) -> Self:
        return np.round(self, decimals)  # type: ignore[return-value]

    def clip(self, min: Any = None, max: Any = None) -> Self:
        return self._pair_by_pair(np.clip, [self, min, max])

    def all(self, *arguments: Any, **options: Any) -> Any:
        # The pairs that are not scored hold 0, which must not make `(a == a).all()` false.
        is_true = self.to_numpy().astype(bool) | ~self.candidates.mask()
        return is_true.all(*arguments, **options)

    def toarray(self) -> Array:
        return self.to_numpy()

    def tolist(self) -> Any:
        return self.to_numpy().tolist()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.to_numpy(), dtype)

    def __iter__(self) -> Iterator[Array]:
        return iter(self.to_numpy())

    def __bool__(self) -> bool:
        raise ValueError("scores are not one truth value: use .any(), .all() or .to_numpy()")

    def __getattr__(self, name: str) -> Any:
        if name in SUMMARIES:
            return lambda *given, **options: getattr(self.to_numpy(), name)(*given, **options)
        raise AttributeError(f"scores have no {name!r}; .to_numpy() gives their N×N array")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """Every operator arrives here, as do `np.log`, `np.maximum` and their like."""
        if any(isinstance(out, LabelledArithmetic) for out in options.get("out", ())):
            del options["out"]  # there is no array to write to, so `a += b` makes new scores
        if method == "reduce" or "out" in options:
            return getattr(ufunc, method)(*_as_arrays(inputs), **options)
        is_elementwise = method == "__call__" and ufunc.signature is None and ufunc.nout == 1
        if options or not is_elementwise:
            raise needs_array(f"this use of {ufunc.__name__} would lose the labels")
        return self._pair_by_pair(ufunc, inputs)

    def __array_function__(self, function: Any, types: Any, given: Any, options: Any) -> Any:
        """NumPy's other functions arrive here."""
        if function in (np.shape, np.ndim, np.size):
            return function(np.broadcast_to(0, self.shape), *given[1:], **options)
        if function is np.all:
            return self.all(*given[1:], **options)
        if function is np.transpose:
            return self
        if function is np.dot:
            raise needs_array("a matrix product would lose the labels")
        finds_positions = function is np.where and len(given) == 1
        if function not in ELEMENTWISE or finds_positions:
            options = {name: _as_arrays(value) for name, value in options.items()}
            return function(*_as_arrays(given), **options)
        if any(np.ndim(value) for value in options.values()):
            raise needs_array(f"{function.__name__} cannot take a matrix by keyword")
        return self._pair_by_pair(partial(function, **options), given)


def needs_array(reason: str) -> ValueError:
    """The error for an operation that has no meaning for labelled scores."""
    return ValueError(f"{reason}: .to_numpy() gives the N×N array, in the order of .nodes")


def _as_arrays(value: Any) -> Any:
    """The value, with its array in the place of any scores that it holds."""
    if isinstance(value, list):
        return [_as_arrays(item) for item in value]
    if isinstance(value, tuple):
        return tuple(_as_arrays(item) for item in value)
    return value.to_numpy() if isinstance(value, LabelledArithmetic) else value
