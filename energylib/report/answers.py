"""Answer about buildings: what each is expected to use, and which stand furthest from that."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import stats

from energylib.report import names
from energylib.report.columns import as_text
from energylib.report.learners import Fitted, matrix
from energylib.report.models import Evaluation, one_thread
from energylib.report.study import Study

COVERAGE = 0.9


@dataclass(frozen=True)
class Margins:
    """Cross-conformal intervals, from the best model's held-out misses.

    They are written here, and not taken from MAPIE, because they reuse the folds already fitted,
    and count a building's rows as less than independent.
    """

    smallest: float
    power: float  #: misses grow as the estimate to this power: 0 for an even band, 1 for a share
    below: float
    above: float
    lowest: float

    @classmethod
    def of(cls, result: Evaluation) -> "Margins":
        y, groups = result.study.y, result.study.groups
        guess = result.held_out
        smallest, power = guess.quantile(0.05), 0.0
        if smallest > 0 and guess.quantile(0.95) > 1.5 * smallest:
            size = (y - guess).abs()
            size = size.clip(lower=0.1 * size.mean() + 1e-300)
            slope = stats.linregress(np.log(guess.clip(lower=smallest)), np.log(size)).slope
            power = float(np.clip(slope, 0, 1))
        misses = (y - guess) / guess.clip(lower=smallest) ** power
        count = float(len(y))
        if groups is not None:  # the number of independent rows that would tell as much
            ranks = misses.rank() - misses.rank().mean()
            count /= max(1, (ranks.groupby(groups).sum() ** 2).sum() / max((ranks**2).sum(), 1))
        tail = np.clip(((1 - COVERAGE) / 2 * (count + 1) - 1) / max(count - 1, 1), 0, 1)
        below, above = misses.quantile([tail, 1 - tail])
        return cls(smallest, power, min(below, 0), max(above, 0), 0 if y.min() >= 0 else -np.inf)

    def scale(self, expected: pd.Series) -> pd.Series:
        return expected.clip(lower=self.smallest) ** self.power

    def around(self, expected: pd.Series) -> pd.DataFrame:
        low = (expected + self.below * self.scale(expected)).clip(lower=self.lowest)
        high = expected + self.above * self.scale(expected)
        return pd.DataFrame({"expected": expected, "low": low, "high": high})


@one_thread
def _refitted(result: Evaluation, inputs: pd.DataFrame) -> pd.Series:
    study, best = result.study, result.best
    whole = Fitted({best: result.models[best]}, matrix(study.X), study.y.to_numpy(), study)
    X = matrix(inputs)
    parts = [whole.predict(X[n : n + 20_000], best)[:, 0] for n in range(0, len(X), 20_000)]
    return pd.Series(np.concatenate(parts), inputs.index)


def expected(result: Evaluation) -> pd.DataFrame:
    """Return ``expected``, ``low`` and ``high`` (90%) for every row, in the target's unit.

    Each row that was tested has its held-out prediction. One that had no target, or lay outside a
    long table's sample, has that of the best model fitted to all the tested rows.
    """
    study = result.study
    guess = result.held_out.reindex(study.source.index)
    if len(rest := study.source.index.difference(study.rows, sort=False)):
        guess[rest] = _refitted(result, study.conform(study.source.loc[rest]))
    return Margins.of(result).around(guess)


def predict(result: Evaluation, new: pd.DataFrame) -> pd.DataFrame:
    """Fit the best model to the whole table, and estimate the rows of a new one.

    Returns
    -------
    pandas.DataFrame
        ``expected``, ``low`` and ``high`` (90%), in the target's unit, and ``outside``, which
        names the inputs that lie beyond the training rows' range or are new categories.

    Raises
    ------
    TableError
        If ``new`` lacks an input, or has doubtful text among an input's numbers.
    """
    study = result.study
    inputs, given = study.conform(new.reset_index(drop=True)), study.aligned(new)
    outside = pd.Series("", inputs.index, dtype=object)
    for name, known in study.X.items():
        if is_numeric_dtype(known):
            is_beyond = (inputs[name] < known.min()) | (inputs[name] > known.max())
        else:
            is_beyond = given[name].notna().to_numpy() & ~inputs[name].isin(known.dropna().unique())
        outside[is_beyond] += f"; {name}"
    estimates = Margins.of(result).around(_refitted(result, inputs))
    return estimates.assign(outside=outside.str.removeprefix("; ")).set_axis(new.index)


def labels(study: Study, table: pd.DataFrame) -> pd.Series:
    """Call each row by its building's name, or else its address, its key or its row number."""
    keys = [n for n, role in study.columns["role"].items() if role in ("key", "building")]
    keys = [name for name in keys if name in table and "wider" not in names.kinds(name)]

    def merit(name: str) -> tuple[bool, ...]:
        kinds, is_text = names.kinds(name), not is_numeric_dtype(table[name])
        is_name = is_text and (names.words(name).endswith("name") or "key" not in kinds)
        return (
            is_name and bool(kinds & {"title", "building"}),
            "title" in kinds,
            "building" in kinds,
            name in study.group,
            is_name,
        )

    label = pd.Series(np.nan, table.index, dtype=object)
    for name in sorted(keys, key=merit, reverse=True):
        text = as_text(table[name])
        label = label.fillna(text if any(merit(name)[:2]) else f"{name} " + text)
    return label.fillna(pd.Series([f"row {row}" for row in table.index], table.index))


