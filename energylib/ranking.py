"""Rank features by six measures of their dependence on a numeric target.

Every measure looks at one feature at a time, and uses the rows where both it and the target are
finite. It is 0 when either is constant on those rows, or when fewer than four rows are left.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from sklearn.feature_selection import mutual_info_regression
from sklearn.metrics import mutual_info_score

from energylib._checks import choice, kind, number, require_columns

#: The measures that take values as they are, and those that first sort them into bins.
CONTINUOUS = ("spearman", "distance_correlation", "mutual_information")
BINNED = ("chi_square", "information_gain", "gain_ratio")
MEASURES = CONTINUOUS + BINNED

Binning = Literal["count", "width"]


def _floats(values: ArrayLike) -> NDArray:
    """A column as floats, in which values that differ only by rounding error are equal."""
    column = pd.Series(values).infer_objects()
    if not (pd.api.types.is_numeric_dtype(column) or column.isna().all()):
        name = "A column" if column.name is None else f"The column {column.name!r}"
        raise TypeError(f"{name} is not numeric. Leave it out, or code it as numbers.")
    x = column.astype(float).replace([np.inf, -np.inf], np.nan).to_numpy()
    levels = np.unique(x)
    kept = levels[~(np.diff(levels, prepend=np.nan) < 1e-14 * np.abs(levels))]
    return x if len(kept) == len(levels) else kept[np.searchsorted(kept, x, side="right") - 1]


def _pair(x: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray] | None:
    """Return the rows that a measure uses, or ``None`` if they can show no dependence."""
    if isinstance(x, pd.Series) and isinstance(y, pd.Series) and not x.index.equals(y.index):
        raise ValueError("The feature and the target have different rows, or another order.")
    u, v = _floats(x), _floats(y)
    if len(u) != len(v):
        raise ValueError(f"The feature has {len(u)} rows and the target has {len(v)}.")
    known = np.isfinite(u) & np.isfinite(v)
    u, v = u[known], v[known]
    if len(u) < 4 or np.ptp(u) == 0 or np.ptp(v) == 0:  # each row needs three neighbours
        return None
    # Sorted, the rows give one answer whatever their order, and neighbours are found sooner.
    order = np.lexsort((v, u))
    return u[order], v[order]


def _measure(function: Callable[..., float]) -> Callable[..., float]:
    @functools.wraps(function)
    def measure(x: ArrayLike, y: ArrayLike, /, *args: Any, **kwargs: Any) -> float:
        return float(function(*pair, *args, **kwargs)) if (pair := _pair(x, y)) else 0.0

    return measure


@_measure
def spearman(x: NDArray, y: NDArray) -> float:
    """Return the correlation of the ranks of ``x`` and ``y``, from −1 to 1."""
    return stats.spearmanr(x, y).statistic


def _mean_distances(centred: NDArray) -> NDArray:
    """Each value's mean distance from all the values, by running sums."""
    ordered = np.sort(centred)
    below, n = np.searchsorted(ordered, centred), len(centred)
    return (centred * (2 * below - n) - 2 * np.append(0, ordered.cumsum())[below]) / n


@_measure
def distance_correlation(x: NDArray, y: NDArray) -> float:
    """Return distance correlation (Székely et al., doi:10.1214/009053607000000505), from 0 to 1."""
    # The dcor package gives the same, but needs Numba and compiles for half a minute.
    x, y, n = stats.zscore(x), stats.zscore(y), len(x)
    terms = pd.DataFrame(np.column_stack([np.ones(n), x, y, x * y]))
    rank, rising = y.argsort().argsort(), 0.0
    # Sum Δx Δy over the pairs of rows in which both rise. The rows are in order of x, and each
    # pair is met once: at the highest bit in which its ranks of y differ.
    for bit in range(n.bit_length()):
        block, upper = np.divmod(rank >> bit, 2)
        count, xs, ys, xys = terms.mul(1 - upper, axis=0).groupby(block).cumsum().to_numpy().T
        rising += upper @ (count * x * y - x * ys - y * xs + xys)
    products = 2 * (2 * rising - n * (x @ y)) / n**2  # the mean of |Δx| |Δy|
    means = np.array([_mean_distances(x), _mean_distances(y)])
    centring = np.outer(means.mean(axis=1), means.mean(axis=1)) - 2 * means @ means.T / n
    (var_x, covariance), (_, var_y) = np.array([[2, products], [products, 2]]) + centring
    return np.sqrt(max(covariance, 0) / np.sqrt(var_x * var_y))


@_measure
def mutual_information(x: NDArray, y: NDArray, random_state: int = 0) -> float:
    """Return scikit-learn's three-neighbour estimate, in nats. ``random_state`` breaks ties."""
    return mutual_info_regression(stats.zscore(x)[:, None], y, random_state=random_state)[0]


