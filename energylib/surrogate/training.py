"""Estimate rows of ``datasets.load_runs()``, to which ``tools/fit_surrogate.py`` fits."""

from typing import Any

import pandas as pd

from energylib import physics
from energylib.physics.summary import shipped_climate
from energylib.surrogate import model, scope


def unpack(runs: pd.DataFrame) -> tuple[list[Any], dict[str, Any], list[physics.Climate]]:
    """Return the runs' houses, inputs and climates, as ``physics.heat_balance`` takes them."""
    return *scope.unpack(runs, physics.ASSUMPTIONS), list(map(shipped_climate, runs["climate"]))


def predict(runs: pd.DataFrame, weights: dict[str, Any] | None = None) -> pd.DataFrame:
    """Estimate runs as ``predict_many`` does, each in its own climate."""
    houses, inputs, climates = unpack(runs)
    answer = model.estimate(houses, inputs, climates, weights or model.load_weights())
    return model.intervals(answer, houses).set_axis(runs.index)
