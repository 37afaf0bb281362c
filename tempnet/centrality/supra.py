"""OSAM and its forerunners (chapter 12): from snapshots to one matrix, and on to a ranking.

1. Weigh the links of each snapshot (eq. 2).
2. Couple each node to its own copies in the snapshots before and after (eq. 3).
3. Put the links and the couplings into one supra-adjacency matrix (eqs. 1, 4 and 5).
4. Fold its leading eigenvector into a table of nodes by snapshots (eq. 6).
5. A node's importance is the mean of its row (eq. 7).
"""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import logsumexp

from tempnet._internal.matrices import ratio, symmetric
from tempnet._internal.methods import apply_method
from tempnet._internal.names import look_up
from tempnet._internal.types import Floats, Sparse
from tempnet.centrality.leading import log_eigenvector
from tempnet.network.labels import label_index
from tempnet.network.snapshots import Snapshots, check_snapshots

#: The most rows, N·T, that a supra-adjacency matrix may have.
MAX_ROWS = 100_000_000
#: The most couplings in one direction; SAM has N·(T − 1). The solver's memory grows with them.
MAX_COUPLINGS = 5_000_000

#: A function from `Snapshots` to an NT×NT matrix.
type Model = Callable[..., Any]


def sam(snaps: Snapshots, omega: float = 1.0) -> Sparse:
    """SAM (eq. 1): 0/1 layers, and each node tied to its next copy with the strength ω."""
    if not isinstance(omega, Real) or not 0 <= omega < np.inf:
        raise ValueError(f"omega must be a finite number of at least 0, not {omega!r}")
    return couple_layers(snaps, weights=1, above=omega, below=omega)


def ssam(snaps: Snapshots) -> Sparse:
    """SSAM: 0/1 layers, tied by (neighbours kept) / √(kᵢ(t)·kᵢ(t+1)) in both directions.

    The OSAM paper does not define SSAM. This neighbour overlap is our reading.
    """
    k = layer_degrees(snaps)
    overlap = ratio(kept_neighbours(snaps), np.sqrt(k[:-1] * k[1:]))
    return couple_layers(snaps, weights=1, above=overlap, below=overlap)


def osam(snaps: Snapshots) -> Sparse:
    """OSAM: links weigh kᵢ + kⱼ, and couplings depend on their direction.

    Block (t, u) holds the share of a node's neighbours in snapshot u that it also has in t.
    """
    weights = degree_sums(snaps)  # eq. 2
    k = layer_degrees(snaps)
    kept = kept_neighbours(snaps)
    above = ratio(kept, k[1:])  # eq. 3 for the blocks (t, t+1), where 0/0 is 0
    below = ratio(kept, k[:-1])  # eq. 3 for the blocks (t+1, t)
    return couple_layers(snaps, weights, above, below)  # eqs. 4 and 5


MODELS: dict[str, Model] = {"sam": sam, "ssam": ssam, "osam": osam}


def layer_degrees(snaps: Snapshots) -> Floats:
    """The T×N array k of each node's number of neighbours in each snapshot."""
    t, i, j, _ = snaps.links
    k = np.zeros((len(snaps), len(snaps.nodes)))
    np.add.at(k, (t, i), 1)
    np.add.at(k, (t, j), 1)
    return k


def degree_sums(snaps: Snapshots) -> Floats:
    """OSAM's weight kᵢ + kⱼ (eq. 2) for each row of `snaps.links`.

    :param snaps: the `Snapshots`
    """
    t, i, j, _ = snaps.links
    k = layer_degrees(snaps)
    return k[t, i] + k[t, j]


def kept_neighbours(snaps: Snapshots) -> Floats:
    """How many neighbours each node keeps from one snapshot to the next, as a (T−1)×N array.

    That is Σⱼ Aᵢⱼ(t)·Aᵢⱼ(t+1), the numerator of eq. 3.

    :param snaps: the `Snapshots`

    >>> from tempnet.toys import osam_events
    >>> kept_neighbours(osam_events().snapshots(1)).tolist()
    [[2.0, 0.0, 1.0, 1.0], [1.0, 1.0, 1.0, 1.0]]
    """
    size = len(snaps.nodes)
    layers = _diagonal_blocks(snaps, np.ones(len(snaps.links.u)))
    earlier = layers[:-size, :-size]  # A(0), …, A(T−2)
    later = layers[size:, size:]  # A(1), …, A(T−1)
    return (earlier * later).sum(axis=1).reshape(-1, size)


