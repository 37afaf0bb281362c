"""The overlap of two nodes, which the weighted indices and the fused score are built from."""

from scipy import sparse

from tempnet._internal.matrices import ratio, unweighted
from tempnet._internal.types import Floats, Sparse


def overlap(w: Sparse, penalty: Floats | None = None, rows: slice = slice(None)) -> Sparse:
    """O(x, y): the sum over the common neighbours z of (w(x, z) + w(z, y)) / penalty[z].

    With no `penalty`, nothing is divided. The result holds these `rows` of O.

    >>> float(overlap(sparse.csr_array([[0.0, 1, 0], [1, 0, 3], [0, 3, 0]]))[0, 2])
    4.0
    """
    links = unweighted(w)
    if penalty is None:
        return w[rows] @ links + links[rows] @ w
    share = sparse.diags_array(ratio(1, penalty))
    return w[rows] @ share @ links + links[rows] @ share @ w
