"""What would spoil a score: typing errors, leaks and repeated buildings."""

import numpy as np
import pandas as pd

from energylib.report.buildings import Repeats
from energylib.report.study import Study


def suspects(study: Study) -> pd.DataFrame:
    """List the values that look like typing errors, with the range of their column's others.

    Such a value is in its column's highest or lowest tenth, beyond an empty stretch that is more
    than twice as long as the range of the values on the near side. A long tail is judged by its
    logarithms, and a column that is often zero, as a rare fuel is, by its other values.

    Returns
    -------
    pandas.DataFrame
        Each suspect's ``column``, ``row`` and ``value``, with ``others from`` and ``others to``,
        in that column's unit.
    """
    found = []
    for name, column in study.table[[study.target, *study.inputs]].select_dtypes("number").items():
        column = column.dropna()
        if (column == 0).mean() > 0.05:
            column = column[column != 0]
        if len(column) < 20:
            continue
        ordered = np.sort(column.to_numpy(float))
        middle, upper = np.quantile(ordered, [0.5, 0.9])
        tail = ordered[-max(5, len(ordered) // 100)]  # too many values to be slips
        has_tail = ordered[0] >= 0 and middle > 0 and max(upper / 2, tail / 3) > middle
        scaled = np.log1p(10 * ordered / middle) if has_tail else ordered
        low, high = ordered[-1 - _last_ordinary(-scaled[::-1])], ordered[_last_ordinary(scaled)]
        far = column[(column < low) | (column > high)]
        found += [(name, row, value, low, high) for row, value in far.items()]
    return pd.DataFrame(found, columns=["column", "row", "value", "others from", "others to"])


def _last_ordinary(ordered: np.ndarray) -> int:
    tenth = len(ordered) // 10
    top = ordered[-tenth - 1 :]
    span = top[:-1] - ordered[tenth]
    breaks = np.flatnonzero((np.diff(top) > 2 * span) & (span > 0))
    return len(ordered) - 1 - (tenth - breaks[0] if len(breaks) else 0)


def leaks(study: Study) -> dict[str, str]:
    """Return each outcome, which ``prepare`` keeps out of the inputs, with its reason."""
    return study.columns.loc[study.columns["role"] == "outcome", "reason"].to_dict()


def repeats(study: Study) -> Repeats | None:
    """Return the ``columns`` and ``evidence`` by which ``prepare`` found rows to repeat a building.

    It is None if there was no sign of that, or if a group was named.
    """
    return study.roles.repeats
