"""The WiDS Datathon 2022 table of measured buildings, which the reader fetches from Kaggle."""

import functools
import hashlib
import os
import zipfile
from pathlib import Path

import pandas as pd

from energylib._checks import require_columns
from energylib._files import DATA, ROOT, MissingFile
from energylib.climate import MONTH_DAYS, add_degree_days

ROWS = 75_757
#: The SHA-256 of Kaggle's ``train.csv``.
SHA256 = "f6c0e3fceaddd70e2d291962b9f2aad871081f99dcb761b61bd06e976333da46"
SOURCE = "https://www.kaggle.com/competitions/widsdatathon2022/data"

_TEXT = ["State_Factor", "building_class", "facility_type"]
_WIND_AND_FOG = [
    "direction_max_wind_speed",
    "direction_peak_wind_speed",
    "max_wind_speed",
    "days_with_fog",
]
_WITH_GAPS = ["year_built", "energy_star_rating", *_WIND_AND_FOG]
COLUMNS = [
    "Year_Factor",
    *_TEXT,
    *["floor_area", "year_built", "energy_star_rating", "ELEVATION"],
    *[f"{month}_{kind}_temp" for month in MONTH_DAYS for kind in ("min", "avg", "max")],
    *["cooling_degree_days", "heating_degree_days"],
    *["precipitation_inches", "snowfall_inches", "snowdepth_inches", "avg_temp"],
    *[f"days_below_{limit}F" for limit in (30, 20, 10, 0)],
    *[f"days_above_{limit}F" for limit in (80, 90, 100, 110)],
    *_WIND_AND_FOG,
    *["site_eui", "id"],
]
#: The site-EUI paper's thirteen features. ``climate.add_degree_days`` makes the first four.
WIDS_FEATURES = [
    *["AAH", "AAC", "HD", "CD", "days_below_30F", "days_above_90F", "snowfall_inches"],
    *["precipitation_inches", "avg_temp", "ELEVATION", "max_wind_speed"],
    *["floor_area", "year_built"],
]
_NAMES = ["train.csv", "train.csv.zip", "train.zip", "widsdatathon2022.zip", "train.xlsx"]


def _folder() -> Path:
    # An installed wheel's own data folder is in site-packages, which is no place for a user's file.
    data = DATA if (ROOT / "pyproject.toml").exists() else Path.cwd() / "data"
    return Path(os.environ.get("ENERGYLIB_DATA") or data / "external").expanduser()


def find_wids(path: str | os.PathLike[str] | None = None) -> Path | None:
    """Return the file that :func:`load_wids` would read, or None if there is none."""
    place = _folder() if path is None else Path(path).expanduser()
    return next((p for p in [place, *(place / name for name in _NAMES)] if p.is_file()), None)


def load_wids(path: str | os.PathLike[str] | None = None) -> pd.DataFrame:
    """Return the training table: 75,757 rows, each one US building in one year, and 64 columns.

    ``site_eui`` is in kBtu/ft² a year, ``floor_area`` in ft², and temperatures in °F.

    ``path`` is Kaggle's ``train.csv``, its zip, a spreadsheet's copy, or their folder. The default
    is ``ENERGYLIB_DATA``, else ``data/external/`` in the checkout or, without one, in the working
    folder. No such file is a ``FileNotFoundError``, and any other table a ``ValueError``.
    """
    file = find_wids(path)
    if file is None:
        raise MissingFile(
            f"The WiDS table is not at {_folder() if path is None else path}. Download train.csv "
            f"from {SOURCE} (it needs a free account). Then put it, or its zip, in {_folder()}, "
            "or set ENERGYLIB_DATA to its folder, or give load_wids its path. "
            "For practice, datasets.make_stock() gives a synthetic table with the same columns."
        )
    # The time and size make the cache read a file that was saved again.
    return _read(file.resolve(), file.stat().st_mtime_ns, file.stat().st_size).copy()


def _zip_member(file: Path) -> str | None:
    """Kaggle's "Download all" zips the training table together with two others."""
    try:
        with zipfile.ZipFile(file) as archive:
            return next((n for n in archive.namelist() if Path(n).name == "train.csv"), None)
    except zipfile.BadZipFile:
        return None


@functools.lru_cache(maxsize=1)
def _read(file: Path, *_: int) -> pd.DataFrame:
    from energylib.tables import read_table  # most chapters never need its readers

    spelling = {name.casefold(): name for name in COLUMNS}
    frame = read_table(file, sheet=_zip_member(file))
    frame = frame.rename(columns=lambda name: spelling.get(name.casefold(), name))
    if cause := _fault(frame):
        raise ValueError(f"{file.name} {cause} Download train.csv from {SOURCE}")
    frame.attrs = {}
    # A spreadsheet may have sorted the rows, and folds are cut by position.
    return frame[COLUMNS].sort_values("id", ignore_index=True)


def _fault(frame: pd.DataFrame) -> str | None:
    missing = [name for name in COLUMNS if name not in frame]
    if missing == ["site_eui"]:
        return "has no site_eui column, so it is probably the competition's test table."
    if missing:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        return f"lacks these columns of the WiDS table: {', '.join(missing[:5])}{more}."
    if len(frame) != ROWS:
        cause = "it was cut short or filtered" if len(frame) < ROWS else "rows were added"
        return f"has {len(frame):,} rows where the WiDS table has {ROWS:,}: {cause}."
    for name in COLUMNS:
        if name not in _TEXT and not pd.api.types.is_numeric_dtype(frame[name]):
            return f"has text, or numbers turned into dates, in the column {name}."
        if name not in _WITH_GAPS and frame[name].isna().any():
            return f"has rows with no {name}: it was cut short or edited."
    if frame["id"].duplicated().any():
        return "has two rows with one id: it was cut short or edited."
    if odd := set(frame["building_class"]) - {"Residential", "Commercial"}:
        return f"has the building_class {odd.pop()!r}, which the WiDS table does not use."
    return None


def local_checksum() -> str | None:
    """Return the SHA-256 of the table that ``load_wids()`` would read, or None if there is none."""
    if (file := find_wids()) is None:
        return None
    member = _zip_member(file)
    return hashlib.sha256((zipfile.Path(file, member) if member else file).read_bytes()).hexdigest()


def residential(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the residential rows, less those of mainly commercial buildings.

    The site-EUI paper does not state its filter. This one gives its 43,302 rows.
    """
    require_columns(frame, ["facility_type", "building_class"])
    mainly_commercial = frame["facility_type"] == "Mixed_Use_Predominantly_Commercial"
    keep = (frame["building_class"] == "Residential") & ~mainly_commercial
    return frame[keep].reset_index(drop=True)


def prepare_wids(frame: pd.DataFrame) -> pd.DataFrame:
    """Return the site-EUI paper's table: the residential rows, with degree days at 65 °F."""
    return add_degree_days(residential(frame), base=65)


def building_ids(frame: pd.DataFrame) -> pd.Series:
    """Return a number for each row's building, which the table does not name.

    Rows count as one building if they share a state, type, floor area and year built. That joins
    identical neighbours, and splits a building whose floor area was corrected.
    """
    same = ["State_Factor", "facility_type", "floor_area", "year_built"]
    require_columns(frame, same)
    return frame.groupby(same, dropna=False).ngroup().rename("building")
