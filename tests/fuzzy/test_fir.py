import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.neighbors import KNeighborsRegressor

from energylib import datasets
from energylib.fuzzy import FIRRegressor


def even(X, y, **settings):
    """Equal widths make positions a plain rescaling of the values."""
    model = FIRRegressor(partition="width", output_partition="width", **settings)
    return model.fit(np.reshape(X, (len(y), -1)), y)


def test_mask_quality_and_rules_by_hand():
    frame = pd.DataFrame({"glass": [0] * 4 + [1] * 8})
    model = FIRRegressor(2, n_output_classes=2).fit(frame, [0] * 4 + [0, 0] + [1] * 6)
    reduction = 1 - 8 / 12 * (-0.25 * np.log2(0.25) - 0.75 * np.log2(0.75))
    best = model.mask_qualities_.iloc[0]
    assert best["inputs"] == ("glass",)
    assert best.iloc[2:].tolist() == pytest.approx([reduction, 0.9, 0.9 * reduction])
    assert model.rules().to_numpy().tolist() == [
        ["low", 4, 1.0, "IF glass is low THEN output is low"],
        ["high", 8, 0.75, "IF glass is high THEN output is high"],
    ]


def test_every_quality_agrees_with_mutual_information():
    rng = np.random.default_rng(0)
    X, y = rng.integers(0, 3, (40, 4)), rng.integers(0, 3, 40)
    table = even(X, y).mask_qualities_
    assert len(table) == 15
    for row in table.itertuples():
        states = pd.Series([str(state) for state in X[:, row.mask]])
        left = entropy(np.bincount(y)) - mutual_info_score(states, y)
        ratio = states.value_counts().clip(upper=5).sum() / (5 * 3 ** len(row.mask))
        assert row.quality == pytest.approx((1 - left / np.log(3)) * ratio)


def test_the_exhaustive_search_finds_inputs_that_matter_only_together():
    X = np.random.default_rng(0).integers(0, 2, (400, 6))
    model = FIRRegressor(2).fit(X, X[:, 1] ^ X[:, 4])
    assert (model.search_, model.mask_) == ("exhaustive", [1, 4])


def test_a_wide_table_gets_the_greedy_search():
    X = np.random.default_rng(0).integers(0, 2, (400, 60))
    model = even(X, X[:, 7] + X[:, 42], n_classes=2)
    assert (model.search_, model.mask_) == ("greedy", [7, 42])
    assert len(model.mask_qualities_) == 60 + 59  # nothing can beat a quality of 1


def test_max_inputs_limits_the_mask():
    X = np.random.default_rng(0).uniform(size=(500, 4))
    assert even(X, X.sum(axis=1), max_inputs=2).mask_qualities_["mask"].map(len).max() == 2


def test_a_given_mask_may_have_more_states_than_an_integer_holds():
    X = np.random.default_rng(0).uniform(size=(20, 70))
    assert even(X, X[:, 0], mask=range(70)).predict(X) == pytest.approx(X[:, 0])


def test_without_ties_even_classes_give_inverse_distance_neighbours():
    rng = np.random.default_rng(0)
    X, y, new = rng.uniform(size=(80, 2)), rng.normal(size=80), rng.uniform(size=(30, 2))
    scale = np.array([2, 5]) / np.ptp(X, axis=0)
    expected = KNeighborsRegressor(weights="distance").fit(X * scale, y).predict(new * scale)
    assert even(X, y, n_classes=[2, 5], mask=[0, 1]).predict(new) == pytest.approx(expected)


def test_distances_and_averages_are_taken_in_positions():
    # Both variables have borders 0, 2 and 12, so the records sit at -0.5, 0, 0.6 and 1.5.
    values = np.array([0, 1, 3, 12])
    model = FIRRegressor(2, n_output_classes=2).fit(values[:, None], values)
    positions = np.array([-0.5, 0, 0.6, 1.5])
    position = np.average(positions, weights=1 / np.abs(positions - 1))  # 7 sits at 1
    assert model.predict([[7]]) == pytest.approx(2 + 10 * (position - 0.5))


def test_exact_matches_share_all_the_weight():
    assert even([0] * 7 + [1], [1, 2, 3, 4, 5, 6, 14, 99]).predict([[0]]) == pytest.approx(5)


def test_records_tied_for_the_last_places_share_them():
    model = even([1, 1, -1, 2, 2, -2, -2, 9], [10, 10, 10, 0, 4, 8, 12, 99])
    # Three at distance 1, and two places at distance 2 for four records with a mean of 6.
    assert model.predict([[0]]) == pytest.approx((3 * 10 + 2 * 6 / 2) / (3 + 2 / 2))
    neighbours = model.neighbours([[0]])
    assert neighbours["record"].tolist() == list(range(7))
    assert neighbours["weight"].tolist() == pytest.approx([1 / 4] * 3 + [1 / 16] * 4)


def test_a_tie_among_many_points_is_followed_to_its_end():
    X = (np.arange(64)[:, None] >> np.arange(6)) & 1
    y = np.arange(64) ** 2
    assert even(X, y, mask=range(6)).predict([[0.5] * 6]) == pytest.approx(y.mean())


def test_confidence_falls_with_distance_and_disagreement():
    model = even([0] * 5 + [3] * 6, [0] * 5 + [0, 3] * 3)
    _, confidence = model.predict([[0], [-1], [-4], [3]], return_confidence=True)
    assert confidence == pytest.approx([1, 1 / 2, 1 / 5, 1 / 2.5])


def test_neighbours_account_for_each_prediction():
    uci = datasets.load_uci()
    X, y = uci[datasets.UCI_INPUTS].to_numpy(), uci["heating_load"]
    model = even(X[64:], y[64:], mask=[0, 5, 7])
    found = model.neighbours(X[:64])
    blend = (found["weight"] * found["target"]).groupby(found["query"]).sum()
    assert model.predict(X[:64]) == pytest.approx(blend.to_numpy())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"mask": []}, "mask must list"),
        ({"mask": [0, 0]}, "mask must list"),
        ({"mask": [2]}, "0 to 1"),
        ({"mask": [True, False]}, "column positions"),
        ({"mask": ["glass"]}, "column positions"),
        ({"n_classes": [3, 3, 3]}, "n_classes has 3 entries"),
        ({"n_classes": 2.5}, "whole number"),
        ({"n_classes": True}, "whole number"),
        ({"n_classes": 10**9}, "from 1 to 1000"),
        ({"n_output_classes": 1}, "n_output_classes"),
        ({"partition": "quantile"}, "'frequency', 'width'"),
        ({"max_inputs": 0}, "max_inputs"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        FIRRegressor(**settings).fit(np.eye(2), [0, 1])
