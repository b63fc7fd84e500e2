import numpy as np
import pytest
from scipy import optimize, stats

from energylib.bayes.density import BETA_PRIME, GAMMA, NU, PRIORS, log_posterior, variances


@pytest.mark.parametrize("rows", [3, 12], ids=["wide", "long"])
@pytest.mark.parametrize("prior", PRIORS)
def test_density_and_gradient_match_scipy_on_the_whole_table(prior, rows):
    rng = np.random.default_rng(0)
    table = rng.normal(size=(rows, 5))
    table -= table.mean(axis=0)
    X, y = table[:, :4], table[:, 4]
    each, shared = PRIORS[prior]
    laws = np.array([*each * 4, *shared, (BETA_PRIME, 0.5, NU / 2)])
    triangle, kept = np.linalg.qr(table, mode="r").copy(), np.zeros((5, 6))

    def ours(point):
        return log_posterior(list(PRIORS).index(prior), laws, triangle, rows, y.std(), kept, point)

    def scales(point):
        values = np.where(laws[:, 0] == GAMMA, np.logaddexp(0, point[:-1]), np.exp(point[:-1]))
        sigma = y.std() * np.sqrt(NU * values[-1])
        # test_fit.py checks the variances against the textbook's.
        return variances(list(PRIORS).index(prior), values[:-1], sigma**2, 4)[0], sigma

    def expected(point):
        variance, sigma = scales(point)
        centre = point[-1] * sigma / np.sqrt(rows)
        covariance = X * variance @ X.T + sigma**2 * np.eye(rows)
        total = stats.multivariate_normal.logpdf(y - centre, cov=covariance)
        total += stats.t(NU, scale=y.std()).logpdf([centre, sigma]).sum() + 2 * np.log(sigma)
        for (law, a, b), x in zip(laws[:-1], point, strict=False):
            if law == GAMMA:
                total += stats.gamma(a, scale=1 / b).logpdf(np.logaddexp(0, x))
                total += stats.logistic.logcdf(x)
            else:
                total += stats.betaprime(a, b).logpdf(np.exp(x)) + x
        return total

    first, second = rng.normal(size=(2, len(laws) + 1))
    assert ours(first)[0] - ours(second)[0] == pytest.approx(expected(first) - expected(second))
    assert ours(first)[1] == pytest.approx(optimize.approx_fprime(first, expected), abs=1e-4)

    variance, sigma = scales(first)
    covariance = np.linalg.inv(X.T @ X / sigma**2 + np.diag(1 / variance))
    np.testing.assert_allclose(kept[:-1, :4].T @ kept[:-1, :4], covariance, atol=1e-12)
    np.testing.assert_allclose(kept[-1, :4], covariance @ X.T @ y / sigma**2)
