import numpy as np
import pytest
from scipy import sparse

from tempnet.forecasting.walks import Walks


@pytest.mark.parametrize("core", [2000, 25, 1])
def test_walks_equal_dense_products_among_the_strongest_nodes(core):
    rng = np.random.default_rng(0)
    ties = np.triu(rng.random((60, 60)) * (rng.random((60, 60)) < 0.1), 1)
    ties = np.pad(ties + ties.T, (2, 0))  # two nodes have no tie
    strength = ties.sum(axis=0)
    in_core = (strength > 0) & (strength >= np.sort(strength)[-core:][0])
    kept = ties * np.outer(in_core, in_core)
    step = kept / np.where(in_core, strength, 1)
    mean_tie = strength[in_core].sum() / in_core.sum() ** 2

    walks = Walks(sparse.csr_array(ties), core)
    u, v = np.triu_indices(62, 1)
    for name, count in {"2 steps": step @ kept, "3 steps": step @ step @ kept}.items():
        expected = np.log(count / mean_tie + 0.1)
        np.testing.assert_allclose(walks.features(u, v)[name], expected[u, v])
        np.testing.assert_allclose(
            walks.features_of_rows(slice(1, 40))[name], expected[1:40], atol=1e-6
        )


def test_with_no_tie_there_is_no_walk():
    features = Walks(sparse.csr_array((3, 3))).features(np.array([0]), np.array([1]))
    assert features["3 steps"] == pytest.approx(np.log(0.1))


def test_nodes_of_equal_strength_are_all_in_the_core_or_all_out():
    path = sparse.csr_array(np.eye(5, k=1) + np.eye(5, k=-1))
    assert Walks(path, core=4).place.tolist() == [3, 0, 1, 2, 3]
