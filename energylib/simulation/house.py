"""Simulate one house."""

import importlib.util
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from energylib.datasets.weather import Weather, read_weather
from energylib.shapes import Shape
from energylib.simulation import energyplus, radiance
from energylib.simulation.design import ASSUMPTIONS, Assumptions, Design, UValues, u_values

OUTPUTS = ["heating_kwh", "cooling_kwh", "lighting_kwh", "total_kwh", "comfort_pct", "daylight_pct"]


def is_available() -> bool:
    """Say whether both engines are installed. Some platforms have no build of them."""
    return all(importlib.util.find_spec(name) for name in ["pyenergyplus", "pyradiance"])


def simulate_house(
    shape: Shape | Iterable[Iterable[int]],
    *,
    envelope: float | UValues,
    window_ratio: float,
    orientation: float,
    weather: Weather | str | Path | None = None,
    daylight: bool = True,
    assumptions: Assumptions = ASSUMPTIONS,
) -> pd.Series:
    """Simulate a year of one house, which takes a few seconds.

    Parameters
    ----------
    shape
        A shape, or its cells. The windows are on the walls that face −y.
    envelope
        From 0 (standard) to 1 (passive), or any U-values.
    window_ratio
        The glazed share of the main façade, up to 0.95.
    orientation
        The main façade's bearing, in degrees clockwise from north.
    weather
        An EPW file. The default is Pittsburgh's typical year.
    daylight
        Whether to run Radiance too. Without it the result has no ``daylight_pct``.

    Returns
    -------
    Yearly heating, cooling, lighting and their total in kWh; the share of hours that are
    comfortable, and the share of the floor that is daylit, in per cent.
    """
    shape = shape if isinstance(shape, Shape) else Shape(shape)
    u = envelope if isinstance(envelope, UValues) else u_values(envelope)
    design = Design(shape, u, float(window_ratio), float(orientation))
    weather = weather if isinstance(weather, Weather) else read_weather(weather)

    results = {k: round(v, 2) for k, v in energyplus.simulate(design, weather, assumptions).items()}
    results["total_kwh"] = round(sum(results[name] for name in OUTPUTS[:3]), 2)
    if daylight:
        results["daylight_pct"] = round(radiance.daylight_pct(shape, window_ratio, assumptions), 2)
    return pd.Series({name: results[name] for name in OUTPUTS if name in results})