def furthest(result: Evaluation) -> pd.DataFrame:
    """Rank the buildings, or a meter's days, from furthest above expected use to furthest below.

    The distance is measured against the width of the interval, so that the largest buildings do
    not fill both ends. A few readings of zero are taken for missing ones, and are not ranked.

    Returns
    -------
    pandas.DataFrame
        ``name``, ``rows``, the first ``row``, and the means of ``actual``, ``expected``, ``low``
        and ``high`` over those rows, in the target's unit.
    """
    study, margins = result.study, Margins.of(result)
    rows = margins.around(result.held_out).assign(actual=study.y)
    rows["distance"] = (study.y - rows["expected"]) / margins.scale(rows["expected"])
    if study.is_series and (clock := study.roles.clock):
        days = clock.moments.loc[study.rows].dt.strftime("%Y-%m-%d")
        rows["name"] = rows["unit"] = days.fillna("row " + rows.index.to_series().astype(str))
    else:
        rows["name"] = labels(study, study.table.loc[study.rows])
        is_named = (study.columns.loc[study.group, "role"] == "building").any()
        rows["unit"] = study.groups if is_named else np.arange(len(rows))
    rows = rows.assign(row=rows.index).drop(index=zeros(study))
    means = {name: (name, "mean") for name in ["actual", "expected", "low", "high", "distance"]}
    table = rows.groupby("unit").agg(
        name=("name", "last"), rows=("row", "size"), row=("row", "first"), **means
    )
    return (
        table.sort_values("distance", ascending=False, kind="stable")
        .drop(columns="distance")
        .reset_index(drop=True)
    )


def zeros(study: Study) -> pd.Index:
    """Return the rows whose target is zero, if those are few and far below all the others."""
    y = study.y
    is_odd = y.min() == 0 and (y == 0).mean() < 0.1 and y[y > 0].quantile(0.1) > 0.1 * y.median()
    return y.index[(y == 0) & is_odd]


@one_thread
def change(result: Evaluation) -> float | None:
    """Return how much more a meter used in its last year than in its first, at equal weather.

    It is a fraction, from a model of the first year. It is None with no second year or no weather,
    or if it is within twice the error that the months' scatter gives it.
    """
    study, year = result.study, pd.Timedelta(days=365)
    moments = study.moments
    if moments is None or study.group or np.ptp(moments) < 1.85 * year:
        return None
    if not any("weather" in names.kinds(name) for name in study.inputs):
        return None
    first = (moments < moments.min() + year - pd.Timedelta(days=10)).to_numpy()
    last = (moments > moments.max() - year + pd.Timedelta(days=10)).to_numpy()
    if first.sum() < 9:
        return None
    model = result.best if first.sum() > 100 else "Ridge"  # twelve bills are too few for trees
    X, y = matrix(study.X), study.y.to_numpy()
    fitted = Fitted({model: result.models[model]}, X[first], y[first], study)
    usual = fitted.predict(X[last], model)[:, 0]
    if usual.sum() <= 0:
        return None
    ratio = y[last].sum() / usual.sum()
    misses = (study.y[last] - ratio * usual).groupby(moments[last].dt.month).sum()
    error = np.sqrt(2 * (misses**2).sum()) / usual.sum()  # the first year is as noisy as the last
    return float(ratio - 1) if abs(ratio - 1) > 2 * error else None