def couple_layers(snaps: Snapshots, weights: Any, above: Any, below: Any) -> Sparse:
    """The matrix that every model shares: layers on the diagonal, and couplings beside them.

    :param snaps: the `Snapshots`
    :param weights: one weight for all links, or one for each row of `snaps.links`
    :param above: the couplings in the blocks (t, t+1): one number, or a (T−1)×N array, dense or
        sparse
    :param below: the couplings in the blocks (t+1, t), in the same form

    >>> from tempnet.network.events import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("a", "b", 1)]).snapshots(1)
    >>> couple_layers(snaps, 5, above=0, below=1).toarray().astype(int).tolist()
    [[0, 5, 0, 0], [5, 0, 0, 0], [1, 0, 0, 5], [0, 1, 5, 0]]
    """
    size = len(snaps.nodes)
    weights = _in_shape("weights", weights, snaps.links.u.shape)
    above = _checked_couplings("above", above, snaps)
    below = _checked_couplings("below", below, snaps)

    # A node's next copy is N rows further on, so the couplings lie N off the diagonal.
    couplings = _off_diagonal(above, size) + _off_diagonal(below, size).T
    return _diagonal_blocks(snaps, weights) + couplings


def _diagonal_blocks(snaps: Snapshots, weights: Floats) -> Sparse:
    """The NT×NT matrix of the links alone. Node i in snapshot t has row tN + i."""
    t, i, j, _ = snaps.links
    size = len(snaps.nodes)
    return symmetric(t * size + i, t * size + j, weights, len(snaps) * size)


def _off_diagonal(values: Floats, offset: int) -> Sparse:
    """The square matrix with `values[r]` in row r and column r + `offset`. It stores no zero."""
    rows = np.flatnonzero(values != 0).astype(np.int32)
    side = len(values) + offset
    return sparse.csr_array((values[rows], (rows, rows + offset)), shape=(side, side))


def supra_adjacency(snaps: Snapshots, model: str | Model = "osam", **options: Any) -> Sparse:
    """The sparse NT×NT supra-adjacency matrix of a model.

    Row ``t * N + i`` belongs to node ``snaps.nodes[i]`` in snapshot t.

    :param snaps: the `Snapshots`
    :param model: "osam", "ssam", "sam", or your own function from snapshots to such a matrix
    :param options: keyword arguments for the model. "sam" takes `omega`, the strength ω of every
        coupling, which is 1 by default.

    >>> from tempnet.toys import osam_events
    >>> supra_adjacency(osam_events().snapshots(1), "osam").toarray()[3].tolist()
    [3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0]
    """
    check_snapshots(snaps)
    rows = len(snaps) * len(snaps.nodes)
    if rows > MAX_ROWS:
        raise ValueError(f"N·T is {rows:,}, and the limit is {MAX_ROWS:,}: use longer windows")
    matrix = sparse.csr_array(apply_method(model, MODELS, snaps, options), dtype=float)
    if matrix.shape != (rows, rows):
        raise ValueError(f"the model must return a {rows}×{rows} matrix, not {matrix.shape}")
    return matrix


#: For each kind of vector, the matrix that has it as its leading right eigenvector.
VECTORS = {
    "right": lambda matrix: matrix,
    "left": lambda matrix: matrix.T,
    # AᵀA would do, but [[0, A], [Aᵀ, 0]] is far sparser. Its eigenvector is twice as long: the left
    # singular vector, and then the right.
    "singular": lambda matrix: sparse.block_array([[None, matrix], [matrix.T, None]]),
}


