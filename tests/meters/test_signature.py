import warnings

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.utils.estimator_checks import parametrize_with_checks

from energylib import datasets
from energylib.meters import ChangePointRegressor

MONTHS = np.array([-4, -2, 3.5, 9, 14, 19, 26, 24, 22, 11, 5, 0])[:, None]
HEATING = 2 * np.maximum(12.3 - MONTHS[:, 0], 0)
COOLING = 3 * np.maximum(MONTHS[:, 0] - 20.4, 0)


@pytest.mark.filterwarnings("ignore:No (cold|warm)", "ignore:Extrapolating")
@parametrize_with_checks([ChangePointRegressor()])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("scale", "zero"), [(1, 0), (1.8, 32), (1, 273.15)])
@pytest.mark.parametrize(
    ("form", "heated", "cooled"),
    [("flat", 0, 0), ("heating", 1, 0), ("cooling", 0, 1), ("both", 1, 1)],
)
def test_an_exact_signature_is_recovered_in_any_unit(form, heated, cooled, scale, zero):
    use = 7 + heated * HEATING + cooled * COOLING
    model = ChangePointRegressor().fit(MONTHS * scale + zero, use)
    assert model.form_ == form
    found = [model.base_, model.heating_slope_ * scale, model.cooling_slope_ * scale]
    assert found == pytest.approx([7, 2 * heated, 3 * cooled], abs=0.01)
    points = (np.array([model.heating_point_, model.cooling_point_]) - zero) / scale
    expected = [12.3 if heated else -np.inf, 20.4 if cooled else np.inf]
    assert points == pytest.approx(expected, abs=0.01)


@pytest.mark.filterwarnings("ignore:No (cold|warm)")
def test_twelve_noisy_bills_mostly_get_the_right_form():
    noise = np.random.default_rng(0).normal(1, 0.08, (100, 12))
    for form, use in [("flat", 7), ("heating", 7 + HEATING), ("both", 7 + HEATING + COOLING)]:
        chosen = [ChangePointRegressor().fit(MONTHS, use * row).form_ for row in noise]
        assert chosen.count(form) >= 75


def test_real_bills_match_a_search_with_statsmodels():
    bills = datasets.load_bills().head(59).drop([3, 4])
    use, days = bills["ccf"] / bills["billingDays"], bills["billingDays"]
    fits = {
        point: sm.WLS(use, sm.add_constant((point - bills["temp"]).clip(0)), days).fit()
        for point in np.arange(60, 70, 0.1)
    }
    point = min(fits, key=lambda point: fits[point].ssr)
    model = ChangePointRegressor().fit(bills[["temp"]], use, sample_weight=days)
    assert model.heating_point_ == pytest.approx(point, abs=0.1)
    assert [model.base_, model.heating_slope_] == pytest.approx(list(fits[point].params), rel=0.01)
    assert model.cv_rmse_ == pytest.approx(0.205, abs=0.005)


def test_further_columns_and_degree_days_are_straight_lines():
    guests = np.arange(12) % 3
    model = ChangePointRegressor().fit(np.c_[MONTHS, guests], 7 + HEATING + 4 * guests)
    assert [model.heating_point_, *model.coef_] == pytest.approx([12.3, 4], abs=0.01)
    model = ChangePointRegressor("linear").fit(HEATING[:, None] / 2, 7 + HEATING)
    assert [model.base_, *model.coef_] == pytest.approx([7, 2])


def test_prediction_is_flagged_only_outside_the_fitted_temperatures():
    model = ChangePointRegressor().fit(MONTHS, 7 + HEATING)
    with warnings.catch_warnings(action="error"):
        model.predict(MONTHS)
    for temperature in [-10, 35]:
        with pytest.warns(UserWarning, match="1 bill.*outside the fitted range, -4 to 26"):
            model.predict([[5], [temperature]])


@pytest.mark.parametrize(
    ("low", "high", "slope", "message"),
    [(-5, 10, -2, "No warm months"), (20, 32, 2, "No cold months"), (20, 24, 0, "No cold or no")],
)
def test_a_missing_season_is_named(low, high, slope, message):
    temperature = np.linspace(low, high, 8)
    with pytest.warns(UserWarning, match=message):
        ChangePointRegressor().fit(temperature[:, None], 50 + slope * temperature)


def test_too_few_bills_and_unknown_forms_are_refused():
    with pytest.raises(ValueError, match="Too few bills"):
        ChangePointRegressor().fit(MONTHS[:5], HEATING[:5])
    with pytest.raises(ValueError, match="no form named"):
        ChangePointRegressor("3P").fit(MONTHS, HEATING)
