"""Plain versions of fast code, which more than one file of tests compares it with."""

import numpy as np


def projected_ones(adjacency):
    """The all-ones vector, projected on a symmetric matrix's leading eigenspace, at unit length."""
    if not adjacency.any():
        return np.zeros(len(adjacency))
    values, vectors = np.linalg.eigh(adjacency)
    space = vectors[:, values > values[-1] - 1e-9]
    projection = space @ space.sum(axis=0)
    return projection / np.linalg.norm(projection)
