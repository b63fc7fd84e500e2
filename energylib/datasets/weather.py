"""A year of hourly weather in EnergyPlus's EPW format, from a shipped town or from a file."""

import gzip
import hashlib
import io
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from energylib._checks import kind
from energylib._files import DATA

PITTSBURGH = DATA / "pittsburgh_tmy3.epw.gz"
#: The shipped typical years (TMY3), named as in ``Seattle, WA``. The first is the default.
TOWNS = {"Pittsburgh, PA": PITTSBURGH} | {
    ", ".join(path.name.removesuffix(".epw.gz").replace("_", " ").rsplit(" ", 1)): path
    for path in sorted(DATA.glob("weather/*.epw.gz"))
}
#: A day counts as summer when the running mean outdoors is above this.
SUMMER_C = 15
HEADER_LINES = 8
_HOURS = pd.date_range("2001-01-01", periods=8760, freq="h")  # any year with no leap day
_FIELDS = {1: "month", 2: "day", 3: "hour", 6: "air_c", 7: "dew_c", 9: "pressure_pa"}
_FIELDS |= {12: "infrared", 13: "global", 14: "direct", 15: "diffuse", 21: "wind_m_per_s"}
_FIELDS |= {23: "cloud_tenths"}


@dataclass(frozen=True, eq=False)
class Weather:
    """A checked weather file. ``hours`` holds its fields, with radiation in W/m²."""

    text: str = field(repr=False)
    sha256: str = field(repr=False)
    hours: pd.DataFrame = field(repr=False)
    location: str
    latitude: float
    longitude: float
    time_zone: float
    elevation_m: float

    @property
    def air_c(self) -> pd.Series:
        """The hourly air temperatures, in °C."""
        return self.hours["air_c"]

    @property
    def ground_c(self) -> NDArray[np.float64]:
        """Each month's °C under the floor, with half the air's yearly swing, one month late."""
        monthly = self.air_c.resample("MS").mean().to_numpy()
        return (np.roll(monthly, 1) + self.air_c.mean()) / 2


def running_mean_c(air_c: pd.Series) -> NDArray[np.float64]:
    """Return each day's running mean of hourly temperatures, as EN 16798-1 defines it."""
    daily = air_c.to_numpy().reshape(-1, 24).mean(axis=1)
    # Yesterday has a weight of 0.2. The year before is taken to be the same year.
    return pd.Series(np.tile(daily, 2)).ewm(alpha=0.2).mean().shift().to_numpy()[len(daily) :]


def find_town(name: object) -> str | None:
    """Return the key in ``TOWNS`` for a name, with or without its state, or else ``None``."""
    if name is None:
        return next(iter(TOWNS))
    wanted = name.strip().lower() if isinstance(name, str) else None
    return next((t for t in TOWNS if wanted in (t.lower(), t.lower().split(",")[0])), None)


def read_weather(path: Weather | str | Path | None = None) -> Weather:
    """Return the year of an ``.epw`` or ``.epw.gz`` file, or of a town: by default Pittsburgh.

    A leap day is dropped. A file with gaps in its temperature or sunshine raises ``ValueError``.
    """
    if isinstance(path, Weather):
        return path
    kind("the weather", path, str | os.PathLike | None, "an EPW file's path or a town")
    path = TOWNS[town] if (town := find_town(path)) else Path(str(path))
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no weather file at {path}. Give an EPW file, or one of {'; '.join(TOWNS)}."
        )
    try:
        opener = gzip.open if path.suffix.lower() == ".gz" else open
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            return parse_weather(file.read(), str(path))
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is truncated or cannot be read: {error}") from None


def parse_weather(text: str, name: str = "The weather") -> Weather:
    """Check the text of an EPW file. pvlib's reader checks nothing, and is slow to import."""
    lines = [line for line in text.split("\n") if line.strip(", \t")]
    sha256 = hashlib.sha256("\n".join([*lines, ""]).encode()).hexdigest()
    header, records = lines[:HEADER_LINES], lines[HEADER_LINES:]
    site = header[0].split(",") if header else [""]
    if site[0] != "LOCATION":
        cause = "its first line must begin with 'LOCATION,'. A spreadsheet may change that comma"
        raise ValueError(f"{name} is not an EPW file: {cause}.")
    place = pd.to_numeric((site + [""] * 9)[6:10], errors="coerce")
    if not (abs(place) <= [90, 180, 14, 8900]).all():
        raise ValueError(f"{name} lacks a sound latitude, longitude, time zone or elevation.")
    latitude, longitude, zone, elevation = map(float, place)

    if len(records) == len(_HOURS) + 24:
        del records[59 * 24 : 60 * 24]
        header[4] = "HOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0"  # the first field announces a leap year
    if len(records) != len(_HOURS):
        cause = "is truncated" if len(records) < len(_HOURS) else "is not one year of hours"
        raise ValueError(f"{name} {cause}: it has {len(records):,} hourly rows, not 8,760.")
    if len({record.count(",") for record in records}) > 1 or records[0].count(",") < max(_FIELDS):
        raise ValueError(f"{name} is truncated or damaged: some hourly rows lack fields.")
    ahead = int(zone - round(longitude / 15))
    if 3 <= abs(ahead) < 24:  # EnergyPlus refuses such a clock, so set it by the sun
        fields = [record.split(",", 4) for record in records]
        later = fields[ahead:] + fields[:ahead]
        records = [",".join(old[:4] + new[4:]) for old, new in zip(fields, later, strict=True)]
        zone -= ahead
        header[0] = ",".join([*site[:8], str(zone), *site[9:]])

    text = "\n".join([*header, *records, ""])
    hours = pd.read_csv(io.StringIO(text), header=None, skiprows=HEADER_LINES, low_memory=False)
    hours = hours.rename(columns=_FIELDS).set_axis(_HOURS)
    named = list(_FIELDS.values())
    hours[named] = hours[named].apply(pd.to_numeric, errors="coerce")
    _check_hours(hours, latitude, name)
    return Weather(text, sha256, hours, site[1], latitude, longitude, zone, elevation)


def _check_hours(hours: pd.DataFrame, latitude: float, name: str) -> None:
    """EnergyPlus reads a gap in the sunshine as darkness, and says nothing."""
    dates = np.transpose([_HOURS.month, _HOURS.day, _HOURS.hour + 1])
    day = hours[["global", "diffuse"]].resample("D").transform("sum")
    lit = day["global"].between(200, 9998) | (abs(latitude) < 60)
    sunless = hours["direct"].resample("MS" if abs(latitude) < 55 else "YS").transform("sum") == 0
    faults = {
        "is out of order": (hours[["month", "day", "hour"]] != dates).any(axis=1),
        "lacks its temperature": ~hours["air_c"].between(-70, 70),
        "lacks its direct solar radiation": ~hours["direct"].between(0, 2000),
        "lacks its diffuse solar radiation": ~hours["diffuse"].between(0, 2000),
        "begins a day with no diffuse solar radiation": lit & (day["diffuse"] == 0),
        "begins a month with no direct solar radiation": sunless,
    }
    for cause, rows in faults.items():
        if rows.any():
            raise ValueError(
                f"{name}: hourly row {rows.argmax() + 1} {cause} (rows affected: "
                f"{rows.sum():,}). Fill the gap, or use another file."
            )


def load_pittsburgh_temperatures() -> pd.DataFrame:
    """Return 8,760 hours of outdoor air temperature: ``month, day, hour, temp_f`` (in °F)."""
    hours = read_weather().hours.reset_index(drop=True)
    return hours[["month", "day", "hour"]].assign(temp_f=hours["air_c"] * 1.8 + 32)