def supra_centrality(
    snaps: Snapshots,
    model: str | Model = "osam",
    *,
    vector: str = "right",
    per_layer: bool = False,
    exact: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """The N×T table of each node's centrality in each snapshot (OSAM's W, eq. 6).

    It is the unit leading eigenvector of `supra_adjacency`, one snapshot a column. Each centrality
    is accurate relative to its own size, with one exception. A symmetric problem (SAM, SSAM, a
    singular vector) with more than 50,000 entries returns those below 1e-10 as 0, unless `exact`
    or `per_layer` is set.

    :param snaps: the `Snapshots`
    :param model: "osam", "ssam", "sam" or your own function, as for `supra_adjacency`
    :param vector: the "right" or the "left" eigenvector, or the right "singular" vector
    :param per_layer: whether each column is scaled to sum to 1; a snapshot that the vector does
        not reach stays 0
    :param exact: whether even the tiniest centralities must be accurate
    :param options: keyword arguments for the model, such as SAM's `omega`, which is 1 by default

    >>> from tempnet.toys import osam_events
    >>> supra_centrality(osam_events().snapshots(1)).loc[4].round(3).tolist()
    [0.129, 0.463, 0.359]
    """
    problem_for = look_up(vector, VECTORS, "vector")
    matrix = supra_adjacency(snaps, model, **options)
    # Far from its peak the vector is too small for a float, so we keep its logarithms.
    _, logs = log_eigenvector(problem_for(matrix), exact=exact or per_layer)
    if problem_for is VECTORS["singular"]:
        logs = logs[matrix.shape[0] :]  # the second half
    logs = logs.reshape(len(snaps), len(snaps.nodes))  # eq. 6

    if per_layer:
        log_totals = logsumexp(logs, axis=1, keepdims=True)
        log_totals[np.isinf(log_totals)] = 0  # a layer of zeros stays as it is
        table = np.exp(logs - log_totals)
    else:
        table = np.exp(logs)
        table /= np.linalg.norm(table) or 1  # a singular vector is half of a unit vector
    columns = pd.RangeIndex(len(snaps), name="snapshot")
    centralities = pd.DataFrame(table.T, label_index(snaps.nodes), columns, copy=False)
    centralities.attrs["window_length"] = snaps.window_length  # so that a plot can label its axis
    return centralities


def importance(snaps: Snapshots, model: str | Model = "osam", **options: Any) -> Floats:
    """Each node's mean centrality over the snapshots (OSAM's R, eq. 7), in the order of the nodes.

    :param snaps: the `Snapshots`
    :param model: "osam", "ssam", "sam" or your own function, as for `supra_adjacency`
    :param options: those of `supra_centrality`, and the model's own, such as SAM's `omega`, which
        is 1 by default

    >>> from tempnet.toys import osam_events
    >>> importance(osam_events().snapshots(1)).round(4).tolist()
    [0.2947, 0.1516, 0.2571, 0.3167]
    """
    return supra_centrality(snaps, model, **options).to_numpy().mean(axis=1)


def layer_shares(centralities: pd.DataFrame) -> pd.Series:
    """Each snapshot's share of the eigenvector: the sum of the squares in its column.

    :param centralities: a table from `supra_centrality`

    >>> layer_shares(pd.DataFrame([[3.0, 0.0], [0.0, 4.0]])).tolist()
    [0.36, 0.64]
    """
    squares = (centralities**2).sum()
    return pd.Series(ratio(squares.to_numpy(), squares.sum()), squares.index, name="share")


def _checked_couplings(name: str, given: Any, snaps: Snapshots) -> Floats:
    """The couplings in one direction, layer after layer."""
    couplings = _in_shape(name, given, (len(snaps) - 1, len(snaps.nodes)))
    couples_everyone = np.shape(given) == () and given != 0
    if couples_everyone and couplings.size > MAX_COUPLINGS:
        raise ValueError(
            f"coupling every node in every window takes {couplings.size:,} entries, "
            f"and the limit is {MAX_COUPLINGS:,}: use longer windows, or 'ssam' or 'osam'"
        )
    return couplings.ravel()


def _in_shape(name: str, given: Any, shape: tuple[int, ...]) -> Floats:
    """One number, or an array of this shape, as a dense array of this shape."""
    if np.shape(given) not in ((), shape):
        raise ValueError(f"{name} must be a number or have shape {shape}, not {np.shape(given)}")
    dense = given.toarray() if sparse.issparse(given) else given
    return np.broadcast_to(np.asarray(dense, dtype=float), shape)
