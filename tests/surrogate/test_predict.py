import dataclasses
import inspect

import numpy as np
import pandas as pd
import pytest

from energylib import datasets, physics, shapes, simulation, surrogate
from energylib.datasets.weather import TOWNS

SETTINGS = {"envelope": 0.5, "window_ratio": 0.6, "orientation": 180}
SQUARE = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]


def table(cells):
    return pd.DataFrame({"cells": cells}).assign(**SETTINGS)


def changed(**changes):
    return dataclasses.replace(physics.ASSUMPTIONS, **changes)


def test_it_takes_the_simulators_arguments_and_defaults():
    ours, engines = (
        {name: p.default for name, p in list(inspect.signature(function).parameters.items())[1:]}
        for function in (surrogate.predict, simulation.simulate_house)
    )
    assert ours | {"daylight": True} == engines


def test_a_towns_file_gives_the_towns_answer():
    pytest.importorskip("pvlib")
    by_name, by_file = (
        surrogate.predict(SQUARE, **SETTINGS, weather=weather)
        for weather in ["Fresno", TOWNS["Fresno, CA"]]
    )
    pd.testing.assert_frame_equal(by_name, by_file, rtol=1e-3)


def test_columns_stand_for_u_values_and_assumptions():
    settings = SETTINGS | {"envelope": physics.OLD, "assumptions": changed(blinds=0.7)}
    one = surrogate.predict(SQUARE, **settings)["estimate"]
    columns = {f"{part}_u": u for part, u in vars(physics.OLD).items()}
    many = surrogate.predict_many(table([SQUARE]).assign(**columns, blinds=0.7))["estimate"]
    assert many.iloc[0].tolist() == pytest.approx(one.tolist())
    assert surrogate.predict_months(SQUARE, **settings).sum()[one.index].tolist() == pytest.approx(
        one.tolist()
    )


def test_one_house_is_the_same_however_it_is_written():
    answer = surrogate.predict(SQUARE, **SETTINGS)
    assert answer.index.tolist() == ["heating_kwh", "cooling_kwh", "lighting_kwh"]
    assert answer.columns.tolist() == ["estimate", "low", "high"]
    assert "Pittsburgh" in answer.attrs["assumptions"]
    moved = np.add(SQUARE[::-1], [20, -7, 0])
    for cells in ["000 100 010 110", "770-780-870-880", shapes.Shape(SQUARE), moved]:
        turned = surrogate.predict(cells, **SETTINGS | {"orientation": -180})
        pd.testing.assert_frame_equal(turned, answer)
        batch = surrogate.predict_many(table([cells, "000-100-200-300-001"]))
        assert batch["estimate"].iloc[0].tolist() == pytest.approx(
            answer["estimate"].tolist(), rel=1e-4
        )


@pytest.mark.parametrize("town", ["Fairbanks", "Phoenix"])
def test_the_correction_is_small_and_possible_at_the_corners_of_the_range(town):
    rng = np.random.default_rng(0)
    designs = datasets.load_designs()[["cells", "blocks", "orientation"]].head(300)
    for name in sorted(surrogate.RANGES.keys() - {"orientation", "envelope"}):
        designs[name] = rng.choice(surrogate.RANGES[name], len(designs))
    answer = surrogate.predict_many(designs, weather=town)
    low, estimate, high = answer["low"], answer["estimate"], answer["high"]
    assert ((low >= 0) & (low <= estimate) & (estimate <= high)).all(axis=None)
    # Lamps that never dim use 4 W/m² for 16 hours a day.
    assert (estimate["lighting_kwh"] / (25 * designs["blocks"])).between(1, 23.36).all()
    houses, inputs = surrogate.scope.unpack(designs, physics.ASSUMPTIONS)
    bare = physics.heat_balance(houses, inputs, [physics.climate_of(town)])
    total = (bare["heating_kwh"] + bare["cooling_kwh"]).sum(axis=0) * 25 * designs["blocks"]
    assert ((estimate["heating_kwh"] + estimate["cooling_kwh"]) / total).between(0.7, 1.3).all()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cells": "000-100-200"}, "4 to 9 blocks, and this one has 3"),
        ({"cells": "000-100-200-300-400-010-110-210-310-410"}, "this one has 10"),
        ({"cells": "000-100-200-300-400-500"}, "fit a grid"),
        ({"cells": "000-100-200-000"}, "repeated"),
        ({"cells": "001-101-201-301"}, "floating"),
        ({"cells": "000-100-001-101-002"}, "half of the blocks"),
        ({"envelope": 1.01}, "envelope is 1.01; the surrogate was trained on 0 to 1"),
        ({"envelope": "passive"}, "finite number"),
        ({"window_ratio": 0.05}, "trained on 0.1 to 0.9"),
        ({"envelope": physics.UValues(1.2, 1, 1, 2)}, "wall's U-value is 1.2"),
        ({"orientation": np.nan}, "finite number"),
    ],
)
def test_a_house_out_of_range_is_refused_with_the_reason(change, reason):
    good = SETTINGS | {"cells": "000-100-010-110"}
    with pytest.raises(ValueError, match=reason):
        surrogate.predict(**good | change)
    with pytest.raises(ValueError, match=f"Row b: .*{reason}"):
        surrogate.predict_many(pd.DataFrame([good, good | change], index=["a", "b"]))


@pytest.mark.parametrize(
    ("change", "error", "reason"),
    [
        ({"assumptions": changed(leakage_ach=2)}, ValueError, "leakage_ach is 2"),
        ({"assumptions": changed(lighting_w_per_m2=9)}, ValueError, "trained on 4.0 only"),
        ({"assumptions": "papers"}, TypeError, "as ASSUMPTIONS, PAPERS"),
        ({"weather": 3}, TypeError, "the weather as .* not a int"),
    ],
)
def test_other_assumptions_are_refused(change, error, reason):
    with pytest.raises(error, match=reason):
        surrogate.predict(SQUARE, **SETTINGS, **change)


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"air_c": np.full((365, 4), -30)}, "averages -30"), ({"air_heat": 0.7}, "too high")],
)
def test_a_climate_out_of_range_is_refused(change, reason):
    with pytest.raises(ValueError, match=reason):
        surrogate.predict(
            SQUARE, **SETTINGS, weather=dataclasses.replace(physics.climate_of(), **change)
        )


def test_the_folder_of_stored_results_has_no_effect(monkeypatch, tmp_path):
    before = surrogate.predict(SQUARE, **SETTINGS)
    monkeypatch.setenv("ENERGYLIB_RESULTS_FOLDER", str(tmp_path))
    pd.testing.assert_frame_equal(surrogate.predict(SQUARE, **SETTINGS), before)


def test_a_table_may_be_empty_but_not_lack_a_column():
    assert surrogate.predict_many(table([])).empty
    with pytest.raises(ValueError, match="lacks these columns: envelope"):
        surrogate.predict_many(table([SQUARE]).drop(columns="envelope"))
