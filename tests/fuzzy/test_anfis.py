import numpy as np
import pandas as pd
import pytest

from energylib.fuzzy import ANFISRegressor

CORNERS = pd.DataFrame({"height": [3, 3, 7, 7], "glass": [0, 0.4, 0, 0.4]})


def test_four_rules_interpolate_between_four_corners():
    model = ANFISRegressor(epochs=0, alpha=1e-9).fit(CORNERS, [6, 14, 20, 36])
    rules = model.rules()
    assert rules["constant"].tolist() == pytest.approx([6, 14, 20, 36])
    assert rules["support"].tolist() == pytest.approx([1] * 4)
    assert rules["rule"].iloc[1] == "IF height is low AND glass is high THEN output = 14"
    assert model.memberships_.loc["height", "low"].tolist() == [-1, 3, 7]
    new = pd.DataFrame({"height": [4], "glass": [0.2]})
    assert model.firing_strengths(new)[0] == pytest.approx([3 / 8, 3 / 8, 1 / 8, 1 / 8])
    assert model.predict(new) == pytest.approx(0.75 * 10 + 0.25 * 28)


def test_a_rule_without_data_gives_the_mean():
    model = ANFISRegressor(alpha=1e-9).fit(CORNERS[:3], [6, 14, 40])
    assert model.predict(CORNERS) == pytest.approx([6, 14, 40, 20])


def test_values_outside_the_range_count_as_its_ends():
    model = ANFISRegressor(epochs=0, alpha=1e-9).fit(CORNERS, [6, 14, 20, 36])
    far = pd.DataFrame({"height": [-50, 50], "glass": [9, 9]})
    assert model.predict(far) == pytest.approx([14, 36])


def test_one_linear_rule_is_least_squares_in_the_data_units():
    X = np.random.default_rng(0).uniform(5, 50, (30, 2))
    model = ANFISRegressor(1, consequent="linear").fit(X, 3 + X @ [2, -0.5])
    assert model.rules()["rule"].item().endswith("output = 3 + 2 × x0 - 0.5 × x1")


def test_the_published_rules_and_triangles_are_the_whole_model():
    X = np.random.default_rng(0).uniform(5, 50, (80, 2))
    model = ANFISRegressor([3, 2], 10, consequent="linear").fit(X, np.sin(X[:, 0] / 9) * X[:, 1])
    rules, point = model.rules(), {"x0": 21.0, "x1": 33.0}
    height = {
        key: np.interp(point[key[0]], corners, [0, 1, 0])
        for key, corners in model.memberships_.iterrows()
    }
    strength = [height["x0", first] * height["x1", second] for first, second in rules.index]
    outputs = rules["constant"] + 21 * rules["slope_x0"] + 33 * rules["slope_x1"]
    assert model.predict([[21, 33]]) == pytest.approx(np.average(outputs, weights=strength))


def test_learning_finds_a_bend_that_even_triangles_miss():
    x = np.linspace(0, 1, 101)[:, None]
    y = np.abs(x[:, 0] - 0.3)
    model = ANFISRegressor(3, 100).fit(x, y)
    curve = model.learning_curve_
    assert len(curve) == 101
    assert curve.min() < curve[0] / 10
    assert x[model.predict(x).argmin()] == pytest.approx(0.3, abs=0.03)
    assert np.sqrt(np.mean((model.predict(x) - y) ** 2)) == pytest.approx(curve.min())


def test_wild_steps_leave_proper_triangles_and_the_best_epoch():
    rng = np.random.default_rng(0)
    X, y = rng.uniform(size=(60, 2)), rng.normal(size=60)
    model = ANFISRegressor(4, step_size=1).fit(X, y)
    assert (np.diff(model.memberships_) > 0).all()
    assert model.best_epoch_ == model.learning_curve_.argmin()
    assert np.isfinite(model.predict(rng.uniform(size=(500, 2)))).all()


def test_the_default_penalty_keeps_a_crowded_grid_from_fitting_noise():
    rng = np.random.default_rng(0)
    X, new = rng.uniform(size=(2, 90, 4))
    y = X[:, 0] + rng.normal(0, 0.3, 90)
    assert ANFISRegressor(3).fit(X, y).score(new, new[:, 0]) > 0.4
    assert ANFISRegressor(3, alpha=1e-9).fit(X, y).score(new, new[:, 0]) < 0


@pytest.mark.parametrize(
    ("shape", "settings", "message"),
    [
        ((9, 8), {"n_memberships": 10}, "100,000,000 rules.*Lower n_memberships"),
        ((9, 100), {}, r"1.26765060e\+30 rules.*fewer inputs"),
        ((9, 14), {"consequent": "linear"}, "245,760 coefficients.*consequent='constant'"),
        ((5000, 13), {}, "8,192 rules.*5,000 rows is 4,000"),
        ((9, 1), {"n_memberships": 500}, "from 1 to 100"),
        ((9, 2), {"n_memberships": [2]}, "n_memberships has 1 entries"),
        ((9, 2), {"n_memberships": 0}, "from 1 to"),
        ((9, 2), {"epochs": -1}, "epochs"),
        ((9, 2), {"consequent": "cubic"}, "'constant', 'linear'"),
        ((9, 2), {"step_size": 0}, "step_size"),
        ((9, 2), {"alpha": 0}, "alpha"),
    ],
)
def test_large_grids_and_bad_settings_are_refused(shape, settings, message):
    X = np.random.default_rng(0).uniform(size=shape)
    with pytest.raises(ValueError, match=message):
        ANFISRegressor(**settings).fit(X, X[:, 0])
