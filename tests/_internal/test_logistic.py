import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from tempnet._internal.logistic import TrainingSet, fit_logistic


@pytest.mark.parametrize("start", [None, np.array([-40.0, 30, 9])])
def test_the_fit_agrees_with_scikit_learn_from_any_start(start):
    rng = np.random.default_rng(0)
    features, count = rng.normal(size=(200, 3)), rng.integers(1, 9, 200)
    linked = features[:, 0] + rng.normal(size=200) > 0
    peer = LogisticRegression(alpha=2, fit_intercept=False, tol=1e-10).fit(features, linked, count)
    ours = fit_logistic(TrainingSet(features, linked, count, np.zeros(200)), np.zeros(3), 2, start)
    np.testing.assert_allclose(ours, peer.coef_[0], atol=1e-6)
