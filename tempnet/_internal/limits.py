"""The sizes past which we stop with a message, before the memory is asked for."""

MAX_SNAPSHOTS = 100_000
MAX_NODES = 5_000_000
#: A dense N×N array of this size takes 0.8 GB.
MAX_DENSE_NODES = 10_000


def check_dense(size: int, purpose: str, advice: str = "use a smaller network") -> None:
    """Refuse to build a dense size×size array that is past the limit."""
    if size > MAX_DENSE_NODES:
        raise ValueError(
            f"{purpose} needs a dense array for {size:,} nodes, and the limit is "
            f"{MAX_DENSE_NODES:,}: {advice}"
        )
