import arviz as az
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

from energylib import bayes

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(10, 2, (20, 2)), columns=["wall", "roof"])
y = 1 + X @ [2, -1] + rng.normal(size=20)
OLS = sm.OLS(y, sm.add_constant(X)).fit()


@pytest.fixture(scope="module")
def flat():
    return bayes.fit_flat(X, y)


def test_flat_intervals_are_those_of_least_squares(flat):
    ends = flat.posterior["beta"].quantile([0.025, 0.975], ["chain", "draw"]).T
    np.testing.assert_allclose(ends, OLS.conf_int()[1:], atol=0.15 * OLS.bse[1:].max())


@pytest.mark.parametrize("noise", [False, True])
def test_predictive_intervals_are_those_of_least_squares(flat, noise):
    ends = bayes.predict(flat, X, noise).quantile([0.025, 0.975], ["chain", "draw"]).T
    expected = OLS.get_prediction().conf_int(obs=noise)
    np.testing.assert_allclose(ends, expected, atol=0.04 * np.ptp(expected, axis=1).max())


def test_columns_are_matched_by_name(flat):
    shuffled = X[["roof", "wall"]].assign(note="text")
    assert bayes.predict(flat, shuffled).equals(bayes.predict(flat, X.to_numpy()))
    with pytest.raises(ValueError, match="lacks these columns: roof"):
        bayes.predict(flat, X[["wall"]])
    with pytest.raises(ValueError, match="has 1 columns"):
        bayes.predict(flat, X[["wall"]].to_numpy())


def test_log_likelihood_is_the_normal_density(flat):
    draw = flat.posterior.isel(chain=1, draw=7)
    mean = float(draw["intercept"]) + X @ draw["beta"].to_numpy()
    expected = stats.norm.logpdf(y, mean, float(draw["sigma"]))
    np.testing.assert_allclose(flat.log_likelihood["y"][1, 7], expected)


def test_a_large_log_likelihood_is_left_out():
    many = rng.normal(size=(2000, 2))
    assert "log_likelihood" not in bayes.fit_flat(many[:, :1], many[:, 1]).children


def test_kfold_matches_the_student_t_forecast(flat):
    folds = np.arange(20) % 2
    kfold = az.loo_kfold(flat, bayes.Refitter(bayes.fit_flat, X, y), folds=folds, pointwise=True)
    table, test = sm.add_constant(X), folds == 0
    forecast = sm.OLS(y[~test], table[~test]).fit().get_prediction(table[test])
    expected = stats.t.logpdf(y[test], 7, forecast.predicted_mean, forecast.se_obs)
    np.testing.assert_allclose(kfold.elpd_i[test], expected, rtol=0.04)


def test_no_inputs_gives_the_mean_and_a_redundant_input_is_refused():
    mean = bayes.predict(bayes.fit_flat(X[[]], y), X).mean()
    assert float(mean) == pytest.approx(y.mean(), abs=0.05)
    with pytest.raises(ValueError, match="no single answer"):
        bayes.fit_flat(X.assign(both=X["wall"] + X["roof"]), y)
