"""The models of the grid, and the rule that no choice depends on the test houses."""

from math import comb

import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from energylib import datasets
from energylib.regression import (
    MODELS,
    DenseNetwork,
    DistinctTerms,
    house_inputs,
    rank_agreement,
    split_houses,
    trial,
)

HOUSES = datasets.load_houses().query("shape_id % 17 == 0")


@parametrize_with_checks([DistinctTerms(), DenseNetwork([8], [(0.03, 15)], random_state=0)])
def test_scikit_learn_contract(estimator, check):
    check(estimator)


def test_terms_of_unrelated_inputs_are_all_kept():
    X = np.random.default_rng(0).normal(size=(50, 4))
    assert DistinctTerms(3).fit_transform(X).shape == (50, comb(4 + 3, 3) - 1)


def test_constant_and_repeated_terms_are_dropped():
    # Of nine terms, only a, b and ab remain: c is constant, a² repeats a, and b² repeats −b.
    a, b, c = [0, 0, 0, 1, 1], [1, 1, 0, 1, 0], [7] * 5
    terms = DistinctTerms(2).fit_transform(np.transpose([a, b, c]))
    assert terms.T.tolist() == [[0, 0, 0, 1, 1], [0, 0, -1, 0, -1], [0, 0, 0, 0, -1]]


def test_distinct_terms_fit_as_well_as_all_85319():
    X, y = house_inputs(HOUSES, "point_cloud"), HOUSES["heating_kwh"]
    terms = DistinctTerms(3).fit(X)
    assert terms.polynomial_.n_output_features_ == 85_319
    kept = terms.transform(X) / terms.transform(X).std(axis=0)
    scaled = (X - X.mean()) / X.std().replace(0, 1)
    every_term = KernelRidge(1e-8, kernel="poly", degree=3).fit(scaled, y).predict(scaled)
    assert LinearRegression().fit(kept, y).predict(kept) == pytest.approx(every_term, abs=0.1)


def test_the_network_learns_a_bend_in_any_units():
    x = np.linspace(-2, 2, 400)[:, None]
    y = 7000 + 1000 * np.abs(x[:, 0])
    network = DenseNetwork([20, 20], random_state=0).fit(x, y)
    assert network.predict([[-1.5], [1.0]]) == pytest.approx([8500, 8000], abs=50)
    assert len(network.network_.loss_curve_) == 40 + 20


def estimates(houses, model, new_shapes):
    fitted, result = trial(houses, model, "a_over_s", degree=2, new_shapes=new_shapes)
    return fitted.predict(house_inputs(HOUSES, "a_over_s")), result


def spoil(part, new_shapes):
    """Give one of the three parts wild inputs, and targets that no model can follow."""
    rows = split_houses(HOUSES, new_shapes)[part].index
    spoilt = HOUSES.copy()
    spoilt.loc[rows, ["window_ratio", "orientation"]] *= 3
    spoilt.loc[rows, "heating_kwh"] = np.random.default_rng(0).uniform(7000, 8000, len(rows))
    return spoilt


@pytest.mark.parametrize("new_shapes", [False, True])
@pytest.mark.parametrize("model", MODELS)
def test_scaling_and_tuning_never_see_the_test_houses(model, new_shapes):
    expected, honest = estimates(HOUSES, model, new_shapes)
    found, result = estimates(spoil(2, new_shapes), model, new_shapes)
    assert np.array_equal(found, expected)
    assert result["validation_mape"] == honest["validation_mape"]
    assert result["mape"] > 2 * honest["mape"]


@pytest.mark.parametrize("model", MODELS)
def test_validation_houses_choose_the_penalty_and_nothing_else(model):
    expected, _ = estimates(HOUSES, model, False)
    found, _ = estimates(spoil(1, False), model, False)
    assert np.array_equal(found, expected) == (model not in ["Ridge", "Lasso"])


def test_a_trial_recovers_an_exact_quadratic():
    made = HOUSES.assign(total_kwh=HOUSES.eval("900 + window_ratio * orientation + shape_id"))
    _, result = trial(made, "Least squares", "identifier", 2, True, output="total_kwh")
    expected = pd.Series({"r2": 1, "mse": 0, "mpe": 0, "mape": 0, "rank": 1})
    assert result[expected.index].to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-8)


def test_an_unknown_model_is_named():
    with pytest.raises(ValueError, match=r"no model named 'Forest'.*Dense network"):
        trial(HOUSES, "Forest", "none")


def test_a_trial_tests_on_new_shapes_by_default():
    def mape(**protocol):
        return trial(HOUSES, "MSE tree", "identifier", **protocol)[1]["mape"]

    assert mape() == mape(new_shapes=True) != mape(new_shapes=False)


def test_a_cell_keeps_its_size_however_seldom_it_is_filled():
    fitted, _ = trial(HOUSES, "Ridge", "point_cloud")
    cells = fitted[:-1].transform(house_inputs(HOUSES, "point_cloud"))[:, 3:]
    assert set(np.abs(cells).ravel()) == {0, 1}


def test_a_larger_penalty_gives_smaller_weights():
    x = np.linspace(-2, 2, 200)[:, None]
    light, heavy = (DenseNetwork([8], random_state=0, alpha=a).fit(x, x[:, 0]) for a in [0, 10])
    assert np.abs(heavy.network_.coefs_[0]).sum() < np.abs(light.network_.coefs_[0]).sum()


@pytest.mark.parametrize(
    "call",
    [
        split_houses,
        lambda houses: house_inputs(houses, "physical"),
        lambda houses: rank_agreement(houses, [1]),
        lambda houses: trial(houses, "Ridge", "none"),
    ],
)
def test_anything_but_a_table_of_houses_is_refused(call):
    for wrong in [None, "houses.csv", HOUSES.to_numpy(), HOUSES.iloc[0]]:
        with pytest.raises(TypeError, match="DataFrame"):
            call(wrong)
    with pytest.raises(ValueError, match="lacks these columns"):
        call(HOUSES[["cooling_kwh"]])


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"output": "heating"}, "lacks these columns: heating"),
        ({"output": ["heating_kwh"]}, "lacks these columns"),
        ({"new_shapes": "cooling_kwh"}, "True or False"),
        ({"representation": ["none"]}, "no representation"),
        ({"model": LinearRegression()}, "no model"),
        ({"degree": "3"}, "degree"),
    ],
)
def test_a_wrong_argument_is_named(wrong, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        trial(HOUSES, **{"model": "Ridge", "representation": "none"} | wrong)
