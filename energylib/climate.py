"""Degree days from monthly mean temperatures, and energy use normalised by them."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from energylib._checks import require_columns

_FIRST_DAYS = pd.date_range("2001-01-01", periods=12, freq="MS")
#: The days of each month in a 365-day year, by its English name in lower case.
MONTH_DAYS = {day.month_name().lower(): day.days_in_month for day in _FIRST_DAYS}
#: The columns of monthly mean temperature, as the WiDS table names them.
MONTHLY_MEANS = [f"{month}_avg_temp" for month in MONTH_DAYS]


def degree_days(monthly_means: ArrayLike, base: float) -> tuple[NDArray, NDArray]:
    """Return a year's heating and cooling degree days, in the unit of the temperatures.

    ``monthly_means`` is twelve means from January on, or a row of twelve for each place; a gap
    gives NaN. ``base``, the outdoor temperature at which a building needs neither heating nor
    cooling, is in the same unit: by convention 18 for °C and 65 for °F.
    """
    means = np.asarray(monthly_means, dtype=float)
    if means.shape[-1:] != (12,):
        raise ValueError(f"Give twelve monthly means a row, not an array of shape {means.shape}.")
    days = np.array(list(MONTH_DAYS.values()))
    # A matrix product could round equal rows differently, and so split one climate in two.
    heating = (np.maximum(base - means, 0) * days).sum(axis=-1)
    cooling = (np.maximum(means - base, 0) * days).sum(axis=-1)
    # Rounding error must not break the tie between two years with the same total.
    return heating.round(6), cooling.round(6)


def add_degree_days(frame: pd.DataFrame, base: float | None = None) -> pd.DataFrame:
    """Return a copy of a frame that has the columns ``MONTHLY_MEANS``, with four more.

    ``AAH`` and ``AAC`` are the year's heating and cooling :func:`degree_days`. ``HD`` and ``CD``,
    the heating and cooling dominance, are their shares of the sum, or NaN if that is 0. Without a
    ``base``, 65 is used if the means can only be °F: each row's warmest is from 45 to 120.
    """
    require_columns(frame, MONTHLY_MEANS)
    means = frame[MONTHLY_MEANS].astype(float)
    if base is None and not means.dropna().max(axis="columns").between(45, 120).all():
        raise ValueError("These temperatures may not be in °F. Give base=18 for °C, or 65 for °F.")
    heating, cooling = degree_days(means, 65 if base is None else base)
    total = np.where(heating + cooling > 0, heating + cooling, np.nan)
    return frame.assign(AAH=heating, AAC=cooling, HD=heating / total, CD=cooling / total)


def normalised_eui(frame: pd.DataFrame, base: float | None = None) -> pd.DataFrame:
    """Return ``site_eui`` per degree day: ``eui_per_AAH``, ``eui_per_AAC``, ``eui_per_degree_day``.

    Each is NaN where there are no such days; ``base`` is as in :func:`add_degree_days`. Hot water
    and lighting are divided too, so these figures flatter buildings in harsh climates.
    """
    require_columns(frame, ["site_eui"])
    days = add_degree_days(frame, base)[["AAH", "AAC"]]
    days["degree_day"] = days["AAH"] + days["AAC"]
    return days.where(days > 0).rdiv(frame["site_eui"], axis="index").add_prefix("eui_per_")
