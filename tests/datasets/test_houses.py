"""Physical laws that the shipped simulations must obey."""

import json

import pytest

from energylib import datasets, simulation
from energylib._files import DATA
from energylib.batch import grid

INPUTS = list(grid.Case._fields)


def across(name, output):
    return datasets.load_houses().set_index(INPUTS)[output].unstack(name)


def test_every_case_is_there_once():
    houses = datasets.load_houses()
    assert list(houses[INPUTS].itertuples(index=False)) == sorted(grid.cases())
    assert len(houses) == 5010
    assert houses.notna().all(axis=None)
    parts = houses[["heating_kwh", "cooling_kwh", "lighting_kwh"]].sum(axis="columns")
    assert (parts - houses["total_kwh"]).abs().max() < 0.011


def test_better_insulation_always_lowers_heating():
    heating = across("envelope", "heating_kwh")
    assert (heating[1] < heating[0]).all()


def test_south_glazing_needs_less_heating_than_east_or_west():
    heating = across("orientation", "heating_kwh")
    assert (heating[180] < heating[[90, 270]].min(axis="columns")).all()


def test_more_glass_never_lowers_daylight_or_raises_lighting():
    assert (across("window_ratio", "daylight_pct").diff(axis="columns").iloc[:, 1:] >= 0).all(
        axis=None
    )
    assert (across("window_ratio", "lighting_kwh").diff(axis="columns").iloc[:, 1:] < 0).all(
        axis=None
    )


@pytest.mark.skipif(not simulation.is_available(), reason="needs the simulate extra")
def test_the_record_matches_todays_settings():
    today = json.loads(json.dumps(grid.settings(simulation.read_weather(), simulation.PAPERS)))
    assert grid.recorded(DATA / "houses.csv") == today
