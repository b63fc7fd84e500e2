"""Check arguments, and name whatever is wrong with them.

scikit-learn's ``check_scalar`` and ``check_array`` name no column, and are slow to import.
"""

import math
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd


class WrongArgument(ValueError, TypeError):
    """An argument of the wrong kind or size."""


def number(
    name: str, value: Any, low: float = -math.inf, high: float = math.inf, whole: bool = False
) -> Any:
    """Return a finite number from ``low`` to ``high``, and refuse anything else."""
    is_count = isinstance(value, Integral) and not isinstance(value, bool)
    is_number = is_count if whole else isinstance(value, Real)
    if is_number and math.isfinite(value) and low <= value <= high:
        return value
    kind = "whole" if whole else "finite"
    ends = f" from {low:g} to {high:g}" if high < math.inf else f" of at least {low:g}"
    wanted = f"a {kind} number{ends if low > -math.inf else ''}"
    raise WrongArgument(f"The {name} is {value if is_number else repr(value)}; give {wanted}.")


def choice(name: str, value: Any, options: Collection[str | None]) -> None:
    """Refuse anything but one of the ``options``."""
    if not isinstance(value, str | None) or value not in options:
        raise WrongArgument(f"There is no {name} named {value!r}. Choose from {list(options)}.")


def kind(name: str, value: Any, wanted: Any, advice: str) -> None:
    """Refuse anything but an instance of ``wanted``."""
    if not isinstance(value, wanted):
        raise WrongArgument(f"Give {name} as {advice}, not a {type(value).__name__}.")


def require_columns(frame: pd.DataFrame, names: Iterable[str] = ()) -> None:
    """Refuse anything but a data frame with these columns."""
    kind("the table", frame, pd.DataFrame, "a pandas DataFrame")
    present = frame.columns.tolist()
    if missing := [str(name) for name in names if name not in present]:
        raise ValueError(f"The table lacks these columns: {', '.join(missing)}.")


def numeric(frame: pd.DataFrame, names: Iterable[str]) -> pd.DataFrame:
    """Return some columns as floats. Refuse text and gaps."""
    require_columns(frame, names := list(names))
    chosen = frame[list(dict.fromkeys(names))].infer_objects()
    if chosen.columns.has_duplicates:
        name = chosen.columns[chosen.columns.duplicated()][0]
        raise ValueError(f"The table has two columns named {name!r}. Rename or drop one.")
    for name, dtype in chosen.dtypes.items():
        if dtype.kind not in "biuf":
            raise ValueError(f"{name!r} holds {dtype} values, not numbers. Convert or encode it.")
    values = chosen.astype(float)
    for name, finite in zip(values, np.isfinite(values.to_numpy()).T, strict=True):
        if not finite.all():
            where = f"in {(~finite).sum()} rows, from row {values.index[finite.argmin()]}"
            raise ValueError(f"{name!r} is missing or infinite {where}.")
    return values
