"""Names for the array types that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Bools = NDArray[np.bool_]
type Array = NDArray[Any]
type Sparse = sparse.csr_array
#: A node's label, exactly as the user gave it.
type Label = Any