def bin_numbers(values: ArrayLike, bins: int = 10, binning: Binning = "count") -> NDArray[np.intp]:
    """Return each finite value's bin, from 0. Equal values always share a bin.

    ``binning="count"`` gives each bin about as many rows. ``"width"`` cuts the range into equal
    steps, so that one outlier can push all other rows into a single bin.
    """
    number("number of bins", bins, 2)
    choice("binning", binning, ["count", "width"])
    x = _floats(values)
    if not np.isfinite(x).all():
        raise ValueError("Values with gaps cannot be binned. Drop or fill the gaps first.")
    if binning == "count":
        return ((stats.rankdata(x) - 0.5) * bins / len(x)).astype(np.intp)
    return np.digitize(x, np.linspace(x.min(), x.max(), bins + 1)[1:-1])


def _counts(x: NDArray, y: NDArray, bins: int, binning: Binning) -> NDArray:
    return stats.contingency.crosstab(*(bin_numbers(v, bins, binning) for v in (x, y))).count


@_measure
def chi_square(x: NDArray, y: NDArray, bins: int = 10, binning: Binning = "count") -> float:
    """Return Pearson's χ² for the table that counts rows by bin of ``x`` and bin of ``y``."""
    return stats.chi2_contingency(_counts(x, y, bins, binning), correction=False).statistic


@_measure
def information_gain(x: NDArray, y: NDArray, bins: int = 10, binning: Binning = "count") -> float:
    """Return the fall in the entropy of the bin of ``y`` once that of ``x`` is known, in bits."""
    return mutual_info_score(None, None, contingency=_counts(x, y, bins, binning)) / np.log(2)


@_measure
def gain_ratio(x: NDArray, y: NDArray, bins: int = 10, binning: Binning = "count") -> float:
    """Return the information gain over the entropy of the bin of ``x``, from 0 to 1."""
    table = _counts(x, y, bins, binning)
    return mutual_info_score(None, None, contingency=table) / stats.entropy(table.sum(axis=1))


def score_features(
    features: pd.DataFrame,
    target: ArrayLike,
    measures: Sequence[str] = MEASURES,
    *,
    bins: int = 10,
    binning: Binning = "count",
    random_state: int = 0,
) -> pd.DataFrame:
    """Return a row for each numeric feature and a column for each of ``measures``, unscaled.

    ``bins`` and ``binning`` are as in :func:`bin_numbers`. Chance scores highly on few rows, so the
    scores of a feature that is mostly empty are multiplied by its filled rows over its empty ones:
    the correlations by the square root of that, and χ², which grows with the rows, not at all.
    """
    require_columns(features)
    if unknown := [name for name in measures if name not in MEASURES]:
        raise ValueError(f"There is no measure named {unknown[0]!r}. Give a list from {MEASURES}.")
    calls: dict[str, tuple] = {  # each measure, its options, and the power of its discount
        "spearman": (spearman, [], 0.5),
        "distance_correlation": (distance_correlation, [], 0.5),
        "mutual_information": (mutual_information, [random_state], 1),
        "chi_square": (chi_square, [bins, binning], 0),
        "information_gain": (information_gain, [bins, binning], 1),
        "gain_ratio": (gain_ratio, [bins, binning], 1),
    }
    chosen, known, rows = [calls[name] for name in measures], np.isfinite(_floats(target)), []
    for _, x in features.items():
        pair = _pair(x, target)
        raw = [(f.__wrapped__(*pair, *options) if pair else 0, p) for f, options, p in chosen]
        empty = x.replace([np.inf, -np.inf], np.nan)[known].isna().sum()
        discount = min((known.sum() - empty) / max(empty, 1), 1)
        rows.append([score * discount**power for score, power in raw])
    return pd.DataFrame(rows, pd.Index(features.columns, name="feature"), list(measures), float)


def min_max(scores: pd.DataFrame) -> pd.DataFrame:
    """Return each measure's sizes, signs dropped, scaled from 0 for the weakest feature to 1.

    A measure on which all features tie tells none apart, and gives each 0.
    """
    require_columns(scores)
    size = scores.abs()
    span = size.max() - size.min()
    tied = span <= 1e-9 * size.max()  # or rounding error would be stretched from 0 to 1
    return (size - size.min()) / span.mask(tied, np.inf)


def global_score(scores: pd.DataFrame) -> pd.Series:
    """Return each feature's mean scaled score, best first.

    It compares the features with each other: the best scores near 1 however weak it is.
    """
    means = min_max(scores).mean(axis="columns")
    return means.sort_values(ascending=False, kind="stable").rename("global_score")


def drop_off(ranking: pd.Series) -> pd.Series:
    """Return the share of each global score that is lost on stepping down to the next.

    The last feature has no next, and gets NaN. A step from 0 to 0 loses nothing.
    """
    kind("the ranking", ranking, pd.Series, "the Series from global_score")
    ordered = ranking.sort_values(ascending=False, kind="stable")
    return (ordered.diff(-1) / ordered.mask(ordered == 0, np.inf)).rename("drop_off")
