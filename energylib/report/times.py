"""Find when each row was measured, and whether the rows are one meter's readings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from energylib import _dates
from energylib.report import names
from energylib.report.columns import as_text

_CLOCK = r"(?i)(?:^|[ T])(\d\d?):(\d\d)(?::[\d.]+)? ?([ap]m)?"
_DATE_LIKE = r"\d+\W+\w|(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)\w*\W+\d"
_PARTS = ["year", "month", "day", "hour", "minute"]
# Numbers that are dates: as a spreadsheet counts days, and as Unix counts seconds.
_COUNTS = [(25_000, 60_000, "D", "1899-12-30"), (5e8, 3e9, "s", "unix")]


@dataclass(frozen=True)
class Clock:
    """The columns that say when each row of a regular series was measured."""

    columns: list[str]
    order: str | None  #: of year, month and day, for dates in text
    moments: pd.Series  #: those of the table in which the clock was found
    step: pd.Timedelta  #: the usual time from one reading to the next


def read(table: pd.DataFrame, order: str | None) -> pd.Series:
    """Return the moments in a clock's columns, or NaT. Time zones are ignored."""
    first = table.iloc[:, 0]
    if not order and table.shape[1] > 1 and "month" in map(names.words, table):
        parts = {names.words(name): _part(table[name]) for name in table}
        return pd.to_datetime(pd.DataFrame({"year": 2001, "day": 1} | parts), errors="coerce")
    moments = _days(first, order)
    for name, column in table.items():
        if not is_numeric_dtype(column):
            moments += _time_of_day(column)
        elif name != first.name:
            moments += pd.to_timedelta(column, unit="h")
    return moments


def _part(column: pd.Series) -> pd.Series:
    """Read a year, a month, a day or an hour, whether it is written as 3, 03 or March."""
    text = as_text(column)
    named = pd.to_datetime(text.str[:3], format="%b", errors="coerce").dt.month
    return pd.to_numeric(text, errors="coerce").fillna(named)


def _dated(column: pd.Series) -> pd.Series:
    """Drop the names of weekdays, and give a year to a simulation's times, which have none."""
    spelling = {
        r"(?i)^\s*(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+": "",
        r"^\s*(?=\d\d?/\d\d? +\d\d?:)": "2001/",
    }
    return as_text(column).replace(spelling, regex=True)


def _days(column: pd.Series, order: str | None) -> pd.Series:
    if not is_numeric_dtype(column):
        # Each day is read once, however many readings it has.
        which, days = as_text(column).str.replace(r"\d\d?:\d\d.*", "0:00", regex=True).factorize()
        readings = _dates.readings(_dated(pd.Series(days)), [*filter(None, [order]), "Y m d"])
        return next(iter(readings.values())).reindex(which).set_axis(column.index)
    known = column.dropna()
    if names.words(str(column.name)) in ("hour", "hour of year") and known.is_unique:
        return pd.to_datetime(column.where(column < 1e5), unit="h")  # a simulation's 1 to 8,760
    for low, high, unit, origin in _COUNTS:
        if known.between(low, high).all():
            return pd.to_datetime(column, unit=unit, origin=origin).dt.round("s")
    digits = as_text(column.where(column >= 190_001))
    return pd.to_datetime(digits, format="%Y%m" if known.max() < 1e6 else "%Y%m%d", errors="coerce")


def _time_of_day(column: pd.Series) -> pd.Series:
    parts = as_text(column).str.extract(_CLOCK)
    hours, half = parts[0].astype(float), parts[2].astype(object).str.lower()
    hours = hours.mask(half.notna(), hours % 12 + 12 * (half == "pm"))
    return pd.to_timedelta((60 * hours + parts[1].astype(float)).fillna(0), unit="min")


def orders(column: pd.Series) -> list[str | None]:
    """List the ways in which a column can be read as dates: none, for most columns."""
    known = column.dropna()
    if is_numeric_dtype(column):
        is_named = "time" in names.kinds(str(column.name)) and len(known)
        return [None] if is_named and _days(known, None).notna().all() else []
    sample = _dated(known.iloc[:: 1 + len(known) // 300])
    if not len(sample) or sample.str.match(_DATE_LIKE).mean() < 0.9:
        return []
    counts = {order: days.count() for order, days in _dates.readings(sample).items()}
    return [
        order
        for order, count in counts.items()
        if count >= max(0.9 * len(sample), *counts.values())
    ]


def is_time_of_day(column: pd.Series) -> bool:
    """Is it text such as 13:30, with no date?"""
    sample = as_text(column.dropna().head(300))
    return bool(len(sample)) and bool(sample.str.fullmatch(rf"{_CLOCK}(\s?-.*)?").all())


def find(table: pd.DataFrame, dates: dict[str, list[str | None]]) -> Clock | None:
    """Return the clock of a regular series, such as a meter's hours or a run of bills.

    Of the two readings of 01/02/2024, that which makes the series regular is taken. The dates of
    inspections or of filings fall at random, and make no series.
    """
    parts = {names.words(name): name for name in table}
    within_day = [n for n in table.select_dtypes("category") if is_time_of_day(table[n])]
    within_day += [parts[p] for p in ["hour"] if p in parts and is_numeric_dtype(table[parts[p]])]
    candidates = [
        ([name, *extra], order)
        for name, ways in dates.items()
        for order in ways
        for extra in [[], *([other] for other in within_day[:1] if other != name)]
    ]
    if "month" in parts and parts["month"] not in dates and {"year", "day"} & set(parts):
        candidates.append(([parts[part] for part in _PARTS if part in parts], None))
    found = []
    for columns, order in candidates:
        moments = read(table[columns], order)
        counts = moments.value_counts().sort_index()
        if len(counts) < 12 or counts.sum() < 0.9 * len(table):
            continue
        steps = counts.index.to_series().diff().dropna()
        regular = (steps / steps.median()).between(0.75, 1.25).mean()
        is_even = (
            counts >= 0.9 * counts.median()
        ).mean() > 0.7 and counts.max() <= 2 * counts.median() + 1
        if regular > 0.7 and is_even:
            merit = len(counts), regular, -(steps.max() / steps.median()), -len(columns)
            found.append((merit, Clock(columns, order, moments, steps.median())))
    return max(found, key=lambda pair: pair[0])[1] if found else None


def calendar(moments: pd.Series, wanted: list[str]) -> pd.DataFrame:
    """Return the ``wanted`` ones of the inputs that a moment gives."""
    made = {
        "hour of day": moments.dt.hour + moments.dt.minute / 60,
        "weekday": moments.dt.day_of_week,
        "day of year": moments.dt.day_of_year,
    }
    return pd.DataFrame({name: made[name].astype(np.float64) for name in wanted}, moments.index)
