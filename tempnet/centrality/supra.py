"""OSAM and its forerunners: a supra-adjacency matrix (eqs. 1–5), and importance (eqs. 6–7)."""

from collections.abc import Callable
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import logsumexp

from tempnet._internal.leading import log_eigenvector
from tempnet._internal.matrices import ratio
from tempnet._internal.methods import apply_method
from tempnet._internal.names import look_up
from tempnet._internal.types import Floats, Ints, Sparse
from tempnet.network.labels import label_index
from tempnet.network.snapshots import Snapshots, check_snapshots

#: The most rows, N·T, that a supra-adjacency matrix may have.
MAX_ROWS = 100_000_000
#: The most couplings in one direction; SAM has N·(T − 1). The solver's memory grows with them.
MAX_COUPLINGS = 5_000_000

#: A function from `Snapshots` to an NT×NT matrix.
Model = Callable[..., Any]


def supra_adjacency(snaps: Snapshots, model: str | Model = "osam", **options: Any) -> Sparse:
    """The sparse NT×NT matrix of "sam" (with `omega=`), "ssam", "osam" or your own function.

    Row ``t * N + i`` belongs to node ``snaps.nodes[i]`` in snapshot t.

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


def sam(snaps: Snapshots, omega: float = 1.0) -> Sparse:
    """SAM (eq. 1): 0/1 layers, and each node tied to its next copy with the strength ω."""
    if not isinstance(omega, Real) or not 0 <= omega < np.inf:
        raise ValueError(f"omega must be a finite number of at least 0, not {omega!r}")
    return couple_layers(snaps, 1.0, omega, omega)


def ssam(snaps: Snapshots) -> Sparse:
    """SSAM: 0/1 layers, tied by (neighbours kept) / √(kᵢ(t)·kᵢ(t+1)) in both directions.

    The OSAM paper does not define SSAM. This neighbour overlap is our reading.
    """
    kept = kept_neighbours(snaps)
    overlap = kept.divided_by(np.sqrt(kept.degree_before * kept.degree_after))
    return couple_layers(snaps, 1.0, overlap, overlap)


def osam(snaps: Snapshots) -> Sparse:
    """OSAM (eq. 5): links weigh kᵢ + kⱼ, and couplings depend on their direction (eq. 3).

    Block (t, u) holds the share of a node's neighbours in snapshot u that it also has in t.
    """
    kept = kept_neighbours(snaps)
    above, below = kept.divided_by(kept.degree_after), kept.divided_by(kept.degree_before)
    return couple_layers(snaps, degree_sums(snaps), above, below)


MODELS: dict[str, Model] = {"sam": sam, "ssam": ssam, "osam": osam}


def couple_layers(snaps: Snapshots, weights: Any, above: Any, below: Any) -> Sparse:
    """The block-tridiagonal matrix that every model shares.

    `weights` is one number, or one for each row of `snaps.links`. `above` fills the diagonals
    of the blocks (t, t+1), and `below` those of the blocks (t+1, t). Each is one number or a
    (T−1)×N array, dense or sparse.

    >>> from tempnet.network.events import Events
    >>> snaps = Events.from_records([("a", "b", 0), ("a", "b", 1)]).snapshots(1)
    >>> couple_layers(snaps, 5, above=0, below=1).toarray().astype(int).tolist()
    [[0, 5, 0, 0], [5, 0, 0, 0], [1, 0, 0, 5], [0, 1, 5, 0]]
    """
    size = len(snaps.nodes)
    u, v = _link_rows(snaps)
    weights = _spread("weights", weights, u.shape)
    up, up_values = _couplings("above", above, (len(snaps) - 1, size))
    down, down_values = _couplings("below", below, (len(snaps) - 1, size))
    # In this order each row's columns come sorted, which spares SciPy a sort.
    rows = np.concatenate([down + size, v, u, up], dtype=np.int32)
    columns = np.concatenate([down, u, v, up + size], dtype=np.int32)
    values = np.concatenate([down_values, weights, weights, up_values])
    return sparse.csr_array((values, (rows, columns)), shape=(len(snaps) * size,) * 2)


def degree_sums(snaps: Snapshots) -> Floats:
    """OSAM's weight kᵢ + kⱼ (eq. 2) for each row of `snaps.links`."""
    u, v = _link_rows(snaps)
    degree = np.bincount(np.concatenate([u, v]))
    return (degree[u] + degree[v]).astype(float)


class KeptNeighbours(NamedTuple):
    """One entry for each node and snapshot t from which it keeps a neighbour into t + 1."""

    #: Σⱼ aᵢⱼ(t)·aᵢⱼ(t+1), the numerator of eq. 3, as a sparse (T−1)×N array.
    counts: sparse.coo_array
    degree_before: Ints
    degree_after: Ints

    def divided_by(self, divisors: Any) -> sparse.coo_array:
        """The counts over one divisor each. Nodes that keep no neighbour stay 0, so 0/0 = 0."""
        parts = (self.counts.data / divisors, self.counts.coords)
        return sparse.coo_array(parts, shape=self.counts.shape)


