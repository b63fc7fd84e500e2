import numpy as np
import pandas as pd
import pytest

from energylib import datasets, shapes, surrogate
from energylib.shapes.shape import poses

SETTINGS = {"envelope": 0.5, "window_ratio": 0.6, "orientation": 180}
SQUARE = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]


def table(cells):
    return pd.DataFrame({"cells": cells}).assign(**SETTINGS)


def test_the_designs_set_aside_share_no_shape_with_the_rest():
    designs = datasets.load_designs()
    shape = designs["cells"].map(lambda text: min(poses(shapes.cells_from_text(text))))
    assert designs["set_aside"].groupby(shape).nunique().max() == 1
    assert designs["set_aside"].groupby(shape).first().mean() == pytest.approx(0.2, abs=0.005)
    assert len(designs) == 3000 and designs.notna().all(axis=None)


def test_error_and_coverage_on_the_shapes_set_aside():
    test = datasets.load_designs().query("set_aside")
    actual, answer = test[surrogate.OUTPUTS], surrogate.predict_many(test)
    assert (1 - answer["estimate"] / actual)["heating_kwh"].abs().mean() < 0.005
    coverage = ((answer["low"] <= actual) & (actual <= answer["high"])).mean()
    assert coverage.between(0.87, 0.93).all()


def test_one_house_is_the_same_however_it_is_written():
    answer = surrogate.predict(SQUARE, **SETTINGS)
    assert answer.index.tolist() == ["heating_kwh", "cooling_kwh", "lighting_kwh", "comfort_pct"]
    assert answer.columns.tolist() == ["estimate", "low", "high"]
    assert "Pittsburgh" in answer.attrs["assumptions"]
    moved = np.add(SQUARE[::-1], [20, -7, 0])
    for cells in ["000 100 010 110", "770-780-870-880", shapes.Shape(SQUARE), moved]:
        turned = surrogate.predict(cells, **SETTINGS | {"orientation": -180})
        pd.testing.assert_frame_equal(turned, answer)
        batch = surrogate.predict_many(table([cells, "000-100-200-300-001"]))
        assert batch["estimate"].iloc[0].tolist() == pytest.approx(answer["estimate"].tolist())


def test_no_estimate_is_impossible_at_the_corners_of_the_range():
    designs = datasets.load_designs().drop_duplicates("cells")
    rng = np.random.default_rng(0)
    for name, ends in {"envelope": [0, 1], "window_ratio": [0.2, 0.9]}.items():
        designs[name] = rng.choice(ends, len(designs))
    answer = surrogate.predict_many(designs)
    low, estimate, high = answer["low"], answer["estimate"], answer["high"]
    assert ((low >= 0) & (low <= estimate) & (estimate <= high)).all(axis=None)
    assert (low[["heating_kwh", "lighting_kwh"]] > 0).all(axis=None)


@pytest.mark.parametrize(("intercept", "expected"), [(-1000, [0, 0]), (1000, [2336, 100])])
def test_even_absurd_weights_stay_within_physics(intercept, expected):
    weights = surrogate.load_weights()
    weights.loc[weights["term"] == "intercept", surrogate.OUTPUTS] = intercept
    estimate = surrogate.predict_many(table([SQUARE]), weights)["estimate"].iloc[0]
    # 100 m² of lamps at 4 W/m², for 16 hours a day, use 2,336 kWh.
    assert estimate[["lighting_kwh", "comfort_pct"]].tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cells": "000-100-200"}, "4 to 9 blocks, and this one has 3"),
        ({"cells": "000-100-200-300-400-010-110-210-310-410"}, "this one has 10"),
        ({"cells": "000-100-200-300-400-500"}, "fit a grid"),
        ({"cells": "000-100-200-000"}, "repeated"),
        ({"cells": "001-101-201-301"}, "floating"),
        ({"cells": "000-100-001-101-002"}, "half of the blocks"),
        ({"cells": None}, "triples"),
        ({"envelope": 1.01}, "envelope is 1.01; the surrogate was trained on 0 to 1"),
        ({"envelope": "passive"}, "finite number"),
        ({"window_ratio": 0.1}, "trained on 0.2 to 0.9"),
        ({"orientation": np.nan}, "finite number"),
    ],
)
def test_a_house_out_of_range_is_refused_with_the_reason(change, reason):
    good = SETTINGS | {"cells": "000-100-010-110"}
    with pytest.raises(ValueError, match=reason):
        surrogate.predict(**good | change)
    with pytest.raises(ValueError, match=f"Row b: .*{reason}"):
        surrogate.predict_many(pd.DataFrame([good, good | change], index=["a", "b"]))


def test_the_quick_checks_of_a_batch_keep_the_catalogues_rules():
    rng, refused = np.random.default_rng(0), 0
    for _ in range(150):
        cells = set(shapes.random_shape(rng.integers(5, 9), rng).cells)
        cells ^= {tuple(rng.integers(3, size=3).tolist())}
        try:
            rule = shapes.broken_rule(shapes.Shape(cells).cells)
        except ValueError as error:
            rule = str(error)
        if rule:
            refused += 1
            with pytest.raises(ValueError) as caught:
                surrogate.describe(table([shapes.cells_to_text(cells)]))
            assert rule in str(caught.value)
    assert refused > 50


def test_a_table_may_be_empty_but_not_lack_a_column():
    assert surrogate.predict_many(table([])).empty
    with pytest.raises(ValueError, match=r"lack the columns \['envelope'\]"):
        surrogate.predict_many(table([SQUARE]).drop(columns="envelope"))
