"""The supra solver, against closed forms and against repeated squaring in 40 digits."""

from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from tempnet._internal import arnoldi, supra_solver
from tempnet.centrality import leading_eigenpair, log_eigenvector


def unit(vector):
    return np.asarray(vector, dtype=float) / np.linalg.norm(vector)


def logs_by_squaring(matrix, squarings=36):
    """log of (A + I)^(2^squarings)·1, normalised, in 40 digits with a boundless exponent."""
    with localcontext(prec=40, Emax=10**17, Emin=-(10**17)):
        power = np.vectorize(Decimal)(np.asarray(matrix) + np.eye(len(matrix)))
        for _ in range(squarings):
            power = power @ power
        vector = power.sum(axis=1)
        return np.array([float(x.ln()) for x in vector / (vector @ vector).sqrt()])


@pytest.mark.parametrize(
    ("matrix", "value", "vector"),
    [
        pytest.param([[0, 1], [1, 0]], 1, [1, 1], id="bipartite"),
        pytest.param([[0, 8, 0], [0, 0, 1], [1, 0, 0]], 2, [4, 1, 2], id="cycle"),
        pytest.param([[2, 0], [1, 1]], 2, [1, 1], id="a follower"),
        pytest.param([[2, 1], [0, 1]], 2, [1, 0], id="a source that does not follow"),
        pytest.param([[1, 1], [0, 1]], 1, [1, 0], id="defective"),
        pytest.param([[0, 1, 0], [0, 0, 1], [0, 0, 0]], 0, [1, 0, 0], id="nilpotent"),
        pytest.param([[1, 0, 1], [0, 1, 3], [0, 0, 1]], 1, [1, 3, 0], id="two defective chains"),
        pytest.param([[2, 0, 1], [0, 2, 0], [0, 0, 1]], 2, [2, 1, 0], id="a tie with a feeder"),
    ],
)
def test_closed_forms(matrix, value, vector):
    found = leading_eigenpair(matrix)
    assert found[0] == pytest.approx(value)
    np.testing.assert_allclose(found[1], unit(vector), rtol=1e-12)


entries = st.sampled_from([0.0, 0.0, 0.0, 1.0, 2.0])


@given(arrays(float, (6, 6), elements=entries, fill=st.nothing()), st.booleans())
def test_any_matrix_gives_the_limit_of_its_powers(matrix, triangular):
    matrix = np.triu(matrix) if triangular else matrix
    expected = np.exp(logs_by_squaring(matrix)) * matrix.any()
    np.testing.assert_allclose(leading_eigenpair(matrix)[1], expected, atol=1e-8)


@given(arrays(float, (3, 3), elements=entries, fill=st.nothing()), st.integers(0, 1000))
def test_repeated_and_defective_eigenvalues(block, seed):
    feeds = np.triu(np.random.default_rng(seed).random((9, 9)) < 0.1, 3)
    matrix = np.kron(np.eye(3), block) + feeds
    expected = np.exp(logs_by_squaring(matrix)) * matrix.any()
    np.testing.assert_allclose(leading_eigenpair(matrix)[1], expected, atol=1e-8)


def chain(diagonal, above, below):
    return sparse.diags_array([diagonal, above, below], offsets=[0, 1, -1])


@pytest.mark.parametrize("below", [1, 3])
def test_entries_far_below_the_smallest_float(below):
    # x = (1, r, r², ...) solves every row once the two ends are adjusted to fit.
    size, r = 400, Fraction(1, 1024)
    value = below / r + r + 7
    diagonal = [float(value - r), *[7.0] * (size - 2), float(value - below / r)]
    matrix = chain(diagonal, np.ones(size - 1), np.full(size - 1, float(below)))
    logs = log_eigenvector(matrix)[1]
    assert logs[-1] < -2700
    np.testing.assert_allclose(logs - logs[0], np.arange(size) * np.log(1 / 1024), atol=1e-10)


@pytest.mark.parametrize("below", [1e-3, 2e-3])
def test_a_distant_rival_with_almost_the_same_eigenvalue(below):
    matrix = chain([5.0, *[1.0] * 8, 4.9999], np.full(9, 1e-3), np.full(9, below)).toarray()
    np.testing.assert_allclose(log_eigenvector(matrix)[1], logs_by_squaring(matrix), atol=1e-8)


def test_distant_twins_share_the_vector_equally():
    diagonal = np.array([9.0, *[1.0] * 58, 9.0])
    above = np.linspace(0.2, 0.6, 59)
    vector = leading_eigenpair(chain(diagonal, above, above[::-1]))[1]
    np.testing.assert_allclose(vector, vector[::-1], rtol=1e-8)


def test_a_slow_matrix_passes_to_arpack(monkeypatch):
    monkeypatch.setattr(arnoldi, "MAX_STEPS", 6)
    matrix = np.random.default_rng(0).random((80, 80)) ** 20
    values, vectors = np.linalg.eig(matrix)
    expected = np.abs(vectors[:, values.real.argmax()])
    np.testing.assert_allclose(leading_eigenpair(matrix)[1], expected, atol=1e-12)


def test_a_large_symmetric_matrix_returns_zeros_in_place_of_noise(monkeypatch):
    monkeypatch.setattr(supra_solver, "ALWAYS_EXACT", 0)
    matrix = chain([100.0, *[0.0] * 39], np.ones(39), np.ones(39))
    quick, exact = leading_eigenpair(matrix)[1], leading_eigenpair(matrix, exact=True)[1]
    assert (exact > 0).all()
    np.testing.assert_array_equal(quick > 0, exact > supra_solver.NOISE)
    np.testing.assert_allclose(quick, exact, atol=supra_solver.NOISE)


@pytest.mark.parametrize("matrix", [[[0, -1], [1, 0]], [[np.nan]], [[np.inf]], [[1, 2, 3]]])
def test_bad_matrices_are_refused(matrix):
    with pytest.raises(ValueError, match="must be"):
        leading_eigenpair(matrix)