def kept_neighbours(snaps: Snapshots) -> KeptNeighbours:
    """How many neighbours each node keeps from one snapshot to the next, and its degrees."""
    size = len(snaps.nodes)
    u, v = _link_rows(snaps)
    link = u * size + snaps.links.v
    lasts = np.isin(link + size * size, link, assume_unique=True)
    rows, kept = np.unique(np.concatenate([u[lasts], v[lasts]]), return_counts=True)
    degree = np.bincount(np.concatenate([u, v]))
    counts = sparse.coo_array((kept, np.divmod(rows, size)), shape=(len(snaps) - 1, size))
    return KeptNeighbours(counts, degree[rows], degree[rows + size])


#: For each kind of vector, a matrix whose right eigenvector ends with it.
VECTORS = {
    "right": lambda matrix: matrix,
    "left": lambda matrix: matrix.T,
    # This holds both singular vectors, and is far sparser than AᵀA.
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

    It is the unit leading eigenvector of `supra_adjacency`, one snapshot a column. `vector` is
    "right", "left" or "singular" (the right singular vector). `per_layer` scales each column
    to sum to 1; a snapshot that the vector does not reach stays 0.

    Each centrality is accurate relative to its own size, with one exception for speed. A symmetric
    problem (SAM, SSAM, a singular vector) with more than 50,000 entries returns those below 1e-10
    as 0, unless `exact` or `per_layer` is set.

    >>> from tempnet.toys import osam_events
    >>> supra_centrality(osam_events().snapshots(1)).loc[4].round(3).tolist()
    [0.129, 0.463, 0.359]
    """
    problem = look_up(vector, VECTORS, "vector")(supra_adjacency(snaps, model, **options))
    _, logs = log_eigenvector(problem, exact=exact or per_layer)
    logs = logs[-len(snaps) * len(snaps.nodes) :].reshape(len(snaps), -1)
    if per_layer:
        totals = logsumexp(logs, axis=1, keepdims=True)
        table = np.exp(logs - np.where(np.isfinite(totals), totals, 0))
    else:
        table = np.exp(logs, out=logs)
        table /= np.linalg.norm(table) or 1
    columns = pd.RangeIndex(len(snaps), name="snapshot")
    return pd.DataFrame(table.T, label_index(snaps.nodes), columns, copy=False)


def importance(snaps: Snapshots, model: str | Model = "osam", **options: Any) -> Floats:
    """Each node's mean centrality over the snapshots (OSAM's R, eq. 7), in the order of the nodes.

    It takes the options of `supra_centrality`.

    >>> from tempnet.toys import osam_events
    >>> importance(osam_events().snapshots(1)).round(4).tolist()
    [0.2947, 0.1516, 0.2571, 0.3167]
    """
    return supra_centrality(snaps, model, **options).to_numpy().mean(axis=1)


def layer_shares(centralities: pd.DataFrame) -> pd.Series:
    """Each snapshot's share of the squared entries in a table from `supra_centrality`.

    >>> layer_shares(pd.DataFrame([[3.0, 0.0], [0.0, 4.0]])).tolist()
    [0.36, 0.64]
    """
    mass = (centralities**2).sum()
    return pd.Series(ratio(mass.to_numpy(), mass.sum()), mass.index, name="share")


def _link_rows(snaps: Snapshots) -> tuple[Ints, Ints]:
    first = snaps.links.layer * len(snaps.nodes)
    return first + snaps.links.u, first + snaps.links.v


def _couplings(name: str, given: Any, shape: tuple[int, int]) -> tuple[Ints, Floats]:
    """The supra-row of each coupling's earlier end, and its strength."""
    if sparse.issparse(given) and given.shape == shape:
        entries = given.tocoo()
        return entries.row.astype(np.int64) * shape[1] + entries.col, entries.data
    values = _spread(name, given, shape)
    if shape[0] * shape[1] > MAX_COUPLINGS and np.any(given):
        raise ValueError(
            f"coupling every node in every window takes {shape[0] * shape[1]:,} entries, "
            f"and the limit is {MAX_COUPLINGS:,}: use longer windows, or 'ssam' or 'osam'"
        )
    return np.flatnonzero(values != 0), values[values != 0]


def _spread(name: str, given: Any, shape: tuple[int, ...]) -> Floats:
    if np.shape(given) not in ((), shape):
        raise ValueError(f"{name} must be a number or have shape {shape}, not {np.shape(given)}")
    return np.broadcast_to(np.asarray(given, dtype=float), shape)
