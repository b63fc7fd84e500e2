"""From a table's dates and day counts to billing periods."""

import warnings

import numpy as np
import pandas as pd

from energylib._checks import require_columns
from energylib._dates import DAYS, MONTHS, readings

_DAY = pd.Timedelta(days=1)


def bill_periods(
    bills: pd.DataFrame,
    *,
    end: str | None = None,
    start: str | None = None,
    days: str | None = None,
    dayfirst: bool | None = None,
) -> pd.DataFrame:
    """Return the bills in order of date, with checked columns ``start``, ``end`` and ``days``.

    Name the columns that you have. ``end`` holds the day of each reading, or its month. With one
    column of dates and no ``days``, the bill whose length is unknown is left out, with a warning.
    ``dayfirst`` says whether 01/02/2024 is in February, where no date in the column shows it.
    """
    require_columns(bills, filter(None, [end, start]))
    if not (end or start):
        raise ValueError("Name a column of dates or months, as end= or start=.")
    date, is_month = _read(bills[end or start], dayfirst)
    bills, date = bills.iloc[date.argsort()], date.iloc[date.argsort()]
    first, last = _read(bills[start or end], dayfirst)[0], date
    length = pd.Series(numbers(bills, days, least=1), bills.index) * _DAY if days else None
    if is_month:
        last = date + pd.offsets.MonthBegin()
    elif start and end:
        last = date + _DAY * int((first.shift(-1) - date).median() == _DAY)  # 1 to 31 May: 31 days
    else:
        span = length if days else date.diff() if end else -date.diff(-1)
        first, last = (date - span, date) if end else (date, date + span)
    if not days and not (start and end):
        is_late = date.diff() > 1.6 * (last - first).median()
        _refuse(is_late, date, "follows a gap, so a bill's length is unknown. Add a column of days")
    _refuse(last <= first, date, "repeats a date, or does not end after it starts")
    slack = (last - first) / 10  # utilities' day counts and dates often differ by a day or two
    _refuse(first + slack < last.shift(), date, "overlaps the bill before. Mend or remove one")
    length = last - first if length is None else length
    if length.isna().any():
        warnings.warn(f"Row {length.isna().idxmax()} has no known length: left out.", stacklevel=2)
    return bills.assign(start=first, end=last, days=length / _DAY).dropna(subset="days")


def numbers(bills: pd.DataFrame, name: str, least: float = -np.inf) -> np.ndarray:
    """Return a column as numbers, or name its first row that cannot be one."""
    require_columns(bills, [name])
    values = pd.to_numeric(bills[name], errors="coerce").astype(float)
    _refuse(~np.isfinite(values), bills[name], "is not a number. Mend that bill, or remove it")
    _refuse(values < least, bills[name], "is too low to be right. Mend that bill, or remove it")
    return values.to_numpy()


def _read(column: pd.Series, dayfirst: bool | None) -> tuple[pd.Series, bool]:
    ruled_out = {None: "?", True: "m d", False: "d m"}[dayfirst]
    found = readings(column, [order for order in DAYS + MONTHS if ruled_out not in order[:3]])
    (order, date), (_, rival), *_ = found.items()
    _refuse(date.isna(), column, "is not a possible date, or is not written like the others")
    is_ambiguous = (date != rival) & rival.notna().all()
    _refuse(is_ambiguous, column, "may be day or month first. Set dayfirst to True or False")
    return date, order in MONTHS


def _refuse(is_wrong: pd.Series, column: pd.Series, cause: str) -> None:
    for row, value in column[is_wrong].astype(object).fillna("").map(str).items():
        raise ValueError(f"Row {row}: {value!r} in {column.name!r} {cause}.")
