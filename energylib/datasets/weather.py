"""A year of hourly weather in EnergyPlus's EPW format."""

import gzip
import hashlib
import io
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from energylib._files import DATA

PITTSBURGH = DATA / "pittsburgh_tmy3.epw.gz"
_HEADER_LINES = 8
_HOURS = pd.date_range("2001-01-01", periods=8760, freq="h")  # any year with no leap day
_NEEDED_FIELDS = 22  # up to the wind speed


@dataclass(frozen=True)
class Weather:
    """A checked weather file: its text, and its hourly air temperatures."""

    text: str = field(repr=False)
    location: str
    air_c: pd.Series = field(repr=False)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def ground_c(self) -> NDArray[np.float64]:
        """Monthly temperatures under the floor: half the air's yearly swing, one month late."""
        monthly = self.air_c.resample("MS").mean().to_numpy()
        return (np.roll(monthly, 1) + self.air_c.mean()) / 2


def read_weather(path: str | Path | None = None) -> Weather:
    """Read an ``.epw`` or ``.epw.gz`` file of 8,760 hours. The default is Pittsburgh's."""
    path = Path(path or PITTSBURGH)
    if not path.is_file():
        raise FileNotFoundError(f"There is no weather file at {path}.")
    try:
        opener = gzip.open if path.suffix == ".gz" else open
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            lines = [line for line in file.read().split("\n") if line.strip(", \t")]
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is truncated or cannot be read: {error}") from None
    if not lines or not lines[0].startswith("LOCATION,"):
        raise ValueError(f"{path} is not an EPW file: its first line must begin with 'LOCATION,'.")

    records = lines[_HEADER_LINES:]
    if len(records) != len(_HOURS):
        cause = "is truncated" if len(records) < len(_HOURS) else "is not one 365-day year"
        raise ValueError(f"{path} {cause}: it has {len(records):,} hourly rows, not 8,760.")
    if len({record.count(",") for record in records}) > 1 or records[0].count(",") < _NEEDED_FIELDS:
        raise ValueError(f"{path} is truncated or damaged: some hourly rows lack fields.")
    table = pd.read_csv(io.StringIO("\n".join(records)), header=None, usecols=[1, 2, 3, 6, 14, 15])
    month, day, hour, air, direct, diffuse = table.apply(
        pd.to_numeric, errors="coerce"
    ).T.to_numpy()
    sound = (month == _HOURS.month) & (day == _HOURS.day) & (hour == _HOURS.hour + 1)
    sound &= (np.abs(air) < 70) & (direct < 9999) & (diffuse < 9999)  # EPW marks gaps with nines
    if not sound.all():
        raise ValueError(
            f"{path}: hourly row {sound.argmin() + 1} is out of order, or lacks its temperature or "
            "solar radiation."
        )
    return Weather("\n".join(lines) + "\n", lines[0].split(",")[1], pd.Series(air, index=_HOURS))


def load_pittsburgh_temperatures() -> pd.DataFrame:
    """Return 8,760 hours of outdoor air temperature: ``month, day, hour, temp_f`` (in °F)."""
    hours = pd.DataFrame({"month": _HOURS.month, "day": _HOURS.day, "hour": _HOURS.hour + 1})
    return hours.astype("int64").assign(temp_f=read_weather().air_c.to_numpy() * 1.8 + 32)
