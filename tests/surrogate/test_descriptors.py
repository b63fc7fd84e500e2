import numpy as np
import pandas as pd
import pytest

from energylib import shapes, surrogate
from energylib.surrogate import sky


def describe(cells, envelope=0, window_ratio=0.6, orientation=180):
    design = {"envelope": envelope, "window_ratio": window_ratio, "orientation": orientation}
    return surrogate.describe(pd.DataFrame([design | {"cells": cells}]))


def test_a_shifted_row_on_a_row_by_hand():
    storeys = describe("000-100-200-101-201-301", envelope=1).loc[0]
    glass, wall = 27, 8 * 15 - 27  # each storey has eight walls, three of them 60% glass
    ground = glass * 0.7 + wall * 0.11 + 25 * 0.14 + 0.71 * 75 * 0.17
    first = glass * 0.7 + wall * 0.11 + 75 * 0.14 + 25 * 0.17
    assert storeys["heat_loss"].tolist() == pytest.approx([ground / 75, first / 75])
    assert storeys["under_roof"].tolist() == pytest.approx([1 / 3, 1])
    assert storeys["house_glass"].tolist() == pytest.approx([54 / 150] * 2)
    assert storeys["open_sky"].tolist() == pytest.approx([1, 1])
    assert storeys[["blocks", "on_ground"]].to_numpy().tolist() == [[3, 1], [3, 0]]


def test_a_wing_on_the_east_takes_the_morning_sun():
    # Facing south, +x is east. Facing east it is north, and the wing hides almost no winter sun.
    flat, wing_at_high_x, wing_at_low_x = "000-100-010-110", "020-120-110-100", "020-120-010-000"
    open_sun, north_wing, south_wing = (
        describe(cells, orientation=90)["winter_sun"].item()
        for cells in [flat, wing_at_high_x, wing_at_low_x]
    )
    assert north_wing > 0.97 * open_sun and south_wing < 0.8 * open_sun


def test_the_suns_height_at_noon_is_that_of_pittsburghs_latitude():
    # At 40.4° north it runs from 26° to 73°, and the sun is never due north.
    by_altitude = sky.sunshine().sum(axis=0)
    assert sky.ALTITUDES[by_altitude[18] > 0].tolist() == [25, 35, 45, 55, 65, 75]
    assert by_altitude[0].sum() == 0


def test_terms_are_averaged_over_the_storeys_by_floor_area():
    terms = surrogate.expand(describe("000-100-200-001")[["blocks", "on_ground", "under_roof"]], 2)
    # Scaled to ±1: the ground storey has 1 and 1/3, and the upper one −1 and 1.
    assert terms.loc[0, "on_ground under_roof"] == pytest.approx(3 / 4 * 1 / 3 - 1 / 4)
    assert terms.shape == (1, 5)


def test_batches_agree_with_the_faces_of_each_shape():
    rng = np.random.default_rng(0)
    houses = [shapes.random_shape(blocks, rng) for blocks in rng.integers(4, 10, 50)]
    designs = pd.DataFrame({"cells": [shapes.cells_to_text(house.cells) for house in houses]})
    storeys = surrogate.describe(designs.assign(envelope=0, window_ratio=0.5, orientation=0))
    watts = (25 * storeys["blocks"] * storeys["heat_loss"]).groupby("design").sum()
    u = {"wall": 0.24, "roof": 0.17, "balcony": 0.17, "arcade": 0.28, "ground": 0.71 * 0.28}
    expected = [
        sum(u[face.kind] * face.area_m2 for face in house.faces) + house.facade_area_m2 * 0.38
        for house in houses
    ]
    assert watts.tolist() == pytest.approx(expected)
